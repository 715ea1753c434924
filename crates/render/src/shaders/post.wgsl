// From blended light to the finished picture.
//
// The light has the background in its colour but not in its alpha, so the two can be told apart:
// exposure, glow and tone mapping act on the particles alone.

override LINEAR = false;
override TONE_MAP_SOFT = false;
override TONE_MAP_FILMIC = false;
override GLOWS = false;
override OPAQUE = false;
override BACKDROP = false;

struct Post {
    background: vec4f,
    // Its left, top, width and height, as shares of the picture's; and its own size in pixels.
    backdrop_rect: vec4f,
    backdrop_size: vec2f,
    exposure: f32,
    threshold: f32,
    strength: f32,
}

@group(0) @binding(0) var<uniform> post: Post;
@group(0) @binding(1) var source: texture_2d<f32>;
// The backdrop, as it lies in the light.
@group(0) @binding(2) var behind: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var linear_sampler: sampler;

// Below this the soft tone map changes nothing.
const SHOULDER = 0.8;
// The greatest half float; a sum that has overflowed is brought back to it.
const MAX_HALF_FLOAT = 65504.0;

fn background_at(texel: vec2u) -> vec3f {
    if BACKDROP {
        return textureLoad(behind, texel, 0).rgb;
    }
    return post.background.rgb;
}

fn own_light(blended: vec4f, background: vec3f) -> vec3f {
    return min(blended.rgb, vec3f(MAX_HALF_FLOAT)) - background * (1.0 - blended.a);
}

// The source is the backdrop's image, which is padded at its right and bottom.
@fragment
fn backdrop(in: FullScreenVertex) -> @location(0) vec4f {
    let uv = (in.uv - post.backdrop_rect.xy) / post.backdrop_rect.zw;
    let place = uv * post.backdrop_size;
    let level = log2(max(abs(dpdx(place.x)), 1e-6));
    let texel = select(place, floor(place) + 0.5, level < 0.01);
    let color = textureSampleLevel(source, linear_sampler, texel / vec2f(textureDimensions(source)), max(level, 0.0));
    let blended = select(color.rgb, to_linear(color.rgb / max(color.a, 1e-6)) * color.a, LINEAR);
    return select(vec4f(0.0), vec4f(blended, color.a), all(uv == saturate(uv)));
}

// Past its edge the source is dark: light must be able to leave, or a tight frame fills with haze.
fn sample_source(uv: vec2f) -> vec4f {
    let inside = saturate(min(uv, 1.0 - uv) * vec2f(textureDimensions(source)) + 0.5);
    return textureSampleLevel(source, linear_sampler, uv, 0.0) * inside.x * inside.y;
}

// The mean of four readings, each `reach` texels away diagonally.
fn blurred(uv: vec2f, reach: f32) -> vec4f {
    let step = reach / vec2f(textureDimensions(source));
    let other = vec2f(step.x, -step.y);
    return 0.25 * (sample_source(uv + step) + sample_source(uv - step)
        + sample_source(uv + other) + sample_source(uv - other));
}

@fragment
fn threshold_pass(in: FullScreenVertex) -> @location(0) vec4f {
    // Texel by texel, or a thin bright line would be averaged to below the threshold.
    var sum = vec3f(0.0);
    let first = vec2u(in.uv * vec2f(textureDimensions(source)) - 0.5);
    for (var index = 0u; index < 4u; index++) {
        let texel = min(first + vec2u(index & 1u, index >> 1u), textureDimensions(source) - 1u);
        let light = clamp(own_light(textureLoad(source, texel, 0), background_at(texel)) * post.exposure, vec3f(0.0), vec3f(MAX_HALF_FLOAT));
        sum += light * max(1.0 - post.threshold / max(peak(light), 1e-6), 0.0);
    }
    return vec4f(0.25 * sum, 0.0);
}

@fragment
fn downsample(in: FullScreenVertex) -> @location(0) vec4f {
    return blurred(in.uv, 0.8);
}

@fragment
fn upsample(in: FullScreenVertex) -> @location(0) vec4f {
    return blurred(in.uv, 0.6);
}

fn tone_mapped(light: vec3f) -> vec3f {
    // Light past white spills into the other channels, so that even a pure colour burns out.
    let spilled = light + 0.1 * max(peak(light) - 1.0, 0.0);
    if TONE_MAP_SOFT {
        let room = 1.0 - SHOULDER;
        let excess = max(spilled - SHOULDER, vec3f(0.0));
        return min(spilled, vec3f(SHOULDER)) + room * (1.0 - exp(-excess / room));
    }
    if TONE_MAP_FILMIC {
        let raised = pow(max(select(to_linear(spilled), spilled, LINEAR), vec3f(1e-9)), vec3f(1.4));
        let curved = raised / (raised + 0.28);
        return select(to_srgb(curved), curved, LINEAR);
    }
    return light;
}

@fragment
fn finish(in: FullScreenVertex) -> @location(0) vec4f {
    let blended = textureLoad(source, vec2u(in.position.xy), 0);
    let background = background_at(vec2u(in.position.xy));
    let own = own_light(blended, background);
    var light = max(own, vec3f(0.0)) * post.exposure;
    if GLOWS {
        light += textureSampleLevel(glow, linear_sampler, in.uv, 0.0).rgb * post.strength;
    }
    // A coloured multiply or screen can leave less than the background's share; that stays as it is.
    let color = saturate(tone_mapped(light) + min(own, vec3f(0.0)) + background * (1.0 - blended.a));
    if !LINEAR {
        return vec4f(color, select(blended.a, 1.0, OPAQUE));
    }
    let over_black = to_srgb(color);
    if OPAQUE {
        return vec4f(over_black, 1.0);
    }
    // The picture will be laid over its background in sRGB. This is the most alpha with which it is
    // then no darker over white than it would be in linear light.
    return vec4f(over_black, saturate(1.0 - peak(to_srgb(color + saturate(1.0 - blended.a)) - over_black)));
}

@fragment
fn heat_map(in: FullScreenVertex) -> @location(0) vec4f {
    var colors = array(
        vec3f(0.1, 0.2, 0.8),
        vec3f(0.1, 0.75, 0.3),
        vec3f(1.0, 0.9, 0.1),
        vec3f(0.95, 0.1, 0.1),
        vec3f(1.0),
    );
    let layers = textureLoad(source, vec2u(in.position.xy), 0).r;
    let heat = clamp(0.5 * log2(max(layers, 1.0)), 0.0, 3.999);
    let color = mix(colors[u32(heat)], colors[u32(heat) + 1u], fract(heat));
    return select(post.background, vec4f(color, 1.0), layers > 0.5);
}
