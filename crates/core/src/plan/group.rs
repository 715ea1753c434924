//! Groups, compiled: where each stands within the one around it, at any time.

use glam::Vec3;

use super::keyframes::{Keyframes, LoopClock};
use crate::check::{Order, ScopeIndex};
use crate::math::{Isometry, Similarity};
use crate::model::{Ease, Effect, Group, GroupPath, Space};
use crate::time::{Flicks, flicks};
use crate::transform::{Spline, angles, point};

pub(crate) struct GroupPlan {
    /// A sub-effect's own group is in that sub-effect.
    pub(crate) scope: ScopeIndex,
    /// The group that places it. A sub-effect's own group has none, as its play does that.
    pub(crate) parent: Option<usize>,
    /// The point input at which its path ends.
    pub(crate) target: Option<usize>,
    space: Space,
    /// Without its keys and its path.
    rest: Similarity,
    position_keys: Option<Keyframes>,
    /// For its rotation, tilt and yaw.
    angle_keys: [Option<Keyframes>; 3],
    scale_keys: Option<Keyframes>,
    path: Option<PathPlan>,
}

struct PathPlan {
    spline: Spline,
    clock: LoopClock,
    duration: Flicks,
    ease: Ease,
    faces: bool,
}

impl GroupPlan {
    pub(super) fn new(effect: &Effect, order: &Order, group: &Group) -> Self {
        let space = effect.space;
        let frame =
            Isometry::new(point(group.position, space), angles(group.rotation, group.tilt, group.yaw, space));
        let parent = group.parent.as_deref().filter(|_| !effect.is_sub_effect(&group.name));
        Self {
            scope: order.scope_of(effect, Some(&group.name)),
            parent: parent.and_then(|parent| effect.group_index(parent)),
            target: group.path.as_ref().and_then(|path| effect.input_index(path.to.as_ref()?)),
            space,
            rest: Similarity { frame, scale: group.scale as f32 },
            position_keys: Keyframes::of(group, "position"),
            angle_keys: ["rotation", "tilt", "yaw"].map(|path| Keyframes::of(group, path)),
            scale_keys: Keyframes::of(group, "scale"),
            path: group
                .path
                .as_ref()
                .map(|path| PathPlan::new(path, effect.group_delay(Some(&group.name)), space)),
        }
    }

    /// From its coordinates to its parent's, in which `target` is given too.
    pub(crate) fn at(&self, time: Flicks, target: Option<Vec3>) -> Similarity {
        let (origin, mut own) = (self.position(time), self.rest);
        if self.angle_keys.iter().any(Option::is_some) {
            let [rotation, tilt, yaw] = [0, 1, 2].map(|axis| {
                self.angle_keys[axis].as_ref().map_or(own.frame.angles[axis].into(), |keys| keys.number(time))
            });
            own.frame = Isometry::new(origin, angles(rotation, tilt, yaw, self.space));
        }
        own.frame.origin = origin;
        own.scale = self.scale_keys.as_ref().map_or(own.scale, |keys| keys.number(time) as f32);
        let Some(path) = &self.path else { return own };
        let (offset, onward) = path.spline.at(path.share(time), target.map(|target| target - origin));
        let onward = if path.faces { onward } else { Vec3::X };
        own.frame.origin = Vec3::ZERO;
        Similarity::from(Isometry::facing(origin + offset, onward, self.space == Space::Flat)) * own
    }

    /// Where its path starts from, before its first point.
    fn position(&self, time: Flicks) -> Vec3 {
        self.position_keys.as_ref().map_or(self.rest.frame.origin, |keys| keys.vector(time, self.space))
    }

    /// Where its path ends without a target, in its parent's coordinates.
    pub(crate) fn destination(&self, time: Flicks) -> Vec3 {
        self.position(time) + self.path.as_ref().map_or(Vec3::ZERO, |path| path.spline.at(1.0, None).0)
    }

    /// A count that grows each time that it jumps.
    pub(crate) fn jumps(&self, time: Flicks) -> i64 {
        let keys = self.angle_keys.iter().chain([&self.position_keys, &self.scale_keys]).flatten();
        let open = self.path.as_ref().filter(|path| self.target.is_some() || !path.spline.is_closed());
        keys.map(|keys| keys.jumps(time)).sum::<i64>() + open.map_or(0, |path| path.clock.read(time).0)
    }
}

impl PathPlan {
    fn new(path: &GroupPath, delay: f64, space: Space) -> Self {
        let duration = flicks(path.duration);
        Self {
            spline: Spline::new(&path.points, space),
            clock: LoopClock { delay: flicks(delay), period: path.r#loop.then_some(duration) },
            duration,
            ease: path.ease,
            faces: path.face,
        }
    }

    /// How much of its length has been travelled.
    fn share(&self, time: Flicks) -> f32 {
        self.ease.at((self.clock.read(time).1 as f64 / self.duration as f64).clamp(0.0, 1.0)) as f32
    }
}
