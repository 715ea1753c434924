//! Keeping handles apart, so that each of a stack can be seen and caught.

use std::cell::RefCell;

use egui::{Id, Pos2, Ui, Vec2};

/// The least distance between two handles, in points.
const GAP: f32 = 13.0;
/// The distance from one ring of handles that stand aside to the next, in points.
const RING_GAP: f32 = 19.0;
const RINGS: u16 = 4;

/// The handles that have been placed in this frame. The first to ask for a place gets it.
#[derive(Default)]
pub(super) struct HandleSpacing(RefCell<Vec<Pos2>>);

impl HandleSpacing {
    /// Where a handle is shown. One that would have to stand aside is left out while the pointer is far from it,
    /// unless it `is_needed`.
    pub(super) fn place(&self, ui: &Ui, id: Id, wanted: Pos2, is_needed: bool) -> Option<Pos2> {
        let mut placed = self.0.borrow_mut();
        let rings = (1..=RINGS).flat_map(|ring| {
            let (radius, count) = (RING_GAP * f32::from(ring), 8 * ring);
            // From the lower left, where the axes' arrows are not.
            (0..count).map(move |step| {
                radius * Vec2::angled(std::f32::consts::TAU * (0.375 + f32::from(step) / f32::from(count)))
            })
        });
        let is_free = |offset: &Vec2| placed.iter().all(|other| other.distance(wanted + *offset) >= GAP);
        let offset = if ui.is_being_dragged(id) {
            Self::offset(ui, id)
        } else {
            std::iter::once(Vec2::ZERO).chain(rings).find(is_free)?
        };
        let reach = RING_GAP * f32::from(RINGS + 1);
        let is_near = ui
            .input(|input| input.pointer.latest_pos())
            .is_some_and(|pointer| pointer.distance(wanted) < reach);
        if offset != Vec2::ZERO && !is_needed && !is_near {
            return None;
        }
        ui.data_mut(|data| data.insert_temp(id.with("offset"), offset));
        placed.push(wanted + offset);
        Some(wanted + offset)
    }

    /// Takes a place whether or not it is free.
    pub(super) fn pin(&self, at: Pos2) -> Pos2 {
        *self.0.borrow_mut().push_mut(at)
    }

    /// How far a handle last stood from its place.
    pub(super) fn offset(ui: &Ui, id: Id) -> Vec2 {
        ui.data(|data| data.get_temp(id.with("offset"))).unwrap_or_default()
    }
}
