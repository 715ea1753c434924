//! Adjusts an effect so that it repeats exactly.
//!
//! A particle depends only on its birth key and its age, and births can be told to use the same keys
//! again. What remains is to fit a whole number of every rhythm in the effect into the period.

mod choreography;
mod obstacle;

use std::any::Any;

use sparkloom_core::model::{
    Burst, Emission, Emitter, ForceKind, Keys, Pattern, PatternKind, Playback, Range, Spacing, Track, Uv,
};
use sparkloom_core::param::{Record, SlotMut, walk_mut};
use sparkloom_core::time::TICK;
use sparkloom_core::{Effect, Images, Plan, TICKS_PER_SECOND, limits};

use crate::Report;
use crate::error::{ExportError, Result};
use crate::measures::number;
use choreography::Lasting;
pub(super) use choreography::has_intro;
pub(crate) use obstacle::obstacle;

/// How much of an endless effect is baked, unless the settings say.
pub(super) const DEFAULT_SECONDS: f64 = 2.0;
/// A slower rhythm than this is sped up rather than waited for.
const LONGEST_NATURAL_PERIOD: f64 = 20.0;
/// The shortest time that the model allows for a duration or between bursts.
const MIN_DURATION: f64 = 0.001;

/// The period that changes an effect least: a whole number of its slowest rhythm, near the usual length.
pub(crate) fn natural_period(effect: &Effect) -> f64 {
    let lasting = Lasting::of(effect);
    let rhythms = effect.emitters.iter().filter(|emitter| lasting.holds(emitter.group.as_deref())).flat_map(
        |emitter| {
            let emission = &emitter.emission;
            let bursts = emission.bursts.iter().filter(|burst| is_endless(emission, burst));
            let turn = emitter.pattern.as_ref().map(|pattern| round_trip(pattern) / pattern.speed.abs());
            bursts.filter_map(|burst| burst.every).chain(cycle(emission)).chain(turn)
        },
    );
    let slowest = rhythms
        .chain(choreography::rhythms(effect, &lasting))
        .filter(|&rhythm| rhythm <= LONGEST_NATURAL_PERIOD)
        .reduce(f64::max);
    slowest.map_or(DEFAULT_SECONDS, |rhythm| rhythm * repeats(DEFAULT_SECONDS, rhythm))
}

/// The effect as [`make_periodic`] adjusts it, and the seconds after which it repeats.
pub(crate) fn plan(
    effect: &Effect,
    images: &Images,
    ticks: u64,
    is_one_shot: bool,
    report: &mut Report,
) -> Result<(Plan, f64)> {
    let plan = Plan::new(&make_periodic(effect, ticks, is_one_shot, report), images)?;
    let warm_up = plan.warm_up() + settling_time(plan.effect(), ticks as f64 / TICKS_PER_SECOND);
    if warm_up > limits::PREWARM_SECONDS {
        return Err(ExportError::Refused(format!(
            "this effect cannot loop: it takes {} s to settle, and the limit of prewarm is {} s{}",
            number(warm_up),
            limits::PREWARM_SECONDS,
            obstacle(effect).map(|cause| format!("; also, {cause}")).unwrap_or_default(),
        )));
    }
    Ok((plan, warm_up))
}

/// How long after its warm-up an adjusted effect repeats: a sustain's first cycle carries on from its intro, and
/// so does the count of births in the `period` in which keys settle.
fn settling_time(effect: &Effect, period: f64) -> f64 {
    let keys = if choreography::settles_late(effect) { period } else { 0.0 };
    let sustains = effect.emitters.iter().filter_map(|emitter| emitter.emission.sustain.as_ref());
    sustains.map(|sustain| sustain.to - sustain.from).fold(keys, f64::max)
}

/// At a steady speed, births by distance are a rate, which can be fitted to the period like any other.
fn distance_to_rate(effect: &mut Effect) {
    let speed =
        effect.export.velocity.to_array()[..effect.space.axes()].iter().map(|x| x * x).sum::<f64>().sqrt();
    for index in 0..effect.emitters.len() {
        if effect.moves_by_itself(&effect.emitters[index]) {
            continue;
        }
        let scale: f64 = effect.groups_of(&effect.emitters[index]).map(|group| group.scale).product();
        let emission = &mut effect.emitters[index].emission;
        if speed * emission.per_distance > 0.0 && (emission.rate.is_steady() || emission.duration.is_none()) {
            let added = std::mem::take(&mut emission.per_distance) / scale * speed;
            emission.rate = emission.rate.at(0.0).map(|rate| rate + added).into();
        }
    }
}

/// The effect, adjusted to repeat every `ticks`, with a note for each adjustment.
///
/// Emitters that play once are repeated if `is_one_shot`; in an endless effect they are its intro.
fn make_periodic(effect: &Effect, ticks: u64, is_one_shot: bool, report: &mut Report) -> Effect {
    let mut effect = effect.clone();
    let period = ticks as f64 / TICKS_PER_SECOND;
    if is_one_shot {
        report.note(format!("the effect starts again every {} s, before it has ended", number(period)));
    }
    if is_one_shot && choreography::has_timeline(&effect) {
        choreography::play_each_period(&mut effect, period);
        return effect;
    }
    distance_to_rate(&mut effect);
    let (lasting, mut fitter) =
        (Lasting::of(&effect), LoopFitter { ticks, period, subject: String::new(), report });
    for index in 0..effect.emitters.len() {
        let emitter = &effect.emitters[index];
        if !effect.is_enabled(emitter) || !lasting.holds(emitter.group.as_deref()) {
            continue;
        }
        fitter.subject = format!("{:?}", emitter.name);
        if effect.stop_time(emitter.group.as_deref()).is_some() {
            fitter.note("stops when its group arrives, which is before the loop starts");
        } else {
            let walks = emitter.emission.per_distance > 0.0 && effect.moves_by_itself(emitter);
            fitter.emitter(&mut effect.emitters[index], is_one_shot, walks);
        }
    }
    fitter.timeline(&mut effect, &lasting);
    for (index, force) in effect
        .forces
        .iter_mut()
        .enumerate()
        .filter(|(_, force)| force.enabled && lasting.holds(force.group.as_deref()))
    {
        fitter.subject = format!("force {} ({})", index + 1, force.label());
        match &mut force.kind {
            ForceKind::Turbulence(turbulence) => fitter.noise(&mut turbulence.period),
            ForceKind::Wind(wind) if wind.gust > 0.0 => fitter.noise(&mut wind.period),
            _ => {}
        }
    }
    effect
}

/// Fits one part of an effect after another to the period.
struct LoopFitter<'a> {
    ticks: u64,
    period: f64,
    /// The part that notes are about.
    subject: String,
    report: &'a mut Report,
}

impl LoopFitter<'_> {
    /// `walks` is whether its own movement makes it spawn by distance.
    fn emitter(&mut self, emitter: &mut Emitter, is_one_shot: bool, walks: bool) {
        let steps = if emitter.shape.spacing == Spacing::Even { emitter.shape.steps } else { 1 };
        let is_held = emitter.effective_hold().is_some();
        if is_held {
            self.held(emitter);
        } else if let Some(ribbon) = &mut emitter.ribbon {
            self.scrolling(ribbon);
        }
        let emission = &mut emitter.emission;
        let goes_on = emission.duration.is_none()
            && (walks
                || !emission.rate.is_zero()
                || emission.bursts.iter().any(|burst| is_endless(emission, burst)));
        if let Some(pattern) = &mut emitter.pattern {
            if is_one_shot && emission.duration.take().is_some() {
                self.note("the pattern stays for the whole loop");
            }
            self.pattern(pattern, &mut emitter.life);
        } else if emission.rate.is_zero() && emission.bursts.is_empty() && !walks {
            // A child repeats because its parents do.
        } else if let Some(cycle) = cycle(emission) {
            self.cycles(emission, cycle, steps);
        } else if goes_on {
            self.stream(emission, steps);
        } else if is_one_shot {
            self.one_shot(emission);
        } else if !is_held {
            self.note("plays only once, and ends before the loop starts");
        }
    }

    /// A held particle outlives the loop, so all that follows its age must fit the period.
    fn held(&mut self, emitter: &mut Emitter) {
        self.scrolling(emitter);
        let tumble = emitter.tumble.iter_mut().flat_map(|tumble| [&mut tumble.x, &mut tumble.y]);
        let orbit = emitter.orbit.iter_mut().map(|orbit| &mut orbit.speed);
        for rate in tumble.chain(orbit).chain([&mut emitter.spin]) {
            *rate = self.rate("a rotation speed", "°/s", rate.mean(), 360.0).into();
        }
        if let Some(book) = emitter.look.flipbook.as_mut().filter(|book| book.play == Playback::Rate) {
            book.fps =
                self.rate("the flipbook's rate", "fps", book.fps.mean(), book.cell_count().into()).into();
        }
        if let Some(lightning) = emitter.beam.as_mut().and_then(|beam| beam.lightning.as_mut()) {
            lightning.rate = self.rate("the lightning's rate", "a second", lightning.rate, 1.0);
            let strikes = (lightning.rate * self.period).round().max(1.0) as u32;
            lightning.variations =
                lightning.variations.filter(|&own| strikes.is_multiple_of(own)).or(Some(strikes));
        }
    }

    /// Has every texture under a record scroll by a whole number of repeats in the period.
    fn scrolling(&mut self, record: &mut dyn Record) {
        walk_mut(record, &mut |_, _, slot| {
            if let SlotMut::Record(record) = slot
                && let Some(uv) = (*record as &mut dyn Any).downcast_mut::<Uv>()
            {
                for (scroll, _) in uv.scroll.iter_mut().zip(uv.wrap.repeats()).filter(|(_, repeats)| *repeats)
                {
                    *scroll = self.rate("a scroll", "textures a second", *scroll, 1.0);
                }
            }
        });
    }

    /// The nearest rate, of the same sign, that makes a whole number of `cycle`s in the period.
    fn rate(&mut self, what: &str, unit: &str, rate: f64, cycle: f64) -> f64 {
        if rate == 0.0 {
            return 0.0;
        }
        let slowest = cycle / self.period;
        self.change(what, unit, rate, (repeats(rate.abs(), slowest) * slowest).copysign(rate))
    }

    /// An emitter without end becomes one that loops.
    fn stream(&mut self, emission: &mut Emission, steps: u32) {
        let all = std::mem::take(&mut emission.bursts);
        for mut burst in all {
            let Some(every) = burst.every.filter(|_| burst.times.is_none()) else {
                self.note(&format!(
                    "the burst at {} s does not repeat for ever, and is left out of the loop",
                    number(burst.time)
                ));
                continue;
            };
            let times = repeats(self.period, every).min((self.period / MIN_DURATION).floor());
            let every = self.change("the time between bursts", "s", every, self.period / times);
            (burst.time, burst.every, burst.times) = (burst.time % every, Some(every), Some(times as u32));
            emission.bursts.push(burst);
        }
        // With no duration to run over, these stay at their start.
        emission.rate = emission.rate.at(0.0).into();
        emission.life_scale = emission.life_scale.as_ref().map(|keys| Keys::through([(0.0, keys.at(0.0))]));
        self.whole_births(&mut emission.rate, self.period, steps);
        (emission.duration, emission.rest) = (Some(self.period), 0.0);
        (emission.r#loop, emission.variations) = (true, Some(1));
    }

    /// An emitter that repeats already does so a whole number of times in the period.
    fn cycles(&mut self, emission: &mut Emission, cycle: f64, steps: u32) {
        let (count, fitted) = self.whole_cycles("the cycle", cycle);
        stretch(emission, fitted / cycle);
        let emitting = if let Some(sustain) = &mut emission.sustain {
            sustain.from = snap_to_flicks(sustain.from * fitted / cycle);
            sustain.to = sustain.from + fitted;
            emission.duration = emission.duration.map(|duration| duration.max(sustain.to));
            fitted
        } else {
            fill_cycle(emission, fitted)
        };
        self.whole_births(&mut emission.rate, emitting, steps);
        emission.variations = variations(emission.variations, count);
    }

    /// How many times something that repeats in `cycle` is to do so in the period, and how long each then takes.
    fn whole_cycles(&mut self, what: &str, cycle: f64) -> (u64, f64) {
        let flicks = self.ticks * TICK as u64;
        let wanted = repeats(self.period, cycle).min((self.period / MIN_DURATION).floor()) as u64;
        // Only a divisor leaves no remainder to build up from loop to loop.
        let count = (1..=wanted).rev().find(|count| flicks.is_multiple_of(*count)).unwrap_or(1);
        (count, self.change(what, "s", cycle, self.period / count as f64))
    }

    /// An emitter that plays once plays once in each period.
    fn one_shot(&mut self, emission: &mut Emission) {
        let last =
            |burst: &Burst| burst.time + burst.every.unwrap_or(0.0) * f64::from(burst.times.unwrap_or(1) - 1);
        let bursts_end = emission.bursts.iter().map(last).fold(0.0, f64::max) + MIN_DURATION;
        let duration = *emission.duration.get_or_insert(bursts_end);
        for burst in emission.bursts.iter_mut().filter(|burst| burst.time == duration) {
            // In a loop, the end of one cycle belongs to the next.
            burst.time -= MIN_DURATION;
        }
        let fitted = self.change("the duration", "s", duration, duration.min(self.period));
        stretch(emission, fitted / duration);
        fill_cycle(emission, self.period);
        (emission.r#loop, emission.variations) = (true, Some(1));
    }

    /// Rounds a steady rate, so that the gap between births is no wider at the seam.
    fn whole_births(&mut self, rate: &mut Track, seconds: f64, steps: u32) {
        let mean = rate.mean_at(0.0);
        if !rate.is_steady() || mean <= 0.0 {
            return;
        }
        // A stream that walks along its shape must also come back to where it began.
        let unit = if mean * seconds * 2.0 >= steps.into() { steps.into() } else { 1.0 };
        let births = repeats(mean * seconds, unit) * unit;
        self.change(
            &format!("to spawn exactly {births} per cycle, the rate"),
            "a second",
            mean,
            births / seconds,
        );
        // The last birth falls on the very end of the cycle; a hair more keeps it inside.
        *rate = rate.scaled((births + 1e-3) / seconds / mean);
    }

    fn pattern(&mut self, pattern: &mut Pattern, life: &mut Range) {
        if pattern.speed != 0.0 {
            let slowest = round_trip(pattern) / self.period;
            let speed = (repeats(pattern.speed.abs(), slowest) * slowest).copysign(pattern.speed);
            if speed / pattern.speed > 2.0 {
                let (factor, seconds) = (speed / pattern.speed, round_trip(pattern) / pattern.speed.abs());
                self.report.warn(format!(
                    "{}: the pattern turns {factor:.0} times as fast as it should; it needs a loop of {} s",
                    self.subject,
                    number(seconds)
                ));
            }
            pattern.speed = self.change("the pattern's speed", "°/s", pattern.speed, speed);
        }
        if !life.is_fixed() {
            self.note("every particle of the pattern is given the same lifetime");
        }
        let fitted = self.period / repeats(self.period, life.mean());
        *life = self.change("the life", "s", life.mean(), fitted).into();
    }

    fn noise(&mut self, period: &mut f64) {
        if *period > self.period * 4.0 {
            self.note(&format!(
                "is frozen, as its period of {} s is far longer than the loop",
                number(*period)
            ));
            *period = 0.0;
        } else if *period > 0.0 {
            *period = self.change("the period", "s", *period, self.period / repeats(self.period, *period));
        }
    }

    /// Gives `new`, with a note if it is not what the effect had.
    fn change(&mut self, what: &str, unit: &str, old: f64, new: f64) -> f64 {
        if number(new) != number(old) {
            self.note(&format!("{what} is {} {unit}, not {}", number(new), number(old)));
        }
        new
    }

    fn note(&mut self, text: &str) {
        self.report.note(format!("{}: {text}", self.subject));
    }
}

/// After how many cycles the same particles come again, if the period has `count`. An effect's `own` is kept where it fits.
fn variations(own: Option<u32>, count: u64) -> Option<u32> {
    own.filter(|&own| count.is_multiple_of(own.into())).or(Some(count as u32))
}

/// The whole number of `part`s, at least one, that is nearest to `whole`.
fn repeats(whole: f64, part: f64) -> f64 {
    (whole / part).round().max(1.0)
}

/// The time in which an emitter repeats by itself, if it does.
fn cycle(emission: &Emission) -> Option<f64> {
    match &emission.sustain {
        Some(sustain) => Some(sustain.to - sustain.from),
        None => emission.duration.filter(|_| emission.r#loop).map(|duration| duration + emission.rest),
    }
}

fn is_endless(emission: &Emission, burst: &Burst) -> bool {
    emission.duration.is_none() && burst.every.is_some() && burst.times.is_none()
}

/// The degrees after which a pattern is as it began. A flock's birds differ in pace by quarters.
fn round_trip(pattern: &Pattern) -> f64 {
    if matches!(pattern.kind, PatternKind::Flock(_)) { 4.0 * 360.0 } else { 360.0 }
}

/// Multiplies an emitter's duration and the times of its bursts.
fn stretch(emission: &mut Emission, factor: f64) {
    emission.duration = emission.duration.map(|duration| (duration * factor).max(MIN_DURATION));
    for burst in &mut emission.bursts {
        burst.time *= factor;
        burst.every = burst.every.map(|every| (every * factor).max(MIN_DURATION));
    }
}

/// Makes the duration and the rest add up to exactly `cycle`, and gives the duration.
fn fill_cycle(emission: &mut Emission, cycle: f64) -> f64 {
    let duration = emission.duration.map_or(cycle, snap_to_flicks).min(cycle);
    (emission.duration, emission.rest) = (Some(duration), cycle - duration);
    duration
}

/// The nearest time that the simulation need not round.
fn snap_to_flicks(seconds: f64) -> f64 {
    let flicks_per_second = TICK as f64 * TICKS_PER_SECOND;
    (seconds * flicks_per_second).round() / flicks_per_second
}
