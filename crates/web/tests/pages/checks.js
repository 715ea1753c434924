// What the checks in pages have in common.

import { createWorld, loadEffect } from "sparkloom";

import { readCanvas } from "./hosts.js";

export const SIDE = 64;

export function expect(holds, what) {
  if (!holds) throw new Error(`expected ${what}`);
}

/** A canvas as it is now. */
export function snapshot(canvas) {
  const [pixels, { width }] = [readCanvas(canvas), canvas];
  const at = (x, y) => [0, 1, 2].map((channel) => pixels[4 * (y * width + x) + channel]);
  return {
    pixels,
    at,
    /** Each of the pixels is `[x, y, 0xrrggbb]`. */
    has(what, ...expected) {
      for (const [x, y, color] of expected) {
        const isNear = at(x, y).every((channel, index) => Math.abs(channel - ((color >> (16 - 8 * index)) & 255)) <= 3);
        expect(isNear, `${what}: #${color.toString(16).padStart(6, "0")} at ${x}, ${y}, and not ${at(x, y).join()}`);
      }
    },
  };
}

export function plain(color) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, SIDE, SIDE);
  return canvas;
}

/** A host's scene of one effect, whose origin is in the middle. */
export async function showing(host, source, color = "black") {
  const [world, effect] = [await createWorld({ yDown: host.isYDown }), await loadEffect(source)];
  const scene = host.show({
    world,
    effect,
    seed: 1,
    side: SIDE,
    background: plain(color),
    center: [0, 0],
    size: [SIDE, SIDE],
  });
  const shoot = () => {
    world.update(0.05);
    scene.render();
    return snapshot(host.canvas);
  };
  const end = () => [scene, effect, world].forEach((part) => part.destroy());
  return { ...scene, world, effect, shoot, end };
}

export function once(source, type) {
  return new Promise((resolve) => source.addEventListener(type, resolve, { once: true }));
}

export function pause(milliseconds = 0) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
