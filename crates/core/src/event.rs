//! What a game hears of its effects.

use crate::{EffectId, InstanceId, Pose};

/// A particle within its instance. It stays the same for the particle's whole life, and is not
/// used again unless the instance is [reloaded](EventKind::Reload).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParticleId {
    /// The index of its emitter in the effect.
    pub emitter: usize,
    /// The number of particles that this emitter spawned before it.
    pub id: u64,
}

/// What happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A particle spawned.
    Birth,
    /// A particle struck a collider.
    Hit,
    /// A particle died. There is no event for a particle that is culled, recycled or killed by hand.
    Death,
    /// An instance has nothing left to show. Unless it is kept, its handle is stale from now on.
    Finish,
    /// An instance's effect has changed, and it has been played again to where it was. Its earlier particles are gone,
    /// with no death events, and their ids may now belong to others.
    Reload,
    /// One of the effect's `cues` has fired. Every instance reports these, whether or not it has particle events.
    Cue,
}

/// One of an effect's `cues`, as it happened.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct FiredCue {
    /// Its index among the `cues` of [`Plan::effect`](crate::Plan::effect).
    pub index: usize,
    /// The time of the cue, in the effect's seconds.
    pub time: f64,
    /// The position of the cue's group at that time, in world coordinates.
    pub position: [f32; 3],
}

/// Something that happened during an update. An event may be reported up to a tick before it is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The instance that it happened in.
    pub instance: InstanceId,
    /// That instance's effect.
    pub effect: EffectId,
    /// The particle that it happened to; `None` for a finish, a reload or a cue.
    pub particle: Option<ParticleId>,
    /// For a cue, its index among the `cues` of [`Plan::effect`](crate::Plan::effect).
    pub cue: Option<usize>,
    /// The position, in world coordinates.
    pub position: [f32; 3],
    /// The particle's velocity; for a hit, after the bounce.
    pub velocity: [f32; 3],
}

impl Event {
    pub(crate) fn of_instance(kind: EventKind, instance: InstanceId, effect: EffectId, pose: Pose) -> Self {
        let position = pose.position.map(|x| x as f32);
        Self { kind, instance, effect, particle: None, cue: None, position, velocity: [0.0; 3] }
    }

    pub(crate) fn of_cue(cue: FiredCue, instance: InstanceId, effect: EffectId) -> Self {
        let event = Self::of_instance(EventKind::Cue, instance, effect, Pose::default());
        Self { cue: Some(cue.index), position: cue.position, ..event }
    }
}
