//! Tests of the effect file and the simulation.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod assets;
mod beams;
mod cameras;
mod colliders;
mod controls;
mod described;
mod direction;
mod emission;
mod extraction;
mod field_colliders;
mod file;
mod forces;
mod frames;
mod frozen;
mod geometry;
mod holds;
mod idle_settings;
mod image_files;
mod keyframes;
mod long_runs;
mod meshes;
mod models;
mod motion;
mod motion_curves;
mod nested;
mod particle_collision;
mod paths;
mod placement;
mod presets;
mod procedural;
mod procedural_references;
mod properties;
mod shapes;
mod splines;
mod strips;
mod sub_effects;
mod sub_emitters;
mod support;
mod surfaces;
mod textures;
mod transform;
mod watch;
mod work_limits;
mod world;
