//! Whether an effect can be played: limits, references, and how many particles it needs.

mod backend;
mod idle;
mod peak;
mod procedural;
mod structure;
mod sub_emitters;
mod values;
mod warnings;

pub use backend::Backend;
pub use idle::IdleSetting;
pub(crate) use peak::Capacities;
use sub_emitters::parents_first;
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
        self.checked(backend)?;
        Ok(warnings::warnings(self))
    }

    /// Runs every check. Gives the emitters' indices with parents first, and the room that they need.
    pub(crate) fn checked(&self, backend: Backend) -> Result<(Vec<usize>, Capacities), Problem> {
        check_values(self)?;
        structure::check_structure(self)?;
        procedural::check_textures(self)?;
        let order = parents_first(self)?;
        let capacities = Capacities::of(self, &order, backend)?;
        Ok((order, capacities))
    }
}
