// A particle effect for Phaser 3.60 and later, exported by Sparkloom. Tints need the WebGL renderer.
//
//   preload() { fx.preload(this); }
//   create() { const effect = fx.create(this, x, y); }   // move(x, y), stop(), isFinished(), destroy()

const layers = /* DATA */ null;

/** Queues the images, from `folder` or else from beside this module. */
export function preload(scene, folder = import.meta.url) {
  for (const { image, cell } of layers) {
    const url = new URL(image, new URL(folder, location.href)).href;
    scene.load.spritesheet(image, url, { frameWidth: cell[0], frameHeight: cell[1] });
  }
}

/** Starts the effect in a scene. */
export function create(scene, x = 0, y = 0) {
  return new Effect(scene, x, y);
}

class Effect {
  constructor(scene, x, y) {
    Object.assign(this, { scene, x, y, lastX: x, lastY: y, stopped: false });
    this.states = layers.map((layer) => ({ layer, time: 0, owed: 0, born: 0 }));
    /** Phaser's own objects, for setting depth, masks and the like. */
    this.emitters = this.states.map((state) => (state.emitter = newEmitter(scene, state)));
    this.move(x, y);
    for (const state of this.states) {
      for (let frame = Math.round(state.layer.births.prewarm * 60); frame > 0; frame--) {
        this.emit(state, 1 / 60);
        state.emitter.preUpdate(0, 1000 / 60);
      }
    }
    scene.events.on("preupdate", this.update, this).once("shutdown", this.destroy, this);
  }

  update(time, milliseconds) {
    for (const state of this.states) this.emit(state, milliseconds / 1000);
    [this.lastX, this.lastY] = [this.x, this.y];
  }

  emit(state, seconds) {
    const { layer, emitter } = state;
    const [dx, dy, from] = [this.x - this.lastX, this.y - this.lastY, state.time];
    state.time += seconds;
    if (this.stopped) return;
    for (const pulse of layer.births.pulses) state.owed += due(pulse, from, state.time);
    state.owed += layer.births.perDistance * Math.hypot(dx, dy);
    const births = Math.floor(state.owed + 1e-6);
    state.owed -= births;
    for (let i = 1; i <= births && emitter.getAliveParticleCount() < layer.room; i++) {
      const back = 1 - i / births;
      state.origin = layer.follow ? [0, 0] : [this.x - dx * back, this.y - dy * back];
      emitter.emitParticle(1);
    }
  }

  move(x, y) {
    [this.x, this.y] = [x, y];
    for (const { layer, emitter } of this.states) if (layer.follow) emitter.setPosition(x, y);
  }

  /** Ends the births. Live particles finish their lives. */
  stop() {
    this.stopped = true;
  }

  isFinished() {
    return this.states.every(({ layer: { births }, emitter, time }) => {
      const length = (pulse) => (pulse.rate ? (pulse.duration ?? Infinity) : pulse.every * (pulse.times - 1));
      const isOver = (pulse) => !pulse.period && time > pulse.start + length(pulse);
      return !emitter.getAliveParticleCount() && (this.stopped || (!births.perDistance && births.pulses.every(isOver)));
    });
  }

  destroy() {
    this.scene.events.off("preupdate", this.update, this).off("shutdown", this.destroy, this);
    for (const { emitter } of this.states.splice(0)) emitter.destroy();
  }
}

function newEmitter(scene, state) {
  const { layer } = state;
  const texture = scene.textures.get(layer.image);
  if (layer.hard) texture.setFilter(1);
  const overLife = (value) => ({
    onEmit: (particle) => value(particle.own, 0),
    onUpdate: (particle, key, t) => value(particle.own, t),
  });
  const width = (own, t) => Math.max(own.at("width", t), 0) / layer.cell[0];
  const emitter = scene.add.particles(0, 0, layer.image, {
    emitting: false,
    blendMode: layer.blend,
    particleBringToTop: layer.newestOnTop,
    // The lifespan is the first thing that Phaser asks of a newborn.
    lifespan: { onEmit: (particle) => (particle.own = new Own(state)).life * 1000 },
    scaleX: overLife(width),
    scaleY: overLife(layer.tracks.height ? (own, t) => Math.max(own.at("height", t), 0) / layer.cell[1] : width),
    alpha: overLife((own, t) => own.at("alpha", t)),
    tint: overLife((own, t) => own.tint(t)),
    rotate: overLife((own, t) => (own.rotation(t) * 180) / Math.PI),
  });
  emitter.addParticleProcessor({
    active: true,
    update(particle, milliseconds, seconds, t) {
      const { own } = particle;
      // A newborn is half a frame old on average.
      own.fly(own.age === 0 ? seconds / 2 : seconds, t);
      [particle.x, particle.y] = own.place(t);
      if (layer.flipbook) particle.frame = texture.get(own.cell(t));
    },
    destroy() {},
  });
  return emitter;
}

/** One particle's random draws, and its motion. */
class Own {
  constructor(state) {
    const { layer } = state;
    const { launch, flipbook } = layer;
    Object.assign(this, { layer, age: 0, kept: 1, life: between(layer.life), spin: between(layer.spin), draws: {} });
    for (const [name, { start, end, change, scale }] of Object.entries(layer.tracks)) {
      const first = between(start);
      this.draws[name] = [first, end ? between(end) : first + (change ? between(change) : 0), scale ? between(scale) : 1];
    }
    this.colors = layer.color.map(drawColor);
    this.origin = [state.origin[0] + launch.at[0], state.origin[1] + launch.at[1]];
    const [x, y, out] = birthplace(launch, state.born++);
    this.position = [this.origin[0] + x, this.origin[1] + y];
    this.heading = this.course = between(launch.angle) + (launch.outward ? out : 0);
    this.aim = [0, 0];
    this.velocity = layer.scatter.map(between);
    this.gravity = layer.gravity.map(between);
    this.orbitSpeed = layer.orbit ? between(layer.orbit.speed) : 0;
    if (flipbook) {
      this.firstCell = flipbook.randomStart ? Math.floor(Math.random() * flipbook.cells) : 0;
      this.fps = between(flipbook.fps);
    }
  }

  at(name, t) {
    const track = this.layer.tracks[name];
    if (!track) return 0;
    const [start, end, scale] = this.draws[name];
    const progress = track.ease ? valueAt(track.ease, t) : t;
    return (start + (end - start) * progress) * (track.curve ? valueAt(track.curve, t) : 1) * scale;
  }

  fly(seconds, t) {
    const { layer, position, velocity, origin } = this;
    const [speed, heading] = [this.at("speed", t), this.heading + this.at("steer", t)];
    const aim = [speed * Math.cos(heading), speed * Math.sin(heading)];
    const distance = Math.hypot(position[0] - origin[0], position[1] - origin[1]) || 1;
    const [ux, uy] = [(position[0] - origin[0]) / distance, (position[1] - origin[1]) / distance];
    const [radial, tangential] = [this.at("radial", t), this.at("tangential", t)];
    const push = [radial * ux - tangential * uy, radial * uy + tangential * ux];
    const left = Math.exp(-Math.max(this.at("drag", t), 0) * seconds);
    const travel = [0, 1].map((axis) => {
      const before = velocity[axis] + (aim[axis] - this.aim[axis]) * this.kept;
      velocity[axis] = before * left + (this.gravity[axis] + push[axis]) * seconds * Math.sqrt(left);
      return (before + velocity[axis]) / 2;
    });
    for (const vector of layer.maxSpeed === undefined ? [] : [velocity, travel]) {
      const share = Math.min(layer.maxSpeed / (Math.hypot(...vector) || 1), 1);
      vector[0] *= share;
      vector[1] *= share;
    }
    travel[0] += this.at("velocityX", t);
    travel[1] += this.at("velocityY", t);
    const ramp = layer.velocityDelay ? Math.min((this.age + seconds / 2) / layer.velocityDelay, 1) : 1;
    position[0] += travel[0] * ramp * seconds;
    position[1] += travel[1] * ramp * seconds;
    Object.assign(this, { aim, kept: this.kept * left, age: this.age + seconds, course: Math.atan2(travel[1], travel[0]) });
  }

  place(t) {
    const { position, layer } = this;
    if (!layer.orbit) return position;
    const [radius, angle] = [this.at("orbitRadius", t), this.at("orbitAngle", t) + this.orbitSpeed * this.age];
    return [position[0] + radius * Math.cos(angle), position[1] + radius * Math.sin(angle) * layer.orbit.squash];
  }

  rotation(t) {
    const from = { none: 0, heading: this.heading, velocity: this.course }[this.layer.align];
    return from + this.at("rotation", t) + this.spin * this.age;
  }

  tint(t) {
    const keys = this.layer.color;
    const next = keys.findIndex((key) => key.t > t);
    const [a, b] = next < 0 ? [keys.at(-1), keys.at(-1)] : [keys[Math.max(next - 1, 0)], keys[next]];
    const share = a === b ? 0 : (t - a.t) / (b.t - a.t);
    const [from, to] = [this.colors[a.draw], this.colors[b.draw]];
    return from.reduce((rgb, channel, i) => (rgb << 8) | Math.round(channel + (to[i] - channel) * share), 0);
  }

  cell(t) {
    const { cells, cycles } = this.layer.flipbook;
    return (this.firstCell + Math.floor(t * cycles * cells + this.fps * this.age)) % cells;
  }
}

function between([low, high]) {
  return low + (high - low) * Math.random();
}

function valueAt(points, t) {
  const next = points.findIndex(([at]) => at > t);
  if (next < 1) return points.at(next)[1];
  const [[t0, a], [t1, b]] = [points[next - 1], points[next]];
  return a + ((b - a) * (t - t0)) / (t1 - t0);
}

function drawColor({ pick, between: ends, channels }) {
  if (pick) return pick[Math.floor(Math.random() * pick.length)];
  const [[from, to], share] = [ends ?? channels, Math.random()];
  return from.map((channel, i) => channel + (to[i] - channel) * (ends ? share : Math.random()));
}

/** An offset from the emitter, and the angle that is the way out from there. */
function birthplace({ spots, inOrder, ring, power, squash, box, turn }, born) {
  if (spots) return spots[inOrder ? born % spots.length : Math.floor(Math.random() * spots.length)];
  const round = Math.random() * 2 * Math.PI;
  const radius = ring && between(ring.map((end) => end ** power)) ** (1 / power);
  const [x, y] = ring ? [radius * Math.cos(round), radius * Math.sin(round) * squash] : box.map((side) => side * (Math.random() - 0.5));
  return [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn), round + turn];
}

/** How many births a pulse owes between two times. A stream's are fractional. */
function due({ start: first, period, rate, duration = Infinity, count, chance, every, times }, from, to) {
  let births = 0;
  const cycleAt = (time) => (period ? Math.floor((time - first) / period) : 0);
  for (let cycle = Math.max(cycleAt(from) - 1, 0); cycle <= cycleAt(to); cycle++) {
    const start = first + cycle * (period ?? 0);
    if (rate) {
      const [a, b] = [Math.max(from - start, 0), Math.min(to - start, duration)];
      if (b > a) births += (b - a) * valueAt(rate, (a + b) / 2 / duration);
    } else {
      const before = (time) => (time <= start ? 0 : Math.min(Math.ceil((time - start) / every), times));
      for (let burst = before(from); burst < before(to); burst++) {
        if (Math.random() < chance) births += Math.floor(between([count[0], count[1] + 1]));
      }
    }
  }
  return births;
}
