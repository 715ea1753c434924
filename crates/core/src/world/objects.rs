//! Forces, colliders and bounds that a game puts in its world.

use glam::Vec3;

use super::World;
use crate::check::check_values;
use crate::handle::{Handle, Slots};
use crate::math::Similarity;
use crate::model::{Collider, ColliderKind, DistanceField, Force, HeightField, Space};
use crate::plan::{ColliderTemplate, ForcePlan, KillBoundsPlan};
use crate::sim::{WorldObject, WorldObjects};
use crate::{Bounds, ColliderId, FieldSamples, ForceId, Images, Pose, Problem};

#[derive(Default)]
pub(super) struct ObjectSlots {
    /// The space that each is for.
    forces: Slots<ForceId, Space>,
    colliders: Slots<ColliderId, Space>,
    objects: WorldObjects,
}

impl ObjectSlots {
    /// `None` while there are none, which spares every instance the search.
    pub(super) fn objects(&self) -> Option<&WorldObjects> {
        let WorldObjects { forces, colliders, bounds } = &self.objects;
        (forces.iter().any(Option::is_some) || colliders.iter().any(Option::is_some) || bounds.is_some())
            .then_some(&self.objects)
    }

    /// Notes where each collider is, to tell how fast it moves in the next frame.
    pub(super) fn end_frame(&mut self) {
        for collider in self.objects.colliders.iter_mut().flatten() {
            collider.earlier = Some(collider.to_world);
        }
    }
}

fn put<T>(list: &mut Vec<Option<T>>, handle: impl Handle, value: Option<T>) {
    list.resize_with(list.len().max(handle.index() + 1), || None);
    list[handle.index()] = value;
}

/// Moves a force or collider, if it is switched on. `space` is `None` if its handle is stale.
fn place<T>(
    list: &mut [Option<WorldObject<T>>],
    handle: impl Handle,
    space: Option<&Space>,
    pose: Pose,
) -> bool {
    let Some(to_world) = space.and_then(|&space| Similarity::of(pose, space)) else { return false };
    if let Some(object) = &mut list[handle.index()] {
        object.to_world = to_world;
    }
    true
}

impl World {
    /// Adds a force on the particles of every instance. Its `affects` holds emitters' names or tags,
    /// and its `over_life`, `group`, `target` and keys are not used. `space` should be that of the effects.
    pub fn add_force(&mut self, force: &Force, space: Space) -> Result<ForceId, Problem> {
        check_values(force)?;
        let id = self.object_slots.forces.insert(space);
        let object = WorldObject {
            plan: ForcePlan::new(force, id.index(), space),
            affects: force.affects.clone(),
            to_world: Similarity::IDENTITY,
            earlier: None,
        };
        put(&mut self.object_slots.objects.forces, id, force.enabled.then_some(object));
        Ok(id)
    }

    /// Sets a force's pose: the force as it was added is scaled and rotated about the origin, and then moved.
    /// Turbulence is not rotated. Returns false if the force is gone, or the pose is not finite.
    pub fn move_force(&mut self, id: ForceId, pose: Pose) -> bool {
        place(&mut self.object_slots.objects.forces, id, self.object_slots.forces.get(id), pose)
    }

    /// Removes a force. Returns whether it existed.
    pub fn remove_force(&mut self, id: ForceId) -> bool {
        let was_there = self.object_slots.forces.remove(id).is_some();
        if was_there {
            put(&mut self.object_slots.objects.forces, id, None);
        }
        was_there
    }

    /// Adds a collider for the particles of every instance. Its `affects` holds emitters' names or
    /// tags, and its `group` and keys are not used. `space` should be that of the effects.
    ///
    /// A height or distance field must have a built-in image. For any other, use [`Self::add_field_collider`].
    pub fn add_collider(&mut self, collider: &Collider, space: Space) -> Result<ColliderId, Problem> {
        let samples = match &collider.kind {
            ColliderKind::HeightField(HeightField { image, .. })
            | ColliderKind::DistanceField(DistanceField { image, .. }) => {
                let missing = || {
                    Problem::general(
                        "a world cannot read a field's image; give its samples to add_field_collider",
                    )
                };
                FieldSamples::from_image(Images::default().find(image).ok_or_else(missing)?, collider, space)
            }
            _ => None,
        };
        self.insert_collider(collider, samples, space)
    }

    /// [`Self::add_collider`] for a height or distance field, such as a level's, with samples in place of its `image`.
    pub fn add_field_collider(
        &mut self,
        collider: &Collider,
        samples: &FieldSamples,
        space: Space,
    ) -> Result<ColliderId, Problem> {
        if !collider.kind.is_field() {
            return Err(Problem::general(format!(
                "a {} has no samples; it must be a height-field or a distance-field",
                collider.kind.name()
            )));
        }
        self.insert_collider(collider, Some(samples.clone()), space)
    }

    fn insert_collider(
        &mut self,
        collider: &Collider,
        samples: Option<FieldSamples>,
        space: Space,
    ) -> Result<ColliderId, Problem> {
        check_values(collider)?;
        let id = self.object_slots.colliders.insert(space);
        let object = WorldObject {
            plan: ColliderTemplate::new(collider, samples, space),
            affects: collider.affects.clone(),
            to_world: Similarity::IDENTITY,
            earlier: None,
        };
        put(&mut self.object_slots.objects.colliders, id, collider.enabled.then_some(object));
        Ok(id)
    }

    /// Sets a collider's pose: the collider as it was added is scaled and rotated about the origin, and then moved.
    /// Returns false if the collider is gone, or the pose is not finite. A collider with `gives_speed` travels to the
    /// pose during the next update, and strikes what is in its way.
    pub fn move_collider(&mut self, id: ColliderId, pose: Pose) -> bool {
        place(&mut self.object_slots.objects.colliders, id, self.object_slots.colliders.get(id), pose)
    }

    /// Removes a collider. Returns whether it existed.
    pub fn remove_collider(&mut self, id: ColliderId) -> bool {
        let was_there = self.object_slots.colliders.remove(id).is_some();
        if was_there {
            put(&mut self.object_slots.objects.colliders, id, None);
        }
        was_there
    }

    /// Sets or removes a box outside which particles vanish, with no children or events. Set it each frame to the
    /// camera's view and a margin. An axis of no size is unbounded.
    pub fn set_kill_bounds(&mut self, bounds: Option<Bounds>) {
        let bounds = bounds.map(|bounds| KillBoundsPlan {
            centre: bounds.center().into(),
            half_size: Vec3::from(bounds.size()) * 0.5,
        });
        self.object_slots.objects.bounds =
            bounds.filter(|bounds| bounds.centre.is_finite() && bounds.half_size.is_finite());
    }
}
