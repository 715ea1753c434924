//! The simulation: fixed ticks that depend on the plan, the seed, the inputs and nothing else.
//!
//! `tick` runs the stages. For each emitter they are: `spawn` new particles, `integrate` their
//! movement under `forces`, `collide` them, and fire their `sub_emitters`.

mod collide;
mod command_log;
mod direction;
mod drag;
mod environment;
mod forces;
mod gather;
pub(crate) mod hold;
mod integrate;
mod noise;
mod pattern;
mod spawn;
mod state;
pub(crate) mod strips;
mod sub_emitters;
mod tick;
mod trajectory;
mod world_context;

pub(crate) use command_log::AcceptedRun;
pub use command_log::TickCommand;
pub(crate) use environment::KillBox;
pub(crate) use spawn::{SpawnBatch, SpawnBudget, SpawnContext, SpawnRequest};
pub(crate) use state::{EmitterState, State};
pub(crate) use sub_emitters::SubEmitter;
pub use tick::Pace;
pub(crate) use tick::{Scratch, Simulator};
pub(crate) use trajectory::TickTransform;
pub(crate) use world_context::{EventSink, WorldContext, WorldObject, WorldObjects};

/// No particle moves faster along an axis, which keeps every later sum and square finite.
const MAX_SPEED: f32 = 1e9;
