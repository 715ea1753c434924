//! Small playing pictures of effects.

use std::path::Path;
use std::time::Duration;

use egui::{Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::assets::Assets;
use sparkloom_core::model::{Rgb, Texture};
use sparkloom_core::presets::Preset;
use sparkloom_core::resolve::{Resolved, resolve};
use sparkloom_core::{Backend, Bounds, Camera, DrawList, Effect, Images, Plan, Player, Seeker};
use sparkloom_render::Scene;

use super::portrait::Portrait;
use crate::document::Part;
use crate::document::images::load_whole;
use crate::preview::{self, Allowance};
use crate::screen::{self, Screen, Surface};
use crate::task::Task;
use crate::{theme, widgets};

/// The most time that one frame spends on all thumbnails. Those that miss out are first in the next.
const FRAME_SHARE: Duration = Duration::from_millis(40);
/// The most time that one thumbnail spends on simulating in a frame.
const OWN_SHARE: Duration = Duration::from_millis(8);
/// About how many thumbnails share the limit of one frame.
const THUMBNAILS_PER_FRAME: f32 = 9.0;
const CHECKPOINT_BYTES: usize = 8 << 20;
/// The furthest that a thumbnail's own clock goes on at once, in seconds.
const LONGEST_STEP: f64 = 0.25;
/// How far into an endless effect that clock starts, so that the picture is not empty.
const HEAD_START: f64 = 1.0;
/// The same for an effect that ends, as a share of its length.
const BRIEF_HEAD_START: f64 = 0.2;
/// A moment with less to see than this share of the most so far is passed over, in steps of so many seconds.
const FAINTEST: f32 = 0.06;
const SKIP: f64 = 0.05;
const MAX_SKIPS: usize = 60;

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
    /// `None` unless it has images to read or make, which are held only while it is in view.
    files: Option<Files>,
    /// What it frames; found from the effect unless it is given.
    pub(super) bounds: Option<Bounds>,
    /// A preset is framed by this, in place of the bounds.
    portrait: Option<Portrait>,
    seeker: Option<Seeker>,
    /// The most that there has been to see, by [`weight`].
    peak: f32,
    surface: Option<Surface>,
    /// The time and the size of its picture, once it has got to that time.
    drawn: Option<(f64, [u32; 2])>,
    /// When it last played on, by egui's clock.
    played_at: f64,
}

enum Files {
    Unread,
    Reading(Option<Task<Images>>),
    Read,
}

impl Thumbnail {
    pub(super) fn new(effect: Effect, images: Images) -> Self {
        Self {
            effect,
            images,
            bounds: None,
            portrait: None,
            seeker: None,
            files: None,
            peak: 0.0,
            surface: None,
            drawn: None,
            played_at: f64::MIN,
        }
    }

    pub(super) fn of_preset(preset: &Preset) -> Self {
        let portrait = Some(Portrait::new(preset.best_time));
        Self { portrait, ..Self::with_files(preset.effect()) }
    }

    /// For an effect whose paths are absolute. Its files are read, and its textures made, in the background.
    pub(super) fn with_files(effect: Effect) -> Self {
        let has_files = Assets::unread(&effect, Path::new("")).files().next().is_some();
        let has_images = has_files || !effect.textures.is_empty();
        Self { files: has_images.then_some(Files::Unread), ..Self::new(effect, Images::default()) }
    }

    /// Frees what it needs to play, so that a long list costs no more than the part in view.
    pub(super) fn release(&mut self) {
        (self.seeker, self.surface, self.drawn) = (None, None, None);
        if self.files.is_some() {
            (self.files, self.images) = (Some(Files::Unread), Images::default());
        }
    }

    fn start_reading(&mut self) {
        let effect = self.effect.clone();
        let task = Task::start(move |_| {
            let assets = load_whole(&effect, Path::new(""));
            let resolved = resolve(&effect, &assets, Backend::Cpu);
            Ok(resolved.as_ref().map_or(assets.images(), Resolved::images).clone())
        });
        self.files = Some(Files::Reading(Some(task)));
    }

    /// Until it has a picture, it shows the sprite of one of its emitters.
    pub(super) fn paint(&self, ui: &Ui, rect: Rect, background: Rgb) {
        ui.painter().rect_filled(rect, theme::RADIUS + 2, theme::color32(background));
        if let Some(surface) = &self.surface {
            return surface.paint(ui, rect, theme::RADIUS + 2);
        }
        let emitters = &self.effect.emitters;
        let mut emitters =
            Part::first_of(&self.effect).index().map(|main| &emitters[main]).into_iter().chain(emitters);
        match emitters.find(|emitter| matches!(emitter.look.texture, Texture::Builtin(_))) {
            Some(emitter) => {
                widgets::paint_sprite(ui, rect.shrink(rect.height() * 0.22), emitter, &self.images, 1.0);
            }
            None => widgets::paint_icon(ui.painter(), rect.center(), Icon::Sparkles, 36.0, theme::FAINT),
        }
    }

    /// Plays on by its own clock, past any moments with nothing to see. Gives whether it has reached one that is worth showing.
    fn play_on(&mut self, step: f64) -> bool {
        let (Some(seeker), mut allowance) = (&mut self.seeker, Allowance::new(OWN_SHARE)) else {
            return false;
        };
        for step in std::iter::once(step).chain([SKIP; MAX_SKIPS]) {
            let time = if seeker.player().is_finished() { 0.0 } else { seeker.player().time() + step };
            let has_arrived = seeker.seek(time, &mut allowance);
            let weight = weight(seeker.player());
            self.peak = self.peak.max(weight);
            if weight > self.peak * FAINTEST || !has_arrived {
                return weight > self.peak * FAINTEST;
            }
        }
        false
    }

    /// Goes to `time`, or else on by its own clock. Gives the view to draw, if there is anything worth drawing.
    fn advance(&mut self, ui: &Ui, rect: Rect, step: f64, time: Option<f64>) -> Option<Camera> {
        let seeker = self.seeker.as_mut()?;
        let bounds = *self.bounds.get_or_insert_with(|| preview::extent(seeker.player().plan()));
        if let Some(time) = time {
            let has_arrived = seeker.seek(time, &mut Allowance::new(OWN_SHARE));
            self.drawn = has_arrived.then_some((time, screen::pixels(ui, rect)));
        } else if !self.play_on(step) {
            return None;
        }
        Some(Camera::fit(self.effect.space, bounds, rect.aspect_ratio()))
    }

    /// Goes to the time that its portrait asks for. Gives the view to draw, if the picture has changed.
    fn advance_preset(&mut self, ui: &Ui, rect: Rect, step: f64, screen: &Screen) -> Option<Camera> {
        let (seeker, portrait) = (self.seeker.as_mut()?, self.portrait.as_mut()?);
        let mut allowance = Allowance::new(OWN_SHARE);
        let crop = portrait.crop(seeker, &screen.gpu, &mut allowance)?;
        let shown = self.drawn.map(|(time, _)| time);
        let time = portrait.time(seeker.player(), shown, step, ui.rect_contains_pointer(rect));
        // A heavy preset runs slow, and shows nothing until it has first got to its best moment.
        let reached =
            if seeker.seek(time, &mut allowance) { time } else { shown.map(|_| seeker.player().time())? };
        let drawn = (reached, screen::pixels(ui, rect));
        (self.drawn.replace(drawn) != Some(drawn)).then(|| crop.camera(rect.aspect_ratio()))
    }

    fn play(&mut self, ui: &Ui, rect: Rect, setting: Setting<'_>) -> Option<()> {
        let screen = setting.screen?;
        match &mut self.files {
            Some(Files::Unread) => return None,
            Some(Files::Reading(task)) => {
                self.images = Task::collect(task, ui)?.unwrap_or_default();
                self.files = Some(Files::Read);
            }
            Some(Files::Read) | None => {}
        }
        let limit = screen.limit.divided_by(THUMBNAILS_PER_FRAME);
        let mut step = (ui.time() - std::mem::replace(&mut self.played_at, ui.time())).min(LONGEST_STEP);
        if self.seeker.is_none() {
            let plan = Plan::new(&self.effect, &self.images).ok()?.within(limit.work);
            step = plan.length().map_or(HEAD_START, |length| length * BRIEF_HEAD_START);
            self.seeker = Some(Seeker::new(Player::new(&plan), CHECKPOINT_BYTES));
            // This lets the first seek leave out what no living particle remembers.
            self.seeker.as_mut()?.restart(Player::new(&plan));
        }
        let camera = if self.portrait.is_some() {
            self.advance_preset(ui, rect, step, screen)?
        } else {
            self.advance(ui, rect, step, setting.time)?
        };
        let seeker = self.seeker.as_ref()?;
        let mut list = DrawList::default();
        seeker.player().draw(&mut list);
        let mut scene = Scene::new(&self.effect, screen::pixels(ui, rect), camera);
        scene.background = Some(setting.background);
        let plans = [seeker.player().plan()];
        limit.coarsen(&mut list, &plans, &scene.camera, &mut scene.size, preview::MAX_DIVISOR);
        // The viewport reports whatever cannot be drawn; here the tile just stays empty.
        self.surface.get_or_insert_with(|| Surface::new(screen)).draw(&mut list, &scene).ok()
    }
}

/// How much there is to see: the sum of the first particles' widths, each times its opacity.
fn weight(player: &Player) -> f32 {
    player.particles().take(500).map(|particle| particle.size[0].abs() * particle.color[3]).sum()
}

/// Plays on the thumbnails that are in view, each in its rectangle, as far as one frame allows.
pub(super) fn play(ui: &Ui, mut shown: Vec<(&mut Thumbnail, Rect)>, setting: Setting<'_>) {
    let is_current = |thumbnail: &Thumbnail, rect| {
        setting.time.is_some_and(|time| thumbnail.drawn == Some((time, screen::pixels(ui, rect))))
    };
    shown.retain(|(thumbnail, rect)| setting.screen.is_some() && !is_current(thumbnail, *rect));
    shown.sort_by(|a, b| a.0.played_at.total_cmp(&b.0.played_at));
    // One at a time, so that effects with one atlas decode it once.
    if shown.iter().all(|(thumbnail, _)| !matches!(thumbnail.files, Some(Files::Reading(_))))
        && let Some((next, _)) =
            shown.iter_mut().find(|(thumbnail, _)| matches!(thumbnail.files, Some(Files::Unread)))
    {
        next.start_reading();
    }
    let frame = Allowance::new(FRAME_SHARE);
    for (thumbnail, rect) in shown {
        thumbnail.play(ui, rect, setting);
        ui.request_repaint();
        if frame.is_spent() {
            break;
        }
    }
}
