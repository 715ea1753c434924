//! The stage between an effect as its file says it and a plan.
//!
//! A file refers to things by name and by path. Resolving expands its nested effects, checks it, and looks each of those up, so that
//! planning has only indices and pixels to deal with. Every plan and every export starts here, and goes on with
//! [`Resolved::effect`].
//!
//! Groups and inputs stay as they are, to be applied as the effect plays. A target that has neither folds them
//! afterwards, with [`crate::transform::fold`].

use std::borrow::Cow;

use crate::assets::Assets;
use crate::check::{Capacities, Checked, Order, Timing};
use crate::model::{Effect, Emitter};
use crate::nested::expand;
use crate::{Backend, Images, Problem};

/// An effect that has passed its checks, with all that it refers to.
pub struct Resolved<'a> {
    effect: Cow<'a, Effect>,
    images: Images,
    pub(crate) capacities: Capacities,
    pub(crate) order: Order,
    pub(crate) timing: Timing,
    /// One for each emitter.
    pub(crate) references: Vec<References>,
}

/// The parts that one emitter is tied to, as indices into the effect's lists.
pub(crate) struct References {
    /// Even those that start switched off, as a game may switch them on.
    pub(crate) forces: Vec<usize>,
    pub(crate) colliders: Vec<usize>,
    /// For each of its `children`, the emitter that it spawns in. `None` for a link to a group, and for an emitter
    /// that takes no spawns: a pattern, or one that is not enabled.
    pub(crate) sub_emitters: Vec<Option<usize>>,
}

/// Checks an effect under a backend's limits, looks up its references, and makes its procedural textures.
/// A missing image is no error here:
/// it is drawn as a placeholder.
pub fn resolve<'a>(effect: &'a Effect, assets: &Assets, backend: Backend) -> Result<Resolved<'a>, Problem> {
    let expansion = expand(effect, assets.images())?;
    let Checked { order, timing, capacities } =
        expansion.effect.checked(backend).map_err(|problem| expansion.locate_in_outer(problem))?;
    let (effect, mut images) = (expansion.effect, assets.images().clone());
    images.generate(&effect);
    Ok(Resolved {
        capacities,
        order,
        timing,
        references: effect.emitters.iter().map(|emitter| References::new(&effect, emitter)).collect(),
        effect,
        images,
    })
}

impl Resolved<'_> {
    /// The effect that plays, with the parts of its nested effects.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// The images that it draws.
    pub fn images(&self) -> &Images {
        &self.images
    }
}

impl References {
    fn new(effect: &Effect, emitter: &Emitter) -> Self {
        // A pattern is placed by a formula, so nothing pushes or stops it.
        let acts = |list: &Option<Vec<String>>, group: &Option<String>| {
            emitter.pattern.is_none() && effect.acts_on(list.as_deref(), group.as_deref(), emitter)
        };
        let takes_spawns = |child: &Emitter| child.pattern.is_none() && effect.is_enabled(child);
        let sub_emitter =
            |name: &str| effect.emitter_index(name).filter(|&index| takes_spawns(&effect.emitters[index]));
        Self {
            forces: indices(&effect.forces, |force| acts(&force.affects, &force.group)),
            colliders: indices(&effect.colliders, |collider| {
                collider.enabled && acts(&collider.affects, &collider.group)
            }),
            sub_emitters: emitter.children.iter().map(|link| sub_emitter(&link.emitter)).collect(),
        }
    }
}

fn indices<T>(items: &[T], is_wanted: impl Fn(&T) -> bool) -> Vec<usize> {
    (0..items.len()).filter(|&index| is_wanted(&items[index])).collect()
}
