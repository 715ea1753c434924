import { type DrawTexture, SCENE_COLOR, SCENE_DEPTH } from "../draw-list.js";
import { warnOnce } from "../error.js";
import { setPlainUnpacking, setSampling } from "./calls.js";

/** @internal Only a texture that is drawn into has a framebuffer. */
export interface GlTexture {
  readonly version: number;
  readonly width: number;
  readonly height: number;
  readonly name: WebGLTexture;
  framebuffer: WebGLFramebuffer | null;
  depth: WebGLRenderbuffer | null;
}

/** @internal Whether half floats can be drawn into. Asking switches that on. */
export function hasHalfFloatTargets(gl: WebGL2RenderingContext): boolean {
  if (gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float")) return true;
  if (!gl.isContextLost()) warnOnce("this device cannot draw light past white, so glows are dimmer than in the editor");
  return false;
}

/** @internal A draw list's textures in one context. */
export class GlTextures {
  readonly #gl: WebGL2RenderingContext;
  readonly #own: (GlTexture | undefined)[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  get(id: number): GlTexture | undefined {
    return this.#own[id];
  }

  update(textures: readonly DrawTexture[]): void {
    for (let id = SCENE_DEPTH + 1; id < textures.length; id++) {
      const texture = textures[id]!;
      if (this.#own[id]?.version === texture.version) continue;
      this.#delete(this.#own[id]);
      this.#own[id] = texture.kind === "none" ? undefined : this.#make(texture);
    }
  }

  /** Copies the game's picture, for distortion and for blending off screen. */
  copyScene(framebuffer: WebGLFramebuffer | null, width: number, height: number, isLinear: boolean): void {
    const gl = this.#gl;
    // A blit from a multisampled canvas needs its exact format, which a page cannot know; a copy needs only its channels.
    const version = framebuffer ? (isLinear ? gl.RGBA16F : gl.RGBA8) : 0;
    let scene = this.#own[SCENE_COLOR];
    if (scene?.version !== version || scene.width !== width || scene.height !== height) {
      this.#delete(scene);
      scene = this.#own[SCENE_COLOR] = this.#begin(version, width, height);
      const format = gl.getContextAttributes()?.alpha ? gl.RGBA8 : gl.RGB8;
      this.#makeTarget(scene, version || format, false);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    if (framebuffer) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, scene.framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    } else {
      gl.bindTexture(gl.TEXTURE_2D, scene.name);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    }
  }

  free(): void {
    for (const texture of this.#own.splice(0)) this.#delete(texture);
  }

  #begin(version: number, width: number, height: number): GlTexture {
    const name = this.#gl.createTexture();
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, name);
    return { version, width, height, name, framebuffer: null, depth: null };
  }

  #make(texture: DrawTexture): GlTexture {
    const gl = this.#gl;
    const { kind, width, height } = texture;
    const own = this.#begin(texture.version, width, height);
    setPlainUnpacking(gl);
    if (kind === "image") {
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA8,
        width,
        height,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        texture.memory,
        texture.byteOffset,
      );
      gl.generateMipmap(gl.TEXTURE_2D);
      setSampling(gl, gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR, gl.REPEAT);
    } else if (kind === "table") {
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA32F,
        width,
        height,
        0,
        gl.RGBA,
        gl.FLOAT,
        new Float32Array(texture.slice().buffer),
      );
      setSampling(gl, gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE);
    } else {
      this.#makeTarget(own, kind === "half-float-target" ? gl.RGBA16F : gl.RGBA8, texture.hasDepth);
    }
    return own;
  }

  #makeTarget(own: GlTexture, format: GLenum, hasDepth: boolean): void {
    const gl = this.#gl;
    gl.texStorage2D(
      gl.TEXTURE_2D,
      1,
      format === gl.RGBA16F && !hasHalfFloatTargets(gl) ? gl.RGBA8 : format,
      own.width,
      own.height,
    );
    setSampling(gl, gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, (own.framebuffer = gl.createFramebuffer()));
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, own.name, 0);
    if (!hasDepth) return;
    gl.bindRenderbuffer(gl.RENDERBUFFER, (own.depth = gl.createRenderbuffer()));
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT32F, own.width, own.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, own.depth);
  }

  #delete(texture: GlTexture | undefined): void {
    if (!texture) return;
    this.#gl.deleteTexture(texture.name);
    this.#gl.deleteFramebuffer(texture.framebuffer);
    this.#gl.deleteRenderbuffer(texture.depth);
  }
}
