// A particle at the moment that is shown: the twin of `extract/mod.rs` and `appearance.rs`.

@group(1) @binding(2) var<uniform> view: View;

// In the emitter's coordinates.
struct Appearance {
    // In ticks.
    age: f32,
    t: f32,
    position: vec3f,
    size: vec2f,
    rotation: f32,
    color: vec4f,
    intensity: f32,
}

fn shows(row: Row) -> bool {
    let age = row.age - view.rewind;
    return age >= 0.0 && age < row.death_age;
}

// Where in the drawing order one of the job's rows goes.
fn slot_of(place: u32) -> u32 {
    return select(place, job.rows - 1u - place, job.is_reversed != 0u);
}

// -1 for a mirrored effect, and otherwise 1.
fn mirror_sign() -> f32 {
    return select(1.0, -1.0, view.is_mirrored != 0u);
}

fn to_world(point: vec3f) -> vec3f {
    return (view.frame.origin + view.frame.basis * (point * view.scale)) * vec3f(mirror_sign(), 1.0, 1.0);
}

fn direction_to_world(direction: vec3f) -> vec3f {
    return view.frame.basis * direction * vec3f(mirror_sign(), 1.0, 1.0);
}

fn appearance(row: Row) -> Appearance {
    let key = row.key;
    let age = row.age - view.rewind;
    let t = min(age / row.life, 1.0);
    let position = row.position - row.travel * (max(last_age(row) - age, 0.0) * TICK_SECONDS);

    let width = max(track_at(emitter.look.size, key, t), 0.0);
    let height = max(track_at(emitter.look.height, key, t), 0.0);
    var size = vec2f(width, select(width * emitter.look.aspect, height, emitter.look.height.is_present != 0u)) * row.scale;

    var rotation = sample_range(emitter.look.spin, key) * (age * TICK_SECONDS) + emitter.look.group_rotation;
    rotation = rotation + track_at(emitter.look.rotation, key, t) + row.rotation;
    if !IS_3D && emitter.look.alignment == ALIGN_VELOCITY {
        rotation += atan2_degrees(row.direction.y, row.direction.x);
    }

    let by_speed = emitter.look.by_speed;
    let fast = saturate((length(row.travel) - by_speed.slow) * by_speed.inverse_length);
    size *= max(curve_or(by_speed.size, fast, 1.0), 0.0);
    let color = color_at(emitter.look.color_keys, key, t) * view.tint * color_at(by_speed.color_keys, key, fast);
    let alpha = track_at(emitter.look.alpha, key, t) * view.alpha * curve_or(by_speed.alpha, fast, 1.0);
    let intensity = clamp(track_at(emitter.look.intensity, key, t) * view.intensity, 0.0, 255.0);
    return Appearance(age, t, position, size, rotation, saturate(vec4f(color, alpha)), intensity);
}

// The flipbook cell, from 0 up to but never reaching the count.
fn cell_of(key: u32, age: f32, t: f32) -> f32 {
    let book = emitter.look.flipbook;
    let played = min(t, 0.999999) * book.per_life + sample_range(book.per_second, key) * (age * TICK_SECONDS);
    let place = floor(sample_range(book.start, key)) + select(floor(played), played, book.is_smooth != 0u);
    let last = book.cells - select(1.0 / 256.0, 1.0, book.plays_once != 0u);
    // A GPU's division can fall just short of a whole number, which must not hold back the wrap.
    let wrapped = place - floor(place / book.cells) * book.cells;
    return clamp(select(wrapped, wrapped - book.cells, wrapped >= book.cells), 0.0, last);
}
