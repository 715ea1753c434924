import Phaser from "phaser";
import { webgl2Config } from "sparkloom/phaser";

export async function makeHost(version, settings = {}) {
  const config = version === "webgl2" ? webgl2Config({ antialias: false }) : { type: Phaser.WEBGL };
  const scene = await new Promise((resolve) => {
    const scenes = {
      create() {
        resolve(this);
      },
    };
    return new Phaser.Game({ ...config, ...settings, banner: false, audio: { noAudio: true }, scene: scenes });
  });
  const { game } = scene;
  game.loop.stop();

  function show({ world, effect, seed, side, background, camera, center, size }) {
    game.scale.resize(side, side);
    scene.textures.addCanvas("background", background);
    const [[x, y], [width, height]] = camera
      ? [
          [side / 2, -side / 2],
          [side, side],
        ]
      : [center, size];
    scene.cameras.main
      .setSize(side, side)
      .setZoom(side / width, side / height)
      .centerOn(x, -y);
    const image = scene.add.image(x, -y, "background").setDisplaySize(width, height);
    const object = camera ? scene.add.sparkloomWorld(world) : scene.add.sparkloom(0, 0, effect, { world, seed });
    if (camera) {
      object.camera = { ...camera, width: side, height: side };
      world.spawn(effect, { seed });
    }
    return {
      object,
      render: () => game.step(0, 0),
      destroy() {
        object.destroy();
        image.destroy();
        scene.textures.remove("background");
      },
    };
  }

  return { canvas: game.canvas, gl: game.renderer.gl, scene, isYDown: true, show };
}
