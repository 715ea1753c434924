// Effects and their files, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { createWorld, loadEffect, SparkloomError } from "sparkloom";

import { PROJECT } from "./browser.js";
import { square } from "./effects.js";
import { CONFORMANCE, folderWith, PRESETS, PROGRAM } from "./support.js";

const GRID = readFileSync(path.join(CONFORMANCE, "images/grid.png"));
const textured = (texture) => square({ look: { texture } });
const modelled = (file) => square({ look: { geometry: { type: "model", file } } });

async function assertSameAsSim(file) {
  const [seconds, fps, seed] = [0.75, 64, 7];
  const sim = execFileSync(PROGRAM, ["sim", file, `--time=${seconds}`, `--fps=${fps}`, `--seed=${seed}`], {
    maxBuffer: 1 << 28,
    stdio: "pipe",
  });
  const world = await createWorld();
  const instance = world.spawn(await world.load(file), { seed, keep: true });
  for (let frame = 0; frame < seconds * fps; frame++) world.update(1 / fps);
  const row = ({ emitter, id, age, life, position, velocity, size, color }, degrees) => {
    const vectors = [position, velocity].flatMap(([x, y, z = 0]) => [x, y, z]);
    return [
      emitter,
      id,
      ...[age, life, degrees, ...vectors, ...size, ...color].map((number) => Math.fround(number) + 0),
    ];
  };
  const ours = instance.particles().map((particle) => row(particle, (particle.rotation * 180) / Math.PI));
  assert.deepEqual(
    ours,
    JSON.parse(sim).particles.map((particle) => row(particle, particle.rotation)),
    file,
  );
  world.destroy();
  return ours.length;
}

await test("every preset has the particles that `sim` gives, bit for bit", async () => {
  assert.equal(typeof document, "undefined");
  let count = 0;
  for (const name of readdirSync(PRESETS)) count += await assertSameAsSim(path.join(PRESETS, name));
  assert.ok(count > 10_000);
});

await test("so has an effect whose motion depends on an image, a model and a nested effect", async (t) => {
  const mask = { name: "mask", emission: { rate: 200 }, shape: { type: "mask", image: "../art/dot #1.png" } };
  const folder = folderWith(t, {
    "art/dot #1.png": readFileSync(path.join(CONFORMANCE, "blend-add.png")),
    "art/wedge.obj": "v 0 0 0\nv 1 0 0\nv 0 3 0\nf 1 2 3\n",
    "inner/mask.json": { version: 2, emitters: [mask] },
    "outer.json": { ...modelled("art/wedge.obj"), groups: [{ name: "inner", effect: "inner/mask.json" }] },
  });
  assert.ok((await assertSameAsSim(path.join(folder, "outer.json"))) > 100);
  assert.deepEqual((await loadEffect(path.join(folder, "outer.json"))).warnings, []);
});

await test("a fault is a rejection with its file, line and field", async (t) => {
  const folder = folderWith(t, {
    "syntax.json": '{\n  "version": 1,\n  "emitters": [{]\n}',
    "value.json": square({ life: -1 }),
    "newer.json": { version: 99 },
    "no-image.json": textured("gone.png"),
    "bad-image.json": textured("syntax.json"),
  });
  const refused = (name, expected) =>
    assert.rejects(loadEffect(path.join(folder, name)), { name: "SparkloomError", ...expected });
  await refused("syntax.json", {
    file: path.join(folder, "syntax.json"),
    line: 3,
    column: 17,
    message: /syntax\.json:3:17: /,
  });
  await refused("value.json", { field: "emitters[0].life", line: 14 });
  await refused("newer.json", { message: /version 99/ });
  await refused("gone.json", { message: /gone\.json: there is no such file/ });
  await refused("no-image.json", { field: "emitters[0].look.texture", message: /gone\.png: there is no such file/ });
  await refused("bad-image.json", { message: /only a whole PNG/ });
  await refused(".", { message: /not a regular file/ });
  await assert.rejects(loadEffect(undefined), TypeError);
  await assert.rejects(loadEffect({ version: 1, emitters: 3 }), SparkloomError);
});

await test("a model's buffers are found beside it, and a broken model is a warning", async (t) => {
  const accessors = [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 1, 0] }];
  const gltf = (uri) => ({
    asset: { version: "2.0" },
    buffers: [{ uri, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  });
  const points = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const folder = folderWith(t, {
    "m/whole.gltf": gltf("a%20b.bin"),
    "m/a b.bin": points,
    "m/broken.gltf": gltf("gone.bin"),
  });
  const url = pathToFileURL(path.join(folder, "effect.json"));
  assert.deepEqual((await loadEffect(modelled("m/whole.gltf"), { url })).warnings, []);
  await assert.rejects(loadEffect(modelled("m/broken.gltf"), { url }), /gone\.bin.*no such file/);
  const nesting = square({}, { groups: [{ name: "inner", effect: "gone.json" }] });
  await assert.rejects(loadEffect(nesting, { url }), {
    field: "groups[0].effect",
    message: /gone\.json.*no such file/,
  });
});

await test("`read` takes the place of the file system, and may give pixels", async () => {
  const files = {
    "fx/a.json": new TextEncoder().encode(
      JSON.stringify({
        version: 1,
        emitters: ["../b.png", "c.raw"].map((texture) => ({ name: texture, look: { texture } })),
      }),
    ),
    "b.png": GRID,
    "fx/c.raw": { width: 1, height: 1, data: new Uint8ClampedArray(4) },
  };
  const asked = [];
  await loadEffect("fx/a.json", { read: (file) => asked.push(file) && files[file] });
  assert.deepEqual(asked, Object.keys(files));
});

await test("JSON may be text or bytes, and keeps its own lines", async () => {
  const text = '{ "version": 1,\n"emitters": 3 }';
  for (const source of [text, Buffer.from(text), new TextEncoder().encode(text).buffer]) {
    await assert.rejects(loadEffect(source), { line: 2, field: "emitters" });
  }
});

await test("a reload changes the playing instances, unless it fails", async (t) => {
  const file = path.join(folderWith(t, { "a.json": square() }), "a.json");
  const world = await createWorld();
  const effect = await world.load(file);
  const [instance, reloads] = [world.spawn(effect), []];
  world.on("reload", (event) => reloads.push(event.instance));
  world.update(0.05);
  writeFileSync(file, JSON.stringify(square({ size: 40 })));
  await effect.reload();
  writeFileSync(file, "{");
  await assert.rejects(effect.reload(), { line: 1 });
  world.update(0.05);
  assert.deepEqual([instance.particles()[0].size, reloads], [[40, 40], [instance]]);
});

await test("of two replacements the later one holds, even if it is the first to arrive", async () => {
  const effect = await loadEffect(square());
  const named = (name) => new TextEncoder().encode(JSON.stringify(square({}, { name })));
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  const slow = effect.replace("a.json", { read: () => arrival.then(() => named("earlier")) });
  await effect.replace("b.json", { read: () => named("later") });
  arrive();
  await slow;
  await effect.reload();
  assert.equal(effect.name, "later");
});

await test("without WebAssembly, or without its file, the start is a rejection", () => {
  const start = (setUp, options) => {
    const script = `${setUp}; const { createWorld } = await import("sparkloom"); await createWorld(${options}).catch((error) => console.log(error.message));`;
    return execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: PROJECT, encoding: "utf8" });
  };
  assert.match(
    start("process.getBuiltinModule('node:fs'); delete globalThis.WebAssembly", ""),
    /cannot start: this browser has no WebAssembly/,
  );
  assert.match(start("", "{ wasmUrl: 'gone.wasm' }"), /cannot start: there is no file at .*gone\.wasm/);
  assert.match(start("", "{ wasmUrl: 'package.json' }"), /cannot start: it needs WebAssembly with SIMD/);
});
