// The bindings and entry points by which wgpu runs `light.wgsl`, and the passes that only a canvas has.

override OPAQUE = false;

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

fn bound_lighting() -> Lighting {
    return Lighting(post.background.rgb, post.exposure, post.threshold, post.strength);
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

@fragment
fn threshold_pass(in: FullScreenVertex) -> @location(0) vec4f {
    return above_threshold(bound_lighting(), in.uv, source, behind);
}

@fragment
fn downsample(in: FullScreenVertex) -> @location(0) vec4f {
    return blurred(in.uv, DOWNSAMPLE_REACH, source, linear_sampler);
}

@fragment
fn upsample(in: FullScreenVertex) -> @location(0) vec4f {
    return blurred(in.uv, UPSAMPLE_REACH, source, linear_sampler);
}

@fragment
fn finish(in: FullScreenVertex) -> @location(0) vec4f {
    var color = finished(bound_lighting(), in.uv, source, behind, glow, linear_sampler);
    if LINEAR {
        color = srgb_layer(color);
    }
    return vec4f(color.rgb, select(color.a, 1.0, OPAQUE));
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
