//! The GPU simulation's speed beside the CPU's. It means something only on a real GPU.
//!
//! A frame is one tick, and its quads in the GPU's memory, ready to draw. The two take turns, and each one's
//! best batch counts.

#![expect(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, and may fail by panicking"
)]

use std::time::Instant;

use sparkloom_core::{Backend, Camera, DrawList, Effect, FlatView, Images, Plan, Player};
use sparkloom_render::{Gpu, GpuSimulation, Renderer, Scene, Target, wgpu};

const ROUNDS: u32 = 8;
const FRAMES: u32 = 24;
/// Frames until the load is steady.
const WARM_UP: u32 = 150;

const FORCES: &str = r#""forces": [{ "type": "turbulence" }, { "type": "vortex", "position": [0, 60] }],
    "colliders": [{ "type": "plane", "position": [0, -150], "friction": 0.1 }],"#;

/// The standard load of core's benchmark, with `count` particles alive.
fn load(count: u32, forces: &str) -> Effect {
    let json = format!(
        r##"{{ "version": 1, {forces} "emitters": [{{ "emission": {{ "rate": {} }}, "life": [1, 2], "speed": [50, 150],
            "gravity": [0, -100], "drag": 0.5, "spin": [-90, 90], "size": {{ "start": [8, 16], "end": 2 }},
            "color": {{ "start": "#ffc83c", "end": "#e61e00" }}, "alpha": {{ "start": 1, "end": 0 }} }}] }}"##,
        f64::from(count) / 1.5
    );
    Effect::from_json_for(json, Backend::Gpu).unwrap().effect
}

struct Contender {
    gpu: Gpu,
    player: Player,
    simulation: GpuSimulation,
    renderer: Renderer,
    list: DrawList,
    /// Seconds a frame.
    best: f64,
}

impl Contender {
    fn new(gpu: &Gpu, plan: &Plan) -> Self {
        let mut contender = Self {
            gpu: gpu.clone(),
            player: Player::new(plan),
            simulation: GpuSimulation::new(gpu),
            renderer: Renderer::new(gpu),
            list: DrawList::default(),
            best: f64::INFINITY,
        };
        contender.play(WARM_UP);
        contender
    }

    /// Waits for the GPU after each frame, so that all of its work is counted.
    fn play(&mut self, frames: u32) {
        let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [600.0; 2] });
        let scene = Scene::new(self.player.plan().effect(), [64; 2], camera);
        let target = Target::new(wgpu::TextureFormat::Rgba8Unorm);
        for _ in 0..frames {
            self.player.advance(1.0 / 60.0);
            self.list.clear();
            self.simulation.draw(&self.player, &mut self.list).unwrap();
            self.renderer.prepare(&self.list, &scene, &target).unwrap();
            self.gpu.queue().submit([]);
            self.gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        }
    }

    fn time_batch(&mut self) {
        let start = Instant::now();
        self.play(FRAMES);
        self.best = self.best.min(start.elapsed().as_secs_f64() / f64::from(FRAMES));
    }
}

fn main() {
    let (gpu, images) = (Gpu::new().unwrap(), Images::default());
    let adapter = gpu.device().adapter_info();
    println!("{} ({:?}, {})\n", adapter.name, adapter.backend, adapter.driver_info);
    println!("| Load | Particles | GPU | CPU, one thread |\n|---|--:|--:|--:|");
    for (name, forces) in [("Standard", ""), ("With forces", FORCES)] {
        for count in [10_000, 100_000, 1_000_000, 10_000_000] {
            let effect = load(count, forces);
            let mut on_gpu = Contender::new(&gpu, &gpu.plan(&effect, &images).unwrap().plan);
            let mut on_cpu = Plan::new(&effect, &images).ok().map(|plan| Contender::new(&gpu, &plan));
            for _ in 0..ROUNDS {
                std::iter::once(&mut on_gpu).chain(&mut on_cpu).for_each(Contender::time_batch);
            }
            let beside =
                |cpu: Contender| format!("{:.2} ms ({:.2}×)", cpu.best * 1e3, cpu.best / on_gpu.best);
            let cpu = on_cpu.map_or_else(|| "past its limit".to_owned(), beside);
            println!("| {name} | {count} | {:.2} ms | {cpu} |", on_gpu.best * 1e3);
        }
    }
}
