//! Drawing straight from buffers on the GPU.

use sparkloom_core::draw::{Geometry, Style};
use sparkloom_core::model::{Builtin, Look, Texture};
use sparkloom_core::{Camera, DrawList, Effect, Images, Pose, presets};
use sparkloom_render::{Canvas, Picture, QuadBuffer, RenderError, Scene, wgpu};

use super::parity::random_effect;
use super::twins::Twins;
use crate::stage::{GPU, GREEN, SIDE, SQUARE, Stage, assert_near, at, effect, extent, sprite};

/// The share of a picture's bytes that may be more than two levels from the CPU's.
const STRAY_BYTES: f32 = 0.002;

fn picture(list: &mut DrawList, scene: &Scene) -> Picture {
    let mut canvas = Canvas::new(&GPU);
    canvas.draw(list, scene).expect("it draws");
    canvas.read().expect("it reads back")
}

/// Gives whether anything was drawn from the GPU's buffers.
#[track_caller]
pub(super) fn assert_looks_the_same(twins: &mut Twins, effect: &Effect, what: &str) -> bool {
    let (mut on_cpu, mut on_gpu) = (DrawList::default(), DrawList::default());
    twins.cpu.draw(&mut on_cpu);
    twins.simulation.draw(&twins.gpu, &mut on_gpu).expect("it simulates");
    let Some(bounds) = on_cpu.bounds() else { return false };
    let scene = Scene::new(effect, [SIDE; 2], Camera::fit(effect.space, bounds, 1.0));
    let (expected, found) = (picture(&mut on_cpu, &scene), picture(&mut on_gpu, &scene));
    let strays = found.rgba.iter().zip(&expected.rgba).filter(|(a, b)| a.abs_diff(**b) > 2).count();
    assert!(strays as f32 <= STRAY_BYTES * found.rgba.len() as f32, "{what}: {strays} bytes differ");
    on_gpu.batches().iter().any(|batch| batch.geometry == Geometry::External)
}

#[test]
fn every_preset_looks_as_it_does_on_the_cpu() {
    let drawn = presets::ALL.iter().filter(|preset| {
        let effect = preset.effect();
        assert_looks_the_same(Twins::new(&effect).at(0.31), &effect, preset.name)
    });
    assert!(drawn.count() > presets::ALL.len() / 2);
}

#[test]
fn random_effects_look_as_they_do_on_the_cpu() {
    let drawn = (0..24).filter(|&seed| {
        let mut effect = random_effect(seed, 0.0);
        (effect.forces, effect.colliders) = (Vec::new(), Vec::new());
        let mut twins = Twins::new(&effect);
        twins.both(|player| {
            player.teleport(Pose { rotation: 30.0, yaw: 50.0, scale: 2.0, ..Pose::at([9.0; 3]) });
        });
        assert_looks_the_same(twins.at(0.4), &effect, &format!("seed {seed}"))
    });
    assert!(drawn.count() > 12);
}

#[test]
fn every_material_is_eroded_as_it_is_on_the_cpu() {
    for material in ["sprite", "spark", "smoke", "mote"] {
        let look = format!(r#""look": {{ "material": {{ "type": "{material}" }}, "erosion": 0.6 }}"#);
        let effect =
            effect(&format!(r#""emitters": [{{ "emission": {{ "rate": 9 }}, "speed": 40, {look} }}]"#));
        assert!(assert_looks_the_same(Twins::new(&effect).at(0.5), &effect, material));
    }
}

#[test]
fn emitters_on_either_backend_draw_in_file_order_and_can_be_muted() {
    let square = |color: &str, size: u32, more: &str| {
        format!(
            r#"{{ "name": "{color}", "emission": {{ "bursts": [{{ "count": 2 }}] }}, "speed": 0, "color": "{color}",
                "size": {size}, "look": {{ {SQUARE}, "blend": "alpha" }} {more} }}"#
        )
    };
    let emitters =
        [square("#ff0000", 60, ""), square("#00ff00", 40, r#", "capacity": 1"#), square("#0000ff", 20, "")];
    let mut twins = Twins::new(&effect(&format!(r#""emitters": [{}]"#, emitters.join(", "))));
    twins.at(0.1);
    for (muted, middle) in [(9, [0, 0, 255, 255]), (2, [0, 255, 0, 255])] {
        let mut stage = Stage::flat();
        twins.simulation.draw_emitters(&twins.gpu, &mut stage.list, &|index| index != muted).unwrap();
        assert_eq!(stage.list.instances().len(), 1);
        let picture = stage.picture();
        assert_eq!([0, 15, 25].map(|x| at(&picture, x, 0)), [middle, [0, 255, 0, 255], [255, 0, 0, 255]]);
    }
}

#[test]
fn the_bounds_are_the_cpus() {
    for space in ["2d", "3d"] {
        let emitter =
            r#"{ "emission": { "rate": 200 }, "life": [0.1, 0.5], "spin": 99, "spread": 60, "speed": 80 }"#;
        let mut twins = Twins::new(&effect(&format!(r#""space": "{space}", "emitters": [{emitter}]"#)));
        let mut list = DrawList::default();
        twins.at(1.0).cpu.draw(&mut list);
        let [found, expected] = [twins.simulation.bounds(&twins.gpu).unwrap(), list.bounds()]
            .map(|bounds| bounds.map(|bounds| [bounds.min, bounds.max].concat()).unwrap());
        assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.01), "{found:?} for {expected:?}");
    }
}

/// Three red squares in a row, written by a shader of a game's own. The middle one has size 0.
fn a_games_buffer(usage: wgpu::BufferUsages) -> wgpu::Buffer {
    const SHADER: &str = "
        @group(0) @binding(0) var<storage, read_write> quads: array<Instance>;
        @compute @workgroup_size(3)
        fn main(@builtin(global_invocation_id) id: vec3u) {
            let size = vec2f(select(10.0, 0.0, id.x == 1u));
            let red = pack4x8unorm(vec4f(1.0, 0.0, 0.0, 1.0));
            quads[id.x] = Instance(vec2f(f32(id.x) * 20.0 - 20.0, 0.0), size, red, 256u << 16u, 0u, 0u);
        }";
    let device = GPU.device();
    let usage = usage | wgpu::BufferUsages::STORAGE;
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 96,
        usage,
        mapped_at_creation: false,
    });
    let source = wgpu::ShaderSource::Wgsl([QuadBuffer::WGSL, SHADER].concat().into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        cache: None,
    });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
    let layout = &pipeline.get_bind_group_layout(0);
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(
        0,
        &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
        &[],
    );
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    GPU.queue().submit([encoder.finish()]);
    buffer
}

#[test]
fn a_games_own_buffer_is_drawn_in_its_style_and_a_slot_of_size_0_draws_nothing() {
    let look = Look { texture: Texture::Builtin(Builtin::Square), ..Look::default() };
    let style = Style::new(&look, &Images::default());
    let quads = QuadBuffer::new(&style, &a_games_buffer(wgpu::BufferUsages::VERTEX), None).unwrap();
    // Another style comes first in the list, and the slots asked for run past the buffer's end.
    let mut stage = Stage::flat().with(r#""texture": "builtin:ring""#, &[sprite(0.0, GREEN)]);
    quads.draw(&mut stage.list, 0..1000);
    let (picture, stats) = stage.draw();
    assert_eq!((stats.draw_calls, stats.quads), (1, 3));
    assert_near(at(&picture, -20, 0), [255, 0, 0, 255]);
    assert_eq!(extent(&picture), Some([-25, -5, 25, 5]));
    assert!((-13..13).all(|x| (-9..9).all(|y| at(&picture, x, y) == [0; 4])));

    let refused = QuadBuffer::new(&style, &a_games_buffer(wgpu::BufferUsages::empty()), None);
    assert_eq!(refused.unwrap_err(), RenderError::NotVertexBuffer);
}
