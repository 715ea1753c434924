//! A view of only what shows. The box round an effect's quads is far larger, for their clear margins and its stray sparks.

use glam::{Mat4, Vec2};
use sparkloom_core::{Bounds, Camera, DrawList, Effect, FlatView, ViewMatrices};

use crate::{Canvas, Picture, RenderError, Scene};

/// The pixels across and down the pictures that it looks at.
const SIDE: usize = 96;
/// The share of all that shows which may be cut off at each side.
const CUT_OFF: f32 = 0.002;
const MARGIN: f32 = 1.14;

/// Where an effect shows.
#[derive(Debug, Clone, Copy)]
pub struct Crop {
    /// Takes in every quad, in a square whose edges are at ±1.
    whole: Camera,
    /// The middle and the half size of what shows, in that square.
    center: Vec2,
    half: Vec2,
}

impl Crop {
    /// Draws some of an effect's moments small, and gives those pictures too. It waits for the GPU.
    /// `None` if nothing is in any of them.
    pub fn find(
        canvas: &mut Canvas,
        effect: &Effect,
        moments: &mut [DrawList],
    ) -> Result<Option<(Self, Vec<Picture>)>, RenderError> {
        let Some(bounds) = moments.iter().filter_map(DrawList::bounds).reduce(Bounds::union) else {
            return Ok(None);
        };
        let scene = Scene::new(effect, [SIDE as u32; 2], Camera::fit(effect.space, bounds, 1.0));
        let pictures = moments.iter_mut().map(|list| canvas.draw(list, &scene).and_then(|_| canvas.read()));
        let pictures: Vec<_> = pictures.collect::<Result<_, _>>()?;
        let mut strengths = vec![0; SIDE * SIDE];
        for picture in &pictures {
            for (strength, pixel) in strengths.iter_mut().zip(picture.rgba.chunks(4)) {
                *strength = pixel.iter().copied().fold(*strength, u8::max);
            }
        }
        // Squared, so that faint haze counts for little.
        let weight = |x: usize, y: usize| f32::from(strengths[y * SIDE + x]).powi(2);
        let [left, right] = span(&std::array::from_fn(|x| (0..SIDE).map(|y| weight(x, y)).sum()));
        let [top, bottom] = span(&std::array::from_fn(|y| (0..SIDE).map(|x| weight(x, y)).sum()));
        let center = Vec2::new(left + right, -(top + bottom)) / 2.0;
        let half = Vec2::new(right - left, bottom - top) / 2.0;
        Ok(Some((Self { whole: scene.camera, center, half }, pictures)))
    }

    /// The width over the height of what shows.
    pub fn aspect(&self) -> f32 {
        self.half.x / self.half.y
    }

    /// A view of what shows, or of every quad if none does.
    pub fn camera(&self, aspect: f32) -> Camera {
        let half = Vec2::new(aspect, 1.0) * self.half.y.max(self.half.x / aspect) * MARGIN;
        if let Camera::Flat(whole) = self.whole {
            let size = Vec2::from(whole.size);
            let center = Vec2::from(whole.center) + self.center * size / 2.0;
            return Camera::Flat(FlatView { center: center.into(), size: (half * size).into() });
        }
        // The eye stays where it is, so that the perspective does not change.
        let whole = self.whole.matrices(1.0);
        let zoom =
            Mat4::from_scale(half.recip().extend(1.0)) * Mat4::from_translation(-self.center.extend(0.0));
        let clip_from_view = (zoom * Mat4::from_cols_array_2d(&whole.clip_from_view)).to_cols_array_2d();
        Camera::Custom(ViewMatrices { clip_from_view, ..whole })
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
