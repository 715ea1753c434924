//! A newborn's first values.
//!
//! Each birth is enrolled by itself, with what only it can tell: its life, its place on the shape and
//! what it inherits. The rest is worked out for all the newborns of a tile at once.

use fearless_simd::Level;
use glam::Vec3;

use super::launch::{Brood, Launcher};
use super::nursery::Heritage;
use super::path::Stride;
use super::pool::{Column, Columns, Lanes, Pool, TILE};
use super::{Factors, pattern};
use crate::limits;
use crate::math::dispatch;
use crate::model::{Align, Heading, Space};
use crate::plan::{EmitterPlan, Share};
use crate::time::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Birth {
    /// When in the tick, from 0 to 1.
    pub(crate) moment: f32,
    pub(crate) key: u32,
    pub(crate) share: Share,
    pub(crate) life_scale: f32,
}

/// What all of an emitter's births in one tick have in common.
pub(crate) struct Cradle<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) factors: &'a Factors,
    /// The effect's movement, as the emitter's particles see it.
    pub(crate) stride: &'a Stride,
    /// The ribbon that the emitter's own births are on.
    pub(crate) strand: u32,
    /// How many the emitter has borne: the next id.
    pub(crate) born: &'a mut u64,
    pub(crate) level: Level,
}

impl Cradle<'_> {
    /// Adds a particle, which is not whole until [`Self::launch`] has been called.
    #[inline]
    pub(crate) fn enrol(
        &mut self,
        pool: &mut Pool,
        brood: &mut Brood,
        birth: &Birth,
        heritage: Option<&Heritage>,
    ) {
        let (plan, key, lane) = (&self.emitter.birth, f32::from_bits(birth.key), pool.len() % TILE);
        let life = (plan.life.draw(key) * self.factors.life * birth.life_scale)
            .clamp(1e-3, (limits::SECONDS * TICKS_PER_SECOND) as f32);
        let mut row = pool.push();
        row.set(Column::Age, -birth.moment);
        row.set(Column::Life, life);
        row.set(Column::Key, key);
        row.set(Column::Serial, f32::from_bits(*self.born as u32));
        row.set(Column::End, life);
        row.offer(Column::Silent, 0.0);
        row.offer(Column::Strand, f32::from_bits(heritage.map_or(self.strand, |heritage| heritage.strand)));
        if let Some(figure) = &self.emitter.pattern {
            pattern::enlist(figure, &mut row);
        }
        *self.born += 1;

        brood.members |= 1 << lane;
        if !plan.shape.is_point() || plan.shape.steps.is_some() {
            self.sample(brood, lane, birth);
        }
        if let Some(heritage) = heritage {
            inherit(pool, brood, lane, heritage);
        }
        // A brood shares one frame, but each birth of a turning effect has its own.
        if lane == TILE - 1 || self.stride.is_turning() {
            self.launch(pool, brood);
        }
    }

    #[inline(never)]
    fn sample(&self, brood: &mut Brood, lane: usize, birth: &Birth) {
        let plan = &self.emitter.birth;
        if plan.shape.is_point() {
            brood.along[lane] = plan.shape.even(birth.share, plan.angle.width >= 360.0).unwrap_or(0.0);
            return;
        }
        let (offset, outward) = plan.shape.sample(birth.key, birth.share);
        set_lane(&mut brood.offset, lane, offset);
        set_lane(&mut brood.outward, lane, outward);
        if plan.heading == Heading::Relative {
            set_lane(&mut brood.sideways, lane, plan.shape.sideways(outward));
        }
    }

    /// Gives the rest of their values to those that have been enrolled, who are in the pool's last tile.
    #[inline(never)]
    pub(crate) fn launch(&self, pool: &mut Pool, brood: &mut Brood) {
        if brood.members == 0 {
            return;
        }
        let frame = self.stride.at(-pool.row(pool.len() - 1).get(Column::Age));
        // These columns exist only once a particle needs them.
        if self.factors.size != 1.0 {
            pool.require(Column::Scale);
        }
        let (align, space) = (self.emitter.look.align, self.emitter.space);
        if align == Align::Heading || (align == Align::None && space == Space::Flat && frame.angles.x != 0.0)
        {
            pool.require(Column::Turn);
        }
        let launcher = Launcher {
            emitter: self.emitter,
            factors: self.factors,
            stride: self.stride,
            frame: &frame,
            brood,
        };
        let (tile, layout) = pool.last_tile();
        match space {
            Space::Flat => {
                dispatch!(self.level, simd => launcher.launch::<_, 2>(Lanes { simd, tile, layout }));
            }
            Space::Deep => {
                dispatch!(self.level, simd => launcher.launch::<_, 3>(Lanes { simd, tile, layout }));
            }
        }
        (brood.members, brood.heirs) = (0, 0);
    }
}

fn inherit(pool: &mut Pool, brood: &mut Brood, lane: usize, heritage: &Heritage) {
    brood.heirs |= 1 << lane;
    set_lane(&mut brood.position, lane, heritage.position);
    set_lane(&mut brood.velocity, lane, heritage.velocity);
    set_lane(&mut brood.tint, lane, heritage.tint);
    brood.width[lane] = heritage.width.unwrap_or(-1.0);
    if heritage.width.is_some() {
        pool.require(Column::Scale);
    }
    if heritage.tint != Vec3::ONE {
        pool.require(Column::Tint);
    }
}

fn set_lane(lines: &mut [[f32; TILE]; 3], lane: usize, value: Vec3) {
    for (line, axis) in lines.iter_mut().zip(value.to_array()) {
        line[lane] = axis;
    }
}
