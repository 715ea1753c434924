//! Particles that give birth to others: Godot 4's sub-emitters, and Godot 3's groups of slots that share one path.

use std::collections::BTreeMap;

use sparkloom_core::model::{
    Child, ColorTrack, Emission, Emitter, KeyValue, Range, Rgb, SubEffectFacing, Track, Trigger, unused_name,
};
use sparkloom_core::{Effect, limits};

use super::Scene;
use super::curves::{self, Ramp};
use super::emission::Cycle;
use super::system::{System, steps_per_second};
use crate::Report;
use crate::import::hierarchy::{Frame, Span, add_keys, keyed};
use crate::import::{colors, tracks};
use crate::report::Notes;

/// The link from each parent node to its sub-emitter's node. It does not name its emitter yet.
pub(super) fn sub_emitters(
    scene: &Scene<'_>,
    nodes: &[usize],
    report: &mut Report,
) -> BTreeMap<usize, (usize, Child)> {
    let mut links = BTreeMap::<usize, (usize, Child)>::new();
    for &node in nodes {
        let settings = scene.tree.settings(node);
        let path = settings.get("sub_emitter").text();
        let Ok(Some(process)) = scene.loader.open(settings.get("process_material")) else { continue };
        let count = |key: &str| process.number(&format!("sub_emitter_amount_at_{key}"), 1.0).into();
        let speed = settings.number("speed_scale", 1.0).max(0.001);
        let link = match process.whole("sub_emitter_mode", 0) {
            _ if path.is_empty() => continue,
            1 => {
                // It gives at most one birth a step.
                let steps = steps_per_second(settings);
                let rate = (process.number("sub_emitter_frequency", 4.0) * speed).min(steps).into();
                Child { on: Trigger::Life, rate, ..Child::default() }
            }
            2 => Child { on: Trigger::Death, count: count("end"), ..Child::default() },
            3 => Child { on: Trigger::Hit, count: count("collision"), ..Child::default() },
            4 => Child { on: Trigger::Birth, count: count("start"), ..Child::default() },
            _ => continue,
        };
        let next = |&node: &usize| links.get(&node).map(|link| link.0);
        let child = scene.tree.find(node, path).filter(|child| nodes.contains(child));
        let below: Vec<_> = std::iter::successors(child, next).take(limits::DEPTH).collect();
        let Some(child) = child.filter(|_| !below.contains(&node) && below.len() < limits::DEPTH) else {
            let name = &scene.tree.nodes[node].name;
            report
                .on_effect()
                .dropped("sub_emitter", format!("the sub-emitter of {name:?} is missing, or forms a cycle"));
            continue;
        };
        let inherit_velocity = f64::from(process.is_on("sub_emitter_keep_velocity", false));
        links.insert(node, (child, Child { inherit_velocity, ..link }));
    }
    links
}

/// How many slots of a Godot 3 node share each path, if that shows.
pub(super) fn trail_divisor(system: &System<'_>, cycle: Cycle) -> Option<f64> {
    let divisor = system.process.number("trail_divisor", 1.0).floor().min(cycle.births);
    (divisor > 1.0).then_some(divisor)
}

/// Particles that take one path one after another are seen in the same places as marks that the first of them leaves
/// behind it. So `leader` becomes unseen, and this gives the emitter of the marks, in a group that rides on it.
pub(super) fn marks(
    system: &System<'_>,
    gap: f64,
    divisor: f64,
    leader: &mut Emitter,
    effect: &mut Effect,
    notes: &mut Notes<'_>,
) -> Emitter {
    let gap = gap.max(0.001);
    let span = Span { seconds: leader.life.mean(), loops: false };
    let peak = crate::curve::moments().map(|t| leader.size.mean_at(t)).fold(1e-9, f64::max);
    let (size, alpha, color) =
        (tracks::scaled(&leader.size, peak.recip()), leader.alpha.clone(), leader.color.mean());
    let is_color_random = leader.second_color.is_some() || leader.color != ColorTrack::from(&color);
    notes.approximated_if(is_color_random, "trail_divisor", "every trail has the same colours");
    let group = Frame::default().sub_effect(effect, &format!("{} trail", leader.name)).group;

    // A mark is as old as the share of its trail that has passed it.
    let (process, loader) = (&system.process, system.scene.loader);
    let widest = Range::fixed(leader.size.start.max() / leader.size.start.mean().max(1e-9) * peak);
    let mut marks = Emitter {
        name: unused_name(&format!("{} marks", leader.name), |name| effect.emitter_index(name).is_some()),
        group: group.clone(),
        emission: Emission { rate: Track::fixed(gap.recip()), ..Emission::default() },
        life: (divisor * gap).into(),
        size: curves::curve(loader, process, "trail_size_modifier")
            .map_or(widest.into(), |curve| curve.times(widest)),
        hue: leader.hue.clone(),
        look: leader.look.clone(),
        ..Emitter::default()
    };
    let ramp = Ramp::under(loader, process, "trail_color_modifier");
    colors::paint(
        &mut marks,
        &[],
        |_, t| ramp.as_ref().map_or(glam::DVec4::ONE, |ramp| ramp.at(t)),
        "trail_color_modifier",
        notes,
    );
    marks.intensity = Track::fixed(tracks::mean(&leader.intensity));
    let fields = [
        keyed("size", span, |t| KeyValue::Number(size.mean_at(t).max(0.0))),
        keyed("alpha", span, |t| KeyValue::Number(alpha.mean_at(t))),
        keyed("color", span, |t| KeyValue::Color(color.at(t))),
    ];
    // What never changes has no keys, and goes into the marks themselves.
    if fields[1].is_none() {
        marks.alpha = tracks::scaled(&marks.alpha, alpha.mean_at(0.0));
    }
    if fields[2].is_none() {
        marks.color.keys.iter_mut().flat_map(|key| key.1.colors_mut()).for_each(|own| {
            *own = Rgb::from_unit(
                [0, 1, 2].map(|channel| own.to_unit()[channel] * color.at(0.0).to_unit()[channel]),
            );
        });
    }
    add_keys(&mut marks.animate, span, fields);

    let plain = Emitter::default();
    (leader.size, leader.height, leader.alpha) = (leader.size.start.into(), None, Track::fixed(0.0));
    (leader.color, leader.second_color, leader.hue, leader.intensity, leader.look) =
        (plain.color, None, plain.hue, plain.intensity, plain.look);
    let turn = Some(SubEffectFacing::Rotation);
    leader.children.push(Child {
        on: Trigger::Birth,
        group,
        attach: true,
        turn,
        inherit_scale: true,
        ..Child::default()
    });
    marks
}
