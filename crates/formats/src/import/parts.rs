//! The forces and colliders that an engine gives each particle system, as parts of one effect.

use sparkloom_core::limits;
use sparkloom_core::model::{Emitter, Force};
use sparkloom_core::transform::Scale;

/// Why a part that [`share`] refused is left out.
pub(crate) const FULL: &str = "an effect may have only 64 forces and 64 colliders";

/// Makes a force or a collider act on an emitter. Emitters share the parts that are alike. Fails if the list is full.
pub(crate) fn share<T: Clone + PartialEq>(
    list: &mut Vec<T>,
    mut part: T,
    emitter: &str,
    affects: fn(&mut T) -> &mut Option<Vec<String>>,
) -> bool {
    let alike = list.iter_mut().position(|other| {
        affects(&mut part).clone_from(affects(other));
        *other == part
    });
    if alike.is_none() && list.len() >= limits::LIST_ITEMS {
        return false;
    }
    let index = alike.unwrap_or_else(|| {
        *affects(&mut part) = None;
        list.push(part);
        list.len() - 1
    });
    let names = affects(&mut list[index]).get_or_insert_default();
    if !names.iter().any(|name| name == emitter) {
        names.push(emitter.to_owned());
    }
    true
}

/// Changes the pace of an emitter, and of the force that is its own.
pub(crate) fn retime(scale: Scale, emitter: &mut Emitter, force: Option<&mut Force>) {
    scale.apply(emitter);
    if let Some(force) = force {
        scale.apply(force);
    }
}
