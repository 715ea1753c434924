//! The order of work within a tick.

use super::EmitterPlan;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// An emitter's births and free movement.
    Move(usize),
    /// Collisions among the particles of one crowd.
    Jostle(usize),
    /// An emitter's colliders, bounds, trails and children.
    Settle(usize),
}

/// The steps of a tick, and the emitters of each crowd.
///
/// A crowd can be jostled only once all of its emitters have moved, and a child can move only once
/// its parents have settled. So the descendants of a crowd go in a later round, with crowds of their own.
pub(super) fn steps(emitters: &[EmitterPlan], parents_first: &[usize]) -> (Vec<Step>, Vec<Vec<usize>>) {
    let mut rounds = vec![0; emitters.len()];
    for &parent in parents_first {
        let after = rounds[parent] + usize::from(emitters[parent].is_mutual());
        for link in &emitters[parent].links {
            rounds[link.emitter] = rounds[link.emitter].max(after);
        }
    }
    let (mut steps, mut crowds) = (Vec::new(), Vec::new());
    for round in 0..=rounds.iter().copied().max().unwrap_or(0) {
        let mut by_frame = [Vec::new(), Vec::new()];
        for &index in parents_first.iter().filter(|&&index| rounds[index] == round) {
            steps.push(Step::Move(index));
            if emitters[index].is_mutual() {
                by_frame[usize::from(emitters[index].follows)].push(index);
            } else {
                steps.push(Step::Settle(index));
            }
        }
        for mut crowd in by_frame.into_iter().filter(|crowd| !crowd.is_empty()) {
            // By seed, not by place in the file, so that reordering emitters moves no particle.
            crowd.sort_by_key(|&index| emitters[index].seed);
            steps.push(Step::Jostle(crowds.len()));
            steps.extend(crowd.iter().copied().map(Step::Settle));
            crowds.push(crowd);
        }
    }
    (steps, crowds)
}
