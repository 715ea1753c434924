//! What changes as one emitter plays: in the effect itself, or in one play of a sub-effect.

use super::command_log::{AcceptedRun, CommandLog};
use super::scope::Scope;
use super::spawn::{ClockInput, EmissionClock, SpawnRun, SubEmitterRequests};
use super::timeline::Timeline;
use crate::model::{SubEffectFacing, Trigger};
use crate::plan::{EmitterPlan, StripPlan};
use crate::pool::{Column, Columns, HOLE, Pool, TILE, prefetch_start};
use crate::random::derive;
use crate::time::TICK;
use crate::transform::Factors;

/// Pools up to this size get all of their memory at once. Larger ones grow, as a peak is only a bound.
const RESERVED_ROWS: usize = 1 << 16;

/// Its fields are in order of use, so that asking whether it has anything to do reads only two cache lines.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(crate) struct EmitterState {
    pub(crate) clock: EmissionClock,
    /// In the effect's own state for an emitter of a sub-effect, how many particles all of its plays have.
    pub(crate) alive_in_plays: usize,
    pub(crate) requests: SubEmitterRequests,
    pub(crate) pool: Pool,
    pub(crate) factors: Factors,
    /// Of the scope and the emitter together.
    pub(crate) seed: u32,
    /// How many have spawned, which is the next id.
    pub(crate) spawned: u64,
    /// How many spawns there was no room for.
    pub(crate) dropped: u64,
    /// The share of a spawn that it has earned under a budget.
    pub(crate) budget_credit: f32,
    /// The dead whose trails are still draining.
    pub(crate) draining: Pool,
    /// In place of the pool, if its particles are left to a GPU.
    pub(crate) log: CommandLog,
}

impl EmitterState {
    pub(super) fn new(emitter: &EmitterPlan) -> Self {
        Self { pool: empty_pool(emitter), ..Self::default() }
    }

    /// Goes back to before the first tick of its scope, keeping its memory.
    pub(super) fn reset(&mut self, emitter: &EmitterPlan, timeline: &Timeline, first_tick: i64) {
        self.clear();
        self.clock = EmissionClock::new(&emitter.schedule, (first_tick - 1) * TICK - timeline.start);
        self.seed = derive(timeline.key, emitter.seed);
        (self.spawned, self.dropped, self.requests.recent_demand) = (0, 0, 0);
        // Just short of a spawn, so that however thin a budget is, an emitter's first particle shows.
        self.budget_credit = 0.999;
    }

    /// Asks for all of it that a tick usually reads.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch_start(self, std::mem::offset_of!(Self, draining));
    }

    /// Whether a tick has nothing to spawn or move.
    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.clock.is_done && self.pool.len() == 0 && self.requests.is_empty()
    }

    /// Whether further ticks would change nothing.
    pub(super) fn is_exhausted(&self) -> bool {
        self.has_only_its_pool() && self.pool.len() == 0
    }

    /// About how much memory a copy takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.pool.bytes() + self.draining.bytes() + self.log.bytes()
    }

    /// Whether all that it could still show is in its pool.
    pub(crate) fn has_only_its_pool(&self) -> bool {
        self.clock.is_done && self.draining.len() == 0 && self.log.is_empty()
    }

    /// Removes every particle, and every birth that has been asked for.
    pub(crate) fn clear(&mut self) {
        self.pool.clear();
        self.draining.clear();
        self.requests.clear();
        self.alive_in_plays = 0;
        self.log = CommandLog::default();
    }

    /// Runs its clock for the scope's tick.
    #[inline]
    pub(crate) fn tick_clock(
        &mut self,
        scope: &Scope<'_>,
        emitter: &EmitterPlan,
        mut emit: impl FnMut(SpawnRun),
    ) {
        self.clock.tick(&ClockInput { scope, emitter, factors: &self.factors, seed: self.seed }, &mut emit);
    }

    /// Runs the clock of an emitter that is on the GPU, and gives the spawns that fall due and have room.
    pub(super) fn accept_gpu_spawns(&mut self, scope: &Scope<'_>, emitter: &EmitterPlan) -> Vec<AcceptedRun> {
        // Deaths are not known here, so where the room can run out, all who may be alive count as alive.
        let alive = match self.log.commands.front() {
            Some(oldest) if emitter.peak.is_none() => self.spawned - oldest.ids.start,
            _ => 0,
        };
        let mut room = (emitter.capacity as u64).saturating_sub(alive) as u32;
        let mut due = Vec::new();
        self.tick_clock(scope, emitter, |run| due.push(AcceptedRun { run, count: 0 }));
        for accepted in &mut due {
            accepted.count = accepted.run.count.min(room);
            room -= accepted.count;
            self.spawned += u64::from(accepted.count);
            self.dropped += u64::from(accepted.run.count - accepted.count);
        }
        due.retain(|accepted| accepted.count > 0);
        due
    }

    /// The id of the particle with this serial number. Nothing outlives 2³² later spawns in its own emitter.
    pub(crate) fn id(&self, serial: u32) -> u64 {
        self.spawned - u64::from((self.spawned as u32).wrapping_sub(serial))
    }

    /// The row of the particle with this id, if it took part in the latest tick. `hint` is tried first.
    pub(crate) fn row_of(&self, id: u64, hint: usize) -> Option<usize> {
        let id_at = |index: usize| {
            (index < self.pool.len()).then(|| self.id(self.pool.row(index).bits(Column::Serial)))
        };
        // Rows are in order of id, holes too.
        let (mut low, mut high) = if id_at(hint) == Some(id) { (hint, hint) } else { (0, self.pool.len()) };
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if id_at(middle) < Some(id) { (middle + 1, high) } else { (low, middle) };
        }
        (id_at(low) == Some(id) && self.pool.row(low).get(Column::Age) != HOLE).then_some(low)
    }
}

/// A pool with only the columns that its emitter needs.
fn empty_pool(emitter: &EmitterPlan) -> Pool {
    let mut pool = Pool::new(emitter.space.axes());
    let links_on = |trigger| emitter.sub_emitters.iter().any(|link| link.on == trigger);
    let needs_normal = emitter.sub_effects.iter().any(|link| link.turn == SubEffectFacing::Normal);
    let needs_hits = links_on(Trigger::Hit)
        || needs_normal
        || emitter.sub_effects.iter().any(|link| link.on == Trigger::Hit);
    let (keys, flows) = (emitter.spawn.keys.as_ref(), emitter.motion.flow.is_some());
    let is_tiled = |strip: &StripPlan| strip.tiles_per_length.is_some();
    let needs = [
        (Column::Aim, emitter.motion.is_aimed),
        (Column::Direction, emitter.look.points_along_velocity),
        (Column::Origin, emitter.motion.needs_origin()),
        (Column::PreviousAge, links_on(Trigger::Life)),
        (Column::Hit, needs_hits),
        (Column::HitPosition, needs_hits),
        (Column::HitNormal, needs_normal),
        (Column::Tint, keys.is_some_and(|keys| keys.color.is_some())),
        (Column::Opacity, keys.is_some_and(|keys| keys.alpha.is_some())),
        (Column::Spin, emitter.look.spins_by_speed()),
        (Column::FlowOffset, flows),
        (Column::FlowAngles, flows),
        (Column::FlowScale, flows),
        (Column::Radius, emitter.body.is_some()),
        (Column::BallIndex, emitter.is_mutual()),
        (Column::Acceleration, emitter.is_mutual() || !emitter.colliders.is_empty()),
        (Column::Culled, emitter.recycles),
        (Column::Phase, emitter.pattern.is_some()),
        (Column::Ribbon, emitter.look.ribbon.is_some()),
        (Column::HoldAge, emitter.life_hold.is_some()),
        (Column::Wait, emitter.life_hold.is_some()),
        (Column::TrailTiles, emitter.look.trail.as_ref().is_some_and(|trail| is_tiled(&trail.strip))),
        (Column::RibbonTiles, emitter.look.ribbon.as_ref().is_some_and(is_tiled)),
    ];
    for (column, _) in needs.into_iter().filter(|&(_, is_needed)| is_needed) {
        pool.require(column);
    }
    if emitter.recycles
        || emitter.pattern.is_some()
        || emitter.life_hold.is_some()
        || !emitter.colliders.is_empty()
    {
        pool.require_death_age();
    }
    pool.require_history(emitter.look.history());
    // Holes take up to an eighth of the rows, or a tile.
    pool.reserve(emitter.pool_peak.map_or(0, |peak| (peak + (peak / 7).max(TILE)).min(RESERVED_ROWS)));
    pool
}
