/** What is wrong with an effect, one of its files, a force or a collider. The message has all that the fields have. */
export class SparkloomError extends Error {
  override readonly name = "SparkloomError";
  /** The path of the file, if the fault is in one. */
  file: string | undefined;
  /** Counted from 1. */
  line: number | undefined;
  /** Counted from 1. */
  column: number | undefined;
  /** The field's path, such as `emitters[0].life`. */
  field: string | undefined;
}

/** @internal The WebAssembly makes its errors with this. */
export function problemError(
  message: string,
  file?: string,
  line?: number,
  column?: number,
  field?: string,
): SparkloomError {
  return Object.assign(new SparkloomError(message), { file, line, column, field: field || undefined });
}

/** @internal */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** @internal `what` names the value in the error. */
export function finite(value: number, what: string): number {
  if (Number.isFinite(value)) return value;
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new TypeError(`${what} must be a finite number, not ${shown}`);
}

/** @internal The index of a part of an effect, by its name. */
export function indexOf(names: readonly string[], name: string, kind: string): number {
  const index = names.indexOf(name);
  if (index < 0) throw unknownName(names, name, kind);
  return index;
}

/** @internal */
export function unknownName(names: readonly string[], name: string, kind: string): RangeError {
  return new RangeError(`the effect has no ${kind} called ${JSON.stringify(name)}; it has ${JSON.stringify(names)}`);
}

const warned = new Set<string>();

/** @internal For what would otherwise be said in every frame. */
export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`Sparkloom: ${message}`);
  warned.add(message);
}
