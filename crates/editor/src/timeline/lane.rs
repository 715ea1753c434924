//! What every lane of the timeline has: things that are dragged through time.

use egui::{Align2, Color32, CursorIcon, Rect, Response, Role, Sense, Stroke, Ui, pos2, vec2};

use super::Scale;
use super::snapping::SnapTimes;
use crate::numbers::round_to_decimals;
use crate::theme;
use crate::widgets::{self, paint_diamond, paint_text};

/// The least that a drag leaves of a duration, in seconds.
pub(super) const SHORTEST: f64 = 0.01;
/// The most times that anything which repeats is drawn.
pub(super) const MAX_REPEATS: usize = 200;

/// How strong the tint is while particles are born, and while they only live on.
pub(super) const BIRTH_SHADE: f32 = 0.88;
pub(super) const LIFE_SHADE: f32 = 0.42;

pub(super) struct Lane<'a> {
    pub(super) ui: &'a Ui,
    pub(super) scale: Scale,
    pub(super) rect: Rect,
    pub(super) tint: Color32,
    /// The time that its own times count from.
    pub(super) offset: f64,
    pub(super) is_selected: bool,
    pub(super) is_locked: bool,
    /// The room beside its name.
    pub(super) facts: Rect,
    /// `None` while snapping is off.
    pub(super) snap_times: Option<&'a SnapTimes>,
    pub(super) outcome: LaneOutcome,
}

/// What has happened in a lane.
#[derive(Default)]
pub(super) struct LaneOutcome {
    /// Whatever in it was clicked, or has begun to be dragged.
    pub(super) touched: Option<Response>,
    /// How many seconds its bar has been moved by since the drag began.
    pub(super) shift: Option<f64>,
    /// The times in it that others can snap to.
    pub(super) edges: Vec<f64>,
    /// Where its bar is.
    pub(super) bar: Option<Rect>,
}

impl Lane<'_> {
    pub(super) fn sense(&mut self, rect: Rect, name: &str) -> Response {
        let sense = if self.is_locked { Sense::click() } else { Sense::click_and_drag() };
        let response = widgets::interact(self.ui, rect, name, Role::Slider, sense);
        if response.clicked() || response.drag_started() {
            self.outcome.touched = Some(response.clone());
        }
        response
    }

    /// What a dragged time has become. `edges` are the times on the ruler that move with it, and can snap.
    pub(super) fn dragged(&mut self, response: &Response, time: f64, edges: &[f64]) -> Option<f64> {
        self.drag(response, time, edges).map(|[_, to]| to.max(0.0))
    }

    /// Has a drag move the selected parts. It leaves `delay` at a round number.
    pub(super) fn drag_selection(&mut self, response: &Response, delay: f64, edges: &[f64]) {
        self.outcome.shift =
            self.drag(response, delay, edges).map(|[from, to]| to - from).or(self.outcome.shift);
    }

    /// What a time was when its drag began, and what it has become.
    fn drag(&mut self, response: &Response, time: f64, edges: &[f64]) -> Option<[f64; 2]> {
        self.outcome.edges.extend(edges.iter().filter(|edge| edge.is_finite()));
        let moved = self.scale.seconds(response.total_drag_delta().filter(|_| response.dragged())?.x);
        let (from, edges) = self.ui.data_mut(|data| {
            if response.drag_started() {
                data.insert_temp(response.id, (time, edges.to_vec()));
            }
            data.get_temp::<(f64, Vec<f64>)>(response.id)
        })?;
        let Some(times) = self.snap_times else { return Some([from, self.scale.rounded(from + moved)]) };
        let (moved, met) = times.snapped(self.scale, &edges, moved);
        if let Some(met) = met {
            self.ui.painter().vline(self.scale.x(met), self.ui.clip_rect().y_range(), (1.0, theme::ACCENT));
        }
        Some([from, round_to_decimals(from + moved)])
    }

    pub(super) fn between(&self, from: f64, to: f64) -> Rect {
        Rect::from_x_y_ranges(self.scale.x(from)..=self.scale.x(to), self.rect.y_range().shrink(4.0))
    }

    /// A few words at the right of its name: as many of the facts as fit whole.
    pub(super) fn paint_facts(&self, facts: &[Option<String>]) {
        let facts: Vec<_> = facts.iter().flatten().map(String::as_str).collect();
        let (room, ink) =
            (self.facts.shrink2(vec2(4.0, 0.0)), if self.is_selected { theme::MUTED } else { theme::FAINT });
        let mut galleys = (1..=facts.len())
            .rev()
            .map(|count| self.ui.painter().layout_no_wrap(facts[..count].join(", "), theme::small(), ink));
        if let Some(galley) = galleys.find(|galley| galley.size().x <= room.width()) {
            self.ui.painter().galley(
                Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), room).min,
                galley,
                ink,
            );
        }
    }

    /// A place to catch something that happens at a time.
    pub(super) fn grip_at(&self, time: f64) -> Rect {
        Rect::from_center_size(pos2(self.scale.x(time), self.rect.center().y), vec2(12.0, 18.0))
    }

    /// The right end of a bar, which is dragged.
    pub(super) fn end_ui(&mut self, bar: Rect, name: &str, hint: &str) -> Response {
        let grip = Rect::from_center_size(bar.right_center(), vec2(10.0, self.rect.height()));
        let response = self.sense(grip, &format!("{name} end")).on_hover_text(hint);
        let ink = if response.hovered() || response.dragged() {
            theme::BRIGHT
        } else {
            self.tint.lerp_to_gamma(theme::BRIGHT, 0.4)
        };
        self.ui.painter().rect_filled(bar.with_min_x(bar.right() - 3.0), 2, ink);
        response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
    }

    /// The body of a bar, which is dragged to move its part. It begins `lead` seconds after the earliest that it could.
    pub(super) fn bar_body_ui(&mut self, [from, to]: [f64; 2], name: &str, lead: f64) {
        let bar = *self.outcome.bar.insert(self.between(from, to));
        if self.is_selected {
            self.ui.painter().rect_stroke(bar, 4, (1.0, theme::TEXT), egui::StrokeKind::Outside);
        }
        let response = self.sense(bar.expand2(vec2(2.0, 3.0)), &format!("{name} bar"));
        let response =
            response.on_hover_text("Drag to move it in time").on_hover_and_drag_cursor(CursorIcon::Grab);
        self.drag_selection(&response, lead, &[from, to]);
    }

    /// Its tint, weakened to a share.
    pub(super) fn shade(&self, share: f32) -> Color32 {
        theme::CHROME.blend(self.tint.gamma_multiply(share))
    }

    pub(super) fn paint_marker(&self, time: f64, radius: f32, fill: Color32) {
        paint_diamond(
            self.ui.painter(),
            self.grip_at(time).center(),
            radius,
            fill,
            Stroke::new(1.0, theme::CHROME),
        );
    }

    /// Words in place of a bar.
    pub(super) fn paint_note(&self, from: f64, text: &str) {
        let room = self.between(from, self.scale.span).shrink2(vec2(6.0, 0.0));
        paint_text(self.ui, room, Align2::LEFT_CENTER, text, theme::small(), theme::MUTED);
    }
}
