//! From a config's behaviours to an emitter.

use std::sync::Arc;

use sparkloom_core::limits;
use sparkloom_core::model::{
    Align, Blend, ColorTrack, Ease as Named, Easing, Emitter, Flipbook, Keys, Playback, Range, Rgb, Shape,
    Track, Vector,
};

use super::config::{Config, Ease};
use super::flat;
use super::formula::Formula;
use super::spawn::{Site, Waves, sites};
use crate::error::{Fault, Parsed, fault};
use crate::import::mirror::flip_negative_sizes;
use crate::import::textures::{self, FALLBACK_TEXTURE};
use crate::import::{Draft, InputFile, MAX_UNKNOWN_KEYS, UNKNOWN_KEY, json, text};
use crate::report::Notes;
use crate::{Report, curve, pixels};

const KEYS: &str = "lifetime frequency particlesPerWave spawnChance emitterLifetime maxParticles pos addAtBack \
    emit autoUpdate ease behaviors";
/// Scale is a factor of the image's size, so without the image a size has to be assumed.
const ASSUMED_WIDTH: u32 = 48;

pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Draft> {
    let value = json::parse(source.text)?;
    let root = Config::new(&value, "");
    let Some(keys) = value.as_object().filter(|_| root.get("lifetime").is_given()) else {
        fault!("this is not a particle file: a PixiJS emitter is one object with \"lifetime\" at its top");
    };
    let mut report = Report::default();
    let mut notes = report.on(source.name);
    let is_known = |key: &&String| {
        KEYS.split(' ').chain(flat::KEYS.split(' ')).any(|known| known.eq_ignore_ascii_case(key.trim()))
    };
    for key in keys.keys().filter(|key| !is_known(key)).take(MAX_UNKNOWN_KEYS) {
        notes.dropped(&text::excerpt(key), UNKNOWN_KEY);
    }
    let is_flat = !root.get("behaviors").is_given();
    let behaviors = if is_flat { flat::behaviors(&root)? } else { root.get("behaviors").value.clone() };

    let mut reader = Reader {
        emitter: Emitter {
            name: source.name.to_owned(),
            life: root.get("lifetime").range("min", "max")?,
            angle: Range::fixed(0.0),
            size: Track::fixed(1.0),
            // One angle is both the heading and the sprite's rotation at birth.
            align: Align::Heading,
            ..Emitter::default()
        },
        waves: Waves::read(&root, &mut notes)?,
        ease: Ease::read(&root.get("ease"))?,
        sites: Site::only(Vector::ZERO, Shape::default()),
        frames: Vec::new(),
        book: Flipbook { play: Playback::Random, ..Flipbook::default() },
        notes,
    };
    reader.emitter.look.newest_behind = root.get("addAtBack").switch()?;
    for behavior in Config::new(&behaviors, "behaviors").items()? {
        let kind = text::excerpt(&behavior.get("type").text());
        let config = behavior.get("config");
        // A message names a value by its path in the file, and the flat form has its keys at the top.
        reader.behavior(&kind, &if is_flat { Config::new(config.value, "") } else { config })?;
    }
    let emitters = reader.finish(root.get("pos").vector()?, source);
    Ok(Draft::new(source.name, emitters, report))
}

struct Reader<'a> {
    emitter: Emitter,
    waves: Waves,
    ease: Ease,
    sites: Vec<Site>,
    /// The name of each cell's image.
    frames: Vec<String>,
    book: Flipbook,
    notes: Notes<'a>,
}

impl Reader<'_> {
    fn behavior(&mut self, kind: &str, config: &Config<'_>) -> Parsed<()> {
        match kind.to_lowercase().as_str() {
            "alpha" => self.emitter.alpha = self.track(config, "alpha")?,
            "alphastatic" => self.emitter.alpha = Track::fixed(config.get("alpha").or(1.0)?),
            "color" => {
                let keys = config.get("color").curve(&self.ease, Config::color)?;
                let mut keys: Vec<_> =
                    keys.into_iter().map(|(t, rgb)| (t, Rgb::from_unit(rgb).into())).collect();
                if keys.iter().all(|key| key.1 == keys[0].1) {
                    keys = vec![(0.0, keys.swap_remove(0).1)];
                }
                self.emitter.color = ColorTrack::through(keys);
            }
            "colorstatic" => {
                self.emitter.color = ColorTrack::fixed(Rgb::from_unit(config.get("color").color()?));
            }
            "scale" => self.emitter.size = self.track(config, "scale")?,
            "scalestatic" => self.emitter.size = config.range("min", "max")?.into(),
            "movespeed" => self.emitter.speed = self.track(config, "speed")?,
            "movespeedstatic" => self.emitter.speed = config.range("min", "max")?.into(),
            "moveacceleration" => {
                self.emitter.speed = config.range("minStart", "maxStart")?.into();
                self.emitter.gravity = config.get("accel").vector()?.into();
                self.emitter.max_speed = config.get("maxSpeed").positive()?;
                if config.get("rotate").switch()? {
                    self.emitter.align = Align::Velocity;
                }
            }
            "movepath" => self.path(config)?,
            "rotationstatic" => self.turn(config.range("min", "max")?),
            "rotation" => self.spin(config)?,
            "norotation" if self.emitter.align == Align::Velocity => {}
            "norotation" => {
                self.emitter.align = Align::None;
                self.emitter.rotation.start = Range::fixed(-config.get("rotation").or(0.0)?);
            }
            "blendmode" => self.blend(&config.get("blendMode").word()),
            "texturesingle" => self.frames = vec![config.get("texture").text()],
            "texturerandom" | "textureordered" => {
                self.frames = frames(&config.get("textures"))?;
                let takes_turns = kind.eq_ignore_ascii_case("textureOrdered") && self.frames.len() > 1;
                self.notes.approximated_if(takes_turns, kind, "images are chosen at random, not in order");
            }
            "animatedsingle" => self.animate(&config.get("anim"))?,
            "animatedrandom" => {
                let animations = config.get("anims").items()?;
                self.notes.approximated_if(
                    animations.len() > 1,
                    kind,
                    "every particle plays the first animation",
                );
                animations.first().map_or(Ok(()), |first| self.animate(first))?;
            }
            "spawnpoint" => {}
            "spawnburst" => self.sites = Site::only(Vector::ZERO, self.waves.fan(config)?),
            "spawnshape" => self.sites = sites(config)?,
            _ => self.notes.dropped(kind, "this is not one of Pixi's built-in behaviours"),
        }
        Ok(())
    }

    /// The list under `key`, times one draw from `minMult` to 1.
    fn track(&self, config: &Config<'_>, key: &str) -> Parsed<Track> {
        let keys = config.get(key).curve(&self.ease, |value| Ok([value.required()?]))?;
        let greatest =
            keys.iter().map(|key| key.1[0]).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let scale = Range::new(config.get("minMult").or(1.0)?, 1.0);
        Ok(match keys[..] {
            _ if keys.iter().all(|key| key.1 == [greatest]) => scale.map(|factor| factor * greatest).into(),
            [(0.0, [start]), (1.0, [end])] => Track { scale, ..Track::between(start, end) },
            _ => {
                let curve = Keys::through(keys.iter().map(|&(t, [value])| (t, value / greatest)));
                Track { curve: Some(curve), scale, ..Track::fixed(greatest) }
            }
        })
    }

    fn turn(&mut self, clockwise: Range) {
        let angle = self.emitter.angle;
        self.emitter.angle = Range::new(angle.min() - clockwise.max(), angle.max() - clockwise.min());
    }

    fn spin(&mut self, config: &Config<'_>) -> Parsed<()> {
        self.turn(config.range("minStart", "maxStart")?);
        self.emitter.spin = config.range("minSpeed", "maxSpeed")?.map(|clockwise| -clockwise);
        let (acceleration, life) = (config.get("accel").or(0.0)?, self.emitter.life);
        if acceleration != 0.0 {
            self.emitter.rotation.change = Range::fixed(-acceleration * life.mean().powi(2) / 2.0);
            self.emitter.rotation.ease = Easing::Named(Named::In);
            self.notes.approximated_if(
                !life.is_fixed(),
                "rotation.accel",
                "the result is exact only for a particle of average lifetime",
            );
        }
        Ok(())
    }

    /// A sideways offset by distance becomes the speed and steering that trace the same line.
    fn path(&mut self, config: &Config<'_>) -> Parsed<()> {
        let forward = self.track(config, "speed")?;
        self.emitter.speed = forward.clone();
        let formula = match Formula::parse(&config.get("path").text()) {
            Ok(formula) => formula,
            Err(Fault(cause)) => {
                self.notes.dropped("movePath.path", cause);
                return Ok(());
            }
        };
        let life = self.emitter.life.mean();
        let slope = |t: f64| {
            let x = curve::mean(|share| forward.mean_at(share * t)) * t * life;
            let slope = (formula.at(x + 0.5) - formula.at((x - 0.5).max(0.0))) / (x + 0.5).min(1.0);
            if slope.is_finite() { slope.clamp(-100.0, 100.0) } else { 0.0 }
        };
        let shaped = |function: &dyn Fn(f64) -> f64| {
            let points = curve::trace_one(&[], function);
            let greatest = points.iter().fold(1e-6, |greatest, point| point.1.abs().max(greatest));
            let curve = Keys::through(points.into_iter().map(|(t, value)| (t, value / greatest)));
            Track { curve: Some(curve), ..Track::fixed(greatest) }
        };
        let spread = forward.scale.map(|factor| factor / forward.scale.mean());
        self.emitter.speed = Track { scale: spread, ..shaped(&|t| forward.mean_at(t) * slope(t).hypot(1.0)) };
        self.emitter.steer = shaped(&|t| -slope(t).atan().to_degrees());
        self.notes.approximated(
            "movePath.path",
            "the path becomes steering, fitted to a particle of average speed and lifetime",
        );
        Ok(())
    }

    fn blend(&mut self, name: &str) {
        self.emitter.look.blend = match name {
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            "" | "normal" => Blend::Alpha,
            other => {
                self.notes
                    .approximated("blendMode", format!("{:?} is drawn as normal", text::excerpt(other)));
                Blend::Alpha
            }
        };
    }

    fn animate(&mut self, animation: &Config<'_>) -> Parsed<()> {
        self.frames = frames(&animation.get("textures"))?;
        let rate = animation.get("framerate");
        let fps = if rate.word() == "matchlife" { -1.0 } else { rate.or(0.0)? };
        self.book.play = if fps < 0.0 { Playback::Life } else { Playback::Rate };
        if fps >= 0.0 {
            let fps = if fps == 0.0 { 60.0 } else { fps };
            self.book.fps = fps.into();
            if let Some(last) =
                self.frames.last().cloned().filter(|_| !animation.get("loop").switch().unwrap_or(false))
            {
                // A flipbook goes round and round, so the last image is held by repeating it.
                let needed = (self.emitter.life.max() * fps).ceil() as usize;
                let cells = needed.min(limits::FLIPBOOK_CELLS as usize).max(self.frames.len());
                self.notes.approximated_if(
                    needed > cells,
                    "anim.loop",
                    "the animation restarts partway through a long lifetime",
                );
                self.frames.resize(cells, last);
            }
        }
        Ok(())
    }

    /// Finds the images, and gives their width.
    fn apply_to_look(&mut self, source: &mut InputFile<'_>) -> Parsed<u32> {
        if self.frames.is_empty() {
            let usual = [source.name, "particle"].into_iter().map(|name| format!("{name}.png"));
            self.frames.extend(usual.into_iter().find(|name| source.textures.find(name).is_ok()));
            let Some(guess) = self.frames.first() else { fault!("the file names no image") };
            self.notes.approximated(
                "texture",
                format!("the file names no image; {guess:?}, found near it, is used"),
            );
        }
        let found: Vec<_> = self
            .frames
            .iter()
            .map(|name| source.textures.find_or_warn(name, "texture", &mut self.notes))
            .collect();
        let Some(width) = found.iter().flatten().map(|image| image.width()).max() else {
            return Ok(ASSUMED_WIDTH);
        };
        let stand_in = pixels::resize(FALLBACK_TEXTURE.image(), [width.min(256); 2])
            .map_err(|problem| Fault(problem.message))?;
        let stand_in = Arc::new(stand_in);
        let cells: Vec<_> =
            found.into_iter().map(|image| image.unwrap_or_else(|| Arc::clone(&stand_in))).collect();
        Ok(source.textures.apply_to_look(
            &mut self.emitter.look,
            &self.frames[0],
            &cells,
            self.book.clone(),
        )?[0])
    }

    fn finish(mut self, origin: Vector, source: &mut InputFile<'_>) -> Vec<Emitter> {
        let width = self.apply_to_look(source).unwrap_or_else(|fault| {
            textures::warn(&fault, "texture", &mut self.notes);
            ASSUMED_WIDTH
        });
        self.emitter.size = self.emitter.size.scaled(width.into());
        flip_negative_sizes(&mut self.emitter, &mut self.notes);
        if self.emitter.align == Align::Velocity {
            (self.emitter.spin, self.emitter.rotation) = (Range::fixed(0.0), Track::fixed(0.0));
        }
        let emitters = self.sites.into_iter().enumerate().map(|(index, Site { offset, shape, share })| {
            let position = Vector::xy(origin.x + offset.x, origin.y + offset.y);
            let mut emitter = Emitter { position, shape, ..self.emitter.clone() };
            if index > 0 {
                emitter.name = format!("{} {}", emitter.name, index + 1);
            }
            self.waves.feed(&mut emitter, share);
            emitter
        });
        emitters.collect()
    }
}

/// Image names, each repeated by its `count`.
fn frames(list: &Config<'_>) -> Parsed<Vec<String>> {
    let mut frames = Vec::new();
    for item in list.items()? {
        let name = if item.value.is_object() { item.get("texture").text() } else { item.text() };
        let count = item.get("count").positive()?.unwrap_or(1.0);
        if frames.len() as f64 + count > f64::from(limits::FLIPBOOK_CELLS) {
            fault!("{} has more frames than the limit of {}", list.path, limits::FLIPBOOK_CELLS);
        }
        frames.extend(std::iter::repeat_n(name, count as usize));
    }
    Ok(frames)
}
