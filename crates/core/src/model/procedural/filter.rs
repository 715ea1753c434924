//! What can be done to a layer, or to a whole stack.

use crate::param::{choice, kinds, record};

kinds! {
    /// What the filter does.
    pub enum LayerFilterKind {
        /// Pushes the picture about with noise that tiles.
        Warp(own: LayerWarp) = "warp",
        /// Blurs it.
        Blur(own: LayerBlur) = "blur",
        /// Repeats the wedge above the centre all the way round, as a kaleidoscope does.
        Mirror(own: LayerMirror) = "mirror",
        /// Stretches a span of opacities to run from clear to solid.
        Levels(own: LayerLevels) = "levels",
        /// Turns a smooth opacity into flat bands.
        Steps(own: LayerSteps) = "steps",
        /// Makes it white where it was clear, and clear where it was solid.
        Invert = "invert",
        /// Lights it from one side, with its opacity as its height.
        Shade(own: LayerShade) = "shade",
    }
}

record! {
    /// A change to a layer, or to a whole stack.
    pub struct LayerFilter(LayerFilterKind) {}
}

choice! {
    /// What a filter finds beyond the texture's edges.
    pub enum LayerEdges {
        /// The opposite edge, so that a picture that tiles still does.
        Repeat = "repeat",
        /// More of the nearest pixel: for ramps, and for shapes near an edge.
        Extend = "extend",
    }
}

record! {
    /// A push by noise.
    pub struct LayerWarp {
        /// The farthest that the picture moves along each axis. The texture is 2 wide.
        amount: f64 = 0.15, limits(0.0, 10.0);
        /// How many of the largest bends fit across the texture.
        cells: u32 = 4, count(1.0, 32.0, 256.0);
        /// Levels of detail, each twice as fine as the last.
        octaves: u32 = 2, count(1.0, 6.0, 6.0);
        /// Gives another random pattern, with the same settings.
        seed: u32 = 0, count(0.0, 100.0, u32::MAX as f64);
        /// What it finds beyond the texture's edges.
        edges: LayerEdges = LayerEdges::Repeat;
    }
}

choice! {
    /// Which way a blur spreads.
    pub enum LayerAxes {
        /// Every way.
        Both = "both",
        /// Left and right.
        X = "x",
        /// Up and down.
        Y = "y",
    }
}

record! {
    /// A blur that is close to a Gaussian one.
    pub struct LayerBlur {
        /// How far it spreads. The texture is 2 wide.
        radius: f64 = 0.1, slider(0.0, 0.5), limits(0.0, 2.0);
        /// Which way it spreads.
        along: LayerAxes = LayerAxes::Both;
        /// What it finds beyond the texture's edges.
        edges: LayerEdges = LayerEdges::Repeat;
    }
}

record! {
    /// A kaleidoscope.
    pub struct LayerMirror {
        /// How many times the wedge appears.
        count: u32 = 6, count(1.0, 24.0, 256.0);
        /// Whether each wedge's left half is the mirror image of its right half.
        reflect: bool = true;
    }
}

record! {
    /// A change of contrast.
    pub struct LayerLevels {
        /// The opacity that becomes clear.
        low: f64 = 0.0, fraction();
        /// The opacity that becomes solid. If it is no more than `low`, there is a hard edge at `low`.
        high: f64 = 1.0, fraction();
        /// Above 1 it thickens what lies between, and below 1 it thins it.
        gamma: f64 = 1.0, slider(0.2, 3.0), limits(0.01, 100.0);
    }
}

record! {
    /// Flat bands.
    pub struct LayerSteps {
        /// How many opacities are left, clear and solid among them.
        count: u32 = 4, count(2.0, 12.0, 256.0), aliases(&["posterize"]);
    }
}

record! {
    /// Light and shadow on a relief.
    pub struct LayerShade {
        /// Where the light comes from: 0 is the right, and 90 the top.
        angle: f64 = 120.0, angle();
        /// How high a solid part stands. The texture is 2 wide.
        height: f64 = 0.5, slider(0.0, 2.0), limits(0.0, 100.0);
        /// How dark it is where no light falls.
        shadow: f64 = 0.6, fraction();
        /// What it finds beyond the texture's edges.
        edges: LayerEdges = LayerEdges::Repeat;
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
