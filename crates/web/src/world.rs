//! A world's effects, time and limits.

use sparkloom_core::{Bounds, Budget, DrawList, EffectId, Pose};
use wasm_bindgen::prelude::*;

use crate::Effect;
use crate::handle::{to_bits, to_number};
use crate::instance::instance;

#[wasm_bindgen]
#[derive(Default)]
pub struct World {
    pub(crate) core: sparkloom_core::World,
    /// For the next call that needs one. NaN stands for a number that was left out.
    pose: Pose,
    /// What the latest call has listed.
    pub(crate) numbers: Vec<f64>,
    /// For bounds.
    list: DrawList,
}

impl World {
    /// The pose that was set, with what it leaves out taken from another.
    pub(crate) fn pose_over(&self, base: Pose) -> Pose {
        let (own, pick) = (self.pose, |own: f64, base| if own.is_nan() { base } else { own });
        Pose {
            rotation: pick(own.rotation, base.rotation),
            tilt: pick(own.tilt, base.tilt),
            yaw: pick(own.yaw, base.yaw),
            scale: pick(own.scale, base.scale),
            ..Pose::at([0, 1, 2].map(|axis| pick(own.position[axis], base.position[axis])))
        }
    }
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the latest list of numbers is.
    pub fn numbers(&self) -> *const f64 {
        self.numbers.as_ptr()
    }

    pub fn add(&mut self, effect: &Effect) -> f64 {
        to_number(self.core.add(effect.plan.clone()).to_bits())
    }

    pub fn replace(&mut self, id: f64, effect: &Effect) {
        self.core.replace(EffectId::from_bits(to_bits(id)), effect.plan.clone());
    }

    pub fn unload(&mut self, id: f64) {
        self.core.unload(EffectId::from_bits(to_bits(id)));
    }

    pub fn update(&mut self, seconds: f64) {
        self.core.update(seconds);
    }

    pub fn particle_count(&self) -> usize {
        self.core.particle_count()
    }

    pub fn set_longest_frame(&mut self, seconds: f64) {
        self.core.set_longest_frame(seconds);
    }

    pub fn set_quality(&mut self, quality: f32) {
        self.core.set_quality(quality);
    }

    /// `easing` is pairs of a fullness and a share of births.
    pub fn set_budget(&mut self, particles: Option<usize>, easing: Option<Vec<f32>>) {
        let mut budget = particles.map(Budget::new);
        if let Some((budget, easing)) = budget.as_mut().zip(easing) {
            budget.easing = easing.as_chunks::<2>().0.iter().map(|&step| step.into()).collect();
        }
        self.core.set_budget(budget);
    }

    pub fn set_kill_bounds(&mut self, left: f32, bottom: f32, back: f32, right: f32, top: f32, front: f32) {
        self.core.set_kill_bounds(Some(Bounds { min: [left, bottom, back], max: [right, top, front] }));
    }

    pub fn lift_kill_bounds(&mut self) {
        self.core.set_kill_bounds(None);
    }

    /// Lists the lowest and highest corners of what an instance, or else the world, draws. False if that is nothing.
    pub fn bounds(&mut self, id: Option<f64>) -> bool {
        match id {
            Some(id) => self.core.draw_instances(&[instance(id)], &mut self.list),
            None => self.core.draw(&mut self.list),
        }
        let corners = self.list.bounds().into_iter().flat_map(|bounds| [bounds.min, bounds.max]);
        // Or the list would keep the textures of an effect that is later unloaded.
        self.list.clear();
        self.numbers.clear();
        self.numbers.extend(corners.flatten().map(f64::from));
        !self.numbers.is_empty()
    }

    /// Sets the pose that the next spawn or move takes. Angles are in degrees.
    #[expect(clippy::too_many_arguments, reason = "an object would be garbage")]
    pub fn set_pose(&mut self, x: f64, y: f64, z: f64, rotation: f64, tilt: f64, yaw: f64, scale: f64) {
        self.pose = Pose { rotation, tilt, yaw, scale, ..Pose::at([x, y, z]) };
    }
}
