//! Motion as a formula of time.

use super::Vector;
use crate::limits;
use crate::param::{Unit, kinds, record};

kinds! {
    /// The figure that the particles make.
    pub enum PatternKind {
        /// Evenly spaced on a circle, bobbing by the height.
        Ring = "ring",
        /// Strands that wind up round the centre, each particle rising by the height once a life.
        Streamers(own: Streamers) = "streamers",
        /// Birds that wheel at the height, each on its own circle and at its own pace.
        Flock(own: Flock) = "flock",
    }
}

record! {
    /// A fixed number of particles, placed by a formula of time with no integration.
    ///
    /// They appear after the emission's delay and stay until its duration ends or the effect is
    /// stopped. Their tracks repeat once each `life`, out of step with each other.
    pub struct Pattern(PatternKind) {
        /// How many particles the figure is made of.
        count: u32 = 12, count(1.0, 200.0, limits::PARTICLES as f64);
        /// How far from its centre the figure reaches.
        radius: f64 = 80.0, extent(400.0);
        /// How far a ring bobs, streamers rise, or a flock flies above the emitter.
        height: f64 = 0.0, unit(Unit::Length), slider(0.0, 400.0);
        /// The turning rate, anticlockwise.
        speed: f64 = 90.0, unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
        /// In 2D, multiplies the circle's height, to suggest a ring seen from the side.
        squash: f64 = 1.0, fraction();
    }
}

record! {
    /// Strands that wind round a centre.
    pub struct Streamers {
        /// How many strands share the particles.
        strands: u32 = 3, count(1.0, 8.0, 1000.0);
        /// How far a strand winds from bottom to top.
        twist: f64 = 360.0, angle();
        /// The radius at the top, as a share of that at the bottom.
        taper: f64 = 1.0, slider(0.0, 3.0), limits(0.0, 100.0);
    }
}

record! {
    /// Wheeling birds.
    pub struct Flock {
        /// The width of a bird; the emitter's size track is rescaled so that this is its greatest value.
        wingspan: f64 = 24.0, extent(100.0);
        /// Carries the flock downwind by two seconds' worth, and sways it by one more.
        wind: Vector = Vector::ZERO, unit(Unit::Speed), slider(-100.0, 100.0);
    }
}
