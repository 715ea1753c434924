//! What instances have beyond the plain sprite: a mirroring, and the data of a material's extension.

use glam::Quat;

use super::EmitterView;
use crate::appearance::spun;
use crate::draw::Instance;
use crate::material::InstanceData;
use crate::math::{normalized, turn_from_x};
use crate::model::{Align, Space};
use crate::pool::{Column, Columns, Line, Row};

impl EmitterView<'_> {
    /// Completes the instances that have just been written, one for each particle that shows.
    #[inline(never)]
    pub(super) fn complete(&self, (instances, data): (&mut [Instance], &mut [InstanceData])) {
        let look = &self.emitter.look;
        for (at, ((_, row), instance)) in self.rows().zip(instances).enumerate() {
            let key = row.get(Column::Key);
            for (side, is_flipped) in instance.size.iter_mut().zip(look.flip.of(key)) {
                *side = if is_flipped { -*side } else { *side };
            }
            let Some(surface) = &look.surface else { continue };
            let (looks, _) = self.appearance_and_position(&row);
            data[at] = InstanceData {
                surface: surface.at(key, looks.t, self.seconds(&row, looks.t), self.to_world.scale),
                inner: look
                    .instance
                    .inner
                    .as_ref()
                    .map_or(0.0, |inner| inner.at(key, looks.t).clamp(0.0, 1.0)),
                padding: 0.0,
                orientation: self.orientation(&row, looks.t, looks.rotation).into(),
            };
        }
    }

    /// What turns a particle after the `rotation` of its instance.
    ///
    /// That rotation also holds all that turns the particle from outside: its groups, its effect and its alignment.
    /// A particle's own orientation must come before those, or a tipped ring would not turn with its effect.
    fn orientation(&self, row: &Row<'_, &[Line]>, t: f32, rotation: f32) -> Quat {
        let (look, frame) = (&self.emitter.look, &self.to_world.frame);
        if !look.material.billboard.is_turned {
            return Quat::IDENTITY;
        }
        let (key, age) = (row.get(Column::Key), self.age(row));
        let is_flat = self.emitter.space == Space::Flat;
        let from_pose = if is_flat || look.align == Align::Heading { frame.angles.x } else { 0.0 };
        let outer =
            Quat::from_rotation_z(((rotation + from_pose - spun(look, row, age, t)) % 360.0).to_radians());
        let own = outer * look.instance.orientation(key, t, self.seconds(row, t)) * outer.inverse();
        if is_flat || look.material.billboard.is_flat {
            return own;
        }
        let axes = match row
            .has(Column::Direction)
            .then(|| row.point(Column::Direction).try_normalize())
            .flatten()
        {
            Some(direction) => turn_from_x(frame.basis * direction),
            // A heading is an angle in the world already.
            None if look.align == Align::Heading => Quat::IDENTITY,
            None => Quat::from_mat3(&(frame.basis * self.emitter.spawn.placement.basis)),
        };
        normalized(axes * own)
    }
}
