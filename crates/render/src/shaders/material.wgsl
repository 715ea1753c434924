// Colours the pixels of quads and strips: texture, dissolve, remap and fog. Texels are premultiplied throughout.
// Core's `material/surface.rs` is the twin of `sample_surface`.
//
// Nothing in this file has a binding: textures come in as arguments. So these functions can be
// translated for an engine that binds its own.

// The greatest half float is 65504; this leaves room for many layers to add up.
const MAX_LIGHT = 2048.0;

// What a pixel knows of its particle.
struct Fragment {
    view_position: vec3f,
    uv: vec2f,
    // Only at a corner, where it is the `Corner`'s.
    v_weight: f32,
    // Not premultiplied, and with the intensity in it.
    color: vec4f,
    // The top left of its flipbook cell and of the next, in texels, and how much of the next shows.
    cell_origin: vec2f,
    next_cell_origin: vec2f,
    cell_blend: f32,
    // Where in the noise it is, in cells of noise.
    noise_phase: f32,
    erosion: f32,
    // 1 if the quad's edges are anti-aliased.
    has_smooth_edges: f32,
}

// How far the uv moves from one pixel to the next. It must be called outside any branch.
fn uv_per_pixel(uv: vec2f) -> vec2f {
    let across = dpdx(uv);
    let down = dpdy(uv);
    return max(sqrt(across * across + down * down), vec2f(1e-6));
}

// The mipmap level for a pixel that covers this many texels along each axis of the texture.
fn mip_level(texels: vec2f) -> f32 {
    // A streak is squeezed one way only. Going by that way alone would blur away its length.
    let sharpened = max(min(texels.x, texels.y), 0.35 * max(texels.x, texels.y));
    return max(log2(max(sharpened, 1e-6)) - 0.3, 0.0);
}

fn cell_mip_level(cell_size: vec2f, uv_step: vec2f, is_nearest: f32) -> f32 {
    // Past this level no whole texel is sure to lie inside the cell.
    let last = max(floor(log2(min(cell_size.x, cell_size.y))) - 1.0, 0.0);
    return min(mip_level(uv_step * cell_size), last) * (1.0 - is_nearest);
}

// A rectangle may run off its image, and the sampler would wrap round.
fn clamped_uv(texel: vec2f, block: f32, size: vec2u) -> vec2f {
    return min(texel, vec2f(size) - 0.5 * block) / vec2f(size);
}

// Where to read a cell, in texels, so as never to touch one that holds any of its neighbours. A texel of the
// coarser mipmap is `block` of the image's own.
fn cell_texel(origin: vec2f, cell_size: vec2f, uv: vec2f, block: f32, is_nearest: f32) -> vec2f {
    let low = (ceil(origin / block - 1e-3) + 0.5) * block;
    let high = max((floor((origin + cell_size) / block + 1e-3) - 0.5) * block, low);
    let wanted = origin + uv * cell_size;
    return clamp(select(wanted, floor(wanted) + 0.5, is_nearest > 0.5), low, high);
}

fn sample_cell(
    params: FragmentParams, origin: vec2f, uv: vec2f, level: f32,
    image: texture_2d<f32>, raw_image: texture_2d<f32>, builtins: texture_2d<f32>, linear_sampler: sampler,
) -> vec4f {
    let block = exp2(ceil(level));
    let texel = cell_texel(origin, params.cell_size, uv, block, params.is_nearest);

    if IMAGE && params.texture_source == SOURCE_IMAGE {
        return textureSampleLevel(image, linear_sampler, clamped_uv(texel, block, textureDimensions(image)), level);
    }
    if RAW_IMAGE && params.texture_source == SOURCE_RAW_IMAGE {
        return textureSampleLevel(raw_image, linear_sampler, clamped_uv(texel, block, textureDimensions(raw_image)), level);
    }
    // The built-in textures are tiles of one, since several engines have no arrays of textures.
    let grid = textureDimensions(builtins) / u32(BUILTIN_SIDE);
    let tile = vec2u(u32(params.texture_source) % grid.x, u32(params.texture_source) / grid.x);
    let builtin_uv = (vec2f(tile) + clamped_uv(texel, block, vec2u(u32(BUILTIN_SIDE)))) / vec2f(grid);
    return textureSampleLevel(builtins, linear_sampler, builtin_uv, level);
}

struct NoiseSample {
    height: f32,
    light: f32,
    // Where to read the texture. Only smoke is warped.
    warped_uv: vec2f,
}

fn sample_noise(in: Fragment, params: FragmentParams, uv_step: vec2f, noise: texture_2d<f32>, linear_sampler: sampler) -> NoiseSample {
    let level = mip_level(uv_step * params.grain * (NOISE_SIDE / NOISE_CELLS));
    // The phase wraps after 64 cells, by when each of these has moved by whole tiles.
    let position = in.uv * params.grain;
    let coarse_uv = (position * 0.6 + in.noise_phase * vec2f(-0.25, 0.75)) / NOISE_CELLS;
    let warp = (textureSampleLevel(noise, linear_sampler, coarse_uv, level).ba - 0.5) * params.is_smoke;
    let noise_uv = (position + warp * 0.5 + in.noise_phase * vec2f(0.125, 1.0)) / NOISE_CELLS;
    let texel = textureSampleLevel(noise, linear_sampler, noise_uv, level);
    // The edges stay put, so that nothing is pushed out of the quad.
    let freedom = saturate(4.0 * in.uv * (1.0 - in.uv));
    return NoiseSample(texel.r, texel.g, in.uv + warp * freedom * min(0.4 / params.grain, 0.2));
}

// How much erosion a texel withstands. Its own alpha counts, so that thin parts go first.
fn noise_resistance(texel: vec4f, noise: NoiseSample) -> f32 {
    return mix(noise.height, texel.a, 0.4);
}

// The share of a texel that is left. It fades as the erosion passes its resistance.
fn remaining(resistance: f32, erosion: f32, softness: f32) -> f32 {
    return saturate((resistance - erosion * (1.0 + softness)) / softness + 1.0);
}

fn smoke_lit(texel: vec4f, noise: NoiseSample, is_smoke: f32) -> vec4f {
    return vec4f(texel.rgb * mix(1.0, 0.78 + 0.22 * noise.light, is_smoke), texel.a);
}

// This is where dissolve (`erosion` in the file) is computed on the GPU.
fn dissolve(texel: vec4f, noise: NoiseSample, erosion: f32, is_smoke: f32) -> vec4f {
    let softness = mix(SPRITE_SOFTNESS, SMOKE_SOFTNESS, is_smoke);
    return smoke_lit(texel, noise, is_smoke) * remaining(noise_resistance(texel, noise), erosion, softness);
}

fn ramp_at(density: f32, row: f32, ramps: texture_2d<f32>) -> vec4f {
    return textureLoad(ramps, vec2u(u32(saturate(density) * (RAMP_WIDTH - 1.0) + 0.5), u32(row)), 0);
}

fn remap(texel: vec4f, row: f32, ramps: texture_2d<f32>) -> vec4f {
    return vec4f(ramp_at(mean(texel.rgb), row, ramps).rgb * texel.a, texel.a);
}

// The texture, dissolved and then remapped, in sRGB numbers.
fn sample_surface(
    in: Fragment, params: FragmentParams, uv_step: vec2f,
    image: texture_2d<f32>, raw_image: texture_2d<f32>, builtins: texture_2d<f32>,
    noise: texture_2d<f32>, ramps: texture_2d<f32>, linear_sampler: sampler,
) -> vec4f {
    var noise_sample = NoiseSample(0.0, 0.0, in.uv);
    if DISSOLVE {
        noise_sample = sample_noise(in, params, uv_step, noise, linear_sampler);
    }
    let uv = noise_sample.warped_uv;
    let level = cell_mip_level(params.cell_size, uv_step, params.is_nearest);
    var texel = sample_cell(params, in.cell_origin, uv, level, image, raw_image, builtins, linear_sampler);
    if CELL_BLENDING {
        let next = sample_cell(params, in.next_cell_origin, uv, level, image, raw_image, builtins, linear_sampler);
        texel = mix(texel, next, in.cell_blend);
    }
    if DISSOLVE {
        texel = dissolve(texel, noise_sample, in.erosion, params.is_smoke);
    }
    if REMAP && params.ramp_row != NO_RAMP {
        texel = remap(texel, params.ramp_row, ramps);
    }
    return texel;
}

// The share of a pixel that lies between 0 and 1 along each axis, of those whose `weights` are 1.
fn edge_coverage(uv: vec2f, uv_step: vec2f, weights: vec2f) -> f32 {
    let covered = mix(vec2f(1.0), saturate(uv / uv_step + 0.5) + saturate((1.0 - uv) / uv_step + 0.5) - 1.0, weights);
    return covered.x * covered.y;
}

// Soft particles: 0 behind the scene's depth, rising to 1 over the soft distance in front of it.
fn depth_fade(view: View, view_position: vec3f, soft_distance: f32, scene_depth: texture_2d<f32>) -> f32 {
    let ndc = to_ndc(view, view_position);
    let size = vec2f(textureDimensions(scene_depth));
    let pixel = clamp(picture_uv(ndc) * size, vec2f(0.0), size - 1.0);
    let scene = view.view_from_clip * vec4f(ndc, textureLoad(scene_depth, vec2u(pixel), 0).r, 1.0);
    let gap = view_position.z - scene.z / max(scene.w, 1e-12);
    // What lies exactly on a surface stays in sight, whatever the rounding.
    let hard = f32(gap >= -1e-3 * abs(view_position.z));
    return select(hard, saturate(gap / soft_distance), soft_distance > 0.0);
}

// A surface's premultiplied colour, tinted by its particle, in the numbers that are blended.
fn tinted(in: Fragment, params: FragmentParams, surface: vec4f) -> vec3f {
    var texel = surface;
    if LINEAR {
        // A texture that comes premultiplied may have colour above its alpha.
        let scale = max(max(texel.a, peak(texel.rgb)), 1e-6);
        texel = vec4f(to_linear(texel.rgb / scale) * scale, texel.a);
    }

    let color = texel.rgb * in.color.rgb;
    // Some of a spark's gain is white, so that even a pure red one has a white-hot core.
    let gain = (params.gain - 1.0) * texel.a * texel.a;
    return min(color * (1.0 + gain) + 0.25 * peak(color) * max(gain, 0.0), vec3f(MAX_LIGHT));
}

// How much of a particle shows, apart from its texture. `coverage` is its `edge_coverage`.
fn particle_opacity(in: Fragment, params: FragmentParams, coverage: f32) -> f32 {
    var opacity = in.color.a * mix(1.0, coverage, in.has_smooth_edges);
    if PERSPECTIVE && params.near_fade_distance > 0.0 {
        opacity *= saturate(-in.view_position.z / params.near_fade_distance);
    }
    return opacity;
}

// A particle's premultiplied colour, before fog, given its surface there and its `depth_fade`.
fn shade(in: Fragment, params: FragmentParams, surface: vec4f, uv_step: vec2f, fade: f32) -> vec4f {
    let opacity = particle_opacity(in, params, edge_coverage(in.uv, uv_step, vec2f(1.0)));
    return vec4f(tinted(in, params, surface), surface.a * params.covers) * (opacity * fade);
}

// What each blend writes, given a shaded colour and how much fog is in front of it.

fn output_over(color: vec4f, fog: f32, fog_color: vec3f) -> vec4f {
    return vec4f(mix(color.rgb, fog_color * color.a, fog), color.a);
}

// Multiply, screen and subtract write the alpha with which "over" would give the same result for greys, so
// that they show in a transparent picture. For subtract that holds only over white.

fn output_multiply(color: vec4f, fog: f32) -> vec4f {
    let fogged = color * (1.0 - fog);
    let factor = saturate(fogged.rgb + 1.0 - fogged.a);
    return vec4f(factor, 1.0 - mean(factor));
}

// Subtract takes away the very light that screen adds.
fn output_screen(color: vec4f, fog: f32) -> vec4f {
    let light = saturate(color.rgb) * (1.0 - fog);
    return vec4f(light, mean(light));
}
