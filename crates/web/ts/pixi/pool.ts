/**
 * @internal Things that a draw takes and keeps until the frame is over. WebGPU runs all uploads before any draw, so no two
 * draws of a frame can share a buffer.
 */
export class Pool<Item> {
  readonly #shelves = new Map<number, { items: Item[]; taken: number }>();

  /** One that has not been taken in this frame, if there is any. */
  take(key: number): Item | undefined {
    const shelf = this.#shelves.get(key);
    return shelf && shelf.taken < shelf.items.length ? shelf.items[shelf.taken++] : undefined;
  }

  /** Adds one that is taken. */
  add(key: number, item: Item): Item {
    const shelf = this.#shelves.get(key) ?? { items: [], taken: 0 };
    this.#shelves.set(key, shelf);
    shelf.taken = shelf.items.push(item);
    return item;
  }

  endFrame(): void {
    for (const shelf of this.#shelves.values()) shelf.taken = 0;
  }

  all(): Item[] {
    return [...this.#shelves.values()].flatMap((shelf) => shelf.items);
  }
}
