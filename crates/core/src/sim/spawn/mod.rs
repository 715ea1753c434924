//! Where particles are spawned.
//!
//! In each tick an emitter's `clock` says how many spawns fall due, as runs that are evenly spaced
//! in time. Parent particles may have requested more. The `queue` puts them all in order of time,
//! and fits them to the emitter's capacity and the world's `budget`. Then `context` adds each
//! particle to the pool, and `initialize` gives a tile of them their positions and velocities at once.

mod budget;
mod clock;
mod context;
mod initialize;
mod queue;
mod values;

pub(crate) use budget::SpawnBudget;
pub(super) use clock::{ClockInput, EmissionClock, SpawnRun};
pub(super) use context::Inherited;
pub(crate) use context::{SpawnContext, SpawnRequest};
pub(crate) use initialize::SpawnBatch;
pub(super) use queue::{SpawnQueue, SubEmitterRequests};
pub(crate) use values::RIBBON_JUMP_SHIFT;
