//! Where a layer's particles are born, and which way they set off.

use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use sparkloom_core::model::{
    Align, Burst, Emission, Emitter, Heading, ProceduralTexture, Range, Shape, ShapeKind, Space, Spacing,
    Track,
};
use sparkloom_core::{Effect, Images, Plan, Player, Problem};

use super::literal::{mirrored, pair};
use super::profile::{range_like, sum};
use crate::report::Notes;

/// How many places stand for a shape that an engine does not have.
pub(super) const SPAWN_POINTS: usize = 256;

#[derive(Clone)]
pub(crate) struct Launch {
    pub(crate) area: Area,
    /// The heading, in degrees anticlockwise: from +x, or if `is_relative` from the way out of the area.
    /// In 3D only its width counts, as that of a cone round `direction`.
    pub(crate) angle: Range,
    pub(crate) is_relative: bool,
    /// The middle of the headings, unless they are relative.
    pub(crate) direction: DVec3,
}

#[derive(Clone)]
pub(crate) enum Area {
    /// With no size, a point.
    Box { size: DVec3, rotation: f64 },
    /// Even over its area, or if `is_dense` along its radius.
    Ring { radii: Range, squash: f64, rotation: f64, is_dense: bool },
    /// Taken in turn if `in_order`, or else by chance.
    Points { points: Vec<SpawnPoint>, in_order: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct SpawnPoint {
    /// From the emitter's position.
    pub(crate) place: DVec3,
    /// The unit direction that counts as the way out.
    pub(crate) out: DVec3,
}

/// A flat box square to the axes, and absolute headings: all that the simplest formats have.
pub(crate) struct Plain {
    pub(crate) centre: DVec2,
    pub(crate) size: DVec2,
    pub(crate) angle: Range,
}

pub(crate) fn degrees(direction: DVec3) -> f64 {
    direction.y.atan2(direction.x).to_degrees()
}

pub(crate) fn heading(degrees: f64) -> DVec3 {
    DVec2::from_angle(degrees.to_radians()).extend(0.0)
}

/// The middle of some vectors' directions, and the even fan or cone that is as tight, as a half angle.
/// Longer vectors count for more.
pub(super) fn fan(vectors: impl Iterator<Item = DVec3> + Clone, space: Space) -> (DVec3, f64) {
    let total: DVec3 = vectors.clone().sum();
    let tightness = total.length() / vectors.map(DVec3::length).sum::<f64>().max(1e-12);
    let of_fan = |half: f64| match space {
        Space::Flat => half.to_radians().sin() / half.to_radians(),
        _ => f64::midpoint(1.0, half.to_radians().cos()),
    };
    // A few hundred directions drawn from all round never quite cancel.
    let half = (1..=360)
        .map(|step| f64::from(step) / 2.0)
        .find(|&half| of_fan(half) < tightness && tightness > 0.12);
    (total.normalize_or(DVec3::Y), half.map_or(180.0, |half| half - 0.5))
}

impl Launch {
    pub(super) fn fanned(area: Area, (direction, half): (DVec3, f64)) -> Self {
        Self {
            area,
            angle: Range::new(-half, half).map(|angle| angle + degrees(direction)),
            is_relative: false,
            direction,
        }
    }

    pub(super) fn from_points(points: Vec<SpawnPoint>, half: f64, in_order: bool) -> Self {
        Self {
            area: Area::Points { points, in_order },
            angle: Range::new(-half, half),
            is_relative: true,
            direction: DVec3::X,
        }
    }

    pub(super) fn of(
        emitter: &Emitter,
        space: Space,
        textures: &[ProceduralTexture],
        images: &Images,
        notes: &mut Notes<'_>,
    ) -> Result<Self, Problem> {
        let shape = &emitter.shape;
        let is_point = shape.kind == ShapeKind::Point;
        let follows_angle = shape.heading != Heading::Outward || is_point;
        let is_relative = shape.heading != Heading::Angle && !is_point;
        let own = if follows_angle { emitter.angle } else { Range::fixed(0.0) };
        let is_doubled = !own.is_fixed() && emitter.spread > 0.0 && own.max() - own.min() < 360.0;
        notes.approximated_if(
            is_doubled,
            "spread",
            "the spread and the angle are merged into one uniform range",
        );
        let angle =
            if emitter.spread > 0.0 { sum(own, Range::new(-emitter.spread, emitter.spread)) } else { own };
        let angle = if angle.max() - angle.min() > 360.0 { Range::new(0.0, 360.0) } else { angle };

        let area = simple_area(shape, space).filter(|area| match area {
            Area::Ring { squash, .. } => !is_relative || *squash == 1.0,
            _ => !is_relative,
        });
        if space == Space::Deep {
            let is_still = emitter.speed.is_zero() && emitter.align == Align::None;
            let is_cone = is_still || (own.is_fixed() && emitter.yaw.is_fixed());
            notes.approximated_if(
                !is_cone,
                "angle",
                "the angle and the yaw are merged into a cone of directions",
            );
            if let Some(area) = area.clone().filter(|_| is_cone) {
                let yawed = glam::DQuat::from_rotation_y(emitter.yaw.from.to_radians()) * heading(own.from);
                return Ok(Self::fanned(area, (yawed, emitter.spread)));
            }
        } else if let Some(area) = area {
            return Ok(Self { area, angle, is_relative, direction: heading(angle.mean()) });
        }

        let in_order = shape.spacing == Spacing::Even;
        let count = match emitter.emission.bursts.first() {
            _ if !in_order => SPAWN_POINTS,
            Some(burst) if emitter.emission.rate.is_zero() => burst.count.mean().round() as usize,
            _ => shape.steps as usize,
        };
        let is_shared = emitter.emission.bursts.iter().all(|burst| burst.count == Range::fixed(count as f64));
        notes.approximated_if(
            in_order && (!is_shared || count > SPAWN_POINTS),
            "shape.spacing",
            "particles spawn in turn at a fixed list of positions",
        );
        // Where each point has a heading of its own, none is added to it.
        let has_own = space == Space::Deep || (in_order && is_point);
        let probe = Emitter {
            shape: shape.clone(),
            angle: if has_own { emitter.angle } else { Range::fixed(emitter.angle.mean()) },
            yaw: emitter.yaw,
            ..Emitter::default()
        };
        let half = if has_own { emitter.spread } else { (angle.max() - angle.min()) / 2.0 };
        let empty = Effect { space, textures: textures.to_vec(), ..Effect::default() };
        Ok(Self::from_points(sample(probe, count.clamp(1, SPAWN_POINTS), empty, images)?, half, in_order))
    }

    /// Places spread over the area, each with the middle of its headings.
    pub(crate) fn points(&self) -> Vec<SpawnPoint> {
        // Multiples of an irrational number cover the second dimension evenly.
        let draws = (0..SPAWN_POINTS).map(|index| {
            [(index as f64 + 0.5) / SPAWN_POINTS as f64, (index as f64 * 0.618_033_988_75).fract()]
        });
        let turn = |place: DVec2, rotation: f64| heading(rotation).truncate().rotate(place).extend(0.0);
        match self.area {
            Area::Points { ref points, .. } => points.clone(),
            Area::Box { size, rotation } => draws
                .map(|draw| SpawnPoint {
                    place: turn((DVec2::from(draw) - 0.5) * size.truncate(), rotation),
                    out: self.direction,
                })
                .collect(),
            Area::Ring { radii, squash, rotation, is_dense } => draws
                .map(|[across, round]| {
                    let power = if is_dense { 1.0 } else { 2.0 };
                    let [inner, outer] = [radii.min(), radii.max()].map(|radius| radius.powf(power));
                    let place = heading(round * 360.0).truncate()
                        * (inner + (outer - inner) * across).powf(1.0 / power);
                    let out = heading(round * 360.0 + rotation + self.angle.mean());
                    SpawnPoint {
                        place: turn(place * DVec2::new(1.0, squash), rotation),
                        out: if self.is_relative { out } else { self.direction },
                    }
                })
                .collect(),
        }
    }

    /// How far a heading may be from the middle one.
    pub(crate) fn half_angle(&self) -> f64 {
        ((self.angle.max() - self.angle.min()) / 2.0).min(180.0)
    }

    /// Notes it if births were to be evenly spaced, for engines that can only choose by chance.
    pub(crate) fn note_random_order(&self, notes: &mut Notes<'_>) {
        let in_order = matches!(self.area, Area::Points { in_order: true, .. });
        notes.approximated_if(in_order, "shape.spacing", "particles spawn at random positions");
    }

    /// The box and headings with the same spread.
    pub(crate) fn plain(&self, notes: &mut Notes<'_>) -> Plain {
        if let Area::Box { size, rotation } = self.area
            && (rotation % 180.0 == 0.0 || size == DVec3::ZERO)
        {
            return Plain { centre: DVec2::ZERO, size: size.truncate(), angle: self.angle };
        }
        notes.approximated(
            "shape",
            "the shape becomes a box with the same spread, and one range of directions",
        );
        let points = self.points();
        let [x, y] = [0, 1].map(|axis| range_like(points.iter().map(|point| point.place[axis])));
        Plain {
            centre: DVec2::new(x.mean(), y.mean()),
            size: DVec2::new(x.to - x.from, y.to - y.from),
            angle: self.absolute(&points),
        }
    }

    /// The headings as one range from +x.
    pub(crate) fn absolute(&self, points: &[SpawnPoint]) -> Range {
        if !self.is_relative {
            return self.angle;
        }
        let (direction, half) = fan(points.iter().map(|point| point.out), Space::Flat);
        let half = half.hypot(self.half_angle()).min(180.0);
        Range::new(degrees(direction) - half, degrees(direction) + half)
    }

    /// The ring round the emitter that its points lie in, if they are nearer to that than to a box.
    pub(crate) fn as_ring(&self) -> Option<Self> {
        let Area::Points { points, .. } = &self.area else {
            return matches!(self.area, Area::Ring { .. }).then(|| self.clone());
        };
        let [x, y] = [0, 1].map(|axis| range_like(points.iter().map(|point| point.place[axis])));
        let radii = range_like(points.iter().map(|point| point.place.length())).map(|radius| radius.max(0.0));
        let (width, height) = (x.to - x.from, y.to - y.from);
        let is_round =
            x.mean().hypot(y.mean()) < 0.25 * radii.mean() && width.min(height) > 0.7 * width.max(height);
        let turns = points.iter().map(|point| heading(degrees(point.out) - degrees(point.place)));
        let (turn, half) = fan(turns, Space::Flat);
        let absolute = self.absolute(points);
        let is_relative = 2.0 * half < absolute.max() - absolute.min();
        let half = half.hypot(self.half_angle()).min(180.0);
        let angle =
            if is_relative { Range::new(degrees(turn) - half, degrees(turn) + half) } else { absolute };
        let area = Area::Ring { radii, squash: 1.0, rotation: 0.0, is_dense: true };
        is_round.then(|| Self { area, angle, is_relative, direction: heading(angle.mean()) })
    }

    /// For the LÖVE and Phaser modules: +y down, and angles in radians.
    pub(crate) fn to_value(&self, emitter: &Emitter) -> Value {
        let mut value = match &self.area {
            Area::Box { size, rotation } => {
                json!({ "box": [size.x, size.y], "turn": -rotation.to_radians() })
            }
            Area::Ring { radii, squash, rotation, is_dense } => json!({
                "ring": pair(*radii),
                "power": if *is_dense { 1 } else { 2 },
                "squash": squash,
                "turn": -rotation.to_radians(),
            }),
            Area::Points { points, in_order } => {
                let short = |x: f64| (x * 100.0).round() / 100.0;
                let point = |point: &SpawnPoint| {
                    [point.place.x, -point.place.y, -degrees(point.out).to_radians()].map(short)
                };
                json!({ "spots": points.iter().map(point).collect::<Vec<_>>(), "inOrder": in_order })
            }
        };
        value["at"] = json!([emitter.position.x, -emitter.position.y]);
        value["angle"] = pair(mirrored(self.angle.map(f64::to_radians)));
        value["outward"] = self.is_relative.into();
        value
    }
}

/// The shape as an area that engines have, if it is one.
pub(super) fn simple_area(shape: &Shape, space: Space) -> Option<Area> {
    let is_flat = space == Space::Flat;
    let (rotation, squash) = (shape.rotation, shape.squash);
    let boxed = |x: f64, y: f64, z: f64| Area::Box {
        size: DVec3::new(x, y * squash, if is_flat { 0.0 } else { z }),
        rotation,
    };
    let ring = |inner: f64, outer: f64, is_dense: bool| {
        let radii = Range::new(if shape.edge { outer.max(inner) } else { inner }, outer);
        is_flat.then_some(Area::Ring { radii, squash, rotation, is_dense })
    };
    match &shape.kind {
        _ if shape.spacing == Spacing::Even => None,
        ShapeKind::Point => Some(boxed(0.0, 0.0, 0.0)),
        _ if !is_flat && (rotation != 0.0 || shape.tilt != 0.0) => None,
        ShapeKind::Line(line) => Some(boxed(line.length, 0.0, 0.0)),
        ShapeKind::Box(form) if !shape.edge => Some(boxed(form.size.x, form.size.y, form.size.z)),
        ShapeKind::Circle(disc) | ShapeKind::Sphere(disc) => ring(0.0, disc.radius, false),
        ShapeKind::Ring(band) if !band.arc.is_fixed() && (band.arc.to - band.arc.from) % 360.0 == 0.0 => {
            ring(band.inner_radius, band.radius, band.dense_center)
        }
        _ => None,
    }
}

/// Has the simulation spawn `count` particles in an effect that has no emitters, and takes their places and headings.
fn sample(probe: Emitter, count: usize, empty: Effect, images: &Images) -> Result<Vec<SpawnPoint>, Problem> {
    let burst = Burst { count: Range::fixed(count as f64), ..Burst::default() };
    let emitter = Emitter {
        emission: Emission { bursts: vec![burst], ..Emission::default() },
        speed: Track::fixed(1.0),
        ..probe
    };
    let mut player = Player::new(&Plan::new(&Effect { emitters: vec![emitter], ..empty }, images)?);
    player.advance_to(1e-4);
    let widen = |vector: [f32; 3]| DVec3::from(vector.map(f64::from));
    let point = |particle: sparkloom_core::Particle| {
        let out = widen(particle.velocity);
        SpawnPoint {
            place: widen(particle.position) - out * f64::from(particle.age),
            out: out.normalize_or(DVec3::X),
        }
    };
    Ok(player.particles().map(point).collect())
}
