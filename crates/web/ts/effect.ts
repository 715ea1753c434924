import { messageOf, SparkloomError } from "./error.js";
import { compile, type EffectSource, type LoadOptions } from "./files.js";
import { CHANGE_EVENT } from "./hot.js";
import { Listenable } from "./listeners.js";
import { startRuntime } from "./runtime.js";
import type * as core from "./wasm/core.js";

/** A named value that a game sets while an effect plays. `value` is the file's, so a point has y up. */
export type Input =
  | {
      readonly type: "number";
      readonly name: string;
      readonly value: number;
      readonly min: number;
      readonly max: number;
    }
  | { readonly type: "color"; readonly name: string; readonly value: string }
  | { readonly type: "point"; readonly name: string; readonly value: readonly [number, number, number] };

/** @internal */
export interface EffectInfo {
  readonly name: string;
  readonly is3D: boolean;
  readonly duration: number | null;
  readonly emitters: readonly string[];
  readonly forces: readonly string[];
  readonly cues: readonly string[];
  readonly inputs: readonly Input[];
  readonly warnings: readonly string[];
  readonly hasSoftParticles: boolean;
  /** In the effect's units. */
  readonly glowReach: number;
}

export interface EffectEvents {
  /** The effect has been reloaded or replaced. */
  change: Effect;
  /** A hot reload failed, and the effect plays on unchanged. With no listener, the error is logged to the console. */
  error: Error;
  destroy: Effect;
}

/** @internal What keeps effects' textures on a GPU. Each lets go of all when any effect is destroyed. */
export const painters = new Set<WeakRef<{ release(): void }>>();

/** A loaded effect, which any world can play any number of times. */
export class Effect extends Listenable<EffectEvents> {
  /** @internal */
  info!: EffectInfo;
  #core: core.Effect | undefined;
  #source!: EffectSource;
  #options!: LoadOptions;
  /** The files of its latest load, whether or not that succeeded: mending a missing image must start a reload too. */
  #paths = new Set<string>();
  /** Counts its loads, so that a slow one cannot undo a later one. */
  #loads = 0;
  #isDestroyed = false;

  private constructor() {
    super();
  }

  /** @internal */
  static async load(source: EffectSource, options: LoadOptions): Promise<Effect> {
    await startRuntime(options);
    const effect = new Effect();
    await effect.replace(source, options);
    globalThis.addEventListener?.(CHANGE_EVENT, effect.#onFileChange);
    return effect;
  }

  get name(): string {
    return this.info.name;
  }

  /** Whether it is in metres. In a world of pixels it then needs a `scale`. */
  get is3D(): boolean {
    return this.info.is3D;
  }

  /** The seconds until nothing is left of it, or `Infinity`. */
  get duration(): number {
    return this.info.duration ?? Infinity;
  }

  /** The names of its emitters. */
  get emitters(): readonly string[] {
    return this.info.emitters;
  }

  /** The names of its cues. */
  get cues(): readonly string[] {
    return this.info.cues;
  }

  get inputs(): readonly Input[] {
    return this.info.inputs;
  }

  /** Problems in the effect's files that do not stop it from playing. */
  get warnings(): readonly string[] {
    return this.info.warnings;
  }

  /** @internal */
  get core(): core.Effect {
    if (!this.#core) throw new SparkloomError("the effect has been destroyed");
    return this.#core;
  }

  /**
   * Replaces this effect with another, also in the instances that are playing it. If that fails, the effect is
   * unchanged.
   */
  async replace(source: EffectSource, options: LoadOptions = {}): Promise<void> {
    const load = ++this.#loads;
    this.#paths = new Set();
    const compiled = await compile(source, options, this.#paths);
    if (load !== this.#loads || this.#isDestroyed) return compiled.free();
    this.#core?.free();
    [this.#core, this.#source, this.#options] = [compiled, source, options];
    this.info = JSON.parse(compiled.info()) as EffectInfo;
    this.dispatch("change", this);
  }

  /** Reads its files again. */
  reload(): Promise<void> {
    return this.replace(this.#source, { ...this.#options, request: { ...this.#options.request, cache: "no-cache" } });
  }

  /** Removes the effect from every world, with its instances, and frees its memory and textures. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    globalThis.removeEventListener?.(CHANGE_EVENT, this.#onFileChange);
    this.dispatch("destroy", this);
    this.#core?.free();
    this.#core = undefined;
    for (const painter of painters) if (!painter.deref()) painters.delete(painter);
    for (const painter of painters) painter.deref()?.release();
  }

  readonly #onFileChange = (event: Event): void => {
    const name = (event as CustomEvent<string>).detail;
    if (![...this.#paths].some((path) => path.split("/").at(-1) === name)) return;
    this.reload().catch((error: Error) => {
      if (!this.hasListeners("error")) console.warn(`Sparkloom: ${messageOf(error)}`);
      this.dispatch("error", error);
    });
  };
}

/** Loads an effect with its textures, models and nested effects, which are found relative to it. */
export function loadEffect(source: EffectSource, options: LoadOptions = {}): Promise<Effect> {
  return Effect.load(source, options);
}
