//! One source of particles, and what they are like.

use super::{
    AddedVelocity, Animation, Beam, Body, BySpeed, Child, ColorTrack, Emission, Flow, Look, Orbit,
    Orientation, Pattern, RandomVector, Range, Ribbon, Shape, SpeedLimit, Strip, Track, Trail, Tumble,
    Vector,
};
use crate::limits;
use crate::param::{Role, Unit, choice, record};

choice! {
    /// What happens to a birth when the emitter is full.
    pub enum Overflow {
        /// It does not happen.
        Drop = "drop",
        /// The oldest particle makes room.
        Recycle = "recycle",
    }
}

choice! {
    /// What a particle's rotation is measured from.
    pub enum Align {
        /// The +x axis.
        None = "none",
        /// The heading that it was born with.
        Heading = "heading",
        /// The way that it is moving now.
        Velocity = "velocity",
    }
}

record! {
    /// One source of particles, and what they are like.
    pub struct Emitter {
        /// Unique among the effect's emitters.
        name: String = "emitter".to_owned(), section("Emitter");
        /// Whether it plays. Unlike the editor's mute, this is saved, and holds in exports and games.
        enabled: bool = true, since(2);
        /// A word by which a game finds these particles.
        tag: String = String::new(), advanced();
        /// The group that it is in, whose position, scale and delay it shares.
        group: Option<String> = None, role(Role::Group), advanced();
        /// Chooses its randomness, with the effect's seed. Absent, it comes from the name.
        seed: Option<u32> = None, count(0.0, 100.0, u32::MAX as f64), advanced();
        /// Where it is. For a child, an offset from the parent particle.
        position: Vector = Vector::ZERO, position(), animatable();
        /// Whether live particles move and turn with the effect, and with its moving groups, instead of staying in the world.
        follow: bool = false, aliases(&["local space", "attached"]), advanced();

        /// Where around its position particles are born.
        shape: Shape = Shape::default(), section("Shape");

        /// When particles are born.
        emission: Emission = Emission::default(), section("Emission");
        /// How long each particle lasts. Its curves and colours play over this time.
        life: Range = Range::fixed(1.0), seconds(0.001, 5.0), aliases(&["maxParticleLife", "randLife"]), animatable();
        /// A life fraction at which a particle waits until the effect is stopped. Its age runs on meanwhile.
        life_hold: Option<f64> = None, fraction(), since(2), aliases(&["sustain", "keep alive"]), advanced();
        /// The most particles alive at once. Absent, it is what the emitter needs.
        capacity: Option<u32> = None, count(1.0, 2000.0, limits::PARTICLES as f64), advanced();
        /// What happens to a birth when the emitter is full.
        overflow: Overflow = Overflow::Drop, advanced();

        /// The heading at birth: 0 is right, 90 is up.
        angle: Range = Range::new(0.0, 360.0), section("Motion"), angle(), aliases(&["angleRange", "direction"]), animatable();
        /// Turns the heading round the y axis.
        yaw: Range = Range::fixed(0.0), angle(), only_3d();
        /// How far the heading may stray, evenly to every side; 180 is any direction.
        spread: f64 = 0.0, unit(Unit::Degrees), slider(0.0, 180.0), limits(0.0, 180.0), advanced();
        /// How fast particles travel along their heading. With `drag`, a fast start makes a blast.
        speed: Track = Track::fixed(0.0), unit(Unit::Speed), slider(0.0, 600.0),
            aliases(&["initialSpeed", "finalSpeed", "randInitialSpeed", "randFinalSpeed"]), animatable();
        /// A random velocity added at birth.
        scatter: RandomVector = RandomVector::default(), unit(Unit::Speed), slider(-200.0, 200.0), advanced();
        /// The share of the effect's own velocity that a newborn takes with it.
        inherit_velocity: f64 = 0.0, limits(-10.0, 10.0), advanced();
        /// A steady acceleration, drawn once for each particle.
        gravity: RandomVector = RandomVector::default(), unit(Unit::Acceleration), slider(-1000.0, 1000.0),
            aliases(&["acceleration"]);
        /// Damps all velocity by exp(-drag × time).
        drag: Track = Track::fixed(0.0), unit(Unit::PerSecond), slider(0.0, 10.0), limits(0.0, 100.0),
            aliases(&["damping"]);
        /// Takes this much off the speed each second, until the particle is at rest. Below 0, it speeds a moving particle up.
        deceleration: Track = Track::fixed(0.0), unit(Unit::Acceleration), slider(-1000.0, 1000.0), since(2),
            aliases(&["linear damping", "friction", "linear accel"]), advanced();
        /// Acceleration away from where the emitter was at the particle's birth.
        radial: Track = Track::fixed(0.0), unit(Unit::Acceleration), slider(-500.0, 500.0), advanced();
        /// Acceleration anticlockwise round that point; in 3D, round the y axis.
        tangential: Track = Track::fixed(0.0), unit(Unit::Acceleration), slider(-500.0, 500.0), advanced();
        /// An angle added to the heading over life; in 3D, round the y axis.
        steer: Track = Track::fixed(0.0), angle(), advanced();
        /// Velocity along each axis, added over life. Drag and bounces do not change it.
        velocity: Option<AddedVelocity> = None, advanced();
        /// A circling movement, added to all the rest.
        orbit: Option<Orbit> = None, aliases(&["radial mode"]), advanced();
        /// A curve that each particle is carried along over its life.
        flow: Option<Flow> = None, since(2), aliases(&["spline", "path"]), advanced();
        /// Slows the particles that are faster than a limit, gently.
        speed_limit: Option<SpeedLimit> = None, since(2), aliases(&["limit velocity"]), advanced();
        /// The greatest speed that heading and forces together may reach.
        max_speed: Option<f64> = None, unit(Unit::Speed), slider(0.0, 1000.0), at_least(0.0), advanced();
        /// The time over which movement ramps in from rest, so that a flame grows in place first.
        velocity_delay: f64 = 0.0, seconds(0.0, 1.0), advanced();
        /// Places a fixed number of particles by a formula of time, instead of the motion above.
        pattern: Option<Pattern> = None, aliases(&["flock", "streamers"]), advanced();
        /// Gives particles a radius, and lets them collide with each other.
        body: Option<Body> = None, aliases(&["collision"]), advanced();

        /// How large each particle is drawn, as its full width.
        size: Track = Track::fixed(16.0), section("Size and rotation"), extent(200.0),
            aliases(&["initialSize", "finalSize", "randInitialSize", "randFinalSize", "width"]), animatable();
        /// The full height. Absent, it follows the width and the image's aspect.
        height: Option<Track> = None, extent(200.0), advanced();
        /// The sprite's angle, anticlockwise. A range of 0 to 360 hides that all share one texture.
        rotation: Track = Track::fixed(0.0), angle();
        /// A turning rate, added to the rotation.
        spin: Range = Range::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0),
            aliases(&["rotSpeed", "randRotSpeed"]);
        /// What the rotation is measured from: use it to point sprites the way that they fly.
        align: Align = Align::None, advanced();
        /// Turns it round x and y, after its rotation. In 2D that foreshortens it.
        orientation: Option<Orientation> = None, parts(&["x", "y"]), since(2), aliases(&["tilt", "3d rotation"]), advanced();
        /// Turning rates round x and y.
        tumble: Option<Tumble> = None, since(2), advanced();

        /// Tints each particle, by multiplying its texture. Give it a final colour to change it over life.
        color: ColorTrack = ColorTrack::default(), section("Colour"),
            aliases(&["initialColor", "finalColor", "tint"]), animatable();
        /// Another colour over life. Each particle has its own mix of this and the `color`.
        second_color: Option<ColorTrack> = None, since(2), aliases(&["random between two gradients"]), advanced();
        /// Turns the colour round the colour wheel. A range gives each particle its own hue.
        hue: Track = Track::fixed(0.0), unit(Unit::Degrees), slider(-180.0, 180.0), since(2), aliases(&["hue variation"]),
            advanced();
        /// Opacity: 0 is unseen, 1 solid. A curve on it fades particles in and out.
        alpha: Track = Track::fixed(1.0), fraction(), aliases(&["opacity", "transparency"]), animatable();
        /// Multiplies the colour; past 1 it is brighter than white, which feeds glow.
        intensity: Track = Track::fixed(1.0), slider(0.0, 8.0), limits(0.0, 255.0), aliases(&["hdr"]), advanced();
        /// Changes size, colour and spin with speed.
        by_speed: Option<BySpeed> = None, advanced();

        /// How particles are drawn.
        look: Look = Look::default(), section("Look");
        /// A strip behind each particle, along the way that it has come.
        trail: Option<Trail> = None, section("Trails"), advanced();
        /// A strip through the particles, from newest to oldest.
        ribbon: Option<Ribbon> = None, advanced();
        /// A strip between two points, in place of each sprite.
        beam: Option<Beam> = None, since(2), aliases(&["laser", "lightning"]), advanced();

        /// Other emitters that these particles give birth in, and groups that they play.
        children: Vec<Child> = Vec::new(), section("Children"), max_items(16), aliases(&["sub-emitters", "sub-effects"]), advanced();
        /// Keyframes.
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
