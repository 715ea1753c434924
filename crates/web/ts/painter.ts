import { DrawList } from "./draw-list.js";
import { painters } from "./effect.js";
import { warnOnce } from "./error.js";
import type { Instance } from "./instance.js";
import type { Target } from "./target.js";
import type { World } from "./world.js";

/** What every painter does alike: it keeps one draw list, and frees its textures when an effect is destroyed. */
export abstract class ListPainter {
  /** @internal */
  protected readonly list = new DrawList();
  readonly #registration = new WeakRef(this);

  constructor() {
    painters.add(this.#registration);
  }

  /** @internal What is still needed is uploaded again by the next draw. Programs are kept, as they are slow to make. */
  release(): void {
    this.freeResources();
    this.list.reset();
  }

  /** Frees every GPU resource that the painter has made. */
  destroy(): void {
    if (!painters.delete(this.#registration)) return;
    this.freeResources();
    this.list.destroy();
  }

  /** @internal Gives whether there is anything to draw. */
  protected build(world: World, target: Target, instances: readonly Instance[] | undefined): boolean {
    this.list.build(world, target, instances);
    if (this.list.shortfall) warnOnce(this.list.shortfall);
    return this.list.callCount > 0;
  }

  /** @internal */
  protected abstract freeResources(): void;
}
