//! Time, counted in integers.

/// Simulation steps in a second.
pub const TICKS_PER_SECOND: f64 = 60.0;

/// The length of a tick in seconds.
pub(crate) const TICK_SECONDS: f32 = 1.0 / 60.0;

/// A time in 705,600,000ths of a second, a unit that divides milliseconds and every usual frame rate.
pub type Flicks = i64;

pub(crate) const SECOND: Flicks = 705_600_000;
/// The length of a tick.
pub const TICK: Flicks = SECOND / 60;
/// Later than anything, with room left to add to it.
pub(crate) const NEVER: Flicks = i64::MAX / 4;

/// Rounds as `f64::round` does, which on plain x86-64 is a library call.
#[inline]
pub(crate) fn flicks(seconds: f64) -> Flicks {
    let exact = seconds * SECOND as f64;
    ((exact + 0.5_f64.next_down().copysign(exact)) as Flicks).min(NEVER)
}

pub(crate) fn seconds(flicks: Flicks) -> f64 {
    flicks as f64 / SECOND as f64
}

/// The first tick that ends at or after `time`.
pub(crate) fn tick_showing(time: Flicks) -> i64 {
    (time + TICK - 1).div_euclid(TICK)
}

/// A span of time as a number of ticks.
pub(crate) fn in_ticks(span: Flicks) -> f32 {
    (span as f64 / TICK as f64) as f32
}
