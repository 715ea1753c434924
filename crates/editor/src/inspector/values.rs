//! The widget for each type of value.

use egui::{Align2, Popup, Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::model::{Color, Gradient, InputKind, Point, RandomVector, Vector};
use sparkloom_core::param::{Choice, Field, FieldPath, Role, SlotMut, Unit};

use super::form::{FieldRef, Form};
use crate::document::additions::is_offered;
use crate::document::paths;
use crate::request::{PathWanted, Request};
use crate::theme;
use crate::widgets::{
    self, Button, MIXED, MenuItem, Number, Stops, columns, cut_right, dropdown_ui, menu_ui, paint_text,
    title_case,
};

const AXES: [&str; 3] = ["x", "y", "z"];

impl Form<'_> {
    /// The rows for a value; true if it changed.
    pub(super) fn slot_ui(
        &mut self,
        ui: &mut Ui,
        slot: SlotMut<'_>,
        field: &'static Field,
        field_ref: &FieldRef,
    ) -> bool {
        match slot {
            SlotMut::Record(record) => {
                record.fields().into_iter().for_each(|field| self.field_ui(ui, record, field, field_ref));
                false
            }
            SlotMut::Optional(optional) => self.optional_ui(ui, optional, field, field_ref),
            SlotMut::List(list) => self.list_ui(ui, list, field, field_ref),
            slot => {
                if matches!(slot, SlotMut::Track(_) | SlotMut::ColorTrack(_)) {
                    self.captions_ui(ui);
                }
                let rect = self.row(ui, field, field_ref);
                self.value_ui(ui, rect, slot, field, field_ref)
            }
        }
    }

    /// A value's widgets, which begin in `rect` and may add rows below it; true if it changed.
    pub(super) fn value_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        slot: SlotMut<'_>,
        field: &'static Field,
        field_ref: &FieldRef,
    ) -> bool {
        let (number, name) = (self.number(field), field_ref.name.as_str());
        let (path, named) = (&field_ref.path, (name, &field_ref.path));
        match slot {
            SlotMut::Switch(on) => {
                if self.is_mixed(path) {
                    paint_text(
                        ui,
                        rect.with_min_x(rect.left() + 36.0),
                        Align2::LEFT_CENTER,
                        MIXED,
                        theme::body(),
                        theme::MIXED,
                    );
                }
                widgets::switch_ui(ui, rect, name, on)
            }
            SlotMut::Whole(whole) => {
                let mut value = f64::from(*whole);
                let changed = self.number_ui(ui, rect, Number { whole: true, ..number }, named, &mut value);
                *whole = value as u32;
                changed
            }
            SlotMut::Number(value) => self.number_ui(ui, rect, number, named, value),
            SlotMut::Text(text) if field.role == Role::Text => {
                let (field, typed) = widgets::text_field_ui(ui, rect, name, text, theme::body());
                if !field.has_focus() {
                    self.paint_if_mixed(ui, rect, path);
                }
                typed.map(|typed| *text = typed).is_some()
            }
            SlotMut::Text(file) if field.role.is_file() => {
                self.file_ui(ui, rect, file, field, field_ref);
                false
            }
            SlotMut::Text(text) => self.reference_ui(ui, rect, text, field, field_ref),
            SlotMut::Numbers(values) => {
                let changed = self.parts_ui(
                    ui,
                    rect,
                    number,
                    named,
                    field.parts.iter().copied().zip(values.iter_mut()),
                );
                changed | (field.unit == Unit::Texels && self.atlas_ui(ui, values))
            }
            SlotMut::Range(range) => self.range_ui(ui, rect, number, named, range),
            SlotMut::Vector(vector) => self.vector_ui(ui, rect, number, named, vector),
            SlotMut::Point(point) => self.point_ui(ui, rect, number, name, point),
            SlotMut::RandomVector(vector) => self.random_vector_ui(ui, rect, number, named, vector),
            SlotMut::Keys(keys) => Self::keys_ui(ui, rect, number, name, keys),
            SlotMut::Easing(easing) => Self::easing_ui(ui, rect, name, easing),
            SlotMut::Track(track) => self.track_ui(ui, rect, number, named, track),
            SlotMut::Rgb(color) => {
                let changed = widgets::rgb_field_ui(ui, rect, name, color);
                self.paint_if_mixed(ui, rect.with_min_x(rect.left() + 30.0), path);
                changed
            }
            SlotMut::ColorTrack(track) => self.color_track_ui(ui, rect, named, track),
            SlotMut::Gradient(gradient) => {
                let keys: Vec<_> = gradient.0.iter().map(|(t, color)| (*t, Color::from(*color))).collect();
                let mut stops = Stops::from_keys(&keys);
                widgets::gradient_ui(ui, rect, name, &mut stops, false);
                let edited = Gradient(stops.to_keys().iter().map(|(t, color)| (*t, color.mean())).collect());
                std::mem::replace(gradient, edited) != *gradient
            }
            SlotMut::Texture(texture) => self.texture_ui(ui, rect, texture, field_ref),
            // The diamonds and the timeline stand for it.
            SlotMut::Animation(_) => false,
            SlotMut::Choice(choice) => self.choice_ui(ui, rect, named, choice),
            SlotMut::List(list) if field.role == Role::Emitter => {
                self.emitter_set_ui(ui, rect, list, field_ref)
            }
            nested @ (SlotMut::Record(_) | SlotMut::Optional(_) | SlotMut::List(_)) => {
                self.slot_ui(ui, nested, field, field_ref)
            }
        }
    }

    /// A button that asks for the file of a model or of an effect.
    pub(super) fn file_ui(&self, ui: &Ui, rect: Rect, path: &str, field: &Field, field_ref: &FieldRef) {
        let (prompt, icon, wanted) = match field.role {
            Role::Effect => (
                "Choose an effect…",
                Icon::FileSymlink,
                PathWanted::Effect(self.document.selection().index()),
            ),
            _ => ("Choose a model…", Icon::Box, PathWanted::Model(field_ref.path.clone())),
        };
        let text = if path.is_empty() { prompt.to_owned() } else { paths::file_name(path.as_ref()) };
        if Button::new(&text).named(&field_ref.name).with_icon(icon).at(ui, rect).clicked() {
            Request::Path(wanted).post(ui);
        }
    }

    fn dimensions(&self) -> usize {
        self.space().axes()
    }

    fn vector_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: Number<'static>,
        named: (&str, &FieldPath),
        vector: &mut Vector,
    ) -> bool {
        let (Vector { x, y, z }, axes) = (vector, self.dimensions());
        self.parts_ui(ui, rect, number, named, AXES.into_iter().zip([x, y, z]).take(axes))
    }

    /// A vector or an input's name, with a menu that changes between them. Naming a new input makes it.
    fn point_ui(
        &self,
        ui: &mut Ui,
        mut rect: Rect,
        number: Number<'_>,
        name: &str,
        point: &mut Point,
    ) -> bool {
        let (effect, before) = (self.effect(), point.clone());
        let label = format!("{name} source");
        let button = Button::icon(Icon::Crosshair, &label).on(matches!(point, Point::Input(_)));
        let button = button
            .hint("A fixed offset, or a point input that a game moves.")
            .at(ui, cut_right(&mut rect, theme::ROW));
        menu_ui(Popup::menu(&button), 170.0, |ui| {
            if MenuItem::new("Fixed offset").ticked(matches!(before, Point::At(_))).chosen(ui) {
                *point = Point::At(effect.place_of(&before));
            }
            for input in effect.inputs.iter().filter(|input| matches!(input.kind, InputKind::Point(_))) {
                let named = Point::Input(input.name.clone());
                if MenuItem::new(&input.name).ticked(named == before).chosen(ui) {
                    *point = named;
                }
            }
            if MenuItem::new("New point input").icon(Icon::Plus).chosen(ui) {
                *point = Point::Input(effect.unused_input_name("target"));
            }
        });
        match point {
            Point::At(Vector { x, y, z }) => {
                // A point has no fields of its own to set, so several parts all take the whole of it.
                for (cell, (prefix, value)) in
                    columns(rect, self.dimensions()).into_iter().zip(AXES.into_iter().zip([x, y, z]))
                {
                    Number { prefix, ..number }.ui(ui, cell, &format!("{name} {prefix}"), value);
                }
            }
            Point::Input(input) => {
                _ = paint_text(ui, rect, Align2::LEFT_CENTER, input, theme::body(), theme::TEXT);
            }
            _ => {}
        }
        *point != before
    }

    fn random_vector_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: Number<'static>,
        (name, path): (&str, &FieldPath),
        vector: &mut RandomVector,
    ) -> bool {
        // Three ranges do not fit in one row.
        let mut cells = columns(rect, 2);
        if self.dimensions() == 3 {
            cells.push(columns(Self::under_widgets(ui, theme::ROW).with_max_x(rect.right()), 2)[0]);
        }
        let ranges = [&mut vector.x, &mut vector.y, &mut vector.z];
        cells.into_iter().zip(AXES).zip(ranges).fold(false, |changed, ((cell, prefix), range)| {
            changed
                | self.range_ui(
                    ui,
                    cell,
                    Number { prefix, ..number },
                    (&format!("{name} {prefix}"), &path.join(prefix)),
                    range,
                )
        })
    }

    /// A few named numbers, side by side.
    fn parts_ui<'a>(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: Number<'static>,
        (name, path): (&str, &FieldPath),
        parts: impl Iterator<Item = (&'static str, &'a mut f64)>,
    ) -> bool {
        let parts: Vec<_> = parts.collect();
        columns(rect, parts.len()).into_iter().zip(parts).enumerate().fold(
            false,
            |changed, (index, (cell, (part, value)))| {
                // Everybody knows w and h, but not s and e.
                let prefix =
                    if ["start", "end"].contains(&part) { part } else { part.get(..1).unwrap_or(part) };
                let number = Number { prefix, ..number };
                changed
                    | self.number_ui(ui, cell, number, (&format!("{name} {part}"), &path.join(index)), value)
            },
        )
    }

    /// Two alternatives stand side by side; more go in a menu.
    fn choice_ui(
        &self,
        ui: &Ui,
        rect: Rect,
        (name, path): (&str, &FieldPath),
        choice: &mut dyn Choice,
    ) -> bool {
        let (options, own) = (choice.options(), choice.selected());
        let (selected, mut chosen) = (if self.is_mixed(path) { options.len() } else { own }, None);
        if let [first, second] = options {
            let labels = [first, second].map(|option| title_case(option.name));
            chosen = widgets::segments_ui(
                ui,
                rect,
                name,
                &[(&labels[0], first.doc), (&labels[1], second.doc)],
                selected,
            );
        } else {
            // A particle that is drawn as a sphere is shaded as one, even in 2D.
            let is_drawn = path.steps().contains(&"look".into());
            dropdown_ui(ui, rect, name, &title_case(options[own].name), |ui| {
                let offered = options
                    .iter()
                    .enumerate()
                    .filter(|(index, option)| *index == own || is_drawn || is_offered(option, self.space()));
                for (index, option) in offered {
                    if MenuItem::new(&title_case(option.name))
                        .ticked(index == selected)
                        .hint(option.doc)
                        .chosen(ui)
                    {
                        chosen = Some(index).filter(|index| *index != selected);
                    }
                }
            });
            self.paint_if_mixed(ui, rect.with_max_x(rect.right() - 20.0), path);
        }
        if let Some(index) = chosen.filter(|index| *index != own) {
            choice.select(index);
        }
        chosen.is_some()
    }
}
