// Places and angles, between a world's own and the simulation's, which has y up and degrees anticlockwise.

import { finite } from "./error.js";

/** In 2D, leave z out. */
export type Vector =
  readonly [x: number, y: number, z?: number] | { readonly x: number; readonly y: number; readonly z?: number };

/** A position, rotation and scale in a world. Angles are in radians. */
export interface Pose {
  position?: Vector | undefined;
  /** The rotation around z: anticlockwise, or in a world with y down, clockwise. */
  rotation?: number | undefined;
  /** In 3D, the angle around x, applied after the rotation. */
  tilt?: number | undefined;
  /** In 3D, the angle around y, applied after the tilt. */
  yaw?: number | undefined;
  /** Multiplies every length. */
  scale?: number | undefined;
}

/** @internal */
export const DEGREES_PER_RADIAN = 180 / Math.PI;

const read = new Float64Array(3);

/** @internal A vector in the simulation's terms, until the next call. `ySign` is -1 for a world with y down. */
export function readVector(vector: Vector, ySign: number, what: string): Float64Array {
  if (typeof vector !== "object" || vector === null)
    throw new TypeError(`${what} must be [x, y], [x, y, z] or { x, y, z }`);
  const isObject = "x" in vector;
  read[0] = finite(isObject ? vector.x : vector[0], what);
  read[1] = finite(isObject ? vector.y : vector[1], what) * ySign;
  read[2] = finite((isObject ? vector.z : vector[2]) ?? 0, what);
  return read;
}

/** @internal What the module's `set_pose` takes for a number that may be left out. */
export function optional(value: number | undefined, what: string): number {
  return value === undefined ? NaN : finite(value, what);
}
