//! A particle's size, colour and rotation at an age. None of it is stored: it follows from the key.

use glam::Vec3;

use crate::math::{Real, V, atan2_degrees};
use crate::model::Align;
use crate::plan::{FlipbookPlan, LookPlan};
use crate::sim::{Column, Columns, Factors, Layout};
use crate::time::TICK_SECONDS;
use crate::value::Arithmetic;

/// In the emitter's coordinates.
pub(crate) struct Appearance<R> {
    /// The life fraction.
    pub(crate) t: R,
    pub(crate) size: [R; 2],
    /// In degrees.
    pub(crate) rotation: R,
    pub(crate) color: V<R, 3>,
    pub(crate) alpha: R,
    pub(crate) intensity: R,
}

/// `age` is in ticks, and `travel` the particle's velocity from all causes.
#[inline(always)]
pub(crate) fn appearance<C: Columns, const D: usize>(
    look: &LookPlan,
    factors: &Factors,
    columns: &C,
    age: C::Real,
    travel: V<C::Real, D>,
) -> Appearance<C::Real> {
    let key = columns.get(Column::Key);
    let lived = age / columns.get(Column::Life);
    let t = if columns.has(Column::Phase) {
        (lived + columns.get(Column::Phase)).fraction()
    } else {
        lived.at_most(1.0)
    };

    let width = look.size.at(key, t).at_least(0.0);
    let height =
        if let Some(height) = &look.height { height.at(key, t).at_least(0.0) } else { width * look.aspect };
    let mut size = V([width, height]);
    if columns.has(Column::Scale) {
        size = size * columns.get(Column::Scale);
    }

    let mut rotation = turned(look, columns, age, t);
    if D == 2 && look.align == Align::Velocity {
        rotation = rotation + atan2_degrees(travel.0[1], travel.0[0]);
    }

    let mut color = tinted(look.color.at(key, t), V::constant(key, factors.tint));
    if columns.has(Column::Tint) {
        color = tinted(color, columns.vector(Column::Tint));
    }
    let mut alpha = look.alpha.at(key, t) * factors.alpha;
    if let Some(by_speed) = &look.by_speed {
        let fast = ((travel.length() - by_speed.slow) * by_speed.pace).within(0.0, 1.0);
        let (growth, shade, opacity) = key.apart(
            #[inline(always)]
            move || {
                (by_speed.size.at(fast).at_least(0.0), by_speed.color.at(key, fast), by_speed.alpha.at(fast))
            },
        );
        (size, color, alpha) = (size * growth, tinted(color, shade), alpha * opacity);
    }
    let intensity = (look.intensity.at(key, t) * factors.intensity).within(0.0, 255.0);
    Appearance { t, size: size.0, rotation, color, alpha: alpha.within(0.0, 1.0), intensity }
}

/// A plain look under one instance's factors, worked out once for all of its tiles.
pub(super) struct Plain {
    fade: [Vec3; 2],
    /// Colour and opacity, unless they change nothing.
    tint: Option<(Vec3, f32)>,
    intensity: f32,
}

impl Plain {
    /// `None` if the look is not plain, or the pool holds more about it.
    #[inline(always)]
    pub(super) fn new(look: &LookPlan, factors: &Factors, layout: &Layout) -> Option<Self> {
        let plain = look.plain.filter(|_| !layout.has_any(&[Column::Phase, Column::Scale, Column::Tint]))?;
        Some(Self {
            fade: plain.fade,
            tint: Some((factors.tint, factors.alpha)).filter(|&tint| tint != (Vec3::ONE, 1.0)),
            intensity: (plain.intensity * factors.intensity).within(0.0, 255.0),
        })
    }

    /// What [`appearance`] gives, to the last bit, for a living particle.
    #[inline(always)]
    pub(super) fn appearance<C: Columns>(
        &self,
        look: &LookPlan,
        columns: &C,
        age: C::Real,
    ) -> Appearance<C::Real> {
        let (key, t) = (columns.get(Column::Key), age / columns.get(Column::Life));
        // What takes decisions comes first, while there is little to keep in registers.
        let (rotation, width, mut alpha) =
            (turned(look, columns, age, t), look.size.at(key, t).at_least(0.0), look.alpha.at(key, t));
        let mut color = V::constant(key, self.fade[0]) + V::constant(key, self.fade[1]) * t;
        if let Some((tint, opacity)) = self.tint {
            (color, alpha) = (tinted(color, V::constant(key, tint)), alpha * opacity);
        }
        let (size, intensity) = ([width, width * look.aspect], key.constant(self.intensity));
        Appearance { t, size, rotation, color, alpha: alpha.within(0.0, 1.0), intensity }
    }
}

/// The rotation, apart from following the velocity.
#[inline(always)]
fn turned<C: Columns>(look: &LookPlan, columns: &C, age: C::Real, t: C::Real) -> C::Real {
    let key = columns.get(Column::Key);
    let mut rotation = look.spin.draw(key) * (age * TICK_SECONDS) + look.turn;
    if let Some(track) = &look.rotation {
        rotation = rotation + track.at(key, t);
    }
    if columns.has(Column::Turn) { rotation + columns.get(Column::Turn) } else { rotation }
}

#[inline(always)]
pub(super) fn tinted<R: Real>(color: V<R, 3>, tint: V<R, 3>) -> V<R, 3> {
    V([color.0[0] * tint.0[0], color.0[1] * tint.0[1], color.0[2] * tint.0[2]])
}

/// The flipbook cell, from 0 up to but never reaching the count.
#[inline(always)]
pub(super) fn cell<R: Real>(book: &FlipbookPlan, key: R, age: R, t: R) -> R {
    let played = t.at_most(0.999_999) * book.per_life + book.per_second.draw(key) * (age * TICK_SECONDS);
    let place = book.start.draw(key).round_down() + if book.is_smooth { played } else { played.round_down() };
    let last = if book.plays_once { book.cells - 1.0 } else { book.cells - 1.0 / 256.0 };
    (place - (place / place.constant(book.cells)).round_down() * book.cells).within(0.0, last)
}
