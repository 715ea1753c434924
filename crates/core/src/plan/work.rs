//! Bounding the work of one tick, for a preview that must keep answering whatever it plays.
//!
//! A tick cannot be interrupted, so its cost is bounded beforehand, by how many particles each emitter may have.
//! Games and bakes bound only their triangles.

use std::sync::Arc;

use super::{Compiled, EmitterPlan, ForceField, Plan};
use crate::math::{Isometry, MAX_PIECES};
use crate::{Backend, limits};

/// What a tick and its draw list may cost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WorkLimit {
    /// About so many nanoseconds of one core, in the worst case.
    pub nanoseconds: f64,
    /// What work on the GPU costs, as a multiple of the same on the CPU.
    pub gpu_cost: f64,
}

/// How one emitter is held to a [`WorkLimit`].
#[derive(Clone, Copy)]
pub(crate) struct Thinning {
    /// Multiplies its own rates and bursts.
    pub(crate) share: f32,
}

impl Plan {
    /// The same plan with fewer particles in its costliest emitters, if it could pass the limit.
    /// It must not have been cloned yet.
    #[doc(hidden)]
    pub fn within(mut self, limit: WorkLimit) -> Self {
        let plan = Arc::get_mut(&mut self.0).expect("a plan is limited before it is shared");
        plan.limit_plays(limit.nanoseconds);
        let emitters = &mut plan.emitters;
        let children: Vec<_> =
            emitters.iter().flat_map(|emitter| &emitter.sub_emitters).map(|link| link.emitter).collect();
        let cost = |emitter: &EmitterPlan| {
            emitter.particle_cost() * if emitter.backend == Backend::Gpu { limit.gpu_cost } else { 1.0 }
        };
        let demand =
            |emitter: &EmitterPlan| emitter.peak.unwrap_or(emitter.total_capacity) as f64 * cost(emitter);
        let allowed = fair_share(emitters.iter().map(demand), limit.nanoseconds);
        for (index, emitter) in emitters.iter_mut().enumerate() {
            if demand(emitter) > allowed {
                let is_child = children.contains(&index) || emitter.scope.is_some();
                emitter.hold_to((allowed / cost(emitter)).max(1.0) as usize, is_child);
            }
        }
        self
    }
}

impl Compiled {
    /// An emitter takes time in each play of its sub-effect, even with no particles.
    fn limit_plays(&mut self, nanoseconds: f64) {
        const EMITTER_NANOSECONDS: f64 = 1000.0;
        let each = nanoseconds / self.sub_effects.len() as f64;
        for sub_effect in &mut self.sub_effects {
            let own = &sub_effect.scope.emitters;
            let most = (each / (EMITTER_NANOSECONDS * own.len().max(1) as f64)).max(1.0) as usize;
            for &index in own.iter().filter(|_| most < sub_effect.max_plays) {
                let emitter = &mut self.emitters[index];
                if emitter.peak.zip(emitter.pool_peak).is_none_or(|(peak, each)| peak > each * most) {
                    emitter.thinning = Some(Thinning { share: 1.0 });
                }
            }
            sub_effect.max_plays = sub_effect.max_plays.min(most);
        }
    }
}

/// Lowers the capacity of the emitters whose meshes could pass [`limits::DRAWN_TRIANGLES`] between them.
/// Games and bakes do this too.
pub(super) fn limit_triangles(emitters: &mut [EmitterPlan]) {
    let demand = |emitter: &EmitterPlan| {
        Some(emitter.look.triangles()? as f64 * emitter.peak.unwrap_or(emitter.total_capacity) as f64)
    };
    let allowed = fair_share(emitters.iter().filter_map(demand), limits::DRAWN_TRIANGLES as f64);
    for emitter in emitters {
        let Some(triangles) = emitter.look.triangles() else { continue };
        let most = (allowed.min(limits::DRAWN_TRIANGLES as f64) / triangles as f64).max(1.0) as usize;
        emitter.limit_capacity(most);
        if let Some(peak) = emitter.peak.as_mut().filter(|peak| **peak > most) {
            (*peak, emitter.is_capped) = (most, true);
        }
    }
}

/// The most that any one demand can be given, if all must come out of `total`. Small demands are met in
/// full, and the large ones share the rest equally.
pub(crate) fn fair_share(demands: impl Iterator<Item = f64>, mut total: f64) -> f64 {
    let mut demands: Vec<_> = demands.collect();
    demands.sort_unstable_by(f64::total_cmp);
    for (served, &demand) in demands.iter().enumerate() {
        let share = total / (demands.len() - served) as f64;
        if demand > share {
            return share;
        }
        total -= demand;
    }
    f64::INFINITY
}

impl EmitterPlan {
    fn limit_capacity(&mut self, particles: usize) {
        self.capacity = self.capacity.min(particles);
        self.total_capacity = self.total_capacity.min(particles);
        self.pool_peak = self.pool_peak.map(|peak| peak.min(particles));
    }

    /// A stream is thinned evenly. A child is thinned with its parents already, and stops when it is full.
    fn hold_to(&mut self, particles: usize, is_child: bool) {
        let share = self.peak.filter(|_| !is_child).map_or(1.0, |peak| particles as f32 / peak as f32);
        self.thinning = Some(Thinning { share });
        self.limit_capacity(particles);
        self.peak = self.peak.map(|_| particles);
    }

    /// The nanoseconds that one particle can take in a tick in which it spawns, hits every collider, fires
    /// every link and is drawn. These are generous guesses: they need only be right to within a few times.
    pub(crate) fn particle_cost(&self) -> f64 {
        let force = |force: &super::ForcePlan| match force.field(&Isometry::IDENTITY, 0, 0) {
            ForceField::Turbulence { octaves, .. } => 25.0 * f64::from(octaves),
            _ => 5.0,
        };
        let look = &self.look;
        // A point of a strip costs more with an extension, and a smooth strip has more of them.
        let strip = |strip: &super::StripPlan, points: usize| {
            let each = if strip.surface.is_some() { 200.0 } else { 100.0 };
            each * (points * if strip.is_smooth { MAX_PIECES } else { 1 }) as f64
        };
        let trails = if look.drain_ticks().is_some() { 2 } else { 1 };
        let parts = [
            200.0,
            self.forces.iter().map(force).sum(),
            self.colliders.iter().map(|collider| collider.cost()).sum(),
            100.0 * self.sub_emitters.len() as f64,
            300.0 * self.sub_effects.len() as f64,
            if self.mount.is_some() || self.spawn.keys.is_some() { 1000.0 } else { 0.0 },
            if self.motion.flow.is_some() { 200.0 } else { 0.0 },
            look.trail.as_ref().map_or(0.0, |trail| strip(&trail.strip, trails * look.history())),
            look.ribbon.as_ref().map_or(0.0, |ribbon| strip(ribbon, 1) - 100.0),
            look.beam.as_ref().map_or(0.0, |beam| strip(&beam.strip, beam.points)),
            if look.surface.is_some() { 300.0 } else { 0.0 },
            if look.ribbon.is_some() || self.pattern.is_some() { 300.0 } else { 0.0 },
            if self.is_mutual() { 1500.0 } else { 0.0 },
        ];
        parts.iter().sum()
    }
}
