//! Leaving out the quads that a camera cannot see.

use glam::{Mat4, Vec4};

use super::{DrawList, Instance};
use crate::Camera;

/// Smoothed edges reach a little past a quad, so the view is taken to be this much wider.
const SLACK: f32 = 1.02;
/// One quad in this many is tried, to judge a list. A prime, so as not to fall in step with effects of one size.
const SAMPLE_STEP: usize = 61;
/// With no more than this share of quads hidden, they are left to the GPU to clip.
const WORTHWHILE_SHARE: f32 = 0.125;

impl DrawList {
    /// Whether [`cull`](Self::cull) would likely save more than it costs. In 3D it also shortens the sort, and
    /// in a short list it costs little and may leave nothing to draw.
    pub(crate) fn is_worth_culling(&self, camera: &Camera, aspect: f32) -> bool {
        let sample = self.instances().iter().step_by(SAMPLE_STEP);
        let tried = sample.len();
        if self.is_deep() || tried < 16 {
            return true;
        }
        let sides = sides(camera, aspect);
        let hidden = sample.filter(|quad| !shows(quad, 0.0, &sides, 0.0)).count();
        hidden as f32 > tried as f32 * WORTHWHILE_SHARE
    }

    /// Removes the quads that are wholly outside the picture, without area, or clear, and the
    /// batches that this empties. The rest keep their order. Strips are left to the GPU to clip.
    pub fn cull(&mut self, camera: &Camera, aspect: f32) {
        let sides = sides(camera, aspect);
        let is_deep = self.is_deep();
        let mut kept = 0;
        for batch in self.batches.iter_mut().filter(|batch| batch.geometry.is_instances()) {
            let (first, end) = (kept, batch.range.end as usize);
            let mut start = batch.range.start as usize;
            // Most quads show, so they are moved in long runs, if at all.
            while start < end {
                let mut next = start;
                while let Some(quad) = self.instances[..end].get(next) {
                    let z = if is_deep { self.streams.depths[next].z } else { 0.0 };
                    let radius = || quad.radius(&self.materials[usize::from(quad.style)].billboard);
                    if !(shows(quad, z, &sides, 0.0) || shows(quad, z, &sides, radius())) {
                        break;
                    }
                    next += 1;
                }
                if kept != start && next > start {
                    self.instances.copy_within(start..next, kept);
                    self.streams.copy(start..next, kept);
                }
                (kept, start) = (kept + next - start, next + 1);
            }
            batch.range = first as u32..kept as u32;
        }
        self.quads = kept;
        self.batches.retain(|batch| !batch.range.is_empty());
    }
}

/// Whether a quad can be seen, if it reaches this far from its pivot.
#[inline(always)]
fn shows(quad: &Instance, z: f32, sides: &Mat4, radius: f32) -> bool {
    let [x, y] = quad.position;
    let inside = sides.x_axis * x + sides.y_axis * y + sides.z_axis * z + sides.w_axis;
    !inside.cmplt(Vec4::splat(-radius)).any() && quad.has_area() && quad.color[3] > 0
}

/// The four planes round the picture, a row each, which gives a point's distance inside it. In perspective they
/// meet at the eye, so what is behind it is outside them.
fn sides(camera: &Camera, aspect: f32) -> Mat4 {
    let matrices = camera.matrices(aspect);
    let clip_from_world = matrices.clip() * matrices.view();
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    let [a, b, c, d] =
        [x, -x, y, -y].map(|axis| w * SLACK + axis).map(|plane| plane / plane.truncate().length());
    Mat4::from_cols(a, b, c, d).transpose()
}
