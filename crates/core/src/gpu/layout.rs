//! The records and codes that the shaders share, under the same names. `layout.wgsl` says what they mean.
//!
//! Switches are 0 or 1. All zeros is the record of something absent.

use bytemuck::{Pod, Zeroable};
use glam::Mat3;

/// A record's name and size, and each field's name, offset and type.
pub type Layout = (&'static str, usize, &'static [(&'static str, usize, &'static str)]);

macro_rules! records {
    ($($name:ident { $($field:ident: $kind:ty,)+ })+) => {
        $(
            #[repr(C)]
            #[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
            pub struct $name {
                $(pub $field: $kind,)+
            }
        )+

        /// Every record, for a test to hold against the shaders.
        pub const RECORDS: &[Layout] = &[$((
            stringify!($name),
            size_of::<$name>(),
            &[$((stringify!($field), std::mem::offset_of!($name, $field), stringify!($kind))),+],
        )),+];
    };
}

macro_rules! codes {
    ($($name:ident = $value:expr,)+) => {
        $(pub const $name: u32 = $value;)+

        /// Every code, for a test to hold against the shaders.
        pub const CODES: &[(&str, u32)] = &[$((stringify!($name), $name)),+];
    };
}

codes! {
    MIX_1 = crate::random::MIX_1,
    MIX_2 = crate::random::MIX_2,
    CHANNEL_SPREAD = crate::random::Channel::Spread as u32,
    CHANNEL_DRIFT = crate::random::Channel::Drift as u32,
    CHANNEL_SHAPE = crate::random::Channel::Shape as u32,
    EASE_IN = crate::model::Ease::In as u32,
    EASE_OUT = crate::model::Ease::Out as u32,
    EASE_IN_OUT = crate::model::Ease::InOut as u32,
    EASE_IN_CUBIC = crate::model::Ease::InCubic as u32,
    EASE_OUT_CUBIC = crate::model::Ease::OutCubic as u32,
    EASE_IN_QUINT = crate::model::Ease::InQuint as u32,
    EASE_OUT_QUINT = crate::model::Ease::OutQuint as u32,
    EASE_IN_BACK = crate::model::Ease::InBack as u32,
    EASE_OUT_BACK = crate::model::Ease::OutBack as u32,
    HEADING_OUTWARD = crate::model::Heading::Outward as u32,
    HEADING_RELATIVE = crate::model::Heading::Relative as u32,
    ALIGN_NONE = crate::model::Align::None as u32,
    ALIGN_HEADING = crate::model::Align::Heading as u32,
    ALIGN_VELOCITY = crate::model::Align::Velocity as u32,
    FALLOFF_NONE = crate::model::Falloff::None as u32,
    FALLOFF_LINEAR = crate::model::Falloff::Linear as u32,
    FORM_POINT = 0,
    FORM_OUTLINE = 1,
    FORM_AREA = 2,
    FORM_PIXELS = 3,
    FORM_BOX = 4,
    FORM_BOX_SURFACE = 5,
    FORM_BAND = 6,
    FORM_BALL = 7,
    FORM_CONE = 8,
    FIELD_VORTEX = 0,
    FIELD_ATTRACTOR = 1,
    FIELD_WIND = 2,
    FIELD_TURBULENCE = 3,
    COLLIDER_PLANE = 0,
    COLLIDER_CAPSULE = 1,
    COLLIDER_HOLLOW = 2,
    COLLIDER_BOX = 3,
}

records! {
    RandomRange {
        low: f32,
        width: f32,
        salt: u32,
        padding: u32,
    }
    CurveSegment {
        start: f32,
        inverse_length: f32,
        delta: f32,
        ease: u32,
        bend: [f32; 2],
        padding: [u32; 2],
    }
    Curve {
        first: f32,
        first_segment: u32,
        segments: u32,
        is_present: u32,
    }
    Track {
        start: RandomRange,
        end: RandomRange,
        scale: RandomRange,
        ease: Curve,
        curve: Curve,
        is_absolute: u32,
        curve_peak: f32,
        is_present: u32,
        padding: u32,
    }
    ColorKey {
        channels: [RandomRange; 3],
        start: f32,
        inverse_length: f32,
        first_pick: u32,
        picks: u32,
    }
    Shape {
        stretch: [[f32; 4]; 3],
        turn: [[f32; 4]; 3],
        size: [f32; 3],
        form: u32,
        cell_step: [f32; 2],
        top_left: [f32; 2],
        inner: f32,
        radius: f32,
        angle: f32,
        sweep: f32,
        length: f32,
        outside: f32,
        steps: u32,
        pieces: u32,
        edge: u32,
        is_dense: u32,
        is_closed: u32,
        first_point: u32,
    }
    Spawn {
        basis: [[f32; 4]; 3],
        position: [f32; 3],
        heading: u32,
        life: RandomRange,
        angle: RandomRange,
        yaw: RandomRange,
        scatter: [RandomRange; 3],
        spread: f32,
        longest_life: f32,
        padding: [u32; 2],
    }
    Motion {
        speed: Track,
        steer: Track,
        drag: Track,
        radial: Track,
        tangential: Track,
        added: [Track; 3],
        orbit_radius: Track,
        orbit_angle: Track,
        orbit_speed: RandomRange,
        orbit_axes: [[f32; 4]; 2],
        gravity: [RandomRange; 3],
        body_radius: RandomRange,
        max_speed: f32,
        inverse_velocity_delay: f32,
        is_aimed: u32,
        needs_origin: u32,
        padding: [f32; 3],
        rest_speed: f32,
    }
    BySpeed {
        size: Curve,
        alpha: Curve,
        color_keys: [u32; 2],
        slow: f32,
        inverse_length: f32,
    }
    Flipbook {
        start: RandomRange,
        per_second: RandomRange,
        cells: f32,
        per_life: f32,
        is_smooth: u32,
        plays_once: u32,
    }
    Look {
        size: Track,
        height: Track,
        rotation: Track,
        alpha: Track,
        intensity: Track,
        erosion: Track,
        spin: RandomRange,
        by_speed: BySpeed,
        flipbook: Flipbook,
        axis: [f32; 3],
        points_along_velocity: u32,
        color_keys: [u32; 2],
        aspect: f32,
        group_rotation: f32,
        alignment: u32,
        stretch: f32,
        churn: f32,
        has_noise: u32,
    }
    Emitter {
        shape: Shape,
        spawn: Spawn,
        motion: Motion,
        look: Look,
    }
    Isometry {
        basis: [[f32; 4]; 3],
        origin: [f32; 3],
        rotation: f32,
    }
    SpawnRun {
        gap: [u32; 2],
        moment: u32,
        first_spawn: u32,
        key: u32,
        first_index: u32,
        burst: u32,
        life_scale: f32,
    }
    Field {
        over_life: Curve,
        vector: [f32; 3],
        kind: u32,
        axis: [f32; 3],
        strength: f32,
        phase: [f32; 2],
        scale: f32,
        hold: f32,
        falloff: u32,
        octaves: u32,
        seed: u32,
        padding: u32,
    }
    Collider {
        basis: [[f32; 4]; 3],
        point: [f32; 3],
        shape: u32,
        vector: [f32; 3],
        radius: f32,
        bounce: f32,
        friction: f32,
        life_loss: f32,
        kills: u32,
    }
    KillBox {
        frame: Isometry,
        half_size: [f32; 3],
        is_present: u32,
    }
    Tick {
        basis: [[f32; 4]; 3],
        origin: [f32; 3],
        life: f32,
        moved: [f32; 3],
        speed: f32,
        angles: [f32; 3],
        size: f32,
        turns: [f32; 3],
        gravity: f32,
        inherited: [f32; 3],
        forces: f32,
        kill_boxes: [KillBox; 2],
        fields: u32,
        colliders: u32,
        padding: [u32; 2],
    }
    View {
        frame: Isometry,
        tint: [f32; 3],
        scale: f32,
        rewind: f32,
        alpha: f32,
        intensity: f32,
        gravity: f32,
        padding: [u32; 3],
        is_mirrored: u32,
    }
    Job {
        first_row: u32,
        rows: u32,
        chunk_rows: u32,
        first_spawn: u32,
        is_reversed: u32,
        padding_1: u32,
        padding_2: [u32; 2],
    }
    ParticleRecord {
        position: [f32; 3],
        age: f32,
        velocity: [f32; 3],
        life: f32,
        size: [f32; 2],
        rotation: f32,
        intensity: f32,
        color: [f32; 4],
    }
}

/// Stands for infinity, which shaders need not handle.
pub(super) const ENDLESS: f32 = 1e30;

pub(super) fn matrix(matrix: Mat3) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|column| matrix.col(column).extend(0.0).into())
}

impl From<&crate::math::Isometry> for Isometry {
    fn from(frame: &crate::math::Isometry) -> Self {
        Self { basis: matrix(frame.basis), origin: frame.origin.into(), rotation: frame.angles.x }
    }
}

impl From<crate::plan::RandomRange> for RandomRange {
    fn from(random_range: crate::plan::RandomRange) -> Self {
        Self { low: random_range.low, width: random_range.width, salt: random_range.salt.0, padding: 0 }
    }
}
