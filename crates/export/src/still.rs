//! One moment of an effect, as a PNG.

use std::ops::ControlFlow;

use sparkloom_core::model::ExportSettings;
use sparkloom_core::{DrawList, Effect, Images, Plan};
use sparkloom_render::Gpu;

use crate::bake::fit::fit;
use crate::bake::renderer::FrameRenderer;
use crate::bake::sequence::{FrameSequence, start_player};
use crate::error::Result;
use crate::pixels::{Finish, bleed};
use crate::png_file;

/// How many other moments a fitted picture makes room for, so that pictures of one effect line up.
const OTHER_MOMENTS: u32 = 12;
/// How far those moments are spread, at most, in seconds.
const LONGEST_SURVEY: f64 = 6.0;

/// Draws an effect at one time, as the bytes of a PNG with straight alpha.
///
/// Of the effect's `export` settings, the size, view, camera, supersampling, background and velocity apply.
pub fn render_png(gpu: &Gpu, effect: &Effect, images: &Images, time: f64) -> Result<Vec<u8>> {
    let (settings, plan) = (&effect.export, Plan::new(effect, images)?);
    let watcher = &mut |_| ControlFlow::Continue(());
    let survey = plan.length().unwrap_or_else(|| plan.warm_up() + 2.0).min(LONGEST_SURVEY);
    let others =
        (0..OTHER_MOMENTS).map(|moment| survey * (f64::from(moment) + 0.5) / f64::from(OTHER_MOMENTS));
    let mut times: Vec<_> = others.chain([time]).collect();
    times.sort_by(f64::total_cmp);
    let mut renderer = FrameRenderer::new(gpu, effect);
    let framing =
        fit(&mut renderer, &FrameSequence::new(&plan, times, watcher)?, OTHER_MOMENTS as usize + 1, watcher)?;

    let (mut player, mut list) = (start_player(&plan), DrawList::default());
    player.advance_to(time);
    player.draw_from_own_position(&mut list);
    let drawn = renderer.render(&mut list, &framing, settings.supersample, settings.background)?;
    let mut picture = Finish::new(&ExportSettings::default()).apply(&drawn).remove(0);
    bleed(&mut picture);
    let mut bytes = Vec::new();
    png_file::encode(&mut bytes, &picture).expect("writing to memory cannot fail");
    Ok(bytes)
}
