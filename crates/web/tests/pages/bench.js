// The standard load in each emitter: a frame is an update and the filling of its buffers. Nothing is drawn.

import Phaser from "phaser";
import { createWorld, DrawList } from "sparkloom";
import * as THREE from "three";
import * as QUARKS from "three.quarks";

import { standard } from "../effects.js";

const COUNT = 10_000;
const RATE = COUNT / 1.5;
const STEP = 1 / 60;
const [ROUNDS, WARM_FRAMES, BATCH_FRAMES] = [15, 240, 24];

/** Keeps a context from uploading and drawing, which in software would be all that is timed. */
function mute(gl) {
  for (const name of [
    "bufferData",
    "bufferSubData",
    "clear",
    "drawArrays",
    "drawElements",
    "drawArraysInstanced",
    "drawElementsInstanced",
  ])
    gl[name] = () => {};
}

async function sparkloom(instances) {
  const [world, list] = [await createWorld(), new DrawList()];
  const effect = await world.load(standard(COUNT / instances));
  for (let index = 0; index < instances; index++) world.spawn(effect, { position: [index, 0] });
  // All of it is in view, so nothing is culled.
  const target = { width: 2000, height: 2000, transform: [1, 0, 0, -1, 750, 1000] };
  const frame = () => {
    world.update(STEP);
    list.build(world, target);
  };
  return { frame, count: () => list.calls[0].instanceCount };
}

async function phaser() {
  const scene = await new Promise((resolve) => {
    const scenes = {
      create() {
        resolve(this);
      },
    };
    return new Phaser.Game({
      type: Phaser.WEBGL,
      width: 2000,
      height: 2000,
      banner: false,
      audio: { noAudio: true },
      scene: scenes,
    });
  });
  scene.game.loop.stop();
  mute(scene.game.renderer.gl);
  const emitter = scene.add.particles(1000, 1000, "__WHITE", {
    quantity: Math.round(RATE * STEP),
    lifespan: { min: 1000, max: 2000 },
    speed: { min: 50, max: 150 },
    gravityY: 100,
    rotate: { start: 0, end: 90 },
    scale: { start: 3, end: 0.5 },
    color: [0xffc83c, 0xe61e00],
    alpha: { start: 1, end: 0 },
  });
  let now = 0;
  return {
    frame: () => scene.game.step((now += 1000 * STEP), 1000 * STEP),
    count: () => emitter.getAliveParticleCount(),
  };
}

function pixi() {
  const { PIXI } = globalThis;
  const renderer = new PIXI.Renderer({ width: 64, height: 64 });
  const container = new PIXI.ParticleContainer(2 * COUNT, {
    vertices: true,
    position: true,
    rotation: true,
    tint: true,
  });
  const fade = (from, to) => ({
    list: [
      { time: 0, value: from },
      { time: 1, value: to },
    ],
  });
  const behaviors = {
    textureSingle: { texture: PIXI.Texture.WHITE },
    rotation: { minStart: 0, maxStart: 360, minSpeed: -90, maxSpeed: 90, accel: 0 },
    moveAcceleration: { accel: { x: 0, y: 100 }, minStart: 50, maxStart: 150, rotate: false },
    scale: { scale: fade(1, 0.125), minMult: 0.5 },
    color: { color: fade("ffc83c", "e61e00") },
    alpha: { alpha: fade(1, 0) },
  };
  const emitter = new PIXI.particles.Emitter(container, {
    lifetime: { min: 1, max: 2 },
    frequency: 1 / RATE,
    maxParticles: 2 * COUNT,
    pos: { x: 0, y: 0 },
    behaviors: Object.entries(behaviors).map(([type, config]) => ({ type, config })),
  });
  mute(renderer.gl);
  const frame = () => {
    emitter.update(STEP);
    renderer.render(container);
  };
  return { frame, count: () => emitter.particleCount };
}

function quarks() {
  const { IntervalValue, Vector3 } = QUARKS;
  const system = new QUARKS.ParticleSystem({
    looping: true,
    duration: 1,
    emissionOverTime: new QUARKS.ConstantValue(RATE),
    startLife: new IntervalValue(1, 2),
    startSpeed: new IntervalValue(50, 150),
    startSize: new IntervalValue(8, 16),
    shape: new QUARKS.PointEmitter(),
    material: new THREE.MeshBasicMaterial(),
    behaviors: [
      new QUARKS.ApplyForce(new Vector3(0, -1, 0), new QUARKS.ConstantValue(100)),
      // Its form of drag, which takes 20 times `dampen` of the speed in a second. The other two have none.
      new QUARKS.LimitSpeedOverLife(new QUARKS.ConstantValue(0), 0.5 / 20),
      new QUARKS.RotationOverLife(new IntervalValue(-1.57, 1.57)),
      new QUARKS.SizeOverLife(new QUARKS.PiecewiseBezier([[new QUARKS.Bezier(1, 0.72, 0.44, 0.17), 0]])),
      new QUARKS.ColorOverLife(
        new QUARKS.Gradient(
          [
            [new Vector3(1, 0.78, 0.24), 0],
            [new Vector3(0.9, 0.12, 0), 1],
          ],
          [
            [1, 0],
            [0, 1],
          ],
        ),
      ),
    ],
  });
  const batches = new QUARKS.BatchedRenderer();
  new THREE.Scene().add(batches, system.emitter);
  batches.addSystem(system);
  return { frame: () => batches.update(STEP), count: () => system.particleNum };
}

/** Contenders take turns, and each one's best batch counts. */
export async function race() {
  const contenders = Object.entries({
    Sparkloom: await sparkloom(1),
    "Sparkloom, as 500 effects": await sparkloom(500),
    "Phaser's emitter": await phaser(),
    "@pixi/particle-emitter": pixi(),
    "three.quarks": quarks(),
  }).map(([name, contender]) => ({ name, ...contender, milliseconds: Infinity }));
  const time = ({ frame }, frames) => {
    const start = performance.now();
    for (let index = 0; index < frames; index++) frame();
    return (performance.now() - start) / frames;
  };
  for (const contender of contenders) time(contender, WARM_FRAMES);
  for (let round = 0; round < ROUNDS; round++) {
    // The page yields, so that the browser's compiler and collector can do their work.
    await new Promise((resolve) => setTimeout(resolve));
    for (const contender of contenders) {
      // This brings its memory back into the caches.
      contender.frame();
      contender.milliseconds = Math.min(contender.milliseconds, time(contender, BATCH_FRAMES));
    }
  }
  return contenders.map(({ name, milliseconds, count }) => {
    if (Math.abs(count() / COUNT - 1) > 0.05) throw new Error(`${name} has ${count()} particles`);
    return { name, milliseconds, particles: count() };
  });
}
