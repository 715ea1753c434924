//! Colliders, compiled: their shapes at any time, and what they do to the particles that touch them.

mod field;
mod samples;
mod shape;

use glam::Vec3;

pub use samples::FieldSamples;
pub(crate) use shape::ColliderShape;

use super::keyframes::Keyed;
use crate::Images;
use crate::math::{Placing, Real, VecN};
use crate::model::{Collider, ColliderKind, Effect, Space};
use crate::time::{Flicks, TICKS_PER_SECOND};

/// One shape during one tick, and what it does to particles that touch it.
#[derive(Clone, Debug)]
pub(crate) struct ColliderPlan {
    /// As it is at the end of the tick.
    pub(crate) shape: ColliderShape,
    /// As it was at the start, if particles feel its movement.
    pub(crate) earlier: Option<ColliderShape>,
    /// Whether that movement strikes particles. Otherwise it only pushes them aside.
    pub(crate) gives_speed: bool,
    pub(crate) bounce: f32,
    pub(crate) friction: f32,
    pub(crate) life_loss: f32,
    pub(crate) kills: bool,
    /// False for an attractor's kill radius, which is no collider.
    pub(crate) counts_as_hit: bool,
}

/// A collider in its own coordinates, from which each tick makes its [`ColliderPlan`]s.
pub(crate) struct ColliderTemplate {
    /// The group that places it.
    pub(crate) group: Option<usize>,
    pub(crate) gives_speed: bool,
    /// Whether keys, a path or a sub-effect may move it within its effect.
    pub(crate) moves: bool,
    /// Without its keys.
    parts: Vec<ColliderPlan>,
    keys: Option<Keyed<Collider>>,
    samples: Option<FieldSamples>,
    space: Space,
}

impl ColliderTemplate {
    /// A collider that stands by itself, as a game's does. A field needs its samples.
    pub(crate) fn new(collider: &Collider, samples: Option<FieldSamples>, space: Space) -> Self {
        let [bounce, friction, life_loss] =
            [collider.bounce, collider.friction, collider.life_loss].map(|x| x as f32);
        let (kills, mut parts) = (collider.die, Vec::new());
        ColliderShape::for_each(&collider.kind, samples.as_ref(), space, |shape| {
            parts.push(ColliderPlan {
                shape,
                earlier: None,
                gives_speed: false,
                bounce,
                friction,
                life_loss,
                kills,
                counts_as_hit: true,
            });
        });
        Self {
            group: None,
            gives_speed: collider.gives_speed,
            moves: false,
            parts,
            keys: None,
            samples,
            space,
        }
    }

    /// One of an effect's own colliders; `None` for a field whose image is missing.
    pub(super) fn of_effect(effect: &Effect, collider: &Collider, images: &Images) -> Option<Self> {
        let mut kind = collider.kind.clone();
        let image = match &mut kind {
            ColliderKind::HeightField(field) => Some(&mut field.image),
            ColliderKind::DistanceField(field) => Some(&mut field.image),
            _ => None,
        };
        let samples = match image {
            Some(image) => {
                FieldSamples::from_image(images.find(&std::mem::take(image))?, collider, effect.space)
            }
            None => None,
        };
        Some(Self {
            moves: effect.is_collider_moving(collider),
            group: collider.group.as_ref().and_then(|name| effect.group_index(name)),
            keys: Keyed::new(collider, "", Collider::from(kind)),
            ..Self::new(collider, samples, effect.space)
        })
    }

    /// Appends its parts as they are at a time, in the coordinates that `place` leads to. `earlier` has the same
    /// two for the start of the tick, if particles are to feel its movement.
    pub(crate) fn add_to(
        &self,
        list: &mut Vec<ColliderPlan>,
        time: Flicks,
        place: &Placing,
        earlier: Option<(Flicks, Placing)>,
        gives_speed: bool,
    ) {
        let first = list.len();
        self.for_each_shape(time, place, |part, shape| {
            list.push(ColliderPlan { shape, earlier: None, gives_speed, ..self.parts[part] });
        });
        let jumps = |time| self.keys.as_ref().map(|keys| keys.jumps(time));
        if let Some((start, place)) = earlier.filter(|&(start, _)| jumps(start) == jumps(time)) {
            self.for_each_shape(start, &place, |part, shape| list[first + part].earlier = Some(shape));
        }
    }

    fn for_each_shape(&self, time: Flicks, place: &Placing, mut visit: impl FnMut(usize, ColliderShape)) {
        let mut parts = 0..;
        let mut visit = |shape: ColliderShape| visit(parts.next().unwrap_or(0), shape.placed(place));
        match &self.keys {
            Some(keys) => {
                ColliderShape::for_each(&keys.at(time).kind, self.samples.as_ref(), self.space, visit);
            }
            None => self.parts.iter().for_each(|part| visit(part.shape.clone())),
        }
    }

    /// About how many nanoseconds it takes a particle that hits it.
    pub(super) fn cost(&self) -> f64 {
        self.parts.len() as f64 * if self.samples.is_some() { 2000.0 } else { 100.0 }
    }
}

impl ColliderPlan {
    pub(crate) fn kill_radius(centre: Vec3, radius: f32) -> Self {
        Self {
            shape: ColliderShape::ball(centre, radius),
            earlier: None,
            gives_speed: false,
            bounce: 0.0,
            friction: 0.0,
            life_loss: 0.0,
            kills: true,
            counts_as_hit: false,
        }
    }

    /// How fast a point would have to move through the tick to keep its place beside the surface, as that travels,
    /// turns and grows; `None` if particles do not feel its movement.
    pub(crate) fn surface_velocity(&self, from: Vec3) -> Option<Vec3> {
        let earlier = self.earlier.as_ref()?;
        let offset = from - earlier.centre();
        let moved =
            self.shape.centre() - earlier.centre() + (self.shape.turn_since(earlier) * offset - offset);
        let (distance, away) = self.shape.distance(from + moved);
        Some((moved + away * (earlier.distance(from).0 - distance)) * TICKS_PER_SECOND as f32)
    }

    /// No more than the distance to it, at any time in the tick.
    #[inline(always)]
    pub(crate) fn min_distance<R: Real, const D: usize>(&self, from: VecN<R, D>) -> R {
        let now = self.shape.min_distance(from);
        match &self.earlier {
            Some(earlier) => {
                now.min(earlier.min_distance(from)) - self.shape.centre().distance(earlier.centre())
            }
            None => now,
        }
    }
}
