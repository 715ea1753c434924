//! Where an effect is seen from.

use glam::{Mat4, Vec3, Vec4};

use crate::Bounds;
use crate::model::Space;

/// A fitted view is this much larger than what it shows.
const MARGIN: f32 = 1.08;
/// The least size that is fitted, so that a point still gives a usable view.
const MIN_SIZE: f32 = 1e-3;

/// Where an effect is seen from. Wherever it is asked for, `aspect` is the picture's width over its height.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Camera {
    /// From the front, without perspective.
    Flat(FlatView),
    /// In perspective, looking at a point.
    Orbit(OrbitView),
    /// A game's own camera.
    Custom(ViewMatrices),
}

/// A rectangle of the world that fills the picture, stretched if their shapes differ.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FlatView {
    /// Its centre.
    pub center: [f32; 2],
    /// Its full width and height.
    pub size: [f32; 2],
}

/// A view in perspective, from a sphere round a point. Angles are in degrees.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OrbitView {
    /// The point at the centre of the picture.
    pub target: [f32; 3],
    /// Round the y axis: 0 looks from +z, 90 from +x.
    pub yaw: f32,
    /// Above the horizon: 90 looks straight down.
    pub pitch: f32,
    /// From the eye to the target.
    pub distance: f32,
    /// From the bottom of the picture to its top.
    pub fov: f32,
}

/// A camera as two matrices, each an array of columns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ViewMatrices {
    /// A rotation and a translation, after which the eye looks along -z with +y up.
    pub view_from_world: [[f32; 4]; 4],
    /// The projection, with depth from 0 to 1 in either direction.
    pub clip_from_view: [[f32; 4]; 4],
}

/// A line of sight.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts: the eye, or without perspective a point level with it.
    pub origin: [f32; 3],
    /// A unit vector into the scene.
    pub direction: [f32; 3],
}

impl Camera {
    /// A view of all of `bounds`, with a small margin: flat in 2D, and from a little above in 3D.
    pub fn fit(space: Space, bounds: Bounds, aspect: f32) -> Self {
        match space {
            Space::Flat => Self::Flat(FlatView::fit(bounds, aspect)),
            Space::Deep => Self::Orbit(OrbitView::default().fit(bounds, aspect)),
        }
    }

    /// The camera as matrices.
    pub fn matrices(&self, aspect: f32) -> ViewMatrices {
        let (view, clip) = match self {
            Self::Flat(flat) => flat.matrices(),
            Self::Orbit(orbit) => orbit.matrices(aspect),
            Self::Custom(matrices) => return *matrices,
        };
        ViewMatrices { view_from_world: view.to_cols_array_2d(), clip_from_view: clip.to_cols_array_2d() }
    }

    /// Where a point is in the picture, from `[-1, -1]` at the bottom left to `[1, 1]` at the top
    /// right. `None` if it is behind the eye.
    pub fn project(&self, point: [f32; 3], aspect: f32) -> Option<[f32; 2]> {
        let matrices = self.matrices(aspect);
        let clip = matrices.clip() * (matrices.view() * Vec3::from(point).extend(1.0));
        (clip.w > 0.0).then(|| [clip.x / clip.w, clip.y / clip.w])
    }

    /// The line of sight through a place in the picture, given as [`project`](Self::project) gives it.
    pub fn ray(&self, [x, y]: [f32; 2], aspect: f32) -> Ray {
        let matrices = self.matrices(aspect);
        let seen = matrices.clip().inverse().project_point3(Vec3::new(x, y, 0.5));
        let (origin, direction) = if matrices.has_perspective() {
            (Vec3::ZERO, seen.normalize())
        } else {
            (seen.with_z(0.0), Vec3::NEG_Z)
        };
        let world_from_view = matrices.view().inverse();
        Ray {
            origin: world_from_view.transform_point3(origin).into(),
            direction: world_from_view.transform_vector3(direction).into(),
        }
    }
}

impl FlatView {
    /// The smallest view of this shape that holds `bounds`, with a small margin.
    pub fn fit(bounds: Bounds, aspect: f32) -> Self {
        let ([x, y, _], [width, height, _]) = (bounds.center(), bounds.size());
        let height = height.max(width / aspect).max(MIN_SIZE) * MARGIN;
        Self { center: [x, y], size: [height * aspect, height] }
    }

    pub(crate) fn matrices(&self) -> (Mat4, Mat4) {
        let ([x, y], [width, height]) = (self.center, self.size);
        // So deep that nothing of a size to be seen here is cut off in front or behind.
        let depth = 1e4 * width.abs().max(height.abs());
        let scale = Mat4::from_scale(Vec3::new(2.0 / width, 2.0 / height, -1.0 / depth));
        (Mat4::from_translation(Vec3::new(-x, -y, 0.0)), Mat4::from_translation(Vec3::Z / 2.0) * scale)
    }
}

impl Default for OrbitView {
    fn default() -> Self {
        Self { target: [0.0; 3], yaw: 0.0, pitch: 18.0, distance: 5.0, fov: 40.0 }
    }
}

impl OrbitView {
    /// The same angles, with the target and distance that show all of `bounds`.
    pub fn fit(self, bounds: Bounds, aspect: f32) -> Self {
        let (turn, half) = (self.turn(), Vec3::from(bounds.size()) / 2.0);
        let slope = self.slope() / MARGIN;
        let needed = (0..8).map(|corner| {
            let signs = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let seen = turn.transform_vector3(half * signs);
            seen.z + (seen.x.abs() / aspect).max(seen.y.abs()) / slope
        });
        Self { target: bounds.center(), distance: needed.fold(MIN_SIZE, f32::max), ..self }
    }

    fn turn(&self) -> Mat4 {
        Mat4::from_rotation_x(self.pitch.to_radians()) * Mat4::from_rotation_y(-self.yaw.to_radians())
    }

    /// Half the picture's height, one unit from the eye.
    fn slope(&self) -> f32 {
        libm::tanf(self.fov.to_radians() / 2.0)
    }

    fn matrices(&self, aspect: f32) -> (Mat4, Mat4) {
        let view = Mat4::from_translation(Vec3::NEG_Z * self.distance)
            * self.turn()
            * Mat4::from_translation(-Vec3::from(self.target));
        // Depth runs from 0 at `near` to 1 at infinity.
        let (zoom, near) = (1.0 / self.slope(), self.distance / 100.0);
        let clip = Mat4::from_cols(
            Vec4::X * zoom / aspect,
            Vec4::Y * zoom,
            Vec4::new(0.0, 0.0, -1.0, -1.0),
            Vec4::NEG_Z * near,
        );
        (view, clip)
    }
}

impl ViewMatrices {
    /// Whether things look smaller with distance.
    pub fn has_perspective(&self) -> bool {
        self.clip_from_view[2][3] != 0.0
    }

    pub(crate) fn view(&self) -> Mat4 {
        Mat4::from_cols_array_2d(&self.view_from_world)
    }

    pub(crate) fn clip(&self) -> Mat4 {
        Mat4::from_cols_array_2d(&self.clip_from_view)
    }
}

impl Ray {
    /// Where it meets the endless plane through `point`; `None` if it runs along it. The place may
    /// be behind the origin.
    pub fn meets_plane(&self, point: [f32; 3], normal: [f32; 3]) -> Option<[f32; 3]> {
        let [origin, direction, point, normal] = [self.origin, self.direction, point, normal].map(Vec3::from);
        let along = (point - origin).dot(normal) / direction.dot(normal);
        along.is_finite().then(|| (origin + direction * along).into())
    }
}
