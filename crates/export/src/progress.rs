//! Telling the caller how far the work is, and letting it stop the work.

use std::ops::ControlFlow;

use crate::error::{ExportError, Result};

/// What an export is busy with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Playing the effect up to the first frame, or to find its end.
    Simulating,
    /// Finding what the frames must show.
    Fitting,
    /// Drawing frames.
    Drawing,
    /// Encoding and writing files.
    Writing,
}

impl Stage {
    /// The stage, as a word for a progress bar.
    pub fn label(self) -> &'static str {
        match self {
            Self::Simulating => "Simulating",
            Self::Fitting => "Fitting",
            Self::Drawing => "Drawing",
            Self::Writing => "Writing",
        }
    }
}

/// How far an export is.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is busy with. A stage may come more than once.
    pub stage: Stage,
    /// How much of that stage is done, from 0 to 1.
    pub fraction: f32,
}

/// Called often during an export. [`ControlFlow::Break`] cancels it.
pub type Watcher<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

/// Tells the watcher how much of a stage is over; fails if it cancels.
pub(crate) fn tell(watcher: &mut Watcher<'_>, stage: Stage, fraction: f64) -> Result<()> {
    // A stage with nothing to do has done 0 of 0.
    let fraction = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) as f32 };
    if watcher(Progress { stage, fraction }).is_break() { Err(ExportError::Cancelled) } else { Ok(()) }
}
