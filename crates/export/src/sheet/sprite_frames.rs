//! A sheet's resource for Godot.

use sparkloom_formats::SpriteFrames;

use super::{Cell, Sheet};
use crate::error::Result;
use crate::pixels::{Layer, Rect};
use crate::png_file;
use crate::run::Run;

/// Each layer is an animation. The first has the name that a new `AnimatedSprite2D` plays.
pub(crate) fn write(run: &mut Run<'_>, sheet: &Sheet) -> Result<()> {
    let animation = |(index, layer): (usize, &Layer)| {
        let name = match layer {
            Layer::Straight | Layer::Premultiplied => "default",
            Layer::Added => "light",
            Layer::Offsets => "distortion",
        };
        (name, sheet.pages.iter().map(|page| page.files[index].image.clone()).collect())
    };
    let cell = |&Cell { page, rect: Rect { x, y, width, height }, offset }: &Cell| {
        (page, [x, y, width, height], offset)
    };
    let frames = SpriteFrames {
        animations: sheet.layers.iter().enumerate().map(animation).collect(),
        cells: sheet.cells.iter().map(cell).collect(),
        frame_size: sheet.framing.size,
        pivot: sheet.framing.pivot(),
        fps: sheet.timeline.fps,
        loops: sheet.timeline.loops,
    };
    let name = format!("{}.sheet.tres", png_file::stem(&sheet.stem, sheet.scale, Layer::Straight));
    run.files.write(&name, frames.to_text().as_bytes())
}
