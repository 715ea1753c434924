// Small effects that the tests share, in Node and in pages.

/** One solid square, 16 wide, that stands still. */
export const SQUARE = {
  name: "square",
  emission: { duration: 0.1, bursts: [{ count: 1 }] },
  life: 100,
  speed: 0,
  size: 16,
  look: { texture: "builtin:square" },
};
export const GLOW = { glow: { threshold: 0.2, strength: 1, spread: 0.1 } };

export function square(changes = {}, around = {}) {
  return { version: 2, ...around, emitters: [{ ...SQUARE, ...changes }] };
}

/** The benchmark's standard load, with about this many particles alive. */
export function standard(count) {
  const emitter = {
    emission: { rate: count / 1.5 },
    life: [1, 2],
    speed: [50, 150],
    gravity: [0, -100],
    drag: 0.5,
    spin: [-90, 90],
    size: { start: [8, 16], end: 2 },
    color: { start: "#ffc83c", end: "#e61e00" },
    alpha: { start: 1, end: 0 },
  };
  return { version: 1, emitters: [emitter] };
}
