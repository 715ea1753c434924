//! What a time that is dragged snaps to: the ends of other bars, the playhead, or else a frame.

use std::sync::Arc;

use super::Scale;
use crate::preview::FRAME;

/// How near to another time a dragged one must come to snap to it, in points.
const REACH: f32 = 6.0;

/// The times that a drag can snap to. They are those at its start, since some move with it.
#[derive(Clone)]
pub(super) struct SnapTimes(pub(super) Arc<[f64]>);

impl SnapTimes {
    /// How far some edges should move in place of `moved` seconds, and the time that one of them then meets.
    pub(super) fn snapped(&self, scale: Scale, edges: &[f64], moved: f64) -> (f64, Option<f64>) {
        let reach = scale.seconds(REACH);
        let pairs = edges.iter().flat_map(|edge| self.0.iter().map(move |time| (time - edge, *time)));
        let misses = |pair: &(f64, f64)| (pair.0 - moved).abs();
        // A time that an edge is already at would only hold it back, and a move of one frame could not be made.
        match pairs
            .filter(|pair| pair.0.abs() > 1e-9 && misses(pair) <= reach)
            .min_by(|a, b| misses(a).total_cmp(&misses(b)))
        {
            Some((moved, time)) => (moved, Some(time)),
            None => (on_frame(edges[0] + moved) - edges[0], None),
        }
    }
}

/// The nearest frame, cut to four decimals. Rounding up would put a burst in the frame after.
pub(crate) fn on_frame(time: f64) -> f64 {
    ((time / FRAME).round() * FRAME * 1e4 + 1e-6).floor() / 1e4
}
