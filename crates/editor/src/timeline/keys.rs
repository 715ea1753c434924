//! The lane of one field's keyframes.

use egui::{Align2, CursorIcon, Popup, Rect, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Animation, KeyValue, Keyframe};

use super::HEAD_WIDTH;
use super::lane::{Lane, MAX_REPEATS};
use crate::document::keyframes::remove_keys;
use crate::theme;
use crate::widgets::{Button, MenuItem, ease_items_ui, format_number, menu_ui, paint_text, title_case};

impl Lane<'_> {
    /// The keys at `path` of the part named `owner`. Gives the time of one that is clicked.
    pub(super) fn keys_ui(&mut self, owner: &str, animation: &mut Animation, path: &str) -> Option<f64> {
        let label = title_case(&path.replace(['.', '_'], " "));
        let name = format!("{owner} {}", label.to_lowercase());
        let is_cleared = self.key_head_ui(&label, &name);
        let (start, period) = (self.offset + animation.delay, animation.period());
        let keys = &mut animation.fields.iter_mut().find(|field| field.path == path)?.keys;
        let span = self.between(start + keys[0].time, start + keys[keys.len() - 1].time);
        self.ui.painter().hline(span.x_range(), span.center().y, (1.5, theme::KEY.gamma_multiply(0.35)));
        let laps = period
            .into_iter()
            .flat_map(|period| (1..=MAX_REPEATS).map(move |lap| start + period * lap as f64));
        for time in laps
            .flat_map(|lap| keys.iter().map(move |key| lap + key.time))
            .take_while(|time| *time <= self.scale.span)
        {
            self.paint_marker(time, 3.5, theme::FAINT);
        }

        let (mut clicked, mut removed) = (None, None);
        for index in 0..keys.len() {
            let key = keys[index];
            let response = self.sense(self.grip_at(start + key.time), &format!("{name} key {}", index + 1));
            let response = response
                .on_hover_text(hint(key, start))
                .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            let is_hot = response.hovered() || response.dragged();
            self.paint_marker(start + key.time, if is_hot { 7.0 } else { 6.0 }, theme::KEY);
            let earliest = index.checked_sub(1).map_or(0.0, |earlier| keys[earlier].time);
            let latest = keys.get(index + 1).map_or(f64::MAX, |later| later.time);
            keys[index].time = self
                .dragged(&response, key.time, &[start + key.time])
                .map_or(key.time, |time| time.clamp(earliest, latest));
            clicked = clicked.or(response.clicked().then_some(start + key.time));
            menu_ui(Popup::context_menu(&response), 150.0, |ui| {
                if MenuItem::new("Remove key").icon(Icon::Trash2).chosen(ui) {
                    removed = Some(index);
                }
                if index > 0 {
                    ui.separator();
                    keys[index].ease = ease_items_ui(ui, Some(key.ease)).unwrap_or(key.ease);
                }
            });
        }
        if is_cleared || removed.is_some() {
            remove_keys(animation, path, |index| is_cleared || Some(index) == removed);
        }
        clicked
    }

    /// The field's name, and a button that removes all of its keys; true if that is pressed.
    fn key_head_ui(&self, label: &str, name: &str) -> bool {
        let head = self.rect.with_max_x(self.rect.left() + HEAD_WIDTH);
        paint_text(
            self.ui,
            head.with_min_x(self.facts.left()),
            Align2::LEFT_CENTER,
            label,
            theme::small(),
            theme::MUTED,
        );
        let place =
            Rect::from_center_size(head.right_center() - vec2(16.0, 0.0), vec2(20.0, self.rect.height()));
        let is_near = self.ui.rect_contains_pointer(self.rect);
        Button::icon(Icon::X, &format!("Remove all {name} keys"))
            .unseen(!is_near)
            .at(self.ui, place)
            .clicked()
    }
}

fn hint(key: Keyframe, start: f64) -> String {
    let value = match key.value {
        KeyValue::Vector(vector) => {
            let axes = vector.to_array().map(format_number);
            axes[..if vector.z == 0.0 { 2 } else { 3 }].join(", ")
        }
        KeyValue::Color(color) => color.to_string(),
        number => format_number(number.numbers()[0]),
    };
    format!(
        "{value} at {} s. Click to go there; right-click to ease or remove it.",
        format_number(start + key.time)
    )
}
