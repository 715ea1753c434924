//! Forces and colliders that a game puts in its world.

use sparkloom_core::FieldSamples;
use sparkloom_core::model::{self, Space, Vector};

use crate::error::{Failure, Outcome};
use crate::foreign::{or_usual, required, slice, unused};
use crate::{ColliderId, ForceId, Pose, Text, World};

const NO_FORCE: Failure = Failure::stale(c"the force is null, or has been removed");
const NO_COLLIDER: Failure = Failure::stale(c"the collider is null, or has been removed");

/// The kinds of force. The effect file's reference describes each.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum ForceKind {
    /// Swirls particles around a point.
    Vortex,
    /// Pulls particles toward a point, or pushes them away.
    Attractor,
    /// Accelerates particles toward the wind's velocity.
    Wind,
    /// Moves particles along swirling noise.
    Turbulence,
}

/// How an attractor's pull weakens with distance.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum Falloff {
    /// The pull is constant up to the radius.
    None,
    /// The pull fades to nothing at the radius.
    Linear,
    /// The pull is halved at the radius, and keeps falling with the square of the distance.
    InverseSquare,
}

/// A force on the particles of every instance. Each kind uses only the fields that name it.
#[repr(C)]
#[derive(Debug)]
pub struct Force {
    /// A `SparkloomForceKind`.
    pub kind: u32,
    /// True to act on 3D effects, false to act on 2D effects.
    pub is_3d: bool,
    /// A vortex's or an attractor's centre.
    pub position: [f64; 3],
    /// What a 3D vortex swirls around. All zeros means up.
    pub axis: [f64; 3],
    /// A wind's velocity.
    pub velocity: [f64; 3],
    /// A vortex's speed, an attractor's pull, how quickly particles take on a wind's velocity, or the speed of
    /// turbulence.
    pub strength: f64,
    /// The distance at which a vortex's strength is halved, how far an attractor reaches (0 for everywhere), or the
    /// width of the largest eddies.
    pub radius: f64,
    /// How much a vortex cancels a particle's own movement, from 0 to 1.
    pub hold: f64,
    /// Particles that come this near an attractor die.
    pub kill_radius: f64,
    /// How much a wind's speed rises and falls, as a fraction of that speed.
    pub gust: f64,
    /// The time in which gusts or eddies repeat. At 0 they stand still.
    pub period: f64,
    /// An attractor's `SparkloomFalloff`.
    pub falloff: u32,
    /// The number of noise octaves, each finer than the last. 0 means 1.
    pub octaves: u32,
    /// The names or tags of the emitters that the force acts on. With an empty list, it acts on all emitters.
    pub affects: *const Text,
    /// The number of items in `affects`.
    pub affects_count: usize,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 8],
}

/// The shapes of collider.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub enum ColliderKind {
    /// An endless floor or wall, solid behind.
    Plane,
    /// A line between two points; in 3D, a rod.
    Segment,
    /// A disc; in 3D, a ball.
    Circle,
    /// A rectangle; in 3D, a box.
    Box,
    /// Ground whose heights a `SparkloomField` gives, solid below. The heights at the field's edges continue beyond it.
    HeightField,
    /// Any solid, such as a level, whose distances a `SparkloomField` gives.
    DistanceField,
}

/// Something that the particles of every instance bounce off. Each kind uses only the fields that suit it.
#[repr(C)]
#[derive(Debug)]
pub struct Collider {
    /// A `SparkloomColliderKind`.
    pub kind: u32,
    /// True to act on 3D effects, false to act on 2D effects.
    pub is_3d: bool,
    /// Whether a circle or a box keeps particles in, instead of out.
    pub container: bool,
    /// Whether a particle dies where it touches.
    pub die: bool,
    /// A point on a plane, one end of a segment, the middle of a height field's base, or a centre.
    pub position: [f64; 3],
    /// The direction that a plane faces. All zeros means up.
    pub normal: [f64; 3],
    /// A segment's other end.
    pub end: [f64; 3],
    /// A box's full size; a height field's width, its height where a sample is 1, and its depth; or in `size[0]` a
    /// distance field's width.
    pub size: [f64; 3],
    /// Rotates a box anticlockwise.
    pub rotation: f64,
    /// A circle's radius, or half a segment's thickness.
    pub radius: f64,
    /// The fraction of a particle's speed into the surface that it keeps after a bounce.
    pub bounce: f64,
    /// How strongly the surface resists sliding.
    pub friction: f64,
    /// The fraction of its lifetime that a particle loses at each hit.
    pub life_loss: f64,
    /// The names or tags of the emitters whose particles collide with it. With an empty list, all particles do.
    pub affects: *const Text,
    /// The number of items in `affects`.
    pub affects_count: usize,
    /// Whether a moving collider passes its speed to the particles that it hits. Otherwise it only pushes them out of
    /// its way.
    pub gives_speed: bool,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 7],
}

/// The numbers of a height or distance field, in the order of an image's pixels: along each row from the left, then
/// row by row, then layer by layer. The first and last columns are at the two edges of the collider's width.
///
/// - Heights are fractions of the collider's `size[1]`. In 2D there is one row. In 3D the first row is toward -z.
/// - Distances are to the nearest solid, negative inside it, and count the space between two samples as 1. The
///   first row is at the top, and the first layer toward -z. With one layer, the solid is endless along z.
#[repr(C)]
#[derive(Debug)]
pub struct Field {
    /// One for each sample.
    pub values: *const f32,
    /// The number of items in `values`.
    pub value_count: usize,
    /// Samples in a row.
    pub columns: usize,
    /// Rows in a layer. 0 means 1.
    pub rows: usize,
    /// The number of layers. 0 means 1.
    pub layers: usize,
    /// Reserved for later releases. Leave it zero.
    pub reserved: [u64; 4],
}

/// Adds a force, in the world's coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_add_force(world: World, force: Option<&Force>) -> ForceId {
    world.with(|state| {
        let force = required(force, "the force")?;
        Ok(state
            .world
            .add_force(&force.read()?, Space::from_is_3d(force.is_3d))
            .map_err(Failure::argument)?
            .into())
    })
}

/// Sets a force's pose: the force as it was added is scaled and rotated about the origin, and then moved.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_move_force(world: World, force: ForceId, pose: Option<&Pose>) -> bool {
    world.change(|world| {
        world.move_force(force.into(), required(pose, "the pose")?.read()?).then_some(()).ok_or(NO_FORCE)
    })
}

/// Removes a force.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_remove_force(world: World, force: ForceId) -> bool {
    world.change(|world| world.remove_force(force.into()).then_some(()).ok_or(NO_FORCE))
}

/// Adds a collider, in the world's coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_add_collider(world: World, collider: Option<&Collider>) -> ColliderId {
    world.with(|state| {
        let collider = required(collider, "the collider")?;
        let (model, space) = (collider.read()?, Space::from_is_3d(collider.is_3d));
        if model.kind.is_field() {
            return Err(Failure::argument(
                "a field needs its numbers; add it with sparkloom_add_field_collider",
            ));
        }
        Ok(state.world.add_collider(&model, space).map_err(Failure::argument)?.into())
    })
}

/// Adds a height or distance field, in the world's coordinates. Its numbers are copied.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_add_field_collider(
    world: World,
    collider: Option<&Collider>,
    field: Option<&Field>,
) -> ColliderId {
    world.with(|state| {
        let (collider, samples) =
            (required(collider, "the collider")?, required(field, "the field")?.read()?);
        let added =
            state.world.add_field_collider(&collider.read()?, &samples, Space::from_is_3d(collider.is_3d));
        Ok(added.map_err(Failure::argument)?.into())
    })
}

/// Sets a collider's pose: the collider as it was added is scaled and rotated about the origin, and then moved.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_move_collider(world: World, collider: ColliderId, pose: Option<&Pose>) -> bool {
    world.change(|world| {
        world
            .move_collider(collider.into(), required(pose, "the pose")?.read()?)
            .then_some(())
            .ok_or(NO_COLLIDER)
    })
}

/// Removes a collider.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_remove_collider(world: World, collider: ColliderId) -> bool {
    world.change(|world| world.remove_collider(collider.into()).then_some(()).ok_or(NO_COLLIDER))
}

impl Force {
    fn read(&self) -> Outcome<model::Force> {
        use model::{Attractor, ForceKind as Kind, Turbulence, Vortex, Wind};
        unused(&self.reserved)?;
        let &Self { strength, radius, hold, kill_radius, gust, period, .. } = self;
        let (position, axis, velocity) = (vector(self.position), direction(self.axis), vector(self.velocity));
        let falloffs = [model::Falloff::None, model::Falloff::Linear, model::Falloff::InverseSquare];
        let falloff = choose(falloffs, self.falloff, "falloff")?;
        let (reach, octaves) = ((radius != 0.0).then_some(radius), or_usual(self.octaves, 1));
        let kinds = [
            Kind::Vortex(Vortex {
                position,
                axis,
                speed: strength,
                scale: radius * radius,
                hold,
                ..Vortex::default()
            }),
            Kind::Attractor(Attractor {
                position,
                strength,
                radius: reach,
                falloff,
                kill_radius,
                ..Attractor::default()
            }),
            Kind::Wind(Wind { velocity, grip: strength, gust, period, ..Wind::default() }),
            Kind::Turbulence(Turbulence { strength, size: radius, period, octaves, ..Turbulence::default() }),
        ];
        // SAFETY: the header has `affects` point to `affects_count` texts for the length of the call.
        let affects = names(unsafe { slice(self.affects, self.affects_count, "`affects`") }?)?;
        Ok(model::Force { affects, ..choose(kinds, self.kind, "kind of force")?.into() })
    }
}

impl Collider {
    fn read(&self) -> Outcome<model::Collider> {
        use model::{BoxCollider, ColliderKind as Kind, DistanceField, HeightField, Plane, Round, Segment};
        unused(&self.reserved)?;
        let &Self { container, die, rotation, radius, bounce, friction, life_loss, gives_speed, .. } = self;
        let [position, to, size] = [self.position, self.end, self.size].map(vector);
        let kinds = [
            Kind::Plane(Plane { position, normal: direction(self.normal), ..Plane::default() }),
            Kind::Segment(Segment { from: position, to, radius, ..Segment::default() }),
            Kind::Circle(Round { position, radius, container, ..Round::default() }),
            Kind::Box(BoxCollider { position, size, rotation, container, ..BoxCollider::default() }),
            Kind::HeightField(HeightField { position, size, ..HeightField::default() }),
            Kind::DistanceField(DistanceField { position, width: self.size[0], ..DistanceField::default() }),
        ];
        // SAFETY: the header has `affects` point to `affects_count` texts for the length of the call.
        let affects = names(unsafe { slice(self.affects, self.affects_count, "`affects`") }?)?;
        let kind = choose(kinds, self.kind, "kind of collider")?;
        Ok(model::Collider { bounce, friction, life_loss, die, gives_speed, affects, ..kind.into() })
    }
}

impl Field {
    fn read(&self) -> Outcome<FieldSamples> {
        unused(&self.reserved)?;
        // SAFETY: the header has `values` point to `value_count` numbers for the length of the call.
        let values = unsafe { slice(self.values, self.value_count, "`values`") }?;
        let counts = [self.columns, or_usual(self.rows, 1), or_usual(self.layers, 1)];
        FieldSamples::new(counts, values).map_err(Failure::argument)
    }
}

/// The case with this number. Fields are numbers and not enums, since C may put anything in them.
fn choose<T, const N: usize>(cases: [T; N], number: u32, what: &str) -> Outcome<T> {
    cases
        .into_iter()
        .nth(number as usize)
        .ok_or_else(|| Failure::argument(format_args!("{number} is not a {what}")))
}

fn names(texts: &[Text]) -> Outcome<Option<Vec<String>>> {
    let names = texts.iter().map(|text| text.read("a name in `affects`").map(str::to_owned));
    (!texts.is_empty()).then(|| names.collect()).transpose()
}

fn vector([x, y, z]: [f64; 3]) -> Vector {
    Vector::new(x, y, z)
}

fn direction(numbers: [f64; 3]) -> Vector {
    vector(or_usual(numbers, Vector::UP.to_array()))
}
