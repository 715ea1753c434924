//! Turning an effect upside down.

use sparkloom_core::Effect;
use sparkloom_core::model::{ForceKind, Range, ShapeKind};

/// Mirrors an imported effect's motion top to bottom, for a file whose up was guessed wrongly.
/// Images stay the right way up. Flipping twice changes nothing.
pub fn flip(effect: &mut Effect) {
    // Subtracting from zero never makes the negative zero that a minus sign would.
    let negated = |range: Range| Range::new(0.0 - range.to, 0.0 - range.from);
    let negate = |number: &mut f64| *number = 0.0 - *number;
    let negate_track = |track: &mut sparkloom_core::model::Track| {
        (track.start, track.end, track.change) =
            (negated(track.start), track.end.map(negated), negated(track.change));
    };
    for emitter in &mut effect.emitters {
        negate(&mut emitter.position.y);
        negate(&mut emitter.shape.rotation);
        match &mut emitter.shape.kind {
            ShapeKind::Polygon(shape) | ShapeKind::Path(shape) => {
                shape.points.iter_mut().for_each(|point| negate(&mut point.y));
            }
            ShapeKind::Ring(ring) if (ring.arc.to - ring.arc.from).abs() < 360.0 => {
                ring.arc = negated(ring.arc);
            }
            _ => {}
        }
        for range in [&mut emitter.angle, &mut emitter.scatter.y, &mut emitter.gravity.y, &mut emitter.spin] {
            *range = negated(*range);
        }
        [&mut emitter.tangential, &mut emitter.steer, &mut emitter.rotation]
            .into_iter()
            .for_each(negate_track);
        if let Some(velocity) = &mut emitter.velocity {
            negate_track(&mut velocity.y);
        }
        if let Some(orbit) = &mut emitter.orbit {
            negate_track(&mut orbit.angle);
            orbit.speed = negated(orbit.speed);
        }
    }
    for force in &mut effect.forces {
        if let ForceKind::Vortex(vortex) = &mut force.kind {
            negate(&mut vortex.position.y);
            negate(&mut vortex.speed);
        }
    }
}
