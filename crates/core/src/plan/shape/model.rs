//! The surface of a model.

use std::sync::Arc;

use glam::Vec3;

use super::outline::Weighted;
use crate::Model;
use crate::model::Space;

/// Of a model with more, only every so many are used, which bounds the time that an edit takes.
const MAX_TRIANGLES: usize = 1 << 16;

pub(crate) struct ModelSurface {
    model: Arc<Model>,
    /// Their indices, weighted by area.
    triangles: Weighted<u32>,
    /// What multiplies the model's positions, and its normals. In 2D both flatten it.
    size: Vec3,
    normal_scale: Vec3,
}

impl ModelSurface {
    pub(super) fn new(model: Arc<Model>, width: f32, space: Space) -> Self {
        let depth = if space == Space::Flat { 0.0 } else { 1.0 };
        let proportions = Vec3::new(1.0, model.aspect, depth);
        let area = |triangle: u32| {
            let [a, b, c] = corners(&model, triangle).map(|(position, _)| position * proportions);
            ((b - a).cross(c - a).length(), triangle)
        };
        let count = model.triangle_count();
        Self {
            triangles: Weighted::new((0..count as u32).step_by(count.div_ceil(MAX_TRIANGLES)).map(area)),
            size: proportions * width,
            normal_scale: Vec3::new(model.aspect, 1.0, model.aspect * depth),
            model,
        }
    }

    /// A point that two numbers from 0 to 1 choose evenly by area, and the normal there.
    pub(super) fn at(&self, share: f32, across: f32) -> (Vec3, Vec3) {
        let (&triangle, share) = self.triangles.at(share);
        let reach = share.clamp(0.0, 1.0).sqrt();
        let weights = [1.0 - reach, reach * (1.0 - across), reach * across];
        let (mut position, mut normal) = (Vec3::ZERO, Vec3::ZERO);
        for ((corner, own_normal), weight) in corners(&self.model, triangle).into_iter().zip(weights) {
            (position, normal) = (position + corner * weight, normal + own_normal * weight);
        }
        let position = position * self.size;
        (position, (normal * self.normal_scale).normalize_or(position.normalize_or(Vec3::Y)))
    }
}

/// The position and the normal at each corner of a triangle.
fn corners(model: &Model, triangle: u32) -> [(Vec3, Vec3); 3] {
    model.indices().as_chunks::<3>().0[triangle as usize].map(|index| {
        let vertex = &model.vertices()[index as usize];
        (vertex.position.into(), vertex.normal.into())
    })
}
