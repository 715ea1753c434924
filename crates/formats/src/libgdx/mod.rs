//! libGDX's 2D particle effect: plain text, a section for each setting, in milliseconds.

mod read;
mod sections;
mod write;

pub(crate) use read::read;
use sparkloom_core::model::{Easing, Keys, Range, Track};
pub(crate) use write::{ABILITIES, write};

/// A value that changes: `low + span × scaling(t)`, where the span is `high`, or `high - low`
/// unless it is relative.
#[derive(Debug, Clone, PartialEq)]
struct Scaled {
    low: Range,
    high: Range,
    is_relative: bool,
    scaling: Vec<(f64, f64)>,
}

impl Scaled {
    fn track(&self) -> Track {
        let zero = Range::fixed(0.0);
        let keys = Keys::through(self.scaling.iter().copied());
        let level = Some(keys.at(0.0)).filter(|_| keys.bounds().is_fixed());
        let is_linear = self.scaling == [(0.0, 0.0), (1.0, 1.0)];
        let (end, change) = if self.is_relative { (None, self.high) } else { (Some(self.high), zero) };
        let ease = if is_linear { Easing::default() } else { Easing::Keys(keys.clone()) };
        let track = Track { start: self.low, end, change, ease, ..Track::default() };
        // The plainest track that means the same is the easiest to edit.
        match level {
            Some(level)
                if self.low.is_fixed()
                    || self.high.is_fixed()
                    || level == 0.0
                    || (level == 1.0 && end.is_some()) =>
            {
                track.at(0.0).into()
            }
            None if self.low == zero && !is_linear => Track { curve: Some(keys), ..self.high.into() },
            _ => track,
        }
    }
}
