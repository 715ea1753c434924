//! Small playing pictures of effects.

use std::time::Duration;

use egui::{Rect, Ui};
use sparkloom_core::model::Rgb;
use sparkloom_core::{Bounds, Camera, DrawList, Effect, Images, Plan, Player};
use sparkloom_render::Scene;

use crate::preview::{self, Allowance};
use crate::screen::{self, Screen, Surface};
use crate::theme;

/// The most time that one frame spends on all thumbnails. Those that miss out are first in the next.
const FRAME_SHARE: Duration = Duration::from_millis(25);
/// The furthest that a thumbnail plays on in one go, in seconds.
const LONGEST_STEP: f64 = 0.25;
/// How far into an endless effect a thumbnail starts, so that it is not empty.
const HEAD_START: f64 = 1.0;

pub(super) struct Thumbnail {
    pub(super) effect: Effect,
    images: Images,
    /// What it frames; found from the effect unless it is given.
    pub(super) bounds: Option<Bounds>,
    player: Option<Player>,
    surface: Option<Surface>,
    /// When it last played on, by egui's clock.
    shown_at: f64,
}

impl Thumbnail {
    pub(super) fn new(effect: Effect, images: Images) -> Self {
        Self { effect, images, bounds: None, player: None, surface: None, shown_at: f64::MIN }
    }

    pub(super) fn paint(&self, ui: &Ui, rect: Rect, background: Rgb) {
        ui.painter().rect_filled(rect, theme::RADIUS + 2, theme::color32(background));
        self.surface.iter().for_each(|surface| surface.paint(ui, rect, theme::RADIUS + 2));
    }

    fn play(
        &mut self,
        ui: &Ui,
        rect: Rect,
        background: Rgb,
        screen: &Screen,
        allowance: &mut Allowance,
    ) -> Option<()> {
        let mut step = (ui.time() - std::mem::replace(&mut self.shown_at, ui.time())).min(LONGEST_STEP);
        if self.player.is_none() {
            let plan = Plan::new(&self.effect, &self.images).ok()?;
            self.bounds.get_or_insert_with(|| preview::extent(&plan));
            step = if plan.length().is_some() { 0.0 } else { HEAD_START };
            self.player = Some(Player::new(&plan));
        }
        let player = self.player.as_mut()?;
        if preview::period(player.plan()).is_some_and(|period| player.time() > period) {
            *player = Player::new(&player.plan().clone());
        }
        player.advance_to_paced(player.time() + step, allowance);
        let mut list = DrawList::default();
        player.draw(&mut list);
        let camera = Camera::fit(self.effect.space, self.bounds?, rect.aspect_ratio());
        let mut scene = Scene::new(&self.effect, screen::pixels(ui, rect), camera);
        scene.background = Some(background);
        // The viewport reports whatever cannot be drawn; here the tile just stays empty.
        self.surface.get_or_insert_with(|| Surface::new(screen)).draw(&mut list, &scene).ok()
    }
}

/// Plays on the thumbnails that are in view, each in its rectangle, as far as one frame allows.
pub(super) fn play(
    ui: &Ui,
    mut shown: Vec<(&mut Thumbnail, Rect)>,
    background: Rgb,
    screen: Option<&Screen>,
) {
    let Some(screen) = screen else { return };
    shown.sort_by(|a, b| a.0.shown_at.total_cmp(&b.0.shown_at));
    let frame = Allowance::new(FRAME_SHARE);
    for (thumbnail, rect) in shown {
        thumbnail.play(ui, rect, background, screen, &mut Allowance::new(FRAME_SHARE / 2));
        if frame.is_spent() {
            break;
        }
    }
    ui.request_repaint();
}
