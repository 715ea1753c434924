//! Collisions, which follow free movement in a tick: first among `particles`, then with the `world`.

mod particles;
mod sweep;
mod world;

pub(super) use particles::{ContactCache, Member, ParticleSolver};
pub(super) use world::WorldCollision;
