//! `sparkloom sim`: plays an effect as a game would, and prints what is alive at the end.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde::{Serialize, Serializer};
use sparkloom_core::model::{Space, Vector};
use sparkloom_core::{DrawList, Effect, Particle, Plan, Player};

use crate::{input, options, output};

const MOST_FPS: f64 = 10_000.0;

#[derive(Args)]
pub(crate) struct Sim {
    /// The effect
    file: PathBuf,
    /// When to stop, in seconds
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    time: f64,
    /// The game's frames a second. The result is the same at any
    #[arg(long, value_name = "N", default_value = "60", value_parser = frame_rate, allow_negative_numbers = true)]
    fps: f64,
    /// Replaces the effect's seed
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Moves the effect from the origin at this velocity
    #[arg(long, value_name = "X,Y", value_parser = options::vector, allow_hyphen_values = true)]
    velocity: Option<Vector>,
    /// Print the count, bounds and a checksum in place of the particles
    #[arg(long)]
    summary: bool,
    /// How many threads share the work. The result is the same for any number
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: u8,
}

impl Sim {
    pub(crate) fn run(&self) -> Result<()> {
        let effect = input::effect(&self.file)?;
        let plan =
            Plan::new(&effect, &input::images(&effect, &self.file)).map_err(|p| p.in_file(&self.file))?;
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
            player.draw(&mut list);
        }
        warn_of_drops(&effect, &player);
        let (time, count, space) = (self.time, player.count(), effect.space);
        if !self.summary {
            return print(&Listing { time, count, particles: Particles(&player) });
        }
        let bounds =
            list.bounds().map(|bounds| Bounds { min: Axes(bounds.min, space), max: Axes(bounds.max, space) });
        print(&Summary { time, count, bounds, checksum: format!("{:016x}", checksum(&player)) })
    }
}

fn frame_rate(text: &str) -> Result<f64, String> {
    let fps = options::number(text)?;
    if fps > 0.0 && fps <= MOST_FPS {
        Ok(fps)
    } else {
        Err(format!("must be above 0 and at most {MOST_FPS}"))
    }
}

fn warn_of_drops(effect: &Effect, player: &Player) {
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let dropped = player.dropped(index);
        if dropped > 0 {
            let births = output::count(dropped as usize, "birth");
            output::message("warning", format_args!("{:?} was full, and dropped {births}", emitter.name));
        }
    }
}

/// FNV-1a over the words of every particle, so that any changed bit changes it.
fn checksum(player: &Player) -> u64 {
    let words = player.particles().flat_map(|particle| {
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
struct Particles<'a>(&'a Player);

impl Serialize for Particles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let effect = self.0.plan().effect();
        serializer.collect_seq(self.0.particles().map(|particle| {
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
        self.0[..if self.1 == Space::Flat { 2 } else { 3 }].serialize(serializer)
    }
}
