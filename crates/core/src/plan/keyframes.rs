//! Keyframes, compiled. Times are in flicks from the start of the effect, or of a sub-effect's play.

use glam::Vec3;

use crate::model::{Keys, Space, Vector};
use crate::param::{KeyKind, Record, SlotMut, animatable_fields, animation_of};
use crate::time::{Flicks, flicks, seconds};
use crate::transform::point;

/// A moment within a tick is an `f32`. This keeps one that is rounded down from missing a step at that very time.
const ROUNDING: Flicks = 4;

/// A time on a clock that waits, and may then go round.
#[derive(Clone, Copy)]
pub(super) struct LoopClock {
    pub(super) delay: Flicks,
    pub(super) period: Option<Flicks>,
}

impl LoopClock {
    /// How many times it has gone round, and what it reads. Without a delay it also goes round during a prewarm.
    pub(super) fn read(self, time: Flicks) -> (i64, Flicks) {
        let time = time + ROUNDING - self.delay;
        match self.period {
            Some(period) if time >= 0 || self.delay <= 0 => {
                (time.div_euclid(period), time.rem_euclid(period))
            }
            _ => (0, time),
        }
    }
}

/// The keys of one field.
pub(crate) struct Keyframes {
    /// A curve over seconds for each number of the value.
    curves: Vec<Keys>,
    /// An ease may overshoot, but not these.
    limits: [f64; 2],
    clock: LoopClock,
    /// When the value jumps, in order.
    steps: Vec<Flicks>,
    jumps_per_loop: i64,
}

impl Keyframes {
    /// `None` if the field at `path` has no keys, or takes none.
    pub(super) fn of(part: &dyn Record, path: &str) -> Option<Self> {
        let animation = animation_of(part)?;
        let field = animation.field(path)?;
        let driven = animatable_fields(part).into_iter().find(|driven| driven.path == path)?;
        let is_angle = driven.field.unit == crate::param::Unit::Degrees;
        let jumps = |from: usize, to: usize| {
            let [from, to] = [from, to].map(|index| field.keys[index].value.numbers());
            if is_angle { (to[0] - from[0]) % 360.0 != 0.0 } else { from != to }
        };
        let last = field.keys.len() - 1;
        let is_step =
            |&index: &usize| field.keys[index].time == field.keys[index + 1].time && jumps(index, index + 1);
        let steps: Vec<_> = (0..last).filter(is_step).map(|index| flicks(field.keys[index].time)).collect();
        let numbers = if matches!(driven.kind, KeyKind::Vector | KeyKind::Tint) { 3 } else { 1 };
        Some(Self {
            curves: (0..numbers).map(|axis| field.curve(axis)).collect(),
            limits: driven.field.limits,
            clock: LoopClock { delay: flicks(animation.delay), period: animation.period().map(flicks) },
            jumps_per_loop: steps.len() as i64 + i64::from(jumps(last, 0)),
            steps,
        })
    }

    fn numbers(&self, time: Flicks) -> [f64; 3] {
        let (time, [low, high]) = (seconds(self.clock.read(time).1), self.limits);
        [0, 1, 2].map(|axis| self.curves.get(axis).map_or(0.0, |curve| curve.at(time).clamp(low, high)))
    }

    pub(crate) fn number(&self, time: Flicks) -> f64 {
        self.numbers(time)[0]
    }

    pub(crate) fn vector(&self, time: Flicks, space: Space) -> Vec3 {
        let [x, y, z] = self.numbers(time);
        point(Vector::new(x, y, z), space)
    }

    pub(crate) fn color(&self, time: Flicks) -> Vec3 {
        self.vector(time, Space::Deep)
    }

    /// The greatest value along each axis of a vector.
    pub(super) fn greatest(&self) -> Vector {
        let [x, y, z] = [0, 1, 2].map(|axis| self.curves[axis].bounds().max());
        Vector::new(x, y, z)
    }

    /// A count that grows each time that the value jumps: at a step, or from the end of a loop to its start.
    pub(crate) fn jumps(&self, time: Flicks) -> i64 {
        let (loops, time) = self.clock.read(time);
        loops * self.jumps_per_loop + self.steps.partition_point(|&step| step <= time) as i64
    }
}

/// A small record of the model, such as a force, whose numbers and vectors have keys.
pub(crate) struct Keyed<T> {
    /// It must hold no text or list, so that a copy allocates nothing.
    record: T,
    fields: Vec<(String, Keyframes)>,
}

impl<T: Record + Clone> Keyed<T> {
    /// `record` is `part` itself, or what is under `prefix` there. `None` if it has no keys.
    pub(super) fn new(part: &dyn Record, prefix: &str, record: T) -> Option<Self> {
        let keyed = |path: &str| Some((path.strip_prefix(prefix)?.to_owned(), Keyframes::of(part, path)?));
        let fields: Vec<_> =
            animation_of(part)?.fields.iter().filter_map(|field| keyed(&field.path)).collect();
        (!fields.is_empty()).then_some(Self { record, fields })
    }

    pub(super) fn at(&self, time: Flicks) -> T {
        let mut record = self.record.clone();
        for (key, keys) in &self.fields {
            assign(
                record.get_mut(key).expect("a field that takes keys is there").slot_mut(),
                keys.numbers(time),
            );
        }
        record
    }

    pub(super) fn jumps(&self, time: Flicks) -> i64 {
        self.fields.iter().map(|(_, keys)| keys.jumps(time)).sum()
    }
}

fn assign(slot: SlotMut<'_>, [x, y, z]: [f64; 3]) {
    match slot {
        SlotMut::Number(number) => *number = x,
        SlotMut::Vector(vector) => *vector = Vector::new(x, y, z),
        SlotMut::Optional(optional) => {
            assign(optional.get_mut().expect("an absent value takes no keys").slot_mut(), [x, y, z]);
        }
        _ => unreachable!("keys replace only numbers and vectors"),
    }
}
