//! Procedural textures, against answers that are worked out here.

use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use sparkloom_core::assets::Assets;
use sparkloom_core::model::{Builtin, Emitter, Playback, Texture, Track};
use sparkloom_core::param::{SlotMut, Unit, walk_mut};
use sparkloom_core::{DrawList, Effect, FieldPath, Image, Images, Plan, Player, Problem, texture_presets};
use sparkloom_testing::RandomEffects;

/// One step of a byte, with room for rounding.
const BYTE: f64 = 1.01 / 255.0;
const SOLID: &str = r#"{ "type": "disc", "radius": 5 }"#;
/// Solid on the right half, and clear on the left.
const RIGHT_HALF: &str = r#"{ "type": "linear-ramp", "curve": [[0.5, 0], [0.5, 1]] }"#;

fn load(textures: &str) -> Result<Effect, Problem> {
    Effect::from_json(format!(r#"{{ "version": 2, "textures": [{textures}], "emitters": [] }}"#))
        .map(|loaded| loaded.effect)
}

/// The last of an effect's textures.
fn last_image(effect: &Effect, mut images: Images) -> Picture {
    images.generate(effect);
    Picture(images.resolve(&Texture::Procedural(effect.textures.last().unwrap().name.clone())))
}

/// A texture from its fields, less the name.
fn texture(fields: &str) -> Picture {
    last_image(&load(&format!(r#"{{ "name": "a", {fields} }}"#)).unwrap(), Images::default())
}

fn stack(layers: &str) -> Picture {
    texture(&format!(r#""layers": [{layers}]"#))
}

fn layer(fields: &str) -> Picture {
    stack(&format!("{{ {fields} }}"))
}

fn filtered(layers: &str, filter: &str) -> Picture {
    texture(&format!(r#""layers": [{layers}], "filters": [{{ {filter} }}]"#))
}

#[derive(PartialEq, Debug)]
struct Picture(Arc<Image>);

impl Picture {
    fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Columns and rows go round.
    fn pixel(&self, column: u32, row: u32) -> [u8; 4] {
        let [width, height] = self.size();
        self.0.rgba().as_chunks().0[(row % height * width + column % width) as usize]
    }

    fn alpha(&self, column: u32, row: u32) -> f64 {
        f64::from(self.pixel(column, row)[3]) / 255.0
    }

    fn cells(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let [width, height] = self.size();
        (0..width * height).map(move |index| (index % width, index / width))
    }

    /// Each pixel's x, y and opacity.
    fn points(&self) -> impl Iterator<Item = [f64; 3]> {
        let [width, height] = self.size().map(f64::from);
        self.cells().map(move |(column, row)| {
            let [x, y] = [(2.0 * f64::from(column) + 1.0) / width, (2.0 * f64::from(row) + 1.0) / height];
            [x - 1.0, 1.0 - y, self.alpha(column, row)]
        })
    }

    fn at(&self, x: f64, y: f64) -> f64 {
        let [width, height] = self.size().map(f64::from);
        self.alpha((rise(x) * width) as u32, (rise(-y) * height) as u32)
    }

    fn mean(&self, value: impl Fn(u32, u32) -> f64) -> f64 {
        self.cells().map(|(column, row)| value(column, row)).sum::<f64>() / self.cells().count() as f64
    }

    /// The whole texture has an area of 4.
    fn area(&self) -> f64 {
        4.0 * self.mean(|column, row| self.alpha(column, row))
    }

    /// The mean change in opacity over so many pixels to the right and down.
    fn change(&self, [right, down]: [u32; 2]) -> f64 {
        self.mean(|column, row| (self.alpha(column + right, row + down) - self.alpha(column, row)).abs())
    }

    #[track_caller]
    fn assert_is(&self, tolerance: f64, expected: impl Fn(f64, f64) -> f64) {
        for [x, y, alpha] in self.points() {
            assert!(
                (alpha - expected(x, y)).abs() <= tolerance,
                "{alpha} at {x}, {y}, not {}",
                expected(x, y)
            );
        }
    }

    /// Solid and clear where `is_inside` says so, but within a pixel of the edge.
    #[track_caller]
    fn assert_covers(&self, is_inside: impl Fn(f64, f64) -> bool) {
        let step = 2.0 / f64::from(self.0.width());
        for [x, y, alpha] in self.points() {
            let around = (0..9)
                .map(|at| is_inside(x + f64::from(at % 3 - 1) * step, y + f64::from(at / 3 - 1) * step));
            match around.filter(|inside| *inside).count() {
                0 => assert!(alpha < 0.5, "{alpha} outside, at {x}, {y}"),
                9 => assert_eq!(alpha, 1.0, "inside, at {x}, {y}"),
                _ => {}
            }
        }
    }
}

#[track_caller]
fn near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// From 0 at -1 to 1 at 1.
fn rise(x: f64) -> f64 {
    0.5 + 0.5 * x
}

fn smoothstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// By the even-odd rule, in a star whose corners are at these two distances by turns, the first straight up.
fn in_star(x: f64, y: f64, points: u32, radii: [f64; 2]) -> bool {
    let corner = |index: u32| {
        let (angle, radius) = (PI * f64::from(index) / f64::from(points), radii[index as usize % 2]);
        [radius * angle.sin(), radius * angle.cos()]
    };
    let crosses = |index: &u32| {
        let ([ax, ay], [bx, by]) = (corner(*index), corner(index + 1));
        (ay > y) != (by > y) && x < ax + (bx - ax) * (y - ay) / (by - ay)
    };
    (0..2 * points).filter(crosses).count() % 2 == 1
}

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

#[test]
fn only_what_has_changed_is_made_again() {
    let mut effect = load(
        r#"{ "name": "a", "layers": ["noise"] }, { "name": "b", "layers": ["disc"] },
           { "name": "c", "layers": [{ "type": "image", "texture": "procedural:a" }] }"#,
    )
    .unwrap();
    let (mut before, mut after) = (Assets::default(), Assets::default());
    before.generate(&effect, &Images::default());
    effect.textures[0].seed = 1;
    after.generate(&effect, before.images());
    let is_kept = |name: &str| {
        let [old, new] =
            [&before, &after].map(|assets| assets.images().resolve(&Texture::Procedural(name.into())));
        Arc::ptr_eq(&old, &new)
    };
    assert_eq!(["a", "b", "c"].map(is_kept), [false, true, false]);
}

#[test]
fn the_atlas_of_sprites_is_packed_again_only_when_one_of_them_changes() {
    let mut effect = load(r#"{ "name": "a" }, { "name": "b" }, { "name": "unused" }"#).unwrap();
    for name in ["a", "b"] {
        let mut emitter = Emitter { name: name.into(), ..Emitter::default() };
        (emitter.look.texture, emitter.emission.rate) =
            (Texture::Procedural(name.into()), Track::fixed(60.0));
        effect.emitters.push(emitter);
    }
    let mut images = Images::default();
    let mut atlas = |effect: &Effect| {
        images.generate(effect);
        let (mut player, mut list) = (Player::new(&Plan::new(effect, &images).unwrap()), DrawList::default());
        player.advance(0.1);
        player.draw(&mut list);
        list.batches()[0].image.clone().unwrap()
    };
    let first = atlas(&effect);
    assert_eq!((first.width(), first.height()), (512, 256));
    effect.textures[2].seed = 1;
    assert!(Arc::ptr_eq(&first, &atlas(&effect)));
    effect.textures[1].seed = 1;
    assert!(!Arc::ptr_eq(&first, &atlas(&effect)));
}

#[test]
fn what_is_beyond_a_limit_is_refused_with_its_field_and_the_reason() {
    let many = |item: &str, count| vec![item; count].join(",");
    let named = |fields: &str| format!(r#"{{ "name": "a", {fields} }}"#);
    let uses = |name| format!(r#""layers": [{{ "type": "image", "texture": "procedural:{name}" }}]"#);
    let cases = [
        (named(r#""size": [4096, 1]"#), "textures[0].size: 4096 is outside the limits"),
        (named(r#""size": [0, 1]"#), "textures[0].size: 0 is outside the limits"),
        (named(r#""variants": 65"#), "textures[0].variants: 65 is outside the limits"),
        (named(&format!(r#""layers": [{}]"#, many(r#""disc""#, 33))), "textures[0].layers: there are 33"),
        (named(&format!(r#""filters": [{}]"#, many(r#""blur""#, 9))), "textures[0].filters: there are 9"),
        (
            named(r#""size": [2048, 1], "variants": 17"#),
            "textures[0]: its 17 variants make an image of 10240 × 4",
        ),
        (named(r#""size": [2048, 2048], "variants": 5"#), "textures[0]: the textures have 25165824 pixels"),
        (
            named(&format!(r#""size": [2048, 2048], "layers": [{}]"#, many(r#""noise""#, 8))),
            "textures[0]: the textures would take too long to make",
        ),
        (named(&uses("a")), "textures[0].layers[0].texture: a layer can only use an earlier texture"),
        (named(&uses("b")) + r#", { "name": "b" }"#, r#""b" does not come before "a""#),
        (named(&uses("c")), r#"no texture is named "c""#),
    ];
    for (textures, expected) in cases {
        let message = load(&textures).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

/// A NaN would come out as a clear pixel, or a black one. So each stack is covered with solid white, through which
/// only a NaN or an infinity can show.
#[test]
fn numbers_on_their_limits_give_finite_pixels() {
    let cover =
        load(&format!(r#"{{ "name": "a", "layers": [{SOLID}] }}"#)).unwrap().textures[0].layers[0].clone();
    let mut count = 0;
    for seed in 0..300 {
        let mut random = RandomEffects::new(seed, 0.9, 0.0);
        let mut effect = Effect { textures: random.effect().textures, ..Effect::default() };
        walk_mut(&mut effect, &mut |_, field, slot| {
            let [low, high] = field.limits;
            let mut extreme =
                |own: f64| [low, 1e-30, high, own][(random.fraction() * 4.0) as usize].clamp(low, high);
            match slot {
                SlotMut::Number(number) => **number = extreme(**number),
                SlotMut::Whole(whole) if field.key != "variants" => {
                    **whole = extreme(f64::from(**whole)) as u32;
                }
                SlotMut::Numbers(numbers) if field.unit != Unit::Texels => {
                    numbers.iter_mut().for_each(|number| *number = extreme(*number));
                }
                SlotMut::Switch(on) if field.key == "enabled" => **on = true,
                _ => {}
            }
        });
        effect.check().unwrap();
        for texture in &mut effect.textures {
            (texture.variants, texture.size[0]) = (1, f64::from(1 + count % 9));
            texture.generate(&Images::default());
            texture.filters.clear();
            texture.layers.push(cover.clone());
            assert!(
                texture.generate(&Images::default()).rgba().iter().all(|byte| *byte == 255),
                "{texture:?}"
            );
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}

#[track_caller]
fn assert_use_everything(effects: impl Iterator<Item = Effect>) {
    let is_counted = |path: &FieldPath, since| since > 1 && path.steps()[0] == "textures".into();
    let mut unused = sparkloom_testing::unused(effects, is_counted);
    // The eases are a particle's too, and are covered there.
    unused.retain(|name| !name.starts_with("ease: "));
    assert!(unused.is_empty(), "none uses:\n{}", unused.join("\n"));
}

#[test]
fn the_starting_points_stand_alone_and_use_every_layer_filter_field_and_choice() {
    let effect = Effect { textures: texture_presets::all().to_vec(), ..Effect::default() };
    assert!(effect.textures.len() >= 12);
    assert!(effect.textures.iter().all(|texture| effect.textures_for(texture).is_empty()));
    assert_use_everything([effect].into_iter());
}

#[test]
fn the_conformance_cases_use_every_layer_filter_field_and_choice() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../render/conformance");
    let cases = ["blends", "filters", "images", "patterns", "shapes", "variants"];
    let load = |case| Effect::load(format!("{folder}/procedural-{case}.json")).unwrap().effect;
    assert_use_everything(cases.into_iter().map(load));
}

/// The frozen file uses every layer, filter, field and choice.
#[test]
fn the_pixels_are_the_same_on_every_platform_and_in_every_release() {
    let effect =
        Effect::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-2/textures.json")).unwrap().effect;
    let fnv_1a = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    let mut images = Images::default();
    images.generate(&effect);
    let hash = |name: &String| {
        images.resolve(&Texture::Procedural(name.clone())).rgba().iter().fold(0x811c_9dc5, fnv_1a)
    };
    let hashes: Vec<_> =
        effect.textures.iter().map(|texture| format!("{:08x}", hash(&texture.name))).collect();
    assert_eq!(
        hashes.join(" "),
        "b0364d12 147a25f9 91c4e32a 7f5e514d 8e18809d f3ae7ec5 84b09c14 2319b69f \
         c6582985 67dab125 f31e11af fdb91e17 485c32a8 e3127285 a9a962f6 904f4027"
    );
}
