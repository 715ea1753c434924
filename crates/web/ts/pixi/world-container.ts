import type { ContainerOptions } from "pixi.js";

import { type FlatCamera, identity } from "../adapters/flat.js";
import type { World } from "../world.js";
import { sharedWorld } from "./shared-world.js";
import { type Contents, SparkloomView } from "./view.js";

/**
 * Draws all that `world.spawn` has started, in a few draw calls however many there are. Their positions are local to
 * this container.
 */
export class WorldContainer extends SparkloomView {
  readonly #contents = { localFromWorld: identity(), camera: undefined as FlatCamera | undefined };

  /** If you pass a world, you must update it yourself. Destroying the container leaves the world as it is. */
  constructor({ world = sharedWorld(), ...options }: ContainerOptions & { world?: World | undefined } = {}) {
    super(world, options);
  }

  /** Shows a 3D world in perspective. Without a camera, 3D effects are seen from the front. */
  get camera(): FlatCamera | undefined {
    return this.#contents.camera;
  }

  set camera(camera: FlatCamera | undefined) {
    this.#contents.camera = camera;
  }

  /** @internal */
  protected contents(): Contents {
    return this.#contents;
  }
}
