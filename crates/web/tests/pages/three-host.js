import { EffectObject } from "sparkloom/three";
import * as THREE from "three";

export function makeHost(variant, { samples = 0 } = {}) {
  const renderer = new THREE.WebGLRenderer({ stencil: true });
  const isLinear = variant === "linear";
  const target = new THREE.WebGLRenderTarget(1, 1, {
    type: THREE.HalfFloatType,
    depthTexture: new THREE.DepthTexture(),
    samples,
  });
  const output = Object.assign(new THREE.Scene(), { background: target.texture });
  // The background has its colour, so this gives only its depth.
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ colorWrite: false }),
  );

  function show({ world, effect, seed, side, background, depths, camera, center, size }) {
    renderer.setSize(side, side);
    target.setSize(side, side);
    const scene = new THREE.Scene();
    scene.background = Object.assign(new THREE.CanvasTexture(background), {
      colorSpace: THREE.SRGBColorSpace,
      generateMipmaps: false,
      minFilter: THREE.NearestFilter,
      magFilter: THREE.NearestFilter,
    });
    const object = new EffectObject(world, effect, { seed });
    scene.add(object);
    if (depths) scene.add(ground);
    if (depths && !isLinear) {
      object.depthTexture = Object.assign(new THREE.DataTexture(depths, side, side, THREE.RedFormat, THREE.FloatType), {
        needsUpdate: true,
      });
    }
    const eye = camera
      ? new THREE.PerspectiveCamera()
      : new THREE.OrthographicCamera(-size[0] / 2, size[0] / 2, size[1] / 2, -size[1] / 2, -1000, 1000);
    if (camera) {
      eye.applyMatrix4(new THREE.Matrix4().fromArray(camera.view).invert());
      eye.projectionMatrix.fromArray(camera.projection);
    } else {
      eye.position.set(...center, 0);
    }
    return {
      object,
      scene,
      eye,
      render() {
        renderer.setRenderTarget(isLinear ? target : null);
        renderer.render(scene, eye);
        renderer.setRenderTarget(null);
        if (isLinear) renderer.render(output, eye);
      },
      destroy() {
        object.dispose();
        object.depthTexture?.dispose();
        scene.background.dispose();
      },
    };
  }

  return { canvas: renderer.domElement, gl: renderer.getContext(), renderer, target, isYDown: false, show };
}
