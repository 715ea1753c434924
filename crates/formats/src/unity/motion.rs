//! How a system's particles move, in its own seconds.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};
use serde_json::Value;
use sparkloom_core::model::{
    AddedVelocity, Emitter, Force, ForceKind, RandomVector, Range, SpeedLimit, Track, Turbulence,
};

use super::curves;
use super::system::{System, steady};
use super::tree::FLIP_TURNS;
use super::yaml::Read;
use crate::curve;
use crate::import::hierarchy::vector;
use crate::import::{looks, tracks};
use crate::report::Notes;

const GRAVITY: f64 = 9.81;
/// How often in a second the speed that is over a limit loses its share.
const DAMPENINGS: f64 = 30.0;
const XYZ: [&str; 3] = ["x", "y", "z"];

/// `group` is how the emitter's own group is turned.
pub(super) fn apply(system: &System<'_>, group: DQuat, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let speed = system.at_birth("startSpeed", 5.0, "speed", emitter);
    emitter.speed = tracks::scaled(&speed.into(), system.mean_scale());
    // The flag changed its sense in version 5.
    let space = system.body["moveWithTransform"].whole(0);
    emitter.follow = if system.body["serializedVersion"].whole(0) >= 5 { space != 1 } else { space == 1 };
    if let Some(inherited) = system.module("InheritVelocity").filter(|_| !emitter.follow) {
        let share = curves::track(&inherited["m_Curve"], 0.0);
        let is_exact = inherited["m_Mode"].whole(0) == 0 && share.as_range().is_some_and(Range::is_fixed);
        notes.approximated_if(
            !is_exact,
            "InheritVelocityModule",
            "each particle inherits a fixed fraction of the velocity, once, when it spawns",
        );
        emitter.inherit_velocity = tracks::mean(&share);
    } else if !emitter.follow {
        emitter.inherit_velocity = system.initial()["inheritVelocity"].number(0.0);
    }

    let weight = curves::track(&system.initial()["gravityModifier"], 0.0);
    notes.approximated_if(!weight.is_steady(), "gravityModifier", "the average of its curve is used");
    let mut acceleration = [0.0, -GRAVITY, 0.0].map(|pull| tracks::scaled(&steady(&weight).into(), pull));
    let mut velocity = std::array::repeat::<_, 3>(Track::fixed(0.0));
    if let Some(force) = system.module("Force") {
        let is_per_frame = force["randomizePerFrame"].is_on(false);
        for (axis, own) in tracks::transformed(&curves::vector(force, XYZ), system.effect_from(force))
            .into_iter()
            .enumerate()
        {
            notes.approximated_if(
                is_per_frame && !own.at(0.5).is_fixed(),
                "randomizePerFrame",
                "the force is the average of its range",
            );
            let own = if is_per_frame { tracks::traced(&[], |t| own.mean_at(t).into()) } else { own };
            if own.is_steady() {
                acceleration[axis] = tracks::sum([acceleration[axis].clone(), own]);
            } else {
                notes.approximated(
                    "ForceModule",
                    "a force that changes over lifetime becomes the equivalent velocity curve",
                );
                velocity[axis] = tracks::integral(&own, emitter.life.mean());
            }
        }
    }
    let mut added = AddedVelocity::default();
    if let Some(module) = system.module("Velocity") {
        let own = tracks::transformed(&curves::vector(module, XYZ), system.effect_from(module));
        velocity = [0, 1, 2].map(|axis| tracks::sum([velocity[axis].clone(), own[axis].clone()]));
        swirl(system, module, group, &mut added, notes);
        let factor = curves::track(&module["speedModifier"], 1.0);
        let has_weight = acceleration.iter().any(|axis| !axis.is_zero());
        notes.approximated_if(
            has_weight && !factor.is_steady(),
            "speedModifier",
            "its average multiplies the gravity",
        );
        acceleration = acceleration.map(|axis| tracks::scaled(&axis, tracks::mean(&factor)));
        for track in velocity
            .iter_mut()
            .chain([&mut emitter.speed, &mut added.radial, &mut added.orbital])
            .filter(|track| !track.is_zero())
        {
            *track = tracks::product(track, &factor);
        }
    }
    let [x, y, z] = acceleration.map(|axis| steady(&axis));
    emitter.gravity = RandomVector { x, y, z, ..RandomVector::default() };
    [added.x, added.y, added.z] = velocity;
    emitter.velocity = Some(added).filter(|added| *added != AddedVelocity::default());
    if let Some(module) = system.module("ClampVelocity") {
        brake(system, module, emitter, notes);
    }
    for (name, detail) in [
        ("ExternalForces", "wind zones and force fields are not read"),
        ("LifetimeByEmitterSpeed", "a particle's lifetime does not depend on the effect's speed"),
        ("Trigger", "a game's triggers are not read"),
    ] {
        notes.dropped_if(system.module(name).is_some(), &format!("{name}Module"), detail);
    }
}

/// The velocities from and round the system's middle.
fn swirl(
    system: &System<'_>,
    module: &Value,
    group: DQuat,
    added: &mut AddedVelocity,
    notes: &mut Notes<'_>,
) {
    added.radial = tracks::scaled(&curves::track(&module["radial"], 0.0), system.mean_scale());
    let (rate, axis) = tracks::round_one_axis(
        &curves::vector(module, ["orbitalX", "orbitalY", "orbitalZ"]),
        "orbital",
        notes,
    );
    if !rate.is_zero() {
        added.orbital = tracks::scaled(&rate, 180.0 / PI);
        added.axis = vector(looks::rounded(group.inverse() * system.rotation * (axis * FLIP_TURNS)));
    }
    let offset = curves::vector(module, ["orbitalOffsetX", "orbitalOffsetY", "orbitalOffsetZ"])
        .map(|axis| tracks::mean(&axis));
    let middle = system.module("Shape").map_or(DVec3::ZERO, |shape| shape["m_Position"].vector(DVec3::ZERO));
    let swirls = !rate.is_zero() || !added.radial.is_zero();
    notes.approximated_if(
        swirls && middle != DVec3::from(offset),
        "orbitalOffset",
        "radial and orbital motion is centred on the middle of the shape",
    );
}

fn brake(system: &System<'_>, module: &Value, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let damping = (-DAMPENINGS * (-module["dampen"].number(0.0).clamp(0.0, 0.999)).ln_1p()).min(100.0);
    let mut limit = curves::track(&module["magnitude"], 1.0);
    if module["separateAxis"].is_on(false) && damping > 0.0 {
        notes.approximated("separateAxis", "one limit applies to the overall speed, not to each axis");
        let axes = curves::vector(module, XYZ);
        limit =
            tracks::traced(&[], |t| axes.iter().map(|axis| axis.mean_at(t).abs()).fold(0.0, f64::max).into());
    }
    let mut drag = curves::track(&module["drag"], 0.0);
    if !drag.is_zero() {
        let [by_size, by_speed] =
            ["Size", "Velocity"].map(|name| module[format!("multiplyDragByParticle{name}")].is_on(true));
        notes.approximated_if(
            by_size || by_speed,
            "drag",
            "every particle has the drag of one of average size and speed",
        );
        if by_size {
            let radius = steady(&curves::track(&system.initial()["startSize"], 1.0)).mean() / 2.0;
            drag = tracks::scaled(&drag, PI * radius * radius);
        }
        if by_speed {
            let (life, slowing) = (emitter.life.mean(), tracks::mean(&drag).max(1e-9));
            let speed = emitter.speed.mean_at(0.0).abs().max(emitter.gravity.y.mean().abs() * life / 2.0);
            drag = tracks::scaled(&drag, tracks::steady_drag(slowing, speed, life) / slowing);
        }
    }
    if limit.is_zero() {
        drag = tracks::sum([drag, Track::fixed(damping)]);
    } else if damping > 0.0 {
        emitter.speed_limit = Some(SpeedLimit {
            speed: tracks::scaled(&limit, system.mean_scale()),
            damping,
            ..SpeedLimit::default()
        });
    }
    emitter.drag = drag;
    let has_added = emitter
        .velocity
        .as_ref()
        .is_some_and(|added| [&added.x, &added.y, &added.z].iter().any(|axis| !axis.is_zero()));
    notes.approximated_if(
        has_added && damping > 0.0,
        "ClampVelocityModule",
        "the limit does not apply to Velocity over Lifetime",
    );
}

pub(super) fn noise(system: &System<'_>, notes: &mut Notes<'_>) -> Option<Force> {
    let module = system.module("Noise")?;
    let keys: &[&str] = if module["separateAxes"].is_on(false) {
        &["strength", "strengthY", "strengthZ"]
    } else {
        &["strength"]
    };
    let strength = tracks::sum(
        keys.iter().map(|key| tracks::scaled(&curves::track(&module[key], 1.0), (keys.len() as f64).recip())),
    );
    let strength = tracks::product(&strength, &curves::track(&module["positionAmount"], 1.0));
    let frequency = module["frequency"].number(0.5).abs().max(0.001);
    for key in ["rotationAmount", "sizeAmount"] {
        notes.dropped_if(!curves::track(&module[key], 0.0).is_zero(), key, "noise only moves particles");
    }
    let size_at = |t: f64| f64::midpoint(strength.at(t).from.abs(), strength.at(t).to.abs());
    let over_life = tracks::traced(&curve::corners(&strength), |t| size_at(t).into());
    if over_life.is_zero() {
        return None;
    }
    notes.approximated("NoiseModule", "it becomes a turbulence force, whose noise differs from Unity's");
    let scroll = tracks::mean(&curves::track(&module["scrollSpeed"], 0.0)).abs();
    let eddies = Turbulence {
        // Without damping, finer noise is steeper, and so stronger.
        strength: over_life.start.mean()
            * system.mean_scale()
            * if module["damping"].is_on(true) { 1.0 } else { frequency },
        size: (system.mean_scale() / frequency).max(0.001),
        period: if scroll > 0.0 { (4.0 / scroll).min(600.0) } else { 0.0 },
        octaves: module["octaves"].whole(1).clamp(1, 4),
        ..Turbulence::default()
    };
    Some(Force { over_life: over_life.curve, ..ForceKind::Turbulence(eddies).into() })
}
