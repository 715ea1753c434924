//! How a node draws its particles: their texture, size, rotation and facing.

use std::convert::identity;
use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3, DVec4, Vec2Swizzles, Vec4Swizzles};
use sparkloom_core::model::{
    Align, Builtin, BySpeed, ColorSpace, Emitter, Facing, Filter, Flip, GeometryKind, Keys, Lighting,
    Orientation, ParticleGeometry, Range, SphereGeometry, Strip, Texture, Track, Trail, Tumble, Uv, UvOffset,
};

use super::color::{self, Shading};
use super::mesh::{self, Mesh};
use super::system::System;
use super::value::{Resource, Value};
use super::{curves, material, motion, texture};
use crate::error::Fault;
use crate::import::hierarchy::{euler, vector};
use crate::import::looks::{self, Cells};
use crate::import::textures::{self, FALLBACK_TEXTURE};
use crate::import::{InputFile, color_spaces, mirror, tracks};
use crate::report::Notes;
use crate::{curve, pixels};

/// The width in pixels of a 2D texture that cannot be had.
const FALLBACK_SIDE: f64 = 32.0;
/// The values of `billboard_mode`.
const UPRIGHT: u32 = 2;
const PARTICLE: u32 = 3;

pub(super) struct LookImporter<'a, 'b, 'c> {
    pub(super) system: &'a System<'a>,
    pub(super) emitter: &'a mut Emitter,
    pub(super) source: &'a mut InputFile<'b>,
    pub(super) notes: &'a mut Notes<'c>,
}

impl LookImporter<'_, '_, '_> {
    pub(super) fn sprite(&mut self) {
        let (system, scene) = (self.system, self.system.scene);
        let lineage = || scene.tree.lineage(system.index).map(|node| scene.tree.settings(node));
        let owner = lineage().find(|node| !node.is_on("use_parent_material", false)).unwrap_or(system.node);
        let material = material::standard(scene.loader.get(owner, "material"), scene.loader, self.notes);
        self.emitter.look.blend = material::blend(&material);
        // A node's filters count from 1, as 0 is its parent's. Both in that list and in the project's, every other one is nearest.
        let is_nearest =
            lineage().map(|node| node.whole("texture_filter", 0)).find(|&filter| filter > 0).map_or_else(
                || {
                    [0, 3].contains(
                        &scene.loader.rendering.whole("textures/canvas_textures/default_texture_filter", 1),
                    )
                },
                |filter| filter % 2 == 1,
            );
        let size = self.texture(system.node.get("texture"), "texture", is_nearest, true);
        let grid =
            if material.is_on("particles_animation", false) { self.flipbook(&material) } else { DVec2::ONE };
        let scale = system.later_scale().truncate();
        self.size(size / grid, scale.abs().extend(1.0), true);
        if scale.min_element() < 0.0 {
            self.emitter.look.flip =
                Some(Flip { x: f64::from(scale.x < 0.0), y: f64::from(scale.y < 0.0), ..Flip::default() });
        }
        if system.has_flag("align_y") {
            // The sprite's bottom leads.
            (self.emitter.align, self.emitter.rotation) = (Align::Velocity, Track::fixed(90.0));
        } else if system.is_planar() {
            self.turn(motion::handedness(system));
            if !system.is_local() {
                self.emitter.rotation =
                    looks::shifted(&self.emitter.rotation, -euler(system.pose.rotation).z.to_degrees());
            }
        }
        let decode = if scene.color_space == ColorSpace::Linear { color_spaces::to_linear } else { identity };
        let shading =
            Shading { decode: Some(decode), tint: DVec4::ONE, emission: DVec3::ZERO, uses_alpha: true };
        color::apply(system, &shading, self.emitter, self.notes);
        if system.node.is_on("trail_enabled", false) {
            self.trail(Keys::default());
        }
    }

    /// `key` is the property that has the mesh.
    pub(super) fn solid(&mut self, key: &str) {
        let (system, loader) = (self.system, self.system.scene.loader);
        let resource = loader.open(system.node.get(key));
        let own = resource.clone().ok().flatten().unwrap_or_default();
        let mut has_uvs = true;
        let mesh =
            resource.and_then(|_| mesh::apply(&own, &mut self.emitter.look, loader, &mut self.source.models));
        let mesh = mesh.unwrap_or_else(|Fault(cause)| {
            if own.class.is_empty() && !matches!(system.node.get(key), Value::Resource(_)) {
                self.notes.approximated(key, "the node has no mesh, so a quad is used instead");
            } else {
                self.notes.approximated(key, format!("{cause}; a sphere a metre wide is used instead"));
                (self.emitter.look.geometry.kind, has_uvs) =
                    (GeometryKind::Sphere(SphereGeometry::default()), false);
            }
            Mesh { size: DVec2::ONE, turn: DQuat::IDENTITY }
        });
        let written = loader.get(system.node, "material_override").or_else(|| {
            loader
                .open(mesh::material_of(&own))
                .map_err(|Fault(cause)| self.notes.dropped("material", cause))
                .ok()?
        });
        let material = material::standard(written, loader, self.notes);
        self.surface(&material, has_uvs);

        let is_wrapped = !self.emitter.look.geometry.is_flat()
            && matches!(self.emitter.look.texture, Texture::File(_))
            && mesh::PRIMITIVES.contains(&own.class.as_str());
        self.notes.approximated_if(
            is_wrapped,
            key,
            "the texture is mapped onto the mesh differently than in Godot",
        );
        let is_point = own.class == "PointMesh";
        self.notes.approximated_if(is_point, key, "a point is a small quad, which shrinks with distance");
        let billboard = if is_point { 1 } else { material.whole("billboard_mode", 0) };
        let mesh = Mesh {
            size: mesh.size * if is_point { material.number("point_size", 1.0) } else { 1.0 },
            ..mesh
        };
        if billboard == PARTICLE && has_uvs {
            self.flipbook(&material);
        }
        let keeps_scale = billboard == 0 || material.is_on("billboard_keep_scale", false);
        let scale = if keeps_scale { system.later_scale().abs() } else { DVec3::ONE };
        self.size(mesh.size, scale, keeps_scale);
        self.face(billboard, &mesh);
        if system.node.is_on("trail_enabled", false) && own.class.ends_with("TrailMesh") {
            let width =
                curves::curve(loader, &own, "curve").map(|curve| tracks::mean_keys(&curve.times(1.0.into())));
            self.trail(width.unwrap_or_default());
        }
    }

    /// All that a 3D material says, but for how it faces.
    fn surface(&mut self, material: &Resource, has_uvs: bool) {
        let (system, blend) = (self.system, material::blend(material));
        let transparency = material.whole("transparency", 0);
        let fades = material.is_on("proximity_fade_enabled", false);
        // Only Forward+ fades a whole node.
        let is_linear = system.scene.color_space == ColorSpace::Linear;
        let opacity =
            if is_linear { 1.0 - system.node.number("transparency", 0.0).clamp(0.0, 1.0) } else { 1.0 };
        let uses_alpha =
            transparency > 0 || opacity < 1.0 || fades || material.whole("distance_fade_mode", 0) == 1;
        let picture = if has_uvs { material.get("albedo_texture") } else { &Value::Null };
        self.texture(
            picture,
            "albedo_texture",
            material.whole("texture_filter", 3).is_multiple_of(2),
            uses_alpha,
        );

        let look = &mut self.emitter.look;
        look.blend = blend;
        look.cutoff = (transparency == 2).then(|| material.number("alpha_scissor_threshold", 0.5));
        look.soft = if fades { material.number("proximity_fade_distance", 1.0) } else { 0.0 };
        look.near_fade = if material.whole("distance_fade_mode", 0) > 0 {
            material.number("distance_fade_max_distance", 10.0)
        } else {
            0.0
        };
        look.fogged = material.is_on("disable_fog", false).then_some(false);
        look.geometry.back_faces = material.whole("cull_mode", 0) != 0;
        look.geometry.opaque = Some(!uses_alpha || transparency == 2);
        look.sorted = system.node.whole("draw_order", 0)
            == if system.is_gpu && !system.node.is_godot_3 { 3 } else { 2 };
        look.uv = uv(material);
        let is_lit = material.whole("shading_mode", 1) != 0;
        if is_lit {
            look.light = Some(Lighting::default());
            let stand_in = if look.geometry.is_flat() {
                "here it is drawn unlit"
            } else {
                "here one fixed light is used instead"
            };
            self.notes.approximated("shading_mode", format!("the material is lit by the scene; {stand_in}"));
        }
        self.notes.dropped_if(
            material.is_on("refraction_enabled", false),
            "refraction_enabled",
            "refraction is not imported",
        );

        let from_srgb = if is_linear { color_spaces::to_linear } else { identity };
        let emission = from_srgb(material.get("emission").color().unwrap_or_default()).xyz()
            * material.number("emission_energy_multiplier", 1.0);
        let shading = Shading {
            decode: material
                .is_on("vertex_color_use_as_albedo", false)
                .then(|| if material.is_on("vertex_color_is_srgb", false) { from_srgb } else { identity }),
            tint: from_srgb(material.color("albedo_color")) * DVec4::ONE.with_w(opacity),
            emission: if is_lit && material.is_on("emission_enabled", false) {
                emission
            } else {
                DVec3::ZERO
            },
            uses_alpha,
        };
        color::apply(system, &shading, self.emitter, self.notes);
    }

    /// Gives the texture's size in pixels. With none, Godot draws one white pixel.
    fn texture(&mut self, value: &Value, field: &str, is_nearest: bool, uses_alpha: bool) -> DVec2 {
        let look = &mut self.emitter.look;
        match texture::picture(value, self.system.scene.loader, &mut self.source.textures) {
            Ok(Some(picture)) => {
                let size = pixels::size(&picture.image).map(f64::from).into();
                let image =
                    if uses_alpha { picture.image } else { self.source.textures.opaque(picture.image) };
                look.texture = self.source.textures.keep(&picture.name, image);
                look.filter =
                    if is_nearest || picture.is_unfiltered { Filter::Nearest } else { Filter::Linear };
                size
            }
            Ok(None) => {
                look.texture = Texture::Builtin(Builtin::Square);
                DVec2::ONE
            }
            Err(fault) => {
                textures::warn(&fault, field, self.notes);
                look.texture = Texture::Builtin(FALLBACK_TEXTURE);
                DVec2::splat(FALLBACK_SIDE)
            }
        }
    }

    /// Gives how many cells there are across and down.
    fn flipbook(&mut self, material: &Resource) -> DVec2 {
        if !matches!(self.emitter.look.texture, Texture::File(_)) {
            return DVec2::ONE;
        }
        let system = self.system;
        let grid =
            ["particles_anim_h_frames", "particles_anim_v_frames"].map(|key| material.whole(key, 1).max(1));
        let (speed, offset) = (
            system.track("anim_speed"),
            curves::curve(system.scene.loader, &system.process, "anim_offset_curve"),
        );
        self.notes.approximated_if(
            grid != [1, 1] && !speed.at(0.5).is_fixed(),
            "anim_speed",
            "every particle plays at the average speed",
        );
        let played = |t: f64| t * speed.mean_at(t) + offset.as_ref().map_or(0.0, |curve| curve.at(t));
        let cells = Cells {
            grid,
            start: system.range("anim_offset", 0.0),
            played,
            wraps: material.is_on("particles_anim_loop", false),
        };
        cells.apply(&mut self.emitter.look, "anim_offset", self.notes);
        grid.map(f64::from).into()
    }

    /// `base` is the width and height at a scale of 1, and `outer` is the node's own scale.
    fn size(&mut self, base: DVec2, outer: DVec3, is_scaled: bool) {
        let (system, loader) = (self.system, self.system.scene.loader);
        let (process, name) = (&system.process, if system.is_gpu { "scale" } else { "scale_amount" });
        let drawn = if process.is_godot_3 {
            // Its randomness strays toward 1.
            let scale = process.number(name, 1.0);
            Range::new(scale, scale + (1.0 - scale) * process.number(&format!("{name}_random"), 0.0))
        } else {
            system.range(name, 1.0)
        };
        let [x, y, z] = if process.is_on("split_scale", false) {
            ["scale_curve_x", "scale_curve_y", "scale_curve_z"].map(|key| curves::curve(loader, process, key))
        } else {
            curves::axes(loader, process, &format!("{name}_curve")).unwrap_or_default()
        };
        let sides = outer * base.xyx();
        let [width, height, depth] = [(x, sides.x), (y, sides.y), (z, sides.z)].map(|(curve, side)| {
            let range = tracks::ordered(drawn.map(|scale| scale * side));
            if is_scaled {
                curve.map_or(range.into(), |curve| curve.times(range))
            } else {
                Track::fixed(side)
            }
        });
        looks::set_depth(&mut self.emitter.look, [&width, &depth], &mut self.source.models, name, self.notes);
        looks::set_size(self.emitter, [width, height], self.source, name, self.notes);
        mirror::flip_negative_sizes(self.emitter, self.notes);
        if let Some(curve) = curves::curve(loader, process, "scale_over_velocity_curve").filter(|_| is_scaled)
        {
            let speeds = system.range("scale_over_velocity", 0.0).map(|speed| speed * system.speed_scale());
            let at = |share: f64| curve.at(if speeds.is_fixed() { 0.0 } else { share }).max(0.0);
            let size = Keys::through(curve::trace_one(&[], at));
            self.emitter.by_speed =
                Some(BySpeed { fast: (speeds.to - speeds.from).max(0.001), size, ..BySpeed::default() });
        }
    }

    fn turn(&mut self, sign: f64) {
        let (angle, spin) = motion::turning(self.system);
        (self.emitter.rotation, self.emitter.spin) =
            (tracks::scaled(&angle, sign), tracks::ordered(spin.map(|rate| rate * sign)));
    }

    fn face(&mut self, billboard: u32, mesh: &Mesh) {
        let system = self.system;
        let is_flat = self.emitter.look.geometry.is_flat();
        let is_ball = matches!(self.emitter.look.geometry.kind, GeometryKind::Sphere(_))
            && self.emitter.height.is_none();
        // 1 faces the camera, 2 lays y along the velocity, and 3 does both.
        let align = system.node.whole("transform_align", 0);
        let follows_velocity = billboard == 0 && (align >= 2 || system.has_flag("align_y"));
        if is_flat && follows_velocity {
            (self.emitter.look.facing, self.emitter.rotation) = (Facing::Velocity, Track::fixed(-90.0));
            self.notes.approximated_if(
                align != 3,
                "particle_flag_align_y",
                "the quad also rolls toward the camera",
            );
        } else if follows_velocity && !is_ball {
            looks::lead_with(self.emitter, DQuat::from_rotation_z(-FRAC_PI_2) * mesh.turn);
        } else if is_flat && billboard == UPRIGHT {
            self.emitter.look.facing = Facing::Axis;
            self.emitter.look.axis = vector(looks::rounded(system.pose.rotation.inverse() * DVec3::Y));
        } else if is_flat && (billboard > 0 || align == 1) {
            if billboard == PARTICLE {
                self.turn(-1.0);
            }
        } else {
            self.notes.dropped_if(
                !is_ball && (billboard > 0 || align > 0),
                "billboard_mode",
                "only a quad can face the camera",
            );
            if system.is_planar() && !follows_velocity {
                self.turn(-1.0);
            } else if system.has_flag("rotate_y") {
                let (angle, spin) = motion::turning(system);
                self.emitter.orientation =
                    Some(Orientation { y: angle, ..Orientation::default() }).filter(|own| !own.y.is_zero());
                self.emitter.tumble = (spin != 0.0.into()).then(|| Tumble { y: spin, ..Tumble::default() });
                if is_flat && (mesh.turn * DVec3::Z).y > 0.99 {
                    // A quad on the ground turns in its own plane.
                    (self.emitter.orientation, self.emitter.tumble) = (None, None);
                    self.turn(1.0);
                }
            }
            looks::orient(self.emitter, system.pose.rotation * mesh.turn, system.pose.rotation);
        }
    }

    fn trail(&mut self, width: Keys) {
        self.notes.approximated(
            "trail_enabled",
            "a trail has its particle's colour and width all along it, and faces the camera",
        );
        let mut texture = self.emitter.look.texture.clone();
        // Godot lays the image down the trail, and a strip lays it across.
        if let Some(image) = self.source.textures.kept(&texture) {
            let turned = self.source.textures.changed(&image, "turned", |image| {
                let pixel =
                    |x: u32, y: u32| pixels::pixel(image, y.into(), i64::from(image.height() - 1 - x));
                pixels::from_fn([image.height(), image.width()], pixel).map_err(Fault::of)
            });
            texture = turned.map_or(texture, |turned| self.source.textures.keep("trail", turned));
        }
        let strip = Strip { width, alpha: Keys::default(), texture, sprites: false, ..Strip::default() };
        let length = self.system.node.number("trail_lifetime", 0.3) / self.system.speed_scale();
        self.emitter.trail = Some(Trail { length, strip, ..Trail::default() });
        self.emitter.look.geometry = ParticleGeometry::default();
    }
}

/// Godot's v runs down from the top, and ours up from the bottom.
fn uv(material: &Resource) -> Option<Uv> {
    let tiling = material.vector("uv1_scale", DVec3::ONE).truncate();
    let start = material.vector("uv1_offset", DVec3::ZERO).truncate();
    let [x, y] = [-start.x, tiling.y + start.y - 1.0].map(|shift| shift.rem_euclid(1.0));
    let offset =
        (x + y > 0.0).then(|| UvOffset { x: Track::fixed(x), y: Track::fixed(y), ..UvOffset::default() });
    Some(Uv { tiling: tiling.to_array(), offset, ..Uv::default() }).filter(|own| *own != Uv::default())
}
