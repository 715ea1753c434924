// Curl noise: the twin of `sim/noise.rs`.

const AXIS_SPREAD = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

struct Corner {
    offset: vec3f,
    weight: f32,
    weight_slope: vec3f,
    hash: u32,
}

fn curl(start: vec3f, octaves: u32, phase: vec2f, seed: u32) -> vec3f {
    var position = start;
    var flow = vec3f();
    var weight = select(1.45, 0.82, IS_3D);
    for (var octave = 0u; octave < octaves; octave++) {
        position = in_space(clamp_axes(position + 0.37));
        for (var index = 0u; index < select(4u, 8u, IS_3D); index++) {
            let corner = corner_of(position, index, derive(seed, octave * 3u + 2u));
            if IS_3D {
                flow += flow_3d(corner, phase) * weight;
            } else {
                flow += flow_2d(corner, phase) * weight;
            }
        }
        position *= 2.0;
        weight *= 0.5;
    }
    return flow;
}

// In 2D the place lies on the near face of its cell, whose corners then have all the weight.
fn corner_of(position: vec3f, index: u32, seed: u32) -> Corner {
    let whole = floor(position);
    let inside = position - whole;
    let fade = inside * inside * (3.0 - 2.0 * inside);
    let fade_slope = inside * (6.0 - 6.0 * inside);
    let far = (vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let weights = select(1.0 - fade, fade, far == vec3u(1u));
    let others = weights.yzx * weights.zxy;
    let words = (bitcast<vec3u>(vec3i(whole)) + far) * AXIS_SPREAD;
    let word = seed + words.x + words.y + words.z;
    let slopes = select(-fade_slope, fade_slope, far == vec3u(1u));
    return Corner(inside - vec3f(far), weights.x * others.x, slopes * others, scramble(word ^ (word >> 16u)));
}

// One corner's share of what the CPU interpolates across the cell.
fn flow_2d(corner: Corner, phase: vec2f) -> vec3f {
    let first = vec2f((vec2u(corner.hash) >> vec2u(27u, 17u)) & vec2u(31u));
    let second = vec2f((vec2u(corner.hash) >> vec2u(22u, 12u)) & vec2u(31u));
    let gradient = first * (phase.y / 15.5) + second * (phase.x / 15.5) - (phase.x + phase.y);
    let slope = gradient * corner.weight + corner.weight_slope.xy * dot(gradient, corner.offset.xy);
    return vec3f(slope.y, -slope.x, 0.0);
}

fn flow_3d(corner: Corner, phase: vec2f) -> vec3f {
    let first = vec4f((vec4u(corner.hash) >> vec4u(29u, 26u, 23u, 20u)) & vec4u(7u)) / 3.5 - 1.0;
    let second = vec4f((vec4u(corner.hash) >> vec4u(17u, 14u, 11u, 8u)) & vec4u(7u)) / 3.5 - 1.0;
    let early = first * phase.y + second * phase.x;
    let late = second * phase.y - first * phase.x;
    // A column for each potential's gradient.
    let gradients = mat3x3f(early.xyz, vec3f(early.w, late.xy), vec3f(late.zw, f32((corner.hash >> 5u) & 7u) / 3.5 - 1.0));
    let spin = vec3f(gradients[2].y - gradients[1].z, gradients[0].z - gradients[2].x, gradients[1].x - gradients[0].y);
    return cross(corner.weight_slope, corner.offset * gradients) + spin * corner.weight;
}
