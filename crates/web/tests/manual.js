// Reading the manual's samples, seeing what they draw, and saving the manual's pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";

import { createServer } from "vite";

import { open } from "./browser.js";
import { CHECKOUT, PROGRAM } from "./support.js";

const LOCAL = { host: "127.0.0.1", port: 0 };
/** Vite's options for a test. */
export const QUIET = { logLevel: "silent", server: LOCAL, preview: LOCAL };

/** The code blocks in one language that follow a heading of a page, without the indentation of a list. */
export function samples(file, heading, language) {
  const [, rest] = readFileSync(path.join(CHECKOUT, file), "utf8").split(`# ${heading}\n`);
  const blocks = [...rest.matchAll(new RegExp(`^( *)\`\`\`${language}\\n([^]*?)^ *\`\`\``, "gm"))];
  return blocks.map(([, indent, code]) => code.replaceAll(new RegExp(`^${indent}`, "gm"), ""));
}

/** Runs a sample's commands in a folder, with the program that has just been built. */
export function runCommands(commands, cwd) {
  const env = { ...process.env, PATH: path.dirname(PROGRAM) + path.delimiter + process.env.PATH };
  execFileSync("sh", ["-ec", commands], { cwd, env, stdio: "pipe" });
}

/** A black page that runs a script. */
export function pageFor(script) {
  return `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: black"><script type="module" src="${script}"></script>`;
}

/** Starts Vite's development server for as long as a test lasts, and gives its URL. */
export async function develop(test, root) {
  const server = await (await createServer({ root, ...QUIET })).listen();
  test.after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Whether a page shows a colour that is strong in one channel and weak in another, anywhere or within `clip`. */
export async function shows(page, strong, weak, clip) {
  const shot = (await page.screenshot({ clip })).toString("base64");
  return page.evaluate(
    async ({ png, channels }) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      return data.some((_, at) => at % 4 === 0 && data[at + channels[0]] > 180 && data[at + channels[1]] < 80);
    },
    { png: shot, channels: [strong, weak] },
  );
}

/** Waits until a page {@link shows} a colour. */
export async function untilSeen({ page, complaints }, strong, weak) {
  for (let tries = 0; tries < 100 && complaints.length === 0; tries++) {
    if (await shows(page, strong, weak)) return;
    await page.waitForTimeout(200);
  }
  assert.fail(`the colour was not seen at ${page.url()}: ${complaints.join("\n")}`);
}

export async function showsFlames(browser, url) {
  const opened = await open(browser, url);
  await untilSeen(opened, 0, 2).finally(() => opened.page.close());
  assert.deepEqual(opened.complaints, []);
}

/** Saves a page as one of the manual's pictures, if `cargo xtask pictures` is making them. */
export async function savePicture(page, name) {
  const folder = process.env.SPARKLOOM_PICTURES;
  if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`) });
}
