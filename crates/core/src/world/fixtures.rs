//! Forces, colliders and bounds that a game puts in its world, in the world's coordinates.

use glam::Vec3;

use super::handle::{Handle, Slots};
use super::{ColliderId, ForceId, World};
use crate::check::check_values;
use crate::model::{Collider, Force, Space};
use crate::plan::{ForcePlan, Obstacle};
use crate::sim::{Fixture, Fixtures};
use crate::{Bounds, Problem};

#[derive(Default)]
pub(super) struct Scenery {
    /// How far each has been moved.
    forces: Slots<ForceId, Vec3>,
    colliders: Slots<ColliderId, Vec3>,
    fixtures: Fixtures,
}

impl Scenery {
    /// `None` while there are none, which spares every instance the search.
    pub(super) fn fixtures(&self) -> Option<&Fixtures> {
        let Fixtures { forces, colliders, bounds } = &self.fixtures;
        (forces.iter().any(Option::is_some) || colliders.iter().any(Option::is_some) || bounds.is_some())
            .then_some(&self.fixtures)
    }
}

fn put<T>(list: &mut Vec<Option<T>>, handle: impl Handle, value: Option<T>) {
    list.resize_with(list.len().max(handle.index() + 1), || None);
    list[handle.index()] = value;
}

/// How far something must move to have moved by `offset` in all; `None` if that is out of range.
fn shift(moved: &mut Vec3, offset: [f32; 3]) -> Option<crate::sim::Frame> {
    let offset = Some(Vec3::from(offset)).filter(|offset| offset.abs().cmple(Vec3::splat(1e9)).all())?;
    Some(crate::sim::Frame {
        origin: offset - std::mem::replace(moved, offset),
        ..crate::sim::Frame::IDENTITY
    })
}

impl World {
    /// Adds a force on the particles of every instance. Its `affects` holds emitters' names or tags,
    /// and its `over_life` is not used. `space` should be that of the effects.
    pub fn add_force(&mut self, force: &Force, space: Space) -> Result<ForceId, Problem> {
        check_values(&mut force.clone())?;
        let id = self.scenery.forces.insert(Vec3::ZERO);
        let fixture =
            Fixture { plan: ForcePlan::new(force, id.index(), space), affects: force.affects.clone() };
        put(&mut self.scenery.fixtures.forces, id, force.enabled.then_some(fixture));
        Ok(id)
    }

    /// Moves a force to `offset` from where it was added. Gives whether it is there, and the offset finite.
    pub fn move_force(&mut self, id: ForceId, offset: [f32; 3]) -> bool {
        let Some(frame) = self.scenery.forces.get_mut(id).and_then(|moved| shift(moved, offset)) else {
            return false;
        };
        if let Some(fixture) = &mut self.scenery.fixtures.forces[id.index()] {
            fixture.plan.shift(&frame);
        }
        true
    }

    /// Removes a force. Gives whether it was there.
    pub fn remove_force(&mut self, id: ForceId) -> bool {
        self.scenery.forces.remove(id).inspect(|_| put(&mut self.scenery.fixtures.forces, id, None)).is_some()
    }

    /// Adds a collider for the particles of every instance. Its `affects` holds emitters' names or
    /// tags. `space` should be that of the effects.
    pub fn add_collider(&mut self, collider: &Collider, space: Space) -> Result<ColliderId, Problem> {
        check_values(&mut collider.clone())?;
        let id = self.scenery.colliders.insert(Vec3::ZERO);
        let mut obstacles = Obstacle::all_of(collider, space);
        let fixture =
            Fixture { plan: std::array::from_fn(|_| obstacles.next()), affects: collider.affects.clone() };
        put(&mut self.scenery.fixtures.colliders, id, collider.enabled.then_some(fixture));
        Ok(id)
    }

    /// Moves a collider to `offset` from where it was added. Gives whether it is there, and the offset finite.
    pub fn move_collider(&mut self, id: ColliderId, offset: [f32; 3]) -> bool {
        let Some(frame) = self.scenery.colliders.get_mut(id).and_then(|moved| shift(moved, offset)) else {
            return false;
        };
        for obstacle in self.scenery.fixtures.colliders[id.index()]
            .iter_mut()
            .flat_map(|fixture| &mut fixture.plan)
            .flatten()
        {
            *obstacle = obstacle.placed(&frame);
        }
        true
    }

    /// Removes a collider. Gives whether it was there.
    pub fn remove_collider(&mut self, id: ColliderId) -> bool {
        self.scenery
            .colliders
            .remove(id)
            .inspect(|_| put(&mut self.scenery.fixtures.colliders, id, None))
            .is_some()
    }

    /// Sets or lifts a box outside which particles vanish, with no children or events. Set it each
    /// frame to the camera's view and a margin. An axis of no size is unbounded.
    pub fn set_kill_bounds(&mut self, bounds: Option<Bounds>) {
        let as_box = |bounds: Bounds| (Vec3::from(bounds.center()), Vec3::from(bounds.size()) * 0.5);
        self.scenery.fixtures.bounds =
            bounds.map(as_box).filter(|(centre, half)| centre.is_finite() && half.is_finite());
    }
}
