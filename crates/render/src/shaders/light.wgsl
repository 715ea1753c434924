// From blended light to the finished picture: glow and tone mapping. Nothing in this file has a binding.
//
// The light has the background in its colour but not in its alpha, so the two can be told apart:
// exposure, glow and tone mapping act on the particles alone.

override TONE_MAP_SOFT = false;
override TONE_MAP_FILMIC = false;
override GLOWS = false;
// Whether the background is a texture, and not one colour.
override BACKDROP = false;

// Below this the soft tone map changes nothing.
const SHOULDER = 0.8;
// The greatest half float; a sum that has overflowed is brought back to it.
const MAX_HALF_FLOAT = 65504.0;
// How far to each side the glow's levels are read, in texels.
const DOWNSAMPLE_REACH = 0.8;
const UPSAMPLE_REACH = 0.6;

struct Lighting {
    background: vec3f,
    exposure: f32,
    threshold: f32,
    strength: f32,
}

fn background_at(lighting: Lighting, texel: vec2u, behind: texture_2d<f32>) -> vec3f {
    if BACKDROP {
        return textureLoad(behind, texel, 0).rgb;
    }
    return lighting.background;
}

fn own_light(blended: vec4f, background: vec3f) -> vec3f {
    return min(blended.rgb, vec3f(MAX_HALF_FLOAT)) - background * (1.0 - blended.a);
}

// The light above the glow's threshold, at half the source's size.
fn above_threshold(lighting: Lighting, uv: vec2f, source: texture_2d<f32>, behind: texture_2d<f32>) -> vec4f {
    // Texel by texel, or a thin bright line would be averaged to below the threshold.
    var sum = vec3f(0.0);
    let first = vec2u(uv * vec2f(textureDimensions(source)) - 0.5);
    for (var index = 0u; index < 4u; index++) {
        let texel = min(first + vec2u(index & 1u, index >> 1u), textureDimensions(source) - 1u);
        let own = own_light(textureLoad(source, texel, 0), background_at(lighting, texel, behind));
        let light = clamp(own * lighting.exposure, vec3f(0.0), vec3f(MAX_HALF_FLOAT));
        sum += light * max(1.0 - lighting.threshold / max(peak(light), 1e-6), 0.0);
    }
    return vec4f(0.25 * sum, 0.0);
}

// Past its edge the source is dark: light must be able to leave, or a tight frame fills with haze.
fn sample_source(uv: vec2f, source: texture_2d<f32>, clamping_sampler: sampler) -> vec4f {
    let inside = saturate(min(uv, 1.0 - uv) * vec2f(textureDimensions(source)) + 0.5);
    return textureSampleLevel(source, clamping_sampler, uv, 0.0) * inside.x * inside.y;
}

// The mean of four readings, each `reach` texels away diagonally.
fn blurred(uv: vec2f, reach: f32, source: texture_2d<f32>, clamping_sampler: sampler) -> vec4f {
    let step = reach / vec2f(textureDimensions(source));
    let other = vec2f(step.x, -step.y);
    return 0.25 * (sample_source(uv + step, source, clamping_sampler) + sample_source(uv - step, source, clamping_sampler)
        + sample_source(uv + other, source, clamping_sampler) + sample_source(uv - other, source, clamping_sampler));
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

// The finished colour, in the numbers that are blended, and the particles' own alpha.
fn finished(
    lighting: Lighting, uv: vec2f,
    source: texture_2d<f32>, behind: texture_2d<f32>, glow: texture_2d<f32>, clamping_sampler: sampler,
) -> vec4f {
    let texel = vec2u(uv * vec2f(textureDimensions(source)));
    let blended = textureLoad(source, texel, 0);
    let background = background_at(lighting, texel, behind);
    let own = own_light(blended, background);
    var light = max(own, vec3f(0.0)) * lighting.exposure;
    if GLOWS {
        light += textureSampleLevel(glow, clamping_sampler, uv, 0.0).rgb * lighting.strength;
    }
    // A coloured multiply or screen can leave less than the background's share; that stays as it is.
    return vec4f(saturate(tone_mapped(light) + min(own, vec3f(0.0)) + background * (1.0 - blended.a)), blended.a);
}

// Finished linear light as a picture that will be laid over its background in sRGB. It has the most alpha with
// which it is then no darker over white than it would be in linear light.
fn srgb_layer(color: vec4f) -> vec4f {
    let over_black = to_srgb(color.rgb);
    return vec4f(over_black, saturate(1.0 - peak(to_srgb(color.rgb + saturate(1.0 - color.a)) - over_black)));
}
