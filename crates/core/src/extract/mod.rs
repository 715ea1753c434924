//! Extracting what is seen at one moment from the simulation's state: quads, strips and particle records.
//!
//! The simulation runs to the end of the tick that a frame falls in, so it is a little ahead. Each
//! particle is stepped back to the frame's time along its mean velocity over that tick.

mod beams;
mod instance_data;
mod pack;
mod particle;
mod quads;
mod ribbons;
mod strip_writer;
mod track_block;
mod trails;

pub use particle::Particle;

use std::sync::Arc;

use crate::DrawList;
use crate::executor::Executor;
use crate::material::{Material, Style};
use crate::math::{Real, Similarity, VecN};
use crate::plan::EmitterPlan;
use crate::pool::{Column, Columns, Line, Row};
use crate::pose::Mirror;
use crate::sim::{EmitterState, Scope};
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};

/// One emitter at one moment. One that is in a sub-effect has a view for each play.
#[derive(Clone, Copy)]
pub(crate) struct EmitterView<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    /// What it plays in, and its state there.
    pub(crate) scope: Scope<'a>,
    pub(crate) state: &'a EmitterState,
    /// The world's x is still to be negated, if the effect is mirrored.
    pub(crate) to_world: Similarity,
    /// How long before the end of the latest tick the moment is, in ticks.
    pub(crate) rewind: f32,
    pub(crate) executor: &'a Executor,
    /// Its pool's tiles; or for one thread's share of the quads, some of them.
    pub(crate) tiles: &'a [Line],
}

/// One of the things that an emitter draws, in drawing order.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Layer {
    Trails,
    Ribbons,
    Beams,
    Quads,
}

impl Layer {
    pub(crate) fn of(emitter: &EmitterPlan) -> impl Iterator<Item = Self> {
        let look = &emitter.look;
        let layers = [
            (Self::Trails, look.trail.is_some()),
            (Self::Ribbons, look.ribbon.is_some()),
            (Self::Beams, look.beam.is_some()),
            (Self::Quads, look.shows_sprites),
        ];
        layers.into_iter().filter_map(|(layer, is_drawn)| is_drawn.then_some(layer))
    }

    /// Whether an emitter has anything to draw in this layer.
    #[inline(always)]
    pub(crate) fn shows_in(self, state: &EmitterState) -> bool {
        state.pool.len() > 0 || (matches!(self, Self::Trails) && state.draining.len() > 0)
    }

    /// Draws this layer of one emitter, for each of its views in turn.
    #[inline]
    pub(crate) fn draw<'a>(self, views: impl Iterator<Item = EmitterView<'a>>, list: &mut DrawList) {
        let draw_strips = match self {
            Self::Quads => return quads::draw(views, list),
            Self::Trails => EmitterView::draw_trails,
            Self::Ribbons => EmitterView::draw_ribbons,
            Self::Beams => EmitterView::draw_beams,
        };
        views.filter(|view| self.shows_in(view.state)).for_each(|view| draw_strips(&view, list));
    }

    /// How an emitter that has this layer draws it.
    pub(crate) fn style(self, emitter: &EmitterPlan) -> (&Arc<Style>, &Material) {
        let look = &emitter.look;
        let strip = match self {
            Self::Trails => look.trail.as_ref().map(|trail| &trail.strip),
            Self::Ribbons => look.ribbon.as_ref(),
            Self::Beams => look.beam.as_ref().map(|beam| &beam.strip),
            Self::Quads => None,
        };
        strip.map_or((&look.style, &look.material), |strip| (&strip.style, &strip.material))
    }
}

impl<'a> EmitterView<'a> {
    pub(crate) fn mirror(&self) -> Mirror {
        self.scope.state.trajectory.mirror
    }

    /// The particles that show, oldest first.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = (usize, Row<'a, &'a [Line]>)> + use<'a> {
        let view = *self;
        self.state.pool.rows().filter(move |(_, row)| view.shows(row))
    }

    /// Whether birth ≤ the moment < death.
    pub(crate) fn shows(&self, row: &Row<'_, &[Line]>) -> bool {
        (0.0..row.get(Column::DeathAge)).contains(&self.age(row))
    }

    /// Age in ticks.
    #[inline(always)]
    fn age<C: Columns>(&self, columns: &C) -> C::Real {
        columns.get(Column::Age) - self.rewind
    }

    /// The age that textures scroll and particles tumble by, at life fraction `t`. A pattern's starts again with
    /// each life. It is exact enough for a loop to close.
    fn seconds(&self, row: &Row<'_, &[Line]>, t: f32) -> f64 {
        let ticks = if row.has(Column::Phase) { t * row.get(Column::Life) } else { self.age(row) };
        f64::from(ticks) / TICKS_PER_SECOND
    }

    /// In the emitter's coordinates.
    #[inline(always)]
    fn position<C: Columns, const D: usize>(&self, columns: &C) -> VecN<C::Real, D> {
        let ahead = (columns.last_age() - self.age(columns)).max(0.0) * TICK_SECONDS;
        columns.vector(Column::Position) - columns.vector(Column::Travel) * ahead
    }
}
