//! The C interface to Sparkloom's runtime. `include/sparkloom.h` is generated from it, and is what
//! is promised: from Rust, use `sparkloom-core`.
//!
//! Every function runs inside `error::guarded`, so no panic leaves it. Pointers from C arrive as
//! `Option<&T>`, [`Text`], or a pointer and a count that `foreign::slice` reads.

#![expect(
    unsafe_code,
    reason = "C needs unmangled names, all of which start with `sparkloom_`, and passes raw pointers"
)]
#![warn(clippy::undocumented_unsafe_blocks)]

// The header follows this order, which the blank lines keep from being sorted.
mod error;
mod foreign;
mod handles;
mod version;

mod world;

mod effects;

mod given;

mod info;

mod instances;

mod particles;

mod objects;

mod draw;

mod target;

mod resources;

mod draw_call;

mod draw_list;

pub use draw::*;
pub use draw_call::*;
pub use draw_list::*;
pub use effects::*;
pub use error::*;
pub use foreign::Text;
pub use given::*;
pub use handles::*;
pub use info::*;
pub use instances::*;
pub use objects::*;
pub use particles::*;
pub use resources::*;
pub use target::*;
pub use version::*;
pub use world::*;
