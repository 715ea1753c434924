//! One prefab as one effect: its hierarchy as groups, and each particle system as an emitter.

use std::collections::{BTreeMap, BTreeSet};

use glam::DQuat;
use sparkloom_core::model::{Child, ColorSpace, Emitter, Space, Trigger};
use sparkloom_core::transform::Scale;
use sparkloom_core::{Effect, limits};

use super::assets::Assets;
use super::links::{self, Link};
use super::look::{self, LookImporter};
use super::nesting::{Expander, Objects};
use super::system::{System, module};
use super::tree::{self, Node};
use super::yaml::{Object, Read};
use super::{collision, emission, motion, shape};
use crate::Report;
use crate::error::{Parsed, fault};
use crate::import::hierarchy::{Frame, part_name};
use crate::import::{Draft, InputFile, looks, parts};
use crate::report::Notes;

const LIGHT: u32 = 108;
/// The classes that draw something by themselves, or that change how particles look, and their names.
const DRAWN: [(u32, &str); 5] = [
    (23, "MeshRenderer"),
    (96, "TrailRenderer"),
    (120, "LineRenderer"),
    (137, "SkinnedMeshRenderer"),
    (212, "SpriteRenderer"),
];
const UNREAD: [(u32, &str); 3] = [(95, "Animator"), (111, "Animation"), (2_083_052_967, "VisualEffect")];

/// `None` if it has no particles. `remarks` takes what is no loss.
pub(super) fn convert(
    name: &str,
    objects: &[Object],
    assets: &Assets<'_>,
    source: &mut InputFile<'_>,
    remarks: &mut Vec<String>,
) -> Parsed<Option<Draft>> {
    let mut expander = Expander { assets, unread: Vec::new() };
    let objects = expander.expand(objects, 0)?;
    let nodes = tree::nodes(&objects)?;
    let all: Vec<_> = (0..nodes.len()).filter(|&index| nodes[index].system.is_some()).collect();
    if all.len() > limits::EMITTERS {
        fault!("it has {} particle systems; the limit is {}", all.len(), limits::EMITTERS);
    }
    let mut draft = Draft::new(name, Vec::new(), Report::default());
    let Draft { effect, report, .. } = &mut draft;
    let links = links::among(&all, &nodes, &mut report.on_effect());
    let systems = shown(&all, &nodes, &links);
    assets.budget.spend(0)?;
    if systems.is_empty() {
        remarks.extend(expander.unread);
        remarks
            .extend(count(&objects, UNREAD[2].0).map(|_| "a Visual Effect Graph cannot be read".to_owned()));
        return Ok(None);
    }
    effect.space = Space::Deep;
    effect.color_space = assets.is_gamma().then_some(ColorSpace::Srgb);
    for cause in expander.unread {
        report.on_effect().dropped("m_SourcePrefab", cause);
    }
    let prefab = Prefab { assets, nodes: &nodes, links: &links };
    prefab.add_systems(&systems, effect, report, source);
    report_others(&objects, effect, &mut report.on_effect(), remarks);
    if effect
        .emitters
        .iter()
        .any(|own| own.emission.per_distance > 0.0 && own.emission.rate.is_zero() && !effect.has_parents(own))
    {
        remarks
            .push("some of its particles spawn by distance, and show only while the effect moves".to_owned());
    }
    // A file that was left unread for want of budget must not pass for a small loss.
    assets.budget.spend(0)?;
    Ok(Some(draft))
}

/// The systems that make a difference, in the order that they are drawn. Many are there only to hold others.
fn shown(all: &[usize], nodes: &[Node<'_>], links: &[Link]) -> Vec<usize> {
    let body = |index: usize| nodes[index].system.map_or(&serde_json::Value::Null, |system| &system.body);
    let is_seen = |&index: &usize| {
        let renderer = nodes[index].renderer;
        let has_trails = module(body(index), "Trail").is_some() && renderer["m_Enabled"].is_on(false);
        look::draws_particles(renderer)
            || has_trails
            || module(body(index), "Lights").is_some()
            || links.iter().any(|link| link.parent == index)
    };
    let mut systems: Vec<_> = all.iter().copied().filter(is_seen).collect();
    let holders: BTreeSet<_> = all.iter().flat_map(|&index| lineage(nodes, index).skip(1)).collect();
    if systems.iter().any(|&index| emits(&nodes[index])) {
        systems.retain(|index| emits(&nodes[*index]) || !holders.contains(index));
    }
    let order = |index: usize| {
        let number = |key: &str| nodes[index].renderer[key].number(0.0);
        [number("m_SortingLayer"), number("m_SortingOrder"), 0.0 - number("m_SortingFudge")]
    };
    systems.sort_by(|&a, &b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    systems
}

/// Whether a node's system emits by itself, and not only when a script makes it.
fn emits(node: &Node<'_>) -> bool {
    node.system.is_some_and(|system| !emission::is_empty(&emission::written(&system.body)))
}

/// A node, and then its ancestors.
fn lineage(nodes: &[Node<'_>], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| nodes[index].parent)
}

struct Prefab<'a> {
    assets: &'a Assets<'a>,
    nodes: &'a [Node<'a>],
    links: &'a [Link],
}

impl Prefab<'_> {
    fn add_systems(
        &self,
        systems: &[usize],
        effect: &mut Effect,
        report: &mut Report,
        source: &mut InputFile<'_>,
    ) {
        let links: Vec<_> = self
            .links
            .iter()
            .filter(|link| systems.contains(&link.parent) && systems.contains(&link.child))
            .collect();
        let parent_link = |index: usize| links.iter().copied().find(|link| link.child == index);
        let frames =
            self.frames(systems.iter().copied().filter(|&index| parent_link(index).is_none()), effect);
        // What waits for a script is switched off, unless nothing else would show.
        let readiness = |index: usize| (emits(&self.nodes[index]), self.nodes[index].is_active);
        let readiest = systems.iter().map(|&index| readiness(index)).max();
        // For each system: its emitter, the group that links play, and whether it has anything to hit.
        let mut added = BTreeMap::new();
        for &index in systems {
            let node = &self.nodes[index];
            let name = effect.unused_emitter_name(&part_name(node.name));
            let frame = frames.get(&index).filter(|_| parent_link(index).is_none()).cloned();
            let frame = frame.unwrap_or_else(|| Frame::default().sub_effect(effect, &name));
            let notes = &mut report.on(&name);
            let emitter = Emitter { name, enabled: Some(readiness(index)) == readiest, ..Emitter::default() };
            let can_hit = self.add(node, emitter, (&frame, parent_link(index)), effect, source, notes);
            added.insert(index, (effect.emitters.len() - 1, frame.group, can_hit));
        }
        for link in links {
            let ((parent, _, can_hit), (child, group, _)) = (&added[&link.parent], &added[&link.child]);
            let notes = &mut report.on(&effect.emitters[*parent].name);
            notes.dropped_if(
                link.inherits_more,
                "subEmitters",
                "a sub-emitter does not inherit rotation, lifetime or duration from its parent",
            );
            notes.approximated_if(
                link.settings.inherit_scale,
                "subEmitters",
                "a sub-emitter keeps its own size, and is scaled down for smaller parents",
            );
            let is_never = link.settings.on == Trigger::Hit && !can_hit;
            notes.approximated_if(
                is_never,
                "subEmitters",
                "with nothing to hit, a sub-emitter plays when its parent dies",
            );
            // Unity stops a sub-emitter with its parent, and a group that is not attached must end by itself.
            let life = effect.emitters[*parent].life.max();
            let emission = &mut effect.emitters[*child].emission;
            if !link.settings.attach && (emission.r#loop || emission.duration.is_none()) {
                (emission.duration, emission.r#loop) = (emission.duration.or(Some(life)), false);
            } else if link.settings.attach && !emission.r#loop && emission.rate.is_steady() {
                emission.duration = emission.duration.map(|duration| duration.min(life));
                let end = emission.duration.unwrap_or(f64::INFINITY);
                emission.bursts.retain(|burst| burst.time <= end);
            }
            let on = if is_never { Trigger::Death } else { link.settings.on };
            effect.emitters[*parent].children.push(Child {
                on,
                group: group.clone(),
                ..link.settings.clone()
            });
        }
    }

    /// The frame of each of these nodes. Their ancestors become groups.
    fn frames(&self, systems: impl Iterator<Item = usize>, effect: &mut Effect) -> BTreeMap<usize, Frame> {
        let systems: BTreeSet<_> = systems.collect();
        let holders: BTreeSet<_> =
            systems.iter().flat_map(|&index| lineage(self.nodes, index).skip(1)).collect();
        let mut frames = BTreeMap::<usize, Frame>::new();
        for &index in systems.union(&holders) {
            let node = &self.nodes[index];
            let frame =
                node.parent.map_or_else(Frame::default, |parent| frames[&parent].clone()).then(node.local);
            let is_group = holders.contains(&index) && node.parent.is_some();
            frames.insert(index, if is_group { frame.grouped(effect, node.name) } else { frame });
        }
        frames
    }

    /// Adds a node's system to the effect, and says whether its particles have anything to hit.
    fn add(
        &self,
        node: &Node<'_>,
        mut emitter: Emitter,
        (frame, parent_link): (&Frame, Option<&Link>),
        effect: &mut Effect,
        source: &mut InputFile<'_>,
        notes: &mut Notes<'_>,
    ) -> bool {
        let Some(Object { body, .. }) = node.system else { return false };
        let system = &System::new(body, node, self.assets);
        let mut frame = frame.clone();
        frame.group_from_node = shape::transform(system, frame.group_from_node.translation);
        let group: DQuat = frame.place(effect, &mut emitter).rotation;

        emitter.life = system
            .at_birth("startLifetime", 5.0, "life", &mut emitter)
            .map(|life| life.clamp(0.001, limits::SECONDS));
        motion::apply(system, group, &mut emitter, notes);
        // A sub-emitter's particles do not ride on their parent.
        emitter.follow &= parent_link.is_none();
        emission::apply(system, parent_link.map(|link| link.settings.on), &mut emitter, notes);
        shape::apply(system, &mut emitter, &mut source.models, notes);
        let pace = Some(body["simulationSpeed"].number(body["speed"].number(1.0)))
            .filter(|&pace| pace >= 0.001)
            .unwrap_or(1.0);
        let mut noise = motion::noise(system, notes);
        let keyed_before = emitter.animate.fields.len();
        let delay = emitter.emission.delay - emitter.emission.prewarm;
        parts::retime(Scale::time(pace.recip()), &mut emitter, noise.as_mut());
        LookImporter { system, group, pace, emitter: &mut emitter, source, notes }.import();
        // The keys that came with the look are still in the system's own seconds.
        emitter.animate.fields[keyed_before..]
            .iter_mut()
            .flat_map(|field| &mut field.keys)
            .for_each(|key| key.time /= pace);
        emitter.animate.delay = if emitter.animate.is_empty() { 0.0 } else { delay / pace };

        let is_full = noise.is_some_and(|force| {
            !parts::share(&mut effect.forces, force, &emitter.name, |own| &mut own.affects)
        });
        notes.dropped_if(is_full, "NoiseModule", parts::FULL);
        if system.module("Lights").is_some() {
            looks::glow_for_light(effect, "LightsModule", notes);
        }
        let can_hit = collision::apply(system, self.nodes, &mut emitter, effect, notes);
        effect.emitters.push(emitter);
        can_hit
    }
}

fn count(objects: &Objects, class: u32) -> Option<usize> {
    Some(objects.values().filter(|object| object.class == class).count()).filter(|&count| count > 0)
}

/// Says what the prefab has beside its particles.
fn report_others(objects: &Objects, effect: &mut Effect, notes: &mut Notes<'_>, remarks: &mut Vec<String>) {
    if count(objects, LIGHT).is_some() {
        looks::glow_for_light(effect, "Light", notes);
    }
    for (class, name) in UNREAD {
        notes.dropped_if(count(objects, class).is_some(), name, "this component is not imported");
    }
    let drawn: Vec<_> = DRAWN
        .iter()
        .filter_map(|&(class, name)| Some(format!("{} {name}", count(objects, class)?)))
        .collect();
    if !drawn.is_empty() {
        remarks.push(format!(
            "only the prefab's particles are imported, not its other components: {}",
            drawn.join(", ")
        ));
    }
}
