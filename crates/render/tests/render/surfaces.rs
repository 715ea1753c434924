//! Uvs, masks, warps, dissolves and toon shading, each against the formula that the manual gives for it.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use sparkloom_core::draw::Sprite;
use sparkloom_render::Picture;

use crate::stage::{
    SIDE, SQUARE, Stage, assert_about, assert_everywhere, assert_near, at, coordinates, extent, image, ramp,
    read_at, total, white,
};

const CLEAR: [f32; 4] = [0.0; 4];
const COORDINATES: &str = r#""texture": "coordinates.png""#;

fn stage() -> Stage {
    let cone = |x: u32, y: u32| {
        let distance = (Vec2::new(x as f32, y as f32) + 0.5).distance(Vec2::splat(32.0)) / 32.0;
        [255, 255, 255, ((1.0 - distance) * 255.0).round() as u8]
    };
    Stage::flat()
        .image("coordinates.png", coordinates())
        .image("ramp.png", ramp())
        .image("cone.png", image(SIDE, SIDE, cone))
}

/// A quad that fills the picture, half a second into its life of one.
fn filled(look: &str) -> Picture {
    stage().showing(&[&format!(r#""size": 64, "height": 64, "look": {{ {look} }}"#)]).picture()
}

/// From 0 at the picture's left and bottom to 1 at its right and top.
fn place(pixel: Vec2) -> Vec2 {
    pixel / SIDE as f32 + 0.5
}

#[test]
fn a_texture_is_read_at_place_times_tiling_less_scroll_and_offset() {
    let uv = r#""uv": { "tiling": [2, -1.5], "scroll": [0.3, -0.7], "offset": { "x": { "start": 0, "end": 0.4 }, "y": 0.1 } }"#;
    assert_everywhere(&filled(&format!("{COORDINATES}, {uv}")), 2800, |pixel| {
        read_at(place(pixel) * Vec2::new(2.0, -1.5) - Vec2::new(0.3, -0.7) * 0.5 - Vec2::new(0.2, 0.1))
    });
}

#[test]
fn each_wrap_repeats_along_its_own_axes_and_is_clear_along_the_rest() {
    for (wrap, repeats) in [
        ("repeat", [true, true]),
        ("clear", [false, false]),
        ("repeat-u", [true, false]),
        ("repeat-v", [false, true]),
    ] {
        let picture = filled(&format!(r#"{COORDINATES}, "uv": {{ "tiling": [2, 2], "wrap": "{wrap}" }}"#));
        assert_everywhere(&picture, 2800, |pixel| {
            let read = place(pixel) * 2.0;
            let is_shown = (repeats[0] || read.x < 1.0) && (repeats[1] || read.y < 1.0);
            read_at(read).map(|color| if is_shown { color } else { CLEAR })
        });
    }
}

#[test]
fn polar_uvs_are_the_angle_in_turns_and_the_distance_from_the_middle() {
    assert_everywhere(&filled(&format!(r#"{COORDINATES}, "uv": {{ "polar": true }}"#)), 2500, |pixel| {
        read_at(Vec2::new(pixel.to_angle() / TAU, pixel.length() / 32.0)).filter(|_| pixel.length() > 8.0)
    });
}

#[test]
fn a_random_start_shifts_the_whole_picture_by_another_amount_for_each_seed() {
    let shift = |seed: u32| {
        let look =
            format!(r#""look": {{ {COORDINATES}, "filter": "nearest", "uv": {{ "random_start": true }} }}"#);
        let picture = stage().showing(&[&format!(r#""seed": {seed}, "size": 64, {look}"#)]).picture();
        let [red, green, ..] = at(&picture, 0, 0);
        let shift = Vec2::new(red.into(), green.into()) / 255.0 - place(Vec2::splat(0.5));
        assert_everywhere(&picture, 2800, |pixel| read_at(place(pixel) + shift));
        [red, green]
    };
    let [a, b, c] = [1, 2, 3].map(shift);
    assert!(a != b && b != c && a != c && a[0] != a[1], "{a:?} {b:?} {c:?}");
}

#[test]
fn a_rectangle_repeats_with_no_seam_and_nothing_of_the_atlas_round_it() {
    let is_inside = |x: u32, y: u32| (8..24).contains(&x) && (8..24).contains(&y);
    let atlas = image(32, 32, |x, y| if is_inside(x, y) { [0, 255, 0, 255] } else { [255, 0, 0, 255] });
    for tiling in [0.7, 3.3, 9.0] {
        let uv = format!(r#""uv": {{ "tiling": [{tiling}, {tiling}], "scroll": [0.7, 0.3] }}"#);
        let emitter =
            format!(r#""size": 64, "look": {{ "texture": "atlas.png", "rect": [8, 8, 16, 16], {uv} }}"#);
        let picture = Stage::flat().image("atlas.png", atlas.clone()).showing(&[&emitter]).picture();
        assert_everywhere(&picture, 4096, |_| Some([0.0, 1.0, 0.0, 1.0]));
    }
}

#[test]
fn a_texture_that_flows_sideways_shows_nothing_of_its_top_along_its_bottom() {
    let picture = stage()
        .image("two.png", image(1, 2, |_, y| if y == 0 { [255; 4] } else { [0, 0, 0, 255] }))
        .showing(&[
            r#""size": 64, "height": 64, "look": { "texture": "two.png", "uv": { "scroll": [1, 0] } }"#,
        ])
        .picture();
    assert_eq!([at(&picture, 0, -32), at(&picture, 0, 31)], [[0, 0, 0, 255], [255; 4]]);
}

#[test]
fn flip_mirrors_the_picture() {
    for (flip, sign) in [(r#""x": 1"#, Vec2::new(-1.0, 1.0)), (r#""y": 1"#, Vec2::new(1.0, -1.0))] {
        let picture = filled(&format!(r#"{COORDINATES}, "flip": {{ {flip} }}"#));
        assert_everywhere(&picture, 2800, |pixel| read_at(place(pixel * sign)));
    }
}

#[test]
fn luminance_as_alpha_makes_black_clear() {
    let picture = filled(r#""texture": "ramp.png", "alpha_from": "luminance""#);
    assert_everywhere(&picture, 4096, |pixel| Some([place(pixel).x; 4]));
}

#[test]
fn a_mask_multiplies_the_opacity_through_a_uv_of_its_own() {
    let picture =
        filled(&format!(r#"{SQUARE}, "mask": {{ "texture": "ramp.png", "uv": {{ "scroll": [0.5, 0] }} }}"#));
    assert_everywhere(&picture, 2800, |pixel| read_at(place(pixel) - Vec2::X * 0.25).map(|[u, ..]| [u; 4]));
}

#[test]
fn of_a_texture_with_variants_a_mask_uses_the_first() {
    let effect = crate::stage::effect(&format!(
        r#""textures": [{{ "name": "disc", "layers": [{{ "type": "disc", "radius": 0.5 }}], "variants": 4 }}],
        "emitters": [{{ "emission": {{ "bursts": [{{ "count": 1 }}] }}, "size": 64,
            "look": {{ {SQUARE}, "mask": {{ "texture": "procedural:disc" }} }} }}]"#
    ));
    assert_eq!(extent(&Stage::flat().playing(&effect, 0.5).picture()), Some([-16, -16, 16, 16]));
}

#[test]
fn a_warp_moves_the_picture_by_its_red_and_green() {
    let warp = r#""warp": { "texture": "coordinates.png", "strength": [0.2, -0.1] }"#;
    assert_everywhere(&filled(&format!("{COORDINATES}, {warp}")), 2500, |pixel| {
        let read = place(pixel) - (place(pixel) * 2.0 - 1.0) * Vec2::new(0.2, -0.1);
        read_at(read).filter(|_| (0.0..1.0).contains(&read.y))
    });
}

fn dissolved(erosion: f32, fields: &str) -> Picture {
    filled(&format!(r#"{SQUARE}, "erosion": {erosion}, "dissolve": {{ "texture": "ramp.png", {fields} }}"#))
}

#[test]
fn a_crisp_dissolve_takes_just_what_its_map_has_below_the_erosion() {
    for erosion in [0.0, 0.25, 0.6, 1.0] {
        let picture = dissolved(erosion, r#""softness": 0"#);
        assert_everywhere(&picture, 3800, |pixel| {
            let above = place(pixel).x - erosion;
            (above.abs() > 0.02).then_some([f32::from(above > 0.0); 4])
        });
    }
}

#[test]
fn a_soft_dissolve_fades_over_its_softness_and_is_whole_at_0_and_gone_at_1() {
    for erosion in [0.0, 0.5, 1.0] {
        // The fade is 0.4 wide, and its far end sweeps from 0 to 1.4.
        let clear_up_to = erosion * 1.4 - 0.4;
        assert_everywhere(&dissolved(erosion, r#""softness": 0.4"#), 4096, |pixel| {
            Some([((place(pixel).x - clear_up_to) / 0.4).clamp(0.0, 1.0); 4])
        });
    }
}

#[test]
fn a_dissolves_edge_is_a_band_of_its_own_colour_and_width() {
    let edge = r##""softness": 0, "edge": { "width": 0.25, "color": "#400000", "intensity": 2 }"##;
    assert_everywhere(&dissolved(0.5, edge), 3500, |pixel| match pixel.x {
        ..-1.0 => Some(CLEAR),
        1.0..15.0 => Some([0.5, 0.0, 0.0, 1.0]),
        17.0.. => Some([1.0; 4]),
        _ => None,
    });
}

/// How many pixels have a channel that is none of these.
fn between(picture: &Picture, channel: usize, tones: &[u8]) -> f32 {
    let values = picture.rgba.iter().skip(channel).step_by(4);
    values.filter(|value| tones.iter().all(|tone| value.abs_diff(*tone) > 2)).count() as f32
}

#[test]
fn a_cutoff_leaves_a_solid_disc_of_the_right_area_with_an_edge_one_pixel_wide() {
    for cutoff in [0.1, 0.3, 0.5] {
        let (picture, radius) =
            (filled(&format!(r#""texture": "cone.png", "cutoff": {cutoff}"#)), 32.0 * (1.0 - cutoff));
        assert_about(total(&picture, 3), PI * radius * radius, 0.02);
        assert_about(between(&picture, 3, &[0, 255]), TAU * radius, 0.25);
    }
}

#[test]
fn steps_cut_the_remap_into_flat_tones_with_smooth_edges() {
    let remap = r##""remap": [[0, "#000000"], [1, "#ff0000"]]"##;
    assert_everywhere(&filled(&format!(r#""texture": "ramp.png", {remap}, "steps": 3"#)), 3500, |pixel| {
        let thirds = place(pixel).x * 3.0;
        ((thirds - thirds.round()).abs() > 0.06).then_some([thirds.floor() / 2.0, 0.0, 0.0, 1.0])
    });
    let rings = filled(&format!(r#""texture": "cone.png", {remap}, "steps": 2, "cutoff": 0.1"#));
    // The tones share what the cutoff leaves, so they meet at a density of 0.55.
    let radius = 32.0 * 0.45;
    assert_about(total(&rings, 0), PI * radius * radius, 0.03);
    assert_about(between(&rings, 0, &[0, 255]), TAU * radius, 0.25);
}

#[test]
fn the_remaps_opacity_follows_the_density() {
    let picture = filled(r#""texture": "ramp.png", "remap_alpha": [[0, 1], [1, 0]]"#);
    assert_everywhere(&picture, 4096, |pixel| {
        let density = place(pixel).x;
        Some([density, density, density, 1.0].map(|channel| channel * (1.0 - density)))
    });
}

#[test]
fn an_outline_lies_just_inside_the_edge_and_is_as_wide_as_asked() {
    let picture =
        filled(r##""texture": "cone.png", "cutoff": 0.25, "outline": { "width": 6, "color": "#ff0000" }"##);
    assert_everywhere(&picture, 3300, |pixel| match pixel.length() {
        ..17.0 => Some([1.0; 4]),
        19.0..23.0 => Some([1.0, 0.0, 0.0, 1.0]),
        25.0.. => Some(CLEAR),
        _ => None,
    });
}

#[test]
fn subtract_takes_its_colour_times_its_opacity_away_and_stops_at_black() {
    let emitter =
        format!(r##""color": "#40ff00", "alpha": 0.5, "look": {{ {SQUARE}, "blend": "subtract" }}"##);
    assert_near(Stage::flat().on([200, 100, 50]).showing(&[&emitter]).middle(), [168, 0, 50, 255]);
}

#[test]
fn a_trail_and_a_beam_take_the_same_material() {
    let material = r#""erosion": 0.5, "dissolve": { "texture": "ramp.png", "softness": 0 }"#;
    let even = r#""width": [[0, 1]], "alpha": [[0, 1]], "sprites": false"#;
    let trail = format!(
        r#""position": [-30, 0], "angle": 0, "speed": 120, "size": 8,
        "trail": {{ "length": 0.5, "strip": {{ {SQUARE}, {even}, {material} }} }}"#
    );
    let beam = format!(
        r#""size": 8, "look": {{ {SQUARE}, {material} }}, "beam": {{ "from": [-30, 0], "to": [30, 0] }}"#
    );
    for emitter in [trail, beam] {
        assert_eq!(extent(&stage().showing(&[&emitter]).picture()), Some([0, -4, 30, 4]), "{emitter}");
    }
}

#[test]
fn a_tiled_trails_texture_stays_put_in_the_world_as_the_trail_moves_on() {
    let strip =
        format!(r#"{COORDINATES}, "width": [[0, 1]], "alpha": [[0, 1]], "sprites": false, "tile": 20"#);
    let effect = crate::stage::effect(&format!(
        r#""emitters": [{{ "emission": {{ "bursts": [{{ "count": 1 }}] }}, "position": [-40, 0], "angle": 0,
        "speed": 120, "size": 16, "trail": {{ "length": 0.5, "strip": {{ {strip} }} }} }}]"#
    ));
    for time in [0.55, 0.61, 0.7] {
        assert_everywhere(&stage().playing(&effect, time).picture(), 300, |pixel| {
            let is_on_trail = pixel.y.abs() < 6.0 && (-14.0..24.0).contains(&pixel.x);
            read_at(Vec2::new((pixel.x + 40.0) / 20.0, pixel.y / 16.0 + 0.5)).filter(|_| is_on_trail)
        });
    }
}

/// The exporters and the triangle mesh bake a material by this twin.
#[test]
fn the_cpu_shades_an_extended_surface_as_the_shader_does() {
    for look in [
        format!(r#"{COORDINATES}, "uv": {{ "tiling": [2, 1], "offset": [0.3, 0.2], "polar": true }}"#),
        format!(r#"{COORDINATES}, "mask": {{ "texture": "cone.png" }}, "warp": {{ "texture": "ramp.png" }}"#),
        r#""texture": "ramp.png", "alpha_from": "luminance", "dissolve": { "texture": "cone.png", "edge": {} }"#.to_owned(),
        r##""texture": "cone.png", "cutoff": 0.2, "remap": [[0, "#ff0000"], [1, "#00ffff"]], "steps": 3"##.to_owned(),
    ] {
        let mean = stage().cpu_shading_error(&look, Sprite { erosion: 0.3, ..white(64.0) });
        assert!(mean < 2.0, "{look}: {mean}");
    }
}

#[test]
fn plain_emitters_share_a_draw_call_on_either_side_of_an_extended_one() {
    let calls = |emitters: &[&str]| stage().showing(emitters).draw().1.draw_calls;
    let (plain, flipped, extended) =
        (r#""size": 9"#, r#""look": { "flip": { "x": 1 } }"#, r#""look": { "cutoff": 0.5 }"#);
    assert_eq!([calls(&[plain, flipped, plain]), calls(&[plain, plain, extended, plain, plain])], [1, 3]);
}
