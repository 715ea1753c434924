//! Effects whose files the game reads itself, as when they are in an archive.

use std::ffi::{c_char, c_void};

use sparkloom_core::Plan;

use crate::effects::NO_EFFECT;
use crate::error::{Outcome, c_string};
use crate::foreign::slice;
use crate::world::WorldState;
use crate::{Effect, Text, World};

/// The path of a file that the effect at `path` needs and that has not been given, or NULL when none is left: first
/// the effect's own file, and then its images, models and nested effects, with theirs. Give each with
/// `sparkloom_give_file`, and then call `sparkloom_load_given`.
///
/// Paths are joined to the effect's folder with `/`, and have `.` and `..` resolved as far as they can be. An effect
/// can name any path, so one may still be absolute, or begin with `..`. The text lasts until the next call of this
/// function on the world.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_wanted_file(world: World, path: Text) -> *const c_char {
    world.with(|state| {
        state.wanted_file = state.given.next_wanted(path.read("the path")?).map(c_string);
        Ok(state.wanted_file.as_ref().map_or(std::ptr::null(), |file| file.as_ptr()))
    })
}

/// Gives the bytes of the file at `path`, which are copied. NULL says that there is no such file.
///
/// # Safety
/// Unless it is NULL, `bytes` must point to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sparkloom_give_file(
    world: World,
    path: Text,
    bytes: *const c_void,
    length: usize,
) -> bool {
    world.with(|state| {
        // SAFETY: the caller answers for the bytes.
        let bytes =
            (!bytes.is_null()).then(|| unsafe { slice(bytes.cast(), length, "`bytes`") }).transpose()?;
        state.given.give(path.read("the path")?, bytes);
        Ok(true)
    })
}

/// As `sparkloom_load`, from the files that have been given. They are then forgotten, even if it fails.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_load_given(world: World, path: Text) -> Effect {
    world.with(|state| {
        let plan = compile_given(state, path)?;
        Ok(state.world.add(plan).into())
    })
}

/// As `sparkloom_replace`, from the files that have been given. They are then forgotten, even if it fails.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_replace_given(world: World, effect: Effect, path: Text) -> bool {
    world.with(|state| {
        if state.world.plan(effect.into()).is_none() {
            drop(std::mem::take(&mut state.given));
            return Err(NO_EFFECT);
        }
        let plan = compile_given(state, path)?;
        state.world.replace(effect.into(), plan);
        Ok(true)
    })
}

fn compile_given(state: &mut WorldState, path: Text) -> Outcome<Plan> {
    let (files, mut warnings) = (std::mem::take(&mut state.given), Vec::new());
    let plan = Plan::from_given(&files, path.read("the path")?, &mut warnings);
    state.problems.extend(warnings.iter().map(c_string));
    Ok(plan?)
}
