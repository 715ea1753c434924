//! Negative scales, by which Pixi and libGDX mirror a sprite.

use sparkloom_core::model::{Emitter, Flip, Keys, Range, Track};

use crate::curve;
use crate::report::Notes;

/// Makes an emitter's sizes positive, and flips its look instead. Without a height, its size scales both axes.
pub(crate) fn flip_negative_sizes(emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let x = make_positive(&mut emitter.size, "size", notes);
    let y = emitter.height.as_mut().map_or(x, |height| make_positive(height, "height", notes));
    if x + y > 0.0 {
        emitter.look.flip = Some(Flip { x, y, ..Flip::default() });
    }
}

/// Gives the chance that a particle was mirrored.
fn make_positive(size: &mut Track, field: &str, notes: &mut Notes<'_>) -> f64 {
    let (bounds, negated) = (size.bounds(), size.scaled(-1.0));
    if bounds.min() >= 0.0 {
        return 0.0;
    }
    if bounds.max() <= 0.0 && negated.end.iter().chain([&negated.start]).all(|end| end.min() >= 0.0) {
        *size = negated;
        return 1.0;
    }
    if size.is_steady() {
        notes.approximated(field, "whether a particle is mirrored no longer depends on its size");
        let greatest = bounds.max().max(-bounds.min());
        *size = Range::new(0.0, greatest).into();
        return -bounds.min() / (bounds.max() - bounds.min());
    }
    notes.approximated_if(
        bounds.max() > 0.0,
        field,
        "a particle is mirrored for its whole lifetime or not at all, whichever is closer",
    );
    let is_mostly_negative = curve::mean(|t| size.mean_at(t)) < 0.0;
    let points = curve::trace_one(&[], |t| f64::midpoint(size.at(t).from.abs(), size.at(t).to.abs()));
    let greatest = points.iter().fold(1e-9, |greatest, point| point.1.max(greatest));
    let curve = Keys::through(points.into_iter().map(|(t, size)| (t, size / greatest)));
    *size = Track { curve: Some(curve), ..Track::fixed(greatest) };
    f64::from(is_mostly_negative)
}
