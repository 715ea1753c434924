//! An effect, from the files that JavaScript has fetched.

use serde_json::{Value, json};
use sparkloom_core::assets::{DependencyKind, GivenFiles};
use sparkloom_core::frame::GlowPyramid;
use sparkloom_core::model::{Input, InputKind, Space};
use sparkloom_core::{Image, Model, Plan};
use wasm_bindgen::prelude::*;

use crate::error::SparkloomError;

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(GivenFiles);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The files that the effect at `path` still needs, each after its kind: `image`, `model` or `effect`.
    pub fn wanted(&self, path: &str) -> Vec<String> {
        let name = |kind| match kind {
            DependencyKind::Image => "image",
            DependencyKind::Model => "model",
            DependencyKind::Effect => "effect",
        };
        self.0.wanted_with_kinds(path).flat_map(|(kind, file)| [name(kind).to_owned(), file]).collect()
    }

    /// In pixels.
    pub fn longest_image_side() -> u32 {
        sparkloom_core::limits::IMAGE_SIDE
    }

    pub fn give(&mut self, path: &str, bytes: &[u8]) {
        self.0.give(path, Some(bytes));
    }

    pub fn give_absent(&mut self, path: &str) {
        self.0.give(path, None);
    }

    pub fn give_failure(&mut self, path: &str, reason: &str) {
        self.0.give_failure(path, reason);
    }

    pub fn give_image(&mut self, path: &str, width: u32, height: u32, rgba: Vec<u8>) {
        match Image::new(width, height, rgba) {
            Ok(image) => self.0.give_image(path, image),
            Err(problem) => self.0.give_failure(path, &problem.message),
        }
    }

    /// Takes what the decoders' module has made.
    pub fn give_model(
        &mut self,
        path: &str,
        vertices: &[u8],
        indices: Vec<u32>,
        aspect: f32,
        half_depth: f32,
    ) {
        let vertices = bytemuck::pod_collect_to_vec(vertices);
        self.0.give_model(path, Model::from_parts(vertices, indices, [aspect, half_depth]));
    }
}

#[wasm_bindgen]
pub struct Effect {
    pub(crate) plan: Plan,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Effect {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Files, path: &str) -> Result<Self, SparkloomError> {
        let mut warnings = Vec::new();
        let plan = Plan::from_given_whole(&files.0, path, &mut warnings)?;
        Ok(Self { plan, warnings: warnings.iter().map(ToString::to_string).collect() })
    }

    /// `EffectInfo` in `effect.ts`, as JSON.
    pub fn info(&self) -> String {
        let effect = self.plan.effect();
        let glow = effect.glow.as_ref().filter(|glow| glow.is_visible());
        json!({
            "name": effect.name,
            "is3D": effect.space == Space::Deep,
            "duration": self.plan.length(),
            "emitters": effect.emitters.iter().map(|emitter| &emitter.name).collect::<Vec<_>>(),
            "forces": effect.forces.iter().map(|force| &force.name).collect::<Vec<_>>(),
            "cues": effect.cues.iter().map(|cue| &cue.name).collect::<Vec<_>>(),
            "inputs": effect.inputs.iter().map(describe).collect::<Vec<_>>(),
            "warnings": self.warnings,
            "hasSoftParticles": effect.emitters.iter().any(|emitter| emitter.look.soft > 0.0),
            "glowReach": glow.map_or(0.0, |glow| GlowPyramid::new(glow.spread, 1, Some(1.0)).reach()),
        })
        .to_string()
    }
}

fn describe(Input { name, kind, .. }: &Input) -> Value {
    match kind {
        InputKind::Number(own) => {
            json!({ "type": "number", "name": name, "value": own.value, "min": own.min, "max": own.max })
        }
        InputKind::Color(own) => json!({ "type": "color", "name": name, "value": own.value.to_string() }),
        InputKind::Point(own) => json!({ "type": "point", "name": name, "value": own.value.to_array() }),
        _ => unreachable!("this crate is built with its own version of core"),
    }
}
