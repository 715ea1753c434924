// Each adapter in its real engine. `cargo xtask engines web` compares their pictures with our own.

import assert from "node:assert/strict";
import { test } from "node:test";

import { launch, open, serve } from "./browser.js";
import { CONFORMANCE } from "./support.js";

const VARIANTS = { pixi: ["webgl", "webgpu"], phaser: ["webgl2", "webgl1"], three: ["canvas", "linear"] };
const HOSTS = ["webgl", "pixi-webgl", "pixi-webgpu", "phaser-webgl2", "phaser-webgl1", "three"];
const ROUNDS = Number(process.env.SPARKLOOM_ROUNDS ?? 40);

const [browser, server] = [await launch(), await serve({ conformance: CONFORMANCE })];

/** Calls a function in a page of its own. The console may have only the complaints that are expected. */
async function inPage(host, expected, ...details) {
  const { page, call, complaints } = await open(browser, server.url);
  try {
    const result = await call(...details);
    const isNote = (text) => host === "phaser-webgl1" && text.includes("plain triangles on WebGL 1");
    assert.equal(complaints.filter(isNote).length, host === "phaser-webgl1" ? 1 : 0);
    assert.deepEqual(
      complaints.filter((text) => !isNote(text) && !expected?.test(text)),
      [],
    );
    return result;
  } finally {
    await page.close();
  }
}

for (const [engine, variants] of Object.entries(VARIANTS)) {
  for (const name of await inPage(engine, undefined, "run", "names", engine)) {
    for (const variant of variants) {
      const expected = name.includes("loader") ? /^Sparkloom: .*glow.png/ : undefined;
      await test(`${engine}-${variant}: ${name}`, () =>
        inPage(`${engine}-${variant}`, expected, "run", "run", engine, name, variant));
    }
  }
}

for (const host of HOSTS) {
  await test(`${host}: a lost context comes back`, () =>
    inPage(host, /context.?(lost|restored)/i, "every-host", "aLostContextComesBack", host));

  await test(`${host}: ${ROUNDS} rounds of load, draw and destroy leave nothing`, async (t) => {
    const [early, late] = await inPage(host, undefined, "every-host", "roundsLeaveNothing", host, ROUNDS);
    t.diagnostic(JSON.stringify({ early, late }));
    assert.deepEqual([late.resources, late.wasm], [early.resources, early.wasm]);
    assert.ok(late.heap - early.heap < 1_000_000, `the heap grew by ${late.heap - early.heap} bytes`);
  });
}

server.close();
await browser.close();
