//! A smooth curve through points that are passed at known times.

use glam::Vec3;

/// No piece of a curve turns by much more than this many radians.
const MAX_TURN: f32 = 0.08;
/// The most pieces between two knots.
pub(crate) const MAX_PIECES: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Knot {
    pub(crate) time: f32,
    pub(crate) position: Vec3,
}

/// The cubic between one knot and the next.
pub(crate) struct Span {
    pub(crate) from: Knot,
    pub(crate) to: Knot,
    /// The velocity at each end, times the span's duration.
    slopes: [Vec3; 2],
}

impl Span {
    /// The span that begins at this knot. The knots' times must rise.
    pub(crate) fn new(knots: &[Knot], index: usize) -> Self {
        let (from, to) = (knots[index], knots[index + 1]);
        Self { from, to, slopes: [index, index + 1].map(|at| velocity(knots, at) * (to.time - from.time)) }
    }

    /// Into how many straight pieces it must be cut to look smooth.
    pub(crate) fn pieces(&self) -> usize {
        let chord = (self.to.position - self.from.position).normalize_or_zero();
        let turn = |slope: Vec3| slope.try_normalize().map_or(0.0, |direction| direction.distance(chord));
        (((turn(self.slopes[0]) + turn(self.slopes[1])) / MAX_TURN).ceil() as usize).clamp(1, MAX_PIECES)
    }

    /// The position and the way onward, a share of the way along it.
    pub(crate) fn at(&self, share: f32) -> (Vec3, Vec3) {
        let (chord, [first, last]) = (self.to.position - self.from.position, self.slopes);
        let (square, cube) = (3.0 * chord - 2.0 * first - last, first + last - 2.0 * chord);
        let onward = first + (2.0 * square + 3.0 * cube * share) * share;
        (
            self.from.position + (first + (square + cube * share) * share) * share,
            onward.normalize_or(chord.normalize_or_zero()),
        )
    }
}

/// The velocity at a knot of the parabola through it and its neighbours. Where the path stops or turns back it is
/// held down, or the curve would overshoot.
fn velocity(knots: &[Knot], index: usize) -> Vec3 {
    let chord = |from: usize| {
        let duration = knots[from + 1].time - knots[from].time;
        ((knots[from + 1].position - knots[from].position) / duration, duration)
    };
    if knots.len() == 2 {
        return chord(0).0;
    }
    let middle = index.clamp(1, knots.len() - 2);
    let ((before, early), (after, late)) = (chord(middle - 1), chord(middle));
    let at_middle = if before.dot(after) < 0.0 {
        Vec3::ZERO
    } else {
        ((before * late + after * early) / (early + late))
            .clamp_length_max(2.0 * before.length().min(after.length()))
    };
    match index.cmp(&middle) {
        std::cmp::Ordering::Less => 2.0 * before - at_middle,
        std::cmp::Ordering::Equal => at_middle,
        std::cmp::Ordering::Greater => 2.0 * after - at_middle,
    }
}
