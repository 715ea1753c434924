//! From the simulation's state to what is seen at one moment: quads, strips and particle records.

mod appearance;
mod particle;
mod quads;
mod strips;
mod words;

pub(crate) use appearance::appearance;
pub use particle::Particle;

use crate::DrawList;
use crate::machine::Machine;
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
    pub(crate) machine: &'a Machine,
    /// The tiles that are to be drawn next, to be asked for meanwhile.
    pub(crate) next: &'a [Line],
}

/// One of the things that an emitter draws, in drawing order.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Trails,
    Ribbons,
    Quads,
}

impl Layer {
    pub(crate) fn of(emitter: &EmitterPlan) -> impl Iterator<Item = Self> {
        let look = &emitter.look;
        let layers = [
            (Self::Trails, look.trail.is_some()),
            (Self::Ribbons, look.ribbon.is_some()),
            (Self::Quads, look.shows_sprites),
        ];
        layers.into_iter().filter_map(|(layer, is_drawn)| is_drawn.then_some(layer))
    }
}

impl<'a> Snapshot<'a> {
    pub(crate) fn draw(&self, list: &mut DrawList) {
        Layer::of(self.emitter).for_each(|layer| self.draw_layer(layer, list));
    }

    pub(crate) fn draw_layer(&self, layer: Layer, list: &mut DrawList) {
        match layer {
            _ if self.state.pool.len() == 0 => {}
            Layer::Trails => self.draw_trails(list),
            Layer::Ribbons => self.draw_ribbons(list),
            Layer::Quads => self.draw_quads(list),
        }
    }

    /// The particles that show, oldest first.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, Row<'a, &'a [Line]>)> + use<'a> {
        let snapshot = *self;
        self.state.pool.rows().filter(move |(_, row)| snapshot.shows(row))
    }

    /// Whether birth ≤ the moment < death.
    pub(crate) fn shows(&self, row: &Row<'_, &[Line]>) -> bool {
        (0.0..row.get(Column::End)).contains(&self.age(row))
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
