//! The order of work within a tick.

use std::collections::BTreeMap;

use super::EmitterPlan;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    /// [`Self::SpawnAndIntegrate`] and [`Self::CollideWorld`], for an emitter that has nothing to wait for between them.
    Step(usize),
    /// One emitter spawns, and moves its particles as if nothing were in their way.
    SpawnAndIntegrate(usize),
    /// The particles of one collision group push each other apart.
    CollideParticles(usize),
    /// One emitter's particles meet colliders and kill bounds, and then its sub-emitters fire.
    CollideWorld(usize),
    /// One emitter's tiled strips measure how far they have come, and the trails of its dead drain.
    Strips(usize),
}

/// The stages of a tick for the emitters of one scope, and the emitters of each collision group.
///
/// A group can collide only once all of its emitters have moved, and a sub-emitter can spawn only once its
/// parents have collided. So the descendants of a group go in a later round, with groups of their own.
pub(super) fn stages(emitters: &[EmitterPlan], parents_first: &[usize]) -> (Vec<Stage>, Vec<Vec<usize>>) {
    let mut rounds = vec![0; emitters.len()];
    for &parent in parents_first {
        let after = rounds[parent] + usize::from(emitters[parent].is_mutual());
        for link in &emitters[parent].sub_emitters {
            rounds[link.emitter] = rounds[link.emitter].max(after);
        }
    }
    let (mut stages, mut collision_groups) = (Vec::new(), Vec::new());
    for round in 0..=rounds.iter().copied().max().unwrap_or(0) {
        let mut by_frame = BTreeMap::<_, Vec<_>>::new();
        for &index in parents_first.iter().filter(|&&index| rounds[index] == round) {
            if emitters[index].is_mutual() {
                stages.push(Stage::SpawnAndIntegrate(index));
                by_frame.entry(frame_of(emitters, index)).or_default().push(index);
            } else {
                stages.push(Stage::Step(index));
            }
        }
        for mut group in by_frame.into_values() {
            // By seed, not by place in the file, so that reordering emitters moves no particle.
            group.sort_by_cached_key(|&index| emitters[index].seed);
            stages.push(Stage::CollideParticles(collision_groups.len()));
            stages.extend(group.iter().copied().map(Stage::CollideWorld));
            collision_groups.push(group);
        }
    }
    for &index in parents_first {
        let look = &emitters[index].look;
        if look.drain_ticks().is_some() || look.strips().any(|strip| strip.tiles_per_length.is_some()) {
            stages.push(Stage::Strips(index));
        }
    }
    (stages, collision_groups)
}

/// Equal for emitters whose particles are kept in the same coordinates. Only those can collide with each other.
fn frame_of(emitters: &[EmitterPlan], index: usize) -> impl Ord + use<> {
    let emitter = &emitters[index];
    let mount = emitter.mount.as_ref().map(|mount| (mount.group, mount.position.as_ref().map(|_| index)));
    emitter.follows.then_some(mount)
}
