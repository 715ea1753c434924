//! A view of only what shows. The box round an effect's quads is far larger, for their clear margins and its stray sparks.

use glam::{Mat4, Vec2};
use sparkloom_core::{Bounds, Camera, DrawList, Effect, FlatView, ViewMatrices};

use crate::{Canvas, Picture, RenderError, Scene};

/// The pixels across and down the pictures that it looks at.
const SIDE: usize = 96;
/// The share of all that shows which may be cut off at each side.
const CUT_OFF: f32 = 0.002;
const MARGIN: f32 = 1.14;

/// Finds where an effect shows, from small pictures of some of its moments.
#[derive(Debug)]
pub struct Crop {
    /// Takes in all of the bounds, in a square.
    scene: Scene,
    /// The most that each pixel has shown.
    strengths: Vec<u8>,
}

impl Crop {
    /// It looks only inside `bounds`.
    pub fn new(effect: &Effect, bounds: Bounds) -> Self {
        let scene = Scene::new(effect, [SIDE as u32; 2], Camera::fit(effect.space, bounds, 1.0));
        Self { scene, strengths: vec![0; SIDE * SIDE] }
    }

    /// Takes in one moment, and gives its small picture. It waits for the GPU.
    pub fn include(&mut self, canvas: &mut Canvas, list: &mut DrawList) -> Result<Picture, RenderError> {
        canvas.draw(list, &self.scene)?;
        let picture = canvas.read()?;
        for (strength, pixel) in self.strengths.iter_mut().zip(picture.rgba.chunks(4)) {
            *strength = pixel.iter().copied().fold(*strength, u8::max);
        }
        Ok(picture)
    }

    /// The width over the height of what shows.
    pub fn aspect(&self) -> f32 {
        let (_, half) = self.center_and_half();
        half.x / half.y
    }

    /// A view of what shows, or of all the bounds if nothing does.
    pub fn camera(&self, aspect: f32) -> Camera {
        let (center, half) = self.center_and_half();
        let half = Vec2::new(aspect, 1.0) * half.y.max(half.x / aspect) * MARGIN;
        if let Camera::Flat(whole) = self.scene.camera {
            let size = Vec2::from(whole.size);
            let center = Vec2::from(whole.center) + center * size / 2.0;
            return Camera::Flat(FlatView { center: center.into(), size: (half * size).into() });
        }
        // The eye stays where it is, so that the perspective does not change.
        let whole = self.scene.camera.matrices(1.0);
        let zoom = Mat4::from_scale(half.recip().extend(1.0)) * Mat4::from_translation(-center.extend(0.0));
        let clip_from_view = (zoom * Mat4::from_cols_array_2d(&whole.clip_from_view)).to_cols_array_2d();
        Camera::Custom(ViewMatrices { clip_from_view, ..whole })
    }

    /// The middle and the half size of what shows, in the square, whose edges are at ±1.
    fn center_and_half(&self) -> (Vec2, Vec2) {
        // Squared, so that faint haze counts for little.
        let weight = |x: usize, y: usize| f32::from(self.strengths[y * SIDE + x]).powi(2);
        let [left, right] = span(&std::array::from_fn(|x| (0..SIDE).map(|y| weight(x, y)).sum()));
        let [top, bottom] = span(&std::array::from_fn(|y| (0..SIDE).map(|x| weight(x, y)).sum()));
        (Vec2::new(left + right, -(top + bottom)) / 2.0, Vec2::new(right - left, bottom - top) / 2.0)
    }
}

/// Where the rows or columns that matter begin and end, from -1 to 1.
fn span(weights: &[f32; SIDE]) -> [f32; 2] {
    let allowed = weights.iter().sum::<f32>() * CUT_OFF;
    let cut = |from_edge: &mut dyn Iterator<Item = &f32>| {
        let sums = from_edge.scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        sums.take_while(|&sum| sum < allowed).count() as f32 * 2.0 / SIDE as f32
    };
    [cut(&mut weights.iter()) - 1.0, 1.0 - cut(&mut weights.iter().rev())]
}
