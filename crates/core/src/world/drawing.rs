//! A world's instances as one draw list.

use super::{EffectSlot, World};
use crate::extract::Layer;
use crate::sim::EmitterState;
use crate::{DrawList, Effect, InstanceId};

impl World {
    /// Replaces a draw list's contents with everything that is playing.
    ///
    /// Each emitter is drawn for all instances of its effect before the next, so any number of
    /// instances take no more batches than one. To leave out what a view does not show, follow this
    /// with [`DrawList::cull`].
    pub fn draw(&self, list: &mut DrawList) {
        list.clear();
        self.draw_effects(None, list, &mut |_, _| {});
    }

    /// [`Self::draw`] for some instances only, so that a game can put them between its own sprites.
    ///
    /// Each is drawn whole, in this order. Instances that are gone are skipped.
    pub fn draw_instances(&self, instances: &[InstanceId], list: &mut DrawList) {
        list.clear();
        self.draw_effects(Some(instances), list, &mut |_, _| {});
    }

    /// Leaves an instance out of the whole world's drawing, for an engine in which an object of its own draws it.
    #[doc(hidden)]
    pub fn draw_apart(&mut self, instance: InstanceId) {
        if let Some(instance) = self.instances.get_mut(instance) {
            instance.is_drawn_apart = true;
        }
    }

    /// Appends the chosen instances, or else all. `begin` is called before each chosen instance, or else each effect.
    pub(crate) fn draw_effects(
        &self,
        chosen: Option<&[InstanceId]>,
        list: &mut DrawList,
        begin: &mut dyn FnMut(&Effect, &mut DrawList),
    ) {
        let mut draw = |slot: &EffectSlot, ids: &[InstanceId]| {
            begin(slot.plan.effect(), list);
            self.draw_effect(slot, ids, chosen.is_some(), list);
        };
        let Some(chosen) = chosen else {
            let slots = self.effects.values().filter(|slot| !slot.playing.is_empty());
            return slots.for_each(|slot| draw(slot, &slot.playing));
        };
        for &id in chosen {
            if let Some(slot) = self.instances.get(id).and_then(|instance| self.effects.get(instance.effect))
            {
                draw(slot, &[id]);
            }
        }
    }

    fn draw_effect(&self, slot: &EffectSlot, ids: &[InstanceId], are_chosen: bool, list: &mut DrawList) {
        let shown = |id| {
            let instance = self.instances.get(id).filter(|instance| are_chosen || !instance.is_drawn_apart);
            instance.map(|instance| &instance.player)
        };
        for (index, emitter) in slot.plan.0.emitters.iter().enumerate() {
            for layer in Layer::of(emitter) {
                let players =
                    ids.iter().filter_map(|&id| shown(id)).filter(|player| slot.is_played_by(player));
                if emitter.scope.is_some() {
                    layer.draw(players.flat_map(|player| player.views(index)), list);
                } else {
                    let players = players.filter(|player| {
                        // The next emitter's turn comes after all the other instances.
                        player.state.emitters.get(index + 1).into_iter().for_each(EmitterState::prefetch);
                        layer.shows_in(&player.state.emitters[index])
                    });
                    layer.draw(players.map(|player| player.view(index)), list);
                }
            }
        }
        // An instance that was stopped before a reload plays out with its old plan.
        if slot.has_changed {
            let players = ids.iter().filter_map(|&id| shown(id));
            players.filter(|player| !slot.is_played_by(player)).for_each(|player| player.draw(list));
        }
    }
}
