//! The picture at the top of the texture panel.

use egui::{Align2, Pos2, Rect, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Flipbook, ProceduralTexture, Texture};

use crate::document::Document;
use crate::theme;
use crate::widgets::{
    Button, FULL_UV, checkbox_ui, cut_right, fitted, paint_checkers, paint_text, picture_of, strip,
};

/// How the picture is shown.
#[derive(Default)]
pub(super) struct TexturePreview {
    is_tiled: bool,
    has_checkers: bool,
}

impl TexturePreview {
    /// The picture, with its controls beside it. True if it is to be saved.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        height: f32,
        document: &Document,
        texture: &ProceduralTexture,
    ) -> bool {
        let mut frame = strip(ui, height);
        let side = cut_right(&mut frame, 126.0);
        frame.max.x -= theme::GAP;
        self.paint(ui, frame, document, texture);

        let row = |index: f32| {
            Rect::from_min_size(side.min + vec2(0.0, index * theme::ROW), vec2(side.width(), theme::ROW))
        };
        checkbox_ui(ui, row(0.0), "Show tiled", "Tiled", &mut self.is_tiled);
        checkbox_ui(ui, row(1.0), "Show on checkers", "Checkers", &mut self.has_checkers);
        let button = side.with_min_y(side.bottom() - theme::ROW - 2.0);
        let [width, height] = texture.sheet_size();
        let note =
            if document.is_loading() { "Refining…".to_owned() } else { format!("{width} × {height} px") };
        let above = side.with_max_y(button.top() - 6.0);
        paint_text(ui, above, Align2::CENTER_BOTTOM, &note, theme::small(), theme::FAINT);
        Button::new("Save as PNG…").with_icon(Icon::Download).at(ui, button).clicked()
    }

    fn paint(&self, ui: &Ui, frame: Rect, document: &Document, texture: &ProceduralTexture) {
        ui.painter().rect_filled(frame, theme::RADIUS, theme::WELL);
        let room = frame.shrink(6.0);
        let (shown, tile, uv) = if self.is_tiled {
            // The first variant alone, since that is what a look repeats. Very thin tiles are widened, to bound
            // their number.
            let grid = Flipbook::holding(texture.variants);
            let tile = (fitted(room, texture.cell_size()).size() / 2.0).max(vec2(8.0, 8.0));
            (
                room,
                tile,
                Rect::from_min_size(Pos2::ZERO, vec2(1.0 / grid.columns as f32, 1.0 / grid.rows as f32)),
            )
        } else {
            let whole = fitted(room, texture.sheet_size());
            (whole, whole.size(), FULL_UV)
        };
        let painter = ui.painter_at(shown);
        if self.has_checkers {
            paint_checkers(&painter, shown, 8.0);
        } else {
            painter.rect_filled(shown, 0, theme::DARK);
        }
        // The screen has no mipmaps, so a picture much finer than its place would lose its thin lines.
        let side = (((tile / uv.size()).max_elem() * ui.pixels_per_point()) as u32).next_power_of_two();
        let picture = picture_of(ui, document.images(), &Texture::Procedural(texture.name.clone()), side);
        let count = (shown.size() / tile).ceil();
        for row in 0..count.y as u32 {
            for column in 0..count.x as u32 {
                let place = Rect::from_min_size(shown.min + tile * vec2(column as f32, row as f32), tile);
                painter.image(picture.id(), place, uv, theme::BRIGHT);
            }
        }
    }
}
