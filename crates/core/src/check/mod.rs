//! Whether an effect can be played: limits, references, and how many particles it needs.

mod backend;
mod choreography;
mod idle;
mod keyframes;
mod order;
mod peak;
mod procedural;
mod spawn_bound;
mod structure;
mod timing;
mod values;
mod warnings;

pub use backend::Backend;
pub use idle::IdleSetting;
pub(crate) use order::{Order, ScopeIndex};
pub(crate) use peak::Capacities;
pub(crate) use timing::{Span, Timing};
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

    /// Runs every check.
    pub(crate) fn checked(&self, backend: Backend) -> Result<Checked, Problem> {
        check_values(self)?;
        structure::check_structure(self)?;
        procedural::check_textures(self)?;
        choreography::check_references(self)?;
        let order = Order::of(self)?;
        let timing = Timing::of(self, &order)?;
        let capacities = Capacities::of(self, &order, &timing, backend)?;
        Ok(Checked { order, timing, capacities })
    }
}

/// What checking an effect finds out about it.
pub(crate) struct Checked {
    pub(crate) order: Order,
    pub(crate) timing: Timing,
    pub(crate) capacities: Capacities,
}
