//! Images that an effect makes for itself, from layers.
//!
//! Places and lengths run from -1 to 1 across the image and up it, whatever its size in pixels.

mod filter;
mod layer;
mod references;

pub use filter::*;
pub use layer::*;

use super::{Flipbook, Playback};
use crate::limits;
use crate::param::{Unit, record};

record! {
    /// An image made from a stack of layers.
    pub struct ProceduralTexture {
        /// The texture's name, which must be unique in the effect.
        name: String = "texture".to_owned(), required();
        /// The layers that make up the texture, from the bottom up. With no layers, the texture is
        /// transparent.
        layers: Vec<TextureLayer> = Vec::new(), section("Layers"), max_items(limits::TEXTURE_LAYERS);
        /// The width and height of each variant, rounded to whole pixels. The layers stretch to fill this
        /// size.
        size: [f64; 2] = [256.0, 256.0], section("Whole texture"), parts(&["width", "height"]),
            unit(Unit::Texels), slider(16.0, 512.0), limits(1.0, limits::TEXTURE_SIDE as f64),
            aliases(&["resolution"]);
        /// How many random variations of the texture are made. Several form a flipbook, and each particle
        /// shows one cell.
        variants: u32 = 1, count(1.0, 16.0, limits::TEXTURE_VARIANTS as f64);
        /// The random seed for all of the texture's layers and filters.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
        /// Filters applied to the whole texture after its layers are combined, in order.
        filters: Vec<LayerFilter> = Vec::new(), max_items(limits::TEXTURE_FILTERS);
    }
}

impl ProceduralTexture {
    /// How its variants are laid out, if it has several.
    #[doc(hidden)]
    pub fn flipbook(&self) -> Option<Flipbook> {
        (self.variants > 1).then(|| Flipbook { play: Playback::Random, ..Flipbook::holding(self.variants) })
    }

    /// The width and height of one variant, in pixels.
    #[doc(hidden)]
    pub fn cell_size(&self) -> [u32; 2] {
        self.size.map(|side| side.round() as u32)
    }

    /// The width and height of its image, with all the variants.
    #[doc(hidden)]
    pub fn sheet_size(&self) -> [u32; 2] {
        let ([width, height], grid) = (self.cell_size(), Flipbook::holding(self.variants));
        [width * grid.columns, height * grid.rows]
    }

    /// How long it takes to make, in steps. A step is one plain pass over one pixel.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        /// Setting up a pass costs as much as this many pixels, however few it has.
        const SETUP: u64 = 256;
        /// Clearing the stack, and turning it into bytes.
        const OUTPUT: u32 = 2;
        let layers = self.layers.iter().filter(|layer| layer.enabled).map(TextureLayer::steps);
        let steps: u32 = layers.chain(self.filters.iter().map(LayerFilter::steps)).sum();
        let [width, height] = self.cell_size().map(u64::from);
        (width * height + SETUP) * u64::from(self.variants) * u64::from(steps + OUTPUT)
    }
}

impl Flipbook {
    /// The squarest grid with room for this many cells.
    #[doc(hidden)]
    pub fn holding(cells: u32) -> Self {
        let columns = cells.saturating_sub(1).isqrt() + 1;
        let rows = cells.div_ceil(columns);
        Self { columns, rows, cells: (cells < columns * rows).then_some(cells), ..Self::default() }
    }
}
