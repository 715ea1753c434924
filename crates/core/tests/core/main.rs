//! Tests of the effect file and the simulation.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod cameras;
mod children;
mod colliders;
mod crowds;
mod described;
mod emission;
mod file;
mod forces;
mod frozen;
mod lasting;
mod meshes;
mod motion;
mod paths;
mod placing;
mod presets;
mod properties;
mod shapes;
mod showing;
mod support;
mod textures;
mod watch;
mod world;
