//! The baked frames, playing as a game would play them.

use std::time::Duration;

use egui::{Align2, Color32, ColorImage, Context, Rect, Role, Sense, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;
use sparkloom_export::Frame;

use super::preview::ExportPreview;
use crate::action::Action;
use crate::preview::Preview;
use crate::request::Request;
use crate::theme;
use crate::widgets::{self, Button, cut_right, paint_text, strip};

/// The picture's least and greatest height.
const HEIGHT: [f32; 2] = [72.0, 156.0];
/// What the rest of the window needs; in a lower one the picture gives way to the settings.
const OTHER_HEIGHT: f32 = 630.0;
/// What the result can be tried on.
const GROUNDS: [(&str, Option<Color32>); 3] = [
    ("Preview on black", Some(theme::DARK)),
    ("Preview on checkers", None),
    ("Preview on white", Some(theme::BRIGHT)),
];

#[derive(Default)]
pub(super) struct Playback {
    texture: CachedTexture<(u64, usize)>,
    seconds: f64,
    /// An index into [`GROUNDS`].
    ground: usize,
}

impl Playback {
    pub(super) fn ui(&mut self, ui: &mut Ui, export_preview: &ExportPreview, viewport: &Preview) {
        let rect = strip(ui, (ui.content_rect().height() - OTHER_HEIGHT).clamp(HEIGHT[0], HEIGHT[1]));
        let response = widgets::interact(ui, rect, "Baked preview", Role::Image, Sense::hover());
        ui.painter().rect_filled(rect, theme::RADIUS, theme::WELL);
        let mut caption = strip(ui, 16.0);
        self.grounds_ui(ui, &mut caption);
        if export_preview.preview().is_some_and(|preview| !preview.pages.is_empty()) {
            let place = Align2::RIGHT_TOP.align_size_within_rect(vec2(76.0, theme::ROW), rect.shrink(4.0));
            if Button::new("Sheet")
                .named("See the sheet")
                .hint("See the whole sheet, large")
                .with_icon(Icon::Maximize2)
                .at(ui, place)
                .clicked()
            {
                Request::Action(Action::Sheet).post(ui);
            }
        }
        if let Some(progress) = export_preview.progress() {
            let bar = rect.with_min_y(rect.bottom() - 2.0).shrink2(vec2(4.0, 0.0));
            ui.painter().rect_filled(
                bar.with_max_x(bar.left() + bar.width() * progress.fraction),
                1,
                theme::ACCENT,
            );
        }
        let Some((preview, measures)) = export_preview.preview().zip(export_preview.measures()) else {
            let text = if matches!(export_preview.outcome(), Some(Err(_))) {
                "This cannot be baked"
            } else {
                "Baking a preview…"
            };
            paint_text(ui, rect, Align2::CENTER_CENTER, text, theme::body(), theme::FAINT);
            return;
        };
        let (timeline, [width, height]) = (measures.timeline, measures.framing.size);
        if viewport.playing {
            self.seconds += widgets::elapsed(ui);
            ui.request_repaint_after(Duration::from_secs_f64(0.5 / timeline.fps));
        } else {
            let since = viewport.time() - timeline.start;
            let last = timeline.seconds() - 0.5 / timeline.fps;
            self.seconds =
                if timeline.loops { since.rem_euclid(timeline.seconds()) } else { since.clamp(0.0, last) };
        }
        let index = (self.seconds * timeline.fps) as usize % preview.frames.len();
        let frame = &preview.frames[index];
        let place = fit_pixels(
            ui,
            rect.shrink2(vec2(if preview.pages.is_empty() { 6.0 } else { 84.0 }, 6.0)),
            vec2(frame.width() as f32, frame.height() as f32),
        );
        self.paint_ground(ui.painter(), place);
        self.texture.load(ui, (export_preview.serial, index), || Some(frame));
        self.texture.paint(ui.painter(), place);
        let text = format!("{width} × {height}  ·  frame {} of {}", index + 1, timeline.frames);
        paint_text(ui, caption, Align2::LEFT_CENTER, &text, theme::small(), theme::MUTED);
        ui.accesskit_node_builder(response.id, |node| node.set_value(text));
    }

    pub(super) fn paint_ground(&self, painter: &egui::Painter, rect: Rect) {
        match GROUNDS[self.ground].1 {
            Some(color) => drop(painter.rect_filled(rect, 0, color)),
            None => widgets::paint_checkers(painter, rect, 8.0),
        }
    }

    fn grounds_ui(&mut self, ui: &Ui, row: &mut Rect) {
        for (index, (name, color)) in GROUNDS.into_iter().enumerate().rev() {
            let rect = cut_right(row, 16.0);
            if widgets::interact(ui, rect, name, Role::RadioButton, Sense::click())
                .on_hover_text(name)
                .clicked()
            {
                self.ground = index;
            }
            match color {
                Some(color) => drop(ui.painter().rect_filled(rect.shrink(2.0), 0, color)),
                None => widgets::paint_checkers(ui.painter(), rect.shrink(2.0), 6.0),
            }
            let outline = if index == self.ground { theme::ACCENT } else { theme::HOVERED };
            ui.painter().rect_stroke(rect, 3, (1.0, outline), egui::StrokeKind::Inside);
        }
    }
}

/// Where a picture goes in `room`. One that fits is enlarged by a whole number, so that its pixels stay even.
pub(super) fn fit_pixels(ui: &Ui, room: Rect, size: Vec2) -> Rect {
    let zoom = (room.size() * ui.pixels_per_point() / size).min_elem();
    let zoom = if zoom >= 1.0 { zoom.floor() } else { zoom };
    let size = size * zoom / ui.pixels_per_point();
    Rect::from_min_size((room.center() - size / 2.0).round(), size)
}

/// A premultiplied picture that egui can show, uploaded again only when its key changes.
pub(super) struct CachedTexture<K>(Option<(K, TextureHandle)>);

impl<K> Default for CachedTexture<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> CachedTexture<K> {
    pub(super) fn load<P: std::borrow::Borrow<Frame>>(
        &mut self,
        ctx: &Context,
        key: K,
        picture: impl FnOnce() -> Option<P>,
    ) {
        if self.0.as_ref().is_some_and(|(loaded, _)| *loaded == key) {
            return;
        }
        let side = ctx.input(|input| input.max_texture_side) as u32;
        self.0 = picture().map(|picture| {
            let whole: &Frame = picture.borrow();
            let step = whole.width().max(whole.height()).div_ceil(side);
            let small = (step > 1).then(|| {
                image::imageops::thumbnail(
                    whole,
                    (whole.width() / step).max(1),
                    (whole.height() / step).max(1),
                )
            });
            let frame = small.as_ref().unwrap_or(whole);
            let size = [frame.width(), frame.height()].map(|side| side as usize);
            let image = ColorImage::from_rgba_premultiplied(size, frame);
            (key, ctx.load_texture("bake", image, widgets::CRISP))
        });
    }

    pub(super) fn paint(&self, painter: &egui::Painter, rect: Rect) {
        if let Some((_, texture)) = &self.0 {
            painter.image(texture.id(), rect, widgets::FULL_UV, theme::BRIGHT);
        }
    }
}
