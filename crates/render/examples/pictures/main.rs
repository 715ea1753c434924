//! Pictures of effects, for the manual and for tuning presets.
//!
//! - `pictures FOLDER` draws the manual's pictures of effects.
//! - `pictures OUT.png FILE...` draws a strip of frames for each file, on dark and on light.
//!   `FILE@0.1,0.5` chooses the times.

mod catalogs;
mod figures;
mod recipes;
mod sheet;
mod strip;
mod survey;

use std::path::Path;

use anyhow::{Result, bail};
use sparkloom_core::draw::Mix;
use sparkloom_core::model::Rgb;
use sparkloom_core::{DrawList, Image};
use sparkloom_render::{Backdrop, Canvas, Gpu, Picture, Scene};

use crate::sheet::Sheet;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const DARK: Rgb = Rgb([18, 20, 26]);
const LIGHT: Rgb = Rgb([214, 220, 226]);
/// How many checkers fit up a picture.
const CHECKERS: u32 = 14;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some((output, files)) = arguments.split_first() else {
        bail!("usage: pictures FOLDER, or pictures OUT.png FILE[@TIME,...]...")
    };
    let (output, canvas) = (Path::new(output), &mut Canvas::new(&Gpu::new()?));
    if files.is_empty() {
        catalogs::presets(canvas)?.save(&output.join("presets.png"))?;
        catalogs::textures(canvas)?.save(&output.join("textures.png"))?;
        figures::draw(canvas, &output.join("reference"))?;
        return recipes::draw(canvas, &output.join("recipes"));
    }
    let mut sheet = Sheet::new(strip::WIDTH)?;
    files.iter().try_for_each(|file| strip::add(canvas, &mut sheet, file))?;
    sheet.save(output)
}

/// What distorts gets checkers behind it, since it shows nothing over a plain colour.
fn picture(canvas: &mut Canvas, list: &mut DrawList, mut scene: Scene, background: Rgb) -> Result<Picture> {
    scene.background = Some(background);
    if list.batches().iter().any(|batch| batch.mix == Mix::Distort) {
        let columns = CHECKERS * scene.size[0] / scene.size[1];
        let checker = |index: u32| {
            let is_odd = (index % columns + index / columns) % 2;
            let [r, g, b] = background.mix(Rgb([120, 126, 138]), 0.5 * f64::from(is_odd)).0;
            [r, g, b, 255]
        };
        let pixels = (0..columns * CHECKERS).flat_map(checker).collect();
        scene.backdrop = Some(Backdrop::new(Image::new(columns, CHECKERS, pixels)?));
    }
    canvas.draw(list, &scene)?;
    Ok(canvas.read()?)
}
