// The gallery, as a visitor uses it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { launch, open, serve } from "./browser.js";
import { square } from "./effects.js";
import { savePicture, shows } from "./manual.js";
import { CONFORMANCE, GALLERY, PRESETS } from "./support.js";

const [browser, server] = [await launch(), await serve({ site: GALLERY })];
const SMALL = { viewport: { width: 900, height: 500 } };
const LARGE = { viewport: { width: 1000, height: 604 } };

/** Waits until the page's count of particles is within a range. */
function untilCount(page, least, most = 1e9) {
  const isWithin = ([low, high]) => {
    const count = Number(document.getElementById("count").textContent.replaceAll(/\D/g, ""));
    return count >= low && count <= high;
  };
  return page.waitForFunction(isWithin, [least, most]);
}

function drop(page, files) {
  const contents = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  return page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of given) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, contents);
}

await test("the site and the package's example list every preset, and play the one in the address", async () => {
  for (const folder of ["site", "node_modules/sparkloom/examples/gallery"]) {
    const { page, complaints } = await open(browser, `${server.url}${folder}/index.html#bubbles`, SMALL);
    await page.getByRole("heading", { name: "Bubbles" }).waitFor();
    assert.equal(await page.locator("#presets a").count(), readdirSync(PRESETS).length);
    await page.getByLabel("Search presets").fill("fireb");
    await page.getByRole("link", { name: "Fireball" }).click();
    await page.getByLabel("target x").waitFor();
    await untilCount(page, 1);
    assert.deepEqual(complaints, []);
    await page.close();
  }
});

await test("a 3D preset is drawn on the stage", async () => {
  const { page, complaints } = await open(browser, `${server.url}site/index.html#campfire`, LARGE);
  await page.getByRole("heading", { name: "Campfire" }).waitFor();
  await page.locator("canvas").dispatchEvent("wheel", { deltaY: -260 });
  await untilCount(page, 200);
  assert.ok(await shows(page, 0, 2, await page.locator("canvas").boundingBox()));
  await savePicture(page, "web-gallery");
  assert.deepEqual(complaints, []);
  await page.close();
});

await test("a dropped effect plays with its files, its input is a slider, and a bad one is told", async () => {
  const { page, complaints } = await open(browser, `${server.url}site/index.html`, SMALL);
  await untilCount(page, 1);
  const emitter = { emission: { rate: 100 }, life: 0.5, look: { texture: "art/grid.png" } };
  const effect = JSON.stringify(square(emitter, { name: "<b>Mine</b>", inputs: [{ type: "number", name: "amount" }] }));
  await drop(page, { "mine.json": effect });
  assert.match(await page.getByRole("alert").textContent(), /grid\.png: there is no such file/);

  await drop(page, { "grid.png": readFileSync(path.join(CONFORMANCE, "images/grid.png")), "mine.json": effect });
  await page.getByRole("heading", { name: "<b>Mine</b>" }).waitFor();
  await untilCount(page, 45, 55);
  await page.getByLabel("amount").fill("2");
  await untilCount(page, 95, 105);
  assert.deepEqual([await page.getByRole("alert").count(), complaints], [0, []]);
});

server.close();
await browser.close();
