//! Godot's recorded export: the particles of each tick, for a script and our shader to replay.

mod batch;
mod recorder;
mod tracks;

use sparkloom_core::model::Space;
use sparkloom_core::{Effect, Images, Plan, TICKS_PER_SECOND};
use sparkloom_formats::{Exported, Recording};

use self::recorder::Recorder;
use crate::Report;
use crate::bake::{periodic, standing_note};
use crate::error::{ExportError, Result};
use crate::measures::number;
use crate::progress::Watcher;

/// The most that a recording's particles may take on a GPU. They are one texture of 4096 by 4096, which phones allow.
const MAX_BYTES: usize = 64 << 20;
const MAX_SECONDS: f64 = 600.0;

/// Which of an effect's ticks are recorded.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    /// The tick after the last, unless the effect has finished by then.
    end: usize,
    /// The tick that follows the last one.
    loop_start: Option<usize>,
}

/// The effect that a recording holds. An endless one is adjusted to repeat.
pub fn recorded_effect(effect: &Effect, images: &Images) -> Result<Effect> {
    Ok(plan(effect, images, &mut Report::default())?.0.effect().clone())
}

pub(crate) fn record(
    effect: &Effect,
    images: &Images,
    name: &str,
    report: &mut Report,
    watcher: &mut Watcher<'_>,
) -> Result<Exported> {
    let (plan, whole) = plan(effect, images, report)?;
    let without_intro = whole.loop_start.filter(|&start| start > 0).map(|first| Span { first, ..whole });
    for span in [whole].into_iter().chain(without_intro) {
        let Some(recorder) = play(&plan, span, watcher)? else { continue };
        let Some((index, words)) = recorder.pack() else { continue };
        let (description, images) = recorder.batches().describe();
        let memory = words.bytes.len() + images.iter().map(|image| image.bytes.len()).sum::<usize>();
        let exported = sparkloom_formats::export_recording(
            effect,
            &Recording { description, images, index, words },
            name,
        );
        let stored = exported.files.iter().map(|file| file.bytes.len()).sum();
        describe(&recorder, span, [stored, memory], report);
        return Ok(exported);
    }
    Err(too_large(&format!("more than {} MB of particles", MAX_BYTES >> 20)))
}

/// What to play, and all of it that is worth recording.
fn plan(effect: &Effect, images: &Images, report: &mut Report) -> Result<(Plan, Span)> {
    let (plan, settings) = (Plan::new(effect, images)?, &effect.export);
    let ticks = |seconds: f64| {
        if seconds > MAX_SECONDS {
            return Err(too_large(&format!("{} s, and the limit is {MAX_SECONDS} s", number(seconds))));
        }
        Ok((seconds * TICKS_PER_SECOND - 1e-6).ceil() as usize)
    };
    if let Some(length) = plan.length() {
        let span = Span { first: 0, end: ticks(length)? + 1, loop_start: settings.r#loop.then_some(0) };
        return Ok((plan, span));
    }
    let usual = || periodic::natural_period(plan.effect());
    let period = ticks(settings.frames.map_or_else(usual, |frames| f64::from(frames) / settings.fps))?.max(1);
    let (plan, warm_up) = periodic::plan(plan.effect(), images, period as u64, false, report)?;
    let start = ticks(warm_up)?;
    Ok((plan, Span { first: 0, end: start + period, loop_start: Some(start) }))
}

/// `None` if it is far too large.
fn play(plan: &Plan, span: Span, watcher: &mut Watcher<'_>) -> Result<Option<Recorder>> {
    let effect = plan.effect();
    let mut recorder = Recorder::new(plan, effect.space == Space::Deep, span);
    for take in 0..effect.export.seeds {
        if !recorder.add_take(effect.seed.wrapping_add(take), watcher)? {
            return Ok(None);
        }
    }
    Ok(Some(recorder))
}

fn describe(recorder: &Recorder, span: Span, [stored, memory]: [usize; 2], report: &mut Report) {
    let effect = recorder.batches().plan().effect();
    let seconds = |ticks: usize| number((ticks as f64 / TICKS_PER_SECOND * 100.0).round() / 100.0);
    let [stored, memory] =
        [stored, memory].map(|bytes| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20)));
    let seeds = if effect.export.seeds == 1 {
        String::new()
    } else {
        format!(" for each of {} seeds", effect.export.seeds)
    };
    let ticks = recorder.ticks();
    let looped =
        span.loop_start.map(|start| format!(", of which {} s loop", seconds(span.first + ticks - start)));
    report.note(format!(
        "the recording holds {} s{seeds}{}; it takes {stored} on disk and {memory} on the GPU",
        seconds(ticks),
        looped.unwrap_or_default()
    ));
    report.note(
        "a recording has no inputs or hits, and moves as a whole: a moving node leaves no particles behind"
            .to_owned(),
    );
    if span.first > 0 {
        report.note(format!(
            "its first {} s are left out to fit, so it starts already running",
            seconds(span.first)
        ));
    }
    if let Some(note) = standing_note(effect) {
        report.note(note);
    }
    if recorder.has_seam || (span.loop_start.is_some() && periodic::obstacle(effect).is_some()) {
        let cause = periodic::obstacle(effect).map(|cause| format!(": {cause}")).unwrap_or_default();
        report.warn(format!("the loop may have a seam, as this effect cannot repeat exactly{cause}"));
    }
    recorder.batches().shortfalls().iter().for_each(|shortfall| report.warn(shortfall.clone()));
}

fn too_large(size: &str) -> ExportError {
    ExportError::Refused(format!(
        "the recording would hold {size}. Use fewer seeds or a shorter loop (--seeds, --frames), or play the effect \
         with the add-on (--runtime), as a sheet (--baked) or with Godot's own particles"
    ))
}
