//! Lines through corners, and the areas inside them.

use glam::Vec3;

/// Pieces that are chosen in proportion to their weight.
pub(crate) struct Weighted<T> {
    /// Each with the total weight up to and including it.
    pub(crate) pieces: Vec<(f32, T)>,
}

impl<T> Weighted<T> {
    pub(super) fn new(pieces: impl IntoIterator<Item = (f32, T)>) -> Self {
        let mut total = 0.0;
        let running = pieces.into_iter().map(|(weight, piece)| {
            total += weight;
            (total, piece)
        });
        Self { pieces: running.collect() }
    }

    /// The piece at a share of the total, and how far into it that is. There must be a piece.
    pub(super) fn at(&self, share: f32) -> (&T, f32) {
        let last = self.pieces.len() - 1;
        let place = share * self.pieces[last].0;
        let index = self.pieces.partition_point(|piece| piece.0 <= place).min(last);
        let before = index.checked_sub(1).map_or(0.0, |before| self.pieces[before].0);
        let (after, piece) = &self.pieces[index];
        (piece, (place - before) / (after - before).max(1e-18))
    }
}

pub(crate) struct Outline {
    pub(crate) edges: Weighted<[Vec3; 2]>,
    /// 1 if out is to the left of the way that the edges run, or -1.
    pub(crate) outside: f32,
    pub(super) is_closed: bool,
}

impl Outline {
    pub(super) fn open(corners: &[Vec3]) -> Self {
        let edges = corners.windows(2).map(|ends| (ends[0].distance(ends[1]), [ends[0], ends[1]]));
        Self { edges: Weighted::new(edges), outside: 1.0, is_closed: false }
    }

    pub(super) fn closed(corners: &[Vec3]) -> Self {
        let is_anticlockwise = closed_edges(corners).map(|[a, b]| a.cross(b).z).sum::<f32>() > 0.0;
        let edges = Weighted::new(closed_edges(corners).map(|[a, b]| (a.distance(b), [a, b])));
        Self { edges, outside: if is_anticlockwise { -1.0 } else { 1.0 }, is_closed: true }
    }

    /// The point at a share of its length, and the way out there.
    pub(super) fn at(&self, share: f32) -> (Vec3, Vec3) {
        let (&[from, to], along) = self.edges.at(share);
        (from + (to - from) * along, (Vec3::Z.cross(to - from) * self.outside).normalize_or(Vec3::Y))
    }
}

/// The edges of a closed outline.
fn closed_edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// What is inside a closed outline by the even-odd rule, cut into level strips between its corners.
pub(crate) struct Area {
    /// Trapezoids: the left and right ends of the bottom, then of the top.
    pub(crate) strips: Weighted<[Vec3; 4]>,
}

impl Area {
    /// `None` if it encloses nothing.
    pub(super) fn inside(corners: &[Vec3]) -> Option<Self> {
        let mut levels: Vec<_> = corners.iter().map(|corner| corner.y).collect();
        levels.sort_unstable_by(f32::total_cmp);
        levels.dedup();
        let mut strips = Vec::new();
        for pair in levels.windows(2) {
            let (bottom, top) = (pair[0], pair[1]);
            let mut sides: Vec<_> = closed_edges(corners)
                .filter(|[a, b]| a.y.min(b.y) <= bottom && a.y.max(b.y) >= top)
                .map(|[a, b]| [bottom, top].map(|y| a + (b - a) * ((y - a.y) / (b.y - a.y))))
                .collect();
            sides.sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
            for &[left, right] in sides.as_chunks().0 {
                let area = (right[0].x - left[0].x + right[1].x - left[1].x) * (top - bottom);
                strips.extend((area > 0.0).then_some((area, [left[0], right[0], left[1], right[1]])));
            }
        }
        (!strips.is_empty()).then(|| Self { strips: Weighted::new(strips) })
    }

    pub(super) fn at(&self, share: f32, across: f32) -> Vec3 {
        let (&[bottom_left, bottom_right, top_left, top_right], share) = self.strips.at(share);
        // The height below which this share of a trapezoid's area lies.
        let (bottom, top) = ((bottom_right.x - bottom_left.x).abs(), (top_right.x - top_left.x).abs());
        let width = (bottom * bottom + (top * top - bottom * bottom) * share).max(0.0).sqrt();
        let up = share * (bottom + top) / (bottom + width).max(1e-18);
        let (left, right) =
            (bottom_left + (top_left - bottom_left) * up, bottom_right + (top_right - bottom_right) * up);
        left + (right - left) * across
    }
}
