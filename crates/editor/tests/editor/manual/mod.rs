//! The manual's guides, followed step by step, and its screenshots. `cargo xtask pictures` has them saved.

mod guides;
mod panels;

use std::rc::Rc;

use egui::style::ScrollAnimation;
use egui::{Key, Rect, Vec2, pos2, vec2};
use egui_kittest::Harness;
use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};
use sparkloom_core::Effect;
use sparkloom_testing::picture_path;

use crate::driver::User;

const WINDOW: Vec2 = vec2(1280.0, 760.0);
const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(WINDOW.x, WINDOW.y));
/// The status line shows a saved effect's path, which is in a temporary folder here.
const ABOVE_STATUS_LINE: Rect = Rect::from_min_max(WHOLE.min, pos2(WINDOW.x, WINDOW.y - 24.0));
const INSPECTOR: Rect = Rect::from_min_max(pos2(WINDOW.x - 408.0, 37.0), ABOVE_STATUS_LINE.max);
/// The heights at which a scrolling panel's rows are clear of its header and its footer.
const CLEAR: std::ops::Range<f32> = 240.0..WINDOW.y - 110.0;
/// The colour of the frame around what a step talks about.
const HIGHLIGHT: Rgba<u8> = Rgba([255, 208, 64, 255]);

impl User {
    /// The editor as it first opens, in a window the size of a laptop's.
    fn reading() -> Self {
        let builder = Harness::builder().with_size(WINDOW).with_render_cursor(false).wgpu();
        let user = Self::start(Rc::new(tempfile::tempdir().unwrap()), &[], builder, <_>::default());
        user.harness.ctx.all_styles_mut(|style| style.scroll_animation = ScrollAnimation::none());
        user
    }

    fn open_preset(&mut self, name: &str) -> &mut Self {
        self.command(Key::P).type_in(name).settle().click(&format!("Open {name}"))
    }

    #[track_caller]
    fn scroll_to(&mut self, name: &str) -> &mut Self {
        if CLEAR.contains(&self.rect(name).center().y) { self } else { self.center_on(name) }
    }

    #[track_caller]
    fn center_on(&mut self, name: &str) -> &mut Self {
        self.node(name).scroll_to_me();
        self.settle().settle()
    }

    /// Scrolls to each of these in turn, and clicks it.
    #[track_caller]
    fn tap(&mut self, names: &[&str]) -> &mut Self {
        names.iter().fold(self, |user, name| user.scroll_to(name).click(name))
    }

    /// Scrolls to each field in turn, and types its text.
    #[track_caller]
    fn fill(&mut self, fields: &[(&str, &str)]) -> &mut Self {
        fields.iter().fold(self, |user, (name, text)| user.scroll_to(name).enter(name, text))
    }

    /// Types into whatever has the focus, and presses Enter.
    fn type_now(&mut self, text: &str) -> &mut Self {
        self.type_in(text).press(Key::Enter)
    }

    /// Types a colour, and closes its picker.
    #[track_caller]
    fn color(&mut self, name: &str, hex: &str) -> &mut Self {
        self.fill(&[(name, hex)]).press(Key::Escape)
    }

    /// Pauses at a frame, with the view fitted to the effect.
    fn pause_at(&mut self, frame: u32) -> &mut Self {
        self.enter("Frame", &frame.to_string()).press(Key::F)
    }

    /// Saves a part of the window as a picture, with a frame around each of the `highlighted` widgets.
    #[track_caller]
    fn screenshot(&mut self, name: &str, part: Rect, highlighted: &[&str]) -> &mut Self {
        self.send(egui::Event::PointerGone).capture(name, part, highlighted)
    }

    /// Handles show only while the pointer is in the viewport.
    #[track_caller]
    fn screenshot_with_handles(&mut self, name: &str, highlighted: &[&str]) -> &mut Self {
        self.hover(self.rect("Viewport").right_bottom() - vec2(20.0, 20.0)).capture(name, WHOLE, highlighted)
    }

    #[track_caller]
    fn capture(&mut self, name: &str, part: Rect, highlighted: &[&str]) -> &mut Self {
        // Long enough for a new setting's flash to fade.
        self.steps(if picture_path(name).is_some() { 90 } else { 2 });
        let frames: Vec<_> = highlighted.iter().map(|name| self.rect(name)).collect();
        assert!(frames.iter().all(|frame| part.contains_rect(*frame)), "{name} must show {highlighted:?}");
        if let Some(path) = picture_path(name) {
            let mut picture = self.harness.render().unwrap();
            for frame in frames {
                highlight(&mut picture, frame);
            }
            let [x, y, width, height] =
                [part.min.x, part.min.y, part.width(), part.height()].map(|n| n as u32);
            crop_imm(&picture, x, y, width, height).to_image().save(path).unwrap();
        }
        self
    }

    /// Saves with Ctrl+S, and gives what the file holds. The pictures get a copy, to be baked as a GIF.
    fn save_as(&mut self, name: &str) -> Effect {
        let file = format!("{name}.json");
        self.will_pick(Some(&file));
        let saved = Effect::load(self.command(Key::S).file(&file)).unwrap();
        assert_eq!(saved.warnings, []);
        if let Some(path) = picture_path(name) {
            std::fs::copy(self.file(&file), path.with_extension("json")).unwrap();
        }
        saved.effect
    }
}

fn highlight(picture: &mut RgbaImage, widget: Rect) {
    let (inner, outer) = (widget.expand(1.0), widget.expand(3.0));
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let center = pos2(x as f32 + 0.5, y as f32 + 0.5);
        if outer.contains(center) && !inner.contains(center) {
            *pixel = HIGHLIGHT;
        }
    }
}
