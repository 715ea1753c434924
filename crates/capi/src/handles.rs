//! Handles, each a type of its own so that C cannot mix them up.

/// Every effect that is playing in a game.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct World {
    /// 0 for none.
    pub id: u64,
}

/// An effect that a world has loaded.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct Effect {
    /// 0 for none.
    pub id: u64,
}

/// One playing copy of an effect.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct Instance {
    /// 0 for none.
    pub id: u64,
}

/// A particle within its instance.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct ParticleId {
    /// 0 for none; otherwise one more than the number of particles that its emitter spawned before it.
    pub id: u64,
    /// The index of its emitter in the effect.
    pub emitter: usize,
}

/// A force that a game has added to a world.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct ForceId {
    /// 0 for none.
    pub id: u64,
}

/// A collider that a game has added to a world.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct ColliderId {
    /// 0 for none.
    pub id: u64,
}

macro_rules! conversions {
    ($($ours:ident = $core:ident),*) => {$(
        impl From<sparkloom_core::$core> for $ours {
            fn from(handle: sparkloom_core::$core) -> Self {
                Self { id: handle.to_bits() }
            }
        }

        impl From<$ours> for sparkloom_core::$core {
            fn from(handle: $ours) -> Self {
                Self::from_bits(handle.id)
            }
        }
    )*};
}

conversions!(Effect = EffectId, Instance = InstanceId, ForceId = ForceId, ColliderId = ColliderId);

impl From<sparkloom_core::ParticleId> for ParticleId {
    fn from(particle: sparkloom_core::ParticleId) -> Self {
        Self { id: particle.id + 1, emitter: particle.emitter }
    }
}

impl From<ParticleId> for sparkloom_core::ParticleId {
    fn from(particle: ParticleId) -> Self {
        // The null id becomes one that no particle lives to reach.
        Self { id: particle.id.wrapping_sub(1), emitter: particle.emitter }
    }
}
