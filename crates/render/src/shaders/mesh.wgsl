// Turns instances round x and y, and places the vertices of meshes, in view space. Nothing in this file has a
// binding. Core's `draw/mesh/models.rs` is its twin.

// Core's `ModelVertex`.
struct MeshVertex {
    position: vec3f,
    inner_weight: f32,
    normal: vec3f,
    across: vec3f,
    uv: vec2f,
}

struct MeshCorner {
    corner: Corner,
    normal: vec3f,
}

fn rotate(quaternion: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

// The axes after a turn that is given in their own terms.
fn oriented(axes: Axes, orientation: vec4f) -> Axes {
    let basis = mat3x3f(axes.x, axes.y, cross(axes.x, axes.y));
    return Axes(basis * rotate(orientation, vec3f(1.0, 0.0, 0.0)), basis * rotate(orientation, vec3f(0.0, 1.0, 0.0)));
}

// `pixel` is 0 for a mesh with hard edges.
fn mesh_corner(params: VertexParams, vertex: MeshVertex, inner: f32, pivot: vec3f, axes: Axes, size: vec2f, angle: f32, pixel: f32) -> MeshCorner {
    let x = axes.x * cos(angle) + axes.y * sin(angle);
    let y = axes.y * cos(angle) - axes.x * sin(angle);
    let basis = mat3x3f(x, y, cross(x, y));
    let scale = vec3f(size, abs(size.x));
    let local = vertex.position + vertex.across * (vertex.inner_weight * inner) + vec3f(0.5 - params.pivot, 0.0);
    let shape = normalize_or(scale, vec3f(1.0));
    let normal = normalize_or(basis * (vertex.normal * shape.yzx * shape.zxy * sign(size.x * size.y)), basis[2]);

    // Half a pixel more at each open edge leaves room to smooth it. The fragment stage takes that off the uv again.
    let across = basis * (vertex.across * shape);
    let edge = cross(normal, across);
    let outward = normalize_or(vec3f(-edge.y, edge.x, 0.0), vec3f(0.0));
    let margin = outward * (sign(dot(outward, across)) * (0.5 - vertex.uv.y) * pixel);

    let view_position = offset_toward_eye(pivot + basis * (local * scale) + margin, pivot, params.camera_offset);
    return MeshCorner(Corner(view_position, vertex.uv, 1.0, 1.0), normal);
}
