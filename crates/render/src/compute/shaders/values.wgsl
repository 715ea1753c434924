// Ranges, curves, tracks and colours: the twin of `plan/values/` and `plan/motion.rs`.

fn sample_range(random_range: RandomRange, key: u32) -> f32 {
    return uniform_of(key, random_range.salt) * random_range.width + random_range.low;
}

fn sample_vector(ranges: array<RandomRange, 3>, key: u32) -> vec3f {
    return vec3f(sample_range(ranges[0], key), sample_range(ranges[1], key), sample_range(ranges[2], key));
}

fn eased(ease: u32, t: f32) -> f32 {
    let is_mirrored = ease == EASE_OUT || ease == EASE_OUT_CUBIC || ease == EASE_OUT_QUINT || ease == EASE_OUT_BACK;
    let x = select(t, 1.0 - t, is_mirrored);
    let square = x * x;
    var y = x;
    y = select(y, square, ease == EASE_IN || ease == EASE_OUT);
    y = select(y, square * (3.0 - x - x), ease == EASE_IN_OUT);
    y = select(y, square * x, ease == EASE_IN_CUBIC || ease == EASE_OUT_CUBIC);
    y = select(y, square * square * x, ease == EASE_IN_QUINT || ease == EASE_OUT_QUINT);
    y = select(y, square * (2.75 * x - 1.75), ease == EASE_IN_BACK || ease == EASE_OUT_BACK);
    return select(y, 1.0 - y, is_mirrored);
}

fn progress(start: f32, inverse_length: f32, t: f32) -> f32 {
    return select(saturate((t - start) * inverse_length), step(start, t), inverse_length == 0.0);
}

fn curve_or(curve: Curve, t: f32, absent: f32) -> f32 {
    var value = select(absent, curve.first, curve.is_present != 0u);
    for (var index = 0u; index < curve.segments; index++) {
        let segment = segments[curve.first_segment + index];
        let share = progress(segment.start, segment.inverse_length, t);
        let rest = 1.0 - share;
        value += eased(segment.ease, share) * segment.delta + share * rest * dot(segment.bend, vec2f(rest, share));
    }
    return value;
}

fn track_mixed(track: Track, key: u32, along: f32) -> f32 {
    let start = sample_range(track.start, key);
    return start + (sample_range(track.end, key) - select(0.0, start, track.is_absolute != 0u)) * along;
}

fn track_at(track: Track, key: u32, t: f32) -> f32 {
    if track.is_present == 0u {
        return 0.0;
    }
    return track_mixed(track, key, curve_or(track.ease, t, t)) * sample_range(track.scale, key) * curve_or(track.curve, t, 1.0);
}

fn track_peak(track: Track, key: u32) -> f32 {
    return max(track_mixed(track, key, 0.0), track_mixed(track, key, 1.0)) * track.curve_peak * sample_range(track.scale, key);
}

// White, if the range of shades is empty.
fn color_at(range: vec2u, key: u32, t: f32) -> vec3f {
    var color = vec3f(1.0);
    for (var index = range.x; index < range.y; index++) {
        let color_key = color_keys[index];
        var next = sample_vector(color_key.channels, key);
        if color_key.picks > 0u {
            let pick = u32(uniform_of(key, color_key.channels[0].salt) * f32(color_key.picks));
            next = points[color_key.first_pick + min(pick, color_key.picks - 1u)].xyz;
        }
        color += (next - color) * progress(color_key.start, color_key.inverse_length, t);
    }
    return color;
}

// Heading × speed at life fraction `t`.
fn aimed(aim: vec3f, key: u32, t: f32) -> vec3f {
    let velocity = aim * track_at(emitter.motion.speed, key, t);
    let turn = sin_cos_degrees(track_at(emitter.motion.steer, key, t));
    let steered = velocity * turn.cos + cross_axis(velocity, Y) * turn.sin;
    return vec3f(steered.x, select(steered.y, velocity.y, IS_3D), steered.z);
}

fn added_velocity(key: u32, t: f32) -> vec3f {
    var added = vec3f(track_at(emitter.motion.added[0], key, t), track_at(emitter.motion.added[1], key, t), 0.0);
    if IS_3D {
        added.z = track_at(emitter.motion.added[2], key, t);
    }
    return added;
}

fn delayed(velocity: vec3f, age: f32) -> vec3f {
    return velocity * select(1.0, min(age * emitter.motion.inverse_velocity_delay, 1.0), emitter.motion.inverse_velocity_delay > 0.0);
}

fn orbit_offset(key: u32, age: f32, t: f32) -> vec3f {
    let spun = sample_range(emitter.motion.orbit_speed, key) * (age * TICK_SECONDS);
    let turn = sin_cos_degrees(track_at(emitter.motion.orbit_angle, key, t) + spun);
    let direction = emitter.motion.orbit_axes[0].xyz * turn.cos + emitter.motion.orbit_axes[1].xyz * turn.sin;
    return direction * track_at(emitter.motion.orbit_radius, key, t);
}
