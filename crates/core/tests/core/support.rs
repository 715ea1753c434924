//! Short ways to make and look at effects.

use std::time::{Duration, Instant};

use glam::Vec2;
use sparkloom_core::draw::{StripVertex, Vertex};
use sparkloom_core::{Camera, DrawList, Effect, FlatView, Images, Mesh, Particle, Plan, Player, World};

/// One particle at time 0.
pub(crate) const ONE: &str = r#""emission": { "bursts": [{ "count": 1 }] }"#;

/// An effect from the fields of its file, less the version.
pub(crate) fn effect(fields: &str) -> Effect {
    let emitters = if fields.contains(r#""emitters""#) { "" } else { r#""emitters": [],"# };
    Effect::from_json(format!(r#"{{ "version": 2, {emitters} {fields} }}"#))
        .unwrap_or_else(|error| panic!("{error}"))
        .effect
}

pub(crate) fn plan(fields: &str) -> Plan {
    Plan::new(&effect(fields), &Images::default()).unwrap()
}

/// A plan of one emitter. `around` holds the effect's other fields.
pub(crate) fn emitter_in(emitter: &str, around: &str) -> Plan {
    plan(&format!(r#""emitters": [{{ {emitter} }}], {around}"#))
}

pub(crate) fn emitter(fields: &str) -> Plan {
    emitter_in(fields, "")
}

pub(crate) fn played(plan: &Plan, time: f64) -> Player {
    let mut player = Player::new(plan);
    player.advance_to(time);
    player
}

pub(crate) fn at(plan: &Plan, time: f64) -> Vec<Particle> {
    played(plan, time).particles().collect()
}

pub(crate) fn of(player: &Player, emitter: usize) -> Vec<Particle> {
    player.particles().filter(|particle| particle.emitter == emitter).collect()
}

/// The only particle of an emitter with these fields and a life of ten seconds.
pub(crate) fn single_in(fields: &str, around: &str, time: f64) -> Particle {
    let life = if fields.contains(r#""life""#) { "" } else { r#""life": 10,"# };
    let particles = at(&emitter_in(&format!("{ONE}, {life} {fields}"), around), time);
    assert_eq!(particles.len(), 1);
    particles[0]
}

pub(crate) fn single(fields: &str, time: f64) -> Particle {
    single_in(fields, "", time)
}

/// 4000 particles at their birth.
pub(crate) fn crowd_in(fields: &str, around: &str) -> Vec<Particle> {
    at(&emitter_in(&format!(r#""emission": {{ "bursts": [{{ "count": 4000 }}] }}, {fields}"#), around), 0.0)
}

pub(crate) fn crowd(fields: &str) -> Vec<Particle> {
    crowd_in(fields, "")
}

pub(crate) fn drawn(player: &Player) -> DrawList {
    let mut list = DrawList::default();
    player.draw(&mut list);
    list
}

pub(crate) fn length(vector: [f32; 3]) -> f32 {
    vector.iter().map(|x| x * x).sum::<f32>().sqrt()
}

pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    length([0, 1, 2].map(|axis| a[axis] - b[axis]))
}

pub(crate) fn mean(particles: &[Particle], value: impl Fn(&Particle) -> f32) -> f32 {
    (particles.iter().map(|particle| f64::from(value(particle))).sum::<f64>() / particles.len() as f64) as f32
}

/// The share of particles that pass a test.
pub(crate) fn share(particles: &[Particle], test: impl Fn(&Particle) -> bool) -> f32 {
    mean(particles, |particle| f32::from(u8::from(test(particle))))
}

#[track_caller]
pub(crate) fn near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// Compares as many leading numbers as are expected.
#[track_caller]
pub(crate) fn near_all(found: &[f32], expected: &[f32], tolerance: f32) {
    let agrees = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(agrees && found.len() >= expected.len(), "{found:?} is not within {tolerance} of {expected:?}");
}

/// The centre line of each strip, from its head to its tail, as the index of each point's upper vertex.
pub(crate) fn strip_points(list: &DrawList) -> Vec<Vec<usize>> {
    let firsts: Vec<_> = list.strip_indices().iter().step_by(6).map(|&index| index as usize).collect();
    let strips = firsts.chunk_by(|a, b| a + 2 == *b);
    strips.map(|firsts| firsts.iter().copied().chain([firsts[firsts.len() - 1] + 2]).collect()).collect()
}

/// Each strip's upper vertices, from its head to its tail.
pub(crate) fn strips(list: &DrawList) -> Vec<Vec<StripVertex>> {
    let vertices = |points: Vec<usize>| points.into_iter().map(|at| list.strip_vertices()[at]).collect();
    strip_points(list).into_iter().map(vertices).collect()
}

/// The only strip that a player shows.
#[track_caller]
pub(crate) fn only_strip(player: &Player) -> Vec<StripVertex> {
    let mut strips = strips(&drawn(player));
    assert_eq!(strips.len(), 1);
    strips.remove(0)
}

/// A player's triangles as they are seen from the front, with the world's x and y as their positions.
pub(crate) fn front_triangles(player: &Player) -> Vec<[Vertex; 3]> {
    const SIZE: [f32; 2] = [1000.0; 2];
    let mut mesh = Mesh::default();
    mesh.build(&drawn(player), &Camera::Flat(FlatView { center: [0.0; 2], size: SIZE }), SIZE);
    let in_world = |vertex: Vertex| {
        let [right, down] = vertex.position;
        Vertex { position: [right - SIZE[0] / 2.0, SIZE[1] / 2.0 - down], ..vertex }
    };
    let mut triangles = Vec::new();
    for batch in mesh.batches() {
        let faces = batch.indices.as_chunks::<3>().0.iter();
        triangles.extend(faces.map(|face| face.map(|at| in_world(batch.vertices[usize::from(at)]))));
    }
    triangles
}

/// The box round some triangles: left, bottom, right, top.
pub(crate) fn extent(triangles: &[[Vertex; 3]]) -> [f32; 4] {
    let corners = triangles.as_flattened().iter().map(|vertex| vertex.position);
    corners.fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[left, bottom, right, top], [x, y]| {
        [left.min(x), bottom.min(y), right.max(x), top.max(y)]
    })
}

/// The total area of some triangles, whichever way they wind.
pub(crate) fn area(triangles: &[[Vertex; 3]]) -> f32 {
    let of_one = |triangle: &[Vertex; 3]| {
        let [a, b, c] = triangle.map(|vertex| Vec2::from(vertex.position));
        (b - a).perp_dot(c - a).abs() / 2.0
    };
    triangles.iter().map(of_one).sum()
}

/// Updates until something is true. The time only bounds a failure.
pub(crate) fn update_until(world: &mut World, mut is_so: impl FnMut(&mut World) -> bool) {
    let start = Instant::now();
    while !is_so(world) {
        assert!(start.elapsed() < Duration::from_secs(30), "it never came true");
        std::thread::sleep(Duration::from_millis(10));
        world.update(0.0);
    }
}
