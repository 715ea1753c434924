//! Turning an effect upside down.

use crate::model::{
    Animation, ColliderKind, Effect, Emitter, ForceKind, InputKind, InputSettingKind, Point, PointSetting,
    Range, ShapeKind, Track,
};

/// Mirrors a 2D effect's places and motion top to bottom. Flipping twice changes nothing.
///
/// Images and meshes stay the right way up, and so do patterns, masks, fields, nested effects and the outward side of a cone, line or path.
pub fn flip(effect: &mut Effect) {
    effect.emitters.iter_mut().for_each(flip_emitter);
    for group in &mut effect.groups {
        negate([&mut group.position.y, &mut group.rotation]);
        negate(group.path.iter_mut().flat_map(|path| &mut path.points).map(|point| &mut point.y));
        negate(group.kill_bounds.iter_mut().map(|bounds| &mut bounds.position.y));
        for setting in &mut group.inputs {
            if let InputSettingKind::Point(PointSetting { value: Point::At(point), .. }) = &mut setting.kind {
                negate([&mut point.y]);
            }
        }
        flip_keys(&mut group.animate, &["position"], "rotation");
    }
    for force in &mut effect.forces {
        flip_keys(&mut force.animate, &["position", "velocity"], "speed");
        match &mut force.kind {
            ForceKind::Vortex(vortex) => negate([&mut vortex.position.y, &mut vortex.speed]),
            ForceKind::Attractor(attractor) => negate([&mut attractor.position.y]),
            ForceKind::Wind(wind) => negate([&mut wind.velocity.y]),
            ForceKind::Turbulence(_) => {}
        }
    }
    for collider in &mut effect.colliders {
        flip_keys(&mut collider.animate, &["position", "normal", "from", "to"], "rotation");
        match &mut collider.kind {
            ColliderKind::HeightField(field) => negate([&mut field.position.y]),
            ColliderKind::DistanceField(field) => negate([&mut field.position.y]),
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
        negate_track(&mut velocity.orbital);
    }
    negate(emitter.flow.iter_mut().flat_map(|flow| &mut flow.points).map(|point| &mut point.y));
    let spins = emitter.by_speed.iter_mut().flat_map(|by_speed| &mut by_speed.spin);
    negate(spins.flat_map(|spin| &mut spin.0).map(|key| &mut key.value));
    flip_keys(&mut emitter.animate, &["position"], "angle");
    if let Some(orbit) = &mut emitter.orbit {
        negate_track(&mut orbit.angle);
        orbit.speed = negated(orbit.speed);
    }
}

/// Negates the y of the keys of some vectors, and the keys of one number that turns.
fn flip_keys(animation: &mut Animation, vectors: &[&str], turn: &str) {
    for path in vectors {
        animation.map_values(path, |[x, y, z]| [x, 0.0 - y, z]);
    }
    animation.map_values(turn, |numbers| numbers.map(|number| 0.0 - number));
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
