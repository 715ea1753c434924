//! The simulation: fixed ticks that depend on the plan, the seed, the inputs and nothing else.
//!
//! `tick` runs the `stages` of each `scope`: the effect itself, and each `play` of a sub-effect. For each
//! emitter they are: `spawn` new particles, `integrate` their movement under `forces`, `collide` them, and
//! fire their `sub_emitters` and `sub_effects`.

mod collide;
mod command_log;
mod direction;
mod drag;
mod emitter_state;
mod environment;
mod flow;
mod forces;
mod gather;
pub(crate) mod hold;
mod integrate;
mod noise;
mod pattern;
mod play;
mod scope;
mod spawn;
mod stages;
mod state;
pub(crate) mod strips;
mod sub_effects;
mod sub_emitters;
mod tick;
mod timeline;
mod trajectory;
mod world_context;

pub(crate) use command_log::AcceptedRun;
pub use command_log::TickCommand;
pub(crate) use emitter_state::EmitterState;
pub(crate) use environment::KillBox;
pub(crate) use scope::Scope;
pub(crate) use spawn::{RIBBON_JUMP_SHIFT, SpawnBatch, SpawnBudget, SpawnContext, SpawnRequest};
pub(crate) use stages::Stages;
pub(crate) use state::State;
pub use tick::Pace;
pub(crate) use tick::{Scratch, Simulator};
pub(crate) use trajectory::TickTransform;
pub(crate) use world_context::{EventSink, WorldContext, WorldObject, WorldObjects};

/// No particle moves faster along an axis, which keeps every later sum and square finite.
const MAX_SPEED: f32 = 1e9;
