//! Where particles play sub-effects, and carry those that are attached to them.

use glam::Vec3;

use super::emitter_state::EmitterState;
use super::integrate::INSTANT;
use super::play::{Parent, Play, PlayMotion};
use super::scope::Scope;
use super::sub_emitters::ParentEvent;
use crate::appearance::{Appearance, appearance};
use crate::limits;
use crate::math::{Isometry, Similarity, VecN};
use crate::model::{Space, SubEffectFacing, Trigger};
use crate::plan::{EmitterPlan, SubEffectLink, happens};
use crate::pool::{Column, Columns, Line, Row};
use crate::random::derive;
use crate::time::{Flicks, TICK, TICK_SECONDS, TICKS_PER_SECOND, in_ticks};

/// An emitter whose particles have sub-effects.
pub(crate) struct Parents<'a> {
    pub(crate) scope: &'a Scope<'a>,
    /// Its index among the effect's emitters.
    pub(crate) index: usize,
    pub(crate) state: &'a EmitterState,
}

impl Parents<'_> {
    fn emitter(&self) -> &EmitterPlan {
        &self.scope.plan.emitters[self.index]
    }

    /// Asks for a play for each particle from row `first` on to which the link's event has just happened.
    #[inline(never)]
    pub(crate) fn fire(&self, link: &SubEffectLink, first: usize, plays: &mut Vec<Play>) {
        for index in first..self.state.pool.len() {
            let row = self.state.pool.row(index);
            let Some(event) = ParentEvent::of(&row, link.on) else { continue };
            let key = derive(derive(row.bits(Column::Key), link.source), event.number);
            if happens(link.chance, derive(key, link.chance_seed)) && plays.len() < limits::SUB_EFFECT_PLAYS {
                plays.push(self.play(link, index, &event, key));
            }
        }
    }

    fn play(&self, link: &SubEffectLink, index: usize, event: &ParentEvent, key: u32) -> Play {
        let (scope, emitter, row) = (self.scope, self.emitter(), self.state.pool.row(index));
        let moment = if link.on == Trigger::Death {
            scope.before_any_jump(emitter, event.moment)
        } else {
            event.moment
        };
        let space = scope.particle_space(emitter, moment);
        let mut play =
            Play::new(scope, link.sub_effect, (self.time_at(event.moment), key), space.point(event.position));
        let mut frame = play.motion.to;
        // A play that is not attached goes along with the effect, as its parent did, but not on with a group's path.
        let follows = emitter.follows && (link.attaches || emitter.is_fixed());
        if follows {
            frame = Similarity::from(frame).relative_to(&space).frame;
        }
        if let Some(turned) = self.turn(link.turn, &row, event.age, moment, link.on == Trigger::Hit) {
            let turned = if follows { turned } else { (space * turned.into()).frame };
            frame = Isometry { origin: frame.origin, ..turned };
        }
        play.motion = PlayMotion::still(frame);
        let attachment = link.attaches.then(|| (self.state.id(row.bits(Column::Serial)), index));
        play.parent = Some(Parent { emitter: self.index, follows, turn: link.turn, attachment });
        if link.inherit_color {
            play.tint = self.appearance(&row, event.age).color.to_vec3();
        }
        if let Some(full_width) = link.full_width {
            let own = emitter.look.size.peak(row.get(Column::Key)) / full_width
                * if row.has(Column::Scale) { row.get(Column::Scale) } else { 1.0 };
            // A play around this one has scaled it already.
            let is_inside_source =
                scope.plan.scope_of(scope.plan.sub_effects[link.sub_effect].around) == scope.index();
            let from_source = scope.play.map_or(1.0, |source| source.inherited_scale);
            play.inherited_scale = (own * from_source).clamp(1e-4, 1e4);
            play.scale =
                (play.scale * if is_inside_source { own } else { play.inherited_scale }).clamp(1e-4, 1e4);
        }
        play
    }

    /// A moment as a time within the tick, which leaves out the tick's very start.
    fn time_at(&self, moment: f32) -> Flicks {
        self.scope.effect_time(moment).clamp((self.scope.tick - 1) * TICK + 1, self.scope.tick * TICK)
    }

    fn appearance(&self, row: &Row<'_, &[Line]>, age: f32) -> Appearance<f32> {
        let (look, factors) = (&self.emitter().look, &self.state.factors);
        match self.emitter().space {
            Space::Flat => appearance(look, factors, row, age, row.vector::<2>(Column::Travel)),
            Space::Deep => {
                appearance(look, factors, row, age, VecN::<f32, 3>::from(row.point(Column::Travel)))
            }
        }
    }

    /// How a particle turns its play at an age, in its own coordinates. `None` if it says nothing of that.
    fn turn(
        &self,
        turn: SubEffectFacing,
        row: &Row<'_, &[Line]>,
        age: f32,
        moment: f32,
        has_bounced: bool,
    ) -> Option<Isometry> {
        let (emitter, at) = (self.emitter(), Vec3::ZERO);
        let is_flat = emitter.space == Space::Flat;
        match turn {
            SubEffectFacing::None => None,
            SubEffectFacing::Normal => {
                (row.get(Column::Hit) >= 0.0).then(|| Isometry::standing_on(at, row.point(Column::HitNormal)))
            }
            SubEffectFacing::Direction => {
                Some(Isometry::facing(at, self.direction(row, moment, has_bounced)?, is_flat))
            }
            SubEffectFacing::Rotation => {
                let (looks, seconds) = (self.appearance(row, age), f64::from(age) / TICKS_PER_SECOND);
                let tilts = emitter.look.instance.angles(row.get(Column::Key), looks.t, seconds);
                let [tilt, yaw] = tilts.filter(|_| !is_flat).unwrap_or_default();
                let own = Isometry::new(at, Vec3::new(looks.rotation % 360.0, tilt, yaw));
                let axes = match emitter.spawn.placement.basis {
                    _ if is_flat => return Some(own),
                    _ if row.has(Column::Direction) => {
                        Isometry::facing(at, row.point(Column::Direction), false)
                    }
                    basis => Isometry::from_basis(at, basis),
                };
                Some((Similarity::from(axes) * own.into()).frame)
            }
        }
    }

    /// The way that a particle moves, with the frame that carries it; `None` at rest.
    fn direction(&self, row: &Row<'_, &[Line]>, moment: f32, has_bounced: bool) -> Option<Vec3> {
        let (scope, emitter) = (self.scope, self.emitter());
        let survives = row.get(Column::Age) < row.get(Column::DeathAge);
        let mut velocity = row.point(if has_bounced && survives { Column::Velocity } else { Column::Travel });
        if emitter.is_carried() {
            let carried = [false, true]
                .map(|is_after| scope.velocity(emitter, row.point(Column::Position), moment, is_after));
            let carried =
                carried.into_iter().flatten().find(|&carried| carried != Vec3::ZERO).unwrap_or_default();
            velocity += scope.particle_space(emitter, moment).inverse_vector(carried);
        }
        (velocity.length() > emitter.motion.rest_speed).then_some(velocity)
    }

    /// Moves an attached play with its parent, whose tick is over. If that has died, the play is stopped.
    pub(super) fn carry(&self, play: &mut Play) {
        let last = play.motion.to;
        play.motion = PlayMotion::still(last);
        let Some(parent) = &mut play.parent else { return };
        let Some((id, hint)) = parent.attachment.take() else { return };
        let (own_plan, start) = (&self.scope.plan.sub_effects[play.sub_effect].scope, play.timeline.start);
        let Some(index) = self.state.row_of(id, hint) else {
            return play.timeline.stop_at(own_plan, start.max((self.scope.tick - 1) * TICK));
        };
        let row = self.state.pool.row(index);
        let (age, last_age) = (row.get(Column::Age), row.last_age());
        let end = (1.0 - (age - last_age)).clamp(0.0, 1.0);
        if age < row.get(Column::DeathAge) {
            parent.attachment = Some((id, index));
        } else {
            play.timeline.stop_at(own_plan, start.max(self.time_at(end)));
        }

        let scale = if parent.follows { 1.0 } else { self.scope.scale() };
        let (position, begin) =
            (row.point(Column::Position) * scale, in_ticks(start - (self.scope.tick - 1) * TICK));
        // In its first tick it must pass through the very place of its event, even if its parent bounced there.
        let each_tick = if begin > 0.0 && end - begin > INSTANT {
            (position - last.origin) / (end - begin)
        } else {
            row.point(Column::Travel) * (scale * TICK_SECONDS)
        };
        let frame = |moment: f32| Isometry {
            origin: position - each_tick * (end - moment),
            ..self.turn(parent.turn, &row, last_age - (end - moment), moment, false).unwrap_or(last)
        };
        play.motion = PlayMotion { from: frame(0.0), to: frame(end), end };
    }
}
