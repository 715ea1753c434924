//! Where corners fall in the picture. The renderer's `billboard.wgsl` is its twin.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::fields::{QuadFields, QuadRun, StripFields};
use crate::Camera;
use crate::draw::Depth;
use crate::material::{Billboard, MIN_SPARK_PIXELS, MIN_STRIP_PIXELS, Material};
use crate::math::{Real, VecN, sin_cos_degrees};
use crate::model::{Facing, Filter};

/// A thinner quad would flicker, so it is drawn this thick, and fainter for it.
const MIN_QUAD_PIXELS: f32 = 1.0;

type Vector<R> = VecN<R, 3>;

/// A camera and a picture's size.
pub(super) struct Projector {
    view_from_world: Affine,
    /// Gives the clip's w as its z, and x and y that are in pixels once they are divided by it.
    picture_from_view: Affine,
    has_perspective: bool,
    /// Whether the projection mirrors the picture, as for a game whose +y is down.
    pub(super) is_mirrored: bool,
    /// The length in the world that a pixel covers, where the clip's w is 1.
    pixel: f32,
}

/// Where a quad is in the picture.
pub(super) struct Placement<R> {
    /// From its bottom left along each row.
    pub(super) corners: [[R; 2]; 4],
    /// A factor for its opacity.
    pub(super) opacity: R,
    /// 1 if it is drawn, and 0 if it has no area, reaches behind the eye or is not finite.
    pub(super) shown: R,
}

struct Affine {
    basis: Mat3,
    origin: Vec3,
}

impl Affine {
    fn new(matrix: Mat4) -> Self {
        Self { basis: Mat3::from_mat4(matrix), origin: matrix.w_axis.truncate() }
    }

    #[inline(always)]
    fn point<R: Real>(&self, point: Vector<R>) -> Vector<R> {
        point.transformed(&self.basis) + VecN::splat(point.0[0], self.origin)
    }
}

impl Projector {
    pub(super) fn new(camera: &Camera, size: [f32; 2]) -> Self {
        let matrices = camera.matrices(size[0] / size[1]);
        let (clip, half_size) = (matrices.clip(), Vec2::from(size) / 2.0);
        let [x, y, w] = [0, 1, 3].map(|row| clip.row(row));
        let rows = Mat4::from_cols((w + x) * half_size.x, (w - y) * half_size.y, w, Vec4::W);
        Self {
            view_from_world: Affine::new(matrices.view()),
            picture_from_view: Affine::new(rows.transpose()),
            has_perspective: matrices.has_perspective(),
            is_mirrored: x.x * y.y < 0.0,
            pixel: (Vec2::new(x.x, y.y).abs() * half_size).min_element().recip(),
        }
    }

    /// `plane` is 1 for the second quad of a cross, and otherwise 0.
    #[inline(always)]
    pub(super) fn project_quad<R: Real>(
        &self,
        quad: &QuadFields<R>,
        plane: R,
        run: &QuadRun<'_>,
        material: &Material,
    ) -> Placement<R> {
        let (billboard, zero, one) = (&material.billboard, plane.splat(0.0), plane.splat(1.0));
        let pivot = self.view_position(quad.position);
        let center = self.picture_from_view.point(pivot);
        let pixel = self.smoothed_pixel(center, material);
        let min_height = if billboard.is_spark { MIN_SPARK_PIXELS } else { MIN_QUAD_PIXELS };
        let wanted = [quad.size[0].abs(), quad.size[1].abs()];
        let size = [wanted[0].max(pixel * MIN_QUAD_PIXELS), wanted[1].max(pixel * min_height)];
        let opacity = (wanted[0] / size[0]) * (wanted[1] / size[1]) * self.near_fade(pivot, material);

        let [x, y] = self.quad_axes(quad, pivot, plane, run, billboard);
        let (sin, cos) = sin_cos_degrees(quad.rotation * (360.0 / 65536.0));
        let width = (x * cos + y * sin) * quad.size[0].select_lt(zero, -size[0], size[0]);
        let height = (y * cos - x * sin) * quad.size[1].select_lt(zero, -size[1], size[1]);
        // Before the division by w, a projection is linear. So the sides are projected, and not each corner.
        let basis = &self.picture_from_view.basis;
        let (width, height) = (width.transformed(basis), height.transformed(basis));
        let first = center - width * one.splat(billboard.pivot.x) - height * one.splat(billboard.pivot.y);
        let [a, b, c, d] = [
            divided(first),
            divided(first + width),
            divided(first + height),
            divided(first + width + height),
        ];

        let finite = zero_if_finite(a) + zero_if_finite(b) + zero_if_finite(c) + zero_if_finite(d);
        let has_area = zero.select_lt(wanted[0], zero.select_lt(wanted[1], one, zero), zero);
        Placement { corners: [a, b, c, d], opacity, shown: finite.select_lt(one, has_area, zero) }
    }

    /// Its place, which is not finite behind the eye, and a factor for its opacity.
    #[inline(always)]
    pub(super) fn project_strip_vertex<R: Real>(
        &self,
        vertex: &StripFields<R>,
        material: &Material,
    ) -> ([R; 2], R) {
        let (zero, center) = (vertex.offset.splat(0.0), self.view_position(vertex.position));
        let side = self.toward_eye(center).cross_with(self.to_view(vertex.tangent));
        let side = side.normalize_or(VecN([zero; 3]));
        let wanted = vertex.offset.abs();
        let least =
            self.smoothed_pixel(self.picture_from_view.point(center), material) * (MIN_STRIP_PIXELS / 2.0);
        let reach = least.select_lt(wanted, wanted, least);
        // At no width the offset has no sign, but the texture's edges still tell the sides apart.
        let which = zero.select_lt(wanted, vertex.offset, -vertex.v + 32767.5);
        let opacity = wanted.select_lt(reach, wanted / reach, zero.splat(1.0));
        (
            self.project(center + side * which.select_lt(zero, -reach, reach)),
            opacity * self.near_fade(center, material),
        )
    }

    /// The axes in view space that a mesh is turned within.
    pub(super) fn mesh_axes(&self, billboard: &Billboard, pivot: Vec3, depth: Option<&Depth>) -> Mat3 {
        let Some(depth) = depth.filter(|_| billboard.is_flat) else {
            return self.view_from_world.basis;
        };
        let axes = self.billboard_axes(billboard, pivot.into(), self.to_view(VecN(depth.direction)), 0.0);
        let [x, y] = axes.map(VecN::to_vec3);
        Mat3::from_cols(x, y, x.cross(y))
    }

    /// The directions in view space of a quad's width and height, before its rotation.
    #[inline(always)]
    fn quad_axes<R: Real>(
        &self,
        quad: &QuadFields<R>,
        pivot: Vector<R>,
        plane: R,
        run: &QuadRun<'_>,
        billboard: &Billboard,
    ) -> [Vector<R>; 2] {
        let (zero, view) = (plane.splat(0.0), &self.view_from_world.basis);
        let [mut x, mut y] = [VecN::splat(zero, view.x_axis), VecN::splat(zero, view.y_axis)];
        if !run.depths.is_empty() {
            let min_length =
                if billboard.is_spark { (quad.size[1] / quad.size[0]).abs().min(1.0) } else { zero };
            [x, y] = self.billboard_axes(billboard, pivot, self.to_view(quad.direction), min_length);
            if billboard.facing == Facing::Cross {
                x = VecN::select_lt(zero, plane, x.cross_with(y), x);
            }
        }
        if run.data.is_empty() { [x, y] } else { turned([x, y], quad.orientation) }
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

    /// A position in the world, in view space.
    #[inline(always)]
    pub(super) fn view_position<R: Real>(&self, position: Vector<R>) -> Vector<R> {
        self.view_from_world.point(position)
    }

    #[inline(always)]
    pub(super) fn to_view<R: Real>(&self, direction: Vector<R>) -> Vector<R> {
        direction.transformed(&self.view_from_world.basis)
    }

    #[inline(always)]
    pub(super) fn toward_eye<R: Real>(&self, view_position: Vector<R>) -> Vector<R> {
        let like = view_position.0[0];
        let back = VecN::splat(like, Vec3::Z);
        if self.has_perspective { (view_position * like.splat(-1.0)).normalize_or(back) } else { back }
    }

    /// The length that a pixel covers at a point of `picture_from_view`; 0 for pixel art, which is never thickened.
    #[inline(always)]
    fn smoothed_pixel<R: Real>(&self, VecN([.., w]): Vector<R>, material: &Material) -> R {
        match material.filter {
            Filter::Linear => w.abs() * self.pixel,
            Filter::Nearest => w.splat(0.0),
        }
    }

    #[inline(always)]
    pub(super) fn near_fade<R: Real>(&self, VecN([.., z]): Vector<R>, material: &Material) -> R {
        let distance = material.near_fade_distance;
        if self.has_perspective && distance > 0.0 {
            (-z / z.splat(distance)).clamp(0.0, 1.0)
        } else {
            z.splat(1.0)
        }
    }

    /// Not finite behind the eye.
    #[inline(always)]
    pub(super) fn project<R: Real>(&self, view_position: Vector<R>) -> [R; 2] {
        divided(self.picture_from_view.point(view_position))
    }
}

/// The pixel at a point of `picture_from_view`. Not finite behind the eye.
#[inline(always)]
fn divided<R: Real>(VecN([x, y, w]): Vector<R>) -> [R; 2] {
    let scale = w.splat(0.0).select_lt(w, w.splat(1.0) / w, w.splat(f32::NAN));
    [x * scale, y * scale]
}

/// 0 for a finite point, and NaN for any other.
#[inline(always)]
pub(super) fn zero_if_finite<R: Real>([x, y]: [R; 2]) -> R {
    x * 0.0 + y * 0.0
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
