//! What the GPU simulation in `sparkloom-render` needs of a plan and a player, laid out for its shaders.
//! No part of this is promised to anyone else.

pub mod layout;

mod environment;
mod program;
mod shape;
mod spawn_runs;
mod tick;

use std::collections::VecDeque;
use std::sync::Arc;

pub use program::Program;
pub use tick::TickRecords;

use crate::assets::Assets;
use crate::resolve::resolve;
pub use crate::sim::TickCommand;
use crate::{Backend, Effect, Images, Particle, Plan, Player, Problem};

/// A plan that leaves to the GPU every emitter that can run there, and a note for each that cannot.
/// `backend` is the best that the device at hand can do.
pub fn plan(effect: &Effect, images: &Images, backend: Backend) -> Result<(Plan, Vec<Problem>), Problem> {
    let assets = Assets::from_images(effect, images);
    let resolved = resolve(effect, &assets, backend)?;
    let plan = Plan::compile(&resolved);
    let mut fallbacks = resolved.capacities.fallbacks;
    if backend == Backend::Cpu {
        let message = "the effect is simulated on the CPU, because this GPU cannot run the compute shaders";
        fallbacks.push(Problem::general(message));
    }
    Ok((plan, fallbacks))
}

/// One of a player's emitters that is simulated on the GPU.
pub struct GpuEmitter<'a> {
    /// Consecutive ticks up to the player's latest. All that spawned before them is dead.
    pub commands: &'a VecDeque<Arc<TickCommand>>,
    pub view: layout::View,
}

impl<'a> GpuEmitter<'a> {
    /// `None` for an emitter that the CPU plays.
    pub fn of(player: &'a Player, emitter: usize) -> Option<Self> {
        if player.plan.0.emitters.get(emitter)?.backend != Backend::Gpu {
            return None;
        }
        let view = player.view(emitter);
        let (log, factors) = (&view.state.log, &view.state.factors);
        let view = layout::View {
            frame: (&view.to_world.frame).into(),
            tint: factors.tint.into(),
            scale: view.to_world.scale,
            rewind: view.rewind,
            alpha: factors.alpha,
            intensity: factors.intensity,
            gravity: if log.has_met_colliders { 0.0 } else { factors.gravity },
            padding: [0; 3],
            is_mirrored: view.mirror().0.into(),
        };
        Some(Self { commands: &log.commands, view })
    }

    /// How many particles it shows on average, unless colliders or bounds have cut lives short.
    pub fn expected_count(&self) -> f64 {
        let newest_first = self.commands.iter().rev().zip(0_u32..);
        newest_first
            .map(|(command, ticks)| command.survivors(f64::from(ticks) - f64::from(self.view.rewind)))
            .sum()
    }
}

impl layout::ParticleRecord {
    /// `None` for a row that shows nothing.
    pub fn particle(&self, emitter: usize, id: u64) -> Option<Particle> {
        let Self { position, age, velocity, life, size, rotation, intensity, color } = *self;
        (life > 0.0).then_some(Particle {
            emitter,
            id,
            age,
            life,
            position,
            velocity,
            size,
            rotation,
            color,
            intensity,
        })
    }
}
