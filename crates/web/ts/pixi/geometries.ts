import { Buffer, BufferUsage, Geometry, type VertexFormat } from "pixi.js";

import type { DrawBuffer, DrawCall } from "../draw-list.js";
import { geometryKey } from "../webgl/buffers.js";
import { Pool } from "./pool.js";

/** A geometry, and for each of its buffers the version that it holds. The indices are last. */
interface Mesh {
  readonly geometry: Geometry;
  readonly parts: readonly { readonly id: number; readonly buffer: Buffer; version: number }[];
}

/** @internal A draw list's buffers as PixiJS's geometries. */
export class Geometries {
  readonly #buffers: readonly DrawBuffer[];
  readonly #pool = new Pool<Mesh>();
  /** The strips of one list differ only in their indices' range, so its calls share these. */
  readonly #strips = new Map<number, Mesh>();

  constructor(buffers: readonly DrawBuffer[]) {
    this.#buffers = buffers;
  }

  beginList(): void {
    if (this.#strips.size > 0) this.#strips.clear();
  }

  /** One that holds the call's vertices, and its own instances from the start. */
  of(call: DrawCall): Geometry {
    const key = geometryKey(call);
    const mesh = this.#strips.get(key) ?? this.#pool.take(key) ?? this.#pool.add(key, this.#make(call));
    let hasInstances = false;
    for (const part of mesh.parts) {
      const { byteOffset, byteLength, version, layout } = this.#buffers[part.id]!;
      hasInstances ||= layout.isPerInstance;
      if (layout.isPerInstance) {
        this.#fill(part, byteOffset + call.firstInstance * layout.stride, call.instanceCount * layout.stride);
      } else if (part.version !== version) {
        this.#fill(part, byteOffset, byteLength);
      }
      part.version = version;
    }
    if (!hasInstances) this.#strips.set(key, mesh);
    return mesh.geometry;
  }

  endFrame(): void {
    this.#pool.endFrame();
  }

  /** Frees their data, and keeps them to be filled again. */
  unload(): void {
    for (const { geometry, parts } of this.#pool.all()) {
      geometry.unload();
      for (const part of parts) {
        part.version = 0;
        part.buffer.unload();
        part.buffer.data = new Uint32Array(1);
      }
    }
  }

  #make(call: DrawCall): Mesh {
    const geometry = new Geometry();
    const parts = [...call.vertexBuffers.filter((id) => id >= 0), call.indexBuffer].map((id) => {
      const { attributes, stride, isPerInstance } = this.#buffers[id]!.layout;
      const usage = BufferUsage.COPY_DST | (attributes.length > 0 ? BufferUsage.VERTEX : BufferUsage.INDEX);
      const buffer = new Buffer({ data: new Uint32Array(stride), usage });
      for (const { name, format, components, offset } of attributes) {
        geometry.addAttribute(name, {
          buffer,
          format: `${format}x${components}` as VertexFormat,
          stride,
          offset,
          instance: isPerInstance,
        });
      }
      if (attributes.length === 0) geometry.addIndex(buffer);
      return { id, buffer, version: 0 };
    });
    return { geometry, parts };
  }

  /** PixiJS uploads a buffer again when a lost context comes back, so it needs a copy that lasts. */
  #fill({ id, buffer }: Mesh["parts"][number], byteOffset: number, byteLength: number): void {
    const length = byteLength / Uint32Array.BYTES_PER_ELEMENT;
    const data = buffer.data.length >= length ? buffer.data : new Uint32Array(Math.ceil(1.5 * length));
    data.set(new Uint32Array(this.#buffers[id]!.memory.buffer, byteOffset, length));
    buffer.setDataWithSize(data, length, true);
  }
}
