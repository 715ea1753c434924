//! Keeping a part's place and time while it passes from one group to another.

use glam::{DAffine3, DQuat, DVec3, EulerRot};
use sparkloom_core::Effect;
use sparkloom_core::model::{Group, InputKind, Rgb, Space, Vector};
use sparkloom_core::param::SlotMut;

use super::Part;
use crate::numbers::round_to_decimals;

/// The fields that say where a part is in its group. A segment collider has the last two.
const PLACES: [&str; 3] = ["position", "from", "to"];

/// Converts positions and delays that count from one group into ones that count from another.
#[derive(Clone, Copy)]
pub(super) struct Regrouping {
    new_from_old: DAffine3,
    /// In seconds.
    added_delay: f64,
}

impl Regrouping {
    /// `None` if a group on the way moves or is a sub-effect. What is put in such a group is meant to go along with it.
    pub(super) fn between(effect: &Effect, old: Option<&str>, new: Option<&str>) -> Option<Self> {
        let up_to_shared = |own, other| {
            let groups =
                effect.groups_from(own).take_while(|group| !effect.is_inside(other, Some(&group.name)));
            groups.into_iter().try_fold((DAffine3::IDENTITY, 0.0), |(inner, delay), group| {
                let is_still = !group.moves() && !effect.is_sub_effect(&group.name);
                is_still.then(|| (parent_from_group(group, effect.space) * inner, delay + group.delay))
            })
        };
        let (shared_from_old, old_delay) = up_to_shared(old, new)?;
        let (shared_from_new, new_delay) = up_to_shared(new, old)?;
        Some(Self {
            new_from_old: shared_from_new.inverse() * shared_from_old,
            added_delay: old_delay - new_delay,
        })
    }

    /// From a group to its parent, whatever its path and keyframes would add.
    pub(super) fn out_of(group: &Group, space: Space) -> Self {
        Self { new_from_old: parent_from_group(group, space), added_delay: group.delay }
    }

    /// A part cannot begin before its group does.
    pub(super) fn apply(self, effect: &mut Effect, part: Part) {
        if let Part::Emitter(index) = part
            && effect.has_parents(&effect.emitters[index])
            && !effect.emitters[index].spawns_by_itself()
        {
            // Its place and its time are its parent particle's.
            return;
        }
        for field in PLACES {
            if let Some(SlotMut::Vector(place)) =
                part.record_mut(effect).get_mut(field).map(|own| own.slot_mut())
            {
                *place = self.place(*place);
            }
            if let Some(animation) = part.animation_mut(effect) {
                animation.map_values(field, |[x, y, z]| self.place(Vector::new(x, y, z)).to_array());
            }
        }
        if let Some(delay) = part.delay_mut(effect) {
            *delay = self.delay(*delay);
        }
    }

    /// The same for the cues and point inputs that name a group.
    pub(super) fn apply_to_cues_and_points(self, effect: &mut Effect, group: &str) {
        for cue in effect.cues.iter_mut().filter(|cue| cue.group.as_deref() == Some(group)) {
            cue.time = self.delay(cue.time);
        }
        for input in &mut effect.inputs {
            if let InputKind::Point(point) = &mut input.kind
                && point.group.as_deref() == Some(group)
            {
                point.value = self.place(point.value);
            }
        }
    }

    fn place(self, old: Vector) -> Vector {
        if self.new_from_old == DAffine3::IDENTITY {
            return old;
        }
        let [x, y, z] =
            self.new_from_old.transform_point3(old.to_array().into()).to_array().map(round_to_decimals);
        Vector::new(x, y, z)
    }

    fn delay(self, old: f64) -> f64 {
        if self.added_delay == 0.0 { old } else { round_to_decimals((old + self.added_delay).max(0.0)) }
    }
}

/// What a group does that its members cannot take over when it is taken away.
pub(crate) fn lost_by_ungrouping(effect: &Effect, group: &Group) -> Vec<&'static str> {
    let settings = [
        ("turn", [group.rotation, group.tilt, group.yaw] != [0.0; 3]),
        ("scale", group.scale != 1.0),
        ("tint", group.tint != Rgb::WHITE),
        ("path", group.path.is_some()),
        ("keyframes", !group.animate.is_empty()),
        ("kill bounds", group.kill_bounds.is_some()),
        ("links", effect.is_sub_effect(&group.name)),
    ];
    settings.into_iter().filter_map(|(name, is_set)| is_set.then_some(name)).collect()
}

fn parent_from_group(group: &Group, space: Space) -> DAffine3 {
    let [yaw, tilt] = if space == Space::Flat { [0.0; 2] } else { [group.yaw, group.tilt] };
    let turn =
        DQuat::from_euler(EulerRot::YXZ, yaw.to_radians(), tilt.to_radians(), group.rotation.to_radians());
    DAffine3::from_scale_rotation_translation(
        DVec3::splat(group.scale),
        turn,
        group.position.to_array().into(),
    )
}
