//! A picture while it is being made.

use glam::{IVec2, Vec2, Vec4};

use crate::model::FilterEdges;

/// Values, or premultiplied colours, in rows from the top left.
pub(super) struct Raster<T> {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<T>,
}

impl<T: Copy> Raster<T> {
    pub(super) fn filled(size: [usize; 2], value: T) -> Self {
        Self { size, pixels: vec![value; size[0] * size[1]] }
    }

    /// Calls `pixel` with each column and row, in the order in which they are stored.
    pub(super) fn from_fn(size: [usize; 2], mut pixel: impl FnMut(i32, i32) -> T) -> Self {
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        for y in 0..size[1] as i32 {
            pixels.extend((0..size[0] as i32).map(|x| pixel(x, y)));
        }
        Self { size, pixels }
    }

    pub(super) fn map<U>(self, change: impl FnMut(T) -> U) -> Raster<U> {
        Raster { size: self.size, pixels: self.pixels.into_iter().map(change).collect() }
    }

    #[inline]
    pub(super) fn get(&self, x: i32, y: i32, edges: FilterEdges) -> T {
        self.pixels[within(y, self.size[1], edges) * self.size[0] + within(x, self.size[0], edges)]
    }

    /// Pixels for each unit of length, along x and y.
    pub(super) fn density(&self) -> Vec2 {
        Vec2::from(self.size.map(|side| side as f32)) / 2.0
    }
}

/// The pixel that stands for `index` in a line of this length.
#[inline]
pub(super) fn within(index: i32, length: usize, edges: FilterEdges) -> usize {
    match edges {
        _ if (index as usize) < length => index as usize,
        FilterEdges::Repeat => index.rem_euclid(length as i32) as usize,
        FilterEdges::Extend => index.clamp(0, length as i32 - 1) as usize,
    }
}

/// Reads between pixels, whose centres are at whole numbers.
#[inline]
pub(super) fn bilinear(at: Vec2, pixel: impl Fn(i32, i32) -> Vec4) -> Vec4 {
    let (corner, share) = split(at);
    let row = |y| pixel(corner.x, y) * (1.0 - share.x) + pixel(corner.x + 1, y) * share.x;
    row(corner.y) * (1.0 - share.y) + row(corner.y + 1) * share.y
}

/// A vector's length. `glam` takes the same root by an instruction that keeps a loop from being vectorised.
#[inline]
pub(super) fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// The lesser of two numbers that are not NaN. `f32::min` takes several instructions, to allow for those.
#[inline]
pub(super) fn fast_min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// A point's whole and fractional parts. `floor` would be a slow call on a plain x86-64.
#[inline]
pub(super) fn split(point: Vec2) -> (IVec2, Vec2) {
    let floor = |x: f32| x as i32 - i32::from(x < (x as i32) as f32);
    let whole = IVec2::new(floor(point.x), floor(point.y));
    (whole, point - whole.as_vec2())
}
