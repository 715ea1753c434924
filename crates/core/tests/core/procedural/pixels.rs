//! Layers and filters, against answers that are worked out here.

use super::*;

#[test]
fn round_shapes_cover_what_their_equations_say() {
    let disc = layer(r#""type": "disc", "radius": 0.7"#);
    disc.assert_covers(|x, y| x.hypot(y) < 0.7);
    near(disc.area(), PI * 0.49, 0.002);
    assert!(disc.cells().all(|(column, row)| disc.pixel(column, row)[..3] == [255; 3]));

    let ring = layer(r#""type": "ring", "radius": 0.6, "width": 0.2"#);
    ring.assert_covers(|x, y| (0.5..0.7).contains(&x.hypot(y)));
    near(ring.area(), TAU * 0.6 * 0.2, 0.002);

    let crescent = layer(r#""type": "crescent", "radius": 0.8, "width": 0.3"#);
    crescent.assert_covers(|x, y| x.hypot(y) < 0.8 && (x + 0.3).hypot(y) > 0.8);
    let lens = 2.0 * 0.64 * (0.3_f64 / 1.6).acos() - 0.15 * (4.0_f64 * 0.64 - 0.09).sqrt();
    near(crescent.area(), PI * 0.64 - lens, 0.003);
}

#[test]
fn stars_and_polygons_cover_their_corners_and_outlines_follow_their_edges() {
    let star = layer(r#""type": "star", "points": 7, "radius": 0.8, "inner": 0.5"#);
    star.assert_covers(|x, y| in_star(x, y, 7, [0.8, 0.4]));
    near(star.area(), 7.0 * 0.8 * 0.4 * (PI / 7.0).sin(), 0.003);
    near(
        layer(r#""type": "polygon", "sides": 5, "radius": 0.8"#).area(),
        2.5 * 0.64 * (TAU / 5.0).sin(),
        0.003,
    );
    layer(r#""type": "polygon", "sides": 4, "radius": 0.8"#).assert_covers(|x, y| x.abs() + y.abs() < 0.8);

    // A square's outline is its perimeter times its width, less what rounding takes off four outer corners.
    let outline = layer(r#""type": "polygon", "sides": 4, "radius": 0.8, "outline": 0.1"#);
    near(outline.area(), 4.0 * 0.8 * 2.0_f64.sqrt() * 0.1 - (4.0 - PI) * 0.0025, 0.003);
    let outline = layer(r#""type": "star", "radius": 0.8, "outline": 0.1"#);
    assert_eq!([0.0, 0.84, 0.87].map(|y| outline.at(0.0, y)), [0.0, 1.0, 0.0]);
}

#[test]
fn rays_taper_to_their_radius_or_short_of_it_by_their_variation() {
    layer(r#""type": "rays", "count": 4, "radius": 0.9, "width": 0.3"#).assert_covers(|x, y| {
        let (along, aside) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        aside < 0.15 * (1.0 - along / 0.9)
    });
    let varied = |seed| {
        layer(&format!(r#""type": "rays", "count": 8, "width": 0.3, "variation": 0.5, "seed": {seed}"#))
    };
    let rays = varied(0);
    let length = |ray: u32| {
        let (sin, cos) = (TAU * f64::from(ray) / 8.0).sin_cos();
        (0..99)
            .take_while(|&at| rays.at(sin * f64::from(at) / 100.0, cos * f64::from(at) / 100.0) > 0.2)
            .count()
    };
    let lengths: BTreeSet<_> = (0..8).map(length).collect();
    assert!(lengths.len() > 4 && lengths.iter().all(|length| (43..=91).contains(length)), "{lengths:?}");
    assert_ne!(rays, varied(1));
}

#[test]
fn softness_fades_each_shape_inward_by_a_share_of_its_depth() {
    let soft = |fields: &str| layer(&format!(r#"{fields}, "softness": 0.5"#));
    soft(r#""type": "disc", "radius": 0.8"#).assert_is(0.01, |x, y| smoothstep((0.8 - x.hypot(y)) / 0.4));
    soft(r#""type": "ring", "radius": 0.5, "width": 0.8"#)
        .assert_is(0.02, |x, y| smoothstep((0.4 - (x.hypot(y) - 0.5).abs()) / 0.2));
    let diamond = |x: f64, y: f64| smoothstep((0.8 - x.abs() - y.abs()) / 0.4);
    soft(r#""type": "polygon", "sides": 4, "radius": 0.8"#).assert_is(0.015, diamond);
    soft(r#""type": "star", "points": 4, "radius": 0.8, "inner": 0.7071"#).assert_is(0.015, diamond);
    near(soft(r#""type": "crescent", "radius": 0.8, "width": 0.8"#).at(0.7, 0.0), 0.5, 0.03);
    near(soft(r#""type": "rays", "count": 1, "width": 0.8"#).at(0.0, -0.3), 0.5, 0.03);
}

#[test]
fn ramps_follow_their_curves() {
    layer(r#""type": "linear-ramp""#).assert_is(BYTE, |x, _| rise(x));
    layer(r#""type": "linear-ramp", "curve": [[0, 0], [0.5, 1], [1, 0]]"#)
        .assert_is(BYTE, |x, _| 1.0 - x.abs());
    layer(r#""type": "radial-ramp""#).assert_is(BYTE, |x, y| (1.0 - x.hypot(y)).max(0.0));
    layer(r#""type": "radial-ramp", "curve": [[0, 0], [0.5, 1]]"#)
        .assert_is(BYTE, |x, y| (2.0 * x.hypot(y)).min(1.0));
}

#[test]
fn a_layer_is_stretched_then_turned_anticlockwise_then_moved() {
    layer(r#""type": "linear-ramp", "rotation": 90"#).assert_is(BYTE, |_, y| rise(y));
    let placed =
        r#""type": "disc", "radius": 1, "scale": [0.6, 0.1], "rotation": 30, "position": [0.2, -0.3]"#;
    let (ellipse, (sin, cos)) = (layer(placed), 30.0_f64.to_radians().sin_cos());
    ellipse.assert_covers(|x, y| {
        let (x, y) = (x - 0.2, y + 0.3);
        ((x * cos + y * sin) / 0.6).hypot((y * cos - x * sin) / 0.1) < 1.0
    });
    let wide = texture(&format!(r#""size": [300, 70], "layers": [{{ {placed} }}]"#));
    assert_eq!(wide.size(), [300, 70]);
    near(wide.area(), PI * 0.06, 0.003);
}

#[test]
fn each_blend_follows_its_formula() {
    type Formula = fn(f64, f64) -> f64;
    let formulas: [(&str, Formula); 7] = [
        ("normal", |below, own| 0.8 * own + below * (1.0 - 0.8 * own)),
        ("add", |below, own| (below + 0.8 * own).min(1.0)),
        ("subtract", |below, own| (below - 0.8 * own).max(0.0)),
        ("multiply", |below, own| below * (0.2 + 0.8 * own)),
        ("max", |below, own| below.max(0.8 * own)),
        ("mix", |below, own| 0.2 * below + 0.8 * own),
        ("inside", |below, _| below),
    ];
    for (blend, formula) in formulas {
        let upward =
            format!(r#"{{ "type": "linear-ramp", "rotation": 90, "blend": "{blend}", "opacity": 0.8 }}"#);
        stack(&format!(r#"{{ "type": "linear-ramp" }}, {upward}"#))
            .assert_is(BYTE, |x, y| formula(rise(x), rise(y)));
    }
    assert_eq!(stack(r#"{ "type": "disc", "enabled": false }"#).area(), 0.0);
}

#[test]
fn colours_come_out_with_straight_alpha() {
    let red = r##"{ "type": "disc", "radius": 5, "color": "#ff0000", "opacity": 0.4 }"##;
    let with_blue = |blend: &str| {
        let blue =
            format!(r##"{{ "type": "disc", "color": "#0000ff", "opacity": 0.2, "blend": "{blend}" }}"##);
        stack(&format!("{red}, {blue}")).pixel(128, 128)
    };
    assert_eq!(stack(red).pixel(0, 0), [255, 0, 0, 102]);
    // 0.32 of red and 0.2 of blue, in an opacity of 0.52.
    assert_eq!(with_blue("normal"), [157, 0, 98, 133]);
    assert_eq!(with_blue("inside"), [204, 0, 51, 102]);
    assert_eq!(with_blue("multiply"), [204, 0, 0, 102]);
    assert_eq!(with_blue("subtract"), [255, 0, 0, 51]);
    assert_eq!(filtered(red, r#""type": "levels", "high": 0.5"#).pixel(0, 0), [255, 0, 0, 204]);
}

#[test]
fn levels_steps_and_invert_change_opacity_by_their_formulas() {
    let ramp = |filter| filtered(r#"{ "type": "linear-ramp" }"#, filter);
    ramp(r#""type": "levels", "low": 0.25, "high": 0.75"#).assert_is(BYTE, |x, _| (x + 0.5).clamp(0.0, 1.0));
    ramp(r#""type": "levels", "gamma": 2"#).assert_is(BYTE, |x, _| rise(x).sqrt());
    ramp(r#""type": "levels", "low": 0.75, "high": 0.1"#).assert_is(0.0, |x, _| f64::from(x > 0.5));
    ramp(r#""type": "steps", "count": 4"#).assert_is(BYTE, |x, _| (2.0 * x + 2.0).floor() / 3.0);
    ramp(r#""type": "invert""#).assert_is(BYTE, |x, _| (1.0 - x) / 2.0);
}

#[test]
fn a_layers_own_filters_act_on_it_alone_and_in_order() {
    let filters = r#"[{ "type": "levels", "high": 0.5 }, { "type": "invert" }]"#;
    stack(&format!(r#"{RIGHT_HALF}, {{ "type": "linear-ramp", "filters": {filters} }}"#))
        .assert_is(BYTE, |x, _| if x > 0.0 { 1.0 } else { -x });
}

#[test]
fn a_blur_keeps_the_area_and_spreads_as_three_boxes_do() {
    let dot = r#"{ "type": "disc", "radius": 0.3 }"#;
    let variances = |picture: &Picture| {
        let weight: f64 = picture.points().map(|point| point[2]).sum();
        [0, 1].map(|axis| picture.points().map(|point| point[axis].powi(2) * point[2]).sum::<f64>() / weight)
    };
    // A disc's variance is r² / 4. Each box reaches a third of the radius, and adds a third of that squared.
    let (own, added) = (0.0225, 0.04);
    for (along, expected) in
        [("both", [own + added; 2]), ("x", [own + added, own]), ("y", [own, own + added])]
    {
        let blurred = filtered(dot, &format!(r#""type": "blur", "radius": 0.6, "along": "{along}""#));
        near(blurred.area(), PI * 0.09, 0.002);
        variances(&blurred)
            .into_iter()
            .zip(expected)
            .for_each(|(found, expected)| near(found, expected, 0.003));
    }
    assert_eq!(filtered(dot, r#""type": "blur", "radius": 0"#), stack(dot));
}

#[test]
fn filters_find_the_opposite_edge_or_more_of_the_same() {
    let left_edge = |filter: &str, edges: &str| {
        let picture = filtered(RIGHT_HALF, &format!(r#"{filter}, "edges": "{edges}""#));
        (0..256).map(|row| picture.alpha(0, row)).sum::<f64>() / 256.0
    };
    for (filter, tolerance) in [(r#""type": "blur""#, 0.06), (r#""type": "warp", "cells": 16"#, 0.2)] {
        near(left_edge(filter, "repeat"), 0.5, tolerance);
        assert_eq!(left_edge(filter, "extend"), 0.0);
    }
}

#[test]
fn a_warp_moves_the_picture_by_no_more_than_its_amount() {
    let warped = |seed| {
        let filter =
            format!(r#""type": "warp", "amount": 0.2, "cells": 8, "seed": {seed}, "edges": "extend""#);
        filtered(r#"{ "type": "linear-ramp" }"#, &filter)
    };
    // The ramp's value tells where each pixel was read from.
    let picture = warped(0);
    let farthest = picture.points().map(|[x, _, alpha]| (2.0 * alpha - 1.0 - x).abs()).fold(0.0, f64::max);
    assert!((0.15..0.205).contains(&farthest), "{farthest}");
    assert_ne!(picture, warped(1));
    assert_eq!(filtered(SOLID, r#""type": "warp""#), stack(SOLID));
}

#[test]
fn a_mirror_repeats_the_wedge_above_the_centre() {
    let dot = r#"{ "type": "disc", "radius": 0.1, "position": [0.2, 0.6] }"#;
    for reflect in [false, true] {
        let picture = filtered(dot, &format!(r#""type": "mirror", "count": 4, "reflect": {reflect}"#));
        let turned = [[0.2, 0.6], [0.6, -0.2], [-0.2, -0.6], [-0.6, 0.2]];
        picture.assert_covers(|x, y| {
            let is_near = |x: f64| turned.iter().any(|[own_x, own_y]| (x - own_x).hypot(y - own_y) < 0.1);
            is_near(x) || (reflect && is_near(-x))
        });
    }
}

#[test]
fn shading_follows_lamberts_law() {
    // A ramp 2 high over a width of 2 is a slope of 45° that faces left.
    let grey = |angle: f64| {
        let filter = format!(r#""type": "shade", "angle": {angle}, "height": 2, "shadow": 0.8"#);
        f64::from(filtered(r#"{ "type": "linear-ramp" }"#, &filter).pixel(128, 128)[0]) / 255.0
    };
    for (angle, lit) in [(180.0, 1.0), (90.0, 0.5), (0.0, 0.0)] {
        near(grey(angle), 0.2 + 0.8 * lit, BYTE);
    }
}

#[test]
fn the_designs_example_loads_with_no_warning() {
    let json = r#"{ "version": 2,
        "textures": [{ "name": "streaks", "size": [256, 64], "layers": [{ "type": "noise" }] }],
        "emitters": [{ "emission": { "rate": 1 }, "look": { "texture": "procedural:streaks" } }] }"#;
    let loaded = Effect::from_json(json).unwrap();
    assert_eq!(loaded.warnings, []);
    Plan::new(&loaded.effect, &Images::default()).unwrap();
    let picture = last_image(&loaded.effect, Images::default());
    assert_eq!(picture.size(), [256, 64]);
    near(picture.area() / 4.0, 0.5, 0.05);
    assert!(picture.change([32, 0]) > 0.15);
}

#[test]
fn noise_and_cracks_tile_however_they_are_placed_and_filtered() {
    let kinds = [
        r#""type": "noise""#,
        r#""type": "noise", "style": "cellular""#,
        r#""type": "noise", "style": "streaked", "cells": 3"#,
        r#""type": "cracks", "gaps": 0.5, "width": 0.2"#,
    ];
    for kind in kinds {
        for place in [r#""rotation": 0"#, r#""rotation": 33, "scale": [1.7, 0.6]"#] {
            let moved = |position: &str, filters: &str| {
                let layer = format!(r#"{{ {kind}, {place}, "position": {position} }}"#);
                texture(&format!(r#""size": [240, 100], "layers": [{layer}], "filters": [{filters}]"#))
            };
            // If it tiles, moving it only rolls its pixels round. The seam then lies in the middle of the other.
            for filters in ["", r#"{ "type": "blur" }"#] {
                let (still, rolled) = (moved("[0, 0]", filters), moved("[0.5, -0.8]", filters));
                let difference =
                    |column, row| (still.alpha(column, row) - rolled.alpha(column + 60, row + 40)).abs();
                assert!(still.mean(difference) < 1e-4 && still.change([60, 40]) > 0.05, "{kind}, {place}");
            }
            let warped = moved("[0, 0]", r#"{ "type": "warp", "amount": 0.4 }"#);
            let across = |column| {
                (0..100)
                    .map(|row| (warped.alpha(column, row) - warped.alpha(column + 1, row)).abs())
                    .sum::<f64>()
            };
            let down = |row| {
                (0..240)
                    .map(|column| (warped.alpha(column, row) - warped.alpha(column, row + 1)).abs())
                    .sum::<f64>()
            };
            assert!(across(239) < 0.75 * (across(238) + across(0)), "{kind}, {place}");
            assert!(down(99) < 0.75 * (down(98) + down(0)), "{kind}, {place}");
        }
    }
}

#[test]
fn noise_has_the_grain_that_its_settings_ask_for() {
    let noise = |fields: &str| layer(&format!(r#""type": "noise", {fields}"#));
    let grain = |fields: &str| noise(fields).change([1, 0]);
    let plain = grain(r#""cells": 8, "octaves": 1"#);
    near(grain(r#""cells": 16, "octaves": 1"#) / plain, 2.0, 0.2);
    near(grain(r#""cells": 8, "octaves": 1, "scale": [0.5, 1]"#) / plain, 2.0, 0.2);
    // Independent slopes add as squares: √(1 + (2 × roughness)²), over the √(1 + roughness²) that keeps the contrast.
    near(grain(r#""cells": 8, "octaves": 2, "roughness": 1"#) / plain, 2.5_f64.sqrt(), 0.15);
    assert_eq!(noise(r#""octaves": 4, "roughness": 0"#), noise(r#""octaves": 1"#));
    assert_ne!(noise(r#""seed": 4294967295"#), noise(r#""seed": 0"#));

    for (rotation, along, aside) in [(0, [1, 0], [0, 1]), (90, [0, 1], [1, 0])] {
        let streaks =
            noise(&format!(r#""style": "streaked", "cells": 8, "octaves": 1, "rotation": {rotation}"#));
        near(streaks.change(aside) / streaks.change(along), 8.0, 1.0);
    }
}

/// How many separate patches of pixels pass a test, in a picture that tiles.
fn patches(picture: &Picture, test: impl Fn(f64) -> bool) -> usize {
    let mut left: BTreeSet<_> =
        picture.cells().filter(|&(column, row)| test(picture.alpha(column, row))).collect();
    let mut count = 0;
    while let Some(first) = left.pop_first() {
        let mut front = vec![first];
        while let Some((column, row)) = front.pop() {
            let around = (0..9).map(|at| ((column + 255 + at % 3) % 256, (row + 255 + at / 3) % 256));
            front.extend(around.filter(|cell| left.remove(cell)));
        }
        count += 1;
    }
    count
}

#[test]
fn there_is_a_lump_or_a_plate_for_each_cell() {
    let lumps = layer(r#""type": "noise", "style": "cellular", "cells": 5, "octaves": 1"#);
    assert_eq!(patches(&lumps, |alpha| alpha > 0.84), 25);
    let cracks = layer(r#""type": "cracks", "cells": 5, "width": 0.06"#);
    assert_eq!(patches(&cracks, |alpha| alpha < 0.5), 25);
    // A plate of area 1 has a perimeter of about 4, and shares each crack with a neighbour.
    near(cracks.area() / 4.0, 2.0 * 0.06, 0.01);
    let broken = layer(r#""type": "cracks", "cells": 5, "width": 0.06, "gaps": 1"#);
    assert!(patches(&broken, |alpha| alpha < 0.5) < 5 && broken.area() > 0.05);
}

#[test]
fn an_image_layer_shows_its_pixels_or_their_brightness() {
    let pixels = [[255, 0, 0, 255], [0, 255, 0, 102], [0, 0, 255, 255], [90, 90, 90, 255]];
    let drawn = |side: u32, fields: &str| {
        let layer = format!(r#"{{ "type": "image", "texture": "a.png", {fields} }}"#);
        let effect =
            load(&format!(r#"{{ "name": "a", "size": [{side}, {side}], "layers": [{layer}] }}"#)).unwrap();
        let mut images = Images::default();
        images.insert("a.png", Image::new(2, 2, pixels.concat()).unwrap());
        last_image(&effect, images)
    };
    assert_eq!(drawn(2, "").0.rgba(), pixels.concat());
    assert_eq!(drawn(2, r#""rotation": 90"#).0.rgba(), [1, 3, 0, 2].map(|index| pixels[index]).concat());
    let brightness = drawn(2, r#""luminance": true"#);
    assert_eq!(brightness.0.rgba(), [54, 73, 18, 90].map(|alpha| [255, 255, 255, alpha]).concat());
    let [alone, repeated] =
        [false, true].map(|repeat| drawn(4, &format!(r#""scale": [0.5, 0.5], "repeat": {repeat}"#)));
    assert_eq!([alone.pixel(1, 1), alone.pixel(3, 3)], [pixels[0], [255, 255, 255, 0]]);
    assert_eq!([repeated.pixel(1, 1), repeated.pixel(3, 3)], [pixels[0]; 2]);
    // Shrunk, it is the premultiplied mean: 345, 192 and 345 in an opacity of 867, over four pixels.
    assert_eq!(drawn(1, "").pixel(0, 0), [101, 56, 101, 217]);
    assert_eq!(layer(r#""type": "image", "texture": "builtin:star""#).0, *Builtin::Star.image());
}

#[test]
fn variants_are_a_flipbook_of_different_drawings_that_later_textures_take_in_turn() {
    let noise = |fields: &str| format!(r#""size": [20, 10], "layers": [{{ "type": "noise" }}], {fields}"#);
    let sheet = texture(&noise(r#""variants": 5"#));
    assert_eq!(sheet.size(), [60, 20]);
    let cell = |picture: &Picture, index: u32| -> Vec<_> {
        (0..200).map(|at| picture.pixel(index % 3 * 20 + at % 20, index / 3 * 10 + at / 20)[3]).collect()
    };
    assert_eq!((0..5).map(|index| cell(&sheet, index)).collect::<BTreeSet<_>>().len(), 5);
    assert_eq!(cell(&sheet, 5), [0; 200]);
    assert_eq!(cell(&sheet, 0), cell(&texture(&noise("")), 0), "more variants leave the first as it was");
    assert_ne!(sheet, texture(&noise(r#""variants": 5, "seed": 1"#)));

    let copy =
        r#""size": [20, 10], "variants": 5, "layers": [{ "type": "image", "texture": "procedural:a" }]"#;
    let effect =
        load(&format!(r#"{{ "name": "a", {} }}, {{ "name": "b", {copy} }}"#, noise(r#""variants": 5"#)))
            .unwrap();
    assert_eq!(last_image(&effect, Images::default()), sheet);
    let book = effect.textures[0].flipbook().unwrap();
    assert_eq!((book.columns, book.rows, book.cell_count(), book.play), (3, 2, 5, Playback::Random));
}
