//! Input values and the force brush, which are tried on a preview without changing the effect.

use std::collections::BTreeMap;

use sparkloom_core::model::{Attractor, Input, InputKind, Rgb};
use sparkloom_core::{Plan, Player, Pose};

use super::Preview;
use super::copies::CopySpawn;

/// A value that is being tried for one of the effect's inputs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum InputValue {
    Number(f64),
    Color(Rgb),
}

impl Preview {
    pub(crate) fn input(&self, name: &str) -> Option<InputValue> {
        self.overrides.inputs.get(name).map(|(value, _)| *value)
    }

    pub(crate) fn set_input(&mut self, input: &Input, value: InputValue) {
        self.overrides.inputs.insert(input.name.clone(), (value, input.kind.clone()));
        self.planned = None;
    }

    pub(crate) fn set_brush(&mut self, attractor: Option<Attractor>) {
        if attractor != self.overrides.attractor {
            self.overrides.attractor = attractor;
            for player in self.copies.players_mut().chain([self.seeker.player_mut()]) {
                player.set_attractor(self.overrides.attractor.clone());
            }
        }
    }
}

/// What is being tried on every player of a preview.
#[derive(Default)]
pub(super) struct PreviewOverrides {
    /// Each with the input's own settings. An edit to those ends the override, or the edit would not show.
    inputs: BTreeMap<String, (InputValue, InputKind)>,
    pub(super) attractor: Option<Attractor>,
}

impl PreviewOverrides {
    /// Ends the override of each input that has been edited or removed.
    pub(super) fn forget_edited(&mut self, inputs: &[Input]) {
        self.inputs
            .retain(|name, (_, kind)| inputs.iter().any(|input| input.name == *name && input.kind == *kind));
    }

    pub(super) fn prepared(&self, mut player: Player, position: [f64; 3]) -> Player {
        player.teleport(Pose::at(position));
        player.set_attractor(self.attractor.clone());
        for (name, (value, _)) in &self.inputs {
            match *value {
                InputValue::Number(number) => player.set_number(name, number),
                InputValue::Color(color) => player.set_color(name, color),
            };
        }
        player
    }

    pub(super) fn start_copy(&self, plan: &Plan, spawn: CopySpawn) -> Player {
        self.prepared(Player::with_seed(plan, plan.effect().seed.wrapping_add(spawn.number)), spawn.position)
    }
}
