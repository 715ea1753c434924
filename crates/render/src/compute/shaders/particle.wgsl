// Particles as plain records: the twin of `show/particle.rs`.

@group(1) @binding(3) var<storage, read_write> records: array<Seen>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.rows {
        return;
    }
    let row = load_row(job.first_row + id.x);
    let slot = slot_of(id.x);
    if !shows(row) {
        records[slot] = Seen();
        return;
    }
    let seen = appearance(row);
    let ahead = (last_age(row) - seen.age) / TICKS_PER_SECOND;
    let stored = row.velocity - draw_vector(emitter.motion.gravity, row.key) * view.gravity * ahead;
    let velocity = in_space(ramped(stored + added_velocity(row.key, seen.t), seen.age));
    records[slot] = Seen(
        to_world(seen.position),
        seen.age / TICKS_PER_SECOND,
        view.frame.basis * velocity * view.scale,
        row.life / TICKS_PER_SECOND,
        seen.size * view.scale,
        seen.rotation + select(view.frame.rotation, 0.0, DEEP),
        seen.intensity,
        seen.color,
    );
}
