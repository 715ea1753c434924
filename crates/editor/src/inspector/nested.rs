//! Values that hold others: optional ones and lists. A record inside either is shown as a card.

use egui::{Align2, Frame, Margin, Rect, Role as Widget, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Gradient, Rgb, Track, Vector, unused_name};
use sparkloom_core::param::{Field, List, Optional, Param, Record, Role, Slot, SlotMut, Unit};
use sparkloom_core::transform;

use super::form::{FieldRef, Form};
use super::several::Repeat;
use crate::document::{Part, adjust, starters};
use crate::numbers::round_to_digits;
use crate::theme;
use crate::widgets::{self, Button, cut_right, paint_icon, paint_text, strip, title_case};

/// The key of the lists whose order changes what they do.
const ORDERED: &str = "filters";
const CARD_MARGIN: Margin = Margin { left: 12, right: 6, top: 3, bottom: 7 };

impl Form<'_> {
    pub(super) fn optional_ui(
        &mut self,
        ui: &mut Ui,
        optional: &mut dyn Optional,
        field: &'static Field,
        field_ref: &FieldRef,
    ) -> bool {
        let is_number =
            |inner: &dyn Param| matches!(inner.slot(), Slot::Whole(_) | Slot::Number(_) | Slot::Range(_));
        if self.is_partly_absent(&field_ref.path) && !optional.get().is_some_and(is_number) {
            let (rect, name) = (
                self.row(ui, field, field_ref),
                format!("Give all the same {}", field_ref.name.to_lowercase()),
            );
            let is_given =
                !field.role.is_file() && placeholder_ui(ui, rect, &name, "Mixed: only some have one");
            return is_given
                && (optional.get().is_some()
                    || self.grow(&mut SlotMut::Optional(optional), field, field_ref));
        }
        let (changed, is_removed) = if let Some(inner) = optional.get_mut() {
            self.removable_ui(ui, inner.slot_mut(), field, field_ref)
        } else {
            let rect = self.row(ui, field, field_ref);
            if field.role.is_file() {
                self.file_ui(ui, rect, "", field, field_ref);
                return false;
            }
            let is_added = placeholder_ui(
                ui,
                rect,
                &format!("Set {}", field_ref.name.to_lowercase()),
                &self.absence(field),
            );
            if field.unit == Unit::Texels && !is_added {
                return self.whole_atlas_ui(ui, optional);
            }
            let is_added = is_added && self.grow(&mut SlotMut::Optional(optional), field, field_ref);
            if is_added && optional.get().is_some_and(is_number) {
                // Whoever clicks an empty number goes on to type it.
                ui.memory_mut(|memory| memory.request_focus(ui.scope_id().with(field_ref.name.as_str())));
            }
            (is_added, false)
        };
        if is_removed {
            optional.clear();
            self.conceal(field_ref);
        }
        changed || is_removed
    }

    pub(super) fn list_ui(
        &mut self,
        ui: &mut Ui,
        list: &mut dyn List,
        field: &'static Field,
        field_ref: &FieldRef,
    ) -> bool {
        let rect = self.row(ui, field, field_ref);
        let noun = field_ref.item(0).label.trim_end_matches([' ', '1']).to_lowercase();
        let add = format!("Add {noun}");
        let mut changed = list.count() < field.max_items
            && placeholder_ui(ui, rect, &add, &add)
            && self.grow(&mut SlotMut::List(list), field, field_ref);
        let (mut removed, mut raised) = (None, None);
        for index in 0..list.count() {
            let top = ui.cursor().top();
            if !self.is_shared(&field_ref.path.join(index)) {
                break;
            }
            let Some(item) = list.item_mut(index).map(Param::slot_mut) else { break };
            let (is_changed, is_removed) = ui
                .push_id((&field_ref.name, index), |ui| {
                    self.removable_ui(ui, item, field, &field_ref.item(index))
                })
                .inner;
            changed |= is_changed;
            removed = removed.or(is_removed.then_some(index));
            if field.key == ORDERED && index > 0 && raise_ui(ui, top, &field_ref.item(index), &field_ref.name)
            {
                raised = Some(index);
            }
        }
        changed |= raised.and_then(|index| swap(list, index - 1, index)).is_some();
        if self.is_uneven(&field_ref.path) {
            ui.colored_label(theme::MIXED, "Some of the selected parts have more of these.");
        }
        if let Some(index) = removed {
            list.remove(index);
            self.repeat = Repeat::Removal(index);
        }
        removed.is_some() || changed
    }

    /// A value with a button that removes it. Gives whether it changed, and whether that was pressed.
    fn removable_ui(
        &mut self,
        ui: &mut Ui,
        slot: SlotMut<'_>,
        field: &'static Field,
        field_ref: &FieldRef,
    ) -> (bool, bool) {
        if let SlotMut::Record(record) = slot {
            return (false, self.card_ui(ui, record, field, field_ref));
        }
        let mut rect = self.row(ui, field, field_ref);
        let is_removed = remove_ui(ui, &mut rect, field_ref);
        (self.value_ui(ui, rect, slot, field, field_ref), is_removed)
    }

    /// A record in a box of its own; true if it is to be removed.
    fn card_ui(&mut self, ui: &mut Ui, record: &mut dyn Record, field: &Field, field_ref: &FieldRef) -> bool {
        let frame =
            Frame::new().fill(theme::RAISED).corner_radius(theme::RADIUS + 2).inner_margin(CARD_MARGIN);
        let shown = frame.show(ui, |ui| {
            let mut header = strip(ui, theme::ROW);
            let is_removed = remove_ui(ui, &mut header, field_ref);
            let fields = record.fields();
            self.add_menu_ui(ui, &mut header, &field_ref.name, record, &fields, field_ref);
            self.label_ui(ui, header, field, field_ref, theme::strong());
            let inside = FieldRef { label: String::new(), ..field_ref.clone() };
            let outer = std::mem::take(&mut self.has_captions);
            for field in fields {
                self.field_ui(ui, record, field, &inside);
            }
            self.has_captions = outer;
            is_removed
        });
        shown.inner
    }

    /// Gives an absent value a start that does something, gives a list a new item, or turns a switch on. False
    /// for other values.
    pub(super) fn grow(&self, slot: &mut SlotMut<'_>, field: &Field, field_ref: &FieldRef) -> bool {
        match slot {
            SlotMut::Optional(optional) => {
                if optional.get().is_some() {
                    return false;
                }
                self.start(optional.insert(), field, field_ref);
            }
            SlotMut::List(list) => {
                let last =
                    list.count().checked_sub(1).and_then(|last| list.item(last)).map(<dyn Param>::to_value);
                self.start(list.push(), field, field_ref);
                // A new point at the origin would tie a path in a knot.
                if let Some((Slot::Vector(last), Some(SlotMut::Vector(added)))) = last
                    .as_ref()
                    .map(|last| (last.get().slot(), list.item_mut(list.count() - 1).map(Param::slot_mut)))
                {
                    *added = Vector { x: last.x + 50.0 * transform::pixel(self.space()), ..*last };
                }
            }
            SlotMut::Switch(on) => return !std::mem::replace(*on, true),
            _ => return false,
        }
        true
    }

    fn start(&self, slot: SlotMut<'_>, field: &Field, field_ref: &FieldRef) {
        let number = self.number(field);
        let [low, high] = number.slider;
        let usual = round_to_digits(low + (high - low) * if number.whole { 0.25 } else { 0.12 }, 1);
        let usual = usual.clamp(field.limits[0], field.limits[1]);
        match slot {
            SlotMut::Number(value) if matches!(field.key, "cutoff" | "life_hold") => *value = 0.5,
            SlotMut::Whole(value) if field.key == "steps" => *value = 2,
            SlotMut::Whole(value) => *value = usual.ceil() as u32,
            SlotMut::Number(value) => *value = usual,
            SlotMut::Track(track) => *track = Track::fixed(usual),
            SlotMut::Numbers([_, _, width, height]) if field.unit == Unit::Texels => {
                [*width, *height] = self.atlas_size();
            }
            SlotMut::Gradient(gradient) => {
                *gradient =
                    Gradient(vec![(0.0, Rgb([90, 0, 0])), (0.5, Rgb([255, 130, 0])), (1.0, Rgb::WHITE)]);
            }
            SlotMut::Text(text) if field.role != Role::Text => *text = self.usual_reference(field, field_ref),
            SlotMut::List(list) if field.role == Role::Emitter => {
                self.fill_emitter_set(list, |_| true);
            }
            SlotMut::Record(record) => {
                if field.only.is_none() {
                    adjust::fit_defaults(record, self.space());
                }
                starters::set_visible_defaults(record, field);
                if field.key == "inputs" && self.start_setting(record) {
                    return;
                }
                // A link needs an emitter until it has a group.
                for field in
                    record.fields().into_iter().filter(|field| field.required || field.key == "emitter")
                {
                    match record.get_mut(field.key).map(Param::slot_mut) {
                        Some(SlotMut::Text(name)) if field.role == Role::Text => {
                            *name = unused_name(name, |name| self.effect().input_index(name).is_some());
                        }
                        Some(slot) => self.start(slot, field, field_ref),
                        None => {}
                    }
                }
            }
            _ => {}
        }
    }
}

impl Form<'_> {
    /// Makes a group's new input setting that of the first input of its file that has none. False if there is none.
    fn start_setting(&self, record: &mut dyn Record) -> bool {
        let Part::Group(index) = self.document.selection() else { return false };
        let group = &self.effect().groups[index];
        let inner = group.effect.as_ref().and_then(|path| self.document.images().effect(path));
        let mut inputs = inner.into_iter().flat_map(|inner| &inner.inputs);
        let unset = inputs.find(|input| group.inputs.iter().all(|setting| setting.name != input.name));
        unset.and_then(starters::setting).map(|setting| record.assign(&setting)).is_some()
    }

    /// What it means for a field to be absent, in its description's own words.
    fn absence(&self, field: &Field) -> String {
        if let ("duration", Part::Emitter(index)) = (field.key, self.document.selection()) {
            let emitter = &self.effect().emitters[index];
            if !emitter.is_endless() {
                return if emitter.spawns_by_itself() { "One shot" } else { "None" }.to_owned();
            }
            if self.effect().stop_time(emitter.group.as_deref()).is_some() {
                return "Until its group lands".to_owned();
            }
        }
        let doc = field.doc();
        let meaning =
            doc.split_once("If unset, ").map_or("off", |(_, meaning)| meaning.trim_end_matches('.'));
        let meaning =
            ["it is ", "it "].iter().find_map(|start| meaning.strip_prefix(start)).unwrap_or(meaning);
        title_case(&meaning.replace('`', ""))
    }
}

fn remove_ui(ui: &Ui, rect: &mut Rect, field_ref: &FieldRef) -> bool {
    Button::icon(Icon::X, &format!("Remove {}", field_ref.name.to_lowercase()))
        .at(ui, cut_right(rect, theme::ROW))
        .clicked()
}

/// A button beside the one that removes the card which begins at `top`. True if the card is to move up.
fn raise_ui(ui: &mut Ui, top: f32, card: &FieldRef, list_name: &str) -> bool {
    let right = ui.max_rect().right() - CARD_MARGIN.rightf() - theme::ROW - theme::GAP;
    let corner = egui::pos2(right - theme::ROW, top + CARD_MARGIN.topf());
    let place = Rect::from_min_size(corner, vec2(theme::ROW, theme::ROW));
    let ui = ui.new_child(egui::UiBuilder::new().scope_id(ui.scope_id().with(list_name)));
    Button::icon(Icon::ArrowUp, &format!("Move {} up", card.name.to_lowercase())).at(&ui, place).clicked()
}

fn swap(list: &mut dyn List, a: usize, b: usize) -> Option<()> {
    let (first, second) = (list.item(a)?.to_value(), list.item(b)?.to_value());
    list.item_mut(a)?.assign(second.get());
    list.item_mut(b)?.assign(first.get());
    Some(())
}

/// An empty outline where a value could be; true if it was clicked.
pub(super) fn placeholder_ui(ui: &Ui, mut rect: Rect, name: &str, text: &str) -> bool {
    let response = widgets::interact(ui, rect, name, Widget::Button, Sense::click()).on_hover_text(name);
    ui.accesskit_node_builder(response.id, |node| node.set_value(text));
    let is_hot = response.hovered() || response.has_focus();
    let (line, ink) = if is_hot { (theme::FAINT, theme::TEXT) } else { (theme::HOVERED, theme::FAINT) };
    ui.painter().rect_stroke(rect, theme::RADIUS, Stroke::new(1.0, line), StrokeKind::Inside);
    paint_icon(ui.painter(), cut_right(&mut rect, 20.0).center(), Icon::Plus, 12.0, ink);
    paint_text(ui, rect.with_min_x(rect.left() + 7.0), Align2::LEFT_CENTER, text, theme::body(), ink);
    response.clicked()
}
