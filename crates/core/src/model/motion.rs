//! An emitter's optional kinds of movement.

use super::{Ease, Gradient, Keys, Range, Track, Vector};
use crate::param::{Role, Unit, record};

record! {
    /// Velocity added over life: along each axis, and away from and around the spawn position.
    pub struct AddedVelocity {
        /// Velocity to the right, added to each particle's own.
        x: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0);
        /// Velocity upward, added to each particle's own.
        y: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0);
        /// Velocity toward the viewer, added to each particle's own.
        z: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0), only_3d();
        /// Velocity away from where the emitter was when the particle spawned. A negative value moves
        /// particles in to that point, and no further.
        radial: Track = Track::fixed(0.0), unit(Unit::Speed), slider(-300.0, 300.0), since(2);
        /// How fast each particle circles anticlockwise around where the emitter was when it spawned.
        orbital: Track = Track::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0), since(2);
        /// The axis that the `orbital` velocity circles around.
        axis: Vector = Vector::UP, direction(), only_3d(), since(2);
    }
}

record! {
    /// A smooth curve that carries each particle from its first point to its last over its life, beside all other movement.
    pub struct Flow {
        /// The points that the path passes through, relative to where the emitter was when the particle
        /// spawned.
        points: Vec<Vector> = vec![Vector::ZERO, Vector::xy(70.0, 60.0), Vector::xy(140.0, -40.0), Vector::xy(210.0, 0.0)],
            position(), required();
        /// How particles speed up and slow down along the path.
        ease: Ease = Ease::Linear;
        /// A point input that each particle reaches at the end of its lifetime. The path stretches to reach
        /// it.
        to: Option<String> = None, role(Role::Point), aliases(&["target"]);
    }
}

record! {
    /// A soft limit on the speed that heading and forces give.
    pub struct SpeedLimit {
        /// Particles faster than this are slowed down.
        speed: Track = Track::fixed(100.0), unit(Unit::Speed), slider(0.0, 600.0), at_least(0.0);
        /// How quickly particles slow to the limit: their excess speed is multiplied by exp(-damping × time).
        damping: f64 = 5.0, unit(Unit::PerSecond), slider(0.0, 20.0), limits(0.0, 100.0);
    }
}

record! {
    /// A circling movement around the position where the particle would otherwise be.
    pub struct Orbit {
        /// How far from the centre each particle circles. Shrink it for a spiral inward.
        radius: Track = Track::fixed(50.0), unit(Unit::Length), slider(0.0, 300.0);
        /// Each particle's position on the circle, as an angle.
        angle: Track = Range::new(0.0, 360.0).into(), angle();
        /// How fast each particle travels around the circle.
        speed: Range = Range::fixed(90.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
        /// Flattens the circle into an ellipse, to suggest a ring seen from the side. At 1 it stays round.
        squash: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 1000.0), advanced();
        /// The direction of the axis that particles circle around.
        axis: Vector = Vector::UP, direction(), only_3d();
    }
}

record! {
    /// Makes particles solid.
    #[doc(alias("particle collision"))]
    pub struct Body {
        /// The collision radius. At 1 it is half the particle's greatest width.
        radius: Range = Range::fixed(1.0), slider(0.0, 2.0), limits(0.0, 10.0);
        /// Whether particles collide with each other, and with those of any emitter that has this on and the
        /// same `follow`.
        mutual: bool = true;
        /// The fraction of speed kept when particles bounce off each other. With a range, each particle gets
        /// its own value.
        restitution: Range = Range::fixed(0.5), fraction(), aliases(&["bounce"]);
        /// Makes fast impacts bounce less: restitution is multiplied by max(0.5, 1 - softening × speed). The
        /// default equals 0.02 per pixel per tick.
        softening: f64 = 0.000_33, unit(Unit::PerSpeed), slider(0.0, 0.002), limits(0.0, 100.0), advanced();
        /// How strongly touching particles resist sliding.
        friction: f64 = 0.1, fraction();
    }
}

record! {
    /// Changes size, colour and spin with speed. Each curve runs from `slow` at 0 to `fast` at 1.
    pub struct BySpeed {
        /// Particles at this speed or slower use the start of the curves.
        slow: f64 = 0.0, unit(Unit::Speed), slider(0.0, 600.0), at_least(0.0);
        /// Particles at this speed or faster use the end of the curves.
        fast: f64 = 200.0, unit(Unit::Speed), slider(0.0, 600.0), at_least(0.0);
        /// Multiplies the size, from the slowest particles to the fastest.
        size: Keys = Keys::default(), slider(0.0, 2.0), limits(0.0, 1000.0);
        /// Multiplies the colour, from the slowest particles to the fastest.
        color: Gradient = Gradient::default();
        /// Multiplies the opacity, from the slowest particles to the fastest.
        alpha: Keys = Keys::default(), fraction();
        /// Adds to the emitter's `spin`, from the slowest particles to the fastest.
        spin: Option<Keys> = None, unit(Unit::DegreesPerSecond), slider(-720.0, 720.0), limits(-100_000.0, 100_000.0), since(2);
    }
}
