import Phaser from "phaser";

import { World } from "../world.js";

const worlds = new WeakMap<Phaser.Scene, World>();

/** The world that a scene's effects play in. It has y down, follows the scene's pause and time scale, and ends with the scene. */
export function sceneWorld(scene: Phaser.Scene): World {
  const known = worlds.get(scene);
  if (known) return known;
  const { POST_UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
  const { events, time } = scene;
  const world = new World(true);
  const update = (_now: number, milliseconds: number): void =>
    world.update(time.paused ? 0 : (milliseconds / 1000) * time.timeScale);
  const destroy = (): void => world.destroy();
  events.on(POST_UPDATE, update).on(SHUTDOWN, destroy).on(DESTROY, destroy);
  world.on("destroy", () => {
    events.off(POST_UPDATE, update).off(SHUTDOWN, destroy).off(DESTROY, destroy);
    worlds.delete(scene);
  });
  worlds.set(scene, world);
  return world;
}
