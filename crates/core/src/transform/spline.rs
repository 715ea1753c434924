//! The smooth curve through a path's points, measured by distance.

use glam::Vec3;

use super::point;
use crate::model::{Space, Vector};

/// How many straight pieces each span between two points is measured by.
const PIECES: usize = 32;

/// A curve through points, with no corners, that is travelled at an even speed.
pub struct Spline {
    /// The cubic of each span, lowest power first. There is at least one.
    spans: Vec<[Vec3; 4]>,
    /// The distance to the end of each piece.
    distances: Vec<f32>,
    start: Vec3,
    end: Vec3,
}

impl Spline {
    /// Three points make a parabola. If the last point is the first, the curve closes smoothly.
    pub fn new(points: &[Vector], space: Space) -> Self {
        let mut points: Vec<_> = points.iter().map(|&at| point(at, space)).collect();
        points.dedup_by(|a, b| a.distance(*b) < 1e-6);
        let [start, end] = [points.first(), points.last()].map(|at| at.copied().unwrap_or_default());
        let mut spans = spans(&points);
        spans.extend(spans.is_empty().then_some([start, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO]));
        let mut total = 0.0;
        let pieces = spans.iter().flat_map(|span| (0..PIECES).map(move |piece| (span, piece)));
        let distances = pieces.map(|(span, piece)| {
            let [from, to] = [piece, piece + 1].map(|end| cubic(span, end as f32 / PIECES as f32).0);
            total += from.distance(to);
            total
        });
        Self { distances: distances.collect(), spans, start, end }
    }

    /// Whether it ends where it begins.
    pub(crate) fn is_closed(&self) -> bool {
        self.start == self.end
    }

    /// The place a share of the way along it, and the way onward at any length. Past its ends it runs straight on.
    ///
    /// With a `target` it is stretched to end there. Each point moves by as much of the end's move as it has come
    /// along the line from start to end, so an arc keeps its bulge even when it is turned round.
    pub fn at(&self, share: f32, target: Option<Vec3>) -> (Vec3, Vec3) {
        let (position, onward) = self.unstretched(share);
        let Some(target) = target else { return (position, onward) };
        let pace = self.along_chord(onward).unwrap_or(1.0);
        (self.stretched(position, share, target), onward + (target - self.end) * pace)
    }

    /// Where a `target` takes a point that is a share of the way along.
    pub fn stretched(&self, position: Vec3, share: f32, target: Vec3) -> Vec3 {
        position + (target - self.end) * self.along_chord(position - self.start).unwrap_or(share)
    }

    /// A vector's share of the line from start to end; `None` if the curve is all but closed.
    fn along_chord(&self, vector: Vec3) -> Option<f32> {
        let chord = self.end - self.start;
        (chord.length() > self.length() * 0.01).then(|| vector.dot(chord) / chord.length_squared())
    }

    fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// The place, and its change for each unit of `share`.
    fn unstretched(&self, share: f32) -> (Vec3, Vec3) {
        let within = share.clamp(0.0, 1.0);
        let distance = within * self.length();
        let piece = self.distances.partition_point(|&end| end < distance).min(self.distances.len() - 1);
        let before = piece.checked_sub(1).map_or(0.0, |before| self.distances[before]);
        let into = (distance - before) / (self.distances[piece] - before).max(1e-18);
        let (position, slope) =
            cubic(&self.spans[piece / PIECES], ((piece % PIECES) as f32 + into) / PIECES as f32);
        let onward = slope.normalize_or_zero() * self.length();
        (if within == 1.0 { self.end } else { position } + onward * (share - within), onward)
    }
}

/// The value and the slope at `x`.
fn cubic(&[constant, linear, square, cube]: &[Vec3; 4], x: f32) -> (Vec3, Vec3) {
    (constant + (linear + (square + cube * x) * x) * x, linear + (2.0 * square + 3.0 * cube * x) * x)
}

/// A centripetal Catmull-Rom spline, which makes no loop between two points.
fn spans(points: &[Vec3]) -> Vec<[Vec3; 4]> {
    let chords: Vec<_> = (points.array_windows())
        .map(|&[from, to]| {
            let duration = from.distance(to).sqrt();
            ((to - from) / duration, duration)
        })
        .collect();
    let (count, is_closed) = (chords.len(), points.len() > 3 && points.first() == points.last());
    // That of the parabola through a point and its two neighbours.
    let between = |before: usize, after: usize| {
        let ((early, before), (late, after)) = (chords[before], chords[after]);
        (early * after + late * before) / (before + after)
    };
    let velocity = |at: usize| match at {
        _ if count == 1 => chords[0].0,
        _ if is_closed => between((at + count - 1) % count, at % count),
        0 => 2.0 * chords[0].0 - between(0, 1),
        _ if at == count => 2.0 * chords[at - 1].0 - between(at - 2, at - 1),
        _ => between(at - 1, at),
    };
    let span = |index: usize| {
        let chord = points[index + 1] - points[index];
        let [first, last] = [index, index + 1].map(|at| velocity(at) * chords[index].1);
        [points[index], first, 3.0 * chord - 2.0 * first - last, first + last - 2.0 * chord]
    };
    (0..count).map(span).collect()
}
