import { Effect, loadEffect } from "./effect.js";
import { finite, SparkloomError } from "./error.js";
import type { EffectSource, LoadOptions } from "./files.js";
import { Instance, type SpawnOptions } from "./instance.js";
import { Listenable } from "./listeners.js";
import type { Collider, Force } from "./objects.generated.js";
import { addCollider, addForce, type ColliderOptions, type ObjectOptions, type Placed } from "./objects.js";
import {
  type Happening,
  type InstanceEvents,
  listedVector,
  type Particle,
  readEvent,
  readParticles,
} from "./particles.js";
import { DEGREES_PER_RADIAN, optional, type Pose, readVector, type Vector } from "./pose.js";
import { Cursor, ensureStarted, type RuntimeOptions, startRuntime } from "./runtime.js";
import * as core from "./wasm/core.js";

export interface WorldOptions extends RuntimeOptions {
  /**
   * Whether positions have y down and angles run clockwise, as in PixiJS and Phaser. Effects look the same either way.
   */
  yDown?: boolean | undefined;
}

/** A limit on the particles of a whole world. */
export interface Budget {
  /** The most particles that can be alive at once, not counting patterns or particles emitted by hand. */
  particles: number;
  /**
   * Pairs of how full the world is and the fraction of new particles that then spawn, in order of fullness. With an
   * empty list, particles spawn at the full rate up to the limit. If the list is left out, spawning is reduced to 65,
   * 35 and 15% at 20, 40 and 65% full.
   */
  easing?: readonly (readonly [fullness: number, births: number])[] | undefined;
}

export interface WorldEvents extends InstanceEvents {
  destroy: World;
}

/** @internal An engine's object, which brings its instance's pose up to date before each update. */
export interface Follower {
  follow(): void;
}

const NO_POSITION = new Float64Array(3).fill(NaN);

/** Every effect that is playing in a game. */
export class World extends Listenable<WorldEvents> {
  readonly isYDown: boolean;
  /** @internal What y is multiplied by, on its way into or out of the simulation. */
  readonly ySign: number;
  /** @internal Those that are alive, by their ids. */
  readonly instances = new Map<number, Instance>();
  /** @internal */
  readonly followers: Follower[] = [];
  /** @internal The ids of the effects that it has loaded or spawned. */
  readonly effects = new Map<Effect, number>();
  /** Those that it has loaded itself. */
  readonly #own = new Set<Effect>();
  readonly #cursor = new Cursor();
  #core: core.World | undefined;

  /** @internal */
  constructor(isYDown: boolean) {
    super();
    ensureStarted();
    this.#core = new core.World();
    this.isYDown = isYDown;
    this.ySign = isYDown ? -1 : 1;
  }

  /** The number of live particles, which is what a budget counts. */
  get particleCount(): number {
    return this.core.particle_count();
  }

  get instanceCount(): number {
    return this.instances.size;
  }

  get isDestroyed(): boolean {
    return !this.#core;
  }

  /** As `loadEffect`, for an effect that is destroyed with this world. Effects are drawn in the order they were loaded. */
  async load(source: EffectSource, options?: LoadOptions): Promise<Effect> {
    const effect = await loadEffect(source, options);
    if (this.isDestroyed) effect.destroy();
    this.#idOf(effect);
    this.#own.add(effect);
    return effect;
  }

  /** Starts an instance, which is removed when it has finished. */
  spawn(effect: Effect, options: SpawnOptions = {}): Instance {
    const { seed, priority = 0, events = false, keep = false, inputs } = options;
    if (seed !== undefined && seed !== seed >>> 0)
      throw new RangeError(`a seed is a whole number from 0 to 2³² - 1, not ${seed}`);
    const effectId = this.#idOf(effect);
    const instance = new Instance(
      this,
      effect,
      this.withPose(options).spawn(effectId, seed, priority, events, keep),
      keep,
    );
    this.instances.set(instance.id, instance);
    try {
      for (const name in inputs) instance.setInput(name, inputs[name]!);
    } catch (error) {
      instance.remove();
      throw error;
    }
    return instance;
  }

  /** Advances every instance by a frame's duration, in seconds, and then calls the listeners of what happened. */
  update(seconds: number): void {
    for (let index = 0; index < this.followers.length; index++) this.followers[index]!.follow();
    this.core.update(finite(seconds, "the time"));
    const count = this.core.events();
    if (count > 0) this.#report(count);
  }

  /** Sets the most seconds that one update plays, so that one slow frame does not cause another. The default is 0.1. */
  setLongestFrame(seconds: number): void {
    this.core.set_longest_frame(finite(seconds, "the time"));
  }

  /**
   * Sets the limit on particles, or removes it. Higher priorities are served first, and equal ones get equal shares.
   */
  setBudget(budget: Budget | undefined): void {
    const easing =
      budget?.easing && Float32Array.from(budget.easing.flat(), (part) => finite(part, "a step of the easing"));
    this.core.set_budget(budget && Math.min(Math.max(finite(budget.particles, "`particles`"), 0), 2 ** 31), easing);
  }

  /**
   * Thins effects for a weak device: at quality q, from 0 to 1, a fraction q of the particles spawn, and lifetimes are
   * multiplied by (1 + q) / 2.
   */
  setQuality(quality: number): void {
    this.core.set_quality(finite(quality, "the quality"));
  }

  /** Sets a box outside which particles vanish, or removes it. An axis of no size is unbounded. */
  setKillBounds(bounds: { min: Vector; max: Vector } | undefined): void {
    if (!bounds) return this.core.lift_kill_bounds();
    let corner = readVector(bounds.min, this.ySign, "`min`");
    const x = corner[0]!,
      y = corner[1]!,
      z = corner[2]!;
    corner = readVector(bounds.max, this.ySign, "`max`");
    this.core.set_kill_bounds(x, Math.min(y, corner[1]!), z, corner[0]!, Math.max(y, corner[1]!), corner[2]!);
  }

  /** Adds a force on the particles of every instance. It is written as in an effect's file, in this world's coordinates. */
  addForce(force: Force, options: ObjectOptions = {}): Placed {
    return addForce(this, force, options);
  }

  /** Adds a collider for the particles of every instance. It is written as in an effect's file, in this world's coordinates. */
  addCollider(collider: Collider, options: ColliderOptions = {}): Placed {
    return addCollider(this, collider, options);
  }

  /** The particles of every emitter with this tag. Pass the last frame's list to reuse its objects. */
  tagged(tag: string, into: Particle[] = []): Particle[] {
    return readParticles(this, this.core.tagged(tag), into);
  }

  /**
   * The bounding box of what the world or one instance draws now, without any glow. Returns nothing if no particle
   * shows.
   */
  bounds(instance?: Instance): { min: [number, number, number]; max: [number, number, number] } | undefined {
    if (!this.core.bounds(instance?.id)) return undefined;
    const cursor = this.numbers();
    const [min, max] = [listedVector(cursor, this, [0, 0, 0]), listedVector(cursor, this, [0, 0, 0])];
    if (this.isYDown) [min[1], max[1]] = [max[1], min[1]];
    return { min, max };
  }

  /** Frees everything in the world, and the effects that it has loaded. */
  destroy(): void {
    if (!this.#core) return;
    for (const effect of this.#own) effect.destroy();
    for (const effect of this.effects.keys()) this.#onEffectDestroy(effect);
    this.#core.free();
    this.#core = undefined;
    this.dispatch("destroy", this);
  }

  /** @internal */
  get core(): core.World {
    if (!this.#core) throw new SparkloomError("the world has been destroyed");
    return this.#core;
  }

  /** @internal Reads what the latest call has listed, from this place in the list. */
  numbers(place = 0): Cursor {
    return this.#cursor.start(this.core.numbers() + place * Float64Array.BYTES_PER_ELEMENT);
  }

  /** @internal The module's world, with the pose that its next call takes. */
  withPose(pose: Pose): core.World {
    if (typeof pose !== "object" || "x" in pose || 0 in pose)
      throw new TypeError("a place goes under `position`, as in { position: [x, y] }");
    const position = pose.position === undefined ? NO_POSITION : readVector(pose.position, this.ySign, "the position");
    const rotation = optional(pose.rotation, "the rotation") * DEGREES_PER_RADIAN * this.ySign;
    const tilt = optional(pose.tilt, "the tilt") * DEGREES_PER_RADIAN * this.ySign;
    const yaw = optional(pose.yaw, "the yaw") * DEGREES_PER_RADIAN;
    this.core.set_pose(
      position[0]!,
      position[1]!,
      position[2]!,
      rotation,
      tilt,
      yaw,
      optional(pose.scale, "the scale"),
    );
    return this.core;
  }

  #idOf(effect: Effect): number {
    if (!(effect instanceof Effect)) {
      throw new TypeError(
        `this is not a loaded effect; await loadEffect, or PixiJS's Assets.load with parser: "sparkloom"`,
      );
    }
    let id = this.effects.get(effect);
    if (id === undefined) {
      this.effects.set(effect, (id = this.core.add(effect.core)));
      effect.on("change", this.#onEffectChange).on("destroy", this.#onEffectDestroy);
    }
    return id;
  }

  #report(count: number): void {
    // All are read first, since a listener's calls would list other numbers in their place.
    let happenings: Happening[] | undefined;
    const cursor = this.numbers();
    for (let index = 0; index < count; index++) {
      const happening = readEvent(cursor, this);
      if (happening) (happenings ??= []).push(happening);
    }
    if (!happenings) return;
    for (const { type, event } of happenings) {
      if (type === "finish" && !event.instance.isKept) this.instances.delete(event.instance.id);
    }
    for (const { type, event } of happenings) {
      event.instance.dispatch(type, event);
      this.dispatch(type, event);
    }
  }

  readonly #onEffectChange = (effect: Effect): void => this.core.replace(this.#idOf(effect), effect.core);

  readonly #onEffectDestroy = (effect: Effect): void => {
    this.core.unload(this.#idOf(effect));
    for (const [id, instance] of this.instances) if (instance.effect === effect) this.instances.delete(id);
    effect.off("change", this.#onEffectChange).off("destroy", this.#onEffectDestroy);
    this.effects.delete(effect);
    this.#own.delete(effect);
  };
}

/** Makes an empty world, with no budget and at full quality. The first call loads the WebAssembly. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  await startRuntime(options);
  return new World(options.yDown ?? false);
}
