// Single particles, and what happens to them.

import type { Instance } from "./instance.js";
import { DEGREES_PER_RADIAN, type Vector } from "./pose.js";
import type { Cursor } from "./runtime.js";
import type { World } from "./world.js";

/** A particle within its instance. It is not used again, unless the effect is reloaded. */
export interface ParticleId {
  /** Its emitter's name. */
  emitter: string;
  /** The number of particles that this emitter spawned before it. */
  id: number;
}

/** One particle, in the world's coordinates. */
export interface Particle extends ParticleId {
  instance: Instance;
  /** The particle's age, in seconds. */
  age: number;
  /** The particle's lifetime, in seconds. */
  life: number;
  rotation: number;
  /** The factor that multiplies the particle's colour. */
  intensity: number;
  position: [number, number, number];
  /** The velocity, without the movement that vortices, turbulence and orbit add. */
  velocity: [number, number, number];
  /** Its full width and height, before a spark's stretch. */
  size: [number, number];
  /** sRGB red, green and blue, and opacity, from 0 to 1. */
  color: [number, number, number, number];
}

/** One particle to emit by hand. Values that you leave out come from the emitter. */
export interface Launch {
  position?: Vector | undefined;
  velocity?: Vector | undefined;
  /** The seed of the particle's random values. */
  seed?: number | undefined;
  /** Multiplies its size. */
  sizeScale?: number | undefined;
  /** Multiplies its life. */
  lifeScale?: number | undefined;
}

export interface InstanceEvent {
  readonly instance: Instance;
  /** The position, in world coordinates. */
  readonly position: readonly [number, number, number];
}

export interface CueEvent extends InstanceEvent {
  readonly name: string;
}

export interface ParticleEvent extends InstanceEvent {
  readonly particle: ParticleId;
  /** The particle's velocity; for a hit, after the bounce. */
  readonly velocity: readonly [number, number, number];
}

/**
 * What an update reports. The events `birth`, `hit` and `death` come only from instances that were spawned with
 * `events`.
 */
export interface InstanceEvents {
  birth: ParticleEvent;
  /** A particle struck a collider. */
  hit: ParticleEvent;
  /** There is no event for a particle that is culled, recycled or killed by hand. */
  death: ParticleEvent;
  /** The instance has nothing left to show. Unless it is kept, it is gone. */
  finish: InstanceEvent;
  /** The instance's effect has changed. Its earlier particles are gone, with no death events. */
  reload: InstanceEvent;
  /** One of the effect's `cues` has fired. */
  cue: CueEvent;
}

/** @internal */
export interface Happening {
  readonly type: keyof InstanceEvents;
  readonly event: InstanceEvents[keyof InstanceEvents];
}

const EVENT_TYPES = ["birth", "hit", "death", "finish", "reload", "cue"] as const;
/** After an event's type and instance. */
const EVENT_DETAILS = 9;

/** @internal Gives nothing for an event that nobody needs, so that it makes no garbage. */
export function readEvent(cursor: Cursor, world: World): Happening | undefined {
  const type = EVENT_TYPES[cursor.double()]!;
  const instance = world.instances.get(cursor.double());
  if (!instance || !(type === "finish" || instance.hasListeners(type) || world.hasListeners(type))) {
    for (let skipped = 0; skipped < EVENT_DETAILS; skipped++) cursor.double();
    return undefined;
  }
  const particle = { emitter: instance.effect.emitters[cursor.double()] ?? "", id: cursor.double() };
  const name = instance.effect.cues[cursor.double()] ?? "";
  const position = listedVector(cursor, world, [0, 0, 0]);
  const velocity = listedVector(cursor, world, [0, 0, 0]);
  const details = type === "cue" ? { name } : type === "finish" || type === "reload" ? {} : { particle, velocity };
  return { type, event: { instance, position, ...details } };
}

/** @internal Reuses the objects that `particles` has. */
export function readParticles(world: World, count: number, particles: Particle[]): Particle[] {
  const cursor = world.numbers();
  for (let index = 0; index < count; index++) {
    const instance = world.instances.get(cursor.double())!;
    const particle = (particles[index] ??= blankParticle(instance));
    particle.instance = instance;
    particle.emitter = instance.effect.emitters[cursor.double()] ?? "";
    particle.id = cursor.double();
    particle.age = cursor.double();
    particle.life = cursor.double();
    particle.rotation = (cursor.double() / DEGREES_PER_RADIAN) * world.ySign;
    particle.intensity = cursor.double();
    listedVector(cursor, world, particle.position);
    listedVector(cursor, world, particle.velocity);
    cursor.doubles(particle.size);
    cursor.doubles(particle.color);
  }
  particles.length = count;
  return particles;
}

function blankParticle(instance: Instance): Particle {
  return {
    instance,
    emitter: "",
    id: 0,
    age: 0,
    life: 0,
    rotation: 0,
    intensity: 0,
    position: [0, 0, 0],
    velocity: [0, 0, 0],
    size: [0, 0],
    color: [0, 0, 0, 0],
  };
}

/** @internal */
export function listedVector(cursor: Cursor, world: World, into: [number, number, number]): [number, number, number] {
  cursor.doubles(into);
  // Negating would make -0 of 0.
  if (world.isYDown) into[1] = 0 - into[1];
  return into;
}
