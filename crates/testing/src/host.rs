//! An engine to build draw calls for.

use sparkloom_core::frame::Host;
use sparkloom_core::model::ColorSpace;
use sparkloom_core::{Camera, FlatView};

/// A 2D game that shows 400 by 400 pixels round the origin, and can copy its target.
pub fn host() -> Host {
    Host {
        camera: Camera::Flat(FlatView { center: [0.0; 2], size: [400.0; 2] }).matrices(1.0),
        size: [400; 2],
        is_bottom_up: false,
        color_space: ColorSpace::Srgb,
        has_depth_buffer: false,
        depth_tests_2d: false,
        has_scene_color: true,
        has_scene_depth: false,
        tint: [1.0; 4],
        fog: None,
    }
}
