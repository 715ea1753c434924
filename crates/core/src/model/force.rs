//! What pushes particles about.

use super::{Animation, Keys, Vector};
use crate::param::{Role, Unit, choice, kinds, record};

kinds! {
    /// The kind of force.
    pub enum ForceKind {
        /// Swirls particles around a point, without changing their velocity.
        Vortex(own: Vortex) = "vortex",
        /// Pulls particles toward a point, or pushes them away.
        Attractor(own: Attractor) = "attractor",
        /// Pushes particles until they move at the wind's velocity.
        Wind(own: Wind) = "wind",
        /// Moves particles along swirls of curl noise, without bunching them up.
        Turbulence(own: Turbulence) = "turbulence",
    }
}

record! {
    /// Something that pushes particles about. Its centre and axis move and turn with the effect.
    pub struct Force(ForceKind) {
        /// Multiplies the force's strength over each particle's lifetime.
        over_life: Option<Keys> = None, slider(0.0, 2.0), limits(0.0, 100.0), advanced();
        /// The emitters that the force acts on. If unset, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS),
            aliases(&["vortexActive"]);
        /// A group that the force moves with. It then acts only on that group's emitters, and each play of a
        /// sub-effect has its own copy.
        group: Option<String> = None, role(Role::Group), since(2), advanced();
        /// Whether the force is active. When off, it keeps its settings and has no effect.
        enabled: bool = true;
        /// The name that a game uses to switch the force on or off.
        name: String = String::new();
        /// Keyframes that change the force's settings over time.
        animate: Animation = Animation::default(), since(2);
    }
}

record! {
    /// With d from the centre and w = 1 / (1 + |d|² / scale), each tick moves a particle by
    /// (speed × (-d.y, d.x) - hold × velocity) × w.
    pub struct Vortex {
        /// The point that particles swirl around.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The direction of the axis that particles swirl around.
        axis: Vector = Vector::UP, direction(), only_3d();
        /// How fast particles swirl, in radians per tick at the centre. Positive is anticlockwise.
        speed: f64 = 10.0, slider(-20.0, 20.0), limits(-1000.0, 1000.0), animatable();
        /// How far the vortex reaches: the square of the distance at which it has half its strength.
        scale: f64 = 50.0, unit(Unit::Area), slider(1.0, 10_000.0), at_least(0.0), animatable();
        /// How much the vortex cancels a particle's own movement. At 1, particles are trapped on a ring.
        hold: f64 = 0.0, fraction();
    }
}

choice! {
    /// How a pull weakens with distance.
    pub enum Falloff {
        /// The pull has full strength everywhere inside the radius.
        None = "none",
        /// The pull fades to zero at the radius.
        Linear = "linear",
        /// The pull has half its strength at the radius, and keeps falling with the square of the distance.
        InverseSquare = "inverse-square",
    }
}

record! {
    /// A pull toward a point.
    pub struct Attractor {
        /// The point that particles are pulled toward.
        position: Vector = Vector::ZERO, position(), animatable();
        /// A point input that the attractor follows, instead of using its `position`.
        target: Option<String> = None, role(Role::Point), since(2);
        /// How strongly particles are pulled in. A negative value pushes them away.
        strength: f64 = 300.0, unit(Unit::Acceleration), slider(-2000.0, 2000.0), aliases(&["repeller"]), animatable();
        /// How far the pull reaches. If unset, the pull is the same everywhere.
        radius: Option<f64> = None, extent(600.0), animatable();
        /// How the pull weakens with distance.
        falloff: Falloff = Falloff::None;
        /// Particles die when they come within this distance of the attractor.
        kill_radius: f64 = 0.0, extent(100.0), animatable();
    }
}

record! {
    /// Moving air.
    pub struct Wind {
        /// The wind's direction and speed.
        velocity: Vector = Vector::xy(60.0, 0.0), unit(Unit::Speed), slider(-400.0, 400.0), animatable();
        /// How quickly particles reach the wind's velocity.
        grip: f64 = 1.0, unit(Unit::PerSecond), slider(0.0, 10.0), limits(0.0, 100.0), animatable();
        /// How much the wind's speed rises and falls, as a fraction of that speed.
        gust: f64 = 0.0, slider(0.0, 2.0), limits(0.0, 10.0);
        /// The time after which the gusts repeat. At 0 the gusts do not change.
        period: f64 = 4.0, seconds(0.0, 10.0);
    }
}

record! {
    /// Curl noise.
    pub struct Turbulence {
        /// How fast the turbulence typically moves particles.
        strength: f64 = 40.0, unit(Unit::Speed), slider(0.0, 300.0), animatable();
        /// The width of the largest swirls.
        size: f64 = 60.0, extent(400.0), at_least(0.001), animatable();
        /// The time after which the changing swirls repeat. At 0 the swirls do not change.
        period: f64 = 4.0, seconds(0.0, 10.0);
        /// The number of noise layers, each finer than the last. More layers add detail, and take longer to
        /// simulate.
        octaves: u32 = 1, count(1.0, 4.0, 4.0);
    }
}

impl Force {
    /// Its name, or for want of one its kind.
    #[doc(hidden)]
    pub fn label(&self) -> &str {
        if self.name.is_empty() { self.kind.name() } else { &self.name }
    }
}
