// Ranges, curves, tracks and colours: the twin of `plan/values.rs` and `plan/motion.rs`.

fn draw(span: Span, key: u32) -> f32 {
    return uniform_of(key, span.salt) * span.width + span.low;
}

fn draw_vector(spans: array<Span, 3>, key: u32) -> vec3f {
    return vec3f(draw(spans[0], key), draw(spans[1], key), draw(spans[2], key));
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

fn progress(start: f32, pace: f32, t: f32) -> f32 {
    return select(saturate((t - start) * pace), step(start, t), pace == 0.0);
}

fn curve_or(curve: Curve, t: f32, absent: f32) -> f32 {
    var value = select(absent, curve.first, curve.is_present != 0u);
    for (var index = 0u; index < curve.rises; index++) {
        let rise = rises[curve.first_rise + index];
        value += eased(rise.ease, progress(rise.start, rise.pace, t)) * rise.rise;
    }
    return value;
}

fn track_mixed(track: Track, key: u32, along: f32) -> f32 {
    let start = draw(track.start, key);
    return start + (draw(track.goal, key) - select(0.0, start, track.goal_is_end != 0u)) * along;
}

fn track_at(track: Track, key: u32, t: f32) -> f32 {
    if track.is_present == 0u {
        return 0.0;
    }
    return track_mixed(track, key, curve_or(track.ease, t, t)) * draw(track.scale, key) * curve_or(track.curve, t, 1.0);
}

fn track_peak(track: Track, key: u32) -> f32 {
    return max(track_mixed(track, key, 0.0), track_mixed(track, key, 1.0)) * track.curve_peak * draw(track.scale, key);
}

// White, if the range of shades is empty.
fn color_at(range: vec2u, key: u32, t: f32) -> vec3f {
    var color = vec3f(1.0);
    for (var index = range.x; index < range.y; index++) {
        let shade = shades[index];
        var next = draw_vector(shade.channels, key);
        if shade.picks > 0u {
            let pick = u32(uniform_of(key, shade.channels[0].salt) * f32(shade.picks));
            next = points[shade.first_pick + min(pick, shade.picks - 1u)].xyz;
        }
        color += (next - color) * progress(shade.start, shade.pace, t);
    }
    return color;
}

// Heading × speed at life fraction `t`.
fn aimed(aim: vec3f, key: u32, t: f32) -> vec3f {
    let velocity = aim * track_at(emitter.motion.speed, key, t);
    let turn = sin_cos_degrees(track_at(emitter.motion.steer, key, t));
    let steered = velocity * turn.cos + round_axis(velocity, Y) * turn.sin;
    return vec3f(steered.x, select(steered.y, velocity.y, DEEP), steered.z);
}

fn added_velocity(key: u32, t: f32) -> vec3f {
    var added = vec3f(track_at(emitter.motion.added[0], key, t), track_at(emitter.motion.added[1], key, t), 0.0);
    if DEEP {
        added.z = track_at(emitter.motion.added[2], key, t);
    }
    return added;
}

fn ramped(velocity: vec3f, age: f32) -> vec3f {
    return velocity * select(1.0, min(age * emitter.motion.ramp, 1.0), emitter.motion.ramp > 0.0);
}

fn orbit_offset(key: u32, age: f32, t: f32) -> vec3f {
    let spun = draw(emitter.motion.orbit_speed, key) * (age * TICK_SECONDS);
    let turn = sin_cos_degrees(track_at(emitter.motion.orbit_angle, key, t) + spun);
    let direction = emitter.motion.orbit_axes[0].xyz * turn.cos + emitter.motion.orbit_axes[1].xyz * turn.sin;
    return direction * track_at(emitter.motion.orbit_radius, key, t);
}
