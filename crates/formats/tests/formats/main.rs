//! Importing and exporting, through the public interface.

#![allow(clippy::unwrap_used, reason = "these are tests, helpers and all")]

mod corpus;
mod coverage;
mod docs;
mod engine_rules;
mod exporting;
mod extensions;
mod folding;
mod godot;
mod hostile;
mod images;
mod importing;
mod libgdx_counts;
mod messy;
mod mirroring;
mod round_trip;
mod support;
mod unity;
mod unseen;
