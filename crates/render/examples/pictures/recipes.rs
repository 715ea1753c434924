//! The manual's `pictures/recipes/NAME.png`: four moments of the JSON sample just above the picture, or where there
//! is none, of the preset `NAME`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use sparkloom_core::{Effect, Images, Plan, presets};
use sparkloom_render::{Canvas, Scene};

use crate::sheet::Sheet;
use crate::survey::{Survey, frames};
use crate::{CHECKOUT, DARK, picture};

const MOMENTS: u32 = 4;
const WIDTH: u32 = 200;

pub(crate) fn draw(canvas: &mut Canvas, folder: &Path) -> Result<()> {
    let pages = fs::read_dir(Path::new(CHECKOUT).join("docs"))?.map(|entry| Ok(entry?.path()));
    for page in pages.collect::<Result<Vec<_>>>()?.iter().filter(|path| path.is_file()) {
        let text = fs::read_to_string(page)?;
        for [before, after] in text.split("](pictures/recipes/").collect::<Vec<_>>().array_windows() {
            let name = after.split_once(".png").context("a recipe's picture is a PNG")?.0;
            let effect = match sample_at_end(before) {
                Some(json) => Effect::from_json(json)?.effect,
                None => presets::find(name).with_context(|| format!("{name} has no sample"))?.effect(),
            };
            moments(canvas, &effect)?.save(&folder.join(format!("{name}.png")))?;
        }
    }
    Ok(())
}

/// The JSON sample that ends just before a picture's caption begins.
fn sample_at_end(text: &str) -> Option<&str> {
    let sample = text.rsplit_once("![")?.0.trim_end().strip_suffix("```")?;
    Some(sample.rsplit_once("```json")?.1)
}

fn moments(canvas: &mut Canvas, effect: &Effect) -> Result<Sheet> {
    let plan = Plan::new(effect, &Images::default())?;
    let survey = Survey::of_course(canvas, &plan)?;
    let (times, aspect) = (survey.moments(MOMENTS), survey.crop.aspect().clamp(1.0, 2.0));
    let scene = Scene::new(effect, [WIDTH, (WIDTH as f32 / aspect) as u32], survey.crop.camera(aspect));
    let mut sheet = Sheet::new(MOMENTS * WIDTH)?;
    for (list, time) in frames(&plan, &times).iter_mut().zip(times) {
        sheet.add(&picture(canvas, list, scene.clone(), DARK)?, &format!("{time:.2} s"));
    }
    Ok(sheet)
}
