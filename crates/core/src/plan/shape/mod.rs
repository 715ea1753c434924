//! Where on a shape a spawn falls, and which way is out.

mod mask;
mod model;
mod outline;
mod size_keys;

use glam::{Mat3, Vec2, Vec3};

use crate::math::{Real, VecN, rotation, sin_cos_degrees};
use crate::model::{Cone, Emitter, Shape, ShapeKind, Space, Spacing, Vector};
use crate::random::{Channel, Salt};
use crate::time::Flicks;
use crate::transform::{angles, point};
use crate::{Images, Model};
use mask::Pixels;
use model::ModelSurface;
use outline::{Area, Outline};
use size_keys::SizeKeys;

const CHOICE_SALTS: [Salt; 3] = [Channel::Shape.salt(0), Channel::Shape.salt(1), Channel::Shape.salt(2)];

/// A spawn's place among those that share a shape evenly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpawnSlot {
    pub(crate) index: u32,
    /// How many there are in its burst; 0 in a stream, which uses the shape's own steps.
    pub(crate) of: u32,
}

pub(crate) struct ShapePlan {
    pub(crate) form: Form,
    /// Takes a point of the form to the emitter's frame.
    pub(crate) stretch: Mat3,
    /// Does the same for directions out of it.
    pub(crate) turn: Mat3,
    /// The steps of a stream, if spawns are evenly spaced.
    pub(crate) steps: Option<u32>,
    size_keys: Option<Box<SizeKeys>>,
    space: Space,
}

pub(crate) enum Form {
    Point,
    Outline(Outline),
    Area(Area),
    Pixels(Pixels),
    Model(ModelSurface),
    Box {
        size: Vec3,
    },
    BoxSurface {
        size: Vec3,
    },
    Band(Band),
    Ball {
        radius: f32,
        edge: bool,
        /// Whether it is only the upper half.
        is_half: bool,
    },
    Cone {
        radius: f32,
        angle: f32,
        length: f32,
        edge: bool,
        is_flat: bool,
    },
}

/// The band between two radii, over `sweep` degrees from `start`: a circle, a ring, or a part of either.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub(crate) inner: f32,
    pub(crate) outer: f32,
    pub(crate) start: f32,
    pub(crate) sweep: f32,
    pub(crate) is_dense: bool,
}

impl Band {
    /// A point, and the way out there.
    #[inline(always)]
    fn at<R: Real>(self, along: R, across: R) -> (VecN<R, 3>, VecN<R, 3>) {
        let Self { inner, outer, start, sweep, is_dense } = self;
        let (sin, cos) = sin_cos_degrees(along * sweep + start);
        let radius = if is_dense {
            across * (outer - inner) + inner
        } else {
            (across * (outer * outer - inner * inner) + inner * inner).sqrt()
        };
        let outward = VecN([cos, sin, sin.splat(0.0)]);
        (outward * radius, outward)
    }
}

/// Three numbers from 0 to 1 that choose a point. Even spacing spreads the first.
struct Choice {
    along: f32,
    across: f32,
    deep: f32,
}

impl ShapePlan {
    pub(super) fn new(emitter: &Emitter, scale: f32, space: Space, images: &Images) -> Self {
        let mut shape = emitter.shape.clone();
        let size_keys = SizeKeys::new(emitter, &mut shape, space).map(Box::new);
        let turn = rotation(angles(shape.rotation, shape.tilt, 0.0, space));
        Self {
            form: Form::new(&shape, space, images),
            stretch: turn * Mat3::from_diagonal(Vec3::new(1.0, shape.squash as f32, 1.0) * scale),
            turn,
            steps: (shape.spacing == Spacing::Even).then_some(shape.steps),
            size_keys,
            space,
        }
    }

    /// Whether it has no extent, and so no way out but the emitter's angle.
    pub(crate) fn is_point(&self) -> bool {
        matches!(self.form, Form::Point)
    }

    /// The unit direction a quarter turn anticlockwise from `outward`, as seen from in front of the shape.
    pub(crate) fn sideways(&self, outward: Vec3) -> Vec3 {
        let is_upright = matches!(self.form, Form::Ball { .. } | Form::Cone { is_flat: false, .. });
        let axis = if is_upright { self.turn.y_axis } else { self.turn.z_axis };
        axis.cross(outward).normalize_or(self.turn.x_axis)
    }

    /// How far along a spawn is, from 0 to 1, if they are evenly spaced. A closed figure leaves out its end.
    pub(crate) fn even(&self, slot: SpawnSlot, is_closed: bool) -> Option<f32> {
        let of = if slot.of == 0 { self.steps? } else { self.steps.and(Some(slot.of))? };
        let index = (slot.index % of) as f32;
        Some(match (is_closed, of) {
            (true, _) => index / of as f32,
            (false, 1) => 0.5,
            (false, _) => index / (of - 1) as f32,
        })
    }

    /// The band that spawns fall on at random, if it is one. That is most shapes, and needs no decision for each spawn.
    #[inline(always)]
    pub(crate) fn as_random_band(&self) -> Option<Band> {
        let Form::Band(band) = self.form else { return None };
        (self.steps.is_none() && self.size_keys.is_none()).then_some(band)
    }

    /// [`Self::sample`], for [such a band](Self::as_random_band) and any number of lanes.
    #[inline(always)]
    pub(crate) fn sample_band<R: Real>(&self, band: Band, key: R) -> (VecN<R, 3>, VecN<R, 3>) {
        let (offset, outward) = band.at(key.uniform(CHOICE_SALTS[0]), key.uniform(CHOICE_SALTS[1]));
        (offset.transformed(&self.stretch), outward.transformed(&self.turn))
    }

    /// A spawn's offset from the emitter, and the unit direction out of the shape there. Its keys are read at `time`.
    pub(crate) fn sample(&self, key: u32, slot: SpawnSlot, time: Flicks) -> (Vec3, Vec3) {
        let choice = if let Some(along) = self.even(slot, self.form.is_closed()) {
            // Multiples of these two irrational numbers fill the other dimensions evenly, whatever the count.
            let index = f64::from(slot.index % if slot.of == 0 { self.steps.unwrap_or(1) } else { slot.of });
            let [across, deep] =
                [0.618_033_988_749_895, 0.414_213_562_373_095].map(|x| (index * x + 0.5).fract() as f32);
            Choice { along, across, deep }
        } else {
            let [along, across, deep] = CHOICE_SALTS.map(|salt| salt.uniform(key));
            Choice { along, across, deep }
        };
        let (offset, outward) = match &self.size_keys {
            Some(keys) => keys.sample(&self.form, &choice, time, self.space),
            None => self.form.sample(&choice),
        };
        (self.stretch * offset, self.turn * outward)
    }
}

impl Form {
    fn new(shape: &Shape, space: Space, images: &Images) -> Self {
        let (edge, is_flat) = (shape.edge, space == Space::Flat);
        let corners =
            |points: &[Vector]| points.iter().map(|&corner| point(corner, space)).collect::<Vec<_>>();
        let band = |inner: f64, outer: f64, start: f64, end: f64, is_dense| {
            let (inner, outer) = (inner.min(outer) as f32, inner.max(outer) as f32);
            Self::Band(Band {
                inner: if edge { outer } else { inner },
                outer,
                start: start as f32,
                sweep: (end - start) as f32,
                is_dense,
            })
        };
        match &shape.kind {
            ShapeKind::Point => Self::Point,
            ShapeKind::Line(line) => {
                let end = Vec3::X * line.length as f32 * 0.5;
                Self::Outline(Outline::open(&[-end, end]))
            }
            ShapeKind::Box(shape) => match point(shape.size, space) {
                size if !edge => Self::Box { size },
                size if size.z > 0.0 => Self::BoxSurface { size },
                size => Self::Outline(Outline::closed(
                    &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                        .map(|(x, y)| size * Vec3::new(x, y, 0.0)),
                )),
            },
            ShapeKind::Sphere(ball) if !is_flat => {
                Self::Ball { radius: ball.radius as f32, edge, is_half: false }
            }
            ShapeKind::Hemisphere(ball) if !is_flat => {
                Self::Ball { radius: ball.radius as f32, edge, is_half: true }
            }
            ShapeKind::Hemisphere(disc) => band(0.0, disc.radius, 0.0, 180.0, false),
            ShapeKind::Model(own) => {
                let model = images.model(&own.file).unwrap_or(Model::placeholder());
                Self::Model(ModelSurface::new(model.clone(), own.width as f32, space))
            }
            ShapeKind::Circle(disc) | ShapeKind::Sphere(disc) => band(0.0, disc.radius, 0.0, 360.0, false),
            ShapeKind::Ring(ring) => {
                band(ring.inner_radius, ring.radius, ring.arc.from, ring.arc.to, ring.dense_center)
            }
            ShapeKind::Polygon(polygon) => {
                let corners = corners(&polygon.points);
                let area = (!edge).then(|| Area::inside(&corners)).flatten();
                area.map_or_else(|| Self::Outline(Outline::closed(&corners)), Self::Area)
            }
            ShapeKind::Path(path) => Self::Outline(Outline::open(&corners(&path.points))),
            ShapeKind::Mask(mask) => {
                Pixels::new(mask, &images.resolve(&mask.image), edge).map_or(Self::Point, Self::Pixels)
            }
            ShapeKind::Cone(Cone { radius, angle, length, .. }) => Self::Cone {
                radius: *radius as f32,
                angle: *angle as f32,
                length: *length as f32,
                edge,
                is_flat,
            },
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        match self {
            Self::Outline(outline) => outline.is_closed,
            Self::Band(Band { inner, outer, sweep, .. }) => inner != outer || sweep.abs() >= 360.0,
            Self::Cone { is_flat, .. } => !is_flat,
            _ => true,
        }
    }

    fn sample(&self, choice: &Choice) -> (Vec3, Vec3) {
        let &Choice { along, across, deep } = choice;
        let from_centre = |offset: Vec3| (offset, offset.normalize_or(Vec3::Y));
        match self {
            Self::Point => (Vec3::ZERO, Vec3::Y),
            Self::Outline(outline) => outline.at(along),
            Self::Area(area) => from_centre(area.at(along, across)),
            Self::Pixels(pixels) => from_centre(pixels.at(along, Vec2::new(across, deep)).extend(0.0)),
            Self::Model(surface) => surface.at(along, across),
            Self::Box { size } => from_centre((Vec3::new(along, across, deep) - 0.5) * *size),
            Self::BoxSurface { size } => box_surface(*size, choice),
            Self::Band(band) => {
                let (offset, outward) = band.at(along, across);
                (offset.to_vec3(), outward.to_vec3())
            }
            &Self::Ball { radius, edge, is_half } => {
                let (up, (sin, cos)) =
                    (1.0 - if is_half { along } else { 2.0 * along }, sin_cos_degrees(360.0 * across));
                let round = (1.0 - up * up).max(0.0).sqrt();
                let outward = Vec3::new(cos * round, up, sin * round);
                (outward * radius * if edge { 1.0 } else { libm::cbrtf(deep) }, outward)
            }
            &Self::Cone { radius, angle, length, edge, is_flat } => {
                // How far from the axis to the side, with the side that it is on.
                let (out, side) = match (is_flat, edge) {
                    (true, true) => (1.0, if along < 0.5 { Vec3::X } else { Vec3::NEG_X }),
                    (true, false) => (1.0 - 2.0 * along, Vec3::X),
                    (false, _) => {
                        let (sin, cos) = sin_cos_degrees(360.0 * along);
                        (if edge { 1.0 } else { across.sqrt() }, Vec3::new(cos, 0.0, -sin))
                    }
                };
                let (sin, cos) = sin_cos_degrees(angle * out);
                let outward = side * sin + Vec3::Y * cos;
                (side * radius * out + outward * (length * deep / cos), outward)
            }
        }
    }
}

fn box_surface(size: Vec3, choice: &Choice) -> (Vec3, Vec3) {
    let areas = [size.y * size.z, size.z * size.x, size.x * size.y];
    let place = (choice.along * 2.0).fract() * areas.iter().sum::<f32>();
    let axis = usize::from(place >= areas[0]) + usize::from(place >= areas[0] + areas[1]);
    let side = if choice.along < 0.5 { 1.0 } else { -1.0 };
    let mut offset = Vec3::splat(side * 0.5);
    offset[(axis + 1) % 3] = choice.across - 0.5;
    offset[(axis + 2) % 3] = choice.deep - 0.5;
    (offset * size, Vec3::AXES[axis] * side)
}
