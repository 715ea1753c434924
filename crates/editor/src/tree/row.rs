//! One row: its fold, picture, name and switches.

use egui::{Align2, Popup, Rect, Response, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::param::FieldPath;

use super::{INDENT, TreeUi, icon_of};
use crate::action::Action;
use crate::document::{Command, Document, Node, Part};
use crate::request::Request;
use crate::session::Session;
use crate::theme;
use crate::widgets::{
    self, Button, MenuItem, cut_left, cut_right, list_row_ui, menu_ui, paint_icon, paint_text,
};

const MENU: [&[Action]; 3] = [
    &[Action::Rename, Action::Duplicate, Action::Copy, Action::Paste, Action::SaveToLibrary],
    &[Action::Group, Action::Ungroup, Action::MoveUp, Action::MoveDown],
    &[Action::Delete],
];

impl TreeUi {
    /// Shows a row under an accessible name. Gives the room that is left at the right of its text.
    ///
    /// With `has_more`, it folds even if no part is under it.
    pub(crate) fn row_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (node, label): (Node, &str),
        has_more: bool,
        session: &mut Session,
    ) -> Rect {
        self.rows.push((node, rect));
        let (part, id) =
            (node.part, ui.scope_id().with(("row", session.document.part_ids().id_of(node.part))));
        let wants_rename = session.document.selection() == part && std::mem::take(&mut self.wants_rename);
        if wants_rename || (session.document.selection() == part && is_newly_selected(ui, id)) {
            ui.scroll_to_rect(rect, None);
        }
        let response = list_row_ui(ui, rect, id, label, session.document.selected().contains(&part));
        self.select(&response, part, &mut session.document);
        if response.dragged_by(egui::PointerButton::Primary)
            || response.drag_stopped_by(egui::PointerButton::Primary)
        {
            self.dragged = Some((node, response.clone()));
        }
        menu_ui(Popup::context_menu(&response), 230.0, |ui| {
            self.command = menu_items_ui(ui, part, &session.document).or(self.command.take());
        });
        if !ui.is_rect_visible(rect) && !wants_rename {
            return Rect::NOTHING;
        }

        let effect = session.document.shared_effect();
        let mut rect = rect.shrink2(vec2(1.0, 2.0));
        rect.min.x += node.depth as f32 * INDENT;
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect).scope_id(id.with("inside")));
        let fold = cut_left(&mut rect, 10.0).expand2(vec2(3.0, 2.0)).translate(vec2(2.0, 0.0));
        if node.descendants > 0 || has_more {
            fold_ui(ui, fold, part, session);
        }
        let is_active = session.preview.mute_solo.is_active(part) && part.is_enabled(&effect);
        let (picture, opacity) = (cut_left(&mut rect, 21.0), if is_active { 1.0 } else { 0.35 });
        if let Part::Emitter(index) = part {
            ui.painter().rect_filled(picture, 4, theme::WELL);
            widgets::paint_sprite(
                ui,
                picture.shrink(1.0),
                &effect.emitters[index],
                session.document.images(),
                opacity,
            );
        } else {
            paint_icon(
                ui.painter(),
                picture.center(),
                icon_of(part, &effect),
                14.0,
                theme::MUTED.gamma_multiply(opacity),
            );
        }
        rect.min.x += 2.0;

        let (name, field) = (part.name(&effect), ui.scope_id().with("New name"));
        if wants_rename || (response.double_clicked() && ui.input(|input| input.modifiers.is_none())) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        if widgets::is_typing(ui, field) {
            let (_, typed) = widgets::text_field_ui(ui, rect, "New name", name, theme::body());
            self.command = typed.map(|name| Command::Rename(part, name)).or(self.command.take());
            return Rect::NOTHING;
        }
        switches_ui(ui, &mut rect, &response, part, session);
        finding_ui(ui, &mut rect, part, session);
        let taken = paint_text(
            ui,
            rect,
            Align2::LEFT_CENTER,
            name,
            theme::body(),
            theme::TEXT.gamma_multiply(opacity),
        );
        rect.with_min_x(taken.right() + 8.0)
    }
}

fn fold_ui(ui: &Ui, rect: Rect, part: Part, session: &mut Session) {
    let Some(id) = session.document.part_ids().id_of(part) else { return };
    let (verb, icon) = if session.folded.contains(&id) {
        ("Unfold", Icon::ChevronRight)
    } else {
        ("Fold", Icon::ChevronDown)
    };
    let name = format!("{verb} {}", part.name(session.document.effect()));
    let response = widgets::interact(ui, rect, &name, Role::DisclosureTriangle, Sense::click());
    paint_icon(
        ui.painter(),
        rect.center(),
        icon,
        12.0,
        if response.hovered() || response.has_focus() { theme::TEXT } else { theme::MUTED },
    );
    if response.clicked() && !session.folded.remove(&id) {
        session.folded.insert(id);
    }
}

/// Mute, solo and lock, which show only while they are on or near to hand.
fn switches_ui(ui: &Ui, rect: &mut Rect, row: &Response, part: Part, session: &mut Session) {
    let Some(id) = session.document.part_ids().id_of(part).filter(|_| !matches!(part, Part::Texture(_)))
    else {
        return;
    };
    let (name, mut room) = (part.name(session.document.effect()).to_owned(), *rect);
    let is_near =
        (row.contains_pointer() && ui.dragged_id().is_none()) || session.document.selected() == [part];
    let mut switch_ui = |verb: &str, hint: &str, [off, on]: [Icon; 2], is_on: bool| {
        let (name, place) = (format!("{verb} {name}"), cut_right(&mut room, 17.0).expand2(vec2(1.5, 0.0)));
        *rect = if is_near || is_on { room } else { *rect };
        let button = Button::icon(if is_on { on } else { off }, &name).hint(hint).on(is_on);
        button.unseen(!is_near && !is_on).at(ui, place).clicked().then_some(!is_on)
    };
    let mute_solo = &mut session.preview.mute_solo;
    for (verb, hint, icons, marked) in [
        ("Mute", "Mute: leave it out of the viewport", [Icon::Eye, Icon::EyeOff], &mut mute_solo.muted),
        ("Solo", "Solo: show it alone", [Icon::Focus; 2], &mut mute_solo.soloed),
    ] {
        if switch_ui(verb, hint, icons, marked.contains(&id)).is_some() && !marked.remove(&id) {
            marked.insert(id);
        }
    }
    let has_lock = session.document.has_lock(part);
    if let Some(is_on) =
        switch_ui("Lock", "Lock: keep it from being changed", [Icon::LockOpen, Icon::Lock], has_lock)
    {
        session.document.set_lock(part, is_on);
    }
}

/// A warning that leads to the setting at fault.
pub(crate) fn finding_ui(ui: &Ui, rect: &mut Rect, part: Part, session: &mut Session) {
    let Some(finding) = session.finding(part) else { return };
    let (place, name) =
        (cut_right(rect, 16.0), format!("Problem with {}", part.name(session.document.effect())));
    paint_icon(ui.painter(), place.center(), Icon::TriangleAlert, 13.0, theme::WARNING);
    if widgets::interact(ui, place, &name, Role::Button, Sense::click())
        .on_hover_text(&finding.message)
        .clicked()
    {
        session.document.select(part);
        Request::Show(finding.field).post(ui);
    }
}

fn menu_items_ui(ui: &mut Ui, part: Part, document: &Document) -> Option<Command> {
    for (index, actions) in MENU.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in actions {
            if action.item_ui(ui, action.applies_to(document)) {
                Request::Action(action).post(ui);
            }
        }
    }
    let Part::Group(group) = part else { return None };
    ui.separator();
    let item = MenuItem::new("Add cue")
        .icon(Icon::Flag)
        .hint("A timed event in this group, which the game receives.");
    item.chosen(ui).then(|| {
        Request::Show(FieldPath::item("cues", document.effect().cues.len()).join("name")).post(ui);
        Command::AddCue(group)
    })
}

/// Whether the selected row was not that in the last pass. One that is selected with the pointer down stays put.
fn is_newly_selected(ui: &Ui, row: egui::Id) -> bool {
    let pass = ui.cumulative_pass_nr();
    let last =
        ui.data_mut(|data| data.get_temp_mut_or_default::<Option<u64>>(row.with("selected")).replace(pass));
    last.is_none_or(|last| last + 1 < pass) && !ui.input(|input| input.pointer.any_down())
}
