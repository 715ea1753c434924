// What the effect's forces do to particles: the twin of `sim/forces.rs`.

struct ForceSum {
    acceleration: vec3f,
    drag: f32,
    advection: vec3f,
}

fn with_forces(own: ForceSum, position: vec3f, velocity: vec3f, t: f32) -> ForceSum {
    var sum = own;
    for (var index = 0u; index < tick.fields; index++) {
        let field = fields[index];
        let weight = tick.forces * curve_or(field.over_life, t, 1.0);
        switch field.kind {
            case FIELD_VORTEX: {
                let swirl = cross_axis(position - field.vector, field.axis);
                let nearness = safe_recip(dot(swirl, swirl) + field.scale) * field.scale;
                let each_tick = swirl * field.strength - velocity * field.hold;
                sum.advection += each_tick * (nearness * weight * TICKS_PER_SECOND);
            }
            case FIELD_ATTRACTOR: {
                let toward = in_space(field.vector - position);
                let separation = length(toward);
                let pull = falloff_at(min(separation * field.scale, 1e9), field.falloff) * weight * field.strength;
                sum.acceleration += toward * safe_recip(separation) * pull;
            }
            case FIELD_WIND: {
                let grip = clamp(weight * field.strength, 0.0, MAX_DRAG);
                sum.acceleration += field.vector * grip;
                sum.drag += grip;
            }
            case FIELD_TURBULENCE: {
                let flow = curl(position * field.scale, field.octaves, field.phase, field.seed);
                sum.advection += flow * (weight * field.strength);
            }
            default: {}
        }
    }
    return sum;
}

// The share of an attractor's strength that reaches this many radii.
fn falloff_at(radii: f32, falloff: u32) -> f32 {
    switch falloff {
        case FALLOFF_NONE: { return f32(radii < 1.0); }
        case FALLOFF_LINEAR: { return max(1.0 - radii, 0.0); }
        default: { return 1.0 / (radii * radii + 1.0); }
    }
}
