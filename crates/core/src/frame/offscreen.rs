//! A layer that is blended in a target of its own, finished there, and then put into the game's.
//!
//! The targets are as large as the picture, so that they serve every layer, and a glow does not shimmer as its effect
//! moves. Each pass covers only the rectangle that the layer can reach.

use glam::{BVec3, Vec2, Vec3, Vec3Swizzles};

use super::layer::{Layer, Surface};
use super::textures::Role;
use super::{
    BlendMode, DepthMode, DrawCall, GlowPyramid, Output, SCENE_COLOR, Shortfall, Switches, TextureKind,
    TextureSlot,
};
use crate::Bounds;
use crate::draw::{Geometry, Mix};
use crate::model::{ColorSpace, Space};

/// How far smoothed edges and thickened sparks reach past the particles' bounds, in pixels.
const EDGE_PIXELS: f32 = 4.0;
/// A distortion shifts by up to its length along each of two axes.
const SHIFT_REACH: f32 = 1.5;

pub(super) struct Offscreen<'a> {
    layer: &'a Layer<'a>,
    /// As [`CallParams::rectangle`](super::CallParams::rectangle).
    rectangle: [f32; 4],
    light: u32,
    /// The game's picture, if the particles are blended with that. If not, they are blended over nothing.
    behind: Option<u32>,
}

impl<'a> Offscreen<'a> {
    pub(super) fn draw(layer: &'a Layer<'a>, out: &mut Output) {
        let Layer { settings, host, .. } = layer;
        let is_flat = settings.space == Space::Flat && !host.camera.has_perspective();
        let size = Vec2::from(host.size.map(|side| side as f32));
        let zoom = (host.camera.clip().y_axis.truncate().xy() * size / 2.0).length();
        let shown_height = is_flat.then_some(size.y / zoom);
        let glow = settings.glow.map(|glow| GlowPyramid::new(glow.spread, host.size[1], shown_height));
        let Some(rectangle) = rectangle(layer, glow.map_or(0.0, GlowPyramid::reach)) else { return };

        // Only "over" gives the same picture when it is laid over the game's afterwards.
        let needs_behind = settings.color_space != host.color_space
            || layer.batches.iter().any(|batch| batch.mix != Mix::Over);
        if needs_behind && !host.has_scene_color {
            out.shortfall = out.shortfall.max(Some(Shortfall::Blending));
        }
        // As in the editor, light is cut off at white after each particle unless something is done with it later.
        let is_plain = settings.color_space == ColorSpace::Srgb && !settings.has_post_processing();
        let kind = if is_plain { TextureKind::ByteTarget } else { TextureKind::HalfFloatTarget };
        let has_depth = layer.has_opaque_meshes();
        let light = out.textures.target(Role::Light { has_depth }, kind);
        let behind = (needs_behind && host.has_scene_color).then(|| out.textures.target(Role::Behind, kind));
        let offscreen = Self { layer, rectangle, light, behind };

        let first = out.calls.len();
        offscreen.blend(kind, has_depth, out);
        let Some(first_lit) = out.calls[first..].iter_mut().find(|call| call.target == light) else { return };
        first_lit.clears = true;
        let glow = glow.map(|pyramid| offscreen.glow(pyramid, out));
        out.calls.push(offscreen.finish(glow));
    }

    /// Draws the particles into the light, over the game's picture if that is needed.
    fn blend(&self, kind: TextureKind, has_depth: bool, out: &mut Output) {
        let (layer, copying) = (self.layer, Switches::default());
        if let Some(behind) = self.behind {
            let import = self.pass(self.with_host(Switches::IMPORT), SCENE_COLOR, behind, BlendMode::Replace);
            out.calls.push(DrawCall { copies_scene: true, clears: true, ..import });
            // The light's alpha stays 0: the last pass needs the particles' own, to tell their light from the game's.
            out.calls.push(self.pass(copying, behind, self.light, BlendMode::OverColor));
        }
        let surface = Surface { target: self.light, has_depth, copy: SCENE_COLOR };
        layer.draw_batches(surface, out, |batch, out| {
            let copy = out.textures.target(Role::Copy, kind);
            for target in self.behind.into_iter().chain([self.light]) {
                out.calls.push(self.pass(copying, target, copy, BlendMode::Replace));
                let has_depth = has_depth && target == self.light;
                layer.draw_batch(batch, Surface { target, has_depth, copy }, |_| true, out);
            }
        });
    }

    /// Gives the texture that holds the finished glow.
    fn glow(&self, pyramid: GlowPyramid, out: &mut Output) -> u32 {
        let Output { textures, calls, .. } = out;
        let mut level = |index| textures.target(Role::Glow(index), TextureKind::HalfFloatTarget);
        let threshold = self.pass(Switches::THRESHOLD, self.light, level(0), BlendMode::Replace);
        calls.push(DrawCall { clears: true, ..self.with_behind(threshold) });
        for index in 1..pyramid.levels() {
            let call = self.pass(Switches::DOWNSAMPLE, level(index - 1), level(index), BlendMode::Replace);
            calls.push(DrawCall { clears: true, ..call });
        }
        for index in (1..pyramid.levels()).rev() {
            let mut call = self.pass(Switches::UPSAMPLE, level(index), level(index - 1), BlendMode::Over);
            call.params.upsample_share = pyramid.share(index) as f32;
            calls.push(call);
        }
        level(0)
    }

    fn finish(&self, glow: Option<u32>) -> DrawCall {
        let tone_map = Switches::of_tone_map(self.layer.settings.tone_map);
        let switches =
            self.with_host(Switches::FINISH).with(tone_map).with_if(glow.is_some(), Switches::GLOWS);
        let blend = if self.behind.is_some() { BlendMode::Replace } else { BlendMode::Over };
        let mut call = self.with_behind(self.pass(switches, self.light, SCENE_COLOR, blend));
        call.textures[TextureSlot::Glow as usize] = glow;
        if self.layer.is_plane_in_scene() {
            (call.switches, call.depth) = (call.switches.with(Switches::IN_PLANE), DepthMode::Test);
        }
        call
    }

    /// With no switch, a pass copies.
    fn pass(&self, switches: Switches, source: u32, target: u32, blend: BlendMode) -> DrawCall {
        let settings = self.layer.settings;
        let mut call = self.layer.call(target, switches.with(Switches::RECTANGLE), blend);
        call.bind(TextureSlot::Source, source);
        (call.params.rectangle, call.params.exposure) = (self.rectangle, settings.exposure);
        if let Some(glow) = settings.glow {
            (call.params.threshold, call.params.strength) = (glow.threshold, glow.strength);
        }
        call
    }

    fn with_behind(&self, mut call: DrawCall) -> DrawCall {
        call.switches = call.switches.with_if(self.behind.is_some(), Switches::BACKDROP);
        call.textures[TextureSlot::Behind as usize] = self.behind;
        call
    }

    fn with_host(&self, switches: Switches) -> Switches {
        switches.with_if(self.layer.host.color_space == ColorSpace::Linear, Switches::HOST_LINEAR)
    }
}

/// The whole pixels that a layer can change or read, with a margin in pixels. `None` if there are none.
fn rectangle(layer: &Layer<'_>, margin: f32) -> Option<[f32; 4]> {
    let Layer { list, host, .. } = layer;
    let is_flat = layer.settings.space == Space::Flat;
    let bounds =
        layer.batches.iter().filter_map(|batch| list.batch_bounds(batch, is_flat)).reduce(Bounds::union)?;
    let reach = Vec3::splat(SHIFT_REACH * longest_distortion(layer));
    let (low, high) = (Vec3::from(bounds.min) - reach, Vec3::from(bounds.max) + reach);

    let (camera, size) = (host.camera_in_rows(), Vec2::from(host.size.map(|side| side as f32)));
    let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    for corner in 0..8 {
        let point = Vec3::select(BVec3::from([1, 2, 4].map(|bit| corner & bit == 0)), low, high);
        let clip = camera.clip() * (camera.view() * point.extend(1.0));
        if !(clip.w > 0.0 && clip.is_finite()) {
            return Some([0.0, 0.0, 1.0, 1.0]);
        }
        let pixel = (clip.truncate().xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * size;
        (min, max) = (min.min(pixel), max.max(pixel));
    }
    let margin = margin + EDGE_PIXELS;
    let (min, max) = ((min - margin).floor().max(Vec2::ZERO) / size, (max + margin).ceil().min(size) / size);
    min.cmplt(max).all().then_some([min.x, min.y, max.x, max.y])
}

/// In the world's lengths.
fn longest_distortion(layer: &Layer<'_>) -> f32 {
    let list = layer.list;
    let length = |geometry, index: u32| match geometry {
        Geometry::Strips => {
            list.strip_data()[list.strip_indices()[index as usize] as usize].surface.distortion
        }
        _ => list.instance_data()[index as usize].surface.distortion,
    };
    let distorting = layer.batches.iter().filter(|batch| batch.mix == Mix::Distort);
    let lengths =
        distorting.flat_map(|batch| batch.range.clone().map(move |index| length(batch.geometry, index)));
    lengths.fold(0.0, |longest, length| length.abs().max(longest))
}
