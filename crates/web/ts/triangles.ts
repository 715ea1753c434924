// A world as plain triangles.

import { type Blend, TRIANGLE_BLENDS } from "./blends.js";
import { readList } from "./draw-list.js";
import type { Instance } from "./instance.js";
import { Bytes, Cursor } from "./runtime.js";
import { toView, type View } from "./target.js";
import * as core from "./wasm/core.js";
import type { World } from "./world.js";

/** Pixels to upload, as they are, the first time that their id is seen: four bytes each, in rows from the top left. */
export class TriangleTexture extends Bytes {
  id = 0;
  width = 0;
  height = 0;
  /** Whether to sample the texture with nearest filtering, instead of linear. */
  isNearest = false;
}

/** One draw call: triangles with one texture and one blend. They may wind either way. */
export class TriangleBatch {
  blend: Blend = TRIANGLE_BLENDS[0]!;
  readonly texture: TriangleTexture = new TriangleTexture();
  /**
   * 20 bytes each: two floats, in pixels right and down from the picture's top left; four bytes of sRGB colour and
   * opacity, which multiply the texture; and two floats of uv.
   */
  readonly vertices: Bytes = new Bytes();
  /** Three of 16 bits for each triangle. */
  readonly indices: Bytes = new Bytes();

  /** @internal */
  read(cursor: Cursor): void {
    const { texture } = this;
    this.blend = TRIANGLE_BLENDS[cursor.word()]!;
    texture.id = cursor.word();
    texture.width = cursor.word();
    texture.height = cursor.word();
    texture.isNearest = cursor.word() === 1;
    texture.read(cursor);
    this.vertices.read(cursor);
    this.indices.read(cursor);
  }
}

/**
 * For a renderer that cannot run Sparkloom's shader. Each material is approximated by a plain sprite. Reuse the same
 * object for every frame.
 */
export class Triangles {
  /** In drawing order. Only the first `batchCount` are to be drawn. */
  readonly batches: TriangleBatch[] = [];
  batchCount = 0;
  /** The most vertices in a batch, from 4 to 65535. */
  batchLimit = 65535;
  #core: core.Triangles | undefined;
  readonly #cursor = new Cursor();

  /** Lists these instances, each whole and in order, or else the whole world. */
  build(world: World, view: View, instances?: readonly Instance[]): void {
    (this.#core ??= new core.Triangles()).set_batch_limit(this.batchLimit);
    const cursor = this.#cursor.start(this.#core.build(world.core, toView(world, view, instances)));
    this.batchCount = readList(cursor, this.batches, TriangleBatch);
  }

  /** Whether a texture may be drawn again. If not, its upload can be freed. */
  keepsTexture(id: number): boolean {
    return this.#core?.keeps(id) ?? false;
  }

  destroy(): void {
    this.#core?.free();
    this.#core = undefined;
  }
}
