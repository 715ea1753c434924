//! From a glTF, GLB or OBJ file's bytes to a model.

mod gltf;
mod loading;
mod obj;

use std::path::Path;

use glam::{Vec2, Vec3};

use super::{Model, ModelVertex};
use crate::{Problem, limits};

/// Why a model cannot be had.
#[derive(Debug, Clone, PartialEq)]
pub struct ModelError {
    pub problem: Problem,
    /// Whether it is past a limit, and not merely missing or broken.
    pub is_too_large: bool,
}

impl From<Problem> for ModelError {
    fn from(problem: Problem) -> Self {
        Self { problem, is_too_large: false }
    }
}

/// Reads a file that a model names, by its path from the model's folder.
type ReadBeside<'a> = dyn FnMut(&Path) -> Result<Vec<u8>, ModelError> + 'a;

/// One corner of a triangle, as its file has it.
#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Option<Vec3>,
    /// Right and down.
    uv: Option<Vec2>,
    color: [u8; 4],
}

impl Model {
    /// The endings that the files which [`Self::decode`] reads usually have.
    #[doc(hidden)]
    pub const EXTENSIONS: &[&str] = &["gltf", "glb", "obj"];

    /// Decodes a glTF, GLB or OBJ file, told apart by content. A glTF file must hold its own buffers.
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        let beside =
            &mut |path: &Path| Err(broken(format!("its buffer is in another file, {}", path.display())));
        Self::decode_with(bytes, beside).map_err(|error| error.problem)
    }

    fn decode_with(bytes: &[u8], beside: &mut ReadBeside<'_>) -> Result<Self, ModelError> {
        let (corners, indices) = match Form::of(bytes)? {
            Form::Gltf(file) => file.read(beside)?,
            Form::Obj(text) => obj::read(&text)?,
        };
        Self::fitted(corners, indices)
    }

    /// Centres and scales a file's triangles.
    fn fitted(mut corners: Vec<Corner>, mut indices: Vec<u32>) -> Result<Self, ModelError> {
        if indices.is_empty() {
            return Err(broken("the model has no triangles"));
        }
        if indices.iter().any(|&index| index as usize >= corners.len()) {
            return Err(broken("a triangle refers to a missing vertex"));
        }
        if !corners.iter().all(|corner| corner.position.abs().cmplt(Vec3::splat(1e15)).all()) {
            return Err(broken("a vertex has a position that is not a usable number"));
        }
        if corners.iter().any(|corner| corner.normal.is_none()) {
            corners =
                indices.as_chunks().0.iter().flat_map(|&triangle| with_normals(&corners, triangle)).collect();
            indices = (0..corners.len() as u32).collect();
        }
        let used = || indices.iter().map(|&index| corners[index as usize].position);
        let (low, high) =
            (used().fold(Vec3::INFINITY, Vec3::min), used().fold(Vec3::NEG_INFINITY, Vec3::max));
        let (extent, longest) = (high - low, (high - low).max_element());
        if longest < 1e-15 {
            return Err(broken("all of its vertices are at one point"));
        }
        // A flat model has no width or no height to be measured by.
        let width = if extent.x > 1e-3 * longest { extent.x } else { longest };
        let height = if extent.y > 1e-3 * longest { extent.y } else { width };
        let scale = Vec3::new(width, height, width);
        let vertex = |corner: &Corner| ModelVertex {
            position: ((corner.position - low.midpoint(high)) / scale).into(),
            normal: (corner.normal.unwrap_or_default() * (scale / width)).normalize_or(Vec3::Z).into(),
            uv: corner.uv.filter(|uv| uv.abs().cmplt(Vec2::splat(1e6)).all()).map_or([0.5; 2], Into::into),
            color: corner.color,
            ..ModelVertex::default()
        };
        let vertices = corners.iter().map(vertex).collect();
        Ok(Self { aspect: height / width, ..Self::unit(vertices, indices, 0.5 * extent.z / width) })
    }
}

enum Form {
    Gltf(gltf::File),
    Obj(String),
}

impl Form {
    fn of(bytes: &[u8]) -> Result<Self, ModelError> {
        if bytes.starts_with(b"glTF") {
            return gltf::File::binary(bytes).map(Self::Gltf);
        }
        let (text, ..) = crate::text::decode_unicode(bytes);
        if text.trim_start().starts_with('{') {
            gltf::File::text(&text).map(Self::Gltf)
        } else {
            Ok(Self::Obj(text.into_owned()))
        }
    }
}

/// A triangle's corners, with the normal of its face for those that have none.
fn with_normals(corners: &[Corner], triangle: [u32; 3]) -> [Corner; 3] {
    let own = triangle.map(|index| corners[index as usize]);
    let [a, b, c] = own.map(|corner| corner.position.as_dvec3());
    let face = (b - a).cross(c - a).normalize_or_zero().as_vec3();
    own.map(|corner| Corner { normal: corner.normal.or(Some(face)), ..corner })
}

fn broken(message: impl Into<String>) -> ModelError {
    Problem::general(message).into()
}

/// A file says how much it holds before any of that is unpacked.
fn check_size(triangles: usize, vertices: usize) -> Result<(), ModelError> {
    let limit = limits::MODEL_TRIANGLES;
    let message = if triangles > limit {
        format!("the model has {triangles} triangles; the limit is {limit}")
    } else if vertices > 3 * limit {
        format!("the model has {vertices} vertices; the limit is {}", 3 * limit)
    } else {
        return Ok(());
    };
    Err(ModelError { problem: Problem::general(message), is_too_large: true })
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
