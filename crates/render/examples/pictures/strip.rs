//! An effect's frames side by side, on dark and on light, for judging it by eye.

use std::path::Path;

use anyhow::{Context, Result};
use sparkloom_core::{Effect, Images, Plan};
use sparkloom_render::{Canvas, Scene};

use crate::sheet::Sheet;
use crate::survey::{Survey, frames};
use crate::{DARK, LIGHT, picture};

pub(crate) const WIDTH: u32 = 1536;
const FRAMES: u32 = 8;
/// An effect that is this many times as wide as it is high gets frames twice as wide.
const WIDE: f32 = 1.55;

/// Adds the strip for `FILE` or `FILE@TIME,...`. Its labels give times and no name, so that it can be judged blind.
pub(crate) fn add(canvas: &mut Canvas, sheet: &mut Sheet, argument: &str) -> Result<()> {
    let (file, times) =
        argument.rsplit_once('@').map_or((argument, None), |(file, times)| (file, Some(times)));
    let (file, effect) = (Path::new(file), Effect::load(Path::new(file))?.effect);
    let plan = Plan::new(&effect, &Images::load(&effect, file.parent().unwrap_or(file)).0)?;
    let survey = Survey::of_course(canvas, &plan)?;
    let times = match times {
        Some(times) => {
            times.split(',').map(str::parse).collect::<Result<_, _>>().context("the times must be numbers")?
        }
        None => survey.moments(FRAMES),
    };
    // Fewer frames are larger, and the two backgrounds then share a row.
    let aspect = if survey.crop.aspect() > WIDE { 2 } else { 1 };
    let columns = if times.len() <= 2 { times.len() * 2 } else { times.len() } as u32;
    let width = WIDTH / if columns * aspect > FRAMES { columns.div_ceil(aspect) } else { columns };
    let scene = Scene::new(plan.effect(), [width, width / aspect], survey.crop.camera(aspect as f32));
    let mut lists = frames(&plan, &times);
    for background in [DARK, LIGHT] {
        for (list, time) in lists.iter_mut().zip(&times) {
            let label = if background == LIGHT { format!("{time:.2} s") } else { String::new() };
            sheet.add(&picture(canvas, list, scene.clone(), background)?, &label);
        }
    }
    Ok(())
}
