//! What both nodes do: play an effect in a world of their own, and draw it.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use godot::classes::Engine;
use godot::prelude::*;
use sparkloom_core::{EffectId, EventKind, InstanceId, Plan, Spawn, World, limits};

use crate::colliders::{self, Colliders, Contact};
use crate::effect::{POLL_INTERVAL, SparkloomEffect};
use crate::inputs::{Declared, Inputs};
use crate::motion::Motion;
use crate::painter::Painter;
use crate::placement::{Placement, Spatial, inverse};

/// The most that one frame plays, in real seconds, so that a hitch is not followed by another.
const LONGEST_FRAME: f64 = 0.1;
/// A one-shot of an endless effect emits for at least this many seconds.
const SHORTEST_SHOT: f64 = 1.0;

/// A node's properties, as far as they steer its playback.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub(crate) one_shot: bool,
    pub(crate) speed_scale: f64,
    pub(crate) preprocess: f64,
    pub(crate) fixed_seed: Option<u32>,
    pub(crate) local_coords: bool,
    pub(crate) glows: bool,
    pub(crate) layers: u32,
    pub(crate) colliders: &'a Array<NodePath>,
    pub(crate) contact: Contact,
}

/// What a frame has for the node to announce. Places and velocities are in Godot's world.
pub(crate) enum Notice {
    /// The effect, or what is wrong with its file, has changed.
    Reloaded,
    Cue(String, Vector3),
    Hit(Vector3, Vector3),
    Finished,
}

#[derive(Default)]
pub(crate) struct Playback {
    pub(crate) inputs: Inputs,
    /// It turns off by itself once a one-shot is over.
    is_emitting: bool,
    /// Whether it has been started, and has not yet said that it has finished.
    is_unfinished: bool,
    effect: Option<Gd<SparkloomEffect>>,
    /// The reading of the effect's file that is played; 0 for none.
    version: u64,
    /// Reaching the resource takes a lock, which is too slow for each frame of a crowd.
    next_poll: Option<Instant>,
    world: World,
    loaded: Option<(EffectId, Plan)>,
    /// Oldest first. Those before the one that emits are playing out.
    instances: Vec<InstanceId>,
    emitting: Option<InstanceId>,
    /// The seed that the next instance takes, and the one that the latest took.
    kept_seed: Option<u32>,
    seed: u32,
    colliders: Colliders,
    motion: Motion,
    placement: Option<Placement>,
    /// With whether it glows.
    painter: Option<(Option<Painter>, bool)>,
}

impl Playback {
    pub(crate) fn new() -> Self {
        Self { is_emitting: true, ..Self::default() }
    }

    pub(crate) fn effect(&self) -> Option<Gd<SparkloomEffect>> {
        self.effect.clone()
    }

    pub(crate) fn set_effect(&mut self, effect: Option<Gd<SparkloomEffect>>) {
        let inputs = std::mem::take(&mut self.inputs);
        *self = Self {
            effect,
            inputs,
            is_emitting: self.is_emitting,
            is_unfinished: self.is_unfinished,
            ..Self::default()
        };
    }

    pub(crate) fn is_emitting(&self) -> bool {
        self.is_emitting
    }

    pub(crate) fn set_emitting(&mut self, is_emitting: bool) {
        self.is_emitting = is_emitting;
        self.is_unfinished |= is_emitting;
        if let Some(player) = self.emitting.take_if(|_| !is_emitting).and_then(|id| self.world.get_mut(id)) {
            player.stop();
        }
    }

    /// Removes every particle. If it is emitting, it starts again in the next frame.
    pub(crate) fn clear(&mut self, keeps_seed: bool) {
        self.kept_seed = keeps_seed.then_some(self.seed);
        self.emitting = None;
        for id in self.instances.drain(..) {
            self.world.remove(id);
        }
    }

    /// Its canvas or its 3D world may be another when it comes back.
    pub(crate) fn leave_tree(&mut self) {
        (self.painter, self.placement, self.motion) = Default::default();
    }

    pub(crate) fn particle_count(&self) -> usize {
        self.instances.iter().filter_map(|&id| self.world.get(id)).map(sparkloom_core::Player::count).sum()
    }

    /// Lets `work` see what the effect's file declares of its inputs.
    pub(crate) fn with_inputs<T>(
        effect: Option<&Gd<SparkloomEffect>>,
        node: &Spatial,
        work: impl FnOnce(&Declared<'_>) -> T,
    ) -> T {
        let plan = effect.and_then(|effect| effect.bind().plan().cloned());
        let placed = plan.as_ref().filter(|_| node.node().is_inside_tree());
        let placement =
            placed.and_then(|plan| Placement::new(node, node.global_transform(), plan.effect().space, true));
        let world_from_effect =
            placement.map_or(Transform3D::IDENTITY, |placement| placement.world_from_effect);
        work(&Declared {
            inputs: plan.as_ref().map_or(&[], |plan| &plan.effect().inputs),
            node,
            world_from_effect,
        })
    }

    pub(crate) fn problems(&self, node: &Spatial, colliders: &Array<NodePath>) -> Vec<String> {
        let Some(mut effect) = self.effect() else {
            return vec!["It has no effect. Drop an effect's JSON file on its Effect property.".to_owned()];
        };
        let mut effect = effect.bind_mut();
        let mut problems = effect.problems().to_vec();
        problems.extend(
            effect
                .drawing(node.is_3d())
                .into_iter()
                .flat_map(|drawing| drawing.borrow().shortfalls().to_vec()),
        );
        problems.extend(
            node.node().is_inside_tree().then(|| colliders::problems(node, colliders)).into_iter().flatten(),
        );
        problems
    }

    /// Plays and draws one frame.
    pub(crate) fn process(&mut self, node: &Spatial, seconds: f64, settings: &Settings<'_>) -> Vec<Notice> {
        let mut notices = Vec::new();
        self.reload(&mut notices);
        if let Some((effect, plan)) = self.loaded.clone() {
            self.play(node, (effect, &plan), seconds, settings, &mut notices);
        } else if settings.one_shot && (self.effect.is_some() || self.is_unfinished) && self.is_emitting {
            // Or whoever waits for a one-shot of a broken file would wait for ever.
            (self.is_emitting, self.is_unfinished) = (Engine::singleton().is_editor_hint(), true);
        }
        if self.instances.is_empty() && !self.is_emitting && std::mem::take(&mut self.is_unfinished) {
            notices.push(Notice::Finished);
        }
        notices
    }

    fn play(
        &mut self,
        node: &Spatial,
        (effect, plan): (EffectId, &Plan),
        seconds: f64,
        settings: &Settings<'_>,
        notices: &mut Vec<Notice>,
    ) {
        let mut global = node.global_transform();
        if self.instances.is_empty() {
            self.motion = Motion::default();
        }
        global.origin = self.motion.follow(node, global.origin, seconds);
        let placement = Placement::new(node, global, plan.effect().space, settings.local_coords);
        if let Some(placement) = placement {
            self.steer(node, (effect, plan), placement, settings);
        }
        let time_scale = if seconds > LONGEST_FRAME { Engine::singleton().get_time_scale() } else { 1.0 };
        self.world.set_longest_frame(LONGEST_FRAME * time_scale.max(1.0));
        self.world.update(seconds);
        self.collect_events(plan, settings.one_shot, notices);
        self.draw(node, placement.is_some(), settings);
    }

    fn reload(&mut self, notices: &mut Vec<Notice>) {
        let is_due = self.next_poll.is_none_or(|time| Instant::now() >= time);
        let Some(effect) = self.effect.as_mut().filter(|_| is_due) else { return };
        self.next_poll = Some(Instant::now() + POLL_INTERVAL);
        let mut effect = effect.bind_mut();
        let version = effect.poll();
        if std::mem::replace(&mut self.version, version) == version {
            return;
        }
        notices.push(Notice::Reloaded);
        let Some(plan) = effect.plan().cloned() else { return };
        drop(effect);
        let same_space = self.loaded.take().filter(|(_, old)| old.effect().space == plan.effect().space);
        let id = if let Some((id, _)) = same_space {
            self.world.replace(id, plan.clone());
            id
        } else {
            self.clear(false);
            (self.world, self.colliders) = Default::default();
            self.world.add(plan.clone())
        };
        (self.loaded, self.painter) = (Some((id, plan)), None);
    }

    /// Tells the world all that the node says, and starts an instance if one is due.
    fn steer(
        &mut self,
        node: &Spatial,
        (effect, plan): (EffectId, &Plan),
        placement: Placement,
        settings: &Settings<'_>,
    ) {
        let earlier = self.placement.replace(placement);
        if earlier.is_some_and(|earlier| earlier.is_local != placement.is_local) {
            self.clear(true);
        }
        let simulation_from_world = inverse(placement.world_from_simulation).unwrap_or(Transform3D::IDENTITY);
        let (shapes, space) = ((node, settings.colliders), plan.effect().space);
        self.colliders.follow(&mut self.world, shapes, (settings.contact, space), simulation_from_world);
        let starts = self.is_emitting && self.emitting.is_none();
        if starts {
            let any_seed = || RandomState::new().hash_one(()) as u32;
            self.seed = settings.fixed_seed.or(self.kept_seed.take()).unwrap_or_else(any_seed);
            let spawn = Spawn { pose: placement.pose, seed: Some(self.seed), ..Spawn::default() };
            self.emitting = self.world.spawn_with(effect, &spawn);
            self.instances.extend(self.emitting);
            self.is_unfinished = true;
        }
        // Births and deaths come with the hits, and are not worth their cost to an effect that can have none.
        let can_hit = !(settings.colliders.is_empty() && plan.effect().colliders.is_empty());
        for &id in &self.instances {
            self.world.set_events(id, can_hit);
            let Some(player) = self.world.get_mut(id) else { continue };
            let is_new = starts && Some(id) == self.emitting;
            if player.is_mirrored() != placement.is_mirrored {
                player.set_mirrored(placement.is_mirrored);
            }
            // A flip is a jump, as it may turn the pose half round.
            if is_new || earlier.is_none_or(|earlier| earlier.is_mirrored != placement.is_mirrored) {
                player.teleport(placement.pose);
            } else if player.pose() != placement.pose {
                player.move_to(placement.pose);
            }
            self.inputs.apply(player, &plan.effect().inputs, node, simulation_from_world);
            // Any advance would pass over the cues at time 0.
            if is_new && settings.preprocess > 0.0 {
                player.advance_to(settings.preprocess.min(limits::PREWARM_SECONDS));
            }
            player.set_speed(settings.speed_scale);
            // Standing still, it would not follow its node unless it is paused.
            player.set_paused(settings.speed_scale <= 0.0);
            let is_shot_over =
                player.time() >= plan.longest_chain().max(SHORTEST_SHOT) && plan.length().is_none();
            if settings.one_shot && is_shot_over && Some(id) == self.emitting {
                player.stop();
            }
        }
    }

    fn collect_events(&mut self, plan: &Plan, one_shot: bool, notices: &mut Vec<Notice>) {
        let to_world =
            self.placement.map_or(Transform3D::IDENTITY, |placement| placement.world_from_simulation);
        for event in self.world.events() {
            let position = || to_world * Vector3::from_array(event.position);
            match (event.kind, event.cue) {
                (EventKind::Hit, _) => notices
                    .push(Notice::Hit(position(), to_world.basis * Vector3::from_array(event.velocity))),
                (EventKind::Cue, Some(cue)) => {
                    notices.extend(
                        plan.effect().cues.get(cue).map(|cue| Notice::Cue(cue.name.clone(), position())),
                    );
                }
                (EventKind::Finish, _) => {
                    self.instances.retain(|&id| id != event.instance);
                    // In the editor a one-shot plays again, or the scene would be saved with it off.
                    if self.emitting.take_if(|id| *id == event.instance).is_some() && one_shot {
                        self.is_emitting = Engine::singleton().is_editor_hint();
                    }
                }
                _ => {}
            }
        }
    }

    fn draw(&mut self, node: &Spatial, has_size: bool, settings: &Settings<'_>) {
        let Some((effect, placement)) = self.effect.as_mut().zip(self.placement) else { return };
        if !node.is_visible() {
            return;
        }
        self.painter.take_if(|(_, glows)| *glows != settings.glows);
        let new = || {
            let drawing = effect.bind_mut().drawing(node.is_3d());
            (drawing.and_then(|drawing| Painter::new(node, drawing, settings.glows)), settings.glows)
        };
        let (Some(painter), _) = self.painter.get_or_insert_with(new) else { return };
        painter.follow(node, &placement, settings.layers);
        let players = self.instances.iter().filter_map(|&id| self.world.get(id));
        painter.draw(node, &players.filter(|_| has_size));
    }
}
