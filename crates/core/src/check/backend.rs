//! Which emitters a GPU can simulate.

use crate::Problem;
use crate::limits;
use crate::model::{Collider, Effect, Emitter, GeometryKind, ShapeKind, Space, Uv};
use crate::param::{FieldPath, Slot, walk};

/// What an effect is to be simulated on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The CPU, which takes [`limits::PARTICLES`].
    #[default]
    Cpu,
    /// A GPU, with `sparkloom-render`, which takes [`limits::GPU_PARTICLES`]. Emitters that need
    /// something of the CPU's stay there, within its limit.
    Gpu,
}

impl Backend {
    pub(super) fn limit(self) -> usize {
        match self {
            Self::Cpu => limits::PARTICLES,
            Self::Gpu => limits::GPU_PARTICLES,
        }
    }
}

/// Why an emitter stays on the CPU, if it must. `need` is its peak before any capacity, if that is known.
pub(super) fn fallback(effect: &Effect, index: usize, need: Option<f64>) -> Option<Problem> {
    let emitter = &effect.emitters[index];
    let can_fill = emitter.capacity.is_some_and(|capacity| need.is_none_or(|need| need > capacity.into()));
    let look = &emitter.look;
    let moves = |uv: &Uv| uv.scroll != [0.0; 2] || uv.offset.is_some() || uv.random_start;
    let group = emitter.group.as_deref();
    let meets = |is_wanted: &dyn Fn(&Collider) -> bool| {
        let mut colliders =
            effect.colliders.iter().filter(|collider| collider.enabled && is_wanted(collider));
        colliders
            .any(|collider| effect.acts_on(collider.affects.as_deref(), collider.group.as_deref(), emitter))
    };
    let swirls =
        emitter.velocity.as_ref().is_some_and(|added| !added.radial.is_zero() || !added.orbital.is_zero());
    let reasons = [
        (effect.sub_effect_around(group).is_some(), "it is in a sub-effect"),
        (effect.is_moving(emitter) || !emitter.animate.is_empty(), "keyframes or a path animate it"),
        (emitter.pattern.is_some(), "it follows a pattern"),
        (!emitter.children.is_empty(), "it has children"),
        (effect.is_sub_emitter(&emitter.name), "it is a child of another emitter"),
        (emitter.body.as_ref().is_some_and(|body| body.mutual), "its particles collide with each other"),
        (emitter.trail.is_some(), "it has trails"),
        (emitter.ribbon.is_some(), "it is a ribbon"),
        (emitter.beam.is_some(), "it is drawn as beams"),
        (emitter.life_hold.is_some(), "it has a \"life_hold\""),
        (look.geometry.kind != GeometryKind::Quad, "it is drawn as meshes"),
        (emitter.orientation.is_some() || emitter.tumble.is_some(), "it is rotated around x or y"),
        (look.flip.is_some(), "it is flipped"),
        (look.uvs().into_iter().flatten().any(moves), "its textures move"),
        (look.outline.is_some(), "it has an outline"),
        (!look.distortion.is_zero(), "it distorts"),
        (look.sorted && effect.space != Space::Flat, "it is sorted by depth"),
        (emitter.flow.is_some(), "it has a \"flow\""),
        (swirls, "it has a radial or orbital velocity"),
        (
            !emitter.deceleration.is_zero() || emitter.speed_limit.is_some(),
            "it has a deceleration or a speed limit",
        ),
        (matches!(emitter.shape.kind, ShapeKind::Hemisphere(_) | ShapeKind::Model(_)), "of its shape"),
        (emitter.second_color.is_some() || mixes_curves(emitter), "it mixes two curves or colours"),
        (!emitter.hue.is_zero(), "its hue varies"),
        (emitter.by_speed.as_ref().is_some_and(|by_speed| by_speed.spin.is_some()), "it spins by speed"),
        (look.flipbook.as_ref().is_some_and(|book| book.curve.is_some()), "its flipbook has a curve"),
        (effect.groups_of(emitter).any(|group| group.kill_bounds.is_some()), "its group has kill bounds"),
        (meets(&|collider| collider.kind.is_field()), "it hits a height or distance field"),
        (meets(&|collider| collider.gives_speed), "it hits a collider that gives speed"),
        (meets(&|collider| effect.is_collider_moving(collider)), "it hits a moving collider"),
        (can_fill, "its capacity can run out"),
    ];
    let (_, reason) = reasons.into_iter().find(|&(applies, _)| applies)?;
    let message = format!("{:?} is simulated on the CPU, because {reason}", emitter.name);
    Some(Problem::new(&FieldPath::item("emitters", index), message))
}

fn mixes_curves(emitter: &Emitter) -> bool {
    let mut is_found = false;
    walk(emitter, &mut |_, _, slot| {
        is_found |= matches!(slot, Slot::Track(track) if track.second_curve.is_some());
    });
    is_found
}
