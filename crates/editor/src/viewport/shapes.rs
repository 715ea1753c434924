//! The outlines and handles that each kind of part has of its own.

use glam::{DAffine3, DQuat, DVec3};
use sparkloom_core::model::{
    Collider, ColliderKind, Emitter, Force, ForceKind, Heading, Point, Range, Shape, ShapeKind, Space, Vector,
};
use sparkloom_core::{Effect, Images};

use super::fields::{paint_heights, paint_solid};
use super::frames::Frames;
use super::gizmo::{Gizmo, angle_near, heading, point};
use super::paths::{paint_keyed_path, spline_ui};
use crate::document::Part;
use crate::numbers::round_to_digits;

/// How far from a part its direction handles stand, in points.
const ARM: f64 = 76.0;

/// `gizmo` is in the coordinates that the part's position is in. Its place has its handle already.
pub(super) fn part_ui(gizmo: Gizmo<'_>, part: Part, frames: &Frames<'_>, draft: &mut Effect) {
    paint_keyed_path(gizmo, part.animation(frames.effect).and_then(|animation| animation.field("position")));
    match part {
        Part::Effect => {
            if let Some(bounds) = &mut draft.kill_bounds {
                gizmo.at(bounds.position).block(&mut bounds.size);
                gizmo.place("position", &mut bounds.position);
            }
        }
        Part::Emitter(index) => {
            let emitter = &mut draft.emitters[index];
            if let Some(flow) = emitter.flow.as_mut().filter(|_| gizmo.is_selected) {
                let own = gizmo.at(emitter.position);
                spline_ui(own, "flow", &mut flow.points, frames.target(flow.to.as_deref(), own));
            }
            emitter_ui(gizmo, emitter);
        }
        Part::Force(index) => force_ui(gizmo, frames, &mut draft.forces[index]),
        Part::Collider(index) => collider_ui(gizmo, frames.images, &mut draft.colliders[index]),
        Part::Group(index) => {
            let group = &mut draft.groups[index];
            let own = gizmo.at(group.position);
            if let Some(path) = &mut group.path {
                spline_ui(own, "path", &mut path.points, frames.target(path.to.as_deref(), own));
            }
        }
        Part::Texture(_) => {}
    }
}

fn turn(space: Space, [rotation, tilt, yaw]: [f64; 3]) -> DQuat {
    let flat = DQuat::from_rotation_z(rotation.to_radians());
    let deep = DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(tilt.to_radians());
    if space == Space::Flat { flat } else { deep * flat }
}

/// A spoke, this many points long, whose end sets an angle.
fn turn_ui(gizmo: Gizmo<'_>, name: &str, length: f64, degrees: &mut f64) {
    let end = gizmo.points(length) * heading(*degrees);
    gizmo.line([DVec3::ZERO, end]);
    *degrees = gizmo.grip(name, end).map_or(*degrees, |to| gizmo.rounded_angle(angle_near(to, *degrees)));
}

fn emitter_ui(gizmo: Gizmo<'_>, emitter: &mut Emitter) {
    if gizmo.is_selected {
        let own = gizmo.at(emitter.position);
        if let Some(pattern) = &mut emitter.pattern {
            own.radius("radius", 0.0, &mut pattern.radius);
        } else {
            shape_ui(own, &mut emitter.shape);
            if let Some(beam) = &mut emitter.beam {
                let turned =
                    own.within(DAffine3::from_rotation_z(emitter.rotation.mean_at(0.0).to_radians()));
                for (name, end) in [("beam start", &mut beam.from), ("beam end", &mut beam.to)] {
                    // At the origin it would lie under the emitter's own handle.
                    if let Point::At(offset) = end
                        && *offset != Vector::ZERO
                    {
                        *offset = turned.grip(name, point(*offset)).map_or(*offset, |to| turned.vector(to));
                    }
                }
            }
            if emitter.shape.heading == Heading::Angle && !emitter.speed.is_zero() {
                angles_ui(own, &mut emitter.angle);
            }
        }
    }
}

/// A fan with a handle at each edge, and one in the middle that aims it.
fn angles_ui(gizmo: Gizmo<'_>, range: &mut Range) {
    let Range { mut from, mut to } = *range;
    gizmo.arc(gizmo.points(ARM), from, to);
    // The edges stand at different distances, so that both can be caught when they coincide.
    turn_ui(gizmo, "angle min", ARM, &mut from);
    turn_ui(gizmo, "angle max", if (to - from) % 360.0 == 0.0 { ARM + 16.0 } else { ARM }, &mut to);
    let aimed = ((to - from).abs() < 360.0)
        .then(|| gizmo.grip("aim", gizmo.points(ARM + 32.0) * heading(range.mean())));
    let swing = aimed
        .flatten()
        .map_or(0.0, |at| (gizmo.rounded_angle(angle_near(at, range.mean())) - range.mean()).round());
    *range = Range::new(from + swing, to + swing);
}

fn shape_ui(gizmo: Gizmo<'_>, shape: &mut Shape) {
    let turn = turn(gizmo.space, [shape.rotation, shape.tilt, 0.0]);
    let gizmo = gizmo.within(DAffine3::from_scale_rotation_translation(
        DVec3::new(1.0, shape.squash.max(1e-3), 1.0),
        turn,
        DVec3::ZERO,
    ));
    let span = |name: &str, length: &mut f64| {
        let end = DVec3::X * *length / 2.0;
        gizmo.line([-end, end]);
        *length = gizmo.grip(name, end).map_or(*length, |to| gizmo.rounded(to.x.abs() * 2.0));
    };
    let is_closed = matches!(shape.kind, ShapeKind::Polygon(_));
    match &mut shape.kind {
        ShapeKind::Line(line) => span("length", &mut line.length),
        ShapeKind::Mask(mask) => span("width", &mut mask.width),
        ShapeKind::Model(model) => span("width", &mut model.width),
        ShapeKind::Hemisphere(dome) => {
            gizmo.arc(dome.radius, 0.0, 180.0);
            gizmo.line([-dome.radius, dome.radius].map(|x| DVec3::X * x));
            gizmo.radius("radius", 0.0, &mut dome.radius);
        }
        ShapeKind::Box(block) => gizmo.block(&mut block.size),
        ShapeKind::Circle(circle) => {
            gizmo.arc(circle.radius, 0.0, 360.0);
            gizmo.radius("radius", 0.0, &mut circle.radius);
        }
        ShapeKind::Sphere(sphere) => {
            gizmo.ball(sphere.radius);
            gizmo.radius("radius", 0.0, &mut sphere.radius);
        }
        ShapeKind::Ring(ring) => {
            for (name, radius, share) in
                [("inner radius", &mut ring.inner_radius, 0.6), ("radius", &mut ring.radius, 0.4)]
            {
                gizmo.arc(*radius, ring.arc.from, ring.arc.to);
                gizmo.radius(name, ring.arc.from + (ring.arc.to - ring.arc.from) * share, radius);
            }
        }
        ShapeKind::Polygon(outline) | ShapeKind::Path(outline) => {
            let closing = outline.points.first().filter(|_| is_closed);
            gizmo.line(outline.points.iter().chain(closing).copied().map(point));
            for (index, corner) in outline.points.iter_mut().enumerate() {
                *corner = gizmo
                    .grip(&format!("point {}", index + 1), point(*corner))
                    .map_or(*corner, |to| gizmo.vector(to));
            }
        }
        ShapeKind::Cone(cone) => {
            let height = if cone.length > 0.0 { cone.length } else { gizmo.points(ARM) };
            let rim = DVec3::new(cone.radius + height * cone.angle.to_radians().tan(), height, 0.0);
            gizmo.line([rim.with_x(-rim.x), DVec3::NEG_X * cone.radius, DVec3::X * cone.radius, rim]);
            if let Some(to) = gizmo.grip("cone angle", rim) {
                cone.angle = gizmo
                    .rounded_angle(90.0 - angle_near(to - DVec3::X * cone.radius, 45.0))
                    .clamp(0.0, 89.0);
                cone.length =
                    if cone.length > 0.0 { gizmo.rounded(to.y.max(gizmo.points(2.0))) } else { 0.0 };
            }
            gizmo.radius("radius", 0.0, &mut cone.radius);
        }
        _ => {}
    }
}

fn force_ui(gizmo: Gizmo<'_>, frames: &Frames<'_>, force: &mut Force) {
    let reach = |gizmo: Gizmo<'_>, name: &str, degrees: f64, radius: &mut f64| {
        if gizmo.is_selected {
            gizmo.ball(*radius);
            gizmo.radius(name, degrees, radius);
        }
    };
    match &mut force.kind {
        ForceKind::Vortex(vortex) => {
            // Its scale is a squared length, so the handle shows the root.
            let mut root = vortex.scale.sqrt();
            reach(gizmo.at(vortex.position), "scale", 0.0, &mut root);
            if root != vortex.scale.sqrt() {
                vortex.scale = round_to_digits(root * root, 6);
            }
        }
        ForceKind::Attractor(attractor) => {
            let target = frames.target(attractor.target.as_deref(), gizmo);
            let own = gizmo.within(DAffine3::from_translation(target.unwrap_or(point(attractor.position))));
            attractor.radius.iter_mut().for_each(|radius| reach(own, "radius", 0.0, radius));
            if attractor.kill_radius > 0.0 {
                reach(own, "kill radius", 180.0, &mut attractor.kill_radius);
            }
        }
        ForceKind::Wind(wind) if gizmo.is_selected => {
            gizmo.line([DVec3::ZERO, point(wind.velocity)]);
            gizmo.place("velocity", &mut wind.velocity);
        }
        ForceKind::Turbulence(turbulence) => {
            let mut radius = turbulence.size / 2.0;
            reach(gizmo, "size", 0.0, &mut radius);
            turbulence.size = radius * 2.0;
        }
        _ => {}
    }
}

fn collider_ui(gizmo: Gizmo<'_>, images: &Images, collider: &mut Collider) {
    match &mut collider.kind {
        ColliderKind::Plane(plane) => {
            let (own, normal) = (gizmo.at(plane.position), point(plane.normal).normalize_or(DVec3::Y));
            if gizmo.space == Space::Flat {
                let along = normal.cross(DVec3::Z) * own.points(5000.0);
                own.line([-along, along]);
            } else {
                own.within(DAffine3::from_quat(DQuat::from_rotation_arc(DVec3::Z, normal))).arc(
                    own.points(ARM),
                    0.0,
                    360.0,
                );
            }
            if gizmo.is_selected {
                own.line([DVec3::ZERO, normal * own.points(ARM)]);
            }
            if let Some(to) = own.grip("normal", normal * own.points(ARM)).and_then(DVec3::try_normalize) {
                let [x, y, z] = to.to_array().map(|axis| (axis * 100.0).round() / 100.0 + 0.0);
                plane.normal = Vector::new(x, y, z);
            }
        }
        ColliderKind::Segment(segment) => {
            gizmo.line([segment.from, segment.to].map(point));
            gizmo.place("from", &mut segment.from);
            gizmo.place("to", &mut segment.to);
        }
        ColliderKind::Circle(round) | ColliderKind::Sphere(round) => {
            gizmo.at(round.position).ball(round.radius);
            gizmo.at(round.position).radius("radius", 0.0, &mut round.radius);
        }
        ColliderKind::Box(block) => {
            let own = gizmo.at(block.position);
            own.within(DAffine3::from_rotation_z(block.rotation.to_radians())).block(&mut block.size);
            if gizmo.is_selected {
                turn_ui(own, "rotation", ARM / 2.0, &mut block.rotation);
            }
        }
        ColliderKind::HeightField(field) => {
            let base = gizmo.at(field.position);
            paint_heights(base, &images.resolve(&field.image), point(field.size));
            if let Some(to) = base.grip("size", point(field.size) * DVec3::new(0.5, 1.0, 0.5)) {
                field.size = base.vector(to.abs() * DVec3::new(2.0, 1.0, 2.0));
            }
        }
        ColliderKind::DistanceField(field) => {
            let own = gizmo.at(field.position);
            paint_solid(own, &images.resolve(&field.image), field.width, field.threshold);
            field.width = own
                .grip("width", DVec3::X * field.width / 2.0)
                .map_or(field.width, |to| own.rounded(to.x.abs() * 2.0));
        }
        _ => {}
    }
}
