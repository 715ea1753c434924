//! From libGDX's counts, rates and lives to an emission.
//!
//! The engine works by frames, which is taken to be 60 times a second. Each frame first adds its time to the
//! cycle's timer, then reads the curves there, emits a whole frame's worth, and tops the count up to its minimum.
//! So the frame that crosses the duration emits in full, no birth reads a curve at its very start, and a
//! minimum count is a burst whenever particles have died.

use sparkloom_core::TICKS_PER_SECOND;
use sparkloom_core::model::{Burst, Emitter, Keys, Range, Track};

use super::scaled::Scaled;
use super::sections::{Sections, low, scaled};
use super::{BRIEF_FRAMES, FRAME, life_share};
use crate::curve;
use crate::error::Parsed;
use crate::import::count_or_stand_in;
use crate::report::Notes;

/// The most frames that topping up is followed for.
const MAX_FRAMES: usize = 1200;
/// More top-ups than this become a rate.
const MAX_BURSTS: usize = 32;

pub(super) fn read(
    sections: &Sections<'_>,
    is_continuous: bool,
    emitter: &mut Emitter,
    notes: &mut Notes<'_>,
) -> Parsed<()> {
    let mut seconds = |title: &str, range: Range| {
        notes.approximated_if(
            !range.is_fixed(),
            title,
            "libGDX picks a random value for each cycle; the average is used",
        );
        range.mean() / 1000.0
    };
    let delay = seconds("Delay", sections.optional("Delay", low)?.unwrap_or_default()).max(0.0);
    let written = seconds("Duration", sections.required("Duration", low)?).max(0.001);
    let (least, most) =
        sections.required("Count", |fields| Ok((fields.number("min")?, fields.required("max")?)))?;
    let rate = sections.required("Emission", scaled)?;
    let rate = Scaled { low: rate.low.map(f64::trunc), high: rate.high.map(f64::trunc), ..rate };
    let (life, is_independent) =
        sections.required("Life", |fields| Ok((scaled(fields)?, fields.switch("independent")?)))?;

    let never_rests = is_continuous && delay == 0.0;
    // Its timer counts whole milliseconds.
    let frames = ((written * 1000.0 - 1e-6).ceil() / 1000.0 / FRAME - 1e-6).ceil();
    let is_brief = frames <= BRIEF_FRAMES;
    let duration = if is_brief && !never_rests { frames * FRAME } else { written };
    // The simulation reads a curve in the middle of a tick, and the engine at the end of a frame.
    let retimed = |curve: Scaled| {
        if is_brief || least >= 1.0 {
            curve.retimed(|t| (t * written - FRAME / 2.0) / duration)
        } else {
            curve
        }
        .track()
    };
    emitter.emission.rate = retimed(rate);
    set_life(emitter, &retimed(life).scaled(0.001), is_independent, notes);
    shorten_life(sections, emitter, notes)?;

    let own_count = curve::mean(|t| emitter.emission.rate.mean_at(t)) * emitter.life.max();
    let most = count_or_stand_in(most, Some(least.max(own_count)), "Count", notes);
    emitter.capacity = Some(most as u32);
    let emission = &mut emitter.emission;
    emission.delay = delay;
    if !(never_rests && emission.rate.is_steady() && emission.life_scale.is_none()) {
        emission.duration = Some(duration);
        emission.r#loop = is_continuous;
        emission.rest = if is_continuous { (delay + written - duration).max(0.0) } else { 0.0 };
    }
    top_up(emitter, least.min(most), never_rests, notes);
    Ok(())
}

fn set_life(emitter: &mut Emitter, life: &Track, is_independent: bool, notes: &mut Notes<'_>) {
    let longest =
        curve::moments().chain([0.0, 1.0]).max_by(|&a, &b| life.mean_at(a).total_cmp(&life.mean_at(b)));
    emitter.life = life.at(longest.unwrap_or(0.0)).map(|life| life.max(0.001));
    if !life.is_steady() {
        let share = curve::trace_one(&[], |t| (life.mean_at(t) / emitter.life.mean()).clamp(0.0, 1.0));
        emitter.emission.life_scale = Some(Keys::through(share));
    }
    notes.approximated_if(
        !is_independent && !emitter.life.is_fixed(),
        "Life",
        "in libGDX a cycle's particles share one random lifetime; here each has its own",
    );
}

fn shorten_life(sections: &Sections<'_>, emitter: &mut Emitter, notes: &mut Notes<'_>) -> Parsed<()> {
    if let Some(offset) = sections.optional("Life Offset", scaled)?.map(|offset| offset.track()) {
        let lived = curve::mean(|t| offset.mean_at(t)) / 1000.0;
        notes.approximated_if(
            lived > 0.0,
            "Life Offset",
            "lifetimes are shortened by the average offset, and play from their start",
        );
        emitter.life = emitter.life.map(|life| (life - lived.max(0.0)).max(0.001));
    }
    Ok(())
}

/// Adds the births that keep `least` particles alive, and the one that the engine always begins with.
fn top_up(emitter: &mut Emitter, least: f64, never_rests: bool, notes: &mut Notes<'_>) {
    let own_count = curve::mean(|t| emitter.emission.rate.mean_at(t) * life_share(&emitter.emission, t))
        * emitter.life.mean();
    let is_one_shot = emitter.emission.duration.is_some() && !emitter.emission.r#loop;
    let is_longer_than_followed =
        emitter.emission.duration.is_some_and(|duration| duration > MAX_FRAMES as f64 * FRAME);
    let first = |count: f64| Burst { count: count.into(), ..Burst::default() };
    if least < 1.0 {
        // A loop would repeat the first particle.
        let is_repeated = emitter.emission.r#loop;
        emitter.emission.bursts.extend((!is_repeated).then(|| first(1.0)));
    } else if (never_rests || is_longer_than_followed) && own_count < least {
        // Each death is made up for at once, as in a pool that is always full.
        let passes_minimum = own_count > 0.03 * least && emitter.capacity != Some(least as u32);
        notes.approximated_if(
            passes_minimum,
            "Count",
            "the count stays at its minimum, whereas libGDX exceeds it for a while",
        );
        emitter.capacity = Some(least as u32);
        emitter.emission.rate = Track::fixed(least * TICKS_PER_SECOND);
        emitter.emission.bursts.push(first(least));
    } else if emitter.emission.duration.is_none() || (is_longer_than_followed && is_one_shot) {
        emitter.emission.bursts.push(first(least));
    } else {
        let cycles = top_ups(emitter, least);
        let [opening, steady] = [&cycles[0], &cycles[cycles.len() - 1]];
        let total = |counts: &[f64]| counts.iter().sum::<f64>();
        let differs = (total(opening) - total(steady)).abs() > 0.1 * least;
        notes.approximated_if(
            differs,
            "Count",
            "the first cycle is topped up only as much as the later ones are",
        );
        add_births(emitter, steady, notes);
    }
}

/// For each cycle until they settle, how many particles each of its frames adds on average to reach `least`.
fn top_ups(emitter: &Emitter, least: f64) -> Vec<Vec<f64>> {
    let emission = &emitter.emission;
    let duration = emission.duration.unwrap_or(FRAME);
    let frames = ((duration / FRAME - 1e-6).ceil() as usize).clamp(1, MAX_FRAMES);
    let period = duration + emission.rest;
    let cycles = if emission.r#loop { (3.0 * emitter.life.max() / period).ceil() as usize + 1 } else { 1 };
    let most = emitter.capacity.map_or(f64::INFINITY, f64::from);
    // Each frame's births: when, how many, and their lives.
    let mut born: Vec<(f64, f64, Range)> = Vec::new();
    let mut frame = |cycle: usize, frame: usize| {
        let (now, t) = (
            cycle as f64 * period + frame as f64 * FRAME,
            ((frame as f64 + 0.5) * FRAME / duration).min(1.0),
        );
        born.retain(|(then, _, life)| now - then < life.max() - 1e-6);
        let surviving = |age: f64, life: &Range| ((life.max() - age) / (life.max() - life.min())).min(1.0);
        let alive: f64 = born.iter().map(|(then, count, life)| count * surviving(now - then, life)).sum();
        let own = (emission.rate.mean_at(t).max(0.0) * FRAME).min(most - alive);
        let added = (least - alive - own).max(0.0);
        let share = life_share(emission, t);
        born.push((now, own + added, emitter.life.map(|life| life * share)));
        added
    };
    let cycle = |cycle| (0..frames).map(|index| frame(cycle, index)).collect();
    (0..cycles.min(MAX_FRAMES / frames)).map(cycle).collect()
}

/// Adds each frame's count as a burst, or if there would be too many, the small ones as a rate.
fn add_births(emitter: &mut Emitter, counts: &[f64], notes: &mut Notes<'_>) {
    let emission = &mut emitter.emission;
    // Just inside its tick, a burst reads the life curve where the engine's frame does.
    let inside = if emission.life_scale.is_some() { 0.0001 } else { 0.0 };
    let mut owed = 0.0;
    let whole = counts.iter().map(|count| {
        let whole = (count + owed).round();
        owed += count - whole;
        whole
    });
    let mut bursts: Vec<_> = whole.enumerate().filter(|&(_, count)| count > 0.0).collect();
    if bursts.len() > MAX_BURSTS {
        notes.approximated("Count", "topping up to the minimum becomes a burst and a rate");
        bursts.retain(|&(frame, _)| frame == 0);
        let later = |t: f64| {
            let frames = (t * counts.len() as f64) as usize;
            let near =
                &counts[frames.saturating_sub(2).clamp(1, counts.len() - 1)..(frames + 3).min(counts.len())];
            near.iter().sum::<f64>() / near.len() as f64 / FRAME
        };
        let points = curve::trace_one(&[], |t| emission.rate.mean_at(t) + later(t));
        let peak = points.iter().map(|point| point.1).fold(1e-6, f64::max);
        let curve = Keys::through(points.into_iter().map(|(t, rate)| (t, rate / peak)));
        emission.rate = Track { curve: Some(curve), ..Track::fixed(peak) };
    }
    let burst = |(frame, count): (usize, f64)| Burst {
        time: frame as f64 * FRAME + inside,
        count: count.into(),
        ..Burst::default()
    };
    emission.bursts.extend(bursts.into_iter().map(burst));
}
