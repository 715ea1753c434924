//! `sparkloom sim`: plays an effect as a game would, and prints what is alive at the end.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Serialize, Serializer};
use sparkloom_core::model::{Space, Vector};
use sparkloom_core::plural::counted;
use sparkloom_core::{Backend, DrawList, Effect, Particle, Plan, Player, Problem};
use sparkloom_render::{Gpu, GpuSimulation};

use crate::set::Inputs;
use crate::{input, options, output};

const MAX_FPS: f64 = 10_000.0;
const HELP: &str = "\
Examples:
  sparkloom sim fire.json --time 1.5
  sparkloom sim fire.json --time 10 --velocity 300,0 --summary";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Sim {
    /// The effect file to simulate
    file: PathBuf,
    /// When to stop, in seconds
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    time: f64,
    /// The game's frame rate. The result is the same at any rate
    #[arg(long, value_name = "N", default_value = "60", value_parser = frame_rate, allow_negative_numbers = true)]
    fps: f64,
    /// Replaces the effect's seed
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Moves the effect from the origin at this velocity
    #[arg(long, value_name = "X,Y", value_parser = options::vector, allow_hyphen_values = true)]
    velocity: Option<Vector>,
    #[command(flatten)]
    inputs: Inputs,
    /// Print the count, bounds and a checksum in place of the particles
    #[arg(long)]
    summary: bool,
    /// How many threads share the work. The result is the same for any number
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: u8,
    /// What runs the simulation. The GPU supports 16 million particles, and matches the CPU within a
    /// tolerance
    #[arg(long, default_value = "cpu", value_parser = backend())]
    pub(crate) backend: Backend,
}

impl Sim {
    pub(crate) fn run(&self) -> Result<()> {
        let (plan, mut simulation) = self.plan()?;
        let effect = plan.effect();
        let mut player = Player::with_seed(&plan, self.seed.unwrap_or(effect.seed));
        player.set_threads(self.threads.into()).context("cannot start threads")?;
        if let Some(velocity) = self.velocity {
            player.set_velocity(velocity.to_array());
        }
        let mut list = DrawList::default();
        for frame in 1..=((self.time * self.fps).ceil() as u64).max(1) {
            // From the frame's number, as adding up frames would gather rounding errors.
            player.advance_to((frame as f64 / self.fps).min(self.time));
            list.clear();
            if let Some(simulation) = &mut simulation {
                // With no screen to hold the frames back, they would pile up in the GPU's queue.
                simulation.catch_up(&player, &mut ())?;
                simulation.draw(&player, &mut list)?;
            } else {
                player.draw(&mut list);
            }
        }
        warn_of_drops(effect, &player);
        let read_back = simulation.as_mut().map(|simulation| simulation.particles(&player)).transpose()?;
        let particles = Particles { player: &player, read_back };
        let (time, count, space) = (self.time, particles.count(), effect.space);
        if !self.summary {
            return print(&Listing { time, count, particles });
        }
        let bounds =
            simulation.map_or_else(|| Ok(list.bounds()), |mut simulation| simulation.bounds(&player))?;
        let bounds =
            bounds.map(|bounds| Bounds { min: Axes(bounds.min, space), max: Axes(bounds.max, space) });
        print(&Summary { time, count, bounds, checksum: format!("{:016x}", checksum(&particles)) })
    }

    /// Reads and plans the effect, and says what cannot be on the backend that was asked for.
    fn plan(&self) -> Result<(Plan, Option<GpuSimulation>)> {
        let mut effect = input::effect_for(&self.file, self.backend)?;
        self.inputs.apply(&mut effect, &self.file)?;
        let assets = input::assets(&effect, &self.file)?;
        let in_file = |problem: Problem| problem.in_file(&self.file);
        if self.backend == Backend::Cpu {
            return Ok((Plan::with_assets(&effect, &assets).map_err(in_file)?, None));
        }
        let gpu = Gpu::new()?;
        let planned = gpu.plan(&effect, assets.images()).map_err(in_file)?;
        planned.fallbacks.into_iter().for_each(|fallback| output::message("note", in_file(fallback)));
        Ok((planned.plan, Some(GpuSimulation::new(&gpu))))
    }
}

fn backend() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(["cpu", "gpu"])
        .map(|name| if name == "gpu" { Backend::Gpu } else { Backend::Cpu })
}

fn frame_rate(text: &str) -> Result<f64, String> {
    let fps = options::number(text)?;
    if fps > 0.0 && fps <= MAX_FPS { Ok(fps) } else { Err(format!("must be above 0 and at most {MAX_FPS}")) }
}

fn warn_of_drops(effect: &Effect, player: &Player) {
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let dropped = player.dropped(index);
        if dropped > 0 {
            let particles = counted(dropped, "particle");
            output::message("warning", format_args!("{:?} was full, and dropped {particles}", emitter.name));
        }
    }
}

/// FNV-1a over the words of every particle, so that any changed bit changes it.
fn checksum(particles: &Particles<'_>) -> u64 {
    let words = particles.each().flat_map(|particle| {
        let Particle { position: [x, y, z], velocity: [u, v, w], size: [width, height], .. } = particle;
        let numbers = [particle.age, particle.life, x, y, z, u, v, w, width, height, particle.rotation];
        let bits = numbers.into_iter().chain(particle.color).map(|number| u64::from(number.to_bits()));
        [particle.emitter as u64, particle.id].into_iter().chain(bits)
    });
    words.fold(0xcbf2_9ce4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x100_0000_01b3))
}

fn print(value: &impl Serialize) -> Result<()> {
    output::stream(|out| Ok(serde_json::to_writer(out, value)?))
}

#[derive(Serialize)]
struct Listing<'a> {
    time: f64,
    count: usize,
    particles: Particles<'a>,
}

#[derive(Serialize)]
struct Summary {
    time: f64,
    count: usize,
    /// Round everything that is drawn.
    bounds: Option<Bounds>,
    checksum: String,
}

#[derive(Serialize)]
struct Bounds {
    min: Axes,
    max: Axes,
}

#[derive(Serialize)]
struct Entry<'a> {
    emitter: &'a str,
    id: u64,
    age: f32,
    life: f32,
    position: Axes,
    velocity: Axes,
    size: [f32; 2],
    rotation: f32,
    color: [f32; 4],
}

/// Written one by one: there may be millions.
struct Particles<'a> {
    player: &'a Player,
    /// All of them, if a GPU had any.
    read_back: Option<Vec<Particle>>,
}

impl Particles<'_> {
    fn count(&self) -> usize {
        self.read_back.as_ref().map_or_else(|| self.player.count(), Vec::len)
    }

    fn each(&self) -> Box<dyn Iterator<Item = Particle> + '_> {
        match &self.read_back {
            Some(particles) => Box::new(particles.iter().copied()),
            None => Box::new(self.player.particles()),
        }
    }
}

impl Serialize for Particles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let effect = self.player.plan().effect();
        serializer.collect_seq(self.each().map(|particle| {
            let Particle { id, age, life, size, rotation, color, .. } = particle;
            let [position, velocity] =
                [particle.position, particle.velocity].map(|axes| Axes(axes, effect.space));
            let emitter = &effect.emitters[particle.emitter].name;
            Entry { emitter, id, age, life, position, velocity, size, rotation, color }
        }))
    }
}

/// A vector, written with as many numbers as its space has axes.
struct Axes([f32; 3], Space);

impl Serialize for Axes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..self.1.axes()].serialize(serializer)
    }
}
