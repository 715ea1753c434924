// What the effect's forces do to particles: the twin of `sim/forces.rs`.

struct Push {
    acceleration: vec3f,
    drag: f32,
    carry: vec3f,
}

fn with_forces(own: Push, position: vec3f, velocity: vec3f, t: f32) -> Push {
    var push = own;
    for (var index = 0u; index < tick.fields; index++) {
        let field = fields[index];
        let weight = tick.forces * curve_or(field.over_life, t, 1.0);
        switch field.kind {
            case FIELD_VORTEX: {
                let swirl = round_axis(position - field.vector, field.axis);
                let nearness = safe_inverse(dot(swirl, swirl) + field.scale) * field.scale;
                let each_tick = swirl * field.strength - velocity * field.hold;
                push.carry += each_tick * (nearness * weight * TICKS_PER_SECOND);
            }
            case FIELD_ATTRACTOR: {
                let toward = in_space(field.vector - position);
                let apart = length(toward);
                let pull = reach(min(apart * field.scale, 1e9), field.falloff) * weight * field.strength;
                push.acceleration += toward * safe_inverse(apart) * pull;
            }
            case FIELD_WIND: {
                let grip = clamp(weight * field.strength, 0.0, MOST_DRAG);
                push.acceleration += field.vector * grip;
                push.drag += grip;
            }
            case FIELD_TURBULENCE: {
                let flow = curl(position * field.scale, field.octaves, field.phase, field.seed);
                push.carry += flow * (weight * field.strength);
            }
            default: {}
        }
    }
    return push;
}

// The share of an attractor's strength that reaches `out` radii.
fn reach(out: f32, falloff: u32) -> f32 {
    switch falloff {
        case FALLOFF_NONE: { return f32(out < 1.0); }
        case FALLOFF_LINEAR: { return max(1.0 - out, 0.0); }
        default: { return 1.0 / (out * out + 1.0); }
    }
}
