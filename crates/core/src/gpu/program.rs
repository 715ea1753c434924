//! An emitter's plan, flattened: one record, and tables for what has no fixed length.

use std::sync::Arc;

use super::layout::{self, ENDLESS, matrix};
use crate::Plan;
use crate::material::Style;
use crate::model::Space;
use crate::plan::{
    BySpeedPlan, ColorPlan, Curve, EmitterPlan, FlipbookPlan, LookPlan, MAX_LIFE_TICKS, RandomColor,
    RandomRangeVector, SpawnPlan, TrackEnd, TrackPlan,
};

/// All that the shaders know of an emitter.
pub struct Program {
    pub space: Space,
    pub style: Arc<Style>,
    pub peak: Option<usize>,
    pub emitter: layout::Emitter,
    pub tables: Tables,
    /// For each of the emitter's forces.
    pub(super) over_life: Vec<layout::Curve>,
    /// The plan that it was made from, and the emitter's index there.
    plan: Plan,
    index: usize,
}

#[derive(Default)]
pub struct Tables {
    pub segments: Vec<layout::CurveSegment>,
    pub color_keys: Vec<layout::ColorKey>,
    pub points: Vec<[f32; 4]>,
}

impl Program {
    /// For the emitter with this index, which must exist.
    pub fn new(whole: &Plan, index: usize) -> Self {
        let plan = &whole.0.emitters[index];
        let mut tables = Tables::default();
        let emitter = layout::Emitter {
            shape: tables.shape(&plan.spawn.shape),
            spawn: spawn(&plan.spawn),
            motion: tables.motion(plan),
            look: tables.look(&plan.look),
        };
        let over_life = plan.forces.iter().map(|force| tables.curve(force.over_life.as_ref())).collect();
        let style = Arc::clone(&plan.look.style);
        Self {
            space: plan.space,
            style,
            peak: plan.peak,
            emitter,
            tables,
            over_life,
            plan: whole.clone(),
            index,
        }
    }

    /// Whether it was made from this very plan.
    pub fn is_from(&self, plan: &Plan) -> bool {
        Arc::ptr_eq(&self.plan.0, &plan.0)
    }

    pub(super) fn source(&self) -> &EmitterPlan {
        &self.plan.0.emitters[self.index]
    }
}

fn spawn(plan: &SpawnPlan) -> layout::Spawn {
    layout::Spawn {
        basis: matrix(plan.placement.basis),
        position: plan.placement.position.into(),
        heading: plan.heading as u32,
        life: plan.life.into(),
        angle: plan.angle.into(),
        yaw: plan.yaw.into(),
        scatter: ranges(plan.scatter),
        spread: plan.spread,
        longest_life: MAX_LIFE_TICKS,
        padding: [0; 2],
    }
}

fn ranges(vector: Option<RandomRangeVector>) -> [layout::RandomRange; 3] {
    vector.map(|vector| vector.0.map(Into::into)).unwrap_or_default()
}

fn flipbook(book: &FlipbookPlan) -> layout::Flipbook {
    layout::Flipbook {
        start: book.start.into(),
        per_second: book.per_second.into(),
        cells: book.cells,
        per_life: book.per_life,
        is_smooth: book.is_smooth.into(),
        plays_once: book.plays_once.into(),
    }
}

impl Tables {
    fn motion(&mut self, plan: &EmitterPlan) -> layout::Motion {
        let (motion, orbit) = (&plan.motion, plan.motion.orbit.as_ref());
        layout::Motion {
            speed: self.track(&motion.speed),
            steer: self.track(&motion.steer),
            drag: self.track(&motion.drag),
            radial: self.track(&motion.radial),
            tangential: self.track(&motion.tangential),
            added: motion.added.each_ref().map(|track| self.track(track)),
            orbit_radius: self.track(orbit.map(|orbit| &orbit.radius)),
            orbit_angle: self.track(orbit.map(|orbit| &orbit.angle)),
            orbit_speed: orbit.map(|orbit| orbit.speed.into()).unwrap_or_default(),
            orbit_axes: orbit.map(|orbit| orbit.axes.map(|axis| axis.extend(0.0).into())).unwrap_or_default(),
            gravity: ranges(motion.gravity),
            body_radius: plan.body.as_ref().map(|body| body.radius.into()).unwrap_or_default(),
            max_speed: motion.max_speed.unwrap_or(ENDLESS),
            inverse_velocity_delay: motion.inverse_velocity_delay.unwrap_or(0.0),
            is_aimed: motion.is_aimed.into(),
            needs_origin: motion.needs_origin().into(),
            padding: [0.0; 3],
            rest_speed: motion.rest_speed,
        }
    }

    fn look(&mut self, look: &LookPlan) -> layout::Look {
        layout::Look {
            size: self.track(&look.size),
            height: self.track(&look.height),
            rotation: self.track(&look.rotation),
            alpha: self.track(&look.alpha),
            intensity: self.track(&look.intensity),
            erosion: self.track(&look.erosion),
            spin: look.spin.into(),
            by_speed: look.by_speed.as_ref().map(|by_speed| self.by_speed(by_speed)).unwrap_or_default(),
            flipbook: look.flipbook.as_ref().map(flipbook).unwrap_or_default(),
            axis: look.axis.into(),
            points_along_velocity: look.points_along_velocity.into(),
            color_keys: self.color(&look.color),
            aspect: look.aspect,
            group_rotation: look.group_rotation,
            alignment: look.align as u32,
            stretch: look.stretch.unwrap_or(0.0),
            churn: look.churn.unwrap_or(0.0),
            has_noise: look.churn.is_some().into(),
        }
    }

    fn by_speed(&mut self, plan: &BySpeedPlan) -> layout::BySpeed {
        layout::BySpeed {
            size: self.curve(Some(&plan.size)),
            alpha: self.curve(Some(&plan.alpha)),
            color_keys: self.color(&plan.color),
            slow: plan.slow,
            inverse_length: plan.inverse_length,
        }
    }

    #[inline(never)]
    fn track<'a>(&mut self, track: impl Into<Option<&'a TrackPlan>>) -> layout::Track {
        let Some(track) = track.into() else { return layout::Track::default() };
        layout::Track {
            start: track.start.into(),
            end: match track.end {
                TrackEnd::Stay => layout::RandomRange::default(),
                TrackEnd::To(random_range) | TrackEnd::By(random_range) => random_range.into(),
            },
            scale: track.scale.into(),
            ease: self.curve(track.ease.as_ref()),
            curve: self.curve(track.curve.as_ref()),
            is_absolute: matches!(track.end, TrackEnd::To(_)).into(),
            curve_peak: track.curve_peak,
            is_present: 1,
            padding: 0,
        }
    }

    fn curve(&mut self, curve: Option<&Curve>) -> layout::Curve {
        let Some(curve) = curve else { return layout::Curve::default() };
        let first_segment = self.segments.len() as u32;
        self.segments.extend(curve.segments.iter().map(|segment| layout::CurveSegment {
            start: segment.interval.start,
            inverse_length: segment.interval.inverse_length,
            delta: segment.delta,
            ease: segment.ease as u32,
            bend: segment.bend.unwrap_or_default(),
            padding: [0; 2],
        }));
        layout::Curve {
            first: curve.first,
            first_segment,
            segments: curve.segments.len() as u32,
            is_present: 1,
        }
    }

    /// Gives where its keys start and end.
    fn color(&mut self, color: &ColorPlan) -> [u32; 2] {
        let start = self.color_keys.len() as u32;
        // A step before any life fraction: the first colour replaces whatever there was.
        self.color_key(&color.first, -1.0, 0.0);
        for key in &color.rest {
            self.color_key(&key.color, key.interval.start, key.interval.inverse_length);
        }
        [start, self.color_keys.len() as u32]
    }

    fn color_key(&mut self, random_color: &RandomColor, start: f32, inverse_length: f32) {
        let mut color_key = layout::ColorKey { start, inverse_length, ..Default::default() };
        match random_color {
            RandomColor::Solid(rgb) => {
                color_key.channels = rgb.map(|low| layout::RandomRange { low, ..Default::default() });
            }
            RandomColor::Mixed(ranges) => color_key.channels = ranges.map(Into::into),
            RandomColor::Pick(colors, salt) => {
                color_key.channels[0].salt = salt.0;
                (color_key.first_pick, color_key.picks) = (self.points.len() as u32, colors.len() as u32);
                self.points.extend(colors.iter().map(|&[r, g, b]| [r, g, b, 0.0]));
            }
        }
        self.color_keys.push(color_key);
    }
}
