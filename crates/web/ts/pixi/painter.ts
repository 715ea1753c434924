import {
  type BindOptions,
  type BLEND_MODES,
  GpuBlendModesToPixi,
  type Renderer,
  State,
  type WebGLRenderer,
  type WebGPURenderer,
} from "pixi.js";

import { CALL_BLENDS } from "../blends.js";
import { type DrawCall, SCENE_COLOR } from "../draw-list.js";
import { warnOnce } from "../error.js";
import type { Instance } from "../instance.js";
import { ListPainter } from "../painter.js";
import type { Target } from "../target.js";
import { blendNumbers } from "../webgl/calls.js";
import type { World } from "../world.js";
import { Geometries } from "./geometries.js";
import { Shaders } from "./shaders.js";
import { Textures } from "./textures.js";

/** PixiJS takes a blend only by name, so ours join its tables. */
const BLEND_NAMES = CALL_BLENDS.map((_, index) => `sparkloom-${index}` as BLEND_MODES);
const GL_BLENDS = Object.fromEntries(CALL_BLENDS.map((blend, index) => [BLEND_NAMES[index]!, blendNumbers(blend)]));
CALL_BLENDS.forEach((blend, index) => (GpuBlendModesToPixi[BLEND_NAMES[index]!] = blend));

const CLEAR_COLOR: [number, number, number, number] = [0, 0, 0, 0];
const painters = new WeakMap<Renderer, PixiPainter>();

/** @internal Nothing, and one warning, if the renderer cannot draw effects. */
export function painterOf(renderer: Renderer): PixiPainter | undefined {
  if (renderer.name !== "webgpu" && (renderer as Partial<WebGLRenderer>).context?.webGLVersion !== 2) {
    warnOnce("effects are not drawn, since PixiJS has neither WebGL2 nor WebGPU here");
    return undefined;
  }
  if (!painters.has(renderer)) painters.set(renderer, new PixiPainter(renderer as WebGLRenderer | WebGPURenderer));
  return painters.get(renderer);
}

/** @internal Makes a draw list's calls through a renderer's own geometries, shaders and targets. */
export class PixiPainter extends ListPainter {
  readonly #renderer: WebGLRenderer | WebGPURenderer;
  readonly #textures: Textures;
  readonly #geometries = new Geometries(this.list.buffers);
  readonly #shaders: Shaders;
  /** What the game was drawing into. */
  readonly #game = {} as BindOptions;
  readonly #state = State.for2d();

  constructor(renderer: WebGLRenderer | WebGPURenderer) {
    super();
    this.#renderer = renderer;
    this.#textures = new Textures(renderer);
    this.#shaders = new Shaders(this.list, renderer.name === "webgpu");
    renderer.runners.postrender.add(this);
    renderer.runners.destroy.add(this);
  }

  draw(world: World, target: Target, instances: readonly Instance[] | undefined): void {
    if (!this.build(world, target, instances)) return;
    const { list } = this;
    const { renderTarget, state } = this.#renderer;
    // The table is made anew with each context.
    const { blendModesMap } = state as unknown as { blendModesMap?: object };
    if (blendModesMap && !Object.hasOwn(blendModesMap, BLEND_NAMES[0]!)) Object.assign(blendModesMap, GL_BLENDS);
    this.#textures.update(list.textures);
    this.#geometries.beginList();

    // A filter's target is not on PixiJS's stack, so `push` and `pop` would not lead back to it.
    renderTarget.getBindState(this.#game);
    let bound = SCENE_COLOR;
    for (let index = 0; index < list.callCount; index++) {
      const call = list.calls[index]!;
      if (call.copiesScene) {
        if (bound !== SCENE_COLOR) this.#bindGame();
        this.#textures.copyScene();
      }
      if (call.target !== bound || call.clears || call.copiesScene) {
        bound = call.target;
        if (bound === SCENE_COLOR) this.#bindGame();
        else renderTarget.bind({ target: this.#textures.target(bound), clear: call.clears, clearColor: CLEAR_COLOR });
      }
      this.#make(call);
    }
  }

  /** PixiJS calls this once a frame's commands have gone to the GPU. */
  postrender(): void {
    this.#textures.endFrame();
    this.#geometries.endFrame();
    this.#shaders.endFrame();
  }

  /** PixiJS calls this as the renderer is destroyed, which deletes all that is left on the GPU. */
  override destroy(): void {
    super.destroy();
    this.#shaders.destroy();
  }

  /** @internal PixiJS keeps an entry for each object that it has ever drawn with, so ours are emptied and used again. */
  protected freeResources(): void {
    this.#geometries.unload();
    this.#textures.unload();
  }

  #bindGame(): void {
    const { renderTarget, stencil } = this.#renderer;
    const { stencilMode, stencilReference } = renderTarget.getGpuRenderTarget(renderTarget.bind(this.#game));
    // On WebGPU a copy ends the pass, and the next would not have a mask's stencil value.
    stencil.setStencilMode(stencilMode, stencilReference);
  }

  #make(call: DrawCall): void {
    const state = this.#state;
    const blend = CALL_BLENDS.indexOf(call.blend);
    state.blendMode = BLEND_NAMES[blend]!;
    // WebGPU's pipelines are kept under this number, which PixiJS has only for its own blends.
    state._blendModeId = blend;
    state.depthTest = call.depth !== "ignore";
    state.depthMask = call.depth === "test-and-write";
    // PixiJS turns the winding over for some targets, and the shader has seen to that already.
    state.clockwiseFrontFace = this.#renderer.renderTarget.isFrontFaceInverted();
    this.#renderer.encoder.draw({
      geometry: this.#geometries.of(call),
      shader: this.#shaders.of(call, this.#textures),
      state,
      start: call.firstIndex,
      size: call.indexCount,
      instanceCount: call.instanceCount,
    });
  }
}
