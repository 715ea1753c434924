// Chromium, with a server for the project that these tests have been copied into.

import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));

const QUIET = "disable-quic no-first-run disable-background-networking disable-component-update disable-sync";
// With any fewer of these, a WebGPU canvas is blank in software.
const SOFTWARE =
  "enable-unsafe-webgpu use-webgpu-adapter=swiftshader enable-features=Vulkan use-vulkan=swiftshader use-angle=swiftshader enable-unsafe-swiftshader";
const TYPES = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".html": "text/html",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const IMPORTS = {
  sparkloom: "/node_modules/sparkloom/dist/index.js",
  ...Object.fromEntries(
    ["pixi", "phaser", "three", "webgl"].map((name) => [
      `sparkloom/${name}`,
      `/node_modules/sparkloom/dist/${name}/index.js`,
    ]),
  ),
  "pixi.js": "/node_modules/pixi.js/dist/pixi.mjs",
  phaser: "/node_modules/phaser/dist/phaser.esm.js",
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "three.quarks": "/node_modules/three.quarks/dist/three.quarks.esm.js",
  "quarks.core": "/node_modules/quarks.core/dist/quarks.core.esm.js",
  "three/examples/jsm/": "/node_modules/three/examples/jsm/",
};
const PAGE = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><body>`;
/** What software drawing says of itself, which no page can help. */
const NOISE = /GPU stall due to ReadPixels|GL Driver Message \(OpenGL, Performance/;

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      ...`${QUIET} ${SOFTWARE}`.split(" ").map((flag) => `--${flag}`),
      "--js-flags=--expose-gc",
      "--enable-precise-memory-info",
    ],
  });
}

/** Serves the project, with some other folders under their own names. The front page has only an import map. */
export async function serve(folders = {}) {
  const server = createServer((request, response) => {
    const [, first, ...rest] = decodeURIComponent(new URL(request.url, "http://localhost").pathname).split("/");
    const file = first in folders ? path.join(folders[first], ...rest) : path.join(PROJECT, first, ...rest);
    // These two give the page a fine clock.
    response
      .setHeader("Cross-Origin-Opener-Policy", "same-origin")
      .setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    if (first === "") return response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    return response
      .writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" })
      .end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** A page, with a list of the errors and warnings of its console, and one of the URLs that it has asked for. */
export async function open(browser, url, options = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  const [complaints, requests] = [[], []];
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !NOISE.test(message.text())) complaints.push(message.text());
  });
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  /** Calls a function of one of the modules in `pages`. */
  const call = (module, name, ...values) =>
    page.evaluate(async (given) => (await import(`/tests/pages/${given.module}.js`))[given.name](...given.values), {
      module,
      name,
      values,
    });
  return { page, complaints, requests, call };
}
