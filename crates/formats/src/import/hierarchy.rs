//! From an engine's tree of transforms to groups.
//!
//! A group can only move, turn and scale evenly, and a node can do more. So a group takes no more of a node's
//! transform than it must, and the rest is carried down exactly, to be worked into each emitter's own settings.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DMat3, DQuat, DVec3, EulerRot};
use sparkloom_core::model::{
    AnimatedField, Animation, Emitter, Group, KeyValue, Keyframe, Space, Vector, unused_name,
};
use sparkloom_core::{Effect, limits};

use crate::curve;

/// Past this many, a node that only holds others gets no group, so that those which are needed fit the limit.
const MAX_PLAIN_GROUPS: usize = limits::EMITTERS / 4;
/// The times at which a moving transform is sampled, to count its whole turns.
const SAMPLES: u32 = 512;

/// Where a node is: inside a group, and placed in it by a transform.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub(crate) group: Option<String>,
    depth: usize,
    pub(crate) group_from_node: DAffine3,
}

/// A transform taken apart. A mirrored one has a negative scale.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
    pub(crate) scale: DVec3,
}

/// The time over which something changes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub(crate) seconds: f64,
    pub(crate) loops: bool,
}

impl Frame {
    pub(crate) fn then(&self, local: DAffine3) -> Self {
        Self { group_from_node: self.group_from_node * local, ..self.clone() }
    }

    /// The same place, with a new group at it, if the limits leave room for one.
    pub(crate) fn grouped(&self, effect: &mut Effect, name: &str) -> Self {
        if self.depth + 3 >= limits::DEPTH || effect.groups.len() >= MAX_PLAIN_GROUPS {
            return self.clone();
        }
        let group = Group { position: vector(self.group_from_node.translation), ..Group::default() };
        self.inside(effect, name, group, self.group_from_node.matrix3)
    }

    /// The frame of a child whose transform changes with time, in a group with keys. `None` if it is too deep for one.
    pub(crate) fn then_moving(
        &self,
        effect: &mut Effect,
        name: &str,
        span: Span,
        local: impl Fn(f64) -> DAffine3,
    ) -> Option<Self> {
        if self.depth + 1 >= limits::DEPTH {
            return None;
        }
        let pose = |share: f64| Pose::of(self.group_from_node * local(share * span.seconds));
        let poses: Vec<_> = (0..=SAMPLES).map(|index| pose(f64::from(index) / f64::from(SAMPLES))).collect();
        let size = |pose: &Pose| pose.mean_scale(effect.space);
        let largest = *poses.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        let mut angles = vec![euler(poses[0].rotation)];
        for pose in &poses[1..] {
            angles.push(nearest_angles(euler(pose.rotation), angles[angles.len() - 1]));
        }
        let angle = |axis: usize, share: f64| {
            let near = angles[(share * f64::from(SAMPLES)).round() as usize];
            nearest_angles(euler(pose(share).rotation), near)[axis].to_degrees()
        };
        let scale = |share: f64| (size(&pose(share)) / size(&largest).max(1e-9)).max(0.01);

        // A group with keys turns only the quads that follow it, so a rotation that stays is left to those inside it.
        let is_turning = poses.iter().any(|pose| pose.rotation.angle_between(poses[0].rotation) > 1e-4);
        let (own, rest) = if is_turning {
            (poses[0].rotation, DQuat::IDENTITY)
        } else {
            (DQuat::IDENTITY, largest.rotation)
        };
        let mut group = turned_group(Pose { rotation: own, ..poses[0] });
        let position = keyed("position", span, |share| KeyValue::Vector(vector(pose(share).position)));
        let turns = [("rotation", 2), ("tilt", 0), ("yaw", 1)]
            .map(|(path, axis)| keyed(path, span, |share| KeyValue::Number(angle(axis, share))));
        let scale = keyed("scale", span, |share| KeyValue::Number(scale(share)));
        add_keys(
            &mut group.animate,
            span,
            [position, scale].into_iter().chain(turns.into_iter().filter(|_| is_turning)),
        );
        Some(self.inside(effect, name, group, Pose { rotation: rest, ..largest }.matrix()))
    }

    /// Puts an emitter here, in a group of its own if it is turned. The scale is left for the caller to apply.
    pub(crate) fn place(&self, effect: &mut Effect, emitter: &mut Emitter) -> Pose {
        let pose = Pose::of(self.group_from_node);
        if pose.rotation.angle_between(DQuat::IDENTITY) < 1e-3 {
            (emitter.group, emitter.position) = (self.group.clone(), vector(pose.position));
            return Pose { rotation: DQuat::IDENTITY, ..pose };
        }
        emitter.group = self.inside(effect, &emitter.name, turned_group(pose), DMat3::IDENTITY).group;
        pose
    }

    /// The frame of a group that a link plays at its parent particle, turned and scaled as this one is.
    pub(crate) fn sub_effect(&self, effect: &mut Effect, name: &str) -> Self {
        Self::default().inside(effect, name, Group::default(), self.group_from_node.matrix3)
    }

    /// The same, for an emitter that is born at its parent particle.
    pub(crate) fn at_parent_particle(&self) -> Self {
        Self::default().then(DAffine3::from_mat3(self.group_from_node.matrix3))
    }

    fn inside(&self, effect: &mut Effect, name: &str, group: Group, rest: DMat3) -> Self {
        let name = unused_name(&part_name(name), |name| effect.has_group(name));
        effect.groups.push(Group { name: name.clone(), parent: self.group.clone(), ..group });
        Self { group: Some(name), depth: self.depth + 1, group_from_node: DAffine3::from_mat3(rest) }
    }
}

impl Pose {
    /// Any shear is lost.
    pub(crate) fn of(transform: DAffine3) -> Self {
        let matrix = transform.matrix3;
        let mut scale = DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length());
        if matrix.determinant() < 0.0 {
            // Mirroring the axis that points most backward leaves the least rotation. In 2D that is never z.
            let diagonal = DVec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z) / scale;
            scale[diagonal.min_position()] *= -1.0;
        }
        let x = (matrix.x_axis / scale.x).normalize_or(DVec3::X);
        let y = (matrix.y_axis / scale.y)
            .reject_from_normalized(x)
            .normalize_or(DVec3::Z.cross(x).normalize_or(DVec3::Y));
        let rotation = DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize();
        Self { position: transform.translation, rotation, scale }
    }

    pub(crate) fn mean_scale(&self, space: Space) -> f64 {
        self.scale.abs().to_array()[..space.axes()].iter().sum::<f64>() / space.axes() as f64
    }

    pub(crate) fn is_scaled_evenly(&self, space: Space) -> bool {
        let mean = self.mean_scale(space);
        self.scale.abs().to_array()[..space.axes()].iter().all(|scale| (scale - mean).abs() <= 0.03 * mean)
    }

    pub(crate) fn matrix(&self) -> DMat3 {
        DMat3::from_quat(self.rotation) * DMat3::from_diagonal(self.scale)
    }
}

/// The keys that follow a value over a span, given the share of it that has passed. `None` if it never changes.
pub(crate) fn keyed(path: &str, span: Span, value: impl Fn(f64) -> KeyValue) -> Option<AnimatedField> {
    let first = value(0.0);
    // Measured from the first value, the error that is allowed depends on the movement and not on the place.
    let origin = DVec3::from(first.numbers());
    let points = curve::trace(&[], |share| (DVec3::from(value(share).numbers()) - origin).to_array());
    let key = |&(share, change): &(f64, [f64; 3])| {
        Keyframe::new(share * span.seconds, first.with_numbers((origin + DVec3::from(change)).to_array()))
    };
    let changes = points.iter().any(|point| curve::distance(point.1, [0.0; 3]) > 1e-4);
    changes.then(|| AnimatedField::new(path, points.iter().map(key).collect()))
}

pub(crate) fn add_keys(
    animation: &mut Animation,
    span: Span,
    fields: impl IntoIterator<Item = Option<AnimatedField>>,
) {
    animation.fields.extend(fields.into_iter().flatten());
    animation.r#loop = span.loops && !animation.is_empty();
}

fn turned_group(pose: Pose) -> Group {
    let [tilt, yaw, rotation] =
        euler(pose.rotation).to_array().map(|angle| (angle.to_degrees() * 1e3).round() / 1e3);
    Group { position: vector(pose.position), rotation, tilt, yaw, ..Group::default() }
}

/// The angles round x, y and z, in radians, of a turn round z, then x, then y.
pub(crate) fn euler(rotation: DQuat) -> DVec3 {
    let z = rotation * DVec3::Z;
    if z.y.abs() > 1.0 - 1e-7 {
        // Tipped by a quarter turn, the other two angles are round one axis.
        let x = rotation * DVec3::X;
        return DVec3::new(-z.y.signum() * PI / 2.0, (-x.z).atan2(x.x), 0.0);
    }
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    DVec3::new(x, y, z)
}

pub(crate) fn from_euler(angles: DVec3) -> DQuat {
    DQuat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
}

/// Of all the angles that give one rotation, those nearest to `near`.
fn nearest_angles(angles: DVec3, near: DVec3) -> DVec3 {
    let unwrapped = |angles: DVec3| angles + ((near - angles) / TAU).round() * TAU;
    let [one, other] = [angles, DVec3::new(PI - angles.x, angles.y + PI, angles.z + PI)].map(unwrapped);
    if one.distance(near) <= other.distance(near) { one } else { other }
}

pub(crate) fn vector(vector: DVec3) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

/// A node's name, as an emitter or a group can have it.
pub(crate) fn part_name(name: &str) -> String {
    let name: String = name.chars().filter(|c| !c.is_control()).take(60).collect();
    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("particles").to_owned()
}
