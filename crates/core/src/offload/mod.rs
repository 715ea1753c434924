//! What the GPU simulation in `sparkloom-render` needs of a plan and a player. No part of this is
//! promised to anyone else.
//!
//! An offloaded emitter keeps its clock on the CPU, but has no particles there. Each tick it notes
//! an [`Order`] instead, and keeps those that a living particle can remember. So a GPU can bring the
//! particles up to date from any player, whether that has played on, gone back or been copied.

pub mod layout;

mod births;
mod order;
mod program;
mod shape;
mod surroundings;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use order::Log;
pub use order::Order;
pub use program::Program;

use crate::{Backend, Effect, Images, Particle, Plan, Player, Problem};

/// A plan that leaves to the GPU every emitter that can run there, and a note for each that cannot.
/// `backend` is the best that the device at hand can do.
pub fn plan(effect: &Effect, images: &Images, backend: Backend) -> Result<(Plan, Vec<Problem>), Problem> {
    let mut needs = effect.checked_needs(backend)?;
    if backend == Backend::Cpu {
        let message = "the effect is simulated on the CPU, because this GPU cannot run the compute shaders";
        needs.fallbacks.push(Problem::general(message));
    }
    Ok((Plan::with_needs(effect, images, &needs)?, needs.fallbacks))
}

/// One offloaded emitter of a player.
pub struct Offloaded<'a> {
    pub program: &'a Arc<Program>,
    /// Consecutive ticks up to the player's latest. All who were born before them are dead.
    pub orders: &'a VecDeque<Arc<Order>>,
    pub view: layout::View,
}

impl<'a> Offloaded<'a> {
    /// `None` for an emitter that the CPU plays.
    pub fn of(player: &'a Player, emitter: usize) -> Option<Self> {
        let program = player.plan.0.emitters.get(emitter)?.program.as_ref()?;
        let snapshot = player.snapshot(emitter);
        let (log, factors) = (&snapshot.state.log, &snapshot.state.factors);
        let view = layout::View {
            frame: (&snapshot.to_world.frame).into(),
            tint: factors.tint.into(),
            scale: snapshot.to_world.scale,
            back: snapshot.back,
            alpha: factors.alpha,
            intensity: factors.intensity,
            gravity: if log.has_met_obstacles { 0.0 } else { factors.gravity },
        };
        Some(Self { program, orders: &log.orders, view })
    }

    /// How many particles it shows on average, unless colliders or bounds have cut lives short.
    pub fn expected_count(&self) -> f64 {
        let newest_first = self.orders.iter().rev().zip(0_u32..);
        newest_first.map(|(order, ticks)| order.survivors(f64::from(ticks) - f64::from(self.view.back))).sum()
    }
}

impl layout::Seen {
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
