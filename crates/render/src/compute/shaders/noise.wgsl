// Curl noise: the twin of `sim/noise.rs`.

const AXIS_SPREAD = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

struct Corner {
    offset: vec3f,
    weight: f32,
    weight_slope: vec3f,
    hash: u32,
}

fn curl(start: vec3f, octaves: u32, phase: vec2f, seed: u32) -> vec3f {
    var place = start;
    var flow = vec3f();
    var weight = select(1.45, 0.82, DEEP);
    for (var octave = 0u; octave < octaves; octave++) {
        place = in_space(bounded(place + 0.37));
        for (var index = 0u; index < select(4u, 8u, DEEP); index++) {
            let corner = corner_of(place, index, derive(seed, octave * 3u + 2u));
            if DEEP {
                flow += deep_flow(corner, phase) * weight;
            } else {
                flow += flat_flow(corner, phase) * weight;
            }
        }
        place *= 2.0;
        weight *= 0.5;
    }
    return flow;
}

// In 2D the place lies on the near face of its cell, whose corners then have all the weight.
fn corner_of(place: vec3f, index: u32, seed: u32) -> Corner {
    let whole = floor(place);
    let inside = place - whole;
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
fn flat_flow(corner: Corner, phase: vec2f) -> vec3f {
    let first = vec2f((vec2u(corner.hash) >> vec2u(27u, 17u)) & vec2u(31u));
    let second = vec2f((vec2u(corner.hash) >> vec2u(22u, 12u)) & vec2u(31u));
    let lean = first * (phase.y / 15.5) + second * (phase.x / 15.5) - (phase.x + phase.y);
    let slope = lean * corner.weight + corner.weight_slope.xy * dot(lean, corner.offset.xy);
    return vec3f(slope.y, -slope.x, 0.0);
}

fn deep_flow(corner: Corner, phase: vec2f) -> vec3f {
    let first = vec4f((vec4u(corner.hash) >> vec4u(29u, 26u, 23u, 20u)) & vec4u(7u)) / 3.5 - 1.0;
    let second = vec4f((vec4u(corner.hash) >> vec4u(17u, 14u, 11u, 8u)) & vec4u(7u)) / 3.5 - 1.0;
    let early = first * phase.y + second * phase.x;
    let late = second * phase.y - first * phase.x;
    // A column for each potential's gradient.
    let leans = mat3x3f(early.xyz, vec3f(early.w, late.xy), vec3f(late.zw, f32((corner.hash >> 5u) & 7u) / 3.5 - 1.0));
    let spin = vec3f(leans[2].y - leans[1].z, leans[0].z - leans[2].x, leans[1].x - leans[0].y);
    return cross(corner.weight_slope, corner.offset * leans) + spin * corner.weight;
}
