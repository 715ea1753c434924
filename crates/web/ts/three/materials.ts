import {
  AddEquation,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  type Material,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  RawShaderMaterial,
  ReverseSubtractEquation,
  SrcAlphaFactor,
  SrcColorFactor,
  type Texture,
  ZeroFactor,
} from "three";

import type { DrawCall, DrawList } from "../draw-list.js";
import { shaderSource } from "../webgl/shader.js";

const FACTORS = {
  zero: ZeroFactor,
  one: OneFactor,
  src: SrcColorFactor,
  "one-minus-src": OneMinusSrcColorFactor,
  "src-alpha": SrcAlphaFactor,
  "one-minus-src-alpha": OneMinusSrcAlphaFactor,
  dst: DstColorFactor,
};
const OPERATIONS = { add: AddEquation, "reverse-subtract": ReverseSubtractEquation };
const STENCIL_KEYS = [
  "stencilFunc",
  "stencilRef",
  "stencilFuncMask",
  "stencilWriteMask",
  "stencilFail",
  "stencilZFail",
  "stencilZPass",
] as const;
const PARAMS = "sparkloom_params";

/** @internal Sparkloom's shader as three.js's materials: one for each program. */
export class Materials {
  readonly #list: DrawList;
  readonly #own: RawShaderMaterial[] = [];

  constructor(list: DrawList) {
    this.#list = list;
  }

  /** `own` is the object's, for a call that draws into the game's target. */
  of(call: DrawCall, own: Material | undefined, textures: { get(id: number): Texture | null }): RawShaderMaterial {
    const material = (this.#own[call.program] ??= this.#make(call.program));
    const { color, alpha } = call.blend;
    material.blendSrc = FACTORS[color.srcFactor];
    material.blendDst = FACTORS[color.dstFactor];
    material.blendEquation = OPERATIONS[color.operation];
    material.blendSrcAlpha = FACTORS[alpha.srcFactor];
    material.blendDstAlpha = FACTORS[alpha.dstFactor];
    material.blendEquationAlpha = OPERATIONS[alpha.operation];
    material.depthTest = call.depth !== "ignore" && own?.depthTest !== false;
    material.depthWrite = call.depth === "test-and-write";
    // This is three.js's switch for the whole stencil test.
    material.stencilWrite = own?.stencilWrite ?? false;
    if (own?.stencilWrite) for (const key of STENCIL_KEYS) material[key] = own[key] as never;

    material.uniforms[PARAMS]!.value = call.params;
    const names = this.#list.textureNames;
    for (let slot = 0; slot < names.length; slot++)
      material.uniforms[names[slot]!]!.value = textures.get(call.textures[slot]!);
    material.uniformsNeedUpdate = true;
    return material;
  }

  /** Or they would keep the textures' pixels. */
  dropTextures(): void {
    this.#own.forEach((material) => Object.values(material.uniforms).forEach((uniform) => (uniform.value = null)));
  }

  #make(program: number): RawShaderMaterial {
    const switches = this.#list.switches(program);
    return new RawShaderMaterial({
      name: "sparkloom",
      glslVersion: GLSL3,
      vertexShader: shaderSource("vertex", switches),
      fragmentShader: shaderSource("fragment", switches),
      uniforms: Object.fromEntries([PARAMS, ...this.#list.textureNames].map((name) => [name, { value: null }])),
      side: DoubleSide,
      blending: CustomBlending,
      transparent: true,
    });
  }
}
