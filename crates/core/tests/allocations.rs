//! A world in its steady state allocates nothing. A binary of its own, since it replaces the allocator.

use sparkloom_core::frame::Frame;
use sparkloom_core::{Budget, Camera, DrawList, FlatView, Images, Mesh, Plan, Pose, Spawn, World, presets};

#[test]
fn frames_that_spawn_play_draw_and_finish_instances_do_not_allocate() {
    let (mut world, mut list) = (World::new(), DrawList::default());
    let mut add =
        |name| world.add(Plan::new(&presets::find(name).unwrap().effect(), &Images::default()).unwrap());
    let (endless, one_shots) =
        (["fire", "rain", "trail"].map(&mut add), ["explosion", "firework", "coins"].map(&mut add));
    world.set_budget(Some(Budget::hard(1_000_000)));
    for effect in endless {
        world.spawn(effect, Pose::default());
    }
    let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [400.0; 2] });
    let (mut mesh, mut calls, host) = (Mesh::default(), Frame::default(), sparkloom_testing::host());
    let mut play = |frames: u32| {
        let mut finishes = 0;
        for frame in 0..frames {
            if frame % 20 == 0 {
                world.spawn_with(
                    one_shots[frame as usize / 20 % 3],
                    &Spawn { events: true, ..Spawn::default() },
                );
            }
            world.update(1.0 / 60.0);
            world.draw(&mut list);
            list.cull(&camera, 1.0);
            mesh.build(&list, &camera, [400.0; 2]);
            calls.build(&world, None, &host);
            finishes += world.events().iter().filter(|event| event.particle.is_none()).count();
        }
        assert!(finishes > 10 && !list.instances().is_empty());
    };
    assert!(allocation_counter::measure(|| play(6000)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| play(600)).count_total, 0);
}

#[test]
fn a_crowd_that_has_stopped_growing_does_not_allocate() {
    let mut world = World::new();
    let pit = world.load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1/ball-pit.json")).unwrap();
    world.spawn(pit, Pose::default());
    let mut play = |frames: u32| (0..frames).for_each(|_| world.update(1.0 / 60.0));
    play(600);
    assert_eq!(allocation_counter::measure(|| play(60)).count_total, 0);
    assert!(world.particle_count() > 5000);
}

#[test]
fn meshes_beams_smooth_strips_and_sub_effects_do_not_allocate() {
    let (mut world, mut list, mut mesh) = (World::new(), DrawList::default(), Mesh::default());
    let (mut calls, host) = (Frame::default(), sparkloom_testing::host());
    for name in ["geometry", "strips", "surfaces", "choreography", "motion"] {
        let effect =
            world.load(format!("{}/tests/version-2/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        world.spawn(effect, Pose::default());
    }
    let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [400.0; 2] });
    let mut play = |frames: u32| {
        for _ in 0..frames {
            world.update(1.0 / 60.0);
            world.draw(&mut list);
            mesh.build(&list, &camera, [400.0; 2]);
            calls.build(&world, None, &host);
        }
    };
    play(600);
    assert_eq!(allocation_counter::measure(|| play(60)).count_total, 0);
    assert!(!list.instance_data().is_empty() && !list.strip_data().is_empty());
}
