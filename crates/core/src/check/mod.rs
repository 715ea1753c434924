//! Whether an effect can be played: limits, references, and how many particles it needs.

mod family;
mod peak;
mod structure;
mod values;
mod warnings;

pub(crate) use family::parents_first;
pub(crate) use peak::Needs;
pub(crate) use values::{check_count, check_values};

use crate::Problem;
use crate::model::Effect;

impl Effect {
    /// Checks every value and reference. Gives the first error, or else the warnings.
    pub fn check(&self) -> Result<Vec<Problem>, Problem> {
        self.checked_needs()?;
        Ok(warnings::warnings(self))
    }

    pub(crate) fn checked_needs(&self) -> Result<Needs, Problem> {
        let mut copy = self.clone();
        check_values(&mut copy)?;
        structure::check_structure(&mut copy)?;
        Needs::of(self, &parents_first(self)?)
    }
}
