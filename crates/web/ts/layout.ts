// How the shader reads its buffers and textures. The module describes that, so that it is written only there.

import { ensureStarted } from "./runtime.js";
import * as core from "./wasm/core.js";

/** One input of the vertex shader, which reads each as four floats. */
export interface Attribute {
  /** Its name in the shader. */
  readonly name: string;
  readonly location: number;
  readonly format: "float32" | "unorm8" | "unorm16";
  readonly components: number;
  /** Where it is in an item, in bytes. */
  readonly offset: number;
}

/** What a buffer's items are made of. Indices have 32 bits, and no attributes. */
export interface BufferLayout {
  /** The size of an item, in bytes. */
  readonly stride: number;
  /** Whether it has an item for each instance, and not for each vertex. */
  readonly isPerInstance: boolean;
  readonly attributes: readonly Attribute[];
}

/** @internal */
export interface Layout {
  /** By their kinds. */
  readonly buffers: readonly BufferLayout[];
  /** The shader's name for each slot. */
  readonly textures: readonly string[];
  /** How many floats a call's parameters are. */
  readonly paramCount: number;
}

let known: Layout | undefined;

/** @internal */
export function layout(): Layout {
  ensureStarted();
  return (known ??= JSON.parse(core.layout()) as Layout);
}
