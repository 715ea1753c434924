//! What a pool can hold for each particle, and where in a tile it is.

/// The particles in a tile.
pub(crate) const TILE: usize = crate::math::LANES;

/// The age of a row that holds no particle.
pub(crate) const HOLE: f32 = f32::INFINITY;

/// The wait and the death age of a particle that is held.
pub(crate) const WAITING: f32 = f32::MAX;

/// What a pool can hold for each particle. Ages are in ticks. Those marked "bits" hold a `u32`.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    /// At the end of the latest tick. Before its first movement a new particle's is negative, or zero.
    Age,
    /// What tracks run over.
    Life,
    /// Bits: the source of all its randomness.
    Key,
    /// Bits: the low half of its id.
    Serial,
    /// At the end of the latest tick, or where it died.
    Position,
    /// Its mean velocity over the latest tick, from all causes: what a frame steps back along.
    Travel,
    /// Heading × speed, plus what forces have added.
    Velocity,
    /// The age at which it dies. Unless something can cut lives short, this is the `Life` column.
    DeathAge,
    /// 1 if it was culled or recycled, and so fires no sub-emitter or event at its death.
    Culled,
    /// Its heading, worn down by drag.
    Aim,
    /// The way that it points, at any length: its latest travel that was more than rest.
    Direction,
    /// Where its emitter was at its birth.
    Origin,
    /// Its mean acceleration over the latest tick.
    Acceleration,
    /// Its age as the latest tick began.
    PreviousAge,
    /// Its age when it struck a collider in the latest tick, or negative.
    Hit,
    HitPosition,
    HitNormal,
    Radius,
    /// Bits: its place in its collision group in the latest tick.
    BallIndex,
    /// Multiplies its size.
    Scale,
    /// Added to its rotation.
    Rotation,
    /// Multiplies its colour; always three lines.
    Tint,
    /// Multiplies its opacity.
    Opacity,
    /// How far it has spun by speed, in degrees.
    Spin,
    /// How far its flow has carried it.
    FlowOffset,
    /// How its emitter was turned at its birth, and scaled.
    FlowAngles,
    FlowScale,
    /// In a pattern, the life fraction that it starts from.
    Phase,
    /// Bits: which ribbon it is on.
    Ribbon,
    /// The age at which it begins to wait, under a `life_hold`.
    HoldAge,
    /// How long it waits there: [`WAITING`] until the effect is stopped.
    Wait,
    /// Bits: how many times its trail's texture fits into all of its path, in wrapping 65536ths.
    TrailTiles,
    /// Bits: the same for its ribbon, up to where it was born.
    RibbonTiles,
    /// A ring of past positions, indexed by tick.
    History,
}

pub(super) const COLUMNS: usize = Column::History as usize + 1;
pub(super) const ABSENT: u16 = u16::MAX;

/// Where each column is in a tile.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(super) offsets: [u16; COLUMNS],
    /// Lines in a tile.
    pub(super) width: u16,
    pub(super) axes: u16,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn has(&self, column: Column) -> bool {
        self.offsets[column as usize] != ABSENT
    }

    #[inline(always)]
    pub(crate) fn has_any(&self, columns: &[Column]) -> bool {
        columns.iter().any(|&column| self.has(column))
    }

    #[inline(always)]
    pub(super) fn offset(&self, column: Column) -> usize {
        self.offset_in(column, self.axes.into())
    }

    /// The columns that every pool has come first, so that where the axes are known, their places are constants.
    #[inline(always)]
    pub(super) fn offset_in(&self, column: Column, axes: usize) -> usize {
        match column {
            Column::Age | Column::Life | Column::Key | Column::Serial => column as usize,
            Column::Position => 4,
            Column::Travel => 4 + axes,
            Column::Velocity => 4 + 2 * axes,
            _ => self.offsets[column as usize].into(),
        }
    }

    /// [`Self::width`], for the loop of a stage in `D` dimensions.
    #[inline(always)]
    pub(crate) fn checked_width<const D: usize>(&self) -> usize {
        assert!(self.width() >= 4 + 3 * D, "known to the compiler, this spares most bounds checks");
        self.width()
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.width.into()
    }
}
