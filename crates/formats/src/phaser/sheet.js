// A baked effect for Phaser 3.60 and later, exported by Sparkloom.
//
//   preload() { fx.preload(this); }
//   create() { const effect = fx.create(this, x, y); }   // move(x, y), stop(), isFinished(), destroy()

const sheet = /* DATA */ null;

/** Queues the images, from `folder` or else from beside this module. */
export function preload(scene, folder = import.meta.url) {
  for (const page of sheet.layers.flatMap((layer) => layer.pages)) {
    scene.load.image(page, new URL(encodeURIComponent(page), new URL(folder, location.href)).href);
  }
}

/** Starts the effect in a scene. */
export function create(scene, x = 0, y = 0) {
  for (const { pages } of sheet.layers) {
    sheet.frames.forEach(([page, left, top], index) => {
      const texture = scene.textures.get(pages[page]);
      if (sheet.hard) texture.setFilter(1);
      if (!texture.has(index)) texture.add(index, 0, left, top, ...sheet.size);
    });
  }
  return new Effect(scene, x, y);
}

class Effect {
  constructor(scene, x, y) {
    Object.assign(this, { scene, frame: 0, loops: sheet.loops });
    /** Phaser's own objects, for setting depth, masks and the like. */
    this.images = sheet.layers.map(({ pages, added }) =>
      scene.add.image(x, y, pages[0], 0).setOrigin(...sheet.pivot).setScale(sheet.scale).setBlendMode(added ? "ADD" : "NORMAL"),
    );
    scene.events.on("preupdate", this.update, this).once("shutdown", this.destroy, this);
  }

  update(time, milliseconds) {
    this.frame += (milliseconds / 1000) * sheet.fps;
    if (this.loops) this.frame %= sheet.frames.length;
    const index = Math.floor(this.frame);
    this.images.forEach((image, layer) => {
      if (this.isFinished()) image.setVisible(false);
      else image.setTexture(sheet.layers[layer].pages[sheet.frames[index][0]], index).setOrigin(...sheet.pivot);
    });
  }

  move(x, y) {
    for (const image of this.images) image.setPosition(x, y);
  }

  /** Lets a loop play to its end. */
  stop() {
    this.loops = false;
  }

  isFinished() {
    return this.frame >= sheet.frames.length;
  }

  destroy() {
    this.scene.events.off("preupdate", this.update, this).off("shutdown", this.destroy, this);
    for (const image of this.images.splice(0)) image.destroy();
  }
}
