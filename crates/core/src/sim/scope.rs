//! Where and when things are, in the effect itself or in one play of a sub-effect.
//!
//! Nothing here is stored: a group's place follows from the time, so it can be asked for at any moment. A `moment`
//! is a share of the tick, from 0 to 1. A frame leads to the simulation's coordinates, which are those of the root's
//! particles that stay in the world.

use std::ops::Range;

use glam::Vec3;

use super::play::Play;
use super::state::State;
use super::timeline::Timeline;
use super::trajectory::TickTransform;
use crate::check::ScopeIndex;
use crate::math::{Isometry, Similarity};
use crate::model::{Space, SubEffectFacing};
use crate::plan::{Compiled, EmitterPlan, ScopePlan};
use crate::time::{Flicks, TICK, TICKS_PER_SECOND, in_ticks};
use crate::transform::InputValue;

/// A velocity is measured over this share of a tick.
const VELOCITY_SPAN: f32 = 0.125;

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) plan: &'a Compiled,
    /// During a tick, the emitters' states have been taken out of it.
    pub(crate) state: &'a State,
    /// `None` for the effect itself.
    pub(crate) play: Option<&'a Play>,
    pub(crate) tick: i64,
    /// The effect's movement during the tick; `None` between ticks, when it stands where it is shown.
    transform: Option<&'a TickTransform>,
}

impl<'a> Scope<'a> {
    /// The effect itself, during its latest tick.
    pub(crate) fn ticking(plan: &'a Compiled, state: &'a State, transform: &'a TickTransform) -> Self {
        Self { transform: Some(transform), ..Self::shown(plan, state) }
    }

    /// The effect itself, at the time that is shown.
    pub(crate) fn shown(plan: &'a Compiled, state: &'a State) -> Self {
        Self { plan, state, play: None, tick: state.tick, transform: None }
    }

    pub(crate) fn with_play(self, play: &'a Play) -> Self {
        Self { play: Some(play), ..self }
    }

    pub(crate) fn in_tick(self, tick: i64) -> Self {
        Self { tick, ..self }
    }

    pub(crate) fn index(&self) -> ScopeIndex {
        self.play.map(|play| play.sub_effect)
    }

    pub(crate) fn own_plan(&self) -> &'a ScopePlan {
        self.plan.scope(self.index())
    }

    /// The scope that started this play.
    pub(super) fn source(&self) -> Self {
        let source = self.play.expect("only a play has a source").source;
        Self { play: source.map(|id| &self.state.play(id).play), ..*self }
    }

    /// The scope that a group is in: this one, or one that led to it.
    pub(super) fn home_of(&self, group: Option<usize>) -> Self {
        let wanted = self.plan.scope_of(group);
        let mut scope = Self { play: self.play.filter(|_| wanted.is_some()), ..*self };
        while scope.index() != wanted {
            scope = scope.source();
        }
        scope
    }

    pub(super) fn timeline(&self) -> &'a Timeline {
        self.play.map_or(&self.state.timeline, |play| &play.timeline)
    }

    /// The effect's time at a moment.
    #[inline]
    pub(super) fn effect_time(&self, moment: f32) -> Flicks {
        (self.tick - 1) * TICK + (f64::from(moment) * TICK as f64 + 0.5) as Flicks
    }

    /// The time that its keys and paths read at a moment.
    pub(crate) fn time(&self, moment: f32) -> Flicks {
        self.effect_time(moment) - self.timeline().start
    }

    /// Where gusts, patterns and scrolling count from. Unlike the timeline's start, no burst by hand moves it.
    pub(crate) fn birth(&self) -> Flicks {
        self.play.map_or(0, |play| play.timeline.start)
    }

    /// When an emitter is stopped, in the effect's time.
    #[inline]
    pub(super) fn stop_time(&self, emitter: &EmitterPlan) -> Flicks {
        let timeline = self.timeline();
        emitter.stop.map_or(timeline.stop, |stop| timeline.start + stop)
    }

    /// How long before the end of the latest tick the time that is shown is, in ticks.
    #[inline]
    pub(crate) fn rewind(&self) -> f32 {
        // A prewarm that was stopped short is shown as far as it got.
        in_ticks((self.state.tick * TICK - self.state.time).max(0))
    }

    /// The end of the tick, or between ticks the moment that is shown.
    pub(crate) fn now(&self) -> f32 {
        if self.transform.is_some() { 1.0 } else { 1.0 - self.rewind() }
    }

    pub(super) fn effect_transform(&self) -> TickTransform {
        self.transform.copied().unwrap_or_else(|| self.state.trajectory.standing(self.state.time))
    }

    /// What multiplies all of its lengths.
    pub(super) fn scale(&self) -> f32 {
        self.play.map_or(1.0, |play| play.scale)
    }

    /// The frame of the effect, or of the play.
    pub(crate) fn frame(&self, moment: f32) -> Similarity {
        let Some(play) = self.play else { return self.effect_transform().at(moment).into() };
        let mut frame = play.motion.at(moment);
        if let Some(parent) = play.parent.filter(|parent| parent.follows) {
            let source = self.source();
            frame = (source.particle_space(&self.plan.emitters[parent.emitter], moment) * frame.into()).frame;
            if parent.turn == SubEffectFacing::None {
                let around = source.group_frame(self.plan.sub_effects[play.sub_effect].around, moment);
                frame = Isometry { origin: frame.origin, ..around.frame };
            }
        }
        Similarity { frame, scale: play.scale }
    }

    /// The frame of a group, or for `None` that of the effect.
    pub(crate) fn group_frame(&self, group: Option<usize>, moment: f32) -> Similarity {
        let home = self.home_of(group);
        home.within(group, &home.frame(moment), moment)
    }

    /// The frame of a group of this scope, whose own `frame` is known.
    fn within(&self, group: Option<usize>, frame: &Similarity, moment: f32) -> Similarity {
        let Some(group) = group.map(|index| &self.plan.groups[index]) else { return *frame };
        let outer = self.within(group.parent, frame, moment);
        let target = group.target.map(|input| outer.inverse_point(self.point_within(input, frame, moment)));
        (outer * group.at(self.time(moment), target)).bounded()
    }

    /// Where the path of a group of this scope ends.
    pub(super) fn destination(&self, group: usize, moment: f32) -> Vec3 {
        let (group, frame) = (&self.plan.groups[group], self.frame(moment));
        match group.target {
            Some(input) => self.point_within(input, &frame, moment),
            None => self.within(group.parent, &frame, moment).point(group.destination(self.time(moment))),
        }
    }

    /// Where a point input is, in the coordinates of an emitter's particles.
    pub(crate) fn point_for(&self, emitter: &EmitterPlan, input: usize, moment: f32) -> Vec3 {
        self.particle_space(emitter, moment).inverse_point(self.point_within(
            input,
            &self.frame(moment),
            moment,
        ))
    }

    fn point_within(&self, input: usize, frame: &Similarity, moment: f32) -> Vec3 {
        let (group, trajectory) = (self.plan.input_groups[input], &self.state.trajectory);
        match self.state.input_values[input] {
            InputValue::Point(point) => {
                let is_own = self.plan.scope_of(group) == self.index();
                let frame =
                    if is_own { self.within(group, frame, moment) } else { self.group_frame(group, moment) };
                frame.point(if self.plan.space == Space::Flat { point.with_z(0.0) } else { point })
            }
            InputValue::WorldPoint(point) => {
                trajectory.to_world(false, 0).inverse_point(trajectory.mirror.vector(point))
            }
            InputValue::Number(_) | InputValue::Color(_) => unreachable!("what names a point is checked to"),
        }
    }

    /// The frame that an emitter's placement is in.
    pub(super) fn emitter_frame(&self, emitter: &EmitterPlan, moment: f32) -> Similarity {
        let frame = self.frame(moment);
        let Some(mount) = &emitter.mount else { return frame };
        let frame = self.within(mount.group, &frame, moment);
        Similarity { scale: frame.scale * mount.inverse_scale, ..frame }
            .moved_to(self.keyed_offset(emitter, moment))
    }

    /// What an emitter's `position` keys come to, in the frame that its placement is in.
    pub(super) fn keyed_offset(&self, emitter: &EmitterPlan, moment: f32) -> Vec3 {
        let (keys, placement) =
            (emitter.mount.as_ref().and_then(|mount| mount.position.as_ref()), &emitter.spawn.placement);
        keys.map_or(Vec3::ZERO, |keys| {
            placement.basis * keys.vector(self.time(moment), emitter.space) * placement.scale as f32
        })
    }

    /// The frame that an emitter's particles are simulated in.
    #[inline]
    pub(crate) fn particle_space(&self, emitter: &EmitterPlan, moment: f32) -> Similarity {
        if emitter.follows { self.emitter_frame(emitter, moment) } else { Similarity::scaling(self.scale()) }
    }

    /// From the coordinates of an emitter's particles to the world's, [now](Self::now) and before any mirroring.
    #[inline(always)]
    pub(crate) fn world_from_particles(&self, emitter: &EmitterPlan) -> Similarity {
        if emitter.follows {
            return self.world_from_following(emitter);
        }
        let to_world = self.state.trajectory.to_world(false, 0);
        Similarity { scale: to_world.scale * self.scale(), ..to_world }
    }

    #[inline(never)]
    fn world_from_following(&self, emitter: &EmitterPlan) -> Similarity {
        let State { trajectory, time, .. } = self.state;
        let time = if self.transform.is_some() { self.tick * TICK } else { *time };
        let to_world = trajectory.to_world(emitter.is_fixed(), time);
        if emitter.is_fixed() { to_world } else { to_world * self.emitter_frame(emitter, self.now()) }
    }

    /// A count that grows each time that a group, or one around it, jumps.
    pub(super) fn group_jumps(&self, group: Option<usize>, moment: f32) -> i64 {
        self.home_of(group).jumps_within(group, moment)
    }

    fn jumps_within(&self, group: Option<usize>, moment: f32) -> i64 {
        let groups = std::iter::successors(group, |&inner| self.plan.groups[inner].parent);
        let own: i64 = groups.map(|index| self.plan.groups[index].jumps(self.time(moment))).sum();
        let parent = self.play.and_then(|play| play.parent).filter(|parent| parent.follows);
        own + parent.map_or(0, |parent| self.source().jumps(&self.plan.emitters[parent.emitter], moment))
    }

    /// A count that grows each time that an emitter jumps. A jump leaves no births, ribbon or trail along its way.
    pub(crate) fn jumps(&self, emitter: &EmitterPlan, moment: f32) -> i64 {
        let Some(mount) = &emitter.mount else { return self.jumps_within(None, moment) };
        self.jumps_within(mount.group, moment)
            + mount.position.as_ref().map_or(0, |keys| keys.jumps(self.time(moment)))
    }

    /// A moment, or one just before it if the emitter jumps then. A life that ends with a loop ends where that does.
    pub(super) fn before_any_jump(&self, emitter: &EmitterPlan, moment: f32) -> f32 {
        const ROUNDING: f32 = 1.0 / 256.0;
        let is_steady =
            !emitter.is_carried() || self.jumps(emitter, moment - ROUNDING) == self.jumps(emitter, moment);
        if is_steady { moment } else { moment - ROUNDING }
    }

    /// How fast a point of an emitter's frame moves just after a moment, or else just before it; `None` if it jumps then.
    pub(super) fn velocity(
        &self,
        emitter: &EmitterPlan,
        point: Vec3,
        moment: f32,
        is_after: bool,
    ) -> Option<Vec3> {
        let start = if is_after { moment } else { moment - VELOCITY_SPAN };
        Some(
            self.movement(emitter, point, start..start + VELOCITY_SPAN)?
                * (TICKS_PER_SECOND as f32 / VELOCITY_SPAN),
        )
    }

    fn movement(&self, emitter: &EmitterPlan, point: Vec3, Range { start, end }: Range<f32>) -> Option<Vec3> {
        let at = |moment| self.emitter_frame(emitter, moment).point(point);
        (self.jumps(emitter, start) == self.jumps(emitter, end)).then(|| at(end) - at(start))
    }

    /// How fast an emitter moves during a part of the tick, in its own lengths.
    pub(super) fn speed(&self, emitter: &EmitterPlan, part: Range<f32>) -> f64 {
        const PIECES: u8 = 4;
        let point = emitter.spawn.placement.position;
        if emitter.is_fixed() {
            let TickTransform { from, to } = self.effect_transform();
            return f64::from(to.transform_point(point).distance(from.transform_point(point)))
                * TICKS_PER_SECOND;
        }
        let length = (part.end - part.start) / f32::from(PIECES);
        let starts = (0..PIECES).map(|piece| part.start + length * f32::from(piece));
        let (distance, ticks) = starts
            .filter_map(|start| self.movement(emitter, point, start..start + length))
            .fold((0.0, 0.0), |(distance, ticks), moved| (distance + moved.length(), ticks + length));
        f64::from(distance / ticks.max(1e-4) / self.scale()) * TICKS_PER_SECOND
    }
}
