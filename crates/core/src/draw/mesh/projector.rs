//! Where corners fall in the picture. The renderer's `billboard.wgsl` is its twin.

use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};

use crate::Camera;
use crate::draw::{Depth, Instance, StripVertex};
use crate::material::{Billboard, InstanceData, MIN_SPARK_PIXELS, MIN_STRIP_PIXELS, Material};
use crate::model::{Facing, Filter};

/// A thinner quad would flicker, so it is drawn this thick, and fainter for it.
const MIN_QUAD_PIXELS: f32 = 1.0;

/// A camera and a picture's size.
pub(super) struct Projector {
    view_from_world: Mat4,
    clip_from_view: Mat4,
    half_size: Vec2,
    has_perspective: bool,
    /// The length in the world that a pixel covers, where the clip's w is 1.
    pixel: f32,
}

impl Projector {
    pub(super) fn new(camera: &Camera, size: [f32; 2]) -> Self {
        let matrices = camera.matrices(size[0] / size[1]);
        let (clip_from_view, half_size) = (matrices.clip(), Vec2::from(size) / 2.0);
        let zoom = Vec2::new(clip_from_view.x_axis.x, clip_from_view.y_axis.y).abs() * half_size;
        Self {
            view_from_world: matrices.view(),
            clip_from_view,
            half_size,
            has_perspective: matrices.has_perspective(),
            pixel: zoom.min_element().recip(),
        }
    }

    /// Gives `show` the quad's corners, from its bottom left along each row, and a factor for its
    /// opacity: twice for a cross, and not at all behind the eye.
    pub(super) fn project_quad(
        &self,
        quad: &Instance,
        (depth, data): (Option<&Depth>, Option<&InstanceData>),
        material: &Material,
        mut show: impl FnMut([Vec2; 4], f32),
    ) {
        let (billboard, wanted) = (&material.billboard, Vec2::from(quad.size));
        let pivot = self.pivot(quad, depth);
        let is_spark = billboard.is_spark;
        let min_pixels =
            Vec2::new(MIN_QUAD_PIXELS, if is_spark { MIN_SPARK_PIXELS } else { MIN_QUAD_PIXELS });
        let size = wanted.abs().max(min_pixels * self.smoothed_pixel(pivot, material)).copysign(wanted);
        let opacity = (wanted / size).element_product() * self.near_fade(pivot, material);

        let (sin, cos) = libm::sincosf(quad.degrees().to_radians());
        let from_pivot = -billboard.pivot;
        let mut place = |[x, y]: [Vec3; 2]| {
            let [x, y] = data.map_or([x, y], |data| {
                let turned =
                    Mat3::from_cols(x, y, x.cross(y)) * Mat3::from_quat(Quat::from_array(data.orientation));
                [turned.x_axis, turned.y_axis]
            });
            let (width, height) = ((x * cos + y * sin) * size.x, (y * cos - x * sin) * size.y);
            let first = pivot + width * from_pivot.x + height * from_pivot.y;
            let corners = [first, first + width, first + height, first + width + height];
            if let [Some(a), Some(b), Some(c), Some(d)] = corners.map(|corner| self.project(corner)) {
                show([a, b, c, d], opacity);
            }
        };
        let Some(depth) = depth else {
            return place([self.to_view(Vec3::X), self.to_view(Vec3::Y)]);
        };
        let min_length = if is_spark { (wanted.y / wanted.x).abs().min(1.0) } else { 0.0 };
        let [x, y] = self.billboard_axes(billboard, pivot, self.to_view(depth.direction.into()), min_length);
        place([x, y]);
        if billboard.facing == Facing::Cross {
            place([x.cross(y), y]);
        }
    }

    /// Whether the projection mirrors the picture, as for a game whose +y is down.
    pub(super) fn is_mirrored(&self) -> bool {
        self.clip_from_view.x_axis.x * self.clip_from_view.y_axis.y < 0.0
    }

    /// An instance's pivot, in view space.
    pub(super) fn pivot(&self, quad: &Instance, depth: Option<&Depth>) -> Vec3 {
        self.view_from_world
            .transform_point3(Vec2::from(quad.position).extend(depth.map_or(0.0, |depth| depth.z)))
    }

    /// The axes in view space that a mesh is turned within.
    pub(super) fn mesh_axes(&self, billboard: &Billboard, pivot: Vec3, depth: Option<&Depth>) -> Mat3 {
        let Some(depth) = depth.filter(|_| billboard.is_flat) else {
            return Mat3::from_mat4(self.view_from_world);
        };
        let [x, y] = self.billboard_axes(billboard, pivot, self.to_view(depth.direction.into()), 0.0);
        Mat3::from_cols(x, y, x.cross(y))
    }

    /// Its place, and a factor for its opacity; `None` behind the eye.
    pub(super) fn project_strip_vertex(
        &self,
        vertex: &StripVertex,
        material: &Material,
    ) -> Option<(Vec2, f32)> {
        let center = self.view_from_world.transform_point3(vertex.position.into());
        let side = self.toward_eye(center).cross(self.to_view(vertex.tangent.into())).normalize_or_zero();
        let wanted = vertex.offset.abs();
        let reach = wanted.max(self.smoothed_pixel(center, material) * MIN_STRIP_PIXELS / 2.0);
        // At no width the offset has no sign, but the texture's edges still tell the sides apart.
        let which = if wanted > 0.0 { vertex.offset } else { 32767.5 - f32::from(vertex.uv[1]) };
        let opacity = if wanted < reach { wanted / reach } else { 1.0 };
        Some((
            self.project(center + side * reach.copysign(which))?,
            opacity * self.near_fade(center, material),
        ))
    }

    /// The directions of an unrotated 3D quad's width and height. Seen end on, one that lies along
    /// its velocity keeps `min_length` of its length.
    fn billboard_axes(
        &self,
        billboard: &Billboard,
        pivot: Vec3,
        direction: Vec3,
        min_length: f32,
    ) -> [Vec3; 2] {
        let (toward, right) = (self.toward_eye(pivot), self.to_view(Vec3::X));
        let in_plane = |wanted: Vec3, normal: Vec3| {
            let fallback = self.to_view(Vec3::Y).cross(normal).normalize_or(right);
            wanted.reject_from_normalized(normal).normalize_or(fallback)
        };
        match billboard.facing {
            Facing::Velocity => {
                let side = toward.cross(direction);
                let y = side.normalize_or(Vec3::Y);
                [direction + y.cross(toward) * (min_length - side.length()).max(0.0), y]
            }
            Facing::Axis => [direction.cross(toward).normalize_or(Vec3::X), direction],
            Facing::Cross => [in_plane(right, direction), direction],
            Facing::Flat => {
                let axis = self.to_view(billboard.axis);
                let (normal, wanted) = if billboard.is_aligned {
                    (axis.normalize_or(direction), direction)
                } else {
                    (direction, right)
                };
                let x = in_plane(wanted, normal);
                [x, normal.cross(x)]
            }
            Facing::Camera => {
                let onward = direction.xy() * toward.z - toward.xy() * direction.z;
                let x = if billboard.is_aligned { onward.normalize_or(Vec2::X) } else { Vec2::X };
                [x.extend(0.0), x.perp().extend(0.0)]
            }
        }
    }

    pub(super) fn to_view(&self, direction: Vec3) -> Vec3 {
        self.view_from_world.transform_vector3(direction)
    }

    pub(super) fn toward_eye(&self, view_position: Vec3) -> Vec3 {
        if self.has_perspective { (-view_position).normalize_or(Vec3::Z) } else { Vec3::Z }
    }

    /// The length that a pixel covers there; 0 for pixel art, which is never thickened.
    fn smoothed_pixel(&self, view_position: Vec3, material: &Material) -> f32 {
        match material.filter {
            Filter::Linear => self.pixel * self.clip_from_view.row(3).dot(view_position.extend(1.0)).abs(),
            Filter::Nearest => 0.0,
        }
    }

    pub(super) fn near_fade(&self, view_position: Vec3, material: &Material) -> f32 {
        let distance = material.near_fade_distance;
        if self.has_perspective && distance > 0.0 {
            (-view_position.z / distance).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    pub(super) fn project(&self, view_position: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_view * view_position.extend(1.0);
        let pixel = (clip.xy() * Vec2::new(1.0, -1.0) / clip.w + 1.0) * self.half_size;
        (clip.w > 0.0 && pixel.is_finite()).then_some(pixel)
    }
}
