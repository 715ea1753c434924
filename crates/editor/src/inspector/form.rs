//! Rows generated from a record's fields: which are shown, under what label, and with what marks.

use egui::{Popup, Rect, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::{Space, Texture};
use sparkloom_core::param::{Field, FieldPath, KIND_KEY, Param, Record, Slot, SlotMut, Unit};
use sparkloom_core::transform;

use super::keyframes::PartKeys;
use super::section_ui;
use crate::document::{Document, adjust};
use crate::theme;
use crate::widgets::{Button, MenuItem, Number, cut_right, menu_ui};

/// How long a row that was pointed at stays lit, in seconds.
const GLOW: f64 = 1.5;
/// A rename sets this field, which is no reason to show it.
const PINNED: &str = "seed";

/// What a form remembers between frames.
#[derive(Default)]
pub(crate) struct FormState {
    pub(crate) search: String,
    /// Advanced fields that are shown although they hold their default.
    revealed: Vec<FieldPath>,
    /// A field to bring into view, and whether to give it a value or a new item as well.
    wanted: Option<(FieldPath, bool)>,
    /// The field that was last brought into view, and when.
    lit: Option<(FieldPath, f64)>,
    last_edited: Option<FieldPath>,
}

impl FormState {
    /// Reveals a field, scrolls to it and lights it up.
    pub(crate) fn point_at(&mut self, field: FieldPath) {
        self.search.clear();
        self.wanted = Some((field, false));
    }

    /// Forgets what belonged to the part that was shown before.
    pub(super) fn forget(&mut self) {
        self.revealed.clear();
        self.last_edited = None;
    }
}

/// A field of a particular record, or an item of a list.
#[derive(Clone)]
pub(crate) struct FieldRef {
    pub(super) path: FieldPath,
    /// The labels from the top down, which make its accessible name.
    pub(super) name: String,
    pub(super) label: String,
    /// Whether the search has found it or something around it.
    pub(super) found: bool,
    /// Whether it is, or is within, something that only one space has, whose defaults are in that space's units.
    pub(super) is_native: bool,
}

impl FieldRef {
    /// The record at the top of a form.
    pub(crate) fn root(path: FieldPath) -> Self {
        Self { path, name: String::new(), label: String::new(), found: false, is_native: false }
    }

    pub(crate) fn field(&self, field: &Field) -> Self {
        let own = field.label();
        let name =
            if self.name.is_empty() { own.clone() } else { format!("{} {}", self.name, own.to_lowercase()) };
        let label = if field.key == KIND_KEY && !self.label.is_empty() { self.label.clone() } else { own };
        Self {
            path: self.path.join(field.key),
            name,
            label,
            found: self.found,
            is_native: self.is_native || field.only.is_some(),
        }
    }

    pub(super) fn item(&self, index: usize) -> Self {
        let singular = self.label.strip_suffix("ren").or(self.label.strip_suffix('s')).unwrap_or(&self.label);
        let label = format!("{singular} {}", index + 1);
        Self { path: self.path.join(index), name: label.clone(), label, ..*self }
    }
}

/// One frame's pass over the fields of a draft of a document's effect.
pub(crate) struct Form<'a> {
    pub(super) document: &'a Document,
    pub(super) state: &'a mut FormState,
    /// Fields that do nothing where they stand, and hold their defaults.
    idle: Vec<FieldPath>,
    /// Keys of the top record that are shown elsewhere.
    pub(super) skip: &'a [&'a str],
    /// Of the part that is shown, if it can have any.
    pub(super) keys: Option<PartKeys>,
    /// The texture in the record being shown, which a rectangle of texels is cut from.
    pub(super) atlas: Option<Texture>,
    /// Whether "Initial" and "Final" have been written over the columns in this section.
    pub(super) has_captions: bool,
    /// Set for the first label of a field that can be reset: whether it is off its default.
    pub(super) reset: Option<bool>,
    pub(super) is_reset_chosen: bool,
    /// The name of the field that was changed.
    pub(crate) edited: Option<String>,
    /// A texture field for which the user wants to choose a file.
    pub(crate) image_wanted: Option<FieldPath>,
}

impl<'a> Form<'a> {
    pub(crate) fn new(document: &'a Document, state: &'a mut FormState) -> Self {
        Self {
            document,
            state,
            idle: document
                .effect()
                .idle_settings()
                .into_iter()
                .filter(|idle| !idle.is_set)
                .map(|idle| idle.field)
                .collect(),
            skip: &[],
            keys: None,
            atlas: None,
            has_captions: false,
            reset: None,
            is_reset_chosen: false,
            edited: None,
            image_wanted: None,
        }
    }

    pub(crate) fn effect(&self) -> &'a Effect {
        self.document.effect()
    }

    pub(crate) fn space(&self) -> Space {
        self.effect().space
    }

    /// How a field's numbers are shown. Sliders are declared in pixels, so they shrink in 3D.
    pub(super) fn number(&self, field: &Field) -> Number<'static> {
        let scale = transform::pixel(self.space()).powi(field.unit.dimensions().0);
        Number {
            unit: field.unit.symbol(self.space()),
            prefix: "",
            slider: field.slider.map(|end| end * scale),
            limits: field.limits,
            whole: matches!(field.unit, Unit::Count | Unit::Texels),
        }
    }

    /// A record's fields under their section headings.
    pub(crate) fn sections_ui(&mut self, ui: &mut Ui, record: &mut dyn Record, root: &FieldRef) {
        for fields in record.fields().chunk_by(|_, next| next.section.is_none()) {
            let title = fields[0].section.map_or("Settings", |section| section.title);
            let root = FieldRef { found: self.matches(title), ..root.clone() };
            let own: Vec<_> =
                fields.iter().copied().filter(|field| !self.skip.contains(&field.key)).collect();
            let is_found = root.found || own.iter().any(|field| self.is_found(record, field));
            if own.is_empty() || !is_found {
                continue;
            }
            let holds =
                |path: &FieldPath| own.iter().any(|field| is_within(path, &root.path.join(field.key)));
            let must_open =
                self.is_searching() || self.state.wanted.as_ref().is_some_and(|(path, _)| holds(path));
            let (mut header, is_open) = section_ui(ui, title, must_open);
            self.add_menu_ui(ui, &mut header, title, record, &own, &root);
            if is_open {
                self.has_captions = false;
                let top = ui.cursor().top();
                for field in own {
                    self.field_ui(ui, record, field, &root);
                }
                ui.add_space(if ui.cursor().top() > top { 5.0 } else { 0.0 });
            }
        }
    }

    /// One field's rows, unless it is advanced and at its default, or the search passes it over.
    pub(crate) fn field_ui(
        &mut self,
        ui: &mut Ui,
        record: &mut dyn Record,
        field: &'static Field,
        parent: &FieldRef,
    ) {
        let mut field_ref = parent.field(field);
        field_ref.found |= self.names_match(field);
        let wanted = self.state.wanted.clone().filter(|(path, _)| is_within(path, &field_ref.path));
        let is_default = record.is_default(field.key);
        let is_set = !is_default && field.key != PINNED;
        if field.advanced && (wanted.is_some() || is_set) && !self.state.revealed.contains(&field_ref.path) {
            self.state.revealed.push(field_ref.path.clone());
        }
        let is_shown = if self.is_searching() {
            field_ref.found || self.is_found(record, field)
        } else {
            !self.is_hidden(field, &field_ref)
        };
        // A search finds an idle field all the same. Once that is set, a note says what else it needs.
        let is_idle = !self.is_searching() && self.idle.contains(&field_ref.path);
        if !is_shown || !self.applies(field) || is_idle {
            return;
        }
        let Some(mut slot) = record.get_mut(field.key).map(Param::slot_mut) else { return };
        let is_group = matches!(slot, SlotMut::Record(_));
        let mut changed = wanted.as_ref().is_some_and(|(path, add)| *add && *path == field_ref.path)
            && self.grow(&mut slot, field, &field_ref);
        let (top, backdrop) = (ui.cursor().top(), ui.painter().add(egui::Shape::Noop));
        let outer = std::mem::take(&mut self.is_reset_chosen);
        self.reset = (!is_group && !field.required).then_some(!is_default);
        changed |= self.slot_ui(ui, slot, field, &field_ref);
        self.reset = None;
        self.key_row_ui(ui, &field_ref);
        if std::mem::replace(&mut self.is_reset_chosen, outer) {
            record.reset(field.key);
            if !field_ref.is_native {
                adjust::fit_default(record, field, self.space());
            }
            self.state.revealed.retain(|path| *path != field_ref.path);
            changed = true;
        }
        if changed && field.key == KIND_KEY {
            adjust::fit_defaults(record, self.space());
        }
        if changed && self.edited.is_none() {
            self.edited = Some(field_ref.name.to_lowercase());
            self.state.last_edited = Some(field_ref.path.clone());
        }
        if let Some(refusal) =
            self.document.refusal().filter(|_| self.state.last_edited.as_ref() == Some(&field_ref.path))
        {
            ui.colored_label(theme::DANGER, format!("Not changed: {refusal}."));
        }
        let rows = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top() - theme::GAP);
        // If the path leads somewhere that has no row of its own, this is the nearest row.
        if wanted.is_some() && self.state.wanted.take().is_some() {
            ui.scroll_to_rect(rows.expand(30.0), None);
            self.state.lit = Some((field_ref.path.clone(), ui.time()));
        }
        if let Some((_, since)) = self
            .state
            .lit
            .as_ref()
            .filter(|(path, since)| *path == field_ref.path && ui.time() < since + GLOW)
        {
            let glow = theme::ACCENT.gamma_multiply(0.3 * (1.0 - (ui.time() - since) / GLOW) as f32);
            ui.painter()
                .set(backdrop, egui::Shape::rect_filled(rows.expand2(vec2(6.0, 3.0)), theme::RADIUS, glow));
            ui.request_repaint();
        }
    }

    /// A button at the right of `header` whose menu lists the hidden ones among `fields`.
    pub(super) fn add_menu_ui(
        &mut self,
        ui: &Ui,
        header: &mut Rect,
        title: &str,
        record: &dyn Record,
        fields: &[&'static Field],
        parent: &FieldRef,
    ) {
        let mut hidden = Vec::new();
        self.collect_hidden(record, fields, parent, &mut hidden);
        if hidden.is_empty() {
            return;
        }
        let rect = Rect::from_center_size(
            cut_right(header, theme::ROW).center(),
            vec2(theme::ROW, theme::ROW - 2.0),
        );
        let button = Button::icon(Icon::Plus, &format!("Add to {title}")).at(ui, rect);
        menu_ui(Popup::menu(&button).align(egui::RectAlign::BOTTOM_END), 190.0, |ui| {
            for (field, field_ref) in hidden {
                if MenuItem::new(&field_ref.label).hint(&field.doc()).chosen(ui) {
                    self.state.wanted = Some((field_ref.path, true));
                }
            }
        });
    }

    fn collect_hidden(
        &self,
        record: &dyn Record,
        fields: &[&'static Field],
        parent: &FieldRef,
        hidden: &mut Vec<(&'static Field, FieldRef)>,
    ) {
        for field in fields
            .iter()
            .filter(|field| self.applies(field) && !self.idle.contains(&parent.path.join(field.key)))
        {
            let is_unset = record.is_default(field.key) || field.key == PINNED;
            if is_unset && self.is_hidden(field, &parent.field(field)) {
                hidden.push((field, parent.field(field)));
            } else if let Some(Slot::Record(inner)) = record.get(field.key).map(Param::slot) {
                let fields = inner.fields();
                self.collect_hidden(inner, &fields, &parent.field(field), hidden);
            }
        }
    }

    /// Hides an advanced field again, once it has been emptied.
    pub(super) fn conceal(&mut self, field_ref: &FieldRef) {
        self.state.revealed.retain(|path| *path != field_ref.path);
    }

    fn is_hidden(&self, field: &Field, field_ref: &FieldRef) -> bool {
        field.advanced && !self.state.revealed.contains(&field_ref.path)
    }

    pub(super) fn applies(&self, field: &Field) -> bool {
        field.only.is_none_or(|space| space == self.space())
    }
}

fn is_within(path: &FieldPath, outer: &FieldPath) -> bool {
    path.steps().starts_with(outer.steps())
}
