//! How an effect moves from one frame's pose to the next.
//!
//! A game gives one pose a frame, but ticks fall between frames. So the pose is kept as a straight
//! line through time, which each tick samples at its start and its end.
//!
//! Particles are simulated in the effect's own units, about an anchor:
//! world = anchor + scale × simulated. So scaling an effect scales everything in it, and an effect
//! that starts far from the world's origin keeps its precision.

use glam::{DVec3, Vec3};

use crate::math::{Isometry, Similarity};
use crate::model::Space;
use crate::plan::EmitterPlan;
use crate::pose::{Mirror, Pose, clamp_position};
use crate::time::{Flicks, TICK, seconds};
use crate::transform::angles;

/// The effect's transform at the start and at the end of one tick.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TickTransform {
    pub(crate) from: Isometry,
    pub(crate) to: Isometry,
}

impl TickTransform {
    pub(super) const STILL: Self = Self { from: Isometry::IDENTITY, to: Isometry::IDENTITY };

    /// The frame at a share of the tick.
    #[inline]
    pub(crate) fn at(&self, moment: f32) -> Isometry {
        let origin = self.from.origin + (self.to.origin - self.from.origin) * moment;
        if !self.is_turning() {
            return Isometry { origin, ..self.to };
        }
        Isometry::new(origin, self.from.angles + self.turns() * moment)
    }

    #[inline]
    pub(crate) fn is_turning(&self) -> bool {
        self.from.angles != self.to.angles
    }

    /// The movement as an emitter's particles see it: none, if they follow the effect.
    #[inline]
    pub(crate) fn seen_by(&self, emitter: &EmitterPlan) -> &Self {
        if emitter.follows { &Self::STILL } else { self }
    }

    /// How far each angle turns.
    pub(crate) fn turns(&self) -> Vec3 {
        shortest((self.to.angles - self.from.angles).into()).as_vec3()
    }
}

/// Turns, each the short way round.
fn shortest(turns: DVec3) -> DVec3 {
    // Rounding takes a library call for each axis. Adding 0 leaves no negative zero, as the long way does not.
    if turns.abs().max_element() < 179.0 {
        return turns + 0.0;
    }
    turns - (turns / 360.0).round() * 360.0
}

/// The pose of an effect as a function of time.
#[derive(Debug, Clone)]
pub(crate) struct Trajectory {
    space: Space,
    /// The pose at `since`, which changes from then on by `velocity` and `angular_velocity` a second.
    pose: Pose,
    since: Flicks,
    velocity: DVec3,
    angular_velocity: DVec3,
    /// Whether that movement was a move to a target, and so ends with the advance that made it.
    is_moving_to_target: bool,
    /// Where the next advance is to end.
    target: Option<Pose>,
    anchor: DVec3,
    /// The frame at the end of the latest tick; `None` before the first, and after a teleport.
    last: Option<Isometry>,
    /// Whether that frame holds for all later times.
    is_resting: bool,
    teleports: u32,
    /// If it is mirrored, all of the above is in a world whose x is negated. Poses and velocities are given and taken
    /// in the real one.
    pub(crate) mirror: Mirror,
}

impl Trajectory {
    pub(crate) fn new(space: Space) -> Self {
        let zero = DVec3::ZERO;
        let pose = Pose::default();
        Self {
            space,
            pose,
            since: 0,
            velocity: zero,
            angular_velocity: zero,
            is_moving_to_target: false,
            target: None,
            anchor: zero,
            last: None,
            is_resting: false,
            teleports: 0,
            mirror: Mirror(false),
        }
    }

    pub(crate) fn pose(&self, time: Flicks) -> Pose {
        self.mirror.pose(self.target.unwrap_or_else(|| self.sample(time)))
    }

    /// Keeps its place and its movement in the real world.
    pub(super) fn toggle_mirror(&mut self) {
        let (flip, x) = (Mirror(true), DVec3::new(-1.0, 1.0, 1.0));
        (self.pose, self.target) = (flip.pose(self.pose), self.target.map(|target| flip.pose(target)));
        (self.anchor, self.velocity) = (self.anchor * x, self.velocity * x);
        self.angular_velocity *= DVec3::new(-1.0, 1.0, -1.0);
        self.last = self.last.map(|last| last.mirrored());
        self.mirror.0 = !self.mirror.0;
    }

    /// Starts from a pose, before any particle exists. Anchoring there keeps a far-off effect precise.
    pub(crate) fn start_at(&mut self, pose: Pose) {
        if let Some(pose) = self.mirror.pose(pose).sanitized(self.space) {
            self.pose = pose;
            self.anchor = pose.position.into();
            self.is_resting = false;
        }
    }

    pub(crate) fn move_to(&mut self, pose: Pose) {
        self.target = self.mirror.pose(pose).sanitized(self.space).or(self.target);
    }

    pub(crate) fn teleport(&mut self, pose: Pose, now: Flicks) {
        if let Some(pose) = self.mirror.pose(pose).sanitized(self.space) {
            self.rebase(now);
            self.rescale(pose.scale);
            self.pose = pose;
            self.target = None;
            self.last = None;
            self.teleports = self.teleports.wrapping_add(1);
        }
    }

    pub(crate) fn set_velocity(&mut self, velocity: [f64; 3], now: Flicks) {
        if DVec3::from(velocity).is_finite() {
            self.rebase(now);
            self.velocity = clamp_position(self.mirror.array(velocity), self.space);
        }
    }

    /// Sets the line for an advance from `now` to `to`. The last tick may end after `to`, and there the line runs straight on.
    #[inline]
    pub(crate) fn prepare(&mut self, now: Flicks, to: Flicks) {
        if to <= now || (self.target.is_none() && !self.is_moving_to_target) {
            return;
        }
        self.rebase(now);
        if let Some(target) = self.target.take() {
            self.rescale(target.scale);
            let per_second = seconds(to - now).recip();
            self.velocity = clamp_position(
                ((DVec3::from(target.position) - DVec3::from(self.pose.position)) * per_second).into(),
                self.space,
            );
            self.angular_velocity = shortest(target.angles() - self.pose.angles()) * per_second;
            self.pose = target;
            self.since = to;
            self.is_moving_to_target = true;
        }
    }

    /// The movement during the tick that runs between two times.
    #[inline]
    pub(crate) fn tick_transform(&mut self, start: Flicks, end: Flicks) -> TickTransform {
        if let Some(last) = self.last.filter(|_| self.is_resting) {
            return TickTransform { from: last, to: last };
        }
        self.compute_tick_transform(start, end)
    }

    #[inline(never)]
    fn compute_tick_transform(&mut self, start: Flicks, end: Flicks) -> TickTransform {
        self.is_resting = self.velocity == DVec3::ZERO && self.angular_velocity == DVec3::ZERO;
        let from = self.last.unwrap_or_else(|| self.frame(&self.sample(start)));
        let to = self.frame(&self.sample(end));
        self.last = Some(to);
        TickTransform { from, to }
    }

    /// About how fast it is moving, in its own units. A move to a target is taken to last a tick.
    pub(crate) fn speed(&self, now: Flicks) -> f64 {
        let ahead = DVec3::from(self.mirror.pose(self.pose(now + TICK)).position)
            - DVec3::from(self.sample(now).position);
        ahead.length() / seconds(TICK) / self.pose.scale
    }

    /// Has the next tick start from wherever the effect then is, as ticks have been left out.
    pub(crate) fn forget(&mut self) {
        self.last = None;
    }

    /// Tells the ribbon that an emitter's next particles are on from its earlier ones. A teleport
    /// starts a new ribbon, unless the particles go along with it.
    pub(crate) fn ribbon_of(&self, emitter: &EmitterPlan) -> u32 {
        if emitter.follows { 0 } else { self.teleports }
    }

    /// The velocity that it has been set to keep.
    pub(crate) fn steady_velocity(&self) -> [f64; 3] {
        if self.is_moving_to_target { [0.0; 3] } else { self.mirror.array(self.velocity.into()) }
    }

    /// No movement, from where the effect is at `time`.
    pub(crate) fn standing(&self, time: Flicks) -> TickTransform {
        let frame = self.frame(&self.sample(time));
        TickTransform { from: frame, to: frame }
    }

    /// How to show, at `time`, the particles of an emitter that follows the effect or stays in the world.
    #[inline(always)]
    pub(crate) fn to_world(&self, follows: bool, time: Flicks) -> Similarity {
        let frame = if follows {
            let pose = self.sample(time);
            Isometry::new(
                DVec3::from(pose.position).as_vec3(),
                angles(pose.rotation, pose.tilt, pose.yaw, self.space),
            )
        } else {
            Isometry { origin: self.anchor.as_vec3(), ..Isometry::IDENTITY }
        };
        Similarity { frame, scale: self.pose.scale as f32 }
    }

    #[inline(always)]
    fn frame(&self, pose: &Pose) -> Isometry {
        let origin = (DVec3::from(pose.position) - self.anchor) / pose.scale;
        Isometry::new(origin.as_vec3(), angles(pose.rotation, pose.tilt, pose.yaw, self.space))
    }

    #[inline(always)]
    fn sample(&self, time: Flicks) -> Pose {
        let elapsed = seconds(time - self.since);
        let [rotation, tilt, yaw] = (self.pose.angles() + self.angular_velocity * elapsed).to_array();
        let position = (DVec3::from(self.pose.position) + self.velocity * elapsed).into();
        Pose { position, rotation, tilt, yaw, ..self.pose }
    }

    /// Makes `now` the time that the pose is given for, and ends a move to a target.
    fn rebase(&mut self, now: Flicks) {
        self.pose = self.sample(now);
        self.since = now;
        self.is_resting = false;
        if std::mem::take(&mut self.is_moving_to_target) {
            (self.velocity, self.angular_velocity) = (DVec3::ZERO, DVec3::ZERO);
        }
    }

    /// Changes the scale about the effect's own position.
    fn rescale(&mut self, scale: f64) {
        let position = DVec3::from(self.pose.position);
        if scale != self.pose.scale {
            self.anchor = position - (position - self.anchor) * (scale / self.pose.scale);
            self.pose.scale = scale;
        }
    }
}
