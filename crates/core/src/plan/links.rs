//! An emitter's `children`, compiled.

use super::RandomRange;
use crate::model::{Child, Emitter, Range, SubEffectFacing, Trigger};
use crate::random::{Channel, hash_text};
use crate::resolve::Resolved;

/// When the particles of one emitter spawn others in a sub-emitter.
pub(crate) struct SubEmitterLink {
    pub(crate) on: Trigger,
    pub(crate) emitter: usize,
    /// Tells this link's spawns from those of the parent's other links.
    pub(crate) source: u32,
    pub(crate) count: Range,
    /// Spawns a second.
    pub(crate) rate: RandomRange,
    pub(crate) chance: f32,
    pub(crate) inherit_velocity: f32,
    pub(crate) inherit_color: bool,
    pub(crate) inherit_size: Option<f32>,
}

/// When the particles of one emitter play a sub-effect.
pub(crate) struct SubEffectLink {
    pub(crate) on: Trigger,
    pub(crate) sub_effect: usize,
    /// Tells this link's plays from those of the parent's other links.
    pub(crate) source: u32,
    /// Keeps the chances of links to different groups apart.
    pub(crate) chance_seed: u32,
    pub(crate) chance: f32,
    pub(crate) attaches: bool,
    pub(crate) turn: SubEffectFacing,
    pub(crate) inherit_color: bool,
    /// If the parent's scale is inherited, the width of a parent that leaves the group as it is.
    pub(crate) full_width: Option<f32>,
}

impl SubEmitterLink {
    /// The link at `index` among an emitter's `children`, which spawns in `emitter`.
    pub(super) fn new(children: &[Child], index: usize, emitter: usize) -> Self {
        let child = &children[index];
        Self {
            on: child.on,
            emitter,
            source: source(children, index),
            count: child.count,
            rate: RandomRange::new(child.rate, Channel::Rate.salt(0)),
            chance: child.chance as f32,
            inherit_velocity: child.inherit_velocity as f32,
            inherit_color: child.inherit_color,
            inherit_size: child.inherit_size.map(|share| share as f32),
        }
    }
}

impl SubEffectLink {
    /// The link at `index` among the `children` of an emitter whose lengths are multiplied by `scale`, if it plays a group.
    pub(super) fn new(resolved: &Resolved<'_>, parent: &Emitter, index: usize, scale: f64) -> Option<Self> {
        let (effect, child) = (resolved.effect(), &parent.children[index]);
        let sub_effect = resolved.order.played(effect, child.group.as_deref())?;
        let seeds =
            resolved.order.emitters_in(Some(sub_effect)).map(|index| effect.emitters[index].effective_seed());
        Some(Self {
            on: child.on,
            sub_effect,
            source: source(&parent.children, index),
            chance_seed: seeds.min().unwrap_or(0),
            chance: child.chance as f32,
            attaches: child.attach,
            turn: child.effective_turn(),
            inherit_color: child.inherit_color,
            full_width: child.inherit_scale.then(|| (parent.size.bounds().max() * scale).max(1e-9) as f32),
        })
    }
}

/// A link is counted among its twins alone, so that adding or removing other links moves no particle.
fn source(children: &[Child], index: usize) -> u32 {
    let child = &children[index];
    let is_twin =
        |other: &&Child| (other.on, &other.emitter, &other.group) == (child.on, &child.emitter, &child.group);
    hash_text(child.on.name()).wrapping_add(children[..index].iter().filter(is_twin).count() as u32)
}
