//! The textures that Sparkloom makes itself.
//!
//! Each is a function of a point from (-1, -1) at a cell's bottom left to (1, 1) at its top right.

mod elements;
mod figures;
mod light;
pub(super) mod paint;

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use self::paint::Paint;
use super::Image;
use crate::model::Builtin;

impl Builtin {
    /// The width and height of every built-in texture.
    pub const SIDE: u32 = 256;

    /// Its pixels, made on first use.
    pub fn image(self) -> &'static Arc<Image> {
        static IMAGES: [OnceLock<Arc<Image>>; Builtin::ALL.len()] = [const { OnceLock::new() }; _];
        IMAGES[self as usize].get_or_init(|| Arc::new(self.make()))
    }

    fn make(self) -> Image {
        match self {
            Self::Soft => whole(light::soft),
            Self::Ring => whole(light::ring),
            Self::Spark => whole(light::spark),
            Self::Flare => whole(light::flare),
            Self::Slash => whole(light::slash),
            Self::Beam => whole(light::beam),
            Self::Circle => whole(figures::circle),
            Self::Square => whole(|_| Paint::white(1.0)),
            Self::Diamond => whole(figures::diamond),
            Self::Star => whole(figures::star),
            Self::Cross => whole(figures::cross),
            Self::Ball => whole(figures::ball),
            Self::Leaf => whole(figures::leaf),
            Self::Snowflake => whole(figures::snowflake),
            Self::Bird => cells(4, figures::bird),
            Self::Coin => cells(4, figures::coin),
            Self::Bubble => whole(elements::bubble),
            Self::Smoke => cells(2, elements::smoke),
            Self::Flame => cells(2, elements::flame),
            Self::Bolt => cells(2, elements::bolt),
        }
    }
}

fn whole(paint: fn(Vec2) -> Paint) -> Image {
    cells(1, |_| paint)
}

/// A grid of `across` × `across` cells; `painter` gives the function for each.
fn cells<F: Fn(Vec2) -> Paint>(across: u32, painter: impl Fn(u32) -> F) -> Image {
    let side = Builtin::SIDE / across;
    let painters: Vec<_> = (0..across * across).map(painter).collect();
    Image::from_fn(Builtin::SIDE, |x, y| {
        let [right, down] = [x, y].map(|index| ((index % side) as f32 + 0.5) / side as f32 * 2.0 - 1.0);
        painters[(y / side * across + x / side) as usize](Vec2::new(right, -down)).to_pixel()
    })
}
