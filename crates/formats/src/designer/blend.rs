//! OpenGL's pairs of blend factors.

use sparkloom_core::model::{Blend, Emitter, Track};

use super::Engine;
use crate::curve;
use crate::error::Parsed;
use crate::import::{Fields, text};
use crate::report::Notes;

const ZERO: u32 = 0;
const ONE: u32 = 1;
const SOURCE: u32 = 768;
const NOT_SOURCE: u32 = 769;
const ALPHA: u32 = 770;
const NOT_ALPHA: u32 = 771;
const BEHIND_ALPHA: u32 = 772;
const NOT_BEHIND_ALPHA: u32 = 773;
const BEHIND: u32 = 774;
const NOT_BEHIND: u32 = 775;
const SATURATED_ALPHA: u32 = 776;

/// An opacity that is never more than this shows nothing.
const UNSEEN: f64 = 0.01;

/// The words that one dialect writes in place of numbers.
const WORDS: [(&str, u32); 10] = [
    ("ZERO", ZERO),
    ("ONE", ONE),
    ("SOURCE_COLOR", SOURCE),
    ("ONE_MINUS_SOURCE_COLOR", NOT_SOURCE),
    ("SOURCE_ALPHA", ALPHA),
    ("ONE_MINUS_SOURCE_ALPHA", NOT_ALPHA),
    ("DESTINATION_ALPHA", BEHIND_ALPHA),
    ("ONE_MINUS_DESTINATION_ALPHA", NOT_BEHIND_ALPHA),
    ("DESTINATION_COLOR", BEHIND),
    ("ONE_MINUS_DESTINATION_COLOR", NOT_BEHIND),
];

/// Sets the blend, and makes the particles solid if the pair takes no notice of their opacity.
/// Gives whether the pair multiplies by alpha, which an engine that has premultiplied the texture then does twice.
pub(super) fn read(
    fields: &Fields,
    engine: Engine,
    emitter: &mut Emitter,
    notes: &mut Notes<'_>,
) -> Parsed<bool> {
    let factor = |key: &str, absent: u32| -> Parsed<u32> {
        let Some(written) = fields.text(key) else { return Ok(absent) };
        match WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(written)) {
            Some(&(_, number)) => Ok(number),
            None => Ok(text::number(written, key)? as u32),
        }
    };
    let written = (factor("blendFuncSource", ALPHA)?, factor("blendFuncDestination", NOT_ALPHA)?);
    // What is behind a game's particles is opaque.
    let on_opaque = |factor| match factor {
        BEHIND_ALPHA => ONE,
        NOT_BEHIND_ALPHA => ZERO,
        other => other,
    };
    let is_faint = curve::mean(|t| emitter.alpha.mean_at(t)) < 0.5;
    let (blend, fades, is_exact) = match (on_opaque(written.0), on_opaque(written.1)) {
        _ if written == (ONE, NOT_ALPHA) => (Blend::Alpha, true, true),
        (ALPHA, NOT_ALPHA) => (Blend::Alpha, true, true),
        (ALPHA, ONE) => (Blend::Add, true, true),
        (ONE, ONE) => (Blend::Add, false, true),
        (ONE, NOT_SOURCE) | (NOT_BEHIND, ONE) => (Blend::Screen, false, true),
        (ALPHA, NOT_SOURCE) => (Blend::Screen, true, false),
        (BEHIND, NOT_ALPHA) => (Blend::Multiply, true, true),
        (BEHIND, ZERO) | (ZERO, SOURCE) => (Blend::Multiply, false, false),
        // The tint is not faded, so the fainter a particle is the more it adds and the less it covers.
        (ONE, NOT_ALPHA) => (if is_faint { Blend::Add } else { Blend::Alpha }, false, false),
        (NOT_SOURCE | SOURCE, ONE) => (Blend::Screen, false, false),
        (_, ONE) => (Blend::Add, true, false),
        _ => (Blend::Alpha, true, false),
    };
    let fades = fades || engine == Engine::Starling;
    // Where an engine leaves the tint unfaded, a particle with no opacity covers nothing and adds all of its colour.
    let is_light = fades
        && emitter.alpha.bounds().max() <= UNSEEN
        && ![ZERO, ALPHA, SATURATED_ALPHA, BEHIND].contains(&written.0);
    emitter.look.blend = if is_light { Blend::Add } else { blend };
    if !fades || is_light {
        emitter.alpha = Track::fixed(1.0);
    }
    if is_light {
        let detail = format!(
            "with no opacity, the factors {} and {} add light in some engines, such as cocos2d-iphone, and show \
             nothing in others; they are drawn as \"add\"",
            written.0, written.1
        );
        notes.approximated("blendFuncSource", detail);
    } else if !is_exact {
        let detail = format!("the factors {} and {} are drawn as {:?}", written.0, written.1, blend.name());
        notes.approximated("blendFuncSource", detail);
    }
    Ok(written.0 == ALPHA)
}

/// The source and destination factors that give a blend in an engine, counting alpha once.
pub(super) fn factors(blend: Blend, engine: Engine) -> [f64; 2] {
    let fading = if engine == Engine::Starling { ONE } else { ALPHA };
    let pair = match blend {
        Blend::Add => [fading, ONE],
        Blend::Multiply => [BEHIND, NOT_ALPHA],
        Blend::Screen => [fading, NOT_SOURCE],
        _ if engine == Engine::Designer => [ALPHA, NOT_ALPHA],
        _ => [ONE, NOT_ALPHA],
    };
    pair.map(f64::from)
}

/// Whether a blend's texture must be opaque, with its alpha already in its colours. Cocos2d-x fades light only under
/// a factor of alpha, and would apply the texture's alpha again with it.
pub(super) fn needs_opaque_texture(blend: Blend, engine: Engine) -> bool {
    engine == Engine::Cocos && blend.is_light()
}
