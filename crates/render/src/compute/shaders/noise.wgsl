// Curl noise: the twin of `sim/noise.rs`.

const AXIS_SPREAD = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

fn curl(start: vec3f, octaves: u32, phase: vec2f, seed: u32) -> vec3f {
    var place = start;
    var flow = vec3f();
    var weight = select(1.45, 0.9, DEEP);
    for (var octave = 0u; octave < octaves; octave++) {
        place = in_space(bounded(place + 0.37));
        for (var axis = select(2u, 0u, DEEP); axis < 3u; axis++) {
            let slope = gradient(place, phase, derive(seed, octave * 3u + axis));
            flow -= round_axis(slope, vec3f(vec3u(0u, 1u, 2u) == vec3u(axis))) * weight;
        }
        place *= 2.0;
        weight *= 0.5;
    }
    return flow;
}

// In 2D the place lies on the near face of its cell, whose corners then have all the weight.
fn gradient(place: vec3f, phase: vec2f, seed: u32) -> vec3f {
    let whole = floor(place);
    let inside = place - whole;
    let fade = inside * inside * (3.0 - 2.0 * inside);
    let fade_slope = inside * (6.0 - 6.0 * inside);
    let cell = bitcast<vec3u>(vec3i(whole));
    var sum = vec3f();
    for (var corner = 0u; corner < select(4u, 8u, DEEP); corner++) {
        let far = (vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let weights = select(1.0 - fade, fade, far == vec3u(1u));
        let slopes = select(-fade_slope, fade_slope, far == vec3u(1u));
        let words = (cell + far) * AXIS_SPREAD;
        let lean = lattice_gradient(seed + words.x + words.y + words.z, phase);
        sum += weights.yzx * weights.zxy * (weights * lean + slopes * dot(lean, inside - vec3f(far)));
    }
    return sum;
}

fn lattice_gradient(word: u32, phase: vec2f) -> vec3f {
    let hash = vec3u(scramble(word ^ (word >> 16u)));
    let first = vec3f((hash >> vec3u(27u, 17u, 7u)) & vec3u(31u));
    let second = vec3f((hash >> vec3u(22u, 12u, 2u)) & vec3u(31u));
    return in_space(first * (phase.y / 15.5) + second * (phase.x / 15.5) - (phase.x + phase.y));
}
