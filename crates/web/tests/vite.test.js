// The manual's samples, under Vite's development server and as a build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { build, createServer, preview } from "vite";

import { launch, open, PROJECT } from "./browser.js";
import { square } from "./effects.js";
import { CHECKOUT, folderWith, PRESETS, PROGRAM } from "./support.js";

const MANUAL = readFileSync(path.join(CHECKOUT, "docs/web.md"), "utf8");
const ADAPTERS = { pixi: "PixiJS", phaser: "Phaser", three: "three.js", webgl: "Bare WebGL2" };
const QUIET = { logLevel: "silent", server: { host: "127.0.0.1", port: 0 }, preview: { host: "127.0.0.1", port: 0 } };

const sample = (heading) => MANUAL.split(`\n## ${heading}\n`)[1].split("```js\n")[1].split("```")[0];
const presets = (folder) =>
  Object.fromEntries(
    ["fire", "campfire", "fireball"].map((name) => [
      `${folder}/${name}.json`,
      readFileSync(path.join(PRESETS, `${name}.json`)),
    ]),
  );

const browser = await launch();

/** A game with a page for each script, and the manual's own config. */
function makeGame(t, scripts, files) {
  const pages = Object.entries(scripts).flatMap(([name, script]) => [
    [`${name}.js`, script],
    [
      `${name}.html`,
      `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: black"><script type="module" src="${name}.js"></script>`,
    ],
  ]);
  return folderWith(
    t,
    {
      ...Object.fromEntries(pages),
      ...files,
      "package.json": { type: "module" },
      "index.html": "<p>Menu</p>",
      "vite.config.js": sample("Hot reload"),
    },
    PROJECT,
  );
}

/** Waits until a page shows a colour that is strong in one channel, and weak in another. */
async function untilSeen({ page, complaints }, strong, weak) {
  for (let tries = 0; tries < 100 && complaints.length === 0; tries++) {
    const shot = (await page.screenshot()).toString("base64");
    const isSeen = await page.evaluate(
      async ({ png, channels }) => {
        const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
        context.drawImage(bitmap, 0, 0);
        const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
        return data.some((_, at) => at % 4 === 0 && data[at + channels[0]] > 180 && data[at + channels[1]] < 80);
      },
      { png: shot, channels: [strong, weak] },
    );
    if (isSeen) return;
    await page.waitForTimeout(200);
  }
  assert.fail(`the colour was not seen: ${complaints.join("\n")}`);
}

async function showsFlames(url) {
  const opened = await open(browser, url);
  await untilSeen(opened, 0, 2).finally(() => opened.page.close());
  assert.deepEqual(opened.complaints, []);
}

await test("each adapter's sample, and what an export says to write, shows its flames in development and in a build", async (t) => {
  const root = makeGame(
    t,
    { ...Object.fromEntries(Object.entries(ADAPTERS).map(([name, heading]) => [name, sample(heading)])), exported: "" },
    presets("public/fx"),
  );
  execFileSync(
    PROGRAM,
    ["export", path.join(PRESETS, "torch.json"), "--to=phaser", "--runtime", "-o", path.join(root, "public/fx")],
    { stdio: "pipe" },
  );
  const steps = readFileSync(path.join(root, "public/fx/torch.phaser.txt"), "utf8");
  writeFileSync(
    path.join(root, "exported.js"),
    steps.slice(steps.indexOf("import "), steps.indexOf("Nothing was lost")),
  );
  const pages = [...Object.keys(ADAPTERS), "exported"].map((name) => `${name}.html`);

  const server = await (await createServer({ root, ...QUIET })).listen();
  t.after(() => server.close());
  for (const page of pages) await showsFlames(server.resolvedUrls.local[0] + page);

  await build({ root, ...QUIET, build: { rolldownOptions: { input: pages.map((page) => path.join(root, page)) } } });
  const built = await preview({ root, ...QUIET });
  t.after(() => built.close());
  for (const page of pages) await showsFlames(built.resolvedUrls.local[0] + page);
});

await test("a file is found whatever signs its name has", async (t) => {
  const name = "a@2x+b & c,é=100%.json";
  const outer = { version: 2, groups: [{ name: "inner", effect: name }], emitters: [] };
  const files = { "public/fx/fire.json": outer, [`public/fx/${name}`]: square({ color: "#ff0000", size: 80 }) };
  const root = makeGame(t, { game: sample("Bare WebGL2") }, files);
  const server = await (await createServer({ root, ...QUIET })).listen();
  t.after(() => server.close());
  await showsFlames(`${server.resolvedUrls.local[0]}game.html`);
});

await test("a save changes the effect in the running page, and a broken one does not", async (t) => {
  const colored = (color) => JSON.stringify(square({ color, size: 80 }));
  const outer = { version: 2, groups: [{ name: "inner", effect: "inner.json" }], emitters: [] };
  for (const [folder, script] of [
    ["public/fx", sample("Bare WebGL2")],
    ["fx", `import url from "./fx/fire.json?url";\n${sample("Bare WebGL2").replace('"fx/fire.json"', "url")}`],
  ]) {
    const root = makeGame(
      t,
      { game: script },
      { [`${folder}/fire.json`]: outer, [`${folder}/inner.json`]: colored("#ff0000") },
    );
    const server = await (await createServer({ root, ...QUIET })).listen();
    t.after(() => server.close());
    const opened = await open(browser, `${server.resolvedUrls.local[0]}game.html`);
    const { page, complaints } = opened;
    // As the editor saves.
    const save = (name, text) => {
      writeFileSync(path.join(root, folder, ".draft"), text);
      renameSync(path.join(root, folder, ".draft"), path.join(root, folder, name));
    };
    await untilSeen(opened, 0, 1);
    await page.evaluate(() => (globalThis.isSamePage = true));
    save("inner.json", colored("#00ff00"));
    await untilSeen(opened, 1, 0);

    const warning = page.waitForEvent("console", (message) => message.type() === "warning");
    save("fire.json", "{\n  oops");
    await warning;
    assert.match(complaints.splice(0).join(), /fire\.json:2:/);
    await untilSeen(opened, 1, 0);
    save("fire.json", colored("#0000ff"));
    await untilSeen(opened, 2, 1);
    assert.deepEqual([await page.evaluate(() => globalThis.isSamePage), complaints], [true, []]);
    await page.close();
  }
});

await test("under Vite a model loads, and a missing file is told as missing", async (t) => {
  const script = `import { loadEffect } from "sparkloom";
    globalThis.outcomes = Promise.all([loadEffect("a.json").then((it) => it.warnings), loadEffect("gone.json").catch((it) => it.message)]);`;
  const files = {
    "public/a.json": square({ look: { geometry: { type: "model", file: "a.obj" } } }),
    "public/a.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
  };
  const server = await (await createServer({ root: makeGame(t, { game: script }, files), ...QUIET })).listen();
  t.after(() => server.close());
  const { page } = await open(browser, `${server.resolvedUrls.local[0]}game.html`);
  assert.deepEqual(await (await page.waitForFunction(() => globalThis.outcomes)).jsonValue(), [
    [],
    "/gone.json: there is no such file",
  ]);
});

await test("the sample of the world runs in Node", (t) => {
  const cwd = folderWith(t, { "game.js": sample("The world"), ...presets("fx") }, PROJECT);
  assert.match(execFileSync(process.execPath, ["game.js"], { cwd, encoding: "utf8" }), /\[ 300, 50, 0 \]/);
});

await browser.close();
