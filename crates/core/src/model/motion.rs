//! An emitter's optional kinds of movement.

use super::{Ease, Gradient, Keys, Range, Track, Vector};
use crate::param::{Role, Unit, record};

record! {
    /// Velocity along each axis, and from and round the place of birth, added over life.
    pub struct AddedVelocity {
        /// Velocity to the right, added to each particle's own.
        x: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0);
        /// Velocity upward, added to each particle's own.
        y: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0);
        /// Velocity toward the viewer, added to each particle's own.
        z: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0), only_3d();
        /// Away from where the emitter was at the particle's birth. Inward, it ends there.
        radial: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0), since(2);
        /// Anticlockwise round that point.
        orbital: Track = Track::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0), since(2);
        /// What the `orbital` movement is round.
        axis: Vector = Vector::UP, direction(), only_3d(), since(2);
    }
}

record! {
    /// A smooth curve that carries each particle from its first point to its last over its life, beside all other movement.
    pub struct Flow {
        /// The points that it passes through, from where the emitter was at the particle's birth.
        points: Vec<Vector> = vec![Vector::ZERO, Vector::xy(70.0, 60.0), Vector::xy(140.0, -40.0), Vector::xy(210.0, 0.0)],
            position(), required();
        /// How the distance grows over a life.
        ease: Ease = Ease::Linear;
        /// A point input at which each life ends. The curve is stretched to reach it.
        to: Option<String> = None, role(Role::Point), aliases(&["target"]);
    }
}

record! {
    /// A soft limit on the speed that heading and forces give.
    pub struct SpeedLimit {
        /// The speed above which it acts.
        speed: Track = Track::fixed(100.0), unit(Unit::Speed), slider(0.0, 600.0), at_least(0.0);
        /// The excess shrinks by exp(-damping × time).
        damping: f64 = 5.0, unit(Unit::PerSecond), slider(0.0, 20.0), limits(0.0, 100.0);
    }
}

record! {
    /// A circling movement round the place where the particle would otherwise be.
    pub struct Orbit {
        /// How far from the centre each particle circles. Shrink it for a spiral inward.
        radius: Track = Track::fixed(50.0), unit(Unit::Length), slider(0.0, 300.0);
        /// Where on the circle it is.
        angle: Track = Range::new(0.0, 360.0).into(), angle();
        /// A turning rate, added to the angle.
        speed: Range = Range::fixed(90.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
        /// Multiplies the circle's second axis, to suggest a ring seen from the side.
        squash: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 1000.0), advanced();
        /// The direction of the line that particles circle round.
        axis: Vector = Vector::UP, direction(), only_3d();
    }
}

record! {
    /// Makes particles solid.
    #[doc(alias("particle collision"))]
    pub struct Body {
        /// The radius, as a share of half the particle's greatest width.
        radius: Range = Range::fixed(1.0), slider(0.0, 2.0), limits(0.0, 10.0);
        /// Whether it collides with other such particles, of any emitter with the same `follow`.
        mutual: bool = true;
        /// The share of speed kept in a bounce between particles, drawn for each.
        restitution: Range = Range::fixed(0.5), fraction(), aliases(&["bounce"]);
        /// How restitution falls with impact speed: it is multiplied by max(0.5, 1 - softening × speed).
        /// The default is 0.02 for each pixel a tick.
        softening: f64 = 0.000_33, unit(Unit::PerSpeed), slider(0.0, 0.002), limits(0.0, 100.0), advanced();
        /// How strongly touching particles resist sliding.
        friction: f64 = 0.1, fraction();
    }
}

record! {
    /// Changes size, colour and spin with speed. Each curve runs from `slow` at 0 to `fast` at 1.
    pub struct BySpeed {
        /// The speed at which the curves begin.
        slow: f64 = 0.0, unit(Unit::Speed), slider(0.0, 600.0), at_least(0.0);
        /// The speed at which the curves end.
        fast: f64 = 200.0, unit(Unit::Speed), slider(0.0, 600.0), at_least(0.0);
        /// Multiplies the size, from the slowest particles to the fastest.
        size: Keys = Keys::default(), slider(0.0, 2.0), limits(0.0, 1000.0);
        /// Multiplies the colour, from the slowest particles to the fastest.
        color: Gradient = Gradient::default();
        /// Multiplies the opacity, from the slowest particles to the fastest.
        alpha: Keys = Keys::default(), fraction();
        /// A turning rate, added to the emitter's `spin`.
        spin: Option<Keys> = None, unit(Unit::DegreesPerSecond), slider(-720.0, 720.0), limits(-100_000.0, 100_000.0), since(2);
    }
}
