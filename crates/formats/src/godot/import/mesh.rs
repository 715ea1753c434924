//! The mesh that a 3D node draws each particle as.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use sparkloom_core::model::{CylinderGeometry, GeometryKind, Look, Range, SphereGeometry};

use super::loader::Loader;
use super::value::{Resource, Value};
use crate::error::{Parsed, fault};
use crate::import::models::{Models, Obj, Vertex};
use crate::import::project::name_of;
use crate::import::text;

/// The solids that Godot makes from a few numbers.
pub(super) const PRIMITIVES: [&str; 7] =
    ["BoxMesh", "CubeMesh", "PrismMesh", "SphereMesh", "CylinderMesh", "CapsuleMesh", "TorusMesh"];

pub(super) struct Mesh {
    /// Its width and height, before a particle's scale.
    pub(super) size: DVec2,
    /// What turns the geometry here into the mesh as Godot has it.
    pub(super) turn: DQuat,
}

/// The material that a mesh has of its own.
pub(super) fn material_of(mesh: &Resource) -> &Value {
    let first_surface = mesh.get("_surfaces").items().first().unwrap_or(mesh.get("surfaces/0"));
    if mesh.class == "ArrayMesh" { first_surface.get("material") } else { mesh.get("material") }
}

/// Sets a look's geometry.
pub(super) fn apply(mesh: &Resource, look: &mut Look, loader: &Loader, models: &mut Models) -> Parsed<Mesh> {
    let upright = |size: DVec2| Ok(Mesh { size, turn: DQuat::IDENTITY });
    // Godot 3's primitives are twice as large.
    let unit = mesh.by_version(1.0, 2.0);
    let number = |key: &str, default: f64| mesh.number(key, default).abs();
    let (name, obj) = match mesh.class.as_str() {
        _ if mesh.external.is_some() => return from_file(mesh, look, loader, models).and_then(upright),
        "QuadMesh" | "PlaneMesh" => return Ok(quad(mesh, look)),
        // About a pixel, a few metres from the camera.
        "PointMesh" => return upright(DVec2::splat(0.01)),
        "SphereMesh" => {
            let size = DVec2::new(2.0 * number("radius", unit / 2.0), number("height", unit));
            let is_dome = mesh.is_on("is_hemisphere", false);
            let latitude = Range::new(if is_dome { 0.0 } else { -90.0 }, 90.0);
            look.geometry.kind =
                GeometryKind::Sphere(SphereGeometry { latitude, ..SphereGeometry::default() });
            look.geometry.segments = mesh.whole("radial_segments", 64).clamp(4, 32);
            return upright(size * DVec2::new(1.0, if is_dome { 2.0 } else { 1.0 }));
        }
        "CylinderMesh" => {
            let [bottom, top] = ["bottom_radius", "top_radius"].map(|key| number(key, unit / 2.0));
            let (height, widest) = (number("height", 2.0), bottom.max(top).max(1e-6));
            if !mesh.is_on("cap_top", true) && !mesh.is_on("cap_bottom", true) {
                let tube = CylinderGeometry {
                    top: top / widest,
                    bottom: bottom / widest,
                    ..CylinderGeometry::default()
                };
                look.geometry.kind = GeometryKind::Cylinder(tube);
                return upright(DVec2::new(2.0 * widest, height));
            }
            ("cylinder", Obj::cylinder(bottom, top, height))
        }
        "BoxMesh" | "CubeMesh" => ("box", Obj::cuboid(mesh.vector("size", DVec3::splat(unit)).abs(), 1.0)),
        "PrismMesh" => ("prism", Obj::cuboid(mesh.vector("size", DVec3::splat(unit)).abs(), 0.0)),
        "CapsuleMesh" => {
            let radius = number("radius", unit / 2.0);
            let height = mesh.by_version(number("height", 2.0), number("mid_height", 1.0) + 2.0 * radius);
            let size = models.apply_to_look(look, "capsule", &Obj::capsule(radius, height).text)?;
            return Ok(Mesh {
                size,
                turn: DQuat::from_rotation_x(mesh.by_version(0.0, 90.0_f64).to_radians()),
            });
        }
        "TorusMesh" => ("torus", Obj::torus(number("inner_radius", 0.5), number("outer_radius", 1.0))),
        "RibbonTrailMesh" | "TubeTrailMesh" => {
            let is_tube = mesh.class == "TubeTrailMesh";
            let width = if is_tube { 2.0 * number("radius", 0.5) } else { number("size", 1.0) };
            if is_tube {
                look.geometry.kind = GeometryKind::Cylinder(CylinderGeometry::default());
            }
            return upright(DVec2::new(width, number("sections", 5.0) * number("section_length", 0.2)));
        }
        "ArrayMesh" => ("mesh", triangles(mesh, loader)?),
        other => fault!("a {} cannot be read", text::excerpt(other)),
    };
    upright(models.apply_to_look(look, name, &obj.text)?)
}

fn quad(mesh: &Resource, look: &mut Look) -> Mesh {
    let is_plane = mesh.class == "PlaneMesh";
    let size = mesh.vector("size", DVec3::splat(if is_plane { 2.0 } else { 1.0 })).truncate().abs();
    let turn = match mesh.whole("orientation", if is_plane { 1 } else { 2 }) {
        0 => DQuat::from_rotation_y(90.0_f64.to_radians()),
        1 => DQuat::from_rotation_x(-90.0_f64.to_radians()),
        _ => DQuat::IDENTITY,
    };
    let offset = turn.inverse() * mesh.vector("center_offset", DVec3::ZERO);
    look.pivot = (0.5 - offset.xy() / size.max(DVec2::splat(1e-6))).to_array();
    Mesh { size, turn }
}

fn from_file(mesh: &Resource, look: &mut Look, loader: &Loader, models: &mut Models) -> Parsed<DVec2> {
    let Some(external) = &mesh.external else { fault!("the mesh has no file") };
    let (path, name) = (loader.locate(external)?, name_of(&external.path));
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
        fault!("{name:?} cannot be read");
    }
    let text = loader.project.read_text(&path)?;
    loader.budget.spend_on_text(&text)?;
    models.apply_to_look(look, &name, &text)
}

/// The places and uvs of all of a Godot 4 mesh's triangles.
fn triangles(mesh: &Resource, loader: &Loader) -> Parsed<Obj> {
    /// Bits of a surface's `format`.
    const HAS_COLORS: u64 = 1 << 3;
    const HAS_UVS: u64 = 1 << 4;
    const IS_COMPRESSED: u64 = 1 << 29;
    const HAS_POSITIONS_APART: u64 = 1 << 35;
    const TRIANGLES: f64 = 3.0;
    if mesh.is_godot_3 {
        fault!("Godot 3's packed meshes cannot be read; give the node an OBJ file");
    }
    let mut obj = Obj::default();
    for surface in mesh
        .get("_surfaces")
        .items()
        .iter()
        .filter(|surface| surface.get("primitive").number() == Some(TRIANGLES))
    {
        let whole = |key: &str| surface.get(key).number().unwrap_or(0.0) as u64;
        let bytes = |key: &str| surface.get(key).numbers();
        let (format, count, indices) =
            (whole("format"), whole("vertex_count").max(1) as usize, whole("index_count") as usize);
        let is_compressed = format & IS_COMPRESSED != 0;
        // Compressed, a number is a share of a range in 16 bits.
        let width = if is_compressed { 2 } else { 4 };
        let word = |data: &[f64], at: usize, width: usize| {
            Some(
                data.get(at..at + width)?
                    .iter()
                    .rfold(0, |word: u32, &byte| word << 8 | u32::from(byte as u8)),
            )
        };
        let real = |data: &[f64], at: usize, axis: usize| {
            let word = word(data, at + axis * width, width)?;
            Some(if is_compressed { f64::from(word) / 65535.0 } else { f32::from_bits(word).into() })
        };
        let vertex = |index: usize| {
            let (places, attributes) = (bytes("vertex_data"), bytes("attribute_data"));
            let stride = if format & HAS_POSITIONS_APART == 0 {
                places.len() / count
            } else if is_compressed {
                8
            } else {
                12
            };
            let [x, y, z] = [0, 1, 2].map(|axis| real(places, index * stride, axis));
            let mut position = DVec3::new(x?, y?, z?);
            let at = index * (attributes.len() / count) + if format & HAS_COLORS == 0 { 0 } else { 4 };
            let mut uv = if format & HAS_UVS == 0 {
                DVec2::splat(0.5)
            } else {
                DVec2::new(real(attributes, at, 0)?, real(attributes, at, 1)?)
            };
            if let (true, &[x, y, z, width, height, depth]) = (is_compressed, bytes("aabb")) {
                position = DVec3::new(x, y, z) + position * DVec3::new(width, height, depth);
            }
            if let (true, &[u, v, _, _]) = (is_compressed, bytes("uv_scale"))
                && (u, v) != (0.0, 0.0)
            {
                uv = (uv - 0.5) * DVec2::new(u, v);
            }
            Some(Vertex { position, uv: uv.with_y(1.0 - uv.y), normal: None })
        };
        let corners = if indices == 0 { count } else { indices };
        loader.budget.spend(corners.saturating_mul(8))?;
        let index_width = if bytes("index_data").len() < 4 * indices { 2 } else { 4 };
        let corner = |at: usize| {
            vertex(if indices == 0 {
                at
            } else {
                word(bytes("index_data"), at * index_width, index_width)? as usize
            })
        };
        for first in (0..corners / 3).map(|triangle| 3 * triangle) {
            // Godot's triangles run clockwise.
            let [Some(a), Some(b), Some(c)] = [0, 2, 1].map(|offset| corner(first + offset)) else {
                fault!("its mesh is cut short")
            };
            obj.face([a, b, c]);
        }
    }
    Ok(obj)
}
