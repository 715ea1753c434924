//! An effect checked and compiled: flat, in `f32` and ticks, and shared by all who play it.

mod block_values;
mod collider;
mod coverage;
mod emitter;
mod file;
mod force;
mod group;
mod keyframes;
mod links;
mod look;
mod lookback;
mod motion;
mod schedule;
mod scope;
pub(crate) mod shape;
mod stages;
mod strip;
mod surface;
mod values;
mod work;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use block_values::Lives;
pub use collider::FieldSamples;
pub(crate) use collider::{ColliderPlan, ColliderShape, ColliderTemplate};
pub use coverage::Coverage;
pub(crate) use emitter::*;
pub(crate) use force::*;
pub(crate) use group::GroupPlan;
pub(crate) use keyframes::Keyframes;
pub(crate) use links::{SubEffectLink, SubEmitterLink};
pub(crate) use look::*;
pub(crate) use motion::*;
pub(crate) use schedule::*;
pub(crate) use scope::{Action, ScopePlan, SubEffectPlan};
pub(crate) use shape::SpawnSlot;
pub(crate) use stages::Stage;
pub(crate) use strip::*;
pub(crate) use surface::*;
pub(crate) use values::*;
pub use work::WorkLimit;
pub(crate) use work::fair_share;

use crate::assets::Assets;
use crate::check::{ScopeIndex, Span};
use crate::material::Style;
use crate::model::{Collider, Effect, Emitter, Input, InputKind, KillBounds, Space};
use crate::random::derive;
use crate::resolve::{Resolved, resolve};
use crate::time::{Flicks, TICK, flicks, tick_showing};
use crate::transform::{InputValue, point};
use crate::{Backend, Images, Problem};

/// An effect that is ready to play. Cloning shares it.
#[derive(Clone)]
pub struct Plan(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    /// For callers to look names up in. The simulation reads only the fields below.
    effect: Effect,
    pub(crate) space: Space,
    pub(crate) emitters: Vec<EmitterPlan>,
    pub(crate) groups: Vec<GroupPlan>,
    /// What plays by itself.
    pub(crate) root: ScopePlan,
    /// Each comes after all that can play it.
    pub(crate) sub_effects: Vec<SubEffectPlan>,
    /// For each input, the group whose coordinates its point is in.
    pub(crate) input_groups: Vec<Option<usize>>,
    /// The value of each input until a game sets another.
    pub(crate) input_values: Vec<InputValue>,
    /// A bit for each force that starts switched on.
    pub(crate) forces_on: u64,
    /// 0, or below where an emitter is prewarmed.
    pub(crate) first_tick: i64,
    timing: Span,
    lookback: Option<Flicks>,
}

/// A box outside which particles are culled. An axis of no size is unbounded.
#[derive(Clone, Copy)]
pub(crate) struct KillBoundsPlan {
    pub(crate) centre: Vec3,
    pub(crate) half_size: Vec3,
}

impl KillBoundsPlan {
    /// Those of the effect and of an emitter's groups, each with its group.
    fn all_for(effect: &Effect, emitter: &Emitter) -> Vec<(Option<usize>, Self)> {
        let compiled = |bounds: &KillBounds| Self {
            centre: point(bounds.position, effect.space),
            half_size: point(bounds.size, effect.space) * 0.5,
        };
        let groups =
            effect.groups_of(emitter).map(|group| (effect.group_index(&group.name), &group.kill_bounds));
        let all = std::iter::once((None, &effect.kill_bounds)).chain(groups);
        all.filter_map(|(group, bounds)| Some((group, compiled(bounds.as_ref()?)))).collect()
    }
}

impl Plan {
    /// Checks and compiles an effect. An image that `images` lacks is shown as a placeholder.
    pub fn new(effect: &Effect, images: &Images) -> Result<Self, Problem> {
        Self::with_assets(effect, &Assets::from_images(effect, images))
    }

    /// [`Self::new`], with all of the effect's dependencies.
    #[doc(hidden)]
    pub fn with_assets(effect: &Effect, assets: &Assets) -> Result<Self, Problem> {
        Ok(Self::compile(&resolve(effect, assets, Backend::Cpu)?))
    }

    pub(crate) fn compile(resolved: &Resolved<'_>) -> Self {
        let (effect, order) = (resolved.effect(), &resolved.order);
        let collider = |collider: &Collider| {
            let template = || ColliderTemplate::of_effect(effect, collider, resolved.images());
            collider.enabled.then(template).flatten().map(Arc::new)
        };
        let colliders: Vec<_> = effect.colliders.iter().map(collider).collect();
        let mut emitters: Vec<_> =
            (0..effect.emitters.len()).map(|index| EmitterPlan::new(resolved, index, &colliders)).collect();
        work::limit_triangles(&mut emitters);
        let root = ScopePlan::new(resolved, None, &emitters);
        let input_group = |input: &Input| match &input.kind {
            InputKind::Point(point) => effect.group_index(point.group.as_ref()?),
            _ => None,
        };
        let start = emitters.iter().map(|emitter| emitter.schedule.start).fold(flicks(0.0), Ord::min);
        Self(Arc::new(Compiled {
            space: effect.space,
            groups: effect.groups.iter().map(|group| GroupPlan::new(effect, order, group)).collect(),
            sub_effects: (0..order.sub_effects.len())
                .map(|index| SubEffectPlan::new(resolved, index, &emitters))
                .collect(),
            input_groups: effect.inputs.iter().map(input_group).collect(),
            input_values: effect.inputs.iter().map(InputValue::initial).collect(),
            forces_on: effect.forces.iter().rev().fold(0, |bits, force| bits << 1 | u64::from(force.enabled)),
            first_tick: tick_showing(start),
            timing: resolved.timing.effect,
            lookback: lookback::lookback(&emitters, &root, resolved.timing.effect.longest_chain),
            root,
            emitters,
            effect: effect.clone(),
        }))
    }

    /// The effect that it was made from, with the parts of its nested effects appended as `group/name`.
    pub fn effect(&self) -> &Effect {
        &self.0.effect
    }

    /// No more particles than this are ever alive at once. `None` where that depends on hits,
    /// distance or inputs.
    pub fn peak(&self) -> Option<usize> {
        self.0.emitters.iter().map(|emitter| emitter.peak).sum()
    }

    /// [`Self::peak`] for one emitter.
    pub fn emitter_peak(&self, emitter: usize) -> Option<usize> {
        self.0.emitters.get(emitter)?.peak
    }

    /// The index of the emitter that draws in this style, its strips included.
    #[doc(hidden)]
    pub fn emitter_of(&self, style: &Arc<Style>) -> Option<usize> {
        self.0.emitters.iter().position(|emitter| {
            let look = &emitter.look;
            look.strips().map(|strip| &strip.style).chain([&look.style]).any(|own| Arc::ptr_eq(own, style))
        })
    }

    /// About the width and height that an emitter's quads grow to.
    #[doc(hidden)]
    pub fn usual_size(&self, emitter: usize) -> [f32; 2] {
        const SAMPLES: u32 = 16;
        let EmitterPlan { look, motion, .. } = &self.0.emitters[emitter];
        let mean_peak = |track: &TrackPlan| {
            (0..SAMPLES).map(|key| track.peak(f32::from_bits(derive(0, key)))).sum::<f32>() / SAMPLES as f32
        };
        let width = mean_peak(&look.size);
        let stretched = look.stretch.unwrap_or(0.0) * mean_peak(&motion.speed);
        [width.max(stretched), look.height.as_ref().map_or(width * look.aspect, mean_peak)]
    }

    /// The time in seconds by which the last particle has died. `None` if the effect goes on until it is stopped.
    pub fn length(&self) -> Option<f64> {
        self.0.timing.length()
    }

    /// The time in seconds by which an endless effect has reached its steady state.
    pub fn warm_up(&self) -> f64 {
        self.0.timing.warm_up
    }

    /// The longest that a particle and its descendants can last together, in seconds.
    pub fn longest_chain(&self) -> f64 {
        self.0.timing.longest_chain
    }
}

impl Compiled {
    /// How long ago a spawn can be and still affect what is seen; `None` if there is no such limit.
    pub(crate) fn lookback(&self) -> Option<Flicks> {
        self.lookback
    }

    pub(crate) fn scope(&self, index: ScopeIndex) -> &ScopePlan {
        index.map_or(&self.root, |index| &self.sub_effects[index].scope)
    }

    /// The scope that a group is in, or for `None` the effect's own.
    pub(crate) fn scope_of(&self, group: Option<usize>) -> ScopeIndex {
        self.groups[group?].scope
    }

    /// Whether all that spawns in the tick after this one is gone, with its descendants, by `time`.
    pub(crate) fn can_skip_next_tick(&self, tick: i64, time: Flicks) -> bool {
        self.lookback().is_some_and(|lookback| (tick + 1) * TICK < time - lookback)
    }
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Plan({:?})", self.0.effect.name)
    }
}
