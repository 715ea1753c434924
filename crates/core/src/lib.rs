//! Sparkloom's particle effects: the file, the simulation and the draw list.
//!
//! Most games need only a [`World`], which plays any number of effects and gives one [`DrawList`].
//! Draw that with `sparkloom-render` on wgpu, or as a [`Mesh`] of plain triangles with anything else.
//!
//! ```
//! use sparkloom_core::{DrawList, Effect, Images, Plan, Pose, World};
//!
//! let json = r#"{ "version": 1, "emitters": [{ "emission": { "rate": 600 }, "speed": [50, 90] }] }"#;
//! let plan = Plan::new(&Effect::from_json(json)?.effect, &Images::default())?;
//!
//! let (mut world, mut list) = (World::new(), DrawList::default());
//! let sparks = world.add(plan);
//! world.spawn(sparks, Pose::at([400.0, 300.0, 0.0]));
//! world.update(0.1);
//! world.draw(&mut list);
//! assert_eq!(list.instances().len(), 60);
//! # Ok::<(), sparkloom_core::Problem>(())
//! ```
//!
//! An [`Effect`] is what a file says, a [`Plan`] is that checked and compiled, and a [`Player`] is
//! one playing copy. A [`Seeker`] takes a player to any time.
//!
//! All that is documented here keeps working in later releases. Items that are hidden from these
//! pages serve Sparkloom's other crates, and may change.

#[doc(hidden)]
pub mod assets;
pub mod draw;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod frame;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod gpu;
pub mod limits;
#[doc(hidden)]
pub mod material;
pub mod model;
#[doc(hidden)]
pub mod nested;
#[doc(hidden)]
pub mod overdraw;
#[doc(hidden)]
pub mod param;
#[doc(hidden)]
pub mod plural;
#[cfg(feature = "presets")]
pub mod presets;
#[doc(hidden)]
pub mod resolve;
#[cfg(feature = "schema")]
pub mod schema;
#[doc(hidden)]
pub mod srgb;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "presets")]
#[doc(hidden)]
pub mod texture_presets;
#[doc(hidden)]
pub mod time;
#[doc(hidden)]
pub mod transform;
#[cfg(feature = "watch")]
#[doc(hidden)]
pub mod watch;

mod appearance;
mod bounds;
mod camera;
mod check;
mod event;
mod executor;
mod extract;
mod field_path;
mod growth;
mod handle;
mod image;
mod json;
mod math;
mod plan;
mod player;
mod pool;
mod pose;
mod problem;
#[cfg(test)]
mod quick_path_tests;
mod random;
mod seeker;
mod sim;
mod value;
mod world;

pub use bounds::Bounds;
pub use camera::{Camera, FlatView, OrbitView, Ray, ViewMatrices};
pub use check::Backend;
#[doc(hidden)]
pub use check::IdleSetting;
pub use draw::{DrawList, Mesh};
pub use event::{Event, EventKind, FiredCue, ParticleId};
pub use extract::Particle;
pub use field_path::{FieldPath, Step};
#[doc(inline)]
pub use geometry::Model;
pub use handle::{ColliderId, EffectId, ForceId, InstanceId};
#[cfg(all(feature = "files", feature = "images"))]
#[doc(hidden)]
pub use image::SharedImages;
pub use image::{Image, Images};
pub use json::Loaded;
#[doc(hidden)]
pub use json::{Snippet, read_json, read_record};
pub use model::Effect;
#[doc(hidden)]
pub use plan::{Coverage, WorkLimit};
pub use plan::{FieldSamples, Plan};
#[doc(hidden)]
pub use player::PlayInfo;
pub use player::{Launch, Player};
pub use pose::Pose;
pub use problem::{Place, Problem};
pub use seeker::Seeker;
pub use sim::Pace;
#[doc(inline)]
pub use time::TICKS_PER_SECOND;
pub use world::{Budget, Spawn, World};
