// The vertex and fragment stages of plain materials. Nothing in this file has a binding.

override SCENE_DEPTH = false;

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

// A `Fragment` and its material, packed in fours, as WebGL2 passes only 15 vectors between stages.
// Only `pack_varyings` and `unpack_fragment` know the order.
struct Varyings {
    @builtin(position) position: vec4f,
    // u, v times its weight, and that weight.
    @location(0) uv: vec3f,
    @location(1) color: vec4f,
    @location(2) view_position: vec3f,
    @location(3) @interpolate(flat, either) cell_origins: vec4f,
    @location(4) @interpolate(flat, either) particle: vec4f,
    @location(5) @interpolate(flat, either) material_0: vec4f,
    @location(6) @interpolate(flat, either) material_1: vec4f,
    @location(7) @interpolate(flat, either) material_2: vec4f,
}

fn pack_varyings(view: View, in: Fragment, material: Material) -> Varyings {
    return Varyings(
        view.clip_from_view * vec4f(in.view_position, 1.0),
        vec3f(in.uv.x, in.uv.y * in.v_weight, in.v_weight),
        in.color,
        in.view_position,
        vec4f(in.cell_origin, in.next_cell_origin),
        vec4f(in.cell_blend, in.noise_phase, in.erosion, in.has_smooth_edges),
        material.fragment_texels[0],
        material.fragment_texels[1],
        material.fragment_texels[2],
    );
}

fn unpack_fragment(in: Varyings) -> Fragment {
    var out: Fragment;
    out.view_position = in.view_position;
    out.uv = vec2f(in.uv.x, in.uv.y / max(in.uv.z, 1e-12));
    out.color = in.color;
    out.cell_origin = in.cell_origins.xy;
    out.next_cell_origin = in.cell_origins.zw;
    out.cell_blend = in.particle.x;
    out.noise_phase = in.particle.y;
    out.erosion = in.particle.z;
    out.has_smooth_edges = in.particle.w;
    return out;
}

// The length that a pixel covers there; 0 for pixel art, which is never smoothed or thickened.
fn smoothed_pixel(view: View, material: Material, view_position: vec3f) -> f32 {
    return (1.0 - material.fragment.is_nearest) * pixel_size(view, view_position);
}

// What quads and strips have in common. `intensity` is in 256ths.
fn corner_fragment(corner: Corner, color: vec4f, intensity: u32) -> Fragment {
    var out: Fragment;
    out.view_position = corner.view_position;
    out.uv = corner.uv;
    out.v_weight = corner.v_weight;
    out.color = vec4f(to_blended(color.rgb) * f32(intensity) / 256.0, color.a * corner.opacity);
    return out;
}

fn rotation_of(quad: Instance) -> f32 {
    return f32(quad.rotation_intensity.x) * (TURN / 65536.0);
}

// `cell` is in 256ths.
fn with_cell(in: Fragment, material: Material, cell: u32) -> Fragment {
    var out = in;
    out.cell_origin = cell_origin(material.vertex, material.fragment.cell_size, cell >> 8u);
    out.next_cell_origin = cell_origin(material.vertex, material.fragment.cell_size, (cell >> 8u) + 1u);
    out.cell_blend = f32(cell & 255u) / 256.0 * material.vertex.blends_cells;
    return out;
}

fn instance_fragment(corner: Corner, quad: Instance, material: Material) -> Fragment {
    let plain = corner_fragment(corner, quad.color, quad.rotation_intensity.y);
    var out = with_cell(plain, material, quad.style_cell_erosion_drift.y);
    out.erosion = f32(quad.style_cell_erosion_drift.z) / 65535.0;
    out.noise_phase = f32(quad.style_cell_erosion_drift.w) / 1024.0;
    out.has_smooth_edges = 1.0 - material.fragment.is_nearest;
    return out;
}

// An instance's pivot and the axes of its facing, in view space.
struct Placement {
    pivot: vec3f,
    axes: Axes,
    // The corner of a quad to make.
    index: u32,
}

fn placement_2d(view: View, index: u32, quad: Instance) -> Placement {
    let axes = Axes(view.view_from_world[0].xyz, view.view_from_world[1].xyz);
    return Placement(point_to_view(view, vec3f(quad.position, 0.0)), axes, index);
}

fn placement_3d(view: View, index: u32, quad: Instance, depth: Depth, material: Material) -> Placement {
    let pivot = point_to_view(view, vec3f(quad.position, depth.z));
    let is_second = index >= 4u;
    let axes = billboard_axes(view, material.vertex, pivot, direction_to_view(view, depth.direction), quad.size, is_second);
    // Only a cross has a second quad; for the rest its corners all fall on one point.
    let is_unused = is_second && material.vertex.facing != FACING_CROSS;
    return Placement(pivot, axes, select(index, 0u, is_unused));
}

fn quad_fragment(view: View, at: Placement, quad: Instance, material: Material) -> Fragment {
    let pixel = smoothed_pixel(view, material, at.pivot);
    let corner = quad_corner(material.vertex, at.index, at.pivot, at.axes, quad.size, rotation_of(quad), pixel);
    return instance_fragment(corner, quad, material);
}

fn plain_quad(view: View, at: Placement, quad: Instance, material: Material) -> Varyings {
    return pack_varyings(view, quad_fragment(view, at, quad, material), material);
}

fn plain_strip(view: View, vertex: StripVertex, material: Material) -> Varyings {
    let center = point_to_view(view, vertex.position);
    let tangent = direction_to_view(view, vertex.tangent);
    let corner = strip_corner(material.vertex, center, tangent, vertex.offset, vertex.uv, smoothed_pixel(view, material, center));
    var out = corner_fragment(corner, vertex.color, vertex.intensity_style.x);
    out.cell_origin = material.vertex.first_cell;
    return pack_varyings(view, out, material);
}

fn scene_fade(view: View, in: Fragment, params: FragmentParams, scene_depth: texture_2d<f32>) -> f32 {
    if SCENE_DEPTH {
        return depth_fade(view, in.view_position, params.soft_distance, scene_depth);
    }
    return 1.0;
}

struct Pixel {
    // Premultiplied, and before fog.
    color: vec4f,
    fog: f32,
}

fn shade_pixel(
    view: View, varyings: Varyings,
    image: texture_2d<f32>, raw_image: texture_2d<f32>, builtins: texture_2d<f32>, noise: texture_2d<f32>,
    ramps: texture_2d<f32>, scene_depth: texture_2d<f32>, linear_sampler: sampler,
) -> Pixel {
    let in = unpack_fragment(varyings);
    let params = unpack_fragment_params(varyings.material_0, varyings.material_1, varyings.material_2);
    let uv_step = uv_per_pixel(in.uv);
    let surface = sample_surface(in, params, uv_step, image, raw_image, builtins, noise, ramps, linear_sampler);
    let color = shade(in, params, surface, uv_step, scene_fade(view, in, params, scene_depth));
    return Pixel(color, fog_amount(view, in.view_position) * params.is_fogged);
}
