//! The draw calls for a run of effects that are lit alike.

use bytemuck::Zeroable;

use super::buffers::{QUAD_INDICES, QUAD_VERTICES};
use super::offscreen::Offscreen;
use super::textures::Key;
use super::{
    BlendMode, BufferKind, CallParams, DepthMode, DrawCall, Host, HostFog, Output, SCENE_COLOR, SCENE_DEPTH,
    Shortfall, Switches, TextureSlot, ViewParams,
};
use crate::draw::{Batch, Geometry, Mix};
use crate::material::{Features, Material, Opacity, Part, Pixels};
use crate::model::{ColorSpace, Facing, Space, ToneMap};
use crate::{DrawList, Effect};

/// What an effect says of its light, as far as a host follows it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct LayerSettings {
    pub(super) space: Space,
    pub(super) color_space: ColorSpace,
    pub(super) glow: Option<GlowSettings>,
    pub(super) tone_map: ToneMap,
    pub(super) exposure: f32,
    /// With the effect's fog. `None` if the camera shows nothing.
    view: Option<ViewParams>,
    /// The switch for the host's fog, if the view has that instead.
    fog: Switches,
    /// Whether it is blended in the host's colour space for want of the scene's colour.
    is_space_replaced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct GlowSettings {
    pub(super) threshold: f32,
    pub(super) strength: f32,
    pub(super) spread: f64,
}

impl LayerSettings {
    pub(super) fn new(effect: &Effect, host: &Host) -> Self {
        let is_left_to_game = effect.space == Space::Deep && host.has_depth_buffer;
        // An sRGB picture cannot be laid over linear light, though the other way comes close.
        let is_space_replaced = !is_left_to_game
            && !host.has_scene_color
            && (effect.blend_space(), host.color_space) == (ColorSpace::Srgb, ColorSpace::Linear);
        let color_space =
            if is_left_to_game || is_space_replaced { host.color_space } else { effect.blend_space() };
        let glow = effect.glow.as_ref().filter(|glow| glow.is_visible() && !is_left_to_game);
        let view = ViewParams::new(&host.camera_in_rows(), host.size);
        let host_fog = host.fog.filter(|_| is_left_to_game);
        Self {
            space: effect.space,
            color_space,
            glow: glow.map(|glow| GlowSettings {
                threshold: glow.threshold as f32,
                strength: glow.strength as f32,
                spread: glow.spread,
            }),
            tone_map: if is_left_to_game { ToneMap::None } else { effect.tone_map },
            exposure: if is_left_to_game { 1.0 } else { effect.exposure as f32 },
            view: view.map(|view| match host_fog {
                Some(fog) => fog.applied_to(view),
                None => view.with_fog(effect.fog.as_ref(), color_space),
            }),
            fog: host_fog.map(HostFog::switch).unwrap_or_default(),
            is_space_replaced,
        }
    }

    /// Whether the blended light is changed before it is seen.
    pub(super) fn has_post_processing(&self) -> bool {
        self.glow.is_some() || self.tone_map != ToneMap::None || self.exposure != 1.0
    }
}

pub(super) struct Layer<'a> {
    pub(super) list: &'a DrawList,
    pub(super) batches: &'a [Batch],
    pub(super) settings: &'a LayerSettings,
    pub(super) host: &'a Host,
    pub(super) view: ViewParams,
}

/// Where particles are drawn.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub(super) target: u32,
    pub(super) has_depth: bool,
    /// What a distortion reads.
    pub(super) copy: u32,
}

impl<'a> Layer<'a> {
    /// `None` if the camera shows nothing.
    pub(super) fn new(
        list: &'a DrawList,
        batches: &'a [Batch],
        settings: &'a LayerSettings,
        host: &'a Host,
    ) -> Option<Self> {
        Some(Self { list, batches, settings, host, view: settings.view? })
    }

    pub(super) fn draw(&self, out: &mut Output) {
        let Self { settings, host, .. } = self;
        if self.uses(Mix::Distort) && !host.has_scene_color {
            out.shortfall = Some(Shortfall::Distortion);
        }
        out.shortfall = out.shortfall.max(settings.is_space_replaced.then_some(Shortfall::Blending));

        let has_depth = settings.space == Space::Deep && host.has_depth_buffer;
        let lacks_depth = self.has_opaque_meshes() && !has_depth;
        if settings.has_post_processing() || settings.color_space != host.color_space || lacks_depth {
            return Offscreen::draw(self, out);
        }
        let surface = Surface { target: SCENE_COLOR, has_depth, copy: SCENE_COLOR };
        self.draw_batches(surface, out, |batch, out| {
            let first = out.calls.len();
            self.draw_batch(batch, surface, |_| true, out);
            out.calls[first].copies_scene = true;
        });
    }

    pub(super) fn is_plane_in_scene(&self) -> bool {
        self.settings.space == Space::Flat && self.host.depth_tests_2d
    }

    pub(super) fn uses(&self, mix: Mix) -> bool {
        self.batches.iter().any(|batch| batch.mix == mix)
    }

    pub(super) fn has_opaque_meshes(&self) -> bool {
        self.batches
            .iter()
            .any(|batch| self.material(batch).mesh().is_some_and(|mesh| mesh.opacity != Opacity::None))
    }

    /// Leaves each batch that distorts to `distort`, which must first copy what it reads.
    pub(super) fn draw_batches(
        &self,
        surface: Surface,
        out: &mut Output,
        distort: impl Fn(&Batch, &mut Output),
    ) {
        // In 3D what is solid comes first, so that all else is tested against it. In 2D each emitter is in front of the last.
        let is_early = |part: Part| part.pixels == Pixels::Solid && self.settings.space == Space::Deep;
        for batch in self.batches {
            self.draw_batch(batch, surface, is_early, out);
        }
        for batch in self.batches {
            if batch.mix != Mix::Distort {
                self.draw_batch(batch, surface, |part| !is_early(part), out);
            } else if self.host.has_scene_color {
                distort(batch, out);
            }
        }
    }

    pub(super) fn draw_batch(
        &self,
        batch: &Batch,
        surface: Surface,
        is_wanted: impl Fn(Part) -> bool,
        out: &mut Output,
    ) {
        let material = self.material(batch);
        let parts =
            material.parts(|| self.list.is_unfaded(batch), surface.has_depth, surface.target != SCENE_COLOR);
        for part in parts.filter(|&part| is_wanted(part)) {
            let (output, blend) = match (batch.mix, part.pixels) {
                (Mix::Over, _) => (Switches::default(), BlendMode::Over),
                (Mix::Multiply, _) => (Switches::MULTIPLY, BlendMode::Multiply),
                (Mix::Screen, _) => (Switches::SCREEN, BlendMode::Screen),
                (Mix::Subtract, _) => (Switches::SCREEN, BlendMode::Subtract),
                (Mix::Distort, Pixels::Alpha) => (Switches::DISTORT_ALPHA, BlendMode::ReplaceAlpha),
                (Mix::Distort, _) => (Switches::DISTORT, BlendMode::OverColor),
            };
            let switches = output.with(batch.material.features.into()).with(self.settings.fog);
            let mut call = self.call(surface.target, switches, blend);
            call.switches =
                (call.switches).with_if(self.host.camera.has_perspective(), Switches::PERSPECTIVE).with_if(
                    material.surface.extension.is_some(),
                    Switches::EXTENDED.with(Switches::of_part(part)),
                );
            call.depth = match part.pixels {
                _ if surface.target == SCENE_COLOR && self.is_plane_in_scene() => DepthMode::Test,
                _ if !surface.has_depth => DepthMode::Ignore,
                Pixels::Solid => DepthMode::TestAndWrite,
                _ => DepthMode::Test,
            };
            if batch.mix == Mix::Distort {
                call.bind(TextureSlot::SceneColor, surface.copy);
            }
            self.set_geometry(&mut call, batch, out);
            self.set_material(&mut call, batch, out);
            out.calls.push(call);
        }
    }

    /// A call that draws one quad, with no textures.
    pub(super) fn call(&self, target: u32, switches: Switches, blend: BlendMode) -> DrawCall {
        DrawCall {
            switches: switches.with_if(self.settings.color_space == ColorSpace::Linear, Switches::LINEAR),
            target,
            copies_scene: false,
            clears: false,
            blend,
            depth: DepthMode::Ignore,
            vertex_buffers: [Some(QUAD_VERTICES), None, None, None],
            index_buffer: QUAD_INDICES,
            indices: 0..6,
            instances: 0..1,
            textures: [None; _],
            params: CallParams { view: self.view, tint: self.host.tint, ..CallParams::zeroed() },
        }
    }

    fn material(&self, batch: &Batch) -> &'a Material {
        &self.list.materials()[usize::from(batch.first_style)]
    }

    fn set_geometry(&self, call: &mut DrawCall, batch: &Batch, out: &mut Output) {
        let material = self.material(batch);
        // After a reload from 2D to 3D, what plays out may still be flat.
        let is_3d = self.settings.space == Space::Deep && self.list.is_deep();
        let data = |kind: BufferKind| material.surface.extension.is_some().then_some(kind as u32);
        if batch.geometry == Geometry::Strips {
            call.switches = call.switches.with(Switches::STRIPS);
            call.vertex_buffers =
                [Some(BufferKind::StripVertices as u32), data(BufferKind::StripData), None, None];
            (call.index_buffer, call.indices) = (BufferKind::StripIndices as u32, batch.range.clone());
            return;
        }
        let mut vertices = QUAD_VERTICES;
        if let Some(mesh) = material.mesh() {
            vertices = out.buffers.model(&mesh.model);
            (call.index_buffer, call.indices) = (vertices + 1, 0..mesh.model.indices().len() as u32);
            call.switches = call.switches.with(Switches::MESHES);
        } else if is_3d
            && self.list.materials().iter().any(|material| material.billboard.facing == Facing::Cross)
        {
            call.indices = 0..12;
        }
        let depths = is_3d.then_some(BufferKind::Depths as u32);
        call.vertex_buffers =
            [Some(vertices), Some(BufferKind::Instances as u32), depths, data(BufferKind::InstanceData)];
        (call.switches, call.instances) =
            (call.switches.with_if(is_3d, Switches::IS_3D), batch.range.clone());
    }

    fn set_material(&self, call: &mut DrawCall, batch: &Batch, out: &mut Output) {
        let (surface, features, textures) =
            (&self.material(batch).surface, batch.material.features, &mut out.textures);
        call.textures[TextureSlot::Materials as usize] = textures.find(Key::Materials);
        if features.contains(Features::REMAP) {
            call.textures[TextureSlot::Ramps as usize] = textures.find(Key::Ramps);
        }
        if features.contains(Features::DISSOLVE) {
            call.bind(TextureSlot::Noise, textures.noise());
        }
        if self.host.has_scene_depth && self.settings.space == Space::Deep {
            call.switches = call.switches.with(Switches::SCENE_DEPTH);
            call.bind(TextureSlot::SceneDepth, SCENE_DEPTH);
        }
        if let Some(extension) = &surface.extension {
            call.params.extension = extension.params;
            call.bind(
                TextureSlot::Image,
                textures.image(surface.texture.image(), surface.texture.is_premultiplied()),
            );
            let slots =
                [TextureSlot::Mask, TextureSlot::Warp, TextureSlot::DissolveMap, TextureSlot::NormalMap];
            for (slot, map) in slots.into_iter().zip(&extension.maps) {
                call.textures[slot as usize] = map.as_ref().map(|map| textures.image(map, false));
            }
            return;
        }
        call.textures[TextureSlot::Builtins as usize] = textures.find(Key::Builtins);
        for (slot, feature) in
            [(TextureSlot::Image, Features::IMAGE), (TextureSlot::RawImage, Features::RAW_IMAGE)]
        {
            if let Some(image) = batch.image.as_ref().filter(|_| features.contains(feature)) {
                call.bind(slot, textures.image(image, slot == TextureSlot::RawImage));
            }
        }
    }
}
