// Each engine behind one face.
//
// A host's `show` makes a scene of an effect over a background. A 2D effect is seen with a `center`, whose y is up, and a
// `size`; a 3D one through a `camera`. The scene has `render`, `destroy`, and the engine's `object` if there is one.

export async function makeHost(name) {
  const [engine, variant] = name.split("-");
  return (await import(`./${engine}-host.js`)).makeHost(variant);
}

/** Its pixels from the top left. A WebGL canvas has them only until the page next yields. */
export function readCanvas(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}
