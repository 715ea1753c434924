//! One emitter, compiled.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::shape::ShapePlan;
use super::{ForcePlan, LookPlan, MotionPlan, Obstacle, Schedule, Span, SpanVector, angles, point};
use crate::check::Needs;
use crate::math::rotation;
use crate::model::{
    Child, Effect, Emitter, Heading, InputKind, Overflow, Pattern, Range, Scaled, Space, Trigger, affects,
};
use crate::offload::Program;
use crate::random::{Channel, hash_text};
use crate::time::TICKS_PER_SECOND;
use crate::{Backend, Images, limits};

pub(crate) struct EmitterPlan {
    pub(crate) space: Space,
    pub(crate) seed: u32,
    /// Whether its particles are kept in the effect's frame, instead of the world's.
    pub(crate) follows: bool,
    pub(crate) peak: Option<usize>,
    pub(crate) capacity: usize,
    /// Whether births can be refused or cut lives short, so that the past matters beyond the longest life.
    pub(crate) is_capped: bool,
    pub(crate) recycles: bool,
    /// In seconds, with every input at its greatest.
    pub(crate) longest_life: f64,
    pub(crate) schedule: Schedule,
    pub(crate) birth: BirthPlan,
    pub(crate) motion: MotionPlan,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) body: Option<BodyPlan>,
    pub(crate) forces: Vec<ForcePlan>,
    pub(crate) obstacles: Vec<Obstacle>,

    pub(crate) look: LookPlan,
    pub(crate) links: Vec<Link>,
    /// The effect's inputs that act on it.
    pub(crate) inputs: Vec<usize>,
    /// Present if its particles are left to a GPU.
    pub(crate) program: Option<Arc<Program>>,
}

/// Where an emitter stands in its effect, with all of its groups applied.
pub(crate) struct Placement {
    pub(crate) position: Vec3,
    /// The emitter's own `position`, turned and scaled: what a child is offset by.
    pub(crate) offset: Vec3,
    pub(crate) basis: Mat3,
    /// Whether `basis` changes anything.
    pub(crate) is_turned: bool,
    pub(crate) scale: f64,
    /// The groups' rotation about z, in degrees.
    pub(crate) rotation: f64,
    delay: f64,
}

pub(crate) struct BirthPlan {
    pub(crate) placement: Placement,
    pub(crate) shape: ShapePlan,
    pub(crate) heading: Heading,
    /// In ticks.
    pub(crate) life: Span,
    pub(crate) angle: Span,
    pub(crate) yaw: Span,
    pub(crate) spread: f32,
    pub(crate) scatter: Option<SpanVector>,
    pub(crate) inherit_velocity: f32,
}

pub(crate) struct BodyPlan {
    /// As a share of the full width.
    pub(crate) radius: Span,
    pub(crate) is_mutual: bool,
    pub(crate) restitution: Span,
    pub(crate) softening: f32,
    pub(crate) friction: f32,
}

/// A compiled [`Child`].
pub(crate) struct Link {
    pub(crate) on: Trigger,
    pub(crate) emitter: usize,
    /// Tells this link's births from those of the parent's other links.
    pub(crate) source: u32,
    pub(crate) count: Range,
    /// Births a second.
    pub(crate) rate: Span,
    pub(crate) chance: f32,
    pub(crate) inherit_velocity: f32,
    pub(crate) inherit_color: bool,
    pub(crate) inherit_size: Option<f32>,
}

impl EmitterPlan {
    pub(super) fn new(effect: &Effect, index: usize, needs: &Needs, images: &Images) -> Self {
        let (emitter, space) = (&effect.emitters[index], effect.space);
        let placement = Placement::new(effect, emitter);
        let acts = |list: &Option<Vec<String>>| affects(list.as_deref(), &emitter.name);
        let is_free = emitter.pattern.is_none();
        let forces = effect.forces.iter().enumerate().filter(|(_, force)| is_free && acts(&force.affects));
        let colliders =
            effect.colliders.iter().filter(|collider| is_free && collider.enabled && acts(&collider.affects));
        let inputs: Vec<_> =
            (0..effect.inputs.len()).filter(|&input| acts(&effect.inputs[input].affects)).collect();
        let life_factors = inputs.iter().filter_map(|&input| match &effect.inputs[input].kind {
            InputKind::Number(number) if number.scales.contains(&Scaled::Life) => Some(number.max),
            _ => None,
        });
        let mut plan = Self {
            space,
            seed: emitter.effective_seed(),
            follows: emitter.follow || !is_free,
            peak: needs.peaks[index],
            capacity: needs.capacities[index],
            is_capped: emitter.capacity.is_some(),
            recycles: emitter.overflow == Overflow::Recycle,
            longest_life: (emitter.life.max() * life_factors.product::<f64>()).min(limits::SECONDS),
            schedule: Schedule::new(emitter, placement.delay, placement.scale),
            motion: MotionPlan::new(emitter, &placement, space),
            pattern: emitter.pattern.clone(),
            body: emitter.body.as_ref().filter(|_| is_free).map(|body| BodyPlan {
                radius: Span::scaled(body.radius, 0.5, Channel::Body.salt(0)),
                is_mutual: body.mutual,
                restitution: Span::new(body.restitution, Channel::Body.salt(1)),
                softening: (body.softening / placement.scale) as f32,
                friction: body.friction as f32,
            }),
            forces: forces.map(|(index, force)| ForcePlan::new(force, index, space)).collect(),
            obstacles: colliders.flat_map(|collider| Obstacle::all_of(collider, space)).collect(),

            look: LookPlan::new(emitter, &placement, space, images),
            links: (0..emitter.children.len())
                .filter_map(|link| Link::new(effect, &emitter.children, link))
                .collect(),
            inputs,
            birth: BirthPlan::new(emitter, placement, space, images),
            program: None,
        };
        plan.program = (needs.backends[index] == Backend::Gpu).then(|| Arc::new(Program::new(&plan)));
        plan
    }

    pub(crate) fn is_mutual(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.is_mutual)
    }
}

impl Placement {
    fn new(effect: &Effect, emitter: &Emitter) -> Self {
        let own = point(emitter.position, effect.space);
        let mut placement = Self {
            position: own,
            offset: own,
            basis: Mat3::IDENTITY,
            is_turned: false,
            scale: 1.0,
            rotation: 0.0,
            delay: 0.0,
        };
        for group in effect.groups_of(emitter) {
            let turn = rotation(angles(group.rotation, group.tilt, group.yaw, effect.space));
            placement.position =
                point(group.position, effect.space) + turn * placement.position * group.scale as f32;
            placement.offset = turn * placement.offset * group.scale as f32;
            placement.basis = turn * placement.basis;
            placement.is_turned = placement.basis != Mat3::IDENTITY;
            placement.scale *= group.scale;
            placement.rotation += group.rotation;
            placement.delay += group.delay;
        }
        placement
    }
}

impl BirthPlan {
    fn new(emitter: &Emitter, placement: Placement, space: Space, images: &Images) -> Self {
        Self {
            shape: ShapePlan::new(&emitter.shape, placement.scale as f32, space, images),
            heading: emitter.shape.heading,
            life: Span::scaled(emitter.life, TICKS_PER_SECOND, Channel::Life.salt(0)),
            angle: Span::new(emitter.angle, Channel::Angle.salt(0)),
            yaw: Span::new(emitter.yaw, Channel::Yaw.salt(0)),
            spread: emitter.spread as f32,
            scatter: SpanVector::new(&emitter.scatter, placement.scale, Channel::Scatter),
            inherit_velocity: emitter.inherit_velocity as f32,
            placement,
        }
    }
}

impl Link {
    /// `None` for a link to a pattern, which takes no other births.
    fn new(effect: &Effect, children: &[Child], index: usize) -> Option<Self> {
        let child = &children[index];
        let emitter =
            effect.emitter_index(&child.emitter).filter(|&i| effect.emitters[i].pattern.is_none())?;
        // Counted among its twins alone, so that adding or removing other links moves no particle.
        let twins =
            children[..index].iter().filter(|other| other.on == child.on && other.emitter == child.emitter);
        Some(Self {
            on: child.on,
            emitter,
            source: hash_text(child.on.name()).wrapping_add(twins.count() as u32),
            count: child.count,
            rate: Span::new(child.rate, Channel::Rate.salt(0)),
            chance: child.chance as f32,
            inherit_velocity: child.inherit_velocity as f32,
            inherit_color: child.inherit_color,
            inherit_size: child.inherit_size.map(|share| share as f32),
        })
    }
}
