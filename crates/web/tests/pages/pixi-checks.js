import { Assets, ColorMatrixFilter, Container, Graphics, RenderTexture, Sprite, Texture } from "pixi.js";
import { createWorld, loadEffect } from "sparkloom";
import { EffectContainer, sharedWorld, WorldContainer } from "sparkloom/pixi";

import { GLOW, square } from "../effects.js";
import { expect, pause, showing, snapshot } from "./checks.js";
import { makeHost } from "./pixi-host.js";

const block = (x, y, tint) => new Sprite({ texture: Texture.WHITE, x, y, width: 8, height: 8, tint });
const LENS = square({ size: 60, look: { distortion: 9 } });

export const checks = {
  async "an effect comes through Assets, plays by itself and destroys itself"(backend) {
    const { app } = await makeHost(backend, { width: 64, height: 64 });
    const src = "/conformance/glow.json";
    const effect = await Assets.load({ src, parser: "sparkloom" });
    const container = app.stage.addChild(new EffectContainer(effect, { x: 32, y: 32, autoDestroy: true }));
    while (container.instance.particleCount === 0) await pause(10);
    app.render();
    expect(
      snapshot(app.canvas).pixels.some((byte, index) => index % 4 === 0 && byte > 200),
      "stars",
    );
    await new Promise((resolve) => container.on("finish", resolve));
    expect(container.destroyed && app.stage.children.length === 0 && sharedWorld().instanceCount === 0, "nothing left");
    sharedWorld().spawn(effect);
    await Assets.unload(src);
    expect(sharedWorld().instanceCount === 0, "the effect to be destroyed");
    sharedWorld().destroy();
  },

  async "it is sorted, tinted and faded like any container, and leaves the next one as it was"(backend) {
    const { object, shoot } = await showing(await makeHost(backend), square({}, { exposure: 1.0001 }));
    object.parent.addChild(block(0, 0, 0x00ff00), Object.assign(block(-12, -12, 0x0000ff), { zIndex: -1 }));
    shoot().has("the order", [35, 35, 0x00ff00], [26, 26, 0xffffff], [21, 21, 0x0000ff]);
    Object.assign(object.parent, { alpha: 0.5, isRenderGroup: true });
    object.tint = 0xff0000;
    shoot().has("the tint", [29, 35, 0x800000]);
    object.visible = false;
    shoot().has("nothing", [29, 35, 0]);
  },

  async "masks cut it, its glow and its distortion"(backend) {
    for (const options of [{}, { antialias: true }]) {
      const host = await makeHost(backend, options);
      const glowing = await showing(host, square({}, GLOW));
      const bare = glowing.shoot();
      expect(bare.at(21, 32)[0] > 20, "a glow");
      for (const mask of [
        new Graphics().rect(0, -32, 32, 64).fill(),
        new Sprite({ texture: Texture.WHITE, y: -32, width: 32, height: 64 }),
      ]) {
        glowing.object.mask = glowing.object.parent.addChild(mask);
        const masked = glowing.shoot();
        masked.has("the mask", [28, 32, 0], [21, 32, 0], [36, 32, 0xffffff]);
        // A sprite's mask crops the square first, and so has only the glow of its right half.
        expect(
          masked.at(42, 32)[0] > bare.at(42, 32)[0] * (mask instanceof Sprite ? 0.5 : 0.98),
          "the glow inside the mask",
        );
        glowing.object.mask = null;
        mask.destroy();
      }
      glowing.end();

      const lens = await showing(host, LENS);
      const level = lens.object.parent;
      level.addChildAt(new Graphics().rect(-16, -32, 32, 64).fill(0xffffff), 0);
      const [left, right] = [15, 48].map((x) => lens.shoot().at(x, 32)[0]);
      const isBent = (picture, x) =>
        [0, 1].some((step) => picture.at(x + step, 32)[0] !== (Math.abs(x + step - 31.5) < 16 ? 255 : 0));
      expect(isBent(lens.shoot(), 15) && isBent(lens.shoot(), 47), `both edges bent, and not ${left} and ${right}`);
      lens.object.mask = level.addChild(new Graphics().rect(0, -32, 32, 64).fill());
      expect(!isBent(lens.shoot(), 15) && isBent(lens.shoot(), 47), "one edge bent");
    }
  },

  async "filters and render textures take it, at any resolution"(backend) {
    const host = await makeHost(backend, { resolution: 2 });
    const { object, shoot } = await showing(
      host,
      square({ color: "#ff0000", position: [10, 10] }, { exposure: 1.0001 }),
    );
    shoot().has("the square", [84, 44, 0xff0000], [84, 84, 0]);
    object.filters = Object.assign(new ColorMatrixFilter(), {
      matrix: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0],
    });
    shoot().has("the filter", [84, 44, 0x00ff00], [72, 32, 0x00ff00], [96, 56, 0x00ff00], [84, 84, 0]);
    object.filters = [];
    const { x, y, width, height } = object.getBounds();
    expect(
      [x, y, width, height].map(Math.round).join() === "34,14,16,16",
      `its bounds, and not ${[x, y, width, height].join()}`,
    );
    const target = RenderTexture.create({ width: 64, height: 64 });
    host.app.renderer.render({ container: host.app.stage, target });
    host.app.renderer.render(new Sprite(target));
    snapshot(host.canvas).has("the texture", [84, 44, 0xff0000], [84, 84, 0]);
  },

  async "it leaves its particles in its space, and turns, stretches and mirrors"(backend) {
    const { object, shoot } = await showing(await makeHost(backend), square({ size: 6, position: [10, 5] }));
    const again = (properties) => {
      Object.assign(object, { x: 0, rotation: 0, scale: 1, ...properties }).restart();
      return shoot();
    };
    shoot().has("the start", [42, 27, 0xffffff]);
    object.x = -20;
    shoot().has("left behind", [42, 27, 0xffffff]);
    again({ rotation: Math.PI / 2 }).has("turned", [37, 42, 0xffffff]);
    again({ scale: { x: -1, y: 1 } }).has("mirrored", [22, 27, 0xffffff]);
    again({ scale: { x: 2, y: -1 } }).has("stretched", [48, 37, 0xffffff], [56, 37, 0xffffff], [52, 42, 0]);
    again({ scale: 0 }).has("nothing", [42, 27, 0], [32, 32, 0]);

    object.space = object.parent;
    const ship = object.parent.addChild(new Container({ children: [object] }));
    again({});
    ship.x = -20;
    shoot().has("left behind its parent", [42, 27, 0xffffff]);
  },

  async "a world's container draws what no other does"(backend) {
    const host = await makeHost(backend, { width: 64, height: 64 });
    const [world, effect] = [await createWorld({ yDown: true }), await loadEffect(square({ size: 8 }))];
    host.app.stage.addChild(
      new WorldContainer({ world, tint: 0xff0000 }),
      new EffectContainer(effect, { world, x: 50, y: 10, alpha: 0.5 }),
    );
    for (const x of [10, 30]) world.spawn(effect, { position: [x, 10] });
    world.update(0.05);
    host.app.render();
    snapshot(host.canvas).has("three squares", [10, 10, 0xff0000], [30, 10, 0xff0000], [50, 10, 0x808080]);
    host.app.destroy(true, { children: true });
    effect.destroy();
  },
};
