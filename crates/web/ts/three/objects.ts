// The objects. Each is an empty transparent mesh, so that three.js sorts it with the rest, and draws in its place.

import {
  BufferGeometry,
  type Camera,
  Euler,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3DEventMap,
  Quaternion,
  type Scene,
  Sphere,
  type Texture,
  Vector3,
  type WebGLRenderer,
} from "three";

import { Attachment, Placement, type PlayOptions } from "../adapters/attachment.js";
import type { Effect } from "../effect.js";
import type { Instance } from "../instance.js";
import { World } from "../world.js";
import { painterOf } from "./painter.js";

export interface EffectObjectEventMap extends Object3DEventMap {
  /** Nothing is left of the effect. */
  finish: object;
}

const [position, scale, turn, angles] = [new Vector3(), new Vector3(), new Quaternion(), new Euler()];
const [matrix, MIRROR] = [new Matrix4(), new Matrix4().makeScale(-1, 1, 1)];
const EMPTY = new BufferGeometry();
EMPTY.setDrawRange(0, 0);
EMPTY.boundingSphere = new Sphere(new Vector3(), 0);

/** Of its `material`, these count: `color` and `opacity`, which tint the particles; `depthTest`; and the stencil's settings. */
abstract class SparkloomObject<Events extends Object3DEventMap> extends Mesh<
  BufferGeometry,
  MeshBasicMaterial,
  Events
> {
  readonly world: World;
  /**
   * The depth of your opaque scene, which soft particles fade into. You need not set it when you draw into a render
   * target that has a `depthTexture`.
   */
  depthTexture: Texture | null = null;

  constructor(world: World) {
    if (!(world instanceof World) || world.isYDown) throw new TypeError("the first argument must be a world with y up");
    super(EMPTY, new MeshBasicMaterial({ transparent: true, depthWrite: false }));
    this.world = world;
    // Particles are culled as they are listed.
    this.frustumCulled = false;
  }

  override copy(source: SparkloomObject<Events>, recursive?: boolean): this {
    this.depthTexture = source.depthTexture;
    return super.copy(source, recursive);
  }

  /** @internal */
  override onBeforeRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    _geometry: BufferGeometry,
    material: unknown,
  ): void {
    // A pass with a material of its own wants the solid things' depths or normals.
    if (material !== this.material || this.world.isDestroyed) return;
    const sceneFromWorld = this.sceneFromWorld();
    if (!sceneFromWorld) return;
    painterOf(renderer)?.draw(this, this.instances, sceneFromWorld, scene, camera);
  }

  /** @internal Without a list, the whole world. */
  protected abstract readonly instances: readonly Instance[] | undefined;

  /** @internal Nothing, if it cannot be drawn. */
  protected abstract sceneFromWorld(): Matrix4 | undefined;
}

/**
 * Draws all that `world.spawn` has started, in a few draw calls however many there are. Their positions are local to
 * this object.
 */
export class WorldObject extends SparkloomObject<Object3DEventMap> {
  /** @internal */
  protected readonly instances = undefined;

  override clone(recursive?: boolean): this {
    return new WorldObject(this.world).copy(this, recursive) as this;
  }

  /** @internal */
  protected sceneFromWorld(): Matrix4 {
    return this.matrixWorld;
  }
}

/** One playing effect, which is scaled evenly, by its y. When it moves, its particles are left behind in the scene. */
export class EffectObject extends SparkloomObject<EffectObjectEventMap> {
  /** @internal */
  protected readonly instances: readonly Instance[];
  readonly #attachment: Attachment;
  readonly #placement = new Placement();

  constructor(world: World, effect: Effect, options: PlayOptions = {}) {
    super(world);
    this.#attachment = new Attachment(world, effect, options, {
      readPlacement: (placement) => {
        this.updateWorldMatrix(true, false);
        return this.#readPlacement(placement);
      },
      finished: () => this.dispatchEvent({ type: "finish" }),
      destroy: () => this.dispose(),
    });
    this.instances = this.#attachment.instances;
    this.addEventListener("added", () => this.jump());
  }

  /** The playing instance, for its inputs, events, speed and so on. Its pose follows this object. */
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

  /** The clone plays the effect from its start, and shares this one's material. */
  override clone(recursive?: boolean): this {
    return new EffectObject(this.world, this.instance.effect, this.#attachment.options).copy(this, recursive) as this;
  }

  /** Removes it from its parent, and its instance from the world. */
  override dispose(): void {
    this.#attachment.destroy();
    this.removeFromParent();
    super.dispose();
  }

  /** @internal */
  protected sceneFromWorld(): Matrix4 | undefined {
    const placement = this.#placement;
    if (!this.#readPlacement(placement)) return undefined;
    if (this.instance.effect.is3D) return matrix.identity();
    // A 2D effect plays in the plane z = 0. This turns that plane about the object, and brings it to the object's depth.
    const { x, y, z } = position;
    matrix.makeRotationFromEuler(angles.set(placement.tilt, placement.yaw, 0, "YXZ"));
    return matrix.setPosition(
      position
        .set(-x, -y, 0)
        .applyMatrix4(matrix)
        .add(scale.set(x, y, z)),
    );
  }

  #readPlacement(placement: Placement): boolean {
    const determinant = this.matrixWorld.determinant();
    if (determinant === 0 || !Number.isFinite(determinant)) return false;
    placement.isMirrored = determinant < 0;
    matrix.copy(this.matrixWorld);
    if (placement.isMirrored) matrix.multiply(MIRROR);
    matrix.decompose(position, turn, scale);
    angles.setFromQuaternion(turn, "YXZ");
    position.toArray(placement.position);
    placement.rotation = angles.z;
    placement.tilt = angles.x;
    placement.yaw = angles.y;
    placement.scale = scale.y;
    return true;
  }
}
