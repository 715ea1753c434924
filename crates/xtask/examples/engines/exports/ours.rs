//! Our own render of a case, laid out as the engines' players lay theirs.

use anyhow::{Context, Result};
use image::RgbaImage;
use sparkloom_core::model::Rgb;
use sparkloom_core::{DrawList, Plan, Player};
use sparkloom_render::{Canvas, Gpu, Scene};

use super::case::{Case, RUNS, SHOTS, SIDE, Source};
use super::measure::averaged_down;
use crate::picture::paste;

/// A row for each run, and a column for each shot.
pub(super) fn shoot(gpu: &Gpu, case: &Case) -> Result<RgbaImage> {
    let plan = Plan::new(&case.effect, &case.images)?;
    let side = SIDE * case.supersample();
    let mut scene = Scene::new(&case.effect, [side; 2], case.camera);
    scene.background = Some(Rgb::BLACK);
    let (mut canvas, mut list) = (Canvas::new(gpu), DrawList::default());
    let mut shots = RgbaImage::new(side * SHOTS, side * RUNS);
    // A sheet holds one playing, and a looping one begins when the effect has warmed up.
    let is_baked = matches!(case.source, Source::Baked);
    let head_start = if is_baked && plan.length().is_none() { plan.warm_up() } else { 0.0 };
    for run in 0..RUNS {
        let is_same = is_baked && plan.length().is_some();
        let mut player = if is_same { Player::new(&plan) } else { Player::with_seed(&plan, run) };
        for (shot, &frame) in (0..).zip(&case.frames) {
            player.advance_to(head_start + f64::from(frame) / 60.0);
            list.clear();
            player.draw(&mut list);
            canvas.draw(&mut list, &scene)?;
            let picture =
                RgbaImage::from_raw(side, side, canvas.read()?.rgba).context("a shot has the wrong size")?;
            paste(&mut shots, &picture, [shot * side, run * side]);
        }
    }
    Ok(averaged_down(&shots))
}
