// Effects in Phaser's loader and cache.

import Phaser from "phaser";

import { type Effect, loadEffect } from "../effect.js";
import { messageOf, SparkloomError } from "../error.js";
import type { LoadOptions } from "../files.js";

const CACHE = "sparkloom";

/** The effect that `load.sparkloom` has loaded under a key. Removing it from `cache.custom.sparkloom` destroys it. */
export function getEffect(scene: Phaser.Scene, key: string): Effect {
  const effect = cacheOf(scene.sys.game).get(key) as Effect | undefined;
  if (!effect) throw new SparkloomError(`no effect has been loaded under the key ${JSON.stringify(key)}`);
  return effect;
}

/** @internal */
export class EffectFile extends Phaser.Loader.File {
  /** Why it failed, for listeners of the loader's `loaderror`. */
  error: unknown;
  readonly #options: LoadOptions | undefined;

  constructor(
    loader: Phaser.Loader.LoaderPlugin,
    key: string,
    url: string | undefined,
    options: LoadOptions | undefined,
  ) {
    super(loader, {
      type: CACHE,
      cache: cacheOf(loader.systems.game),
      extension: "json",
      key,
      ...(url !== undefined && { url }),
    });
    this.#options = options;
  }

  override load(): void {
    this.state = Phaser.Loader.FILE_LOADING;
    this.src = Phaser.Loader.GetURL(this, this.loader.baseURL);
    const finish = (succeeded: boolean): void => {
      this.state = succeeded ? Phaser.Loader.FILE_LOADED : Phaser.Loader.FILE_ERRORED;
      // The scene may have ended meanwhile.
      (this.loader as Phaser.Loader.LoaderPlugin | null)?.nextFile(this, succeeded);
    };
    loadEffect(this.src, this.#options).then(
      (effect) => {
        this.data = effect;
        finish(true);
      },
      (error: unknown) => {
        this.error = error;
        console.warn(`Sparkloom: ${messageOf(error)}`);
        finish(false);
      },
    );
  }
}

function cacheOf(game: Phaser.Game): Phaser.Cache.BaseCache {
  const known = (game.cache.custom as unknown as Partial<Record<string, Phaser.Cache.BaseCache>>)[CACHE];
  if (known) return known;
  const cache = game.cache.addCustom(CACHE);
  // The cache is emptied, with no event, before the game says that it is destroyed.
  const effects = new Set<Effect>();
  cache.events.on(Phaser.Cache.Events.ADD, (_cache: unknown, _key: string, effect: Effect) => effects.add(effect));
  cache.events.on(Phaser.Cache.Events.REMOVE, (_cache: unknown, _key: string, effect: Effect) => {
    effects.delete(effect);
    effect.destroy();
  });
  game.events.once(Phaser.Core.Events.DESTROY, () => effects.forEach((effect) => effect.destroy()));
  return cache;
}
