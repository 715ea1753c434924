// Plays Sparkloom's effects in Phaser 4. Importing this gives every scene `load.sparkloom` and `add.sparkloom`.

import Phaser from "phaser";

import type { PlayOptions } from "../adapters/attachment.js";
import type { Effect } from "../effect.js";
import type { LoadOptions } from "../files.js";
import type { World } from "../world.js";
import { EffectFile } from "./file.js";
import { EffectObject, WorldObject } from "./objects.js";

export type { PlayOptions } from "../adapters/attachment.js";
export type { FlatCamera } from "../adapters/flat.js";
export { getEffect } from "./file.js";
export { EffectObject, WorldObject } from "./objects.js";
export { sceneWorld } from "./scene-world.js";
export { webgl2Config } from "./webgl2.js";

/** The arguments of `load.sparkloom` as one object, as Phaser's own loaders and pack files have them. */
export interface EffectFileConfig {
  key: string;
  url?: string | undefined;
  options?: LoadOptions | undefined;
}

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Loads a Sparkloom effect, with the files that it names. Without a URL, it is the key and `.json`. */
      sparkloom(key: string | EffectFileConfig | EffectFileConfig[], url?: string, options?: LoadOptions): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /** Plays a Sparkloom effect. */
      sparkloom(x: number, y: number, effect: string | Effect, options?: PlayOptions & { world?: World }): EffectObject;
      /** Draws all that a world's `spawn` has started. */
      sparkloomWorld(world?: World): WorldObject;
    }
  }
}

type Loader = Phaser.Loader.LoaderPlugin;
type Factory = Phaser.GameObjects.GameObjectFactory & { scene: Phaser.Scene };

Phaser.Loader.FileTypesManager.register(
  "sparkloom",
  function (this: Loader, ...[key, url, options]: Parameters<Loader["sparkloom"]>) {
    const files = typeof key === "string" ? [{ key, url, options }] : [key].flat();
    for (const file of files) this.addFile(new EffectFile(this, file.key, file.url, file.options));
    return this;
  },
);
Phaser.GameObjects.GameObjectFactory.register(
  "sparkloom",
  function (this: Factory, ...details: Parameters<Factory["sparkloom"]>) {
    return this.existing(new EffectObject(this.scene, ...details));
  },
);
Phaser.GameObjects.GameObjectFactory.register("sparkloomWorld", function (this: Factory, world?: World) {
  return this.existing(new WorldObject(this.scene, world));
});
