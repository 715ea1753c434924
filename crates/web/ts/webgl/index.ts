// Draws Sparkloom's effects with bare WebGL2.

export { type DrawOptions, Painter } from "./painter.js";
export { shaderSource } from "./shader.js";
