//! Which way quads and meshes face. The renderer's `billboard.wgsl` is its twin.

use glam::{Mat3, Vec3};

use super::fields::{QuadFields, QuadRun};
use super::projector::{Projector, Vector};
use crate::draw::Depth;
use crate::material::Billboard;
use crate::math::{Real, VecN};
use crate::model::Facing;

impl Projector {
    /// The axes in view space that a mesh is turned within.
    pub(super) fn mesh_axes(&self, billboard: &Billboard, pivot: Vec3, depth: Option<&Depth>) -> Mat3 {
        let Some(depth) = depth.filter(|_| billboard.is_flat) else {
            return self.view_from_world.basis;
        };
        let axes = self.billboard_axes(billboard, pivot.into(), self.to_view(VecN(depth.direction)), 0.0);
        let [x, y] = axes.map(VecN::to_vec3);
        Mat3::from_cols(x, y, x.cross(y))
    }

    /// The directions of a quad's width and height before its rotation, by `picture_from_view`. That is linear,
    /// so projecting these two does for all four corners.
    #[inline(always)]
    pub(super) fn projected_axes<R: Real>(
        &self,
        quad: &QuadFields<R>,
        pivot: Vector<R>,
        plane: R,
        run: &QuadRun<'_>,
        billboard: &Billboard,
    ) -> [Vector<R>; 2] {
        let (zero, view) = (plane.splat(0.0), &self.view_from_world.basis);
        if run.depths.is_empty() && run.data.is_empty() {
            return [VecN::splat(zero, self.flat_axes[0]), VecN::splat(zero, self.flat_axes[1])];
        }
        let [mut x, mut y] = [VecN::splat(zero, view.x_axis), VecN::splat(zero, view.y_axis)];
        if !run.depths.is_empty() {
            let min_length =
                if billboard.is_spark { (quad.size[1] / quad.size[0]).abs().min(1.0) } else { zero };
            [x, y] = self.billboard_axes(billboard, pivot, self.to_view(quad.direction), min_length);
            if billboard.facing == Facing::Cross {
                x = VecN::select_lt(zero, plane, x.cross_with(y), x);
            }
        }
        if !run.data.is_empty() {
            [x, y] = turned([x, y], quad.orientation);
        }
        [x.transformed(&self.picture_from_view.basis), y.transformed(&self.picture_from_view.basis)]
    }

    /// The directions of an unrotated 3D quad's width and height. Seen end on, one that lies along
    /// its velocity keeps `min_length` of its length.
    #[inline(always)]
    fn billboard_axes<R: Real>(
        &self,
        billboard: &Billboard,
        pivot: Vector<R>,
        direction: Vector<R>,
        min_length: R,
    ) -> [Vector<R>; 2] {
        let zero = min_length.splat(0.0);
        let [unit_x, unit_y] = [VecN::splat(zero, Vec3::X), VecN::splat(zero, Vec3::Y)];
        let right = VecN::splat(zero, self.view_from_world.basis.x_axis);
        match billboard.facing {
            Facing::Velocity => {
                let toward = self.toward_eye(pivot);
                let side = toward.cross_with(direction);
                let y = side.normalize_or(unit_y);
                [direction + y.cross_with(toward) * (min_length - side.length()).max(0.0), y]
            }
            Facing::Axis => [direction.cross_with(self.toward_eye(pivot)).normalize_or(unit_x), direction],
            Facing::Cross => [self.in_plane(right, direction), direction],
            Facing::Flat => {
                let (normal, wanted) = if billboard.is_aligned {
                    (
                        VecN::splat(zero, self.view_from_world.basis * billboard.axis)
                            .normalize_or(direction),
                        direction,
                    )
                } else {
                    (direction, right)
                };
                let x = self.in_plane(wanted, normal);
                [x, normal.cross_with(x)]
            }
            Facing::Camera if billboard.is_aligned => {
                let toward = self.toward_eye(pivot);
                let [x, y, _] = (direction * toward.0[2] - toward * direction.0[2]).0;
                let [x, y, _] = VecN([x, y, zero]).normalize_or(unit_x).0;
                [VecN([x, y, zero]), VecN([-y, x, zero])]
            }
            Facing::Camera => [unit_x, unit_y],
        }
    }

    /// The direction nearest to `wanted` that is at right angles to a unit `normal`.
    #[inline(always)]
    fn in_plane<R: Real>(&self, wanted: Vector<R>, normal: Vector<R>) -> Vector<R> {
        let (like, view) = (normal.0[0], &self.view_from_world.basis);
        let fallback =
            VecN::splat(like, view.y_axis).cross_with(normal).normalize_or(VecN::splat(like, view.x_axis));
        (wanted - normal * wanted.dot(normal)).normalize_or(fallback)
    }
}

/// Two axes, turned by a unit quaternion within the space that they and their normal span.
#[inline(always)]
fn turned<R: Real>([across, up]: [Vector<R>; 2], [x, y, z, w]: [R; 4]) -> [Vector<R>; 2] {
    let (normal, one) = (across.cross_with(up), x.splat(1.0));
    let (x2, y2, z2) = (x + x, y + y, z + z);
    [
        across * (one - (y * y2 + z * z2)) + up * (x * y2 + w * z2) + normal * (x * z2 - w * y2),
        across * (x * y2 - w * z2) + up * (one - (x * x2 + z * z2)) + normal * (y * z2 + w * x2),
    ]
}
