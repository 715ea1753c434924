import glsl from "../wasm/glsl.js";

/** The GLSL ES 3.00 of one stage of a `DrawList`'s program, given its `switches`. Put `#version 300 es` before it. */
export function shaderSource(stage: "vertex" | "fragment", switches: readonly string[]): string {
  const names = stage === "vertex" ? ["VERTEX", ...switches] : switches;
  return names.map((name) => `#define SPARKLOOM_${name}\n`).join("") + glsl;
}
