import {
  type BufferGeometry,
  Camera,
  Color,
  ColorManagement,
  type Fog,
  type FogExp2,
  LinearSRGBColorSpace,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Scene,
  SRGBColorSpace,
  type Texture,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

import { type DrawCall, SCENE_COLOR } from "../draw-list.js";
import { warnOnce } from "../error.js";
import type { Instance } from "../instance.js";
import { ListPainter } from "../painter.js";
import type { Target } from "../target.js";
import type { World } from "../world.js";
import { Geometries } from "./geometries.js";
import { Materials } from "./materials.js";
import { Textures } from "./textures.js";

/** @internal What a painter reads of an object. */
export interface Drawn {
  readonly world: World;
  readonly depthTexture: Texture | null;
  readonly material: MeshBasicMaterial;
}

const ALL_INDICES = { start: 0, count: Infinity };
const painters = new WeakMap<WebGLRenderer, ThreePainter>();
const [view, color, savedClear] = [new Matrix4(), new Color(), new Color()];
/** The shader has a camera of its own, and an object at the origin keeps three.js from turning the winding over. */
const [NO_CAMERA, NO_SCENE, AT_ORIGIN] = [new Camera(), new Scene(), new Mesh()];

/** @internal Nothing, and one warning, if the renderer cannot draw effects. */
export function painterOf(renderer: WebGLRenderer): ThreePainter | undefined {
  if (!("isWebGLRenderer" in renderer)) {
    warnOnce("effects are not drawn, since three.js's WebGPURenderer cannot run their shader");
    return undefined;
  }
  if (renderer.capabilities.reversedDepthBuffer || renderer.capabilities.logarithmicDepthBuffer) {
    warnOnce("effects are hidden wrongly by solid things, since the depth buffer is reversed or logarithmic");
  }
  if (!painters.has(renderer)) painters.set(renderer, new ThreePainter(renderer));
  return painters.get(renderer);
}

/** @internal Makes a draw list's calls through a renderer's own geometries, materials and targets, in the midst of its frame. */
export class ThreePainter extends ListPainter {
  readonly #renderer: WebGLRenderer;
  readonly #textures: Textures;
  readonly #geometries: Geometries;
  readonly #materials = new Materials(this.list);
  readonly #camera = { view: view.elements, projection: view.elements, hasUnsignedDepth: false };
  readonly #fog = { color: [0, 0, 0], near: 0, far: 0, density: undefined as number | undefined };
  readonly #tint = [1, 1, 1, 1];
  readonly #target: Target = {
    tint: this.#tint,
    width: 1,
    height: 1,
    camera: this.#camera,
    hasDepthBuffer: true,
    hasSceneColor: true,
  };
  /** The game's own target, and what it draws into of that. */
  #bound: WebGLRenderTarget | null = null;
  #cubeFace = 0;
  #mipmapLevel = 0;
  readonly #viewport = new Vector4();
  /** Solid things are drawn first, so one copy of their depth serves a camera for a whole frame. */
  readonly #depthCopy = { frame: -1, camera: NO_CAMERA, texture: null as Texture | null };

  constructor(renderer: WebGLRenderer) {
    super();
    this.#renderer = renderer;
    this.#textures = new Textures(renderer);
    this.#geometries = new Geometries(renderer.getContext() as WebGL2RenderingContext, this.list.buffers);
    renderer.domElement.addEventListener("webglcontextlost", () => this.freeResources());
  }

  draw(
    object: Drawn,
    instances: readonly Instance[] | undefined,
    sceneFromWorld: Matrix4,
    scene: Scene,
    camera: Camera,
  ): void {
    const { world, depthTexture, material } = object;
    const renderer = this.#renderer;
    this.#bound = renderer.getRenderTarget();
    this.#cubeFace = renderer.getActiveCubeFace();
    this.#mipmapLevel = renderer.getActiveMipmapLevel();
    // Each eye of an array camera has its own.
    if (camera.viewport) this.#viewport.copy(camera.viewport).round();
    else renderer.getCurrentViewport(this.#viewport);
    if (this.#viewport.z < 1 || this.#viewport.w < 1) return;

    const depth = isSoft(world, instances) ? (depthTexture ?? this.#bound?.depthTexture ?? null) : null;
    material.color.getRGB(color, SRGBColorSpace);
    color.toArray(this.#tint)[3] = material.opacity;
    if (!this.build(world, this.#describe(sceneFromWorld, scene, camera, !!depth), instances)) return;
    const { list } = this;
    this.#textures.sceneDepth = depth && depth === this.#bound?.depthTexture ? this.#copyDepth(camera) : depth;
    this.#textures.update(list.textures);
    for (let index = 0; index < list.callCount; index++) {
      const geometry = this.#geometries.add(list.calls[index]!);
      if (geometry) this.#introduce(geometry);
    }

    let target = SCENE_COLOR;
    for (let index = 0; index < list.callCount; index++) {
      const call = list.calls[index]!;
      if (call.copiesScene) this.#copyScene();
      if (call.target !== target || call.copiesScene) this.#bind((target = call.target));
      if (call.clears) this.#clear();
      this.#make(call, material);
    }
  }

  /** @internal */
  protected freeResources(): void {
    this.#materials.dropTextures();
    this.#geometries.free();
    this.#textures.free();
    this.#depthCopy.frame = -1;
  }

  #describe(sceneFromWorld: Matrix4, scene: Scene, camera: Camera, hasSceneDepth: boolean): Target {
    const target = this.#target;
    const bound = this.#bound;
    // three.js encodes colours for the canvas and for a headset. Any other target holds its working space.
    const space = !bound
      ? this.#renderer.outputColorSpace
      : "isXRRenderTarget" in bound
        ? bound.texture.colorSpace
        : ColorManagement.workingColorSpace;
    target.width = this.#viewport.z;
    target.height = this.#viewport.w;
    target.isLinear = space === LinearSRGBColorSpace;
    target.hasSceneDepth = hasSceneDepth;
    view.multiplyMatrices(camera.matrixWorldInverse, sceneFromWorld);
    this.#camera.projection = camera.projectionMatrix.elements;

    const fog = scene.fog as Partial<Fog & FogExp2> | null | undefined;
    target.fog = fog ? this.#fog : undefined;
    if (fog) {
      fog.color!.getRGB(color, space);
      color.toArray(this.#fog.color);
      this.#fog.near = fog.near ?? 0;
      this.#fog.far = fog.far ?? 0;
      this.#fog.density = fog.density;
    }
    return target;
  }

  #make(call: DrawCall, own: Material): void {
    const material = this.#materials.of(call, call.target === SCENE_COLOR ? own : undefined, this.#textures);
    this.#renderer.renderBufferDirect(NO_CAMERA, NO_SCENE, this.#geometries.of(call), material, AT_ORIGIN, ALL_INDICES);
  }

  #bind(target: number): void {
    if (target !== SCENE_COLOR) return this.#renderer.setRenderTarget(this.#textures.target(target));
    this.#renderer.setRenderTarget(this.#bound, this.#cubeFace, this.#mipmapLevel);
    this.#renderer.state.viewport(this.#viewport);
  }

  #clear(): void {
    const renderer = this.#renderer;
    const alpha = renderer.getClearAlpha();
    renderer.getClearColor(savedClear);
    renderer.setClearColor(0, 0);
    renderer.state.buffers.color.setMask(true);
    renderer.state.buffers.depth.setMask(true);
    renderer.clear(true, true, false);
    renderer.setClearColor(savedClear, alpha);
  }

  #copyScene(): void {
    this.#bind(SCENE_COLOR);
    if (this.#bound?.samples) this.#renderAside(NO_CAMERA);
    this.#textures.copyScene(this.#bound, this.#viewport);
  }

  #copyDepth(camera: Camera): Texture | null {
    const copy = this.#depthCopy;
    const { render } = this.#renderer.info;
    if (copy.frame === render.frame && copy.camera === camera) return copy.texture;
    if (this.#bound?.samples) this.#renderAside(NO_CAMERA);
    copy.texture = this.#textures.copyDepth(this.#bound!.depthTexture!, this.#viewport);
    copy.frame = render.frame;
    copy.camera = camera;
    this.#bind(SCENE_COLOR);
    return copy.texture;
  }

  /** three.js learns of a geometry's buffers only when it finds the geometry in a scene. */
  #introduce(geometry: BufferGeometry): void {
    const mesh = new Mesh(geometry, new MeshBasicMaterial({ visible: false }));
    mesh.frustumCulled = false;
    geometry.boundingSphere = AT_ORIGIN.geometry.boundingSphere;
    this.#renderAside(mesh);
  }

  /** Renders something that draws nothing. That also resolves a multisampled target, so that its textures can be read. */
  #renderAside(object: Object3D): void {
    const renderer = this.#renderer;
    const { autoClear, info, xr } = renderer;
    const [autoReset, isXrEnabled] = [info.autoReset, xr.enabled];
    renderer.autoClear = info.autoReset = xr.enabled = false;
    renderer.render(object, NO_CAMERA);
    [renderer.autoClear, info.autoReset, xr.enabled] = [autoClear, autoReset, isXrEnabled];
    this.#bind(SCENE_COLOR);
  }
}

function isSoft(world: World, instances: readonly Instance[] | undefined): boolean {
  if (instances) return instances[0]!.effect.info.hasSoftParticles;
  for (const effect of world.effects.keys()) if (effect.info.hasSoftParticles) return true;
  return false;
}
