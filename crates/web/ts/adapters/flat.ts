// The transforms of a 2D engine, whose y is down.

import type { Camera, Target } from "../target.js";
import type { World } from "../world.js";
import type { Placement } from "./attachment.js";

/** A 3D camera in a 2D engine. Its picture is a rectangle of the object, from its origin. */
export interface FlatCamera extends Camera {
  width: number;
  height: number;
}

/** @internal A 2D transform, as both PixiJS and Phaser have it. */
export interface Affine {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

/** @internal */
export function identity(): Affine {
  return { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };
}

/** @internal `out` may be either of the others. */
export function multiply(outer: Affine, inner: Affine, out: Affine): Affine {
  const { a, b, c, d, tx, ty } = outer;
  const { a: e, b: f, c: g, d: h, tx: x, ty: y } = inner;
  out.a = a * e + c * f;
  out.b = b * e + d * f;
  out.c = a * g + c * h;
  out.d = b * g + d * h;
  out.tx = a * x + c * y + tx;
  out.ty = b * x + d * y + ty;
  return out;
}

/** @internal The nearest that a pose comes to an object's transform: it cannot stretch or shear. False if there is none. */
export function readPlacement({ a, b, c, d, tx, ty }: Affine, placement: Placement): boolean {
  placement.position[0] = tx;
  placement.position[1] = ty;
  // Mirroring leaves the y axis alone.
  placement.rotation = Math.atan2(-c, d);
  placement.scale = Math.sqrt(c * c + d * d);
  placement.isMirrored = a * d < b * c;
  return placement.scale > 0 && Number.isFinite(a + b + c + d + tx + ty);
}

/** @internal From the world to an object at this placement. Drawing through it gives back what the pose could not say. */
export function localFromWorld({ position, rotation, scale, isMirrored }: Placement, out: Affine): Affine {
  const cos = Math.cos(rotation) / scale;
  const sin = Math.sin(rotation) / scale;
  out.a = isMirrored ? -cos : cos;
  out.b = -sin;
  out.c = isMirrored ? -sin : sin;
  out.d = cos;
  out.tx = -(out.a * position[0] + out.c * position[1]);
  out.ty = -(out.b * position[0] + out.d * position[1]);
  return out;
}

/** @internal A target that a 2D engine fills in for each draw. */
export class FlatTarget implements Target {
  width = 1;
  height = 1;
  isTopDown = false;
  camera: Camera | undefined;
  readonly hasSceneColor = true;
  readonly transform = new Float64Array(6);
  readonly tint = new Float32Array(4);
  readonly #camera = { view: [] as ArrayLike<number>, projection: new Float64Array(16), hasUnsignedDepth: false };

  setTint(rgb: number, alpha: number): void {
    for (let channel = 0; channel < 3; channel++) this.tint[channel] = ((rgb >> (16 - 8 * channel)) & 255) / 255;
    this.tint[3] = alpha;
  }

  /** The transform leads to pixels from the world, or with a camera from its picture. Set the size first. */
  place(world: World, { a, b, c, d, tx, ty }: Affine, camera: FlatCamera | undefined): void {
    const { transform, width, height } = this;
    transform[0] = a;
    transform[1] = b;
    // A world with y up is still shown upright.
    transform[2] = -c * world.ySign;
    transform[3] = -d * world.ySign;
    transform[4] = tx;
    transform[5] = ty;
    this.camera = camera && this.#camera;
    if (!camera) return;
    this.#camera.view = camera.view;
    this.#camera.hasUnsignedDepth = !!camera.hasUnsignedDepth;
    const { projection } = this.#camera;
    projection.set(camera.projection);
    for (let column = 0; column < 16; column += 4) {
      const w = projection[column + 3]!;
      const x = ((w + projection[column]!) * camera.width) / 2;
      const y = ((w - projection[column + 1]!) * camera.height) / 2;
      projection[column] = (2 * (a * x + c * y + tx * w)) / width - w;
      projection[column + 1] = w - (2 * (b * x + d * y + ty * w)) / height;
    }
  }
}
