// What the compute shaders are given: the twin of core's `gpu/layout.rs`, which a test holds it to.
// Most fields are those of the plan, and are documented there. Switches are 0 or 1.

// In 2D every z is 0.
override IS_3D = false;

const MIX_1 = 0x21f0aaadu;
const MIX_2 = 0x735a2d97u;
const CHANNEL_SPREAD = 3u;
const CHANNEL_DRIFT = 26u;
const CHANNEL_SHAPE = 27u;
const EASE_IN = 1u;
const EASE_OUT = 2u;
const EASE_IN_OUT = 3u;
const EASE_IN_CUBIC = 4u;
const EASE_OUT_CUBIC = 5u;
const EASE_IN_QUINT = 6u;
const EASE_OUT_QUINT = 7u;
const EASE_IN_BACK = 8u;
const EASE_OUT_BACK = 9u;
const HEADING_OUTWARD = 1u;
const HEADING_RELATIVE = 2u;
const ALIGN_NONE = 0u;
const ALIGN_HEADING = 1u;
const ALIGN_VELOCITY = 2u;
const FALLOFF_NONE = 0u;
const FALLOFF_LINEAR = 1u;
const FORM_POINT = 0u;
const FORM_OUTLINE = 1u;
const FORM_AREA = 2u;
const FORM_PIXELS = 3u;
const FORM_BOX = 4u;
const FORM_BOX_SURFACE = 5u;
const FORM_BAND = 6u;
const FORM_BALL = 7u;
const FORM_CONE = 8u;
const FIELD_VORTEX = 0u;
const FIELD_ATTRACTOR = 1u;
const FIELD_WIND = 2u;
const FIELD_TURBULENCE = 3u;
const COLLIDER_PLANE = 0u;
const COLLIDER_CAPSULE = 1u;
const COLLIDER_HOLLOW = 2u;
const COLLIDER_BOX = 3u;

struct RandomRange {
    low: f32,
    width: f32,
    salt: u32,
    padding: u32,
}

struct CurveSegment {
    start: f32,
    inverse_length: f32,
    delta: f32,
    ease: u32,
    // How a segment that follows tangents leaves the straight line, early and late.
    bend: vec2f,
    padding: vec2u,
}

struct Curve {
    first: f32,
    first_segment: u32,
    segments: u32,
    is_present: u32,
}

struct Track {
    start: RandomRange,
    // The end, or else the change.
    end: RandomRange,
    scale: RandomRange,
    ease: Curve,
    curve: Curve,
    is_absolute: u32,
    curve_peak: f32,
    is_present: u32,
    padding: u32,
}

// A key of a colour track, with the stretch that leads to it. Colours to pick from are in `points`.
struct ColorKey {
    channels: array<RandomRange, 3>,
    start: f32,
    inverse_length: f32,
    first_pick: u32,
    picks: u32,
}

struct Shape {
    stretch: mat3x3f,
    turn: mat3x3f,
    size: vec3f,
    form: u32,
    cell_step: vec2f,
    top_left: vec2f,
    inner: f32,
    radius: f32,
    // Where a band starts, or how far a cone opens.
    angle: f32,
    sweep: f32,
    length: f32,
    outside: f32,
    // 0 unless spawns are evenly spaced.
    steps: u32,
    // Edges, strips or pixels, which are in `points` from `first_point` on.
    pieces: u32,
    edge: u32,
    is_dense: u32,
    is_closed: u32,
    first_point: u32,
}

struct Spawn {
    basis: mat3x3f,
    position: vec3f,
    heading: u32,
    life: RandomRange,
    angle: RandomRange,
    yaw: RandomRange,
    scatter: array<RandomRange, 3>,
    spread: f32,
    longest_life: f32,
    padding: vec2u,
}

struct Motion {
    speed: Track,
    steer: Track,
    drag: Track,
    radial: Track,
    tangential: Track,
    added: array<Track, 3>,
    orbit_radius: Track,
    orbit_angle: Track,
    orbit_speed: RandomRange,
    orbit_axes: array<vec4f, 2>,
    gravity: array<RandomRange, 3>,
    body_radius: RandomRange,
    max_speed: f32,
    // 0 without a velocity delay.
    inverse_velocity_delay: f32,
    is_aimed: u32,
    needs_origin: u32,
    padding: vec3f,
    rest_speed: f32,
}

struct BySpeed {
    size: Curve,
    alpha: Curve,
    // Where its colours start and end in `color_keys`.
    color_keys: vec2u,
    slow: f32,
    inverse_length: f32,
}

struct Flipbook {
    start: RandomRange,
    per_second: RandomRange,
    cells: f32,
    per_life: f32,
    is_smooth: u32,
    plays_once: u32,
}

struct Look {
    size: Track,
    height: Track,
    rotation: Track,
    alpha: Track,
    intensity: Track,
    erosion: Track,
    spin: RandomRange,
    by_speed: BySpeed,
    flipbook: Flipbook,
    axis: vec3f,
    points_along_velocity: u32,
    color_keys: vec2u,
    aspect: f32,
    group_rotation: f32,
    alignment: u32,
    stretch: f32,
    churn: f32,
    has_noise: u32,
}

struct Emitter {
    shape: Shape,
    spawn: Spawn,
    motion: Motion,
    look: Look,
}

struct Isometry {
    basis: mat3x3f,
    origin: vec3f,
    rotation: f32,
}

// Spawns with consecutive ids. Moments are in 2⁻³¹ ticks, and `gap.y` is 32 more bits of the gap.
struct SpawnRun {
    gap: vec2u,
    moment: u32,
    // How many spawn before it in the tick.
    first_spawn: u32,
    key: u32,
    first_index: u32,
    // How many there are in its burst; 0 in a stream.
    burst: u32,
    life_scale: f32,
}

struct Field {
    over_life: Curve,
    // A centre, or a wind's velocity.
    vector: vec3f,
    kind: u32,
    axis: vec3f,
    // Also a vortex's speed and a wind's grip.
    strength: f32,
    phase: vec2f,
    // Also the inverse of an attractor's radius, and turbulence's frequency.
    scale: f32,
    hold: f32,
    falloff: u32,
    octaves: u32,
    seed: u32,
    padding: u32,
}

struct Collider {
    basis: mat3x3f,
    point: vec3f,
    shape: u32,
    // A plane's normal, a capsule's segment, or half a box's size.
    vector: vec3f,
    radius: f32,
    bounce: f32,
    friction: f32,
    life_loss: f32,
    kills: u32,
}

// Kill bounds: a box outside which particles are culled.
struct KillBox {
    frame: Isometry,
    half_size: vec3f,
    is_present: u32,
}

// The effect goes from `origin` and `angles` by `moved` and `turns`, to end at `basis`. The lone
// numbers between those are the inputs' factors.
struct Tick {
    basis: mat3x3f,
    origin: vec3f,
    life: f32,
    moved: vec3f,
    speed: f32,
    angles: vec3f,
    size: f32,
    turns: vec3f,
    gravity: f32,
    // The velocity that new particles take over from their emitter.
    inherited: vec3f,
    forces: f32,
    // The effect's and the world's.
    kill_boxes: array<KillBox, 2>,
    fields: u32,
    colliders: u32,
    padding: vec2u,
}

// How to show an emitter at a moment `rewind` ticks before the end of its latest.
struct View {
    frame: Isometry,
    tint: vec3f,
    scale: f32,
    rewind: f32,
    alpha: f32,
    intensity: f32,
    // How much of gravity to step velocities back by.
    gravity: f32,
    padding: vec3u,
    // Whether what `frame` gives is to be mirrored in x.
    is_mirrored: u32,
}

// The rows of a chunk that one dispatch works on.
struct Job {
    first_row: u32,
    rows: u32,
    chunk_rows: u32,
    // The first row's place among the tick's spawns.
    first_spawn: u32,
    is_reversed: u32,
    padding_1: u32,
    padding_2: vec2u,
}

// A particle's record. Its life is 0 if it does not show.
struct ParticleRecord {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    life: f32,
    size: vec2f,
    rotation: f32,
    intensity: f32,
    color: vec4f,
}

@group(0) @binding(0) var<uniform> emitter: Emitter;
@group(0) @binding(1) var<storage> segments: array<CurveSegment>;
@group(0) @binding(2) var<storage> color_keys: array<ColorKey>;
@group(0) @binding(3) var<storage> points: array<vec4f>;
@group(1) @binding(0) var<uniform> job: Job;
@group(1) @binding(1) var<storage, read_write> elements: array<vec4u>;
