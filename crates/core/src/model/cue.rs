//! Moments that a game is told of.

use crate::param::{Role, record};

record! {
    /// A named moment, which reaches a game as an event. None fires on a seek, a prewarm or a reload.
    pub struct Cue {
        /// When the cue fires, counted from the end of its group's delay.
        time: f64 = 0.0, seconds(0.0, 5.0), required();
        /// The name that the game receives when the cue fires, such as `hit`.
        name: String = "cue".to_owned(), required();
        /// The group that the cue belongs to. The cue fires at that group's position, and once in each play
        /// of a sub-effect.
        group: Option<String> = None, role(Role::Group);
        /// The time between repeats, which continue until the effect is stopped. If unset, it happens once.
        every: Option<f64> = None, seconds(0.01, 5.0), advanced();
    }
}
