//! What there is to say about the viewport's picture.

use sparkloom_core::model::Emitter;
use sparkloom_render::GpuSimulation;

use super::STALE_PICTURE_FRAMES;
use crate::document::Part;
use crate::preview::Progress;
use crate::session::Session;

/// The most pressing thing. `overdrawn` is the emitter for whose sake the picture was coarsened, and
/// `is_bare` whether the backdrop is one plain colour.
pub(super) fn note(session: &Session, overdrawn: Option<usize>, is_bare: bool) -> Option<String> {
    let (effect, preview) = (session.document.effect(), &session.preview);
    if session.document.is_loading() {
        return Some("Loading large images…".to_owned());
    }
    if let Some(problem) = &preview.refusal {
        return Some(format!("Cannot be played: {}", problem.message));
    }
    let played = preview.plan().effect();
    let name = |emitter: Option<usize>| Some(&played.emitters.get(emitter?)?.name);
    let limited = match (name(preview.thinned_emitter()), name(overdrawn)) {
        (Some(name), _) => Some(format!("“{name}” has too many particles to preview, so some are left out")),
        (_, Some(name)) => Some(format!("“{name}” is too heavy to draw here, so the preview is coarser")),
        _ => None,
    };
    if let Some(limited) = limited {
        return Some(format!("{limited}. Exports and games are not affected."));
    }
    let idle = match *session.document.selected() {
        [Part::Emitter(index)] if GpuSimulation::estimated_emitter_count(preview.player(), index) == 0 => {
            effect.emitters.get(index)
        }
        _ => None,
    };
    let is_still = |emitter: &Emitter| preview.position() == [0.0; 3] && !effect.moves_by_itself(emitter);
    match (preview.progress(), idle) {
        (Progress::Seeking(frames), _) => (frames >= STALE_PICTURE_FRAMES).then(|| "Catching up…".to_owned()),
        (Progress::Slow, _) => {
            let cause =
                name(preview.cost.costliest_emitter()).map(|name| format!(": “{name}” takes the most work"));
            Some(format!("Playing slower than real time{}", cause.unwrap_or_default()))
        }
        _ if played.emitters.is_empty() => {
            Some("Add an emitter with + on the left, or start from a preset".to_owned())
        }
        (_, Some(emitter)) if !effect.is_enabled(emitter) => {
            Some(format!("“{}” is not enabled", emitter.name))
        }
        (_, Some(emitter)) if emitter.emission.per_distance > 0.0 && is_still(emitter) => Some(format!(
            "“{}” spawns only while the effect moves: have it follow the mouse, or a path",
            emitter.name
        )),
        (_, Some(emitter)) if !preview.playing => {
            Some(format!("“{}” has no particles at this frame", emitter.name))
        }
        _ => {
            let Part::Emitter(index) = session.document.selection() else { return None };
            let emitter = effect.emitters.get(index).filter(|emitter| is_bare && emitter.distorts())?;
            Some(format!(
                "“{}” bends what is behind it: choose a screenshot or checkers as the backdrop",
                emitter.name
            ))
        }
    }
}
