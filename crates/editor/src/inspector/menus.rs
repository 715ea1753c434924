//! The menus that a right-click on a setting or a section opens: copying, pasting, the library and resetting.

use egui::{Popup, PopupAnchor, PopupKind, Rect, SetOpenCommand, Ui};
use lucide_icons::Icon;
use sparkloom_core::Snippet;
use sparkloom_core::model::Easing;
use sparkloom_core::param::{self, FieldPath, Param, Slot};

use super::{FieldRef, Form};
use crate::document::Part;
use crate::library::Kind;
use crate::request::{PasteTarget, Request};
use crate::widgets::{MenuItem, menu_ui, take_right_click};

/// What tells parts apart is not copied with its section.
const NOT_COPIED: [&str; 2] = ["name", "seed"];

/// What a setting's menu leaves for the form to do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FieldChoice {
    Reset,
    /// Give all selected parts the value that is shown.
    Equalise,
}

impl Form<'_> {
    /// The menu of the setting that fills `rows`. `is_changed` is `None` for one that has no default.
    pub(super) fn field_menu_ui(
        &self,
        ui: &Ui,
        rows: Rect,
        field_ref: &FieldRef,
        is_changed: Option<bool>,
    ) -> Option<FieldChoice> {
        let mut choice = None;
        context_menu_ui(ui, rows, &field_ref.name, |ui| {
            let (part, field) = Part::holding(&field_ref.path);
            let reusable = param::get(self.effect(), &field_ref.path).and_then(reusable_part);
            let and = if matches!(reusable, Some((Kind::Gradient, _))) { " gradient" } else { "" };
            if MenuItem::new(&format!("Copy {}{and}", field_ref.label.to_lowercase()))
                .icon(Icon::Copy)
                .chosen(ui)
            {
                Request::Copy(Box::new(self.document.copy_fields(part, std::slice::from_ref(&field))))
                    .post(ui);
            }
            if let Some((Kind::Curve, curve)) = &reusable
                && MenuItem::new("Copy its curve only").icon(Icon::ChartSpline).chosen(ui)
            {
                Request::Copy(Box::new(curve.clone())).post(ui);
            }
            paste_item_ui(ui, self.paste_target(part, Some(field.clone())));
            if let Some((kind, snippet)) = reusable {
                self.library_items_ui(ui, kind, snippet, Some(field));
            }
            ui.separator();
            if self.is_mixed(&field_ref.path) {
                let label = format!("Give all the value of {}", part.name(self.effect()));
                choice = MenuItem::new(&label).icon(Icon::Equal).chosen(ui).then_some(FieldChoice::Equalise);
            }
            let enabled = is_changed.is_some_and(|is_changed| is_changed || self.is_mixed(&field_ref.path));
            if (MenuItem { enabled, ..MenuItem::new("Reset to default").icon(Icon::RotateCcw) }).chosen(ui) {
                choice = Some(FieldChoice::Reset);
            }
        });
        choice
    }

    /// The menu of the section that holds these fields.
    pub(super) fn section_menu_ui(&self, ui: &Ui, heading: Rect, title: &str, fields: &[FieldPath]) {
        context_menu_ui(ui, heading, &format!("{title} section"), |ui| {
            let part = Part::holding(&fields[0]).0;
            if MenuItem::new("Copy section").icon(Icon::Copy).chosen(ui) {
                let own = fields.iter().map(|field| Part::holding(field).1);
                let copied: Vec<_> =
                    own.filter(|field| !NOT_COPIED.contains(&field.to_string().as_str())).collect();
                Request::Copy(Box::new(self.document.copy_fields(part, &copied))).post(ui);
            }
            paste_item_ui(ui, self.paste_target(part, None));
            if let (Part::Emitter(index), true) = (part, fields.contains(&part.path().join("look"))) {
                let material = Snippet {
                    material: Some(self.effect().emitters[index].look.clone()),
                    ..Snippet::default()
                };
                self.library_items_ui(ui, Kind::Material, material, None);
            }
        });
    }

    fn library_items_ui(&self, ui: &mut Ui, kind: Kind, snippet: Snippet, field: Option<FieldPath>) {
        ui.separator();
        if MenuItem::new(&format!("Save {} to library…", kind.noun())).icon(Icon::BookmarkPlus).chosen(ui) {
            Request::SaveToLibrary(kind, Box::new(self.document.copy_value(snippet))).post(ui);
        }
        if MenuItem::new(&format!("Use a {} from library…", kind.noun())).icon(Icon::LibraryBig).chosen(ui)
        {
            Request::BrowseLibrary(kind, field).post(ui);
        }
    }

    fn paste_target(&self, part: Part, field: Option<FieldPath>) -> PasteTarget {
        PasteTarget { parts: std::iter::once(part).chain(self.others.iter().copied()).collect(), field }
    }
}

fn context_menu_ui(ui: &Ui, rect: Rect, name: &str, items: impl FnOnce(&mut Ui)) {
    let (id, is_asked) = (ui.scope_id().with((name, "menu")), ui.is_enabled() && take_right_click(ui, rect));
    if is_asked || Popup::is_id_open(ui, id) {
        let popup =
            Popup::new(id, ui.ctx().clone(), PopupAnchor::PointerFixed, ui.layer_id()).kind(PopupKind::Menu);
        menu_ui(popup.open_memory(is_asked.then_some(SetOpenCommand::Bool(true))), 230.0, items);
    }
}

fn paste_item_ui(ui: &mut Ui, target: PasteTarget) {
    if MenuItem::new("Paste").icon(Icon::ClipboardPaste).chosen(ui) {
        Request::Paste(target).post(ui);
    }
}

/// The curve, gradient or texture in a value, which the library can hold.
fn reusable_part(value: &dyn Param) -> Option<(Kind, Snippet)> {
    let none = Snippet::default();
    Some(match value.slot() {
        Slot::Optional(optional) => return reusable_part(optional.get()?),
        Slot::Track(track) => (
            Kind::Curve,
            Snippet {
                curve: Some(track.curve.clone().unwrap_or_default()),
                tangents: track.tangents.clone(),
                ..none
            },
        ),
        Slot::Keys(keys) | Slot::Easing(Easing::Keys(keys)) => {
            (Kind::Curve, Snippet { curve: Some(keys.clone()), ..none })
        }
        Slot::ColorTrack(track) => (Kind::Gradient, Snippet { gradient: Some(track.clone()), ..none }),
        Slot::Gradient(gradient) => (Kind::Gradient, Snippet { gradient: Some(gradient.into()), ..none }),
        Slot::Texture(texture) => (Kind::Texture, Snippet { texture: Some(texture.clone()), ..none }),
        _ => return None,
    })
}
