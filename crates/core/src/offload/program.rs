//! An emitter's plan, flattened: one record, and tables for what has no fixed length.

use std::sync::Arc;

use super::layout::{self, ENDLESS, matrix};
use crate::draw::Style;
use crate::limits;
use crate::model::Space;
use crate::plan::{
    BirthPlan, BySpeedPlan, ColorPlan, Curve, EmitterPlan, FlipbookPlan, Goal, LookPlan, SpanVector, Swatch,
    TrackPlan,
};
use crate::time::TICKS_PER_SECOND;

/// All that the shaders know of an emitter.
pub struct Program {
    pub space: Space,
    pub style: Arc<Style>,
    pub peak: Option<usize>,
    pub emitter: layout::Emitter,
    pub tables: Tables,
    /// For each of the emitter's forces.
    pub(super) over_life: Vec<layout::Curve>,
}

#[derive(Default)]
pub struct Tables {
    pub rises: Vec<layout::Rise>,
    pub shades: Vec<layout::Shade>,
    pub points: Vec<[f32; 4]>,
}

impl Program {
    pub(crate) fn new(plan: &EmitterPlan) -> Self {
        let mut tables = Tables::default();
        let emitter = layout::Emitter {
            shape: tables.shape(&plan.birth.shape),
            birth: birth(&plan.birth),
            motion: tables.motion(plan),
            look: tables.look(&plan.look),
        };
        let over_life = plan.forces.iter().map(|force| tables.curve(force.over_life.as_ref())).collect();
        let style = Arc::clone(&plan.look.style);
        Self { space: plan.space, style, peak: plan.peak, emitter, tables, over_life }
    }
}

fn birth(plan: &BirthPlan) -> layout::Birth {
    layout::Birth {
        basis: matrix(plan.placement.basis),
        position: plan.placement.position.into(),
        heading: plan.heading as u32,
        life: plan.life.into(),
        angle: plan.angle.into(),
        yaw: plan.yaw.into(),
        scatter: spans(plan.scatter),
        spread: plan.spread,
        longest_life: (limits::SECONDS * TICKS_PER_SECOND) as f32,
        padding: [0; 2],
    }
}

fn spans(vector: Option<SpanVector>) -> [layout::Span; 3] {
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
            gravity: spans(motion.gravity),
            body_radius: plan.body.as_ref().map(|body| body.radius.into()).unwrap_or_default(),
            max_speed: motion.max_speed.unwrap_or(ENDLESS),
            ramp: motion.ramp.unwrap_or(0.0),
            is_aimed: motion.is_aimed.into(),
            needs_origin: motion.needs_origin().into(),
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
            shades: self.color(&look.color),
            aspect: look.aspect,
            turn: look.turn,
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
            shades: self.color(&plan.color),
            slow: plan.slow,
            pace: plan.pace,
        }
    }

    fn track<'a>(&mut self, track: impl Into<Option<&'a TrackPlan>>) -> layout::Track {
        let Some(track) = track.into() else { return layout::Track::default() };
        layout::Track {
            start: track.start.into(),
            goal: match track.goal {
                Goal::Stay => layout::Span::default(),
                Goal::To(span) | Goal::By(span) => span.into(),
            },
            scale: track.scale.into(),
            ease: self.curve(track.ease.as_ref()),
            curve: self.curve(track.curve.as_ref()),
            goal_is_end: matches!(track.goal, Goal::To(_)).into(),
            curve_peak: track.curve_peak,
            is_present: 1,
            padding: 0,
        }
    }

    fn curve(&mut self, curve: Option<&Curve>) -> layout::Curve {
        let Some(curve) = curve else { return layout::Curve::default() };
        let first_rise = self.rises.len() as u32;
        self.rises.extend(curve.rises.iter().map(|&(stretch, rise, ease)| layout::Rise {
            start: stretch.start,
            pace: stretch.pace,
            rise,
            ease: ease as u32,
        }));
        layout::Curve { first: curve.first, first_rise, rises: curve.rises.len() as u32, is_present: 1 }
    }

    /// Gives where its shades start and end.
    fn color(&mut self, color: &ColorPlan) -> [u32; 2] {
        let start = self.shades.len() as u32;
        // A step before any life fraction: the first colour replaces whatever there was.
        self.shade(&color.first, -1.0, 0.0);
        for (stretch, swatch) in &color.rest {
            self.shade(swatch, stretch.start, stretch.pace);
        }
        [start, self.shades.len() as u32]
    }

    fn shade(&mut self, swatch: &Swatch, start: f32, pace: f32) {
        let mut shade = layout::Shade { start, pace, ..Default::default() };
        match swatch {
            Swatch::Solid(rgb) => shade.channels = rgb.map(|low| layout::Span { low, ..Default::default() }),
            Swatch::Mixed(spans) => shade.channels = spans.map(Into::into),
            Swatch::Pick(colors, salt) => {
                shade.channels[0].salt = salt.0;
                (shade.first_pick, shade.picks) = (self.points.len() as u32, colors.len() as u32);
                self.points.extend(colors.iter().map(|&[r, g, b]| [r, g, b, 0.0]));
            }
        }
        self.shades.push(shade);
    }
}
