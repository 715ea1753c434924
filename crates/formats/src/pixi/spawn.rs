//! When and where a config's particles are born.

use sparkloom_core::model::{
    BoxShape, Burst, Emitter, Heading, Points, Range, Ring, Shape, ShapeKind, Spacing, Track, Vector,
};
use sparkloom_core::{TICKS_PER_SECOND, limits};

use super::config::Config;
use crate::error::{Parsed, fault};
use crate::import::text;
use crate::report::Notes;

/// Births come in waves.
pub(super) struct Waves {
    /// Seconds from one to the next.
    interval: f64,
    size: f64,
    chance: f64,
    /// How many there are, unless they are endless.
    count: Option<f64>,
    most_alive: f64,
}

impl Waves {
    pub(super) fn read(root: &Config<'_>, notes: &mut Notes<'_>) -> Parsed<Self> {
        let interval = root.get("frequency").positive()?.unwrap_or(1.0);
        // The interval is taken off the emitter's life before each wave, the first included.
        let count = root.get("emitterLifetime").positive()?.map(|life| (life / interval - 1e-9).ceil() - 1.0);
        notes.approximated_if(
            count.is_some_and(|count| count < 1.0),
            "emitterLifetime",
            "the emitter's lifetime is no longer than its frequency, so Pixi emits nothing; here one wave \
             spawns",
        );
        Ok(Self {
            interval,
            size: root.get("particlesPerWave").positive()?.unwrap_or(1.0).ceil(),
            chance: root.get("spawnChance").positive()?.unwrap_or(1.0).min(1.0),
            count: count.map(|count| count.max(1.0)),
            most_alive: root.get("maxParticles").positive()?.unwrap_or(1000.0),
        })
    }

    /// Gives an emitter its `share` of the births.
    pub(super) fn feed(&self, emitter: &mut Emitter, share: f64) {
        let each = self.size * self.chance * share;
        let emission = &mut emitter.emission;
        // Waves that come faster than the eye can part are a stream.
        let is_stream = self.interval * TICKS_PER_SECOND < 2.0 && emitter.shape.spacing == Spacing::Random;
        if is_stream && self.count != Some(1.0) {
            emission.rate = Track::fixed(each / self.interval);
            emission.duration = self.count.map(|count| count * self.interval);
        } else {
            let (count, chance) = if each < 1.0 { (1.0, each) } else { (each.round(), 1.0) };
            let every = Some(self.interval.max(0.001)).filter(|_| self.count != Some(1.0));
            let times = every.and(self.count).map(|count| count as u32);
            emission.bursts = vec![Burst { count: count.into(), every, times, chance, ..Burst::default() }];
        }
        let waves_alive = (emitter.life.max() / self.interval + 1.0).min(self.count.unwrap_or(f64::INFINITY));
        let room = self.most_alive * share;
        emitter.capacity = (waves_alive * each > room).then_some(room.ceil() as u32);
    }

    /// `spawnBurst`: each particle of a wave heads one step further round.
    pub(super) fn fan(&self, config: &Config<'_>) -> Parsed<Shape> {
        let (start, step) = (-config.get("start").or(0.0)?, -config.get("spacing").or(0.0)?);
        let radius = config.get("distance").or(0.0)?.abs().max(0.001);
        let mut ring = Ring { radius, inner_radius: radius, ..Ring::default() };
        if step != 0.0 {
            let is_whole = (step * self.size).abs() >= 360.0;
            ring.arc = Range::new(start, start + step * if is_whole { self.size } else { self.size - 1.0 });
        }
        let spacing = if step == 0.0 { Spacing::Random } else { Spacing::Even };
        Ok(Shape { heading: Heading::Relative, spacing, ..ShapeKind::Ring(ring).into() })
    }
}

/// One place where particles are born, and its share of them.
pub(super) struct Site {
    pub(super) offset: Vector,
    pub(super) shape: Shape,
    pub(super) share: f64,
}

impl Site {
    pub(super) fn only(offset: Vector, shape: Shape) -> Vec<Self> {
        vec![Self { offset, shape, share: 1.0 }]
    }
}

/// `spawnShape`. Each of several chains is a site of its own.
pub(super) fn sites(config: &Config<'_>) -> Parsed<Vec<Site>> {
    let data = config.get("data");
    match config.get("type").word().as_str() {
        "rect" => {
            let (corner, width, height) = (data.vector()?, data.get("w").or(0.0)?, data.get("h").or(0.0)?);
            let shape = BoxShape { size: Vector::xy(width.abs(), height.abs()), ..BoxShape::default() };
            Ok(Site::only(
                Vector::xy(corner.x + width / 2.0, corner.y - height / 2.0),
                ShapeKind::Box(shape).into(),
            ))
        }
        "torus" | "circle" => {
            let radii = Range::new(data.get("innerRadius").or(0.0)?.abs(), data.get("radius").or(0.0)?.abs());
            let ring = Ring {
                radius: radii.max(),
                inner_radius: radii.min(),
                dense_center: true,
                ..Ring::default()
            };
            let heading =
                if data.get("affectRotation").switch()? { Heading::Relative } else { Heading::Angle };
            Ok(Site::only(data.vector()?, Shape { heading, ..ShapeKind::Ring(ring).into() }))
        }
        "polygonalchain" => chains(&data),
        other => {
            fault!("the spawn shape is {:?}; it must be rect, torus or polygonalChain", text::excerpt(other))
        }
    }
}

pub(super) fn chains(data: &Config<'_>) -> Parsed<Vec<Site>> {
    let items = data.items()?;
    let chains = if items.iter().any(|item| item.value.is_array()) { items } else { vec![data.clone()] };
    if chains.len() > limits::EMITTERS {
        fault!("there are {} chains, each an emitter; the limit is {}", chains.len(), limits::EMITTERS);
    }
    let mut sites = Vec::new();
    for chain in chains {
        let points = chain.items()?.iter().map(Config::vector).collect::<Parsed<Vec<_>>>()?;
        let length: f64 =
            points.windows(2).map(|ends| (ends[1].x - ends[0].x).hypot(ends[1].y - ends[0].y)).sum();
        if length > 0.0 {
            let shape = ShapeKind::Path(Points { points, ..Points::default() }).into();
            sites.push(Site { offset: Vector::ZERO, shape, share: length });
        }
    }
    let total: f64 = sites.iter().map(|site| site.share).sum();
    for site in &mut sites {
        site.share /= total;
    }
    Ok(if sites.is_empty() { Site::only(Vector::ZERO, Shape::default()) } else { sites })
}
