// What the stage looks at, and from where.

import type { Camera } from "sparkloom";

export interface Box {
  min: [number, number, number];
  max: [number, number, number];
}

/** The tangent of half the field of view. */
const SPREAD = Math.tan((20 * Math.PI) / 180);
const MARGIN = 1.25;

/** Flat for a 2D effect, and on an orbit for a 3D one. */
export class StageCamera {
  yaw = 0.5;
  pitch = 0.3;
  zoom = 1;
  readonly #is3D: boolean;
  readonly #center: number[];
  readonly #half: number[];

  constructor({ min, max }: Box, is3D: boolean) {
    this.#is3D = is3D;
    this.#center = min.map((low, axis) => (low + max[axis]!) / 2);
    // A tiny effect is not blown up beyond recognition.
    this.#half = min.map((low, axis) => Math.max((max[axis]! - low) / 2, is3D ? 0.2 : 40));
  }

  /** Half of the effect's longest side. */
  get reach(): number {
    return Math.max(...this.#half);
  }

  /** Half the height of what is shown at the centre. */
  halfHeight(aspect: number): number {
    const [width = 0, height = 0, depth = 0] = this.#half;
    return (Math.max(height, (this.#is3D ? Math.max(width, depth) : width) / aspect) * MARGIN) / this.zoom;
  }

  matrices(aspect: number): Camera {
    const half = this.halfHeight(aspect);
    const [yaw, pitch] = this.#is3D ? [this.yaw, this.pitch] : [0, 0];
    const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    const up = [-Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), -Math.cos(yaw) * Math.sin(pitch)];
    const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    const distance = this.#is3D ? half / SPREAD : 0;
    const along = (axis: number[]): number => -axis.reduce((sum, part, index) => sum + part * this.#center[index]!, 0);
    const view = [
      ...[0, 1, 2].flatMap((axis) => [right[axis]!, up[axis]!, back[axis]!, 0]),
      along(right),
      along(up),
      along(back) - distance,
      1,
    ];
    const scale = this.#is3D ? 1 / SPREAD : 1 / half;
    const depth = this.#is3D ? [0, 0, -1, -1, 0, 0, -distance / 50, 0] : [0, 0, -1e-4 / half, 0, 0, 0, 0, 1];
    return { view, projection: [scale / aspect, 0, 0, 0, 0, scale, 0, 0, ...depth] };
  }
}
