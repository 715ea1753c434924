import { GlProgram, GpuProgram, Shader, type TextureSource, TextureStyle, UniformGroup } from "pixi.js";

import type { DrawCall, DrawList } from "../draw-list.js";
import wgsl from "../wasm/wgsl.js";
import { shaderSource } from "../webgl/shader.js";
import { Pool } from "./pool.js";

/** The bindings of `sparkloom.wgsl` that come before its textures. */
const [PARAMS, REPEATING, CLAMPING] = ["sparkloom_params", "sparkloom_repeating", "sparkloom_clamping"];

/** @internal Sparkloom's shader as PixiJS's own, for either of its renderers. */
export class Shaders {
  readonly #list: DrawList;
  readonly #isWebGpu: boolean;
  readonly #programs: ({ glProgram: GlProgram } | { gpuProgram: GpuProgram })[] = [];
  readonly #pool = new Pool<Shader>();
  readonly #samplers = {
    [REPEATING]: new TextureStyle({ scaleMode: "linear", addressMode: "repeat" }),
    [CLAMPING]: new TextureStyle({ scaleMode: "linear", addressMode: "clamp-to-edge" }),
  };

  constructor(list: DrawList, isWebGpu: boolean) {
    this.#list = list;
    this.#isWebGpu = isWebGpu;
  }

  /** One with the call's parameters and textures. */
  of(call: DrawCall, textures: { get(id: number): TextureSource }): Shader {
    const shader = this.#pool.take(call.program) ?? this.#pool.add(call.program, this.#make(call, textures.get(-1)));
    const params = shader.resources[PARAMS] as UniformGroup;
    (params.uniforms[PARAMS] as Float32Array).set(call.params);
    params.update();
    const names = this.#list.textureNames;
    for (let slot = 0; slot < names.length; slot++) shader.resources[names[slot]!] = textures.get(call.textures[slot]!);
    return shader;
  }

  endFrame(): void {
    this.#pool.endFrame();
  }

  /** PixiJS's blank texture would otherwise hold on to them. */
  destroy(): void {
    for (const shader of this.#pool.all()) shader.destroy();
  }

  #make(call: DrawCall, blank: TextureSource): Shader {
    const program = (this.#programs[call.program] ??= this.#isWebGpu ? this.#gpuProgram(call) : this.#glProgram(call));
    const params = {
      value: new Float32Array(call.params.length),
      type: "vec4<f32>",
      size: call.params.length / 4,
    } as const;
    const resources = {
      [PARAMS]: new UniformGroup({ [PARAMS]: params }),
      ...Object.fromEntries(this.#list.textureNames.map((name) => [name, blank])),
      ...(this.#isWebGpu && this.#samplers),
    };
    return new Shader({ ...program, resources });
  }

  #glProgram({ program }: DrawCall): { glProgram: GlProgram } {
    const source = (stage: "vertex" | "fragment"): string =>
      `#version 300 es\n${shaderSource(stage, this.#list.switches(program))}`;
    const options = { name: "sparkloom", vertex: source("vertex"), fragment: source("fragment") };
    return { glProgram: GlProgram.from({ ...options, preferredFragmentPrecision: "highp" }) };
  }

  #gpuProgram({ program, vertexBuffers }: DrawCall): { gpuProgram: GpuProgram } {
    const list = this.#list;
    const on = list.switches(program);
    const switches = /^\/\/ Switches: (.*)$/m.exec(wgsl)![1]!.split(" ");
    const attributes = [...vertexBuffers].flatMap((id) => list.buffers[id]?.layout.attributes ?? []);
    const source = `${wgsl}
      ${switches.map((name) => `const ${name} = ${on.includes(name)};`).join("\n")}
      @vertex fn vertex_main(${attributes.map(({ name, location }) => `@location(${location}) ${name}: vec4f`).join(", ")}) -> ExtendedVaryings {
        var all: Attributes;
        ${attributes.map(({ name }) => `all.${name.replace("sparkloom_", "")} = ${name};`).join("\n")}
        return sparkloom_vertex(all);
      }`;
    // The first texture is the material table, whose floats cannot be filtered.
    const textures = list.textureNames.map(
      (_, slot) => ({ texture: { sampleType: slot === 0 ? "unfilterable-float" : "float" } }) as const,
    );
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const entries = [{ buffer: {} }, { sampler: {} }, { sampler: {} }, ...textures].map((entry, binding) => ({
      ...entry,
      binding,
      visibility,
    }));
    const [vertex, fragment] = [
      { source, entryPoint: "vertex_main" },
      { source, entryPoint: "fragment_main" },
    ];
    return { gpuProgram: GpuProgram.from({ name: "sparkloom", vertex, fragment, gpuLayout: [entries] }) };
  }
}
