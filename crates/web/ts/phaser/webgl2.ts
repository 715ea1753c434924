// Phaser on a WebGL2 context.

import Phaser from "phaser";

/**
 * Spread this into a game's config, to draw effects exactly. By itself Phaser asks for WebGL 1, where they are plain
 * triangles. In a browser without WebGL2 it leaves the choice to Phaser.
 */
export function webgl2Config(attributes: WebGLContextAttributes = {}): Phaser.Types.Core.GameConfig {
  const canvas = document.createElement("canvas");
  // What Phaser asks for by default.
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: true, depth: true, stencil: true, ...attributes });
  if (!gl) return { type: Phaser.AUTO };
  allowDerivatives(gl);
  // Phaser's types know only of a 2D context here.
  return { type: Phaser.WEBGL, canvas, context: gl as never };
}

const DERIVATIVES = /^\s*#extension GL_OES_standard_derivatives.*/gm;
// GLSL ES 1.00's words, in 3.00. Phaser has variables called `sample`, which is reserved there, and `texture`, for
// whose sake `texture2D` is no macro.
const COMMON = `#version 300 es
highp vec4 texture2D(sampler2D image, highp vec2 uv) { return texture(image, uv); }
`;
const VERTEX = `${COMMON}#define attribute in
#define varying out
`;
const FRAGMENT = `${COMMON}#define varying in
#define sample sparkloomSample
out highp vec4 sparkloomFragColor;
#define gl_FragColor sparkloomFragColor
`;

/**
 * Phaser's gradients, noise normal maps and `smoothPixelArt` use an extension that WebGL2 lacks. There derivatives are
 * part of GLSL ES 3.00, so a program that asks for them is compiled again as that.
 */
function allowDerivatives(gl: WebGL2RenderingContext): void {
  const link = gl.linkProgram.bind(gl);
  const sourceOf = (shader: WebGLShader): string => gl.getShaderSource(shader) ?? "";
  gl.linkProgram = (program) => {
    const shaders = gl.getAttachedShaders(program) ?? [];
    if (shaders.some((shader) => sourceOf(shader).search(DERIVATIVES) >= 0)) {
      for (const shader of shaders) {
        const prelude = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? VERTEX : FRAGMENT;
        gl.shaderSource(shader, prelude + sourceOf(shader).replace(DERIVATIVES, ""));
        gl.compileShader(shader);
      }
    }
    link(program);
  };
}
