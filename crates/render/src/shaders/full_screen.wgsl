// One triangle over the whole target.

struct FullScreenVertex {
    @builtin(position) position: vec4f,
    // From 0 to 1, across and down.
    @location(0) uv: vec2f,
}

@vertex
fn full_screen_triangle(@builtin(vertex_index) corner: u32) -> FullScreenVertex {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return FullScreenVertex(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
