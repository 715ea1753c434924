// A particle effect for PixiJS 7 and @pixi/particle-emitter 5, exported by Sparkloom.
//
//   const create = await load(PIXI, Emitter);
//   const effect = create(app.stage, x, y);
//   effect.update(seconds);   // each frame; also move(x, y), stop(), isFinished() and destroy()

const parts = /* PARTS */ [];

/** Loads the configs and images from `folder`, and gives a function that starts the effect. */
export async function load(PIXI, Emitter, folder = import.meta.url) {
  if (parseInt(PIXI.VERSION) >= 8) {
    throw new Error(
      `This effect needs PixiJS 7, not ${PIXI.VERSION}. Install pixi.js@7, or export the effect as a sprite sheet.`,
    );
  }
  const url = (file) => new URL(file, new URL(folder, location.href)).href;
  const isImage = (value) => typeof value === "string" && value.endsWith(".png");
  const configs = await Promise.all(
    parts.map(async (part) => {
      const response = await fetch(url(part.file));
      if (!response.ok) throw new Error(`${url(part.file)}: ${response.status}`);
      const text = await response.text();
      const textures = new Map();
      JSON.parse(text, (_, value) => (isImage(value) && textures.set(value), value));
      for (const file of textures.keys()) {
        textures.set(file, await PIXI.Texture.fromURL(url(file)));
        if (part.hard) textures.get(file).baseTexture.scaleMode = PIXI.SCALE_MODES.NEAREST;
      }
      return JSON.parse(text, (_, value) => textures.get(value) ?? value);
    }),
  );
  return (parent, x = 0, y = 0) => {
    const layers = parts.map((part, index) => {
      const container = parent.addChild(new PIXI.Container());
      const emitter = new Emitter(container, { ...configs[index], emit: false });
      return { part, container, emitter, wait: part.start };
    });
    return new Effect(layers, x, y);
  };
}

class Effect {
  constructor(layers, x, y) {
    this.layers = layers;
    this.move(x, y);
    for (const layer of layers) {
      for (let left = layer.part.prewarm; left > 0; left -= 1 / 60) step(layer, Math.min(left, 1 / 60));
    }
  }

  update(seconds) {
    for (const layer of this.layers) step(layer, seconds);
  }

  move(x, y) {
    for (const { part, container, emitter } of this.layers) {
      if (part.follow) container.position.set(x, y);
      else emitter.updateOwnerPos(x, y);
    }
  }

  /** Ends the births. Live particles finish their lives. */
  stop() {
    for (const layer of this.layers) {
      layer.wait = Infinity;
      layer.emitter.emit = false;
    }
  }

  isFinished() {
    return this.layers.every(({ wait, emitter }) => wait === Infinity && !emitter.emit && !emitter.particleCount);
  }

  destroy() {
    for (const { container, emitter } of this.layers.splice(0)) {
      emitter.destroy();
      container.destroy();
    }
  }
}

function step(layer, seconds) {
  let left = seconds;
  while (layer.wait < left) {
    layer.emitter.update(layer.wait);
    left -= layer.wait;
    layer.emitter.emit = true;
    layer.wait = layer.part.period ?? Infinity;
  }
  layer.wait -= left;
  layer.emitter.update(left);
}
