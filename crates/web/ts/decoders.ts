// The second WebAssembly module, which is loaded only for a model, or for a PNG where there is no browser.

import type { Read } from "./files.js";
import type { Pixels } from "./images.js";
import { compileModule, givenUrl } from "./runtime.js";
import type { Files } from "./wasm/core.js";
import instantiate, { ModelDecoder, Png } from "./wasm/decoders.js";

let started: Promise<unknown> | undefined;

function start(): Promise<unknown> {
  const url = givenUrl ? new URL("decoders_bg.wasm", givenUrl) : new URL("./wasm/decoders_bg.wasm", import.meta.url);
  started ??= compileModule(url).then(
    (module) => instantiate({ module_or_path: module }),
    (error: unknown) => {
      started = undefined;
      throw error;
    },
  );
  return started;
}

/** @internal Decodes a model with the buffers that it names, and gives it to an effect's files. */
export async function giveModel(files: Files, path: string, bytes: Uint8Array, read: Read): Promise<void> {
  await start();
  const decoder = new ModelDecoder(path, bytes);
  try {
    const buffers = await Promise.all(decoder.buffers().map(async (buffer) => [buffer, await read(buffer)] as const));
    for (const [buffer, contents] of buffers) decoder.give(buffer, ArrayBuffer.isView(contents) ? contents : undefined);
    const model = decoder.decode();
    files.give_model(path, model.vertices(), model.indices(), model.aspect(), model.half_depth());
    model.free();
  } finally {
    decoder.free();
  }
}

/** @internal */
export async function decodePng(bytes: Uint8Array): Promise<Pixels> {
  await start();
  const png = new Png(bytes);
  return { width: png.width, height: png.height, data: png.into_pixels() };
}
