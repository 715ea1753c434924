//! Where curves lie on the screen, and the axes that say so.

use egui::{Align2, Color32, Painter, PointerButton, Pos2, Rect, Response, Ui, pos2, vec2};
use glam::DVec2;

use super::channel::{Channel, Domain};
use crate::numbers::round_to_digits;
use crate::theme;
use crate::widgets::{format_number, round_step};

/// The least distance between labels, across and up, in points.
const LABEL_GAP: [f32; 2] = [64.0, 28.0];
const SAMPLES: u32 = 200;
/// The least and most that the view spans.
const SPAN: [f64; 2] = [1e-3, 1e5];

/// What part of the graph is in view.
///
/// Curves in one unit share a scale, on which the greatest of them reaches 1. So curves in different units can be
/// seen together, and those in the same unit can be compared.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct View {
    low: DVec2,
    high: DVec2,
    scales: Vec<(&'static str, f64)>,
}

impl View {
    /// One that holds all of these curves, and at least the time up to `end`.
    pub(super) fn fitted(channels: &[&Channel], end: f64) -> Self {
        let reach = |channel: &Channel| {
            let keys = channel.curve.keys.0.iter().map(|key| channel.value_of(*key));
            let last = channel.curve.keys.0.last().map_or(1.0, |key| key.t.max(1.0));
            let samples = (0..=32).map(|step| channel.at(last * f64::from(step) / 32.0));
            keys.chain(samples).fold([0.0_f64; 2], |[low, high], value| [low.min(value), high.max(value)])
        };
        let mut view = Self { low: DVec2::ZERO, high: DVec2::new(end, 0.0), scales: Vec::new() };
        let reaches: Vec<_> = channels.iter().map(|channel| (channel.unit, reach(channel))).collect();
        for (channel, (unit, [low, high])) in channels.iter().zip(&reaches) {
            let same =
                reaches.iter().filter(|(other, _)| other == unit).map(|(_, [low, high])| high.max(-low));
            let scale = Some(same.fold(0.0, f64::max)).filter(|scale| *scale > 0.0).unwrap_or(1.0);
            view.scales.push((unit, scale));
            let last = channel.offset + channel.curve.keys.0.last().map_or(0.0, |key| key.t);
            (view.low.y, view.high) =
                (view.low.y.min(low / scale), view.high.max(DVec2::new(last, high / scale)));
        }
        view.high.y = view.high.y.max(view.low.y + 1.0);
        let margin = (view.high - view.low) * DVec2::new(0.04, 0.12);
        Self { low: view.low - margin, high: view.high + margin, ..view }
    }
}

/// A view in a rectangle of the screen.
#[derive(Clone)]
pub(super) struct Plot {
    pub(super) rect: Rect,
    pub(super) view: View,
}

impl Plot {
    fn scale(&self, unit: &str) -> f64 {
        self.view.scales.iter().find(|(own, _)| *own == unit).map_or(1.0, |(_, scale)| *scale)
    }

    /// How much one point of the screen stands for, across and up, in a unit.
    pub(super) fn grain(&self, unit: &str) -> DVec2 {
        let size = DVec2::new(self.rect.width().into(), self.rect.height().into());
        (self.view.high - self.view.low) / size * DVec2::new(1.0, self.scale(unit))
    }

    /// The distance between labelled lines, across and up, in a unit.
    pub(super) fn steps(&self, unit: &str) -> DVec2 {
        (self.grain(unit) * DVec2::from(LABEL_GAP.map(f64::from))).map(round_step)
    }

    pub(super) fn place(&self, x: f64, value: f64, unit: &str) -> Pos2 {
        let share =
            (DVec2::new(x, value / self.scale(unit)) - self.view.low) / (self.view.high - self.view.low);
        self.rect.lerp_inside(vec2(share.x as f32, 1.0 - share.y as f32))
    }

    pub(super) fn read(&self, at: Pos2, unit: &str) -> DVec2 {
        let arm = at - self.rect.left_bottom();
        self.view.low * DVec2::new(1.0, self.scale(unit))
            + DVec2::new(arm.x.into(), (-arm.y).into()) * self.grain(unit)
    }

    /// The wheel zooms about the pointer: with Ctrl only across, and with Shift only up. The other buttons pan.
    /// True if the view has changed.
    pub(super) fn steer(&mut self, ui: &Ui, background: &Response) -> bool {
        const SHARED: &str = "no unit";
        let before = self.view.clone();
        if background.dragged_by(PointerButton::Middle) || background.dragged_by(PointerButton::Secondary) {
            let moved = self.read(Pos2::ZERO, SHARED) - self.read(background.drag_delta().to_pos2(), SHARED);
            (self.view.low, self.view.high) = (self.view.low + moved, self.view.high + moved);
        }
        let (scroll, pinch, pointer) =
            ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.pointer.hover_pos()));
        // egui turns Ctrl and the wheel into a pinch, and Shift and the wheel into a sideways scroll.
        let zoom = DVec2::new(
            f64::from(pinch * (scroll.y / 300.0).exp()),
            f64::from(((scroll.x + scroll.y) / 300.0).exp()),
        );
        if let Some(pointer) = pointer.filter(|_| zoom != DVec2::ONE && ui.rect_contains_pointer(self.rect)) {
            let (fixed, span) = (self.read(pointer, SHARED), self.view.high - self.view.low);
            let factor = (span / zoom).clamp(DVec2::splat(SPAN[0]), DVec2::splat(SPAN[1])) / span;
            (self.view.low, self.view.high) =
                (fixed + (self.view.low - fixed) * factor, fixed + (self.view.high - fixed) * factor);
        }
        self.view != before
    }

    /// The grid, with labels above the graph and at its left. Those at the left are in one curve's unit and colour.
    pub(super) fn paint_axes(&self, painter: &Painter, domain: Domain, unit: &str, ink: Color32) {
        let ([low, high], steps) = (
            [self.rect.left_bottom(), self.rect.right_top()].map(|at| self.read(at, unit)),
            self.steps(unit),
        );
        for axis in 0..2 {
            for line in ((low[axis] / steps[axis]).ceil() as i64..=(high[axis] / steps[axis]).floor() as i64)
                .take(100)
            {
                let value = round_to_digits(line as f64 * steps[axis], 9);
                let is_edge = line == 0 || (axis == 0 && domain == Domain::Life && value == 1.0);
                let (at, stroke) = (
                    self.place(value, value, unit),
                    (1.0, if is_edge { theme::HOVERED } else { theme::PANEL }),
                );
                if axis == 0 {
                    painter.vline(at.x, self.rect.y_range(), stroke);
                    let label = if domain == Domain::Life {
                        format!("{}%", format_number(value * 100.0))
                    } else {
                        format!("{} s", format_number(value))
                    };
                    painter.text(
                        pos2(at.x, self.rect.top() - 10.0),
                        Align2::CENTER_CENTER,
                        label,
                        theme::small(),
                        theme::FAINT,
                    );
                } else {
                    painter.hline(self.rect.x_range(), at.y, stroke);
                    let label = format!("{} {unit}", format_number(value));
                    painter.text(
                        pos2(self.rect.left() - 5.0, at.y),
                        Align2::RIGHT_CENTER,
                        label.trim_end(),
                        theme::small(),
                        ink,
                    );
                }
            }
        }
    }

    pub(super) fn paint_curve(&self, painter: &Painter, channel: &Channel, stroke: (f32, Color32)) {
        let [from, to] =
            [self.view.low.x, self.view.high.x].map(|x| (x - channel.offset).clamp(0.0, channel.end()));
        let samples = (0..=SAMPLES).map(|step| from + (to - from) * f64::from(step) / f64::from(SAMPLES));
        let mut times: Vec<_> = samples
            .chain(channel.curve.keys.0.iter().map(|key| key.t).filter(|t| (from..=to).contains(t)))
            .collect();
        times.sort_by(f64::total_cmp);
        painter.line(
            times.into_iter().map(|t| self.place(channel.offset + t, channel.at(t), channel.unit)).collect(),
            stroke,
        );
    }
}
