//! What a frame shows, and in how many pixels.

use glam::{Mat4, Vec2, Vec3};
use sparkloom_core::{Camera, DrawList};

/// What a frame shows, and in how many pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Framing {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// What it shows.
    pub camera: Camera,
}

impl Framing {
    /// Where the effect's origin is, from `[0, 0]` at the frame's top left to `[1, 1]`. It may be outside.
    pub fn pivot(&self) -> [f64; 2] {
        let [x, y] = self.camera.project([0.0; 3], self.aspect()).unwrap_or_default();
        [0.5 + f64::from(x) / 2.0, 0.5 - f64::from(y) / 2.0]
    }

    /// Pixels for each of the effect's units, upward; in 3D, at the camera's target.
    pub fn pixels_per_unit(&self) -> f64 {
        let [bottom, _, _, top] = self.corners().map(Vec3::from);
        f64::from(self.size[1]) / f64::from(top.distance(bottom))
    }

    /// The frame's corners in the world, anticlockwise from the bottom left; in 3D, at the camera's target.
    pub fn corners(&self) -> [[f32; 3]; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| self.in_world(corner.into()).into())
    }

    /// The same view in more or fewer pixels.
    pub(crate) fn scaled(&self, scale: f64) -> Self {
        Self { size: self.size.map(|side| ((f64::from(side) * scale).round() as u32).max(1)), ..*self }
    }

    /// The point shown at a place in the frame, whose edges are at ±1.
    pub(crate) fn in_world(&self, place: Vec2) -> Vec3 {
        let target = match self.camera {
            Camera::Flat(flat) => {
                return (Vec2::from(flat.center) + place * Vec2::from(flat.size) / 2.0).extend(0.0);
            }
            Camera::Orbit(orbit) => orbit.target,
            _ => [0.0; 3],
        };
        let [ray, ahead] = [place.into(), [0.0; 2]].map(|place| self.camera.ray(place, self.aspect()));
        ray.meets_plane(target, ahead.direction).unwrap_or(target).into()
    }

    /// Where in the frame each quad of at least this opacity is. The edges are at ±1.
    pub(crate) fn places<'a>(&self, list: &'a DrawList, opacity: u8) -> impl Iterator<Item = Vec2> + use<'a> {
        let matrices = self.camera.matrices(self.aspect());
        let [clip, view] =
            [matrices.clip_from_view, matrices.view_from_world].map(|m| Mat4::from_cols_array_2d(&m));
        let clip_from_world = clip * view;
        list.instances().iter().enumerate().filter_map(move |(index, quad)| {
            let z = list.depths().get(index).map_or(0.0, |depth| depth.z);
            let seen = clip_from_world * Vec2::from(quad.position).extend(z).extend(1.0);
            let shows = quad.color[3] >= opacity && !quad.size.contains(&0.0) && seen.w > 0.0;
            shows.then(|| Vec2::new(seen.x, seen.y) / seen.w)
        })
    }

    fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }
}
