//! One source of particles, and what they are like.

use super::{
    AddedVelocity, Animation, Beam, Body, BySpeed, Child, ColorTrack, Emission, Flow, Look, Orbit,
    Orientation, Pattern, RandomVector, Range, Ribbon, Shape, SpeedLimit, Strip, Track, Trail, Tumble,
    Vector,
};
use crate::limits;
use crate::param::{Role, Unit, choice, record};

choice! {
    /// What happens to a new particle when the emitter is at its capacity.
    pub enum Overflow {
        /// The new particle is not spawned.
        Drop = "drop",
        /// The new particle replaces the oldest one.
        Recycle = "recycle",
    }
}

choice! {
    /// What a particle's rotation is measured from.
    pub enum Align {
        /// Rotation is measured from the +x axis, however the particle moves.
        None = "none",
        /// The sprite points in the direction that the particle was launched in.
        Heading = "heading",
        /// The sprite points in the direction that the particle is moving now.
        Velocity = "velocity",
    }
}

record! {
    /// One source of particles, and what they are like.
    pub struct Emitter {
        /// The emitter's name, which must be unique in the effect.
        name: String = "emitter".to_owned(), section("Emitter");
        /// Whether the emitter plays. Unlike the editor's mute, this is saved, and applies in exports and
        /// games.
        enabled: bool = true, since(2);
        /// A label that a game uses to find this emitter's particles.
        tag: String = String::new(), advanced();
        /// The group that the emitter belongs to. The emitter shares the group's position, scale and delay.
        group: Option<String> = None, role(Role::Group), advanced();
        /// The emitter's random seed, which is combined with the effect's. If unset, it comes from the name.
        seed: Option<u32> = None, count(0.0, 100.0, u32::MAX as f64), advanced();
        /// The emitter's position. For a sub-emitter, this is an offset from the parent particle.
        position: Vector = Vector::ZERO, position(), animatable();
        /// Whether live particles move and turn with the effect, and with its moving groups, instead of staying in the world.
        follow: bool = false, aliases(&["local space", "attached"]), advanced();

        /// The area or volume in which particles spawn.
        shape: Shape = Shape::default(), section("Shape");

        /// When particles spawn, and how many.
        emission: Emission = Emission::default(), section("Emission");
        /// Each particle's lifetime. Its curves and colour gradients play over this time.
        life: Range = Range::fixed(1.0), seconds(0.001, 5.0), aliases(&["maxParticleLife", "randLife"]), animatable();
        /// Pauses each particle at this fraction of its lifetime until the effect is stopped. Its age in
        /// seconds keeps counting.
        life_hold: Option<f64> = None, fraction(), since(2), aliases(&["sustain", "keep alive"]), advanced();
        /// The most particles that can be alive at once. If unset, it is what the emitter needs.
        capacity: Option<u32> = None, count(1.0, 2000.0, limits::PARTICLES as f64), advanced();
        /// What happens to a new particle when the emitter is at its capacity.
        overflow: Overflow = Overflow::Drop, advanced();

        /// The direction that particles are launched in, called their heading: 0 is right, 90 is up.
        angle: Range = Range::new(0.0, 360.0), section("Motion"), angle(), aliases(&["angleRange", "direction"]), animatable();
        /// Rotates the launch direction around the y axis.
        yaw: Range = Range::fixed(0.0), angle(), only_3d();
        /// How far the launch direction varies at random, to every side. At 180 particles fly in all
        /// directions.
        spread: f64 = 0.0, unit(Unit::Degrees), slider(0.0, 180.0), limits(0.0, 180.0), advanced();
        /// How fast particles travel along their heading. With `drag`, a fast start makes a blast.
        speed: Track = Track::fixed(0.0), unit(Unit::Speed), slider(0.0, 600.0),
            aliases(&["initialSpeed", "finalSpeed", "randInitialSpeed", "randFinalSpeed"]), animatable();
        /// A random velocity added to each particle when it spawns.
        scatter: RandomVector = RandomVector::default(), unit(Unit::Speed), slider(-200.0, 200.0), advanced();
        /// The fraction of the effect's own velocity that is added to each new particle.
        inherit_velocity: f64 = 0.0, limits(-10.0, 10.0), advanced();
        /// A constant acceleration. With a range, each particle gets its own random value.
        gravity: RandomVector = RandomVector::default(), unit(Unit::Acceleration), slider(-1000.0, 1000.0),
            aliases(&["acceleration"]);
        /// Slows particles as air resistance does: velocity is multiplied by exp(-drag × time).
        drag: Track = Track::fixed(0.0), unit(Unit::PerSecond), slider(0.0, 10.0), limits(0.0, 100.0),
            aliases(&["damping"]);
        /// Reduces a particle's speed by this much each second, until it stops. A negative value speeds a
        /// moving particle up.
        deceleration: Track = Track::fixed(0.0), unit(Unit::Acceleration), slider(-1000.0, 1000.0), since(2),
            aliases(&["linear damping", "friction", "linear accel"]), advanced();
        /// Accelerates each particle away from where the emitter was when the particle spawned.
        radial: Track = Track::fixed(0.0), unit(Unit::Acceleration), slider(-500.0, 500.0), advanced();
        /// Accelerates each particle anticlockwise around where the emitter was when it spawned; in 3D,
        /// around the y axis.
        tangential: Track = Track::fixed(0.0), unit(Unit::Acceleration), slider(-500.0, 500.0), advanced();
        /// Bends each particle's path, by adding this angle to its heading over its lifetime; in 3D, around
        /// the y axis.
        steer: Track = Track::fixed(0.0), angle(), advanced();
        /// Extra velocity along each axis, over each particle's lifetime. Drag and bounces do not change it.
        velocity: Option<AddedVelocity> = None, advanced();
        /// Moves each particle in a circle, on top of its other motion.
        orbit: Option<Orbit> = None, aliases(&["radial mode"]), advanced();
        /// A path that carries each particle along over its lifetime.
        flow: Option<Flow> = None, since(2), aliases(&["spline", "path"]), advanced();
        /// Gradually slows particles that move faster than a limit.
        speed_limit: Option<SpeedLimit> = None, since(2), aliases(&["limit velocity"]), advanced();
        /// A hard limit on the speed that particles get from their launch and from forces.
        max_speed: Option<f64> = None, unit(Unit::Speed), slider(0.0, 1000.0), at_least(0.0), advanced();
        /// The time that a new particle takes to reach its full motion, so that a flame grows in place first.
        velocity_delay: f64 = 0.0, seconds(0.0, 1.0), advanced();
        /// Moves a fixed number of particles in a ring, streamers or a flock. This replaces the other motion
        /// settings.
        pattern: Option<Pattern> = None, aliases(&["flock", "streamers"]), advanced();
        /// Gives particles a collision radius, and lets them collide with each other.
        body: Option<Body> = None, aliases(&["collision"]), advanced();

        /// How large each particle is drawn, as its full width.
        size: Track = Track::fixed(16.0), section("Size and rotation"), extent(200.0),
            aliases(&["initialSize", "finalSize", "randInitialSize", "randFinalSize", "width"]), animatable();
        /// Each particle's full height. If unset, it follows the width and the image's aspect.
        height: Option<Track> = None, extent(200.0), advanced();
        /// The sprite's angle, anticlockwise. A range of 0 to 360 makes a repeated texture less obvious.
        rotation: Track = Track::fixed(0.0), angle();
        /// How fast each particle rotates, on top of its `rotation`.
        spin: Range = Range::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0),
            aliases(&["rotSpeed", "randRotSpeed"]);
        /// The direction that `rotation` is measured from. Use this to point sprites in their direction of
        /// travel.
        align: Align = Align::None, advanced();
        /// Tilts each particle around x and y, after its rotation. In 2D the sprite looks foreshortened.
        orientation: Option<Orientation> = None, parts(&["x", "y"]), since(2), aliases(&["tilt", "3d rotation"]), advanced();
        /// How fast each particle flips around its x and y axes.
        tumble: Option<Tumble> = None, since(2), advanced();

        /// Tints each particle, by multiplying its texture. Give it a final colour to change it over life.
        color: ColorTrack = ColorTrack::default(), section("Colour"),
            aliases(&["initialColor", "finalColor", "tint"]), animatable();
        /// A second colour over lifetime. Each particle gets a random mix of this and `color`.
        second_color: Option<ColorTrack> = None, since(2), aliases(&["random between two gradients"]), advanced();
        /// Shifts the hue around the colour wheel. A range gives each particle its own hue.
        hue: Track = Track::fixed(0.0), unit(Unit::Degrees), slider(-180.0, 180.0), since(2), aliases(&["hue variation"]),
            advanced();
        /// Each particle's opacity: 0 is invisible, 1 is solid. Add a curve to fade particles in and out.
        alpha: Track = Track::fixed(1.0), fraction(), aliases(&["opacity", "transparency"]), animatable();
        /// Multiplies the colour's brightness. Above 1, particles can be brighter than white and glow more.
        intensity: Track = Track::fixed(1.0), slider(0.0, 8.0), limits(0.0, 255.0), aliases(&["hdr"]), advanced();
        /// Changes each particle's size, colour, opacity and spin according to its speed.
        by_speed: Option<BySpeed> = None, advanced();

        /// How particles are drawn.
        look: Look = Look::default(), section("Look");
        /// Draws a strip behind each particle, along its recent path.
        trail: Option<Trail> = None, section("Trails"), advanced();
        /// Draws one strip that joins the particles, from newest to oldest.
        ribbon: Option<Ribbon> = None, advanced();
        /// Draws each particle as a strip between two points, instead of as a sprite.
        beam: Option<Beam> = None, since(2), aliases(&["laser", "lightning"]), advanced();

        /// Sub-emitters and sub-effects that this emitter's particles trigger.
        children: Vec<Child> = Vec::new(), section("Children"), max_items(16), aliases(&["sub-emitters", "sub-effects"]), advanced();
        /// Keyframes that change the emitter's settings over time.
        animate: Animation = Animation::default(), since(2);
    }
}

impl Emitter {
    /// Whether it spawns particles without a parent.
    #[doc(hidden)]
    pub fn spawns_by_itself(&self) -> bool {
        let emission = &self.emission;
        self.pattern.is_some()
            || !emission.rate.is_zero()
            || emission.per_distance > 0.0
            || emission.bursts.iter().any(|burst| burst.count.max() > 0.0 && burst.chance > 0.0)
    }

    /// Its trail's and its ribbon's strip, each with the key that it is under.
    #[doc(hidden)]
    pub fn strips(&self) -> impl Iterator<Item = (&'static str, &Strip)> {
        let trail = self.trail.as_ref().map(|trail| ("trail", &trail.strip));
        trail.into_iter().chain(self.ribbon.as_ref().map(|ribbon| ("ribbon", &ribbon.strip)))
    }

    /// Where in their lives its particles wait. A pattern's never do.
    #[doc(hidden)]
    pub fn effective_hold(&self) -> Option<f64> {
        self.life_hold.filter(|_| self.pattern.is_none())
    }

    /// The longest life that its range and keys give, in seconds.
    #[doc(hidden)]
    pub fn longest_life(&self) -> f64 {
        self.life.max() * self.animate.factor_bounds("life").max()
    }

    /// Whether any of it is drawn as a distortion.
    #[doc(hidden)]
    pub fn distorts(&self) -> bool {
        !self.look.distortion.is_zero() || self.strips().any(|(_, strip)| !strip.distortion.is_zero())
    }

    /// The seed in use: its own, or else a hash of its name.
    #[doc(hidden)]
    pub fn effective_seed(&self) -> u32 {
        self.seed.unwrap_or_else(|| crate::random::hash_text(&self.name))
    }
}
