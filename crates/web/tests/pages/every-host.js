// What holds in every engine.

import { DrawList } from "sparkloom";

import { GLOW, square } from "../effects.js";
import { expect, once, pause, showing, SIDE } from "./checks.js";
import { makeHost } from "./hosts.js";

export async function aLostContextComesBack(name) {
  const host = await makeHost(name);
  const scene = await showing(host, square({ color: "#ff8000" }, GLOW));
  const before = scene.shoot();
  before.has("the square", [32, 32, name === "phaser-webgl1" ? 0xff8000 : (before.at(32, 32)[1] << 8) | 0xff0000]);
  if (host.gl) {
    const extension = host.gl.getExtension("WEBGL_lose_context");
    extension.loseContext();
    await once(host.canvas, "webglcontextlost");
    await pause();
    scene.world.update(0.05);
    extension.restoreContext();
    await once(host.canvas, "webglcontextrestored");
  } else {
    const lost = host.app.renderer.gpu.device;
    // Only a device that was not destroyed on purpose is replaced.
    await host.app.renderer.device._restoreDevice(lost);
    lost.destroy();
  }
  await pause(100);
  const after = scene.shoot();
  expect(
    after.pixels.every((byte, index) => Math.abs(byte - before.pixels[index]) <= 1),
    "the same picture as before",
  );
}

/** Gives a function that counts what the page has made on the GPU and not deleted. */
function countResources() {
  let count = 0;
  const spy = (prototype, name, change) => {
    const original = prototype[name];
    prototype[name] = function (...values) {
      count += change(...values);
      return original.apply(this, values);
    };
  };
  const deleted = new WeakSet();
  const deleting = (object) => (object && !deleted.has(object) && deleted.add(object) ? -1 : 0);
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const kind of ["Buffer", "Texture", "Framebuffer", "Renderbuffer", "Program", "VertexArray"].filter(
      (it) => `create${it}` in prototype,
    )) {
      spy(prototype, `create${kind}`, () => 1);
      spy(prototype, `delete${kind}`, deleting);
    }
  }
  for (const [kind, { prototype }] of Object.entries({ Buffer: GPUBuffer, Texture: GPUTexture })) {
    spy(GPUDevice.prototype, `create${kind}`, () => 1);
    spy(prototype, "destroy", () => -1);
  }
  return () => count;
}

export async function roundsLeaveNothing(name, count) {
  const resources = countResources();
  const host = await makeHost(name);
  const sources = [
    "/conformance/distortion.json",
    "/conformance/model-2d.json",
    "/conformance/beam.json",
    square({}, GLOW),
  ];
  const rounds = async (length) => {
    for (let round = 0; round < length; round++) {
      const scene = await showing(host, sources[round % sources.length]);
      expect(
        scene.shoot().pixels.some((byte, index) => index % 4 < 3 && byte > 0),
        `something drawn in round ${round}`,
      );
      scene.end();
    }
    const [list, scene] = [new DrawList(), await showing(host, square())];
    list.build(scene.world, { width: SIDE, height: SIDE });
    const wasm = list.buffers[0].memory.length;
    list.destroy();
    scene.end();
    // Array buffers are freed some time after the collection that finds them.
    for (let again = 0; again < 3; again++) await pause(100).then(() => gc());
    return { resources: resources(), wasm, heap: performance.memory.usedJSHeapSize };
  };
  // Two runs let the allocator and the browser's compiler settle. The measuring at the end of the first leaves the
  // free memory laid out in a new way, which can take the second a few more pages.
  await rounds(count);
  return [await rounds(count), await rounds(count)];
}
