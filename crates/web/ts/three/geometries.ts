import {
  type BufferAttribute,
  GLBufferAttribute,
  InstancedBufferGeometry,
  type InterleavedBuffer,
  InterleavedBufferAttribute,
} from "three";

import type { DrawBuffer, DrawCall } from "../draw-list.js";
import { geometryKey, GlBuffers } from "../webgl/buffers.js";

/** @internal A draw list's buffers as three.js's geometries. */
export class Geometries {
  readonly #gl: WebGL2RenderingContext;
  readonly #lists: readonly DrawBuffer[];
  readonly #buffers: GlBuffers;
  readonly #own = new Map<number, InstancedBufferGeometry>();

  constructor(gl: WebGL2RenderingContext, buffers: readonly DrawBuffer[]) {
    this.#gl = gl;
    this.#lists = buffers;
    this.#buffers = new GlBuffers(gl, buffers);
  }

  /** Makes the call's geometry, and gives it, unless it has been made. */
  add(call: DrawCall): InstancedBufferGeometry | undefined {
    if (this.#own.has(geometryKey(call))) return undefined;
    const gl = this.#gl;
    const formats = {
      float32: [gl.FLOAT, new Float32Array(0)],
      unorm8: [gl.UNSIGNED_BYTE, new Uint8Array(0)],
      unorm16: [gl.UNSIGNED_SHORT, new Uint16Array(0)],
    } as const;
    const geometry = new InstancedBufferGeometry();
    for (const id of call.vertexBuffers.filter((own) => own >= 0)) {
      const { attributes, stride, isPerInstance } = this.#lists[id]!.layout;
      for (const { name, format, components, offset } of attributes) {
        // An interleaved buffer of three.js has one type of number, and ours have three. So each attribute gets its own
        // description of the same WebGL buffer, and the bytes are uploaded only once.
        const [type, array] = formats[format];
        const bytes = array.BYTES_PER_ELEMENT as 1 | 2 | 4;
        const data = Object.assign(
          new GLBufferAttribute(this.#buffers.get(id), type, stride / bytes, bytes, Infinity),
          {
            array,
            isInterleavedBuffer: true,
            isInstancedInterleavedBuffer: isPerInstance,
            meshPerAttribute: 1,
            stride: stride / bytes,
          },
        );
        geometry.setAttribute(
          name,
          new InterleavedBufferAttribute(data as unknown as InterleavedBuffer, components, offset / bytes, true),
        );
      }
    }
    geometry.setIndex(
      new GLBufferAttribute(
        this.#buffers.get(call.indexBuffer),
        gl.UNSIGNED_INT,
        1,
        4,
        Infinity,
      ) as unknown as BufferAttribute,
    );
    this.#own.set(geometryKey(call), geometry);
    return geometry;
  }

  /** The call's geometry, with its buffers and ranges up to date. */
  of(call: DrawCall): InstancedBufferGeometry {
    const geometry = this.#own.get(geometryKey(call))!;
    this.#buffers.upload(call);
    geometry.setDrawRange(call.firstIndex, call.indexCount);
    geometry.instanceCount = call.instanceCount;
    return geometry;
  }

  free(): void {
    for (const geometry of this.#own.values()) geometry.dispose();
    this.#own.clear();
    this.#buffers.free();
  }
}
