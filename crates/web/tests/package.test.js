// The package as it is shipped: its size, its types and its modules.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, open, PROJECT, serve } from "./browser.js";
import { CONFORMANCE, folderWith } from "./support.js";

const MAX_GZIPPED_BYTES = 750_000;
const ENGINES = { pixi: "pixi.js", phaser: "phaser", three: "three", webgl: undefined };

await test("an adapter loads no other, and comes to at most 750 KB gzipped with the WebAssembly", async (t) => {
  const [browser, server] = [await launch(), await serve({ conformance: CONFORMANCE })];
  t.after(() => [server.close(), browser.close()].at(-1));
  for (const [adapter, engine] of Object.entries(ENGINES)) {
    const { page, requests, complaints } = await open(browser, server.url);
    await page.evaluate(async (name) => {
      await import(`sparkloom/${name}`);
      await (await import("sparkloom")).loadEffect("/conformance/distortion.json");
    }, adapter);
    const files = requests.map((url) => new URL(url).pathname).filter((file) => file.startsWith("/node_modules/"));
    assert.deepEqual([...new Set(files.map((file) => file.split("/")[2]))], ["sparkloom", ...(engine ? [engine] : [])]);
    const own = files.filter((file) => file.includes("/sparkloom/"));
    const bytes = own.reduce(
      (sum, file) => sum + gzipSync(readFileSync(path.join(PROJECT, file)), { level: 9 }).length,
      0,
    );
    t.diagnostic(`${adapter}: ${bytes} bytes in ${own.length} files`);
    assert.ok(
      own.some((file) => file.endsWith("core_bg.wasm")) && bytes <= MAX_GZIPPED_BYTES,
      `${adapter} is ${bytes} bytes`,
    );
    assert.deepEqual(complaints, []);
  }
});

await test("the browser decodes an image exactly, and tells of what is missing", async (t) => {
  const [browser, server] = [await launch(), await serve({ conformance: CONFORMANCE })];
  t.after(() => [server.close(), browser.close()].at(-1));
  const { call, requests } = await open(browser, server.url);
  const { pixel, problems } = await call("loading", "load");
  assert.deepEqual(pixel, [200, 100, 50, 3]);
  assert.match(problems[0], /^\/conformance\/gone.json: there is no such file/);
  assert.match(problems[1], /glow.json: this browser cannot decode the image/);
  assert.match(problems[2], /there is no such file/);
  assert.deepEqual(
    requests.filter((url) => !url.startsWith(server.url)),
    [],
  );
});

await test("its types are whole, and catch mistakes", (t) => {
  const game = `
    import { createWorld, type Particle } from "sparkloom";
    import { sceneWorld } from "sparkloom/phaser";
    import { EffectContainer } from "sparkloom/pixi";
    import { EffectObject } from "sparkloom/three";
    import { Painter } from "sparkloom/webgl";
    import type Phaser from "phaser";
    import type { Container } from "pixi.js";
    import type { Scene } from "three";

    declare const [stage, scene, phaser]: [Container, Scene, Phaser.Scene];
    const world = await createWorld();
    const effect = await world.load("fire.json");
    export const particles: Particle[] = world.spawn(effect, { position: [1, 2] }).on("cue", ({ name }) => name.length).particles();
    stage.addChild(new EffectContainer(effect, { x: 1, seed: 2 })).instance.stop();
    scene.add(new EffectObject(world, effect));
    phaser.load.sparkloom("fire");
    phaser.add.sparkloom(1, 2, "fire", { world: sceneWorld(phaser) }).setDepth(1).instance.stop();
    new Painter(null).draw(world, { transform: [1, 0, 0, 1, 0, 0] });
    // @ts-expect-error
    world.addForce({ type: "wind", bounce: 1 });
    // @ts-expect-error
    world.on("finish", ({ name }) => name);
    // @ts-expect-error
    world.core;`;
  const folder = folderWith(t, { "game.ts": game }, PROJECT);
  const options = "--noEmit --strict --module preserve --target es2022".split(" ");
  const { stdout, error } = spawnSync(path.join(PROJECT, "node_modules/.bin/tsc"), [...options, "game.ts"], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.ifError(error);
  // The engines' own types are not ours to mend.
  assert.deepEqual(
    stdout.split("\n").filter((line) => /^(game\.ts|\.\.\/node_modules\/sparkloom|error)/.test(line)),
    [],
  );
});
