//! Many effects playing in a game.

mod budget;
mod drawing;
#[cfg(all(feature = "files", feature = "images"))]
mod files;
mod objects;
mod reload;

pub use budget::Budget;

use crate::executor::Executor;
use crate::growth::Growth;
use crate::handle::Slots;
use crate::pool::prefetch_all;
use crate::random::derive;
use crate::sim::{EmitterState, EventSink, Scratch, SpawnBudget, WorldContext};
use crate::{EffectId, Event, EventKind, InstanceId, Particle, Plan, Player, Pose};

/// How to start an instance.
///
/// Build it with `..Default::default()`: later releases add fields.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spawn {
    /// The starting pose.
    pub pose: Pose,
    /// Replaces the effect's seed. With `None`, each instance is different.
    pub seed: Option<u32>,
    /// When the world is over budget, instances of higher priority spawn their particles first.
    pub priority: i32,
    /// Whether particle spawns, hits and deaths are reported as [`Event`]s.
    pub events: bool,
    /// Whether to keep the instance after it has finished, until you remove it, so that it can burst again or emit by
    /// hand.
    pub keep: bool,
    #[doc(hidden)]
    pub growth: Growth,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct PlayingEffect {
    player: Player,
    effect: EffectId,
    priority: i32,
    has_events: bool,
    is_kept: bool,
    /// Whether its finish has been reported.
    has_finished: bool,
    /// Whether it is drawn only when it is chosen.
    is_drawn_apart: bool,
}

/// A loaded effect, and its instances.
struct EffectSlot {
    plan: Plan,
    /// Oldest first.
    playing: Vec<InstanceId>,
    /// Finished players, whose memory the next instances take over.
    spare: Vec<Player>,
    has_changed: bool,
    #[cfg(all(feature = "files", feature = "images"))]
    source: Option<files::EffectFile>,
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
    effects: Slots<EffectId, EffectSlot>,
    instances: Slots<InstanceId, PlayingEffect>,
    object_slots: objects::ObjectSlots,
    scheduler: budget::BudgetScheduler,
    events: Vec<Event>,
    /// To be reported by the next update.
    reloads: Vec<Event>,
    scratch: Scratch,
    executor: Executor,
    longest_frame: f64,
    spawned: u32,
    /// How many times it has been updated.
    pub(crate) updates: u64,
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
            object_slots: objects::ObjectSlots::default(),
            scheduler: budget::BudgetScheduler::default(),
            events: Vec::new(),
            reloads: Vec::new(),
            scratch: Scratch::default(),
            executor: Executor::new(),
            longest_frame: 0.1,
            spawned: 0,
            updates: 0,
            #[cfg(all(feature = "files", feature = "images"))]
            reloader: files::Reloader::default(),
        }
    }

    /// Adds an effect, to be spawned any number of times. Effects are drawn in the order they were added.
    pub fn add(&mut self, plan: Plan) -> EffectId {
        self.effects.append(EffectSlot {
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
        self.effects.get(effect).map(|slot| &slot.plan)
    }

    /// Removes an effect and all of its instances.
    pub fn unload(&mut self, effect: EffectId) {
        for id in self.effects.remove(effect).into_iter().flat_map(|slot| slot.playing) {
            self.instances.remove(id);
        }
    }

    /// Starts an instance, which is removed when it has finished. `None` if the effect has been unloaded.
    pub fn spawn(&mut self, effect: EffectId, pose: Pose) -> Option<InstanceId> {
        self.spawn_with(effect, &Spawn { pose, ..Spawn::default() })
    }

    /// Starts an instance with options. `None` if the effect has been unloaded.
    pub fn spawn_with(&mut self, effect: EffectId, spawn: &Spawn) -> Option<InstanceId> {
        let slot = self.effects.get_mut(effect)?;
        self.spawned = self.spawned.wrapping_add(1);
        let seed = spawn.seed.unwrap_or(derive(slot.plan.effect().seed, self.spawned));
        let mut player = slot.spare.pop().unwrap_or_else(|| Player::new(&slot.plan));
        player.reset(seed);
        player.executor = self.executor.clone();
        player.teleport(spawn.pose);
        let (priority, has_events, is_kept) = (spawn.priority, spawn.events, spawn.keep);
        let id = self.instances.insert(PlayingEffect {
            player,
            effect,
            priority,
            has_events,
            is_kept,
            has_finished: false,
            is_drawn_apart: false,
        });
        slot.playing.push(id);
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

    /// Changes [`Spawn::events`] for an instance that is playing.
    #[doc(hidden)]
    pub fn set_events(&mut self, instance: InstanceId, has_events: bool) {
        if let Some(instance) = self.instances.get_mut(instance) {
            instance.has_events = has_events;
        }
    }

    /// Removes an instance at once, with no event. Returns whether it existed.
    pub fn remove(&mut self, id: InstanceId) -> bool {
        let Some(instance) = self.instances.remove(id) else { return false };
        if let Some(slot) = self.effects.get_mut(instance.effect) {
            slot.playing.retain(|&other| other != id);
            slot.keep_spare(instance.player);
        }
        true
    }

    /// How many instances there are.
    pub fn instance_count(&self) -> usize {
        self.effects.values().map(|slot| slot.playing.len()).sum()
    }

    /// How many particles were alive after the latest tick: what a budget counts.
    pub fn particle_count(&self) -> usize {
        self.instances.values().map(|instance| instance.player.state.alive()).sum()
    }

    /// Sets the most seconds that one update plays, so that one slow frame does not cause another. The default is 0.1.
    pub fn set_longest_frame(&mut self, seconds: f64) {
        self.longest_frame = seconds.max(0.0);
    }

    /// Starts this many threads, which share the work on large emitters and on particles that collide with each other.
    /// The result is the same for any number.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.executor.set_threads(threads)?;
        for instance in self.instances.values_mut() {
            instance.player.executor = self.executor.clone();
        }
        Ok(())
    }

    /// Advances every instance by a frame's duration, in seconds.
    pub fn update(&mut self, seconds: f64) {
        #[cfg(feature = "watch")]
        self.reload_changes();
        self.updates += 1;
        self.events.clear();
        self.events.append(&mut self.reloads);
        let seconds = seconds.max(0.0).min(self.longest_frame);
        let (objects, events, scratch) = (self.object_slots.objects(), &mut self.events, &mut self.scratch);
        self.scheduler.distribute(
            &mut self.instances,
            self.effects.values().flat_map(|slot| slot.playing.iter().copied()),
            seconds,
            |id, instance, spawn_budget: SpawnBudget, next: &[EmitterState]| {
                let mut world = WorldContext {
                    objects,
                    frame: instance.player.state.time..instance.player.time_after(seconds),
                    spawn_budget,
                    events: instance.has_events.then_some(EventSink {
                        instance: id,
                        effect: instance.effect,
                        events,
                    }),
                    next,
                };
                let player = &mut instance.player;
                player.play_in(world.frame.end, &mut (), scratch, &mut world);
                let room = world.spawn_budget.room;
                if player.has_cues_to_take() {
                    events.extend(player.take_cues().map(|cue| Event::of_cue(cue, id, instance.effect)));
                }
                let had_finished = std::mem::replace(&mut instance.has_finished, player.is_finished());
                if instance.has_finished && !had_finished {
                    events.push(Event::of_instance(EventKind::Finish, id, instance.effect, player.pose()));
                }
                room
            },
        );
        self.object_slots.end_frame();
        if self.events.iter().any(|event| event.kind == EventKind::Finish) {
            self.retire_finished();
        }
    }

    fn retire_finished(&mut self) {
        for slot in self.effects.values_mut() {
            let mut playing = std::mem::take(&mut slot.playing);
            playing.retain(|&id| {
                let stays =
                    self.instances.get(id).is_some_and(|instance| instance.is_kept || !instance.has_finished);
                if !stays && let Some(instance) = self.instances.remove(id) {
                    slot.keep_spare(instance.player);
                }
                stays
            });
            slot.playing = playing;
        }
    }

    /// What happened during the latest update.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The particles of every emitter with this tag. The particles of other emitters are not read.
    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = (InstanceId, Particle)> {
        self.instances.iter().flat_map(move |(id, PlayingEffect { player, .. })| {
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
}

impl PlayingEffect {
    /// Prefetches the next three instances. Reaching a pool takes three dependent loads (the instance, its
    /// emitters, the tiles), so the third instance is asked for, and the second's emitters. The first's
    /// emitters are returned, as its tiles are best prefetched one at a time, amid other work.
    #[inline]
    fn prefetch_next([first, second, third]: [Option<&Self>; 3]) -> &[EmitterState] {
        third.into_iter().for_each(prefetch_all);
        second
            .into_iter()
            .flat_map(|next| &next.player.state.emitters)
            .take(8)
            .for_each(EmitterState::prefetch);
        first.map_or(&[], |next| &next.player.state.emitters)
    }
}

impl EffectSlot {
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
