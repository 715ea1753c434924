//! Chooses a framing that holds all that an effect ever shows, and little else.
//!
//! The quads' bounds only give a first guess: soft textures end well inside them, and glow reaches
//! outside. So every frame is drawn small, and the framing follows the pixels.

use glam::{Vec2, Vec3};
use sparkloom_core::model::{ExportSettings, ExportView, Filter, Space, Vector};
use sparkloom_core::{Bounds, Camera, Effect, FlatView, OrbitView};

use super::has_offsets;
use super::renderer::FrameRenderer;
use super::sequence::FrameSequence;
use crate::Framing;
use crate::error::Result;
use crate::pixels::{Rect, visible_rect};
use crate::progress::{Stage, Watcher};

/// The longer side of the small pictures.
const PROBE_SIDE: f32 = 160.0;
/// How often the small pictures are drawn, at most. Once is usual in 2D, and twice in 3D.
const MAX_LOOKS: usize = 5;
/// The longer side of a frame whose size is not given: at most this in 2D, and half of it in 3D.
const DEFAULT_SIDE: f32 = 512.0;
const DEFAULT_PIXEL_ART_SIDE: f32 = 64.0;
/// The least value out of 255 that a frame must hold. Glow fades so slowly that 1 would be far away.
const FAINTEST: u8 = 3;

/// The framing that the renderer's effect asks for, fitted to the sequence's first `count` frames.
pub(crate) fn fit(
    renderer: &mut FrameRenderer,
    sequence: &FrameSequence,
    count: usize,
    watcher: &mut Watcher<'_>,
) -> Result<Framing> {
    let effect = renderer.effect.clone();
    let (settings, is_flat) = (&effect.export, effect.space == Space::Flat);
    if let Some(view) = &settings.view {
        return Ok(show_view(&effect, view));
    }
    let mut bounds: Option<Bounds> = None;
    sequence.play(count, Stage::Fitting, watcher, |_, list| {
        bounds = bounds.into_iter().chain(list.bounds()).reduce(Bounds::union);
        Ok(())
    })?;
    let reach = if is_flat { 32.0 } else { 1.0 };
    let mut window = Window::around(&effect, bounds.unwrap_or(Bounds { min: [-reach; 3], max: [reach; 3] }));
    if !is_flat && settings.camera.distance.is_some() {
        let (size, _) = choose_size(&effect, window.size, 0.0);
        return Ok(window.framing(size));
    }
    let room = if effect.glow.is_some() { 1.6 } else { 1.1 };
    let mut may_move = is_flat || settings.camera.target.is_none();
    for _ in 0..MAX_LOOKS {
        let probe = Window { size: window.size * room, ..window };
        let Some((seen, spills)) = probe.look(renderer, sequence, count, may_move, watcher)? else { break };
        let was_coarse = seen.size.max_element() < probe.size.max_element() / 3.0;
        // Moving a perspective camera shifts near and far things unequally, so its last look only zooms.
        let has_shifted = may_move && !is_flat;
        (window, may_move) = (seen, is_flat);
        if !(spills || was_coarse || has_shifted) {
            break;
        }
    }
    Ok(window.with_margin(&effect))
}

/// The least value out of 255 at which a pixel of a transparent picture can show in the result.
pub(super) fn faintest(settings: &ExportSettings) -> u8 {
    let art = settings.pixel_art.as_ref();
    art.map_or(0, |art| (art.threshold * (1.0 - art.dither) * 255.0) as u8).max(FAINTEST)
}

fn show_view(effect: &Effect, view: &ExportView) -> Framing {
    let (camera, size) = (&effect.export.camera, Vec2::new(view.width as f32, view.height as f32));
    let distance = camera.distance.map_or(size.y / slope(camera.fov as f32), |distance| distance as f32);
    let target = camera.target.map_or([view.x, view.y, 0.0], Vector::to_array);
    let orbit = (effect.space != Space::Flat).then(|| OrbitView { distance, ..angles(effect, 0.0) });
    let window = Window { center: target.map(|x| x as f32).into(), size, orbit };
    window.framing(choose_size(effect, size, 0.0).0)
}

fn angles(effect: &Effect, usual_pitch: f32) -> OrbitView {
    let camera = &effect.export.camera;
    let pitch = camera.pitch.map_or(usual_pitch, |pitch| pitch as f32);
    OrbitView { yaw: camera.yaw as f32, pitch, fov: camera.fov as f32, ..OrbitView::default() }
}

/// The height of the picture, one unit from the eye.
fn slope(fov: f32) -> f32 {
    2.0 * (fov.to_radians() / 2.0).tan()
}

/// A frame's size for a part of the world with `margin` pixels round it, and its pixels for each unit.
fn choose_size(effect: &Effect, content: Vec2, margin: f32) -> ([u32; 2], f32) {
    let settings = &effect.export;
    let asked = [settings.width, settings.height];
    let zoom_for = |side: f32, length: f32| (side - 2.0 * margin).max(side / 2.0) / length;
    let usual = |side| zoom_for(side, content.max_element());
    let tightest =
        (0..2).filter_map(|axis| Some(zoom_for(asked[axis]? as f32, content[axis]))).reduce(f32::min);
    let has_hard_pixels = effect.emitters.iter().any(|emitter| emitter.look.filter == Filter::Nearest);
    let mut zoom = tightest.unwrap_or_else(|| match (effect.space, &settings.pixel_art) {
        (Space::Flat, Some(_)) if !has_hard_pixels => usual(DEFAULT_PIXEL_ART_SIDE).min(1.0),
        (Space::Flat, _) => usual(DEFAULT_SIDE).min(1.0),
        (_, None) => usual(DEFAULT_SIDE / 2.0),
        (_, Some(_)) => usual(DEFAULT_PIXEL_ART_SIDE),
    });
    if effect.space == Space::Flat && has_hard_pixels && settings.view.is_none() && zoom > 1.0 {
        // Any other zoom would give the effect's own pixels uneven sizes.
        zoom = zoom.floor();
    }
    let follow = |length: f32| {
        let side = length * zoom + 2.0 * margin;
        // A fitted side is even, so that half the scale is whole pixels too.
        if margin > 0.0 { (side / 2.0 - 1e-3).ceil() as u32 * 2 } else { side.round() as u32 }
    };
    ([0, 1].map(|axis| asked[axis].unwrap_or_else(|| follow(content[axis]).max(1))), zoom)
}

/// A rectangle of the world that faces the camera.
#[derive(Clone, Copy)]
struct Window {
    center: Vec3,
    size: Vec2,
    /// In 3D, the camera's angles and distance. Its target and field of view follow from the rest.
    orbit: Option<OrbitView>,
}

impl Window {
    fn around(effect: &Effect, mut bounds: Bounds) -> Self {
        if effect.space == Space::Flat {
            let size = Vec3::from(bounds.size()).truncate().max(Vec2::splat(1.0));
            return Self { center: bounds.center().into(), size, orbit: None };
        }
        let (settings, camera) = (&effect.export, &effect.export.camera);
        if let Some(target) = camera.target {
            let mirror = |corner: [f32; 3]| [0, 1, 2].map(|i| 2.0 * target.to_array()[i] as f32 - corner[i]);
            bounds = bounds.union(Bounds { min: mirror(bounds.max), max: mirror(bounds.min) });
        }
        let aspect = settings.width.zip(settings.height).map_or(1.0, |(w, h)| w as f32 / h as f32);
        let mut orbit = angles(effect, OrbitView::default().pitch).fit(bounds, aspect);
        orbit.distance = camera.distance.map_or(orbit.distance, |distance| distance as f32);
        let size = Vec2::new(aspect, 1.0) * orbit.distance * slope(orbit.fov);
        Self { center: orbit.target.into(), size, orbit: Some(orbit) }
    }

    fn framing(&self, size: [u32; 2]) -> Framing {
        let camera = match self.orbit {
            None => Camera::Flat(FlatView { center: self.center.truncate().into(), size: self.size.into() }),
            Some(orbit) => {
                let fov = 2.0 * (self.size.y / 2.0 / orbit.distance).atan().to_degrees();
                Camera::Orbit(OrbitView { target: self.center.into(), fov, ..orbit })
            }
        };
        Framing { size, camera }
    }

    /// The part of this window in which anything shows, if anything does, and whether more may lie outside.
    fn look(
        mut self,
        renderer: &mut FrameRenderer,
        sequence: &FrameSequence,
        count: usize,
        may_move: bool,
        watcher: &mut Watcher<'_>,
    ) -> Result<Option<(Self, bool)>> {
        let pixel = self.size.max_element() / PROBE_SIDE;
        let pixels = (self.size / pixel).ceil().max(Vec2::splat(8.0));
        self.size = pixels * pixel;
        let framing = self.framing(pixels.as_uvec2().into());
        // The small pictures are not the frames, so they are read with some caution.
        let level = (faintest(&renderer.effect.export) / 4 * 3).max(FAINTEST);
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        sequence.play(count, Stage::Fitting, watcher, |_, list| {
            let mut include = |place: Vec2| (low, high) = (low.min(place), high.max(place));
            // A quad can be small enough to fall between these pixels.
            framing.places(list, level).for_each(&mut include);
            let mut rect = visible_rect(&renderer.render(list, &framing, 1, None)?, level);
            if has_offsets(&renderer.effect) {
                let shifted = visible_rect(&renderer.render_offsets(list, &framing, 1)?, FAINTEST);
                rect = rect.into_iter().chain(shifted).reduce(Rect::union);
            }
            if let Some(rect) = rect {
                for [x, y] in [[rect.x, rect.y], [rect.x + rect.width, rect.y + rect.height]] {
                    include((Vec2::new(x as f32, y as f32) / pixels * 2.0 - 1.0) * Vec2::new(1.0, -1.0));
                }
            }
            Ok(())
        })?;
        if low.x > high.x {
            return Ok(None);
        }
        if !may_move {
            high = high.abs().max(low.abs());
            low = -high;
        }
        let size = (high - low) / 2.0 * self.size + 2.0 * pixel;
        let spills = high.max(-low).max_element() >= 1.0;
        Ok(Some((Self { center: framing.in_world(low.midpoint(high)), size, ..self }, spills)))
    }

    /// The frame that shows this window, with a clear pixel and any outline round it.
    fn with_margin(mut self, effect: &Effect) -> Framing {
        let has_outline = effect.export.pixel_art.as_ref().is_some_and(|art| art.outline.is_some());
        // The half is for the shift below.
        let (size, zoom) = choose_size(effect, self.size, if has_outline { 2.5 } else { 1.5 });
        self.size = Vec2::from(size.map(|side| side as f32)) / zoom;
        if self.orbit.is_none() {
            // With the origin on a pixel's corner, a game can place the frames without blurring them.
            let corner = self.center.truncate() - self.size / 2.0;
            self.center = ((corner * zoom).round() / zoom + self.size / 2.0).extend(0.0);
        }
        self.framing(size)
    }
}
