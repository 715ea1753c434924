//! Single particles, and what happens to them.

use crate::effects::emitter_index;
use crate::error::Failure;
use crate::foreign::{or_usual, unused};
use crate::instances::NO_INSTANCE;
use crate::{Effect, Instance, ParticleId, Text, World};

const NO_PARTICLE: Failure = Failure::stale(c"the particle is null, or has died");

/// One particle to emit by hand. Values that you leave out come from the emitter.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Launch {
    /// The spawn position, in world coordinates.
    pub position: [f32; 3],
    /// The starting velocity, in world coordinates.
    pub velocity: [f32; 3],
    /// The seed of the particle's random values.
    pub seed: u32,
    /// Multiplies its size. 0 means 1.
    pub size_scale: f32,
    /// Multiplies its life. 0 means 1.
    pub life_scale: f32,
    /// Whether `position` is used.
    pub has_position: bool,
    /// Whether `velocity` is used.
    pub has_velocity: bool,
    /// Whether `seed` is used. If not, each particle is different.
    pub has_seed: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// One particle, in the world's coordinates.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Particle {
    /// The instance that the particle belongs to.
    pub instance: Instance,
    /// The particle's id within its instance.
    pub id: ParticleId,
    /// The particle's age, in seconds.
    pub age: f32,
    /// The particle's lifetime, in seconds.
    pub life: f32,
    /// In 2D, z is 0.
    pub position: [f32; 3],
    /// The velocity, without the movement that vortices, turbulence and orbit add.
    pub velocity: [f32; 3],
    /// Its full width and height, before a spark's stretch.
    pub size: [f32; 2],
    /// Degrees anticlockwise.
    pub rotation: f32,
    /// sRGB red, green and blue, and opacity, from 0 to 1.
    pub color: [f32; 4],
    /// The factor that multiplies the particle's colour.
    pub intensity: f32,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 2],
}

/// A list of particles, valid until the world's next `sparkloom_particles` or `sparkloom_tagged`.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Particles {
    /// The first item.
    pub items: *const Particle,
    /// The number of items in `items`.
    pub count: usize,
}

/// What happened. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum EventKind {
    /// A particle spawned.
    Birth,
    /// A particle struck a collider.
    Hit,
    /// A particle died. There is no event for a particle that is culled, recycled or killed by hand.
    Death,
    /// An instance has nothing left to show. Unless it is kept, its handle is stale from now on.
    Finish,
    /// An instance's effect has changed. Its earlier particles are gone, with no death events, and their ids may now
    /// belong to others.
    Reload,
    /// One of the effect's `cues` has fired. Every instance reports these, whether or not it has particle events.
    Cue,
}

/// Something that happened during an update.
#[repr(C)]
#[derive(Debug)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The instance that it happened in.
    pub instance: Instance,
    /// That instance's effect.
    pub effect: Effect,
    /// The particle that it happened to, if any.
    pub particle: ParticleId,
    /// The position, in world coordinates.
    pub position: [f32; 3],
    /// The particle's velocity; for a hit, after the bounce.
    pub velocity: [f32; 3],
    /// For a cue, its index, by which `sparkloom_cue_name` names it.
    pub cue: u64,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 3],
}

/// A list of events, valid until the world's next `sparkloom_events`.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Events {
    /// The first item.
    pub items: *const Event,
    /// The number of items in `items`.
    pub count: usize,
}

/// Emits one particle now, from the emitter with this name. The particle triggers its children, but no event reports
/// its spawn. `launch` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_emit(
    world: World,
    instance: Instance,
    emitter: Text,
    launch: Option<&Launch>,
) -> ParticleId {
    world.with_player(instance, |player| {
        let usual = Launch::default();
        let own = launch.unwrap_or(&usual);
        unused(&own.reserved)?;
        let launch = sparkloom_core::Launch {
            position: own.has_position.then_some(own.position),
            velocity: own.has_velocity.then_some(own.velocity),
            seed: own.has_seed.then_some(own.seed),
            size_scale: or_usual(own.size_scale, 1.0),
            life_scale: or_usual(own.life_scale, 1.0),
            ..sparkloom_core::Launch::default()
        };
        let refusal =
            || Failure::argument("the emitter is full or is a pattern, is not enabled or is in a sub-effect, or a number is out of range");
        Ok(player.emit(emitter_index(player.plan(), emitter)?, &launch).ok_or_else(refusal)?.into())
    })
}

/// Removes one particle, without children or an event.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_kill_particle(world: World, instance: Instance, particle: ParticleId) -> bool {
    world.with_player(instance, |player| {
        player.kill_particle(particle.into()).then_some(true).ok_or(NO_PARTICLE)
    })
}

/// One particle, if it shows.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_particle(world: World, instance: Instance, particle: ParticleId) -> Particle {
    world.with_player(instance, |player| {
        Ok(Particle::new(instance, &player.particle(particle.into()).ok_or(NO_PARTICLE)?))
    })
}

/// The particles that an instance shows, in drawing order.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_particles(world: World, instance: Instance) -> Particles {
    world.with(|state| {
        let player = state.world.get(instance.into()).ok_or(NO_INSTANCE)?;
        let (items, count) =
            lend(&mut state.particles, player.particles().map(|own| Particle::new(instance, &own)));
        Ok(Particles { items, count })
    })
}

/// The particles of every emitter with this tag. The particles of other emitters are not read.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_tagged(world: World, tag: Text) -> Particles {
    world.with(|state| {
        let found = state.world.tagged(tag.read("the tag")?);
        let (items, count) =
            lend(&mut state.particles, found.map(|(id, own)| Particle::new(id.into(), &own)));
        Ok(Particles { items, count })
    })
}

/// What happened during the latest update.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_events(world: World) -> Events {
    world.with(|state| {
        let (items, count) = lend(&mut state.events, state.world.events().iter().filter_map(Event::new));
        Ok(Events { items, count })
    })
}

/// Refills a list whose memory is reused, and gives where it is and how long.
pub(crate) fn lend<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) -> (*const T, usize) {
    list.clear();
    list.extend(items);
    (list.as_ptr(), list.len())
}

impl Particle {
    fn new(instance: Instance, particle: &sparkloom_core::Particle) -> Self {
        let &sparkloom_core::Particle { age, life, position, velocity, .. } = particle;
        let &sparkloom_core::Particle { size, rotation, color, intensity, .. } = particle;
        let id = particle.particle_id().into();
        Self {
            instance,
            id,
            age,
            life,
            position,
            velocity,
            size,
            rotation,
            color,
            intensity,
            reserved: [0; _],
        }
    }
}

impl Event {
    fn new(event: &sparkloom_core::Event) -> Option<Self> {
        use sparkloom_core::EventKind as Kind;
        let kind = match event.kind {
            Kind::Birth => EventKind::Birth,
            Kind::Hit => EventKind::Hit,
            Kind::Death => EventKind::Death,
            Kind::Finish => EventKind::Finish,
            Kind::Reload => EventKind::Reload,
            Kind::Cue => EventKind::Cue,
            _ => return None,
        };
        Some(Self {
            kind,
            instance: event.instance.into(),
            effect: event.effect.into(),
            particle: event.particle.map(Into::into).unwrap_or_default(),
            position: event.position,
            velocity: event.velocity,
            cue: event.cue.unwrap_or(0) as u64,
            reserved: [0; _],
        })
    }
}
