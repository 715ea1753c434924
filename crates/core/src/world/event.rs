//! What a game hears of its effects.

use super::InstanceId;

/// A particle within its instance. It stays the same for the particle's whole life, and is never used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParticleId {
    /// The index of its emitter in the effect.
    pub emitter: usize,
    /// How many were born in that emitter before it.
    pub id: u64,
}

/// What happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A particle was born.
    Birth,
    /// A particle struck a collider.
    Hit,
    /// A particle died. One that is culled, recycled or killed by hand has no event.
    Death,
    /// An instance has nothing left to show. Unless it is kept, its handle is stale from now on.
    Finish,
}

/// Something that happened during an update. It may come up to a tick before it is seen.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// In which instance.
    pub instance: InstanceId,
    /// To which particle; `None` for a finish.
    pub particle: Option<ParticleId>,
    /// Where, in the world.
    pub position: [f32; 3],
    /// The particle's velocity; for a hit, after the bounce.
    pub velocity: [f32; 3],
}
