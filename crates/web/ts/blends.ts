// The blends of draw calls and of plain triangles, in WebGPU's words.

export type BlendFactor = "zero" | "one" | "src" | "one-minus-src" | "src-alpha" | "one-minus-src-alpha" | "dst";

export interface BlendComponent {
  readonly srcFactor: BlendFactor;
  readonly dstFactor: BlendFactor;
  readonly operation: "add" | "reverse-subtract";
}

/** A `GPUBlendState`. Equal blends are the same object. */
export interface Blend {
  readonly color: BlendComponent;
  readonly alpha: BlendComponent;
}

function sum(srcFactor: BlendFactor, dstFactor: BlendFactor): BlendComponent {
  return { srcFactor, dstFactor, operation: "add" };
}

const OVER = sum("one", "one-minus-src-alpha");
const KEEP = sum("zero", "one");
const REPLACE = sum("one", "zero");
const over = { color: OVER, alpha: OVER };
const screen = { color: sum("one", "one-minus-src"), alpha: OVER };
const subtract: Blend = { color: { ...sum("one", "one"), operation: "reverse-subtract" }, alpha: OVER };

/** @internal In the order of core's `BlendMode`. */
export const CALL_BLENDS: readonly Blend[] = [
  over,
  { color: sum("zero", "src"), alpha: OVER },
  screen,
  subtract,
  { color: OVER, alpha: KEEP },
  { color: REPLACE, alpha: REPLACE },
  { color: KEEP, alpha: REPLACE },
];

/** @internal In the order of `BLENDS` in `triangles.rs`. */
export const TRIANGLE_BLENDS: readonly Blend[] = [
  { color: sum("src-alpha", "one-minus-src-alpha"), alpha: OVER },
  { color: sum("src-alpha", "one"), alpha: KEEP },
  over,
  { color: sum("dst", "one-minus-src-alpha"), alpha: OVER },
  screen,
  subtract,
];
