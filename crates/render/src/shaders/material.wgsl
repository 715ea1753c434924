// Colours the pixels of quads and strips. Texels are premultiplied throughout.

const NOISE_LUMPS = 8.0;
const NOISE_TEXELS_PER_LUMP = 32.0;
// The greatest half float is 65504; this leaves room for many layers to add up.
const MAX_LIGHT = 2048.0;

// The mipmap level for a pixel that covers this many texels along each axis of the texture.
fn mip_level(texels: vec2f) -> f32 {
    // A streak is squeezed one way only. Going by that way alone would blur away its length.
    let sharpened = max(min(texels.x, texels.y), 0.35 * max(texels.x, texels.y));
    return max(log2(max(sharpened, 1e-6)) - 0.3, 0.0);
}

// Reads a cell, never touching a texel that holds any of its neighbours.
fn read_cell(in: Fragment, corner: vec2f, place: vec2f, level: f32) -> vec4f {
    let block = exp2(ceil(level));
    let low = (ceil(corner / block - 1e-3) + 0.5) * block;
    let high = max((floor((corner + in.cell.zw) / block + 1e-3) - 0.5) * block, low);
    let wanted = corner + place * in.cell.zw;
    let texel = clamp(select(wanted, floor(wanted) + 0.5, in.texture.y > 0.5), low, high);

    let source = in.texture.x;
    if IMAGE && source == -1.0 {
        return textureSampleLevel(image, smoothly, inside(texel, block, textureDimensions(image)), level);
    }
    if RAW_IMAGE && source == -2.0 {
        return textureSampleLevel(raw_image, smoothly, inside(texel, block, textureDimensions(raw_image)), level);
    }
    let uv = inside(texel, block, textureDimensions(builtins));
    return textureSampleLevel(builtins, smoothly, uv, i32(source), level);
}

// A rectangle may run off its image, and the sampler would wrap round.
fn inside(texel: vec2f, block: f32, size: vec2u) -> vec2f {
    return min(texel, vec2f(size) - 0.5 * block) / vec2f(size);
}

fn read_texture(in: Fragment, place: vec2f, step: vec2f) -> vec4f {
    // Past this level no whole texel is sure to lie inside the cell.
    let last = max(floor(log2(min(in.cell.z, in.cell.w))) - 1.0, 0.0);
    let level = min(mip_level(step * in.cell.zw), last) * (1.0 - in.texture.y);
    let texel = read_cell(in, in.cell.xy, place, level);
    if CELL_BLENDING {
        return mix(texel, read_cell(in, in.next_cell.xy, place, level), in.next_cell.z);
    }
    return texel;
}

// The texture, eaten into by noise; smoke is also bent and shaded by it.
fn read_eroded(in: Fragment, step: vec2f) -> vec4f {
    let grain = in.material.y;
    let is_smoke = in.material.z;
    let drift = in.next_cell.w;
    let level = mip_level(step * grain * NOISE_TEXELS_PER_LUMP);
    // Drift wraps after 64 lumps, by when each of these has moved by whole tiles.
    let lumps = in.place * grain;
    let swell = textureSampleLevel(noise, smoothly, (lumps * 0.6 + drift * vec2f(-0.25, 0.75)) / NOISE_LUMPS, level);
    let push = (swell.ba - 0.5) * is_smoke;
    let lump = textureSampleLevel(noise, smoothly, (lumps + push * 0.5 + drift * vec2f(0.125, 1.0)) / NOISE_LUMPS, level);

    // The edges stay put, so that nothing is pushed out of the quad.
    let freedom = saturate(4.0 * in.place * (1.0 - in.place));
    let texel = read_texture(in, in.place + push * freedom * min(0.4 / grain, 0.2), step);
    let softness = mix(0.15, 0.5, is_smoke);
    let strength = mix(lump.r, texel.a, 0.4);
    let kept = saturate((strength - in.fades.w * (1.0 + softness)) / softness + 1.0);
    return vec4f(texel.rgb * mix(1.0, 0.78 + 0.22 * lump.g, is_smoke), texel.a) * kept;
}

// The share of a pixel that lies inside the quad.
fn edge_coverage(place: vec2f, step: vec2f) -> f32 {
    let covered = saturate(place / step + 0.5) + saturate((1.0 - place) / step + 0.5) - 1.0;
    return covered.x * covered.y;
}

// 0 behind solid things, rising to 1 over the soft distance in front of them.
fn clearance(in: Fragment) -> f32 {
    let clip = frame.clip_from_view * vec4f(in.seen, 1.0);
    let ndc = clip.xy / clip.w;
    let size = vec2f(textureDimensions(solids));
    let pixel = clamp((ndc * vec2f(0.5, -0.5) + 0.5) * size, vec2f(0.0), size - 1.0);
    let solid = frame.view_from_clip * vec4f(ndc, textureLoad(solids, vec2u(pixel), 0).r, 1.0);
    let gap = in.seen.z - solid.z / max(solid.w, 1e-12);
    // What lies exactly on a surface stays in sight, whatever the rounding.
    let hard = f32(gap >= -1e-3 * abs(in.seen.z));
    return select(hard, saturate(gap / in.fades.x), in.fades.x > 0.0);
}

fn fog_amount(in: Fragment) -> f32 {
    let depth = (length(in.seen) - frame.fog_range.x) / max(frame.fog_range.y - frame.fog_range.x, 1e-6);
    return select(0.0, saturate(depth) * frame.fog_color.a * in.fades.z, PERSPECTIVE);
}

// The particle's premultiplied colour, before fog.
fn shade(in: Fragment) -> vec4f {
    let across = dpdx(in.place);
    let down = dpdy(in.place);
    let step = max(sqrt(across * across + down * down), vec2f(1e-6));

    var texel: vec4f;
    if NOISE {
        texel = read_eroded(in, step);
    } else {
        texel = read_texture(in, in.place, step);
    }
    if REMAP && in.material.w >= 0.0 {
        let density = u32(saturate(mean(texel.rgb)) * 255.0 + 0.5);
        texel = vec4f(textureLoad(ramps, vec2u(density, u32(in.material.w)), 0).rgb * texel.a, texel.a);
    }
    if LINEAR {
        // A texture that comes premultiplied may have colour above its alpha.
        let scale = max(max(texel.a, peak(texel.rgb)), 1e-6);
        texel = vec4f(to_linear(texel.rgb / scale) * scale, texel.a);
    }

    var color = texel.rgb * in.color.rgb;
    // Some of a spark's gain is white, so that even a pure red one has a white-hot core.
    let gain = (in.material.x - 1.0) * texel.a * texel.a;
    color = min(color * (1.0 + gain) + 0.25 * peak(color) * max(gain, 0.0), vec3f(MAX_LIGHT));

    var opacity = in.color.a * mix(1.0, edge_coverage(in.place, step), in.texture.w);
    if PERSPECTIVE && in.fades.y > 0.0 {
        opacity *= saturate(-in.seen.z / in.fades.y);
    }
    if SOLIDS {
        opacity *= clearance(in);
    }
    return vec4f(color, texel.a * in.texture.z) * opacity;
}

@fragment
fn over(in: Fragment) -> @location(0) vec4f {
    let color = shade(in);
    return vec4f(mix(color.rgb, frame.fog_color.rgb * color.a, fog_amount(in)), color.a);
}

// Multiply and screen write the alpha with which "over" would give the same result for greys, so
// that they show in a transparent picture.

@fragment
fn multiply(in: Fragment) -> @location(0) vec4f {
    let color = shade(in) * (1.0 - fog_amount(in));
    let factor = saturate(color.rgb + 1.0 - color.a);
    return vec4f(factor, 1.0 - mean(factor));
}

@fragment
fn screen(in: Fragment) -> @location(0) vec4f {
    let light = saturate(shade(in).rgb) * (1.0 - fog_amount(in));
    return vec4f(light, mean(light));
}

@fragment
fn count(in: Fragment) -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 0.0, 0.0);
}
