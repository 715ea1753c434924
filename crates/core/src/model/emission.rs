//! When particles are born.

use super::{Keys, Range, Track};
use crate::limits;
use crate::param::{Unit, record};

record! {
    /// When an emitter spawns particles. With nothing set, it spawns none.
    #[doc(alias("spawn", "spawner"))]
    pub struct Emission {
        /// How many particles spawn per second. A random range is sampled again on each tick, and a curve
        /// runs over the `duration`.
        rate: Track = Track::fixed(0.0), unit(Unit::PerSecond), slider(0.0, 300.0), at_least(0.0),
            aliases(&["emitNumber", "emitNumMult", "randEmitMult"]), animatable();
        /// How many particles spawn for each pixel or metre that the effect moves.
        per_distance: f64 = 0.0, unit(Unit::PerLength), limits(0.0, 10_000.0), advanced();
        /// How long the emitter waits before it starts. Use this to time it against other emitters.
        delay: f64 = 0.0, seconds(0.0, 5.0);
        /// How long the emitter spawns particles. If unset, it is endless.
        duration: Option<f64> = None, seconds(0.001, 10.0), aliases(&["emitLifetime"]);
        /// Whether the emitter restarts at the end of its duration, until the effect is stopped.
        r#loop: bool = false;
        /// A pause between one loop and the next.
        rest: f64 = 0.0, seconds(0.0, 5.0), advanced();
        /// The part of the duration that repeats until the effect is stopped. The part before it is the
        /// intro. Stopping the effect jumps to the part after it, the outro.
        sustain: Option<Sustain> = None, aliases(&["intro", "outro"]), advanced();
        /// After this many loops, the same random particles repeat. If unset, every loop is new.
        variations: Option<u32> = None, count(1.0, 16.0, 1e6), advanced();
        /// Multiplies the lifetime of new particles, as a curve over the `duration`.
        life_scale: Option<Keys> = None, fraction(), advanced();
        /// Starts the emitter as if it had already run for this long, so that a fire is already burning.
        prewarm: f64 = 0.0, seconds(0.0, 10.0), limits(0.0, limits::PREWARM_SECONDS), advanced();
        /// Bursts spawn many particles at once, as for a hit or an explosion.
        bursts: Vec<Burst> = Vec::new();
    }
}

record! {
    /// The part of an emitter's duration that repeats until the effect is stopped.
    pub struct Sustain {
        /// The time at which the intro ends and the repeating part starts.
        from: f64 = 0.0, seconds(0.0, 10.0);
        /// The time at which the repeating part ends and the outro starts.
        to: f64 = 1.0, seconds(0.001, 10.0);
    }
}

record! {
    /// Many particles that spawn at one moment.
    pub struct Burst {
        /// When the burst fires, counted from the end of the emitter's delay.
        time: f64 = 0.0, seconds(0.0, 5.0);
        /// How many particles the burst spawns.
        count: Range = Range::fixed(10.0), count(0.0, 200.0, limits::PARTICLES as f64);
        /// The time between repeats of the burst. If unset, it happens once.
        every: Option<f64> = None, seconds(0.001, 2.0), aliases(&["interval", "repeat"]), advanced();
        /// How many times a repeating burst fires in total. If unset, until the emitter ends.
        times: Option<u32> = None, count(1.0, 20.0, 1e6), advanced();
        /// The probability that the burst fires, each time it is due.
        chance: f64 = 1.0, fraction(), aliases(&["probability"]), advanced();
    }
}
