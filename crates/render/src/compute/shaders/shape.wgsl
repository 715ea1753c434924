// Where on a shape a spawn falls, and which way is out: the twin of `plan/shape/`.

// 0.618… and 0.414…, in 2⁻³² with 32 more bits.
const GOLDEN_STEP = vec2u(0x9e3779b9u, 0x7f4a7c15u);
const SILVER_STEP = vec2u(0x6a09e667u, 0xf3bcc908u);

struct Sample {
    offset: vec3f,
    outward: vec3f,
}

// A spawn's place among those that share the shape evenly.
struct SpawnSlot {
    index: u32,
    count: u32,
}

fn is_even() -> bool {
    return emitter.shape.steps != 0u;
}

fn spawn_slot(index: u32, burst: u32) -> SpawnSlot {
    let count = max(select(burst, emitter.shape.steps, burst == 0u), 1u);
    return SpawnSlot(index % count, count);
}

fn evenly(slot: SpawnSlot, is_closed: bool) -> f32 {
    let gaps = slot.count - u32(!is_closed);
    return select(f32(slot.index) / f32(gaps), 0.5, gaps == 0u);
}

fn sideways(outward: vec3f) -> vec3f {
    let is_upright = emitter.shape.form == FORM_BALL || (IS_3D && emitter.shape.form == FORM_CONE);
    let turn = emitter.shape.turn;
    return normalize_or(cross(select(turn[2], turn[1], is_upright), outward), turn[0]);
}

fn sample_shape(key: u32, slot: SpawnSlot) -> Sample {
    var choice = vec3f(
        uniform_of(key, channel_salt(CHANNEL_SHAPE, 0u)),
        uniform_of(key, channel_salt(CHANNEL_SHAPE, 1u)),
        uniform_of(key, channel_salt(CHANNEL_SHAPE, 2u)),
    );
    if is_even() {
        let spread = vec2u(fixed_product(slot.index, GOLDEN_STEP), fixed_product(slot.index, SILVER_STEP));
        choice = vec3f(evenly(slot, emitter.shape.is_closed != 0u), vec2f(spread + 0x80000000u) / 4294967296.0);
    }
    let found = sample_form(choice);
    return Sample(emitter.shape.stretch * found.offset, emitter.shape.turn * found.outward);
}

// `choice` is along, across and deep.
fn sample_form(choice: vec3f) -> Sample {
    switch emitter.shape.form {
        case FORM_OUTLINE: { return on_outline(choice.x); }
        case FORM_AREA: { return from_centre(in_area(choice)); }
        case FORM_PIXELS: { return from_centre(in_pixels(choice)); }
        case FORM_BOX: { return from_centre((choice - 0.5) * emitter.shape.size); }
        case FORM_BOX_SURFACE: { return on_box(choice); }
        case FORM_BAND: { return in_band(choice); }
        case FORM_BALL: { return in_ball(choice); }
        case FORM_CONE: { return in_cone(choice); }
        default: { return Sample(vec3f(), Y); }
    }
}

fn from_centre(offset: vec3f) -> Sample {
    return Sample(offset, normalize_or(offset, Y));
}

struct Piece {
    first_point: u32,
    // How far into it a share of the whole is.
    along: f32,
}

// Each piece is `corners` points, whose fourth number is the total weight up to and including it.
fn piece_at(share: f32, corners: u32) -> Piece {
    let first = emitter.shape.first_point;
    var low = 0u;
    var high = emitter.shape.pieces - 1u;
    let place = share * points[first + high * corners].w;
    var before = 0.0;
    while low < high {
        let middle = (low + high) / 2u;
        let total = points[first + middle * corners].w;
        if total <= place {
            low = middle + 1u;
            before = total;
        } else {
            high = middle;
        }
    }
    let found = first + low * corners;
    return Piece(found, (place - before) / max(points[found].w - before, 1e-18));
}

fn on_outline(share: f32) -> Sample {
    let piece = piece_at(share, 2u);
    let start = points[piece.first_point].xyz;
    let edge = points[piece.first_point + 1u].xyz - start;
    return Sample(start + edge * piece.along, normalize_or(cross(Z, edge) * emitter.shape.outside, Y));
}

fn in_area(choice: vec3f) -> vec3f {
    let piece = piece_at(choice.x, 4u);
    let bottom_left = points[piece.first_point].xyz;
    let bottom_right = points[piece.first_point + 1u].xyz;
    let top_left = points[piece.first_point + 2u].xyz;
    let top_right = points[piece.first_point + 3u].xyz;
    let bottom = abs(bottom_right.x - bottom_left.x);
    let top = abs(top_right.x - top_left.x);
    let width = sqrt(max(bottom * bottom + (top * top - bottom * bottom) * piece.along, 0.0));
    let up = piece.along * (bottom + top) / max(bottom + width, 1e-18);
    let left = bottom_left + (top_left - bottom_left) * up;
    let right = bottom_right + (top_right - bottom_right) * up;
    return left + (right - left) * choice.y;
}

fn in_pixels(choice: vec3f) -> vec3f {
    let index = min(u32(choice.x * f32(emitter.shape.pieces)), emitter.shape.pieces - 1u);
    let cell = points[emitter.shape.first_point + index].xy;
    return vec3f(emitter.shape.top_left + (cell + choice.yz) * emitter.shape.cell_step, 0.0);
}

fn on_box(choice: vec3f) -> Sample {
    let size = emitter.shape.size;
    let areas = size.yzx * size.zxy;
    let place = fract(choice.x * 2.0) * (areas.x + areas.y + areas.z);
    let side = select(-1.0, 1.0, choice.x < 0.5);
    let offset = vec3f(side * 0.5, choice.yz - 0.5);
    if place >= areas.x + areas.y {
        return Sample(offset.yzx * size, Z * side);
    }
    if place >= areas.x {
        return Sample(offset.zxy * size, Y * side);
    }
    return Sample(offset * size, X * side);
}

fn in_band(choice: vec3f) -> Sample {
    let inner = emitter.shape.inner;
    let outer = emitter.shape.radius;
    let turn = sin_cos_degrees(emitter.shape.angle + emitter.shape.sweep * choice.x);
    let outward = vec3f(turn.cos, turn.sin, 0.0);
    let by_area = sqrt(inner * inner + (outer * outer - inner * inner) * choice.y);
    return Sample(outward * select(by_area, inner + (outer - inner) * choice.y, emitter.shape.is_dense != 0u), outward);
}

fn in_ball(choice: vec3f) -> Sample {
    let up = 1.0 - 2.0 * choice.x;
    let turn = sin_cos_degrees(360.0 * choice.y);
    let across = sqrt(max(1.0 - up * up, 0.0));
    let outward = vec3f(turn.cos * across, up, turn.sin * across);
    let depth = select(pow(max(choice.z, 1e-30), 1.0 / 3.0), 1.0, emitter.shape.edge != 0u);
    return Sample(outward * emitter.shape.radius * depth, outward);
}

fn in_cone(choice: vec3f) -> Sample {
    let edge = emitter.shape.edge != 0u;
    var out = select(1.0 - 2.0 * choice.x, 1.0, edge);
    var side = select(X, -X, edge && choice.x >= 0.5);
    if IS_3D {
        let turn = sin_cos_degrees(360.0 * choice.x);
        out = select(sqrt(choice.y), 1.0, edge);
        side = vec3f(turn.cos, 0.0, -turn.sin);
    }
    let lean = sin_cos_degrees(emitter.shape.angle * out);
    let outward = side * lean.sin + Y * lean.cos;
    return Sample(side * emitter.shape.radius * out + outward * (emitter.shape.length * choice.z / lean.cos), outward);
}
