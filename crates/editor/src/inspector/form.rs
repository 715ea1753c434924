//! Rows generated from a record's fields: which are shown, under what label, and with what marks.

use egui::{Popup, Rect, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::{Space, Texture};
use sparkloom_core::param::{Choice, Field, FieldPath, KIND_KEY, Param, Record, Slot, SlotMut, Unit};
use sparkloom_core::transform;

use super::keyframes::PartKeys;
use super::menus::FieldChoice;
use super::relevance::is_relevant;
use super::several::Repeat;
use crate::document::{Document, Part, adjust};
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
    pub(super) last_edited: Option<FieldPath>,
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
    /// The selected parts other than the one that is shown.
    pub(super) others: &'a [Part],
    pub(super) repeat: Repeat,
    /// Fields that have had their rows, ahead of their own sections.
    pub(super) shown_above: Vec<FieldPath>,
    /// Keys of the top record that are shown elsewhere.
    pub(super) skip: &'a [&'a str],
    /// Of the part that is shown, if it can have any.
    pub(super) keys: Option<PartKeys>,
    /// The texture in the record being shown, which a rectangle of texels is cut from.
    pub(super) atlas: Option<Texture>,
    /// Whether "Initial" and "Final" have been written over the columns in this section.
    pub(super) has_captions: bool,
    /// Set for the first label of a field that can be reset: whether it is off its default.
    pub(super) is_changed: Option<bool>,
    /// The name of the field that was changed.
    pub(crate) edited: Option<String>,
}

impl<'a> Form<'a> {
    pub(crate) fn new(document: &'a Document, state: &'a mut FormState) -> Self {
        Self {
            document,
            state,
            others: &[],
            repeat: Repeat::Differences,
            shown_above: Vec::new(),
            skip: &[],
            keys: None,
            atlas: None,
            has_captions: false,
            is_changed: None,
            edited: None,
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
            is_mixed: false,
        }
    }

    /// The field that is about to be brought into view.
    pub(super) fn wanted_field(&self) -> Option<&FieldPath> {
        self.state.wanted.as_ref().map(|(path, _)| path)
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
        if self.shown_above.contains(&field_ref.path) || !self.is_shared(&field_ref.path) {
            return;
        }
        field_ref.found |= self.names_match(field);
        let wanted = self.state.wanted.clone().filter(|(path, _)| is_within(path, &field_ref.path));
        let (is_default, kind) = (record.is_default(field.key), record.kind().map(Choice::selected));
        let is_set = (!is_default || self.is_mixed(&field_ref.path)) && field.key != PINNED;
        if field.advanced && (wanted.is_some() || is_set) && !self.state.revealed.contains(&field_ref.path) {
            self.state.revealed.push(field_ref.path.clone());
        }
        let is_shown = if self.is_searching() {
            field_ref.found || self.is_found(record, field)
        } else {
            !self.is_hidden(field, &field_ref)
        };
        // A search finds an idle field all the same. Once that is set, a note says what else it needs.
        let is_idle =
            !self.is_searching() && wanted.is_none() && self.is_idle(record, field, &field_ref.path);
        if !is_shown || !self.applies(field) || is_idle {
            return;
        }
        if let (Unit::Texels, Some(Slot::Texture(texture))) =
            (field.unit, record.get("texture").map(Param::slot))
        {
            self.atlas = Some(texture.clone());
        }
        let Some(mut slot) = record.get_mut(field.key).map(Param::slot_mut) else { return };
        let is_group = matches!(slot, SlotMut::Record(_));
        let mut changed = wanted.as_ref().is_some_and(|(path, add)| *add && *path == field_ref.path)
            && self.grow(&mut slot, field, &field_ref);
        let (top, backdrop) = (ui.cursor().top(), ui.painter().add(egui::Shape::Noop));
        let is_changed = (!is_group && !field.required).then_some(!is_default);
        self.is_changed = is_changed;
        changed |= self.slot_ui(ui, slot, field, &field_ref);
        self.is_changed = None;
        self.key_row_ui(ui, &field_ref);
        let rows = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top() - theme::GAP);
        let choice = (!is_group).then(|| self.field_menu_ui(ui, rows, &field_ref, is_changed)).flatten();
        if choice.is_some() {
            (changed, self.repeat) = (true, Repeat::Field);
        }
        if choice == Some(FieldChoice::Reset) {
            record.reset(field.key);
            if !field_ref.is_native {
                adjust::fit_default(record, field, self.space());
            }
            self.conceal(&field_ref);
        }
        if changed && field.key == KIND_KEY && kind != record.kind().map(Choice::selected) {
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
        let rect = Rect::from_center_size(cut_right(header, 56.0).center(), vec2(56.0, theme::ROW - 2.0));
        let labels: Vec<_> = hidden.iter().map(|(_, field_ref)| field_ref.label.as_str()).collect();
        let (name, hint) = (format!("Add to {title}"), labels.join(", "));
        let button = Button::new("Add").named(&name).with_icon(Icon::Plus).hint(&hint).quiet().at(ui, rect);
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
        for field in fields.iter().filter(|field| self.applies(field)) {
            let inner = if let Some(Slot::Record(inner)) = record.get(field.key).map(Param::slot) {
                Some(inner)
            } else {
                None
            };
            // This runs for every field in every frame, and most need no name.
            if !field.advanced && inner.is_none() {
                continue;
            }
            let field_ref = parent.field(field);
            if self.is_idle(record, field, &field_ref.path) {
                continue;
            }
            if self.is_hidden(field, &field_ref) && (record.is_default(field.key) || field.key == PINNED) {
                hidden.push((field, field_ref));
            } else if let Some(inner) = inner {
                self.collect_hidden(inner, &inner.fields(), &field_ref, hidden);
            }
        }
    }

    /// Hides an advanced field again, once it has been emptied.
    pub(super) fn conceal(&mut self, field_ref: &FieldRef) {
        self.state.revealed.retain(|path| *path != field_ref.path);
    }

    /// Among several parts, a field may matter to one of the others.
    fn is_idle(&self, record: &dyn Record, field: &Field, path: &FieldPath) -> bool {
        (self.document.is_idle(path) || !is_relevant(record, field.key)) && !self.is_mixed(path)
    }

    fn is_hidden(&self, field: &Field, field_ref: &FieldRef) -> bool {
        field.advanced && !self.state.revealed.contains(&field_ref.path)
    }

    pub(super) fn applies(&self, field: &Field) -> bool {
        field.only.is_none_or(|space| space == self.space())
    }
}

pub(super) fn is_within(path: &FieldPath, outer: &FieldPath) -> bool {
    path.steps().starts_with(outer.steps())
}
