//! What can be done to a layer, or to a whole stack.

use crate::param::{choice, kinds, record};

kinds! {
    /// What the filter does.
    pub enum LayerFilterKind {
        /// Distorts the image with tiling noise.
        Warp(own: WarpFilter) = "warp",
        /// Blurs the image.
        Blur(own: BlurFilter) = "blur",
        /// Repeats the wedge above the centre around the whole circle, like a kaleidoscope.
        Mirror(own: MirrorFilter) = "mirror",
        /// Adjusts contrast, by stretching a range of opacities to run from transparent to solid.
        Levels(own: LevelsFilter) = "levels",
        /// Turns a smooth opacity into flat bands.
        Steps(own: StepsFilter) = "steps",
        /// Makes transparent areas white, and solid areas transparent.
        Invert = "invert",
        /// Lights the image from one side, using its opacity as a height map.
        Shade(own: ShadeFilter) = "shade",
    }
}

record! {
    /// A change to a layer, or to a whole stack.
    pub struct LayerFilter(LayerFilterKind) {}
}

choice! {
    /// What the filter reads beyond the texture's edges.
    pub enum FilterEdges {
        /// Wraps around to the opposite edge, so that a tiling image still tiles.
        Repeat = "repeat",
        /// Repeats the nearest edge pixel. Use this for ramps, and for shapes near an edge.
        Extend = "extend",
    }
}

record! {
    /// A push by noise.
    pub struct WarpFilter {
        /// The furthest that the image is displaced along each axis. The whole texture is 2 units wide.
        amount: f64 = 0.15, limits(0.0, 10.0);
        /// How many of the largest bends fit across the texture.
        cells: u32 = 4, count(1.0, 32.0, 256.0);
        /// The number of noise layers, each twice as fine as the last. More layers add detail.
        octaves: u32 = 2, count(1.0, 6.0, 6.0);
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
        /// What the filter reads beyond the texture's edges.
        edges: FilterEdges = FilterEdges::Repeat;
    }
}

choice! {
    /// Which way a blur spreads.
    pub enum FilterAxes {
        /// Blurs in all directions.
        Both = "both",
        /// Blurs horizontally only.
        X = "x",
        /// Blurs vertically only.
        Y = "y",
    }
}

record! {
    /// A blur that is close to a Gaussian one.
    pub struct BlurFilter {
        /// How far the blur spreads. The whole texture is 2 units wide.
        radius: f64 = 0.1, slider(0.0, 0.5), limits(0.0, 2.0);
        /// The direction of the blur.
        along: FilterAxes = FilterAxes::Both;
        /// What the filter reads beyond the texture's edges.
        edges: FilterEdges = FilterEdges::Repeat;
    }
}

record! {
    /// A kaleidoscope.
    pub struct MirrorFilter {
        /// How many times the wedge appears.
        count: u32 = 6, count(1.0, 24.0, 256.0);
        /// Whether each wedge's left half is the mirror image of its right half.
        reflect: bool = true;
    }
}

record! {
    /// A change of contrast.
    pub struct LevelsFilter {
        /// Pixels at or below this opacity become transparent.
        low: f64 = 0.0, fraction();
        /// Pixels at or above this opacity become solid. If this is not above `low`, there is a hard edge at
        /// `low`.
        high: f64 = 1.0, fraction();
        /// Adjusts the opacities between `low` and `high`: above 1 they become more solid, and below 1 more
        /// transparent.
        gamma: f64 = 1.0, slider(0.2, 3.0), limits(0.01, 100.0);
    }
}

record! {
    /// Flat bands.
    pub struct StepsFilter {
        /// How many levels of opacity remain, including transparent and solid.
        count: u32 = 4, count(2.0, 12.0, 256.0), aliases(&["posterize"]);
    }
}

record! {
    /// Light and shadow on a relief.
    pub struct ShadeFilter {
        /// Where the light comes from: 0 is the right, and 90 the top.
        angle: f64 = 120.0, angle();
        /// The height of the solid areas, which sets how steep their slopes look. The whole texture is 2
        /// units wide.
        height: f64 = 0.5, slider(0.0, 2.0), limits(0.0, 100.0);
        /// How dark the unlit areas are.
        shadow: f64 = 0.6, fraction();
        /// What the filter reads beyond the texture's edges.
        edges: FilterEdges = FilterEdges::Repeat;
    }
}

impl LayerFilter {
    /// The most steps of [work](super::ProceduralTexture::work) that it takes for each pixel.
    pub(super) fn steps(&self) -> u32 {
        match &self.kind {
            LayerFilterKind::Steps(_) | LayerFilterKind::Invert => 1,
            LayerFilterKind::Shade(_) => 3,
            LayerFilterKind::Levels(_) | LayerFilterKind::Blur(_) | LayerFilterKind::Mirror(_) => 6,
            LayerFilterKind::Warp(warp) => 4 + 6 * warp.octaves,
        }
    }
}
