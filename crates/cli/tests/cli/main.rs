//! The real binary, run as a user runs it.

mod commands;
mod conversions;
mod exports;
mod files_in_use;
mod inputs;
#[cfg(unix)]
mod manual;
mod support;
