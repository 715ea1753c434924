//! Motion as a formula of time.

use super::Vector;
use crate::limits;
use crate::param::{Unit, kinds, record};

kinds! {
    /// The formation that the particles move in.
    pub enum PatternKind {
        /// Particles are evenly spaced on a circle, and bob up and down by the `height`.
        Ring = "ring",
        /// Strands spiral up around the centre. Each particle rises by the `height` once per lifetime.
        Streamers(own: Streamers) = "streamers",
        /// Particles circle like birds at the `height`, each on its own circle and at its own speed.
        Flock(own: Flock) = "flock",
    }
}

record! {
    /// A fixed number of particles, placed by a formula of time with no integration.
    ///
    /// They appear after the emission's delay and stay until its duration ends or the effect is
    /// stopped. Their tracks repeat once each `life`, out of step with each other.
    pub struct Pattern(PatternKind) {
        /// How many particles make up the pattern.
        count: u32 = 12, count(1.0, 200.0, limits::PARTICLES as f64);
        /// How far the pattern reaches from its centre.
        radius: f64 = 80.0, extent(400.0);
        /// How far a ring bobs, streamers rise, or a flock flies above the emitter.
        height: f64 = 0.0, unit(Unit::Length), slider(0.0, 400.0);
        /// How fast the pattern rotates, anticlockwise.
        speed: f64 = 90.0, unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
        /// In 2D, multiplies the circle's height, to suggest a ring seen from the side.
        squash: f64 = 1.0, fraction();
    }
}

record! {
    /// Strands that wind around a centre.
    pub struct Streamers {
        /// How many strands the particles are divided among.
        strands: u32 = 3, count(1.0, 8.0, 1000.0);
        /// How far a strand winds from bottom to top.
        twist: f64 = 360.0, angle();
        /// The radius at the top, as a fraction of the radius at the bottom.
        taper: f64 = 1.0, slider(0.0, 3.0), limits(0.0, 100.0);
    }
}

record! {
    /// Wheeling birds.
    pub struct Flock {
        /// The width of a bird. The emitter's `size` is rescaled so that this is its greatest value.
        wingspan: f64 = 24.0, extent(100.0);
        /// Shifts the flock by the distance that this wind covers in two seconds, and sways it by one
        /// second's worth.
        wind: Vector = Vector::ZERO, unit(Unit::Speed), slider(-100.0, 100.0);
    }
}
