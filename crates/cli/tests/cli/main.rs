//! The real binary, run as a user runs it.

mod commands;
mod conversions;
mod exports;
mod inputs;
mod support;
