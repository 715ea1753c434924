// The plane y = 0, with a line each metre and a stronger one each five.

struct Ground {
    world_from_clip: mat4x4f,
    clip_from_world: mat4x4f,
    eye: vec4f,
    color: vec4f,
}

@group(0) @binding(0) var<uniform> ground: Ground;

struct Surface {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// Lines a pixel wide at whole numbers, which fade before they crowd together.
fn lines(position: vec2f, step: vec2f) -> f32 {
    let near = saturate(1.0 - abs(fract(position + 0.5) - 0.5) / step);
    return max(near.x, near.y) * saturate(1.0 - 3.0 * max(step.x, step.y));
}

@fragment
fn grid(in: FullScreenVertex) -> Surface {
    let ahead = ground.world_from_clip * vec4f(2.0 * in.uv.x - 1.0, 1.0 - 2.0 * in.uv.y, 0.5, 1.0);
    let direction = normalize(ahead.xyz - ground.eye.xyz * ahead.w);
    // Sky counts as ground that is very far away, which suits depth in either direction.
    let reach = ground.eye.y / max(-direction.y, 1e-5);
    let point = ground.eye.xyz + direction * reach;
    let step = max(fwidth(point.xz), vec2f(1e-6));

    let strength = 0.06 + max(0.3 * lines(point.xz, step), 0.5 * lines(point.xz / 5.0, step / 5.0));
    let fade = saturate(1.0 - length(point.xz) / (2.5 * length(ground.eye.xyz)));
    let clip = ground.clip_from_world * vec4f(point, 1.0);
    return Surface(ground.color * strength * fade * fade * f32(direction.y < 0.0), saturate(clip.z / clip.w));
}
