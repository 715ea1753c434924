import type { Container, ContainerOptions, DestroyOptions } from "pixi.js";

import { Attachment, Placement, type PlayOptions } from "../adapters/attachment.js";
import { type Affine, identity, localFromWorld, multiply, readPlacement } from "../adapters/flat.js";
import type { Effect } from "../effect.js";
import type { Instance } from "../instance.js";
import type { World } from "../world.js";
import { sharedWorld } from "./shared-world.js";
import { type Contents, SparkloomView } from "./view.js";

export interface EffectContainerOptions extends Omit<ContainerOptions, "width" | "height">, PlayOptions {
  /** A world with y down, which you update. Without a world, the effect plays in the `sharedWorld`. */
  world?: World | undefined;
  space?: Container | undefined;
}

const worldFromLocal = identity();

/** One playing effect. It emits `"finish"` when nothing is left of it. */
export class EffectContainer extends SparkloomView {
  /**
   * The container that particles are left behind in when this one moves: its parent, unless you name another ancestor.
   * Points, events, forces and colliders are in that container's coordinates.
   */
  space: Container | undefined;
  readonly #attachment: Attachment;
  readonly #placement = new Placement();
  readonly #contents: Contents;

  constructor(effect: Effect, options: EffectContainerOptions = {}) {
    const { world = sharedWorld(), space, seed, inputs, priority, events, autoDestroy, ...rest } = options;
    if (!world.isYDown) throw new TypeError("PixiJS needs a world from createWorld({ yDown: true })");
    super(world, rest);
    this.space = space;
    this.#attachment = new Attachment(
      world,
      effect,
      { seed, inputs, priority, events, autoDestroy },
      {
        readPlacement: (placement) => this.#readPlacement(placement),
        finished: () => this.emit("finish", this),
        destroy: () => this.destroy(),
      },
    );
    this.#contents = { instances: this.#attachment.instances, localFromWorld: identity() };
    this.on("added", () => this.jump());
  }

  /** The playing instance, for its inputs, events, speed and so on. Its pose follows this container. */
  get instance(): Instance {
    return this.#attachment.instance;
  }

  /** Plays the effect from the start, as a new `instance` with the same listeners. */
  restart(): void {
    this.#attachment.restart();
  }

  /** Makes the next move a teleport, so that no particles spawn along the way. */
  jump(): void {
    this.#attachment.jump();
  }

  override destroy(options?: DestroyOptions): void {
    this.#attachment.destroy();
    super.destroy(options);
  }

  /** @internal */
  protected contents(): Contents | undefined {
    if (!this.#readPlacement(this.#placement)) return undefined;
    localFromWorld(this.#placement, this.#contents.localFromWorld);
    return this.#contents;
  }

  #readPlacement(placement: Placement): boolean {
    this.updateLocalTransform();
    let transform: Affine = this.localTransform;
    for (let outer = this.parent; this.space && outer && outer !== this.space; outer = outer.parent) {
      outer.updateLocalTransform();
      transform = multiply(outer.localTransform, transform, worldFromLocal);
    }
    return readPlacement(transform, placement);
  }
}
