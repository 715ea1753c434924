//! Typing. What is typed counts once, when the field is left; Escape takes it back.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, FontId, Frame, Id, Key, Rect, Response, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::{Button, cut_right, paint_icon, paint_well};
use crate::theme;

#[derive(Clone, Default)]
struct Typing {
    text: String,
    is_changed: bool,
    /// When it was last shown. Typing in a field that then vanished is never committed.
    pass: u64,
}

/// Whether a field has the focus, or has just lost it and holds text that is not yet taken.
pub(crate) fn is_typing(ui: &Ui, id: Id) -> bool {
    ui.memory(|memory| memory.has_focus(id)) || ui.data(|data| data.get_temp::<Typing>(id)).is_some()
}

/// Whether nothing has been typed since the field was entered.
pub(super) fn is_untouched(ui: &Ui, id: Id) -> bool {
    ui.data(|data| data.get_temp::<Typing>(id)).is_none_or(|typing| !typing.is_changed)
}

/// What was typed into a field that has just been left.
pub(super) fn take_typed(ui: &Ui, id: Id) -> Option<String> {
    if ui.memory(|memory| memory.has_focus(id)) {
        return None;
    }
    let typing = ui.data_mut(|data| data.remove_temp::<Typing>(id))?;
    let is_fresh = ui.cumulative_pass_nr() <= typing.pass + 1;
    (typing.is_changed && is_fresh && !ui.input(|input| input.key_pressed(Key::Escape)))
        .then_some(typing.text)
}

/// A bare line of text, all selected on entry. Follow it with [`take_typed`].
pub(super) fn entry_ui(ui: &mut Ui, rect: Rect, id: Id, name: &str, shown: &str, font: FontId) -> Response {
    let stored = ui.data(|data| data.get_temp::<Typing>(id));
    let is_new = stored.is_none();
    let mut typing = stored.unwrap_or_else(|| Typing { text: shown.to_owned(), ..Typing::default() });
    let select_all = |ui: &Ui| focus_text(ui, id, 0..shown.chars().count());
    if is_new && ui.memory(|memory| memory.has_focus(id)) {
        select_all(ui);
    }
    let edit = bare(&mut typing.text, rect).id(id).font(font);
    let response = ui.place(rect, edit).accessible_name(name);
    if is_new && response.has_focus() && !response.changed() {
        select_all(ui);
    }
    if response.has_focus() || !is_new {
        typing.is_changed |= response.changed();
        typing.pass = ui.cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(id, typing));
    }
    response
}

/// Gives a text field the focus, with these characters selected.
pub(crate) fn focus_text(ui: &Ui, id: Id, selection: std::ops::Range<usize>) {
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(CCursor::new(selection.start), CCursor::new(selection.end))));
    state.store(ui, id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

fn bare(text: &mut String, rect: Rect) -> TextEdit<'_> {
    TextEdit::singleline(text)
        .frame(Frame::NONE)
        .align(Align2::LEFT_CENTER)
        .min_size(rect.size())
        .desired_width(rect.width())
}

/// A text field. Its response, and the new text once it has been typed.
pub(crate) fn text_field_ui(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    text: &str,
    font: FontId,
) -> (Response, Option<String>) {
    let id = ui.scope_id().with(name);
    let early = take_typed(ui, id);
    paint_well(ui, rect, ui.memory(|memory| memory.has_focus(id)));
    let response = entry_ui(ui, rect.shrink2(vec2(7.0, 0.0)), id, name, text, font);
    (response, early.or_else(|| take_typed(ui, id)))
}

/// A field whose text counts as it is typed, behind an icon.
pub(crate) fn live_field_ui(ui: &mut Ui, rect: Rect, icon: Icon, name: &str, text: &mut String) -> Response {
    let id = ui.scope_id().with(name);
    paint_well(ui, rect, ui.memory(|memory| memory.has_focus(id)));
    paint_icon(ui.painter(), rect.left_center() + vec2(13.0, 0.0), icon, 13.0, theme::FAINT);
    let rect = rect.shrink2(vec2(theme::ROW, 0.0));
    ui.place(rect, bare(text, rect).id(id).hint_text(name.to_owned())).accessible_name(name)
}

/// A search field. Typing replaces the last search; its button or Escape clears it.
pub(crate) fn search_ui(ui: &mut Ui, mut rect: Rect, name: &str, text: &mut String, takes_focus: bool) {
    let field = live_field_ui(ui, rect, Icon::Search, name, text);
    if takes_focus || (field.gained_focus() && !field.changed()) {
        focus_text(ui, field.id, 0..text.chars().count());
    }
    let button = cut_right(&mut rect, theme::ROW).shrink(3.0);
    let is_cleared =
        !text.is_empty() && Button::icon(Icon::X, "Clear the search").on(true).at(ui, button).clicked();
    if is_cleared || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape))) {
        text.clear();
    }
}
