//! Points and directions.

use super::Range;
use crate::param::record;

/// A point or direction: `[x, y]` or `[x, y, z]`. +y is up, and +z is toward the viewer.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vector {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Toward the viewer; ignored in 2D.
    pub z: f64,
}

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::xy(0.0, 0.0);
    /// One unit up.
    pub const UP: Self = Self::xy(0.0, 1.0);

    /// A vector in space.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// A vector in the plane.
    pub const fn xy(x: f64, y: f64) -> Self {
        Self::new(x, y, 0.0)
    }

    /// `[x, y, z]`.
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

/// A position that a game may move: a vector, or the name of a point input.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Point {
    /// A fixed position.
    At(Vector),
    /// Wherever the point input of this name is.
    Input(String),
}

record! { @value
    /// A vector drawn once for each particle: `[x, y]`, or `{ "x": Range, "y": Range }`.
    pub struct RandomVector {
        /// To the right.
        x: Range = Range::fixed(0.0);
        /// Up.
        y: Range = Range::fixed(0.0);
        /// Toward the viewer.
        z: Range = Range::fixed(0.0), only_3d();
    }
}

impl RandomVector {
    /// `[x, y, z]`.
    pub const fn axes(&self) -> [Range; 3] {
        [self.x, self.y, self.z]
    }

    /// The vector, if every draw is the same.
    pub fn as_fixed(&self) -> Option<Vector> {
        let fixed = self.axes().iter().all(|axis| axis.is_fixed());
        fixed.then(|| Vector::new(self.x.from, self.y.from, self.z.from))
    }
}

impl From<Vector> for RandomVector {
    fn from(vector: Vector) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into(), ..Self::default() }
    }
}
