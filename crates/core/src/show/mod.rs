//! From the simulation's state to what is seen at one moment: quads, strips and particle records.

mod appearance;
mod particle;
mod quads;
mod strips;

use fearless_simd::Level;

pub(crate) use appearance::appearance;
pub use particle::Particle;

use crate::DrawList;
use crate::math::{Real, V};
use crate::plan::EmitterPlan;
use crate::sim::{Column, Columns, EmitterState, Line, Row, ToWorld};
use crate::time::TICK_SECONDS;

/// One emitter at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) state: &'a EmitterState,
    pub(crate) to_world: ToWorld,
    pub(crate) tick: i64,
    /// How long before the end of that tick the moment is, in ticks.
    pub(crate) back: f32,
    pub(crate) level: Level,
}

impl<'a> Snapshot<'a> {
    pub(crate) fn draw(&self, list: &mut DrawList) {
        if self.state.pool.len() > 0 {
            self.draw_strips(list);
            if self.emitter.look.shows_sprites {
                self.draw_quads(list);
            }
        }
    }

    /// The particles with birth ≤ the moment < death, oldest first.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, Row<'a, &'a [Line]>)> + use<'a> {
        let back = self.back;
        self.state
            .pool
            .rows()
            .filter(move |(_, row)| (0.0..row.get(Column::End)).contains(&(row.get(Column::Age) - back)))
    }

    /// Age in ticks.
    #[inline(always)]
    fn age<C: Columns>(&self, columns: &C) -> C::Real {
        columns.get(Column::Age) - self.back
    }

    /// In the emitter's coordinates.
    #[inline(always)]
    fn position<C: Columns, const D: usize>(&self, columns: &C) -> V<C::Real, D> {
        let ahead = (columns.last_age() - self.age(columns)).at_least(0.0) * TICK_SECONDS;
        columns.vector(Column::Position) - columns.vector(Column::Travel) * ahead
    }
}
