import {
  Box2,
  type ColorSpace,
  DataTexture,
  DepthTexture,
  FloatType,
  FramebufferTexture,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  RGBAFormat,
  type Texture,
  UnsignedByteType,
  Vector2,
  type Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

import { type DrawTexture, SCENE_COLOR, SCENE_DEPTH } from "../draw-list.js";
import { hasHalfFloatTargets } from "../webgl/textures.js";

interface Own {
  readonly version: number;
  readonly texture: Texture;
  readonly target?: WebGLRenderTarget;
}

const [corner, region] = [new Vector2(), new Box2()];

/** @internal A draw list's textures as three.js's own, and the copies of the game's. */
export class Textures {
  /** What stands for `SCENE_DEPTH`. */
  sceneDepth: Texture | null = null;
  readonly #renderer: WebGLRenderer;
  readonly #own: (Own | undefined)[] = [];

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  get(id: number): Texture | null {
    return id === SCENE_DEPTH ? this.sceneDepth : (this.#own[id]?.texture ?? null);
  }

  target(id: number): WebGLRenderTarget {
    return this.#own[id]!.target!;
  }

  update(textures: readonly DrawTexture[]): void {
    for (let id = SCENE_DEPTH + 1; id < textures.length; id++) {
      const texture = textures[id]!;
      if (this.#own[id]?.version !== texture.version)
        this.#replace(id, texture.kind === "none" ? undefined : this.#make(texture));
    }
  }

  /** Copies the viewport of the canvas, which must be bound, or of a target, which then no longer is. */
  copyScene(from: WebGLRenderTarget | null, { x, y, z: width, w: height }: Vector4): void {
    const { type = UnsignedByteType, colorSpace = "" } = from?.texture ?? {};
    let copy = this.#own[SCENE_COLOR]?.texture;
    if (copy?.width !== width || copy.height !== height || copy.type !== type || copy.colorSpace !== colorSpace) {
      // A FramebufferTexture is always of bytes.
      const target = from
        ? new WebGLRenderTarget(width, height, { type, colorSpace: colorSpace as ColorSpace, depthBuffer: false })
        : undefined;
      if (target) this.#renderer.initRenderTarget(target);
      copy =
        target?.texture ??
        Object.assign(new FramebufferTexture(width, height), { magFilter: LinearFilter, minFilter: LinearFilter });
      this.#replace(SCENE_COLOR, { version: 0, texture: copy, ...(target && { target }) });
    }
    if (from) this.#renderer.copyTextureToTexture(from.texture, copy, regionOf(x, y, width, height));
    else this.#renderer.copyFramebufferToTexture(copy, corner.set(x, y));
  }

  /** WebGL cannot read a depth texture while it tests against it. Afterwards the target is no longer bound. */
  copyDepth(from: DepthTexture, { x, y, z: width, w: height }: Vector4): Texture {
    const { type, format } = from;
    let copy = this.#own[SCENE_DEPTH]?.texture;
    if (copy?.width !== width || copy.height !== height || copy.type !== type || copy.format !== format) {
      const depthTexture = Object.assign(new DepthTexture(width, height, type), { format });
      const target = new WebGLRenderTarget(width, height, { depthTexture });
      this.#renderer.initRenderTarget(target);
      this.#replace(SCENE_DEPTH, { version: 0, texture: (copy = depthTexture), target });
    }
    this.#renderer.copyTextureToTexture(from, copy, regionOf(x, y, width, height));
    return copy;
  }

  free(): void {
    this.#own.forEach((_, id) => this.#replace(id, undefined));
    this.sceneDepth = null;
  }

  #replace(id: number, own: Own | undefined): void {
    (this.#own[id]?.target ?? this.#own[id]?.texture)?.dispose();
    this.#own[id] = own;
  }

  #make(source: DrawTexture): Own {
    const { kind, version, width, height, hasDepth } = source;
    if (kind === "table") {
      const texture = new DataTexture(new Float32Array(source.slice().buffer), width, height, RGBAFormat, FloatType);
      return { version, texture: Object.assign(texture, { needsUpdate: true }) };
    }
    if (kind === "image") {
      const sampling = {
        wrapS: RepeatWrapping,
        wrapT: RepeatWrapping,
        magFilter: LinearFilter,
        minFilter: LinearMipmapLinearFilter,
      };
      const texture = new DataTexture(source.slice(), width, height);
      return { version, texture: Object.assign(texture, sampling, { generateMipmaps: true, needsUpdate: true }) };
    }
    const isFloat =
      kind === "half-float-target" && hasHalfFloatTargets(this.#renderer.getContext() as WebGL2RenderingContext);
    const target = new WebGLRenderTarget(width, height, {
      type: isFloat ? HalfFloatType : UnsignedByteType,
      depthBuffer: hasDepth,
    });
    return { version, texture: target.texture, target };
  }
}

function regionOf(x: number, y: number, width: number, height: number): Box2 {
  region.min.set(x, y);
  region.max.set(x + width, y + height);
  return region;
}
