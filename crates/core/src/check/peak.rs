//! How many particles each emitter can have alive at once.

use super::backend::{Backend, fallback};
use super::order::{Order, ScopeIndex};
use super::spawn_bound::{SpawnBound, longest_life};
use super::timing::Timing;
use crate::math::MAX_PIECES;
use crate::model::{Beam, Effect, Emitter, Strip, Trail};
use crate::param::FieldPath;
use crate::time::TICKS_PER_SECOND;
use crate::{Problem, limits};

/// What an emitter counts as in each play of a sub-effect, for its clock and the spare rows of its pool.
const PLAY_WEIGHT: usize = 32;
/// A play is retired this long after its last particle has died, at the most.
const RETIREMENT_SECONDS: f64 = 4.0 / TICKS_PER_SECOND;

/// The room that an effect's emitters need.
pub(crate) struct Capacities {
    /// One for each emitter.
    pub(crate) emitters: Vec<Room>,
    /// For each sub-effect, the most plays that it may have at once.
    pub(crate) plays: Vec<usize>,
    /// For each emitter, what simulates it.
    pub(crate) backends: Vec<Backend>,
    /// A note for each emitter that is not on the backend that was asked for.
    pub(crate) fallbacks: Vec<Problem>,
}

/// An emitter has one pool of particles, or in a sub-effect one for each play.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// The most that can be alive at once, in one pool and in all, where that can be known.
    pub(crate) pool_peak: Option<usize>,
    pub(crate) peak: Option<usize>,
    /// The most that it is allowed, in one pool and in all. Those without a known peak share what is left.
    pub(crate) pool_limit: usize,
    pub(crate) limit: usize,
}

/// What is known so far, as emitters are counted with parents first. `None` stands for an unknown number.
struct Census<'a> {
    effect: &'a Effect,
    order: &'a Order,
    timing: &'a Timing,
    /// For each emitter, the births that its parents cause in one pool.
    fed: Vec<Option<SpawnBound>>,
    /// For each emitter, the most alive in one pool.
    peaks: Vec<Option<f64>>,
    /// For each sub-effect, the most plays at once.
    plays: Vec<Option<f64>>,
}

impl Capacities {
    pub(crate) fn of(
        effect: &Effect,
        order: &Order,
        timing: &Timing,
        backend: Backend,
    ) -> Result<Self, Problem> {
        let count = effect.emitters.len();
        let mut census = Census {
            effect,
            order,
            timing,
            fed: vec![Some(SpawnBound::default()); count],
            peaks: vec![Some(0.0); count],
            plays: vec![Some(0.0); order.sub_effects.len()],
        };
        let (mut backends, mut fallbacks) = (vec![backend; count], Vec::new());
        let mut on_cpu = Budget::new(Backend::Cpu, if backend == Backend::Gpu { " on the CPU" } else { "" });
        let mut in_all = Budget::new(backend, "");
        for scope in order.all_scopes() {
            census.check_plays(scope)?;
            for index in order.emitters_in(scope) {
                let need = census.count_emitter(index);
                if backend == Backend::Gpu {
                    let fallback = fallback(effect, index, need);
                    backends[index] = if fallback.is_some() { Backend::Cpu } else { Backend::Gpu };
                    fallbacks.extend(fallback);
                }
                if backends[index] == Backend::Cpu {
                    on_cpu.take(index, census.weighed(index))?;
                }
                in_all.take(index, census.weighed(index))?;
            }
            census.count_arrivals(scope);
        }
        let mut plays = vec![limits::SUB_EFFECT_PLAYS; order.sub_effects.len()];
        let room = |(index, &backend): (usize, &Backend)| {
            let share =
                if backend == Backend::Cpu { on_cpu.share().min(in_all.share()) } else { in_all.share() };
            census.room(index, backend, share, &mut plays)
        };
        let emitters = backends.iter().enumerate().map(room).collect();
        Ok(Self { emitters, plays, backends, fallbacks })
    }
}

impl Census<'_> {
    fn plays_of(&self, scope: ScopeIndex) -> Option<f64> {
        scope.map_or(Some(1.0), |index| self.plays[index])
    }

    fn check_plays(&self, scope: ScopeIndex) -> Result<(), Problem> {
        let limit = limits::SUB_EFFECT_PLAYS;
        let Some((index, plays)) = scope.zip(self.plays_of(scope).filter(|&plays| plays > limit as f64))
        else {
            return Ok(());
        };
        let message = format!(
            "this sub-effect could be playing {plays:.0} times at once; the limit is {limit}. Shorten it, \
             or lower the rate or count of whatever triggers it"
        );
        Err(Problem::new(&FieldPath::item("groups", self.order.sub_effects[index]), message))
    }

    /// Counts an emitter, and what it starts. Gives its peak in one pool, before any capacity.
    fn count_emitter(&mut self, index: usize) -> Option<f64> {
        let (effect, emitter) = (self.effect, &self.effect.emitters[index]);
        if !effect.is_enabled(emitter) {
            return Some(0.0);
        }
        let bound = self.fed[index].zip(SpawnBound::own(effect, emitter)).map(|(a, b)| a.plus(b));
        let need = bound.map(|bound| bound.within(longest_stay(emitter)).ceil()).filter(|need| {
            // Those that wait until the effect is stopped have no bound, unless their births do.
            need.is_finite() || emitter.effective_hold().is_none()
        });
        let peak = need.into_iter().chain(emitter.capacity.map(f64::from)).reduce(f64::min);
        self.peaks[index] = peak;
        for link in &emitter.children {
            let fed = bound.and_then(|bound| bound.through_link(emitter, link, peak?));
            if let Some(child) = effect.emitter_index(&link.emitter) {
                self.fed[child] = self.fed[child].zip(fed).map(|(a, b)| a.plus(b));
            } else if let Some(played) = self.order.played(effect, link.group.as_deref()) {
                let stop = if link.attach { longest_life(emitter) } else { 0.0 };
                let lasts = self.timing.sub_effects[played].length_if_stopped(stop) + RETIREMENT_SECONDS;
                let plays = fed.map(|fed| fed.within(lasts).ceil()).filter(|plays| plays.is_finite());
                self.add_plays(played, plays, self.order.scopes[index]);
            }
        }
        need
    }

    fn count_arrivals(&mut self, scope: ScopeIndex) {
        for path in self.order.groups_in(self.effect, scope).filter_map(|(_, group)| group.path.as_ref()) {
            if let Some(played) = self.order.played(self.effect, path.then.as_deref()) {
                let length = self.timing.sub_effects[played].length();
                let at_once =
                    length.map(|length| ((length + RETIREMENT_SECONDS) / path.duration).ceil() + 1.0);
                self.add_plays(played, if path.r#loop { at_once } else { Some(1.0) }, scope);
            }
        }
    }

    /// Each play of `source` has so many plays of a sub-effect at once.
    fn add_plays(&mut self, sub_effect: usize, each: Option<f64>, source: ScopeIndex) {
        let added = each.zip(self.plays_of(source)).map(|(each, sources)| each * sources);
        self.plays[sub_effect] = self.plays[sub_effect].zip(added).map(|(a, b)| a + b);
    }

    /// What an emitter counts for against the limit on particles.
    fn weighed(&self, index: usize) -> Option<f64> {
        let scope = self.order.scopes[index];
        let each = self.peaks[index]? * weight(&self.effect.emitters[index]) as f64;
        Some((each + scope.map_or(0.0, |_| PLAY_WEIGHT as f64)) * self.plays_of(scope)?)
    }

    /// `share` is what an emitter with no known peak may have. This lowers the plays of its sub-effect to what fits.
    fn room(&self, index: usize, backend: Backend, share: usize, plays: &mut [usize]) -> Room {
        let (emitter, scope) = (&self.effect.emitters[index], self.order.scopes[index]);
        let (weight, pool_peak) = (weight(emitter), self.peaks[index].map(|peak| peak as usize));
        // A little spare, for a game that bursts again or emits by hand.
        let spare = share / (16 * self.effect.emitters.len());
        let Some(sub_effect) = scope else {
            let limit = match pool_peak {
                None => share / weight,
                Some(peak) if emitter.capacity.is_some() || backend != Backend::Cpu => peak,
                Some(peak) => peak + spare / weight,
            };
            return Room { pool_peak, peak: pool_peak, pool_limit: limit, limit };
        };
        let allowed = self.weighed(index).map_or(share, |need| need as usize + spare);
        let fitting = allowed / (pool_peak.unwrap_or(0) * weight + PLAY_WEIGHT);
        plays[sub_effect] = plays[sub_effect].min(fitting.max(1));
        let peak = pool_peak.zip(self.plays[sub_effect]).map(|(each, plays)| each * plays as usize);
        Room { pool_peak, peak, pool_limit: pool_peak.unwrap_or(allowed / weight), limit: allowed / weight }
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
