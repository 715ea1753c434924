import { createWorld, loadEffect } from "sparkloom";
import { sceneWorld } from "sparkloom/phaser";

import { GLOW, square } from "../effects.js";
import { expect, showing, snapshot } from "./checks.js";
import { makeHost } from "./phaser-host.js";

export const checks = {
  async "effects come through the loader, and keep their scene's time"(version) {
    const { scene } = await makeHost(version);
    const failures = [];
    scene.load.on("loaderror", ({ key, error }) => failures.push(`${key}: ${error.message}`));
    scene.load
      .setPath("/conformance")
      .sparkloom("glow")
      .sparkloom([{ key: "bad", url: "glow.png" }]);
    await new Promise((resolve) => scene.load.once("complete", resolve).start());
    expect(/^bad: \/conformance\/glow.png/.test(failures.join()), `one failure, and not ${failures.join()}`);

    const { instance } = scene.add.sparkloom(0, 0, "glow");
    const step = () => scene.game.step(0, 50);
    step();
    scene.time.timeScale = 2;
    step();
    scene.sys.pause();
    step();
    expect(Math.abs(instance.time - 0.15) < 1e-6, `0.15 seconds, and not ${instance.time}`);
    scene.sys.resume();
    const short = scene.add.sparkloom(0, 0, await loadEffect(square({ life: 0.1 })), { autoDestroy: true });
    [1, 2, 3].forEach(step);
    expect(!short.scene && sceneWorld(scene).instanceCount === 1, "the short one to be destroyed");
    scene.scene.restart();
    step();
    expect(!instance.isAlive && scene.add.sparkloom(0, 0, "glow").instance.isAlive, "a new world");
    scene.cache.custom.sparkloom.remove("glow");
    expect(sceneWorld(scene).instanceCount === 0, "the effect to be destroyed");
  },

  async "it has depth, tint, alpha and flips, and leaves the next object as it was"(version) {
    const host = await makeHost(version);
    const { object, shoot } = await showing(host, square({ position: [4, 0] }, { exposure: 1.0001 }));
    host.scene.add.rectangle(4, 4, 8, 8, 0x00ff00);
    host.scene.add.image(-4, -8, "__WHITE").setDisplaySize(8, 8).setTint(0x0000ff);
    shoot().has("in front", [35, 35, 0x00ff00], [30, 26, 0x0000ff], [42, 28, 0xffffff]);
    object.setDepth(1).setTint(0xff0000).setAlpha(0.5);
    shoot().has("behind", [35, 35, 0x808000], [42, 28, 0x800000]);
    object.setFlipX(true).restart();
    shoot().has("flipped", [22, 34, 0x800000], [42, 28, 0]);
  },

  async "Phaser's own shaders with derivatives still work"(version) {
    const host = await makeHost(version, { smoothPixelArt: true });
    const { shoot } = await showing(host, square({ position: [20, 0] }));
    host.scene.add.image(-4, -8, "__WHITE").setDisplaySize(8, 8).setTint(0x0000ff);
    host.scene.add.gradient({ bands: [{ colorStart: 0x00ff00, colorEnd: 0x00ff00 }] }, 4, 4, 8, 8);
    shoot().has("beside an effect", [35, 35, 0x00ff00], [30, 26, 0x0000ff]);
  },

  async "each camera shows it, within its own viewport"(version) {
    const host = await makeHost(version);
    const { shoot } = await showing(host, square({}, GLOW));
    const { cameras } = host.scene;
    cameras.main.setSize(32, 64).centerOn(-16, 0);
    cameras.add(32, 32, 32, 32).setZoom(0.5).centerOn(0, 16);
    shoot().has("two views", [28, 32, 0xffffff], [34, 28, 0], [48, 40, 0xffffff], [48, 62, 0]);
  },

  async "it follows a container, takes filters, and leaves its particles in the scene"(version) {
    const host = await makeHost(version);
    const { object, shoot } = await showing(host, square({ color: "#ff0000", size: 8, position: [10, 0] }));
    const container = host.scene.add.container(0, 10, [object]).setAngle(90);
    shoot().has("turned", [32, 52, 0xff0000]);
    container.x = 20;
    shoot().has("left behind", [32, 52, 0xff0000]);
    const swap = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
    const filter = host.scene.cameras.main.filters.internal.addColorMatrix();
    filter.colorMatrix.set(swap);
    shoot().has("the camera's filter", [32, 52, 0x00ff00]);
    filter.active = false;
    object.enableFilters().filters.internal.addColorMatrix().colorMatrix.set(swap);
    shoot().has("its own filter", [32, 52, 0x00ff00]);
  },

  async "a world's object draws what no other does"(version) {
    const { scene, canvas } = await makeHost(version);
    const [world, effect] = [await createWorld({ yDown: true }), await loadEffect(square({ size: 8 }))];
    scene.add.sparkloomWorld(world).setTint(0xff0000);
    scene.add.sparkloom(50, 10, effect, { world }).setAlpha(0.5);
    for (const x of [10, 30]) world.spawn(effect, { position: [x, 10] });
    world.update(0.05);
    scene.game.step(0, 0);
    snapshot(canvas).has("three squares", [10, 10, 0xff0000], [30, 10, 0xff0000], [50, 10, 0x808080]);
    const { game } = scene;
    game.destroy(true);
    game.step(0, 0);
    expect(world.instanceCount === 2, "the object's instance to be gone");
    effect.destroy();
  },
};
