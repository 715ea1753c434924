//! Bending what is behind, on a canvas.

use glam::Vec2;
use sparkloom_render::Backdrop;

use crate::stage::{
    SIDE, SQUARE, Stage, assert_everywhere, assert_near, at, coordinates, extent, image, read_at,
};

/// Its normal map points right.
pub(crate) const PUSH_RIGHT: &str =
    r#""texture": "builtin:square", "distortion": 8, "normal_map": "right.png""#;

pub(crate) fn stage() -> Stage {
    Stage::flat()
        .image("right.png", image(1, 1, |_, _| [255, 128, 255, 255]))
        .image("rising.png", image(256, 1, |x, _| [255, 255, 255, x as u8]))
}

fn over_coordinates() -> Stage {
    stage().set(|scene| scene.backdrop = Some(Backdrop::new(coordinates())))
}

/// Checks that the middle of the backdrop has moved by `shift`, and that its rim has not.
#[track_caller]
fn assert_shifted(emitter: &str, shift: Vec2) {
    assert_everywhere(&over_coordinates().showing(&[emitter]).picture(), 1200, |pixel| {
        let from = match pixel.abs().max_element() {
            ..16.0 => pixel - shift,
            27.0.. => pixel,
            _ => return None,
        };
        read_at(from / SIDE as f32 + 0.5)
    });
}

#[test]
fn a_normal_map_moves_the_backdrop_by_the_distortion_times_the_opacity() {
    assert_shifted(&format!(r#""size": 40, "look": {{ {PUSH_RIGHT} }}"#), Vec2::new(8.0, 0.0));
    assert_shifted(&format!(r#""size": 40, "alpha": 0.5, "look": {{ {PUSH_RIGHT} }}"#), Vec2::new(4.0, 0.0));
    assert_shifted(
        &format!(r#""size": 40, "rotation": 90, "look": {{ {PUSH_RIGHT} }}"#),
        Vec2::new(0.0, 8.0),
    );
}

#[test]
fn without_one_it_moves_down_the_slope_of_the_textures_opacity() {
    // The push is full where the opacity falls to nothing within half of the texture, and this takes all of it.
    assert_shifted(
        r#""size": 40, "height": 40, "look": { "texture": "rising.png", "distortion": 12 }"#,
        Vec2::new(-6.0, 0.0),
    );
}

#[test]
fn earlier_particles_are_bent_and_later_ones_are_not_even_on_a_clear_picture() {
    let (square, lens) = (
        format!(r#""size": 8, "look": {{ {SQUARE} }}"#),
        format!(r#""size": 60, "look": {{ {PUSH_RIGHT} }}"#),
    );
    assert_eq!(extent(&stage().showing(&[&square, &lens]).picture()), Some([4, -4, 12, 4]));
    assert_eq!(extent(&stage().showing(&[&lens, &square]).picture()), Some([-4, -4, 4, 4]));
    assert_eq!(extent(&stage().showing(&[&square, &lens, &lens]).picture()), Some([12, -4, 20, 4]));
    assert_eq!(extent(&stage().showing(&[&lens]).picture()), None);
}

#[test]
fn the_offsets_are_a_picture_of_their_own() {
    let emitter = format!(r#""size": 32, "rotation": -90, "look": {{ {PUSH_RIGHT} }}"#);
    let picture =
        stage().set(|scene| scene.offsets = Some(16)).showing(&[&emitter, r#""size": 60"#]).picture();
    assert_near(at(&picture, 0, 0), [128, 192, 0, 255]);
    assert_eq!(at(&picture, 24, 0), [0; 4]);
}
