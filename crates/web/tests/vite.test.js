// The manual's samples, under Vite's development server and as a build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { build, preview } from "vite";

import { launch, open, PROJECT, serve } from "./browser.js";
import { square } from "./effects.js";
import { develop, pageFor, QUIET, samples, showsFlames, untilSeen } from "./manual.js";
import { folderWith, PRESETS, PROGRAM } from "./support.js";

const ADAPTERS = { pixi: "PixiJS", phaser: "Phaser", three: "three.js", webgl: "Bare WebGL2" };

const sample = (heading, language = "js") => samples("docs/web.md", heading, language)[0];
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
    [`${name}.html`, pageFor(`${name}.js`)],
  ]);
  return folderWith(
    t,
    {
      ...Object.fromEntries(pages),
      ...files,
      "package.json": { type: "module" },
      "index.html": "<p>Menu</p>",
      "vite.config.js": samples("docs/guides/web.md", "Set off an explosion at each click", "js")[1],
    },
    PROJECT,
  );
}

await test("each adapter's sample, the README's, and what an export says to write, shows its flames in development and in a build", async (t) => {
  const scripts = {
    ...Object.fromEntries(Object.entries(ADAPTERS).map(([name, heading]) => [name, sample(heading)])),
    readme: samples("crates/web/README.md", "sparkloom", "js")[0],
    exported: "",
  };
  const root = makeGame(t, scripts, presets("public/fx"));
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
  const pages = Object.keys(scripts).map((name) => `${name}.html`);

  const url = await develop(t, root);
  for (const page of pages) await showsFlames(browser, url + page);

  await build({ root, ...QUIET, build: { rolldownOptions: { input: pages.map((page) => path.join(root, page)) } } });
  const built = await preview({ root, ...QUIET });
  t.after(() => built.close());
  for (const page of pages) await showsFlames(browser, built.resolvedUrls.local[0] + page);
});

await test("the sample of an import map shows its flames with no bundler", async (t) => {
  const files = { "index.html": sample("Installing", "html"), "game.js": sample("Bare WebGL2"), ...presets("fx") };
  const game = folderWith(t, files);
  symlinkSync(path.join(PROJECT, "node_modules"), path.join(game, "node_modules"));
  const server = await serve({ game });
  t.after(() => server.close());
  await showsFlames(browser, `${server.url}game/index.html`);
});

await test("a file is found whatever signs its name has", async (t) => {
  const name = "a@2x+b & c,é=100%.json";
  const outer = { version: 2, groups: [{ name: "inner", effect: name }], emitters: [] };
  const files = { "public/fx/fire.json": outer, [`public/fx/${name}`]: square({ color: "#ff0000", size: 80 }) };
  const root = makeGame(t, { game: sample("Bare WebGL2") }, files);
  const url = await develop(t, root);
  await showsFlames(browser, `${url}game.html`);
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
    const url = await develop(t, root);
    const opened = await open(browser, `${url}game.html`);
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
  const url = await develop(t, makeGame(t, { game: script }, files));
  const { page } = await open(browser, `${url}game.html`);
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
