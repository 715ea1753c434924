import type { Effect } from "../effect.js";
import type { Instance, SpawnOptions } from "../instance.js";
import type { Pose } from "../pose.js";
import type { Follower, World } from "../world.js";

/** How an engine's object plays its effect. The position comes from the object. */
export interface PlayOptions extends Pick<SpawnOptions, "seed" | "inputs" | "priority" | "events"> {
  /** Whether the object destroys itself when its effect has finished. */
  autoDestroy?: boolean | undefined;
}

/** @internal The pose of an engine's object. */
export class Placement {
  readonly position: [number, number, number] = [0, 0, 0];
  rotation = 0;
  tilt = 0;
  yaw = 0;
  scale = 1;
  isMirrored = false;
}

/** @internal What an attachment needs of its object. */
export interface Owner {
  /** Returns false if the object has no pose, as at a scale of 0. */
  readPlacement(placement: Placement): boolean;
  /** The effect has finished. */
  finished(): void;
  destroy(): void;
}

/** @internal An instance that follows an engine's object, and is drawn only by that. */
export class Attachment implements Follower {
  /** The one instance, as a list to draw. */
  readonly instances: Instance[] = [];
  readonly options: PlayOptions;
  readonly #world: World;
  readonly #effect: Effect;
  readonly #owner: Owner;
  readonly #placement = new Placement();
  readonly #pose: Pose & Placement = new Placement();
  #isJumping = true;
  #isDestroyed = false;

  constructor(
    world: World,
    effect: Effect,
    { seed, inputs, priority, events, autoDestroy }: PlayOptions,
    owner: Owner,
  ) {
    this.#world = world;
    this.#effect = effect;
    this.options = { seed, inputs, priority, events, autoDestroy };
    this.#owner = owner;
    this.restart();
    world.followers.push(this);
  }

  get instance(): Instance {
    return this.instances[0]!;
  }

  /** Once destroyed it does nothing, as a late timer may still ask. */
  restart(): void {
    if (this.#isDestroyed) return;
    const instance = this.#world.spawn(this.#effect, { ...this.options, keep: true });
    this.#world.core.draw_apart(instance.id);
    const old = this.instances[0];
    if (old) instance.takeListeners(old);
    else instance.on("finish", this.#onFinish);
    old?.remove();
    this.instances[0] = instance;
    this.jump();
  }

  /** No particles spawn along the way during the next move. */
  jump(): void {
    this.#isJumping = true;
  }

  follow(): void {
    const { instance } = this;
    const now = this.#placement;
    const pose = this.#pose;
    if (!this.#owner.readPlacement(now)) return;
    for (let axis = 0; axis < 3; axis++) pose.position[axis] = now.position[axis]!;
    pose.rotation = nearest(now.rotation, pose.rotation);
    pose.tilt = nearest(now.tilt, pose.tilt);
    pose.yaw = nearest(now.yaw, pose.yaw);
    pose.scale = now.scale;
    if (instance.mirrored !== now.isMirrored) instance.mirrored = now.isMirrored;
    if (this.#isJumping) instance.teleport(pose);
    else instance.moveTo(pose);
    this.#isJumping = false;
  }

  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#world.followers.splice(this.#world.followers.indexOf(this), 1);
    this.instance.remove();
  }

  readonly #onFinish = (): void => {
    this.#owner.finished();
    // A listener may have started it again.
    if (this.options.autoDestroy && this.instance.isFinished) this.#owner.destroy();
  };
}

/** The same angle within half a turn of another, so that a move between them turns the short way. */
function nearest(angle: number, other: number): number {
  return angle + 2 * Math.PI * Math.round((other - angle) / (2 * Math.PI));
}
