// A new particle's first values: the twin of `sim/spawn/`.

@group(1) @binding(2) var<uniform> tick: Tick;
@group(1) @binding(3) var<storage> runs: array<SpawnRun>;

const WHOLE_TICK = 0x80000000u;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.rows {
        return;
    }
    let nth = job.first_spawn + id.x;
    let run = run_of(nth);
    let place = nth - run.first_spawn;
    let index = run.first_index + place;
    let moment = f32(min(run.moment + fixed_product(place, run.gap), WHOLE_TICK)) / f32(WHOLE_TICK);
    store_spawned(job.first_row + id.x, spawn(derive(run.key, index), moment, spawn_slot(index, run.burst), run.life_scale));
}

fn run_of(nth: u32) -> SpawnRun {
    var low = 0u;
    var high = arrayLength(&runs);
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if runs[middle].first_spawn <= nth {
            low = middle;
        } else {
            high = middle;
        }
    }
    return runs[low];
}

fn frame_at(moment: f32) -> Isometry {
    let angles = tick.angles + tick.turns * moment;
    var frame = Isometry(tick.basis, tick.origin + tick.moved * moment, angles.x);
    if any(tick.turns != vec3f()) {
        frame.basis = rotation_of(angles);
    }
    return frame;
}

fn spawn(key: u32, moment: f32, slot: SpawnSlot, life_scale: f32) -> Row {
    let frame = frame_at(moment);
    let basis = emitter.spawn.basis;
    let on_shape = sample_shape(key, slot);
    let heading = frame.basis * (basis * heading_of(key, slot, on_shape.outward));
    let scatter = frame.basis * (basis * in_space(sample_vector(emitter.spawn.scatter, key)));

    var row: Row;
    row.key = key;
    row.age = -moment;
    row.life = clamp(sample_range(emitter.spawn.life, key) * tick.life * life_scale, 1e-3, emitter.spawn.longest_life);
    row.death_age = row.life;
    row.origin = frame.origin + frame.basis * emitter.spawn.position;
    row.position = row.origin + frame.basis * (basis * on_shape.offset) + orbit_offset(key, 0.0, 0.0);
    row.direction = heading;
    row.aim = heading * tick.speed;
    let velocity = tick.inherited + aimed(row.aim, key, 0.0) + scatter * tick.speed;
    row.velocity = clamp_axes(clamp_length(velocity, emitter.motion.max_speed));
    row.travel = row.velocity;
    row.scale = tick.size;
    if emitter.look.alignment == ALIGN_HEADING {
        row.rotation = atan2_degrees(heading.y, heading.x);
    } else if emitter.look.alignment == ALIGN_NONE && !IS_3D {
        row.rotation = frame.rotation;
    }
    return row;
}

// A unit heading in the emitter's frame.
fn heading_of(key: u32, slot: SpawnSlot, outward: vec3f) -> vec3f {
    let span = emitter.spawn.angle;
    let is_point = emitter.shape.form == FORM_POINT;
    let even = span.low + span.width * evenly(slot, span.width >= 360.0);
    let turn = sin_cos_degrees(select(sample_range(span, key), even, is_point && is_even()));
    var heading = vec3f(turn.cos, turn.sin, 0.0);
    if !is_point && emitter.spawn.heading == HEADING_OUTWARD {
        heading = outward;
    } else if !is_point && emitter.spawn.heading == HEADING_RELATIVE {
        heading = outward * turn.cos + sideways(outward) * turn.sin;
    }
    if IS_3D {
        let yaw = sin_cos_degrees(sample_range(emitter.spawn.yaw, key));
        heading = vec3f(heading.x * yaw.cos + heading.z * yaw.sin, heading.y, heading.z * yaw.cos - heading.x * yaw.sin);
    }
    if emitter.spawn.spread > 0.0 {
        heading = spread_direction(heading, emitter.spawn.spread, key);
    }
    return heading;
}

// A direction drawn evenly from those within `spread` degrees of `heading`.
fn spread_direction(heading: vec3f, spread: f32, key: u32) -> vec3f {
    let far = uniform_of(key, channel_salt(CHANNEL_SPREAD, 0u));
    if !IS_3D {
        let turn = sin_cos_degrees(spread * (2.0 * far - 1.0));
        return heading * turn.cos + cross(Z, heading) * turn.sin;
    }
    let along = 1.0 - far * (1.0 - sin_cos_degrees(spread).cos);
    let turn = sin_cos_degrees(360.0 * uniform_of(key, channel_salt(CHANNEL_SPREAD, 1u)));
    // An orthonormal basis round it (Duff et al. 2017), the same that glam gives on the CPU.
    let unit = normalize_or(heading, Y);
    let side = select(1.0, -1.0, unit.z < 0.0);
    let a = -1.0 / (side + unit.z);
    let b = unit.x * unit.y * a;
    let first = vec3f(1.0 + side * unit.x * unit.x * a, side * b, -side * unit.x);
    let second = vec3f(b, side + unit.y * unit.y * a, -unit.y);
    return heading * along + (first * turn.cos + second * turn.sin) * sqrt(max(1.0 - along * along, 0.0));
}
