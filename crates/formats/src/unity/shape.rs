//! Where a system's particles are born, and which way they set off.
//!
//! Unity's shapes open along +z, and ours along +y. So an emitter is its system turned by a quarter round x, which
//! undoes the quarter turn that most systems have.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3Swizzles};
use serde_json::Value;
use sparkloom_core::model::{
    BoxShape, Circle, Cone, Emitter, Heading, Line, Range, Ring, Shape, ShapeKind, Spacing,
};

use super::system::System;
use super::tree::{FLIP_TURNS, FLIP_Z};
use super::yaml::Read;
use super::{curves, mesh};
use crate::error::Fault;
use crate::import::hierarchy::{from_euler, vector};
use crate::import::models::Models;
use crate::import::{looks, tracks};
use crate::report::Notes;

/// The emitter's position and rotation, given where its system is.
pub(super) fn transform(system: &System<'_>, position: DVec3) -> DAffine3 {
    let shape = system.module("Shape").unwrap_or(&Value::Null);
    let offset = system.rotation * (shape["m_Position"].vector(DVec3::ZERO) * FLIP_Z * system.shape_scale);
    let scale = scale(system, shape).abs();
    let is_ball = shape["type"].whole(4) <= 1 && scale.max_element() == scale.min_element();
    let mut axes = if is_ball { DMat3::IDENTITY } else { axes(system, shape) };
    // A group cannot be mirrored, and need not be: but for an arc, every shape is the same both ways along x.
    axes.x_axis *= axes.determinant().signum();
    DAffine3::from_mat3_translation(axes, position + offset)
}

/// The shape's axes in the effect. A negative scale mirrors them.
fn axes(system: &System<'_>, shape: &Value) -> DMat3 {
    let own = from_euler((shape["m_Rotation"].vector(DVec3::ZERO) * FLIP_TURNS).map(f64::to_radians));
    let turned = |turn: DQuat, scale: DVec3| DMat3::from_quat(turn) * DMat3::from_diagonal(scale.signum());
    turned(system.rotation, system.shape_scale)
        * turned(own, shape["m_Scale"].vector(DVec3::ONE))
        * DMat3::from_rotation_x(-FRAC_PI_2)
}

/// In the emitter's axes.
fn scale(system: &System<'_>, shape: &Value) -> DVec3 {
    let is_box = [5, 15, 16].contains(&shape["type"].whole(4));
    let old =
        DVec3::from(["boxX", "boxY", "boxZ"].map(|key| if is_box { shape[key].number(1.0) } else { 1.0 }));
    (shape["m_Scale"].vector(old) * system.shape_scale).xzy()
}

/// A radius or an arc, which later files give with a mode.
fn amount(value: &Value, default: f64) -> f64 {
    value["value"].number(value.number(default)).abs()
}

pub(super) fn apply(system: &System<'_>, emitter: &mut Emitter, models: &mut Models, notes: &mut Notes<'_>) {
    emitter.angle = 90.0.into();
    let Some(module) = system.module("Shape") else { return };
    let (kind, is_mirrored) = (module["type"].whole(4), axes(system, module).determinant() < 0.0);
    let (scale, arc) = (scale(system, module).abs(), amount(&module["arc"], 360.0).min(360.0));
    // The old shells are these shapes with no thickness.
    let thickness = if [1, 3, 7, 9, 11].contains(&kind) {
        0.0
    } else {
        module["radiusThickness"].number(1.0).clamp(0.0, 1.0)
    };
    let width = scale.x.midpoint(scale.z);
    let ratio = |side: f64, width: f64| if width > 0.0 { side / width } else { 1.0 };
    let radius = amount(&module["radius"], 1.0);
    let mut solid = |kind: ShapeKind, squash: f64| {
        notes.approximated_if(
            (0.1..0.9).contains(&thickness),
            "radiusThickness",
            "particles spawn either on the surface or throughout the volume",
        );
        notes.approximated_if(
            (scale.x - scale.z).abs() > 0.1 * width,
            "m_Scale",
            "the shape stays round, and is not stretched",
        );
        notes.approximated_if(arc < 359.0, "arc", "particles spawn around the full circle");
        Shape { edge: thickness < 0.4, heading: Heading::Outward, squash, ..kind.into() }
    };
    let ring = |inner: f64, outer: f64| {
        let ring = Ring {
            radius: outer * scale.x,
            inner_radius: inner.max(0.0) * scale.x,
            arc: if is_mirrored { Range::new(180.0 - arc, 180.0) } else { Range::new(0.0, arc) },
            ..Ring::default()
        };
        Shape {
            heading: Heading::Outward,
            tilt: 90.0,
            squash: ratio(scale.z, scale.x),
            ..ShapeKind::Ring(ring).into()
        }
    };
    let cuboid = |size: DVec3| ShapeKind::Box(BoxShape { size: vector(size), ..BoxShape::default() });
    // From a shape with no size there would be no way out.
    let round = Circle { radius: (radius * width).max(1e-4), ..Circle::default() };
    emitter.shape = match kind {
        0 | 1 => solid(ShapeKind::Sphere(round), ratio(scale.y, width)),
        2 | 3 => solid(ShapeKind::Hemisphere(round), ratio(scale.y, width)),
        4 | 7..=9 => {
            let angle = module["angle"].number(25.0).clamp(0.0, 89.0);
            let length = if kind >= 8 { module["length"].number(5.0).abs() * scale.y } else { 0.0 };
            solid(ShapeKind::Cone(Cone { radius: radius * width, angle, length, ..Cone::default() }), 1.0)
        }
        5 | 15 | 16 => {
            notes.approximated_if(
                kind == 16,
                "type",
                "particles spawn on the box's faces, not only on its edges",
            );
            Shape { edge: kind != 5, ..cuboid(scale).into() }
        }
        18 => cuboid(scale.with_y(0.0)).into(),
        10 | 11 => ring(radius * (1.0 - thickness), radius),
        17 => {
            notes.approximated("type", "the torus becomes a flat ring");
            let tube = module["donutRadius"].number(0.2).abs();
            ring(radius - tube, radius + tube)
        }
        12 => {
            looks::aim(emitter, DVec3::Z);
            ShapeKind::Line(Line { length: 2.0 * radius * scale.x, ..Line::default() }).into()
        }
        _ => {
            let text = if kind == 6 {
                mesh::obj(&module["m_Mesh"], system.assets)
            } else {
                Err(Fault("the shape comes from another object".to_owned()))
            };
            match text.and_then(|(name, text)| models.surface(&name, &text)) {
                Ok((mut model, _)) => {
                    model.width *= width;
                    let is_uneven = scale.max_element() > 1.1 * scale.min_element();
                    notes.approximated_if(is_uneven, "m_Scale", "the mesh keeps its own proportions");
                    Shape { heading: Heading::Outward, tilt: 90.0, ..ShapeKind::Model(model).into() }
                }
                Err(Fault(cause)) => {
                    notes.approximated(
                        "ShapeModule",
                        format!("{cause}; a sphere a metre wide is used instead"),
                    );
                    let ball = Circle { radius: 0.5 * width, ..Circle::default() };
                    Shape { edge: true, heading: Heading::Outward, ..ShapeKind::Sphere(ball).into() }
                }
            }
        }
    };
    spacing(if kind == 12 { &module["radius"] } else { &module["arc"] }, emitter, notes);
    direction(module, emitter, notes);
}

/// Births may go along an arc or a line in turn: round and round, to and fro, or spread over each burst.
fn spacing(along: &Value, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let (mode, step) = (along["mode"].whole(0), along["spread"].number(0.0));
    notes.approximated_if(
        mode == 2,
        "arc",
        "the spawn point loops around the shape, instead of going back and forth",
    );
    notes.dropped_if(
        mode == 0 && step > 0.0,
        "spread",
        "particles spawn anywhere along the shape, not at intervals",
    );
    if mode > 0 {
        let speed = tracks::mean(&curves::track(&along["speed"], 1.0));
        notes.approximated_if(
            speed < 0.0,
            "speed",
            "the spawn point moves forward along the shape, not backward",
        );
        let turns = speed.abs().max(0.001);
        let steps = if step > 0.0 { step.recip() } else { tracks::mean(&emitter.emission.rate) / turns };
        emitter.shape.spacing = Spacing::Even;
        if steps >= 1.0 {
            emitter.shape.steps = steps.round().min(1e6) as u32;
        }
    }
}

fn direction(module: &Value, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    // A direction is mixed with a random one. Up to half and half, it strays by at most this angle.
    let share = module["randomDirectionAmount"].number(module["randomDirection"].number(0.0)).clamp(0.0, 1.0);
    emitter.spread = if share <= 0.5 { (share / (1.0 - share)).asin().to_degrees() } else { 180.0 * share };
    let outward = module["sphericalDirectionAmount"].number(0.0);
    if outward >= 0.5 {
        emitter.shape.heading = Heading::Outward;
    }
    let is_exact = outward == 0.0 || (outward == 1.0 && !matches!(emitter.shape.kind, ShapeKind::Cone(_)));
    notes.approximated_if(
        !is_exact,
        "sphericalDirectionAmount",
        "directions are not blended: particles either leave straight out of the shape or keep their \
         direction",
    );
    notes.dropped_if(
        module["randomPositionAmount"].number(0.0) > 0.0,
        "randomPositionAmount",
        "particles spawn exactly on the shape",
    );
    notes.dropped_if(
        module["alignToDirection"].is_on(false),
        "alignToDirection",
        "particles are not aligned to their start direction",
    );
    notes.dropped_if(
        module["m_Texture"].reference().is_some(),
        "m_Texture",
        "the shape's texture does not colour or clip the particles",
    );
}
