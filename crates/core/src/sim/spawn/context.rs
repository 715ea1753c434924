//! Adding a spawned particle to its pool.
//!
//! Each is pushed by itself, with the values that take branching code: its life, its place on the
//! shape, and what it inherits. The rest is worked out in SIMD, for all the new particles of a tile at once.

use fearless_simd::Level;
use glam::Vec3;

use super::initialize::{Initializer, SpawnBatch};
use super::values::SpawnValues;
use crate::math::dispatch;
use crate::model::{Align, Heading, Space};
use crate::plan::{EmitterPlan, MAX_LIFE_TICKS, SpawnSlot};
use crate::pool::{Column, Columns, Lanes, Pool, TILE};
use crate::sim::{Scope, hold, pattern};
use crate::transform::Factors;

/// One particle to spawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpawnRequest {
    /// When in the tick, from 0 to 1.
    pub(crate) moment: f32,
    /// The source of all its randomness.
    pub(crate) key: u32,
    pub(crate) slot: SpawnSlot,
    pub(crate) life_scale: f32,
}

/// What a parent particle hands to the particles that it spawns in a sub-emitter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) tint: Vec3,
    /// The greatest width that the child is to have.
    pub(crate) width: Option<f32>,
    /// The parent's key, which tells its children's ribbon from the others.
    pub(crate) ribbon: u32,
}

/// What all of an emitter's spawns in one tick have in common.
pub(crate) struct SpawnContext<'a> {
    scope: &'a Scope<'a>,
    pub(super) emitter: &'a EmitterPlan,
    factors: &'a Factors,
    values: SpawnValues,
    /// If the values change within the tick, the moment that they are for. It is NaN until the first spawn.
    moment: Option<f32>,
    /// The most particles that the pool may have.
    pub(crate) capacity: usize,
    /// How many the emitter has spawned: the next id.
    spawned: &'a mut u64,
    level: Level,
}

impl<'a> SpawnContext<'a> {
    #[inline(always)]
    pub(crate) fn new(
        scope: &'a Scope<'a>,
        emitter: &'a EmitterPlan,
        factors: &'a Factors,
        spawned: &'a mut u64,
        level: Level,
    ) -> Self {
        let values = SpawnValues::steady(scope, emitter, factors);
        let moment = (!SpawnValues::are_steady(scope, emitter)).then_some(f32::NAN);
        Self { scope, emitter, factors, values, moment, capacity: emitter.capacity, spawned, level }
    }

    /// Has every spawn read its keys and paths at this moment, in place of its own.
    pub(crate) fn fix_moment(&mut self, moment: f32) {
        if self.moment.take().is_some() {
            self.values = SpawnValues::at(self.scope, self.emitter, self.factors, moment);
        }
    }

    /// Adds a particle, which is not whole until [`Self::initialize`] has been called.
    #[inline]
    pub(crate) fn push(
        &mut self,
        pool: &mut Pool,
        batch: &mut SpawnBatch,
        request: &SpawnRequest,
        inherited: Option<&Inherited>,
    ) {
        // A batch shares one set of values.
        if self.moment.is_some_and(|moment| moment != request.moment) {
            self.initialize(pool, batch);
            self.moment = Some(request.moment);
            self.values = SpawnValues::at(self.scope, self.emitter, self.factors, request.moment);
        }
        let plan = &self.emitter.spawn;
        let key = f32::from_bits(request.key);
        let lane = pool.len() % TILE;
        let life =
            (plan.life.sample(key) * self.values.life * request.life_scale).clamp(1e-3, MAX_LIFE_TICKS);
        let mut row = pool.push();
        row.set(Column::Age, -request.moment);
        row.set(Column::Life, life);
        row.set(Column::Key, key);
        row.set(Column::Serial, f32::from_bits(*self.spawned as u32));
        row.set(Column::DeathAge, life);
        row.set_if_present(Column::Culled, 0.0);
        row.set_if_present(
            Column::Ribbon,
            f32::from_bits(inherited.map_or(self.values.ribbon, |inherited| inherited.ribbon)),
        );
        row.set_if_present(Column::TrailTiles, 0.0);
        row.set_if_present(Column::Spin, 0.0);
        row.set_if_present(Column::RibbonTiles, 0.0);
        if let Some(fraction) = self.emitter.life_hold {
            hold::begin(&mut row, fraction);
        }
        if let Some(pattern) = &self.emitter.pattern {
            pattern::initialize(pattern, &mut row);
        }
        *self.spawned += 1;

        batch.members |= 1 << lane;
        if plan.band().is_none() && (!plan.shape.is_point() || plan.shape.steps.is_some()) {
            self.sample(batch, lane, request);
        }
        if let Some(inherited) = inherited {
            inherit(pool, batch, lane, inherited);
        }
        // A batch shares one rotation, but each spawn of a turning effect has its own.
        if lane == TILE - 1 || self.values.transform.is_turning() {
            self.initialize(pool, batch);
        }
    }

    #[inline(never)]
    fn sample(&self, batch: &mut SpawnBatch, lane: usize, request: &SpawnRequest) {
        let plan = &self.emitter.spawn;
        if plan.shape.is_point() {
            batch.along[lane] = plan.shape.even(request.slot, plan.angle.width >= 360.0).unwrap_or(0.0);
            return;
        }
        let (offset, outward) = plan.shape.sample(request.key, request.slot, self.values.time);
        set_lane(&mut batch.offset, lane, offset * self.values.scale);
        set_lane(&mut batch.outward, lane, outward);
        if plan.heading == Heading::Relative {
            set_lane(&mut batch.sideways, lane, plan.shape.sideways(outward));
        }
    }

    /// Gives the rest of their values to the particles that have been pushed, which are in the pool's last tile.
    #[inline(never)]
    pub(crate) fn initialize(&self, pool: &mut Pool, batch: &mut SpawnBatch) {
        if batch.members == 0 {
            return;
        }
        let frame = self.values.transform.at(-pool.row(pool.len() - 1).get(Column::Age));
        // These columns exist only once a particle needs them.
        if self.values.size != 1.0 {
            pool.require(Column::Scale);
        }
        let (align, space) = (self.emitter.look.align, self.emitter.space);
        if align == Align::Heading || (align == Align::None && space == Space::Flat && frame.angles.x != 0.0)
        {
            pool.require(Column::Rotation);
        }
        let mut initializer =
            Initializer { emitter: self.emitter, values: &self.values, frame: &frame, batch };
        let (tile, layout) = pool.last_tile();
        match space {
            Space::Flat => {
                dispatch!(self.level, simd => initializer.initialize::<_, 2>(Lanes { simd, tile, layout }));
            }
            Space::Deep => {
                dispatch!(self.level, simd => initializer.initialize::<_, 3>(Lanes { simd, tile, layout }));
            }
        }
        (batch.members, batch.has_parent) = (0, 0);
    }
}

fn inherit(pool: &mut Pool, batch: &mut SpawnBatch, lane: usize, inherited: &Inherited) {
    batch.has_parent |= 1 << lane;
    set_lane(&mut batch.position, lane, inherited.position);
    set_lane(&mut batch.velocity, lane, inherited.velocity);
    set_lane(&mut batch.tint, lane, inherited.tint);
    batch.width[lane] = inherited.width.unwrap_or(-1.0);
    if inherited.width.is_some() {
        pool.require(Column::Scale);
    }
    if inherited.tint != Vec3::ONE {
        pool.require(Column::Tint);
    }
}

fn set_lane(lines: &mut [[f32; TILE]; 3], lane: usize, value: Vec3) {
    for (line, axis) in lines.iter_mut().zip(value.to_array()) {
        line[lane] = axis;
    }
}
