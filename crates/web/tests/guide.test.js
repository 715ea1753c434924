// The guide "Into a web game", followed from an empty folder.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { build, preview } from "vite";

import { launch, open, PROJECT } from "./browser.js";
import { square } from "./effects.js";
import { develop, QUIET, runCommands, samples, savePicture, shows, untilSeen } from "./manual.js";
import { folderWith } from "./support.js";

const GUIDE = "docs/guides/web.md";
const WINDOW = { viewport: { width: 1250, height: 600 }, deviceScaleFactor: 0.8 };
/** Where to click, and how many milliseconds then pass. */
const CLICKS = [
  { x: 1010, y: 350, wait: 300 },
  { x: 620, y: 340, wait: 250 },
  { x: 240, y: 340, wait: 200 },
];

const browser = await launch();

function makeGame(t) {
  const root = folderWith(t, {});
  // The versions that the other tests have installed, so that a new release elsewhere cannot fail this test.
  const { dependencies } = JSON.parse(readFileSync(path.join(PROJECT, "package.json"), "utf8"));
  const commands = samples(GUIDE, "Set up the project", "sh")
    .join("")
    .replace("npm install", "$& --prefer-offline --no-audit --ignore-scripts")
    .replaceAll(/(vite|pixi\.js)@\d+/g, (_, name) => `${name}@${dependencies[name]}`)
    .replace("path/to", `'${path.dirname(dependencies.sparkloom.slice("file:".length))}'`);
  runCommands(commands, root);
  const files = (language) => samples(GUIDE, "Set off an explosion at each click", language);
  const [[page], [main, config]] = [files("html"), files("js")];
  for (const [name, text] of Object.entries({ "index.html": page, "main.js": main, "vite.config.js": config })) {
    writeFileSync(path.join(root, name), text);
  }
  return root;
}

/** Opens the game with its clock stopped, since an explosion could be over before a slow machine had drawn it. */
async function openPaused(url) {
  const opened = await open(browser, "about:blank", WINDOW);
  await opened.page.clock.install({ time: 0 });
  await opened.page.goto(url);
  await opened.page.locator("canvas").waitFor();
  await opened.page.clock.pauseAt(3_600_000);
  await opened.page.clock.runFor(50);
  return opened;
}

async function explodes(page, { x, y, wait }) {
  const around = { x: x - 60, y: y - 60, width: 120, height: 120 };
  await page.mouse.click(x, y);
  // Frames of 50 ms, which are few to draw.
  for (let left = wait; left > 0; left -= 50) await page.clock.fastForward(50);
  assert.ok(await shows(page, 0, 2, around), "there is no fire after the click");
}

await test("the guide's game explodes at each click, reloads a saved effect, and works as a build", async (t) => {
  const root = makeGame(t);
  await build({ root, ...QUIET });

  const opened = await openPaused(await develop(t, root));
  const { page, complaints } = opened;
  assert.ok(!(await shows(page, 0, 2)), "there is fire before any click");
  for (const click of CLICKS) await explodes(page, click);
  await savePicture(page, "web-explosions");

  const reloaded = page.waitForResponse(/explosion\.json/);
  writeFileSync(path.join(root, "public/fx/explosion.json"), JSON.stringify(square({ color: "#00ff00", size: 80 })));
  await reloaded;
  await page.mouse.click(450, 100);
  await page.clock.resume();
  await untilSeen(opened, 1, 0);
  assert.deepEqual(complaints, []);
  await page.close();

  const server = await preview({ root, ...QUIET });
  t.after(() => server.close());
  const built = await openPaused(server.resolvedUrls.local[0]);
  await explodes(built.page, CLICKS.at(-1));
  assert.deepEqual(built.complaints, []);
});

await browser.close();
