import { Ticker, UPDATE_PRIORITY } from "pixi.js";

import { World } from "../world.js";

let world: World | undefined;
/** The time that has passed and has not been played. */
let owed: number | undefined;

/** The world that containers play in unless they are given another. It has y down, and `Ticker.shared` keeps its time. */
export function sharedWorld(): World {
  if (!world) {
    world = new World(true).on("destroy", () => {
      Ticker.shared.remove(tick);
      world = owed = undefined;
    });
    Ticker.shared.add(tick, undefined, UPDATE_PRIORITY.HIGH);
  }
  return world;
}

/**
 * @internal Plays the time that is owed. Containers call this just before they are drawn. An application's ticker may run
 * before the shared one, and an effect that was played at the tick would then trail a frame behind what it is fixed to.
 */
export function catchUp(): void {
  const seconds = owed;
  owed = undefined;
  if (seconds !== undefined) world?.update(seconds);
}

function tick({ deltaMS }: Ticker): void {
  // Nothing has drawn it since the last tick.
  catchUp();
  owed = deltaMS / 1000;
}
