import { Application, CanvasSource, Container, Sprite, Texture } from "pixi.js";
import { EffectContainer, WorldContainer } from "sparkloom/pixi";

export async function makeHost(preference, options = {}) {
  const app = new Application();
  await app.init({ preference, autoStart: false, ...options });
  if (app.renderer.name !== preference) throw new Error(`PixiJS started on ${app.renderer.name}`);
  // One for every scene, since PixiJS keeps an entry for each texture that it has ever drawn.
  const source = new CanvasSource({ resource: document.createElement("canvas") });
  const sprite = new Sprite(new Texture({ source, dynamic: true }));

  function show({ world, effect, seed, side, background, camera, center, size }) {
    app.renderer.resize(side, side);
    source.resize(background.width, background.height);
    source.context2D.drawImage(background, 0, 0);
    source.update();
    app.stage.addChild(sprite);
    const level = app.stage.addChild(new Container());
    const object = level.addChild(
      camera ? new WorldContainer({ world }) : new EffectContainer(effect, { world, seed }),
    );
    if (camera) {
      object.camera = { ...camera, width: side, height: side };
      world.spawn(effect, { seed });
    } else {
      level.position.set(side / 2);
      level.scale.set(side / size[0], side / size[1]);
      level.pivot.set(center[0], -center[1]);
    }
    return {
      object,
      render: () => app.render(),
      destroy: () => level.destroy({ children: true }),
    };
  }

  return { canvas: app.canvas, gl: app.renderer.gl, app, isYDown: true, show };
}
