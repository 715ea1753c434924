//! Trails, ribbons and beams.

use super::surface::surface_record;
use super::{Builtin, Gradient, Keys, Look, Point, Texture, Vector};
use crate::limits;
use crate::param::{Unit, record};

record! {
    /// A strip along the path that each particle has just taken.
    pub struct Trail {
        /// The trail's length, in seconds of its particle's movement.
        length: f64 = 0.25, seconds(0.02, 2.0), limits(0.02, 2.0);
        /// Whether the trail outlives its particle, and shrinks into the point where the particle died.
        /// Otherwise both vanish together.
        drain: bool = false, since(2), aliases(&["linger"]);
        /// The strip's width, colour and texture.
        strip: Strip = Strip::default();
    }
}

impl Trail {
    /// For how long it outlasts its particle.
    // Inlined, an absent trail's flag is tested too. That is harmless, but a game's Valgrind reports it.
    #[inline(never)]
    pub(crate) fn drain_seconds(&self) -> f64 {
        if self.drain { self.length } else { 0.0 }
    }
}

record! {
    /// A strip through an emitter's particles in spawn order. A child emitter has one for each
    /// parent particle, and a teleport breaks it.
    pub struct Ribbon {
        /// The strip's width, colour and texture.
        strip: Strip = Strip::default();
    }
}

surface_record! {
    /// How a trail or ribbon looks. Curves run from its head at 0 to its tail at 1, and multiply
    /// the particle's own width, colour and opacity. It is blended as the particles are.
    pub struct Strip {
        /// How wide the strip is, from its head to its tail.
        width: Keys = Keys::through([(0.0, 1.0), (1.0, 0.0)]), slider(0.0, 2.0), limits(0.0, 1000.0);
        /// Tints the strip, from its head to its tail.
        color: Gradient = Gradient::default();
        /// How opaque the strip is, from its head to its tail. Fade it to 0 for a soft end.
        alpha: Keys = Keys::through([(0.0, 1.0), (1.0, 0.0)]), fraction();
        /// The image stretched along the strip, with its right edge at the head.
        texture: Texture = Texture::Builtin(Builtin::Beam);
        /// Whether the particles themselves are drawn too.
        sprites: bool = true;
        /// Whether the strip curves smoothly through its points, instead of joining them with straight
        /// segments.
        smooth: bool = false, since(2);
        /// Repeats the texture at this interval, fixed in the world. If unset, it is stretched.
        tile: Option<f64> = None, extent(400.0), at_least(0.001), since(2), advanced();
    } surface(since 2) {}
}

impl Strip {
    /// The look that it is drawn with, given that of its particles.
    #[doc(hidden)]
    pub fn look(&self, particles: &Look) -> Look {
        // Every field is listed, so that a new one does not compile until someone has decided whether strips take it.
        let Self {
            width: _,
            color: _,
            alpha: _,
            sprites: _,
            smooth: _,
            tile: _,
            unknown: _,
            texture,
            uv,
            flip,
            alpha_from,
            mask,
            warp,
            erosion,
            dissolve,
            remap,
            remap_alpha,
            steps,
            cutoff,
            outline,
            distortion,
            normal_map,
        } = self.clone();
        let Look { blend, filter, soft, near_fade, camera_offset, fogged, .. } = *particles;
        Look {
            texture,
            blend,
            filter,
            uv,
            flip,
            alpha_from,
            mask,
            warp,
            erosion,
            dissolve,
            remap,
            remap_alpha,
            steps,
            cutoff,
            outline,
            distortion,
            normal_map,
            soft,
            near_fade,
            camera_offset,
            fogged,
            ..Look::default()
        }
    }
}

record! {
    /// One strip between two points for each particle, in place of its sprite. It is as wide as the particle's
    /// `size`, and has its look, with the texture's left edge at `from`.
    #[doc(alias("laser", "lightning"))]
    pub struct Beam {
        /// Where the beam starts: an offset from the particle, or the name of a point input.
        from: Point = Point::At(Vector::ZERO), position();
        /// Where the beam ends: an offset from the particle, or the name of a point input.
        to: Point = Point::At(Vector::xy(200.0, 0.0)), position();
        /// How far the middle of the beam hangs down.
        sag: f64 = 0.0, unit(Unit::Length), slider(-200.0, 200.0);
        /// Multiplies the beam's width, from its start at 0 to its end at 1. If unset, it is even.
        width: Option<Keys> = None, slider(0.0, 2.0), limits(0.0, 1000.0), advanced();
        /// Multiplies the beam's opacity, from its start to its end. If unset, it is even.
        alpha: Option<Keys> = None, fraction(), advanced();
        /// Repeats the texture at this interval. If unset, it is stretched from end to end.
        tile: Option<f64> = None, extent(400.0), at_least(0.001), advanced();
        /// Makes the beam jagged, like lightning. If unset, it is smooth.
        lightning: Option<Lightning> = None;
    }
}

impl Beam {
    /// How many straight pieces it is drawn as.
    pub(crate) fn segments(&self) -> u32 {
        let is_even = self.sag == 0.0 && self.width.is_none() && self.alpha.is_none();
        self.lightning.as_ref().map_or(if is_even { 1 } else { 32 }, |lightning| lightning.segments)
    }

    /// The most points on it and its forks.
    pub(crate) fn points(&self) -> usize {
        ((self.segments() + 1) * (1 + self.lightning.as_ref().map_or(0, |lightning| lightning.forks)))
            as usize
    }
}

record! {
    /// Makes a beam jagged, and gives it branches.
    pub struct Lightning {
        /// How far the bolt can zigzag to each side.
        jitter: f64 = 30.0, extent(100.0);
        /// How many straight segments make up the bolt.
        segments: u32 = 24, count(2.0, 64.0, limits::GEOMETRY_SEGMENTS as f64);
        /// How many times per second the bolt changes shape. At 0 it keeps its first shape.
        rate: f64 = 12.0, unit(Unit::PerSecond), slider(0.0, 60.0), limits(0.0, 1000.0), aliases(&["re-strike"]);
        /// How many shapes the bolt goes through before they repeat. If unset, they never do.
        variations: Option<u32> = None, count(1.0, 32.0, 1e6), advanced();
        /// How many branches the bolt has.
        forks: u32 = 0, count(0.0, 8.0, limits::LIGHTNING_FORKS as f64), aliases(&["branches"]);
        /// The length of the longest branch, as a fraction of the beam's length.
        fork_length: f64 = 0.35, fraction();
    }
}
