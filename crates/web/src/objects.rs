//! Forces and colliders that a game puts in its world. Each comes as JSON, as an effect's file has it.

use sparkloom_core::model::Space;
use sparkloom_core::{ColliderId, FieldSamples, ForceId, Pose, read_record};
use wasm_bindgen::prelude::*;

use crate::World;
use crate::error::SparkloomError;
use crate::handle::{to_bits, to_number};

#[wasm_bindgen]
impl World {
    pub fn add_force(&mut self, json: &str, is_3d: bool) -> Result<f64, SparkloomError> {
        Ok(to_number(self.core.add_force(&read_record(json)?, Space::from_is_3d(is_3d))?.to_bits()))
    }

    pub fn move_force(&mut self, id: f64) {
        self.core.move_force(ForceId::from_bits(to_bits(id)), self.pose_over(Pose::default()));
    }

    pub fn remove_force(&mut self, id: f64) {
        self.core.remove_force(ForceId::from_bits(to_bits(id)));
    }

    pub fn add_collider(&mut self, json: &str, is_3d: bool) -> Result<f64, SparkloomError> {
        Ok(to_number(self.core.add_collider(&read_record(json)?, Space::from_is_3d(is_3d))?.to_bits()))
    }

    pub fn add_field_collider(
        &mut self,
        json: &str,
        is_3d: bool,
        values: &[f32],
        columns: usize,
        rows: usize,
        layers: usize,
    ) -> Result<f64, SparkloomError> {
        let samples = FieldSamples::new([columns, rows, layers], values)?;
        Ok(to_number(
            self.core.add_field_collider(&read_record(json)?, &samples, Space::from_is_3d(is_3d))?.to_bits(),
        ))
    }

    pub fn move_collider(&mut self, id: f64) {
        self.core.move_collider(ColliderId::from_bits(to_bits(id)), self.pose_over(Pose::default()));
    }

    pub fn remove_collider(&mut self, id: f64) {
        self.core.remove_collider(ColliderId::from_bits(to_bits(id)));
    }
}
