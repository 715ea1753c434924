// The JavaScript samples of docs/engines.md, which play exports without the package.

import { renameSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { launch, PROJECT } from "./browser.js";
import { develop, pageFor, runCommands, samples, showsFlames } from "./manual.js";
import { folderWith, OLDER_ENGINES } from "./support.js";

/** `module` is what the page says to move beside the script. `commands` is the heading of the export, if that is another. */
const SAMPLES = {
  phaser: { heading: "Phaser", module: "fire.phaser.js" },
  pixi: { heading: "PixiJS 7", module: "fire.pixi.js" },
  "phaser-sheet": { heading: "A sheet in Phaser", commands: "Playing a sheet" },
  "pixi-sheet": { heading: "A sheet in PixiJS 8", commands: "Playing a sheet" },
};

const sample = (heading, language) => samples("docs/engines.md", heading, language)[0];
const browser = await launch();

/** Plays some of the samples in one game, which finds its engines in the folder `inside`. */
async function play(t, inside, names) {
  const files = names.flatMap((name) => [
    [`${name}.js`, sample(SAMPLES[name].heading, "js")],
    [`${name}.html`, pageFor(`${name}.js`)],
  ]);
  const root = folderWith(t, { ...Object.fromEntries(files), "package.json": { type: "module" } }, inside);
  const chosen = names.map((name) => SAMPLES[name]);
  const exports = new Set(chosen.map(({ heading, commands = heading }) => sample(commands, "sh")));
  runCommands(["sparkloom new fire -o fire.json\n", ...exports].join(""), root);
  for (const { module } of chosen) {
    if (module) renameSync(path.join(root, "public/fx", module), path.join(root, module));
  }
  const url = await develop(t, root);
  for (const name of names) await showsFlames(browser, `${url}${name}.html`);
}

await test("the samples show their flames in Phaser 3 and PixiJS 7", (t) =>
  play(t, OLDER_ENGINES, ["phaser", "pixi", "phaser-sheet"]));

await test("the samples show their flames in Phaser 4 and PixiJS 8", (t) =>
  play(t, PROJECT, ["phaser", "phaser-sheet", "pixi-sheet"]));

await browser.close();
