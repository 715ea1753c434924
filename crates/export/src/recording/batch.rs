//! Follows one batch's particles and strips from tick to tick of one take.

use std::collections::BTreeMap;
use std::ops::Range;

use sparkloom_core::frame::{EmitterLayer, FixedBatches};
use sparkloom_core::{Bounds, DrawList, Player, TICKS_PER_SECOND};

use super::tracks::{Identity, Place, Sample, Tracks};

/// The age of what only a stop ends: a held particle, a pattern or a ribbon.
const ENDLESS_AGE: u16 = u16::MAX;
/// The age of what a prewarm has left at time 0: older than any stop.
const PREWARMED_AGE: u16 = ENDLESS_AGE - 1;

/// What the ticks have shown so far.
#[derive(Default)]
pub(super) struct Extent {
    pub(super) bounds: Option<Bounds>,
    /// The longest that anything has lasted by itself, in ticks.
    pub(super) longest_life: u16,
}

#[derive(Default)]
pub(super) struct BatchFollower {
    /// The recorded age and the true one of all at the latest tick, by layer and id.
    seen: BTreeMap<(usize, u64), (u16, f32)>,
    /// What each layer draws at the latest tick, if that is recorded. The next one adds those that are born between.
    drawn: Option<Vec<Vec<Place>>>,
}

/// A particle or a strip at one tick.
struct Shown {
    id: u64,
    /// Its quad or its vertices, in the list.
    items: Range<usize>,
    /// A particle's age and life, in ticks. A strip has zeros.
    lifetime: [f32; 2],
}

impl BatchFollower {
    /// Looks at the player's next tick, and records it if given tracks. Gives how many quads and vertices it has.
    pub(super) fn follow(
        &mut self,
        (batches, batch): (&mut FixedBatches, usize),
        player: &Player,
        mut tracks: Option<&mut Tracks>,
        extent: &mut Extent,
    ) -> usize {
        let own = &batches.batches()[batch];
        let (layers, is_strips): (Vec<_>, _) = (own.layers().collect(), own.is_strips);
        let (earlier, mut drawn_before) = (std::mem::take(&mut self.seen), self.drawn.take());
        let first_age =
            if player.time() == 0.0 && player.plan().length().is_none() { PREWARMED_AGE } else { 0 };
        let (mut drawn, mut count) = (vec![Vec::new(); layers.len()], 0);
        for (index, &layer) in layers.iter().enumerate() {
            let (list, emitter) =
                (batches.draw_layer(layer, player), &player.plan().effect().emitters[layer.emitter]);
            let is_endless =
                layer.is_ribbons || emitter.pattern.is_some() || emitter.effective_hold().is_some();
            extent.bounds = extent.bounds.into_iter().chain(list.bounds()).reduce(Bounds::union);
            let mut newborn = Vec::new();
            for Shown { id, items, lifetime: [lived, life] } in shown(list, player, layer, is_strips) {
                // A pattern's particle starts its life again somewhere else.
                let before = earlier.get(&(index, id)).filter(|&&(_, lived_before)| lived >= lived_before);
                let age = before.map_or(first_age, |&(age, _)| age.saturating_add(1).min(PREWARMED_AGE));
                self.seen.insert((index, id), (age, lived));
                extent.longest_life =
                    extent.longest_life.max(if is_endless || age == PREWARMED_AGE { 0 } else { age + 1 });
                count += items.len();
                let Some(tracks) = tracks.as_deref_mut() else { continue };

                let identity = |vertex| Identity { layer: index, id, vertex };
                if before.is_none() {
                    tracks.end(identity(0));
                }
                let born_before = (before.is_none() && !is_strips && drawn_before.is_some()).then_some(lived);
                let dies_after = if life > lived { life - lived } else { 1.0 };
                let age = if is_endless { ENDLESS_AGE } else { age };
                let sample = |(vertex, item)| Sample {
                    identity: identity(vertex),
                    item,
                    age,
                    born_before,
                    dies_after,
                };
                let places: Vec<_> = items.enumerate().map(|each| tracks.add(list, sample(each))).collect();
                if is_strips {
                    drawn[index].extend(places.windows(4).step_by(2).flatten());
                } else {
                    newborn.extend(born_before.map(|_| (places[0].0, 0)));
                    drawn[index].extend(places);
                }
            }
            if let Some(own) = drawn_before.as_mut().map(|drawn| &mut drawn[index]) {
                let place = if emitter.look.newest_behind { 0 } else { own.len() };
                own.splice(place..place, newborn);
            }
        }
        if let Some(tracks) = tracks {
            if let Some(layers) = drawn_before {
                tracks.add_tick(layers.concat());
            }
            self.drawn = Some(drawn);
        }
        count
    }
}

fn shown(list: &DrawList, player: &Player, layer: EmitterLayer, is_strips: bool) -> Vec<Shown> {
    if !is_strips {
        let particles = player.emitter_particles(layer.emitter).zip(0..list.instances().len());
        let shown = particles.map(|(own, item)| Shown {
            id: own.id,
            items: item..item + 1,
            lifetime: [own.age, own.life].map(|seconds| seconds * TICKS_PER_SECOND as f32),
        });
        return shown.collect();
    }
    let mut uses = BTreeMap::<_, u64>::new();
    let strips = list.strips().map(|(key, items)| {
        let nth = uses.entry(key).and_modify(|uses| *uses += 1).or_default();
        Shown { id: *nth << 32 | u64::from(key), items, lifetime: [0.0; 2] }
    });
    strips.collect()
}
