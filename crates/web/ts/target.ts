// What a game tells a draw list of its own render target.

import type { Instance } from "./instance.js";
import * as core from "./wasm/core.js";
import type { World } from "./world.js";

/** Sixteen numbers each, column by column, as WebGL has them. The projection's depth runs from -1 to 1. */
export interface Camera {
  /** It may move, turn and scale evenly. After it the camera looks along -z. */
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  /** Whether the projection's depth runs from 0 to 1 instead, or from 1 to 0. */
  hasUnsignedDepth?: boolean | undefined;
}

/** What a picture shows. With no `transform` or `camera`, the world is in pixels from the left, and from the bottom or top. */
export interface View {
  /** In pixels. */
  width: number;
  height: number;
  /** Where the world's x axis, y axis and origin fall, each in pixels right and down from the picture's top left. */
  transform?: ArrayLike<number> | undefined;
  /** Used instead of `transform`. */
  camera?: Camera | undefined;
}

/** Fog by the depth in front of the camera. Its colour is in the numbers that the target blends. */
export interface Fog {
  color: ArrayLike<number>;
  /** The fog fades in smoothly between these two distances. */
  near?: number | undefined;
  far?: number | undefined;
  /**
   * Used instead of the two distances: the fraction that is left of a colour is e to the power of -(density × depth)².
   */
  density?: number | undefined;
}

/** What your game draws into, and what it can do with it. */
export interface Target extends View {
  /** Multiplies the sRGB colour and the opacity of every particle: four numbers. */
  tint?: ArrayLike<number> | undefined;
  /** Whether its first row is the top of the picture. WebGL's is usually the bottom. */
  isTopDown?: boolean | undefined;
  /** Whether it blends linear light, as an sRGB or float format does, and not sRGB numbers. */
  isLinear?: boolean | undefined;
  /** Whether effects are tested against its depth buffer. A 3D effect's glow and tone mapping are then left to your own. */
  hasDepthBuffer?: boolean | undefined;
  /** With a depth buffer, your fog replaces a 3D effect's own. */
  fog?: Fog | undefined;
  /** Whether you can copy it to a texture when a call asks. Distortion needs that, and so do some blends. */
  hasSceneColor?: boolean | undefined;
  /** Whether you have the depth of your opaque scene in a texture, for soft particles to fade into. */
  hasSceneDepth?: boolean | undefined;
}

/** No GPU has larger textures. */
const MAX_PIXELS = 65536;
const WHITE = [1, 1, 1, 1];
const matrices = new Float32Array(32);
let shared: core.View | undefined;

/** @internal The module's view, until the next call. */
export function toView(world: World, target: Target, instances: readonly Instance[] | undefined): core.View {
  const { width, height, transform, camera, fog, tint = WHITE } = target;
  if (!isSide(width) || !isSide(height)) {
    throw new RangeError(`a picture's sides are whole numbers from 1 to ${MAX_PIXELS}, not ${width} and ${height}`);
  }
  const view = (shared ??= new core.View());
  view.begin(width, height, !instances);
  for (let index = 0; index < (instances?.length ?? 0); index++) {
    const instance = instances![index]!;
    if (instance.world !== world) throw new TypeError("an instance to be drawn is not of this world");
    view.choose(instance.id);
  }
  const { ySign } = world;
  if (camera) {
    matrices.set(camera.view);
    matrices.set(camera.projection, 16);
    for (let row = 4; row < 8; row++) matrices[row]! *= ySign;
    view.set_camera(matrices, !camera.hasUnsignedDepth);
  } else if (transform) {
    view.set_transform(
      transform[0]!,
      transform[1]!,
      transform[2]! * ySign,
      transform[3]! * ySign,
      transform[4]!,
      transform[5]!,
    );
  } else {
    view.set_transform(1, 0, 0, -1, 0, world.isYDown ? 0 : height);
  }
  view.set_target(
    !target.isTopDown,
    !!target.isLinear,
    !!target.hasDepthBuffer,
    !!target.hasSceneColor,
    !!target.hasSceneDepth,
  );
  view.set_tint(tint[0]!, tint[1]!, tint[2]!, tint[3] ?? 1);
  if (fog) view.set_fog(fog.color[0]!, fog.color[1]!, fog.color[2]!, fog.near ?? 0, fog.far ?? 0, fog.density);
  return view;
}

function isSide(pixels: number): boolean {
  return Number.isInteger(pixels) && pixels >= 1 && pixels <= MAX_PIXELS;
}
