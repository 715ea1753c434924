//! Single particles, and what happens to them.

use sparkloom_core::{Event, EventKind, InstanceId, Launch, Particle, ParticleId};
use wasm_bindgen::prelude::*;

use crate::World;
use crate::handle::to_number;
use crate::instance::instance;

/// `EVENT_TYPES` in `particles.ts`.
const EVENT_KINDS: [EventKind; 6] = [
    EventKind::Birth,
    EventKind::Hit,
    EventKind::Death,
    EventKind::Finish,
    EventKind::Reload,
    EventKind::Cue,
];

#[wasm_bindgen]
impl World {
    /// Gives the particle's id, or nothing if it is refused. An empty position or velocity comes from the emitter.
    #[expect(clippy::too_many_arguments, reason = "an object would be garbage")]
    pub fn emit(
        &mut self,
        id: f64,
        emitter: usize,
        position: &[f32],
        velocity: &[f32],
        seed: Option<u32>,
        size_scale: f32,
        life_scale: f32,
    ) -> Option<f64> {
        let (position, velocity) = (position.try_into().ok(), velocity.try_into().ok());
        let launch = Launch { position, velocity, seed, size_scale, life_scale, ..Launch::default() };
        Some(self.steer(id, |player| player.emit(emitter, &launch))??.id as f64)
    }

    pub fn kill_particle(&mut self, id: f64, emitter: usize, particle: f64) -> bool {
        self.steer(id, |player| player.kill_particle(ParticleId { emitter, id: particle as u64 }))
            == Some(true)
    }

    /// Lists one particle, if it shows. This and the next three give how many they have listed.
    pub fn particle(&mut self, id: f64, emitter: usize, particle: f64) -> usize {
        let player = self.core.get(instance(id));
        let found = player.and_then(|player| player.particle(ParticleId { emitter, id: particle as u64 }));
        list(&mut self.numbers, found.iter().map(|particle| particle_row(instance(id), particle)))
    }

    pub fn particles(&mut self, id: f64) -> usize {
        let found = self.core.get(instance(id)).into_iter().flat_map(sparkloom_core::Player::particles);
        list(&mut self.numbers, found.map(|particle| particle_row(instance(id), &particle)))
    }

    pub fn tagged(&mut self, tag: &str) -> usize {
        list(&mut self.numbers, self.core.tagged(tag).map(|(id, particle)| particle_row(id, &particle)))
    }

    pub fn events(&mut self) -> usize {
        list(&mut self.numbers, self.core.events().iter().filter_map(event_row))
    }
}

fn list(numbers: &mut Vec<f64>, rows: impl Iterator<Item = impl Iterator<Item = f64>>) -> usize {
    numbers.clear();
    rows.map(|row| numbers.extend(row)).count()
}

fn particle_row(instance: InstanceId, particle: &Particle) -> impl Iterator<Item = f64> + use<> {
    let &Particle { emitter, id, age, life, position, velocity, size, rotation, color, intensity, .. } =
        particle;
    let floats =
        [age, life, rotation, intensity].into_iter().chain(position).chain(velocity).chain(size).chain(color);
    [to_number(instance.to_bits()), emitter as f64, id as f64].into_iter().chain(floats.map(f64::from))
}

fn event_row(event: &Event) -> Option<impl Iterator<Item = f64> + use<>> {
    let kind = EVENT_KINDS.iter().position(|&kind| kind == event.kind)?;
    let ParticleId { emitter, id } = event.particle.unwrap_or(ParticleId { emitter: 0, id: 0 });
    let names = [kind as f64, to_number(event.instance.to_bits()), emitter as f64, id as f64];
    let vectors = event.position.into_iter().chain(event.velocity).map(f64::from);
    Some(names.into_iter().chain([event.cue.unwrap_or(0) as f64]).chain(vectors))
}
