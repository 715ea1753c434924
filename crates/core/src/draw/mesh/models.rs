//! Rings, cylinders, spheres and models as plain triangles.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::Vertex;
use super::baked_material::BakedMaterials;
use super::fields::Tint;
use super::projector::Projector;
use super::triangles::Triangles;
use crate::DrawList;
use crate::draw::bounds::from_pivot;
use crate::material::{ExtensionParams, Features};
use crate::math::VecN;

/// Working room for one model.
#[derive(Debug, Default)]
pub(super) struct ModelRoom {
    corners: Vec<Option<(Vertex, f32)>>,
    faces: Vec<(f32, [u32; 3])>,
}

impl ModelRoom {
    pub(super) fn add_models(
        &mut self,
        triangles: &mut Triangles,
        list: &DrawList,
        range: Range<usize>,
        baked_materials: &BakedMaterials,
        projector: &Projector,
    ) {
        let Self { corners, faces } = self;
        for (index, quad) in range.clone().zip(&list.instances()[range]).filter(|(_, quad)| quad.has_area()) {
            let (material, baked) =
                (&list.materials()[usize::from(quad.style)], baked_materials.get(quad.style));
            let (Some(extension), Some(mesh)) = (&material.surface.extension, material.mesh()) else {
                continue;
            };
            let (depth, data) = (list.depths().get(index), &list.instance_data()[index]);
            let position = Vec2::from(quad.position).extend(depth.map_or(0.0, |depth| depth.z));
            let pivot = projector.view_position(position.into()).to_vec3();
            let basis = projector.mesh_axes(&material.billboard, pivot, depth) * quad.basis(data);
            let normal_basis = basis.inverse().transpose();
            let [left, top, right, bottom] = baked.cell(f32::from(quad.cell), f32::from(quad.erosion));
            let (low, high) = (Vec2::new(left, top), Vec2::new(right, bottom));
            let (shift, opacity) =
                (from_pivot(&material.billboard).extend(0.0), projector.near_fade(pivot.into(), material));

            corners.clear();
            corners.extend(mesh.model.vertices().iter().map(|vertex| {
                let local = Vec3::from(vertex.position)
                    + Vec3::from(vertex.across) * vertex.inner_weight * data.inner;
                let position = pivot + basis * (local + shift);
                let normal = (normal_basis * Vec3::from(vertex.normal)).normalize_or(Vec3::Z);
                let own = [quad.color, vertex.color].map(|color| Vec4::from(color.map(f32::from)) / 255.0);
                let color = lit(
                    own[0] * own[1],
                    normal,
                    position,
                    (&extension.params, material.key.features),
                    projector,
                );
                let uv = low + (high - low) * Vec2::from(vertex.uv).clamp(Vec2::ZERO, Vec2::ONE);
                let tint =
                    Tint::new(color.to_array().map(|share| (share * 255.0 + 0.5) as u8), quad.intensity);
                let color = baked.color(tint, opacity).map(|channel| channel as u8);
                let pixel = projector.project(VecN::from(position));
                let vertex = Vertex { position: pixel, color, uv: uv.min(Vec2::ONE).into() };
                Vec2::from(pixel).is_finite().then_some((vertex, position.z))
            }));

            faces.clear();
            let is_mirrored = (basis.determinant() < 0.0) != projector.is_mirrored;
            for &face in mesh.model.indices().as_chunks::<3>().0 {
                let [Some(a), Some(b), Some(c)] = face.map(|corner| corners[corner as usize]) else {
                    continue;
                };
                let [first, second, third] = [a, b, c].map(|corner| Vec2::from(corner.0.position));
                // Pixels count downward, so a front face is clockwise.
                let is_front = ((second - first).perp_dot(third - first) < 0.0) != is_mirrored;
                if is_front || mesh.shows_back_faces {
                    faces.push((a.1 + b.1 + c.1, face));
                }
            }
            // There is no depth buffer, so the farthest go first.
            if mesh.orders_faces {
                faces.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            }
            for (_, face) in &*faces {
                triangles
                    .add_triangle(baked, face.map(|corner| corners[corner as usize].unwrap_or_default().0));
            }
        }
    }
}

/// A vertex's colour and opacity under its material's light and rim.
fn lit(
    color: Vec4,
    normal: Vec3,
    position: Vec3,
    (params, features): (&ExtensionParams, Features),
    projector: &Projector,
) -> Vec4 {
    let facing = normal.dot(projector.toward_eye(position.into()).to_vec3());
    let (mut rgb, mut alpha) = (color.truncate(), color.w);
    if features.contains(Features::LIGHTING) {
        let light = (normal * facing.signum()).dot(projector.to_view(VecN(params.light_direction)).to_vec3());
        rgb *= Vec3::from(params.shadow_color).lerp(Vec3::ONE, light.max(0.0));
    }
    if features.contains(Features::RIM) {
        let (rim, [r, g, b, intensity]) =
            (libm::powf((1.0 - facing.abs()).max(0.0), params.rim_power), params.rim_color);
        rgb += Vec3::new(r, g, b) * intensity * rim;
        alpha *= params.rim_center_alpha + (1.0 - params.rim_center_alpha) * rim;
    }
    rgb.min(Vec3::ONE).extend(alpha)
}
