//! One playing copy of an effect.

mod extract;
mod manual;
mod places;

use std::sync::Arc;

pub use manual::Launch;
pub use places::PlayInfo;

use crate::executor::Executor;
use crate::model::{Attractor, Force, ForceKind, InputKind, Rgb};
use crate::plan::ForcePlan;
use crate::pose::clamp_position;
use crate::sim::{Scratch, Simulator, State, WorldContext};
use crate::time::{Flicks, NEVER, TICK, flicks, seconds, tick_showing};
use crate::transform::InputValue;
use crate::{FiredCue, Pace, Plan, Pose};

/// The fastest that an effect can be played.
const MAX_SPEED: f64 = 100.0;

/// One playing copy of an effect.
///
/// It shows nothing until its first advance, even one of 0 seconds, so set its pose and its inputs before that. What it
/// shows at a time does not depend on the steps by which it got there.
///
/// ```
/// # use sparkloom_core::{Effect, Images, Plan, Player};
/// let json = r#"{ "version": 1, "emitters": [{ "emission": { "bursts": [{ "count": 1 }] }, "angle": 90, "speed": 40 }] }"#;
/// let mut player = Player::new(&Plan::new(&Effect::from_json(json)?.effect, &Images::default())?);
/// player.advance(0.5);
/// let heights: Vec<_> = player.particles().map(|particle| particle.position[1].round()).collect();
/// assert_eq!(heights, [20.0]);
/// # Ok::<(), sparkloom_core::Problem>(())
/// ```
#[derive(Clone)]
pub struct Player {
    pub(crate) plan: Plan,
    pub(crate) state: State,
    /// Made on first use: a world lends its own instead.
    scratch: NotCloned<Scratch>,
    pub(crate) executor: Executor,
    speed: f64,
    is_paused: bool,
    /// The first `reported_cues` came during the latest advance. Any after those wait for the next.
    cues: Vec<FiredCue>,
    reported_cues: usize,
}

/// Working memory that a copy does without.
struct NotCloned<T>(Option<Box<T>>);

impl<T> Clone for NotCloned<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Player {
    /// A player at time 0, with the effect's own seed.
    pub fn new(plan: &Plan) -> Self {
        Self::with_seed(plan, plan.effect().seed)
    }

    /// A player at time 0, with a seed in place of the effect's own.
    pub fn with_seed(plan: &Plan, seed: u32) -> Self {
        Self {
            plan: plan.clone(),
            state: State::new(&plan.0, seed),
            scratch: NotCloned(None),
            executor: Executor::new(),
            speed: 1.0,
            is_paused: false,
            cues: Vec::new(),
            reported_cues: 0,
        }
    }

    /// Becomes what [`Self::with_seed`] gives, keeping its memory.
    pub(crate) fn reset(&mut self, seed: u32) {
        self.state.reset(&self.plan.0, seed);
        (self.speed, self.is_paused) = (1.0, false);
        self.take_cues();
    }

    /// The plan that is being played.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The current time, in seconds.
    pub fn time(&self) -> f64 {
        seconds(self.state.time)
    }

    /// Advances by this many seconds, times its [speed](Self::set_speed), unless it is [paused](Self::set_paused).
    pub fn advance(&mut self, seconds: f64) {
        self.play_and_report(self.time_after(seconds), &mut ());
    }

    /// The time that an advance of so many seconds would reach.
    pub(crate) fn time_after(&self, seconds: f64) -> Flicks {
        let seconds = if seconds > 0.0 && !self.is_still() { seconds * self.speed } else { 0.0 };
        (self.state.time + flicks(seconds)).min(NEVER)
    }

    fn is_still(&self) -> bool {
        self.is_paused || self.speed == 0.0
    }

    /// Sets how fast [`Self::advance`] and a [`World`](crate::World) play it, from 0 to 100: at 2 the effect takes half
    /// as long. It shows the same particles at any speed. A number that is not finite is ignored.
    pub fn set_speed(&mut self, speed: f64) {
        if speed.is_finite() {
            self.speed = speed.clamp(0.0, MAX_SPEED);
        }
    }

    /// The playback speed. The default is 1.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Pauses or resumes playback. A paused effect is still drawn, and a move is then a teleport.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Sets whether the effect is mirrored left to right about its own position, as for a character who faces the other
    /// way.
    ///
    /// Its pose, its point inputs and the world's forces and colliders stay where they are. So do the particles that it
    /// has left in the world, unless a GPU simulates them.
    #[doc(alias = "flip")]
    pub fn set_mirrored(&mut self, is_mirrored: bool) {
        if is_mirrored != self.is_mirrored() {
            self.state.mirror(&self.plan.0);
        }
    }

    /// Whether the effect is mirrored.
    pub fn is_mirrored(&self) -> bool {
        self.state.trajectory.mirror.0
    }

    /// The cues that fired during the latest advance, in order of time. A cue may fire up to a tick before its moment
    /// is drawn. In a [`World`](crate::World) they are [`Event`](crate::Event)s instead.
    pub fn cues(&self) -> &[FiredCue] {
        &self.cues[..self.reported_cues]
    }

    /// Most frames have none, and asking is quicker than taking nothing.
    pub(crate) fn has_cues_to_take(&self) -> bool {
        !self.cues.is_empty()
    }

    /// Takes the cues that have not been reported, in order of time, and forgets the rest.
    pub(crate) fn take_cues(&mut self) -> std::vec::Drain<'_, FiredCue> {
        self.report_cues();
        self.reported_cues = 0;
        self.cues.drain(..)
    }

    fn report_cues(&mut self) {
        self.cues.drain(..self.reported_cues);
        self.cues.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.index.cmp(&b.index)));
        self.reported_cues = self.cues.len();
    }

    fn play_and_report(&mut self, time: Flicks, pace: &mut dyn Pace) -> bool {
        self.cues.drain(..std::mem::take(&mut self.reported_cues));
        let has_arrived = self.play(time, pace);
        self.report_cues();
        has_arrived
    }

    /// Advances to a time. An earlier time changes nothing: to go back, use a [`Seeker`](crate::Seeker).
    pub fn advance_to(&mut self, time: f64) {
        self.advance_to_paced(time, &mut ());
    }

    /// Advances toward a time for as long as `pace` allows, and returns whether it got there.
    pub fn advance_to_paced(&mut self, time: f64, pace: &mut dyn Pace) -> bool {
        self.play_and_report(flicks(time), pace)
    }

    pub(crate) fn play(&mut self, time: Flicks, pace: &mut dyn Pace) -> bool {
        let mut scratch = self.scratch.0.take().unwrap_or_default();
        let has_arrived = self.play_in(time, pace, &mut scratch, &mut WorldContext::none());
        self.scratch.0 = Some(scratch);
        has_arrived
    }

    pub(crate) fn play_in(
        &mut self,
        time: Flicks,
        pace: &mut dyn Pace,
        scratch: &mut Scratch,
        world: &mut WorldContext<'_>,
    ) -> bool {
        let time = time.max(self.state.time);
        self.state.trajectory.prepare(self.state.time, time);
        let last_tick = tick_showing(time);
        while self.state.tick < last_tick {
            if self.is_exhausted() {
                self.state.tick = last_tick;
                self.state.trajectory.forget();
            } else if self.state.tick < 0 && self.plan.0.can_skip_next_tick(self.state.tick, 0) {
                if !self.may_skip_tick(pace) {
                    return false;
                }
                // Whatever spawns in this tick of a prewarm is dead by time 0, so it need not be simulated.
                self.skip_tick();
            } else if pace.may_tick() {
                Simulator {
                    plan: &self.plan.0,
                    state: &mut self.state,
                    scratch,
                    executor: &self.executor,
                    world,
                    pace,
                    cues: &mut self.cues,
                }
                .tick();
            } else {
                self.state.time = self.state.time.max(self.state.tick * TICK);
                return false;
            }
        }
        self.state.time = time;
        true
    }

    /// A skipped tick is usually so cheap that asking about each would be most of the work. So this asks only
    /// once in some thousands of ticks of one emitter's or one burst's clock.
    pub(crate) fn may_skip_tick(&self, pace: &mut dyn Pace) -> bool {
        let clocks: usize =
            self.plan.0.emitters.iter().map(|emitter| 1 + emitter.schedule.bursts.len()).sum();
        let interval = (8192 / clocks.max(1)).max(1) as i64;
        self.state.tick.rem_euclid(interval) != interval / 2 || pace.may_tick()
    }

    /// Runs only the clocks for a tick.
    pub(crate) fn skip_tick(&mut self) {
        self.state.skip_tick(&self.plan.0);
    }

    /// Starts this many threads, which share the work on large emitters and on particles that collide with each other.
    /// The result is the same for any number.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.executor.set_threads(threads)
    }

    /// Stops endless emission. A sustain moves on to its outro, held particles live out their lifetimes, and everything
    /// else plays to its end: a group on its way still arrives.
    pub fn stop(&mut self) {
        self.state.stop(&self.plan.0);
    }

    /// Whether the effect has finished: it shows nothing now, and will show nothing later.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.state.emitters.iter().all(|emitter| emitter.pool.alive == 0)
            && self.state.has_only_particles()
            && self.state.alive() == 0
            && self.count() == 0
    }

    /// Whether further ticks would change nothing.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.state.is_exhausted()
    }

    /// The current pose, or the pose that the effect is moving to.
    pub fn pose(&self) -> Pose {
        self.state.trajectory.pose(self.state.time)
    }

    /// Moves to a pose during the next advance, in a straight line. Particles spawn along the way. A pose with a number
    /// that is not finite is ignored.
    pub fn move_to(&mut self, pose: Pose) {
        if self.has_begun() && !self.is_still() {
            self.state.trajectory.move_to(pose);
        } else {
            self.teleport(pose);
        }
    }

    /// Jumps to a pose at once. No particles spawn along the way.
    pub fn teleport(&mut self, pose: Pose) {
        if self.has_begun() {
            self.state.trajectory.teleport(pose, self.state.time);
        } else {
            self.state.trajectory.start_at(pose);
        }
    }

    /// Keeps the effect moving at a velocity, measured in the effect's own seconds, until the next call of this or
    /// [`Self::move_to`].
    pub fn set_velocity(&mut self, velocity: [f64; 3]) {
        self.state.trajectory.set_velocity(velocity, self.state.time);
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.state.tick >= self.plan.0.first_tick
    }

    /// Sets a number input, clamped to its `min` and `max`. Returns whether the effect has such an input.
    pub fn set_number(&mut self, name: &str, value: f64) -> bool {
        self.set_input(name, |kind| match kind {
            InputKind::Number(number) => {
                Some(InputValue::Number(value.max(number.min).min(number.max) as f32))
            }
            InputKind::Color(_) | InputKind::Point(_) => None,
        })
    }

    /// Sets a colour input. Returns whether the effect has such an input.
    pub fn set_color(&mut self, name: &str, color: Rgb) -> bool {
        self.set_input(name, |kind| matches!(kind, InputKind::Color(_)).then_some(InputValue::Color(color)))
    }

    /// Sets a point input to a position in the world, where it stays as the effect moves. Returns whether the effect
    /// has such an input, and the position is finite.
    pub fn set_point(&mut self, name: &str, position: [f64; 3]) -> bool {
        let is_finite = position.iter().all(|x| x.is_finite());
        let point = InputValue::WorldPoint(clamp_position(position, self.plan.0.space).as_vec3());
        self.set_input(name, |kind| (is_finite && matches!(kind, InputKind::Point(_))).then_some(point))
    }

    fn set_input(&mut self, name: &str, value_for: impl FnOnce(&InputKind) -> Option<InputValue>) -> bool {
        let inputs = &self.plan.effect().inputs;
        let Some(index) = inputs.iter().position(|input| input.name == name) else { return false };
        let Some(value) = value_for(&inputs[index].kind) else { return false };
        self.state.input_values[index] = value;
        self.state.update_factors(&self.plan.0);
        true
    }

    /// Multiplies the sRGB colour and the opacity of every particle. Each channel is clamped from 0 to 1.
    pub fn set_tint(&mut self, rgba: [f32; 4]) {
        self.state.tint = rgba.map(|channel| if channel > 0.0 { channel.min(1.0) } else { 0.0 });
        self.state.update_factors(&self.plan.0);
    }

    /// Switches one of the effect's forces, by the index that [`Effect::force_index`](crate::Effect::force_index) gives
    /// for its name. Returns whether there is such a force.
    pub fn switch_force(&mut self, force: usize, on: bool) -> bool {
        let exists = force < self.plan.effect().forces.len();
        if exists {
            self.state.forces_on = self.state.forces_on & !(1 << force) | u64::from(on) << force;
        }
        exists
    }

    /// Sets or removes one more force on every particle, in the world's coordinates. A force with a value outside its
    /// limits is ignored.
    #[doc(hidden)]
    pub fn set_attractor(&mut self, attractor: Option<Attractor>) {
        let mut force = attractor.map(|attractor| Force::from(ForceKind::Attractor(attractor)));
        force.take_if(|force| crate::check::check_values(force).is_err());
        self.state.attractor =
            force.map(|force| Arc::new(ForcePlan::new(&force, 0, self.plan.effect().space)));
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Player({:?} at {} s)", self.plan.effect().name, self.time())
    }
}
