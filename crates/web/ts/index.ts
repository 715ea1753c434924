// Plays Sparkloom's particle effects. This module simulates; `sparkloom/pixi`, `/phaser`, `/three` and `/webgl` draw.

export type { Blend, BlendComponent, BlendFactor } from "./blends.js";
export { type DrawBuffer, type DrawCall, DrawList, type DrawTexture, SCENE_COLOR, SCENE_DEPTH } from "./draw-list.js";
export { type Effect, type EffectEvents, type Input, loadEffect } from "./effect.js";
export { SparkloomError } from "./error.js";
export type { EffectSource, FileContents, LoadOptions } from "./files.js";
export type { Pixels } from "./images.js";
export type { InputValue, Instance, SpawnOptions } from "./instance.js";
export type { Attribute, BufferLayout } from "./layout.js";
export type { Collider, Force } from "./objects.generated.js";
export type { ColliderOptions, Field, ObjectOptions, Placed } from "./objects.js";
export type {
  CueEvent,
  InstanceEvent,
  InstanceEvents,
  Launch,
  Particle,
  ParticleEvent,
  ParticleId,
} from "./particles.js";
export type { Pose, Vector } from "./pose.js";
export type { Bytes, RuntimeOptions } from "./runtime.js";
export type { Camera, Fog, Target, View } from "./target.js";
export { type TriangleBatch, Triangles, type TriangleTexture } from "./triangles.js";
export { type Budget, createWorld, type World, type WorldEvents, type WorldOptions } from "./world.js";
