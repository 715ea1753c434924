//! Keys for the size of a shape.

use glam::Vec3;

use super::{Choice, Form};
use crate::Images;
use crate::model::{Circle, Emitter, Line, Mask, ModelShape, Shape, ShapeKind, Space};
use crate::plan::keyframes::{Keyed, Keyframes};
use crate::time::Flicks;
use crate::transform::point;

pub(super) enum SizeKeys {
    /// For a shape with one size, whose form is made at a size of 1.
    Scaled(Keyframes),
    /// For a box, whose form is made at the greatest size of its keys: these, and that size.
    Stretched(Keyframes, Vec3),
    /// For a ring or a cone, whose form is made afresh.
    Remade(Keyed<Shape>),
}

impl SizeKeys {
    /// Gives `shape`, a copy of the emitter's, the size that its form is to be made at.
    pub(super) fn new(emitter: &Emitter, shape: &mut Shape, space: Space) -> Option<Self> {
        let (path, size) = match &mut shape.kind {
            ShapeKind::Point | ShapeKind::Polygon(_) | ShapeKind::Path(_) => return None,
            ShapeKind::Ring(_) | ShapeKind::Cone(_) => {
                return Keyed::new(emitter, "shape.", shape.clone()).map(Self::Remade);
            }
            ShapeKind::Box(own) => {
                let keys = Keyframes::of(emitter, "shape.size")?;
                own.size = keys.greatest();
                return Some(Self::Stretched(keys, point(own.size, space).max(Vec3::splat(1e-9))));
            }
            ShapeKind::Line(Line { length, .. }) => ("shape.length", length),
            ShapeKind::Circle(Circle { radius, .. })
            | ShapeKind::Sphere(Circle { radius, .. })
            | ShapeKind::Hemisphere(Circle { radius, .. }) => ("shape.radius", radius),
            ShapeKind::Mask(Mask { width, .. }) | ShapeKind::Model(ModelShape { width, .. }) => {
                ("shape.width", width)
            }
        };
        let keys = Keyframes::of(emitter, path)?;
        *size = 1.0;
        Some(Self::Scaled(keys))
    }

    /// [`Form::sample`], for the size at a time.
    pub(super) fn sample(&self, form: &Form, choice: &Choice, time: Flicks, space: Space) -> (Vec3, Vec3) {
        let stretch = match self {
            Self::Scaled(keys) => Vec3::splat(keys.number(time) as f32),
            Self::Stretched(keys, made_at) => keys.vector(time, space) / *made_at,
            Self::Remade(keys) => return Form::new(&keys.at(time), space, &Images::default()).sample(choice),
        };
        let (offset, outward) = form.sample(choice);
        (offset * stretch, outward)
    }
}
