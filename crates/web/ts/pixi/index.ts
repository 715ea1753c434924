// Plays Sparkloom's effects in PixiJS 8, on WebGL2 and WebGPU. Importing this gives `Assets` the parser "sparkloom".

import { extensions, ExtensionType, type LoaderParser } from "pixi.js";

import { type Effect, loadEffect } from "../effect.js";
import type { LoadOptions } from "../files.js";

export type { PlayOptions } from "../adapters/attachment.js";
export type { FlatCamera } from "../adapters/flat.js";
export { EffectContainer, type EffectContainerOptions } from "./effect-container.js";
export { sharedWorld } from "./shared-world.js";
export { WorldContainer } from "./world-container.js";

const parser: LoaderParser<Effect, LoadOptions> = {
  extension: ExtensionType.LoadParser,
  id: "sparkloom",
  name: "sparkloom",
  load: (url, asset) => loadEffect(url, asset?.data),
  unload: (effect) => effect.destroy(),
};

extensions.add(parser);
