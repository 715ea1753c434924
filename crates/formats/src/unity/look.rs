//! How a system's renderer draws its particles: their geometry, size and rotation.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec2, DVec3, DVec4, Vec3Swizzles};
use serde_json::Value;
use sparkloom_core::model::{
    Blend, Emitter, Facing, Flip, GeometryKind, Lighting, MaterialKind, Orientation, Playback, Range,
    RingGeometry, Spark, SphereGeometry, Track, Tumble,
};

use super::curves::{self, Colors};
use super::extent::{self, Extent};
use super::material::{self, Material};
use super::system::{System, steady};
use super::tree::{FLIP_TURNS, FLIP_Z};
use super::yaml::Read;
use super::{color, mesh, texture};
use crate::error::Fault;
use crate::import::hierarchy::vector;
use crate::import::{InputFile, looks, mirror, tracks};
use crate::report::Notes;

/// The values of `m_RenderMode`.
const STRETCHED: u32 = 1;
const ON_THE_GROUND: u32 = 2;
const UPRIGHT: u32 = 3;
const MESH: u32 = 4;
const NONE: u32 = 5;

pub(super) fn draws_particles(renderer: &Value) -> bool {
    renderer["m_Enabled"].is_on(false) && renderer["m_RenderMode"].whole(0) != NONE
}

pub(super) struct LookImporter<'a, 'b, 'c> {
    pub(super) system: &'a System<'a>,
    /// How the emitter's own group is turned.
    pub(super) group: DQuat,
    /// How fast the system's time runs. The emitter's motion already has it.
    pub(super) pace: f64,
    pub(super) emitter: &'a mut Emitter,
    pub(super) source: &'a mut InputFile<'b>,
    pub(super) notes: &'a mut Notes<'c>,
}

impl LookImporter<'_, '_, '_> {
    pub(super) fn import(&mut self) {
        let (system, renderer) = (self.system, self.system.node.renderer);
        let trails = system.module("Trail").filter(|_| renderer["m_Enabled"].is_on(false));
        let is_drawn = draws_particles(renderer);
        let mut material =
            |index: usize| material::of(&renderer["m_Materials"][index], system.assets, self.notes);
        let (own, of_trails) = (is_drawn.then(|| material(0)), trails.map(|_| material(1)));
        self.emitter.by_speed = color::by_speed(system, self.pace, self.notes);
        let Some(first) = own.as_ref().or(of_trails.as_ref()) else { return self.unseen() };
        self.emitter.look.blend = first.blend.unwrap_or(Blend::Alpha);
        self.emitter.look.soft = first.soft;
        // A trail with no particle of its own can take all of its colour over life.
        let over_life = Colors::of(
            trails.filter(|_| !is_drawn).map_or(&Value::Null, |trails| &trails["colorOverLifetime"]),
        );
        color::apply(
            system,
            |t| first.tint * over_life.mean_at(t),
            first.blend.is_some() || first.cutoff.is_some(),
            self.emitter,
            self.notes,
        );
        if let Some(own) = &own {
            self.particles(own);
        } else {
            [self.emitter.size, ..] = self.size();
        }
        if let (Some(module), Some(of_trails)) = (trails, &of_trails) {
            self.trails(module, of_trails, own.as_ref());
        }
        self.notes.dropped_if(
            system.module("CustomData").is_some(),
            "CustomDataModule",
            "custom data is only for shaders, which are not run",
        );
    }

    /// A system that draws nothing is kept for its sub-emitters, or for its lights.
    fn unseen(&mut self) {
        [self.emitter.size, ..] = self.size();
        let has_lights = self.system.module("Lights").is_some();
        color::apply(
            self.system,
            |_| DVec4::ONE.with_w(if has_lights { 0.1 } else { 0.0 }),
            true,
            self.emitter,
            self.notes,
        );
        if has_lights {
            self.emitter.look.blend = Blend::Add;
            self.notes.approximated(
                "m_RenderMode",
                "the system draws only lights, so a faint soft dot marks each light",
            );
        }
    }

    fn particles(&mut self, material: &Material) {
        let (system, renderer) = (self.system, self.system.node.renderer);
        let (look, textures) = (&mut self.emitter.look, &mut self.source.textures);
        texture::apply(material, look, system.assets, textures, self.notes);
        let sheet = system.module("UV");
        if let Some(module) = sheet {
            texture::flipbook(module, look, system.assets, textures, self.notes);
        } else {
            texture::layers(material, look, system.assets);
        }
        if let Some(book) = &mut look.flipbook {
            book.smooth = material.blends_cells;
            if book.play == Playback::Rate {
                book.fps = book.fps.map(|fps| fps * self.pace);
            }
        }
        (look.cutoff, look.sorted, look.newest_behind) =
            (material.cutoff, renderer["m_SortMode"].whole(0) == 1, renderer["m_SortMode"].whole(0) == 2);
        let old_flip = DVec3::from(
            ["flipU", "flipV", ""].map(|key| sheet.map_or(0.0, |module| module[key].number(0.0))),
        );
        let flip = renderer["m_Flip"].vector(old_flip);
        look.flip =
            (flip.truncate() != DVec2::ZERO).then(|| Flip { x: flip.x, y: flip.y, ..Flip::default() });
        self.notes.dropped_if(
            renderer["m_MinParticleSize"].number(0.0) > 0.0,
            "m_MinParticleSize",
            "particles shrink with distance, with no minimum size",
        );

        let mode = renderer["m_RenderMode"].whole(0);
        let (unit, turn) = if mode == MESH { self.mesh(material) } else { (DVec2::ONE, DQuat::IDENTITY) };
        let pivot = turn.inverse() * (renderer["m_Pivot"].vector(DVec3::ZERO) * FLIP_Z);
        self.notes.dropped_if(pivot.z.abs() > 0.01, "m_Pivot", "the pivot's z offset is ignored");
        self.emitter.look.pivot = (DVec2::from(self.emitter.look.pivot) - pivot.truncate()).to_array();
        let [width, height, depth] = self.size();
        looks::set_depth(
            &mut self.emitter.look,
            [&width, &depth],
            &mut self.source.models,
            "startSizeZ",
            self.notes,
        );
        let mut size = [tracks::scaled(&width, unit.x), tracks::scaled(&height, unit.y)];
        if mode == STRETCHED {
            size = self.stretch(size);
        } else {
            self.turn(mode == MESH);
            self.face(mode, turn);
        }
        looks::set_size(self.emitter, size, self.source, "startSize", self.notes);
        mirror::flip_negative_sizes(self.emitter, self.notes);
        if material.is_lit {
            let is_flat = self.emitter.look.geometry.is_flat();
            self.emitter.look.light = (!is_flat).then(Lighting::default);
            let stand_in =
                if is_flat { "here it is drawn unlit" } else { "here one fixed light is used instead" };
            self.notes.approximated("m_Shader", format!("the material is lit by the scene; {stand_in}"));
        }
    }

    /// Sets the geometry. Gives its size, and what turns it into the mesh as Unity has it.
    fn mesh(&mut self, material: &Material) -> (DVec2, DQuat) {
        let (renderer, look) = (self.system.node.renderer, &mut self.emitter.look);
        let has_more =
            ["m_Mesh1", "m_Mesh2", "m_Mesh3"].iter().any(|key| renderer[key].reference().is_some());
        self.notes.dropped_if(has_more, "m_Mesh1", "every particle uses the first mesh");
        look.geometry.opaque = Some(material.blend.is_none());
        let ball = GeometryKind::Sphere(SphereGeometry::default());
        let built_in = renderer["m_Mesh"].reference().filter(|mesh| mesh.is_built_in()).map(|mesh| mesh.id);
        match built_in {
            Some(mesh::QUAD) => return (DVec2::ONE, DQuat::IDENTITY),
            Some(mesh::PLANE) => return (DVec2::splat(10.0), DQuat::from_rotation_x(-FRAC_PI_2)),
            Some(mesh::SPHERE) => look.geometry.kind = ball,
            _ => match mesh::obj(&renderer["m_Mesh"], self.system.assets)
                .and_then(|(name, text)| self.source.models.apply_to_look(look, &name, &text))
            {
                // Unity mirrors a file's x, and its z is mirrored here.
                Ok(size) => {
                    return (
                        size,
                        if built_in.is_some() { DQuat::IDENTITY } else { DQuat::from_rotation_y(PI) },
                    );
                }
                Err(Fault(cause)) => return self.fallback_geometry(material, &cause),
            },
        }
        (DVec2::ONE, DQuat::IDENTITY)
    }

    /// A quad or a ring for a mesh that is flat, and a sphere for one that is not. Gives what [`Self::mesh`] does.
    fn fallback_geometry(&mut self, material: &Material, cause: &str) -> (DVec2, DQuat) {
        let reference = self.system.node.renderer["m_Mesh"].reference();
        let measured = reference.and_then(|mesh| extent::of(mesh.guid, self.system.assets));
        let own = measured.unwrap_or(Extent {
            size: DVec3::new(1.0, 1.0, f64::from(material.blend.is_none())),
            ring: None,
        });
        let (size, kind) = (own.size, &mut self.emitter.look.geometry.kind);
        *kind = match own.ring {
            _ if !own.is_flat() => GeometryKind::Sphere(SphereGeometry::default()),
            Some(inner) => {
                GeometryKind::Ring(RingGeometry { inner: Track::fixed(inner), ..RingGeometry::default() })
            }
            None => GeometryKind::Quad,
        };
        let how_large = if measured.is_some() { "of its size" } else { "a metre wide" };
        self.notes.approximated("m_Mesh", format!("{cause}; a {} {how_large} is used instead", kind.name()));
        match size.min_position() {
            _ if !own.is_flat() => (DVec2::splat(size.element_sum() / 3.0), DQuat::IDENTITY),
            0 => (size.zy(), DQuat::from_rotation_y(FRAC_PI_2)),
            1 => (size.xz(), DQuat::from_rotation_x(-FRAC_PI_2)),
            _ => (size.xy(), DQuat::IDENTITY),
        }
    }

    /// A particle's width, height and depth over its life.
    fn size(&mut self) -> [Track; 3] {
        let (system, over_life) = (self.system, self.system.module("Size"));
        let width = system.at_birth("startSize", 1.0, "size", self.emitter);
        let is_3d = system.initial()["size3D"].is_on(false);
        let [height, depth] = ["startSizeY", "startSizeZ"]
            .map(|key| if is_3d { system.at_birth(key, 1.0, "size", self.emitter) } else { width });
        let has_axes = over_life.is_some_and(|module| module["separateAxes"].is_on(false));
        let [y, z] = if has_axes { ["y", "z"] } else { ["curve"; 2] };
        let scale = system.scale;
        [(width, "curve", scale.x), (height, y, scale.y), (depth, z, scale.z)].map(|(start, key, scale)| {
            let factor = over_life.map_or(Track::fixed(1.0), |module| curves::track(&module[key], 1.0));
            tracks::product(&tracks::scaled(&start.into(), scale.abs()), &factor)
        })
    }

    /// A stretched billboard trails behind its particle, with the left edge of its image leading. Gives its length and width.
    fn stretch(&mut self, [width, height]: [Track; 2]) -> [Track; 2] {
        let (renderer, emitter) = (self.system.node.renderer, &mut *self.emitter);
        let (by_size, by_speed) =
            (renderer["m_LengthScale"].number(2.0), renderer["m_VelocityScale"].number(0.0) / self.pace);
        let length = tracks::scaled(&height, by_size.abs());
        emitter.look.facing = Facing::Velocity;
        emitter.rotation =
            Track::fixed(if by_size < 0.0 || (by_size == 0.0 && by_speed < 0.0) { 0.0 } else { 180.0 });
        if by_speed == 0.0 {
            emitter.look.pivot[0] -= 0.5;
            return [length, width];
        }
        self.notes.approximated(
            "m_VelocityScale",
            "the length is the greater of the size-based and speed-based lengths, and matches their sum \
             at a typical speed",
        );
        let falling = emitter.gravity.y.mean().abs() * emitter.life.mean() / 2.0;
        let speed = emitter.speed.mean_at(0.0).abs().hypot(falling);
        let extra = if speed > 0.0 { (tracks::mean(&length) / speed).min(by_speed.abs()) } else { 0.0 };
        emitter.look.material =
            MaterialKind::Spark(Spark { stretch: by_speed.abs() + extra, gain: 1.0, ..Spark::default() })
                .into();
        if by_size.abs() <= 1.0 { [width.clone(), width] } else { [length, width] }
    }

    /// Unity's angles are in radians, and a billboard's is clockwise.
    fn turn(&mut self, is_mesh: bool) {
        let (system, life) = (self.system, self.emitter.life.mean());
        let (initial, over_life) = (system.initial(), system.module("Rotation"));
        let has_axes = [
            initial["rotation3D"].is_on(false),
            over_life.is_some_and(|module| module["separateAxes"].is_on(false)),
        ];
        let is_two_way = initial["randomizeRotationDirection"].number(0.0) >= 0.25;
        let signs = FLIP_TURNS.with_z(if is_mesh { 1.0 } else { -1.0 });
        let [x, y, z] =
            [("X", "x", 0), ("Y", "y", 1), ("", "curve", 2)].map(|(start_key, rate_key, axis)| {
                let read = |value: &Value, is_used: bool, factor: f64| {
                    let own = tracks::scaled(
                        &curves::track(value, 0.0),
                        if is_used || axis == 2 { signs[axis] * factor.to_degrees() } else { 0.0 },
                    );
                    let reach = own.start.from.abs().max(own.start.to.abs());
                    if is_two_way { Track { start: Range::new(-reach, reach), ..own } } else { own }
                };
                let start = Track::from(steady(&read(
                    &initial[format!("startRotation{start_key}")],
                    has_axes[0],
                    1.0,
                )));
                let rate =
                    read(over_life.map_or(&Value::Null, |module| &module[rate_key]), has_axes[1], self.pace);
                match rate.as_range() {
                    Some(steady) => (start, steady),
                    None => (tracks::turned_by(start, tracks::integral(&rate, life)), Range::fixed(0.0)),
                }
            });
        let emitter = &mut *self.emitter;
        (emitter.rotation, emitter.spin) = z;
        emitter.tumble =
            Some(Tumble { x: x.1, y: y.1, ..Tumble::default() }).filter(|own| *own != Tumble::default());
        emitter.orientation = Some(Orientation { x: x.0, y: y.0, ..Orientation::default() })
            .filter(|own| *own != Orientation::default());
        let is_steady = curves::track(&initial["startRotation"], 0.0).is_steady();
        self.notes.approximated_if(!is_steady, "startRotation", "the average of its curve is used");
        let turns = emitter.spin != 0.0.into() || !emitter.rotation.is_zero();
        self.notes.approximated_if(
            is_two_way && turns,
            "randomizeRotationDirection",
            "angles and rotation speeds are picked uniformly across both directions",
        );
    }

    /// `turn` is the mesh's own.
    fn face(&mut self, mode: u32, turn: DQuat) {
        let (system, is_flat) = (self.system, self.emitter.look.geometry.is_flat());
        // A file from before meshes had an alignment draws them in the system's axes.
        let alignment = system.node.renderer["m_RenderAlignment"].whole(if mode == MESH { 2 } else { 0 });
        match (mode, alignment) {
            (ON_THE_GROUND, _) => looks::orient(self.emitter, DQuat::from_rotation_x(-FRAC_PI_2), self.group),
            (UPRIGHT, _) => {
                (self.emitter.look.facing, self.emitter.look.axis) =
                    (Facing::Axis, vector(looks::rounded(self.group.inverse() * DVec3::Y)));
            }
            (_, 1) => looks::orient(self.emitter, turn, self.group),
            (_, 2) => looks::orient(self.emitter, system.rotation * turn, self.group),
            (_, 4) if is_flat => {
                self.notes.approximated(
                    "m_RenderAlignment",
                    "the quad lies along its velocity, and does not face it",
                );
                self.emitter.look.facing = Facing::Velocity;
            }
            _ if is_flat => {}
            (_, 4) => looks::lead_with(self.emitter, DQuat::from_rotation_y(-FRAC_PI_2) * turn),
            _ => {
                let is_ball = matches!(self.emitter.look.geometry.kind, GeometryKind::Sphere(_));
                self.notes.approximated_if(!is_ball, "m_RenderAlignment", "only a quad can face the camera");
                looks::orient(self.emitter, turn, self.group);
            }
        }
    }
}
