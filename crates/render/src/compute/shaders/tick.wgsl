// One tick of one particle: the twin of `sim/tick.rs` and `sim/settle.rs`.

@group(1) @binding(2) var<uniform> tick: Tick;
@group(1) @binding(3) var<storage> fields: array<Field>;
@group(1) @binding(4) var<storage> obstacles: array<Obstacle>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.rows {
        return;
    }
    let index = job.first_row + id.x;
    var row = load_row(index);
    if row.age >= row.end {
        // The dead age on, so that no moment of this tick steps back to before their deaths.
        store_line(PLACE_COLUMN, index, row.position, row.age + 1.0);
        return;
    }
    let acceleration = advance(&row);
    if tick.obstacles > 0u {
        resolve(&row, acceleration);
    }
    if is_outside(tick.rooms[0], row.position) || is_outside(tick.rooms[1], row.position) {
        row.end = last_age(row);
    }
    store_row(index, row);
}

fn is_outside(room: Room, place: vec3f) -> bool {
    return room.is_present != 0u && any(abs(in_space((place - room.frame.origin) * room.frame.basis)) > room.reach);
}
