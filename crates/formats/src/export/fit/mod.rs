//! Stands in for motion that a target cannot express.
//!
//! Forces, colliders, children and patterns have no counterpart in most engines. Instead of a rule
//! for each, the real simulation is watched, and the simplest trajectory that looks like it is fitted:
//! a birth velocity, gravity and drag.

mod record;
mod timing;
mod trajectory;

use glam::DVec3;
use sparkloom_core::model::{Emitter, ForceKind, Heading, Range, Shape, Space, Track, Vector, affects};
use sparkloom_core::transform::tint;
use sparkloom_core::{Effect, Images, Problem};

use super::Drag;
use super::choreography::is_directed;
use super::launch::{Area, Launch, SPAWN_POINTS, SpawnPoint, fan, simple_area};
use super::profile::range_like;
use crate::report::Notes;
use record::{Recording, Sample, Trajectory};
use trajectory::Fit;

/// Rewrites `emitter`, a copy of the effect's at `index`, to fly simply in `space`.
pub(super) fn fit_motion(
    effect: &Effect,
    index: usize,
    images: &Images,
    drag: Drag,
    space: Space,
    emitter: &mut Emitter,
    notes: &mut Notes<'_>,
) -> Result<Launch, Problem> {
    let is_sub_emitter = effect.has_parents(emitter) || is_directed(effect, &effect.emitters[index]);
    let mut recording = Recording::of(effect, index, images, is_sub_emitter)?;
    if is_sub_emitter {
        timing::of_child(&mut recording, emitter);
    } else if emitter.pattern.is_some() {
        timing::of_pattern(emitter);
    }
    if is_sub_emitter || emitter.pattern.is_some() {
        inherit(&recording.trajectories, emitter);
    }
    shorten_life(&recording.trajectories, emitter);

    let origin = DVec3::from(emitter.position.to_array());
    let is_swirled = swirls(effect, emitter);
    let mut trajectories = recording.trajectories;
    let mut unswirled: Vec<_> = trajectories
        .iter()
        .zip(0..)
        .filter(|_| is_swirled)
        .map(|(trajectory, index)| unswirl(trajectory, index, origin, emitter, effect.space))
        .collect();
    if space == Space::Flat {
        trajectories.iter_mut().chain(&mut unswirled).for_each(Trajectory::flatten);
    }
    let own_drag = emitter.drag.mean_at(0.5);
    let direct = Fit::best(&trajectories, drag, own_drag);
    let radial = is_swirled
        .then(|| Fit::best(&unswirled, drag, own_drag))
        .filter(|radial| radial.error < 0.5 * direct.error);

    let keeps_shape = !is_sub_emitter
        && !is_swirled
        && emitter.shape.heading == Heading::Angle
        && emitter.radial.is_zero()
        && emitter.flow.is_none()
        && emitter.velocity.as_ref().is_none_or(|added| added.radial.is_zero())
        && !has_force(effect, emitter, |kind| matches!(kind, ForceKind::Attractor(_)));
    let area = simple_area(&emitter.shape, effect.space).filter(|_| keeps_shape);
    let (fit, trajectories) = radial.map_or((direct, trajectories), |radial| (radial, unswirled));
    fly_simply(emitter, &fit);
    if trajectories.is_empty() {
        return Launch::of(emitter, space, &effect.textures, images, notes);
    }
    emitter.shape = Shape::default();
    if is_sub_emitter {
        let centre =
            trajectories.iter().map(|trajectory| trajectory.birth).sum::<DVec3>() / trajectories.len() as f64;
        emitter.position = Vector::new(centre.x, centre.y, centre.z);
    }
    let origin = DVec3::from(emitter.position.to_array())
        * if space == Space::Flat { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE };
    let is_point = trajectories
        .iter()
        .all(|trajectory| trajectory.birth.distance(origin) < 0.05 * emitter.size.mean_at(0.5));
    if let Some(area) = area.or(is_point.then_some(Area::Box { size: DVec3::ZERO, rotation: 0.0 })) {
        return Ok(Launch::fanned(area, fan(fit.velocities.iter().copied(), space)));
    }
    let point = |(trajectory, velocity): (&Trajectory, &DVec3)| SpawnPoint {
        place: trajectory.birth - origin,
        out: velocity.normalize_or(DVec3::X),
    };
    Ok(Launch::from_points(
        trajectories.iter().zip(&fit.velocities).map(point).take(SPAWN_POINTS).collect(),
        4.0,
        false,
    ))
}

fn fly_simply(emitter: &mut Emitter, fit: &Fit) {
    let speed = range_like(fit.velocities.iter().map(|velocity| velocity.length()));
    // No speed is negative, and the fastest make up for that.
    let speed = Range::new(speed.from.max(0.0), speed.to + speed.from.min(0.0) / 2.0);
    let still = Emitter::default();
    *emitter = Emitter {
        speed: speed.into(),
        gravity: Vector::new(fit.gravity.x, fit.gravity.y, fit.gravity.z).into(),
        drag: Track::fixed(fit.drag),
        scatter: still.scatter,
        radial: still.radial,
        tangential: still.tangential,
        steer: still.steer,
        deceleration: still.deceleration,
        speed_limit: None,
        flow: None,
        velocity: None,
        orbit: None,
        max_speed: None,
        velocity_delay: 0.0,
        pattern: None,
        body: None,
        ..emitter.clone()
    };
}

fn has_force(effect: &Effect, emitter: &Emitter, wanted: fn(&ForceKind) -> bool) -> bool {
    effect
        .forces
        .iter()
        .any(|force| force.enabled && wanted(&force.kind) && affects(force.affects.as_deref(), &emitter.name))
}

fn swirls(effect: &Effect, emitter: &Emitter) -> bool {
    emitter.orbit.is_some()
        || emitter.velocity.as_ref().is_some_and(|added| !added.orbital.is_zero())
        || emitter.pattern.is_some()
        || !emitter.tangential.is_zero()
        || has_force(effect, emitter, |kind| matches!(kind, ForceKind::Vortex(_)))
}

/// The trajectory with its circling taken out. A straight line through a circle would cut across its
/// middle; this keeps each particle's distance from the centre, and so the figure's outline.
/// Each is held at a different moment of its turn, by its `index`, so that they cover the whole arc.
fn unswirl(
    trajectory: &Trajectory,
    index: usize,
    centre: DVec3,
    emitter: &Emitter,
    space: Space,
) -> Trajectory {
    let squash = emitter
        .orbit
        .as_ref()
        .map(|orbit| orbit.squash)
        .or(emitter.pattern.as_ref().map(|pattern| pattern.squash));
    let squash = squash.unwrap_or(emitter.shape.squash).max(0.01);
    let (plane, measure) = match space {
        Space::Flat => (DVec3::new(1.0, 1.0, 0.0), DVec3::new(1.0, 1.0 / squash, 0.0)),
        _ => (DVec3::new(1.0, 0.0, 1.0), DVec3::new(1.0, 0.0, 1.0)),
    };
    let radius = |place: DVec3| ((place - centre) * measure).length();
    let mut places =
        trajectory.samples.iter().skip(index % trajectory.samples.len()).map(|sample| sample.place);
    let out = places
        .find(|&place| radius(place) > 1e-3)
        .map_or(DVec3::X, |place| (place - centre) * plane / radius(place));
    let held = |place: DVec3| centre + out * radius(place) + (place - centre) * (1.0 - plane);
    let samples =
        trajectory.samples.iter().map(|&sample| Sample { place: held(sample.place), ..sample }).collect();
    Trajectory { birth: held(trajectory.birth), samples, ..*trajectory }
}

/// Takes on the size and colour that particles were given beyond their own tracks.
fn inherit(trajectories: &[Trajectory], emitter: &mut Emitter) {
    let samples = || trajectories.iter().flat_map(|trajectory| &trajectory.samples);
    let ratio = |seen: f64, own: f64| {
        Some(seen / own).filter(|ratio| ratio.is_finite() && (ratio - 1.0).abs() > 0.15).unwrap_or(1.0)
    };
    if emitter.by_speed.is_some() {
        return;
    }
    let growth = ratio(
        samples().map(|sample| sample.width).sum(),
        samples().map(|sample| emitter.size.mean_at(sample.t)).sum(),
    );
    emitter.height.iter_mut().chain([&mut emitter.size]).for_each(|track| *track = track.scaled(growth));
    let own = emitter.color.mean();
    let channel = |i: usize| {
        ratio(
            samples().map(|sample| sample.color[i]).sum(),
            samples().map(|sample| own.at(sample.t).to_unit()[i]).sum(),
        )
        .min(1.0)
    };
    tint(emitter, [0, 1, 2].map(channel));
}

/// Particles that colliders or bounds cut short live as long as they did.
fn shorten_life(trajectories: &[Trajectory], emitter: &mut Emitter) {
    let lasted = trajectories.iter().filter_map(|trajectory| trajectory.lasted);
    let life = range_like(lasted.clone());
    if 2 * lasted.count() > trajectories.len() && life.mean() < 0.95 * emitter.life.mean() {
        // Life and speed are drawn separately, so the full range would send the fastest too far.
        emitter.life = life.map(|end| f64::midpoint(end, life.mean()).max(0.01));
    }
}
