//! What pushes particles about.

use super::{Animation, Keys, Vector};
use crate::param::{Role, Unit, choice, kinds, record};

kinds! {
    /// The kind of force.
    pub enum ForceKind {
        /// Swirls particles round a point, without changing their velocity.
        Vortex(own: Vortex) = "vortex",
        /// Pulls particles toward a point, or pushes them away.
        Attractor(own: Attractor) = "attractor",
        /// Brings particles up to the speed of the air.
        Wind(own: Wind) = "wind",
        /// Carries particles on eddies of curl noise, which never bunches them up.
        Turbulence(own: Turbulence) = "turbulence",
    }
}

record! {
    /// Something that pushes particles about. Its centre and axis move and turn with the effect.
    pub struct Force(ForceKind) {
        /// Multiplies its strength over each particle's life.
        over_life: Option<Keys> = None, slider(0.0, 2.0), limits(0.0, 100.0), advanced();
        /// The emitters that it acts on. Absent, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS),
            aliases(&["vortexActive"]);
        /// A group that it moves with. It then acts only on that group's emitters, and in a sub-effect is placed for each play.
        group: Option<String> = None, role(Role::Group), since(2), advanced();
        /// Whether it acts on particles. Off, it keeps its settings and does nothing.
        enabled: bool = true;
        /// What a game calls it, to switch it.
        name: String = String::new();
        /// Keyframes.
        animate: Animation = Animation::default(), since(2);
    }
}

record! {
    /// With d from the centre and w = 1 / (1 + |d|² / scale), each tick moves a particle by
    /// (speed × (-d.y, d.x) - hold × velocity) × w.
    pub struct Vortex {
        /// The point that particles swirl round.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The direction of the line that particles swirl round.
        axis: Vector = Vector::UP, direction(), only_3d();
        /// How fast it swirls, in radians a tick at the centre. Positive is anticlockwise.
        speed: f64 = 10.0, slider(-20.0, 20.0), limits(-1000.0, 1000.0), animatable();
        /// The square of the distance at which its hold has halved.
        scale: f64 = 50.0, unit(Unit::Area), slider(1.0, 10_000.0), at_least(0.0), animatable();
        /// How much it cancels a particle's own movement. 1 traps particles on a ring.
        hold: f64 = 0.0, fraction();
    }
}

choice! {
    /// How a pull weakens with distance.
    pub enum Falloff {
        /// It is even, up to the radius.
        None = "none",
        /// It fades to nothing at the radius.
        Linear = "linear",
        /// It has halved at the radius, and goes on falling as the distance squared.
        InverseSquare = "inverse-square",
    }
}

record! {
    /// A pull toward a point.
    pub struct Attractor {
        /// The point that particles are pulled toward.
        position: Vector = Vector::ZERO, position(), animatable();
        /// A point input that it sits on, in place of its `position`.
        target: Option<String> = None, role(Role::Point), since(2);
        /// How hard it pulls particles in. A negative one pushes them away.
        strength: f64 = 300.0, unit(Unit::Acceleration), slider(-2000.0, 2000.0), aliases(&["repeller"]), animatable();
        /// How far it reaches. Absent, the pull is the same everywhere.
        radius: Option<f64> = None, extent(600.0), animatable();
        /// How it weakens toward its radius.
        falloff: Falloff = Falloff::None;
        /// Particles that come this near die.
        kill_radius: f64 = 0.0, extent(100.0), animatable();
    }
}

record! {
    /// Moving air.
    pub struct Wind {
        /// Which way the air moves, and how fast.
        velocity: Vector = Vector::xy(60.0, 0.0), unit(Unit::Speed), slider(-400.0, 400.0), animatable();
        /// How quickly particles take on the air's velocity.
        grip: f64 = 1.0, unit(Unit::PerSecond), slider(0.0, 10.0), limits(0.0, 100.0), animatable();
        /// How much the air's speed rises and falls, as a share of it.
        gust: f64 = 0.0, slider(0.0, 2.0), limits(0.0, 10.0);
        /// The time in which the gusts repeat. At 0 they stand still.
        period: f64 = 4.0, seconds(0.0, 10.0);
    }
}

record! {
    /// Curl noise.
    pub struct Turbulence {
        /// The typical speed of the eddies.
        strength: f64 = 40.0, unit(Unit::Speed), slider(0.0, 300.0), animatable();
        /// The width of the largest eddies.
        size: f64 = 60.0, extent(400.0), at_least(0.001), animatable();
        /// The time in which the eddies change and return. At 0 they stand still.
        period: f64 = 4.0, seconds(0.0, 10.0);
        /// How many layers of ever finer eddies there are. More add detail, and cost more.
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
