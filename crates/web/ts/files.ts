// Gathering an effect's files, and compiling it.

import { messageOf } from "./error.js";
import { type Pixels, PixelReader } from "./images.js";
import type { RuntimeOptions } from "./runtime.js";
import { readUrl, toUrl } from "./urls.js";
import * as core from "./wasm/core.js";

/** An effect's URL; or its JSON, as text, as bytes or parsed. In Node a string may also be a path. */
export type EffectSource = string | URL | object;

/** How an effect's files are found. */
export interface LoadOptions extends RuntimeOptions {
  /** For JSON, the URL that it would have had. The files that it names are relative to that. */
  url?: string | URL | undefined;
  /** Options for each request, such as `credentials` or a `signal`. */
  request?: RequestInit | undefined;
  /**
   * Reads the files in place of `fetch`, as from an archive. The source is then a path, and this is asked for each path
   * that follows from it. Give `undefined` if there is no such file, or an image's pixels in place of its bytes.
   */
  read?: ((path: string) => FileContents | Promise<FileContents>) | undefined;
}

export type FileContents = Uint8Array | ArrayBuffer | Pixels | undefined;

/** @internal */
export type Read = (path: string) => Promise<Exclude<FileContents, ArrayBuffer>>;

/** What JSON with no `url`, or a URL with no path, is called in errors. */
const NAMELESS = "effect.json";

/** @internal `paths` gains each file that is asked for, even if the effect then fails. */
export async function compile(source: EffectSource, options: LoadOptions, paths: Set<string>): Promise<core.Effect> {
  const { path, read } = locate(source, options);
  const [files, images] = [new core.Files(), new PixelReader()];
  const readNoted: Read = async (file) => {
    paths.add(file);
    const contents = await read(file);
    return contents instanceof ArrayBuffer ? new Uint8Array(contents) : contents;
  };
  const give = async (kind: string, file: string): Promise<void> => {
    try {
      const contents = await readNoted(file);
      if (contents === undefined) {
        files.give_absent(file);
      } else if (!ArrayBuffer.isView(contents) || kind === "image") {
        const { width, height, data } = ArrayBuffer.isView(contents) ? await images.decode(contents) : contents;
        files.give_image(file, width, height, new Uint8Array(data));
      } else if (kind === "model") {
        await (await import("./decoders.js")).giveModel(files, file, contents, readNoted);
      } else {
        files.give(file, contents);
      }
    } catch (error) {
      files.give_failure(file, messageOf(error));
    }
  };
  try {
    // Each round may bring nested effects that name more files.
    for (let wanted = files.wanted(path); wanted.length > 0; wanted = files.wanted(path)) {
      await Promise.all(wanted.flatMap((kind, index) => (index % 2 === 0 ? [give(kind, wanted[index + 1]!)] : [])));
    }
    options.request?.signal?.throwIfAborted();
    return new core.Effect(files, path);
  } finally {
    files.free();
    images.destroy();
  }
}

/** The effect's own path, and what reads any path. */
function locate(
  source: EffectSource,
  options: LoadOptions,
): { path: string; read: (file: string) => FileContents | Promise<FileContents> } {
  if (source === null || !["string", "object"].includes(typeof source)) {
    throw new TypeError(`an effect is a URL or JSON, not ${JSON.stringify(source)}`);
  }
  const isUrl = source instanceof URL || (typeof source === "string" && !source.trimStart().startsWith("{"));
  const place = isUrl ? source : (options.url ?? NAMELESS);
  const { path, read } = options.read
    ? { path: String(place), read: options.read }
    : overUrls(toUrl(place), options.request);
  if (isUrl) return { path, read };
  // The effect's own file is always the first that is asked for.
  let own: FileContents = bytesOf(source);
  return {
    path,
    read(file) {
      const bytes = own;
      own = undefined;
      return bytes ?? read(file);
    },
  };
}

function bytesOf(json: string | object): Uint8Array | ArrayBuffer {
  if (json instanceof ArrayBuffer || json instanceof Uint8Array) return json;
  return new TextEncoder().encode(typeof json === "string" ? json : JSON.stringify(json, undefined, 2));
}

function overUrls(
  url: URL,
  request: RequestInit | undefined,
): { path: string; read: (file: string) => Promise<FileContents> } {
  // A data or blob URL has no folder, so its files are beside the page.
  const base = url.pathname.startsWith("/") ? url : toUrl(NAMELESS);
  const path = decodeURIComponent(base.pathname);
  // A path is only ever a path: it cannot name another server, or add a query. No more of it is escaped than has to be,
  // since some servers do not find `spark@2x.png` otherwise.
  const urlOf = (file: string): URL =>
    Object.assign(new URL(base), { pathname: encodeURI(file), search: "", hash: "" });
  return { path, read: (file) => readUrl(file === path ? url : urlOf(file), request) };
}
