//! The order of work within a tick.

use super::EmitterPlan;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    /// One emitter spawns, and moves its particles as if nothing were in their way.
    SpawnAndIntegrate(usize),
    /// The particles of one collision group push each other apart.
    CollideParticles(usize),
    /// One emitter's particles meet colliders and kill bounds, and then its sub-emitters fire.
    CollideWorld(usize),
    /// One emitter's tiled strips measure how far they have come, and the trails of its dead drain.
    Strips(usize),
}

/// The stages of a tick, and the emitters of each collision group.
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
        let mut by_frame = [Vec::new(), Vec::new()];
        for &index in parents_first.iter().filter(|&&index| rounds[index] == round) {
            stages.push(Stage::SpawnAndIntegrate(index));
            if emitters[index].is_mutual() {
                by_frame[usize::from(emitters[index].follows)].push(index);
            } else {
                stages.push(Stage::CollideWorld(index));
            }
        }
        for mut group in by_frame.into_iter().filter(|group| !group.is_empty()) {
            // By seed, not by place in the file, so that reordering emitters moves no particle.
            group.sort_by_key(|&index| emitters[index].seed);
            stages.push(Stage::CollideParticles(collision_groups.len()));
            stages.extend(group.iter().copied().map(Stage::CollideWorld));
            collision_groups.push(group);
        }
    }
    for (index, EmitterPlan { look, .. }) in emitters.iter().enumerate() {
        if look.drain_ticks().is_some() || look.strips().any(|strip| strip.tiles_per_length.is_some()) {
            stages.push(Stage::Strips(index));
        }
    }
    (stages, collision_groups)
}
