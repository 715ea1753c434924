type Listener<T> = (event: T) => void;

/** Something that has events. `Events` gives what each type's listeners are called with. */
export class Listenable<Events> {
  // A list is replaced and never changed, so a listener may add and remove others.
  #listeners: { [Type in keyof Events]?: readonly Listener<Events[Type]>[] } = {};

  /** Calls a listener at each event of a type. */
  on<Type extends keyof Events>(type: Type, listener: Listener<Events[Type]>): this {
    if (typeof listener !== "function") throw new TypeError("a listener must be a function");
    this.#listeners[type] = [...(this.#listeners[type] ?? []), listener];
    return this;
  }

  /** Undoes `on`. */
  off<Type extends keyof Events>(type: Type, listener: Listener<Events[Type]>): this {
    this.#listeners[type] = (this.#listeners[type] ?? []).filter((other) => other !== listener);
    return this;
  }

  /** @internal */
  takeListeners(other: Listenable<Events>): void {
    this.#listeners = other.#listeners;
    other.#listeners = {};
  }

  /** @internal */
  hasListeners(type: keyof Events): boolean {
    return (this.#listeners[type]?.length ?? 0) > 0;
  }

  /** @internal A listener's error is reported as uncaught, and does not keep the rest from being called. */
  dispatch<Type extends keyof Events>(type: Type, event: Events[Type]): void {
    for (const listener of this.#listeners[type] ?? []) {
      try {
        listener(event);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
