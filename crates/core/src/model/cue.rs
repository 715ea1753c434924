//! Moments that a game is told of.

use crate::param::{Role, record};

record! {
    /// A named moment, which reaches a game as an event. None fires on a seek, a prewarm or a reload.
    pub struct Cue {
        /// When, after the delay of its group.
        time: f64 = 0.0, seconds(0.0, 5.0), required();
        /// What the game is told when the moment comes, such as `hit`.
        name: String = "cue".to_owned(), required();
        /// The group that it belongs to. It happens where that group is, and in a sub-effect once in each play.
        group: Option<String> = None, role(Role::Group);
        /// The time between repeats, which go on until a stop. Absent, it happens once.
        every: Option<f64> = None, seconds(0.01, 5.0), advanced();
    }
}
