// Plays Sparkloom's effects in three.js, with its WebGLRenderer.

export type { PlayOptions } from "../adapters/attachment.js";
export { EffectObject, type EffectObjectEventMap, WorldObject } from "./objects.js";
