// One picture of the comparison with our own render.

import { createWorld, loadEffect } from "sparkloom";

import { makeHost, readCanvas } from "./hosts.js";

/** This step is exact in binary, so the sum is too. */
const STEP = 1 / 64;

let host;

async function bytesOf(stem, ending) {
  return (await fetch(`/run/${stem}.${ending}`)).arrayBuffer();
}

/** Gives its pixels, in Base64. */
export async function draw(name, { stem, file, seed, seconds, side, is3D, camera, hasGround }) {
  host ??= await makeHost(name);
  const [world, effect] = [await createWorld({ yDown: host.isYDown && !is3D }), await loadEffect(`/run/${file}`)];
  const background = Object.assign(document.createElement("canvas"), { width: side, height: side });
  background
    .getContext("2d")
    .putImageData(new ImageData(new Uint8ClampedArray(await bytesOf(stem, "background")), side), 0, 0);
  const depths = hasGround ? new Float32Array(await bytesOf(stem, "depth")) : undefined;
  const view = is3D
    ? { camera: { view: camera.slice(0, 16), projection: camera.slice(16) } }
    : { center: camera.slice(0, 2), size: camera.slice(2) };

  const scene = host.show({ world, effect, seed, side, background, depths, ...view });
  for (let left = seconds; left > 0; left -= STEP) world.update(Math.min(left, STEP));
  scene.render();
  const pixels = readCanvas(host.canvas);
  scene.destroy();
  effect.destroy();
  world.destroy();
  return new Uint8Array(pixels.buffer).toBase64();
}
