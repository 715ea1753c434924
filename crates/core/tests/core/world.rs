//! Many effects in a game.

use std::collections::BTreeSet;

use sparkloom_core::model::{Attractor, Collider, ColliderKind, Force, ForceKind, Plane, Space, Vector};
use sparkloom_core::{
    Bounds, Budget, DrawList, EffectId, EventKind, InstanceId, Launch, Particle, Pose, Spawn, World,
};

use crate::support::*;

const FRAME: f64 = 1.0 / 60.0;

fn world_with(fields: &str) -> (World, EffectId) {
    let mut world = World::new();
    let effect = world.add(emitter(fields));
    (world, effect)
}

fn run(world: &mut World, frames: u32) {
    (0..frames).for_each(|_| world.update(FRAME));
}

fn particles(world: &World, instance: InstanceId) -> Vec<Particle> {
    world.get(instance).unwrap().particles().collect()
}

fn spawn(world: &mut World, effect: EffectId, spawn: Spawn) -> InstanceId {
    world.spawn_with(effect, &spawn).unwrap()
}

#[test]
fn instances_differ_by_default_and_with_a_seed_match_a_plain_player_even_in_used_memory() {
    let fields = r#""speed": [5, 50], "emission": { "rate": 50 }"#;
    let (mut world, effect) = world_with(fields);
    let used = spawn(
        &mut world,
        effect,
        Spawn { pose: Pose { rotation: 30.0, ..Pose::at([9.0; 3]) }, ..Spawn::default() },
    );
    world.get_mut(used).unwrap().set_tint([0.5; 4]);
    run(&mut world, 40);
    world.remove(used);
    let ids = [Some(0), Some(0), None, None]
        .map(|seed| spawn(&mut world, effect, Spawn { seed, ..Spawn::default() }));
    run(&mut world, 30);
    let [a, b, c, d] = ids.map(|id| particles(&world, id));
    assert!(a == at(&emitter(fields), 0.5) && a == b && c != d && c != a);
}

#[test]
fn a_one_shot_finishes_once_and_its_handle_goes_stale_for_good() {
    let (mut world, effect) = world_with(&format!(r#"{ONE}, "life": 0.1"#));
    let first = world.spawn(effect, Pose::default()).unwrap();
    let mut finishes = 0;
    for _ in 0..30 {
        world.update(FRAME);
        finishes += world
            .events()
            .iter()
            .filter(|event| event.kind == EventKind::Finish && event.instance == first)
            .count();
    }
    let second = world.spawn(effect, Pose::default()).unwrap();
    assert_eq!((finishes, world.instance_count()), (1, 1));
    assert!(
        world.get(first).is_none() && !world.remove(first) && world.get(InstanceId::from_bits(0)).is_none()
    );
    world.unload(effect);
    assert!(world.get(second).is_none() && world.spawn(effect, Pose::default()).is_none());
}

#[test]
fn a_thousand_instances_take_no_more_batches_than_one() {
    let mut world = World::new();
    let effect = world.add(plan(&format!(
        r#""emitters": [{{ "name": "shade", {ONE}, "look": {{ "blend": "multiply" }} }}, {{ {ONE}, "speed": 9, "trail": {{}} }}]"#
    )));
    for x in 0..1000 {
        world.spawn(effect, Pose::at([f64::from(x), 0.0, 0.0]));
    }
    run(&mut world, 5);
    let mut list = DrawList::default();
    world.draw(&mut list);
    assert_eq!(
        (list.batches().len(), list.instances().len(), list.instances()[999].position),
        (3, 2000, [999.0, 0.0])
    );
}

#[test]
fn a_long_frame_is_clamped() {
    let (mut world, effect) = world_with(r#""emission": { "rate": 100 }"#);
    let id = world.spawn(effect, Pose::default()).unwrap();
    for seconds in [30.0, f64::NAN, -1.0] {
        world.update(seconds);
    }
    assert_eq!(particles(&world, id).len(), 10);
}

#[test]
fn events_follow_a_particle_by_its_id_through_a_collider_that_the_game_moves() {
    let (mut world, effect) = world_with(&format!(r#"{ONE}, "tag": "coin", "angle": 270, "speed": 50"#));
    let floor =
        Collider { affects: Some(vec!["coin".into()]), ..ColliderKind::Plane(Plane::default()).into() };
    let floor = world.add_collider(&floor, Space::Flat).unwrap();
    assert!([5.0, 60.0].into_iter().all(|y| world.move_collider(floor, Pose::at([0.0, y, 0.0]))));
    let pose = Pose { scale: 2.0, ..Pose::at([7.0, 110.0, 0.0]) };
    let id = spawn(&mut world, effect, Spawn { pose, events: true, ..Spawn::default() });
    let mut events = Vec::new();
    for _ in 0..70 {
        world.update(FRAME);
        events.extend_from_slice(world.events());
    }
    let expected = [
        (EventKind::Birth, 110.0, -100.0),
        (EventKind::Hit, 60.0, 50.0),
        (EventKind::Death, 85.0, 50.0),
        (EventKind::Finish, 110.0, 0.0),
    ];
    assert_eq!(events.len(), 4);
    for (event, (kind, height, speed)) in events.iter().zip(expected) {
        assert_eq!((event.kind, event.instance), (kind, id));
        near_all(&[event.position[0], event.position[1], event.velocity[1]], &[7.0, height, speed], 0.01);
    }
    assert!(
        events[0].particle.is_some() && events[..3].iter().all(|event| event.particle == events[0].particle)
    );
    assert!(world.remove_collider(floor) && !world.move_collider(floor, Pose::default()));
}

#[test]
fn a_games_collider_is_scaled_and_turned_before_it_is_moved() {
    let (mut world, effect) =
        world_with(&format!(r#"{ONE}, "life": 9, "angle": 0, "speed": 50, "follow": true"#));
    let floor = Plane { position: Vector::xy(0.0, -10.0), ..Plane::default() };
    let wall = world
        .add_collider(&Collider { bounce: 0.0, ..ColliderKind::Plane(floor).into() }, Space::Flat)
        .unwrap();
    assert!(world.move_collider(wall, Pose { rotation: 90.0, scale: 3.0, ..Pose::at([40.0, 0.0, 0.0]) }));
    assert!(!world.move_collider(wall, Pose::at([f64::NAN; 3])));
    let id = world.spawn(effect, Pose { scale: 2.0, ..Pose::at([5.0, 8.0, 0.0]) }).unwrap();
    run(&mut world, 120);
    near_all(&particles(&world, id)[0].position, &[70.0, 8.0], 0.01);
}

#[test]
fn a_games_force_acts_in_the_world_however_an_instance_is_posed() {
    let (mut world, effect) = world_with(&format!(r#"{ONE}, "life": 9, "follow": true"#));
    let pull = Force::from(ForceKind::Attractor(Attractor {
        strength: 40.0,
        position: Vector::xy(0.0, 900.0),
        ..Attractor::default()
    }));
    let pull = world.add_force(&pull, Space::Flat).unwrap();
    world.move_force(pull, Pose::at([100.0, 0.0, 0.0]));
    let id = world.spawn(effect, Pose { rotation: 90.0, scale: 4.0, ..Pose::at([100.0, 0.0, 0.0]) }).unwrap();
    run(&mut world, 60);
    near_all(&particles(&world, id)[0].position, &[100.0, 20.0], 1e-3);
    world.remove_force(pull);
    run(&mut world, 60);
    near(particles(&world, id)[0].position[1], 60.0, 1e-3);
}

#[test]
fn kill_bounds_follow_the_camera() {
    let (mut world, effect) = world_with(r#""life": 9, "emission": { "rate": 60 }"#);
    let ids = [0.0, 500.0].map(|x| world.spawn(effect, Pose::at([x, 0.0, 0.0])).unwrap());
    for (left, counts) in [(-100.0, [10, 0]), (400.0, [0, 10])] {
        world.set_kill_bounds(Some(Bounds { min: [left, -100.0, 0.0], max: [left + 200.0, 100.0, 0.0] }));
        run(&mut world, 10);
        assert_eq!(ids.map(|id| particles(&world, id).len()), counts);
    }
}

#[test]
fn a_tag_finds_its_particles_in_every_instance() {
    let mut world = World::new();
    let effect = world.add(plan(&format!(
        r#""emitters": [{{ "name": "smoke", {ONE} }}, {{ "tag": "ember", "size": 3, {ONE} }}]"#
    )));
    let ids = [1.0, 2.0].map(|x| world.spawn(effect, Pose::at([x, 0.0, 0.0])).unwrap());
    run(&mut world, 1);
    let found: Vec<_> = world.tagged("ember").map(|(id, p)| (id, p.position[0], p.size[0])).collect();
    assert_eq!(found, [(ids[0], 1.0, 3.0), (ids[1], 2.0, 3.0)]);
}

#[test]
fn a_particle_can_be_emitted_and_killed_by_hand() {
    let mut world = World::new();
    let effect = world.add(plan(
        r#""emitters": [{ "size": 10, "speed": { "start": 5, "end": 5 }, "children": [{ "on": "birth", "emitter": "puff" }, { "emitter": "puff", "count": 5 }] },
           { "name": "puff", "life": 9 }]"#,
    ));
    let id = spawn(&mut world, effect, Spawn { keep: true, ..Spawn::default() });
    world.update(0.053);
    let player = world.get_mut(id).unwrap();
    let launch = Launch {
        position: Some([5.0, 6.0, 0.0]),
        velocity: Some([100.0, 0.0, 0.0]),
        size_scale: 2.0,
        life_scale: 3.0,
        seed: Some(1),
        ..Launch::default()
    };
    let [first, second] = [(); 2].map(|()| player.emit(0, &launch).unwrap());
    assert!(
        player.emit(7, &launch).is_none()
            && player.emit(0, &Launch { life_scale: f32::NAN, ..launch }).is_none()
    );
    let born = player.particle(first).unwrap();
    near_all(
        &[born.age, born.position[0], born.position[1], born.size[0], born.life],
        &[0.0, 5.0, 6.0, 20.0, 3.0],
        1e-4,
    );
    assert!(player.kill_particle(first) && !player.kill_particle(first) && player.particle(first).is_none());
    run(&mut world, 60);
    near(world.get(id).unwrap().particle(second).unwrap().position[0], 105.0, 1e-3);
    run(&mut world, 130);
    assert_eq!(world.get(id).unwrap().emitter_count(1), 2 + 5);
}

#[test]
fn an_instance_can_burst_again_be_tinted_and_be_killed() {
    let (mut world, effect) = world_with(r#""speed": [1, 9], "emission": { "bursts": [{ "count": 20 }] }"#);
    let id = spawn(&mut world, effect, Spawn { keep: true, ..Spawn::default() });
    for frames in [100, 10] {
        run(&mut world, frames);
        world.get_mut(id).unwrap().burst_again();
    }
    world.get_mut(id).unwrap().set_tint([1.0, 0.5, 0.0, 0.25]);
    run(&mut world, 1);
    let shown = particles(&world, id);
    assert_eq!(
        (shown.iter().map(|p| p.velocity[0].to_bits()).collect::<BTreeSet<_>>().len(), shown[0].color),
        (40, [1.0, 0.5, 0.0, 0.25])
    );
    world.get_mut(id).unwrap().kill();
    run(&mut world, 1);
    assert_eq!((world.particle_count(), world.events()[0].kind), (0, EventKind::Finish));
}

/// How many each of 500 tiles has borne after ten seconds, when together they would keep 15,000 alive.
fn burning_tiles(budget: Budget, priority: impl Fn(usize) -> i32) -> Vec<u64> {
    let (mut world, effect) = world_with(r#""emission": { "rate": 30 }"#);
    let limit = budget.particles;
    world.set_budget(Some(budget));
    let tiles: Vec<_> = (0..500)
        .map(|tile| {
            spawn(&mut world, effect, Spawn { priority: priority(tile), events: true, ..Spawn::default() })
        })
        .collect();
    let mut births = vec![0; 500];
    for _ in 0..600 {
        world.update(FRAME);
        assert!(world.particle_count() <= limit);
        for event in world.events().iter().filter(|event| event.kind == EventKind::Birth) {
            births[tiles.binary_search(&event.instance).unwrap()] += 1;
        }
    }
    births
}

#[test]
fn over_budget_no_tile_starves_for_being_late() {
    for budget in [Budget::hard(3000), Budget::new(1200)] {
        let fair = budget.particles as u64 * 10 / 500;
        let births = burning_tiles(budget, |_| 0);
        let (least, most) = (*births.iter().min().unwrap(), *births.iter().max().unwrap());
        assert!(least * 10 >= fair * 8 && most <= least + 3, "{least} to {most} of {fair}");
    }
}

#[test]
fn higher_priorities_are_served_first() {
    let births = burning_tiles(Budget::hard(3000), |tile| i32::from(tile >= 450));
    assert!(
        births[450..].iter().all(|&count| count >= 270)
            && births[..450].iter().all(|&count| (25..50).contains(&count)),
        "{births:?}"
    );
}

#[test]
fn births_ease_off_as_the_world_fills() {
    let (mut world, effect) = world_with(r#""life": 99, "emission": { "rate": 6000 }"#);
    world.set_budget(Some(Budget::new(10_000)));
    world.spawn(effect, Pose::default());
    for (fullness, births) in [(500, 100.0), (2000, 65.0), (4000, 35.0), (6500, 15.0), (10_000, 0.0)] {
        while world.particle_count() < fullness {
            world.update(FRAME);
        }
        let before = world.particle_count();
        world.update(FRAME);
        near((world.particle_count() - before) as f32, births, 1.0);
    }
}

#[test]
fn a_lower_quality_thins_births_and_shortens_lives() {
    let (mut world, effect) = world_with(r#""life": 2, "emission": { "rate": 400 }"#);
    world.set_quality(0.5);
    let id = world.spawn(effect, Pose::default()).unwrap();
    run(&mut world, 200);
    near(particles(&world, id).len() as f32, 300.0, 1.0);
    near(particles(&world, id)[0].life, 1.5, 1e-5);
}

#[test]
fn a_saved_file_changes_playing_instances_and_a_broken_one_does_not() {
    let file = |size: u32| {
        format!(
            r#"{{ "version": 1, "emitters": [{{ "size": {size}, "speed": 9, "emission": {{ "rate": 20 }} }}],
                "inputs": [{{ "type": "number", "name": "big", "scales": ["size"] }}] }}"#
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fire.json");
    std::fs::write(&path, file(1)).unwrap();
    let mut world = World::new();
    world.watch().unwrap();
    let effect = world.load(&path).unwrap();
    let ids = [0.0, 300.0].map(|x| world.spawn(effect, Pose::at([x, 0.0, 0.0])).unwrap());
    world.get_mut(ids[1]).unwrap().set_number("big", 2.0);
    run(&mut world, 200);
    let places =
        |world: &World| ids.map(|id| particles(world, id).iter().map(|p| p.position).collect::<Vec<_>>());
    let sizes = |world: &World| ids.map(|id| particles(world, id)[0].size[0]);
    let before = places(&world);

    sparkloom_core::files::write_atomically(&path, file(5).as_bytes()).unwrap();
    update_until(&mut world, |world| sizes(world) == [5.0, 10.0]);
    assert_eq!(places(&world), before);
    let reloads: Vec<_> =
        world.events().iter().map(|event| (event.kind, event.instance, event.effect)).collect();
    assert_eq!(reloads, ids.map(|id| (EventKind::Reload, id, effect)));
    std::fs::write(&path, &file(7)[..40]).unwrap();
    update_until(&mut world, |world| {
        world.reload_problems().iter().any(|problem| problem.to_string().contains("fire.json:1:"))
    });
    assert_eq!(sizes(&world), [5.0, 10.0]);
    std::fs::write(&path, file(7)).unwrap();
    update_until(&mut world, |world| sizes(world) == [7.0, 14.0]);
    std::fs::remove_file(&path).unwrap();
    update_until(&mut world, |world| !world.reload_problems().is_empty());
    std::fs::write(&path, file(8)).unwrap();
    update_until(&mut world, |world| sizes(world) == [8.0, 16.0]);

    // A save that changes nothing reloads nothing. A later save of another file shows that it has been seen.
    let other = folder.path().join("other.json");
    std::fs::write(&other, file(1)).unwrap();
    world.load(&other).unwrap();
    world.update(0.0);
    std::fs::write(&path, file(8)).unwrap();
    std::fs::write(&other, "broken").unwrap();
    update_until(&mut world, |world| {
        assert_eq!(world.events(), []);
        world.reload_problems().iter().any(|problem| problem.to_string().contains("other.json"))
    });
}
