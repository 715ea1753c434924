//! Sections: their headings, the bar that leads to each, and the one that gathers an emitter's main settings.

use egui::{Align, Align2, Id, Rect, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Burst, Emitter};
use sparkloom_core::param::{Field, FieldPath, Record};

use super::form::is_within;
use super::{FieldRef, Form};
use crate::theme;
use crate::widgets::{self, paint_icon, paint_text, strip};

/// What people change most, which is shown first and not in its own section.
const MAIN_FIELDS: [&str; 6] = ["look.texture", "color", "size", "emission.rate", "life", "speed"];

/// The titles of the sections that are named after a main field, once that has left them.
const TITLES_WITHOUT_MAIN: [(&str, &str); 2] =
    [("Size and rotation", "Rotation"), ("Colour", "Alpha and brightness")];

/// Passes between the bar and the headings, which many panels' code shows.
#[derive(Clone, Default)]
struct SectionIndex {
    /// The headings that have been shown since the bar last was.
    titles: Vec<String>,
    wanted: Option<String>,
}

fn with_index<R>(ui: &Ui, change: impl FnOnce(&mut SectionIndex) -> R) -> R {
    ui.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("section index"))))
}

/// Gives the headings that `body` shows.
pub(super) fn list_sections(ui: &mut Ui, body: impl FnOnce(&mut Ui)) -> Vec<String> {
    with_index(ui, |index| index.titles.clear());
    body(ui);
    with_index(ui, |index| std::mem::take(index).titles)
}

/// A link to each section.
pub(super) fn section_bar_ui(ui: &mut Ui, titles: &[String]) {
    ui.spacing_mut().item_spacing = vec2(1.0, 0.0);
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal_wrapped(|ui| {
        for title in titles {
            let text = title.split(" and ").next().unwrap_or(title);
            let width = ui.painter().layout_no_wrap(text.to_owned(), theme::small(), theme::TEXT).size().x;
            let rect = ui.allocate_space(vec2(width + 11.0, 19.0)).1;
            let response = widgets::interact(ui, rect, &format!("Go to {title}"), Role::Link, Sense::click());
            let is_hot = response.hovered() || response.has_focus();
            if is_hot {
                ui.painter().rect_filled(rect, theme::RADIUS, theme::HOVERED);
            }
            paint_text(
                ui,
                rect,
                Align2::CENTER_CENTER,
                text,
                theme::small(),
                if is_hot { theme::TEXT } else { theme::ACCENT },
            );
            if response.clicked() {
                with_index(ui, |index| index.wanted = Some(title.clone()));
            }
        }
    });
}

/// A heading that folds what is under it. Gives its rectangle, and whether it is open.
pub(crate) fn section_ui(ui: &mut Ui, title: &str, must_open: bool) -> (Rect, bool) {
    let rect = strip(ui, 26.0);
    let is_wanted = with_index(ui, |index| {
        if !index.titles.iter().any(|known| known == title) {
            index.titles.push(title.to_owned());
        }
        index.wanted.as_deref() == Some(title)
    });
    if is_wanted {
        ui.scroll_to_rect(rect, Some(Align::Min));
    }
    let response =
        widgets::interact(ui, rect, &format!("{title} section"), Role::DisclosureTriangle, Sense::click());
    let is_clicked = response.clicked();
    let is_open = ui.data_mut(|data| {
        let is_open = data.get_persisted_mut_or(Id::unique(("section", title)), true);
        *is_open = must_open || is_wanted || *is_open != is_clicked;
        *is_open
    });
    ui.painter().hline(rect.x_range().expand(20.0), rect.top() - 2.0, (1.0, theme::LINE));
    let ink = if response.hovered() || response.has_focus() { theme::TEXT } else { theme::FAINT };
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    paint_icon(ui.painter(), rect.left_center() + vec2(3.0, 0.0), chevron, 13.0, ink);
    paint_text(ui, rect.translate(vec2(15.0, 0.0)), Align2::LEFT_CENTER, title, theme::strong(), theme::TEXT);
    (rect, is_open)
}

impl Form<'_> {
    /// A record's fields under their section headings.
    pub(crate) fn sections_ui(&mut self, ui: &mut Ui, record: &mut dyn Record, root: &FieldRef) {
        for fields in record.fields().chunk_by(|_, next| next.section.is_none()) {
            let title = fields[0].section.map_or("Settings", |section| section.title);
            let renamed =
                TITLES_WITHOUT_MAIN.iter().find(|(own, _)| *own == title && !self.shown_above.is_empty());
            let title = renamed.map_or(title, |(_, renamed)| renamed);
            let root = FieldRef { found: self.matches(title), ..root.clone() };
            let is_own = |field: &&Field| {
                let path = root.path.join(field.key);
                !self.skip.contains(&field.key) && !self.shown_above.contains(&path) && self.is_shared(&path)
            };
            let own: Vec<_> = fields.iter().copied().filter(is_own).collect();
            let is_found = root.found || own.iter().any(|field| self.is_found(record, field));
            if own.is_empty() || !is_found {
                continue;
            }
            let paths: Vec<_> = own.iter().map(|field| root.path.join(field.key)).collect();
            let (mut header, is_open) = self.heading_ui(ui, title, &paths);
            self.add_menu_ui(ui, &mut header, title, record, &own, &root);
            if is_open {
                let top = ui.cursor().top();
                for field in own {
                    self.field_ui(ui, record, field, &root);
                }
                ui.add_space(if ui.cursor().top() > top { 5.0 } else { 0.0 });
            }
        }
    }

    /// The [`MAIN_FIELDS`], which are left out of all that this form shows afterwards.
    pub(super) fn main_ui(&mut self, ui: &mut Ui, emitter: &mut Emitter, root: &FieldRef) {
        let paths: Vec<_> =
            MAIN_FIELDS.iter().filter_map(|path| Some(root.path.concat(&FieldPath::parse(path)?))).collect();
        if self.heading_ui(ui, "Main", &paths).1 {
            for path in MAIN_FIELDS {
                let (outer, key) = path.split_once('.').unwrap_or(("", path));
                let parent =
                    if outer.is_empty() { root.clone() } else { root.field(field_of(emitter, outer)) };
                let record: &mut dyn Record = match outer {
                    "look" => &mut emitter.look,
                    "emission" => &mut emitter.emission,
                    _ => emitter,
                };
                let field = field_of(record, key);
                self.field_ui(ui, record, field, &parent);
                match key {
                    "color" if emitter.look.remap.is_some() => self.remap_link_ui(ui, root),
                    "rate" => self.burst_count_ui(ui, emitter, &parent),
                    _ => {}
                }
            }
            ui.add_space(5.0);
        }
        self.shown_above = paths;
    }

    /// A remap gives the texture colours of its own, so the colour's row alone does not tell what is seen.
    fn remap_link_ui(&mut self, ui: &mut Ui, root: &FieldRef) {
        let rect = Self::under_widgets(ui, 14.0);
        let response = widgets::interact(ui, rect, "Go to the remap", Role::Link, Sense::click());
        let ink = if response.hovered() || response.has_focus() { theme::TEXT } else { theme::ACCENT };
        paint_text(ui, rect, Align2::LEFT_CENTER, "Multiplies the colours of the Remap", theme::small(), ink);
        if response.clicked() {
            self.state.point_at(root.path.join("look").join("remap"));
        }
    }

    /// The first burst's count, which is to a one-shot what the rate is to a stream.
    fn burst_count_ui(&mut self, ui: &mut Ui, emitter: &mut Emitter, emission: &FieldRef) {
        let bursts = emission.field(field_of(&emitter.emission, "bursts"));
        if let Some(burst) = emitter.emission.bursts.first_mut() {
            let parent = FieldRef { name: "Burst".to_owned(), ..bursts.item(0) };
            self.field_ui(ui, burst, field_of(&Burst::default(), "count"), &parent);
        }
    }

    /// The heading of the section that holds these fields, with its menu.
    fn heading_ui(&mut self, ui: &mut Ui, title: &str, fields: &[FieldPath]) -> (Rect, bool) {
        let holds = |path: &FieldPath| {
            fields.iter().any(|field| is_within(path, field))
                && !self.shown_above.iter().any(|field| is_within(path, field))
        };
        let (header, is_open) =
            section_ui(ui, title, self.is_searching() || self.wanted_field().is_some_and(holds));
        self.section_menu_ui(ui, header, title, fields);
        self.has_captions = false;
        (header, is_open)
    }
}

pub(crate) fn field_of(record: &dyn Record, key: &str) -> &'static Field {
    record.fields().into_iter().find(|field| field.key == key).expect("the panels name only real fields")
}
