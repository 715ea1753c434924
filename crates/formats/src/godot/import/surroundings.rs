//! The nodes that act on particles: attractors, colliders and 2D occluders.

use glam::{DAffine3, DMat3, DVec2, DVec3};
use sparkloom_core::model::{
    Animation, Attractor, Body, BoxCollider, Collider, ColliderKind, DistanceField, Emitter, Falloff, Force,
    ForceKind, KeyValue, Round,
};
use sparkloom_core::{Effect, limits};

use super::Scene;
use super::system::System;
use super::value::Resource;
use crate::error::{Fault, Parsed, fault};
use crate::import::hierarchy::{Pose, add_keys, euler, keyed, part_name, vector};
use crate::import::parts::{self, share};
use crate::import::textures::Textures;
use crate::report::Notes;
use crate::{curve, pixels};

/// The width in pixels of the image that an occluder becomes.
const OCCLUDER_SIDE: u32 = 256;

/// Lets the scene's attractors and colliders act on an emitter, as far as they reach its node.
pub(super) fn apply(
    system: &System<'_>,
    emitter: &mut Emitter,
    effect: &mut Effect,
    textures: &mut Textures,
    notes: &mut Notes<'_>,
) {
    let (scene, process) = (system.scene, &system.process);
    if !system.is_gpu || system.node.is_godot_3 {
        return;
    }
    let mode = process.whole("collision_mode", 0);
    let (mut is_stopped, mut is_full) = (false, false);
    for &node in scene.surroundings.iter().filter(|&&node| reaches(system, node)) {
        let (own, name) = (scene.tree.settings(node), &scene.tree.nodes[node].name);
        if own.class.contains("Attractor") {
            if process.is_on("attractor_interaction_enabled", true) {
                let force = attractor(scene, node, system.speed_scale(), notes);
                is_full |= force.is_some_and(|force| {
                    !share(&mut effect.forces, force, &emitter.name, |own| &mut own.affects)
                });
            }
        } else if mode > 0 {
            match solid(scene, node, textures, notes) {
                Ok((kind, middle)) => {
                    let collider = Collider {
                        bounce: process.number("collision_bounce", 0.0),
                        friction: process.number("collision_friction", 0.0) * 4.0,
                        die: mode == 2,
                        name: part_name(name),
                        animate: movement(scene, node, middle),
                        ..kind.into()
                    };
                    is_full |= !share(&mut effect.colliders, collider, &emitter.name, |own| &mut own.affects);
                    is_stopped = true;
                }
                Err(Fault(cause)) => notes.dropped("collision_mode", format!("{name:?}: {cause}")),
            }
        }
    }
    notes.dropped_if(is_full, "collision_mode", parts::FULL);
    notes.dropped_if(
        mode > 0 && !is_stopped,
        "collision_mode",
        "the scene has no collider; add one to the effect, or from the game",
    );
    if !is_stopped {
        return;
    }
    let has_friction = mode == 1 && process.number("collision_friction", 0.0) > 0.0;
    notes.approximated_if(has_friction, "collision_friction", "friction grows with the force of the contact");
    let radius = system.node.number("collision_base_size", if system.is_2d() { 1.0 } else { 0.01 });
    let share = 2.0 * radius / curve::moments().map(|t| emitter.size.mean_at(t)).fold(1e-9, f64::max);
    emitter.body =
        (share > 0.25).then(|| Body { radius: share.min(10.0).into(), mutual: false, ..Body::default() });
}

/// Godot lets a node act on particles only if it touches their node's box, and shares a layer with it.
fn reaches(system: &System<'_>, node: usize) -> bool {
    let (scene, own) = (system.scene, system.scene.tree.settings(node));
    if system.is_2d() {
        return own.is_on("sdf_collision", true);
    }
    let depth = |node: usize| scene.tree.lineage(node).count();
    if scene.loader.budget.spend(depth(node) + depth(system.index)).is_err() {
        return false;
    }
    let bounds: [f64; 6] =
        system.node.get("visibility_aabb").numbers().try_into().unwrap_or([-4.0, -4.0, -4.0, 8.0, 8.0, 8.0]);
    let half = DVec3::from_slice(&bounds[3..]) / 2.0;
    let placed = |transform: DAffine3, middle: DVec3, half: DVec3| {
        (transform.transform_point3(middle), transform.matrix3.abs() * half)
    };
    let (a, a_half) = placed(scene.global(system.index, 0.0), DVec3::from_slice(&bounds) + half, half);
    let (b, b_half) = placed(scene.global(node, 0.0), DVec3::ZERO, extent(own) / 2.0);
    (a - b).abs().cmple(a_half + b_half).all()
        && own.whole("cull_mask", u32::MAX) & system.node.whole("layers", 1) != 0
}

fn extent(node: &Resource) -> DVec3 {
    if node.class.contains("Sphere") {
        DVec3::splat(2.0 * node.number("radius", 1.0))
    } else {
        node.vector("size", DVec3::splat(2.0))
    }
    .abs()
}

/// The keys for where a point of a node is.
fn movement(scene: &Scene<'_>, node: usize, point: DVec3) -> Animation {
    let mut animation = Animation::default();
    let is_affordable = |_: &_| scene.loader.budget.spend(128 * scene.tree.lineage(node).count()).is_ok();
    if let Some(span) = scene.global_movement(node).filter(is_affordable) {
        let position = |share: f64| {
            KeyValue::Vector(vector(scene.global(node, share * span.seconds).transform_point3(point)))
        };
        add_keys(&mut animation, span, [keyed("position", span, position)]);
    }
    animation
}

fn attractor(scene: &Scene<'_>, node: usize, speed_scale: f64, notes: &mut Notes<'_>) -> Option<Force> {
    let (own, name) = (scene.tree.settings(node), &scene.tree.nodes[node].name);
    if own.class.contains("VectorField") {
        notes.dropped("attractor", format!("{name:?} is a vector field, which cannot be read"));
        return None;
    }
    let (pose, attenuation) = (Pose::of(scene.global(node, 0.0)), own.number("attenuation", 1.0));
    let is_exact = own.class.contains("Sphere")
        && [0.0, 1.0].contains(&attenuation)
        && own.number("directionality", 0.0) == 0.0;
    notes.approximated_if(
        !is_exact,
        "attractor",
        &format!("{name:?} becomes a spherical attractor at its centre"),
    );
    let attractor = Attractor {
        position: vector(pose.position),
        strength: own.number("strength", 1.0) * speed_scale * speed_scale,
        radius: Some((extent(own) * pose.scale.abs()).max_element() / 2.0),
        falloff: if attenuation < 0.3 { Falloff::None } else { Falloff::Linear },
        ..Attractor::default()
    };
    let name = part_name(name);
    Some(Force {
        name,
        animate: movement(scene, node, DVec3::ZERO),
        ..ForceKind::Attractor(attractor).into()
    })
}

/// A collider's form, and the point of its node that is its middle.
fn solid(
    scene: &Scene<'_>,
    node: usize,
    textures: &mut Textures,
    notes: &mut Notes<'_>,
) -> Parsed<(ColliderKind, DVec3)> {
    let (own, name, transform) =
        (scene.tree.settings(node), &scene.tree.nodes[node].name, scene.global(node, 0.0));
    let pose = Pose::of(transform);
    let (mut size, mut middle) = (extent(own), DVec3::ZERO);
    match own.class.as_str() {
        "LightOccluder2D" => return occluder(scene, node, textures),
        "GPUParticlesCollisionSphere3D" => {
            let radius = (size * pose.scale.abs()).max_element() / 2.0;
            return Ok((
                ColliderKind::Sphere(Round { position: vector(pose.position), radius, ..Round::default() }),
                middle,
            ));
        }
        "GPUParticlesCollisionBox3D" => {}
        _ => {
            notes.approximated(
                "collision_mode",
                format!("{name:?} gets its shape from the scene's meshes; a flat floor is used instead"),
            );
            (middle.y, size.y) = (-0.55 * size.y, 0.1 * size.y);
        }
    }
    let angles = euler(pose.rotation);
    let turn = DMat3::from_quat(pose.rotation).abs();
    let turns_round_z = angles.truncate().length() < 1e-3;
    let is_square = turn.to_cols_array().iter().all(|&entry| !(0.01..0.99).contains(&entry));
    notes.approximated_if(
        !turns_round_z && !is_square,
        "collision_mode",
        &format!("{name:?} is aligned to the axes"),
    );
    let size = size * pose.scale.abs();
    let solid = BoxCollider {
        position: vector(transform.transform_point3(middle)),
        size: vector(if is_square && !turns_round_z { turn * size } else { size }),
        rotation: if turns_round_z { angles.z.to_degrees() } else { 0.0 },
        ..BoxCollider::default()
    };
    Ok((ColliderKind::Box(solid), middle))
}

/// An occluder's polygon, as a picture of what is solid.
fn occluder(scene: &Scene<'_>, node: usize, textures: &mut Textures) -> Parsed<(ColliderKind, DVec3)> {
    let polygon = scene.loader.open(scene.tree.settings(node).get("occluder"))?.unwrap_or_default();
    let transform = scene.global(node, 0.0);
    let own = polygon.get("polygon").numbers().as_chunks().0.iter().take(limits::KEYFRAMES);
    let corners: Vec<_> =
        own.map(|&[x, y]| transform.transform_point3(DVec3::new(x, -y, 0.0)).truncate()).collect();
    let (low, high) = corners
        .iter()
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), &at| (low.min(at), high.max(at)));
    // A clear border lets particles come up to it from every side.
    let (middle, width) = (low.midpoint(high), (high - low).max_element() * 1.1);
    if corners.len() < 3 || !width.is_normal() {
        fault!("it has no polygon");
    }
    let key = std::path::PathBuf::from(format!("occluder {node}"));
    let image = textures.load_once(&key, || {
        scene.loader.budget.spend(corners.len() * 2048)?;
        let pixel = |x: u32, y: u32| {
            let at = middle
                + ((DVec2::new(x.into(), f64::from(OCCLUDER_SIDE - 1 - y)) + 0.5) / f64::from(OCCLUDER_SIDE)
                    - 0.5)
                    * width;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossings = sides.filter(|(a, b)| {
                (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
            });
            [255, 255, 255, if crossings.count() % 2 == 1 { 255 } else { 0 }]
        };
        pixels::from_fn([OCCLUDER_SIDE; 2], pixel).map_err(Fault::of)
    })?;
    let position = middle.extend(0.0);
    let field = DistanceField {
        image: textures.keep("occluder", image),
        position: vector(position),
        width,
        ..DistanceField::default()
    };
    Ok((ColliderKind::DistanceField(field), transform.inverse().transform_point3(position)))
}
