//! What Godot calls as it loads and unloads the library. The classes register themselves.

#![expect(unsafe_code, reason = "the bindings want a promise that Godot is the one who calls")]

use godot::init::InitStage;
use godot::prelude::*;

use crate::nodes::{SparkloomEffect2D, SparkloomEffect3D};
use crate::{help, inputs, loader};

struct Sparkloom;

#[gdextension]
unsafe impl ExtensionLibrary for Sparkloom {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => {
                inputs::register_slots::<SparkloomEffect2D>();
                inputs::register_slots::<SparkloomEffect3D>();
                loader::register();
            }
            InitStage::Editor => help::register(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            loader::unregister();
        }
    }
}
