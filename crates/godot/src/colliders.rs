//! Godot's collision shapes as a world's colliders.

use godot::builtin::math::ApproxEq;
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, CollisionShape2D, CollisionShape3D,
    RectangleShape2D, SegmentShape2D, SphereShape3D, WorldBoundaryShape2D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use sparkloom_core::model::{self, Collider, ColliderKind, Space, Vector};
use sparkloom_core::{ColliderId, World};

use crate::placement::{Spatial, decompose, inverse, with_z};

/// How thick a 2D box is, in pixels, for a 3D effect on a 2D node.
const BOX_DEPTH: f32 = 1e4;

/// How particles bounce off all of a node's colliders.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Contact {
    pub(crate) bounce: f64,
    pub(crate) friction: f64,
}

/// In its node's coordinates.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Box { size: Vector3 },
    Round { radius: f32 },
    Segment { from: Vector3, to: Vector3, radius: f32 },
    Plane { normal: Vector3, distance: f32 },
}

/// A collider that is in the world, and what it was made from.
struct Added {
    id: ColliderId,
    shape: Shape,
    scale: Vector3,
    contact: Contact,
}

/// One for each of a node's paths.
#[derive(Default)]
pub(crate) struct Colliders(Vec<Option<Added>>);

impl Colliders {
    /// Brings a world's colliders to where the shapes now are, and to their sizes.
    pub(crate) fn follow(
        &mut self,
        world: &mut World,
        (node, paths): (&Spatial, &Array<NodePath>),
        (contact, space): (Contact, Space),
        simulation_from_world: Transform3D,
    ) {
        self.0.resize_with(self.0.len().max(paths.len()), || None);
        for (index, added) in self.0.iter_mut().enumerate() {
            let found = paths.get(index).and_then(|path| find(node, &path).ok().flatten());
            let placed = found.map(|(shape, transform)| (shape, simulation_from_world * transform));
            let placed =
                placed.filter(|&(_, own)| inverse(own).is_some()).map(|(shape, own)| (shape, decompose(own)));
            let is_same = |own: &Added| {
                placed.is_some_and(|(shape, (_, scale))| own.shape == shape && own.scale.approx_eq(&scale))
                    && own.contact == contact
            };
            if let Some(old) = added.take_if(|own| !is_same(own)) {
                world.remove_collider(old.id);
            }
            let Some((shape, (pose, scale))) = placed else { continue };
            if added.is_none() {
                let mut collider = Collider::default();
                (collider.kind, collider.bounce, collider.friction) =
                    (shape.scaled(scale), contact.bounce, contact.friction);
                *added =
                    world.add_collider(&collider, space).ok().map(|id| Added { id, shape, scale, contact });
            }
            if let Some(added) = added {
                world.move_collider(added.id, pose);
            }
        }
    }
}

/// A path as it is, or the path of a node that is in the tree. That is absolute, so it holds wherever the effect is moved.
pub(crate) fn path_to(shape: &Variant) -> NodePath {
    shape
        .try_to::<Gd<Node>>()
        .map(|node| node.get_path())
        .or_else(|_| shape.try_to_relaxed())
        .unwrap_or_default()
}

/// What is wrong with each path that leads to no shape that can be a collider.
pub(crate) fn problems(node: &Spatial, paths: &Array<NodePath>) -> Vec<String> {
    let problem =
        |path: NodePath| find(node, &path).err().map(|cause| format!("The collider \"{path}\" {cause}."));
    paths.iter_shared().filter(|path| !path.is_empty()).filter_map(problem).collect()
}

/// A shape and its node's global transform. `None` if it is disabled.
fn find(node: &Spatial, path: &NodePath) -> Result<Option<(Shape, Transform3D)>, &'static str> {
    let found = node.node().get_node_or_null(path).and_then(Spatial::of).ok_or("is not in the scene")?;
    let (shape, is_disabled) = match found.clone() {
        Spatial::In2D(own) if !node.is_3d() => {
            let own = own.try_cast::<CollisionShape2D>().map_err(|_| "is not a CollisionShape2D")?;
            (own.get_shape().and_then(|shape| Shape::of(shape.upcast())), own.is_disabled())
        }
        Spatial::In3D(own) if node.is_3d() => {
            let own = own.try_cast::<CollisionShape3D>().map_err(|_| "is not a CollisionShape3D")?;
            (own.get_shape().and_then(|shape| Shape::of(shape.upcast())), own.is_disabled())
        }
        _ => return Err("is not in the same kind of world"),
    };
    let shape =
        shape.ok_or("must be a box, rectangle, circle, sphere, capsule, segment or world boundary")?;
    Ok((!is_disabled).then(|| (shape, found.global_transform())))
}

impl Shape {
    fn of(resource: Gd<Resource>) -> Option<Self> {
        let capsule = |height: f32, radius: f32| {
            let end = Vector3::UP * (height / 2.0 - radius);
            Self::Segment { from: -end, to: end, radius }
        };
        match_class! { resource,
            own @ RectangleShape2D => Some(Self::Box { size: with_z(own.get_size()) + Vector3::BACK * BOX_DEPTH }),
            own @ BoxShape3D => Some(Self::Box { size: own.get_size() }),
            own @ CircleShape2D => Some(Self::Round { radius: own.get_radius() }),
            own @ SphereShape3D => Some(Self::Round { radius: own.get_radius() }),
            own @ CapsuleShape2D => Some(capsule(own.get_height(), own.get_radius())),
            own @ CapsuleShape3D => Some(capsule(own.get_height(), own.get_radius())),
            own @ SegmentShape2D => Some(Self::Segment { from: with_z(own.get_a()), to: with_z(own.get_b()), radius: 0.0 }),
            own @ WorldBoundaryShape2D => Some(Self::Plane { normal: with_z(own.get_normal()), distance: own.get_distance() }),
            own @ WorldBoundaryShape3D => Some(Self::Plane { normal: own.get_plane().normal, distance: own.get_plane().d }),
            _ => None,
        }
    }

    /// What is round stays so, and goes by the scale of x.
    fn scaled(self, scale: Vector3) -> ColliderKind {
        let vector = |own: Vector3| Vector::new(own.x.into(), own.y.into(), own.z.into());
        let round = |radius: f32| f64::from(radius * scale.x.abs());
        match self {
            Self::Box { size } => ColliderKind::Box(model::BoxCollider {
                size: vector(size * scale.abs()),
                ..Default::default()
            }),
            Self::Round { radius } => {
                ColliderKind::Sphere(model::Round { radius: round(radius), ..Default::default() })
            }
            Self::Segment { from, to, radius } => ColliderKind::Segment(model::Segment {
                from: vector(from * scale),
                to: vector(to * scale),
                radius: round(radius),
                ..Default::default()
            }),
            Self::Plane { normal, distance } => ColliderKind::Plane(model::Plane {
                position: vector(normal * distance * scale),
                normal: vector((normal / scale).normalized_or_zero()),
                ..Default::default()
            }),
        }
    }
}
