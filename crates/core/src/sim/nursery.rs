//! The births that are due in a tick: gathered, put in order of time, and fitted to the capacity.

use glam::Vec3;

use super::Allowance;
use super::birth::{Birth, Cradle};
use super::clock::Run;
use super::launch::Brood;
use super::pool::{Column, Columns, Pool};
use crate::plan::{EmitterPlan, Share};
use crate::random::derive;
use crate::time::TICK_SECONDS;

/// What a parent particle, or a game, hands to the particles that it gives birth to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heritage {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) tint: Vec3,
    /// The greatest width that the child is to have.
    pub(crate) width: Option<f32>,
    /// The parent's key, which tells its children's ribbon from the others.
    pub(crate) strand: u32,
}

/// Births that parents have asked of an emitter in this tick.
#[derive(Clone, Default)]
pub(crate) struct Inbox {
    requests: Vec<(Run, Heritage)>,
    births: usize,
    refused: u64,
    /// How many births parents have asked for since a budget last took note.
    pub(super) asked: u64,
    /// The share of a birth that the emitter has earned under a budget.
    pub(super) credit: f32,
}

impl Inbox {
    /// How many more births it takes, for an emitter of this capacity.
    pub(crate) fn room(&self, capacity: usize) -> usize {
        capacity.saturating_sub(self.births)
    }

    pub(crate) fn refuse(&mut self, births: u64) {
        self.refused += births;
    }

    pub(crate) fn push(&mut self, run: Run, heritage: Heritage, capacity: usize) {
        if self.room(capacity) == 0 {
            self.refuse(run.count.into());
        } else if run.count > 0 {
            self.births += run.count as usize;
            self.requests.push((run, heritage));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.requests.is_empty() && self.refused == 0
    }

    pub(crate) fn clear(&mut self) {
        self.requests.clear();
        (self.births, self.refused) = (0, 0);
    }
}

/// Working memory for one emitter's births.
#[derive(Default)]
pub(crate) struct Nursery {
    /// Each with its place in the order of asking, which settles ties, and its request in the inbox.
    due: Vec<(Birth, u32, Option<u32>)>,
    /// When in the tick each dying row dies.
    deaths: Vec<(f32, usize)>,
    refused: u64,
    brood: Brood,
}

impl Nursery {
    /// Notes a run of births. No tick takes more than the capacity, which bounds the work.
    #[inline]
    pub(crate) fn add(&mut self, run: Run, request: Option<u32>, emitter: &EmitterPlan) {
        let taken = run.count.min(emitter.capacity.saturating_sub(self.due.len()) as u32);
        self.refused += u64::from(run.count - taken);
        // Lives shorter than a tick make room all through it, so those that are taken are spread over it.
        let step = if taken < run.count && emitter.longest_life < f64::from(TICK_SECONDS) {
            run.count / taken.max(1)
        } else {
            1
        };
        let first = if emitter.recycles || step > 1 { run.count - taken * step } else { 0 };
        for place in (0..taken).map(|nth| first + (nth + 1) * step - 1) {
            let index = run.first_index.wrapping_add(place);
            let birth = Birth {
                moment: (run.moment + run.gap * f64::from(place)).min(1.0) as f32,
                key: derive(run.key, index),
                life_scale: run.life_scale,
                share: Share { index, of: if run.is_burst { run.count } else { 0 } },
            };
            self.due.push((birth, self.due.len() as u32, request));
        }
    }

    /// Makes the particles, and gives how many births there was no room for.
    pub(crate) fn deliver(
        &mut self,
        inbox: &mut Inbox,
        cradle: &mut Cradle<'_>,
        pool: &mut Pool,
        allowance: &mut Allowance,
    ) -> u64 {
        let emitter = cradle.emitter;
        for (request, (run, _)) in inbox.requests.iter().enumerate() {
            self.add(*run, Some(request as u32), emitter);
        }
        self.due.sort_unstable_by(|a, b| a.0.moment.total_cmp(&b.0.moment).then(a.1.cmp(&b.1)));
        pool.reserve(self.due.len());
        self.deaths.clear();
        if pool.alive + self.due.len() > emitter.capacity {
            let moments =
                pool.rows().map(|(index, row)| (row.get(Column::End) - row.get(Column::Age), index));
            self.deaths.extend(moments.filter(|&(moment, _)| moment > 0.0 && moment <= 1.0));
            self.deaths.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
        let (mut deaths, mut oldest) = (self.deaths.iter().peekable(), 0);
        inbox.asked += inbox.births as u64;
        for (mut birth, _, request) in self.due.drain(..) {
            if !allowance.admits(&mut inbox.credit) {
                continue;
            }
            birth.life_scale *= allowance.life;
            while let Some(&(_, index)) = deaths.next_if(|death| death.0 <= birth.moment) {
                // A recycled row has given up its place already.
                pool.alive -= usize::from(!pool.row(index).is_silent());
            }
            if pool.alive >= emitter.capacity
                && !(emitter.recycles && recycle(pool, &mut oldest, birth.moment))
            {
                self.refused += 1;
                allowance.room += 1;
                continue;
            }
            let heritage = request.map(|request| &inbox.requests[request as usize].1);
            cradle.enrol(pool, &mut self.brood, &birth, heritage);
            pool.alive += 1;
        }
        cradle.launch(pool, &mut self.brood);
        let refused = std::mem::take(&mut self.refused) + inbox.refused;
        inbox.clear();
        refused
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.due.is_empty() && self.refused == 0
    }
}

/// Ends the oldest particle that is alive at `moment`, searching on from row `oldest`.
fn recycle(pool: &mut Pool, oldest: &mut usize, moment: f32) -> bool {
    while *oldest < pool.len() {
        let mut row = pool.row_mut(*oldest);
        *oldest += 1;
        let age = row.get(Column::Age);
        if moment < row.get(Column::End) - age {
            row.set(Column::End, age + moment);
            row.set(Column::Silent, 1.0);
            pool.alive -= 1;
            return true;
        }
    }
    false
}
