//! Choosing the palette of pixel art: one of our own, a file, or the effect's own colours.

use egui::{Popup, Rect, Role, Sense, Ui, Vec2, pos2, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::Rgb;
use sparkloom_core::plural::counted;
use sparkloom_export::{BuiltinPalette, PALETTE_FORMS};

use crate::theme;
use crate::widgets::{self, Button, MenuItem, cut_right, menu_ui, title_case};

const SWATCHES_IN_A_ROW: usize = 16;
/// How many colours can be taken from the effect.
const COUNTS: [u16; 4] = [4, 8, 16, 32];

/// A palette that takes more than a click to get.
#[derive(Clone, Copy)]
pub(super) enum PaletteWanted {
    File,
    /// With this many colours.
    FromEffect(u16),
}

/// The palette's menu in `row`, with its colours below.
pub(super) fn palette_ui(ui: &mut Ui, mut row: Rect, palette: &mut Vec<Rgb>) -> Option<PaletteWanted> {
    let span = row.x_range();
    if !palette.is_empty()
        && Button::icon(Icon::X, "Remove palette").at(ui, cut_right(&mut row, theme::ROW)).clicked()
    {
        palette.clear();
    }
    let text = if palette.is_empty() {
        "Choose a palette…".to_owned()
    } else {
        format!("{}…", counted(palette.len(), "colour"))
    };
    let mut wanted = None;
    menu_ui(
        Popup::menu(&Button::new(&text).named("Choose a palette").with_icon(Icon::Palette).at(ui, row)),
        250.0,
        |ui| {
            for builtin in BuiltinPalette::ALL {
                let (colors, corner) = (builtin.colors(), ui.cursor().min + vec2(106.0, 6.0));
                if MenuItem::new(&title_case(builtin.name))
                    .ticked(colors == *palette)
                    .hint(builtin.about)
                    .chosen(ui)
                {
                    palette.clone_from(&colors);
                }
                let size = vec2(136.0 / colors.len() as f32, 12.0);
                for (index, color) in colors.into_iter().enumerate() {
                    ui.painter().rect_filled(
                        Rect::from_min_size(corner + vec2(index as f32 * size.x, 0.0), size),
                        0,
                        theme::color32(color),
                    );
                }
            }
            ui.separator();
            for count in COUNTS {
                if MenuItem::new(&format!("{count} colours from the effect")).icon(Icon::Pipette).chosen(ui) {
                    wanted = Some(PaletteWanted::FromEffect(count));
                }
            }
            ui.separator();
            if MenuItem::new("Load a palette…")
                .icon(Icon::FolderOpen)
                .hint(&widgets::sentence(PALETTE_FORMS))
                .chosen(ui)
            {
                wanted = Some(PaletteWanted::File);
            }
        },
    );
    let side = span.span() / SWATCHES_IN_A_ROW as f32;
    if !palette.is_empty() {
        let top = widgets::strip(ui, side * palette.len().div_ceil(SWATCHES_IN_A_ROW) as f32).top();
        for (index, color) in palette.iter().enumerate() {
            let steps = vec2((index % SWATCHES_IN_A_ROW) as f32, (index / SWATCHES_IN_A_ROW) as f32);
            let cell = Rect::from_min_size(pos2(span.min, top) + steps * side, Vec2::splat(side));
            ui.painter().rect_filled(cell, 0, theme::color32(*color));
            let name = format!("Palette colour {}", index + 1);
            widgets::interact(ui, cell, &name, Role::Image, Sense::hover()).on_hover_text(color.to_string());
        }
    }
    wanted
}
