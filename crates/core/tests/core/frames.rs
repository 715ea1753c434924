//! A world as draw calls. `cargo xtask engines` compares the pictures that engines make of them.

use glam::{Affine2, Vec2};
use sparkloom_core::frame::{
    BufferKind, DepthMode, FogFalloff, Frame, HostFog, SCENE_COLOR, Shortfall, Switches, TextureKind,
};
use sparkloom_core::{Camera, DrawList, InstanceId, Pose, ViewMatrices, World};

use crate::support::*;

const GLOW: &str = r#""glow": { "strength": 1, "spread": 0.01 }"#;

fn spawn(world: &mut World, fields: &str, around: &str) -> InstanceId {
    let effect = world.add(emitter_in(&format!(r#"{ONE}, "life": 100, "speed": 0, {fields}"#), around));
    let instance = world.spawn(effect, Pose::default()).unwrap();
    world.update(0.1);
    instance
}

fn count(frame: &Frame, kind: TextureKind) -> usize {
    frame.textures().filter(|texture| texture.kind == kind).count()
}

#[test]
fn plain_effects_share_one_call_straight_into_the_games_target() {
    let (mut world, mut frame) = (World::new(), Frame::default());
    spawn(&mut world, r#""size": 10"#, "");
    spawn(&mut world, r#""size": 20, "look": { "blend": "add" }"#, "");
    frame.build(&world, None, &sparkloom_testing::host());
    let [call] = frame.calls() else { panic!("{:#?}", frame.calls()) };
    assert_eq!((call.target, call.instances.clone(), call.copies_scene), (SCENE_COLOR, 0..2, false));
}

#[test]
fn chosen_instances_are_drawn_in_their_order_without_those_that_are_gone() {
    let (mut world, mut frame, mut list) = (World::new(), Frame::default(), DrawList::default());
    let [small, gone, large] = [10, 20, 30].map(|size| spawn(&mut world, &format!(r#""size": {size}"#), ""));
    spawn(&mut world, r#""size": 40"#, "");
    world.remove(gone);
    world.draw_instances(&[large, gone, small], &mut list);
    assert_eq!(list.instances().iter().map(|instance| instance.size[0]).collect::<Vec<_>>(), [30.0, 10.0]);

    frame.build(&world, Some(&[large, gone, small]), &sparkloom_testing::host());
    let uploaded = frame.buffers().find(|buffer| buffer.kind == BufferKind::Instances).unwrap();
    assert_eq!(uploaded.bytes, bytemuck::cast_slice::<_, u8>(list.instances()));
}

#[test]
fn an_instance_that_is_drawn_apart_shows_only_when_it_is_chosen() {
    let (mut world, mut list) = (World::new(), DrawList::default());
    let [apart, _] = [10, 20].map(|size| spawn(&mut world, &format!(r#""size": {size}"#), ""));
    world.draw_apart(apart);
    world.draw(&mut list);
    assert_eq!(list.instances().iter().map(|instance| instance.size[0]).collect::<Vec<_>>(), [20.0]);
    list.clear();
    world.draw_instances(&[apart], &mut list);
    assert_eq!(list.instances().iter().map(|instance| instance.size[0]).collect::<Vec<_>>(), [10.0]);
}

#[test]
fn quads_out_of_view_are_left_out_unless_they_are_few_among_many() {
    for (seen, unseen, drawn) in [(100, 5, 100), (2000, 5, 2005), (2000, 1000, 2000)] {
        let (mut world, mut frame) = (World::new(), Frame::default());
        let effect = world.add(emitter_in(&format!(r#"{ONE}, "life": 100, "speed": 0"#), ""));
        for index in 0..seen + unseen {
            let x = if index < seen { 0.0 } else { 5000.0 };
            world.spawn(effect, Pose { position: [x, 0.0, 0.0], ..Pose::default() });
        }
        world.update(0.1);
        frame.build(&world, None, &sparkloom_testing::host());
        assert_eq!(frame.calls()[0].instances, 0..drawn);
    }
}

#[test]
fn a_texture_changes_its_version_only_with_its_pixels_and_is_freed_with_its_effect() {
    let (mut world, mut frame, host) = (World::new(), Frame::default(), sparkloom_testing::host());
    let effect = world.load("../render/conformance/sprite.json").unwrap();
    world.spawn(effect, Pose::default());
    let mut versions = |world: &mut World| {
        world.update(0.1);
        frame.build(world, None, &host);
        (
            frame.textures().map(|texture| texture.version).collect::<Vec<_>>(),
            count(&frame, TextureKind::Image),
        )
    };
    let first = versions(&mut world);
    assert_eq!(versions(&mut world), first);
    spawn(&mut world, r#""size": 10"#, "");
    let with_new_material = versions(&mut world);
    assert_ne!(with_new_material.0[..first.0.len()], first.0);
    world.unload(effect);
    assert_eq!(versions(&mut world).1, with_new_material.1 - 1);
}

#[test]
fn a_glow_covers_only_the_pixels_round_its_effect() {
    let (mut world, mut frame) = (World::new(), Frame::default());
    spawn(&mut world, r#""size": 10"#, GLOW);
    frame.build(&world, None, &sparkloom_testing::host());
    let (last, off_screen) = frame.calls().split_last().unwrap();
    assert!(off_screen.iter().all(|call| call.target != SCENE_COLOR) && last.target == SCENE_COLOR);
    let [left, top, right, bottom] = last.params.rectangle;
    assert!([left, top, 1.0 - right, 1.0 - bottom].iter().all(|gap| (0.25..0.49).contains(gap)), "{last:#?}");
}

#[test]
fn the_targets_of_a_size_that_is_no_longer_drawn_are_freed() {
    let (mut world, mut frame, mut host) = (World::new(), Frame::default(), sparkloom_testing::host());
    spawn(&mut world, r#""size": 10"#, GLOW);
    frame.build(&world, None, &host);
    let targets = count(&frame, TextureKind::HalfFloatTarget);
    host.size[0] += 1;
    frame.build(&world, None, &host);
    assert!(targets > 0 && count(&frame, TextureKind::HalfFloatTarget) == 2 * targets);
    (0..100).for_each(|_| world.update(0.01));
    frame.build(&world, None, &host);
    assert_eq!(count(&frame, TextureKind::HalfFloatTarget), targets);
}

#[test]
fn with_a_depth_buffer_a_3d_effect_is_tested_against_it_and_leaves_its_glow_to_the_game() {
    let (mut world, mut frame, mut host) = (World::new(), Frame::default(), sparkloom_testing::host());
    spawn(&mut world, r#""size": 10"#, &format!(r#""space": "3d", {GLOW}"#));
    host.has_depth_buffer = true;
    frame.build(&world, None, &host);
    let [call] = frame.calls() else { panic!("{:#?}", frame.calls()) };
    assert!(
        call.target == SCENE_COLOR
            && call.depth == DepthMode::Test
            && call.switches.contains(Switches::IS_3D)
    );
}

#[test]
fn a_hosts_fog_is_for_3d_effects_and_its_depth_test_reaches_2d_ones_only_if_it_asks() {
    let mut host = sparkloom_testing::host();
    host.has_depth_buffer = true;
    host.fog = Some(HostFog { color: [0.5; 3], falloff: FogFalloff::Smooth { near: 1.0, far: 9.0 } });
    for (around, depth_tests_2d, expected) in [
        (r#""space": "3d""#, false, (true, true)),
        ("", false, (false, false)),
        ("", true, (false, true)),
        (GLOW, true, (false, true)),
    ] {
        let (mut world, mut frame) = (World::new(), Frame::default());
        spawn(&mut world, r#""size": 10"#, around);
        host.depth_tests_2d = depth_tests_2d;
        frame.build(&world, None, &host);
        let last = frame.calls().last().unwrap();
        let found = (last.switches.contains(Switches::SMOOTH_FOG), last.depth == DepthMode::Test);
        assert_eq!(found, expected, "{around}");
    }
}

#[test]
fn a_host_that_cannot_copy_its_target_is_told_what_it_misses() {
    for (look, around, missed) in [
        (r#""distortion": 5"#, "", Some(Shortfall::Distortion)),
        (r#""blend": "multiply""#, GLOW, Some(Shortfall::Blending)),
        (r#""blend": "multiply""#, "", None),
    ] {
        let (mut world, mut frame, mut host) = (World::new(), Frame::default(), sparkloom_testing::host());
        spawn(&mut world, &format!(r#""look": {{ {look} }}"#), around);
        frame.build(&world, None, &host);
        assert_eq!(frame.shortfall(), None);
        host.has_scene_color = false;
        frame.build(&world, None, &host);
        assert!(frame.shortfall() == missed && frame.calls().iter().all(|call| !call.copies_scene), "{look}");
    }
}

#[test]
fn an_engines_transform_puts_each_point_on_its_pixel_even_if_it_mirrors_or_shears() {
    let size = Vec2::new(200.0, 100.0);
    for transform in
        [[2.0, 0.0, 0.0, -2.0, 50.0, 60.0], [-1.0, 0.5, 0.3, -3.0, 0.0, 9.0], [0.0, 1.0, 1.0, 0.2, -7.0, 3.0]]
    {
        let matrices = ViewMatrices::from_transform(transform, size.into());
        for point in [Vec2::ZERO, Vec2::new(13.0, -40.0)] {
            let clip = Vec2::from(Camera::Custom(matrices).project([point.x, point.y, 0.0], 1.0).unwrap());
            let pixel = (clip * Vec2::new(0.5, -0.5) + 0.5) * size;
            near_all(
                &pixel.to_array(),
                &Affine2::from_cols_array(&transform).transform_point2(point).to_array(),
                1e-3,
            );
        }
    }
}
