//! Lowers each emitter to what a target can express.

use sparkloom_core::model::{
    Align, Blend, ColorTrack, Emitter, Playback, Range, ShapeKind, Space, Track, Vector, affects,
};
use sparkloom_core::{Effect, Images};

use super::flatten::{flatten, is_child, scale_lengths};
use super::launch::{Area, Launch, SPOTS};
use super::sprite::{self, Sprite};
use super::{Output, appearance, profile, schedule, stand_in, unhandled};
use crate::report::Notes;
use crate::{Error, curve};

/// How large a 3D effect is drawn by a target that has only two dimensions.
const PIXELS_PER_METRE: f64 = 100.0;
/// How fast an effect is taken to move, where births by distance must become births by time.
const USUAL_SPEED: f64 = 200.0;
/// A speed too slow to see, in either space.
const CRAWL: f64 = 0.001;
/// The most emitters that one with a choice of colours is split into.
const MOST_COLORS: usize = 8;

/// What a target's particle system can do.
pub(crate) struct Abilities {
    /// Whether it can express a kind of motion as this emitter uses it.
    pub(crate) moves: fn(Motion, &Emitter) -> bool,
    pub(crate) drag: Drag,
    /// Its blends, besides alpha and add.
    pub(crate) blends: &'static [Blend],
    /// The fields that its writer takes care of, beyond those that every writer does.
    pub(crate) also_handles: &'static str,
    pub(crate) has_3d: bool,
    pub(crate) quads: Quads,
    /// Whether a choice of colours is best shown by one emitter for each.
    pub(crate) splits_colors: bool,
}

/// What shape a target's sprites can have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quads {
    Square,
    LikeTheImage,
    AnyShape,
}

/// When a target's particles can be slowed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Drag {
    Never,
    WithoutGravity,
    Always,
}

/// The kinds of motion that not every particle system has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    Speed,
    Scatter,
    Gravity,
    Drag,
    Radial,
    Tangential,
    Steer,
    Velocity,
    Orbit,
    MaxSpeed,
    VelocityDelay,
}

impl Motion {
    /// Those that an emitter uses, with their fields.
    pub(crate) fn used_by(emitter: &Emitter) -> impl Iterator<Item = (Self, &'static str)> + use<> {
        let is_set = |vector: Option<Vector>| vector != Some(Vector::ZERO);
        let all = [
            (Self::Speed, "speed", !emitter.speed.is_zero()),
            (Self::Scatter, "scatter", is_set(emitter.scatter.as_fixed())),
            (Self::Gravity, "gravity", is_set(emitter.gravity.as_fixed())),
            (Self::Drag, "drag", !emitter.drag.is_zero()),
            (Self::Radial, "radial", !emitter.radial.is_zero()),
            (Self::Tangential, "tangential", !emitter.tangential.is_zero()),
            (Self::Steer, "steer", !emitter.steer.is_zero()),
            (Self::Velocity, "velocity", emitter.velocity.is_some()),
            (Self::Orbit, "orbit", emitter.orbit.is_some()),
            (Self::MaxSpeed, "max_speed", emitter.max_speed.is_some()),
            (Self::VelocityDelay, "velocity_delay", emitter.velocity_delay > 0.0),
        ];
        all.into_iter().filter(|used| used.2).map(|(motion, field, _)| (motion, field))
    }

    pub(crate) fn is_used_by(self, emitter: &Emitter) -> bool {
        Self::used_by(emitter).any(|(used, _)| used == self)
    }

    /// Whether it is one value, drawn at birth, of the kinds that the oldest systems have.
    pub(crate) fn is_classic(self, emitter: &Emitter) -> bool {
        match self {
            Self::Speed => profile::is_one_draw(&emitter.speed),
            Self::Gravity => emitter.gravity.as_fixed().is_some(),
            Self::Radial => profile::is_one_draw(&emitter.radial),
            Self::Tangential => profile::is_one_draw(&emitter.tangential),
            _ => false,
        }
    }
}

/// An emitter with nothing left in it but what its target can express.
#[derive(Clone)]
pub(crate) struct Layer {
    /// Its shape, angle and look are superseded by the fields below, but for the blend and flipbook.
    pub(crate) emitter: Emitter,
    pub(crate) launch: Launch,
    pub(crate) sprite: Sprite,
}

impl Layer {
    /// For targets that take its spots as they are: in a figure, their number can show.
    pub(crate) fn note_spots(&self, notes: &mut Notes<'_>) {
        let is_figure = matches!(
            self.emitter.shape.kind,
            ShapeKind::Mask(_) | ShapeKind::Polygon(_) | ShapeKind::Path(_)
        );
        let is_sampled = matches!(self.launch.area, Area::Spots { in_order: false, .. });
        notes.approximated_if(
            is_figure && is_sampled,
            "shape",
            &format!("births are at {SPOTS} points of it"),
        );
    }

    /// For targets that can align a sprite only to its velocity.
    pub(crate) fn note_alignment(&self, notes: &mut Notes<'_>) {
        let emitter = &self.emitter;
        let is_bent =
            Motion::used_by(emitter).any(|(motion, _)| ![Motion::Speed, Motion::Drag].contains(&motion));
        let differs = emitter.align == Align::Heading && (is_bent || emitter.speed.bounds().min() < 0.0);
        notes.approximated_if(differs, "align", "sprites point along their velocity");
    }

    /// Adds each of its cells as an image of its own.
    pub(crate) fn add_cells(&self, output: &mut Output) -> Vec<String> {
        self.sprite.cells.iter().map(|cell| output.image(sprite::name(&self.emitter.look), cell)).collect()
    }

    /// Adds its cells as one image, and gives its name with the columns and rows.
    pub(crate) fn add_grid(&self, output: &mut Output) -> Result<(String, [u32; 2]), Error> {
        let grid = self.sprite.grid()?;
        Ok((output.image(sprite::name(&self.emitter.look), &grid.image), [grid.columns, grid.rows]))
    }

    /// How often its flipbook plays in a life, for targets that know no other pace; 0 if it is still.
    pub(crate) fn cycles(&self, notes: &mut Notes<'_>) -> f64 {
        let Some(book) = &self.emitter.look.flipbook else { return 0.0 };
        let life = self.emitter.life;
        match book.play {
            Playback::Life => book.cycles,
            Playback::Rate => {
                let varies = !life.is_fixed() || !book.fps.is_fixed();
                notes.approximated_if(
                    varies,
                    "look.flipbook.fps",
                    "the pace is right for a particle of average life",
                );
                book.fps.mean() * life.mean() / f64::from(book.cell_count())
            }
            _ => 0.0,
        }
    }

    /// Its cells in the order that one life shows them, for targets that play a list once.
    pub(crate) fn reel(&self, notes: &mut Notes<'_>) -> Vec<usize> {
        let (cells, cycles) = (self.sprite.cells.len(), self.cycles(notes));
        let shown = cycles * cells as f64;
        let length = (shown.round() as usize).clamp(1, 1024);
        let is_random =
            self.emitter.look.flipbook.as_ref().is_some_and(|book| book.random_start && cycles > 0.0);
        notes.dropped_if(
            is_random,
            "look.flipbook.random_start",
            "every particle starts from the first cell",
        );
        notes.approximated_if(
            shown > 0.0 && (shown - length as f64).abs() > 0.01,
            "look.flipbook",
            "a life shows a whole number of cells",
        );
        (0..length).map(|index| (index as f64 * shown / length as f64).round() as usize % cells).collect()
    }

    /// Whether each particle keeps one cell, chosen by chance.
    pub(crate) fn picks_cell(&self) -> bool {
        self.emitter.look.flipbook.as_ref().is_some_and(|book| book.play == Playback::Random)
    }
}

pub(super) fn lower(
    effect: &Effect,
    images: &Images,
    abilities: &Abilities,
    output: &mut Output,
) -> Result<Vec<Layer>, Error> {
    let (report, target) = (&mut output.report, output.target);
    unhandled::of_effect(effect, abilities, target, &mut report.on_effect());
    let mut flat = flatten(effect, report);
    let space = if abilities.has_3d { effect.space } else { Space::Flat };
    if space != effect.space {
        let detail =
            format!("it is seen from the front with no perspective, at {PIXELS_PER_METRE} pixels a metre");
        report.on_effect().approximated("space", detail);
        scale_lengths(&mut flat, PIXELS_PER_METRE);
    }
    report.on_effect().approximated_if(
        effect.exposure != 1.0,
        "exposure",
        "it multiplies each emitter's intensity",
    );

    let mut layers = Vec::new();
    for (index, original) in flat.emitters.iter().enumerate() {
        let notes = &mut report.on(&original.name);
        let mut emitter = original.clone();
        emitter.intensity = emitter.intensity.scaled(effect.exposure);
        let mut lacking = beyond(&flat, original, abilities);
        lacking.extend((space != effect.space).then_some("space"));
        let launch = if lacking.is_empty() {
            Launch::of(&emitter, space, images, notes)?
        } else {
            for field in lacking.iter().filter(|&&field| field != "space") {
                notes.approximated(field, "the motion is simple flight, fitted to the simulation");
            }
            stand_in::fit(&flat, index, images, abilities.drag, space, &mut emitter, notes)?
        };
        emitter.angle = if launch.is_relative { Range::new(0.0, 360.0) } else { launch.angle };
        births(&mut emitter, abilities, notes);
        if !emitter.children.is_empty() {
            notes.approximated(
                "children",
                "each child plays by itself, about where and when its particles would appear",
            );
        }
        let sprite = appearance::lower(&mut emitter, images, abilities, space, notes)?;
        unhandled::of_emitter(&emitter, effect.space, abilities, target, notes);
        // Most engines align by velocity alone, so a still sprite needs a trace of one to keep its heading.
        match emitter.align {
            _ if Motion::used_by(&emitter).next().is_some() => {}
            Align::Heading => emitter.speed = Track::fixed(CRAWL),
            _ => emitter.align = Align::None,
        }
        let layer = Layer { emitter, launch, sprite };
        layers.extend(if abilities.splits_colors { split_colors(layer, notes) } else { vec![layer] });
    }
    Ok(layers)
}

/// The fields that move an emitter's particles in ways that the target cannot.
fn beyond(effect: &Effect, emitter: &Emitter, abilities: &Abilities) -> Vec<&'static str> {
    let reaches =
        |is_enabled: bool, list: &Option<Vec<String>>| is_enabled && affects(list.as_deref(), &emitter.name);
    let never = [
        ("children", is_child(effect, &emitter.name)),
        ("pattern", emitter.pattern.is_some()),
        ("body", emitter.body.is_some()),
        ("forces", effect.forces.iter().any(|force| reaches(force.enabled, &force.affects))),
        ("colliders", effect.colliders.iter().any(|collider| reaches(collider.enabled, &collider.affects))),
        ("kill_bounds", effect.kill_bounds.is_some()),
    ];
    let own = Motion::used_by(emitter).filter(|&(motion, _)| !(abilities.moves)(motion, emitter));
    own.map(|(_, field)| field)
        .chain(never.into_iter().filter(|field| field.1).map(|field| field.0))
        .collect()
}

fn births(emitter: &mut Emitter, abilities: &Abilities, notes: &mut Notes<'_>) {
    let handles = |field: &str| abilities.also_handles.split(' ').any(|known| known == field);
    let emission = &mut emitter.emission;
    if emission.per_distance > 0.0 && !handles("emission.per_distance") {
        let detail = format!("it becomes a rate, as if the effect moved {USUAL_SPEED} pixels a second");
        notes.approximated("emission.per_distance", detail);
        emission.rate = Track::fixed(
            emission.rate.mean_at(0.5) + std::mem::take(&mut emission.per_distance) * USUAL_SPEED,
        );
    }
    if let Some(scale) = emission.life_scale.take_if(|_| !handles("emission.life_scale")) {
        notes.approximated("emission.life_scale", "every life is multiplied by its average");
        emitter.life = emitter.life.map(|life| (life * curve::mean(|t| scale.at(t))).max(0.001));
    }
    if emitter.capacity.is_some() && !handles("capacity") {
        notes.approximated("capacity", "births are lowered to about that many alive");
        schedule::throttle(emitter);
        emitter.capacity = None;
    }
}

fn split_colors(layer: Layer, notes: &mut Notes<'_>) -> Vec<Layer> {
    let count = profile::picks(&layer.emitter.color).min(MOST_COLORS);
    if count == 1 {
        return vec![layer];
    }
    notes.approximated("color", "each colour that it picks from has an emitter of its own");
    let part = |index: usize| {
        let (mut part, share) = (layer.clone(), 1.0 / count as f64);
        let colors = profile::drawn(&layer.emitter.color, (index as f64 + 0.5) * share);
        let emitter = &mut part.emitter;
        emitter.color =
            ColorTrack::through(colors.0.into_iter().map(|(t, color)| (t, color.into())).collect());
        emitter.capacity = emitter.capacity.map(|capacity| capacity.div_ceil(count as u32));
        emitter.emission.rate = emitter.emission.rate.scaled(share);
        for burst in &mut emitter.emission.bursts {
            // The remainder goes to the first few, so that the total is kept.
            burst.count = burst.count.map(|whole| ((whole + (count - 1 - index) as f64) * share).floor());
        }
        part
    };
    (0..count).map(part).collect()
}
