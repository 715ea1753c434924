import { BufferImageSource, type Renderer, RenderTarget, Texture, TextureSource, type WebGLRenderer } from "pixi.js";

import { type DrawTexture, SCENE_COLOR, SCENE_DEPTH } from "../draw-list.js";
import { hasHalfFloatTargets } from "../webgl/textures.js";

interface Own {
  readonly version: number;
  readonly source: TextureSource;
  readonly target?: RenderTarget;
}

/** @internal A draw list's textures as PixiJS's own. */
export class Textures {
  readonly #renderer: Renderer;
  readonly #gl: WebGL2RenderingContext | undefined;
  readonly #own: (Own | undefined)[] = [];
  /** The copies of the game's targets that this frame and the last have used. */
  #scenes: { readonly texture: Texture; isUsed: boolean }[] = [];
  /** Replaced, but perhaps still needed by the draws that WebGPU has queued. */
  readonly #retired: Own[] = [];

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#gl = (renderer as Partial<WebGLRenderer>).gl;
  }

  /** A blank one for -1. */
  get(id: number): TextureSource {
    return this.#own[id]?.source ?? Texture.WHITE.source;
  }

  target(id: number): RenderTarget {
    return this.#own[id]!.target!;
  }

  update(textures: readonly DrawTexture[]): void {
    for (let id = SCENE_DEPTH + 1; id < textures.length; id++) {
      const texture = textures[id]!;
      const old = this.#own[id];
      if (old?.version === texture.version) continue;
      if (old) this.#retired.push(old);
      this.#own[id] = texture.kind === "none" ? undefined : this.#make(texture);
    }
  }

  /** Copies what the renderer is drawing into, for distortion and for blending off screen. */
  copyScene(): void {
    const system = this.#renderer.renderTarget;
    const { renderTarget, viewport } = system;
    const { x, y, width, height } = viewport;
    const { format } = renderTarget.colorTexture;
    let scene = this.#scenes.find(
      ({ texture: { source } }) => source.width === width && source.height === height && source.format === format,
    );
    if (!scene)
      this.#scenes.push(
        (scene = { texture: new Texture({ source: new TextureSource({ width, height, format }) }), isUsed: true }),
      );
    scene.isUsed = true;
    const { texture } = scene;
    if (this.#own[SCENE_COLOR]?.source !== texture.source)
      this.#own[SCENE_COLOR] = { version: 0, source: texture.source };

    const gl = this.#gl;
    if (gl && renderTarget.isRoot) {
      // PixiJS's own copy fails on a canvas without alpha, which is its default.
      (this.#renderer as WebGLRenderer).texture.bind(texture, 0);
      gl.activeTexture(gl.TEXTURE0);
      const channels = gl.getContextAttributes()?.alpha ? gl.RGBA : gl.RGB;
      gl.copyTexImage2D(gl.TEXTURE_2D, 0, channels, x, renderTarget.pixelHeight - height - y, width, height, 0);
    } else {
      system.copyToTexture(renderTarget, texture, { x, y }, { width, height }, { x: 0, y: 0 });
    }
  }

  /** Gives whether there is anything for `destroyRetired`. */
  endFrame(): boolean {
    if (this.#scenes.some(({ isUsed }) => !isUsed)) {
      for (const { texture, isUsed } of this.#scenes)
        if (!isUsed) this.#retired.push({ version: 0, source: texture.source });
      this.#scenes = this.#scenes.filter(({ isUsed }) => isUsed);
    }
    for (const scene of this.#scenes) scene.isUsed = false;
    return this.#retired.length > 0;
  }

  /** No shader may still hold one. */
  destroyRetired(): void {
    for (const { source, target } of this.#retired.splice(0)) {
      target?.destroy();
      source.destroy();
    }
  }

  free(): void {
    this.#own[SCENE_COLOR] = undefined;
    const scenes = this.#scenes.splice(0).map(({ texture }) => ({ version: 0, source: texture.source }));
    this.#retired.push(...this.#own.splice(0).filter((own) => own !== undefined), ...scenes);
    this.destroyRetired();
  }

  #make(texture: DrawTexture): Own {
    const { kind, version, width, height, hasDepth } = texture;
    const shared = { width, height, alphaMode: "premultiplied-alpha", label: "sparkloom" } as const;
    if (kind === "image") {
      const options = {
        resource: texture.slice(),
        format: "rgba8unorm",
        autoGenerateMipmaps: true,
        addressMode: "repeat",
      } as const;
      return { version, source: new BufferImageSource({ ...shared, ...options, scaleMode: "linear" }) };
    }
    if (kind === "table") {
      const resource = new Float32Array(texture.slice().buffer);
      return {
        version,
        source: new BufferImageSource({ ...shared, resource, format: "rgba32float", scaleMode: "nearest" }),
      };
    }
    const isFloat = kind === "half-float-target" && (!this.#gl || hasHalfFloatTargets(this.#gl));
    const source = new TextureSource({
      ...shared,
      format: isFloat ? "rgba16float" : "rgba8unorm",
      scaleMode: "linear",
    });
    return { version, source, target: new RenderTarget({ colorTextures: [source], depth: hasDepth }) };
  }
}
