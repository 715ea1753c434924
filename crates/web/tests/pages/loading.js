// Loading in a browser.

import { createWorld, loadEffect, Triangles } from "sparkloom";

import { square } from "../effects.js";

/** One pixel of 200, 100, 50 and an alpha of 3, whose colour a 2D canvas would lose. */
const FAINT_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGM4kWLEDAAEuAFih/+f6QAAAABJRU5ErkJggg==";

export async function load() {
  const read = (file) => (file === "faint.png" ? Uint8Array.fromBase64(FAINT_PNG) : undefined);
  const [world, triangles] = [await createWorld(), new Triangles()];
  world.spawn(await world.load(square({ look: { texture: "faint.png" } }), { read }));
  world.update(0.1);
  triangles.build(world, { width: 64, height: 64 });

  const sources = [
    "/conformance/gone.json",
    ...["/conformance/glow.json", "//localhost.invalid/a.png"].map((texture) => square({ look: { texture } })),
  ];
  const problems = await Promise.all(sources.map((source) => loadEffect(source).catch(({ message }) => message)));
  return { pixel: [...triangles.batches[0].texture.slice().subarray(0, 4)], problems };
}
