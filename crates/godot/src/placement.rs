//! Between Godot's coordinates and an effect's, whose y is up and whose lengths are pixels in 2D and metres in 3D.

use godot::builtin::math::ApproxEq;
use godot::prelude::*;
use sparkloom_core::Pose;
use sparkloom_core::model::Space;

/// The size of a 3D effect on a 2D node, and the other way round. `recorded_effect.gd` has the same.
const PIXELS_PER_METER: f32 = 100.0;

/// A node that has a place.
#[derive(Clone)]
pub(crate) enum Spatial {
    In2D(Gd<Node2D>),
    In3D(Gd<Node3D>),
}

impl Spatial {
    pub(crate) fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::In2D).or_else(|node| node.try_cast().map(Self::In3D)).ok()
    }

    pub(crate) fn node(&self) -> &Node {
        match self {
            Self::In2D(node) => node,
            Self::In3D(node) => node,
        }
    }

    pub(crate) fn to_node(&self) -> Gd<Node> {
        match self {
            Self::In2D(node) => node.clone().upcast(),
            Self::In3D(node) => node.clone().upcast(),
        }
    }

    pub(crate) fn is_3d(&self) -> bool {
        matches!(self, Self::In3D(_))
    }

    pub(crate) fn is_visible(&self) -> bool {
        match self {
            Self::In2D(node) => node.is_visible_in_tree(),
            Self::In3D(node) => node.is_visible_in_tree(),
        }
    }

    /// A 2D node's z is scaled as its plane is. The node must be in the tree.
    pub(crate) fn global_transform(&self) -> Transform3D {
        match self {
            Self::In2D(node) => {
                let own @ Transform2D { a, b, origin } = node.get_global_transform();
                let z = Vector3::BACK * own.determinant().abs().sqrt();
                Transform3D::from_cols(with_z(a), with_z(b), z, with_z(origin))
            }
            Self::In3D(node) => node.get_global_transform(),
        }
    }

    /// A point or direction as this kind of node has it.
    pub(crate) fn vector(&self, vector: Vector3) -> Variant {
        if self.is_3d() { vector.to_variant() } else { Vector2::new(vector.x, vector.y).to_variant() }
    }
}

pub(crate) fn with_z(vector: Vector2) -> Vector3 {
    Vector3::new(vector.x, vector.y, 0.0)
}

/// `None` for a transform that flattens space, as a scale of 0 does.
pub(crate) fn inverse(transform: Transform3D) -> Option<Transform3D> {
    (transform.basis.determinant().abs() > 1e-30 && transform.is_finite()).then(|| transform.affine_inverse())
}

/// A transform as a turn, after a scale whose x is negative if it mirrors. Shear is lost. It must have an [`inverse`].
pub(crate) fn decompose(transform: Transform3D) -> (Pose, Vector3) {
    let [x, y, z] = transform.basis.to_cols();
    let scale = Vector3::new(x.length() * transform.basis.determinant().signum(), y.length(), z.length());
    let turn = Basis::from_cols(x / scale.x, y / scale.y, z / scale.z).orthonormalized();
    let [tilt, yaw, rotation] =
        turn.get_euler_with(EulerOrder::YXZ).to_array().map(|angle| f64::from(angle).to_degrees());
    (Pose { rotation, tilt, yaw, ..Pose::at(transform.origin.to_array().map(f64::from)) }, scale)
}

/// Where a node's effect is simulated and drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    pub(crate) pose: Pose,
    pub(crate) is_mirrored: bool,
    /// Whether the particles are simulated in the node's coordinates.
    pub(crate) is_local: bool,
    /// From the simulation's coordinates to the node's if it is local, and otherwise to the world's.
    pub(crate) drawn: Transform3D,
    pub(crate) world_from_simulation: Transform3D,
    /// From the effect's own coordinates.
    pub(crate) world_from_effect: Transform3D,
}

impl Placement {
    /// `global` is the node's transform. `None` while that is flattened to nothing.
    pub(crate) fn new(node: &Spatial, global: Transform3D, space: Space, local_coords: bool) -> Option<Self> {
        let units = Transform3D::IDENTITY.scaled(match (node.is_3d(), space == Space::Deep) {
            (false, false) => Vector3::new(1.0, -1.0, 1.0),
            (false, true) => Vector3::new(1.0, -1.0, 1.0) * PIXELS_PER_METER,
            (true, false) => Vector3::ONE / PIXELS_PER_METER,
            (true, true) => Vector3::ONE,
        });
        let world_from_effect = global * units;
        inverse(world_from_effect)?;
        // A 2D effect has no pose that leaves its plane.
        if local_coords || (node.is_3d() && space == Space::Flat) {
            let (pose, world_from_simulation) = (Pose::default(), world_from_effect);
            return Some(Self {
                pose,
                is_mirrored: false,
                is_local: true,
                drawn: units,
                world_from_simulation,
                world_from_effect,
            });
        }
        let own = units.affine_inverse() * world_from_effect;
        let (mut pose, scale) = decompose(own);
        let (even, is_mirrored) = ((scale.x * scale.y * scale.z).abs().cbrt(), scale.x < 0.0);
        pose.scale = even.into();
        // A pose cannot stretch or shear. What is left of the node's transform acts on the picture, round the node.
        let angles =
            Vector3::from_array([pose.tilt, pose.yaw, pose.rotation].map(|angle| angle.to_radians() as f32));
        let posed = Basis::from_euler(EulerOrder::YXZ, angles)
            * Basis::from_scale(Vector3::new(even.copysign(scale.x), even, even));
        let rest = own.basis * posed.inverse();
        let drawn = if rest.approx_eq(&Basis::IDENTITY) {
            units
        } else {
            units * Transform3D::new(rest, own.origin - rest * own.origin)
        };
        Some(Self {
            pose,
            is_mirrored,
            is_local: false,
            drawn,
            world_from_simulation: drawn,
            world_from_effect,
        })
    }
}
