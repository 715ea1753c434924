//! How many particles each emitter can have alive at once.

use super::backend::{Backend, fallback};
use crate::Problem;
use crate::math::MAX_PIECES;
use crate::model::{Beam, Effect, Emission, Emitter, InputKind, Scaled, Strip, Trail, Trigger, affects};
use crate::param::FieldPath;
use crate::time::TICKS_PER_SECOND;

const TICK: f64 = 1.0 / TICKS_PER_SECOND;

/// The room that an effect's emitters need.
pub(crate) struct Capacities {
    /// For each emitter, the most that can be alive at once, where that can be known.
    pub(crate) peaks: Vec<Option<usize>>,
    /// For each emitter, the most that it is allowed. Those without a known peak share what is left.
    pub(crate) limits: Vec<usize>,
    /// For each emitter, what simulates it.
    pub(crate) backends: Vec<Backend>,
    /// A note for each emitter that is not on the backend that was asked for.
    pub(crate) fallbacks: Vec<Problem>,
}

impl Capacities {
    pub(crate) fn of(effect: &Effect, parents_first: &[usize], backend: Backend) -> Result<Self, Problem> {
        let mut bounds = vec![Some(SpawnBound::default()); effect.emitters.len()];
        let mut peaks = vec![None; effect.emitters.len()];
        let (mut backends, mut fallbacks) = (vec![backend; effect.emitters.len()], Vec::new());
        let mut on_cpu = Budget::new(Backend::Cpu, if backend == Backend::Gpu { " on the CPU" } else { "" });
        let mut in_all = Budget::new(backend, "");
        for &index in parents_first {
            let emitter = &effect.emitters[index];
            let bound = bounds[index].take().zip(own_bound(effect, emitter)).map(|(a, b)| a.plus(b));
            let peak =
                bound.as_ref().map(|bound| bound.within(longest_stay(emitter)).ceil()).filter(|peak| {
                    // Those that wait until the effect is stopped have no bound, unless their births do.
                    peak.is_finite() || emitter.effective_hold().is_none()
                });
            let capacity = emitter.capacity.map(f64::from);
            peaks[index] = match (peak, capacity) {
                (Some(peak), Some(capacity)) => Some(peak.min(capacity)),
                _ => peak.or(capacity),
            };
            if backend == Backend::Gpu {
                let fallback = fallback(effect, index, peak);
                backends[index] = if fallback.is_some() { Backend::Cpu } else { Backend::Gpu };
                fallbacks.extend(fallback);
            }
            let particles = peaks[index].map(|peak| peak * weight(emitter) as f64);
            if backends[index] == Backend::Cpu {
                on_cpu.take(index, particles)?;
            }
            in_all.take(index, particles)?;
            for link in &emitter.children {
                let Some(child) = effect.emitter_index(&link.emitter) else { continue };
                let fed = bound.as_ref().and_then(|bound| bound.through_link(emitter, link, peaks[index]?));
                bounds[child] = bounds[child].take().zip(fed).map(|(a, b)| a.plus(b));
            }
        }
        let share = |index: usize| match backends[index] {
            Backend::Cpu => on_cpu.share().min(in_all.share()),
            Backend::Gpu => in_all.share(),
        };
        let peaks: Vec<_> = peaks.into_iter().map(|peak| peak.map(|peak| peak as usize)).collect();
        let limits = (peaks.iter().zip(&effect.emitters).enumerate())
            .map(|(index, (peak, emitter))| match peak {
                None => share(index) / weight(emitter),
                Some(peak) if emitter.capacity.is_some() || backends[index] != Backend::Cpu => *peak,
                // A little spare, for a game that bursts again or emits by hand.
                Some(peak) => peak + share(index) / (16 * effect.emitters.len() * weight(emitter)),
            })
            .collect();
        Ok(Self { peaks, limits, backends, fallbacks })
    }
}

/// A limit on particles, and what has been asked of it.
struct Budget {
    limit: usize,
    /// What the limit is on, for messages.
    place: &'static str,
    taken: f64,
    /// Emitters with no known peak.
    open: usize,
}

impl Budget {
    fn new(backend: Backend, place: &'static str) -> Self {
        Self { limit: backend.limit(), place, taken: 0.0, open: 0 }
    }

    fn take(&mut self, emitter: usize, particles: Option<f64>) -> Result<(), Problem> {
        self.taken += particles.unwrap_or(0.0);
        self.open += usize::from(particles.is_none());
        let Self { limit, place, taken, .. } = *self;
        if taken <= limit as f64 {
            return Ok(());
        }
        let message = format!(
            "with this emitter the effect could have {taken:.0} particles alive at once{place}; the limit is {limit}. \
             Each point of a trail or beam counts as one, and a particle that collides with others as {BALL_WEIGHT}. \
             Lower a rate, count, life or trail length, or set a \"capacity\""
        );
        Err(Problem::new(&FieldPath::item("emitters", emitter), message))
    }

    /// What each emitter with no known peak may have.
    fn share(&self) -> usize {
        (self.limit - self.taken as usize) / self.open.max(1)
    }
}

/// What a particle that collides with others counts as, for the memory that its contacts can take.
const BALL_WEIGHT: usize = 8;

/// The most seconds for which a particle or its trail takes up room.
fn longest_stay(emitter: &Emitter) -> f64 {
    longest_life(emitter) + emitter.trail.as_ref().map_or(0.0, Trail::drain_seconds)
}

fn longest_life(emitter: &Emitter) -> f64 {
    if emitter.effective_hold().is_some() { f64::INFINITY } else { emitter.life.max() }
}

/// What one particle counts as: itself, and the points of its strips.
fn weight(emitter: &Emitter) -> usize {
    let is_ball = emitter.pattern.is_none() && emitter.body.as_ref().is_some_and(|body| body.mutual);
    let pieces = |strip: &Strip| if strip.smooth { MAX_PIECES } else { 1 };
    let trail = emitter
        .trail
        .as_ref()
        .map(|trail| (trail.length * TICKS_PER_SECOND).ceil() as usize * pieces(&trail.strip));
    let ribbon = emitter.ribbon.as_ref().map(|ribbon| pieces(&ribbon.strip) - 1);
    let beam = emitter.beam.as_ref().map(Beam::points);
    [trail, ribbon, beam].into_iter().flatten().sum::<usize>() + if is_ball { BALL_WEIGHT } else { 1 }
}

/// A bound on births: in any `w` seconds there are at most `min(total, at_once + per_second × w)`.
#[derive(Clone, Copy, Default)]
struct SpawnBound {
    at_once: f64,
    per_second: f64,
    total: f64,
}

impl SpawnBound {
    fn within(&self, seconds: f64) -> f64 {
        // With no rate, an endless span must not make the product NaN.
        self.total.min(self.at_once + if self.per_second > 0.0 { self.per_second * seconds } else { 0.0 })
    }

    fn plus(self, other: Self) -> Self {
        Self {
            at_once: self.at_once + other.at_once,
            per_second: self.per_second + other.per_second,
            total: self.total + other.total,
        }
    }

    fn times(self, factor: f64) -> Self {
        if factor == 0.0 {
            return Self::default();
        }
        Self {
            at_once: self.at_once * factor,
            per_second: self.per_second * factor,
            total: self.total * factor,
        }
    }

    /// The births that these particles cause through one link.
    fn through_link(&self, parent: &Emitter, link: &crate::model::Child, alive: f64) -> Option<Self> {
        let count = link.count.max().ceil();
        let life = longest_life(parent);
        match link.on {
            Trigger::Hit => None,
            Trigger::Birth => Some(self.times(count)),
            // Colliders can end every life at once, however young.
            Trigger::Death => {
                let at_once = Some(self.within(life)).filter(|at_once| at_once.is_finite())?;
                Some(Self { at_once, ..*self }.times(count))
            }
            Trigger::Life => {
                let total = if parent.pattern.is_some() || life.is_infinite() {
                    f64::INFINITY
                } else {
                    self.total * life
                };
                let each_second = Self { at_once: 0.0, per_second: alive, total };
                Some(each_second.times(link.rate.max()).plus(Self { at_once: alive, ..Self::default() }))
            }
        }
    }
}

/// An emitter's births by itself; `None` if they depend on the game.
fn own_bound(effect: &Effect, emitter: &Emitter) -> Option<SpawnBound> {
    if let Some(pattern) = &emitter.pattern {
        let count = f64::from(pattern.count);
        return Some(SpawnBound { at_once: count, per_second: 0.0, total: count });
    }
    let is_scaled = effect.inputs.iter().any(|input| {
        affects(input.affects.as_deref(), &emitter.name)
            && matches!(&input.kind, InputKind::Number(number)
                if number.scales.iter().any(|scaled| matches!(scaled, Scaled::Rate | Scaled::Bursts | Scaled::Life)))
    });
    (!is_scaled && emitter.emission.per_distance == 0.0).then(|| emission_bound(&emitter.emission))
}

fn emission_bound(emission: &Emission) -> SpawnBound {
    let duration = emission.duration.unwrap_or(f64::INFINITY);
    let repeated = match &emission.sustain {
        Some(sustain) => Some((sustain.from..sustain.to, sustain.to - sustain.from)),
        None => {
            (emission.r#loop && duration.is_finite()).then_some((0.0..duration, duration + emission.rest))
        }
    };
    let rate = emission.rate.bounds().max().max(0.0);
    // One more than the integral covers rounding; a tick's worth covers a life that ends inside a tick.
    let stream = SpawnBound {
        at_once: 1.0 + rate * TICK,
        per_second: rate,
        total: if repeated.is_some() { f64::INFINITY } else { rate * duration + 1.0 },
    };
    let bursts = emission.bursts.iter().map(|burst| {
        let possible =
            burst.every.map_or(1.0, |every| ((duration - burst.time).max(0.0) / every).floor() + 1.0);
        let times = burst.times.map_or(possible, |times| possible.min(times.into()));
        let per_second = burst.every.map_or(0.0, f64::recip);
        let firings = match &repeated {
            Some((part, cycle)) if burst.every.is_some() || part.contains(&burst.time) => {
                let each_cycle = times.min((part.end - part.start) * per_second + 1.0);
                // Outside a sustain the repeats run at their own pace.
                let outside = if emission.sustain.is_some() { per_second } else { 0.0 };
                let per_second = (each_cycle / cycle).max(outside);
                SpawnBound { at_once: each_cycle + 1.0, per_second, total: f64::INFINITY }
            }
            _ => SpawnBound { at_once: 1.0, per_second, total: times },
        };
        firings.times(burst.count.max().ceil())
    });
    bursts.fold(if rate > 0.0 { stream } else { SpawnBound::default() }, SpawnBound::plus)
}
