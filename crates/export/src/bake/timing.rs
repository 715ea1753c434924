//! Choosing the moments to bake, from the effect and its settings.

use std::ops::Range;

use sparkloom_core::model::ExportSettings;
use sparkloom_core::{DrawList, Effect, Images, Plan, TICKS_PER_SECOND, limits};

use super::periodic::{self, DEFAULT_SECONDS};
use super::sequence::{advance, start_player};
use crate::Report;
use crate::error::{ExportError, Result};
use crate::measures::number;
use crate::progress::{Stage, Watcher, tell};
use crate::timeline::{MAX_APNG_FPS, MAX_GIF_FPS, Timeline};

impl Timeline {
    /// The frames that an effect's settings ask for, and the plan to play: for a loop, an adjusted one.
    pub(super) fn find(
        effect: &Effect,
        images: &Images,
        report: &mut Report,
        watcher: &mut Watcher<'_>,
    ) -> Result<(Self, Plan)> {
        let (settings, plan) = (&effect.export, Plan::new(effect, images)?);
        let effect = plan.effect();
        let (fps, loops) = (settings.fps, settings.r#loop);
        if let Some(length) = plan.length() {
            let start = settings.start.unwrap_or(0.0);
            let frames = match settings.frames {
                Some(frames) => frames,
                None => count_frames(&plan, start..length, fps, watcher)?,
            };
            let fits = settings.frames.is_none() || start + f64::from(frames) / fps >= length;
            if fits || !loops {
                return Ok((Self { start, fps, frames, loops, ends: true }, plan.clone()));
            }
        }
        let seconds = if loops { periodic::natural_period(effect) } else { DEFAULT_SECONDS };
        let usual_frames = (seconds * fps).round().clamp(1.0, limits::BAKE_FRAMES.into()) as u32;
        let frames = settings.frames.unwrap_or(usual_frames);
        if loops {
            return Self::find_loop(effect, images, plan.length().is_some(), frames, report);
        }
        if settings.start.is_none() && begins_with_its_action(effect, images)? {
            let end = plan.warm_up().clamp(DEFAULT_SECONDS, limits::PREWARM_SECONDS);
            let frames = settings.frames.map_or_else(|| count_frames(&plan, 0.0..end, fps, watcher), Ok)?;
            return Ok((Self { start: 0.0, fps, frames, loops, ends: false }, plan.clone()));
        }
        if settings.start.is_none() && plan.warm_up() > limits::PREWARM_SECONDS {
            let (needed, limit) = (number(plan.warm_up()), limits::PREWARM_SECONDS);
            report.note(format!(
                "the effect takes {needed} s to warm up; the bake starts at the limit of {limit} s"
            ));
        }
        let start =
            settings.start.unwrap_or_else(|| whole_ticks(plan.warm_up().min(limits::PREWARM_SECONDS)));
        Ok((Self { start, fps, frames, loops, ends: false }, plan.clone()))
    }

    fn find_loop(
        effect: &Effect,
        images: &Images,
        is_one_shot: bool,
        frames: u32,
        report: &mut Report,
    ) -> Result<(Self, Plan)> {
        let asked = f64::from(frames) / effect.export.fps;
        if asked > limits::SECONDS {
            let (asked, limit) = (number(asked), limits::SECONDS);
            return Err(ExportError::Refused(format!(
                "the loop would last {asked} s; the limit is {limit} s"
            )));
        }
        // Rounding must not make frames that a GIF or an APNG could hold too short for one.
        let fastest = [MAX_GIF_FPS, MAX_APNG_FPS].into_iter().find(|&fastest| effect.export.fps <= fastest);
        let fewest = fastest.map_or(1.0, |fastest| f64::from(frames) * TICKS_PER_SECOND / fastest);
        let ticks = (asked * TICKS_PER_SECOND).round().max(fewest.ceil());
        let period = ticks / TICKS_PER_SECOND;
        let mut fps = effect.export.fps;
        if (period - asked).abs() > 1e-10 {
            fps = f64::from(frames) / period;
            let [asked, period, fps] = [asked, period, fps].map(number);
            report
                .note(format!("the loop is snapped to whole ticks: {period} s at {fps} fps, not {asked} s"));
        }
        let (plan, warm_up) = periodic::plan(effect, images, ticks as u64, is_one_shot, report)?;
        // Whole periods are skipped, so that the loop begins at the phase that was asked for.
        let phase = effect.export.start.unwrap_or(0.0);
        let start = phase + ((warm_up - phase).max(0.0) / period).ceil() * period;
        if start > phase {
            let [start, chain] = [start, plan.longest_chain()].map(number);
            report
                .note(format!("prewarmed for {start} s, as particles and their children can last {chain} s"));
        }
        Ok((Self { start, fps, frames, loops: true, ends: false }, plan))
    }
}

fn whole_ticks(seconds: f64) -> f64 {
    (seconds * TICKS_PER_SECOND).ceil() / TICKS_PER_SECOND
}

/// Whether an endless effect has its action at the start, so that its steady state may show nothing.
fn begins_with_its_action(effect: &Effect, images: &Images) -> Result<bool> {
    let mut without_cues = effect.clone();
    without_cues.cues.clear();
    Ok(periodic::has_intro(effect)
        || (!effect.cues.is_empty() && Plan::new(&without_cues, images)?.length().is_some()))
}

/// The number of frames up to the last, within these seconds, in which an effect draws anything.
fn count_frames(plan: &Plan, seconds: Range<f64>, fps: f64, watcher: &mut Watcher<'_>) -> Result<u32> {
    let Range { start, end: length } = seconds;
    let (mut player, mut list) = (start_player(plan), DrawList::default());
    let mut frames = 1;
    for frame in 0..=limits::BAKE_FRAMES {
        let time = start + f64::from(frame) / fps;
        advance(&mut player, time, |time| tell(watcher, Stage::Simulating, time / length))?;
        if player.is_finished() || time >= length {
            return Ok(frames);
        }
        list.clear();
        player.draw(&mut list);
        if !list.batches().is_empty() {
            frames = frame + 1;
        }
    }
    Err(ExportError::Refused(format!(
        "at {fps} fps the effect is longer than the limit of {} frames; lower \"fps\", or set \"frames\"",
        limits::BAKE_FRAMES
    )))
}

/// The settings for an animation: with no distortion layer, and with fewer frames in the same time if they ask for
/// more than browsers play in this `format`.
pub(crate) fn within_fps(
    asked: &ExportSettings,
    fastest: f64,
    format: &str,
    report: &mut Report,
) -> ExportSettings {
    let asked = ExportSettings { distortion_layer: false, ..asked.clone() };
    if asked.fps <= fastest {
        return asked;
    }
    report.note(format!(
        "browsers cannot play {format} faster than {fastest} fps, so the frame rate is lowered"
    ));
    let frames = asked.frames.map(|frames| (f64::from(frames) * fastest / asked.fps).floor().max(1.0));
    let fps = frames.zip(asked.frames).map_or(fastest, |(new, old)| new * asked.fps / f64::from(old));
    ExportSettings { fps: fps.min(fastest), frames: frames.map(|frames| frames as u32), ..asked }
}
