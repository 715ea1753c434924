//! The right-hand panel: the selected part's parameters, generated from the model.

mod extras;
mod form;
mod keyframes;
mod layers;
mod nested;
mod references;
mod request;
mod rows;
mod search;
mod texture;
mod texture_preview;
mod track;
mod values;

use egui::{Panel, RichText, ScrollArea, Ui};

pub(crate) use form::{FieldRef, Form, FormState};
use keyframes::PartKeys;
use request::PickerRequest;
pub(crate) use request::{PathWanted, Request};
pub(crate) use rows::section_ui;
use texture_preview::TexturePreview;

use crate::document::{Command, Part};
use crate::outline::icon_of;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, Button, cut_left, cut_right, paint_icon, strip};

/// Keys that the header, the outline, the diamonds, the layers' tiles and the export panel stand for.
const SHOWN_ELSEWHERE: &[&str] =
    &["name", "emitters", "forces", "colliders", "groups", "textures", "animate", "layers", "export"];

/// What the inspector keeps for a tab.
#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) form: FormState,
    pub(crate) wants_search: bool,
    shown: Option<Part>,
    texture_preview: TexturePreview,
    /// Which of a texture's layers has its fields shown.
    layer: usize,
}

impl Inspector {
    /// Shows the panel.
    pub(crate) fn ui(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Request> {
        let part = session.document.selection();
        if self.shown.replace(part) != Some(part) {
            self.form.forget();
            self.layer = 0;
        }
        let header = Panel::top("inspector header").frame(theme::panel(theme::PANEL, 10, 8));
        header.show(ui, |ui| ui.push_id((session.id, part), |ui| self.header_ui(ui, session, part)));
        self.finding_ui(ui, session, part);
        let to_save = self.texture_preview_ui(ui, session, part);
        // All emitters share one scroll position, so that a click on another compares the same rows.
        let scroll = ScrollArea::vertical().id_salt((session.id, part.noun())).auto_shrink(false);
        let margin = egui::Margin { left: 14, right: 12, top: 1, bottom: 12 };
        scroll
            .content_margin(margin)
            .show(ui, |ui| ui.push_id((session.id, part), |ui| self.body_ui(ui, session, part)).inner)
            .inner
            .or(to_save.map(Request::Path))
    }

    /// It stays in view while the layers' fields scroll under it.
    fn texture_preview_ui(&mut self, ui: &mut Ui, session: &Session, part: Part) -> Option<PathWanted> {
        let Part::Texture(index) = part else { return None };
        let texture = &session.document.effect().textures[index];
        let height = (ui.available_height() * 0.36).clamp(110.0, 280.0).round();
        let panel =
            Panel::top("texture preview").exact_size(height + 16.0).frame(theme::panel(theme::PANEL, 12, 8));
        let is_saved =
            panel.show(ui, |ui| self.texture_preview.ui(ui, height, &session.document, texture)).inner;
        is_saved.then(|| PathWanted::Png(texture.name.clone()))
    }

    fn header_ui(&mut self, ui: &mut Ui, session: &mut Session, part: Part) {
        let mut row = strip(ui, theme::ROW + 2.0);
        let effect = session.document.effect();
        paint_icon(
            ui.painter(),
            cut_left(&mut row, 22.0).center(),
            icon_of(part, effect),
            16.0,
            theme::ACCENT,
        );
        let width = row.width() * 0.45;
        let search = cut_right(&mut row, width);
        let (_, renamed) = widgets::text_field_ui(ui, row, "Name", part.name(effect), theme::strong());
        let takes_focus = std::mem::take(&mut self.wants_search);
        widgets::search_ui(ui, search, "Find a setting", &mut self.form.search, takes_focus);
        if let Some(name) = renamed {
            session.document.apply(Command::Rename(part, name));
        }
    }

    /// Why the part shows nothing. It is at the foot, so that rows never shift under a drag.
    fn finding_ui(&mut self, ui: &mut Ui, session: &mut Session, part: Part) {
        let Some(finding) = session.finding(part) else { return };
        let fill = theme::PANEL.lerp_to_gamma(theme::WARNING, 0.1);
        Panel::bottom("finding").frame(theme::panel(fill, 12, 8)).show(ui, |ui| {
            egui::Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.label(RichText::new(&finding.message).color(theme::WARNING)),
                |ui| {
                    if Button::new("Show me").ui(ui).clicked() {
                        self.form.point_at(finding.field.clone());
                    }
                },
            );
        });
    }

    fn body_ui(&mut self, ui: &mut Ui, session: &mut Session, part: Part) -> Option<Request> {
        let top = ui.cursor().top();
        if part == Part::Effect && self.form.search.is_empty() {
            extras::adjust_ui(ui, &mut session.document);
            extras::inputs_ui(ui, session.document.effect(), &mut session.preview);
        }
        let (mut draft, posed) = session.posed_draft();
        let mut form = Form::new(&session.document, &mut self.form);
        form.skip = SHOWN_ELSEWHERE;
        form.keys = PartKeys::new(&draft, part, session.seconds_of(part));
        let root = FieldRef::root(part.path());
        if let Part::Texture(index) = part {
            form.layers_ui(ui, &mut draft.textures[index], &root, &mut self.layer);
        }
        form.sections_ui(ui, part.record_mut(&mut draft), &root);
        form.keyframes_ui(ui);
        let mut request = None;
        match part {
            Part::Emitter(index) => form.influences_ui(ui, &mut draft, index),
            Part::Group(index) if form.matches("File") => {
                request = extras::nesting_ui(ui, &session.document, index);
            }
            _ => {}
        }
        if ui.cursor().top() == top {
            ui.add_space(12.0);
            ui.weak("No setting here has that name.");
        }
        let Form { edited, image_wanted, keys, .. } = form;
        if let Some(name) = edited {
            if let Some((animation, keys)) = part.animation_mut(&mut draft).zip(keys) {
                *animation = keys.animation;
            }
            posed.finish(&mut draft);
            // Or a drag would leave a key at every frame.
            session.preview.playing &= part.animation(&draft) == part.animation(session.document.effect());
            session.document.set_as_in(&draft, format!("change {name}"));
        }
        match PickerRequest::take(ui) {
            Some(PickerRequest::New(field, texture)) => {
                session.document.apply(Command::AddTexture(texture, Some(field)));
            }
            Some(PickerRequest::Edit(index)) => session.document.select(Part::Texture(index)),
            Some(PickerRequest::Path(wanted)) => return Some(Request::Path(wanted)),
            None => {}
        }
        image_wanted.map(PathWanted::Image).map(Request::Path).or(request)
    }
}
