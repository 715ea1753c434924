// What exact drawing and plain triangles both ask of WebGL.

import type { Blend } from "../blends.js";
import { SparkloomError } from "../error.js";

/** WebGL's own numbers, which are the same in every context. */
const FACTORS = {
  zero: 0,
  one: 1,
  src: 0x300,
  "one-minus-src": 0x301,
  "src-alpha": 0x302,
  "one-minus-src-alpha": 0x303,
  dst: 0x306,
};
const OPERATIONS = { add: 0x8006, "reverse-subtract": 0x800b };

/** @internal The arguments of `blendFuncSeparate`, and then of `blendEquationSeparate`. */
export function blendNumbers({ color, alpha }: Blend): number[] {
  const factors = [color.srcFactor, color.dstFactor, alpha.srcFactor, alpha.dstFactor].map((factor) => FACTORS[factor]);
  return [...factors, OPERATIONS[color.operation], OPERATIONS[alpha.operation]];
}

/** @internal */
export function setBlend(gl: WebGLRenderingContext, { color, alpha }: Blend): void {
  gl.blendFuncSeparate(
    FACTORS[color.srcFactor],
    FACTORS[color.dstFactor],
    FACTORS[alpha.srcFactor],
    FACTORS[alpha.dstFactor],
  );
  gl.blendEquationSeparate(OPERATIONS[color.operation], OPERATIONS[alpha.operation]);
}

/** @internal Has uploads take their bytes as they are. */
export function setPlainUnpacking(gl: WebGLRenderingContext): void {
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}

/** @internal For the texture that is bound. */
export function setSampling(gl: WebGLRenderingContext, magnify: GLenum, minify: GLenum, wrap: GLenum): void {
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
}

/** @internal */
export function linkProgram(gl: WebGLRenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].flatMap((source) => {
    const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return [];
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return [shader];
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
    throw new SparkloomError(`this device cannot compile Sparkloom's shader: ${logs.join("\n")}`);
  }
  for (const shader of shaders) gl.deleteShader(shader);
  return program;
}
