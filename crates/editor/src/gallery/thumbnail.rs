//! Small playing pictures of effects.

use std::time::Duration;

use egui::{Rect, Ui};
use sparkloom_core::model::Rgb;
use sparkloom_core::{Bounds, Camera, DrawList, Effect, Images, Plan, Player, Seeker};
use sparkloom_render::Scene;

use crate::preview::{self, Allowance, AutoReplay};
use crate::screen::{self, Screen, Surface};
use crate::theme;

/// The most time that one frame spends on all thumbnails. Those that miss out are first in the next.
const FRAME_SHARE: Duration = Duration::from_millis(40);
/// The most time that one thumbnail spends on simulating in a frame.
const OWN_SHARE: Duration = Duration::from_millis(8);
/// About how many thumbnails share the limit of one frame.
const SHARERS: f32 = 9.0;
const CHECKPOINT_BYTES: usize = 8 << 20;
/// The furthest that a thumbnail's own clock goes on at once, in seconds.
const LONGEST_STEP: f64 = 0.25;
/// How far into an endless effect that clock starts, so that the picture is not empty.
const HEAD_START: f64 = 1.0;

/// What the thumbnails of a grid have in common.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) background: Rgb,
    /// The time that all show. Without it, each plays round by its own clock.
    pub(super) time: Option<f64>,
    pub(super) screen: Option<&'a Screen>,
}

pub(super) struct Thumbnail {
    pub(super) effect: Effect,
    images: Images,
    /// What it frames; found from the effect unless it is given.
    pub(super) bounds: Option<Bounds>,
    seeker: Option<Seeker>,
    auto_replay: AutoReplay,
    surface: Option<Surface>,
    /// The time and the size of its picture, once it has got to that time.
    drawn: Option<(f64, [u32; 2])>,
    /// When it last played on, by egui's clock.
    played_at: f64,
}

impl Thumbnail {
    pub(super) fn new(effect: Effect, images: Images) -> Self {
        let auto_replay = AutoReplay::default();
        Self {
            effect,
            images,
            bounds: None,
            seeker: None,
            auto_replay,
            surface: None,
            drawn: None,
            played_at: f64::MIN,
        }
    }

    pub(super) fn paint(&self, ui: &Ui, rect: Rect, background: Rgb) {
        ui.painter().rect_filled(rect, theme::RADIUS + 2, theme::color32(background));
        self.surface.iter().for_each(|surface| surface.paint(ui, rect, theme::RADIUS + 2));
    }

    fn play(&mut self, ui: &Ui, rect: Rect, setting: Setting<'_>) -> Option<()> {
        let screen = setting.screen?;
        let limit = screen.limit.divided_by(SHARERS);
        let mut step = (ui.time() - std::mem::replace(&mut self.played_at, ui.time())).min(LONGEST_STEP);
        if self.seeker.is_none() {
            let plan = Plan::new(&self.effect, &self.images).ok()?.within(limit.work);
            self.bounds.get_or_insert_with(|| preview::extent(&plan));
            step = if plan.length().is_some() { 0.0 } else { HEAD_START };
            self.seeker = Some(Seeker::new(Player::new(&plan), CHECKPOINT_BYTES));
            // This lets the first seek leave out what no living particle remembers.
            self.seeker.as_mut()?.restart(Player::new(&plan));
        }
        let seeker = self.seeker.as_mut()?;
        let own_time =
            if self.auto_replay.is_due(seeker.player()) { 0.0 } else { seeker.player().time() + step };
        let (time, size) = (setting.time.unwrap_or(own_time), screen::pixels(ui, rect));
        self.drawn = seeker.seek(time, &mut Allowance::new(OWN_SHARE)).then_some((time, size));
        let mut list = DrawList::default();
        seeker.player().draw(&mut list);
        let mut scene =
            Scene::new(&self.effect, size, Camera::fit(self.effect.space, self.bounds?, rect.aspect_ratio()));
        scene.background = Some(setting.background);
        let plans = [seeker.player().plan()];
        limit.coarsen(&mut list, &plans, &scene.camera, &mut scene.size, preview::MAX_DIVISOR);
        // The viewport reports whatever cannot be drawn; here the tile just stays empty.
        self.surface.get_or_insert_with(|| Surface::new(screen)).draw(&mut list, &scene).ok()
    }
}

/// Plays on the thumbnails that are in view, each in its rectangle, as far as one frame allows.
pub(super) fn play(ui: &Ui, mut shown: Vec<(&mut Thumbnail, Rect)>, setting: Setting<'_>) {
    let is_current = |thumbnail: &Thumbnail, rect| {
        setting.time.is_some_and(|time| thumbnail.drawn == Some((time, screen::pixels(ui, rect))))
    };
    shown.retain(|(thumbnail, rect)| setting.screen.is_some() && !is_current(thumbnail, *rect));
    shown.sort_by(|a, b| a.0.played_at.total_cmp(&b.0.played_at));
    let frame = Allowance::new(FRAME_SHARE);
    for (thumbnail, rect) in shown {
        thumbnail.play(ui, rect, setting);
        ui.request_repaint();
        if frame.is_spent() {
            break;
        }
    }
}
