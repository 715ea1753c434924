//! The exports that an effect keeps: their list, and which of them the panel shows.

use std::sync::Arc;

use egui::{Align2, Popup, ScrollArea, Ui};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::{ExportSettings, NamedExport, unused_name};
use sparkloom_core::param::FieldPath;
use sparkloom_export::{Job, Target};

use crate::document::Document;
use crate::theme;
use crate::widgets::{
    Button, MenuItem, columns, cut_left, cut_right, dropdown_ui, list_row_ui, menu_ui, paint_icon,
    paint_text, strip, text_field_ui,
};

/// That of the labels under the list, in points.
pub(super) const LABEL_WIDTH: f32 = 40.0;

/// More rows than this scroll.
const MAX_ROWS: f32 = 4.5;

/// What the panel shows: one of the effect's saved exports, or while it has none, its plain settings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ShownExport {
    index: usize,
    /// For the plain settings, which have none of their own.
    plain_target: Target,
}

impl Default for ShownExport {
    fn default() -> Self {
        Self { index: 0, plain_target: Target::Sheet }
    }
}

impl ShownExport {
    /// That of the saved export, if there are any.
    pub(super) fn index(self, effect: &Effect) -> Option<usize> {
        Some(self.index.min(effect.export.outputs.len().checked_sub(1)?))
    }

    /// A target that this release does not know is shown as a sheet. Exporting it says what is wrong.
    pub(super) fn target(self, effect: &Effect) -> Target {
        self.index(effect).map_or(self.plain_target, |index| {
            Target::from_name(&effect.export.outputs[index].to).unwrap_or(Target::Sheet)
        })
    }

    pub(super) fn settings(self, effect: &Effect) -> ExportSettings {
        self.index(effect)
            .map_or_else(|| effect.export.clone(), |index| effect.export.outputs[index].settings())
    }

    /// Where its settings are in the effect.
    pub(super) fn path(self, effect: &Effect) -> FieldPath {
        let export = FieldPath::default().join("export");
        self.index(effect).map_or(export.clone(), |index| export.join("outputs").join(index))
    }

    /// The effect, with these settings for its own.
    pub(super) fn effect(self, document: &Document) -> Arc<Effect> {
        match self.index(document.effect()) {
            Some(_) => {
                Arc::new(Effect { export: self.settings(document.effect()), ..document.effect().clone() })
            }
            None => document.shared_effect(),
        }
    }

    pub(super) fn edit(self, document: &mut Document, label: &str, change: impl FnOnce(&mut ExportSettings)) {
        let (index, mut settings) = (self.index(document.effect()), self.settings(document.effect()));
        change(&mut settings);
        document.edit(label, |effect| match index {
            Some(index) => effect.export.outputs[index].set_settings(&settings),
            None => effect.export = settings,
        });
    }

    /// The target's menu, in `row`.
    pub(super) fn target_ui(&mut self, ui: &Ui, row: egui::Rect, document: &mut Document) {
        let (index, old) = (self.index(document.effect()), self.target(document.effect()));
        dropdown_ui(ui, row, "Export target", old.title(), |ui| match (targets_ui(ui, Some(old)), index) {
            (Some(target), Some(index)) => {
                let stem = file_stem(document);
                document.edit("change export target", |effect| {
                    let mut output = effect.export.outputs.remove(index);
                    target.name().clone_into(&mut output.to);
                    if output.name == old.title() {
                        target.title().clone_into(&mut output.name);
                    }
                    avoid_clash(&mut output, &effect.export.outputs, &stem);
                    effect.export.outputs.insert(index, output);
                });
            }
            (chosen, _) => self.plain_target = chosen.unwrap_or(self.plain_target),
        });
    }

    /// A button that adds an export with the settings that are shown. The first time, those are kept as one too.
    pub(super) fn add_ui(&mut self, ui: &Ui, rect: egui::Rect, document: &mut Document) {
        let hint = "Keep several exports in this effect, each with its own settings, and write them all in one click";
        let button = Button::new("Add export").with_icon(Icon::Plus).hint(hint).at(ui, rect);
        menu_ui(Popup::menu(&button), 170.0, |ui| {
            let Some(target) = targets_ui(ui, None) else { return };
            let (settings, shown) = (self.settings(document.effect()), self.target(document.effect()));
            let kept = (self.index(document.effect()).is_none() && shown != target).then_some(shown);
            let stem = file_stem(document);
            document.edit("add export", |effect| {
                let outputs = &mut effect.export.outputs;
                if let Some(kept) = kept {
                    add(outputs, kept, &settings, &stem);
                }
                add(outputs, target, &suited(&settings, shown, target), &stem);
            });
            self.index = document.effect().export.outputs.len().saturating_sub(1);
        });
    }

    /// The saved exports, with the name and the file of the one that is shown.
    pub(super) fn list_ui(&mut self, ui: &mut Ui, document: &mut Document) {
        let (effect, stem) = (document.shared_effect(), file_stem(document));
        let Some(shown) = self.index(&effect) else { return };
        let (mut outputs, mut removed) = (effect.export.outputs.clone(), None);
        let height = MAX_ROWS.min(outputs.len() as f32) * theme::ROW;
        ScrollArea::vertical().id_salt("outputs").max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, output) in outputs.iter().enumerate() {
                    let mut rect = strip(ui, theme::ROW);
                    let (id, name) = (ui.scope_id().with(index), &output.name);
                    self.index =
                        if list_row_ui(ui, rect, id, &format!("Export {name}"), index == shown).clicked() {
                            index
                        } else {
                            self.index
                        };
                    let inside =
                        ui.new_child(egui::UiBuilder::new().max_rect(rect).scope_id(id.with("inside")));
                    let remove = Button::icon(Icon::X, &format!("Remove export {name}"))
                        .at(&inside, cut_right(&mut rect, theme::ROW));
                    removed = removed.or(remove.clicked().then_some(index));
                    let target = Target::from_name(&output.to);
                    paint_icon(
                        ui.painter(),
                        cut_left(&mut rect, theme::ROW).center(),
                        icon_of(target),
                        13.0,
                        theme::MUTED,
                    );
                    let taken = paint_text(ui, rect, Align2::LEFT_CENTER, name, theme::body(), theme::TEXT);
                    let about = format!(
                        "{} · {}",
                        if output.file.is_empty() { &stem } else { &output.file },
                        output.to
                    );
                    let ink = if target.is_some() { theme::FAINT } else { theme::WARNING };
                    paint_text(
                        ui,
                        rect.with_min_x(taken.right() + 8.0),
                        Align2::RIGHT_CENTER,
                        &about,
                        theme::small(),
                        ink,
                    );
                }
            },
        );
        let NamedExport { name, file, .. } = &mut outputs[shown];
        let cells = columns(strip(ui, theme::ROW), 2);
        if let Some(typed) =
            labelled_field_ui(ui, cells[0], ["Name", "Export name"], name).filter(|typed| !typed.is_empty())
        {
            *name = typed;
        }
        let shown_file = if file.is_empty() { &stem } else { &*file };
        if let Some(typed) = labelled_field_ui(
            ui,
            cells[1].with_min_x(cells[1].left() + 8.0),
            ["File", "File name"],
            shown_file,
        ) {
            *file = typed;
        }
        if let Some(index) = removed {
            outputs.remove(index);
            self.index = shown - usize::from(index < shown);
        }
        if outputs != effect.export.outputs {
            document.edit(if removed.is_some() { "remove export" } else { "rename export" }, |effect| {
                effect.export.outputs = outputs;
            });
        }
    }
}

/// A text field after a label, with an accessible name of its own. Gives what has been typed into it.
fn labelled_field_ui(
    ui: &mut Ui,
    mut rect: egui::Rect,
    [label, name]: [&str; 2],
    text: &str,
) -> Option<String> {
    let place = cut_left(&mut rect, LABEL_WIDTH);
    paint_text(ui, place, Align2::LEFT_CENTER, label, theme::body(), theme::MUTED);
    text_field_ui(ui, rect, name, text, theme::body()).1.map(|typed| typed.trim().to_owned())
}

fn add(outputs: &mut Vec<NamedExport>, target: Target, settings: &ExportSettings, stem: &str) {
    let name = unused_name(target.title(), |name| outputs.iter().any(|output| output.name == name));
    let mut output = NamedExport { name, to: target.name().to_owned(), ..NamedExport::default() };
    output.set_settings(settings);
    avoid_clash(&mut output, outputs, stem);
    outputs.push(output);
}

/// One export's settings, as the start of another's. A GIF has no partial opacity, so without a background its soft
/// edges would be dots. A game's sprite must not take that background over.
fn suited(settings: &ExportSettings, from: Target, to: Target) -> ExportSettings {
    let background = match (from, to) {
        (_, Target::Gif) if settings.pixel_art.is_none() => settings.background.or(Some(theme::BACKDROP)),
        (Target::Gif, _) if from != to => None,
        _ => settings.background,
    };
    ExportSettings { background, ..settings.clone() }
}

/// Gives an export a file name of its own, if it would write over another's files. Engines' baked sheets are all named alike.
fn avoid_clash(output: &mut NamedExport, others: &[NamedExport], stem: &str) {
    let is_baked =
        |own: &NamedExport| own.baked && Target::from_name(&own.to).and_then(Target::engine).is_some();
    let is_rival = |other: &&NamedExport| other.to == output.to || (is_baked(other) && is_baked(output));
    let is_free = |file: &String| others.iter().filter(is_rival).all(|other| other.file != *file);
    let mut files =
        std::iter::once(output.file.clone()).chain((2..u32::MAX).map(|number| format!("{stem}-{number}")));
    output.file = files.find(is_free).unwrap_or_default();
}

/// What files are named unless they are given a name.
fn file_stem(document: &Document) -> String {
    Job::new(
        Effect { name: document.effect().name.clone(), ..Effect::default() },
        document.path(),
        Target::Bundle,
    )
    .name
}

fn targets_ui(ui: &mut Ui, present: Option<Target>) -> Option<Target> {
    Target::all()
        .filter(|target| {
            MenuItem::new(target.title()).ticked(Some(*target) == present).hint(target.about()).chosen(ui)
        })
        .last()
}

fn icon_of(target: Option<Target>) -> Icon {
    match target {
        Some(Target::Sheet) => Icon::Grid3X3,
        Some(Target::Bundle) => Icon::Package,
        Some(Target::Engine(_)) => Icon::Gamepad2,
        Some(_) => Icon::Film,
        None => Icon::TriangleAlert,
    }
}
