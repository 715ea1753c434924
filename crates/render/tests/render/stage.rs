//! A small picture to draw test subjects on.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec4};
use sparkloom_core::draw::{Sprite, Style};
use sparkloom_core::model::{Look, Rgb, Space};
use sparkloom_core::{Camera, DrawList, Effect, FlatView, Image, Images, OrbitView, Plan, Player};
use sparkloom_render::{Canvas, Gpu, Picture, Scene, Stats};

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().expect("these tests need a GPU driver"));

pub(crate) const SIDE: u32 = 64;
pub(crate) const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
pub(crate) const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
pub(crate) const SQUARE: &str = r#""texture": "builtin:square""#;

pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) images: Images,
    pub(crate) list: DrawList,
    space: Space,
}

impl Stage {
    /// One unit is one pixel, and the origin is in the middle.
    pub(crate) fn flat() -> Self {
        let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [SIDE as f32; 2] });
        let scene = Scene::new(&Effect::default(), [SIDE; 2], camera);
        Self { scene, images: Images::default(), list: DrawList::default(), space: Space::Flat }
    }

    /// Seen from 32 units away, so that one unit at the origin is still one pixel.
    pub(crate) fn deep(yaw: f32, pitch: f32) -> Self {
        let mut stage = Self { space: Space::Deep, ..Self::flat() };
        stage.scene.camera =
            Camera::Orbit(OrbitView { target: [0.0; 3], yaw, pitch, distance: 32.0, fov: 90.0 });
        stage
    }

    pub(crate) fn set(mut self, change: impl FnOnce(&mut Scene)) -> Self {
        change(&mut self.scene);
        self
    }

    pub(crate) fn on(self, background: [u8; 3]) -> Self {
        self.set(|scene| scene.background = Some(Rgb(background)))
    }

    pub(crate) fn image(mut self, path: &str, image: impl Into<Arc<Image>>) -> Self {
        self.images.insert(path, image);
        self
    }

    /// Adds sprites with a look, given as the inside of its JSON object.
    pub(crate) fn with(mut self, look_fields: &str, sprites: &[Sprite]) -> Self {
        self.list.push(&Style::new(&look(look_fields), &self.images), self.space, sprites);
        self
    }

    /// Adds an effect as it is at `time`.
    pub(crate) fn playing(mut self, effect: &Effect, time: f64) -> Self {
        let mut player = Player::new(&Plan::new(effect, &self.images).expect("a valid effect"));
        player.advance_to(time);
        player.draw(&mut self.list);
        self
    }

    /// Adds these emitters, given as the insides of their JSON objects, at half a second. Each has one particle.
    pub(crate) fn showing(self, emitters: &[&str]) -> Self {
        let one = |(index, fields)| {
            format!(r#"{{ "name": "{index}", "emission": {{ "bursts": [{{ "count": 1 }}] }}, {fields} }}"#)
        };
        let emitters = emitters.iter().enumerate().map(one).collect::<Vec<_>>().join(",");
        let space = if self.space == Space::Flat { "2d" } else { "3d" };
        self.playing(
            &effect(&format!(r#""space": "{space}", "color_space": "srgb", "emitters": [{emitters}]"#)),
            0.5,
        )
    }

    pub(crate) fn draw(mut self) -> (Picture, Stats) {
        let mut canvas = Canvas::new(&GPU);
        let stats = canvas.draw(&mut self.list, &self.scene).expect("it draws");
        (canvas.read().expect("it reads back"), stats)
    }

    pub(crate) fn picture(self) -> Picture {
        self.draw().0
    }

    /// How far the CPU's shading of a sprite that fills the picture is from the shader's, on average, out of 255.
    pub(crate) fn cpu_shading_error(self, look_fields: &str, sprite: Sprite) -> f32 {
        // So large that the shader reads no mipmap, which the CPU does not have.
        const PIXELS: u32 = 256;
        let (cell, erosion) = (sprite.cell as u32, sprite.erosion);
        let stage = self.with(look_fields, &[sprite]);
        let surface = stage.list.materials()[0].surface.clone();
        let cell = cell % surface.cells.count;
        let picture = stage.set(|scene| scene.size = [PIXELS; 2]).picture();
        let error = |index: u32| {
            let (x, y) = (index % PIXELS, index / PIXELS);
            let uv = (Vec2::new(x as f32, y as f32) + 0.5) / PIXELS as f32;
            let expected = surface.shade(surface.sample(cell, uv, 0.0), erosion).premultiplied * 255.0;
            (Vec4::from(picture.pixel(x, y).map(f32::from)) - expected).abs().max_element()
        };
        (0..PIXELS * PIXELS).map(error).sum::<f32>() / (PIXELS * PIXELS) as f32
    }

    pub(crate) fn middle(self) -> [u8; 4] {
        at(&self.picture(), 0, 0)
    }
}

/// An effect from the inside of its JSON object.
pub(crate) fn effect(fields: &str) -> Effect {
    Effect::from_json(format!(r#"{{ "version": 2, {fields} }}"#)).expect("a valid effect").effect
}

fn look(fields: &str) -> Look {
    let emitter = format!(r#""space": "3d", "emitters": [{{ "look": {{ {fields} }} }}]"#);
    effect(&emitter).emitters.remove(0).look
}

/// A square sprite at the origin.
pub(crate) fn sprite(size: f32, color: [f32; 4]) -> Sprite {
    Sprite { size: [size; 2], color, ..Sprite::default() }
}

pub(crate) fn white(size: f32) -> Sprite {
    sprite(size, [1.0; 4])
}

pub(crate) fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    Image::new(width, height, rgba).expect("a valid image")
}

/// Its red is how far right a texel is, and its green how far up. So a pixel tells where it was read.
pub(crate) fn coordinates() -> Image {
    let byte = |texel: u32| ((texel as f32 + 0.5) / SIDE as f32 * 255.0).round() as u8;
    image(SIDE, SIDE, |x, y| [byte(x), byte(SIDE - 1 - y), 0, 255])
}

/// Opaque, from black on the left to white on the right.
pub(crate) fn ramp() -> Image {
    image(256, 1, |x, _| [x as u8, x as u8, x as u8, 255])
}

/// Holds each pixel to what `expected` says of its middle, measured from the picture's. That gives channels
/// from 0 to 1, or `None` too near an edge to tell. At least `least` pixels must be told.
#[track_caller]
pub(crate) fn assert_everywhere(
    picture: &Picture,
    least: usize,
    expected: impl Fn(Vec2) -> Option<[f32; 4]>,
) {
    let half = SIDE as i32 / 2;
    let mut told = 0;
    for (x, y) in (-half..half).flat_map(|x| (-half..half).map(move |y| (x, y))) {
        let Some(color) = expected(Vec2::new(x as f32, y as f32) + 0.5) else { continue };
        let (found, expected) = (at(picture, x, y), color.map(|channel| (channel * 255.0).round() as u8));
        let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 3);
        assert!(is_near, "at ({x}, {y}) found {found:?}, expected {expected:?}");
        told += 1;
    }
    assert!(told >= least, "only {told} pixels were checked");
}

/// What [`coordinates`] holds at a place, if that is clear of its seams.
pub(crate) fn read_at(place: Vec2) -> Option<[f32; 4]> {
    let place = place.rem_euclid(Vec2::ONE);
    (place.min_element() > 0.06 && place.max_element() < 0.94).then_some([place.x, place.y, 0.0, 1.0])
}

/// The pixel whose bottom left corner is this far right of and above the picture's middle.
pub(crate) fn at(picture: &Picture, x: i32, y: i32) -> [u8; 4] {
    picture.pixel((picture.width as i32 / 2 + x) as u32, (picture.height as i32 / 2 - 1 - y) as u32)
}

/// One channel added up over the picture, in whole pixels' worth.
pub(crate) fn total(picture: &Picture, channel: usize) -> f32 {
    picture.rgba.iter().skip(channel).step_by(4).map(|&value| f32::from(value)).sum::<f32>() / 255.0
}

/// The left, bottom, right and top edges of what is over half covered, measured as [`at`] does.
pub(crate) fn extent(picture: &Picture) -> Option<[i32; 4]> {
    let half = picture.width as i32 / 2;
    let pixels = (-half..half).flat_map(|x| (-half..half).map(move |y| [x, y, x + 1, y + 1]));
    pixels
        .filter(|&[x, y, ..]| at(picture, x, y)[3] > 128)
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[track_caller]
pub(crate) fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2);
    assert!(is_near, "found {found:?}, expected {expected:?}");
}

#[track_caller]
pub(crate) fn assert_about(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= share * expected, "found {found}, expected {expected}");
}
