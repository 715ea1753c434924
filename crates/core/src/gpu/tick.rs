//! A tick's command, flattened.

use super::layout::{self, matrix};
use super::{Program, environment, spawn_runs};
use crate::sim::{TickCommand, TickTransform};
use crate::time::TICKS_PER_SECOND;

/// What the shaders are given for one tick of one emitter.
pub struct TickRecords {
    pub tick: layout::Tick,
    /// Its spawns, in the order of their ids.
    pub runs: Vec<layout::SpawnRun>,
    pub fields: Vec<layout::Field>,
    pub colliders: Vec<layout::Collider>,
}

impl TickRecords {
    /// `command` must be for the emitter that `program` was made from.
    pub fn new(program: &Program, command: &TickCommand) -> Self {
        let fields = command.environment.fields.iter().map(|active| {
            let over_life = active.force.map(|force| program.over_life[force]);
            environment::field(active.field, over_life.unwrap_or_default())
        });
        Self {
            tick: tick(program, command),
            runs: spawn_runs::in_order(&command.runs),
            fields: fields.collect(),
            colliders: command.environment.colliders.iter().map(environment::collider).collect(),
        }
    }
}

fn tick(program: &Program, command: &TickCommand) -> layout::Tick {
    let TickCommand { transform, factors, environment, .. } = command;
    let TickTransform { from, to } = transform;
    let spawn = &program.source().spawn;
    let position = spawn.placement.position;
    let emitter_velocity =
        (to.transform_point(position) - from.transform_point(position)) * TICKS_PER_SECOND as f32;
    layout::Tick {
        basis: matrix(to.basis),
        origin: from.origin.into(),
        moved: (to.origin - from.origin).into(),
        angles: from.angles.into(),
        turns: transform.turns().into(),
        inherited: (emitter_velocity * spawn.inherit_velocity).into(),
        life: factors.life,
        speed: factors.speed,
        size: factors.size,
        gravity: factors.gravity,
        forces: factors.forces,
        kill_boxes: std::array::from_fn(|index| {
            environment.kill_boxes.get(index).map(environment::kill_box).unwrap_or_default()
        }),
        fields: environment.fields.len() as u32,
        colliders: environment.colliders.len() as u32,
        padding: [0; 2],
    }
}
