//! Many effects playing in a game.

mod budget;
mod event;
#[cfg(all(feature = "files", feature = "images"))]
mod files;
mod fixtures;
mod handle;

pub use budget::Budget;
pub use event::{Event, EventKind, ParticleId};
pub use handle::{ColliderId, EffectId, ForceId, InstanceId};

use crate::growth::Growth;
use crate::machine::Machine;
use crate::random::derive;
use crate::show::{Layer, Snapshot};
use crate::sim::{Allowance, EmitterState, Outside, Scratch, prefetch_all};
use crate::time::{NEVER, flicks};
use crate::{DrawList, Particle, Plan, Player, Pose};
use handle::Slots;

/// After a reload an endless instance goes on from no later than this, or its warm-up, which bounds the work.
const LATEST_RELOAD_SECONDS: f64 = 10.0;

/// How to start an instance.
///
/// Build it with `..Default::default()`: later releases add fields.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spawn {
    /// Where it stands.
    pub pose: Pose,
    /// Replaces the effect's seed. Absent, each instance is different.
    pub seed: Option<u32>,
    /// Over budget, higher priorities get their births first.
    pub priority: i32,
    /// Whether its particles' births, hits and deaths are [`Event`]s.
    pub events: bool,
    /// Whether it stays after it has finished, to be burst again or to emit by hand, until it is removed.
    pub keep: bool,
    #[doc(hidden)]
    pub growth: Growth,
}

struct Instance {
    player: Player,
    effect: EffectId,
    priority: i32,
    has_events: bool,
    is_kept: bool,
    /// Whether its finish has been reported.
    has_finished: bool,
}

struct Shelf {
    plan: Plan,
    /// Oldest first.
    playing: Vec<InstanceId>,
    /// Finished players, whose memory the next instances take over.
    spare: Vec<Player>,
    has_changed: bool,
    #[cfg(all(feature = "files", feature = "images"))]
    source: Option<files::Source>,
}

/// Every effect that is playing in a game. Once its pools have grown to their needs, it allocates nothing.
///
/// ```
/// use sparkloom_core::{DrawList, Pose, World};
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../effects/fire.json");
///
/// let (mut world, mut list) = (World::new(), DrawList::default());
/// let fire = world.load(path)?;
/// world.spawn(fire, Pose::at([400.0, 300.0, 0.0]));
/// // Each frame:
/// world.update(1.0 / 60.0);
/// world.draw(&mut list);
/// assert!(!list.instances().is_empty());
/// # Ok::<(), sparkloom_core::Problem>(())
/// ```
pub struct World {
    effects: Slots<EffectId, Shelf>,
    instances: Slots<InstanceId, Instance>,
    scenery: fixtures::Scenery,
    governor: budget::Governor,
    events: Vec<Event>,
    /// To be reported by the next update.
    reloads: Vec<Event>,
    scratch: Scratch,
    machine: Machine,
    longest_frame: f64,
    spawned: u32,
    #[cfg(all(feature = "files", feature = "images"))]
    reloader: files::Reloader,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world, with no budget and at full quality.
    pub fn new() -> Self {
        Self {
            effects: Slots::default(),
            instances: Slots::default(),
            scenery: fixtures::Scenery::default(),
            governor: budget::Governor::default(),
            events: Vec::new(),
            reloads: Vec::new(),
            scratch: Scratch::default(),
            machine: Machine::new(),
            longest_frame: 0.1,
            spawned: 0,
            #[cfg(all(feature = "files", feature = "images"))]
            reloader: files::Reloader::default(),
        }
    }

    /// Adds an effect, to be spawned any number of times. Effects are drawn in the order they were added.
    pub fn add(&mut self, plan: Plan) -> EffectId {
        self.effects.append(Shelf {
            plan,
            playing: Vec::new(),
            spare: Vec::new(),
            has_changed: false,
            #[cfg(all(feature = "files", feature = "images"))]
            source: None,
        })
    }

    /// An effect's plan; `None` if it has been unloaded.
    pub fn plan(&self, effect: EffectId) -> Option<&Plan> {
        self.effects.get(effect).map(|shelf| &shelf.plan)
    }

    /// Changes an effect, also in the instances that are playing it.
    ///
    /// They keep their place, velocity, seed, inputs and time, but not particles emitted by hand.
    /// Those that have been stopped or killed finish as they were.
    pub fn replace(&mut self, effect: EffectId, plan: Plan) {
        let Some(shelf) = self.effects.get_mut(effect) else { return };
        let latest = plan.length().map_or(plan.warm_up().max(LATEST_RELOAD_SECONDS), |length| length + 1.0);
        for &id in &shelf.playing {
            if let Some(instance) =
                self.instances.get_mut(id).filter(|instance| !instance.player.state.is_stopped)
            {
                instance.player = instance.player.carried_over(&plan, latest);
                self.reloads.push(Event::of_instance(EventKind::Reload, id, effect, &instance.player));
            }
        }
        shelf.spare.clear();
        (shelf.plan, shelf.has_changed) = (plan, true);
    }

    /// Removes an effect and all of its instances.
    pub fn unload(&mut self, effect: EffectId) {
        for id in self.effects.remove(effect).into_iter().flat_map(|shelf| shelf.playing) {
            self.instances.remove(id);
        }
    }

    /// Starts an instance, which is removed when it has finished. `None` if the effect has been unloaded.
    pub fn spawn(&mut self, effect: EffectId, pose: Pose) -> Option<InstanceId> {
        self.spawn_with(effect, &Spawn { pose, ..Spawn::default() })
    }

    /// Starts an instance with options. `None` if the effect has been unloaded.
    pub fn spawn_with(&mut self, effect: EffectId, spawn: &Spawn) -> Option<InstanceId> {
        let shelf = self.effects.get_mut(effect)?;
        self.spawned = self.spawned.wrapping_add(1);
        let seed = spawn.seed.unwrap_or(derive(shelf.plan.effect().seed, self.spawned));
        let mut player = shelf.spare.pop().unwrap_or_else(|| Player::new(&shelf.plan));
        player.state.reset(&shelf.plan.0, seed);
        player.machine = self.machine.clone();
        player.teleport(spawn.pose);
        let (priority, has_events, is_kept) = (spawn.priority, spawn.events, spawn.keep);
        let id = self.instances.insert(Instance {
            player,
            effect,
            priority,
            has_events,
            is_kept,
            has_finished: false,
        });
        shelf.playing.push(id);
        Some(id)
    }

    /// An instance; `None` once it has finished or been removed.
    pub fn get(&self, instance: InstanceId) -> Option<&Player> {
        self.instances.get(instance).map(|instance| &instance.player)
    }

    /// An instance, to move, stop, tint and so on; `None` once it has finished or been removed.
    pub fn get_mut(&mut self, instance: InstanceId) -> Option<&mut Player> {
        self.instances.get_mut(instance).map(|instance| &mut instance.player)
    }

    /// Removes an instance at once, with no event. Gives whether it was there.
    pub fn remove(&mut self, id: InstanceId) -> bool {
        let Some(instance) = self.instances.remove(id) else { return false };
        if let Some(shelf) = self.effects.get_mut(instance.effect) {
            shelf.playing.retain(|&other| other != id);
            shelf.keep_spare(instance.player);
        }
        true
    }

    /// How many instances there are.
    pub fn instance_count(&self) -> usize {
        self.effects.values().map(|shelf| shelf.playing.len()).sum()
    }

    /// How many particles were alive after the latest tick: what a budget counts.
    pub fn particle_count(&self) -> usize {
        self.instances.values().map(|instance| instance.player.state.alive()).sum()
    }

    /// Sets the most seconds that one update plays, so that a hitch is not followed by another. It starts at 0.1.
    pub fn set_longest_frame(&mut self, seconds: f64) {
        self.longest_frame = seconds.max(0.0);
    }

    /// Shares the work on large emitters and crowds among this many threads, which it starts. The
    /// result is the same for any number.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.machine.set_threads(threads)?;
        for instance in self.instances.values_mut() {
            instance.player.machine = self.machine.clone();
        }
        Ok(())
    }

    /// Plays every instance on by a frame's seconds.
    pub fn update(&mut self, seconds: f64) {
        #[cfg(feature = "watch")]
        self.reload_changes();
        self.events.clear();
        self.events.append(&mut self.reloads);
        let step = flicks(seconds.max(0.0).min(self.longest_frame));
        let (fixtures, events, scratch) = (self.scenery.fixtures(), &mut self.events, &mut self.scratch);
        self.governor.share_out(
            &mut self.instances,
            step,
            |id, instance, allowance: Allowance, next: &[EmitterState]| {
                let mut outside = Outside {
                    fixtures,
                    allowance,
                    events: instance.has_events.then_some((id, instance.effect, &mut *events)),
                    next,
                };
                let player = &mut instance.player;
                player.play_in((player.state.time + step).min(NEVER), &mut (), scratch, &mut outside);
                let room = outside.allowance.room;
                if !std::mem::replace(&mut instance.has_finished, player.is_finished())
                    && instance.has_finished
                {
                    events.push(Event::of_instance(EventKind::Finish, id, instance.effect, player));
                }
                room
            },
        );
        if self.events.iter().any(|event| event.kind == EventKind::Finish) {
            self.retire_finished();
        }
    }

    fn retire_finished(&mut self) {
        for shelf in self.effects.values_mut() {
            let mut playing = std::mem::take(&mut shelf.playing);
            playing.retain(|&id| {
                let stays =
                    self.instances.get(id).is_some_and(|instance| instance.is_kept || !instance.has_finished);
                if !stays && let Some(instance) = self.instances.remove(id) {
                    shelf.keep_spare(instance.player);
                }
                stays
            });
            shelf.playing = playing;
        }
    }

    /// What happened during the latest update.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The particles of every emitter with this tag. No other particle is touched.
    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = (InstanceId, Particle)> {
        self.instances.iter().flat_map(move |(id, Instance { player, .. })| {
            let emitters = player
                .plan
                .effect()
                .emitters
                .iter()
                .enumerate()
                .filter(move |(_, emitter)| !tag.is_empty() && emitter.tag == tag);
            emitters.flat_map(move |(index, _)| {
                player.emitter_particles(index).map(move |particle| (id, particle))
            })
        })
    }

    /// Replaces a draw list's contents with everything that is playing.
    ///
    /// Each emitter is drawn for all instances of its effect before the next, so any number of
    /// instances take no more batches than one. To leave out what a view does not show, follow this
    /// with [`DrawList::cull`].
    pub fn draw(&self, list: &mut DrawList) {
        list.clear();
        for shelf in self.effects.values() {
            let players = || shelf.playing.iter().filter_map(|&id| self.get(id));
            for (index, emitter) in shelf.plan.0.emitters.iter().enumerate() {
                for layer in Layer::of(emitter) {
                    for (place, &id) in shelf.playing.iter().enumerate() {
                        let ahead = |steps: usize| self.instances.get(*shelf.playing.get(place + steps)?);
                        let next = Instance::foresee([ahead(1), ahead(2), ahead(3)], index).get(index);
                        if let Some(player) = self.get(id).filter(|player| shelf.is_played_by(player)) {
                            let next = next.map_or(&[][..], |next| next.pool.tiles().0);
                            Snapshot { next, ..player.snapshot(index) }.draw_layer(layer, list);
                        }
                    }
                }
            }
            // An instance that was stopped before a reload plays out with its old plan.
            if shelf.has_changed {
                players().filter(|player| !shelf.is_played_by(player)).for_each(|player| player.draw(list));
            }
        }
    }
}

impl Instance {
    /// Asks for the memory of the next three instances, each a pointer further than the one after it.
    /// It gives the first's emitters, whose pools are best asked for a tile at a time, amid other work.
    #[inline]
    fn foresee([first, second, third]: [Option<&Self>; 3], emitter: usize) -> &[EmitterState] {
        third.into_iter().for_each(prefetch_all);
        second.and_then(|next| next.player.state.emitters.get(emitter)).into_iter().for_each(prefetch_all);
        first.map_or(&[], |next| &next.player.state.emitters)
    }
}

impl Shelf {
    fn is_played_by(&self, player: &Player) -> bool {
        std::sync::Arc::ptr_eq(&player.plan.0, &self.plan.0)
    }

    fn keep_spare(&mut self, player: Player) {
        self.spare.extend(self.is_played_by(&player).then_some(player));
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "World({} instances)", self.instance_count())
    }
}
