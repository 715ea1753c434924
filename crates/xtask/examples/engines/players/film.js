// Films each case of plan.json in Phaser or Pixi, whichever the page has: a row of shots for each run.

/** Effects are started away from the origin, so that a position that is ignored shows. */
const [X, Y] = [30, -20];
/** The width that an import assumes for an image that it does not have. */
const STAND_IN_WIDTH = 48;

export async function film() {
  const plan = await (await fetch("plan.json")).json();
  const stage = await (window.Phaser ? phaser : pixi)(plan.side);
  for (const script of plan.cases) {
    const create = await stage.load(script, `effects/${script.name}/`);
    const shots = document.createElement("canvas");
    [shots.width, shots.height] = [plan.side * script.frames.length, plan.side * plan.runs];
    seedRandom();
    for (let run = 0; run < plan.runs; run++) {
      const effect = create();
      let frame = 0;
      script.frames.forEach((due, shot) => {
        while (frame < due) stage.step(effect, 1 / 60, ++frame === due);
        shots.getContext("2d").drawImage(stage.canvas, shot * plan.side, run * plan.side);
      });
      effect.stop();
      for (let wait = 0; wait < 600 && !effect.isFinished(); wait++) stage.step(effect, 0.1, false);
      if (!effect.isFinished()) throw new Error(`${script.name} does not finish when it is stopped`);
      effect.destroy();
    }
    await window.save(script.name, shots.toDataURL());
  }
}

/** The same draws in every launch, so that a comparison cannot pass one day and fail the next. */
function seedRandom() {
  let count = 0;
  Math.random = () => {
    let bits = (count = (count + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

async function phaser(side) {
  const scene = await new Promise((resolve) => {
    const render = { preserveDrawingBuffer: true };
    const config = { type: Phaser.WEBGL, width: side, height: side, render, audio: { noAudio: true }, banner: false };
    new Phaser.Game({ ...config, scene: { create() { resolve(this); } } });
  });
  const { game } = scene;
  await new Promise((resolve) => game.events.once("postrender", resolve));
  game.loop.sleep();
  let time = 0;
  return {
    canvas: game.canvas,
    async load({ origin, zoom }, folder) {
      const module = await import(`./${folder}effect.phaser.js`);
      for (const key of scene.textures.getTextureKeys()) scene.textures.remove(key);
      module.preload(scene);
      await new Promise((resolve, reject) => {
        scene.load.once("complete", resolve).once("loaderror", (file) => reject(new Error(`no ${file.src}`))).start();
      });
      scene.cameras.main.setZoom(zoom).centerOn(X + (side / 2 - origin[0]) / zoom, Y + (side / 2 - origin[1]) / zoom);
      return () => module.create(scene, X, Y);
    },
    step(effect, seconds, draws) {
      time += seconds * 1000;
      game[draws ? "step" : "headlessStep"](time, seconds * 1000);
    },
  };
}

async function pixi(side) {
  const app = new PIXI.Application({ width: side, height: side, autoStart: false, preserveDrawingBuffer: true });
  return {
    canvas: app.view,
    async load({ origin, zoom, is_raw }, folder) {
      app.stage.setTransform(origin[0] - X * zoom, origin[1] - Y * zoom, zoom, zoom);
      const load = is_raw ? () => loadRaw(folder) : (await import(`./${folder}effect.pixi.js`)).load;
      const create = await load(PIXI, PIXI.particles.Emitter);
      return () => create(app.stage, X, Y);
    },
    step(effect, seconds, draws) {
      effect.update(seconds);
      if (draws) app.render();
    },
  };
}

/** Someone else's config, played with no help from Sparkloom but a stand-in for missing images. */
async function loadRaw(folder) {
  const standIn = await PIXI.Texture.fromURL(`${folder}stand-in.png`);
  standIn.baseTexture.setResolution(standIn.baseTexture.realWidth / STAND_IN_WIDTH);
  const find = async (name) => ((await fetch(folder + name)).ok ? PIXI.Texture.fromURL(folder + name) : standIn);
  const text = await (await fetch(`${folder}raw.json`)).text();
  const textures = new Map();
  for (const [, name] of text.matchAll(/"([^"]+\.png)"/g)) textures.set(name, await find(name));
  let config = JSON.parse(text, (_, value) => textures.get(value) ?? value);
  if (!config.behaviors) config = PIXI.particles.upgradeConfig(config, [await find("particle.png")]);
  return (parent, x, y) => {
    const emitter = new PIXI.particles.Emitter(parent, config);
    emitter.updateOwnerPos(x, y);
    return {
      update: (seconds) => emitter.update(seconds),
      stop: () => (emitter.emit = false),
      isFinished: () => !emitter.particleCount,
      destroy: () => emitter.destroy(),
    };
  };
}
