//! Pictures of effects, for the manual and for tuning presets.
//!
//! - `gallery OUT.png` draws every preset at its best moment, labelled.
//! - `gallery OUT.png FILE...` draws a strip of frames for each file, on dark and on light.
//!   `FILE@0.1,0.5` chooses the times.

mod sheet;
mod strip;
mod survey;

use anyhow::{Context, Result, bail};
use sparkloom_core::draw::Mix;
use sparkloom_core::model::Rgb;
use sparkloom_core::presets::{self, Preset};
use sparkloom_core::{DrawList, Image, Images, Plan};
use sparkloom_render::{Backdrop, Canvas, Gpu, Picture, Scene};

use crate::sheet::Sheet;
use crate::survey::{crop, frames};

const DARK: Rgb = Rgb([18, 20, 26]);
const LIGHT: Rgb = Rgb([214, 220, 226]);
const COLUMNS: u32 = 10;
const CELL: u32 = 160;
/// How many checkers fit up a picture.
const CHECKERS: u32 = 14;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some((output, files)) = arguments.split_first() else {
        bail!("usage: gallery OUT.png [FILE[@TIME,...]...]")
    };
    let mut canvas = Canvas::new(&Gpu::new()?);
    let mut sheet = Sheet::new(if files.is_empty() { COLUMNS * CELL } else { strip::WIDTH })?;
    if files.is_empty() {
        presets::ALL.iter().try_for_each(|preset| add_preset(&mut canvas, &mut sheet, preset))?;
    }
    for file in files {
        strip::add(&mut canvas, &mut sheet, file)?;
    }
    sheet.into_image().save(output).with_context(|| format!("cannot write {output}"))
}

fn add_preset(canvas: &mut Canvas, sheet: &mut Sheet, preset: &Preset) -> Result<()> {
    let plan = Plan::new(&preset.effect(), &Images::default())?;
    let mut lists = frames(&plan, &[preset.best_time]);
    let scene = Scene::new(plan.effect(), [CELL; 2], crop(canvas, &plan, &mut lists)?.0.camera(1.0));
    sheet.add(&picture(canvas, &mut lists[0], scene, DARK)?, preset.name);
    Ok(())
}

/// What distorts gets checkers behind it, since it shows nothing over a plain colour.
fn picture(canvas: &mut Canvas, list: &mut DrawList, mut scene: Scene, background: Rgb) -> Result<Picture> {
    scene.background = Some(background);
    if list.batches().iter().any(|batch| batch.mix == Mix::Distort) {
        let columns = CHECKERS * scene.size[0] / scene.size[1];
        let checker = |index: u32| {
            let is_odd = (index % columns + index / columns) % 2;
            let [r, g, b] = background.mix(Rgb([120, 126, 138]), 0.25 * f64::from(is_odd)).0;
            [r, g, b, 255]
        };
        let pixels = (0..columns * CHECKERS).flat_map(checker).collect();
        scene.backdrop = Some(Backdrop::new(Image::new(columns, CHECKERS, pixels)?));
    }
    canvas.draw(list, &scene)?;
    Ok(canvas.read()?)
}
