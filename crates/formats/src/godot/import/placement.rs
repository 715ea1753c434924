//! Where a scene's nodes are at each moment, with +y up.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, DVec4};
use sparkloom_core::Effect;
use sparkloom_core::model::Space;

use super::Scene;
use super::channel::Channel;
use super::value::Value;
use crate::Report;
use crate::import::hierarchy::{Frame, Pose, Span, euler, from_euler};

/// The properties that move a node, in either version.
pub(super) const MOVING: [&str; 11] = [
    "transform",
    "position",
    "translation",
    "rotation",
    "rotation_degrees",
    "quaternion",
    "scale",
    "progress",
    "progress_ratio",
    "offset",
    "unit_offset",
];
/// A node of one of these classes has no transform, and hands none down.
const UNPLACED: [&str; 7] =
    ["Node", "CanvasLayer", "SubViewport", "Viewport", "WorldEnvironment", "AnimationPlayer", "Timer"];

impl Scene<'_> {
    /// A point or a direction of Godot's, whose +y is down in 2D.
    pub(super) fn y_up(&self, vector: DVec3) -> DVec3 {
        if self.space == Space::Flat { DVec3::new(vector.x, -vector.y, 0.0) } else { vector }
    }

    /// The frame of each of these nodes. Their ancestors become groups.
    pub(super) fn frames(
        &self,
        nodes: &[usize],
        effect: &mut Effect,
        report: &mut Report,
    ) -> BTreeMap<usize, Frame> {
        let mut has_children = BTreeMap::new();
        for &node in nodes {
            for (generation, index) in self.tree.lineage(node).enumerate() {
                *has_children.entry(index).or_insert(false) |= generation > 0;
            }
        }
        let mut frames = BTreeMap::<usize, Frame>::new();
        for (index, has_children) in has_children {
            let name = &self.tree.nodes[index].name;
            let outer = self
                .placed_by(index)
                .map_or_else(|| Frame::default().then(self.origin()), |parent| frames[&parent].clone());
            let moving = self.movement(index).and_then(|span| {
                let frame = outer.then_moving(effect, name, span, |time| self.local(index, time));
                let detail = format!("{name:?} is nested in too many groups to be animated");
                report.on_effect().dropped_if(frame.is_none(), "AnimationPlayer", &detail);
                frame
            });
            let frame = moving.unwrap_or_else(|| {
                let frame = outer.then(self.local(index, 0.0));
                if has_children && index > 0 { frame.grouped(effect, name) } else { frame }
            });
            frames.insert(index, frame);
        }
        frames
    }

    /// A node's transform in the effect.
    pub(super) fn global(&self, node: usize, time: f64) -> DAffine3 {
        self.origin()
            * self.placing(node).fold(DAffine3::IDENTITY, |inner, index| self.local(index, time) * inner)
    }

    /// The span of the animation that moves a node or one of its ancestors.
    pub(super) fn global_movement(&self, node: usize) -> Option<Span> {
        self.placing(node).find_map(|index| self.movement(index))
    }

    /// The root's position is only where it sat in the editor, and a game sets another.
    fn origin(&self) -> DAffine3 {
        DAffine3::from_translation(-self.local(0, 0.0).translation)
    }

    /// A node, and the ancestors that it moves with.
    pub(super) fn placing(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&index| self.placed_by(index))
    }

    fn placed_by(&self, node: usize) -> Option<usize> {
        let parent =
            self.tree.nodes[node].parent.filter(|_| !self.tree.settings(node).is_on("top_level", false))?;
        (!UNPLACED.contains(&self.tree.settings(parent).class.as_str())).then_some(parent)
    }

    pub(super) fn moving_channels(&self, node: usize) -> impl Iterator<Item = &Channel> {
        let moves = |channel: &&Channel| MOVING.contains(&channel.whole_property()) && channel.changes();
        self.playing.channels(node).filter(moves)
    }

    fn movement(&self, node: usize) -> Option<Span> {
        self.moving_channels(node).map(Channel::span).max_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    /// A control's corner in its parent, and its size. Any other node has no size, unless it is a whole window.
    fn rectangle(&self, node: usize) -> [DVec2; 2] {
        let own = self.tree.settings(node);
        let pair = |start: &str, sides: [&str; 2]| {
            DVec2::from(sides.map(|side| own.number(&format!("{start}_{side}"), 0.0)))
        };
        let sides = [["left", "top"], ["right", "bottom"]];
        let anchors = sides.map(|sides| pair("anchor", sides));
        let outer = match self.placed_by(node) {
            _ if anchors == [DVec2::ZERO; 2] => DVec2::ZERO,
            Some(parent) => self.rectangle(parent)[1],
            None => self.loader.window_size(own),
        };
        let [from, to] =
            [0, 1].map(|end| anchors[end] * outer + pair(own.by_version("offset", "margin"), sides[end]));
        [from, to - from]
    }

    fn local(&self, node: usize, time: f64) -> DAffine3 {
        if self.space == Space::Flat { self.local_2d(node, time) } else { self.local_3d(node, time) }
    }

    fn local_2d(&self, node: usize, time: f64) -> DAffine3 {
        let own = self.tree.settings(node);
        let mut position = own.vector("position", self.rectangle(node)[0].extend(0.0)).to_array();
        // Godot 3's controls have names of their own, and an angle in degrees.
        let mut scale = own.vector("scale", own.vector("rect_scale", DVec3::ONE)).to_array();
        let pivot = self.y_up(own.vector(own.by_version("pivot_offset", "rect_pivot_offset"), DVec3::ZERO));
        let (mut rotation, mut degrees) =
            ([own.number("rotation", own.number("rect_rotation", 0.0).to_radians())], [0.0]);
        self.playing.apply(node, "position", time, &mut position);
        self.playing.apply(node, "scale", time, &mut scale);
        self.playing.apply(node, "rotation", time, &mut rotation);
        if self.playing.apply(node, "rotation_degrees", time, &mut degrees) {
            rotation = degrees.map(f64::to_radians);
        }
        if let Some((place, along)) = self.on_path(node, time) {
            position = place.to_array();
            if own.is_on(own.by_version("rotates", "rotate"), true) {
                rotation = [along.y.atan2(along.x)];
            }
        }
        let (scale, turn) = (DVec3::from(scale).with_z(1.0), DQuat::from_rotation_z(-rotation[0]));
        DAffine3::from_scale_rotation_translation(scale, turn, self.y_up(position.into()) + pivot)
            * DAffine3::from_translation(-pivot)
    }

    fn local_3d(&self, node: usize, time: f64) -> DAffine3 {
        let own = self.tree.settings(node);
        let mut numbers =
            own.get("transform").numbers().try_into().unwrap_or(DAffine3::IDENTITY.to_cols_array());
        self.playing.apply(node, "transform", time, &mut numbers);
        // The basis is written in rows.
        let mut saved = DAffine3::from_cols_array(&numbers);
        saved.matrix3 = saved.matrix3.transpose();
        let pose = Pose::of(saved);
        let driven = |property: &str, saved: DVec3| {
            let mut numbers = own.vector(property, saved).to_array();
            let is_given = self.playing.apply(node, property, time, &mut numbers)
                || own.get(property).vector().is_some();
            is_given.then(|| DVec3::from(numbers))
        };
        let angles = euler(pose.rotation);
        let mut quaternion = pose.rotation.to_array();
        let rotation = if self.playing.apply(node, "quaternion", time, &mut quaternion) {
            Some(DQuat::from_vec4(DVec4::from(quaternion).normalize_or(DVec4::W)))
        } else {
            let degrees =
                || driven("rotation_degrees", angles.map(f64::to_degrees)).map(|it| it.map(f64::to_radians));
            driven("rotation", angles).or_else(degrees).map(from_euler)
        };
        let on_path = self.on_path(node, time);
        // Unless told not to, a follower points its -z along its path: in the first mode, only round y.
        let mode = own.whole("rotation_mode", 3);
        let facing = on_path.filter(|_| mode > 0 && !own.is_godot_3).and_then(|(_, along)| {
            let along = (if mode == 1 { along.with_y(0.0) } else { along }).try_normalize()?;
            let back = if own.is_on("use_model_front", false) { along } else { -along };
            Some(from_euler(DVec3::new(-back.y.clamp(-1.0, 1.0).asin(), back.x.atan2(back.z), 0.0)))
        });
        let (rotation, scale) = (facing.or(rotation), driven("scale", pose.scale));
        if rotation.is_some() || scale.is_some() {
            saved.matrix3 = DMat3::from_quat(rotation.unwrap_or(pose.rotation))
                * DMat3::from_diagonal(scale.unwrap_or(pose.scale));
        }
        let position = driven("position", pose.position).or_else(|| driven("translation", pose.position));
        saved.translation = on_path.map(|(place, _)| place).or(position).unwrap_or(pose.position);
        saved
    }

    /// Where an animation has moved a `PathFollow` node to, and the way that its path runs there.
    fn on_path(&self, node: usize, time: f64) -> Option<(DVec3, DVec3)> {
        let own = self.tree.settings(node);
        let line =
            self.paths.get(&self.tree.nodes[node].parent?).filter(|_| own.class.starts_with("PathFollow"))?;
        let [by_length, by_share] = own.by_version(["progress", "progress_ratio"], ["offset", "unit_offset"]);
        let (length, mut progress) = (line.last()?.0, [0.0]);
        if self.playing.apply(node, by_share, time, &mut progress) {
            progress[0] *= length;
        } else if !self.playing.apply(node, by_length, time, &mut progress) {
            return None;
        }
        let wraps = own.is_on("loop", true) && !(0.0..=length).contains(&progress[0]);
        let distance = if wraps { progress[0].rem_euclid(length) } else { progress[0].min(length).max(0.0) };
        let next = line.partition_point(|point| point.0 < distance).clamp(1, line.len() - 1);
        let (from, to) = (line[next - 1], line[next]);
        Some((from.1.lerp(to.1, (distance - from.0) / (to.0 - from.0).max(1e-9)), to.1 - from.1))
    }
}

/// A path's curve as points, each with its distance from the start. `None` if it has under two.
pub(super) fn path_points(data: &Value, axes: usize) -> Option<Vec<(f64, DVec3)>> {
    const STEPS: u32 = 16;
    let vector = |numbers: &[f64]| DVec3::new(numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(0.0));
    // Each point is its two handles, and then its place.
    let vectors: Vec<_> = data.get("points").numbers().chunks_exact(axes).take(3 * 256).map(vector).collect();
    let mut line = vec![(0.0, *vectors.get(2).filter(|_| vectors.len() >= 6)?)];
    for &[[_, out, from], [into, _, to]] in vectors.as_chunks::<3>().0.array_windows() {
        for t in (1..=STEPS).map(|step| f64::from(step) / f64::from(STEPS)) {
            let handles = (from + out).lerp(to + into, t);
            let at =
                from.lerp(from + out, t).lerp(handles, t).lerp(handles.lerp((to + into).lerp(to, t), t), t);
            let (distance, before) = line[line.len() - 1];
            line.push((distance + at.distance(before), at));
        }
    }
    Some(line)
}
