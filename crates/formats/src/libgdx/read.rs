//! From libGDX's sections to emitters.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use sparkloom_core::model::{
    AddedVelocity, Align, Blend, BoxShape, Circle, ColorTrack, Emitter, Flipbook, Heading, Line, Playback,
    Range, Rgb, Ring, Shape, ShapeKind, Track, Vector,
};
use sparkloom_core::{Effect, limits};

use super::births;
use super::scaled::Scaled;
use super::sections::{Sections, low, scaled, split, timeline};
use crate::error::{Fault, Parsed, fault};
use crate::import::mirror::flip_negative_sizes;
use crate::import::textures::{self, FALLBACK_TEXTURE, Textures};
use crate::import::{Draft, Fields, InputFile, MAX_UNKNOWN_KEYS, UNKNOWN_KEY, text};
use crate::report::Notes;
use crate::{curve, pixels};

const TITLES: &str = "delay, duration, count, emission, life, life offset, x offset, y offset, spawn shape, \
    spawn width, spawn height, scale, x scale, y scale, velocity, angle, rotation, wind, gravity, tint, \
    transparency, options, image path, image paths";

pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Draft> {
    let mut draft = Draft::new(source.name, Vec::new(), crate::Report::default());
    for sections in split(source.text)? {
        let emitter = emitter(&sections, &draft.effect, &mut source.textures, &mut draft.report)?;
        draft.effect.emitters.push(emitter);
    }
    Ok(draft)
}

fn emitter(
    sections: &Sections<'_>,
    effect: &Effect,
    textures: &mut Textures,
    report: &mut crate::Report,
) -> Parsed<Emitter> {
    let name = effect.unused_emitter_name(&text::excerpt(if sections.name.is_empty() {
        "emitter"
    } else {
        sections.name
    }));
    let notes = &mut report.on(&name);
    let mut emitter = Emitter { name, ..Emitter::default() };
    let options = sections.required("Options", Options::read)?;
    emitter.follow = options.is_attached;
    births::read(sections, options.is_continuous, &mut emitter, notes)?;
    place(sections, &mut emitter, notes)?;
    motion(sections, options.is_aligned, &mut emitter)?;
    appearance(sections, &mut emitter)?;
    flip_negative_sizes(&mut emitter, notes);
    emitter.look.blend = options.blend;
    images(&sections.image_paths, options.playback, textures, &mut emitter, notes);
    for section in sections
        .list
        .iter()
        .filter(|section| !TITLES.split(", ").any(|title| title == section.title))
        .take(MAX_UNKNOWN_KEYS)
    {
        notes.dropped(&text::excerpt(&section.title), UNKNOWN_KEY);
    }
    Ok(emitter)
}

struct Options {
    is_attached: bool,
    is_continuous: bool,
    is_aligned: bool,
    blend: Blend,
    playback: Option<Playback>,
}

impl Options {
    fn read(fields: &Fields) -> Parsed<Self> {
        if fields.text("additive").is_none() {
            fault!("additive is missing; is the file cut short?");
        }
        Ok(Self {
            is_attached: fields.switch("attached")?,
            is_continuous: fields.switch("continuous")?,
            is_aligned: fields.switch("aligned")?,
            blend: match (fields.switch("additive")?, fields.switch("premultipliedAlpha")?) {
                (true, _) => Blend::Add,
                (false, true) => Blend::Premultiplied,
                (false, false) => Blend::Alpha,
            },
            playback: match fields.text("spriteMode").map(str::to_lowercase).as_deref() {
                None | Some("single") => None,
                Some("random") => Some(Playback::Random),
                Some("animated") => Some(Playback::Life),
                Some(other) => {
                    fault!("spriteMode is {:?}; it must be single, random or animated", text::excerpt(other))
                }
            },
        })
    }
}

fn track(fields: &Fields) -> Parsed<Track> {
    scaled(fields).map(|scaled| scaled.track())
}

fn place(sections: &Sections<'_>, emitter: &mut Emitter, notes: &mut Notes<'_>) -> Parsed<()> {
    let offset = |title| Ok(sections.optional(title, low)?.unwrap_or_default());
    let (x, y) = (offset("X Offset")?, offset("Y Offset")?);
    emitter.position = Vector::xy(x.mean(), y.mean());
    let form = sections.optional("Spawn Shape", |fields| {
        let word = |key| fields.text(key).unwrap_or_default().to_lowercase();
        Ok((word("shape"), fields.switch("edges")?, word("side")))
    })?;
    let (form, is_edge, side) = form.unwrap_or_default();
    let is_point = form.is_empty() || form == "point";
    let mut extent = |title: &str| -> Parsed<f64> {
        let Some(extent) = sections.optional(title, track)?.filter(|_| !is_point) else { return Ok(0.0) };
        notes.approximated_if(
            !extent.bounds().is_fixed(),
            title,
            "the size changes from particle to particle; its average is used",
        );
        Ok(curve::mean(|t| extent.mean_at(t)))
    };
    let (width, height) = (extent("Spawn Width")?, extent("Spawn Height")?);
    let boxed = |width: f64, height: f64| -> Shape {
        ShapeKind::Box(BoxShape { size: Vector::xy(width.abs(), height.abs()), ..BoxShape::default() }).into()
    };
    let (is_scattered, radius) = (!x.is_fixed() || !y.is_fixed(), width.abs() / 2.0);
    emitter.shape = match form.as_str() {
        _ if is_point && is_scattered => boxed(x.to - x.from, y.to - y.from),
        _ if is_point => Shape::default(),
        "square" => boxed(width.hypot(x.to - x.from), height.hypot(y.to - y.from)),
        "line" => {
            emitter.position = Vector::xy(x.mean() + width / 2.0, y.mean() + height / 2.0);
            let line = ShapeKind::Line(Line { length: width.hypot(height), ..Line::default() });
            Shape { rotation: height.atan2(width).to_degrees(), ..line.into() }
        }
        "ellipse" if width == 0.0 || height == 0.0 => Shape::default(),
        "ellipse" => {
            // The engine's "top" is the lower half when y is up.
            let half = [("top", Range::new(180.0, 360.0)), ("bottom", Range::new(0.0, 180.0))];
            let kind = match half.into_iter().find(|(name, _)| is_edge && *name == side) {
                Some((_, arc)) => {
                    ShapeKind::Ring(Ring { radius, inner_radius: radius, arc, ..Ring::default() })
                }
                None => ShapeKind::Circle(Circle { radius, ..Circle::default() }),
            };
            let heading = if is_edge { Heading::Outward } else { Heading::Angle };
            Shape { edge: is_edge, heading, squash: (height / width).abs(), ..kind.into() }
        }
        other => fault!("shape is {:?}; it must be point, line, square or ellipse", text::excerpt(other)),
    };
    notes.approximated_if(
        is_scattered && !is_point,
        "X Offset",
        "a random offset cannot be added to a shape exactly",
    );
    Ok(())
}

fn motion(sections: &Sections<'_>, is_aligned: bool, emitter: &mut Emitter) -> Parsed<()> {
    let angle = sections.optional("Angle", scaled)?;
    let is_steered = angle.as_ref().is_some_and(|angle| angle.scaling.len() > 1);
    let angle = angle.map_or(Track::fixed(0.0), |angle| angle.track());
    if is_steered {
        emitter.shape.heading = Heading::Angle;
    }
    match angle.as_range() {
        _ if emitter.shape.heading == Heading::Outward => {}
        Some(range) => emitter.angle = range,
        None => (emitter.angle, emitter.steer) = (Range::fixed(0.0), angle),
    }
    // Wind and gravity are velocities, and act only while there is a velocity.
    if let Some(speed) = sections.optional("Velocity", track)? {
        emitter.speed = speed;
        let axis = |title| Ok(sections.optional(title, track)?.filter(|axis| !axis.is_zero()));
        let (x, y) = (axis("Wind")?, axis("Gravity")?);
        if x.is_some() || y.is_some() {
            let [x, y] = [x, y].map(|axis| axis.unwrap_or(Track::fixed(0.0)));
            emitter.velocity = Some(AddedVelocity { x, y, ..AddedVelocity::default() });
        }
    }
    emitter.rotation = sections.optional("Rotation", track)?.unwrap_or(Track::fixed(0.0));
    if is_aligned {
        emitter.align = if emitter.steer.is_zero() { Align::Heading } else { Align::Velocity };
    }
    Ok(())
}

fn appearance(sections: &Sections<'_>, emitter: &mut Emitter) -> Parsed<()> {
    emitter.size = match sections.optional("Scale", track)? {
        Some(size) => size,
        None => sections.required("X Scale", track)?,
    };
    emitter.height = sections.optional("Y Scale", track)?;
    let tint = sections.required("Tint", |fields| timeline::<3>(fields, "colors"))?;
    emitter.color =
        ColorTrack::through(tint.into_iter().map(|(t, rgb)| (t, Rgb::from_unit(rgb).into())).collect());
    emitter.alpha = Scaled { is_relative: false, ..sections.required("Transparency", scaled)? }.track();
    Ok(())
}

fn images(
    paths: &[&str],
    playback: Option<Playback>,
    textures: &mut Textures,
    emitter: &mut Emitter,
    notes: &mut Notes<'_>,
) {
    const FIELD: &str = "Image Paths";
    let most = if playback.is_some() { limits::FLIPBOOK_CELLS as usize } else { 1 };
    notes.dropped_if(
        playback.is_some() && paths.len() > most,
        FIELD,
        "images beyond a flipbook's limit of cells are left out",
    );
    let found: Vec<_> =
        paths.iter().take(most).map(|path| textures.find_or_warn(path, FIELD, notes)).collect();
    let Some(width) = found.iter().flatten().map(|image| image.width()).max() else {
        if paths.is_empty() {
            textures::warn(&Fault("the emitter names no image".to_owned()), FIELD, notes);
        }
        return;
    };
    // Every image is drawn at the same width, whatever its own. A sheet's cells are kept small enough to fit.
    let width = if found.len() > 1 { width.min(256) } else { width };
    let tallest = limits::IMAGE_SIDE / found.len().isqrt() as u32;
    let mut resized = BTreeMap::new();
    let cells = found.into_iter().map(|image| {
        let image = image.unwrap_or_else(|| Arc::clone(FALLBACK_TEXTURE.image()));
        let height = (image.height() * width).div_ceil(image.width()).min(tallest);
        Ok(match resized.entry(Arc::as_ptr(&image)) {
            _ if image.width() == width => image,
            Entry::Occupied(known) => Arc::clone(known.get()),
            Entry::Vacant(place) => {
                // Counted by what is read as well, which bounds the time.
                textures.spend((4 * width * height) as usize + image.rgba().len() / 4).map_err(Fault)?;
                let made =
                    pixels::resize(&image, [width, height]).map_err(|problem| Fault(problem.message))?;
                Arc::clone(place.insert(Arc::new(made)))
            }
        })
    });
    let cells: Parsed<Vec<_>> = cells.collect();
    let book = Flipbook { play: playback.unwrap_or_default(), ..Flipbook::default() };
    if let Err(fault) =
        cells.and_then(|cells| textures.apply_to_look(&mut emitter.look, paths[0], &cells, book))
    {
        textures::warn(&fault, FIELD, notes);
    }
}
