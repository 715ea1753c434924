//! Sparkloom's particle effects: the file, the simulation and the draw list.

pub mod draw;
#[cfg(feature = "files")]
pub mod files;
pub mod limits;
pub mod model;
#[doc(hidden)]
pub mod offload;
pub mod param;
#[cfg(feature = "presets")]
pub mod presets;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "watch")]
pub mod watch;

mod by_hand;
mod camera;
mod check;
mod image;
mod json;
mod machine;
mod math;
mod plan;
mod player;
mod problem;
mod random;
mod seeker;
mod show;
mod sim;
mod time;
mod value;
mod world;

pub use by_hand::Launch;
pub use camera::{Camera, FlatView, OrbitView, Ray, ViewMatrices};
pub use check::Backend;
pub use draw::{Bounds, DrawList, Mesh};
pub use image::{Image, Images};
pub use json::Loaded;
#[doc(hidden)]
pub use json::read_json;
pub use model::Effect;
pub use plan::Plan;
pub use player::Player;
pub use problem::{Place, Problem};
pub use seeker::Seeker;
pub use show::Particle;
pub use sim::{Pace, Pose};
pub use time::TICKS_PER_SECOND;
pub use world::{
    Budget, ColliderId, EffectId, Event, EventKind, ForceId, InstanceId, ParticleId, Spawn, World,
};
