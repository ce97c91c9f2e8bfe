// Runs kifu away from the page's own thread. Its first message is the module, and the others are calls.

import { initSync } from "../target/bindings/kifu.js";
import { calls } from "./calls.js";

onmessage = ({ data }) => {
  if (data instanceof ArrayBuffer) return void initSync({ module: data });
  try {
    postMessage({ value: Reflect.apply(Reflect.get(calls, data.name), null, data.values) });
  } catch (error) {
    // kifu's own refusals are plain errors. After any other, its memory can't be trusted.
    const isRefusal = error instanceof Error && error.name === "Error";
    postMessage({ error: isRefusal ? error.message : `kifu couldn't finish this (${error})`, isBroken: !isRefusal });
  }
};
