// One particle's state: the twin of `pool/`, whose columns document the fields.
//
// A chunk is columns of 16 bytes a row, so that neighbours load neighbouring memory. The last three
// are there only if the emitter needs them.

struct Row {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    life: f32,
    travel: vec3f,
    death_age: f32,
    key: u32,
    scale: f32,
    rotation: f32,
    aim: vec3f,
    origin: vec3f,
    direction: vec3f,
}

const POSITION_COLUMN = 0u;
const VELOCITY_COLUMN = 1u;
const TRAVEL_COLUMN = 2u;
const SPAWN_COLUMN = 3u;
const AIM_COLUMN = 4u;

fn origin_column() -> u32 {
    return AIM_COLUMN + emitter.motion.is_aimed;
}

fn direction_column() -> u32 {
    return origin_column() + emitter.motion.needs_origin;
}

fn element_index(column: u32, index: u32) -> u32 {
    return column * job.chunk_rows + index;
}

fn load_element(column: u32, index: u32) -> vec4f {
    return bitcast<vec4f>(elements[element_index(column, index)]);
}

fn store_element(column: u32, index: u32, vector: vec3f, number: f32) {
    elements[element_index(column, index)] = bitcast<vec4u>(vec4f(vector, number));
}

fn load_row(index: u32) -> Row {
    let place = load_element(POSITION_COLUMN, index);
    let velocity = load_element(VELOCITY_COLUMN, index);
    let travel = load_element(TRAVEL_COLUMN, index);
    let birth = elements[element_index(SPAWN_COLUMN, index)];
    var row = Row(
        in_space(place.xyz), place.w, in_space(velocity.xyz), velocity.w, in_space(travel.xyz), travel.w,
        birth.x, bitcast<f32>(birth.y), bitcast<f32>(birth.z), vec3f(), vec3f(), vec3f(),
    );
    if emitter.motion.is_aimed != 0u {
        row.aim = in_space(load_element(AIM_COLUMN, index).xyz);
    }
    if emitter.motion.needs_origin != 0u {
        row.origin = in_space(load_element(origin_column(), index).xyz);
    }
    if emitter.look.points_along_velocity != 0u {
        row.direction = in_space(load_element(direction_column(), index).xyz);
    }
    return row;
}

// Stores what a tick can change.
fn store_row(index: u32, row: Row) {
    store_element(POSITION_COLUMN, index, row.position, row.age);
    store_element(VELOCITY_COLUMN, index, row.velocity, row.life);
    store_element(TRAVEL_COLUMN, index, row.travel, row.death_age);
    if emitter.motion.is_aimed != 0u {
        store_element(AIM_COLUMN, index, row.aim, 0.0);
    }
    if emitter.look.points_along_velocity != 0u {
        store_element(direction_column(), index, row.direction, 0.0);
    }
}

fn store_spawned(index: u32, row: Row) {
    store_row(index, row);
    elements[element_index(SPAWN_COLUMN, index)] = vec4u(row.key, bitcast<u32>(row.scale), bitcast<u32>(row.rotation), 0u);
    if emitter.motion.needs_origin != 0u {
        store_element(origin_column(), index, row.origin, 0.0);
    }
}

fn last_age(row: Row) -> f32 {
    return min(row.age, row.death_age);
}
