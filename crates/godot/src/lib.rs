//! Sparkloom's add-on for Godot 4: two nodes that play effects, and the resource that an effect's file loads as.
//!
//! It simulates, and uploads each frame's particles. The drawing is by the painter's scripts, which recordings use too.

#![expect(unreachable_pub, reason = "the bindings write a public getter and setter for each property")]

mod colliders;
mod effect;
mod entry;
mod export_plugin;
mod files;
mod help;
mod inputs;
mod loader;
mod motion;
mod nodes;
mod painter;
mod placement;
mod playback;
mod records;
