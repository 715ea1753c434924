//! Draws Sparkloom particle effects with wgpu.
//!
//! A [`Renderer`] draws a [`DrawList`](sparkloom_core::DrawList) into a game's own render pass. A
//! [`Canvas`] makes a whole picture of one, with glow and tone mapping, to show or to read back.
//! A [`GpuSimulation`] moves an effect's particles to compute shaders.
//!
//! ```
//! use sparkloom_core::model::Rgb;
//! use sparkloom_core::{Camera, DrawList, FlatView, Images, Plan, Player, presets};
//! use sparkloom_render::{Canvas, Gpu, Scene};
//!
//! let effect = presets::find("fire").expect("it is built in").effect();
//! let mut player = Player::new(&Plan::new(&effect, &Images::default())?);
//! player.advance(0.5);
//! let mut list = DrawList::default();
//! player.draw(&mut list);
//!
//! let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [300.0; 2] });
//! let mut scene = Scene::new(&effect, [64, 64], camera);
//! scene.background = Some(Rgb::BLACK);
//! let mut canvas = Canvas::new(&Gpu::new()?);
//! canvas.draw(&mut list, &scene)?;
//! let [red, _, blue, _] = canvas.read()?.pixel(32, 30);
//! assert!(red > blue);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bindings;
mod canvas;
mod compute;
mod crop;
mod draw_call;
mod error;
mod glow;
mod gpu;
mod ground;
mod materials;
mod models;
mod picture;
mod pipelines;
mod post;
mod renderer;
mod scene;
mod shaders;
mod textures;
#[cfg(test)]
mod translation_tests;

pub use canvas::Canvas;
pub use compute::{GpuPlan, GpuSimulation, QuadBuffer};
#[doc(hidden)]
pub use crop::Crop;
pub use error::RenderError;
pub use gpu::Gpu;
pub use picture::Picture;
pub use renderer::{Renderer, Stats};
pub use scene::{Backdrop, Scene, Target};
/// The version of wgpu that this crate is built on. A game's device must come from the same one.
pub use wgpu;
