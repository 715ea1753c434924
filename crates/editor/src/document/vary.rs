//! Variants of an effect, to choose among.

use std::hash::{DefaultHasher, Hash, Hasher};

use sparkloom_core::Effect;
use sparkloom_core::model::Range;
use sparkloom_core::param::{SlotMut, Unit, walk_mut};
use sparkloom_core::transform;

use super::adjust;
use crate::numbers::round_to_digits;

/// The most that a number is multiplied or divided by, at an amount of 1.
const REACH: f64 = 3.0;
/// The most that the hue turns, in degrees.
const HUE_REACH: f64 = 40.0;

/// The effect under another seed, which `key` chooses.
pub(crate) fn reseeded(effect: &Effect, key: u32) -> Effect {
    Effect { seed: effect.seed.wrapping_add(key).wrapping_add(1), ..effect.clone() }
}

/// The effect with its parameters nudged by `amount`, from 0 to 1, in ways that `key` chooses.
pub(crate) fn nudged(effect: &Effect, key: u32, amount: f64) -> Effect {
    // A nudge can break a rule that spans fields, so gentler ones are tried in turn.
    let tries = (0..4).map(|attempt| nudge(effect, key, amount / f64::from(1 << attempt)));
    tries.into_iter().find(|variant| variant.check().is_ok()).unwrap_or_else(|| reseeded(effect, key))
}

fn nudge(effect: &Effect, key: u32, amount: f64) -> Effect {
    let swing = |name: &str| {
        let mut hasher = DefaultHasher::new();
        (key, name).hash(&mut hasher);
        amount * (hasher.finish() as i64 as f64 / i64::MAX as f64)
    };
    let mut variant = effect.clone();
    walk_mut(&mut variant, &mut |path, field, slot| {
        // What is left at its default, what places things and what times them gives an effect its identity.
        let is_part = ["emitters", "forces"].iter().any(|list| path.steps()[0] == (*list).into());
        let is_free = !matches!(field.unit, Unit::None | Unit::Texels) && !field.advanced;
        if !is_part || !is_free {
            return;
        }
        let factor = REACH.powf(swing(&path.to_string()));
        let digits = |value: f64| {
            if field.unit == Unit::Count { value.round().max(1.0) } else { round_to_digits(value, 3) }
        };
        match slot {
            SlotMut::Range(range) if field.unit == Unit::Degrees => {
                let half = (range.to - range.from) / 2.0;
                if (0.1..180.0).contains(&half.abs()) {
                    let half = (half * factor).clamp(-180.0, 180.0);
                    **range = Range::new(range.mean() - half, range.mean() + half).map(f64::round);
                }
            }
            _ if field.unit == Unit::Degrees => {}
            SlotMut::Vector(_) => {}
            SlotMut::Number(_) if field.unit == Unit::Seconds => {}
            _ => transform::map_numbers(slot, |value| {
                if value == 0.0 {
                    value
                } else {
                    digits(value * factor).clamp(field.limits[0], field.limits[1])
                }
            }),
        }
    });
    adjust::shift_hue(&mut variant, HUE_REACH * swing("hue"));
    // Variants share the document's images. With colours of their own, each would have to make its textures again.
    variant.textures.clone_from(&effect.textures);
    variant
}
