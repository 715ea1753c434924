import {
  BufferImageSource,
  type Renderer,
  RenderTarget,
  Texture,
  type TEXTURE_FORMATS,
  TextureSource,
  type WebGLRenderer,
} from "pixi.js";

import { type DrawTexture, SCENE_COLOR, SCENE_DEPTH } from "../draw-list.js";
import { hasHalfFloatTargets } from "../webgl/textures.js";

interface Own {
  /** One can take the place of another that has the same. */
  readonly description: string;
  readonly source: TextureSource;
  readonly target?: RenderTarget;
  /** What PixiJS copies into. */
  readonly texture?: Texture;
  version: number;
}

const SHARED = { width: 1, height: 1, alphaMode: "premultiplied-alpha", label: "sparkloom" } as const;

/** @internal A draw list's textures as PixiJS's own. */
export class Textures {
  readonly #renderer: Renderer;
  readonly #gl: WebGL2RenderingContext | undefined;
  readonly #own: (Own | undefined)[] = [];
  /** The copies of the game's targets that this frame and the last have used. */
  #scenes: { readonly own: Own; isUsed: boolean }[] = [];
  /** Replaced, but perhaps still needed by the draws that WebGPU has queued. */
  readonly #retired: Own[] = [];
  /** Emptied, and ready to be used again. */
  readonly #spare: Own[] = [];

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
      this.#own[id] = texture.kind === "none" ? undefined : this.#filled(texture);
    }
  }

  /** Copies what the renderer is drawing into, for distortion and for blending off screen. */
  copyScene(): void {
    const system = this.#renderer.renderTarget;
    const { renderTarget, viewport } = system;
    const { x, y, width, height } = viewport;
    this.#own[SCENE_COLOR] = this.#scene(width, height, renderTarget.colorTexture.format);
    const texture = this.#own[SCENE_COLOR].texture!;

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

  endFrame(): void {
    if (this.#scenes.some(({ isUsed }) => !isUsed)) {
      for (const { own, isUsed } of this.#scenes) if (!isUsed) this.#retired.push(own);
      this.#scenes = this.#scenes.filter(({ isUsed }) => isUsed);
    }
    for (const scene of this.#scenes) scene.isUsed = false;
    this.#emptyRetired();
  }

  /** Frees the pixels of all. */
  unload(): void {
    this.#own[SCENE_COLOR] = undefined;
    const scenes = this.#scenes.splice(0).map(({ own }) => own);
    this.#retired.push(...this.#own.splice(0).filter((own) => own !== undefined), ...scenes);
    this.#emptyRetired();
  }

  #emptyRetired(): void {
    for (let own = this.#retired.pop(); own; own = this.#retired.pop()) {
      const { source, target } = own;
      // A target's framebuffer would go on holding a texture that was unloaded.
      if (!target) source.unload();
      source.resource = undefined;
      source.resize(1, 1);
      this.#spare.push(own);
    }
  }

  #take(description: string, make: () => Pick<Own, "source" | "target" | "texture">): Own {
    const index = this.#spare.findIndex((own) => own.description === description);
    return index < 0 ? { description, version: 0, ...make() } : this.#spare.splice(index, 1)[0]!;
  }

  #scene(width: number, height: number, format: TEXTURE_FORMATS): Own {
    let scene = this.#scenes.find(
      ({ own: { source } }) => source.width === width && source.height === height && source.format === format,
    );
    if (!scene) {
      const own = this.#take(`scene ${format}`, () => {
        const source = new TextureSource({ ...SHARED, format });
        return { source, texture: new Texture({ source }) };
      });
      own.source.resize(width, height);
      this.#scenes.push((scene = { own, isUsed: true }));
    }
    scene.isUsed = true;
    return scene.own;
  }

  #filled(texture: DrawTexture): Own {
    const { kind, hasDepth } = texture;
    const own = this.#take(`${kind} ${hasDepth}`, () => this.#make(texture));
    if (kind === "image") own.source.resource = texture.slice();
    if (kind === "table") own.source.resource = new Float32Array(texture.slice().buffer);
    own.source.resize(texture.width, texture.height);
    own.version = texture.version;
    return own;
  }

  #make({ kind, hasDepth }: DrawTexture): Pick<Own, "source" | "target"> {
    if (kind === "image") {
      const options = { format: "rgba8unorm", autoGenerateMipmaps: true, addressMode: "repeat" } as const;
      return { source: new BufferImageSource({ ...SHARED, ...options, scaleMode: "linear" }) };
    }
    if (kind === "table") {
      return { source: new BufferImageSource({ ...SHARED, format: "rgba32float", scaleMode: "nearest" }) };
    }
    const isFloat = kind === "half-float-target" && (!this.#gl || hasHalfFloatTargets(this.#gl));
    const source = new TextureSource({
      ...SHARED,
      format: isFloat ? "rgba16float" : "rgba8unorm",
      scaleMode: "linear",
    });
    return { source, target: new RenderTarget({ colorTextures: [source], depth: hasDepth }) };
  }
}
