// The game objects. Phaser has no instanced mesh of its own, so each is an `Extern`, after which Phaser restores its state.

import Phaser from "phaser";

import { Attachment, Placement, type PlayOptions } from "../adapters/attachment.js";
import {
  type Affine,
  type FlatCamera,
  FlatTarget,
  identity,
  localFromWorld,
  multiply,
  readPlacement,
} from "../adapters/flat.js";
import type { Effect } from "../effect.js";
import { warnOnce } from "../error.js";
import type { Instance } from "../instance.js";
import { type DrawOptions, Painter } from "../webgl/painter.js";
import { TrianglePainter } from "./triangle-painter.js";
import type { World } from "../world.js";
import { getEffect } from "./file.js";
import { sceneWorld } from "./scene-world.js";

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;

const options: FlatTarget & DrawOptions = new FlatTarget();
const [scratch, flip] = [identity(), identity()];
const [ownMatrix, parentMatrix] = [0, 1].map(() => new Phaser.GameObjects.Components.TransformMatrix());
const painters = new WeakMap<Renderer, Painter | TrianglePainter>();

abstract class SparkloomObject extends Phaser.GameObjects.Extern {
  readonly world: World;

  constructor(scene: Phaser.Scene, world: World) {
    super(scene);
    this.world = world;
    if (scene.sys.game.renderer?.type === Phaser.CANVAS)
      warnOnce("effects are not drawn, since Phaser has no WebGL here");
  }

  /** @internal `transform` leads to the target's pixels. */
  protected draw(
    context: DrawingContext,
    transform: Affine,
    instances?: readonly Instance[],
    camera?: FlatCamera,
  ): void {
    if (this.world.isDestroyed) return;
    // This binds the target, with the camera's scissor and the masks' stencil test.
    context.beginDraw();
    options.framebuffer = context.useCanvas ? null : context.framebuffer.webGLFramebuffer;
    options.width = context.width;
    options.height = context.height;
    options.instances = instances;
    options.setTint(this.tintTopLeft, this.alpha);
    options.place(this.world, transform, camera);
    painterOf(context.renderer).draw(this.world, options);
    options.framebuffer = options.instances = undefined;
  }

  /** @internal Phaser leaves an object's flips to the object. */
  protected flipped(transform: Affine): Affine {
    flip.a = this.flipX ? -1 : 1;
    flip.d = this.flipY ? -1 : 1;
    return multiply(transform, flip, scratch);
  }
}

/** Draws all that `world.spawn` has started, in a few draw calls however many there are. */
export class WorldObject extends SparkloomObject {
  /** Shows a 3D world in perspective. Without a camera, 3D effects are seen from the front. */
  camera: FlatCamera | undefined;

  /** If you pass a world, you must update it yourself. Destroying the object leaves the world as it is. */
  constructor(scene: Phaser.Scene, world: World = sceneWorld(scene)) {
    super(scene, world);
    this.type = "SparkloomWorld";
  }

  /** @internal */
  override render(_renderer: Renderer, context: DrawingContext, transform: Affine): void {
    this.draw(context, this.flipped(transform), undefined, this.camera);
  }
}

/** One playing effect. When it moves, its particles are left behind in the scene. It emits `"finish"` when none is left. */
export class EffectObject extends SparkloomObject {
  readonly #attachment: Attachment;
  readonly #placement = new Placement();
  readonly #localFromWorld = identity();

  /** `effect` may be a key in the cache. A `world` must have y down, and you update it. */
  constructor(
    scene: Phaser.Scene,
    x: number,
    y: number,
    effect: string | Effect,
    play: PlayOptions & { world?: World } = {},
  ) {
    const loaded = typeof effect === "string" ? getEffect(scene, effect) : effect;
    const { world = sceneWorld(scene) } = play;
    if (!world.isYDown) throw new TypeError("Phaser needs a world from createWorld({ yDown: true })");
    super(scene, world);
    this.type = "Sparkloom";
    this.setPosition(x, y);
    this.#attachment = new Attachment(world, loaded, play, {
      readPlacement: (placement) => this.#readPlacement(placement),
      finished: () => this.emit("finish", this),
      destroy: () => this.destroy(),
    });
    this.once(Phaser.GameObjects.Events.DESTROY, () => this.#attachment.destroy());
  }

  /** The playing instance, for its inputs, events, speed and so on. Its pose follows this object. */
  get instance(): Instance {
    return this.#attachment.instance;
  }

  /** Plays the effect from the start, as a new `instance` with the same listeners. */
  restart(): this {
    this.#attachment.restart();
    return this;
  }

  /** Makes the next move a teleport, so that no particles spawn along the way. */
  jump(): this {
    this.#attachment.jump();
    return this;
  }

  /** @internal */
  override render(_renderer: Renderer, context: DrawingContext, transform: Affine): void {
    if (!this.#readPlacement(this.#placement)) return;
    multiply(this.flipped(transform), localFromWorld(this.#placement, this.#localFromWorld), scratch);
    this.draw(context, scratch, this.#attachment.instances);
  }

  #readPlacement(placement: Placement): boolean {
    return readPlacement(this.flipped(this.getWorldTransformMatrix(ownMatrix, parentMatrix)), placement);
  }
}

function painterOf(renderer: Renderer): Painter | TrianglePainter {
  const known = painters.get(renderer);
  if (known) return known;
  const isExact = "texStorage2D" in renderer.gl;
  if (!isExact)
    warnOnce(
      "effects are plain triangles on WebGL 1; for the exact picture, put ...webgl2Config() in the game's config",
    );
  const painter = isExact ? new Painter(renderer.gl as WebGL2RenderingContext) : new TrianglePainter(renderer.gl);
  renderer.game.events.once(Phaser.Core.Events.DESTROY, () => painter.destroy());
  painters.set(renderer, painter);
  return painter;
}
