//! Whether an effect can be played: limits, references, and how many particles it needs.

mod backend;
mod family;
mod peak;
mod structure;
mod values;
mod warnings;

pub use backend::Backend;
pub(crate) use family::parents_first;
pub(crate) use peak::Needs;
pub(crate) use values::{check_count, check_values};

use crate::Problem;
use crate::model::Effect;

impl Effect {
    /// Checks every value and reference. Gives the first error, or else the warnings.
    pub fn check(&self) -> Result<Vec<Problem>, Problem> {
        self.check_for(Backend::Cpu)
    }

    /// [`Self::check`], under a backend's limit on particles.
    pub fn check_for(&self, backend: Backend) -> Result<Vec<Problem>, Problem> {
        self.checked_needs(backend)?;
        Ok(warnings::warnings(self))
    }

    pub(crate) fn checked_needs(&self, backend: Backend) -> Result<Needs, Problem> {
        let mut copy = self.clone();
        check_values(&mut copy)?;
        structure::check_structure(&mut copy)?;
        Needs::of(self, &parents_first(self)?, backend)
    }
}
