//! Drawing into a game's own pass, reusing a canvas, and what is refused.

use sparkloom_core::draw::Sprite;
use sparkloom_core::{Camera, FlatView, ViewMatrices};
use sparkloom_render::wgpu::util::DeviceExt;
use sparkloom_render::wgpu::{self, TextureFormat, TextureUsages};
use sparkloom_render::{Canvas, Gpu, RenderError, Renderer, Target};

use crate::stage::{GPU, RED, SIDE, SQUARE, Stage, assert_near, at, coordinates, image, sprite, white};
use crate::{distortion, geometry};

fn descriptor(format: TextureFormat, sample_count: u32) -> wgpu::TextureDescriptor<'static> {
    let readable = if sample_count == 1 {
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
    } else {
        TextureUsages::empty()
    };
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
    }
}

fn attachment(format: TextureFormat, sample_count: u32) -> wgpu::TextureView {
    let texture = GPU.device().create_texture(&descriptor(format, sample_count));
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

fn cleared<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}

fn depth_cleared(view: &wgpu::TextureView, depth: f32) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(cleared(depth)), stencil_ops: None }
}

/// The middle pixel of a game's pass that is blue and, if it has a depth test, all at `solid_depth`.
fn painted(stage: &Stage, target: &Target, solid_depth: f32) -> [u8; 4] {
    let mut renderer = Renderer::new(&GPU);
    renderer.prepare(&stage.list, &stage.scene, target).expect("it prepares");
    let (samples, picture) = (attachment(target.format, target.samples), attachment(target.format, 1));
    let depth = target.depth_test.map(|(format, _)| attachment(format, target.samples));
    let is_resolved = target.samples > 1;

    let mut encoder = GPU.device().create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    if let Some(view) = &target.depth {
        let depth_stencil_attachment = Some(depth_cleared(view, solid_depth));
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment,
            ..Default::default()
        });
    }
    renderer.paint(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: if is_resolved { &samples } else { &picture },
            depth_slice: None,
            resolve_target: is_resolved.then_some(&picture),
            ops: cleared(wgpu::Color::BLUE),
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| depth_cleared(view, solid_depth)),
        ..Default::default()
    }));
    let buffer = GPU.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let origin = wgpu::Origin3d { x: SIDE / 2, y: SIDE / 2, z: 0 };
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo { origin, ..picture.texture().as_image_copy() },
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: wgpu::TexelCopyBufferLayout::default() },
        wgpu::Extent3d::default(),
    );
    GPU.queue().submit([encoder.finish()]);
    let (sender, receiver) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    GPU.device().poll(wgpu::PollType::wait_indefinitely()).expect("the GPU finishes");
    receiver.recv().expect("it is called back").expect("it maps");
    buffer.get_mapped_range(..).expect("it is mapped").as_chunks().0[0]
}

#[test]
fn it_paints_over_what_a_game_has_drawn_in_any_usual_format() {
    let stage = Stage::flat().with(SQUARE, &[sprite(8.0, [0.5, 0.0, 0.0, 0.5])]);
    assert_near(painted(&stage, &Target::new(TextureFormat::Bgra8Unorm), 0.0), [128, 0, 64, 255]);
    assert_near(painted(&stage, &Target::new(TextureFormat::Rgba8UnormSrgb), 0.0), [92, 0, 188, 255]);
    let mut multisampled = Target::new(TextureFormat::Rgba8Unorm);
    multisampled.samples = 4;
    assert_near(painted(&stage, &multisampled, 0.0), [64, 0, 128, 255]);
}

/// It is 8 from the origin, and has reversed depth: 1 / distance.
fn game_camera() -> Camera {
    let columns = |z, w| [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], z, w];
    Camera::Custom(ViewMatrices {
        view_from_world: columns([0.0, 0.0, 1.0, 0.0], [0.0, 0.0, -8.0, 1.0]),
        clip_from_view: columns([0.0, 0.0, 0.0, -1.0], [0.0, 0.0, 1.0, 0.0]),
    })
}

/// A red quad at the origin.
fn before_game_camera(look: &str) -> Stage {
    Stage::deep(0.0, 0.0).set(|scene| scene.camera = game_camera()).with(look, &[sprite(4.0, RED)])
}

#[test]
fn a_games_depth_attachment_hides_particles() {
    let mut target = Target::new(TextureFormat::Rgba8Unorm);
    target.depth_test = Some((TextureFormat::Depth32Float, wgpu::CompareFunction::Greater));
    let with_wall_at = |distance: f32| painted(&before_game_camera(SQUARE), &target, 1.0 / distance);
    assert_eq!([with_wall_at(7.0), with_wall_at(9.0)], [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
fn soft_particles_fade_against_a_games_depth_texture() {
    let mut target = Target::new(TextureFormat::Rgba8Unorm);
    target.depth = Some(attachment(TextureFormat::Depth32Float, 1));
    let stage = before_game_camera(&format!(r#"{SQUARE}, "soft": 4"#));
    let red = [7.0, 9.0, 20.0, f32::INFINITY].map(|distance| painted(&stage, &target, 1.0 / distance)[0]);
    assert_eq!(red, [0, 64, 255, 255]);
}

#[test]
fn opaque_meshes_write_depth_in_a_games_pass_only_if_it_opts_in() {
    let mut target = Target::new(TextureFormat::Rgba8Unorm);
    target.depth_test = Some((TextureFormat::Depth32Float, wgpu::CompareFunction::Greater));
    let ball =
        r##""color": "#00ff00", "size": 4, "look": { "geometry": { "type": "sphere", "opaque": true } }"##;
    let inside = format!(r##""color": "#ff0000", "size": 1, "look": {{ {SQUARE} }}"##);
    let stage = Stage::deep(0.0, 0.0).set(|scene| scene.camera = game_camera()).showing(&[ball, &inside]);
    assert_eq!(painted(&stage, &target, 0.0), [255, 0, 0, 255]);
    target.writes_depth = true;
    assert_eq!(painted(&stage, &target, 0.0), [0, 255, 0, 255]);
    assert_eq!(painted(&stage, &target, 1.0 / 3.0), [0, 0, 255, 255]);
}

#[test]
fn distortion_bends_the_scene_that_a_game_supplies_and_without_one_draws_nothing() {
    let stage =
        distortion::stage().showing(&[&format!(r#""size": 40, "look": {{ {} }}"#, distortion::PUSH_RIGHT)]);
    let mut target = Target::new(TextureFormat::Rgba8Unorm);
    let stats = Renderer::new(&GPU).prepare(&stage.list, &stage.scene, &target).unwrap();
    assert_eq!((stats.draw_calls, stats.undrawn_distortions), (0, 1));
    assert_eq!(painted(&stage, &target, 0.0), [0, 0, 255, 255]);

    let descriptor =
        wgpu::TextureDescriptor { usage: TextureUsages::TEXTURE_BINDING, ..descriptor(target.format, 1) };
    let scene = GPU.device().create_texture_with_data(
        GPU.queue(),
        &descriptor,
        wgpu::util::TextureDataOrder::default(),
        coordinates().rgba(),
    );
    target.scene_color = Some(scene.create_view(&wgpu::TextureViewDescriptor::default()));
    // The middle pixel is 32.5 of 64 from the left and 31.5 from the bottom, and shows what is 8 to its left.
    assert_near(painted(&stage, &target, 0.0), [98, 126, 0, 255]);
}

#[test]
fn webgl2s_limits_are_enough() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter =
        pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).unwrap();
    let wanted = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    let mut canvas = Canvas::new(&Gpu::from_device(device, queue));
    let mut stage = Stage::deep(0.0, 20.0)
        .set(|scene| (scene.ground, scene.exposure) = (true, 0.5))
        .with(SQUARE, &[white(16.0)]);
    canvas.draw(&mut stage.list, &stage.scene).unwrap();
    assert_near(at(&canvas.read().unwrap(), 0, 4), [128, 128, 128, 255]);

    let mut model =
        geometry::with_cross(Stage::deep(0.0, 0.0)).showing(&[r#""size": 1, "look": { "distortion": 1 }"#]);
    canvas.draw(&mut model.list, &model.scene).unwrap();
    assert_eq!(at(&canvas.read().unwrap(), 5, 0), [255, 0, 0, 255]);

    let mut wide = Stage::flat()
        .image("a.png", image(4000, 1, |_, _| [255; 4]))
        .with(r#""texture": "a.png""#, &[white(8.0)]);
    let error = canvas.draw(&mut wide.list, &wide.scene).unwrap_err();
    assert_eq!(error.to_string(), "the image is 4000 × 1; on this GPU each side must be from 1 to 2048");
}

#[test]
fn a_canvas_carries_nothing_from_one_picture_to_the_next() {
    let stages = || {
        let textured = |color: [u8; 4]| {
            Stage::flat()
                .image("a.png", image(1, 1, |_, _| color))
                .with(r#""texture": "a.png""#, &[white(9.0)])
        };
        [
            Stage::flat()
                .set(|scene| scene.glow = Some(sparkloom_core::model::Glow::default()))
                .with(SQUARE, &[white(30.0); 50]),
            textured([255, 0, 0, 255]).set(|scene| scene.size = [33, 17]),
            textured([0, 255, 0, 255]),
            Stage::deep(0.0, 30.0).with("", &[Sprite { erosion: 0.5, ..white(30.0) }]),
            geometry::with_cross(Stage::deep(0.0, 0.0)),
            Stage::flat().with(SQUARE, &[white(9.0)]).showing(&[r#""look": { "distortion": 5 }"#]),
            Stage::flat(),
        ]
    };
    let mut canvas = Canvas::new(&GPU);
    for (mut stage, fresh) in stages().into_iter().zip(stages()) {
        canvas.draw(&mut stage.list, &stage.scene).unwrap();
        assert_eq!(canvas.read().unwrap(), fresh.picture());
    }
}

#[test]
fn impossible_pictures_are_refused() {
    let refusal = |mut stage: Stage| Canvas::new(&GPU).draw(&mut stage.list, &stage.scene).unwrap_err();
    for size in [[0, 5], [5, 1_000_000]] {
        assert!(matches!(
            refusal(Stage::flat().set(|scene| scene.size = size)),
            RenderError::PictureSize { .. }
        ));
    }
    for width in [0.0, f32::NAN, f32::INFINITY] {
        let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [width, 1.0] });
        assert_eq!(refusal(Stage::flat().set(|scene| scene.camera = camera)), RenderError::EmptyView);
    }
}

#[test]
fn a_lost_device_is_an_error_from_then_on() {
    let gpu = Gpu::new().unwrap();
    let (mut canvas, mut stage) = (Canvas::new(&gpu), Stage::flat().with(SQUARE, &[white(8.0)]));
    canvas.draw(&mut stage.list, &stage.scene).unwrap();
    assert_eq!(gpu.failure(), None);
    gpu.device().destroy();
    assert_eq!(canvas.read(), Err(RenderError::DeviceLost));
    assert_eq!(canvas.draw(&mut stage.list, &stage.scene), Err(RenderError::DeviceLost));
    let target = Target::new(TextureFormat::Rgba8Unorm);
    assert_eq!(Renderer::new(&gpu).prepare(&stage.list, &stage.scene, &target), Err(RenderError::DeviceLost));
}
