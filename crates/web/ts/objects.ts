// Forces and colliders that a game puts in its world.

import type { Collider, Force } from "./objects.generated.js";
import type { Pose } from "./pose.js";
import type { World } from "./world.js";

/**
 * The numbers of a height or distance field, in the order of an image's pixels: along each row from the left, then row by
 * row, then layer by layer. The first and last columns are at the two edges of the collider's width.
 *
 * - Heights are fractions of the collider's height. In 2D there is one row. In 3D the first row is toward -z.
 * - Distances are to the nearest solid, negative inside it, and count the space between two samples as 1. The first row
 *   is at the top, and the first layer toward -z. With one layer, the solid is endless along z.
 */
export interface Field {
  values: ArrayLike<number>;
  columns: number;
  rows?: number | undefined;
  layers?: number | undefined;
}

export interface ObjectOptions {
  /** True to act on 3D effects, false to act on 2D effects. */
  is3D?: boolean | undefined;
}

export interface ColliderOptions extends ObjectOptions {
  /** The numbers of a `height-field` or a `distance-field`. They are copied. */
  field?: Field | undefined;
}

/** A force or a collider that is in a world. */
export interface Placed {
  /** Sets the pose: the object as it was added is scaled and rotated about the origin, and then moved. */
  moveTo(pose: Pose): void;
  remove(): void;
}

/** The keys whose vectors are positions and directions. */
const VECTOR_KEYS = new Set(["position", "velocity", "normal", "axis", "from", "to"]);

/** @internal */
export function addForce(world: World, force: Force, { is3D = false }: ObjectOptions): Placed {
  const id = world.core.add_force(toJson(force, world), is3D);
  return {
    moveTo: (pose) => world.withPose(pose).move_force(id),
    remove: () => world.core.remove_force(id),
  };
}

/** @internal */
export function addCollider(world: World, collider: Collider, { is3D = false, field }: ColliderOptions): Placed {
  const json = toJson(collider, world);
  if (!field && collider.type?.endsWith("-field"))
    throw new TypeError(`a ${collider.type} needs its numbers, as the \`field\` option`);
  const id = field
    ? world.core.add_field_collider(
        json,
        is3D,
        Float32Array.from(field.values),
        field.columns,
        field.rows ?? 1,
        field.layers ?? 1,
      )
    : world.core.add_collider(json, is3D);
  return {
    moveTo: (pose) => world.withPose(pose).move_collider(id),
    remove: () => world.core.remove_collider(id),
  };
}

function toJson(object: Force | Collider, world: World): string {
  const upright = (part: unknown, axis: number): unknown =>
    axis === 1 && typeof part === "number" ? part * world.ySign : part;
  return JSON.stringify(object, (key, value: unknown) =>
    VECTOR_KEYS.has(key) && Array.isArray(value) ? value.map(upright) : value,
  );
}
