//! How particles are born, move and change: a CPU node's own properties, or a GPU node's material.

use glam::DVec3;
use sparkloom_core::model::{Align, Color, Emitter, Range, Rgb};

use super::Kind;
use super::damping::Damped;
use super::scene::{Properties, Scene, packed};
use crate::curve;
use crate::export::Layer;
use crate::export::launch::Area;
use crate::export::literal::mirrored;
use crate::export::profile::{self, Profile};
use crate::report::Notes;

struct Process<'a> {
    kind: Kind,
    scene: &'a mut Scene,
    properties: Properties,
}

pub(super) fn properties(layer: &Layer, kind: Kind, scene: &mut Scene, notes: &mut Notes<'_>) -> Properties {
    let emitter = &layer.emitter;
    let mut process = Process { kind, scene, properties: Properties::default() };
    process.properties.number("lifetime_randomness", 1.0 - emitter.life.min() / emitter.life.max());
    if kind.is_gpu {
        process.properties.set("particle_flag_disable_z", !kind.is_deep);
    }
    process.launch(layer, notes);
    process.motion(emitter, notes);
    process.turning(emitter, notes);
    layer.note_alignment(notes);
    process.size(layer, notes);
    process.color(emitter, notes);
    let cycles = layer.cycles(notes);
    if let Some(book) = &emitter.look.flipbook {
        process.range("anim_speed", cycles.into());
        process.range(
            "anim_offset",
            Range::new(0.0, if book.random_start || layer.picks_cell() { 0.999 } else { 0.0 }),
        );
    }
    process.properties
}

impl Process<'_> {
    /// In Godot's 2D, +y is down.
    fn to_engine(&self, vector: DVec3) -> DVec3 {
        if self.kind.is_deep { vector } else { DVec3::new(vector.x, -vector.y, 0.0) }
    }

    fn dimensions(&self) -> usize {
        if self.kind.is_deep || self.kind.is_gpu { 3 } else { 2 }
    }

    fn vector(&mut self, key: &str, vector: DVec3) {
        let count = self.dimensions();
        self.properties
            .set(key, packed(&format!("Vector{count}"), vector.to_array().into_iter().take(count)));
    }

    fn vectors(&mut self, [key, texture_key]: [&str; 2], vectors: impl Iterator<Item = DVec3>) {
        let vectors: Vec<_> = vectors.map(|vector| self.to_engine(vector)).collect();
        if self.kind.is_gpu {
            self.properties.set(texture_key, self.scene.vector_texture(&vectors));
        } else {
            let count = self.dimensions();
            let numbers = vectors.iter().flat_map(|vector| vector.to_array().into_iter().take(count));
            self.properties.set(
                key,
                packed(&format!("PackedVector{count}Array"), numbers.map(|x| (x * 1e3).round() / 1e3)),
            );
        }
    }

    fn range(&mut self, name: &str, range: Range) {
        if range != 0.0.into() || name.starts_with("scale") {
            self.properties
                .number(&format!("{name}_min"), range.min())
                .number(&format!("{name}_max"), range.max());
        }
    }

    /// The GPU reads curves and gradients from textures.
    fn ramp(&mut self, key: &str, resource: String, [texture, property]: [&'static str; 2]) {
        let wrapped = self
            .kind
            .is_gpu
            .then(|| self.scene.resource(texture, Properties::default().set(property, &resource)));
        self.properties.set(key, wrapped.unwrap_or(resource));
    }

    /// A range times a curve whose greatest value is 1.
    fn shaped(&mut self, name: &str, spread: Range, points: &[(f64, f64)]) {
        let peak = points.iter().fold(0.0, |peak, point| point.1.max(peak));
        self.range(name, spread.map(|factor| factor * peak));
        if peak > 0.0 && points.iter().any(|point| point.1 != peak) {
            let curve = self
                .scene
                .curve(&points.iter().map(|&(t, value)| (t, value.max(0.0) / peak)).collect::<Vec<_>>());
            self.ramp(&format!("{name}_curve"), curve, ["CurveTexture", "curve"]);
        }
    }

    fn launch(&mut self, layer: &Layer, notes: &mut Notes<'_>) {
        let launch = &layer.launch;
        layer.note_points(notes);
        launch.note_random_order(notes);
        match launch.area {
            Area::Box { size: DVec3::ZERO, .. } => {}
            Area::Box { size, rotation: 0.0 } => {
                self.properties.set("emission_shape", 3);
                self.vector(
                    if self.dimensions() == 3 { "emission_box_extents" } else { "emission_rect_extents" },
                    size / 2.0,
                );
            }
            _ => {
                let points = launch.points();
                self.properties.set("emission_shape", if launch.is_relative { 5 } else { 4 });
                self.vectors(
                    ["emission_points", "emission_point_texture"],
                    points.iter().map(|point| point.place),
                );
                if launch.is_relative {
                    self.vectors(
                        ["emission_normals", "emission_normal_texture"],
                        points.iter().map(|point| point.out),
                    );
                }
                if self.kind.is_gpu {
                    self.properties.set("emission_point_count", points.len());
                }
            }
        }
        // A point's normal takes the place of this axis.
        let along_normal = if self.kind.is_deep { DVec3::Z } else { DVec3::X };
        self.vector(
            "direction",
            if launch.is_relative { along_normal } else { self.to_engine(launch.direction) },
        );
        // In 3D the spread is a pyramid, which holds more than the cone that fits in it.
        let half = launch.half_angle();
        self.properties.number("spread", if self.kind.is_deep && half < 120.0 { half * 0.87 } else { half });
    }

    fn motion(&mut self, emitter: &Emitter, notes: &mut Notes<'_>) {
        let gravity = self.to_engine(emitter.gravity.axes().map(Range::mean).into());
        let damped = (!emitter.drag.is_zero()).then(|| Damped::fit(emitter));
        self.vector("gravity", gravity * damped.as_ref().map_or(1.0, |damped| damped.weight));
        self.range("initial_velocity", damped.as_ref().map_or(emitter.speed.at(0.0), |damped| damped.speed));
        if let Some(damped) = damped {
            notes.approximated(
                "drag",
                "it becomes damping, tuned with the speed and gravity to follow the same paths",
            );
            self.shaped(
                "damping",
                1.0.into(),
                &curve::trace_one(&[], |t| damped.at(t * emitter.life.mean())),
            );
        }
        self.range("radial_accel", emitter.radial.at(0.0));
        self.range("tangential_accel", mirrored(emitter.tangential.at(0.0)));
    }

    fn turning(&mut self, emitter: &Emitter, notes: &mut Notes<'_>) {
        let (angle, spin) = profile::turning(emitter, notes);
        if emitter.align == Align::None {
            self.range("angle", angle);
            self.range("angular_velocity", spin);
            return;
        }
        self.properties.set("particle_flag_align_y", true);

        for (field, range) in [("rotation", angle), ("spin", emitter.spin)] {
            notes.dropped_if(
                range != 0.0.into(),
                field,
                "an aligned sprite points exactly along its velocity",
            );
        }
    }

    fn size(&mut self, layer: &Layer, notes: &mut Notes<'_>) {
        let size = Profile::noted(&layer.emitter.size, "size", notes);
        // A 3D quad is a metre wide; a 2D one is as wide as its image.
        let unit = if self.kind.is_deep { 1.0 } else { layer.sprite.width() };
        self.shaped(
            if self.kind.is_gpu { "scale" } else { "scale_amount" },
            size.spread.map(|x| x / unit),
            &size.points,
        );
    }

    /// One gradient runs over life, and each particle is multiplied by one draw from another.
    fn color(&mut self, emitter: &Emitter, notes: &mut Notes<'_>) {
        let opaque = |color: Rgb| {
            let [r, g, b] = color.to_unit();
            [r, g, b, 1.0]
        };
        let first = &emitter.color.keys[0].1;
        let is_kept = emitter.color.keys.iter().all(|key| key.1 == *first);
        let (mut gradient, mut most_alpha) = (profile::gradient_points(&emitter.color.mean()), 1.0);
        let draws: Option<curve::Points<4>> = match first {
            Color::Pick(colors) if is_kept => Some(
                colors
                    .iter()
                    .enumerate()
                    .map(|(i, &color)| (i as f64 / colors.len() as f64, opaque(color)))
                    .collect(),
            ),
            &(Color::Between(a, b) | Color::Channels(a, b)) if is_kept => {
                notes.approximated_if(
                    matches!(first, Color::Channels(..)),
                    "color",
                    "the colour's channels vary together, not separately",
                );
                Some(vec![(0.0, opaque(a)), (1.0, opaque(b))])
            }
            _ => None,
        };
        let draws = if draws.is_some() {
            gradient = vec![(0.0, [1.0; 3])];
            profile::note_average_alpha(emitter, notes);
            draws
        } else {
            notes.approximated_if(
                profile::is_random(&emitter.color),
                "color",
                "every particle has the average colour",
            );
            let spread = Profile::noted(&emitter.alpha, "alpha", notes).spread;
            most_alpha = spread.max();
            (!spread.is_fixed())
                .then(|| vec![(0.0, [1.0, 1.0, 1.0, spread.min() / most_alpha]), (1.0, [1.0; 4])])
        };
        if let Some(draws) = draws {
            let ramp = self.scene.gradient(&draws, matches!(first, Color::Pick(_)) && is_kept);
            self.ramp("color_initial_ramp", ramp, ["GradientTexture1D", "gradient"]);
        }
        let corners: Vec<_> =
            gradient.iter().map(|point| point.0).chain(curve::corners(&emitter.alpha)).collect();
        let over_life = curve::trace(&corners, |t| {
            let [r, g, b] = curve::at(&gradient, t);
            [r, g, b, (emitter.alpha.mean_at(t) * most_alpha).clamp(0.0, 1.0)]
        });
        let ramp = self.scene.gradient(&over_life, false);
        self.ramp("color_ramp", ramp, ["GradientTexture1D", "gradient"]);
    }
}
