// What a frame and a whole life leave behind, in Node.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import v8 from "node:v8";

import { createWorld, DrawList, Triangles } from "sparkloom";

import { CONFORMANCE, PRESETS } from "./support.js";

const TARGET = { width: 800, height: 600, transform: [1, 0, 0, -1, 400, 300], hasSceneColor: true };

/** The bytes of new objects that some work makes, if it runs so often. Anything so little is not collected meanwhile. */
function garbage(times, work) {
  const young = () => v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const profiler = new v8.GCProfiler();
  gc();
  profiler.start();
  const before = young();
  for (let time = 0; time < times; time++) work();
  const made = young() - before;
  return profiler.stop().statistics.length > 0 ? Infinity : made;
}

await test("a steady frame makes no garbage", async () => {
  const world = await createWorld();
  const [fire, laser] = await Promise.all(
    ["fire", "laser"].map(async (name) => world.spawn(await world.load(path.join(PRESETS, `${name}.json`)))),
  );
  const [list, triangles, pose, aim] = [new DrawList(), new Triangles(), { position: [0.5, 0.5] }, [100.5, 0.5]];
  const frame = () => {
    pose.position[0] = aim[1] = (pose.position[0] + 0.37) % 50;
    fire.moveTo(pose);
    laser.setInput("target", aim);
    world.update(1 / 60);
    list.build(world, TARGET);
    triangles.build(world, TARGET);
  };
  // Until its code is optimised, JavaScript puts every fraction on the heap.
  for (let time = 0; time < 20_000; time++) frame();
  const frames = 2000;
  const extra = garbage(frames, frame) - garbage(0, frame);
  assert.ok(extra < frames, `${extra / frames} bytes a frame`);
  const kept = [];
  assert.ok(garbage(frames, () => (kept[0] = [frame()])) > 16 * frames);
});

await test("1,000 rounds of load, spawn and destroy leave the memory flat", async () => {
  const files = [
    path.join(PRESETS, "fire.json"),
    path.join(CONFORMANCE, "model.json"),
    path.join(CONFORMANCE, "distortion.json"),
  ];
  const [lasting, list] = [await createWorld(), new DrawList()];
  const rounds = async (count) => {
    for (let round = 0; round < count; round++) {
      const world = round % 2 === 0 ? lasting : await createWorld();
      const effect = await world.load(files[round % files.length]);
      world.spawn(effect);
      world.update(0.1);
      list.build(world, TARGET);
      assert.ok(list.callCount > 0);
      (world === lasting ? effect : world).destroy();
    }
    // What Node's own file handles hold is freed some time after the collection that finds it.
    for (let again = 0; again < 3; again++) await setTimeout(100).then(() => gc());
    // Compiled code is on the heap too, and comes and goes as the compiler likes.
    const { code_and_metadata_size: code, bytecode_and_metadata_size: bytecode } = v8.getHeapCodeStatistics();
    return { wasm: list.buffers[0].memory.length, heap: process.memoryUsage().heapUsed - code - bytecode };
  };
  // The first run lets the allocator and the compiler settle.
  const [early, late] = [await rounds(1000), await rounds(1000)];
  assert.equal(late.wasm, early.wasm);
  assert.ok(late.heap - early.heap < 300_000, `the heap grew by ${late.heap - early.heap} bytes`);
});
