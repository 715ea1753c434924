//! Draws a Sparkloom draw list with wgpu.
