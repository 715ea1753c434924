//! Curves, tracks and colours for a [block](crate::math::BLOCK) of tiles. Each gives the very bits of its `at`.

use fearless_simd::Simd;

use super::values::{ColorKey, ColorPlan, Curve, CurveSegment, RandomColor, TrackEnd, TrackPlan};
use crate::math::{BLOCK, Line, Line3, Real, VecN, Wide, outlined};
use crate::model::Ease;

/// What tracks are read by, for each tile of a block.
#[derive(Clone, Copy)]
pub(crate) struct Lives<'a> {
    pub(crate) keys: &'a [Line],
    /// Life fractions.
    pub(crate) t: &'a [Line],
}

impl Curve {
    /// A curve that multiplies something, or else one that changes nothing.
    #[inline(always)]
    fn or_one(curve: Option<&Self>) -> &Self {
        static ONE: Curve = Curve { first: 1.0, segments: Vec::new() };
        curve.unwrap_or(&ONE)
    }

    #[inline(always)]
    pub(crate) fn fill<S: Simd>(&self, simd: S, t: &[Line], values: &mut [Line; BLOCK]) {
        outlined!(simd, {
            let (first, values) = (Wide::splat(simd, self.first), &mut values[..t.len()]);
            for value in &mut *values {
                value.set(first);
            }
            for &segment in &self.segments {
                macro_rules! add {
                    ($segment:expr) => {
                        for (value, t) in values.iter_mut().zip(t) {
                            value.set($segment.add_to(value.get(simd), t.get(simd)));
                        }
                    };
                }
                // The usual kinds each get a loop with no decision in it.
                match segment.plain_ease() {
                    Some(Ease::Linear) => add!(CurveSegment { ease: Ease::Linear, bend: None, ..segment }),
                    Some(Ease::In) => add!(CurveSegment { ease: Ease::In, bend: None, ..segment }),
                    Some(Ease::Out) => add!(CurveSegment { ease: Ease::Out, bend: None, ..segment }),
                    _ => add!(segment),
                }
            }
        });
    }
}

impl TrackPlan {
    /// The last argument is working room.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(
        &self,
        simd: S,
        Lives { keys, t }: Lives<'_>,
        values: &mut [Line; BLOCK],
        [progress, others]: &mut [[Line; BLOCK]; 2],
    ) {
        outlined!(simd, {
            // Until the last pass, `values` holds what the curves multiply by.
            Curve::or_one(self.curve.as_ref()).fill(simd, t, values);
            if let Some((second, salt)) = self.second_curve.as_deref() {
                second.fill(simd, t, others);
                for ((value, other), key) in values.iter_mut().zip(others).zip(keys) {
                    let first = value.get(simd);
                    value.set(first + (other.get(simd) - first) * key.get(simd).uniform(*salt));
                }
            }
            let progress = match &self.ease {
                Some(ease) => {
                    ease.fill(simd, t, progress);
                    &progress[..]
                }
                None => t,
            };
            let (start, end, scale) = (self.start, self.end, self.scale);
            let tiles = values.iter_mut().zip(keys).zip(progress);
            // Most have a curve in place of an end.
            if let (TrackEnd::Stay, Some(scale)) = (end, scale.as_fixed()) {
                for ((value, key), _) in tiles {
                    value.set(start.sample(key.get(simd)) * scale * value.get(simd));
                }
            } else {
                for ((value, key), progress) in tiles {
                    let key = key.get(simd);
                    value.set(end.mix(start, key, progress.get(simd)) * scale.sample(key) * value.get(simd));
                }
            }
        });
    }
}

impl ColorPlan {
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(&self, simd: S, Lives { keys, t }: Lives<'_>, colors: &mut [Line3; BLOCK]) {
        outlined!(simd, {
            for (color, key) in colors.iter_mut().zip(keys) {
                color.set(self.first.sample(key.get(simd)));
            }
            for &ColorKey { interval, color: ref next } in &self.rest {
                let tiles = colors.iter_mut().zip(keys).zip(t);
                if let RandomColor::Solid(next) = *next {
                    for ((color, _), t) in tiles {
                        let t = t.get(simd);
                        color.set(interval.mix(color.get(simd), VecN::splat(t, next.into()), t));
                    }
                } else {
                    for ((color, key), t) in tiles {
                        color.set(interval.mix(color.get(simd), next.sample(key.get(simd)), t.get(simd)));
                    }
                }
            }
        });
    }
}
