//! Where the effect stands in the world, and how it gets from one frame's pose to the next.
//!
//! Particles are simulated in the effect's own units, about an anchor:
//! world = anchor + scale × simulated. So scaling an effect scales everything in it.

use glam::{DVec3, Mat3, Vec3};

use crate::growth::Growth;
use crate::math::rotation;
use crate::model::Space;
use crate::plan::angles;
use crate::time::{Flicks, TICK, seconds};

/// Where an effect stands in the world.
///
/// Build it with `..Default::default()`: later releases add fields.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    /// Where its origin is. In 2D, z is ignored.
    pub position: [f64; 3],
    /// Degrees anticlockwise round z.
    pub rotation: f64,
    /// In 3D, degrees round x, after the rotation.
    pub tilt: f64,
    /// In 3D, degrees round y, after the tilt.
    pub yaw: f64,
    /// Multiplies every length of the effect.
    pub scale: f64,
    #[doc(hidden)]
    pub growth: Growth,
}

impl Default for Pose {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl Pose {
    /// At a position, unturned and at its own size.
    pub const fn at(position: [f64; 3]) -> Self {
        Self { position, rotation: 0.0, tilt: 0.0, yaw: 0.0, scale: 1.0, growth: Growth::ROOM }
    }

    fn angles(&self) -> DVec3 {
        DVec3::new(self.rotation, self.tilt, self.yaw)
    }

    /// Within what the simulation can take; `None` if a number is not finite.
    fn tamed(self, space: Space) -> Option<Self> {
        let is_finite =
            DVec3::from(self.position).is_finite() && self.angles().is_finite() && self.scale.is_finite();
        is_finite.then(|| Self {
            position: tame(self.position, space).into(),
            scale: self.scale.clamp(1e-4, 1e4),
            ..self
        })
    }
}

fn tame(vector: [f64; 3], space: Space) -> DVec3 {
    let vector = DVec3::from(vector).clamp(DVec3::splat(-1e9), DVec3::splat(1e9));
    if space == Space::Flat { vector.with_z(0.0) } else { vector }
}

/// The effect's place and turn, in simulated coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub(crate) origin: Vec3,
    /// Rotation, tilt and yaw.
    pub(crate) angles: Vec3,
    pub(crate) basis: Mat3,
}

impl Frame {
    pub(crate) const IDENTITY: Self = Self { origin: Vec3::ZERO, angles: Vec3::ZERO, basis: Mat3::IDENTITY };

    fn new(origin: Vec3, angles: Vec3) -> Self {
        Self { origin, angles, basis: if angles == Vec3::ZERO { Mat3::IDENTITY } else { rotation(angles) } }
    }

    /// Where a point of the effect is.
    #[inline]
    pub(crate) fn place(&self, point: Vec3) -> Vec3 {
        self.origin + self.basis * point
    }

    /// The frame that undoes this one. Its angles are not worked out.
    pub(crate) fn inverse(&self) -> Self {
        Self { origin: self.unplace(Vec3::ZERO), angles: Vec3::ZERO, basis: self.basis.transpose() }
    }

    /// Which point of the effect is at a place.
    pub(crate) fn unplace(&self, place: Vec3) -> Vec3 {
        self.basis.transpose() * (place - self.origin)
    }
}

/// The effect's movement during one tick.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stride {
    pub(crate) from: Frame,
    pub(crate) to: Frame,
}

impl Stride {
    pub(crate) const STILL: Self = Self { from: Frame::IDENTITY, to: Frame::IDENTITY };

    /// The frame at a share of the tick.
    #[inline]
    pub(crate) fn at(&self, moment: f32) -> Frame {
        let origin = self.from.origin + (self.to.origin - self.from.origin) * moment;
        if !self.is_turning() {
            return Frame { origin, ..self.to };
        }
        Frame::new(origin, self.from.angles + self.turns() * moment)
    }

    #[inline]
    pub(crate) fn is_turning(&self) -> bool {
        self.from.angles != self.to.angles
    }

    /// How far each angle turns.
    pub(crate) fn turns(&self) -> Vec3 {
        shortest((self.to.angles - self.from.angles).into()).as_vec3()
    }
}

/// Turns, each the short way round.
fn shortest(turns: DVec3) -> DVec3 {
    turns - (turns / 360.0).round() * 360.0
}

/// From an emitter's coordinates to the world's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ToWorld {
    pub(crate) frame: Frame,
    pub(crate) scale: f32,
}

impl ToWorld {
    pub(crate) const IDENTITY: Self = Self { frame: Frame::IDENTITY, scale: 1.0 };

    /// For something that stands at a pose; `None` if a number is not finite.
    pub(crate) fn of(pose: Pose, space: Space) -> Option<Self> {
        let pose = pose.tamed(space)?;
        let angles = angles(pose.rotation, pose.tilt, pose.yaw, space);
        Some(Self {
            frame: Frame::new(DVec3::from(pose.position).as_vec3(), angles),
            scale: pose.scale as f32,
        })
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        self.frame.place(point * self.scale)
    }

    pub(crate) fn vector(&self, vector: Vec3) -> Vec3 {
        self.frame.basis * vector * self.scale
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Path {
    space: Space,
    /// The pose at `since`, which changes from then on by `velocity` and `turning` a second.
    pose: Pose,
    since: Flicks,
    velocity: DVec3,
    turning: DVec3,
    /// Whether that movement was a move to a goal, and so ends with the advance that made it.
    is_passing: bool,
    /// Where the next advance is to end.
    goal: Option<Pose>,
    anchor: DVec3,
    /// The frame at the end of the latest tick; `None` before the first, and after a teleport.
    last: Option<Frame>,
    /// Whether that frame holds for all later times.
    is_resting: bool,
    /// Counts teleports, each of which starts a new ribbon.
    pub(crate) jumps: u32,
}

impl Path {
    pub(crate) fn new(space: Space) -> Self {
        let zero = DVec3::ZERO;
        let pose = Pose::default();
        Self {
            space,
            pose,
            since: 0,
            velocity: zero,
            turning: zero,
            is_passing: false,
            goal: None,
            anchor: zero,
            last: None,
            is_resting: false,
            jumps: 0,
        }
    }

    pub(crate) fn pose(&self, time: Flicks) -> Pose {
        self.goal.unwrap_or_else(|| self.sample(time))
    }

    /// Starts from a pose, before any particle exists. Anchoring there keeps a far-off effect precise.
    pub(crate) fn start_at(&mut self, pose: Pose) {
        if let Some(pose) = pose.tamed(self.space) {
            (self.pose, self.anchor, self.is_resting) = (pose, pose.position.into(), false);
        }
    }

    pub(crate) fn move_to(&mut self, pose: Pose) {
        self.goal = pose.tamed(self.space).or(self.goal);
    }

    pub(crate) fn teleport(&mut self, pose: Pose, now: Flicks) {
        if let Some(pose) = pose.tamed(self.space) {
            self.settle(now);
            self.rescale(pose.scale);
            (self.pose, self.goal, self.last, self.jumps) = (pose, None, None, self.jumps.wrapping_add(1));
        }
    }

    pub(crate) fn set_velocity(&mut self, velocity: [f64; 3], now: Flicks) {
        if DVec3::from(velocity).is_finite() {
            self.settle(now);
            self.velocity = tame(velocity, self.space);
        }
    }

    /// Lays the path for an advance. Its last tick may end after `to`, and there the path runs straight on.
    #[inline]
    pub(crate) fn prepare(&mut self, now: Flicks, to: Flicks) {
        if to <= now || (self.goal.is_none() && !self.is_passing) {
            return;
        }
        self.settle(now);
        if let Some(goal) = self.goal.take() {
            self.rescale(goal.scale);
            let pace = seconds(to - now).recip();
            self.velocity = tame(
                ((DVec3::from(goal.position) - DVec3::from(self.pose.position)) * pace).into(),
                self.space,
            );
            self.turning = shortest(goal.angles() - self.pose.angles()) * pace;
            (self.pose, self.since, self.is_passing) = (goal, to, true);
        }
    }

    /// The movement during the tick that runs between two times.
    #[inline]
    pub(crate) fn stride(&mut self, start: Flicks, end: Flicks) -> Stride {
        if let Some(last) = self.last.filter(|_| self.is_resting) {
            return Stride { from: last, to: last };
        }
        self.work_out_stride(start, end)
    }

    #[inline(never)]
    fn work_out_stride(&mut self, start: Flicks, end: Flicks) -> Stride {
        self.is_resting = self.velocity == DVec3::ZERO && self.turning == DVec3::ZERO;
        let from = self.last.unwrap_or_else(|| self.frame(&self.sample(start)));
        let to = self.frame(&self.sample(end));
        self.last = Some(to);
        Stride { from, to }
    }

    /// About how fast it is moving, in its own units. A move to a goal is taken to last a tick.
    pub(crate) fn speed(&self, now: Flicks) -> f64 {
        let ahead = DVec3::from(self.pose(now + TICK).position) - DVec3::from(self.sample(now).position);
        ahead.length() / seconds(TICK) / self.pose.scale
    }

    /// Has the next tick start from wherever the effect then is, as ticks have been left out.
    pub(crate) fn forget(&mut self) {
        self.last = None;
    }

    /// The velocity that it has been set to keep.
    pub(crate) fn steady_velocity(&self) -> [f64; 3] {
        if self.is_passing { [0.0; 3] } else { self.velocity.into() }
    }

    /// No movement, from where the effect is at `time`.
    pub(crate) fn standing(&self, time: Flicks) -> Stride {
        let frame = self.frame(&self.sample(time));
        Stride { from: frame, to: frame }
    }

    /// How to show, at `time`, the particles of an emitter that follows the effect or stays in the world.
    #[inline]
    pub(crate) fn to_world(&self, follows: bool, time: Flicks) -> ToWorld {
        let frame = if follows {
            let pose = self.sample(time);
            Frame::new(
                DVec3::from(pose.position).as_vec3(),
                angles(pose.rotation, pose.tilt, pose.yaw, self.space),
            )
        } else {
            Frame { origin: self.anchor.as_vec3(), ..Frame::IDENTITY }
        };
        ToWorld { frame, scale: self.pose.scale as f32 }
    }

    fn frame(&self, pose: &Pose) -> Frame {
        let origin = (DVec3::from(pose.position) - self.anchor) / pose.scale;
        Frame::new(origin.as_vec3(), angles(pose.rotation, pose.tilt, pose.yaw, self.space))
    }

    fn sample(&self, time: Flicks) -> Pose {
        let elapsed = seconds(time - self.since);
        let [rotation, tilt, yaw] = (self.pose.angles() + self.turning * elapsed).to_array();
        let position = (DVec3::from(self.pose.position) + self.velocity * elapsed).into();
        Pose { position, rotation, tilt, yaw, ..self.pose }
    }

    /// Makes `now` the time that the pose is given for, and ends a move to a goal.
    fn settle(&mut self, now: Flicks) {
        (self.pose, self.since, self.is_resting) = (self.sample(now), now, false);
        if std::mem::take(&mut self.is_passing) {
            (self.velocity, self.turning) = (DVec3::ZERO, DVec3::ZERO);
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
