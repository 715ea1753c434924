//! What an export would adjust, lose or get wrong, said before anything is written.

use egui::{Align2, Color32, Label, RichText, Ui};
use lucide_icons::Icon;
use sparkloom_export::{Report, Target};
use sparkloom_formats::Fate;

use super::preview::ExportPreview;
use crate::document::Document;
use crate::inspector::section_ui;
use crate::theme;
use crate::widgets::{paint_icon, paint_text, sentence, title_case};

/// The width of the measures' names.
const NAME_WIDTH: f32 = 100.0;

/// The whole report, if there is anything in it.
pub(super) fn report_ui(ui: &mut Ui, export_preview: &ExportPreview, target: Target) {
    let Some(report) = export_preview.report().filter(|_| target != Target::Bundle) else { return };
    let Report { bakes, warnings, losses, notes, .. } = report;
    let is_empty = bakes.is_empty() && warnings.is_empty() && losses.is_empty() && notes.is_empty();
    if is_empty || !section_ui(ui, "Report", false).1 {
        return;
    }
    for (name, value) in report.bakes.iter().flat_map(sparkloom_export::Measures::lines) {
        ui.horizontal_top(|ui| {
            let place = ui.allocate_space(egui::vec2(NAME_WIDTH, 15.0)).1;
            paint_text(ui, place, Align2::LEFT_TOP, &title_case(name), theme::body(), theme::MUTED);
            ui.add(Label::new(value).wrap());
        });
    }
    report
        .warnings
        .iter()
        .for_each(|text| remark_ui(ui, Icon::TriangleAlert, theme::WARNING, &sentence(text)));
    losses_ui(ui, report);
    report.notes.iter().for_each(|text| remark_ui(ui, Icon::Info, theme::MUTED, &sentence(text)));
}

/// What the engine cannot show, under the name of each emitter.
fn losses_ui(ui: &mut Ui, report: &Report) {
    for losses in report.losses.chunk_by(|a, b| a.emitter == b.emitter) {
        ui.add_space(2.0);
        ui.label(
            RichText::new(losses[0].emitter.as_deref().unwrap_or("The whole effect")).font(theme::strong()),
        );
        for loss in losses {
            let (icon, color) = match loss.fate {
                Fate::Dropped => (Icon::CircleMinus, theme::WARNING),
                _ => (Icon::EqualApproximately, theme::MUTED),
            };
            remark_ui(
                ui,
                icon,
                color,
                &sentence(&format!("{} {}: {}", loss.field.replace(['_', '.'], " "), loss.fate, loss.detail)),
            );
        }
    }
}

/// What the export would hold that the user may not expect. `left_out` names the parts that the viewport leaves out.
pub(super) fn warnings_ui(ui: &mut Ui, document: &Document, left_out: &[String]) {
    for note in document.assets().outside_notes() {
        remark_ui(ui, Icon::FolderOutput, theme::WARNING, &format!("{note}. The export will include it."));
    }
    if !left_out.is_empty() {
        let names: Vec<_> = left_out.iter().map(|name| format!("“{name}”")).collect();
        let text =
            format!("Mute and solo change only the viewport. The export includes {}.", names.join(", "));
        remark_ui(ui, Icon::EyeOff, theme::WARNING, &text);
    }
}

/// The report in a line, for the foot of the panel.
pub(super) fn summary_ui(ui: &mut Ui, document: &Document, export_preview: &ExportPreview, target: Target) {
    // The export preview draws a placeholder, where an export would fail.
    if let Some(path) = document.assets().first_missing() {
        let text = format!("Nothing can be exported while the texture {path} is missing.");
        return remark_ui(ui, Icon::CircleX, theme::DANGER, &text);
    }
    let report = match export_preview.outcome() {
        _ if target == Target::Bundle => return,
        None => return remark_ui(ui, Icon::Hourglass, theme::FAINT, "Checking…"),
        Some(Err(error)) => {
            return remark_ui(ui, Icon::CircleX, theme::DANGER, &sentence(&error.to_string()));
        }
        Some(Ok(preview)) => &preview.report,
    };
    match (report.warnings.first(), report.losses.len(), report.bakes.first()) {
        (Some(warning), ..) => remark_ui(ui, Icon::TriangleAlert, theme::WARNING, &sentence(warning)),
        (None, 0, Some(measures)) if !measures.timeline.loops && measures.seam.max > 0 => {
            let text = "Nothing is clipped. To repeat it without a jump, turn on Loop.";
            remark_ui(ui, Icon::Info, theme::MUTED, text);
        }
        (None, 0, Some(measures)) => {
            let seam = if measures.timeline.loops { "The loop is exact, and nothing" } else { "Nothing" };
            remark_ui(ui, Icon::CircleCheck, theme::GOOD, &format!("{seam} is clipped."));
        }
        (None, 0, None) => remark_ui(ui, Icon::CircleCheck, theme::GOOD, "Nothing is lost."),
        (None, losses, _) => {
            let settings =
                if losses == 1 { "1 setting is".to_owned() } else { format!("{losses} settings are") };
            remark_ui(
                ui,
                Icon::TriangleAlert,
                theme::WARNING,
                &format!("{settings} approximated or dropped."),
            );
        }
    }
}

/// Wrapping text behind an icon.
pub(super) fn remark_ui(ui: &mut Ui, icon: Icon, color: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        let place = ui.allocate_space(egui::vec2(14.0, 15.0)).1;
        paint_icon(ui.painter(), place.center(), icon, 13.0, color);
        ui.add(Label::new(RichText::new(text).color(color)).wrap());
    });
}
