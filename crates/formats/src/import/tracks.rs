//! Making tracks of other engines' curves, and the arithmetic that their rules need.

use glam::{DMat3, DVec3};
use sparkloom_core::limits;
use sparkloom_core::model::{Ease, Easing, Key, Keys, Range, Track};

use crate::curve::{self, corners};
use crate::report::Notes;

/// A key of a cubic Hermite curve. A slope that is not finite makes a step.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub(crate) time: f64,
    pub(crate) value: f64,
    /// Into the key, and out of it.
    pub(crate) slopes: [f64; 2],
}

/// A cubic Hermite curve whose ends are held, as both Godot and Unity have.
#[derive(Clone)]
pub(crate) struct Hermite {
    keys: Keys,
    tangents: Vec<[f64; 2]>,
}

impl Hermite {
    /// `None` if there is no knot.
    pub(crate) fn through(mut knots: Vec<Knot>) -> Option<Self> {
        knots.sort_by(|a, b| a.time.total_cmp(&b.time));
        let (mut keys, mut tangents) = (Vec::new(), Vec::new());
        let mut before = *knots.first()?;
        for knot in knots {
            let slopes = [before.slopes[1], knot.slopes[0]];
            let chord = (knot.value - before.value) / (knot.time - before.time);
            let is_step = !slopes.iter().all(|slope| slope.is_finite());
            if is_step && !keys.is_empty() {
                keys.push(Key { t: knot.time, value: before.value, ease: Ease::Linear });
                tangents.push([0.0; 2]);
            }
            let is_bent =
                !is_step && chord.is_finite() && slopes.iter().any(|slope| (slope - chord).abs() > 1e-4);
            keys.push(Key {
                t: knot.time,
                value: knot.value,
                ease: if is_bent { Ease::Smooth } else { Ease::Linear },
            });
            tangents.push(knot.slopes.map(|slope| if slope.is_finite() { slope } else { 0.0 }));
            before = knot;
        }
        Some(Self { keys: Keys(keys), tangents })
    }

    pub(crate) fn at(&self, time: f64) -> f64 {
        self.keys.with_tangents(&self.tangents).at(time)
    }

    pub(crate) fn raised(mut self, by: f64) -> Self {
        self.keys.0.iter_mut().for_each(|key| key.value += by);
        self
    }

    /// The part from 0 to 1, times a draw from a range. It keeps its own keys wherever a track can have them.
    pub(crate) fn times(&self, range: Range) -> Track {
        let keys = &self.keys.0;
        if keys.iter().all(|key| key.value == keys[0].value && key.ease == Ease::Linear) {
            return ordered(range.map(|end| end * keys[0].value)).into();
        }
        if keys.len() > limits::LIST_ITEMS || keys.iter().any(|key| !(0.0..=1.0).contains(&key.t)) {
            return traced(&[], |t| range.map(|end| end * self.at(t)));
        }
        let is_smooth = keys.iter().any(|key| key.ease == Ease::Smooth);
        let tangents = if is_smooth { self.tangents.clone() } else { Vec::new() };
        Track { curve: Some(self.keys.clone()), tangents, ..ordered(range).into() }
    }
}

pub(crate) fn ordered(range: Range) -> Range {
    Range::new(range.min(), range.max())
}

/// The simplest track in which each particle keeps its place between the two ends that `ends` gives over life.
pub(crate) fn traced(corners: &[f64], ends: impl Fn(f64) -> Range) -> Track {
    let points = curve::trace(corners, |t| {
        let Range { from, to } = ends(t);
        [from, to]
    });
    let larger = |[from, to]: [f64; 2]| if from.abs() > to.abs() { from } else { to };
    let peak =
        points.iter().map(|point| point.1).max_by(|a, b| larger(*a).abs().total_cmp(&larger(*b).abs()));
    let peak @ [from, to] = peak.unwrap_or_default();
    let (size, start) = (larger(peak), ordered(Range::new(from, to)));
    if points.iter().all(|point| curve::distance(point.1, peak) <= 1e-6 * size.abs()) {
        return start.into();
    }
    let keys = |end: usize| Some(Keys::through(points.iter().map(|(t, ends)| (*t, ends[end] / size))));
    let is_proportional = points.iter().all(|(_, [a, b])| (a * to - b * from).abs() <= 0.005 * size * size);
    if is_proportional {
        Track { curve: keys(usize::from(size == to)), ..start.into() }
    } else {
        Track { curve: keys(0), second_curve: keys(1), ..Track::fixed(size) }
    }
}

/// The sum of tracks that are drawn apart, as one draw with the same mean and the same variance.
pub(crate) fn sum(terms: impl IntoIterator<Item = Track>) -> Track {
    let mut terms: Vec<_> = terms.into_iter().filter(|term| !term.is_zero()).collect();
    if terms.len() < 2 {
        return terms.pop().unwrap_or(Track::fixed(0.0));
    }
    traced(&terms.iter().flat_map(corners).collect::<Vec<_>>(), |t| {
        let mean: f64 = terms.iter().map(|term| term.mean_at(t)).sum();
        let width =
            terms.iter().map(|term| term.at(t)).fold(0.0, |sum: f64, own| sum.hypot(own.to - own.from));
        Range::new(mean - width / 2.0, mean + width / 2.0)
    })
}

pub(crate) fn product(a: &Track, b: &Track) -> Track {
    match (a.as_range(), b.as_range()) {
        (_, Some(factor)) if factor.is_fixed() => scaled(a, factor.from),
        (Some(factor), _) if factor.is_fixed() => scaled(b, factor.from),
        (Some(start), _) if b.scale.is_fixed() && b.end.is_none() => {
            let scale = b.start.map(|end| end * b.scale.from);
            if scale.is_fixed() {
                Track { start: ordered(start.map(|end| end * scale.from)), scale: 1.0.into(), ..b.clone() }
            } else {
                Track { start, scale, ..b.clone() }
            }
        }
        (None, Some(_)) if a.scale.is_fixed() && a.end.is_none() => product(b, a),
        _ => traced(&[corners(a), corners(b)].concat(), |t| {
            Range::new(a.at(t).from * b.at(t).from, a.at(t).to * b.at(t).to)
        }),
    }
}

/// [`Track::scaled`], with the ends of its range kept in order.
pub(crate) fn scaled(track: &Track, factor: f64) -> Track {
    let track = track.scaled(factor);
    if track.is_zero() { Track::fixed(0.0) } else { Track { start: ordered(track.start), ..track } }
}

/// A vector of tracks, multiplied by a matrix.
pub(crate) fn transformed(vector: &[Track; 3], matrix: DMat3) -> [Track; 3] {
    [0, 1, 2].map(|axis| {
        let row = matrix.row(axis);
        let terms =
            vector.iter().zip(row.to_array()).filter(|(_, factor)| factor.abs() > 1e-4 * row.length());
        sum(terms.map(|(track, factor)| scaled(track, factor)))
    })
}

/// Rates of turning round x, y and z, as one rate round one axis.
pub(crate) fn round_one_axis(rates: &[Track; 3], field: &str, notes: &mut Notes<'_>) -> (Track, DVec3) {
    let used: Vec<_> = (0..3).filter(|&axis| !rates[axis].is_zero()).collect();
    if let [axis] = used[..] {
        return (rates[axis].clone(), DVec3::AXES[axis]);
    }
    let at = |t: f64| DVec3::from(rates.each_ref().map(|rate| rate.mean_at(t)));
    let axis = curve::moments().map(at).sum::<DVec3>().normalize_or(DVec3::ONE.normalize());
    let is_one_axis = curve::moments().all(|t| at(t).reject_from(axis).length() <= 0.05 * at(t).length())
        && rates.iter().all(|rate| rate.at(0.5).is_fixed());
    notes.approximated_if(!is_one_axis, field, "every particle orbits around the same, average axis");
    (sum([0, 1, 2].map(|index| scaled(&rates[index], axis[index]))), axis)
}

/// What a rate has added up to at each fraction of a life that takes `seconds`.
pub(crate) fn integral(rate: &Track, seconds: f64) -> Track {
    traced(&corners(rate), |t| {
        let total = |end: fn(Range) -> f64| curve::mean(|share| end(rate.at(share * t))) * t * seconds;
        Range::new(total(Range::min), total(Range::max))
    })
}

/// The sum of an angle and a turn from it, which keeps the two draws apart wherever a track can.
pub(crate) fn turned_by(angle: Track, turn: Track) -> Track {
    match (angle.as_range(), &turn.curve) {
        (Some(start), Some(keys)) if turn.second_curve.is_none() && !start.is_fixed() => {
            Track { start, change: turn.start, ease: Easing::Keys(keys.clone()), ..Track::default() }
        }
        _ => sum([angle, turn]),
    }
}

/// The average particle's value, as straight lines.
pub(crate) fn mean_keys(track: &Track) -> Keys {
    Keys::through(curve::trace_one(&corners(track), |t| track.mean_at(t)))
}

/// The average over all particles and all of their lives.
pub(crate) fn mean(track: &Track) -> f64 {
    curve::mean(|t| track.mean_at(t))
}

/// The steady drag that slows a particle over its life about as a drag of `strength` × its current speed does.
///
/// Without the 1.25, both would end at the same speed, but the steady drag would let the particle travel too far.
/// With it, the distances agree where `strength × speed × life` is about 2.
pub(crate) fn steady_drag(strength: f64, speed: f64, life: f64) -> f64 {
    1.25 * (strength * speed * life).ln_1p() / life
}
