// A world as draw calls of Sparkloom's own shader.

import { type Blend, CALL_BLENDS } from "./blends.js";
import type { Instance } from "./instance.js";
import { type BufferLayout, layout } from "./layout.js";
import { Bytes, Cursor, heap } from "./runtime.js";
import { type Target, toView } from "./target.js";
import * as core from "./wasm/core.js";
import type { World } from "./world.js";

/**
 * As a call's target, this id means your own render target. As a texture, it means your latest copy of that target,
 * filtered.
 */
export const SCENE_COLOR = 0;
/** The id of your texture that has the depth of your opaque scene in its red channel. */
export const SCENE_DEPTH = 1;

const TEXTURE_KINDS = ["none", "image", "table", "byte-target", "half-float-target"] as const;
const DEPTH_MODES = ["ignore", "test", "test-and-write"] as const;
const VERTEX_BUFFERS = 4;
const SHORTFALLS = [
  undefined,
  "an effect's blending is only approximate, since the target cannot be copied",
  "an effect's distortion is not drawn, since the target cannot be copied",
];

/** A texture that calls read or draw into. The bytes are its pixels, first row first; a target has none. */
export class DrawTexture extends Bytes {
  /** Recreate the texture whenever this number differs from the last that you saw for its id. Start from 0. */
  version = 0;
  /**
   * - `none`: the id is not in use, so free your texture for it.
   * - `image`: four bytes a pixel, not an sRGB format. Make its mipmaps; it is trilinear, and repeats.
   * - `table`: four floats a pixel, not filtered.
   * - `byte-target` and `half-float-target`: to be drawn into. They are filtered, and clamped at their edges.
   */
  kind: (typeof TEXTURE_KINDS)[number] = "none";
  width = 0;
  height = 0;
  /** Whether a target needs a depth buffer, of 24 bits or more. */
  hasDepth = false;

  /** @internal */
  override read(cursor: Cursor): void {
    this.version = cursor.word();
    this.kind = TEXTURE_KINDS[cursor.word()]!;
    this.width = cursor.word();
    this.height = cursor.word();
    this.hasDepth = cursor.word() === 1;
    super.read(cursor);
  }
}

/** Vertices, instances or indices. */
export class DrawBuffer extends Bytes {
  /** Upload the buffer whenever this number differs from the last that you saw for its id. Start from 0. */
  version = 0;
  layout: BufferLayout = layout().buffers[0]!;

  /** @internal */
  override read(cursor: Cursor): void {
    this.version = cursor.word();
    this.layout = layout().buffers[cursor.word()]!;
    super.read(cursor);
  }
}

/** Indexed, instanced triangles. Draw them with face culling off. */
export class DrawCall {
  /** The key under which to cache the compiled shader. `DrawList.switches` says how to make it. */
  program = 0;
  /** The id of the texture that it draws into, with a viewport of all of it. */
  target = 0;
  /** Whether you must first copy your own target to your scene colour texture. */
  copiesScene = false;
  /** Whether its target is first cleared to zeros, and its depth to the far plane. Never true for your own target. */
  clears = false;
  blend: Blend = CALL_BLENDS[0]!;
  /** A pixel passes the test if it is no farther away. */
  depth: (typeof DEPTH_MODES)[number] = "ignore";
  indexBuffer = 0;
  firstIndex = 0;
  indexCount = 0;
  /** The first item that the call reads from each per-instance buffer. */
  firstInstance = 0;
  instanceCount = 0;
  /** The ids of the buffers that its attributes are in, with -1 for none. The first has an item for each vertex. */
  readonly vertexBuffers: Int32Array = new Int32Array(VERTEX_BUFFERS);
  /** The id of the texture for each of `DrawList.textureNames`, or -1 if it is not read. */
  readonly textures: Int32Array = new Int32Array(layout().textures.length);
  /** For the shader's `sparkloom_params`. */
  readonly params: Float32Array = new Float32Array(layout().paramCount);

  /** @internal */
  read(cursor: Cursor): void {
    this.program = cursor.word();
    this.target = cursor.word();
    this.copiesScene = cursor.word() === 1;
    this.clears = cursor.word() === 1;
    this.blend = CALL_BLENDS[cursor.word()]!;
    this.depth = DEPTH_MODES[cursor.word()]!;
    this.indexBuffer = cursor.word();
    this.firstIndex = cursor.word();
    this.indexCount = cursor.word();
    this.firstInstance = cursor.word();
    this.instanceCount = cursor.word();
    const { vertexBuffers, textures, params } = this;
    for (let index = 0; index < vertexBuffers.length; index++) vertexBuffers[index] = cursor.word();
    for (let index = 0; index < textures.length; index++) textures[index] = cursor.word();
    const first = cursor.unsigned() / params.BYTES_PER_ELEMENT;
    const { f32 } = heap();
    for (let index = 0; index < params.length; index++) params[index] = f32[first + index]!;
  }
}

/**
 * Everything that you need to draw exactly what the editor shows, for an engine that has no adapter. Keep one for each
 * renderer. After `build`, bring the textures and buffers up to date, and make the calls in order.
 */
export class DrawList {
  /** By their ids. */
  readonly textures: DrawTexture[] = [];
  /** By their ids. */
  readonly buffers: DrawBuffer[] = [];
  /** Only the first `callCount` are to be made. */
  readonly calls: DrawCall[] = [];
  callCount = 0;
  /** Whether the far plane has a depth of 0, and not of 1. That follows from your projection. */
  hasReversedDepth = false;
  /** What could not be drawn exactly on this target, as a sentence to log. */
  shortfall: string | undefined;
  /** Made by the first build, so that a list can be made before the WebAssembly has loaded. */
  #frame: core.Frame | undefined;
  readonly #cursor = new Cursor();

  /** The shader's name for each of a call's `textures`. */
  get textureNames(): readonly string[] {
    return layout().textures;
  }

  /** Lists these instances, each whole and in order, or else the whole world. */
  build(world: World, target: Target, instances?: readonly Instance[]): void {
    // Its first use calls into the module, which nothing may do while the cursor reads.
    layout();
    this.#frame ??= new core.Frame();
    const cursor = this.#cursor.start(this.#frame.build(world.core, toView(world, target, instances)));
    this.hasReversedDepth = cursor.word() === 1;
    this.shortfall = SHORTFALLS[cursor.word()];
    readList(cursor, this.textures, DrawTexture);
    readList(cursor, this.buffers, DrawBuffer);
    this.callCount = readList(cursor, this.calls, DrawCall);
  }

  /** The names of the shader's switches that are on in a program. In GLSL, define each with `SPARKLOOM_` before it. */
  switches(program: number): string[] {
    return this.#frame?.switches(program) ?? [];
  }

  /** @internal Forgets every texture and buffer, for a painter that has freed its own. */
  reset(): void {
    this.#frame?.reset();
    this.textures.length = this.buffers.length = this.callCount = 0;
  }

  destroy(): void {
    this.#frame?.free();
    this.#frame = undefined;
  }
}

/** @internal Reads a count and that many items, into objects that are kept from frame to frame. Gives the count. */
export function readList<Item extends { read(cursor: Cursor): void }>(
  cursor: Cursor,
  items: Item[],
  Kind: new () => Item,
): number {
  const count = cursor.word();
  for (let index = 0; index < count; index++) (items[index] ??= new Kind()).read(cursor);
  return count;
}
