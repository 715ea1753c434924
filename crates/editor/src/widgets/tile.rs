//! Pictures of textures, and the captioned tiles that offer them.

use std::sync::Arc;

use egui::{Align2, Id, Rect, Response, Role, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2};
use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::{Image, Images, texture_presets};

use super::{FULL_UV, columns, paint_text, strip, thinned, title_case};
use crate::theme;

/// The longest side of a thumbnail, in pixels.
pub(crate) const THUMBNAIL_SIDE: u32 = 96;
const TILE_HEIGHT: f32 = 68.0;

/// Lays out rows of `across` tiles, and gives the place of each.
pub(crate) fn tile_cells(ui: &mut Ui, count: usize, across: usize) -> Vec<Rect> {
    (0..count.div_ceil(across)).flat_map(|_| columns(strip(ui, TILE_HEIGHT), across)).take(count).collect()
}

/// A tile with its caption. Gives the room for its picture too.
pub(crate) fn tile_ui(ui: &Ui, cell: Rect, name: &str, caption: &str, is_selected: bool) -> (Response, Rect) {
    let response = ui.interact(cell, ui.scope_id().with(name), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, name));
    let fill = match () {
        () if is_selected => theme::SELECTED,
        () if response.hovered() || response.has_focus() => theme::HOVERED,
        () => theme::WELL,
    };
    ui.painter().rect_filled(cell, theme::RADIUS, fill);
    let ink = if is_selected { theme::TEXT } else { theme::MUTED };
    paint_text(ui, cell.shrink(2.0), Align2::CENTER_BOTTOM, caption, theme::small(), ink);
    (response, cell.with_max_y(cell.bottom() - 14.0).shrink(5.0))
}

/// The largest rectangle of this shape in the middle of `room`.
pub(crate) fn fitted(room: Rect, [width, height]: [u32; 2]) -> Rect {
    let size = vec2(width as f32, height as f32);
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem())
}

/// A picture on the screen, which is made again when `key` changes.
pub(crate) fn uploaded<K: PartialEq + Clone + Send + Sync + 'static>(
    ui: &Ui,
    id: Id,
    key: K,
    make: impl FnOnce(&K) -> egui::ColorImage,
) -> TextureHandle {
    let known = ui.data(|data| data.get_temp::<(K, TextureHandle)>(id));
    if let Some((_, handle)) = known.filter(|(known, _)| *known == key) {
        return handle;
    }
    let handle = ui.load_texture("thumbnail", make(&key), TextureOptions::LINEAR);
    ui.data_mut(|data| data.insert_temp(id, (key, handle.clone())));
    handle
}

/// Tells an image from the one that replaces it, without keeping its pixels alive.
#[derive(Clone)]
pub(crate) struct ImageKey(std::sync::Weak<Image>);

impl ImageKey {
    pub(crate) fn of(image: &Arc<Image>) -> Self {
        Self(Arc::downgrade(image))
    }
}

impl PartialEq for ImageKey {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// A texture's first variant, at the size of a thumbnail.
pub(crate) fn miniature(texture: &ProceduralTexture) -> ProceduralTexture {
    let scale = (f64::from(THUMBNAIL_SIDE) / texture.size[0].max(texture.size[1])).min(1.0);
    ProceduralTexture {
        size: texture.size.map(|side| (side * scale).max(1.0)),
        variants: 1,
        ..texture.clone()
    }
}

/// A tile for each starting point, and one for an empty texture. Gives the one that is chosen, which closes the popup.
pub(crate) fn starting_points_ui(ui: &mut Ui) -> Option<ProceduralTexture> {
    let empty = ProceduralTexture::default();
    let textures: Vec<_> = texture_presets::all().iter().chain([&empty]).collect();
    let mut chosen = None;
    for (cell, texture) in tile_cells(ui, textures.len(), 4).into_iter().zip(textures) {
        let caption = if texture.layers.is_empty() { "Empty".to_owned() } else { title_case(&texture.name) };
        let (response, room) =
            tile_ui(ui, cell, &format!("Start from {}", caption.to_lowercase()), &caption, false);
        let picture = uploaded(ui, Id::unique(("starting point", &texture.name)), (), |()| {
            thinned(&miniature(texture).generate(&Images::default()), THUMBNAIL_SIDE)
        });
        ui.painter().image(picture.id(), fitted(room, texture.cell_size()), FULL_UV, theme::BRIGHT);
        if response.clicked() {
            chosen = Some(texture.clone());
            ui.close();
        }
    }
    chosen
}
