//! The Rust game in `docs/guides/native.md`, which `build.rs` takes from the page. It plays the `fire.json` of the current folder.

#![expect(unreachable_pub, reason = "the painter is a copy of a library's module")]

include!(concat!(env!("OUT_DIR"), "/main.rs"));
