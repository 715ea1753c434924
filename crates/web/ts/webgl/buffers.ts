import type { DrawBuffer, DrawCall } from "../draw-list.js";

/** @internal A draw list's buffers in one context. They go straight from the simulation's memory to WebGL. */
export class GlBuffers {
  readonly #gl: WebGL2RenderingContext;
  readonly #lists: readonly DrawBuffer[];
  readonly #own: { name: WebGLBuffer; version: number }[] = [];

  constructor(gl: WebGL2RenderingContext, buffers: readonly DrawBuffer[]) {
    this.#gl = gl;
    this.#lists = buffers;
  }

  /** The same object stands for an id until `free`. */
  get(id: number): WebGLBuffer {
    const gl = this.#gl;
    if (!this.#own[id]) {
      this.#own[id] = { name: gl.createBuffer(), version: 0 };
      if (this.#lists[id]!.layout.attributes.length === 0) {
        // WebGL takes a buffer for indices only if it is first bound as such, which changes the vertex array.
        const bound = gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#own[id].name);
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, bound);
      }
    }
    return this.#own[id].name;
  }

  /** WebGL cannot start a draw at a later instance, so each call's own are put at the start of their buffers. */
  upload(call: DrawCall): void {
    this.#upload(call.indexBuffer, call);
    for (let index = 0; index < call.vertexBuffers.length; index++) this.#upload(call.vertexBuffers[index]!, call);
  }

  free(): void {
    this.#own.forEach(({ name }) => this.#gl.deleteBuffer(name));
    this.#own.length = 0;
  }

  #upload(id: number, { firstInstance, instanceCount }: DrawCall): void {
    if (id < 0) return;
    const gl = this.#gl;
    const name = this.get(id);
    const { memory, byteOffset, byteLength, version, layout } = this.#lists[id]!;
    if (!layout.isPerInstance && this.#own[id]!.version === version) return;
    this.#own[id]!.version = version;
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, name);
    const start = byteOffset + (layout.isPerInstance ? firstInstance * layout.stride : 0);
    gl.bufferData(
      gl.COPY_WRITE_BUFFER,
      memory,
      gl.STREAM_DRAW,
      start,
      layout.isPerInstance ? instanceCount * layout.stride : byteLength,
    );
  }
}

/** @internal Calls have the same vertex arrays if they have the same key. Only a call's first buffer can have a large id. */
export function geometryKey({ vertexBuffers }: DrawCall): number {
  let key = vertexBuffers[0]!;
  for (let index = 1; index < vertexBuffers.length; index++) key = 2 * key + (vertexBuffers[index]! < 0 ? 0 : 1);
  return key;
}
