//! Turning an effect upside down.

use crate::model::{ColliderKind, Effect, Emitter, ForceKind, InputKind, Point, Range, ShapeKind, Track};

/// Mirrors a 2D effect's places and motion top to bottom. Flipping twice changes nothing.
///
/// Images and meshes stay the right way up, and so do patterns, masks and the outward side of a cone, line or path.
pub fn flip(effect: &mut Effect) {
    effect.emitters.iter_mut().for_each(flip_emitter);
    for group in &mut effect.groups {
        negate([&mut group.position.y, &mut group.rotation]);
    }
    for force in &mut effect.forces {
        match &mut force.kind {
            ForceKind::Vortex(vortex) => negate([&mut vortex.position.y, &mut vortex.speed]),
            ForceKind::Attractor(attractor) => negate([&mut attractor.position.y]),
            ForceKind::Wind(wind) => negate([&mut wind.velocity.y]),
            ForceKind::Turbulence(_) => {}
        }
    }
    for collider in &mut effect.colliders {
        match &mut collider.kind {
            ColliderKind::Plane(plane) => negate([&mut plane.position.y, &mut plane.normal.y]),
            ColliderKind::Segment(segment) => negate([&mut segment.from.y, &mut segment.to.y]),
            ColliderKind::Circle(round) | ColliderKind::Sphere(round) => negate([&mut round.position.y]),
            ColliderKind::Box(solid) => negate([&mut solid.position.y, &mut solid.rotation]),
        }
    }
    for input in &mut effect.inputs {
        if let InputKind::Point(point) = &mut input.kind {
            negate([&mut point.value.y]);
        }
    }
    if let Some(bounds) = &mut effect.kill_bounds {
        negate([&mut bounds.position.y]);
    }
}

fn flip_emitter(emitter: &mut Emitter) {
    negate([&mut emitter.position.y, &mut emitter.shape.rotation]);
    match &mut emitter.shape.kind {
        ShapeKind::Polygon(shape) | ShapeKind::Path(shape) => {
            negate(shape.points.iter_mut().map(|point| &mut point.y));
        }
        ShapeKind::Ring(ring) if (ring.arc.to - ring.arc.from).abs() < 360.0 => ring.arc = negated(ring.arc),
        _ => {}
    }
    for range in [&mut emitter.angle, &mut emitter.scatter.y, &mut emitter.gravity.y, &mut emitter.spin] {
        *range = negated(*range);
    }
    for track in [&mut emitter.tangential, &mut emitter.steer, &mut emitter.rotation] {
        negate_track(track);
    }
    if let Some(beam) = &mut emitter.beam {
        negate([&mut beam.sag]);
        for end in [&mut beam.from, &mut beam.to] {
            if let Point::At(offset) = end {
                negate([&mut offset.y]);
            }
        }
    }
    if let Some(velocity) = &mut emitter.velocity {
        negate_track(&mut velocity.y);
    }
    if let Some(orbit) = &mut emitter.orbit {
        negate_track(&mut orbit.angle);
        orbit.speed = negated(orbit.speed);
    }
}

/// Subtracts each from zero, which never makes the negative zero that a minus sign would.
fn negate<'a>(numbers: impl IntoIterator<Item = &'a mut f64>) {
    for number in numbers {
        *number = 0.0 - *number;
    }
}

/// The ends change places, so that the lower stays first.
fn negated(range: Range) -> Range {
    Range::new(0.0 - range.to, 0.0 - range.from)
}

fn negate_track(track: &mut Track) {
    track.start = negated(track.start);
    track.end = track.end.map(negated);
    track.change = negated(track.change);
}
