//! A tick's runs of births, cut up and put in the order of their ids.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout;
use crate::sim::Run;

/// Shaders have no `f64`, so they count moments in this many steps to a tick.
const MOMENT_STEPS: f64 = (1_u32 << 31) as f64;

/// A run, and how many of its births there is room for.
pub(super) struct Taken {
    pub(super) run: Run,
    pub(super) count: u32,
}

impl Taken {
    fn moment(&self, place: u32) -> f64 {
        (self.run.moment + self.run.gap * f64::from(place)).min(1.0)
    }

    /// Sorts as the nursery does: moments are never negative, so their bits are in their order.
    fn rank(&self, place: u32) -> u32 {
        (self.moment(place) as f32).to_bits()
    }

    fn piece(&self, place: u32, first_birth: u32) -> layout::Run {
        let gap = self.run.gap.min(1.0) * MOMENT_STEPS;
        layout::Run {
            gap: [gap as u32, (gap.fract() * MOMENT_STEPS * 2.0) as u32],
            moment: (self.moment(place) * MOMENT_STEPS).round() as u32,
            first_birth,
            key: self.run.key,
            first_index: self.run.first_index.wrapping_add(place),
            burst: if self.run.is_burst { self.run.count } else { 0 },
            life_scale: self.run.life_scale,
        }
    }
}

/// Merges the runs by time. Its work grows with how often they interleave, not with their births.
pub(super) fn in_order(runs: &[Taken]) -> Vec<layout::Run> {
    let mut heads: BinaryHeap<_> =
        runs.iter().enumerate().map(|(index, run)| Reverse((run.rank(0), index, 0))).collect();
    let (mut pieces, mut births) = (Vec::new(), 0);
    while let Some(Reverse((_, index, start))) = heads.pop() {
        let run = &runs[index];
        let comes_next = |place| heads.peek().is_none_or(|rival| (run.rank(place), index, place) < rival.0);
        let (mut end, mut too_far) = (start + 1, run.count);
        while end < too_far {
            let middle = end.midpoint(too_far);
            (end, too_far) = if comes_next(middle) { (middle + 1, too_far) } else { (end, middle) };
        }
        pieces.push(run.piece(start, births));
        births += end - start;
        if end < run.count {
            heads.push(Reverse((run.rank(end), index, end)));
        }
    }
    pieces
}
