//! One emitter, compiled.

use std::sync::Arc;

use super::shape::{Band, ShapePlan};
use super::work::Thinning;
use super::{
    ColliderTemplate, ForcePlan, Keyframes, KillBoundsPlan, LookPlan, MotionPlan, RandomRange,
    RandomRangeVector, Schedule, SubEffectLink, SubEmitterLink,
};
use crate::check::ScopeIndex;
use crate::model::{Effect, Emitter, Heading, Overflow, Pattern, Space};
use crate::random::Channel;
use crate::resolve::Resolved;
use crate::time::{Flicks, TICKS_PER_SECOND, flicks};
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
    /// What it plays in, and its place among the emitters' states there.
    pub(crate) scope: ScopeIndex,
    pub(crate) slot: usize,
    /// Present if keys or a path move it.
    pub(crate) mount: Option<Mount>,
    /// Whether its particles are kept in its own frame, instead of the world's.
    pub(crate) follows: bool,
    /// The most that are alive, and that may be, in one pool. In a sub-effect each play has a pool.
    pub(crate) pool_peak: Option<usize>,
    pub(crate) capacity: usize,
    /// The same for all of its pools together.
    pub(crate) peak: Option<usize>,
    pub(crate) total_capacity: usize,
    /// When the arrival of one of its groups stops it, from the start of its scope.
    pub(crate) stop: Option<Flicks>,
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
    pub(crate) colliders: Vec<Arc<ColliderTemplate>>,
    /// The effect's and its groups', each with the group that it is fixed to.
    pub(crate) kill_bounds: Vec<(Option<usize>, KillBoundsPlan)>,
    pub(crate) look: LookPlan,
    pub(crate) sub_emitters: Vec<SubEmitterLink>,
    pub(crate) sub_effects: Vec<SubEffectLink>,
    pub(crate) inputs: EmitterInputs,
    /// What simulates its particles.
    pub(crate) backend: Backend,
}

/// The moving frame that an emitter's [`Placement`] is in.
pub(crate) struct Mount {
    /// The innermost of its groups that moves.
    pub(crate) group: Option<usize>,
    /// Takes out of that group's scale what the emitter's lengths have been multiplied by already.
    pub(crate) inverse_scale: f32,
    pub(crate) position: Option<Keyframes>,
}

/// Keys for what newborns draw.
pub(crate) struct SpawnKeys {
    pub(crate) life: Option<Keyframes>,
    pub(crate) speed: Option<Keyframes>,
    pub(crate) size: Option<Keyframes>,
    pub(crate) angle: Option<Keyframes>,
    pub(crate) color: Option<Keyframes>,
    pub(crate) alpha: Option<Keyframes>,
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
    /// Present if any of the emitter's fields has keys.
    pub(crate) keys: Option<Box<SpawnKeys>>,
}

impl SpawnPlan {
    /// Present if a tile's spawns can find their places on the shape all at once.
    #[inline(always)]
    pub(crate) fn band(&self) -> Option<Band> {
        self.shape.as_random_band().filter(|_| self.heading != Heading::Relative)
    }
}

pub(crate) struct BodyPlan {
    /// As a share of the full width.
    pub(crate) radius: RandomRange,
    pub(crate) is_mutual: bool,
    pub(crate) restitution: RandomRange,
    pub(crate) softening: f32,
    pub(crate) friction: f32,
}

impl EmitterPlan {
    /// `colliders` has one for each of the effect's that is enabled.
    pub(super) fn new(
        resolved: &Resolved<'_>,
        index: usize,
        colliders: &[Option<Arc<ColliderTemplate>>],
    ) -> Self {
        let (effect, images, capacities) = (resolved.effect(), resolved.images(), &resolved.capacities);
        let (emitter, references) = (&effect.emitters[index], &resolved.references[index]);
        let (space, scope, room) = (effect.space, resolved.order.scopes[index], capacities.emitters[index]);
        let placement = Placement::fixed(effect, emitter);
        let is_free = emitter.pattern.is_none();
        let link = |(link, target): (usize, &Option<usize>)| {
            Some(SubEmitterLink::new(&emitter.children, link, (*target)?))
        };
        let group_link = |link| SubEffectLink::new(resolved, emitter, link, placement.scale);
        let place_in_play = resolved.order.emitters_in(scope).take_while(|&other| other != index).count();
        Self {
            name: emitter.name.clone(),
            tag: emitter.tag.clone(),
            space,
            seed: emitter.effective_seed(),
            scope,
            slot: scope.map_or(index, |_| place_in_play),
            mount: effect.is_moving(emitter).then(|| Mount::new(effect, emitter)),
            follows: emitter.follow || !is_free,
            pool_peak: room.pool_peak,
            capacity: room.pool_limit,
            peak: room.peak,
            total_capacity: room.limit,
            stop: effect.stop_time(emitter.group.as_deref()).map(flicks),
            is_capped: emitter.capacity.is_some(),
            recycles: emitter.overflow == Overflow::Recycle,
            thinning: None,
            longest_life: resolved.timing.lives[index],
            life_hold: emitter.effective_hold().map(|hold| hold as f32),
            schedule: if effect.is_enabled(emitter) {
                Schedule::new(emitter, &placement, scope.is_none())
            } else {
                Schedule::default()
            },
            motion: MotionPlan::new(emitter, &placement, effect),
            pattern: emitter.pattern.clone(),
            body: emitter.body.as_ref().filter(|_| is_free).map(|body| BodyPlan {
                radius: RandomRange::scaled(body.radius, 0.5, Channel::Body.salt(0)),
                is_mutual: body.mutual,
                restitution: RandomRange::new(body.restitution, Channel::Body.salt(1)),
                softening: (body.softening / placement.scale) as f32,
                friction: body.friction as f32,
            }),
            forces: references.forces.iter().map(|&force| ForcePlan::of_effect(effect, force)).collect(),
            colliders: references
                .colliders
                .iter()
                .filter_map(|&collider| colliders[collider].clone())
                .collect(),
            kill_bounds: KillBoundsPlan::all_for(effect, emitter),
            look: LookPlan::new(emitter, &placement, effect, images),
            sub_emitters: references.sub_emitters.iter().enumerate().filter_map(link).collect(),
            sub_effects: (0..emitter.children.len()).filter_map(group_link).collect(),
            inputs: EmitterInputs::new(effect, emitter),
            spawn: SpawnPlan::new(emitter, placement, space, images),
            backend: capacities.backends[index],
        }
    }

    pub(crate) fn is_mutual(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.is_mutual)
    }

    /// Whether it stands still in the effect: no keys or path move it, and it is in no sub-effect.
    #[inline]
    pub(crate) fn is_fixed(&self) -> bool {
        self.scope.is_none() && self.mount.is_none()
    }

    /// Whether its particles are carried about within the effect. Their trails then stay behind, in the world.
    #[inline]
    pub(crate) fn is_carried(&self) -> bool {
        self.follows && !self.is_fixed()
    }
}

impl Mount {
    fn new(effect: &Effect, emitter: &Emitter) -> Self {
        let moving = effect.placing_groups(emitter.group.as_deref()).find(|group| group.moves());
        Self {
            group: moving.and_then(|group| effect.group_index(&group.name)),
            inverse_scale: Placement::outer_scale(effect, emitter).recip() as f32,
            position: Keyframes::of(emitter, "position"),
        }
    }
}

impl SpawnPlan {
    fn new(emitter: &Emitter, placement: Placement, space: Space, images: &Images) -> Self {
        Self {
            shape: ShapePlan::new(emitter, placement.scale as f32, space, images),
            heading: emitter.shape.heading,
            life: RandomRange::scaled(emitter.life, TICKS_PER_SECOND, Channel::Life.salt(0)),
            angle: RandomRange::new(emitter.angle, Channel::Angle.salt(0)),
            yaw: RandomRange::new(emitter.yaw, Channel::Yaw.salt(0)),
            spread: emitter.spread as f32,
            scatter: RandomRangeVector::new(&emitter.scatter, placement.scale, Channel::Scatter),
            inherit_velocity: emitter.inherit_velocity as f32,
            keys: (!emitter.animate.is_empty()).then(|| {
                let [life, speed, size, angle, color, alpha] =
                    ["life", "speed", "size", "angle", "color", "alpha"]
                        .map(|path| Keyframes::of(emitter, path));
                Box::new(SpawnKeys { life, speed, size, angle, color, alpha })
            }),
            placement,
        }
    }
}
