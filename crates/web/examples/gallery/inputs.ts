// An effect's inputs as sliders.

import type { Effect, Input, InputValue } from "sparkloom";

import { byId, make } from "./page.js";

/** `reach` is how far a point can be moved along each axis. */
export function showInputs(effect: Effect, reach: number, set: (name: string, value: InputValue) => void): void {
  const rows = (input: Input): HTMLElement[] => {
    const { name } = input;
    if (input.type === "number") return [slider(name, input.value, input.min, input.max, (value) => set(name, value))];
    if (input.type === "color") {
      const picker = make("input", { type: "color", value: input.value });
      picker.addEventListener("input", () => set(name, picker.value));
      return [make("label", {}, name, picker)];
    }
    const point: [number, number, number] = [...input.value];
    return (effect.is3D ? ["x", "y", "z"] : ["x", "y"]).map((letter, axis) =>
      slider(`${name} ${letter}`, point[axis]!, point[axis]! - reach, point[axis]! + reach, (value) => {
        point[axis] = value;
        set(name, point);
      }),
    );
  };
  byId("inputs").replaceChildren(make("h3", {}, "Inputs"), ...effect.inputs.flatMap(rows));
  byId("inputs").hidden = effect.inputs.length === 0;
}

function slider(label: string, value: number, min: number, max: number, set: (value: number) => void): HTMLElement {
  const shown = (number: number): string => String(Number(number.toFixed(max - min > 50 ? 0 : 2)));
  const range = make("input", { type: "range", min: String(min), max: String(max), step: "any", value: String(value) });
  const output = make("output", {}, shown(value));
  range.addEventListener("input", () => {
    output.value = shown(range.valueAsNumber);
    set(range.valueAsNumber);
  });
  return make("label", {}, label, range, output);
}
