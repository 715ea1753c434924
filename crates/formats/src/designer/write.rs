//! From a layer to Particle Designer's settings: one set for each pulse.

use std::fmt::Write;

use sparkloom_core::Image;
use sparkloom_core::model::{Align, Blend, Color, Emitter, Range, ShapeKind, Track};

use super::{CHANNELS, Engine, SHORTEST_LIFE, blend};
use crate::export::profile::{self, is_linear, is_one_draw};
use crate::export::schedule::{Pulse, PulseKind, pulses};
use crate::export::{Abilities, Drag, Layer, Motion, Output, Quads};
use crate::report::Notes;
use crate::{Error, curve};

pub(crate) const ABILITIES: Abilities = Abilities {
    moves: |motion, emitter| match (motion, &emitter.orbit) {
        (Motion::Orbit, Some(orbit)) => {
            let is_alone = Motion::used_by(emitter).count() == 1 && emitter.shape.kind == ShapeKind::Point;
            is_alone && orbit.squash == 1.0 && is_one_draw(&orbit.angle)
        }
        _ => motion.is_classic(emitter),
    },
    drag: Drag::Never,
    blends: &[Blend::Multiply, Blend::Screen],
    also_handles: "capacity follow",
    has_3d: false,
    quads: Quads::Square,
    splits_colors: true,
};

/// The rate is always `maxParticles` over the lifespan, so a burst has to be a stream this short.
const BURST_SECONDS: f64 = 0.05;
/// The most particles that Starling takes.
const MAX_PARTICLES: f64 = 16_383.0;

/// One file's worth.
pub(crate) struct Config {
    pub(crate) name: String,
    /// Each setting's name, and its parts: `x` and `y`, colour channels, or one with no name.
    pub(crate) settings: Vec<(String, Vec<(&'static str, f64)>)>,
    pub(crate) image: Image,
    pub(crate) image_name: String,
    /// Whether its particles are to move with the emitter.
    pub(crate) follows: bool,
    engine: Engine,
    start: f64,
}

pub(crate) fn configs(layers: &[Layer], engine: Engine, output: &mut Output) -> Result<Vec<Config>, Error> {
    // -1 for an engine whose +y is down, and for one whose sprites turn clockwise.
    let down = if engine == Engine::Starling { -1.0 } else { 1.0 };
    let turn = if engine == Engine::Designer { 1.0 } else { -1.0 };
    let mut configs = Vec::new();
    for layer in layers {
        let emitter = &layer.emitter;
        let mut image = layer.sprite.cells[0].clone();
        if blend::needs_opaque_texture(emitter.look.blend, engine) {
            image = on_black(&image)?;
        }
        let image_name = output.image(&emitter.name, &image);
        let notes = &mut output.report.on(&emitter.name);
        notes.approximated_if(layer.sprite.cells.len() > 1, "look.flipbook", "only the first cell is used");
        let mut pulses = pulses(&emitter.emission);
        let refills = is_refilled(emitter, &pulses);
        pulses.truncate(if refills { 1 } else { pulses.len() });
        for pulse in pulses {
            let (name, image_name) = (emitter.name.clone(), image_name.clone());
            let mut config = Config {
                name,
                settings: Vec::new(),
                image: image.clone(),
                image_name,
                follows: emitter.follow,
                engine,
                start: pulse.start,
            };
            config.births(emitter, &pulse.smoothed(), refills, notes);
            config.motion(layer, down, notes);
            config.appearance(layer, turn, notes);
            configs.push(config);
        }
    }
    Ok(configs)
}

fn on_black(image: &Image) -> Result<Image, Error> {
    let premultiplied = image.premultiplied();
    let pixels = premultiplied.rgba().as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b, u8::MAX]);
    Ok(Image::new(image.width(), image.height(), pixels.collect())?)
}

/// The files, and when to start each.
pub(crate) fn loading_steps(configs: &[Config], files: &[String]) -> String {
    let mut steps =
        "Each file is one emitter. Draw them in this order, each offset by its source position:\n".to_owned();
    for (config, file) in configs.iter().zip(files) {
        _ = write!(steps, "\n    {file}");
        if config.start > 0.0 {
            _ = write!(steps, ", started after {} s", curve::round_to_significant(config.start));
        }
        if config.follows && config.engine == Engine::Cocos {
            steps += ", with setPositionType(ParticleSystem::PositionType::GROUPED)";
        }
    }
    steps
}

/// Whether it begins full and replaces each death at once, which a lifespan of 0 does.
fn is_refilled(emitter: &Emitter, pulses: &[Pulse]) -> bool {
    let (Some(capacity), [stream, burst]) = (emitter.capacity, pulses) else { return false };
    let is_full = (stream.amount() * emitter.life.mean() / f64::from(capacity) - 1.0).abs() < 0.01;
    is_full && burst.start == stream.start && burst.period.is_none() && emitter.life.min() <= SHORTEST_LIFE
}

impl Config {
    fn set(&mut self, name: &str, value: f64) {
        self.settings.push((name.to_owned(), vec![("", curve::round_to_significant(value))]));
    }

    fn vector(&mut self, name: &str, x: f64, y: f64) {
        self.settings.push((
            name.to_owned(),
            vec![("x", curve::round_to_significant(x)), ("y", curve::round_to_significant(y))],
        ));
    }

    fn varied_by(&mut self, name: &str, variance_name: &str, range: Range) {
        self.set(name, range.mean());
        self.set(variance_name, range.max() - range.mean());
    }

    fn varied(&mut self, name: &str, range: Range) {
        self.varied_by(name, &format!("{name}Variance"), range);
    }

    fn births(&mut self, emitter: &Emitter, pulse: &Pulse, refills: bool, notes: &mut Notes<'_>) {
        pulse.note_average(notes);
        notes.dropped_if(
            pulse.start > 0.0,
            "emission.delay",
            "the game must start this file after the delay; see the loading steps",
        );
        notes.dropped_if(
            pulse.period.is_some(),
            "emission.loop",
            "the game must restart this file for each loop",
        );
        let (life, capacity) = (emitter.life, emitter.capacity.map_or(f64::INFINITY, f64::from));
        let at_once = Range::new(-life.max(), life.max());
        let (wanted, lifespan, duration) = match pulse.kind {
            PulseKind::Stream { duration, .. } if refills => (capacity, at_once, duration),
            PulseKind::Stream { duration, .. } => {
                let is_smoothed = emitter
                    .emission
                    .bursts
                    .iter()
                    .any(|burst| burst.every.is_some() || emitter.emission.r#loop);
                notes.approximated_if(
                    is_smoothed,
                    "emission.bursts",
                    "repeated bursts become continuous emission",
                );
                let alive = pulse.amount() * life.mean().min(duration.unwrap_or(f64::INFINITY));
                notes.approximated_if(
                    alive > 1.01 * capacity,
                    "capacity",
                    "the rate is lowered to stay within the capacity",
                );
                (pulse.amount() * life.mean() * (capacity / alive).min(1.0), life, duration)
            }
            // Half of the draws die at once.
            PulseKind::Bursts { .. } if life.min() <= SHORTEST_LIFE => {
                notes.approximated_if(
                    self.engine == Engine::Starling,
                    "emission.bursts",
                    "the burst's count depends on the frame rate",
                );
                (2.0 * pulse.amount().min(capacity), at_once, Some(0.01))
            }
            PulseKind::Bursts { .. } => {
                notes.approximated(
                    "emission.bursts",
                    format!("a burst becomes {BURST_SECONDS} s of continuous emission"),
                );
                // The frame that crosses the duration still emits.
                (
                    pulse.amount().min(capacity) * life.mean() / BURST_SECONDS,
                    life,
                    Some(BURST_SECONDS - 0.001),
                )
            }
        };
        // A pool that stays full is as large as it is written.
        let spare = if refills { 0.0 } else { self.engine.spare_particles() };
        let most = (wanted.round() + spare).max(2.0);
        notes.approximated_if(
            ((most - spare) / wanted - 1.0).abs() > 0.03,
            "emission.rate",
            &format!("rate times lifetime must be a whole number, and {} or more", 2.0 - spare),
        );
        notes.approximated_if(
            most > MAX_PARTICLES,
            "emission",
            "some players support at most 16383 particles",
        );
        self.set("maxParticles", most);
        self.set("duration", duration.unwrap_or(-1.0));
        self.varied("particleLifespan", lifespan);
    }

    fn motion(&mut self, layer: &Layer, down: f64, notes: &mut Notes<'_>) {
        let (emitter, launch) = (&layer.emitter, layer.launch.plain(notes));
        layer.launch.note_random_order(notes);
        let place = [emitter.position.x + launch.centre.x, emitter.position.y + launch.centre.y];
        let is_placed = place.iter().any(|x| x.abs() > 0.5);
        notes.approximated_if(
            is_placed,
            "position",
            "it becomes the source position, which games usually replace with their own",
        );
        self.vector("sourcePosition", place[0], place[1] * down);
        self.vector("sourcePositionVariance", launch.size.x / 2.0, launch.size.y / 2.0);
        let orbit = emitter.orbit.as_ref();
        if self.engine == Engine::Cocos {
            let detail =
                "cocos2d-x does not read it from the file, so the game must set it; see the loading steps";
            notes.approximated_if(emitter.follow, "follow", detail);
        } else {
            let detail = "particles follow the emitter in radial mode, and only then";
            notes.dropped_if(emitter.follow != orbit.is_some(), "follow", detail);
        }
        self.set("emitterType", f64::from(orbit.is_some()));
        let angle = orbit.map_or(launch.angle, |orbit| orbit.angle.at(0.0).map(|angle| angle - 180.0));
        self.varied("angle", angle.map(|angle| angle * down));
        self.varied("speed", emitter.speed.at(0.0));
        self.vector("gravity", emitter.gravity.x.mean(), emitter.gravity.y.mean() * down);
        self.varied_by("radialAcceleration", "radialAccelVariance", emitter.radial.at(0.0));
        self.varied_by(
            "tangentialAcceleration",
            "tangentialAccelVariance",
            emitter.tangential.scaled(down).at(0.0),
        );
        let radii =
            orbit.map(|orbit| ends(&orbit.radius, "orbit.radius", f64::INFINITY, notes)).unwrap_or_default();
        self.varied("maxRadius", radii[0]);
        self.varied("minRadius", radii[1]);
        self.varied(
            "rotatePerSecond",
            orbit.map(|orbit| orbit.speed.map(|speed| speed * down)).unwrap_or_default(),
        );
    }

    fn appearance(&mut self, layer: &Layer, turn: f64, notes: &mut Notes<'_>) {
        let emitter = &layer.emitter;
        let [start, finish] = ends(&emitter.size, "size", f64::INFINITY, notes);
        self.varied("startParticleSize", start);
        self.varied("finishParticleSize", finish);

        let mut rotation = emitter.rotation.clone();
        if emitter.align != Align::None {
            notes.approximated("align", "every sprite points in the average launch direction");
            rotation = Track::fixed(layer.launch.angle.mean() + rotation.mean_at(0.0));
        }
        let [first, last] = [0.0, 1.0].map(|t| profile::range_at(&rotation, t));
        let is_exact = is_linear(&rotation) && (rotation.end.is_some() || first.is_fixed());
        notes.approximated_if(!is_exact, "rotation", "the start and end angles are randomised separately");
        let is_even = emitter.life.is_fixed() && first.is_fixed() && last.is_fixed();
        notes.approximated_if(
            emitter.spin != 0.0.into() && !is_even,
            "spin",
            "the spin becomes an end angle",
        );
        let turned = emitter.spin.map(|spin| spin * emitter.life.mean());
        self.varied("rotationStart", first.map(|angle| angle * turn));
        self.varied("rotationEnd", profile::sum(last, turned).map(|angle| angle * turn));

        let alphas = ends(&emitter.alpha, "alpha", 1.0, notes);
        for ((name, rgb), alpha) in
            ["startColor", "finishColor"].into_iter().zip(colors(emitter, notes)).zip(alphas)
        {
            let channels = CHANNELS.into_iter().zip(rgb).chain([("Alpha", alpha)]);
            let parts = |of: fn(Range) -> f64| {
                channels.clone().map(|(part, range)| (part, curve::round_to_significant(of(range)))).collect()
            };
            self.settings.push((name.to_owned(), parts(Range::mean)));
            self.settings.push((format!("{name}Variance"), parts(|range| range.max() - range.mean())));
        }
        if matches!(emitter.look.blend, Blend::Multiply | Blend::Screen) {
            match self.engine {
                Engine::Designer => {
                    notes.approximated(
                        "look.blend",
                        "the blend is correct only if the game premultiplies its textures",
                    );
                }
                Engine::Cocos => {
                    let is_solid = emitter.alpha.bounds().min() >= 1.0;
                    notes.approximated_if(
                        !is_solid,
                        "look.blend",
                        "the blend is correct only while a particle is at full opacity",
                    );
                }
                Engine::Starling => {}
            }
        }
        let [source, destination] = blend::factors(emitter.look.blend, self.engine);
        self.set("blendFuncSource", source);
        self.set("blendFuncDestination", destination);
    }
}

/// The ends of the straight line that is nearest to a function, from 0 to `high`, with its average.
fn line(function: impl Fn(f64) -> f64, high: f64) -> [f64; 2] {
    let mean = curve::mean(&function).clamp(0.0, high);
    let slope = curve::mean(|t| function(t) * (t - 0.5)) / curve::mean(|t| (t - 0.5).powi(2));
    let room = mean.min(high - mean);
    let rise = (slope / 2.0).clamp(-room, room);
    [mean - rise, mean + rise]
}

/// A track as separate draws at birth and at death.
fn ends(track: &Track, field: &str, high: f64, notes: &mut Notes<'_>) -> [Range; 2] {
    if is_linear(track) && track.scale.is_fixed() && (track.end.is_some() || track.start.is_fixed()) {
        return [track.at(0.0), track.at(1.0)];
    }
    notes.approximated(field, "the value changes linearly from a random start to a separate random end");
    let spread = profile::Profile::of(track).spread;
    line(|t| track.mean_at(t), high).map(|end| spread.map(|factor| (factor * end).min(high)))
}

fn colors(emitter: &Emitter, notes: &mut Notes<'_>) -> [[Range; 3]; 2] {
    let is_exact = match &emitter.color.keys[..] {
        [(_, only)] => matches!(only, Color::Solid(_)),
        [(0.0, start), (1.0, end)] => {
            [start, end].iter().all(|color| matches!(color, Color::Solid(_) | Color::Channels(..)))
        }
        _ => false,
    };
    notes.approximated_if(
        !is_exact,
        "color",
        "the colour changes linearly from start to end, and each channel is randomised separately",
    );
    let lines = |draw: f64| {
        let points = profile::gradient_points(&profile::gradient_for_draw(&emitter.color, draw));
        [0, 1, 2].map(|channel| line(|t| curve::at(&points, t)[channel], 1.0))
    };
    let (low, high) = (lines(0.0), lines(1.0));
    [0, 1].map(|end| [0, 1, 2].map(|channel| Range::new(low[channel][end], high[channel][end])))
}
