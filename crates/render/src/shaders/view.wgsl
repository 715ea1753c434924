// The camera and the fog. Nothing in this file has a binding.

override PERSPECTIVE = false;
// A game's own fog, in place of an effect's. The second has its density in `fog_range.x`.
override SMOOTH_FOG = false;
override EXPONENTIAL_FOG = false;

struct View {
    view_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    // Alpha is 1 if there is fog.
    fog_color: vec4f,
    fog_range: vec2f,
    // In pixels.
    size: vec2f,
}

fn point_to_view(view: View, point: vec3f) -> vec3f {
    return (view.view_from_world * vec4f(point, 1.0)).xyz;
}

fn direction_to_view(view: View, direction: vec3f) -> vec3f {
    return (view.view_from_world * vec4f(direction, 0.0)).xyz;
}

fn to_ndc(view: View, view_position: vec3f) -> vec2f {
    let clip = view.clip_from_view * vec4f(view_position, 1.0);
    return clip.xy / clip.w;
}

// From (0, 0) at the picture's top left to (1, 1).
fn picture_uv(ndc: vec2f) -> vec2f {
    return ndc * vec2f(0.5, -0.5) + 0.5;
}

// The length in the world that one pixel covers.
fn pixel_size(view: View, view_position: vec3f) -> f32 {
    let zoom = vec2f(length(view.clip_from_view[0].xy * view.size), length(view.clip_from_view[1].xy * view.size));
    return 2.0 * abs((view.clip_from_view * vec4f(view_position, 1.0)).w) / min(zoom.x, zoom.y);
}

// -1 if the projection mirrors the picture, and otherwise 1.
fn projection_handedness(view: View) -> f32 {
    let x = view.clip_from_view[0].xy * view.size;
    let y = view.clip_from_view[1].xy * view.size;
    return sign(x.x * y.y - x.y * y.x);
}

fn fog_amount(view: View, view_position: vec3f) -> f32 {
    if SMOOTH_FOG {
        return smoothstep(view.fog_range.x, view.fog_range.y, -view_position.z);
    }
    if EXPONENTIAL_FOG {
        let thickness = view.fog_range.x * view_position.z;
        return 1.0 - exp(-thickness * thickness);
    }
    let depth = (length(view_position) - view.fog_range.x) / max(view.fog_range.y - view.fog_range.x, 1e-6);
    return select(0.0, saturate(depth) * view.fog_color.a, PERSPECTIVE);
}
