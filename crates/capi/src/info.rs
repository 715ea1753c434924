//! What a game can ask about an effect.

use std::ffi::c_char;

use sparkloom_core::model::{self, Space};

use crate::effects::NO_EFFECT;
use crate::error::{Failure, c_string};
use crate::{Effect, World};

/// Facts about an effect, valid until it is replaced or reloaded.
#[repr(C)]
#[derive(Debug, Default)]
pub struct EffectInfo {
    /// How many inputs it has, for `sparkloom_input`.
    pub input_count: usize,
    /// How many cues it has, for `sparkloom_cue_name`.
    pub cue_count: usize,
    /// False if the handle is stale.
    pub exists: bool,
    /// Whether it is a 3D effect, in metres.
    pub is_3d: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 8],
}

/// What an input holds. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub enum InputKind {
    /// A number, for `sparkloom_set_number`.
    #[default]
    Number,
    /// A colour, for `sparkloom_set_color`.
    Color,
    /// A position, for `sparkloom_set_point`.
    Point,
}

/// A named value that a game sets while an effect plays.
#[repr(C)]
#[derive(Debug, Default)]
pub struct Input {
    /// Its name, or NULL on failure. The text lasts until the next `sparkloom_input` on the world.
    pub name: *const c_char,
    /// What it holds.
    pub kind: InputKind,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 6],
}

/// Returns facts about an effect.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_effect_info(world: World, effect: Effect) -> EffectInfo {
    world.with(|state| {
        let effect = state.world.plan(effect.into()).ok_or(NO_EFFECT)?.effect();
        Ok(EffectInfo {
            input_count: effect.inputs.len(),
            cue_count: effect.cues.len(),
            exists: true,
            is_3d: effect.space == Space::Deep,
            ..EffectInfo::default()
        })
    })
}

/// The input with this index in an effect.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_input(world: World, effect: Effect, index: usize) -> Input {
    world.with(|state| {
        let inputs = &state.world.plan(effect.into()).ok_or(NO_EFFECT)?.effect().inputs;
        let missing = || {
            Failure::argument(format_args!(
                "the effect has {} inputs, so there is no input {index}",
                inputs.len()
            ))
        };
        let input = inputs.get(index).ok_or_else(missing)?;
        let kind = match input.kind {
            model::InputKind::Color(_) => InputKind::Color,
            model::InputKind::Point(_) => InputKind::Point,
            _ => InputKind::Number,
        };
        state.input_name = c_string(&input.name);
        Ok(Input { name: state.input_name.as_ptr(), kind, ..Input::default() })
    })
}
