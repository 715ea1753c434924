// Reading files by URL, in a page, a worker or Node.

/** @internal A relative one starts from the page, or in Node from the working folder. */
export function toUrl(source: string | URL): URL {
  if (source instanceof URL) return source;
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (base !== undefined) return new URL(source, base);
  // One letter before the colon is a Windows drive.
  return /^[a-z]{2,}:/i.test(source) ? new URL(source) : process.getBuiltinModule("node:url").pathToFileURL(source);
}

/** @internal Gives nothing if there is no such file. */
export async function readUrl(url: URL, init?: RequestInit): Promise<Uint8Array<ArrayBuffer> | undefined> {
  if (url.protocol === "file:" && typeof process !== "undefined") return readFile(url);
  const response = await fetch(url, init);
  // For a missing file, a single-page app's server gives its front page.
  const isPage = response.ok && response.headers.get("content-type")?.startsWith("text/html");
  if (response.status === 404 || isPage) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function readFile(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
  // An import would have bundlers look for the module too.
  const files = process.getBuiltinModule("node:fs");
  const status = files.statSync(url, { throwIfNoEntry: false });
  // A stranger's effect may name a pipe or a device, which would never end.
  if (status && !status.isFile()) throw new Error("it is not a regular file");
  return status && files.promises.readFile(url);
}
