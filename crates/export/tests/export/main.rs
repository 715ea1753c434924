//! Exports, made on a real GPU driver and read back from their files.

mod alpha;
mod animations;
mod bundles;
mod choreography;
mod distortion;
mod framing;
mod loops;
mod moving;
mod palettes;
mod pixel_art;
mod recordings;
mod safety;
mod sheets;
mod support;
