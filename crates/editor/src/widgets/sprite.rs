//! An emitter at a glance: its texture, in its colour.

use egui::{Color32, Id, Rect, TextureHandle, Ui, pos2, vec2};
use sparkloom_core::Images;
use sparkloom_core::model::{Emitter, Rgb, Texture};

use super::{FULL_UV, ImageKey, fitted, thinned, uploaded};
use crate::numbers::to_hsv;
use crate::theme;

/// The most pixels across that are kept of a whole atlas, for the sake of one of its cells.
const MAX_SIDE: f32 = 512.0;

/// An emitter's own colour, lightened enough to stand for it on a dark panel.
pub(crate) fn tint_of(emitter: &Emitter) -> Color32 {
    let ramp = emitter.look.remap.as_ref().map_or(Rgb::WHITE, |ramp| ramp.at(0.6)).to_unit();
    // The most vivid moment, since a fire's middle may be white or soot.
    let (gradient, vividness) = (emitter.color.mean(), |color: &Rgb| {
        let [_, saturation, value] = to_hsv(*color);
        saturation * value
    });
    let moments = [0.2, 0.4, 0.6, 0.8].map(|t| gradient.at(t));
    let own = moments
        .into_iter()
        .max_by(|a, b| vividness(a).total_cmp(&vividness(b)))
        .unwrap_or(Rgb::WHITE)
        .to_unit();
    let [hue, saturation, value] =
        to_hsv(Rgb::from_unit([0, 1, 2].map(|channel| own[channel] * ramp[channel])));
    theme::color32(Rgb::from_hsv([hue, saturation.min(0.72), value.clamp(0.62, 0.95)]))
}

/// Paints one cell of an emitter's texture in `room`.
pub(crate) fn paint_sprite(ui: &Ui, room: Rect, emitter: &Emitter, images: &Images, opacity: f32) {
    let (look, image) = (&emitter.look, images.resolve(&emitter.look.texture));
    let size = vec2(image.width() as f32, image.height() as f32);
    let part = look.rect.map_or(FULL_UV, |rect| {
        let [x, y, width, height] = rect.map(|number| number as f32);
        Rect::from_min_size((vec2(x, y) / size).to_pos2(), vec2(width, height).max(vec2(1.0, 1.0)) / size)
    });
    let uv = look.effective_flipbook().map_or(part, |book| {
        // An animation's first cell is often all but empty.
        let (cell, step) = (book.cell_count() / 3, part.size() / vec2(book.columns as f32, book.rows as f32));
        let corner = pos2((cell % book.columns) as f32, (cell / book.columns) as f32);
        Rect::from_min_size(part.min + corner.to_vec2() * step, step)
    });
    let side = (room.size().max_elem() * ui.pixels_per_point() / uv.size().max_elem()).min(MAX_SIDE);
    let picture = picture_of(ui, images, &look.texture, (side as u32).next_power_of_two());
    let place = fitted(room, [uv.width() * size.x, uv.height() * size.y].map(|side| side.ceil() as u32));
    ui.painter().image(picture.id(), place, uv, tint_of(emitter).gamma_multiply(opacity));
}

/// A texture's picture on the screen, made again when its pixels are replaced.
pub(crate) fn picture_of(ui: &Ui, images: &Images, texture: &Texture, side: u32) -> TextureHandle {
    let (id, image) = (Id::unique(("thumbnail", texture.to_string(), side)), images.resolve(texture));
    uploaded(ui, id, ImageKey::of(&image), |_| thinned(&image, side))
}
