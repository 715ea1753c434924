//! The order in which emitters must step.

use crate::model::Effect;
use crate::param::FieldPath;
use crate::{Problem, limits};

/// Every emitter's index, with parents before their children. Refuses cycles and deep chains.
pub(super) fn parents_first(effect: &Effect) -> Result<Vec<usize>, Problem> {
    let mut links = Vec::new();
    for (parent, emitter) in effect.emitters.iter().enumerate() {
        let children = emitter.children.iter().map(|child| effect.emitter_index(&child.emitter));
        links.extend(children.enumerate().filter_map(|(link, child)| Some((parent, link, child?))));
    }
    // Each pass finds at least one more generation, and a cycle deepens without end.
    let mut depths = vec![0; effect.emitters.len()];
    for _ in 0..=limits::DEPTH {
        for &(parent, link, child) in &links {
            depths[child] = depths[child].max(depths[parent] + 1);
            if depths[child] > limits::DEPTH {
                let path = FieldPath::item("emitters", parent).join("children").join(link);
                let message =
                    format!("children form a cycle, or are more than the limit of {} deep", limits::DEPTH);
                return Err(Problem::new(&path, message));
            }
        }
    }
    let mut order: Vec<_> = (0..depths.len()).collect();
    order.sort_by_key(|&index| depths[index]);
    Ok(order)
}
