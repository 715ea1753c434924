//! The forces, colliders and kill bounds that one emitter's particles meet during one tick.

use glam::Vec3;

use crate::math::Isometry;
use crate::plan::{ColliderPlan, ForceField};

/// All in the coordinates that the emitter's particles are simulated in.
#[derive(Clone, Default)]
pub(crate) struct Environment {
    pub(crate) fields: Vec<ActiveField>,
    /// Whether one of the fields adds drag.
    pub(crate) has_wind: bool,
    pub(crate) colliders: Vec<ColliderPlan>,
    pub(crate) kill_boxes: Vec<KillBox>,
}

#[derive(Clone, Copy)]
pub(crate) struct ActiveField {
    pub(crate) field: ForceField,
    /// Its index among the emitter's forces; `None` for one that a game has added.
    pub(crate) force: Option<usize>,
}

/// A box outside which particles are culled.
#[derive(Clone, Copy)]
pub(crate) struct KillBox {
    pub(crate) frame: Isometry,
    /// Infinite along an unbounded axis.
    pub(crate) half_size: Vec3,
}

impl Environment {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.fields.clear();
        self.has_wind = false;
        // Dropping none would still take a call.
        if !self.colliders.is_empty() {
            self.colliders.clear();
        }
        self.kill_boxes.clear();
    }

    #[inline(always)]
    pub(super) fn add_field(&mut self, field: ForceField, force: Option<usize>) {
        self.fields.push(ActiveField { field, force });
        self.has_wind |= matches!(field, ForceField::Wind { .. });
        if let ForceField::Attractor { centre, kill_radius, .. } = field
            && kill_radius > 0.0
        {
            self.colliders.push(ColliderPlan::kill_radius(centre, kill_radius));
        }
    }

    /// An axis of no size is unbounded.
    pub(super) fn add_kill_box(&mut self, frame: Isometry, half_size: Vec3) {
        let half_size = half_size.map(|side| if side > 0.0 { side } else { f32::INFINITY });
        self.kill_boxes.push(KillBox { frame, half_size });
    }
}
