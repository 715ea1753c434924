//! The keys on the large graph: selecting, dragging, adding and removing them.

use egui::{Color32, CursorIcon, PointerButton, Popup, Pos2, Rect, Response, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Ease, Key};
use sparkloom_core::{Effect, limits};

use super::channel::{Channel, ChannelId, Domain};
use super::plot::Plot;
use crate::numbers::{round_to_digits, snap, to_multiple};
use crate::theme;
use crate::timeline::on_frame;
use crate::widgets::{self, MenuItem, TangentArms, ease_items_ui, format_number, marquee_ui, menu_ui};

/// In points.
const TANGENT_LENGTH: f32 = 46.0;
/// How many places a key can snap to between two labelled lines.
const SNAPS_IN_A_STEP: f64 = 2.0;

/// A curve, and the index of one of its keys.
pub(super) type KeyId = (ChannelId, usize);

/// One frame's pass over the keys of the curves that are shown.
pub(super) struct KeyEditor<'a> {
    pub(super) channels: &'a [&'a Channel],
    pub(super) selected: &'a mut Vec<KeyId>,
    pub(super) draft: &'a mut Effect,
    pub(super) domain: Domain,
    pub(super) snaps: bool,
}

impl<'a> KeyEditor<'a> {
    /// The selected keys, each with its curve and its index.
    pub(super) fn selected_keys(&self) -> Vec<(&'a Channel, usize)> {
        let find = |(id, index): &KeyId| {
            Some((
                *self
                    .channels
                    .iter()
                    .find(|channel| channel.id == *id && *index < channel.curve.keys.0.len())?,
                *index,
            ))
        };
        self.selected.iter().filter_map(find).collect()
    }

    /// A drag on the background selects by a box. A double click adds a key to the nearest curve.
    pub(super) fn background_ui(&mut self, ui: &Ui, background: &Response, plot: &Plot) {
        if let Some(marquee) = marquee_ui(ui, background, self.selected) {
            *self.selected = marquee.kept;
            for (channel, index, at) in self.places(plot) {
                let id = (channel.id.clone(), index);
                self.selected
                    .extend((marquee.rect.contains(at) && !self.selected.contains(&id)).then_some(id));
            }
        }
        let Some(at) = background.interact_pointer_pos().filter(|_| background.clicked()) else { return };
        self.selected.clear();
        let time_in = |channel: &Channel| {
            self.rounded(plot, channel, plot.read(at, channel.unit).x - channel.offset)
                .clamp(0.0, channel.end())
        };
        let distance =
            |channel: &Channel| (plot.place(0.0, channel.at(time_in(channel)), channel.unit).y - at.y).abs();
        let nearest = self.channels.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(channel) =
            nearest.filter(|own| background.double_clicked() && own.curve.keys.0.len() < limits::LIST_ITEMS)
        {
            let t = time_in(channel);
            let value =
                channel.factor(t, self.rounded_value(plot, channel, plot.read(at, channel.unit).y), 4);
            let index = channel.edit(self.draft, |curve| curve.insert(t, value.unwrap_or(curve.keys.at(t))));
            self.selected.extend(index.map(|index| (channel.id.clone(), index)));
        }
    }

    /// Shows each key of a curve, under names that begin with `name`.
    pub(super) fn keys_ui(&mut self, ui: &Ui, plot: &Plot, channel: &Channel, name: &str, ink: Color32) {
        for (index, &key) in channel.curve.keys.0.iter().enumerate() {
            let (id, name) = ((channel.id.clone(), index), format!("{name} point {}", index + 1));
            let center = plot.place(channel.offset + key.t, channel.value_of(key), channel.unit);
            if self.selected.contains(&id) && channel.has_tangents() && plot.rect.contains(center) {
                let grain = plot.grain(channel.unit);
                let steepness = (channel.base.mean_at(key.t) * grain.x / grain.y) as f32;
                let arms =
                    TangentArms { center, length: TANGENT_LENGTH, steepness, within: plot.rect.shrink(4.0) };
                channel.edit(self.draft, |curve| curve.tangents_ui(ui, &name, index, arms));
            }
            let handle = widgets::interact(
                ui,
                Rect::from_center_size(center, vec2(14.0, 14.0)),
                &name,
                Role::Slider,
                Sense::click_and_drag(),
            );
            self.select(&handle, &id);
            self.drag(ui, plot, &handle, (channel, key));
            let is_selected = self.selected.contains(&id);
            let radius = if handle.hovered() || handle.has_focus() { 5.5 } else { 4.0 };
            ui.painter().circle(
                center,
                radius,
                if is_selected { theme::BRIGHT } else { theme::CHROME },
                (1.5, ink),
            );
            let hint =
                format!("{}: {} {}", channel.label, format_number(channel.value_of(key)), channel.unit);
            menu_ui(
                Popup::context_menu(&handle.on_hover_text(hint).on_hover_cursor(CursorIcon::Grab)),
                150.0,
                |ui| {
                    if MenuItem::new("Remove key").icon(Icon::Trash2).chosen(ui) {
                        self.remove_selected();
                    }
                    ui.separator();
                    if let Some(ease) = ease_items_ui(ui, Some(key.ease)) {
                        self.set_ease(ease);
                    }
                },
            );
        }
    }

    /// How the curve arrives at each selected key. A first key has no way in, and stands for the next.
    pub(super) fn set_ease(&mut self, ease: Ease) {
        for (channel, index) in
            self.selected_keys().into_iter().filter(|(channel, _)| channel.curve.keys.0.len() > 1)
        {
            channel.edit(self.draft, |curve| curve.set_ease(index.max(1), ease));
        }
    }

    pub(super) fn remove_selected(&mut self) {
        let mut keys = self.selected_keys();
        keys.sort_by_key(|(_, index)| std::cmp::Reverse(*index));
        for (channel, index) in keys {
            // The axes of a vector share their keys, so this one may have gone with another.
            let time = channel.curve.keys.0[index].t;
            channel.edit(self.draft, |curve| {
                if curve.keys.0.get(index).is_some_and(|key| key.t == time) {
                    curve.remove(index);
                }
            });
        }
        self.selected.clear();
    }

    /// The times between which a selected key can move: those of the nearest keys that are not selected.
    pub(super) fn bounds(&self, channel: &Channel, index: usize) -> [f64; 2] {
        let stays = |other: &usize| !self.selected.contains(&(channel.id.clone(), *other));
        let time = |other: usize| channel.curve.keys.0[other].t;
        [
            (0..index).rev().find(stays).map_or(0.0, time),
            (index + 1..channel.curve.keys.0.len()).find(stays).map_or(channel.end(), time),
        ]
    }

    /// How far along the selected keys can all move, from where they are, before one meets a key that stays.
    fn room(&self, from: &[f64]) -> [f64; 2] {
        let keys = self.selected_keys();
        keys.iter().zip(from).fold([f64::MIN, f64::MAX], |[least, most], (&(channel, index), from)| {
            let [earliest, latest] = self.bounds(channel, index);
            [least.max(earliest - from), most.min(latest - from)]
        })
    }

    fn places(&self, plot: &Plot) -> Vec<(&'a Channel, usize, Pos2)> {
        let keys = self
            .channels
            .iter()
            .flat_map(|channel| channel.curve.keys.0.iter().enumerate().map(move |key| (*channel, key)));
        keys.map(|(own, (index, key))| {
            (own, index, plot.place(own.offset + key.t, own.value_of(*key), own.unit))
        })
        .collect()
    }

    fn select(&mut self, handle: &Response, id: &KeyId) {
        let modifiers = handle.ctx.input(|input| input.modifiers);
        let place = self.selected.iter().position(|own| own == id);
        match place {
            Some(place) if handle.clicked() && (modifiers.shift || modifiers.command) => {
                drop(self.selected.remove(place));
            }
            None if handle.clicked() && (modifiers.shift || modifiers.command) => {
                self.selected.push(id.clone());
            }
            _ if handle.clicked() => *self.selected = vec![id.clone()],
            None if handle.drag_started() || handle.secondary_clicked() => *self.selected = vec![id.clone()],
            _ => {}
        }
    }

    /// Moves all selected keys as far on the screen as the one that is held. With Shift, along one axis only.
    fn drag(&mut self, ui: &Ui, plot: &Plot, handle: &Response, (held, key): (&Channel, Key)) {
        let Some(moved) = handle.total_drag_delta().filter(|_| handle.dragged_by(PointerButton::Primary))
        else {
            return;
        };
        let keys = self.selected_keys();
        if handle.drag_started() {
            let starts: Vec<_> = keys.iter().map(|(channel, index)| channel.curve.keys.0[*index]).collect();
            ui.data_mut(|data| data.insert_temp(handle.id, (key, starts)));
        }
        let Some((key, starts)) = ui.data(|data| data.get_temp::<(Key, Vec<Key>)>(handle.id)) else { return };
        let is_straight = ui.input(|input| input.modifiers.shift);
        let (moves_across, moves_up) =
            (!is_straight || moved.x.abs() >= moved.y.abs(), !is_straight || moved.x.abs() < moved.y.abs());
        let grain = plot.grain(held.unit);
        let [least, most] = self.room(&starts.iter().map(|key| key.t).collect::<Vec<_>>());
        let along = if moves_across {
            self.rounded(plot, held, key.t + f64::from(moved.x) * grain.x) - key.t
        } else {
            0.0
        };
        let along = along.max(least).min(most);
        let lifted = self.rounded_value(plot, held, held.value_of(key) - f64::from(moved.y) * grain.y);
        let points_up = if moves_up { (lifted - held.value_of(key)) / grain.y } else { 0.0 };
        for ((channel, index), start) in keys.into_iter().zip(starts) {
            let t = round_to_digits(start.t + along, 9).max(0.0);
            let value =
                channel.factor(t, channel.value_of(start) + points_up * plot.grain(channel.unit).y, 4);
            channel.edit(self.draft, |curve| {
                curve.keys.0[index] = Key { t, value: value.unwrap_or(start.value), ..start }
            });
        }
    }

    fn rounded(&self, plot: &Plot, channel: &Channel, t: f64) -> f64 {
        match self.domain {
            _ if !self.snaps => snap(t, plot.grain(channel.unit).x),
            Domain::Life => to_multiple(t, plot.steps(channel.unit).x / SNAPS_IN_A_STEP),
            Domain::Time => round_to_digits(on_frame(channel.offset + t) - channel.offset, 6),
        }
    }

    fn rounded_value(&self, plot: &Plot, channel: &Channel, value: f64) -> f64 {
        if self.snaps {
            to_multiple(value, plot.steps(channel.unit).y / SNAPS_IN_A_STEP)
        } else {
            snap(value, plot.grain(channel.unit).y)
        }
    }
}
