//! What a player shows: its draw list, its particles and their counts.

use crate::extract::{EmitterView, Layer};
use crate::sim::{EmitterState, Scope};
use crate::{DrawList, Particle, Player};

impl Player {
    /// Appends the effect's particles to a draw list.
    pub fn draw(&self, list: &mut DrawList) {
        self.draw_emitters(list, &|_| true);
    }

    /// Appends what the chosen emitters show, by their indices.
    #[doc(hidden)]
    pub fn draw_emitters(&self, list: &mut DrawList, is_chosen: &dyn Fn(usize) -> bool) {
        for index in (0..self.state.emitters.len()).filter(|&index| is_chosen(index)) {
            for layer in Layer::of(&self.plan.0.emitters[index]) {
                layer.draw(self.views(index), list);
            }
        }
    }

    /// [`Self::draw`], as a camera that moves with the effect sees it: the effect's own position is at the origin.
    #[doc(hidden)]
    pub fn draw_from_own_position(&self, list: &mut DrawList) {
        for (index, emitter) in self.plan.0.emitters.iter().enumerate() {
            Layer::of(emitter).for_each(|layer| self.draw_layer_from_own_position(index, layer, list));
        }
    }

    pub(crate) fn draw_layer_from_own_position(&self, emitter: usize, layer: Layer, list: &mut DrawList) {
        let position = self.state.trajectory.mirror.vector(glam::DVec3::from(self.pose().position).as_vec3());
        let views = self.views(emitter).map(|mut view| {
            view.to_world.frame.origin -= position;
            view
        });
        layer.draw(views, list);
    }

    /// The visible particles, in drawing order.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        (0..self.state.emitters.len()).flat_map(|index| self.emitter_particles(index))
    }

    /// The visible particles of one emitter, which must exist.
    #[doc(hidden)]
    pub fn emitter_particles(&self, index: usize) -> impl Iterator<Item = Particle> {
        self.views(index).flat_map(move |view| {
            let (mut rows, is_reversed) = (view.rows(), view.emitter.look.style.look.newest_behind);
            let ordered =
                std::iter::from_fn(move || if is_reversed { rows.next_back() } else { rows.next() });
            ordered.map(move |(_, row)| view.particle(index, &row))
        })
    }

    /// The number of particles shown.
    pub fn count(&self) -> usize {
        (0..self.state.emitters.len()).map(|index| self.emitter_count(index)).sum()
    }

    /// How many particles one emitter shows.
    pub fn emitter_count(&self, emitter: usize) -> usize {
        if emitter < self.state.emitters.len() {
            self.views(emitter).map(|view| view.rows().count()).sum()
        } else {
            0
        }
    }

    /// The number of particles that one emitter could not spawn because it was full.
    pub fn dropped(&self, emitter: usize) -> u64 {
        self.state.emitters.get(emitter).map_or(0, |emitter| emitter.dropped)
    }

    /// Whether a [`WorkLimit`](crate::WorkLimit) has left out any of an emitter's particles.
    #[doc(hidden)]
    pub fn is_thinned(&self, emitter: usize) -> bool {
        let thinning = self.plan.0.emitters.get(emitter).and_then(|emitter| emitter.thinning);
        thinning.is_some_and(|thinning| thinning.share < 1.0 || self.dropped(emitter) > 0)
    }

    /// For each emitter, what its particles on the CPU count for against a [`WorkLimit`](crate::WorkLimit).
    #[doc(hidden)]
    pub fn work(&self) -> impl Iterator<Item = f64> {
        let pairs = self.state.emitters.iter().zip(&self.plan.0.emitters);
        pairs.map(|(state, emitter)| {
            (state.pool.len() + state.alive_in_plays) as f64 * emitter.particle_cost()
        })
    }

    /// An emitter's one view; or if it is in a sub-effect, one for each play, in drawing order.
    #[inline]
    pub(crate) fn views(&self, index: usize) -> impl Iterator<Item = EmitterView<'_>> {
        let (emitter, root) = (&self.plan.0.emitters[index], Scope::shown(&self.plan.0, &self.state));
        let plays = emitter.scope.map_or(&[][..], |sub_effect| &self.state.sub_effects[sub_effect].plays);
        let is_reversed = emitter.look.style.look.newest_behind;
        let nth = move |place: usize| {
            plays.get(if is_reversed { plays.len().checked_sub(place + 1)? } else { place })
        };
        let in_plays = (0..plays.len()).filter_map(move |place| {
            let own = nth(place)?;
            let state = &own.emitters[emitter.slot];
            (state.pool.len() + state.draining.len() > 0)
                .then(|| self.view_in(root.with_play(&own.play), index, state))
        });
        emitter.scope.is_none().then(|| self.view(index)).into_iter().chain(in_plays)
    }

    /// For an emitter that is in no sub-effect.
    #[inline(always)]
    pub(crate) fn view(&self, index: usize) -> EmitterView<'_> {
        self.view_in(Scope::shown(&self.plan.0, &self.state), index, &self.state.emitters[index])
    }

    #[inline(always)]
    fn view_in<'a>(&'a self, scope: Scope<'a>, index: usize, state: &'a EmitterState) -> EmitterView<'a> {
        let emitter = &self.plan.0.emitters[index];
        let (to_world, rewind) = (scope.world_from_particles(emitter), scope.rewind());
        EmitterView {
            emitter,
            scope,
            state,
            to_world,
            rewind,
            executor: &self.executor,
            tiles: state.pool.tiles().0,
        }
    }
}
