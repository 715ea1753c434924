// Playing and steering, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";

import { createWorld, DrawList, loadEffect, Triangles } from "sparkloom";

import { square, standard } from "./effects.js";

const rounded = (numbers) => numbers.map((number) => Math.round(number) + 0);
const place = (instance) => rounded(instance.particles()[0].position);

async function playing(json, options, worldOptions) {
  const world = await createWorld(worldOptions);
  const instance = world.spawn(await world.load(json), options);
  const play = (seconds) => {
    for (let frame = 0; frame < seconds * 20; frame++) world.update(0.05);
  };
  return { world, instance, play };
}

await test("a pose moves, turns and scales, with y up or down", async () => {
  const pose = { position: [400, 300], rotation: Math.PI / 2, scale: 2 };
  for (const yDown of [false, true]) {
    const { instance, play } = await playing(square({ position: [10, 5] }), pose, { yDown });
    play(0.1);
    // The effect's own 5 is up the screen either way, and a quarter turn goes from +x to +y.
    assert.deepEqual(place(instance), [yDown ? 410 : 390, 320, 0]);
    instance.teleport({ position: { x: 1, y: 2 } });
    assert.deepEqual(instance.pose, { position: [1, 2, 0], rotation: Math.PI / 2, tilt: 0, yaw: 0, scale: 2 });
  }
});

await test("an instance finishes with an event, and then ignores orders", async () => {
  const { world, instance, play } = await playing(square({ life: 0.5 }, { cues: [{ time: 0.2, name: "bang" }] }), {
    events: true,
    position: [3, 4],
  });
  const heard = [];
  for (const type of ["birth", "cue", "death"])
    world.on(type, (event) => heard.push([type, event.name ?? event.particle, ...event.position]));
  instance.on("finish", () => heard.push(["finish", instance.isAlive]));
  play(1);
  const particle = { emitter: "square", id: 0 };
  assert.deepEqual(heard, [
    ["birth", particle, 3, 4, 0],
    ["cue", "bang", 3, 4, 0],
    ["death", particle, 3, 4, 0],
    ["finish", false],
  ]);
  instance.moveTo({ position: [1, 1] });
  instance.stop();
  assert.deepEqual([world.instanceCount, instance.isFinished, instance.particles()], [0, true, []]);
});

await test("a kept instance bursts again, and emits by hand", async () => {
  const { world, instance, play } = await playing(square({ life: 0.5, tag: "lamp" }), { keep: true });
  play(1);
  assert.ok(instance.isAlive && instance.isFinished);
  instance.burstAgain();
  const id = instance.emit("square", { position: [7, 8], velocity: [10, 0], sizeScale: 2 });
  play(0.1);
  assert.deepEqual(
    [rounded(instance.particle(id).position), instance.particle(id).size],
    [
      [8, 8, 0],
      [32, 32],
    ],
  );
  assert.equal(world.tagged("lamp").length, 2);
  assert.ok(instance.killParticle(id) && !instance.killParticle(id));
  instance.kill();
  play(0.1);
  assert.equal(world.particleCount, 0);
});

await test("inputs, tint, speed, pause, mirroring and forces are set by name", async () => {
  const around = {
    inputs: [
      { type: "number", name: "power", scales: ["size"] },
      { type: "color", name: "hue" },
      { type: "point", name: "aim" },
    ],
    forces: [{ type: "wind", name: "gale", velocity: [500, 0] }],
  };
  const { instance, play } = await playing(square({ position: [10, 0] }, around), {
    inputs: { power: 2, hue: "#ff0000" },
  });
  assert.deepEqual(instance.effect.inputs[0], { type: "number", name: "power", value: 1, min: 0, max: 2 });
  instance.switchForce("gale", false);
  instance.setTint(1, 1, 1, 0.5);
  Object.assign(instance, { speed: 2, mirrored: true });
  play(0.5);
  instance.paused = true;
  play(0.5);
  const { size, color } = instance.particles()[0];
  assert.deepEqual([size, color, place(instance), instance.time], [[32, 32], [1, 0, 0, 0.5], [-10, 0, 0], 1]);

  assert.throws(() => instance.setInput("powr", 1), /no input called "powr"; it has \["power","hue","aim"\]/);
  assert.throws(() => instance.setInput("hue", "red"), /0xrrggbb/);
  assert.throws(() => instance.setInput("aim", 3), /must be \[x, y\]/);
  assert.throws(() => instance.moveTo({ position: [NaN, 0] }), /finite/);
  assert.throws(() => instance.moveTo([1, 2]), /under `position`/);
  assert.throws(() => instance.moveTo(1, 2), /under `position`/);
  assert.throws(() => instance.setInput("power", "2"), /power must be a finite number, not "2"/);
  assert.throws(() => instance.setTint(0xff0000), /green must be a finite number, not undefined/);
  assert.throws(() => instance.on("finish"), /must be a function/);
  assert.throws(() => instance.world.update(), /finite/);
  // oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment -- that is the mistake
  assert.throws(() => instance.world.spawn(Promise.resolve()), /await loadEffect/);
});

await test("the world's colliders and forces are in its own coordinates", async () => {
  const { world, instance, play } = await playing(square({ gravity: [0, -500], size: 0.1 }), {}, { yDown: true });
  const floor = world.addCollider({ type: "plane", position: [0, 50], normal: [0, -1], bounce: 0 });
  play(2);
  assert.deepEqual(place(instance), [0, 50, 0]);
  floor.remove();
  world
    .addCollider(
      { type: "height-field", position: [0, 100], size: [1000, 40], bounce: 0 },
      { field: { values: [0.5, 0.5], columns: 2 } },
    )
    .moveTo({ position: [0, 10] });
  play(2);
  assert.deepEqual(place(instance), [0, 90, 0]);
  world.addForce({ type: "wind", velocity: [0, -2000], grip: 5 });
  play(0.5);
  assert.ok(place(instance)[1] < 0);
  world.setKillBounds({ min: [-100, 0], max: [100, 200] });
  play(0.1);
  assert.equal(world.particleCount, 0);
  assert.throws(() => world.addForce({ type: "wind", grpi: 1 }), { field: "grpi", message: /grip/ });
  assert.throws(() => world.addCollider({ type: "height-field" }), /`field`/);
});

await test("a budget and a quality thin the particles", async () => {
  const count = async (limit) => {
    const { world, play } = await playing(standard(1000));
    limit(world);
    play(3);
    return world.particleCount;
  };
  const all = await count(() => {});
  const hard = await count((world) => world.setBudget({ particles: 300, easing: [] }));
  assert.ok(all > 900 && hard > 250 && hard <= 300 && (await count((world) => world.setQuality(0.5))) < all / 2);
});

await test("one effect plays in several worlds, and leaves them all when it is destroyed", async () => {
  const effect = await loadEffect(square());
  const worlds = [await createWorld(), await createWorld()];
  const instances = worlds.map((world) => world.spawn(effect));
  worlds[0].destroy();
  assert.deepEqual(
    instances.map(({ isAlive }) => isAlive),
    [false, true],
  );
  effect.destroy();
  assert.equal(worlds[1].instanceCount, 0);
  assert.throws(() => worlds[1].spawn(effect), /the effect has been destroyed/);
  assert.throws(() => worlds[0].update(0), /the world has been destroyed/);
});

await test("a draw list and triangles hold the particles, also after the memory has grown", async () => {
  const { world, play } = await playing(square(), { position: [20, 10] });
  play(0.1);
  const [list, triangles, view] = [new DrawList(), new Triangles(), { width: 64, height: 64 }];
  list.build(world, view);
  triangles.build(world, view);
  const before = list.buffers[0].memory.length;
  (await playing(standard(1_000_000))).play(1);
  assert.ok(list.buffers[0].memory.length > before);

  const instances = list.buffers[list.calls[0].vertexBuffers[1]];
  assert.deepEqual([list.callCount, ...new Float32Array(instances.slice().buffer, 0, 4)], [1, 20, 10, 16, 16]);
  const corners = new Float32Array(triangles.batches[0].vertices.slice().buffer);
  assert.deepEqual(
    [0, 5, 10, 15]
      .map((at) => corners[at] + corners[at + 1])
      .toSorted((a, b) => a - b)
      .map(Math.round),
    [58, 74, 74, 90],
  );
  assert.deepEqual(world.bounds(), { min: [12, 2, 0], max: [28, 18, 0] });
});
