import { WorldObject } from "sparkloom/three";
import * as THREE from "three";

import { GLOW, square } from "../effects.js";
import { expect, showing } from "./checks.js";
import { makeHost } from "./three-host.js";

const deep = (changes) => square(changes, { space: "3d" });

function wall(x, z, options) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(8, 64), new THREE.MeshBasicMaterial(options));
  mesh.position.set(x, 0, z);
  return mesh;
}

export const checks = {
  async "solid things hide it, and transparent ones are sorted with it"(variant) {
    for (const effect of [deep(), square(), square({}, { exposure: 1.0001 })]) {
      const { scene, shoot } = await showing(makeHost(variant), effect);
      scene.add(
        wall(-8, 5, { color: 0xff0000 }),
        wall(0, -5, { color: 0x00ff00 }),
        wall(8, 5, { color: 0x0000ff, transparent: true }),
      );
      shoot().has("the walls", [26, 32, 0xff0000], [32, 32, 0xffffff], [32, 10, 0x00ff00], [38, 32, 0x0000ff]);
    }
  },

  async "a clone plays by itself, and one that is disposed of cannot be restarted"(variant) {
    const { scene, object, world, shoot } = await showing(makeHost(variant), deep());
    const clone = new THREE.Group().add(object).clone();
    clone.position.x = 20;
    scene.add(clone);
    object.dispose();
    object.restart();
    shoot().has("only the clone", [52, 32, 0xffffff], [32, 32, 0x000000]);
    expect(world.instanceCount === 1, "one instance");
  },

  async "its material tints it, and takes a stencil mask"() {
    for (const effect of [deep(), square({}, { exposure: 1.0001 })]) {
      const { scene, object, shoot } = await showing(makeHost(), effect);
      const marking = { colorWrite: false, stencilWrite: true, stencilRef: 1, stencilZPass: THREE.ReplaceStencilOp };
      scene.add(wall(4, 5, marking));
      const masked = { stencilWrite: true, stencilRef: 1, stencilFunc: THREE.EqualStencilFunc, depthTest: false };
      object.material.setValues({ color: 0x00ff00, opacity: 0.5, ...masked });
      shoot().has("half of it", [28, 32, 0], [36, 32, 0x008000]);
    }
  },

  async "it is as foggy as a mesh beside it"(variant) {
    const { scene, object, shoot } = await showing(makeHost(variant), deep({ color: "#ff8000" }));
    object.position.z = -30;
    scene.add(wall(20, -30, { color: 0xff8000 }));
    for (const fog of [new THREE.Fog(0x4060c0, 10, 80), new THREE.FogExp2(0x4060c0, 0.03)]) {
      scene.fog = fog;
      const picture = shoot();
      const [red, green, blue] = picture.at(52, 32);
      expect(red < 240, "a foggy mesh");
      picture.has("the fog", [32, 32, (red << 16) | (green << 8) | blue]);
    }
  },

  async "it takes its parents' transforms, and leaves its particles in the scene"(variant) {
    for (const make of [deep, square]) {
      const { scene, object, shoot } = await showing(makeHost(variant), make({ size: 3, position: [5, 2] }));
      const ship = new THREE.Group().add(object);
      scene.add(ship);
      ship.rotation.z = Math.PI / 2;
      ship.scale.set(-2, 2, 2);
      shoot().has("turned and mirrored", [28, 42, 0xffffff]);
      ship.position.x = 20;
      shoot().has("left behind", [28, 42, 0xffffff]);
      ship.position.x = 0;
      ship.rotation.set(0, Math.PI, 0);
      object.restart();
      shoot().has("from behind", [42, 28, 0xffffff]);
    }
  },

  async "it keeps within a viewport and a scissor, with its glow"(variant) {
    const host = makeHost(variant);
    const { shoot } = await showing(host, square({ size: 32 }, GLOW));
    host.target.viewport.set(32, 0, 32, 32);
    host.target.scissor.set(0, 0, 48, 64);
    host.target.scissorTest = true;
    if (variant !== "linear") {
      host.renderer.setViewport(host.target.viewport);
      host.renderer.setScissor(host.target.scissor);
      host.renderer.setScissorTest(true);
    }
    const picture = shoot();
    picture.has("a quarter", [44, 48, 0xffffff], [52, 48, 0], [30, 48, 0], [44, 30, 0]);
    expect(picture.at(38, 48)[0] > 20, "a glow");
  },

  async "a world's object draws what no other does, at its own scale"(variant) {
    const { scene, world, effect, shoot } = await showing(makeHost(variant), deep({ size: 4 }));
    const all = new WorldObject(world);
    all.scale.setScalar(2);
    all.position.y = 20;
    scene.add(all);
    world.spawn(effect, { position: [10, 0, 0] });
    shoot().has("two squares", [32, 32, 0xffffff], [49, 9, 0xffffff], [54, 14, 0xffffff], [32, 12, 0]);
  },

  async "a multisampled target gets light past white, soft particles and distortion"() {
    const host = makeHost("linear", { samples: 4 });
    const bright = await showing(host, deep({ intensity: 4 }));
    bright.shoot();
    const halves = new Uint16Array(4);
    host.renderer.readRenderTargetPixels(host.target, 32, 32, 1, 1, halves);
    expect(Math.abs(THREE.DataUtils.fromHalfFloat(halves[0]) - 4) < 0.05, "four times white");

    const soft = await showing(host, deep({ look: { texture: "builtin:square", soft: 20 } }));
    soft.scene.add(wall(-4, -5, { color: 0 }));
    const picture = soft.shoot();
    expect(
      picture.at(28, 32)[0] > 30 && picture.at(28, 32)[0] < 180 && picture.at(36, 32)[0] === 255,
      `a fade, and not ${picture.at(28, 32)[0]}`,
    );

    const lens = await showing(host, deep({ size: 60, look: { distortion: 9 } }));
    lens.scene.add(wall(-16, -5, { color: 0xffffff }));
    const bent = lens.shoot();
    expect([11, 12, 19, 20].map((x) => bent.at(x, 32)[0]).join() !== "0,255,255,0", "a bent wall");
    bent.has("the wall beyond the lens", [16, 1, 0xffffff]);
  },
};
