//! The right-hand panel: the selected part's parameters, generated from the model.

mod extras;
mod form;
mod keyframes;
mod layers;
mod menus;
mod nested;
mod references;
mod relevance;
mod rows;
mod search;
mod sections;
mod several;
mod texture;
mod texture_preview;
mod track;
mod values;

use egui::{Align2, Panel, RichText, Role, ScrollArea, Sense, Ui};

pub(crate) use form::{FieldRef, Form, FormState};
use keyframes::PartKeys;
pub(crate) use sections::{field_of, section_ui};
use texture_preview::TexturePreview;

use crate::document::{Command, Part, count_parts};
use crate::request::{PathWanted, Request};
use crate::session::Session;
use crate::theme;
use crate::tree::icon_of;
use crate::widgets::{self, Button, cut_left, cut_right, paint_icon, paint_text, strip};

/// Keys that the header, the outline, the diamonds, the layers' tiles and the export panel stand for.
const SHOWN_ELSEWHERE: &[&str] =
    &["name", "emitters", "forces", "colliders", "groups", "textures", "animate", "layers", "export"];

/// What the inspector keeps for a tab.
#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) form: FormState,
    pub(crate) wants_search: bool,
    shown: Vec<Part>,
    /// How many emitters the effect had in the last frame.
    emitter_count: usize,
    /// The titles of the sections that it last showed.
    sections: Vec<String>,
    texture_preview: TexturePreview,
    /// Which of a texture's layers has its fields shown.
    layer: usize,
}

impl Inspector {
    /// Shows the panel.
    pub(crate) fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let part = session.document.selection();
        let emitter_count = session.document.effect().emitters.len();
        let has_new_emitter = std::mem::replace(&mut self.emitter_count, emitter_count) < emitter_count;
        let mut starts_at_top = false;
        if self.shown != session.document.selected() {
            starts_at_top = has_new_emitter || matches!(part, Part::Texture(_));
            // A search is kept from one emitter to the next, but would find nothing in another kind of part.
            if self.shown.first().is_some_and(|shown| shown.noun() != part.noun()) {
                self.form.search.clear();
            }
            self.shown = session.document.selected().to_vec();
            self.form.forget();
            self.layer = 0;
        }
        let frame = theme::panel(theme::PANEL, 10, 8);
        let header = Panel::top("inspector header")
            .frame(frame.inner_margin(egui::Margin { bottom: 4, ..frame.inner_margin }));
        header.show(ui, |ui| {
            ui.push_id((session.id, part), |ui| self.header_ui(ui, session, part));
            sections::section_bar_ui(ui, &self.sections);
        });
        self.finding_ui(ui, session, part);
        if let Some(wanted) = self.texture_preview_ui(ui, session, part) {
            Request::Path(wanted).post(ui);
        }
        // All emitters share one scroll position, so that a click on another compares the same rows. But a new
        // emitter starts with its main settings, and a texture with its layers.
        let mut scroll = ScrollArea::vertical().id_salt((session.id, part.noun())).auto_shrink(false);
        if starts_at_top {
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        let margin = egui::Margin { left: 14, right: 12, top: 1, bottom: 12 };
        let sections = sections::list_sections(ui, |ui| {
            scroll
                .content_margin(margin)
                .show(ui, |ui| ui.push_id((session.id, part), |ui| self.body_ui(ui, session, part)));
        });
        if std::mem::replace(&mut self.sections, sections) != self.sections {
            ui.request_repaint();
        }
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
        let mut renamed = None;
        if let [_] = session.document.selected() {
            renamed = widgets::text_field_ui(ui, row, "Name", part.name(effect), theme::strong()).1;
        } else {
            let text = count_parts(session.document.selected());
            widgets::interact(ui, row, &format!("{text} selected"), Role::Label, Sense::hover());
            paint_text(ui, row, Align2::LEFT_CENTER, &text, theme::strong(), theme::TEXT);
        }
        let takes_focus = std::mem::take(&mut self.wants_search);
        widgets::search_ui(ui, search, "Find a setting", &mut self.form.search, takes_focus);
        if let Some(name) = renamed {
            session.document.apply(Command::Rename(part, name));
        }
    }

    /// Why the part shows nothing. It is at the foot, so that rows never shift under a drag.
    fn finding_ui(&mut self, ui: &mut Ui, session: &mut Session, part: Part) {
        let locked =
            session.document.selected().iter().copied().find(|part| session.document.is_locked(*part));
        if let Some(locked) = locked {
            let text = format!(
                "“{}” is locked, so nothing here can be changed.",
                locked.name(session.document.effect())
            );
            Panel::bottom("locked").frame(theme::panel(theme::RAISED, 12, 8)).show(ui, |ui| ui.label(text));
            return;
        }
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

    fn body_ui(&mut self, ui: &mut Ui, session: &mut Session, part: Part) {
        let top = ui.cursor().top();
        if part == Part::Effect && self.form.search.is_empty() {
            extras::adjust_ui(ui, &mut session.document);
            extras::inputs_ui(ui, session.document.effect(), &mut session.preview);
        }
        let parts = &self.shown;
        if parts.iter().any(|part| session.document.is_locked(*part)) {
            ui.disable();
        }
        let (is_alone, are_emitters) =
            (parts.len() == 1, parts.iter().all(|part| matches!(part, Part::Emitter(_))));
        if are_emitters && !is_alone && self.form.search.is_empty() {
            extras::resize_ui(ui, &mut session.document, parts);
        }
        let (mut draft, posed) = session.posed_draft();
        let mut form = Form::new(&session.document, &mut self.form);
        (form.skip, form.others) = (SHOWN_ELSEWHERE, &parts[1..]);
        let root = FieldRef::root(part.path());
        form.keys = PartKeys::new(&draft, part, session.seconds_of(part)).filter(|_| is_alone);
        match part {
            Part::Texture(index) if is_alone => {
                form.layers_ui(ui, &mut draft.textures[index], &root, &mut self.layer);
            }
            Part::Emitter(index) if are_emitters && !form.is_searching() => {
                form.main_ui(ui, &mut draft.emitters[index], &root);
            }
            _ => {}
        }
        form.sections_ui(ui, part.record_mut(&mut draft), &root);
        form.keyframes_ui(ui);
        if are_emitters {
            form.influences_ui(ui, &mut draft);
        }
        if let (Part::Group(index), true) = (part, is_alone && form.matches("File"))
            && let Some(request) = extras::nesting_ui(ui, &session.document, index)
        {
            request.post(ui);
        }
        if ui.cursor().top() == top {
            ui.add_space(12.0);
            ui.weak(if form.is_searching() {
                "No setting here has that name."
            } else {
                "These parts have no setting in common."
            });
        }
        let Form { edited: Some(name), keys, repeat, .. } = form else { return };
        if let Some((animation, keys)) = part.animation_mut(&mut draft).zip(keys) {
            *animation = keys.animation;
        }
        if let Some(field) = self.form.last_edited.as_ref().filter(|_| !is_alone) {
            several::repeat_edit(&mut draft, &session.posed_draft().0, parts, field, &repeat);
        }
        posed.finish(&mut draft);
        // Or a drag would leave a key at every frame.
        session.preview.playing &=
            parts.iter().all(|part| part.animation(&draft) == part.animation(session.document.effect()));
        let of = if is_alone { String::new() } else { format!(" of {}", count_parts(parts)) };
        session.document.set_as_in(&draft, format!("change {name}{of}"));
    }
}
