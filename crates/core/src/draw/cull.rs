//! Leaving out the quads that a camera cannot see.

use glam::Vec4;

use super::DrawList;
use crate::Camera;

/// Smoothed edges reach a little past a quad, so the view is taken to be this much wider.
const SLACK: f32 = 1.02;

impl DrawList {
    /// Removes the quads that are wholly outside the picture, without area, or clear, and the
    /// batches that this empties. The rest keep their order. Strips are left to the GPU to clip.
    pub fn cull(&mut self, camera: &Camera, aspect: f32) {
        let sides = sides(camera, aspect);
        let is_deep = self.is_deep();
        let mut kept = 0;
        for batch in self.batches.iter_mut().filter(|batch| batch.geometry.is_instances()) {
            let first = kept;
            for index in batch.range.start as usize..batch.range.end as usize {
                let quad = self.instances[index];
                let z = if is_deep { self.streams.depths[index].z } else { 0.0 };
                let pivot = Vec4::new(quad.position[0], quad.position[1], z, 1.0);
                let inside = sides.iter().map(|side| side.dot(pivot)).fold(f32::INFINITY, f32::min);
                let is_near = inside >= 0.0
                    || inside >= -quad.radius(&self.materials[usize::from(quad.style)].billboard);
                if is_near && quad.has_area() && quad.color[3] > 0 {
                    self.instances[kept] = quad;
                    self.streams.copy(index, kept);
                    kept += 1;
                }
            }
            batch.range = first as u32..kept as u32;
        }
        self.quads = kept;
        self.batches.retain(|batch| !batch.range.is_empty());
    }
}

/// The four planes round the picture; each gives a point's distance inside it. In perspective they
/// meet at the eye, so what is behind it is outside them.
fn sides(camera: &Camera, aspect: f32) -> [Vec4; 4] {
    let matrices = camera.matrices(aspect);
    let clip_from_world = matrices.clip() * matrices.view();
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    [x, -x, y, -y].map(|axis| w * SLACK + axis).map(|plane| plane / plane.truncate().length())
}
