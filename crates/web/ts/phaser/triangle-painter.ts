import { painters } from "../effect.js";
import type { View } from "../target.js";
import { Triangles, type TriangleTexture } from "../triangles.js";
import { linkProgram, setBlend, setPlainUnpacking, setSampling } from "../webgl/calls.js";
import type { DrawOptions } from "../webgl/painter.js";
import type { World } from "../world.js";

const VERTEX_SHADER = `
  uniform vec2 size;
  uniform vec4 tint;
  attribute vec2 position;
  attribute vec4 color;
  attribute vec2 uv;
  varying vec4 own_color;
  varying vec2 own_uv;
  void main() {
    own_color = color * tint;
    own_uv = uv;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  }`;
const FRAGMENT_SHADER = `
  precision mediump float;
  uniform sampler2D image;
  varying vec4 own_color;
  varying vec2 own_uv;
  void main() { gl_FragColor = texture2D(image, own_uv) * own_color; }`;
const VERTEX_BYTES = 20;

/** What is made once for a context. */
interface Pipeline {
  readonly program: WebGLProgram;
  readonly size: WebGLUniformLocation | null;
  readonly tint: WebGLUniformLocation | null;
  readonly array: WebGLVertexArrayObject;
  readonly vertices: WebGLBuffer;
  readonly indices: WebGLBuffer;
}

/** @internal Draws plain triangles into the target that is bound, on Phaser's WebGL 1. */
export class TrianglePainter {
  /** Phaser gives its context WebGL2's functions for vertex arrays. */
  readonly #gl: WebGL2RenderingContext;
  readonly #textures = new Map<number, WebGLTexture>();
  readonly #registration = new WeakRef(this);
  readonly #triangles = new Triangles();
  #pipeline: Pipeline | undefined;

  constructor(gl: WebGLRenderingContext) {
    this.#gl = gl as WebGL2RenderingContext;
    gl.canvas.addEventListener("webglcontextlost", this.#freeAll);
    painters.add(this.#registration);
  }

  draw(world: World, options: DrawOptions & View & { tint: ArrayLike<number> }): void {
    const gl = this.#gl;
    const triangles = this.#triangles;
    triangles.build(world, options, options.instances);
    this.#textures.forEach(this.#freeUnused);
    if (triangles.batchCount === 0 || gl.isContextLost()) return;

    const { program, size, tint, array, vertices } = (this.#pipeline ??= this.#makePipeline());
    gl.useProgram(program);
    gl.uniform2f(size, options.width, options.height);
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    gl.activeTexture(gl.TEXTURE0);
    gl.enable(gl.BLEND);
    const own = options.tint;
    for (const batch of triangles.batches.slice(0, triangles.batchCount)) {
      // The other blends have their colours multiplied by alpha already.
      const share = batch.blend.color.srcFactor === "src-alpha" ? 1 : own[3]!;
      gl.uniform4f(tint, own[0]! * share, own[1]! * share, own[2]! * share, own[3]!);
      setBlend(gl, batch.blend);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(batch.texture.id) ?? this.#upload(batch.texture));
      for (const [use, { memory, byteOffset, byteLength }] of [
        [gl.ARRAY_BUFFER, batch.vertices],
        [gl.ELEMENT_ARRAY_BUFFER, batch.indices],
      ] as const) {
        gl.bufferData(use, memory.subarray(byteOffset, byteOffset + byteLength), gl.STREAM_DRAW);
      }
      gl.drawElements(gl.TRIANGLES, batch.indices.byteLength / Uint16Array.BYTES_PER_ELEMENT, gl.UNSIGNED_SHORT, 0);
    }
    gl.bindVertexArray(null);
  }

  release(): void {
    for (const texture of this.#textures.values()) this.#gl.deleteTexture(texture);
    this.#textures.clear();
    this.#triangles.destroy();
  }

  destroy(): void {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#freeAll);
    painters.delete(this.#registration);
    this.#freeAll();
  }

  readonly #freeAll = (): void => {
    this.release();
    if (!this.#pipeline) return;
    const { program, array, vertices, indices } = this.#pipeline;
    this.#gl.deleteProgram(program);
    this.#gl.deleteVertexArray(array);
    for (const buffer of [vertices, indices]) this.#gl.deleteBuffer(buffer);
    this.#pipeline = undefined;
  };

  readonly #freeUnused = (texture: WebGLTexture, id: number): void => {
    if (this.#triangles.keepsTexture(id)) return;
    this.#gl.deleteTexture(texture);
    this.#textures.delete(id);
  };

  #makePipeline(): Pipeline {
    const gl = this.#gl;
    const program = linkProgram(gl, VERTEX_SHADER, FRAGMENT_SHADER);
    const [array, vertices, indices] = [gl.createVertexArray(), gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    for (const [name, components, type, offset] of [
      ["position", 2, gl.FLOAT, 0],
      ["color", 4, gl.UNSIGNED_BYTE, 8],
      ["uv", 2, gl.FLOAT, 12],
    ] as const) {
      const location = gl.getAttribLocation(program, name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, components, type, true, VERTEX_BYTES, offset);
    }
    return {
      program,
      size: gl.getUniformLocation(program, "size"),
      tint: gl.getUniformLocation(program, "tint"),
      array,
      vertices,
      indices,
    };
  }

  #upload(texture: TriangleTexture): WebGLTexture {
    const gl = this.#gl;
    const { id, width, height, isNearest } = texture;
    const name = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, name);
    setPlainUnpacking(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, texture.slice());
    // WebGL 1 has mipmaps only for sides that are powers of two.
    const hasMipmaps = !isNearest && [width, height].every((side) => (side & (side - 1)) === 0);
    if (hasMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    const filter = isNearest ? gl.NEAREST : gl.LINEAR;
    setSampling(gl, filter, hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter, gl.CLAMP_TO_EDGE);
    this.#textures.set(id, name);
    return name;
  }
}
