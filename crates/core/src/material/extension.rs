//! The part of a material that plain sprites do without: uvs, further textures, toon shading, light,
//! distortion and geometry.
//!
//! A material that has one is a draw call of its own, with its own shader entry points and per-particle data.
//! So an effect that uses none of this pays nothing for it.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::style::DrawnAs;
use super::surface::Dissolve;
use super::table::{ParamLayout, params};
use super::{Features, InstanceData, Mix, Style, SurfaceData};
use crate::math::sin_cos_degrees;
use crate::model::{AlphaFrom, Blend, Builtin, GeometryKind, Look, MaterialKind, Rgb, Texture, Uv};
use crate::{Image, Model};

/// What is read outside a texture, along one axis.
pub(super) const WRAP_CLAMP: f32 = 0.0;
pub(super) const WRAP_REPEAT: f32 = 1.0;
pub(super) const WRAP_CLEAR: f32 = 2.0;

params! {
    /// An extension as numbers, for a uniform buffer. Each `_uv` is the tiling along u and v, and then a `WRAP_`
    /// code for each. Each colour is sRGB, and then an intensity.
    ExtensionParams {
        texture_uv: [f32; 4],
        mask_uv: [f32; 4],
        warp_uv: [f32; 4],
        dissolve_uv: [f32; 4],
        /// For each of those four.
        is_polar: [f32; 4],
        /// The part of each map that is used, in texels from its top left.
        mask_size: [f32; 2],
        warp_size: [f32; 2],
        dissolve_size: [f32; 2],
        normal_map_size: [f32; 2],
        warp_strength: [f32; 2],
        /// Whether the geometry has an edge at the ends of u, and of v.
        open_edges: [f32; 2],
        edge_color: [f32; 4],
        outline_color: [f32; 4],
        rim_color: [f32; 4],
        shadow_color: [f32; 3],
        softness: f32,
        /// A unit vector in the world, toward the light.
        light_direction: [f32; 3],
        edge_width: f32,
        /// The opacity at the edge of what is solid.
        cutoff: f32,
        is_alpha_from_luminance: f32,
        /// Whether the ramp gives colour as well as opacity.
        remaps_color: f32,
        rim_power: f32,
        rim_center_alpha: f32,
        /// Whether the geometry turns as its facing says.
        is_flat: f32,
        padding: [f32; 2],
    }
}

#[derive(Debug, PartialEq)]
pub struct Extension {
    pub params: ExtensionParams,
    /// The images of its mask, warp, dissolve and normal map.
    pub maps: [Option<Arc<Image>>; 4],
    /// What each instance is drawn as, unless that is a quad.
    pub mesh: Option<MeshMaterial>,
    /// The data of an average newborn, for quads that bring none.
    pub at_rest: InstanceData,
    /// Whether it does more than turn and shape the picture.
    pub(super) changes_texels: bool,
    pub(super) features: Features,
}

#[derive(Debug, PartialEq)]
pub struct MeshMaterial {
    pub model: Arc<Model>,
    pub shows_back_faces: bool,
    /// Whether its back faces must be drawn before its front faces, where no depth test tells them apart.
    pub orders_faces: bool,
    pub opacity: Opacity,
}

/// Which of a mesh's pixels write depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opacity {
    None,
    /// Those that turn out to be solid.
    Some,
    /// All, unless its particle's own alpha fades it.
    All,
}

impl Extension {
    /// `None` if the plain shader can draw this style.
    pub(super) fn new(style: &Style, dissolve: Dissolve) -> Option<Self> {
        let look = &style.look;
        let is_needed = match style.drawn_as {
            DrawnAs::Particles => false,
            DrawnAs::Strips => dissolve.is_eroded,
            DrawnAs::TurnedParticles | DrawnAs::Beams => true,
        };
        let changes_texels = has_extended_surface(look);
        (is_needed || style.model.is_some() || changes_texels).then(|| Self {
            changes_texels,
            params: extension_params(style, dissolve),
            maps: style.maps.clone(),
            mesh: style.model.as_ref().map(|model| MeshMaterial::new(style, model, dissolve)),
            at_rest: at_rest(look),
            features: features(style),
        })
    }
}

/// Every field is listed, so that a new one does not compile until someone has decided which shader draws it.
fn has_extended_surface(look: &Look) -> bool {
    let Look {
        uv,
        mask,
        warp,
        dissolve,
        remap_alpha,
        steps,
        cutoff,
        outline,
        light,
        rim,
        alpha_from,
        distortion,
        // It does nothing without a distortion.
        normal_map: _,
        // Instances are mirrored by their sizes, and strips by their uvs.
        flip: _,
        geometry: _,
        texture: _,
        blend: _,
        material: _,
        rect: _,
        pivot: _,
        flipbook: _,
        filter: _,
        erosion: _,
        remap: _,
        newest_behind: _,
        facing: _,
        axis: _,
        sorted: _,
        soft: _,
        near_fade: _,
        camera_offset: _,
        fogged: _,
        unknown: _,
    } = look;
    let options = [
        uv.is_some(),
        mask.is_some(),
        warp.is_some(),
        dissolve.is_some(),
        remap_alpha.is_some(),
        steps.is_some(),
        cutoff.is_some(),
        outline.is_some(),
        light.is_some(),
        rim.is_some(),
    ];
    options.contains(&true) || *alpha_from != AlphaFrom::Alpha || !distortion.is_zero()
}

fn features(style: &Style) -> Features {
    let (look, [mask, warp, dissolve, normal_map]) =
        (&style.look, style.maps.each_ref().map(Option::is_some));
    let repeats = look.uvs().iter().flatten().any(|uv| uv.wrap.repeats().contains(&true));
    // A model's own uvs may run past the texture.
    let is_model = matches!(look.geometry.kind, GeometryKind::Model(_));
    Features::default()
        .with_if(repeats || is_model, Features::REPEAT)
        .with_if(mask, Features::MASK)
        .with_if(warp, Features::WARP)
        .with_if(dissolve, Features::DISSOLVE_MAP)
        .with_if(normal_map, Features::NORMAL_MAP)
        .with_if(look.cutoff.is_some(), Features::CUTOFF)
        .with_if(look.outline.is_some(), Features::OUTLINE)
        .with_if(look.light.is_some(), Features::LIGHTING)
        .with_if(look.rim.is_some(), Features::RIM)
}

fn extension_params(style: &Style, noise: Dissolve) -> ExtensionParams {
    let look = &style.look;
    let kind = &look.geometry.kind;
    let usual_wrap = if matches!(kind, GeometryKind::Model(_)) { WRAP_REPEAT } else { WRAP_CLAMP };
    let [mut texture_uv, mask_uv, warp_uv, dissolve_uv] = look.uvs().map(|uv| uv_params(uv, usual_wrap));
    // Else a texture that flows along a ring or a strip would show a line of its top edge along its bottom one.
    if look.warp.is_none() && look.uv.as_ref().is_some_and(fits_once_along_v) {
        texture_uv[3] = usual_wrap;
    }
    let [mask_size, warp_size, dissolve_size, normal_map_size] = map_sizes(style);
    let (light, rim) = (look.light.clone().unwrap_or_default(), look.rim.clone().unwrap_or_default());
    let edge = look.dissolve.as_ref().and_then(|dissolve| dissolve.edge.as_ref());
    let [(angle_sin, angle_cos), (tilt_sin, tilt_cos)] =
        [light.angle, light.tilt].map(|x| sin_cos_degrees(x as f32));
    let is_arc = (look.geometry.arc.to - look.geometry.arc.from).abs() < 360.0;
    let open_edges = match kind {
        GeometryKind::Quad => [true, true],
        GeometryKind::Ring(_) | GeometryKind::Cylinder(_) => [is_arc, true],
        GeometryKind::Sphere(_) | GeometryKind::Model(_) => [false, false],
    };
    ExtensionParams {
        texture_uv,
        mask_uv,
        warp_uv,
        dissolve_uv,
        is_polar: look.uvs().map(|uv| uv.is_some_and(|uv| uv.polar).into()),
        mask_size,
        warp_size,
        dissolve_size,
        normal_map_size,
        warp_strength: look.warp.as_ref().map_or([0.0; 2], |warp| warp.strength.map(|x| x as f32)),
        open_edges: open_edges.map(f32::from),
        edge_color: edge.map_or([0.0; 4], |edge| lit(edge.color, edge.intensity)),
        outline_color: look.outline.as_ref().map_or([0.0; 4], |outline| lit(outline.color, 1.0)),
        rim_color: lit(rim.color, rim.intensity),
        shadow_color: light.shadow.to_unit_f32(),
        softness: look.dissolve.as_ref().map_or(noise.softness(), |dissolve| dissolve.softness as f32),
        light_direction: Vec3::new(angle_cos * tilt_cos, angle_sin * tilt_cos, tilt_sin).into(),
        edge_width: edge.map_or(0.0, |edge| edge.width as f32),
        cutoff: look.cutoff.map_or(0.5, |cutoff| cutoff as f32),
        is_alpha_from_luminance: (look.alpha_from == AlphaFrom::Luminance).into(),
        remaps_color: look.remap.is_some().into(),
        rim_power: rim.power as f32,
        rim_center_alpha: rim.center_alpha as f32,
        is_flat: look.geometry.is_flat().into(),
        padding: [0.0; 2],
    }
}

fn uv_params(uv: Option<&Uv>, usual_wrap: f32) -> [f32; 4] {
    let Some(uv) = uv else { return [1.0, 1.0, usual_wrap, usual_wrap] };
    let [wrap_u, wrap_v] = uv.wrap.repeats().map(|repeats| if repeats { WRAP_REPEAT } else { WRAP_CLEAR });
    [uv.tiling[0] as f32, uv.tiling[1] as f32, wrap_u, wrap_v]
}

fn fits_once_along_v(uv: &Uv) -> bool {
    let is_moved = uv.scroll[1] != 0.0
        || uv.offset.as_ref().is_some_and(|offset| !offset.y.is_zero())
        || (uv.random_start && uv.wrap.repeats()[1]);
    uv.tiling[1] == 1.0 && !uv.polar && !is_moved
}

/// Of a built-in or procedural texture with several cells, a map uses the first.
fn map_sizes(style: &Style) -> [[f32; 2]; 4] {
    std::array::from_fn(|index| {
        let [columns, rows] = style.map_grids[index];
        let size = |image: &Arc<Image>| [(image.width() / columns) as f32, (image.height() / rows) as f32];
        style.maps[index].as_ref().map_or([1.0; 2], size)
    })
}

fn lit(color: Rgb, intensity: f64) -> [f32; 4] {
    Vec3::from(color.to_unit_f32()).extend(intensity as f32).into()
}

fn at_rest(look: &Look) -> InstanceData {
    let offset = |uv: Option<&Uv>| {
        let offset = uv.and_then(|uv| uv.offset.as_ref());
        offset.map_or([0.0; 2], |offset| [&offset.x, &offset.y].map(|track| track.mean_at(0.0) as f32))
    };
    let surface = SurfaceData {
        uv_offsets: look.uvs().map(offset),
        distortion: look.distortion.mean_at(0.0) as f32,
        outline: look.outline.as_ref().map_or(0.0, |outline| outline.width as f32),
    };
    let inner =
        if let GeometryKind::Ring(ring) = &look.geometry.kind { ring.inner.mean_at(0.0) } else { 0.0 };
    InstanceData { surface, inner: inner.clamp(0.0, 1.0) as f32, ..InstanceData::NEUTRAL }
}

impl MeshMaterial {
    fn new(style: &Style, model: &Arc<Model>, dissolve: Dissolve) -> Self {
        let (look, geometry) = (&style.look, &style.look.geometry);
        let covers = style.mix() == Mix::Over && look.blend != Blend::Add;
        let is_plain = look.texture == Texture::Builtin(Builtin::Square)
            && look.material.kind == MaterialKind::Sprite
            && model.is_opaque
            && matches!(geometry.kind, GeometryKind::Sphere(_) | GeometryKind::Model(_))
            && !dissolve.is_eroded
            && look.uv.is_none()
            && look.mask.is_none()
            && look.remap_alpha.is_none()
            && look.rim.as_ref().is_none_or(|rim| rim.center_alpha == 1.0)
            && look.soft + look.near_fade == 0.0;
        let is_opaque = covers && geometry.opaque.unwrap_or(matches!(geometry.kind, GeometryKind::Model(_)));
        Self {
            model: Arc::clone(model),
            shows_back_faces: geometry.back_faces,
            orders_faces: (covers || style.mix() == Mix::Distort) && !geometry.is_flat(),
            opacity: match (is_opaque, is_plain) {
                (false, _) => Opacity::None,
                (true, false) => Opacity::Some,
                (true, true) => Opacity::All,
            },
        }
    }
}
