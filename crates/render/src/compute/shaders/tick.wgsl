// One tick of one particle: the twin of `sim/tick.rs` and `sim/collide/world.rs`.

@group(1) @binding(2) var<uniform> tick: Tick;
@group(1) @binding(3) var<storage> fields: array<Field>;
@group(1) @binding(4) var<storage> colliders: array<Collider>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.rows {
        return;
    }
    let index = job.first_row + id.x;
    var row = load_row(index);
    if row.age >= row.death_age {
        // The dead age on, so that no moment of this tick steps back to before their deaths.
        store_element(POSITION_COLUMN, index, row.position, row.age + 1.0);
        return;
    }
    let is_new = row.age <= 0.0;
    let keeps_direction = emitter.look.points_along_velocity != 0u;
    let acceleration = advance(&row);
    if keeps_direction && is_new {
        row.direction = first_direction(row);
    }
    if tick.colliders > 0u {
        collide_particle(&row, acceleration);
    }
    if keeps_direction {
        row.direction = follow_travel(row);
    }
    if is_outside(tick.kill_boxes[0], row.position) || is_outside(tick.kill_boxes[1], row.position) {
        row.death_age = last_age(row);
    }
    store_row(index, row);
}

fn is_outside(kill_box: KillBox, position: vec3f) -> bool {
    return kill_box.is_present != 0u && any(abs(in_space((position - kill_box.frame.origin) * kill_box.frame.basis)) > kill_box.half_size);
}
