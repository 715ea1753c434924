//! One emitter, compiled.

use super::shape::ShapePlan;
use super::work::Thinning;
use super::{ColliderPlan, ForcePlan, LookPlan, MotionPlan, RandomRange, RandomRangeVector, Schedule};
use crate::model::{Child, Emitter, Heading, Overflow, Pattern, Range, Space, Trigger};
use crate::random::{Channel, hash_text};
use crate::resolve::Resolved;
use crate::time::TICKS_PER_SECOND;
use crate::transform::{EmitterInputs, Placement};
use crate::{Backend, Images, limits};

/// However a life is scaled, it is no longer than this.
pub(crate) const MAX_LIFE_TICKS: f32 = (limits::SECONDS * TICKS_PER_SECOND) as f32;

pub(crate) struct EmitterPlan {
    /// A game's own forces and colliders choose emitters by these two.
    pub(crate) name: String,
    pub(crate) tag: String,
    pub(crate) space: Space,
    pub(crate) seed: u32,
    /// Whether its particles are kept in the effect's frame, instead of the world's.
    pub(crate) follows: bool,
    pub(crate) peak: Option<usize>,
    pub(crate) capacity: usize,
    /// Whether spawns can be refused or cut lives short, so that the past matters beyond the longest life.
    pub(crate) is_capped: bool,
    pub(crate) recycles: bool,
    /// Present if a preview has lowered its capacity.
    pub(crate) thinning: Option<Thinning>,
    /// In seconds, with every input at its greatest.
    pub(crate) longest_life: f64,
    /// The life fraction at which particles wait until the effect is stopped.
    pub(crate) life_hold: Option<f32>,
    pub(crate) schedule: Schedule,
    pub(crate) spawn: SpawnPlan,
    pub(crate) motion: MotionPlan,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) body: Option<BodyPlan>,
    pub(crate) forces: Vec<ForcePlan>,
    pub(crate) colliders: Vec<ColliderPlan>,

    pub(crate) look: LookPlan,
    pub(crate) sub_emitters: Vec<SubEmitterLink>,
    pub(crate) inputs: EmitterInputs,
    /// What simulates its particles.
    pub(crate) backend: Backend,
}

/// Where and how particles spawn.
pub(crate) struct SpawnPlan {
    pub(crate) placement: Placement,
    pub(crate) shape: ShapePlan,
    pub(crate) heading: Heading,
    /// In ticks.
    pub(crate) life: RandomRange,
    pub(crate) angle: RandomRange,
    pub(crate) yaw: RandomRange,
    pub(crate) spread: f32,
    pub(crate) scatter: Option<RandomRangeVector>,
    pub(crate) inherit_velocity: f32,
}

pub(crate) struct BodyPlan {
    /// As a share of the full width.
    pub(crate) radius: RandomRange,
    pub(crate) is_mutual: bool,
    pub(crate) restitution: RandomRange,
    pub(crate) softening: f32,
    pub(crate) friction: f32,
}

/// A compiled [`Child`]: when the particles of one emitter spawn others in a sub-emitter.
pub(crate) struct SubEmitterLink {
    pub(crate) on: Trigger,
    pub(crate) emitter: usize,
    /// Tells this link's spawns from those of the parent's other links.
    pub(crate) source: u32,
    pub(crate) count: Range,
    /// Spawns a second.
    pub(crate) rate: RandomRange,
    pub(crate) chance: f32,
    pub(crate) inherit_velocity: f32,
    pub(crate) inherit_color: bool,
    pub(crate) inherit_size: Option<f32>,
}

impl EmitterPlan {
    pub(super) fn new(resolved: &Resolved<'_>, index: usize) -> Self {
        let (effect, images, capacities) = (resolved.effect(), resolved.images(), &resolved.capacities);
        let (emitter, references) = (&effect.emitters[index], &resolved.references[index]);
        let space = effect.space;
        let placement = Placement::new(effect, emitter);
        let inputs = EmitterInputs::new(effect, emitter);
        let is_free = emitter.pattern.is_none();
        let force = |&index: &usize| ForcePlan::new(&effect.forces[index], index, space);
        let colliders = |&index: &usize| ColliderPlan::all_of(&effect.colliders[index], space);
        let link = |(link, target): (usize, &Option<usize>)| {
            Some(SubEmitterLink::new(&emitter.children, link, (*target)?))
        };
        Self {
            name: emitter.name.clone(),
            tag: emitter.tag.clone(),
            space,
            seed: emitter.effective_seed(),
            follows: emitter.follow || !is_free,
            peak: capacities.peaks[index],
            capacity: capacities.limits[index],
            is_capped: emitter.capacity.is_some(),
            recycles: emitter.overflow == Overflow::Recycle,
            thinning: None,
            longest_life: (emitter.life.max() * inputs.greatest_life_factor).min(limits::SECONDS),
            life_hold: emitter.effective_hold().map(|hold| hold as f32),
            schedule: Schedule::new(emitter, placement.delay, placement.scale),
            motion: MotionPlan::new(emitter, &placement, space),
            pattern: emitter.pattern.clone(),
            body: emitter.body.as_ref().filter(|_| is_free).map(|body| BodyPlan {
                radius: RandomRange::scaled(body.radius, 0.5, Channel::Body.salt(0)),
                is_mutual: body.mutual,
                restitution: RandomRange::new(body.restitution, Channel::Body.salt(1)),
                softening: (body.softening / placement.scale) as f32,
                friction: body.friction as f32,
            }),
            forces: references.forces.iter().map(force).collect(),
            colliders: references.colliders.iter().flat_map(colliders).collect(),
            look: LookPlan::new(emitter, &placement, effect, images),
            sub_emitters: references.sub_emitters.iter().enumerate().filter_map(link).collect(),
            inputs,
            spawn: SpawnPlan::new(emitter, placement, space, images),
            backend: capacities.backends[index],
        }
    }

    pub(crate) fn is_mutual(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.is_mutual)
    }
}

impl SpawnPlan {
    fn new(emitter: &Emitter, placement: Placement, space: Space, images: &Images) -> Self {
        Self {
            shape: ShapePlan::new(&emitter.shape, placement.scale as f32, space, images),
            heading: emitter.shape.heading,
            life: RandomRange::scaled(emitter.life, TICKS_PER_SECOND, Channel::Life.salt(0)),
            angle: RandomRange::new(emitter.angle, Channel::Angle.salt(0)),
            yaw: RandomRange::new(emitter.yaw, Channel::Yaw.salt(0)),
            spread: emitter.spread as f32,
            scatter: RandomRangeVector::new(&emitter.scatter, placement.scale, Channel::Scatter),
            inherit_velocity: emitter.inherit_velocity as f32,
            placement,
        }
    }
}

impl SubEmitterLink {
    /// The link at `index` among an emitter's `children`, which spawns in `emitter`.
    fn new(children: &[Child], index: usize, emitter: usize) -> Self {
        let child = &children[index];
        // Counted among its twins alone, so that adding or removing other links moves no particle.
        let twins =
            children[..index].iter().filter(|other| other.on == child.on && other.emitter == child.emitter);
        Self {
            on: child.on,
            emitter,
            source: hash_text(child.on.name()).wrapping_add(twins.count() as u32),
            count: child.count,
            rate: RandomRange::new(child.rate, Channel::Rate.salt(0)),
            chance: child.chance as f32,
            inherit_velocity: child.inherit_velocity as f32,
            inherit_color: child.inherit_color,
            inherit_size: child.inherit_size.map(|share| share as f32),
        }
    }
}
