//! Unity's meshes as OBJ files: those that are built in, and those that are one.

use glam::{DVec2, DVec3};
use serde_json::Value;

use super::assets::Assets;
use super::yaml::Read;
use crate::error::{Parsed, fault};
use crate::import::models::Obj;

/// The ids of the built-in meshes.
const CUBE: i64 = 10202;
const CYLINDER: i64 = 10206;
pub(super) const SPHERE: i64 = 10207;
const CAPSULE: i64 = 10208;
pub(super) const PLANE: i64 = 10209;
pub(super) const QUAD: i64 = 10210;

/// A mesh's name, and its text.
pub(super) fn obj(mesh: &Value, assets: &Assets<'_>) -> Parsed<(String, String)> {
    let Some(reference) = mesh.reference() else { fault!("it has no mesh") };
    if reference.is_built_in() {
        let (name, obj) = match reference.id {
            CUBE => ("box", Obj::cuboid(DVec3::ONE, 1.0)),
            CYLINDER => ("cylinder", Obj::cylinder(0.5, 0.5, 2.0)),
            SPHERE => ("sphere", Obj::capsule(0.5, 1.0)),
            CAPSULE => ("capsule", Obj::capsule(0.5, 2.0)),
            PLANE => ("plane", Obj::lathe(&[DVec2::X * 5.0, DVec2::ZERO])),
            QUAD => ("quad", Obj::cuboid(DVec3::ONE.with_z(0.0), 1.0)),
            _ => fault!("its built-in mesh is not known"),
        };
        return Ok((name.to_owned(), obj.text));
    }
    let name = assets.name(reference.guid, "mesh")?;
    if !name.to_lowercase().ends_with(".obj") {
        fault!("{name:?} cannot be read; only OBJ meshes are supported");
    }
    Ok((name, assets.text(reference.guid)?))
}
