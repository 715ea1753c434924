//! Forces, colliders and bounds that a game puts in its world.

use glam::Vec3;

use super::handle::{Handle, Slots};
use super::{ColliderId, ForceId, World};
use crate::check::check_values;
use crate::model::{Collider, Force, Space};
use crate::plan::{ForcePlan, Obstacle};
use crate::sim::{Fixture, Fixtures, ToWorld};
use crate::{Bounds, Pose, Problem};

#[derive(Default)]
pub(super) struct Scenery {
    /// The space that each is for.
    forces: Slots<ForceId, Space>,
    colliders: Slots<ColliderId, Space>,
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

/// Moves a fixture, if it is switched on. `space` is `None` if its handle is stale.
fn place<T>(list: &mut [Option<Fixture<T>>], handle: impl Handle, space: Option<&Space>, pose: Pose) -> bool {
    let Some(to_world) = space.and_then(|&space| ToWorld::of(pose, space)) else { return false };
    if let Some(fixture) = &mut list[handle.index()] {
        fixture.to_world = to_world;
    }
    true
}

impl World {
    /// Adds a force on the particles of every instance. Its `affects` holds emitters' names or tags,
    /// and its `over_life` is not used. `space` should be that of the effects.
    pub fn add_force(&mut self, force: &Force, space: Space) -> Result<ForceId, Problem> {
        check_values(&mut force.clone())?;
        let id = self.scenery.forces.insert(space);
        let fixture = Fixture {
            plan: ForcePlan::new(force, id.index(), space),
            affects: force.affects.clone(),
            to_world: ToWorld::IDENTITY,
        };
        put(&mut self.scenery.fixtures.forces, id, force.enabled.then_some(fixture));
        Ok(id)
    }

    /// Scales and turns a force about the origin, as it was added, and then moves it. It does not
    /// turn eddies. Gives whether the force is there, and the pose finite.
    pub fn move_force(&mut self, id: ForceId, pose: Pose) -> bool {
        place(&mut self.scenery.fixtures.forces, id, self.scenery.forces.get(id), pose)
    }

    /// Removes a force. Gives whether it was there.
    pub fn remove_force(&mut self, id: ForceId) -> bool {
        self.scenery.forces.remove(id).inspect(|_| put(&mut self.scenery.fixtures.forces, id, None)).is_some()
    }

    /// Adds a collider for the particles of every instance. Its `affects` holds emitters' names or
    /// tags. `space` should be that of the effects.
    pub fn add_collider(&mut self, collider: &Collider, space: Space) -> Result<ColliderId, Problem> {
        check_values(&mut collider.clone())?;
        let id = self.scenery.colliders.insert(space);
        let mut obstacles = Obstacle::all_of(collider, space);
        let fixture = Fixture {
            plan: std::array::from_fn(|_| obstacles.next()),
            affects: collider.affects.clone(),
            to_world: ToWorld::IDENTITY,
        };
        put(&mut self.scenery.fixtures.colliders, id, collider.enabled.then_some(fixture));
        Ok(id)
    }

    /// Scales and turns a collider about the origin, as it was added, and then moves it. Gives
    /// whether the collider is there, and the pose finite.
    pub fn move_collider(&mut self, id: ColliderId, pose: Pose) -> bool {
        place(&mut self.scenery.fixtures.colliders, id, self.scenery.colliders.get(id), pose)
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
