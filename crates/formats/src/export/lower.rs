//! Lowers each emitter to what a target can express.

use sparkloom_core::model::{Align, ColorTrack, Emitter, Range, Space, Track};
use sparkloom_core::transform::{PIXELS_PER_METRE, Scale};
use sparkloom_core::{Effect, Images};

use super::flatten::flatten;
use super::launch::Launch;
use super::{Abilities, Layer, Motion, Output, appearance, choreography, fit, profile, schedule, unhandled};
use crate::report::Notes;
use crate::{Error, curve, pixels};

/// How fast an effect is taken to move, where births by distance must become births by time.
const DEFAULT_SPEED: f64 = 200.0;
/// A speed too slow to see, in either space.
const CRAWL: f64 = 0.001;
/// The most emitters that one with a choice of colours is split into.
const MAX_COLORS: usize = 8;

pub(crate) fn lower(
    effect: &Effect,
    images: &Images,
    abilities: &Abilities,
    output: &mut Output,
) -> Result<Vec<Layer>, Error> {
    let (report, target) = (&mut output.report, output.target);
    unhandled::of_effect(effect, abilities, target, &mut report.on_effect());
    let is_missing = effect.groups.iter().any(|group| group.effect.is_some());
    report.on_effect().dropped_if(is_missing, "groups.effect", "the nested effect's file could not be read");
    let effect = &choreography::enabled_part(effect);
    let mut flat = flatten(effect, report);
    // What is simulated, to fit simple motion to.
    let mut watched = if choreography::needs_its_groups(effect) { effect.clone() } else { flat.clone() };
    let space = if abilities.has_3d { effect.space } else { Space::Flat };
    if space != effect.space {
        let detail = format!(
            "the effect is seen from the front with no perspective, at {PIXELS_PER_METRE} pixels a metre"
        );
        report.on_effect().approximated("space", detail);
        for effect in [&mut flat, &mut watched] {
            Scale::size(PIXELS_PER_METRE).apply_to_effect(effect);
        }
    }
    report.on_effect().approximated_if(
        effect.exposure != 1.0,
        "exposure",
        "the exposure is multiplied into each emitter's intensity",
    );

    let (mut layers, mut bytes) = (Vec::new(), 0);
    for (index, original) in flat.emitters.iter().enumerate() {
        let notes = &mut report.on(&original.name);
        let mut emitter = original.clone();
        emitter.intensity = emitter.intensity.scaled(effect.exposure);
        choreography::simplify_curves(&mut emitter, notes);
        choreography::report(&watched, &watched.emitters[index], notes);
        let is_directed = choreography::is_directed(&watched, &watched.emitters[index]);
        let mut lacking = unsupported_motion(&watched, &watched.emitters[index], &emitter, abilities);
        lacking.extend((space != effect.space).then_some("space"));
        let launch = if lacking.is_empty() && !is_directed {
            Launch::of(&emitter, space, &effect.textures, images, notes)?
        } else {
            for field in lacking.iter().filter(|&&field| field != "space") {
                notes.approximated(field, "it is replaced by simpler motion, fitted to the simulation");
            }
            fit::fit_motion(&watched, index, images, abilities.drag, space, &mut emitter, notes)?
        };
        emitter.angle = if launch.is_relative { Range::new(0.0, 360.0) } else { launch.angle };
        births(&mut emitter, abilities, notes);
        if !emitter.children.is_empty() {
            notes.approximated(
                "children",
                "each sub-emitter plays independently, roughly where and when its particles would appear",
            );
        }
        let sprite = appearance::lower(&mut emitter, images, abilities, space, notes)?;
        bytes += sprite.bytes();
        pixels::check_total(bytes)?;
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

/// The fields that move an emitter's particles in ways that the target cannot. `original` is the effect's own, of
/// which `emitter` is a folded copy.
fn unsupported_motion(
    effect: &Effect,
    original: &Emitter,
    emitter: &Emitter,
    abilities: &Abilities,
) -> Vec<&'static str> {
    let reaches = |is_enabled: bool, list: &Option<Vec<String>>, group: &Option<String>| {
        is_enabled && effect.acts_on(list.as_deref(), group.as_deref(), original)
    };
    let added = emitter.velocity.as_ref();
    let never_supported = [
        ("children", effect.is_sub_emitter(&emitter.name)),
        ("pattern", emitter.pattern.is_some()),
        ("body", emitter.body.is_some()),
        ("forces", effect.forces.iter().any(|force| reaches(force.enabled, &force.affects, &force.group))),
        (
            "colliders",
            effect
                .colliders
                .iter()
                .any(|collider| reaches(collider.enabled, &collider.affects, &collider.group)),
        ),
        ("kill_bounds", effect.kill_bounds.is_some()),
        ("groups.kill_bounds", effect.groups_of(original).any(|group| group.kill_bounds.is_some())),
        ("deceleration", !emitter.deceleration.is_zero()),
        ("speed_limit", emitter.speed_limit.is_some()),
        ("flow", emitter.flow.is_some()),
        ("velocity", added.is_some_and(|added| !added.radial.is_zero() || !added.orbital.is_zero())),
    ];
    let own = Motion::used_by(emitter).filter(|&(motion, _)| !(abilities.moves)(motion, emitter));
    own.map(|(_, field)| field)
        .chain(never_supported.into_iter().filter(|field| field.1).map(|field| field.0))
        .collect()
}

fn births(emitter: &mut Emitter, abilities: &Abilities, notes: &mut Notes<'_>) {
    let handles = |field: &str| abilities.also_handles.split(' ').any(|known| known == field);
    let emission = &mut emitter.emission;
    if emission.per_distance > 0.0 && !handles("emission.per_distance") {
        let detail = format!("it becomes a rate, as if the effect moved {DEFAULT_SPEED} pixels a second");
        notes.approximated("emission.per_distance", detail);
        emission.rate = Track::fixed(
            emission.rate.mean_at(0.5) + std::mem::take(&mut emission.per_distance) * DEFAULT_SPEED,
        );
    }
    if let Some(scale) = emission.life_scale.take_if(|_| !handles("emission.life_scale")) {
        notes.approximated("emission.life_scale", "every lifetime is multiplied by the curve's average");
        emitter.life = emitter.life.map(|life| (life * curve::mean(|t| scale.at(t))).max(0.001));
    }
    if emitter.capacity.is_some() && !handles("capacity") {
        notes.approximated("capacity", "emission is reduced to keep about that many particles alive");
        schedule::throttle(emitter);
        emitter.capacity = None;
    }
}

fn split_colors(layer: Layer, notes: &mut Notes<'_>) -> Vec<Layer> {
    let count = profile::picks(&layer.emitter.color).min(MAX_COLORS);
    if count == 1 {
        return vec![layer];
    }
    notes.approximated("color", "each colour in the list gets its own emitter");
    let part = |index: usize| {
        let (mut part, share) = (layer.clone(), 1.0 / count as f64);
        let colors = profile::gradient_for_draw(&layer.emitter.color, (index as f64 + 0.5) * share);
        let emitter = &mut part.emitter;
        emitter.color = ColorTrack::from(&colors);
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
