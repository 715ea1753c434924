//! Where a node's particles are born, and which way they set off.
//!
//! Where Godot draws from a distribution that no shape here has, an even one with the same spread takes its place.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use sparkloom_core::model::{BoxShape, Circle, Emitter, Heading, Range, Ring, Shape, ShapeKind};

use super::system::System;
use super::value::Resource;
use crate::curve;
use crate::error::{Fault, Parsed, fault};
use crate::import::hierarchy::vector;
use crate::import::models::Models;
use crate::import::{looks, tracks};
use crate::report::Notes;

/// The values of `emission_shape` in Godot 4.
const SPHERE: u32 = 1;
const SPHERE_SURFACE: u32 = 2;
const BOX: u32 = 3;
const POINTS: u32 = 4;
const DIRECTED_POINTS: u32 = 5;
const RING: u32 = 6;

fn shape_number(process: &Resource) -> u32 {
    let number = process.whole("emission_shape", 0);
    // Godot 3 has no solid sphere.
    if process.is_godot_3 && number > 0 { number.saturating_add(1) } else { number }
}

pub(super) fn shape(system: &System<'_>, emitter: &mut Emitter, models: &mut Models, notes: &mut Notes<'_>) {
    let process = &system.process;
    let is_flat = system.is_2d() || system.is_planar();
    let own_scale = process.vector("emission_shape_scale", DVec3::ONE) * system.pose.scale;
    let scale = if is_flat { own_scale.with_z(0.0) } else { own_scale };
    let round = |kind: fn(f64) -> ShapeKind, radius: f64| {
        let width = if is_flat { scale.x.abs() } else { scale.x.abs().midpoint(scale.z.abs()) };
        Shape { squash: if width > 0.0 { scale.y.abs() / width } else { 1.0 }, ..kind(radius * width).into() }
    };
    let radius = process.number("emission_sphere_radius", 1.0).abs();
    let dense_disc =
        |radius| ShapeKind::Ring(Ring { radius, inner_radius: 0.0, dense_center: true, ..Ring::default() });
    let disc = |radius| ShapeKind::Circle(Circle { radius, ..Circle::default() });
    let ball = |radius| ShapeKind::Sphere(Circle { radius, ..Circle::default() });
    let mut cloud = |points: Parsed<Vec<(DVec3, DVec3)>>| {
        let placed = |(point, normal): (DVec3, DVec3)| {
            (system.scene.y_up(point) * scale, system.scene.y_up(normal) * own_scale.signum())
        };
        let kind = points.and_then(|points| {
            models.point_cloud("points", &points.into_iter().map(placed).collect::<Vec<_>>())
        });
        kind.unwrap_or_else(|Fault(cause)| {
            notes.approximated("emission_shape", format!("{cause}; particles spawn at the node"));
            ShapeKind::Point
        })
    };
    // The mean square of a birth's distance from the centre, over that of the radius, is 1/3 in Godot's sphere and
    // 1 on its surface. Flattening keeps 2/3 of it. An even disc has 1/2, and an even ball 3/5.
    emitter.shape = match shape_number(process) {
        SPHERE if system.is_2d() && !system.is_gpu => round(dense_disc, radius),
        SPHERE if is_flat => round(dense_disc, radius * f64::sqrt(2.0 / 3.0)),
        SPHERE => round(ball, radius * f64::sqrt(5.0 / 9.0)),
        SPHERE_SURFACE if is_flat => round(disc, radius * f64::sqrt(4.0 / 3.0)),
        SPHERE_SURFACE => Shape { edge: true, ..round(ball, radius) },
        BOX => {
            let key = if system.is_2d() && !system.is_gpu {
                "emission_rect_extents"
            } else {
                "emission_box_extents"
            };
            let size = vector((process.vector(key, DVec3::ONE) * scale * 2.0).abs());
            ShapeKind::Box(BoxShape { size, ..BoxShape::default() }).into()
        }
        POINTS | DIRECTED_POINTS => cloud(points(system)).into(),
        RING => {
            let band = Band::of(system);
            band.as_ring(scale, is_flat).unwrap_or_else(|| cloud(Ok(band.points())).into())
        }
        _ => Shape::default(),
    };
    let offset = system.scene.y_up(process.vector("emission_shape_offset", DVec3::ZERO)) * system.pose.scale;
    emitter.position = vector(DVec3::from(emitter.position.to_array()) + offset);
    notes.dropped_if(
        matches!(emitter.shape.kind, ShapeKind::Model(_))
            && (process.properties.contains_key("emission_color_texture")
                || !process.get("emission_colors").numbers().is_empty()),
        "emission_colors",
        "particles do not get a colour from their spawn point",
    );
}

/// Each with its normal, in Godot's axes.
fn points(system: &System<'_>) -> Parsed<Vec<(DVec3, DVec3)>> {
    let process = &system.process;
    let list = |key: &str, texture_key: &str| -> Parsed<Vec<DVec3>> {
        let (numbers, axes) = if system.is_gpu {
            texels(system, texture_key)?
        } else {
            (process.get(key).numbers().to_vec(), system.scene.space.axes())
        };
        let count =
            if system.is_gpu { process.whole("emission_point_count", 0) as usize } else { usize::MAX };
        let vector = |own: &[f64]| DVec3::new(own[0], own[1], own.get(2).copied().unwrap_or(0.0));
        system.scene.loader.budget.spend(numbers.len() / 8)?;
        Ok(numbers.chunks_exact(axes).take(count).map(vector).filter(|vector| vector.is_finite()).collect())
    };
    let is_directed = shape_number(process) == DIRECTED_POINTS;
    let normals = if is_directed { list("emission_normals", "emission_normal_texture")? } else { Vec::new() };
    let forward = if system.is_2d() { DVec3::X } else { DVec3::Z };
    Ok(list("emission_points", "emission_point_texture")?
        .into_iter()
        .zip(normals.into_iter().chain(std::iter::repeat(forward)))
        .collect())
}

/// The numbers in a texture of floats, and how many each texel has.
fn texels(system: &System<'_>, key: &str) -> Parsed<(Vec<f64>, usize)> {
    let loader = system.scene.loader;
    let Some(texture) = loader.open(system.process.get(key))? else { return Ok((Vec::new(), 3)) };
    let Some(image) = loader.open(texture.get("image"))? else {
        fault!("the image of {key} is not in a scene or a .tres file")
    };
    let axes = match image.get("data").get("format").text() {
        "RGFloat" => 2,
        "RGBFloat" => 3,
        "RGBAFloat" => 4,
        _ => fault!("the image of {key} does not hold floats"),
    };
    let words = image.get("data").get("data").numbers().as_chunks::<4>().0.iter();
    Ok((words.map(|bytes| f32::from_le_bytes(bytes.map(|byte| byte as u8)).into()).collect(), axes))
}

/// Godot's ring, which has a height and may narrow toward its top.
struct Band {
    outer: f64,
    inner: f64,
    height: f64,
    /// The radius at the top, as a share of that at the bottom.
    top: f64,
    axis: DVec3,
}

impl Band {
    fn of(system: &System<'_>) -> Self {
        let number =
            |name: &str, default: f64| system.process.number(&format!("emission_ring_{name}"), default);
        let (outer, height) = (number("radius", 1.0).max(0.001), number("height", 1.0).abs());
        let default_inner = if system.is_2d() && !system.is_gpu { 0.8 } else { 0.0 };
        Self {
            outer,
            inner: number("inner_radius", default_inner).abs(),
            height,
            top: (1.0 - (90.0 - number("cone_angle", 90.0)).to_radians().tan() * height / outer).max(0.0),
            axis: system.process.vector("emission_ring_axis", DVec3::Z).normalize_or(DVec3::Z),
        }
    }

    /// A ring shape, if its height does not show and it faces along y or z.
    fn as_ring(&self, scale: DVec3, is_flat: bool) -> Option<Shape> {
        let is_thin = self.height < 0.05 * self.outer;
        let (tilt, depth) = match self.axis.abs() {
            DVec3::Z if is_thin || (is_flat && self.top > 0.95) => (0.0, scale.y),
            DVec3::Y if is_thin && !is_flat => (90.0, scale.z),
            _ => return None,
        };
        let width = Some(scale.x.abs()).filter(|&width| width > 0.0)?;
        let ring = Ring { radius: self.outer * width, inner_radius: self.inner * width, ..Ring::default() };
        Some(Shape { tilt, squash: depth.abs() / width, ..ShapeKind::Ring(ring).into() })
    }

    fn points(&self) -> Vec<(DVec3, DVec3)> {
        const COUNT: u32 = 512;
        let turn = DQuat::from_rotation_arc(DVec3::Z, self.axis);
        let point = |index: u32| {
            // Multiples of two irrational numbers fill the other dimensions evenly.
            let [round, out] =
                [0.618_033_988_749_895, 0.414_213_562_373_095].map(|step| (f64::from(index) * step).fract());
            // A cone has more births toward its wider end.
            let skew = self.top.min(self.top.recip()).max(0.5);
            let from_narrow = ((f64::from(index) + 0.5) / f64::from(COUNT)).powf(skew);
            let up = if self.top > 1.0 { from_narrow } else { 1.0 - from_narrow };
            let radius = (out * (self.outer.powi(2) - self.inner.powi(2)) + self.inner.powi(2)).sqrt()
                * (1.0 + (self.top - 1.0) * up);
            let outward = DVec3::new((round * TAU).cos(), (round * TAU).sin(), 0.0);
            (turn * (outward * radius + DVec3::Z * (up - 0.5) * self.height), turn * outward)
        };
        (0..COUNT).map(point).collect()
    }
}

pub(super) fn heading(system: &System<'_>, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let (process, space) = (&system.process, system.scene.space);
    let (written, spread) =
        (process.vector("direction", DVec3::X), process.number("spread", 45.0).clamp(0.0, 180.0));
    let speed = system.range("initial_velocity", 0.0);
    let is_directed =
        shape_number(process) == DIRECTED_POINTS && matches!(emitter.shape.kind, ShapeKind::Model(_));
    let is_flat = system.is_2d() || system.is_planar();
    let unit = if is_flat {
        system.scene.y_up(written.with_z(0.0)).normalize_or(DVec3::X)
    } else {
        written.normalize_or(DVec3::Z)
    };
    let direction = unit * system.pose.scale;
    let is_wide = spread > 20.0 || is_directed;
    emitter.speed = tracks::scaled(
        &speed.into(),
        if is_wide { system.pose.mean_scale(space) } else { direction.length() },
    );
    let moves = !emitter.speed.is_zero();
    notes.approximated_if(
        moves && is_wide && !system.pose.is_scaled_evenly(space),
        "scale",
        "a non-uniform scale does not stretch the spread",
    );

    if is_flat {
        // Against a normal, Godot's angles run the other way.
        let angle = if is_directed { written.y.atan2(written.x) } else { direction.y.atan2(direction.x) }
            .to_degrees();
        emitter.angle =
            if spread == 180.0 { Range::new(0.0, 360.0) } else { Range::new(angle - spread, angle + spread) };
        emitter.shape.heading = if is_directed { Heading::Relative } else { Heading::Angle };
        let strays = moves && !system.is_planar() && (spread > 20.0 || written.z != 0.0);
        notes.approximated_if(
            strays,
            "particle_flag_disable_z",
            "the flag is off, so in Godot particles also move along z; here they do not",
        );
        return;
    }
    looks::aim(emitter, direction);
    if is_directed {
        emitter.shape.heading = Heading::Outward;
        notes.approximated_if(
            moves && spread < 150.0 && unit.z < 0.95,
            "direction",
            "particles leave along their points' normals",
        );
    }
    let across = spread * (1.0 - process.number("flatness", 0.0).clamp(0.0, 1.0));
    let fan = |middle: Range, reach: f64| Range::new(middle.from - reach, middle.from + reach);
    if across < spread && !is_directed && unit.y.abs() < 0.01 {
        (emitter.yaw, emitter.angle) = (fan(emitter.yaw, spread), fan(emitter.angle, across));
    } else if across < 5.0 && across < spread && !is_directed && unit.y.abs() > 0.9999 {
        // A vertical direction fans out toward z.
        (emitter.yaw, emitter.angle) = (90.0.into(), fan(emitter.angle, spread));
    } else {
        notes.approximated_if(
            moves && across < 0.9 * spread,
            "flatness",
            "the spread is a round cone, and is not flattened",
        );
        emitter.spread = cone_like(spread, across);
    }
}

/// The half angle of the cone whose directions lean as far, on average, as those that Godot draws from two angles.
fn cone_like(along: f64, across: f64) -> f64 {
    let lean = |a: f64, b: f64| {
        let depth = b.cos() / b.cos().abs().sqrt().max(1e-4);
        DVec3::new(a.sin() * depth, b.sin(), a.cos() * depth).normalize_or_zero().z
    };
    let mean = curve::mean(|a| curve::mean(|b| lean((a * along).to_radians(), (b * across).to_radians())));
    let half_angle = (2.0 * mean - 1.0).clamp(-1.0, 1.0).acos().to_degrees();
    // None of Godot's goes backward until its spread passes a right angle.
    (if along <= 90.0 { half_angle.min(90.0) } else { half_angle } * 10.0).round() / 10.0
}
