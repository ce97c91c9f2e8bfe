// kifu in a worker, to be called as if it were here.

/** @typedef {typeof import("./calls.js").calls} Calls */

/** @type {{module: string, worker: string, samples: Record<string, string>, licences: string}} */
export const assets = JSON.parse(byId("assets").textContent ?? "");

const script = URL.createObjectURL(new Blob([assets.worker], { type: "text/javascript" }));

async function unpackModule() {
  const text = atob(assets.module);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const module = unpackModule();

/** The error of a call that `stop` has ended. */
export class Stopped extends Error {}

/** Its calls are answered in order. It starts its worker when it is first needed. */
export class Engine {
  /** @type {?Worker} */
  #worker = null;
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} values
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  async call(name, ...values) {
    const bytes = await module;
    this.#worker ??= this.#start(bytes);
    // Buffers are handed over, not copied.
    this.#worker.postMessage({ name, values }, values.flat().filter((value) => value instanceof ArrayBuffer));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends the worker in the middle of whatever it does, and frees its memory. */
  stop(error = new Stopped("stopped")) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }

  /** @param {ArrayBuffer} bytes */
  #start(bytes) {
    const worker = new Worker(script);
    worker.postMessage(bytes);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.isBroken) this.stop(new Error(data.error));
      else if ("error" in data) this.#waiting.shift()?.reject(new Error(data.error));
      else this.#waiting.shift()?.resolve(data.value);
    };
    worker.onerror = ({ message }) => this.stop(new Error(`this browser can't run kifu (${message ?? "no worker"})`));
    return worker;
  }
}

/** For the record at the cursor, which must never wait for longer work. */
export const quick = new Engine();
/** For checking the whole text. */
export const surveyor = new Engine();
/** For opening, saving, mending and comparing. */
export const filer = new Engine();
