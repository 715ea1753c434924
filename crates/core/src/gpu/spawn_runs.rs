//! A tick's runs of spawns, cut up and put in the order of their ids.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout;
use crate::sim::AcceptedRun;

/// Shaders have no `f64`, so they count moments in this many steps to a tick.
const MOMENT_STEPS: f64 = (1_u32 << 31) as f64;

impl AcceptedRun {
    fn moment(&self, offset: u32) -> f64 {
        (self.run.moment + self.run.gap * f64::from(offset)).min(1.0)
    }

    /// Sorts as the spawn queue does: moments are never negative, so their bits are in their order.
    fn rank(&self, offset: u32) -> u32 {
        (self.moment(offset) as f32).to_bits()
    }

    fn piece(&self, offset: u32, first_spawn: u32) -> layout::SpawnRun {
        let gap = self.run.gap.min(1.0) * MOMENT_STEPS;
        layout::SpawnRun {
            gap: [gap as u32, (gap.fract() * MOMENT_STEPS * 2.0) as u32],
            moment: (self.moment(offset) * MOMENT_STEPS).round() as u32,
            first_spawn,
            key: self.run.key,
            first_index: self.run.first_index.wrapping_add(offset),
            burst: if self.run.is_burst { self.run.count } else { 0 },
            life_scale: self.run.life_scale,
        }
    }
}

/// Merges the runs by time. Its work grows with how often they interleave, not with their spawns.
pub(super) fn in_order(runs: &[AcceptedRun]) -> Vec<layout::SpawnRun> {
    let mut heads: BinaryHeap<_> =
        runs.iter().enumerate().map(|(index, run)| Reverse((run.rank(0), index, 0))).collect();
    let (mut pieces, mut spawns) = (Vec::new(), 0);
    while let Some(Reverse((_, index, start))) = heads.pop() {
        let run = &runs[index];
        let comes_next =
            |offset| heads.peek().is_none_or(|rival| (run.rank(offset), index, offset) < rival.0);
        let (mut end, mut too_far) = (start + 1, run.count);
        while end < too_far {
            let middle = end.midpoint(too_far);
            (end, too_far) = if comes_next(middle) { (middle + 1, too_far) } else { (end, middle) };
        }
        pieces.push(run.piece(start, spawns));
        spawns += end - start;
        if end < run.count {
            heads.push(Reverse((run.rank(end), index, end)));
        }
    }
    pieces
}
