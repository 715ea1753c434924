import { type DrawCall, SCENE_COLOR, SCENE_DEPTH } from "../draw-list.js";
import { SparkloomError } from "../error.js";
import type { Instance } from "../instance.js";
import { ListPainter } from "../painter.js";
import type { Target } from "../target.js";
import type { World } from "../world.js";
import { geometryKey, GlBuffers } from "./buffers.js";
import { linkProgram, setBlend } from "./calls.js";
import { shaderSource } from "./shader.js";
import { GlTextures } from "./textures.js";

/** Where and how a world is drawn. With no options, the world is in the canvas's pixels. */
export interface DrawOptions extends Partial<Omit<Target, "hasSceneColor" | "hasSceneDepth">> {
  /**
   * Your own framebuffer, to draw into instead of the canvas; give its `width` and `height` too. If it is multisampled,
   * it must be RGBA8, or RGBA16F if linear.
   */
  framebuffer?: WebGLFramebuffer | null | undefined;
  /** The depth of your opaque scene, for soft particles to fade into. It must not be attached to the framebuffer. */
  depthTexture?: WebGLTexture | undefined;
  /** Draws only these, each whole and in this order, so that they can go between your own sprites. */
  instances?: readonly Instance[] | undefined;
}

interface Program {
  readonly name: WebGLProgram;
  readonly params: WebGLUniformLocation | null;
  /** The texture slots that it has. Each uses the unit of its own number. */
  readonly slots: readonly number[];
}

const NO_OPTIONS: DrawOptions = {};
const [ZEROS, ONES] = [new Float32Array(4), new Float32Array([1])];

/**
 * Draws worlds exactly, with WebGL2. Keep one for each context. The painter recreates its resources when a lost context
 * is restored.
 */
export class Painter extends ListPainter {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures: GlTextures;
  readonly #buffers: GlBuffers;
  readonly #programs: Program[] = [];
  readonly #vertexArrays = new Map<number, WebGLVertexArrayObject>();
  readonly #target: Target = { width: 1, height: 1, hasSceneColor: true };

  constructor(gl: WebGL2RenderingContext | null) {
    if (!gl || !("texStorage2D" in gl)) throw new SparkloomError("drawing needs a WebGL2 context");
    super();
    this.#gl = gl;
    this.#textures = new GlTextures(gl);
    this.#buffers = new GlBuffers(gl, this.list.buffers);
    gl.canvas.addEventListener("webglcontextlost", this.#onContextLost);
  }

  /**
   * Draws over what is there, within your scissor and stencil tests. It leaves your target bound, and no vertex array. It
   * changes the viewport, program, blending, culling, depth test, bound buffers and textures, and unpacking.
   */
  draw(world: World, options: DrawOptions = NO_OPTIONS): void {
    const gl = this.#gl;
    const { framebuffer = null, width = gl.drawingBufferWidth, height = gl.drawingBufferHeight } = options;
    if (gl.isContextLost() || width === 0 || height === 0) return;
    if (!this.build(world, this.#targetOf(options, width, height), options.instances)) return;

    const { list } = this;
    const isScissored = gl.isEnabled(gl.SCISSOR_TEST);
    this.#textures.update(list.textures);
    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    gl.frontFace(gl.CCW);
    gl.depthFunc(list.hasReversedDepth ? gl.GEQUAL : gl.LEQUAL);
    for (let index = 0; index < list.callCount; index++) {
      const call = list.calls[index]!;
      if (isScissored) gl.disable(gl.SCISSOR_TEST);
      if (call.copiesScene) this.#textures.copyScene(framebuffer, width, height, !!options.isLinear);
      const own = call.target === SCENE_COLOR ? undefined : this.#textures.get(call.target);
      gl.bindFramebuffer(gl.FRAMEBUFFER, own ? own.framebuffer : framebuffer);
      gl.viewport(0, 0, own?.width ?? width, own?.height ?? height);
      if (isScissored && !own) gl.enable(gl.SCISSOR_TEST);
      this.#make(call, options.depthTexture);
    }
    gl.bindVertexArray(null);
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
  }

  override destroy(): void {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#onContextLost);
    this.#freePrograms();
    super.destroy();
  }

  /** @internal */
  protected freeResources(): void {
    this.#textures.free();
    this.#buffers.free();
    for (const array of this.#vertexArrays.values()) this.#gl.deleteVertexArray(array);
    this.#vertexArrays.clear();
  }

  #freePrograms(): void {
    this.#programs.splice(0).forEach(({ name }) => this.#gl.deleteProgram(name));
  }

  readonly #onContextLost = (event: Event): void => {
    // Or the browser would never give it back.
    event.preventDefault();
    this.#freePrograms();
    this.freeResources();
  };

  #targetOf(options: DrawOptions, width: number, height: number): Target {
    const target = this.#target;
    target.width = width;
    target.height = height;
    target.transform = options.transform;
    target.camera = options.camera;
    target.tint = options.tint;
    target.fog = options.fog;
    target.isTopDown = options.isTopDown;
    target.isLinear = options.isLinear;
    target.hasDepthBuffer = options.hasDepthBuffer;
    target.hasSceneDepth = !!options.depthTexture;
    return target;
  }

  #make(call: DrawCall, depthTexture: WebGLTexture | undefined): void {
    const gl = this.#gl;
    if (call.clears) {
      gl.depthMask(true);
      gl.clearBufferfv(gl.COLOR, 0, ZEROS);
      gl.clearBufferfv(gl.DEPTH, 0, this.list.hasReversedDepth ? ZEROS : ONES);
    }
    if (call.depth === "ignore") gl.disable(gl.DEPTH_TEST);
    else gl.enable(gl.DEPTH_TEST);
    gl.depthMask(call.depth === "test-and-write");
    setBlend(gl, call.blend);

    const { name, params, slots } = (this.#programs[call.program] ??= this.#link(call.program));
    gl.useProgram(name);
    gl.uniform4fv(params, call.params);
    for (let index = 0; index < slots.length; index++) {
      // A slot that the call does not read is emptied: WebGL refuses to draw into a texture that a program could read.
      const id = call.textures[slots[index]!]!;
      gl.activeTexture(gl.TEXTURE0 + slots[index]!);
      gl.bindTexture(
        gl.TEXTURE_2D,
        (id < 0 ? null : id === SCENE_DEPTH ? depthTexture : this.#textures.get(id)?.name) ?? null,
      );
    }
    gl.bindVertexArray(this.#vertexArrays.get(geometryKey(call)) ?? this.#makeVertexArray(call));
    this.#buffers.upload(call);
    const start = call.firstIndex * Uint32Array.BYTES_PER_ELEMENT;
    gl.drawElementsInstanced(gl.TRIANGLES, call.indexCount, gl.UNSIGNED_INT, start, call.instanceCount);
  }

  #link(program: number): Program {
    const gl = this.#gl;
    const source = (stage: "vertex" | "fragment"): string =>
      `#version 300 es\n${shaderSource(stage, this.list.switches(program))}`;
    const name = linkProgram(gl, source("vertex"), source("fragment"));
    gl.useProgram(name);
    const slots = this.list.textureNames.flatMap((texture, slot) => {
      const location = gl.getUniformLocation(name, texture);
      gl.uniform1i(location, slot);
      return location ? [slot] : [];
    });
    return { name, params: gl.getUniformLocation(name, "sparkloom_params"), slots };
  }

  #makeVertexArray(call: DrawCall): WebGLVertexArrayObject {
    const gl = this.#gl;
    const types = { float32: gl.FLOAT, unorm8: gl.UNSIGNED_BYTE, unorm16: gl.UNSIGNED_SHORT };
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#buffers.get(call.indexBuffer));
    for (const id of call.vertexBuffers.filter((own) => own >= 0)) {
      const { attributes, stride, isPerInstance } = this.list.buffers[id]!.layout;
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.get(id));
      for (const { location, components, format, offset } of attributes) {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribDivisor(location, isPerInstance ? 1 : 0);
        gl.vertexAttribPointer(location, components, types[format], true, stride, offset);
      }
    }
    this.#vertexArrays.set(geometryKey(call), array);
    return array;
  }
}
