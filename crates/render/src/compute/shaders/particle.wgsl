// Particles as plain records: the twin of `extract/particle.rs`.

@group(1) @binding(3) var<storage, read_write> records: array<ParticleRecord>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.rows {
        return;
    }
    let row = load_row(job.first_row + id.x);
    let slot = slot_of(id.x);
    if !shows(row) {
        records[slot] = ParticleRecord();
        return;
    }
    let looks = appearance(row);
    let ahead = (last_age(row) - looks.age) / TICKS_PER_SECOND;
    let stored = row.velocity - sample_vector(emitter.motion.gravity, row.key) * view.gravity * ahead;
    let velocity = in_space(delayed(stored + added_velocity(row.key, looks.t), looks.age));
    records[slot] = ParticleRecord(
        to_world(looks.position),
        looks.age / TICKS_PER_SECOND,
        direction_to_world(velocity) * view.scale,
        row.life / TICKS_PER_SECOND,
        looks.size * view.scale,
        (looks.rotation + select(view.frame.rotation, 0.0, IS_3D)) * mirror_sign(),
        looks.intensity,
        looks.color,
    );
}
