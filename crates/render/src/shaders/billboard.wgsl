// Places the corners of billboards and strips, in view space. Nothing in this file has a binding.
// Core's `draw/mesh/facing.rs` and `projector.rs` are its twins.

// The directions of an unrotated quad's width and height.
struct Axes {
    x: vec3f,
    y: vec3f,
}

struct Corner {
    view_position: vec3f,
    // From 0 to 1 across and down the cell; a little more where edges are anti-aliased.
    uv: vec2f,
    // Below 1 for something that has been drawn thicker than it is.
    opacity: f32,
    // What v is weighted by as it is interpolated: 1, or on a strip its width there. Unweighted, the two triangles of a
    // tapering piece would disagree on where its middle is, and the texture would zigzag.
    v_weight: f32,
}

fn normalize_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let square = dot(vector, vector);
    return select(fallback, vector * inverseSqrt(square), square > 1e-12);
}

fn toward_eye(view_position: vec3f) -> vec3f {
    let ahead = vec3f(0.0, 0.0, 1.0);
    return select(ahead, normalize_or(-view_position, ahead), PERSPECTIVE);
}

// A direction in the plane that faces along `normal`: `wanted` if it can be, or else one fixed in the world.
fn in_plane(view: View, wanted: vec3f, normal: vec3f) -> vec3f {
    let up = direction_to_view(view, vec3f(0.0, 1.0, 0.0));
    let fallback = normalize_or(cross(up, normal), direction_to_view(view, vec3f(1.0, 0.0, 0.0)));
    return normalize_or(wanted - normal * dot(wanted, normal), fallback);
}

// How a 3D quad faces. `pivot` and `direction` are in view space, and `is_second` is for the second quad of a cross.
fn billboard_axes(view: View, params: VertexParams, pivot: vec3f, direction: vec3f, size: vec2f, is_second: bool) -> Axes {
    let toward = toward_eye(pivot);
    let is_aligned = params.is_aligned > 0.5;
    let right = direction_to_view(view, vec3f(1.0, 0.0, 0.0));
    if params.facing == FACING_VELOCITY {
        let side = cross(toward, direction);
        let y = normalize_or(side, vec3f(0.0, 1.0, 0.0));
        // Seen end on, a spark opens out to a dot instead of vanishing.
        let missing = max(min(abs(size.y / size.x), 1.0) - length(side), 0.0);
        return Axes(direction + cross(y, toward) * missing * params.is_spark, y);
    }
    if params.facing == FACING_AXIS {
        return Axes(normalize_or(cross(direction, toward), vec3f(1.0, 0.0, 0.0)), direction);
    }
    if params.facing == FACING_FLAT {
        let normal = select(direction, normalize_or(direction_to_view(view, params.axis), direction), is_aligned);
        let x = in_plane(view, select(right, direction, is_aligned), normal);
        return Axes(x, cross(normal, x));
    }
    if params.facing == FACING_CROSS {
        let x = in_plane(view, right, direction);
        return Axes(select(x, cross(x, direction), is_second), direction);
    }
    // The way that the direction runs in the picture.
    let onward = vec3f(direction.xy * toward.z - toward.xy * direction.z, 0.0);
    let x = normalize_or(select(vec3f(0.0), onward, is_aligned), vec3f(1.0, 0.0, 0.0));
    return Axes(x, vec3f(-x.y, x.x, 0.0));
}

// Slides a corner along its line of sight, so that it keeps its place in the picture.
fn offset_toward_eye(corner: vec3f, pivot: vec3f, offset: f32) -> vec3f {
    if PERSPECTIVE {
        return corner * max(1.0 - offset / max(-pivot.z, 1e-6), 0.1);
    }
    return corner + vec3f(0.0, 0.0, offset);
}

// Corners are numbered from the bottom left, along each row. `pixel` is 0 for a quad with hard edges.
fn quad_corner(params: VertexParams, index: u32, pivot: vec3f, axes: Axes, own_size: vec2f, angle: f32, pixel: f32) -> Corner {
    let thickening = max(MIN_SPARK_PIXELS * pixel * params.is_spark / max(abs(own_size.y), 1e-12), 1.0);
    let size = own_size * vec2f(1.0, thickening);
    // Half a pixel more all round leaves room for smooth edges, and keeps tiny quads from flickering.
    let margin = 0.5 * pixel / max(abs(size), vec2f(1e-12));
    let share = mix(-margin, 1.0 + margin, vec2f(f32(index & 1u), f32((index >> 1u) & 1u)));
    let local = (share - params.pivot) * size;
    let turned = local * cos(angle) + vec2f(-local.y, local.x) * sin(angle);
    let view_position = offset_toward_eye(pivot + axes.x * turned.x + axes.y * turned.y, pivot, params.camera_offset);
    return Corner(view_position, vec2f(share.x, 1.0 - share.y), 1.0 / thickening, 1.0);
}

// One side of one point of a strip. `center` and `tangent` are in view space.
fn strip_corner(params: VertexParams, center: vec3f, tangent: vec3f, offset: f32, uv: vec2f, pixel: f32) -> Corner {
    let side = normalize_or(cross(toward_eye(center), tangent), vec3f(0.0));
    let wanted = abs(offset);
    let half_width = max(wanted, pixel * (MIN_STRIP_PIXELS / 2.0));
    // At no width the offset has no sign, but the texture's edges still tell the sides apart.
    let which = select(sign(0.5 - uv.y), sign(offset), wanted > 0.0);
    let view_position = offset_toward_eye(center + side * which * half_width, center, params.camera_offset);
    return Corner(view_position, uv, select(1.0, wanted / half_width, wanted < half_width), half_width);
}

// The top left of a flipbook cell, in texels. After the last cell comes the first.
fn cell_origin(params: VertexParams, cell_size: vec2f, index: u32) -> vec2f {
    let columns = u32(params.columns);
    let cell = index % u32(params.cell_count);
    return params.first_cell + vec2f(f32(cell % columns), f32(cell / columns)) * cell_size;
}
