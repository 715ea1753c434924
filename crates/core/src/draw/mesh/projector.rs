//! Where corners fall in the picture. The renderer's `billboard.wgsl` is its twin.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::fields::{QuadFields, QuadRun, StripFields};
use crate::Camera;
use crate::material::{MIN_SPARK_PIXELS, MIN_STRIP_PIXELS, Material};
use crate::math::{Real, VecN, sin_cos_turns};
use crate::model::Filter;

/// A thinner quad would flicker, so it is drawn this thick, and fainter for it.
const MIN_QUAD_PIXELS: f32 = 1.0;

pub(super) type Vector<R> = VecN<R, 3>;

/// A camera and a picture's size.
pub(super) struct Projector {
    pub(super) view_from_world: Affine,
    /// Gives the clip's w as its z, and x and y that are in pixels once they are divided by it.
    pub(super) picture_from_view: Affine,
    /// Whether w is 1 everywhere, so that nothing needs dividing by it.
    is_affine: bool,
    /// The world's x and y axes, by `view_from_world` and then `picture_from_view`.
    pub(super) flat_axes: [Vec3; 2],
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

/// A linear map and then a shift.
pub(super) struct Affine {
    pub(super) basis: Mat3,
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
        let (view_from_world, picture_from_view) =
            (Affine::new(matrices.view()), Affine::new(rows.transpose()));
        let axes = [clip.x_axis, clip.y_axis].map(|axis| Vec2::new(axis.x, axis.y) * half_size);
        Self {
            flat_axes: [0, 1].map(|axis| picture_from_view.basis * view_from_world.basis.col(axis)),
            view_from_world,
            picture_from_view,
            is_affine: w == Vec4::W,
            has_perspective: matrices.has_perspective(),
            is_mirrored: axes[0].perp_dot(axes[1]) < 0.0,
            pixel: axes[0].length().min(axes[1].length()).recip(),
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

        let axes = self.projected_axes(quad, pivot, plane, run, billboard);
        let turn = sin_cos_turns(quad.rotation * (1.0 / 65536.0));
        let size = [
            quad.size[0].select_lt(zero, -size[0], size[0]),
            quad.size[1].select_lt(zero, -size[1], size[1]),
        ];
        let [a, b, c, d] = if self.is_affine {
            let [a, b, c, d] =
                corners(center.xy(), [axes[0].xy(), axes[1].xy()], turn, size, billboard.pivot);
            [a.0, b.0, c.0, d.0]
        } else {
            let [a, b, c, d] = corners(center, axes, turn, size, billboard.pivot);
            [divided(a), divided(b), divided(c), divided(d)]
        };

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

/// A rectangle's corners, from its bottom left along each row. It is turned from `x` toward `y`,
/// round its pivot at `center`.
#[inline(always)]
fn corners<R: Real, const D: usize>(
    center: VecN<R, D>,
    [x, y]: [VecN<R, D>; 2],
    (sin, cos): (R, R),
    size: [R; 2],
    pivot: Vec2,
) -> [VecN<R, D>; 4] {
    let (width, height) = ((x * cos + y * sin) * size[0], (y * cos - x * sin) * size[1]);
    let first = center - width * sin.splat(pivot.x) - height * sin.splat(pivot.y);
    [first, first + width, first + height, first + width + height]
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
