// Compiles the library, and puts it with the scripts and the styles into one file.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 4_000_000;
const TARGET = "wasm32-unknown-unknown";
const SHARED = "../src/render/html";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * @param {string[]} words
 * @param {Record<string, string>} more Variables for the environment.
 */
function cargo(words, more = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: "target", ...more };
  return execFileSync("cargo", words, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function compile() {
  const flags = [
    // Variations may be nested 200 deep.
    "-Clink-arg=-zstack-size=8388608",
    // The page is passed around, and must not name the folders of whoever built it.
    `--remap-path-prefix=${homedir()}=~`,
    `--remap-path-prefix=${resolve("..")}=kifu`,
  ];
  cargo(["build", "--locked", "--release", "--target", TARGET], { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });
  cargo(["run", "--locked", "--package", "kifu-bindgen", `target/${TARGET}/release/kifu_web.wasm`, "target/bindings"]);
  return readFileSync("target/bindings/kifu_bg.wasm");
}

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, target: "es2022", write: false });
  return outputFiles[0].text;
}

function licences() {
  const tree = cargo(["tree", "--locked", "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}: {l}"]);
  const crates = tree.split("\n").filter((line) => line && !line.startsWith("kifu"));
  return [
    read("../LICENSE-MIT"),
    `The editor is CodeMirror.\n\n${read("node_modules/@codemirror/view/LICENSE")}`,
    `These crates are compiled in:\n${[...new Set(crates.map((line) => line.replace(" (*)", "")))].sort().join("\n")}`,
  ].join("\n\n");
}

/** @type {Record<string, string>} */
const parts = {
  style: read(`${SHARED}/board.css`) + read("page/style.css"),
  assets: JSON.stringify({
    module: gzipSync(compile(), { level: 9 }).toString("base64"),
    worker: bundle("page/worker.js"),
    samples: { "race.bushi": read("../fixtures/race.bushi"), "international.pdn": read("../fixtures/international.pdn") },
    licences: licences(),
  }).replaceAll("<", "\\u003c"),
  script: `"use strict";\n${read(`${SHARED}/dom.js`)}${read(`${SHARED}/board.js`)}${bundle("page/main.js")}`,
};
const page = read("page/index.html").replace(/\/\* (\w+) \*\//g, (_, name) => parts[name]);
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/kifu.html", page);
console.log(`web/dist/kifu.html: ${size} bytes`);
