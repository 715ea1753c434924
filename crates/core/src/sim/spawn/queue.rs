//! The spawns that are due in a tick: gathered, put in order of time, and fitted to the capacity.
//!
//! Order matters in a full emitter. A particle that dies early in the tick makes room for one that
//! spawns later in it, and ids must not depend on which source was asked first.

use super::{Inherited, SpawnBatch, SpawnBudget, SpawnContext, SpawnRequest, SpawnRun};
use crate::plan::{EmitterPlan, SpawnSlot};
use crate::pool::{Column, Columns, Pool};
use crate::random::derive;
use crate::time::TICK_SECONDS;

/// Spawns that parent particles have requested of a sub-emitter in this tick.
#[derive(Clone, Default)]
pub(crate) struct SubEmitterRequests {
    runs: Vec<ParentRun>,
    /// How many spawns those hold.
    count: usize,
    refused: u64,
    /// How many spawns parents have requested since a budget last took note.
    pub(crate) recent_demand: u64,
}

#[derive(Clone)]
struct ParentRun {
    run: SpawnRun,
    inherited: Inherited,
}

impl SubEmitterRequests {
    /// How many more spawns it takes, for an emitter of this capacity.
    pub(crate) fn room(&self, capacity: usize) -> usize {
        capacity.saturating_sub(self.count)
    }

    pub(crate) fn refuse(&mut self, spawns: u64) {
        self.refused += spawns;
    }

    pub(crate) fn push(&mut self, run: SpawnRun, inherited: Inherited, capacity: usize) {
        if self.room(capacity) == 0 {
            self.refuse(run.count.into());
        } else if run.count > 0 {
            self.count += run.count as usize;
            self.runs.push(ParentRun { run, inherited });
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.refused == 0
    }

    pub(crate) fn clear(&mut self) {
        self.runs.clear();
        self.count = 0;
        self.refused = 0;
    }
}

/// Working memory for one emitter's spawns.
#[derive(Default)]
pub(crate) struct SpawnQueue {
    due: Vec<QueuedSpawn>,
    deaths: Vec<Death>,
    refused: u64,
    batch: SpawnBatch,
}

struct QueuedSpawn {
    request: SpawnRequest,
    /// Its place in the order of asking, which settles ties in time.
    sequence: u32,
    /// The index of its [`ParentRun`], if a parent requested it.
    parent_run: Option<u32>,
}

/// A particle that dies within the tick.
#[derive(Clone, Copy)]
struct Death {
    moment: f32,
    row: usize,
}

impl SpawnQueue {
    /// Queues a run of spawns. No tick takes more than the capacity, which bounds the work.
    #[inline]
    pub(crate) fn add(&mut self, run: SpawnRun, parent_run: Option<u32>, emitter: &EmitterPlan) {
        let taken = run.count.min(emitter.capacity.saturating_sub(self.due.len()) as u32);
        self.refused += u64::from(run.count - taken);
        // Lives shorter than a tick make room all through it, so those that are taken are spread over it.
        let step = if taken < run.count && emitter.longest_life < f64::from(TICK_SECONDS) {
            run.count / taken.max(1)
        } else {
            1
        };
        // In a recycling emitter the last of a run would replace the first, so only the last are taken.
        let first = if emitter.recycles || step > 1 { run.count - taken * step } else { 0 };
        for offset in (0..taken).map(|nth| first + (nth + 1) * step - 1) {
            let index = run.first_index.wrapping_add(offset);
            let request = SpawnRequest {
                moment: (run.moment + run.gap * f64::from(offset)).min(1.0) as f32,
                key: derive(run.key, index),
                life_scale: run.life_scale,
                slot: SpawnSlot { index, of: if run.is_burst { run.count } else { 0 } },
            };
            self.due.push(QueuedSpawn { request, sequence: self.due.len() as u32, parent_run });
        }
    }

    /// Spawns the particles, and gives how many there was no room for.
    pub(crate) fn flush(
        &mut self,
        requests: &mut SubEmitterRequests,
        context: &mut SpawnContext<'_>,
        pool: &mut Pool,
        budget: &mut SpawnBudget,
        credit: &mut f32,
    ) -> u64 {
        let emitter = context.emitter;
        for (index, parent) in requests.runs.iter().enumerate() {
            self.add(parent.run, Some(index as u32), emitter);
        }
        requests.recent_demand += requests.count as u64;
        self.due.sort_unstable_by(|a, b| {
            a.request.moment.total_cmp(&b.request.moment).then(a.sequence.cmp(&b.sequence))
        });
        pool.reserve(self.due.len());
        self.deaths.clear();
        if pool.alive + self.due.len() > context.capacity {
            self.find_deaths(pool);
        }

        let mut deaths = self.deaths.iter().peekable();
        let mut oldest = 0;
        for QueuedSpawn { mut request, parent_run, .. } in self.due.drain(..) {
            if !budget.admits(credit) {
                continue;
            }
            request.life_scale *= budget.life;
            while let Some(death) = deaths.next_if(|death| death.moment <= request.moment) {
                // A recycled row has given up its place already.
                pool.alive -= usize::from(!pool.row(death.row).is_culled());
            }
            let has_room = pool.alive < context.capacity
                || (emitter.recycles && recycle(pool, &mut oldest, request.moment));
            if !has_room {
                self.refused += 1;
                budget.room += 1;
                continue;
            }
            let inherited = parent_run.map(|index| &requests.runs[index as usize].inherited);
            context.push(pool, &mut self.batch, &request, inherited);
            pool.alive += 1;
        }
        context.initialize(pool, &mut self.batch);
        let refused = std::mem::take(&mut self.refused) + requests.refused;
        requests.clear();
        refused
    }

    /// How many spawns are asked for, here and by parents.
    pub(crate) fn demand(&self, requests: &SubEmitterRequests) -> u64 {
        (self.due.len() + requests.count) as u64
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.due.is_empty() && self.refused == 0
    }

    /// Lists the particles that die within the tick, earliest first.
    fn find_deaths(&mut self, pool: &Pool) {
        for (index, row) in pool.rows() {
            let moment = row.get(Column::DeathAge) - row.get(Column::Age);
            if moment > 0.0 && moment <= 1.0 {
                self.deaths.push(Death { moment, row: index });
            }
        }
        self.deaths.sort_unstable_by(|a, b| a.moment.total_cmp(&b.moment));
    }
}

/// Ends the oldest particle that is alive at `moment`, searching on from row `oldest`.
fn recycle(pool: &mut Pool, oldest: &mut usize, moment: f32) -> bool {
    while *oldest < pool.len() {
        let mut row = pool.row_mut(*oldest);
        *oldest += 1;
        let age = row.get(Column::Age);
        if moment < row.get(Column::DeathAge) - age {
            row.set(Column::DeathAge, age + moment);
            row.set(Column::Culled, 1.0);
            pool.alive -= 1;
            return true;
        }
    }
    false
}
