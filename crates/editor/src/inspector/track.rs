//! Values that change over a life: Initial and Final side by side, and a graph that folds out.

use egui::{Align2, Popup, Rect, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::limits::ANY_NUMBER;
use sparkloom_core::model::{Color, ColorTrack, Easing, Key, Keys, Range, Track};
use sparkloom_core::param::FieldPath;

use super::form::Form;
use super::nested::placeholder_ui;
use super::several::{ColorEdit, Repeat};
use crate::document::Part;
use crate::numbers::round_to_digits;
use crate::request::Request;
use crate::theme;
use crate::widgets::{
    self, Button, CURVE_PRESETS, Curve, MIXED, MenuItem, Number, Stops, Tangents, color_field_ui, columns,
    cut_right, dropdown_ui, ease_items_ui, menu_ui, paint_text, title_case,
};

const GRAPH_HEIGHT: f32 = 68.0;

/// A row's Initial and Final cells, and the button after them.
fn cells(mut rect: Rect) -> [Rect; 3] {
    let button = cut_right(&mut rect, theme::ROW);
    let pair = columns(rect, 2);
    [pair[0], pair[1], button]
}

impl Form<'_> {
    /// Heads the two columns, once in a section.
    pub(super) fn captions_ui(&mut self, ui: &mut Ui) {
        if std::mem::replace(&mut self.has_captions, true) {
            return;
        }
        for (cell, caption) in cells(Self::under_widgets(ui, 10.0)).into_iter().zip(["Initial", "Final"]) {
            paint_text(
                ui,
                cell.translate(vec2(7.0, 1.0)),
                Align2::LEFT_CENTER,
                caption,
                theme::small(),
                theme::FAINT,
            );
        }
    }

    pub(super) fn track_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: Number<'static>,
        (name, path): (&str, &FieldPath),
        track: &mut Track,
    ) -> bool {
        let before = track.clone();
        let [initial, last, button] = cells(rect);
        let (final_name, final_path) = (format!("{name} final"), path.join("end"));
        let mut changed = self.range_ui(
            ui,
            initial,
            number,
            (&format!("{name} initial"), &path.join("start")),
            &mut track.start,
        );
        if let Some(end) = &mut track.end {
            changed |= self.range_ui(ui, last, number, (&final_name, &final_path), end);
        } else if self.is_mixed(&final_path) {
            changed |= self.range_ui(ui, last, number, (&final_name, &final_path), &mut { track.start });
        } else {
            let text = if track.change == Range::fixed(0.0) { "Same" } else { "Initial + change" };
            if placeholder_ui(ui, last, &format!("Set {}", final_name.to_lowercase()), text) {
                (track.end, track.change) = (Some(Range::fixed(track.start.mean())), Range::fixed(0.0));
                ui.memory_mut(|memory| memory.request_focus(ui.scope_id().with(final_name.as_str())));
            }
        }

        let is_shaped =
            track.curve.is_some() || track.second_curve.is_some() || track.ease != Easing::default();
        // Of several parts, the graph shows only the first, so it waits to be asked for.
        let id = ui.scope_id().with((name, "open", self.others.is_empty()));
        let mut is_open = ui.data_mut(|data| *data.get_temp_mut_or(id, is_shaped && self.others.is_empty()));
        let toggle_name = format!("{name} over life");
        let toggle = Button::icon(Icon::ChartSpline, &toggle_name).on(is_open).at(ui, button);
        is_open ^= toggle.clicked();
        ui.data_mut(|data| data.insert_temp(id, is_open));
        if is_open {
            changed |= self.details_ui(ui, number, (name, path), track);
        } else if is_shaped || track.scale != Range::fixed(1.0) {
            ui.painter().circle_filled(button.right_top() + vec2(-4.0, 4.0), 2.0, theme::ACCENT);
        }
        changed || *track != before
    }

    pub(super) fn color_track_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (name, path): (&str, &FieldPath),
        track: &mut ColorTrack,
    ) -> bool {
        let [initial, last, button] = cells(rect);
        let (mut stops, final_name) = (Stops::from_keys(&track.keys), format!("{name} final"));
        let color_ui = |ui: &mut Ui, rect: Rect, name: &str, old: &Color| {
            let mut color = old.clone();
            color_field_ui(ui, rect, name, &mut color);
            self.paint_if_mixed(ui, rect.with_min_x(rect.left() + 30.0), path);
            Some(color).filter(|color| color != old)
        };
        let mut edit =
            color_ui(ui, initial, &format!("{name} initial"), &stops.0[0].color).map(ColorEdit::Initial);
        if let [_, .., end] = &stops.0[..] {
            edit = color_ui(ui, last, &final_name, &end.color).map(ColorEdit::Final).or(edit);
            if Button::icon(Icon::X, &format!("Keep one {} for life", name.to_lowercase()))
                .at(ui, button)
                .clicked()
            {
                edit = Some(ColorEdit::RemoveFinal);
            }
            let bar = Self::under_widgets(ui, theme::ROW);
            widgets::gradient_ui(ui, bar, name, &mut stops, true);
        } else if placeholder_ui(
            ui,
            last,
            &format!("Set {}", final_name.to_lowercase()),
            if self.is_mixed(path) { MIXED } else { "Same" },
        ) {
            edit = Some(ColorEdit::AddFinal);
        }
        let Some(edit) = edit else {
            return std::mem::replace(&mut track.keys, stops.to_keys()) != track.keys;
        };
        edit.apply(track);
        self.repeat = Repeat::Color(edit);
        true
    }

    /// Bare keys: a menu of ready-made curves in `rect`, and their graph below.
    pub(super) fn keys_ui(ui: &mut Ui, rect: Rect, number: Number<'_>, name: &str, keys: &mut Keys) -> bool {
        let mut curve = Some(keys.clone());
        presets_ui(ui, rect, name, &mut curve);
        let before = std::mem::replace(keys, curve.unwrap_or_default());
        graph_ui(
            ui,
            &Curve {
                name: &format!("{name} curve"),
                unit: "",
                limits: number.limits,
                base: Track::default(),
            },
            keys,
        );
        *keys != before
    }

    pub(super) fn easing_ui(ui: &mut Ui, rect: Rect, name: &str, easing: &mut Easing) -> bool {
        let before = easing.clone();
        let named = if let Easing::Named(ease) = easing { Some(*ease) } else { None };
        let text = format!("Ease: {}", named.map_or("Drawn".to_owned(), |ease| title_case(ease.name())));
        dropdown_ui(ui, rect, name, &text, |ui| {
            if let Some(ease) = ease_items_ui(ui, named) {
                *easing = Easing::Named(ease);
            }
            if MenuItem::new("Drawn").ticked(named.is_none()).chosen(ui) && named.is_some() {
                *easing = Easing::Keys(Keys::through(
                    [0.0, 0.5, 1.0].map(|t| (t, round_to_digits(before.at(t), 2))),
                ));
            }
        });
        if let Easing::Keys(keys) = easing {
            graph_ui(
                ui,
                &Curve {
                    name: &format!("{name} curve"),
                    unit: "",
                    limits: ANY_NUMBER,
                    base: Track::default(),
                },
                keys,
            );
        }
        *easing != before
    }
}

fn graph_ui(ui: &mut Ui, curve: &Curve<'_>, keys: &mut Keys) -> bool {
    let rect = Form::under_widgets(ui, GRAPH_HEIGHT);
    curve.ui(ui, rect, keys, None)
}

/// The graph of one of a track's curves, over a row that begins with its menu. Gives the rest of that row.
fn curve_ui(
    ui: &mut Ui,
    graph: &Curve<'_>,
    name: &str,
    curve: &mut Option<Keys>,
    tangents: &mut Tangents,
) -> [Rect; 2] {
    let (mut keys, rect) = (curve.clone().unwrap_or_default(), Form::under_widgets(ui, GRAPH_HEIGHT));
    if graph.ui(ui, rect, &mut keys, Some(tangents)) {
        *curve = Some(keys);
    }
    let (drawn, [menu, middle, button]) = (curve.clone(), cells(Form::under_widgets(ui, theme::ROW)));
    presets_ui(ui, menu, name, curve);
    if *curve != drawn {
        tangents.clear();
    }
    [middle, button]
}

impl Form<'_> {
    /// The graph of a track, its ease and curve menus, and its rarer parts once they are in use. True if a number was set.
    fn details_ui(
        &mut self,
        ui: &mut Ui,
        number: Number<'static>,
        (name, path): (&str, &FieldPath),
        track: &mut Track,
    ) -> bool {
        let base = Track { curve: None, second_curve: None, ..track.clone() };
        let graph = Curve { name: &format!("{name} curve"), unit: number.unit, limits: number.limits, base };
        let [mut ease, more] = curve_ui(ui, &graph, name, &mut track.curve, &mut track.tangents);
        let large = format!("Edit {} in the curve editor", name.to_lowercase());
        if Button::icon(Icon::Maximize2, &large)
            .hint("Open the curve editor, where keys can be typed")
            .at(ui, cut_right(&mut ease, theme::ROW))
            .clicked()
        {
            Request::EditCurve(Part::holding(path).1).post(ui);
        }
        let has_change = track.end.is_none() && track.change != Range::fixed(0.0);
        if track.end.is_some() || has_change {
            Form::easing_ui(ui, ease, &format!("{name} ease"), &mut track.ease);
        }
        let button = Button::icon(Icon::Ellipsis, &format!("More for {}", name.to_lowercase())).at(ui, more);
        menu_ui(Popup::menu(&button).align(egui::RectAlign::BOTTOM_END), 200.0, |ui| {
            more_items_ui(ui, number, track);
        });
        if track.second_curve.is_some() {
            let name = format!("{name} second");
            let graph = Curve { name: &format!("{name} curve"), ..graph };
            let [caption, _] =
                curve_ui(ui, &graph, &name, &mut track.second_curve, &mut track.second_tangents);
            track.second_curve.get_or_insert_default();
            paint_text(
                ui,
                caption,
                Align2::LEFT_CENTER,
                "Mixed with the first",
                theme::small(),
                theme::FAINT,
            );
        }
        // A part that is dragged through its default must not vanish from under the pointer.
        let stays = |part: &str, is_used: bool| {
            let (id, is_dragging) = (ui.scope_id().with((name, part)), ui.dragged_id().is_some());
            ui.data_mut(|data| {
                let was_shown = data.get_temp_mut_or(id, false);
                *was_shown = is_used || (*was_shown && is_dragging);
                *was_shown
            })
        };
        let (shows_change, shows_scale) =
            (stays("change", has_change), stays("scale", track.scale != Range::fixed(1.0)));
        let mut changed = false;
        if shows_change {
            let (row, reach) = (Form::sub_row(ui, "Change"), number.slider[1]);
            let number = Number { slider: [-reach, reach], limits: ANY_NUMBER, ..number };
            changed |= self.range_ui(
                ui,
                row,
                number,
                (&format!("{name} change"), &path.join("change")),
                &mut track.change,
            );
        }
        if shows_scale {
            let (row, number) = (
                Form::sub_row(ui, "Scale"),
                Number { slider: [0.0, 2.0], ..Number::within(ANY_NUMBER, "×") },
            );
            changed |= self.range_ui(
                ui,
                row,
                number,
                (&format!("{name} scale"), &path.join("scale")),
                &mut track.scale,
            );
        }
        ui.add_space(2.0);
        changed
    }
}

fn more_items_ui(ui: &mut Ui, number: Number<'_>, track: &mut Track) {
    let (none, one) = (Range::fixed(0.0), Range::fixed(1.0));
    let same = MenuItem::new("No final value").ticked(track.end.is_none() && track.change == none);
    if same.hint("Each particle keeps its initial value, times the curve.").chosen(ui) {
        (track.end, track.change, track.ease) = (None, none, Easing::default());
    }
    let relative = MenuItem::new("Change from initial").ticked(track.end.is_none() && track.change != none);
    if relative.hint("Each particle's value changes by an amount from its own initial value.").chosen(ui) {
        let change = track.end.take().map_or(track.change, |end| end.map(|end| end - track.start.mean()));
        track.change = if change == none { Range::fixed(number.slider[1] / 10.0) } else { change };
    }
    let mixed = MenuItem::new("Between two curves").ticked(track.second_curve.is_some());
    if mixed.hint("Each particle follows its own mix of two curves.").chosen(ui) {
        track.second_curve = track.second_curve.is_none().then(|| Keys::through([(0.0, 1.0), (1.0, 0.5)]));
        track.second_tangents.clear();
    }
    let has_tangents = !track.tangents.is_empty() || !track.second_tangents.is_empty();
    let automatic = MenuItem { enabled: has_tangents, ..MenuItem::new("Automatic tangents") };
    if automatic.hint("Smooth segments take slopes that never overshoot a key.").chosen(ui) {
        (track.tangents, track.second_tangents) = (Vec::new(), Vec::new());
    }
    let scale = MenuItem::new("Random scale").ticked(track.scale != one);
    if scale.hint("A multiplier that each particle picks once, and keeps for its whole lifetime.").chosen(ui)
    {
        track.scale = if track.scale == one { Range::new(0.7, 1.3) } else { one };
    }
}

fn presets_ui(ui: &Ui, rect: Rect, name: &str, curve: &mut Option<Keys>) {
    let presets = CURVE_PRESETS.iter().map(|(label, keys)| {
        (*label, Some(Keys(keys.iter().map(|&(t, value, ease)| Key { t, value, ease }).collect())))
    });
    let presets: Vec<_> = std::iter::once(("None", None)).chain(presets).collect();
    let present = curve.clone().filter(|keys| *keys != Keys::default());
    let text = presets.iter().find(|(_, keys)| *keys == present).map_or("Drawn", |(label, _)| label);
    dropdown_ui(ui, rect, &format!("{name} curve preset"), &format!("Curve: {text}"), |ui| {
        for (label, keys) in &presets {
            if MenuItem::new(label).ticked(*label == text).chosen(ui) {
                curve.clone_from(keys);
            }
        }
    });
}
