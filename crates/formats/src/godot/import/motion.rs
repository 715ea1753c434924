//! How a node's particles move and turn once they are born, in the node's own seconds.

use glam::{DMat3, DVec3};
use sparkloom_core::TICKS_PER_SECOND;
use sparkloom_core::model::{
    AddedVelocity, Emitter, Force, ForceKind, Keys, Range, ShapeKind, Space, SpeedLimit, Track, Turbulence,
};

use super::curves;
use super::system::{System, steps_per_second};
use crate::curve;
use crate::import::hierarchy::{Pose, vector};
use crate::import::{looks, tracks};
use crate::report::Notes;

pub(super) fn apply(system: &System<'_>, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let (process, space) = (&system.process, system.scene.space);
    let lifetime = system.lifetime();
    emitter.life =
        Range::new(lifetime * (1.0 - process.number("lifetime_randomness", 0.0).clamp(0.0, 0.999)), lifetime);
    emitter.follow = system.is_local();
    emitter.inherit_velocity = process.number("inherit_velocity_ratio", 0.0);

    let later = Pose { scale: system.later_scale(), ..system.pose };
    let gravity = system.scene.y_up(system.gravity());
    emitter.gravity =
        vector(if system.is_local() { significant(later.matrix() * gravity) } else { gravity }).into();
    let length = |name: &str| tracks::scaled(&system.track(name), later.mean_scale(space));
    emitter.radial = length("radial_accel");
    emitter.tangential = tracks::scaled(&length("tangential_accel"), tangent_sign(system, notes));

    let mut damping = length("damping");
    if system.has_flag("damping_as_friction") && !damping.is_zero() {
        // It takes a twentieth of the damping times the square of the speed. A steady drag goes as far in a lifetime.
        let (strength, speed) =
            (0.05 * tracks::mean(&damping).max(1e-6), emitter.speed.mean_at(0.0).abs().max(1e-6));
        emitter.drag = Track::fixed(tracks::steady_drag(strength, speed, lifetime));
        notes.approximated("particle_flag_damping_as_friction", "it becomes drag");
        damping = Track::fixed(0.0);
    }
    if damping.bounds().min() < 0.0 {
        damping = tracks::traced(&curve::corners(&damping), |t| damping.at(t).map(|end| end.max(0.0)));
    }
    emitter.deceleration = tracks::sum([damping, tracks::scaled(&length("linear_accel"), -1.0)]);

    let added = added_velocity(system, later, notes);
    if !added.radial.is_zero() && emitter.shape.kind == ShapeKind::Point {
        // From the very point of the node, Godot's radial velocity takes each particle off any way.
        if emitter.speed.is_zero() {
            (emitter.angle, emitter.spread) =
                (Range::new(0.0, 360.0), if system.is_planar() { 0.0 } else { 180.0 });
        }
        notes.approximated_if(
            !emitter.speed.is_zero(),
            "radial_velocity",
            "the velocity follows each particle's heading, whereas Godot scatters it",
        );
    }
    let has_centre = !emitter.radial.is_zero()
        || !emitter.tangential.is_zero()
        || !added.radial.is_zero()
        || !added.orbital.is_zero();
    let is_off_centre =
        process.vector("emission_shape_offset", DVec3::ZERO) != process.vector("velocity_pivot", DVec3::ZERO);
    notes.approximated_if(
        has_centre && is_off_centre,
        "emission_shape_offset",
        "radial and orbital motion is centred on the middle of the shape",
    );
    notes.approximated_if(
        has_centre && !later.is_scaled_evenly(space),
        "scale",
        "a non-uniform scale does not stretch the particles' paths",
    );
    emitter.velocity = Some(added).filter(|added| *added != AddedVelocity::default());

    if let Some(limit) = curves::curve(system.scene.loader, process, "velocity_limit_curve") {
        let speed = limit.times(later.mean_scale(space).into());
        notes.approximated(
            "velocity_limit_curve",
            "speed above the limit is lost for good, whereas Godot only caps it",
        );
        emitter.speed_limit = Some(SpeedLimit { speed, damping: TICKS_PER_SECOND, ..SpeedLimit::default() });
    }
}

/// A vector without the axes that are only rounding.
fn significant(vector: DVec3) -> DVec3 {
    vector.map(|x| if x.abs() < 1e-4 * vector.length() { 0.0 } else { x })
}

/// -1 where a mirrored node turns its particles' paths the other way.
pub(super) fn handedness(system: &System<'_>) -> f64 {
    system.later_scale().element_product().signum()
}

/// In the plane Godot's tangent is clockwise on screen. In space it goes round the gravity.
fn tangent_sign(system: &System<'_>, notes: &mut Notes<'_>) -> f64 {
    let is_used = !system.track("tangential_accel").is_zero();
    if system.is_2d() && system.is_planar() {
        return -handedness(system);
    }
    // A material with no gravity has a trace of it, for this purpose.
    let down = system.gravity().normalize_or(if system.is_gpu { DVec3::NEG_Y } else { DVec3::ZERO });
    if system.is_2d() {
        notes.dropped_if(
            is_used,
            "tangential_accel",
            "in Godot it moves particles along z, as particle_flag_disable_z is off",
        );
        return 0.0;
    }
    let down = if system.is_local() { system.pose.rotation * down } else { down };
    let is_upright = !system.is_planar() && down.with_y(0.0).length() < 0.1;
    notes.approximated_if(
        is_used && !is_upright,
        "tangential_accel",
        "the acceleration is around the y axis",
    );
    if down == DVec3::ZERO { 0.0 } else { -down.y.signum() * handedness(system) }
}

fn added_velocity(system: &System<'_>, later: Pose, notes: &mut Notes<'_>) -> AddedVelocity {
    let (process, loader, space) = (&system.process, system.scene.loader, system.scene.space);
    let mut added = AddedVelocity {
        radial: tracks::scaled(&system.track("radial_velocity"), later.mean_scale(space)),
        ..AddedVelocity::default()
    };
    let by_axis =
        |name: &str, default: f64| {
            let range = system.range(name, default);
            let axes = curves::axes(loader, process, &format!("{name}_curve"))?;
            Some(axes.map(|curve| {
                curve.map_or(Track::fixed(0.0), |curve| tracks::scaled(&curve.times(range), 1.0))
            }))
        };
    if let Some(velocity) = by_axis("directional_velocity", 1.0) {
        let y_up = DMat3::from_diagonal(system.scene.y_up(DVec3::ONE));
        [added.x, added.y, added.z] = tracks::transformed(&velocity, system.pose.matrix() * y_up);
    }
    if system.is_planar() {
        let turns = by_axis("orbit_velocity", 0.0)
            .filter(|_| !process.is_godot_3)
            .map_or_else(|| system.track("orbit_velocity"), |[.., z]| z);
        // It is anticlockwise on a screen whose +y is down.
        let sign = if space == Space::Flat { 1.0 } else { -1.0 };
        added.orbital = tracks::scaled(&turns, 360.0 * sign * handedness(system));
        if space == Space::Deep && !added.orbital.is_zero() {
            added.axis = vector(DVec3::Z);
        }
    } else if let Some(turns) = by_axis("orbit_velocity", 0.0).filter(|_| !process.is_godot_3) {
        let (orbital, axis) = tracks::round_one_axis(&turns, "orbit_velocity_curve", notes);
        added.orbital = tracks::scaled(&orbital, 360.0 * if space == Space::Flat { -axis.z } else { 1.0 });
        if space == Space::Deep && !added.orbital.is_zero() {
            added.axis = vector(looks::rounded(axis));
        }
    }
    added
}

/// A particle's angle over its life, and its steady rate of turning, in degrees.
pub(super) fn turning(system: &System<'_>) -> (Track, Range) {
    let (angle, rate) = (system.track("angle"), system.track("angular_velocity"));
    if let Some(steady) = rate.as_range() {
        return (angle, steady.map(|rate| rate * system.speed_scale()));
    }
    // Godot multiplies the age by the rate at that age, and does not add the rates up.
    let seconds = system.lifetime() * (1.0 - system.process.number("lifetime_randomness", 0.0) / 2.0);
    let turn = tracks::traced(&curve::corners(&rate), |t| rate.at(t).map(|rate| rate * t * seconds));
    (tracks::turned_by(angle, turn), 0.0.into())
}

/// Each step, Godot turns a particle's velocity some way toward a field of noise, and keeps its speed.
/// Here drag takes its own velocity at the same pace, while eddies take over.
pub(super) fn turbulence(system: &System<'_>, emitter: &mut Emitter, notes: &mut Notes<'_>) -> Option<Force> {
    let process = &system.process;
    if !process.is_on("turbulence_enabled", false) {
        return None;
    }
    notes.approximated(
        "turbulence_enabled",
        "it becomes drag and a turbulence force, whose noise differs from Godot's",
    );
    let over_life = curves::curve(system.scene.loader, process, "turbulence_influence_over_life");
    let influence = system.range("turbulence_influence", 0.1).mean()
        * over_life.map_or(1.0, |own| curve::mean(|t| own.at(t)));
    let steps = steps_per_second(system.node);
    let (pace, life) = (-steps * (-influence.clamp(0.0, 0.9)).ln_1p(), emitter.life.mean());
    let gravity = DVec3::from(emitter.gravity.axes().map(Range::mean)).length();
    let gained = (gravity - tracks::mean(&emitter.deceleration)) * life / 2.0;
    let start = emitter.speed.mean_at(0.0).abs();
    let speed = (start + gained.min(gained / (pace * life).max(1.0).sqrt())).max(start / 4.0);
    emitter.drag = tracks::sum([emitter.drag.clone(), Track::fixed(pace)]);
    // Godot's scale of 0 to 10 stands for 4 down to 0.01 eddies in a unit.
    let width = (4.0
        - 3.99 * (process.number("turbulence_noise_scale", 9.0).clamp(0.0, 10.0) / 10.0).powf(0.25))
    .recip();
    let eddies = Turbulence {
        strength: speed,
        // Eddies that are finer than a particle can follow only make it wander.
        size: width.max(2.0 * speed / pace.max(1.0 / life)),
        period: if process.vector("turbulence_noise_speed", DVec3::ZERO) == DVec3::ZERO { 8.0 } else { 4.0 },
        ..Turbulence::default()
    };
    let over_life = Keys::through(curve::trace_one(&[], |t| 1.0 - (-pace * life * t).exp()));
    (speed > 0.0).then(|| Force { over_life: Some(over_life), ..ForceKind::Turbulence(eddies).into() })
}
