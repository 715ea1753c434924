//! The editor, driven through its interface as a user would.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod apart;
mod beams;
mod choreography;
mod clipboard;
mod comparing;
mod crowded;
mod curves;
#[cfg(target_os = "linux")]
mod disasters;
mod driver;
mod explaining;
mod export;
mod files;
mod flipbooks;
mod galleries;
mod habits;
mod inspector;
mod library;
mod manual;
mod models;
mod monkey;
mod outline;
mod overload;
mod precision;
mod quick;
mod recovery;
mod reload;
mod rescue;
mod several;
mod spell;
mod starters;
mod textures;
mod timeline;
mod tree;
mod viewport;
mod walkthrough;
mod workflow;
