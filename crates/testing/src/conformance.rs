//! How a case of the conformance set is drawn and compared. `docs/contributing.md` says the same in words.

use sparkloom_core::model::{Rgb, Space};
use sparkloom_core::{Camera, Effect, FlatView, OrbitView};

/// In seconds.
pub const TIME: f64 = 0.5;
/// In pixels.
pub const SIDE: u32 = 96;
/// A reference picture shows its case over each of these, from left to right.
pub const BACKGROUNDS: [Rgb; 2] = [Rgb::BLACK, Rgb([128; 3])];
/// The greatest [`difference`] allowed to a plug-in in another engine.
pub const PLUG_IN_TOLERANCE: f64 = 3.0;

/// Where a case is seen from.
pub fn camera(effect: &Effect) -> Camera {
    if effect.space == Space::Flat {
        Camera::Flat(FlatView { center: [0.0; 2], size: [SIDE as f32; 2] })
    } else {
        Camera::Orbit(OrbitView { target: [0.0; 3], yaw: 30.0, pitch: 20.0, distance: 4.0, fov: 40.0 })
    }
}

/// Whether a case stands on the ground.
pub fn has_ground(effect: &Effect) -> bool {
    effect.emitters.iter().any(|emitter| emitter.look.soft > 0.0)
}

/// The mean difference of a channel, out of 255, over the pixels that either picture lights. Each item is a pixel of
/// the two pictures, and then of their background.
pub fn difference(pixels: impl Iterator<Item = [[u8; 3]; 3]>) -> f64 {
    let (mut sum, mut channels) = (0, 0);
    for [found, reference, background] in pixels {
        if found != background || reference != background {
            sum += found.iter().zip(reference).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>();
            channels += 3;
        }
    }
    f64::from(sum) / f64::from(channels.max(1))
}
