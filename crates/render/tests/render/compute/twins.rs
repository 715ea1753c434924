//! One effect on both backends, and how closely they must agree.

use std::collections::BTreeMap;

use sparkloom_core::{Effect, Images, Particle, Plan, Player};
use sparkloom_render::{Gpu, GpuSimulation};

use crate::stage::GPU;

/// How far a number may be from the CPU's, as a share of the greatest of its kind in its emitter,
/// or of 1 if that is more.
pub(super) const TOLERANCE: f32 = 1e-3;
/// The share of particles that may differ by more among colliders, where rounding decides a bounce.
pub(super) const STRAYS: f32 = 0.05;

const QUANTITIES: [&str; 8] =
    ["age", "life", "position", "velocity", "size", "rotation", "color", "intensity"];

pub(super) struct Twins {
    pub(super) cpu: Player,
    pub(super) gpu: Player,
    pub(super) simulation: GpuSimulation,
    pub(super) fallbacks: Vec<String>,
}

impl Twins {
    pub(super) fn new(effect: &Effect) -> Self {
        Self::on(&GPU, effect)
    }

    pub(super) fn on(gpu: &Gpu, effect: &Effect) -> Self {
        let planned = gpu.plan(effect, &Images::default()).expect("a valid effect");
        Self {
            cpu: Player::new(&Plan::new(effect, &Images::default()).expect("a valid effect")),
            gpu: Player::new(&planned.plan),
            simulation: GpuSimulation::new(gpu),
            fallbacks: planned.fallbacks.iter().map(ToString::to_string).collect(),
        }
    }

    pub(super) fn both(&mut self, change: impl Fn(&mut Player)) -> &mut Self {
        change(&mut self.cpu);
        change(&mut self.gpu);
        self
    }

    pub(super) fn at(&mut self, time: f64) -> &mut Self {
        self.both(|player| player.advance_to(time))
    }

    pub(super) fn particles(&mut self) -> Vec<Particle> {
        self.simulation.particles(&self.gpu).expect("it reads back")
    }

    /// Checks that all but `strays` of the particles agree, and gives how many the GPU simulated.
    #[track_caller]
    pub(super) fn assert_agree(&mut self, strays: f32, what: &str) -> usize {
        let found = self.particles();
        assert_agree(&found, &self.cpu, strays, what);
        found.len() - self.gpu.count()
    }
}

#[track_caller]
pub(super) fn assert_agree(found: &[Particle], cpu: &Player, strays: f32, what: &str) {
    let (faults, time, count) = (differences(found, cpu, what), cpu.time(), cpu.count());
    let is_near = faults.len() as f32 <= strays * count as f32;
    assert!(is_near, "{what} at {time} s: {} of {count} differ; {}", faults.len(), faults[0]);
}

/// A line for each particle that is not within the tolerance of the CPU's. Their order must be the same.
#[track_caller]
pub(super) fn differences(found: &[Particle], cpu: &Player, what: &str) -> Vec<String> {
    let expected: Vec<_> = cpu.particles().collect();
    let name = |particle: &Particle| (particle.emitter, particle.id);
    let mut greatest = vec![[1.0_f32; 8]; cpu.plan().effect().emitters.len()];
    for particle in &expected {
        for (greatest, numbers) in greatest[particle.emitter].iter_mut().zip(quantities(particle)) {
            *greatest = numbers.iter().fold(*greatest, |most, number| most.max(number.abs()));
        }
    }
    let mut places: BTreeMap<_, _> = expected.iter().map(name).zip(0_usize..).collect();
    let (mut faults, mut order) = (Vec::new(), Vec::new());
    for particle in found {
        let Some(place) = places.remove(&name(particle)) else {
            faults.push(format!("only on the GPU: {particle:?}"));
            continue;
        };
        order.push(place);
        let (ours, theirs) = (quantities(particle), quantities(&expected[place]));
        let is_near = |kind: usize| {
            let most = TOLERANCE * greatest[particle.emitter][kind];
            ours[kind].iter().zip(theirs[kind]).all(|(ours, theirs)| (ours - theirs).abs() <= most)
        };
        if let Some(kind) = (0..QUANTITIES.len()).find(|&kind| !is_near(kind)) {
            faults.push(format!("{}:\nGPU {particle:?}\nCPU {:?}", QUANTITIES[kind], expected[place]));
        }
    }
    faults.extend(places.values().map(|&place| format!("only on the CPU: {:?}", expected[place])));
    assert!(order.is_sorted(), "{what}: the drawing order differs");
    faults
}

fn quantities(particle: &Particle) -> [&[f32]; 8] {
    let Particle { age, life, position, velocity, size, rotation, color, intensity, .. } = particle;
    let one = std::slice::from_ref;
    [one(age), one(life), position, velocity, size, one(rotation), color, one(intensity)]
}
