// Places the corners of quads and strips. Everything is built in view space.

const FACING_VELOCITY = 1.0;
const FACING_AXIS = 2.0;
const FACING_FLAT = 3.0;
const FACING_CROSS = 4.0;
// A spark is drawn at least this many pixels thick, and fainter for it: thinner, it would break into dashes.
const MIN_SPARK_PIXELS = 2.5;
const TURN = 6.283185307;

struct Instance {
    @location(0) position: vec2f,
    @location(1) size: vec2f,
    @location(2) color: vec4f,
    @location(3) rotation_intensity: vec2u,
    @location(4) style_cell_erosion_drift: vec4u,
}

struct Depth {
    @location(5) z: f32,
    @location(6) direction: vec3f,
}

struct StripVertex {
    @location(0) position: vec3f,
    @location(1) offset: f32,
    @location(2) tangent: vec3f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
    @location(5) intensity_style: vec2u,
}

// The directions of an unrotated quad's width and height.
struct Axes {
    x: vec3f,
    y: vec3f,
}

fn see_point(point: vec3f) -> vec3f {
    return (frame.view_from_world * vec4f(point, 1.0)).xyz;
}

fn see_direction(direction: vec3f) -> vec3f {
    return (frame.view_from_world * vec4f(direction, 0.0)).xyz;
}

fn unit_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let square = dot(vector, vector);
    return select(fallback, vector * inverseSqrt(square), square > 1e-12);
}

fn toward_eye(seen: vec3f) -> vec3f {
    let ahead = vec3f(0.0, 0.0, 1.0);
    return select(ahead, unit_or(-seen, ahead), PERSPECTIVE);
}

// The length in the world that one pixel covers.
fn pixel_at(seen: vec3f) -> f32 {
    let zoom = abs(vec2f(frame.clip_from_view[0].x, frame.clip_from_view[1].y)) * frame.size;
    return 2.0 * abs((frame.clip_from_view * vec4f(seen, 1.0)).w) / min(zoom.x, zoom.y);
}

// A direction in the plane that faces along `normal`: `wanted` if it can be, or else one fixed in the world.
fn in_plane(wanted: vec3f, normal: vec3f) -> vec3f {
    let fallback = unit_or(cross(see_direction(vec3f(0.0, 1.0, 0.0)), normal), see_direction(vec3f(1.0, 0.0, 0.0)));
    return unit_or(wanted - normal * dot(wanted, normal), fallback);
}

fn facing_axes(style: Style, seen: vec3f, direction: vec3f, size: vec2f, is_second: bool) -> Axes {
    let toward = toward_eye(seen);
    let is_aligned = style.placement.w > 0.5;
    let right = see_direction(vec3f(1.0, 0.0, 0.0));
    let facing = style.facing.w;
    if facing == FACING_VELOCITY {
        let side = cross(toward, direction);
        let y = unit_or(side, vec3f(0.0, 1.0, 0.0));
        // Seen end on, a spark opens out to a dot instead of vanishing.
        let missing = max(min(abs(size.y / size.x), 1.0) - length(side), 0.0);
        return Axes(direction + cross(y, toward) * missing * style.cells.w, y);
    }
    if facing == FACING_AXIS {
        return Axes(unit_or(cross(direction, toward), vec3f(1.0, 0.0, 0.0)), direction);
    }
    if facing == FACING_FLAT {
        let normal = select(direction, unit_or(see_direction(style.facing.xyz), direction), is_aligned);
        let x = in_plane(select(right, direction, is_aligned), normal);
        return Axes(x, cross(normal, x));
    }
    if facing == FACING_CROSS {
        let x = in_plane(right, direction);
        return Axes(select(x, cross(x, direction), is_second), direction);
    }
    // The way that the direction runs in the picture.
    let onward = vec3f(direction.xy * toward.z - toward.xy * direction.z, 0.0);
    let x = unit_or(select(vec3f(0.0), onward, is_aligned), vec3f(1.0, 0.0, 0.0));
    return Axes(x, vec3f(-x.y, x.x, 0.0));
}

// Slides a corner along its line of sight, so that it keeps its place in the picture.
fn offset_toward_eye(corner: vec3f, pivot: vec3f, offset: f32) -> vec3f {
    if PERSPECTIVE {
        return corner * max(1.0 - offset / max(-pivot.z, 1e-6), 0.1);
    }
    return corner + vec3f(0.0, 0.0, offset);
}

fn cell_corner(style: Style, index: u32) -> vec2f {
    let columns = max(u32(style.cells.x), 1u);
    let cell = index % max(u32(style.cells.y), 1u);
    return style.first_cell.xy + vec2f(f32(cell % columns), f32(cell / columns)) * style.first_cell.zw;
}

fn styled(style: Style, seen: vec3f, color: vec4f, intensity: u32) -> Fragment {
    var out: Fragment;
    out.position = frame.clip_from_view * vec4f(seen, 1.0);
    out.color = vec4f(select(color.rgb, to_linear(color.rgb), LINEAR) * f32(intensity) / 256.0, color.a);
    out.seen = seen;
    out.cell = style.first_cell;
    out.texture = style.texture;
    out.material = style.material;
    out.fades = style.fades;
    return out;
}

fn quad_corner(corner: u32, quad: Instance, style: Style, pivot: vec3f, axes: Axes) -> Fragment {
    // Half a pixel more all round leaves room for smooth edges, and keeps tiny quads from flickering.
    let is_smoothed = 1.0 - style.texture.y;
    let pixel = is_smoothed * pixel_at(pivot);
    let thickening = max(MIN_SPARK_PIXELS * pixel * style.cells.w / max(abs(quad.size.y), 1e-12), 1.0);
    let size = quad.size * vec2f(1.0, thickening);
    let margin = 0.5 * pixel / max(abs(size), vec2f(1e-12));
    let place = mix(-margin, 1.0 + margin, vec2f(f32(corner & 1u), f32((corner >> 1u) & 1u)));
    let local = (place - style.placement.xy) * size;
    let angle = f32(quad.rotation_intensity.x) * (TURN / 65536.0);
    let turned = local * cos(angle) + vec2f(-local.y, local.x) * sin(angle);
    let seen = offset_toward_eye(pivot + axes.x * turned.x + axes.y * turned.y, pivot, style.placement.z);

    var out = styled(style, seen, quad.color, quad.rotation_intensity.y);
    out.color.a /= thickening;
    let numbers = quad.style_cell_erosion_drift;
    let cell = numbers.y >> 8u;
    out.place = vec2f(place.x, 1.0 - place.y);
    out.cell = vec4f(cell_corner(style, cell), style.first_cell.zw);
    let blend = f32(numbers.y & 255u) / 256.0 * style.cells.z;
    out.next_cell = vec4f(cell_corner(style, cell + 1u), blend, f32(numbers.w) / 1024.0);
    out.texture.w = is_smoothed;
    out.fades.w = f32(numbers.z) / 65535.0;
    return out;
}

@vertex
fn flat_quad(@builtin(vertex_index) corner: u32, quad: Instance) -> Fragment {
    let axes = Axes(frame.view_from_world[0].xyz, frame.view_from_world[1].xyz);
    let style = load_style(quad.style_cell_erosion_drift.x);
    return quad_corner(corner, quad, style, see_point(vec3f(quad.position, 0.0)), axes);
}

@vertex
fn deep_quad(@builtin(vertex_index) corner: u32, quad: Instance, depth: Depth) -> Fragment {
    let style = load_style(quad.style_cell_erosion_drift.x);
    let pivot = see_point(vec3f(quad.position, depth.z));
    let is_second = corner >= 4u;
    let axes = facing_axes(style, pivot, see_direction(depth.direction), quad.size, is_second);
    // Only a cross has a second quad; for the rest its corners all fall on one point.
    let is_unused = is_second && style.facing.w != FACING_CROSS;
    return quad_corner(select(corner, 0u, is_unused), quad, style, pivot, axes);
}

@vertex
fn strip(vertex: StripVertex) -> Fragment {
    let style = load_style(vertex.intensity_style.y);
    let center = see_point(vertex.position);
    let side = unit_or(cross(toward_eye(center), see_direction(vertex.tangent)), vec3f(0.0));
    // A strip thinner than two pixels would break up, so it is drawn that wide, and fainter.
    let wanted = abs(vertex.offset);
    let reach = max(wanted, pixel_at(center) * (1.0 - style.texture.y));
    // At no width the offset has no sign, but the texture's edges still tell the sides apart.
    let which = select(sign(0.5 - vertex.uv.y), sign(vertex.offset), wanted > 0.0);
    let seen = offset_toward_eye(center + side * which * reach, center, style.placement.z);

    var out = styled(style, seen, vertex.color, vertex.intensity_style.x);
    out.color.a *= select(1.0, wanted / reach, wanted < reach);
    out.place = vertex.uv;
    return out;
}
