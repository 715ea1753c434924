//! The grid on which noise is built, fitted so that it repeats with the texture.

use glam::{I64Vec2, IVec2, Vec2};

use super::placement::Placement;
use super::raster::{Raster, split};
use crate::image::noise::chance;
use crate::random::derive;

/// More cells than this across a texture would be finer than its pixels.
const MOST_CELLS: f32 = 2048.0;

/// A turned or scaled grid tiles only if one width of the texture, and one height, each lead from a cell to the
/// same spot in another. So those two journeys are rounded to whole cells, which bends the layer's rotation and
/// scale a little, and cells that they join are given the same random numbers.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    size: [usize; 2],
    /// The cells that are crossed in one width of the texture to the right, and in one height upward.
    periods: [I64Vec2; 2],
    /// Where the layer's centre is, in widths and heights from the texture's bottom left.
    centre: Vec2,
    key: u32,
}

impl Lattice {
    /// With about `cells` along each axis of an unscaled layer.
    pub(super) fn new(place: &Placement, cells: Vec2, key: u32) -> Self {
        // With at least one cell, rounding turns neither axis by 45°, so the two never line up.
        let cells = (cells / place.scale).clamp(Vec2::ONE, Vec2::splat(MOST_CELLS));
        let Vec2 { x: cos, y: sin } = place.direction;
        let periods =
            [Vec2::new(cos, -sin), Vec2::new(sin, cos)].map(|axis| (axis * cells).round().as_i64vec2());
        Self { size: place.size, periods, centre: split(place.position / 2.0 + 0.5).1, key }
    }

    /// One with other random numbers, and twice as fine for each octave.
    pub(super) fn octave(self, octave: u32) -> Self {
        Self { periods: self.periods.map(|period| period << octave), key: derive(self.key, octave), ..self }
    }

    /// The cells that are crossed in one pixel to the right, and in one pixel down.
    pub(super) fn pixel_steps(&self) -> [Vec2; 2] {
        [self.periods[0].as_vec2() / self.size[0] as f32, -self.periods[1].as_vec2() / self.size[1] as f32]
    }

    /// Two random numbers from 0 to 1, which are the same for a cell and for each of its repeats.
    #[inline]
    pub(super) fn random(&self, cell: IVec2) -> Vec2 {
        let ([across, up], cell) = (self.periods, cell.as_i64vec2());
        // By Cramer's rule, these are how far the cell is along each period, times the area of a repeat.
        let along = [cell.perp_dot(up), across.perp_dot(cell)];
        let [u, v] = along.map(|along| along.rem_euclid(across.perp_dot(up)) as u32);
        let bits = derive(derive(self.key, u), v);
        Vec2::new((bits >> 16) as f32, (bits & 0xffff) as f32) / 65536.0
    }

    /// Calls `value` with what `prepare` gives for each pixel's cell, and with the pixel's place in that cell.
    ///
    /// A row is filled in runs that each stay in one cell, so that the inner loop has no branch and can be
    /// vectorised. Most runs lie in the same cell as the run above them, whose preparation they reuse.
    pub(super) fn raster<T>(
        &self,
        prepare: impl Fn(IVec2) -> T,
        value: impl Fn(&T, Vec2) -> f32,
    ) -> Raster<f32> {
        let ([across, up], [right, down]) = (self.periods.map(I64Vec2::as_vec2), self.pixel_steps());
        // The shift keeps the grids of different octaves from lining up.
        let shift = Vec2::new(chance(self.key, 0), chance(self.key, 1));
        let corner = shift - across * self.centre.x + up * (1.0 - self.centre.y);
        let [width, height] = self.size.map(|side| side as i32);
        let (mut pixels, mut above) = (Vec::with_capacity(self.size[0] * self.size[1]), Vec::new());
        for y in 0..height {
            let (mut x, mut run) = (0, 0);
            while x < width {
                let (cell, start) = split(corner + right * (x as f32 + 0.5) + down * (y as f32 + 0.5));
                match above.get_mut(run) {
                    Some((known, _)) if *known == cell => {}
                    Some(other) => *other = (cell, prepare(cell)),
                    None => above.push((cell, prepare(cell))),
                }
                let steps = steps_within(start.x, right.x).min(steps_within(start.y, right.y));
                let (count, prepared) = (steps.min(width - x - 1) + 1, &above[run].1);
                pixels.extend((0..count).map(|step| value(prepared, start + right * step as f32)));
                (x, run) = (x + count, run + 1);
            }
        }
        Raster { size: self.size, pixels }
    }
}

/// How many whole steps can be taken from `start` without leaving 0 to 1.
fn steps_within(start: f32, step: f32) -> i32 {
    let room = if step < 0.0 { start } else { 1.0 - start };
    if step == 0.0 { i32::MAX } else { (room / step.abs()) as i32 }
}
