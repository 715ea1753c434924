//! Reports every setting that no step of an export takes care of.
//!
//! The lists name what *is* handled, so a field that is added to the model is reported as dropped
//! until someone maps it.

use sparkloom_core::Effect;
use sparkloom_core::model::{ColorSpace, Emitter, Space};
use sparkloom_core::param::Record;

use super::Abilities;
use crate::Target;
use crate::report::Notes;

/// Labels, seeds and the export's own settings say nothing of how an effect looks.
const EFFECT: &str = "name description category seed export space color_space exposure textures groups emitters \
    forces colliders kill_bounds";
const EMITTER: &str = "name seed group position shape emission life angle yaw spread speed scatter gravity drag \
    radial tangential steer velocity orbit max_speed velocity_delay pattern body size height rotation spin align \
    color alpha intensity by_speed look children enabled deceleration speed_limit flow animate";
const EMISSION: &str = "rate delay duration loop rest bursts";
const LOOK: &str = "texture blend material rect pivot flipbook erosion remap";

pub(super) fn of_effect(effect: &Effect, abilities: &Abilities, target: Target, notes: &mut Notes<'_>) {
    report(effect, "", EFFECT, "", effect.space, target, notes);
    let is_linear = effect.space == Space::Deep && abilities.has_3d;
    let (space, name) = if is_linear { (ColorSpace::Linear, "linear") } else { (ColorSpace::Srgb, "sRGB") };
    if effect.blend_space() != space {
        notes.approximated("color_space", format!("colours are blended in {name} space"));
    }
}

pub(super) fn of_emitter(
    emitter: &Emitter,
    space: Space,
    abilities: &Abilities,
    target: Target,
    notes: &mut Notes<'_>,
) {
    let also = abilities.also_handles;
    report(emitter, "", EMITTER, also, space, target, notes);
    report(&emitter.emission, "emission.", EMISSION, also, space, target, notes);
    report(&emitter.look, "look.", LOOK, also, space, target, notes);
}

fn report(
    record: &dyn Record,
    prefix: &str,
    common: &str,
    also: &str,
    space: Space,
    target: Target,
    notes: &mut Notes<'_>,
) {
    for field in record.fields() {
        let path = format!("{prefix}{}", field.key);
        let is_handled =
            common.split(' ').any(|key| key == field.key) || also.split(' ').any(|known| known == path);
        if !is_handled && !record.is_default(field.key) && field.only.is_none_or(|only| only == space) {
            notes.dropped(&path, format!("an export to {} does not support this setting", target.title()));
        }
    }
}
