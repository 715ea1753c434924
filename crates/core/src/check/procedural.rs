//! Rules for procedural textures.

use crate::Problem;
use crate::model::Effect;

pub(super) fn check_textures(_effect: &Effect) -> Result<(), Problem> {
    Ok(())
}
