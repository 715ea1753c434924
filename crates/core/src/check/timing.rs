//! How long an effect and each of its sub-effects last.

use super::order::{Order, ScopeIndex};
use crate::Problem;
use crate::limits;
use crate::model::{Animation, Burst, Child, Effect, Emitter, Trail, Trigger};
use crate::param::FieldPath;
use crate::time::{Flicks, flicks, seconds};
use crate::transform::EmitterInputs;

pub(crate) struct Timing {
    pub(crate) effect: Span,
    /// In the order of [`Order::sub_effects`].
    pub(crate) sub_effects: Vec<Span>,
    /// For each emitter, its longest life in seconds, with every input and key at its greatest.
    pub(crate) lives: Vec<f64>,
}

/// The timing of an effect or of one play of a sub-effect, in seconds from its start.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    /// By when all is gone that ends by itself.
    end: f64,
    /// If anything goes on until a stop, the longest that it lasts after one.
    outro: Option<f64>,
    /// By when it has reached its steady state.
    pub(crate) warm_up: f64,
    /// The longest that a particle and its descendants can last together.
    pub(crate) longest_chain: f64,
}

impl Span {
    /// By when all of it is gone; `None` if it goes on until it is stopped.
    pub(crate) fn length(&self) -> Option<f64> {
        self.outro.is_none().then_some(self.end)
    }

    /// By when all of it is gone, if it is stopped at this time.
    pub(super) fn length_if_stopped(&self, time: f64) -> f64 {
        self.outro.map_or(self.end, |outro| self.end.max(time + outro))
    }

    fn ends_by(&mut self, time: f64) {
        (self.end, self.warm_up) = (self.end.max(time), self.warm_up.max(time));
    }

    /// Takes in something that goes on until a stop, and for `outro` after it. `stop` is when its group's arrival does that.
    fn goes_on(&mut self, stop: Option<f64>, outro: f64) {
        match stop {
            Some(stop) => self.ends_by(stop + outro),
            None => self.outro = Some(self.outro.unwrap_or(0.0).max(outro)),
        }
    }
}

impl Timing {
    /// Refuses a link that would start endless plays.
    pub(super) fn of(effect: &Effect, order: &Order) -> Result<Self, Problem> {
        let life = |emitter: &Emitter| {
            (emitter.longest_life() * EmitterInputs::new(effect, emitter).greatest_life_factor)
                .min(limits::SECONDS)
        };
        let mut timing = Self {
            effect: Span::default(),
            sub_effects: vec![Span::default(); order.sub_effects.len()],
            lives: effect.emitters.iter().map(life).collect(),
        };
        for scope in order.all_scopes().rev() {
            let mut span = timing.emitters(effect, order, scope)?;
            timing.add_events(effect, order, scope, &mut span);
            *scope.map_or(&mut timing.effect, |index| &mut timing.sub_effects[index]) = span;
        }
        Ok(timing)
    }

    fn emitters(&self, effect: &Effect, order: &Order, scope: ScopeIndex) -> Result<Span, Problem> {
        let (mut span, mut chains) = (Span::default(), vec![0.0; effect.emitters.len()]);
        for index in
            order.emitters_in(scope).rev().filter(|&index| effect.is_enabled(&effect.emitters[index]))
        {
            let (emitter, life) = (&effect.emitters[index], self.lives[index]);
            let mut chain = life + emitter.trail.as_ref().map_or(0.0, Trail::drain_seconds);
            for (number, link) in emitter.children.iter().enumerate() {
                let lasts = match order.played(effect, link.group.as_deref()) {
                    Some(played) => self.sub_effects[played].chain_through(link, life).ok_or_else(|| {
                        endless(link, &FieldPath::item("emitters", index).join("children").join(number))
                    })?,
                    None => life + effect.emitter_index(&link.emitter).map_or(0.0, |child| chains[child]),
                };
                chain = chain.max(lasts);
            }
            chains[index] = chain;
            span.add_emitter(effect, emitter, chain, scope.is_none());
        }
        Ok(span)
    }

    /// Takes in a scope's cues and arrivals, and the time that its keys take to settle.
    fn add_events(&self, effect: &Effect, order: &Order, scope: ScopeIndex, span: &mut Span) {
        let is_in =
            |group: Option<&str>| effect.are_groups_enabled(group) && order.scope_of(effect, group) == scope;
        for cue in effect.cues.iter().filter(|cue| is_in(cue.group.as_deref())) {
            span.ends_by(effect.group_delay(cue.group.as_deref()) + cue.time);
            if cue.every.is_some() {
                span.goes_on(effect.stop_time(cue.group.as_deref()), 0.0);
            }
        }
        let mut settled = 0.0;
        for (_, group) in order.groups_in(effect, scope) {
            let Some((path, arrival)) = group.path.as_ref().zip(effect.arrival(group)) else { continue };
            settled = f64::max(settled, if path.r#loop { arrival - path.duration } else { arrival });
            let Some(played) = order.played(effect, path.then.as_deref()) else { continue };
            let then = &self.sub_effects[played];
            span.ends_by(arrival + then.length_if_stopped(0.0));
            span.warm_up = span.warm_up.max(arrival + then.warm_up);
            if path.r#loop {
                span.goes_on(effect.stop_time(Some(&group.name)), then.length_if_stopped(0.0));
            }
            if let Some(outro) = then.outro {
                span.goes_on(None, outro);
            }
        }
        let own = effect.animations().filter(|&(group, _)| is_in(group));
        settled = own.map(|(_, animation)| settling_time(animation)).fold(settled, f64::max);
        if span.outro.is_some() && settled > 0.0 {
            span.warm_up = span.warm_up.max(settled + span.longest_chain);
        }
    }
}

impl Span {
    /// How long after a parent's birth the plays of this link may last; `None` if they never end.
    fn chain_through(&self, link: &Child, life: f64) -> Option<f64> {
        let (start, stop) = if link.on == Trigger::Birth { (0.0, life) } else { (life, 0.0) };
        Some(start + if link.attach { self.length_if_stopped(stop) } else { self.length()? })
    }

    /// `chain` is how long one of its particles lasts, with all descendants.
    fn add_emitter(&mut self, effect: &Effect, emitter: &Emitter, chain: f64, may_prewarm: bool) {
        let (emission, group) = (&emitter.emission, emitter.group.as_deref());
        let stop = effect.stop_time(group);
        if emitter.effective_hold().is_some() {
            self.goes_on(stop, chain);
        }
        if !is_continuous(emitter) && emission.bursts.is_empty() {
            return;
        }
        let prewarm = if may_prewarm { flicks(emission.prewarm) } else { 0 };
        let start = flicks(emission.delay) + flicks(effect.group_delay(group)) - prewarm;
        self.longest_chain = self.longest_chain.max(chain);
        if let Some(last) = last_birth(emitter) {
            return self.ends_by(seconds(start + last) + chain);
        }
        let sustain = emission.sustain.as_ref().filter(|_| emitter.pattern.is_none());
        let (intro, outro) = sustain.map_or((0, 0), |sustain| {
            let end = emission.duration.map(flicks).or(last_burst(&emission.bursts)).unwrap_or(0);
            (flicks(sustain.from), (end - flicks(sustain.to)).max(0))
        });
        self.warm_up = self.warm_up.max(seconds(start + intro) + chain);
        // A stop during an intro does not cut it short.
        if sustain.is_some() {
            self.end = self.end.max(seconds(start + intro + outro) + chain);
        }
        self.goes_on(stop, seconds(outro) + chain);
    }
}

fn endless(link: &Child, path: &FieldPath) -> Problem {
    let message = format!(
        "the group {:?} never ends, so its plays would pile up; give its emitters a \"duration\" and no \"life_hold\", or \"attach\" it",
        link.group.as_deref().unwrap_or_default()
    );
    Problem::new(&path.join("group"), message)
}

/// When the values of an animation stop changing, or begin to repeat.
fn settling_time(animation: &Animation) -> f64 {
    animation.delay + if animation.period().is_some() { 0.0 } else { animation.duration() }
}

impl Emitter {
    /// Whether it goes on until something stops it.
    #[doc(hidden)]
    pub fn is_endless(&self) -> bool {
        last_birth(self).is_none() || self.effective_hold().is_some()
    }
}

/// Whether something goes on all through its duration, not only at bursts.
fn is_continuous(emitter: &Emitter) -> bool {
    emitter.pattern.is_some() || !emitter.emission.rate.is_zero() || emitter.emission.per_distance > 0.0
}

/// The time after its delay from which it spawns nothing; `None` if it goes on until a stop.
fn last_birth(emitter: &Emitter) -> Option<Flicks> {
    let emission = &emitter.emission;
    let duration = emission.duration.map(flicks);
    if emission.sustain.is_some() || (emission.r#loop && duration.is_some()) {
        return None;
    }
    let bursts = last_burst(&emission.bursts).filter(|_| !is_continuous(emitter));
    duration.into_iter().chain(bursts).min()
}

/// `None` if one of them repeats for ever.
fn last_burst(bursts: &[Burst]) -> Option<Flicks> {
    let last = |burst: &Burst| {
        let repeats =
            burst.every.map_or(Some(0), |every| Some(flicks(every) * i64::from(burst.times? - 1)))?;
        Some(flicks(burst.time) + repeats)
    };
    bursts.iter().try_fold(0, |latest, burst| Some(last(burst)?.max(latest)))
}
