//! From Particle Designer's settings to an emitter, with +y up.

use std::sync::Arc;

use sparkloom_core::model::{
    Align, BoxShape, Burst, Color, ColorTrack, Emitter, Orbit, Range, Rgb, ShapeKind, Track, Vector,
};
use sparkloom_core::{Image, TICKS_PER_SECOND};

use super::{CHANNELS, Engine, SHORTEST_LIFE, blend};
use crate::error::{Fault, Parsed, fault};
use crate::import::{Fields, InputFile, count_or_stand_in, textures};
use crate::pixels;
use crate::report::Notes;

/// Where the engines that play these settings disagree.
pub(crate) struct Dialect {
    pub(crate) engine: Engine,
    /// The keys of the texture's file name and of its embedded data.
    pub(crate) texture_keys: [&'static str; 2],
    /// Whether a file beside the source wins over embedded data.
    pub(crate) prefers_file: bool,
    /// Whether sprites are square whatever their texture's shape.
    pub(crate) is_square: bool,
    /// Whether a positive sprite angle is clockwise.
    pub(crate) turns_clockwise: bool,
}

const SQUARED_ALPHA: &str = "with these blend factors, cocos2d-x and Starling count the texture's alpha twice, \
    so the effect is dimmer there; here it counts once, as in Particle Designer";

/// Keys that say where the emitter sat in an editor, or mean nothing to any player.
const HARMLESS: &[&str] = &[
    "sourcePosition",
    "absolutePosition",
    "positionType",
    "configName",
    "blendAdditive",
    "metaData",
    "textureUuid",
    "spriteFrameUuid",
    "//",
];
/// The keys of the mode that is not in use are there all the same.
const MODE_KEYS: &[&str] = &[
    "speed",
    "gravity",
    "radialAccel",
    "tangentialAccel",
    "maxRadius",
    "minRadius",
    "rotatePerSecond",
    "rotationIsDir",
];

pub(crate) fn read(
    fields: &Fields,
    dialect: &Dialect,
    source: &mut InputFile<'_>,
    notes: &mut Notes<'_>,
) -> Parsed<Emitter> {
    let mut emitter = Emitter { name: source.name.to_owned(), ..Emitter::default() };
    let mut settings = Settings { fields, notes };
    settings.births(&mut emitter, dialect.engine)?;
    match fields.number("emitterType")? {
        0.0 => settings.flight(&mut emitter)?,
        1.0 => settings.orbit(&mut emitter)?,
        other => fault!("emitterType is {other}; it must be 0 (gravity) or 1 (radial)"),
    }
    settings.appearance(&mut emitter, dialect)?;
    if dialect.engine == Engine::Cocos {
        // In either mode its particles stay in the world, unless Cocos Creator's key says relative or grouped.
        emitter.follow = fields.number("positionType")? >= 1.0;
    }
    let multiplies_by_alpha = blend::read(fields, dialect.engine, &mut emitter, notes)?;
    match image(fields, dialect, source) {
        Ok(image) => {
            let is_soft =
                image.rgba().as_chunks().0.iter().any(|&[_, _, _, alpha]| (1..255).contains(&alpha));
            if multiplies_by_alpha && is_soft {
                source.notes.push(SQUARED_ALPHA.to_owned());
            }
            emitter.look.texture =
                source.textures.keep(fields.text(dialect.texture_keys[0]).unwrap_or(""), image);
        }
        Err(fault) => textures::warn(&fault, "texture", notes),
    }
    fields.report_unread(&[HARMLESS, MODE_KEYS].concat(), notes);
    Ok(emitter)
}

struct Settings<'a, 'b> {
    fields: &'a Fields,
    notes: &'a mut Notes<'b>,
}

impl Settings<'_, '_> {
    fn varied_by(&self, key: &str, variance_key: &str) -> Parsed<Range> {
        let (base, variance) = (self.fields.number(key)?, self.fields.number(variance_key)?.abs());
        Ok(Range::new(base - variance, base + variance))
    }

    fn varied(&self, key: &str) -> Parsed<Range> {
        self.varied_by(key, &format!("{key}Variance"))
    }

    /// The engines clamp each draw, which piles draws up at the limit. This is the even range
    /// within the limits that has the same average.
    fn clamped(&mut self, key: &str, range: Range, high: f64) -> Range {
        let within = range.map(|end| end.clamp(0.0, high));
        if within == range || within.is_fixed() {
            return within;
        }
        self.notes.approximated(
            key,
            "its variance exceeds a limit, so the range is narrowed around the same average",
        );
        let mean = crate::curve::mean(|t| (range.from + (range.to - range.from) * t).clamp(0.0, high));
        let reach = (mean - within.from).min(within.to - mean);
        Range::new(mean - reach, mean + reach)
    }

    fn births(&mut self, emitter: &mut Emitter, engine: Engine) -> Parsed<()> {
        let life = self.varied("particleLifespan")?;
        if life.to <= 0.0 {
            fault!("no particle ever spawns: the longest particleLifespan is {}", life.to);
        }
        let stated = self.fields.optional("emissionRate")?.filter(|&rate| rate > 0.0);
        let needed = stated.map(|rate| rate * life.to);
        let most =
            count_or_stand_in(self.fields.required("maxParticles")?, needed, "maxParticles", self.notes);
        emitter.life = life.map(|end| end.max(SHORTEST_LIFE));
        emitter.capacity = Some(most as u32);
        // A life of zero or less ends at once, which thins the births.
        let surviving = if life.from < 0.0 { life.to / (life.to - life.from) } else { 1.0 };
        let duration = self.fields.optional("duration")?.filter(|&duration| duration >= 0.0);
        let emission = &mut emitter.emission;
        emission.duration = duration.map(|duration| duration.max(1.0 / TICKS_PER_SECOND));
        let counted = (most - engine.spare_particles()).max(1.0);
        if let Some(rate) = stated.or((life.mean() > 0.0).then(|| counted / life.mean())) {
            emission.rate = Track::fixed(rate * surviving);
            return Ok(());
        }
        // With no base lifespan the rate is infinite: every free slot is tried again each frame.
        let frames = duration.map_or(f64::INFINITY, |duration| (duration * TICKS_PER_SECOND).floor() + 1.0);
        let count = (most * (1.0 - (1.0 - surviving).powf(frames))).round().max(1.0);
        emission.bursts = vec![Burst { count: count.into(), ..Burst::default() }];
        if frames > 1.0 {
            emission.rate = Track::fixed(most / emitter.life.mean());
        }
        Ok(())
    }

    fn flight(&self, emitter: &mut Emitter) -> Parsed<()> {
        let vector = |key: &str| -> Parsed<Vector> {
            Ok(Vector::xy(self.fields.number(&format!("{key}x"))?, self.fields.number(&format!("{key}y"))?))
        };
        let half = vector("sourcePositionVariance")?;
        if half != Vector::ZERO {
            let size = Vector::xy(half.x.abs() * 2.0, half.y.abs() * 2.0);
            emitter.shape = ShapeKind::Box(BoxShape { size, ..BoxShape::default() }).into();
        }
        emitter.angle = self.varied("angle")?;
        emitter.speed = self.varied("speed")?.into();
        emitter.gravity = vector("gravity")?.into();
        emitter.radial = self.varied_by("radialAcceleration", "radialAccelVariance")?.into();
        emitter.tangential = self.varied_by("tangentialAcceleration", "tangentialAccelVariance")?.into();
        if self.fields.switch("rotationIsDir")? {
            emitter.align = Align::Heading;
        }
        Ok(())
    }

    fn orbit(&self, emitter: &mut Emitter) -> Parsed<()> {
        let keeps_radius = self.fields.number("minRadius")? == -1.0;
        let end = self.varied("minRadius")?;
        emitter.follow = true;
        emitter.orbit = Some(Orbit {
            radius: Track { end: (!keeps_radius).then_some(end), ..self.varied("maxRadius")?.into() },
            // An angle of 0 is on the left.
            angle: self.varied("angle")?.map(|angle| angle + 180.0).into(),
            speed: self.varied("rotatePerSecond")?,
            ..Orbit::default()
        });
        Ok(())
    }

    fn appearance(&mut self, emitter: &mut Emitter, dialect: &Dialect) -> Parsed<()> {
        let mut size = |key: &str| self.varied(key).map(|range| self.clamped(key, range, f64::INFINITY));
        emitter.size = Track::between(size("startParticleSize")?, size("finishParticleSize")?);
        if self.fields.number("finishParticleSize")? == -1.0 {
            emitter.size.end = None;
        }
        let turning = Track::between(self.varied("rotationStart")?, self.varied("rotationEnd")?);
        emitter.rotation = if dialect.turns_clockwise { turning.scaled(-1.0) } else { turning };
        if self.fields.switch("emitAngleAlignedRotation")? {
            emitter.align = Align::Heading;
        }
        let ((start, start_alpha), (end, end_alpha)) =
            (self.color("startColor")?, self.color("finishColor")?);
        emitter.color = if start == end && matches!(start, Color::Solid(_)) {
            ColorTrack::fixed(start)
        } else {
            ColorTrack::between(start, end)
        };
        emitter.alpha = Track::between(start_alpha, end_alpha);
        Ok(())
    }

    fn color(&mut self, key: &str) -> Parsed<(Color, Range)> {
        let mut channel = |name: &str| {
            let range = self.varied_by(&format!("{key}{name}"), &format!("{key}Variance{name}"))?;
            Ok(self.clamped(key, range, 1.0))
        };
        let rgb = [channel(CHANNELS[0])?, channel(CHANNELS[1])?, channel(CHANNELS[2])?];
        let (low, high) = (Rgb::from_unit(rgb.map(Range::min)), Rgb::from_unit(rgb.map(Range::max)));
        Ok((if low == high { low.into() } else { Color::Channels(low, high) }, channel("Alpha")?))
    }
}

fn image(fields: &Fields, dialect: &Dialect, source: &mut InputFile<'_>) -> Parsed<Arc<Image>> {
    let [name, data] = dialect.texture_keys.map(|key| fields.text(key));
    let embedded = || data.map(|data| textures::unpack(data).map(Arc::new));
    let file = name.map(|name| source.textures.find(name));
    let image = match file {
        Some(Ok(file)) if dialect.prefers_file => file,
        Some(Ok(file)) => embedded().and_then(Result::ok).unwrap_or(file),
        missing => {
            embedded().or(missing).unwrap_or_else(|| Err(Fault("the file names no image".to_owned())))?
        }
    };
    if !dialect.is_square || image.width() == image.height() {
        return Ok(image);
    }
    let side = image.width().max(image.height()).min(1024);
    pixels::resize(&image, [side; 2]).map(Arc::new).map_err(Fault::of)
}
