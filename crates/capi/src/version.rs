//! How a binding tells whether a library has all that it calls.

/// The version of this interface. It rises with each release that adds to it, and nothing is ever taken away.
pub const INTERFACE_VERSION: u32 = 2;

/// The `SPARKLOOM_INTERFACE_VERSION` that the library was built with. The library works with every program built for
/// that version or an earlier one. A library of version 1 lacks this function.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_interface_version() -> u32 {
    crate::error::guarded(|| Ok(INTERFACE_VERSION))
}
