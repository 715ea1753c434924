import { type ContainerOptions, type DestroyOptions, Matrix, type Renderer, ViewContainer } from "pixi.js";

import { type Affine, type FlatCamera, FlatTarget, identity, multiply } from "../adapters/flat.js";
import type { Instance } from "../instance.js";
import type { World } from "../world.js";
import { painterOf } from "./painter.js";
import { catchUp } from "./shared-world.js";

/** @internal What a container shows. */
export interface Contents {
  /** Without a list, the whole world. */
  readonly instances?: readonly Instance[];
  readonly localFromWorld: Affine;
  readonly camera?: FlatCamera | undefined;
}

const target = new FlatTarget();
const scratch = identity();
const matrix = new Matrix();

/** What both kinds of container do alike: they are drawn by PixiJS's own pipe for custom drawing. */
export abstract class SparkloomView extends ViewContainer {
  override readonly renderPipeId: string = "customRender";
  override batched = false;
  readonly world: World;

  constructor(world: World, options: ContainerOptions) {
    super(options);
    this.world = world;
    this.onRender ??= () => {
      catchUp();
      if (!this.destroyed) this.onViewUpdate();
    };
  }

  /** The bounds of the particles and their glow, as they are now. */
  override get bounds(): ViewContainer["bounds"] {
    this.updateBounds();
    return this._bounds;
  }

  /** @internal */
  render(renderer: Renderer): void {
    const contents = this.world.isDestroyed ? undefined : this.contents();
    if (!contents) return;
    const { projectionMatrix, worldTransformMatrix, offset, worldColor } = renderer.globalUniforms.globalUniformData;
    const { width, height } = renderer.renderTarget.viewport;
    multiply(worldTransformMatrix, multiply(this.groupTransform, contents.localFromWorld, scratch), scratch);
    scratch.tx -= offset.x;
    scratch.ty -= offset.y;
    multiply(projectionMatrix, scratch, scratch);
    // From clip space to pixels. PixiJS turns its projection over for some targets.
    const down = Math.sign(projectionMatrix.d);
    multiply(matrix.set(width / 2, 0, 0, (down * height) / 2, width / 2, height / 2), scratch, scratch);
    target.width = width;
    target.height = height;
    target.isTopDown = down > 0 === (renderer.name === "webgl");
    target.place(this.world, scratch, contents.camera);
    // Each colour is alpha, blue, green and red.
    for (let channel = 0; channel < 4; channel++) {
      target.tint[channel] =
        (((this.groupColorAlpha >>> (8 * channel)) & 255) * ((worldColor >>> (8 * channel)) & 255)) / 255 ** 2;
    }
    painterOf(renderer)?.draw(this.world, target, contents.instances);
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.onRender = null;
    super.destroy(options);
  }

  /** @internal Nothing, if it cannot be drawn. */
  protected abstract contents(): Contents | undefined;

  protected override updateBounds(): void {
    const bounds = this._bounds.clear();
    const contents = this.world.isDestroyed ? undefined : this.contents();
    if (contents?.camera) return bounds.set(0, 0, contents.camera.width, contents.camera.height);
    const instance = contents?.instances?.[0];
    const box = contents && this.world.bounds(instance);
    if (!box) return bounds.set(0, 0, 0, 0);
    const [top, bottom] = this.world.isYDown ? [box.min[1], box.max[1]] : [-box.max[1], -box.min[1]];
    let glow = 0;
    for (const { info } of instance ? [instance.effect] : this.world.effects.keys())
      glow = Math.max(glow, info.glowReach);
    const { a, b, c, d, tx, ty } = contents.localFromWorld;
    bounds.addFrame(box.min[0] - glow, top - glow, box.max[0] + glow, bottom + glow, matrix.set(a, b, c, d, tx, ty));
  }
}
