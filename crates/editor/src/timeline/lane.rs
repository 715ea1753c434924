//! What every lane of the timeline has: a head with its name, and things that are dragged through time.

use egui::{Align2, Color32, CursorIcon, Rect, Response, Role, Sense, Stroke, Ui, pos2, vec2};

use super::{HEAD_WIDTH, Scale};
use crate::theme;
use crate::widgets::{self, paint_diamond, paint_text};

/// The least that a drag leaves of a duration, in seconds.
pub(super) const SHORTEST: f64 = 0.01;
/// The most times that anything which repeats is drawn.
pub(super) const MAX_REPEATS: usize = 200;

pub(super) struct Lane<'a> {
    pub(super) ui: &'a Ui,
    pub(super) scale: Scale,
    pub(super) rect: Rect,
    pub(super) tint: Color32,
    /// The time that its own times count from.
    pub(super) offset: f64,
    pub(super) is_selected: bool,
    pub(super) is_touched: bool,
}

impl Lane<'_> {
    pub(super) fn sense(&mut self, rect: Rect, name: &str) -> Response {
        let response = widgets::interact(self.ui, rect, name, Role::Slider, Sense::click_and_drag());
        self.is_touched |= response.clicked() || response.drag_started();
        response
    }

    /// What a dragged time has become, from where it was when the drag began.
    pub(super) fn dragged(&self, response: &Response, time: f64) -> Option<f64> {
        let moved = response.total_drag_delta().filter(|_| response.dragged())?.x;
        let from = self.ui.data_mut(|data| {
            let from = data.get_temp_mut_or(response.id, time);
            *from = if response.drag_started() { time } else { *from };
            *from
        });
        Some(self.scale.snapped(from + f64::from(moved / self.scale.across.span()) * self.scale.span))
    }

    pub(super) fn between(&self, from: f64, to: f64) -> Rect {
        Rect::from_x_y_ranges(self.scale.x(from)..=self.scale.x(to), self.rect.y_range().shrink(4.5))
    }

    /// A dot and a name, with a few facts at the right.
    pub(super) fn head_ui(&mut self, name: &str, facts: &[Option<String>]) {
        let head = self.rect.with_max_x(self.rect.left() + HEAD_WIDTH);
        let response =
            widgets::interact(self.ui, head, &format!("{name} lane"), Role::Button, Sense::click());
        self.is_touched |= response.clicked();
        self.ui.painter().circle_filled(head.left_center() + vec2(19.0, 0.0), 4.0, self.tint);
        let text = head.shrink2(vec2(8.0, 0.0)).with_min_x(head.left() + 34.0);
        let ink = if self.is_selected { theme::TEXT } else { theme::MUTED };
        let taken = paint_text(self.ui, text, Align2::LEFT_CENTER, name, theme::body(), ink);
        let facts: Vec<_> = facts.iter().flatten().map(String::as_str).collect();
        let room = text.with_min_x(taken.right() + 8.0);
        paint_text(self.ui, room, Align2::RIGHT_CENTER, &facts.join(", "), theme::small(), theme::FAINT);
    }

    /// A place to catch something that happens at a time.
    pub(super) fn grip_at(&self, time: f64) -> Rect {
        Rect::from_center_size(pos2(self.scale.x(time), self.rect.center().y), vec2(12.0, 18.0))
    }

    /// The right end of a bar, which is dragged.
    pub(super) fn end_ui(&mut self, bar: Rect, name: &str, hint: &str) -> Response {
        let grip = Rect::from_center_size(bar.right_center(), vec2(10.0, self.rect.height()));
        let response = self.sense(grip, &format!("{name} end")).on_hover_text(hint);
        let ink = if response.hovered() || response.dragged() { theme::BRIGHT } else { self.tint };
        self.ui.painter().rect_filled(bar.with_min_x(bar.right() - 3.0), 2, ink);
        response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
    }

    /// The body of a bar, which is dragged to set a delay.
    pub(super) fn delay_ui(&mut self, bar: Rect, name: &str, delay: &mut f64) {
        let response = self.sense(bar.expand2(vec2(2.0, 3.0)), &format!("{name} bar"));
        let response =
            response.on_hover_text("Drag to set the delay").on_hover_and_drag_cursor(CursorIcon::Grab);
        *delay = self.dragged(&response, *delay).unwrap_or(*delay);
    }

    /// Its tint, weakened to a share.
    pub(super) fn shade(&self, share: f32) -> Color32 {
        theme::CHROME.blend(self.tint.gamma_multiply(share))
    }

    /// That of the bar which stands for the part.
    pub(super) fn bar_fill(&self) -> Color32 {
        self.shade(if self.is_selected { 0.62 } else { 0.32 })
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
        paint_text(self.ui, room, Align2::LEFT_CENTER, text, theme::small(), theme::FAINT);
    }
}
