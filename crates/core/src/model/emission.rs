//! When particles are born.

use super::{Keys, Range, Track};
use crate::limits;
use crate::param::{Unit, record};

record! {
    /// When an emitter's particles are born. With nothing set, none are.
    #[doc(alias("spawn", "spawner"))]
    pub struct Emission {
        /// Births a second, drawn afresh each tick. As a track it runs over the `duration`.
        rate: Track = Track::fixed(0.0), unit(Unit::PerSecond), slider(0.0, 300.0), at_least(0.0),
            aliases(&["emitNumber", "emitNumMult", "randEmitMult"]), animatable();
        /// Births for each unit of distance that the effect moves.
        per_distance: f64 = 0.0, unit(Unit::PerLength), limits(0.0, 10_000.0), advanced();
        /// The wait before its first particle, to time it against other emitters.
        delay: f64 = 0.0, seconds(0.0, 5.0);
        /// How long it goes on. Absent, it is endless.
        duration: Option<f64> = None, seconds(0.001, 10.0), aliases(&["emitLifetime"]);
        /// Whether it begins again when its duration is over, until the effect is stopped.
        r#loop: bool = false;
        /// A pause between one loop and the next.
        rest: f64 = 0.0, seconds(0.0, 5.0), advanced();
        /// The part of the duration that repeats until the effect is stopped. What comes before it
        /// is the intro; what comes after is the outro, which a stop jumps to.
        sustain: Option<Sustain> = None, aliases(&["intro", "outro"]), advanced();
        /// After this many loops, the same particles come again. Absent, every loop is new.
        variations: Option<u32> = None, count(1.0, 16.0, 1e6), advanced();
        /// Multiplies the life of newborns, over the `duration`.
        life_scale: Option<Keys> = None, fraction(), advanced();
        /// How long it has already been running when the effect starts.
        prewarm: f64 = 0.0, seconds(0.0, 10.0), limits(0.0, limits::PREWARM_SECONDS), advanced();
        /// Many births at one moment, for a hit or an explosion.
        bursts: Vec<Burst> = Vec::new();
    }
}

record! {
    /// The part of an emitter's duration that repeats until the effect is stopped.
    pub struct Sustain {
        /// Where the intro ends.
        from: f64 = 0.0, seconds(0.0, 10.0);
        /// Where the outro begins.
        to: f64 = 1.0, seconds(0.001, 10.0);
    }
}

record! {
    /// Many births at one moment.
    pub struct Burst {
        /// When the burst fires, counted from the end of the emitter's delay.
        time: f64 = 0.0, seconds(0.0, 5.0);
        /// How many particles the burst gives birth to.
        count: Range = Range::fixed(10.0), count(0.0, 200.0, limits::PARTICLES as f64);
        /// The time between repeats. Absent, it happens once.
        every: Option<f64> = None, seconds(0.001, 2.0), aliases(&["interval", "repeat"]), advanced();
        /// How many times in all, when it repeats. Absent, until the emitter ends.
        times: Option<u32> = None, count(1.0, 20.0, 1e6), advanced();
        /// The chance that it happens, each time.
        chance: f64 = 1.0, fraction(), aliases(&["probability"]), advanced();
    }
}
