//! The models that an imported effect uses. Each is kept as an OBJ file, whether it was one or is made here.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use sparkloom_core::model::{GeometryKind, Look, ModelGeometry, ModelShape, ShapeKind};
use sparkloom_core::{Images, Model, limits};

use crate::curve::round_to_significant;
use crate::error::{Fault, Parsed, fault};
use crate::names::{UniqueNames, plain};

/// More points in a shape than this would not be told apart, so the rest are thinned out.
const MAX_POINTS: usize = 2048;

#[derive(Default)]
pub(crate) struct Models {
    /// Each one's path and text.
    kept: Vec<(String, Arc<str>, Arc<Model>)>,
    names: UniqueNames,
}

impl Models {
    pub(crate) fn add_to(&self, images: &mut Images) {
        for (path, _, model) in &self.kept {
            images.insert_model(path.clone(), Arc::clone(model));
        }
    }

    pub(crate) fn files(&self) -> Vec<(String, Arc<str>)> {
        self.kept.iter().map(|(path, text, _)| (path.clone(), Arc::clone(text))).collect()
    }

    /// The height of a model that is kept, over its width.
    pub(crate) fn aspect(&self, path: &str) -> f64 {
        self.kept.iter().find(|kept| kept.0 == path).map_or(1.0, |kept| kept.2.proportions()[0].into())
    }

    /// Makes a look's geometry an OBJ file, with its origin on the particle. Gives its width and height.
    pub(crate) fn apply_to_look(&mut self, look: &mut Look, name: &str, text: &str) -> Parsed<DVec2> {
        let file = self.keep(name, text)?;
        let (low, high) = bounds(text);
        let (extent, longest) = (high - low, (high - low).max_element());
        // As a model is measured when it is drawn.
        let width = if extent.x > 1e-3 * longest { extent.x } else { longest };
        let size = DVec2::new(width, if extent.y > 1e-3 * longest { extent.y } else { width });
        look.pivot = (0.5 - low.midpoint(high).truncate() / size).to_array();
        look.geometry.kind = GeometryKind::Model(ModelGeometry { file, ..ModelGeometry::default() });
        Ok(size)
    }

    /// A copy of a model that is kept, so many times as deep.
    pub(crate) fn deepened(&mut self, path: &str, factor: f64) -> Parsed<String> {
        let Some((_, text, _)) = self.kept.iter().find(|kept| kept.0 == path) else {
            fault!("{path:?} is not kept")
        };
        let line = |line: &str| {
            let mut words: Vec<_> = line.split_whitespace().map(str::to_owned).collect();
            if let [tag, _, _, z, ..] = &mut words[..]
                && ["v", "vn"].contains(&tag.as_str())
                && let Ok(number) = z.parse::<f64>()
            {
                *z = round_to_significant(if tag == "v" { number * factor } else { number / factor })
                    .to_string();
            }
            words.join(" ") + "\n"
        };
        let text: String = text.lines().map(line).collect();
        self.keep(path, &text)
    }

    /// A shape whose births are at points, each with its way out.
    pub(crate) fn point_cloud(&mut self, name: &str, points: &[(DVec3, DVec3)]) -> Parsed<ShapeKind> {
        let reach = points.iter().fold(0.0, |reach, point| point.0.abs().max_element().max(reach)) * 1.01;
        if reach < 1e-6 {
            return Ok(ShapeKind::Point);
        }
        let mut obj = Obj::default();
        for &(point, normal) in points.iter().step_by(points.len().div_ceil(MAX_POINTS)) {
            let corners = [DVec3::ZERO, DVec3::X, DVec3::Y].map(|corner| point + corner * reach * 0.002);
            obj.face(corners.map(|position| Vertex { position, uv: DVec2::ZERO, normal: Some(normal) }));
        }
        // A shape is centred on its emitter. A triangle with no area has no births, and keeps the origin in the middle.
        let ends = [-reach, reach, reach].map(DVec3::splat);
        obj.face(ends.map(|position| Vertex { position, uv: DVec2::ZERO, normal: Some(DVec3::Y) }));
        Ok(ShapeKind::Model(ModelShape {
            file: self.keep(name, &obj.text)?,
            width: 2.0 * reach,
            ..ModelShape::default()
        }))
    }

    /// A shape whose births are on an OBJ file's triangles, and the middle of those.
    pub(crate) fn surface(&mut self, name: &str, text: &str) -> Parsed<(ModelShape, DVec3)> {
        let (file, (low, high)) = (self.keep(name, text)?, bounds(text));
        Ok((ModelShape { file, width: high.x - low.x, ..ModelShape::default() }, low.midpoint(high)))
    }

    fn keep(&mut self, name: &str, text: &str) -> Parsed<String> {
        if let Some((path, ..)) = self.kept.iter().find(|kept| *kept.1 == *text) {
            return Ok(path.clone());
        }
        let triangles: usize = self.kept.iter().map(|kept| kept.2.triangle_count()).sum();
        if triangles + limits::MODEL_TRIANGLES > limits::ALL_MODEL_TRIANGLES {
            fault!("the models together would pass the limit of {} triangles", limits::ALL_MODEL_TRIANGLES);
        }
        let model = Model::decode(text.as_bytes())
            .map_err(|problem| Fault(format!("{name:?}: {}", problem.message)))?;
        let path = self.names.claim(&plain(name.rsplit_once('.').map_or(name, |(stem, _)| stem))) + ".obj";
        self.kept.push((path.clone(), text.into(), Arc::new(model)));
        Ok(path)
    }
}

/// The corners of the box round an OBJ file's vertices. A [`Model`] has forgotten its own size.
fn bounds(text: &str) -> (DVec3, DVec3) {
    let vertices = text.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|&word| word == "v")?;
        let mut number = || words.next()?.parse().ok();
        Some(DVec3::new(number()?, number()?, number()?))
    });
    box_round(vertices)
}

/// The lowest and the highest corner.
pub(crate) fn box_round(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)))
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) position: DVec3,
    /// Right and up.
    pub(crate) uv: DVec2,
    /// Absent, its face is flat.
    pub(crate) normal: Option<DVec3>,
}

/// An OBJ file, as it is being written.
#[derive(Default)]
pub(crate) struct Obj {
    pub(crate) text: String,
    vertices: usize,
}

impl Obj {
    /// Its corners run anticlockwise, seen from the front. Either all of a file's corners have normals, or none has.
    pub(crate) fn face<const N: usize>(&mut self, corners: [Vertex; N]) {
        let mut face = "f".to_owned();
        for Vertex { position, uv, normal } in corners {
            let [x, y, z] = position.to_array().map(round_to_significant);
            self.vertices += 1;
            _ = write!(
                self.text,
                "v {x} {y} {z}\nvt {} {}\n",
                round_to_significant(uv.x),
                round_to_significant(uv.y)
            );
            _ = write!(face, " {0}/{0}", self.vertices);
            if let Some([x, y, z]) = normal.map(|normal| normal.to_array().map(round_to_significant)) {
                _ = writeln!(self.text, "vn {x} {y} {z}");
                _ = write!(face, "/{}", self.vertices);
            }
        }
        _ = writeln!(self.text, "{face}");
    }

    /// A box with the whole texture on each side. With a `top` of 0 its top is a ridge along z, which makes a prism.
    pub(crate) fn cuboid(size: DVec3, top: f64) -> Self {
        let mut obj = Self::default();
        for normal in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z] {
            let up = if normal.y == 0.0 { DVec3::Y } else { DVec3::Z };
            obj.face([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(DVec2::from).map(|uv| {
                let mut corner = normal * 0.5 + up.cross(normal) * (uv.x - 0.5) + up * (uv.y - 0.5);
                corner.x *= if corner.y > 0.0 { top } else { 1.0 };
                Vertex { position: corner * size, uv, normal: None }
            }));
        }
        obj
    }

    /// An outline of radii and heights, from the bottom up, turned round the y axis. A point that comes twice is a crease.
    pub(crate) fn lathe(outline: &[DVec2]) -> Self {
        const SEGMENTS: u32 = 24;
        let last = outline.len() - 1;
        let vertex = |index: usize, segment: u32| {
            let (at, u) = (outline[index], f64::from(segment) / f64::from(SEGMENTS));
            let along = outline[(index + 1).min(last)] - outline[index.saturating_sub(1)];
            let out = DVec3::new((u * TAU).sin(), 0.0, (u * TAU).cos());
            Vertex {
                position: out * at.x + DVec3::Y * at.y,
                uv: DVec2::new(u, index as f64 / last as f64),
                normal: Some((out * along.y - DVec3::Y * along.x).normalize_or(DVec3::Y)),
            }
        };
        let mut obj = Self::default();
        for index in (0..last).filter(|&index| outline[index] != outline[index + 1]) {
            for segment in 0..SEGMENTS {
                obj.face([(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| vertex(index + up, segment + on)));
            }
        }
        obj
    }

    pub(crate) fn cylinder(bottom: f64, top: f64, height: f64) -> Self {
        let (low, high) = (DVec2::new(bottom, -height / 2.0), DVec2::new(top, height / 2.0));
        Self::lathe(&[low.with_x(0.0), low, low, high, high, high.with_x(0.0)])
    }

    /// `height` is from end to end.
    pub(crate) fn capsule(radius: f64, height: f64) -> Self {
        let shift = (height / 2.0 - radius).max(0.0);
        let cap = |from: f64, y: f64| {
            (0..=6).map(move |step| {
                DVec2::from_angle((from + f64::from(step) * 15.0).to_radians()) * radius + DVec2::Y * y
            })
        };
        Self::lathe(&cap(-90.0, -shift).chain(cap(0.0, shift)).collect::<Vec<_>>())
    }

    pub(crate) fn torus(inner: f64, outer: f64) -> Self {
        let (middle, thickness) = (inner.midpoint(outer), (outer - inner).abs() / 2.0);
        let point =
            |step: u32| DVec2::X * middle - DVec2::from_angle(f64::from(step) * TAU / 12.0) * thickness;
        Self::lathe(&(0..=12).map(point).collect::<Vec<_>>())
    }
}
