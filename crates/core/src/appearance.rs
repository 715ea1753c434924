//! A particle's size, colour and rotation at an age. None of it is stored: it follows from the key.

use glam::Vec3;

use crate::math::{Arithmetic, Real, VecN, atan2_degrees};
use crate::model::Align;
use crate::plan::{BySpeedPlan, FlipbookPlan, LookPlan, SimpleLook, TrackPlan};
use crate::pool::{Column, Columns, Layout, Line, Row};
use crate::random::Channel;
use crate::time::TICK_SECONDS;
use crate::transform::Factors;

/// In the emitter's coordinates.
pub(crate) struct Appearance<R> {
    /// The life fraction.
    pub(crate) t: R,
    pub(crate) size: [R; 2],
    /// In degrees.
    pub(crate) rotation: R,
    pub(crate) color: VecN<R, 3>,
    pub(crate) alpha: R,
    pub(crate) intensity: R,
}

/// What a look's tracks and curves give for a particle. Those that the look lacks hold anything.
pub(crate) struct TrackValues<R> {
    /// The life fraction.
    pub(crate) t: R,
    pub(crate) size: R,
    pub(crate) height: R,
    pub(crate) rotation: R,
    /// [`alignment`].
    pub(crate) alignment: R,
    /// After [`varied_color`].
    pub(crate) color: VecN<R, 3>,
    pub(crate) alpha: R,
    pub(crate) intensity: R,
    pub(crate) by_speed: BySpeedValues<R>,
}

/// What a particle's speed multiplies its look by, and adds to its rotation.
pub(crate) struct BySpeedValues<R> {
    pub(crate) size: R,
    pub(crate) color: VecN<R, 3>,
    pub(crate) alpha: R,
    pub(crate) rotation: R,
}

impl<R: Real> BySpeedValues<R> {
    #[inline(always)]
    pub(crate) fn new(by_speed: &BySpeedPlan, columns: &impl Columns<Real = R>, age: R, speed: R) -> Self {
        let (key, fast) = (columns.get(Column::Key), by_speed.place(speed));
        let [size, alpha] = key.outlined(
            #[inline(always)]
            move || [by_speed.size.at(fast), by_speed.alpha.at(fast)],
        );
        Self {
            size,
            color: by_speed.color.at(key, fast),
            alpha,
            rotation: spun_by_speed(by_speed, columns, age, fast),
        }
    }
}

/// The angle of a 2D particle that points along its velocity.
#[inline(always)]
pub(crate) fn alignment<C: Columns>(columns: &C) -> C::Real {
    let VecN([x, y]) = columns.vector(Column::Direction);
    atan2_degrees(y, x)
}

/// The look's own colour, mixed with its second and turned by its hue.
#[inline(always)]
pub(crate) fn varied_color<R: Real>(look: &LookPlan, mut color: VecN<R, 3>, key: R, t: R) -> VecN<R, 3> {
    if let Some(second) = &look.second_color {
        color = color + (second.at(key, t) - color) * key.uniform(const { Channel::ColorMix.salt(0) });
    }
    if let Some(hue) = &look.hue { hue_turned(color, hue.at(key, t)) } else { color }
}

/// `age` is in ticks.
#[inline(always)]
pub(crate) fn life_fraction<C: Columns>(columns: &C, age: C::Real) -> C::Real {
    let lived = columns.hold().lived(age) / columns.get(Column::Life);
    if columns.has(Column::Phase) { (lived + columns.get(Column::Phase)).fract() } else { lived.min(1.0) }
}

/// Of one particle. `age` is in ticks, and `travel` its velocity from all causes.
#[inline(never)]
pub(crate) fn appearance<const D: usize>(
    look: &LookPlan,
    factors: &Factors,
    row: &Row<'_, &[Line]>,
    age: f32,
    travel: VecN<f32, D>,
) -> Appearance<f32> {
    let (key, t) = (row.get(Column::Key), life_fraction(row, age));
    let optional = |track: &Option<TrackPlan>| track.as_ref().map_or(0.0, |track| track.at(key, t));
    let tracks = TrackValues {
        t,
        size: look.size.at(key, t),
        height: optional(&look.height),
        rotation: optional(&look.rotation),
        alignment: if D == 2 && look.align == Align::Velocity { alignment(row) } else { 0.0 },
        color: varied_color(look, look.color.at(key, t), key, t),
        alpha: look.alpha.at(key, t),
        intensity: look.intensity.at(key, t),
        by_speed: match &look.by_speed {
            Some(by_speed) => BySpeedValues::new(by_speed, row, age, travel.length()),
            None => BySpeedValues { size: 1.0, color: VecN([1.0; 3]), alpha: 1.0, rotation: 0.0 },
        },
    };
    appearance_from::<_, D>(&tracks, look, factors, row, age)
}

/// [`appearance`], of one particle or a tile, once the tracks have been read.
#[inline(always)]
pub(crate) fn appearance_from<C: Columns, const D: usize>(
    tracks: &TrackValues<C::Real>,
    look: &LookPlan,
    factors: &Factors,
    columns: &C,
    age: C::Real,
) -> Appearance<C::Real> {
    let (key, t, width) = (columns.get(Column::Key), tracks.t, tracks.size.max(0.0));
    let height = if look.height.is_some() { tracks.height.max(0.0) } else { width * look.aspect };
    let mut size = VecN([width, height]);
    if columns.has(Column::Scale) {
        size = size * columns.get(Column::Scale);
    }

    let mut rotation = own_rotation(look, columns, age, look.rotation.is_some().then_some(tracks.rotation));
    if D == 2 && look.align == Align::Velocity {
        rotation = rotation + tracks.alignment;
    }

    let mut color = tinted(tracks.color, VecN::splat(key, factors.tint));
    if columns.has(Column::Tint) {
        color = tinted(color, columns.vector(Column::Tint));
    }
    let mut alpha = tracks.alpha * factors.alpha;
    if columns.has(Column::Opacity) {
        alpha = alpha * columns.get(Column::Opacity);
    }
    if let Some(by_speed) = &look.by_speed {
        if by_speed.spin.is_some() {
            rotation = rotation + tracks.by_speed.rotation;
        }
        size = size * tracks.by_speed.size.max(0.0);
        color = tinted(color, tracks.by_speed.color);
        alpha = alpha * tracks.by_speed.alpha;
    }
    let intensity = (tracks.intensity * factors.intensity).clamp(0.0, 255.0);
    Appearance { t, size: size.0, rotation, color, alpha: alpha.clamp(0.0, 1.0), intensity }
}

/// A simple look under one instance's factors, worked out once for all of its tiles.
pub(crate) struct SimpleAppearance {
    fade: [Vec3; 2],
    /// Colour and opacity, unless they change nothing.
    tint: Option<(Vec3, f32)>,
    intensity: f32,
}

impl SimpleAppearance {
    /// Whether a pool holds nothing more about how its particles look.
    #[inline(always)]
    pub(crate) fn suits(layout: &Layout) -> bool {
        !layout.has_any(&[Column::Phase, Column::Scale, Column::Tint, Column::Opacity, Column::HoldAge])
    }

    #[inline(always)]
    pub(crate) fn new(simple: &SimpleLook, factors: &Factors) -> Self {
        Self {
            fade: simple.fade,
            tint: Some((factors.tint, factors.alpha)).filter(|&tint| tint != (Vec3::ONE, 1.0)),
            intensity: (simple.intensity * factors.intensity).clamp(0.0, 255.0),
        }
    }

    /// What [`appearance`] gives, to the last bit, for a living particle.
    #[inline(always)]
    pub(crate) fn appearance<C: Columns>(
        &self,
        look: &LookPlan,
        columns: &C,
        age: C::Real,
    ) -> Appearance<C::Real> {
        let (key, t) = (columns.get(Column::Key), age / columns.get(Column::Life));
        // What takes decisions comes first, while there is little to keep in registers.
        #[expect(clippy::manual_map, reason = "a closure would lose the SIMD instruction set")]
        let track = if let Some(track) = &look.rotation { Some(track.mixed(key, t)) } else { None };
        let (rotation, width, mut alpha) = (
            own_rotation(look, columns, age, track),
            look.size.mixed(key, t).max(0.0),
            look.alpha.mixed(key, t),
        );
        let mut color = VecN::splat(key, self.fade[0]) + VecN::splat(key, self.fade[1]) * t;
        if let Some((tint, opacity)) = self.tint {
            (color, alpha) = (tinted(color, VecN::splat(key, tint)), alpha * opacity);
        }
        let (size, intensity) = ([width, width * look.aspect], key.splat(self.intensity));
        Appearance { t, size, rotation, color, alpha: alpha.clamp(0.0, 1.0), intensity }
    }
}

/// What a particle's `rotation` and `spin` come to, without all that turns it from outside.
pub(crate) fn spun(look: &LookPlan, row: &Row<'_, &[Line]>, age: f32, t: f32) -> f32 {
    let (key, speed) = (row.get(Column::Key), row.point(Column::Travel).length());
    look.spin.sample(key) * (age * TICK_SECONDS)
        + look.rotation.as_ref().map_or(0.0, |track| track.at(key, t))
        + look
            .by_speed
            .as_ref()
            .map_or(0.0, |by_speed| spun_by_speed(by_speed, row, age, by_speed.place(speed)))
}

/// What the pool has added up by the end of the tick, stepped back to `age`.
#[inline(always)]
fn spun_by_speed<C: Columns>(by_speed: &BySpeedPlan, columns: &C, age: C::Real, fast: C::Real) -> C::Real {
    let Some(spin) = &by_speed.spin else { return age.splat(0.0) };
    let (spun, ahead) = (columns.get(Column::Spin), (columns.last_age() - age).max(0.0) * TICK_SECONDS);
    age.outlined(
        #[inline(always)]
        move || spun - spin.at(fast) * ahead,
    )
}

/// A colour turned round the colour wheel. It keeps its saturation and value.
#[inline(always)]
fn hue_turned<R: Real>(VecN([r, g, b]): VecN<R, 3>, degrees: R) -> VecN<R, 3> {
    r.outlined(
        #[inline(always)]
        move || {
            let value = r.max(g).max(b);
            let chroma = value - r.min(g).min(b);
            // In sixths of a turn, times the chroma.
            let own =
                r.select_lt(value, g.select_lt(value, r - g + chroma * 4.0, b - r + chroma * 2.0), g - b);
            let hue = own * chroma.safe_recip() + degrees * (1.0 / 60.0);
            let mut channels = [value; 3];
            for (channel, offset) in channels.iter_mut().zip([5.0, 3.0, 1.0]) {
                let place = ((hue + offset) * (1.0 / 6.0)).fract() * 6.0;
                *channel = value - chroma * place.min(-place + 4.0).clamp(0.0, 1.0);
            }
            VecN(channels)
        },
    )
}

/// The rotation, apart from following the velocity. `track` is the value of the look's own, if it has one.
#[inline(always)]
fn own_rotation<C: Columns>(look: &LookPlan, columns: &C, age: C::Real, track: Option<C::Real>) -> C::Real {
    let key = columns.get(Column::Key);
    let mut rotation = look.spin.sample(key) * (age * TICK_SECONDS) + look.group_rotation;
    if let Some(track) = track {
        rotation = rotation + track;
    }
    if columns.has(Column::Rotation) { rotation + columns.get(Column::Rotation) } else { rotation }
}

#[inline(always)]
pub(crate) fn tinted<R: Real>(color: VecN<R, 3>, tint: VecN<R, 3>) -> VecN<R, 3> {
    VecN([color.0[0] * tint.0[0], color.0[1] * tint.0[1], color.0[2] * tint.0[2]])
}

/// The flipbook cell, from 0 up to but never reaching the count.
#[inline(always)]
pub(crate) fn cell<R: Real>(book: &FlipbookPlan, key: R, age: R, t: R) -> R {
    let t = if let Some(curve) = &book.curve { curve.at(t).max(0.0) } else { t };
    let played = t.min(0.999_999) * book.per_life + book.per_second.sample(key) * (age * TICK_SECONDS);
    let place = book.start.sample(key).floor() + if book.is_smooth { played } else { played.floor() };
    let last = if book.plays_once { book.cells - 1.0 } else { book.cells - 1.0 / 256.0 };
    (place - (place / place.splat(book.cells)).floor() * book.cells).clamp(0.0, last)
}
