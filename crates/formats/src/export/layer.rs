//! An emitter as the writers take it.

use sparkloom_core::model::{Align, Emitter, Playback, ShapeKind};

use super::launch::{Area, Launch, SPAWN_POINTS};
use super::sprite::{self, Sprite};
use super::{Motion, Output};
use crate::Error;
use crate::report::Notes;

/// An emitter with nothing left in it but what its target can express.
#[derive(Clone)]
pub(crate) struct Layer {
    /// Its shape, angle and look are superseded by the fields below, but for the blend and flipbook.
    pub(crate) emitter: Emitter,
    pub(crate) launch: Launch,
    pub(crate) sprite: Sprite,
}

impl Layer {
    /// For targets that take its points as they are: in a figure, their number can show.
    pub(crate) fn note_points(&self, notes: &mut Notes<'_>) {
        let is_figure = matches!(
            self.emitter.shape.kind,
            ShapeKind::Mask(_) | ShapeKind::Polygon(_) | ShapeKind::Path(_) | ShapeKind::Model(_)
        );
        let is_sampled = matches!(self.launch.area, Area::Points { in_order: false, .. });
        notes.approximated_if(
            is_figure && is_sampled,
            "shape",
            &format!("particles spawn at {SPAWN_POINTS} fixed points of the shape"),
        );
    }

    /// For targets that can align a sprite only to its velocity.
    pub(crate) fn note_alignment(&self, notes: &mut Notes<'_>) {
        let emitter = &self.emitter;
        let is_bent =
            Motion::used_by(emitter).any(|(motion, _)| ![Motion::Speed, Motion::Drag].contains(&motion));
        let differs = emitter.align == Align::Heading && (is_bent || emitter.speed.bounds().min() < 0.0);
        notes.approximated_if(differs, "align", "sprites point along their velocity");
    }

    /// Adds each of its cells as an image of its own.
    pub(crate) fn add_cells(&self, output: &mut Output) -> Vec<String> {
        self.sprite.cells.iter().map(|cell| output.image(sprite::name(&self.emitter.look), cell)).collect()
    }

    /// Adds its cells as one image, and gives its name with the columns and rows.
    pub(crate) fn add_grid(&self, output: &mut Output) -> Result<(String, [u32; 2]), Error> {
        let grid = self.sprite.grid()?;
        Ok((output.image(sprite::name(&self.emitter.look), &grid.image), [grid.columns, grid.rows]))
    }

    /// How often its flipbook plays in a life, for targets that know no other pace; 0 if it is still.
    pub(crate) fn cycles(&self, notes: &mut Notes<'_>) -> f64 {
        let Some(book) = &self.emitter.look.flipbook else { return 0.0 };
        let life = self.emitter.life;
        match book.play {
            Playback::Life => book.cycles,
            Playback::Rate => {
                let varies = !life.is_fixed() || !book.fps.is_fixed();
                notes.approximated_if(
                    varies,
                    "look.flipbook.fps",
                    "the frame rate is exact only for a particle of average lifetime",
                );
                book.fps.mean() * life.mean() / f64::from(book.cell_count())
            }
            _ => 0.0,
        }
    }

    /// Its cells in the order that one life shows them, for targets that play a list once.
    pub(crate) fn frame_order(&self, notes: &mut Notes<'_>) -> Vec<usize> {
        let (cells, cycles) = (self.sprite.cells.len(), self.cycles(notes));
        let shown = cycles * cells as f64;
        let length = (shown.round() as usize).clamp(1, 1024);
        let is_random =
            self.emitter.look.flipbook.as_ref().is_some_and(|book| book.random_start && cycles > 0.0);
        notes.dropped_if(
            is_random,
            "look.flipbook.random_start",
            "every particle starts from the first cell",
        );
        notes.approximated_if(
            shown > 0.0 && (shown - length as f64).abs() > 0.01,
            "look.flipbook",
            "each lifetime shows a whole number of cells",
        );
        (0..length).map(|index| (index as f64 * shown / length as f64).round() as usize % cells).collect()
    }

    /// Whether each particle keeps one cell, chosen by chance.
    pub(crate) fn picks_cell(&self) -> bool {
        self.emitter.look.flipbook.as_ref().is_some_and(|book| book.play == Playback::Random)
    }
}
