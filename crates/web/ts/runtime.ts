// The one WebAssembly module that all worlds share, and its memory.

import { messageOf, SparkloomError } from "./error.js";
import { readUrl, toUrl } from "./urls.js";
import instantiate from "./wasm/core.js";

/** How the WebAssembly is found. */
export interface RuntimeOptions {
  /** Where `core_bg.wasm` is, with `decoders_bg.wasm` beside it, if your bundler has not taken them along. Only the first load looks at this. */
  wasmUrl?: string | URL | undefined;
}

/** @internal Views of all the module's memory. */
export interface Heap {
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
}

/** @internal The `wasmUrl` that it was started with. */
export let givenUrl: URL | undefined;
let started: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;
let views: Heap | undefined;

/** @internal After a failure, the next call tries again. */
export function startRuntime({ wasmUrl }: RuntimeOptions): Promise<void> {
  started ??= start(wasmUrl).catch((cause: unknown) => {
    started = undefined;
    throw new SparkloomError(`Sparkloom cannot start: ${messageOf(cause)}`, { cause });
  });
  return started;
}

async function start(given: string | URL | undefined): Promise<void> {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly");
  givenUrl = given === undefined ? undefined : toUrl(given);
  // Bundlers know this very form, and take the file along.
  const module = await compileModule(givenUrl ?? new URL("./wasm/core_bg.wasm", import.meta.url));
  ({ memory } = await instantiate({ module_or_path: module }));
}

/** @internal */
export async function compileModule(url: URL): Promise<WebAssembly.Module> {
  const bytes = await readUrl(url);
  if (!bytes) throw new Error(`there is no file at ${url.href}; give its place as \`wasmUrl\``);
  return WebAssembly.compile(bytes).catch((cause: unknown) => {
    throw new Error(`it needs WebAssembly with SIMD, and a page that may compile that (${messageOf(cause)})`);
  });
}

/** @internal */
export function ensureStarted(): WebAssembly.Memory {
  if (!memory) throw new SparkloomError("Sparkloom has not started; first load an effect, or await createWorld()");
  return memory;
}

/** @internal Any call into the module may grow its memory, which empties the old views. So ask again after each. */
export function heap(): Heap {
  if (!views || views.u8.length === 0) {
    const { buffer } = ensureStarted();
    views = {
      u8: new Uint8Array(buffer),
      i32: new Int32Array(buffer),
      f32: new Float32Array(buffer),
      f64: new Float64Array(buffer),
    };
  }
  return views;
}

/** @internal Reads one of the module's lists of numbers in order. Nothing may call into the module meanwhile. */
export class Cursor {
  #at = 0;
  #heap: Heap | undefined;

  start(address: number): this {
    this.#at = address;
    this.#heap = heap();
    return this;
  }

  /** -1 stands for none. */
  word(): number {
    this.#at += 4;
    return this.#heap!.i32[this.#at / 4 - 1]!;
  }

  /** A word that is an address or a length. */
  unsigned(): number {
    return this.word() >>> 0;
  }

  double(): number {
    this.#at += 8;
    return this.#heap!.f64[this.#at / 8 - 1]!;
  }

  doubles(into: number[]): void {
    for (let index = 0; index < into.length; index++) into[index] = this.double();
  }
}

/** Bytes in the simulation's memory, valid until the next `build` of whatever listed them. */
export class Bytes {
  /** Where they start in `memory`. */
  byteOffset = 0;
  byteLength = 0;

  /** All of the simulation's memory. It is replaced when it grows, so ask for it each time that you upload. */
  get memory(): Uint8Array {
    return heap().u8;
  }

  /** A copy, which is yours to keep. */
  slice(): Uint8Array<ArrayBuffer> {
    return this.memory.slice(this.byteOffset, this.byteOffset + this.byteLength);
  }

  /** @internal */
  read(cursor: Cursor): void {
    this.byteOffset = cursor.unsigned();
    this.byteLength = cursor.unsigned();
  }
}
