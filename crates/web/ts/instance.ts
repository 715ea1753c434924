import type { Effect } from "./effect.js";
import { finite, indexOf, unknownName } from "./error.js";
import { Listenable } from "./listeners.js";
import {
  type InstanceEvents,
  type Launch,
  listedVector,
  type Particle,
  type ParticleId,
  readParticles,
} from "./particles.js";
import { DEGREES_PER_RADIAN, type Pose, readVector, type Vector } from "./pose.js";
import type { World } from "./world.js";

/** A number; a colour as `0xrrggbb` or `"#rrggbb"`; or a point in the world. */
export type InputValue = number | string | Vector;

/** How to start an instance. */
export interface SpawnOptions extends Pose {
  /** Replaces the effect's seed. Without a seed, each instance is different. */
  seed?: number | undefined;
  /** Values for the effect's inputs, by their names. */
  inputs?: Readonly<Record<string, InputValue>> | undefined;
  /** When the world is over budget, instances of higher priority spawn their particles first. */
  priority?: number | undefined;
  /** Whether particle spawns, hits and deaths are reported as events. */
  events?: boolean | undefined;
  /**
   * Whether to keep the instance after it has finished, until you remove it, so that it can burst again or emit by
   * hand.
   */
  keep?: boolean | undefined;
}

/** The places of what the module's `state` lists after the pose. */
const [TIME, PARTICLES, DROPPED, IS_FINISHED] = [7, 8, 9, 10];
const NO_VECTOR = new Float32Array(0);

/** One playing copy of an effect. Calls on an instance that is gone do nothing. */
export class Instance extends Listenable<InstanceEvents> {
  readonly world: World;
  readonly effect: Effect;
  /** @internal */
  readonly id: number;
  /** @internal */
  readonly isKept: boolean;
  #speed = 1;
  #isPaused = false;
  #isMirrored = false;

  /** @internal */
  constructor(world: World, effect: Effect, id: number, isKept: boolean) {
    super();
    this.world = world;
    this.effect = effect;
    this.id = id;
    this.isKept = isKept;
  }

  /** False once it has been removed, or has finished and was not kept. */
  get isAlive(): boolean {
    return this.world.instances.has(this.id);
  }

  /** Whether the effect has finished: it shows nothing now, and will show nothing later. */
  get isFinished(): boolean {
    return !this.isAlive || this.#state(IS_FINISHED) === 1;
  }

  /** How long the instance has played, in seconds. */
  get time(): number {
    return this.#state(TIME);
  }

  /** The number of particles shown. */
  get particleCount(): number {
    return this.#state(PARTICLES);
  }

  /** The number of particles that could not spawn because their emitter was full. */
  get droppedCount(): number {
    return this.#state(DROPPED);
  }

  /** A copy of the current pose, or of the pose that the instance is moving to. */
  get pose(): { position: [number, number, number]; rotation: number; tilt: number; yaw: number; scale: number } {
    const { world } = this;
    world.core.state(this.id);
    const cursor = world.numbers();
    const position = listedVector(cursor, world, [0, 0, 0]);
    const angle = (sign: number): number => (cursor.double() / DEGREES_PER_RADIAN) * sign + 0;
    return { position, rotation: angle(world.ySign), tilt: angle(world.ySign), yaw: angle(1), scale: cursor.double() };
  }

  /** The playback speed, from 0 to 100: at 2 the effect takes half as long. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = finite(speed, "the speed");
    if (this.isAlive) this.world.core.set_speed(this.id, speed);
  }

  /** Whether the instance is paused. A paused instance is still drawn. */
  get paused(): boolean {
    return this.#isPaused;
  }

  set paused(isPaused: boolean) {
    this.#isPaused = isPaused;
    if (this.isAlive) this.world.core.set_paused(this.id, isPaused);
  }

  /** Whether the instance is mirrored left to right, about its own position. */
  get mirrored(): boolean {
    return this.#isMirrored;
  }

  set mirrored(isMirrored: boolean) {
    this.#isMirrored = isMirrored;
    if (this.isAlive) this.world.core.set_mirrored(this.id, isMirrored);
  }

  /**
   * Moves, rotates and scales the instance during the next update. Particles spawn along the way. Properties that you
   * leave out keep their values.
   */
  moveTo(pose: Pose): void {
    if (this.isAlive) this.world.withPose(pose).move_to(this.id);
  }

  /** Teleports the instance. No particles spawn along the way. */
  teleport(pose: Pose): void {
    if (this.isAlive) this.world.withPose(pose).teleport(this.id);
  }

  /** Keeps the instance moving at a velocity, until the next call of this or `moveTo`. */
  setVelocity(velocity: Vector): void {
    const own = readVector(velocity, this.world.ySign, "the velocity");
    if (this.isAlive) this.world.core.set_velocity(this.id, own[0]!, own[1]!, own[2]!);
  }

  /** Multiplies the sRGB colour and the opacity of every particle. Each is from 0 to 1. */
  setTint(red: number, green: number, blue: number, alpha = 1): void {
    finite(red, "the tint's red");
    finite(green, "the tint's green");
    finite(blue, "the tint's blue");
    finite(alpha, "the tint's alpha");
    if (this.isAlive) this.world.core.set_tint(this.id, red, green, blue, alpha);
  }

  /** Sets one of the effect's inputs. A number is clamped to its `min` and `max`. */
  setInput(name: string, value: InputValue): void {
    if (!this.isAlive) return;
    const { core, ySign } = this.world;
    const type = this.#inputType(name);
    if (type === "number") {
      core.set_number(this.id, name, finite(value as number, name));
    } else if (type === "color") {
      core.set_color(this.id, name, toRgb(value));
    } else {
      const point = readVector(value as Vector, ySign, name);
      core.set_point(this.id, name, point[0]!, point[1]!, point[2]!);
    }
  }

  /** Switches one of the effect's own forces on or off. */
  switchForce(name: string, isOn: boolean): void {
    if (this.isAlive) this.world.core.switch_force(this.id, indexOf(this.effect.info.forces, name, "force"), isOn);
  }

  /** Plays its bursts and one-shot emitters again with new particles, in addition to the live particles. */
  burstAgain(): void {
    if (this.isAlive) this.world.core.burst_again(this.id);
  }

  /** Stops endless emission, and lets everything else play to its end. */
  stop(): void {
    if (this.isAlive) this.world.core.stop(this.id);
  }

  /** Removes every particle at once, and emits no more. The instance finishes at the next update. */
  kill(): void {
    if (this.isAlive) this.world.core.kill(this.id);
  }

  /** Removes the instance at once, with no event. */
  remove(): void {
    if (this.world.instances.delete(this.id)) this.world.core.remove(this.id);
  }

  /**
   * Emits one particle now. The particle triggers its children, but no event reports its spawn. Returns nothing if the
   * emitter is full, is a pattern, is not enabled or is in a sub-effect.
   */
  emit(
    emitter: string,
    { position, velocity, seed, sizeScale = 1, lifeScale = 1 }: Launch = {},
  ): ParticleId | undefined {
    if (!this.isAlive) return undefined;
    const { core, ySign } = this.world;
    const given = (vector: Vector | undefined, what: string): Float32Array =>
      vector ? new Float32Array(readVector(vector, ySign, what)) : NO_VECTOR;
    const [place, speed] = [given(position, "the position"), given(velocity, "the velocity")];
    const id = core.emit(
      this.id,
      this.#emitter(emitter),
      place,
      speed,
      seed,
      finite(sizeScale, "sizeScale"),
      finite(lifeScale, "lifeScale"),
    );
    return id === undefined ? undefined : { emitter, id };
  }

  /** Removes one particle, without children or an event. Returns whether it was alive. */
  killParticle({ emitter, id }: ParticleId): boolean {
    return this.isAlive && this.world.core.kill_particle(this.id, this.#emitter(emitter), id);
  }

  /** One particle, if it shows. */
  particle({ emitter, id }: ParticleId): Particle | undefined {
    if (!this.isAlive) return undefined;
    return readParticles(this.world, this.world.core.particle(this.id, this.#emitter(emitter), id), [])[0];
  }

  /** The visible particles, in drawing order. Pass the last frame's list to reuse its objects. */
  particles(into: Particle[] = []): Particle[] {
    return readParticles(this.world, this.world.core.particles(this.id), into);
  }

  #state(place: number): number {
    if (!this.isAlive) return 0;
    this.world.core.state(this.id);
    return this.world.numbers(place).double();
  }

  #emitter(name: string): number {
    return indexOf(this.effect.emitters, name, "emitter");
  }

  #inputType(name: string): string {
    const { inputs } = this.effect;
    for (let index = 0; index < inputs.length; index++) if (inputs[index]!.name === name) return inputs[index]!.type;
    throw unknownName(
      inputs.map((input) => input.name),
      name,
      "input",
    );
  }
}

function toRgb(color: InputValue): number {
  if (typeof color === "string" && /^#[\da-f]{6}$/i.test(color)) return Number.parseInt(color.slice(1), 16);
  if (typeof color === "number" && color === (color & 0xffffff)) return color;
  throw new TypeError(`a colour input must be 0xrrggbb or "#rrggbb", not ${JSON.stringify(color)}`);
}
