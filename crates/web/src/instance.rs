//! Starting, steering and ending instances. One that is gone ignores its orders.

use sparkloom_core::model::Rgb;
use sparkloom_core::{EffectId, InstanceId, Player, Pose, Spawn};
use wasm_bindgen::prelude::*;

use crate::World;
use crate::handle::{to_bits, to_number};

pub(crate) fn instance(id: f64) -> InstanceId {
    InstanceId::from_bits(to_bits(id))
}

impl World {
    pub(crate) fn steer<T>(&mut self, id: f64, order: impl FnOnce(&mut Player) -> T) -> Option<T> {
        self.core.get_mut(instance(id)).map(order)
    }

    fn place(&mut self, id: f64, order: fn(&mut Player, Pose)) {
        if let Some(pose) = self.core.get(instance(id)).map(|player| self.pose_over(player.pose())) {
            self.steer(id, |player| order(player, pose));
        }
    }
}

#[wasm_bindgen]
impl World {
    pub fn spawn(&mut self, effect: f64, seed: Option<u32>, priority: i32, events: bool, keep: bool) -> f64 {
        let spawn =
            Spawn { pose: self.pose_over(Pose::default()), seed, priority, events, keep, ..Spawn::default() };
        let id = self.core.spawn_with(EffectId::from_bits(to_bits(effect)), &spawn);
        to_number(id.expect("the package has added the effect").to_bits())
    }

    pub fn draw_apart(&mut self, id: f64) {
        self.core.draw_apart(instance(id));
    }

    /// Lists its pose, time, particles, dropped births, and whether it has finished. Zeros for one that is gone.
    pub fn state(&mut self, id: f64) {
        let state = self.core.get(instance(id)).map(|player| {
            let Pose { position: [x, y, z], rotation, tilt, yaw, scale, .. } = player.pose();
            let emitters = 0..player.plan().effect().emitters.len();
            let dropped = emitters.map(|emitter| player.dropped(emitter)).sum::<u64>() as f64;
            let (time, count, is_finished) =
                (player.time(), player.count() as f64, player.is_finished().into());
            [x, y, z, rotation, tilt, yaw, scale, time, count, dropped, is_finished]
        });
        self.numbers.clear();
        self.numbers.extend(state.unwrap_or_default());
    }

    pub fn move_to(&mut self, id: f64) {
        self.place(id, Player::move_to);
    }

    pub fn teleport(&mut self, id: f64) {
        self.place(id, Player::teleport);
    }

    pub fn set_velocity(&mut self, id: f64, x: f64, y: f64, z: f64) {
        self.steer(id, |player| player.set_velocity([x, y, z]));
    }

    pub fn set_tint(&mut self, id: f64, red: f32, green: f32, blue: f32, alpha: f32) {
        self.steer(id, |player| player.set_tint([red, green, blue, alpha]));
    }

    pub fn set_mirrored(&mut self, id: f64, is_mirrored: bool) {
        self.steer(id, |player| player.set_mirrored(is_mirrored));
    }

    pub fn set_speed(&mut self, id: f64, speed: f64) {
        self.steer(id, |player| player.set_speed(speed));
    }

    pub fn set_paused(&mut self, id: f64, is_paused: bool) {
        self.steer(id, |player| player.set_paused(is_paused));
    }

    pub fn set_number(&mut self, id: f64, name: &str, value: f64) {
        self.steer(id, |player| player.set_number(name, value));
    }

    pub fn set_color(&mut self, id: f64, name: &str, rgb: u32) {
        let [_, color @ ..] = rgb.to_be_bytes();
        self.steer(id, |player| player.set_color(name, Rgb(color)));
    }

    pub fn set_point(&mut self, id: f64, name: &str, x: f64, y: f64, z: f64) {
        self.steer(id, |player| player.set_point(name, [x, y, z]));
    }

    pub fn switch_force(&mut self, id: f64, force: usize, is_on: bool) {
        self.steer(id, |player| player.switch_force(force, is_on));
    }

    pub fn burst_again(&mut self, id: f64) {
        self.steer(id, Player::burst_again);
    }

    pub fn stop(&mut self, id: f64) {
        self.steer(id, Player::stop);
    }

    pub fn kill(&mut self, id: f64) {
        self.steer(id, Player::kill);
    }

    pub fn remove(&mut self, id: f64) {
        self.core.remove(instance(id));
    }
}
