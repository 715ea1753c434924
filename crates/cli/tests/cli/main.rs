//! The real binary, run as a user runs it.

mod commands;
mod exports;
mod support;
