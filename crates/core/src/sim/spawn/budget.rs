//! Thinning spawns for a world's budget and quality.

/// How much of what an effect asks for it gets.
#[derive(Clone, Copy)]
pub(crate) struct SpawnBudget {
    /// The share of spawns that happen.
    pub(crate) share: f32,
    /// Multiplies the life of new particles.
    pub(crate) life: f32,
    /// How many more particles the world has room for.
    pub(crate) room: usize,
}

impl SpawnBudget {
    pub(crate) const UNLIMITED: Self = Self { share: 1.0, life: 1.0, room: usize::MAX };

    /// Whether a spawn happens. Each request adds the share to the emitter's `credit`, and a spawn costs 1,
    /// so thinning is even. An emitter that finds no room keeps its credit, and is first in line next time.
    #[inline]
    pub(super) fn admits(&mut self, credit: &mut f32) -> bool {
        *credit = (*credit + self.share).min(2.0);
        let is_admitted = *credit >= 1.0 && self.room > 0;
        if is_admitted {
            *credit -= 1.0;
            self.room -= 1;
        }
        is_admitted
    }
}
