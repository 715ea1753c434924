//! What every graph does to a curve's keys: adding and removing them, and turning their tangents.

use egui::{Pos2, Rect, Role, Sense, Ui, vec2};
use sparkloom_core::model::{Ease, Key, Keys};

use super::interact;
use crate::theme;

/// The slopes into and out of each key.
pub(crate) type Tangents = Vec<[f64; 2]>;

/// Keys and their tangents, which are kept in step.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct EditedCurve {
    pub(crate) keys: Keys,
    pub(crate) tangents: Tangents,
}

pub(crate) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

impl EditedCurve {
    /// Adds a key, which keeps a smooth segment smooth. Gives its index.
    pub(crate) fn insert(&mut self, t: f64, value: f64) -> usize {
        let index = self.keys.0.partition_point(|key| key.t <= t);
        let ease = self.keys.0.get(index).map(|next| next.ease).filter(|&ease| ease == Ease::Smooth);
        self.keys.0.insert(index, Key { t, value, ease: ease.unwrap_or(Ease::Linear) });
        if index < self.tangents.len() {
            self.tangents.insert(index, self.keys.with_tangents(&[]).tangents(index).map(hundredths));
        }
        index
    }

    /// The last key stays.
    pub(crate) fn remove(&mut self, index: usize) {
        if self.keys.0.len() == 1 {
            return;
        }
        self.keys.0.remove(index);
        if index < self.tangents.len() {
            self.tangents.remove(index);
        }
        self.drop_unused_tangents();
    }

    pub(crate) fn set_ease(&mut self, index: usize, ease: Ease) {
        self.keys.0[index].ease = ease;
        self.drop_unused_tangents();
    }

    /// The slope into a key, for side 0, or out of it; `None` unless the segment on that side is smooth.
    pub(crate) fn slope(&self, index: usize, side: usize) -> Option<f64> {
        let is_smooth = index + side > 0 && self.keys.0.get(index + side)?.ease == Ease::Smooth;
        is_smooth.then(|| self.keys.with_tangents(&self.tangents).tangents(index)[side])
    }

    /// From now on, every other slope also stays as it is.
    pub(crate) fn set_slope(&mut self, index: usize, side: usize, slope: f64) {
        let present = self.keys.with_tangents(&self.tangents);
        self.tangents = (0..self.keys.0.len()).map(|index| present.tangents(index).map(hundredths)).collect();
        self.tangents[index][side] = slope;
    }

    /// The handles of the slopes into and out of a key. Each turns both, or with Shift only its own.
    pub(crate) fn tangents_ui(&mut self, ui: &Ui, name: &str, index: usize, arms: TangentArms) {
        for (side, (word, way)) in [("in", -1.0), ("out", 1.0)].into_iter().enumerate() {
            let Some(slope) = self.slope(index, side).filter(|_| arms.steepness != 0.0) else { continue };
            let end =
                arms.center + vec2(1.0, -slope as f32 * arms.steepness).normalized() * arms.length * way;
            let (end, name) = (arms.within.clamp(end), format!("{name} {word}"));
            let handle = interact(
                ui,
                Rect::from_center_size(end, vec2(12.0, 12.0)),
                &name,
                Role::Slider,
                Sense::drag(),
            );
            let handle = handle.on_hover_text("Drag to set the slope. With Shift, on this side alone.");
            ui.painter().line_segment([arms.center, end], (1.0, theme::MUTED));
            ui.painter().circle_filled(
                end,
                3.0,
                if handle.hovered() || handle.dragged() { theme::BRIGHT } else { theme::MUTED },
            );
            let Some(at) = handle.interact_pointer_pos().filter(|_| handle.dragged()) else { continue };
            let arm = (at - arms.center) * way;
            let slope = hundredths(f64::from(-arm.y / arm.x.max(1.0) / arms.steepness));
            self.set_slope(index, side, slope);
            if !ui.input(|input| input.modifiers.shift) {
                self.tangents[index][1 - side] = slope;
            }
        }
    }

    fn drop_unused_tangents(&mut self) {
        if !self.keys.with_tangents(&[]).is_smooth() {
            self.tangents.clear();
        }
    }
}

/// Where a key's tangent handles are on the screen.
#[derive(Clone, Copy)]
pub(crate) struct TangentArms {
    pub(crate) center: Pos2,
    /// In points.
    pub(crate) length: f32,
    /// How far up the screen a slope of 1 goes for each point across.
    pub(crate) steepness: f32,
    pub(crate) within: Rect,
}
