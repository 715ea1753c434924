//! Tests of the effect file and the simulation.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod assets;
mod beams;
mod cameras;
mod colliders;
mod described;
mod direction;
mod emission;
mod extraction;
mod file;
mod forces;
mod frozen;
mod geometry;
mod holds;
mod idle_settings;
mod image_files;
mod long_runs;
mod meshes;
mod models;
mod motion;
mod particle_collision;
mod paths;
mod placement;
mod presets;
mod procedural;
mod procedural_references;
mod properties;
mod shapes;
mod strips;
mod sub_emitters;
mod support;
mod surfaces;
mod textures;
mod transform;
mod watch;
mod work_limits;
mod world;
