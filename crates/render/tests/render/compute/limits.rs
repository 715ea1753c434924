//! What falls back to the CPU, and how many particles fit.

use sparkloom_core::{Backend, DrawList, Effect, Images, Plan, Player};
use sparkloom_render::{Gpu, GpuSimulation, RenderError, wgpu};

use super::twins::Twins;
use crate::stage::{GPU, effect};

fn gpu_within(required_limits: wgpu::Limits) -> Gpu {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()));
    let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let opened = pollster::block_on(adapter.expect("a GPU driver").request_device(&wanted));
    let (device, queue) = opened.expect("a device");
    Gpu::from_device(device, queue)
}

/// One burst of each size, with these other fields in its emitter.
fn bursts(counts: &[u32], fields: &str) -> String {
    let bursts: Vec<_> = counts.iter().map(|count| format!(r#"{{ "count": {count} }}"#)).collect();
    let emission = format!(r#""emission": {{ "bursts": [{}] }}"#, bursts.join(", "));
    format!(r#"{{ "version": 1, "emitters": [{{ "name": "many", {emission}, {fields} }}] }}"#)
}

#[test]
fn each_emitter_that_needs_the_cpu_stays_there_and_says_why_once() {
    let emitters = [
        ("plain", r#""capacity": 500"#, ""),
        ("parent", r#""children": [{ "on": "birth", "emitter": "child" }], "trail": {}"#, "it has children"),
        ("child", r#""size": 1"#, "it is a child of another emitter"),
        ("balls", r#""body": {}"#, "its particles collide with each other"),
        ("comet", r#""trail": {}"#, "it has trails"),
        ("band", r#""ribbon": {}"#, "it is a ribbon"),
        ("birds", r#""pattern": { "type": "flock" }"#, "it follows a pattern"),
        ("smoke", r#""look": { "sorted": true }"#, "it is sorted by depth"),
        ("full", r#""capacity": 5"#, "its capacity can run out"),
    ];
    let objects = emitters
        .map(|(name, own, _)| format!(r#"{{ "name": "{name}", "emission": {{ "rate": 40 }}, {own} }}"#));
    let mut twins = Twins::new(&effect(&format!(r#""space": "3d", "emitters": [{}]"#, objects.join(", "))));
    let expected = emitters.iter().enumerate().skip(1).map(|(index, (name, _, reason))| {
        format!("emitters[{index}]: {name:?} is simulated on the CPU, because {reason}")
    });
    twins.fallbacks.sort();
    assert_eq!(twins.fallbacks, expected.collect::<Vec<_>>());
    assert_eq!(twins.at(0.5).assert_agree(0.0, "a mixed effect"), 20);
}

#[test]
fn a_device_without_compute_leaves_it_all_to_the_cpu_and_says_so_once() {
    let (gpu, effect) = (
        gpu_within(wgpu::Limits::downlevel_webgl2_defaults()),
        Effect::from_json(bursts(&[9], r#""size": 1"#)),
    );
    let effect = effect.unwrap().effect;
    let mut twins = Twins::on(&gpu, &effect);
    assert_eq!(
        twins.fallbacks,
        ["the effect is simulated on the CPU, because this GPU cannot run the compute shaders"]
    );
    let mut list = DrawList::default();
    twins.at(0.1);
    twins.simulation.draw(&twins.gpu, &mut list).unwrap();
    assert_eq!((gpu.backend(), list.instances().len()), (Backend::Cpu, 9));
    assert_eq!(twins.simulation.draw(&Twins::new(&effect).gpu, &mut list), Err(RenderError::NoCompute));
}

#[test]
fn sixteen_million_are_planned_and_one_more_is_refused() {
    let refusal = |counts: &[u32], fields| {
        Effect::from_json_for(bursts(counts, fields), Backend::Gpu).unwrap_err().message
    };
    assert!(
        refusal(&[4_000_000, 4_000_000, 4_000_000, 4_000_000, 1], r#""size": 1"#)
            .contains("the limit is 16000000")
    );
    assert!(refusal(&[4_000_000, 1], r#""body": {}"#).contains("on the CPU; the limit is 4000000"));

    let effect = Effect::from_json_for(bursts(&[4_000_000; 4], r#""size": 1"#), Backend::Gpu).unwrap().effect;
    assert!(Plan::new(&effect, &Images::default()).is_err());
    let mut player = Player::new(&GPU.plan(&effect, &Images::default()).unwrap().plan);
    player.advance(0.1);
    assert_eq!((player.count(), GpuSimulation::estimated_count(&player)), (0, 16_000_000));
}

#[test]
fn an_emitter_with_no_known_peak_drops_what_is_over_the_limit() {
    let effect = effect(r#""emitters": [{ "emission": { "per_distance": 1000 }, "life": 5 }]"#);
    let mut player = Twins::new(&effect).gpu;
    player.set_velocity([6000.0, 0.0, 0.0]);
    player.advance(4.0);
    assert_eq!(GpuSimulation::estimated_count(&player), 16_000_000);
    assert!(player.dropped(0) > 7_900_000);
}

#[test]
fn chunks_keep_within_a_small_devices_limits() {
    let limits = wgpu::Limits { max_compute_workgroups_per_dimension: 3, ..wgpu::Limits::default() };
    for newest_behind in [false, true] {
        let emitter = format!(
            r#""emitters": [{{ "emission": {{ "rate": 9000, "bursts": [{{ "count": 700, "every": 0.11 }}] }},
                "life": [0.1, 0.2], "speed": [10, 90], "look": {{ "newest_behind": {newest_behind} }} }}]"#
        );
        let mut twins = Twins::on(&gpu_within(limits.clone()), &effect(&emitter));
        for time in [0.1, 0.25, 0.3, 0.45] {
            assert!(twins.at(time).assert_agree(0.0, "small chunks") > 3 * 192);
        }
    }
}

#[test]
fn more_particles_than_one_binding_holds_are_all_simulated() {
    let limits = wgpu::Limits {
        max_storage_buffer_binding_size: 8 << 20,
        max_buffer_size: 8 << 20,
        ..wgpu::Limits::default()
    };
    let fields = r#""speed": { "start": 600, "end": 0 }, "angle": [0, 360], "radial": 1, "size": 1"#;
    let effect = Effect::from_json(bursts(&[200_000], fields)).unwrap().effect;
    assert_eq!(Twins::on(&gpu_within(limits), &effect).at(0.01).assert_agree(0.0, "a large burst"), 200_000);
}
