//! Draws Sparkloom particle effects with wgpu.
//!
//! A [`Renderer`] draws a [`DrawList`](sparkloom_core::DrawList) into a game's own render pass. A
//! [`Canvas`] makes a whole picture of one, with glow and tone mapping, to show or to read back.
//! A [`GpuSimulation`] moves an effect's particles to compute shaders.
//!
//! ```no_run
//! use sparkloom_core::draw::{Sprite, Style};
//! use sparkloom_core::model::{Look, Space};
//! use sparkloom_core::{Camera, DrawList, Effect, FlatView, Images};
//! use sparkloom_render::{Canvas, Gpu, Scene};
//!
//! let mut list = DrawList::default();
//! let glow = Sprite { size: [48.0; 2], ..Sprite::default() };
//! list.push(&Style::new(&Look::default(), &Images::default()), Space::Flat, &[glow]);
//!
//! let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [64.0; 2] });
//! let mut canvas = Canvas::new(&Gpu::new()?);
//! canvas.draw(&mut list, &Scene::new(&Effect::default(), [64, 64], camera))?;
//! let picture = canvas.read()?;
//! # Ok::<(), sparkloom_render::RenderError>(())
//! ```

mod bindings;
mod canvas;
mod compute;
mod error;
mod glow;
mod gpu;
mod ground;
mod picture;
mod pipelines;
mod post;
mod renderer;
mod scene;
mod styles;
mod textures;

pub use canvas::Canvas;
pub use compute::{GpuPlan, GpuSimulation, QuadBuffer};
pub use error::RenderError;
pub use gpu::Gpu;
pub use picture::Picture;
pub use renderer::{Renderer, Stats};
pub use scene::{Scene, Target};
/// The version of wgpu that this crate is built on.
pub use wgpu;
