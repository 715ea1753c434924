//! One particle node, whichever of the eight classes it is.

use std::rc::Rc;

use glam::DVec3;
use sparkloom_core::TICKS_PER_SECOND;
use sparkloom_core::model::{Range, Space, Track};

use super::value::Resource;
use super::{Scene, curves};
use crate::import::hierarchy::Pose;
use crate::import::tracks::{self, ordered};
use crate::import::{MAX_UNKNOWN_KEYS, UNKNOWN_KEY, text};
use crate::report::Notes;

/// How the names of a process material's properties begin.
const KNOWN: &str = "resource_ metadata/ __meta__ script render_priority next_pass lifetime_ particle_flag_ flag_ emission_ \
    angle angular_velocity direction spread flatness gravity initial_velocity inherit_velocity_ratio velocity_ orbit_velocity \
    radial_ linear_accel tangential_accel damping attractor_ scale color alpha_curve hue_variation anim_ turbulence_ collision_ \
    sub_emitter_ trail_";

pub(super) struct System<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) index: usize,
    pub(super) node: &'a Resource,
    /// Where its motion is set: a GPU node's material, or a CPU node itself.
    pub(super) process: Rc<Resource>,
    pub(super) is_gpu: bool,
    /// How it stands in its group. The group has its rotation; its scale goes into the emitter's own settings.
    pub(super) pose: Pose,
}

/// Whether a class is a particle node, and if so in which space.
pub(super) fn space_of(class: &str) -> Option<Space> {
    match class {
        "GPUParticles2D" | "CPUParticles2D" | "Particles2D" => Some(Space::Flat),
        "GPUParticles3D" | "CPUParticles3D" | "Particles" | "CPUParticles" => Some(Space::Deep),
        _ => None,
    }
}

/// How many times in a second a node moves its particles.
pub(super) fn steps_per_second(node: &Resource) -> f64 {
    Some(node.number("fixed_fps", 30.0)).filter(|&steps| steps > 0.0).unwrap_or(TICKS_PER_SECOND)
}

/// A node's process settings. Where it has none that can be read, the defaults stand in.
pub(super) fn process_of(scene: &Scene<'_>, node: &Resource, notes: &mut Notes<'_>) -> Rc<Resource> {
    if node.class.starts_with("CPU") {
        return Rc::new(node.clone());
    }
    let material = scene.loader.get(node, "process_material");
    if let Some(own) = material.as_ref().filter(|own| own.class.starts_with("Particle")) {
        let is_unknown = |key: &&String| !KNOWN.split(' ').any(|start| key.starts_with(start));
        for key in own.properties.keys().filter(is_unknown).take(MAX_UNKNOWN_KEYS) {
            notes.dropped(&text::excerpt(key), UNKNOWN_KEY);
        }
        return Rc::clone(own);
    }
    let Some(shader) = material else {
        notes.approximated(
            "process_material",
            "the node has no process material, so Godot's default motion is used",
        );
        return Rc::new(Resource { is_godot_3: node.is_godot_3, ..Resource::default() });
    };
    notes.approximated(
        "process_material",
        "custom shaders are not run; only parameters named like a process material's settings are imported",
    );
    // Most such shaders began as a material, which Godot converts with these few changes of name.
    let renamed = |(key, value): (&String, _)| {
        let name = key.strip_prefix(shader.by_version("shader_parameter/", "shader_param/"))?;
        let name = name
            .replace("initial_linear_", "initial_")
            .replace("initial_angle", "angle")
            .replace("tangent_", "tangential_");
        Some((
            name.replace("color_value", "color").replace("scale_texture", "scale_curve"),
            Clone::clone(value),
        ))
    };
    let mut own =
        Resource { properties: shader.properties.iter().filter_map(renamed).collect(), ..(*shader).clone() };
    let has = |key: &str| own.properties.contains_key(key);
    let shape = if has("emission_box_extents") {
        own.by_version(3.0, 2.0)
    } else {
        f64::from(has("emission_sphere_radius"))
    };
    own.properties.insert("emission_shape".to_owned(), super::value::Value::Number(shape));
    own.properties.entry("gravity".to_owned()).or_insert(super::value::Value::Numbers([0.0; 3].into()));
    Rc::new(own)
}

impl System<'_> {
    pub(super) fn is_2d(&self) -> bool {
        self.scene.space == Space::Flat
    }

    /// Whether its particles move, turn and scale with the node.
    pub(super) fn is_local(&self) -> bool {
        self.node.is_on("local_coords", self.node.is_godot_3)
    }

    /// What the node's scale multiplies a length by, once a particle has been born.
    pub(super) fn later_scale(&self) -> DVec3 {
        if self.is_local() { self.pose.scale } else { DVec3::ONE }
    }

    pub(super) fn has_flag(&self, name: &str) -> bool {
        self.process.is_on(&format!("{}{name}", self.process.by_version("particle_flag_", "flag_")), false)
    }

    /// A 2D node takes a material that still has the default gravity for a new one, and sets it up for 2D.
    fn is_set_up_for_2d(&self) -> bool {
        self.is_gpu
            && self.is_2d()
            && !self.has_flag("disable_z")
            && self.process.get("gravity").vector().is_none()
    }

    /// Whether its particles stay in the xy plane, and turn in it.
    pub(super) fn is_planar(&self) -> bool {
        self.has_flag("disable_z") || (self.is_2d() && !self.is_gpu) || self.is_set_up_for_2d()
    }

    /// In Godot's own axes.
    pub(super) fn gravity(&self) -> DVec3 {
        let default = match (self.is_2d(), self.is_gpu) {
            (true, false) => self.process.by_version(980.0, 98.0),
            _ if self.is_set_up_for_2d() => 98.0,
            _ => -9.8,
        };
        let gravity = self.process.vector("gravity", DVec3::Y * default);
        if self.is_planar() { gravity.with_z(0.0) } else { gravity }
    }

    /// The range that a parameter is drawn from.
    pub(super) fn range(&self, name: &str, default: f64) -> Range {
        let number = |ending: &str, default: f64| self.process.number(&format!("{name}{ending}"), default);
        if self.process.is_godot_3 {
            return ordered(self.random_factor(name).map(|factor| factor * number("", default)));
        }
        // Setting the maximum below the minimum lowers that too.
        let (low, high) = (number("_min", default), self.process.get(&format!("{name}_max")).number());
        high.map_or(Range::new(low, low.max(default)), |high| Range::new(low.min(high), high))
    }

    /// A parameter over life. Its curve multiplies the draw in Godot 4, and is added before the draw in Godot 3.
    pub(super) fn track(&self, name: &str) -> Track {
        match curves::curve(self.scene.loader, &self.process, &format!("{name}_curve")) {
            Some(curve) if self.process.is_godot_3 => {
                curve.raised(self.process.number(name, 0.0)).times(self.random_factor(name))
            }
            Some(curve) => tracks::scaled(&curve.times(self.range(name, 0.0)), 1.0),
            None => self.range(name, 0.0).into(),
        }
    }

    /// What Godot 3 multiplies a parameter by.
    fn random_factor(&self, name: &str) -> Range {
        let reach = if ["angular_velocity", "hue_variation"].contains(&name) { 2.0 } else { 1.0 };
        Range::new(1.0 - reach * self.process.number(&format!("{name}_random"), 0.0), 1.0)
    }

    /// How fast its time runs. A node that is saved at a standstill is set going by a script.
    pub(super) fn speed_scale(&self) -> f64 {
        Some(self.node.number("speed_scale", 1.0)).filter(|&speed| speed >= 0.001).unwrap_or(1.0)
    }

    /// In its own seconds.
    pub(super) fn lifetime(&self) -> f64 {
        self.node.number("lifetime", 1.0).max(0.001)
    }

    pub(super) fn amount(&self) -> f64 {
        self.node.number("amount", 8.0).round().max(1.0)
    }
}
