//! EmitterData's XML: many effects that share an atlas, counted in frames of a sixtieth of a second.

use roxmltree::Node;
use sparkloom_core::limits;
use sparkloom_core::model::{
    Blend, Burst, ColorTrack, Emission, Emitter, Force, ForceKind, Range, Rgb, Track, Vector, Vortex,
};

use crate::Report;
use crate::error::{Fault, Parsed, fault};
use crate::import::{Draft, Fields, InputFile, text, xml};
use crate::report::Notes;

const FRAMES_PER_SECOND: f64 = 60.0;
/// Ranges that the engine reads and never uses.
const UNUSED: &[&str] = &["endSizeRand", "maxParticleLifeRand", "textureRect"];

pub(crate) fn read(source: &mut InputFile<'_>) -> Parsed<Vec<Draft>> {
    let document = xml::parse(source.text)?;
    let nodes: Vec<_> = document.descendants().filter(|&node| xml::is_named(node, "emitter")).collect();
    if nodes.is_empty() {
        fault!("this is not a particle file: there is no <emitter> in its <emitters>");
    }
    if nodes.len() > limits::EMITTERS {
        fault!("there are {} emitters; the limit is {}", nodes.len(), limits::EMITTERS);
    }
    let atlases: Vec<_> =
        document.descendants().filter(|&node| xml::is_named(node, "particleAtlas")).collect();
    let read = |node: Node<'_, '_>| {
        let name = xml::attribute(node, "type").map(str::trim).filter(|name| !name.is_empty());
        let name = name.unwrap_or(source.name);
        let atlas = node.parent().filter(|parent| atlases.contains(parent)).or(atlases.first().copied());
        effect(node, name, atlas.and_then(|atlas| xml::attribute(atlas, "name")), source)
            .map_err(|Fault(cause)| Fault(format!("emitter {:?}: {cause}", text::excerpt(name))))
    };
    nodes.into_iter().map(read).collect()
}

fn effect(node: Node<'_, '_>, name: &str, atlas: Option<&str>, source: &mut InputFile<'_>) -> Parsed<Draft> {
    let fields = Fields::of_attributes(node)?;
    let mut report = Report::default();
    let mut notes = report.on(name);
    let (start, end) = (color(&fields, "startColor")?, color(&fields, "endColor")?);
    let mut emitter = Emitter {
        name: name.to_owned(),
        emission: emission(&fields)?,
        life: Range::fixed(fields.required("maxParticleLife")? / FRAMES_PER_SECOND),
        angle: Range::new(fields.number("angleRangeMin")?, fields.number("angleRangeMax")?),
        speed: Track::between(varied(&fields, "startSpeed")?, varied(&fields, "endSpeed")?),
        size: Track::between(start_size(&fields)?, fields.number("endSize")?),
        spin: varied(&fields, "rotSpeed")?.map(|clockwise| -clockwise * FRAMES_PER_SECOND),
        color: if start.0 == end.0 {
            ColorTrack::fixed(start.0)
        } else {
            ColorTrack::between(start.0, end.0)
        },
        alpha: Track::between(start.1, end.1),
        ..Emitter::default()
    };
    emitter.look.blend = blend(&fields, &mut notes);
    let atlas = atlas.unwrap_or("particles.png");
    if let Some(image) = source.textures.find_or_warn(atlas, "particleAtlas", &mut notes) {
        let side = |key: &str| fields.number(&format!("textureRect{key}"));
        let rect = [side("X")?, side("Y")?, side("W")?, side("H")?];
        let [width, height] = [rect[2], rect[3]];
        emitter.look.rect = (width >= 1.0 && height >= 1.0).then_some(rect);
        emitter.look.texture = source.textures.keep(atlas, image);
        if width != height {
            emitter.height = Some(emitter.size.clone());
        }
    }
    let is_swirled = fields.switch("vortexSensitiveState")?;
    notes.approximated_if(
        is_swirled,
        "vortexSensitive",
        "the vortex is fixed to the game's screen, not to the emitter; here it is 200 px above the emitter",
    );
    fields.report_unread(UNUSED, &mut notes);
    let mut draft = Draft::new(name, vec![emitter], report);
    if is_swirled {
        // The screen's y runs down, so the engine's positive speed is clockwise.
        let vortex = Vortex {
            position: Vector::xy(0.0, 200.0),
            speed: -10.0,
            scale: 30.0,
            hold: 1.0,
            ..Vortex::default()
        };
        draft.effect.forces.push(Force::from(ForceKind::Vortex(vortex)));
    }
    Ok(draft)
}

/// A value times a draw from its range.
fn varied(fields: &Fields, key: &str) -> Parsed<Range> {
    let factor = |end: &str| Ok(fields.optional(&format!("{key}Rand{end}"))?.unwrap_or(1.0));
    let value = fields.number(key)?;
    Ok(Range::new(factor("Min")? * value, factor("Max")? * value))
}

/// A draw between two other draws has two thirds of their variance.
fn start_size(fields: &Fields) -> Parsed<Range> {
    let size = varied(fields, "startSize")?;
    Ok(size.map(|end| size.mean() + (end - size.mean()) * (2.0_f64 / 3.0).sqrt()))
}

fn emission(fields: &Fields) -> Parsed<Emission> {
    let base = fields.required("emitNumber")?;
    let each_frame = varied(fields, "emitVariance")?.map(|extra| (base + extra).max(0.0));
    // Each frame's count is truncated, so the top of the range is never reached.
    let least = each_frame.min().floor();
    let count = Range::new(least, (each_frame.max().ceil() - 1.0).max(least));
    let milliseconds = fields.number("lifetime")?;
    // The lifetime is tested after a frame has emitted.
    let frames =
        (milliseconds > 0.0).then(|| (milliseconds / 1000.0 * FRAMES_PER_SECOND - 1e-9).ceil() + 1.0);
    Ok(match frames {
        Some(frames) if frames <= 8.0 => {
            let burst = Burst {
                count,
                every: Some(1.0 / FRAMES_PER_SECOND),
                times: Some(frames as u32),
                ..Burst::default()
            };
            Emission { bursts: vec![burst], ..Emission::default() }
        }
        _ => Emission {
            rate: count.map(|count| count * FRAMES_PER_SECOND).into(),
            duration: frames.map(|frames| frames / FRAMES_PER_SECOND),
            ..Emission::default()
        },
    })
}

fn color(fields: &Fields, key: &str) -> Parsed<(Rgb, f64)> {
    let channel = |name: &str| Ok(fields.optional(&format!("{key}{name}"))?.unwrap_or(255.0) / 255.0);
    Ok((Rgb::from_unit([channel("R")?, channel("G")?, channel("B")?]), channel("A")?))
}

fn blend(fields: &Fields, notes: &mut Notes<'_>) -> Blend {
    match fields.text("blendModeMode").map(str::to_lowercase).as_deref() {
        Some("add") => Blend::Add,
        Some("mod") => Blend::Multiply,
        Some("blend") | None => Blend::Alpha,
        Some(other) => {
            notes.approximated("blendMode", format!("{:?} is drawn as \"alpha\"", text::excerpt(other)));
            Blend::Alpha
        }
    }
}
