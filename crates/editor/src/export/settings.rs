//! The export settings that matter to the chosen target, as rows of the inspector's kind.

use egui::{Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::Camera;
use sparkloom_core::model::{Emitter, ExportSettings, ExportView, PixelArt, Rgb, SheetLayout, Space, Vector};
use sparkloom_core::param::Record;
use sparkloom_export::{Measures, Target};
use sparkloom_formats::Target as Engine;

use super::outputs::ShownExport;
use super::palette::{PaletteWanted, palette_ui};
use super::{ExportPanel, godot_ways};
use crate::document::Document;
use crate::inspector::{FieldRef, Form, FormState, field_of, section_ui};
use crate::theme;
use crate::widgets::{self, Button, columns, cut_right, format_number};

/// The scales that have a button even while they are not in use.
const DEFAULT_SCALES: [f64; 5] = [0.5, 1.0, 2.0, 3.0, 4.0];

/// The settings that only one engine or a few have.
pub(super) fn engine_ui(ui: &mut Ui, panel: &mut ExportPanel, document: &mut Document, is_endless: bool) {
    let target = panel.shown.target(document.effect());
    edit(document, panel.shown, &mut panel.form, None, |rows, draft| {
        if target == Target::Engine(Engine::Godot) {
            godot_ways::ways_ui(ui, draft);
            let keys = godot_ways::keys(draft, is_endless);
            return rows.fields_ui(ui, draft, keys);
        }
        if target.has_runtime() {
            rows.fields_ui(ui, draft, &["runtime"]);
        }
        if target.can_play_sheet() && !target.uses_runtime(draft) {
            rows.fields_ui(ui, draft, &["baked"]);
        }
        if target == Target::Engine(Engine::Pex) {
            rows.fields_ui(ui, draft, &["y_down"]);
        }
    });
}

/// The settings of a bake.
pub(super) fn bake_ui(
    ui: &mut Ui,
    panel: &mut ExportPanel,
    document: &mut Document,
) -> Option<PaletteWanted> {
    let target = panel.shown.target(document.effect());
    edit(document, panel.shown, &mut panel.form, panel.export_preview.measures(), |rows, draft| {
        if section_ui(ui, "Frame", false).1 {
            rows.frame_ui(ui, draft, panel.viewport_camera);
            // An engine's player takes one scale.
            if target.engine().is_none() {
                let row = rows.row(ui, draft, "scales");
                scales_ui(ui, row, &mut draft.scales);
            }
        }
        if section_ui(ui, "Time", false).1 {
            rows.fields_ui(ui, draft, &["loop", "frames", "fps", "start", "velocity"]);
        }
        let wants_palette = section_ui(ui, "Pixels", false)
            .1
            .then(|| rows.pixels_ui(ui, draft, target, &mut panel.shows_pixels))
            .flatten();
        if target == Target::Sheet && section_ui(ui, "Sheet", false).1 {
            let is_grid = draft.sheet.layout == SheetLayout::Grid;
            let keys = draft.sheet.fields().into_iter().map(|field| field.key);
            let keys: Vec<_> = keys.filter(|key| is_grid || *key != "columns").collect();
            rows.inside("sheet", |rows| rows.fields_ui(ui, &mut draft.sheet, &keys));
        }
        wants_palette
    })
}

/// Lets `show` lay out rows for a copy of the settings, and applies any edit.
fn edit<R>(
    document: &mut Document,
    shown: ShownExport,
    form: &mut FormState,
    measures: Option<&Measures>,
    show: impl FnOnce(&mut Rows<'_>, &mut ExportSettings) -> R,
) -> R {
    let before = shown.settings(document.effect());
    let mut draft = before.clone();
    let mut rows =
        Rows { form: Form::new(document, form), root: FieldRef::root(shown.path(document.effect())) };
    let result = show(&mut rows, &mut draft);
    let edited = rows.form.edited;
    if edited.is_some() {
        start_from_the_bake(&mut draft, &before, measures);
    }
    if draft != before {
        shown.edit(
            document,
            &format!("change export {}", edited.as_deref().unwrap_or("settings")),
            |settings| *settings = draft,
        );
    }
    result
}

/// Gives a value that has just been set by hand what it had been found to be, so that nothing jumps.
fn start_from_the_bake(draft: &mut ExportSettings, before: &ExportSettings, measures: Option<&Measures>) {
    fn start<T>(now: &mut Option<T>, before: Option<&T>, found: T) {
        if now.is_some() && before.is_none() {
            *now = Some(found);
        }
    }
    if let (Some(art), Some(old)) = (&mut draft.pixel_art, &before.pixel_art) {
        start(&mut art.outline, old.outline.as_ref(), Rgb::BLACK);
    }
    start(&mut draft.background, before.background.as_ref(), theme::BACKDROP);
    let Some(Measures { timeline, framing, .. }) = measures else { return };
    start(&mut draft.width, before.width.as_ref(), framing.size[0]);
    start(&mut draft.height, before.height.as_ref(), framing.size[1]);
    start(&mut draft.frames, before.frames.as_ref(), timeline.frames);
    let tidy = |value: f64| (value * 1000.0).round() / 1000.0;
    start(&mut draft.start, before.start.as_ref(), tidy(timeline.start));
    let [low, _, high, _] = framing.corners().map(glam::Vec3::from);
    let [x, y] = low.midpoint(high).truncate().as_dvec2().to_array().map(tidy);
    let [width, height] = framing.size.map(|side| tidy(f64::from(side) / framing.pixels_per_unit()));
    start(&mut draft.view, before.view.as_ref(), ExportView { x, y, width, height, ..ExportView::default() });
    let Camera::Orbit(orbit) = framing.camera else { return };
    let (camera, old) = (&mut draft.camera, &before.camera);
    if draft.view.is_some() && before.view.is_none() {
        // A view alone would bring the camera level.
        camera.pitch.get_or_insert_default();
    }
    start(&mut camera.pitch, old.pitch.as_ref(), tidy(orbit.pitch.into()));
    let [x, y, z] = orbit.target.map(|axis| tidy(axis.into()));
    start(&mut camera.target, old.target.as_ref(), Vector::new(x, y, z));
    let distance = height / 2.0 / (camera.fov / 2.0).to_radians().tan();
    start(&mut camera.distance, old.distance.as_ref(), tidy(distance));
}

struct Rows<'a> {
    form: Form<'a>,
    /// The record whose fields are being shown.
    root: FieldRef,
}

impl Rows<'_> {
    fn fields_ui(&mut self, ui: &mut Ui, record: &mut dyn Record, keys: &[&str]) {
        for key in keys {
            let field = field_of(record, key);
            self.form.field_ui(ui, record, field, &self.root);
        }
    }

    /// A field's label, for widgets of the caller's own.
    fn row(&mut self, ui: &mut Ui, record: &dyn Record, key: &str) -> Rect {
        let field = field_of(record, key);
        self.form.row(ui, field, &self.root.field(field))
    }

    fn inside<R>(&mut self, key: &str, show: impl FnOnce(&mut Self) -> R) -> R {
        let inner = self.root.field(field_of(&ExportSettings::default(), key));
        let outer = std::mem::replace(&mut self.root, inner);
        let result = show(self);
        self.root = outer;
        result
    }

    fn frame_ui(&mut self, ui: &mut Ui, settings: &mut ExportSettings, viewport: Option<Camera>) {
        self.fields_ui(ui, settings, &["width", "height", "view"]);
        if let Some(Camera::Orbit(orbit)) = viewport.filter(|_| self.form.space() != Space::Flat) {
            let row = self.row(ui, settings, "camera");
            if Button::new("Take the viewport's angle").with_icon(Icon::Camera).at(ui, row).clicked() {
                let [yaw, pitch] = [orbit.yaw, orbit.pitch].map(|angle| f64::from(angle.round()));
                (settings.camera.yaw, settings.camera.pitch) = (yaw, Some(pitch));
            }
            self.fields_ui(ui, settings, &["camera"]);
        }
        self.fields_ui(ui, settings, &["supersample"]);
    }

    fn pixels_ui(
        &mut self,
        ui: &mut Ui,
        settings: &mut ExportSettings,
        target: Target,
        is_live: &mut bool,
    ) -> Option<PaletteWanted> {
        self.fields_ui(ui, settings, &["background"]);
        if self.form.effect().emitters.iter().any(Emitter::distorts)
            && matches!(target, Target::Sheet | Target::Frames)
        {
            self.fields_ui(ui, settings, &["distortion_layer"]);
        }
        let (mut row, mut is_on) = (self.row(ui, settings, "pixel_art"), settings.pixel_art.is_some());
        if widgets::switch_ui(ui, row, "Pixel art", &mut is_on) {
            settings.pixel_art = is_on.then(PixelArt::starter);
        }
        let Some(art) = &mut settings.pixel_art else {
            if settings.background.is_none()
                && matches!(target, Target::Sheet | Target::Frames | Target::Apng)
            {
                self.fields_ui(ui, settings, &["alpha"]);
            }
            return None;
        };
        widgets::checkbox_ui(
            ui,
            cut_right(&mut row, 130.0),
            "Pixel art in the viewport",
            "In the viewport",
            is_live,
        );
        self.inside("pixel_art", |rows| {
            let row = rows.row(ui, art, "palette");
            let wanted = palette_ui(ui, row, &mut art.palette);
            rows.fields_ui(ui, art, &["dither", "threshold", "stipple", "strays", "outline"]);
            wanted
        })
    }
}

/// A toggle for each scale. The last that is on stays on.
fn scales_ui(ui: &Ui, row: Rect, scales: &mut Vec<f64>) {
    let mut offered: Vec<_> = DEFAULT_SCALES.iter().chain(&*scales).copied().collect();
    offered.sort_by(f64::total_cmp);
    offered.dedup();
    for (cell, scale) in columns(row, offered.len()).into_iter().zip(offered) {
        let (text, is_on) = (format!("{}×", format_number(scale)), scales.contains(&scale));
        if !Button::new(&text).named(&format!("Scale {text}")).quiet().on(is_on).at(ui, cell).clicked() {
            continue;
        }
        if !is_on {
            scales.push(scale);
            scales.sort_by(f64::total_cmp);
        } else if scales.iter().any(|other| *other != scale) {
            scales.retain(|other| *other != scale);
        }
    }
}
