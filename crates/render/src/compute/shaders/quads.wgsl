// Particles as instances: the twin of `extract/pack.rs`. A row that does not show gets a size of 0.

@group(1) @binding(3) var<storage, read_write> instances: array<Instance>;
@group(1) @binding(4) var<storage, read_write> depths: array<Depth>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.rows {
        return;
    }
    let row = load_row(job.first_row + id.x);
    let slot = slot_of(id.x);
    if !shows(row) {
        instances[slot] = Instance();
        return;
    }
    var looks = appearance(row);
    let speed = length(row.travel);
    let stretched = max(speed * min(looks.age * TICK_SECONDS, emitter.look.stretch), looks.size.x);
    let position = to_world(looks.position - row.travel * ((stretched - looks.size.x) * safe_recip(speed) * 0.5));
    if !IS_3D || emitter.look.alignment == ALIGN_HEADING {
        looks.rotation += view.frame.rotation;
    }
    looks.rotation *= mirror_sign();
    let flip = select(vec2f(mirror_sign(), 1.0), vec2f(1.0, mirror_sign()), IS_3D && emitter.look.points_along_velocity != 0u);

    var quad = Instance(position.xy, vec2f(stretched, looks.size.y) * flip * view.scale, pack4x8unorm(looks.color), 0u, 0u, 0u);
    quad.rotation_intensity = halves(steps(fract(looks.rotation * (1.0 / 360.0)), 65536.0), steps(looks.intensity, 256.0));
    if emitter.look.flipbook.cells > 0.0 {
        quad.style_cell = halves(0u, u32(cell_of(row.key, looks.age, looks.t) * 256.0));
    }
    var noise_phase = 0.0;
    if emitter.look.has_noise != 0u {
        let start = uniform_of(row.key, channel_salt(CHANNEL_DRIFT, 0u)) * 64.0;
        noise_phase = start + looks.age * (emitter.look.churn * TICK_SECONDS);
    }
    let erosion = saturate(track_at(emitter.look.erosion, row.key, looks.t));
    quad.erosion_drift = halves(steps(erosion, 65535.0), steps(noise_phase, 1024.0));
    instances[slot] = quad;
    if IS_3D {
        let own_length = length(row.direction);
        let direction = select(emitter.look.axis, row.direction * safe_recip(own_length), own_length >= 1e-9);
        depths[slot] = vec4f(position.z, direction_to_world(direction));
    }
}

fn steps(value: f32, steps_in_one: f32) -> u32 {
    return u32(value * steps_in_one + 0.5);
}

fn halves(low: u32, high: u32) -> u32 {
    return (low & 0xffffu) | (high << 16u);
}
