// The canvas, and the effect that plays on it.

import { createWorld, type Effect, type InputValue, type Instance, type World } from "sparkloom";
import { Painter } from "sparkloom/webgl";

import { type Box, StageCamera } from "./camera.js";

/** Between the end of an effect and its replay. */
const REST_SECONDS = 0.4;
/** How much of an effect is played to frame it, and in what steps. */
const [PROBE_SECONDS, PROBE_STEP] = [4, 0.1];
const GRID_PIXELS = 40;

interface Playing {
  readonly effect: Effect;
  readonly camera: StageCamera;
  readonly inputs: Record<string, InputValue>;
  /** How far it circles the origin, for an effect that emits as it moves. */
  readonly orbit: number;
  instance: Instance;
  /** Where it has been dragged to. */
  position?: [number, number];
}

export class Stage {
  speed = 1;
  background = [0, 0, 0];
  hasGrid = false;
  readonly world: World;
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #painter: Painter;
  #playing: Playing | undefined;
  #rested = 0;

  constructor(canvas: HTMLCanvasElement, world: World) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    this.#painter = new Painter(gl);
    this.#gl = gl!;
    this.#canvas = canvas;
    this.world = world;
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => canvas.hasPointerCapture(event.pointerId) && this.#drag(event));
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
  }

  /** Takes the place of the last effect, which is destroyed. Gives half of its longest side. */
  async play(effect: Effect, needsMotion: boolean): Promise<number> {
    const orbit = needsMotion ? (effect.is3D ? 1.2 : 120) : 0;
    const camera = new StageCamera(await probe(effect, orbit), effect.is3D);
    this.#playing?.effect.destroy();
    this.#playing = {
      effect,
      camera,
      orbit,
      inputs: {},
      instance: this.world.spawn(effect, { position: circling(0, orbit) }),
    };
    return camera.reach;
  }

  replay(): void {
    const playing = this.#playing;
    if (!playing) return;
    playing.instance.remove();
    playing.instance = this.world.spawn(playing.effect, {
      position: playing.position ?? circling(0, playing.orbit),
      inputs: playing.inputs,
    });
  }

  setInput(name: string, value: InputValue): void {
    if (!this.#playing) return;
    this.#playing.inputs[name] = value;
    this.#playing.instance.setInput(name, value);
  }

  frame(seconds: number): void {
    const playing = this.#playing;
    if (!playing) return;
    const { instance, orbit, position, camera } = playing;
    instance.moveTo({ position: position ?? circling(instance.time, orbit) });
    this.world.update(seconds * this.speed);
    this.#rested = instance.isAlive ? 0 : this.#rested + seconds;
    if (this.#rested > REST_SECONDS) this.replay();

    const canvas = this.#canvas;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * Math.min(devicePixelRatio, 2))),
    ) as [number, number];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#clear(width, height);
    this.#painter.draw(this.world, { camera: camera.matrices(width / height) });
  }

  /** The grid gives a distortion something to bend. */
  #clear(width: number, height: number): void {
    const gl = this.#gl;
    gl.clearBufferfv(gl.COLOR, 0, [...this.background, 1]);
    if (!this.hasGrid) return;
    const line = [...this.background.map((channel) => channel + (channel < 0.5 ? 0.14 : -0.14)), 1];
    gl.enable(gl.SCISSOR_TEST);
    for (let at = GRID_PIXELS / 2; at < Math.max(width, height); at += GRID_PIXELS) {
      gl.scissor(at, 0, 2, height);
      gl.clearBufferfv(gl.COLOR, 0, line);
      gl.scissor(0, at, width, 2);
      gl.clearBufferfv(gl.COLOR, 0, line);
    }
    gl.disable(gl.SCISSOR_TEST);
  }

  #drag({ movementX, movementY }: PointerEvent): void {
    const playing = this.#playing;
    if (!playing) return;
    const { camera, instance } = playing;
    const { clientWidth, clientHeight } = this.#canvas;
    if (playing.effect.is3D) {
      camera.yaw -= movementX / 150;
      camera.pitch = Math.min(Math.max(camera.pitch + movementY / 150, -1.5), 1.5);
      return;
    }
    const scale = (2 * camera.halfHeight(clientWidth / clientHeight)) / clientHeight;
    const [x, y] = playing.position ?? circling(instance.time, playing.orbit);
    playing.position = [x + movementX * scale, y - movementY * scale];
  }

  #zoom(event: WheelEvent): void {
    event.preventDefault();
    const camera = this.#playing?.camera;
    if (camera) camera.zoom = Math.min(Math.max(camera.zoom * Math.exp(-event.deltaY / 600), 0.1), 20);
  }
}

function circling(seconds: number, radius: number): [number, number] {
  return [radius * Math.cos(2 * seconds), 0.5 * radius * Math.sin(4 * seconds)];
}

/** Plays an effect unseen, and gives the box that it mostly keeps within. */
async function probe(effect: Effect, orbit: number): Promise<Box> {
  const world = await createWorld();
  const instance = world.spawn(effect, { position: circling(0, orbit) });
  const boxes: Box[] = [];
  for (let seconds = 0; seconds < PROBE_SECONDS && instance.isAlive; seconds += PROBE_STEP) {
    instance.moveTo({ position: circling(seconds, orbit) });
    world.update(PROBE_STEP);
    const box = world.bounds();
    if (box) boxes.push(box);
  }
  world.destroy();
  // The last sparks to fade may have fallen far, so the farthest moments are left out.
  const side = (corner: "min" | "max", share: number): Box["min"] =>
    [0, 1, 2].map(
      (axis) =>
        boxes.map((box) => box[corner][axis]!).toSorted((a, b) => a - b)[Math.round(share * (boxes.length - 1))] ?? 0,
    ) as Box["min"];
  return { min: side("min", 0.2), max: side("max", 0.8) };
}
