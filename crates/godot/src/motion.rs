//! Smooths a node that is moved by physics steps.
//!
//! Where frames outnumber steps, such a node stands still in some frames and leaps in others. Particles that inherit its
//! velocity would be flung.

use godot::classes::Engine;
use godot::prelude::*;

use crate::placement::Spatial;

/// Frames that are shorter than this share of a physics step outnumber the steps.
const SHORT_FRAME: f64 = 0.75;

#[derive(Default)]
pub(crate) struct Motion {
    /// Where the node was after the step before the latest, and after the latest.
    steps: Option<[Vector3; 2]>,
    /// Whether it has been seen to move between steps, and so needs no smoothing.
    moves_each_frame: bool,
}

impl Motion {
    /// Where to take a node to be, given where it is and the frame's seconds.
    pub(crate) fn follow(&mut self, node: &Spatial, position: Vector3, seconds: f64) -> Vector3 {
        let [mut from, to] = self.steps.replace([position; 2]).unwrap_or([position; 2]);
        if from == to && to == position {
            self.moves_each_frame = false;
            return position;
        }
        let (step, share) = (
            node.node().get_physics_process_delta_time(),
            Engine::singleton().get_physics_interpolation_fraction(),
        );
        if share * step <= seconds {
            from = to;
        } else {
            self.moves_each_frame = position != to;
        }
        if self.moves_each_frame || !(seconds < SHORT_FRAME * step || is_interpolated(node)) {
            return position;
        }
        self.steps = Some([from, position]);
        from.lerp(position, share as f32)
    }
}

/// Whether Godot draws the node between its steps too. The method came after the API level that this is built for.
fn is_interpolated(node: &Spatial) -> bool {
    const METHOD: &str = "is_physics_interpolated_and_enabled";
    node.node().has_method(METHOD) && node.to_node().call(METHOD, &[]).booleanize()
}
