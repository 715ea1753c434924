//! Procedural textures: what their tests share.

mod caching;
mod coverage;
mod limits;
mod pixels;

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
