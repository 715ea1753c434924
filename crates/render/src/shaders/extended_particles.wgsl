// The bindings, vertex inputs and entry points for materials with an extension. They follow `particles.wgsl`.

// Which faces of a mesh this pass draws.
override DRAWS_FRONT = true;
override DRAWS_BACK = true;
// Which of its pixels. An opaque mesh's solid ones write depth, and so have a pass of their own.
override DRAWS_SOLID = true;
override DRAWS_TRANSLUCENT = true;
// Whether the mesh is tested against the depth of other opaque ones.
override IS_OPAQUE = false;
// For `offsets`: the shift in pixels that a channel of 255 stands for.
override OFFSET_RANGE = 1.0;

const SOLID_ALPHA = 0.98;
// In 2D, opaque meshes this thick between them fill this much of the range of depth.
const FLAT_THICKNESS = 8192.0;
const FLAT_DEPTH_RANGE = 0.05;

// `image` is whichever texture the look has, built in or not.
@group(1) @binding(2) var<uniform> extension: ExtensionParams;
@group(1) @binding(3) var mask: texture_2d<f32>;
@group(1) @binding(4) var warp: texture_2d<f32>;
@group(1) @binding(5) var dissolve_map: texture_2d<f32>;
@group(1) @binding(6) var normal_map: texture_2d<f32>;
@group(1) @binding(7) var scene_color: texture_2d<f32>;

// With a mesh's vertex and a 3D instance, these fill the 16 attributes that WebGL2 has.
struct InstanceData {
    @location(7) texture_mask_offsets: vec4f,
    @location(8) warp_dissolve_offsets: vec4f,
    @location(9) distortion_outline_inner: vec4f,
    @location(10) orientation: vec4f,
}

struct ModelVertex {
    @location(11) position_inner_weight: vec4f,
    @location(12) normal: vec3f,
    @location(13) across: vec3f,
    @location(14) uv: vec2f,
    @location(15) color: vec4f,
}

struct StripData {
    @location(7) texture_mask_offsets: vec4f,
    @location(8) warp_dissolve_offsets: vec4f,
    @location(9) distortion_outline: vec2f,
    @location(10) erosion_phase_cell: vec3f,
}

// `Varyings`, and then `Extras`. Only `pack_extended` and `unpack_extended` know the order.
struct ExtendedVaryings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec3f,
    @location(1) color: vec4f,
    @location(2) view_position: vec3f,
    @location(3) @interpolate(flat, either) cell_origins: vec4f,
    // A ribbon's erosion changes along it.
    @location(4) particle: vec4f,
    @location(5) @interpolate(flat, either) material_0: vec4f,
    @location(6) @interpolate(flat, either) material_1: vec4f,
    @location(7) @interpolate(flat, either) material_2: vec4f,
    @location(8) texture_mask_offsets: vec4f,
    @location(9) warp_dissolve_offsets: vec4f,
    @location(10) normal: vec3f,
    // The distortion, the outline, the margin in pixels that its open edges were given, and -1 if it is mirrored.
    @location(11) lengths_and_sign: vec4f,
}

fn pack_extended(in: Fragment, material: Material, data: InstanceData, normal: vec3f, margin: f32, size: vec2f) -> ExtendedVaryings {
    let plain = pack_varyings(in, material);
    let handedness = sign(size.x * size.y) * sign(view.clip_from_view[0].x) * sign(view.clip_from_view[1].y);
    return ExtendedVaryings(
        plain.position, plain.uv, plain.color, plain.view_position, plain.cell_origins, plain.particle,
        plain.material_0, plain.material_1, plain.material_2,
        data.texture_mask_offsets, data.warp_dissolve_offsets, normal,
        vec4f(data.distortion_outline_inner.xy, margin, handedness),
    );
}

struct ExtendedFragment {
    fragment: Fragment,
    params: FragmentParams,
    extras: Extras,
    is_drawn: bool,
}

fn unpack_extended(in: ExtendedVaryings, is_anticlockwise: bool) -> ExtendedFragment {
    var fragment = unpack_fragment(Varyings(
        in.position, in.uv, in.color, in.view_position, in.cell_origins, in.particle,
        in.material_0, in.material_1, in.material_2,
    ));
    fragment.uv = without_margin(fragment.uv, in.lengths_and_sign.z);
    let is_front = is_anticlockwise == (in.lengths_and_sign.w > 0.0);
    let extras = Extras(
        in.texture_mask_offsets.xy, in.texture_mask_offsets.zw, in.warp_dissolve_offsets.xy, in.warp_dissolve_offsets.zw,
        normalize_or(in.normal, vec3f(0.0, 0.0, 1.0)) * select(-1.0, 1.0, is_front),
        in.lengths_and_sign.x, in.lengths_and_sign.y,
    );
    let params = unpack_fragment_params(in.material_0, in.material_1, in.material_2);
    return ExtendedFragment(fragment, params, extras, select(DRAWS_BACK, DRAWS_FRONT, is_front));
}

// A flat view may have little room in depth, so what has been turned out of the plane of a 2D effect is pressed
// back into it. Opaque meshes keep a trace of their depth, just behind it: so they hide each other, and nothing else.
fn flattened(in: ExtendedVaryings, pivot: vec3f) -> ExtendedVaryings {
    var out = in;
    if !PERSPECTIVE {
        out.view_position.z = pivot.z;
        out.position = view.clip_from_view * vec4f(out.view_position, 1.0);
        if IS_OPAQUE {
            let behind = saturate(0.5 - (in.view_position.z - pivot.z) / FLAT_THICKNESS) * FLAT_DEPTH_RANGE;
            out.position.z = saturate(out.position.z - sign(view.clip_from_view[2].z) * behind);
        }
    }
    return out;
}

fn extended_quad(placement: Placement, quad: Instance, data: InstanceData, material: Material) -> ExtendedVaryings {
    let at = Placement(placement.pivot, oriented(placement.axes, data.orientation), placement.index);
    return pack_extended(quad_fragment(at, quad, material), material, data, cross(at.axes.x, at.axes.y), 0.0, quad.size);
}

fn mesh(at: Placement, quad: Instance, data: InstanceData, in: ModelVertex, material: Material) -> ExtendedVaryings {
    let vertex = MeshVertex(in.position_inner_weight.xyz, in.position_inner_weight.w, in.normal, in.across, in.uv);
    let placed = mesh_corner(
        material.vertex, vertex, data.distortion_outline_inner.z, at.pivot, oriented(at.axes, data.orientation),
        quad.size, rotation_of(quad), smoothed_pixel(material, at.pivot) * f32(quad.size.x * quad.size.y != 0.0),
    );
    var out = instance_fragment(placed.corner, quad, material);
    out.color *= vec4f(to_blended(in.color.rgb), in.color.a);
    return pack_extended(out, material, data, placed.normal, extension.open_edges.y * out.has_smooth_edges, quad.size);
}

@vertex
fn extended_quad_2d(@builtin(vertex_index) index: u32, quad: Instance, data: InstanceData) -> ExtendedVaryings {
    let at = placement_2d(index, quad);
    return flattened(extended_quad(at, quad, data, material_of(quad)), at.pivot);
}

@vertex
fn extended_quad_3d(@builtin(vertex_index) index: u32, quad: Instance, depth: Depth, data: InstanceData) -> ExtendedVaryings {
    let material = material_of(quad);
    return extended_quad(placement_3d(index, quad, depth, material), quad, data, material);
}

@vertex
fn mesh_2d(quad: Instance, data: InstanceData, vertex: ModelVertex) -> ExtendedVaryings {
    let at = placement_2d(0u, quad);
    return flattened(mesh(at, quad, data, vertex, material_of(quad)), at.pivot);
}

@vertex
fn mesh_3d(quad: Instance, depth: Depth, data: InstanceData, vertex: ModelVertex) -> ExtendedVaryings {
    let material = material_of(quad);
    var at = placement_3d(0u, quad, depth, material);
    if extension.is_flat < 0.5 {
        at.axes = placement_2d(0u, quad).axes;
    }
    return mesh(at, quad, data, vertex, material);
}

@vertex
fn extended_strip(vertex: StripVertex, own: StripData) -> ExtendedVaryings {
    let material = load_material(material_table, vertex.intensity_style.y);
    let center = point_to_view(view, vertex.position);
    let offset = sign(0.5 - vertex.uv.y) * (abs(vertex.offset) + 0.5 * smoothed_pixel(material, center));
    let corner = strip_corner(material.vertex, center, direction_to_view(view, vertex.tangent), offset, vertex.uv, 0.0);
    let plain = corner_fragment(corner, vertex.color, vertex.intensity_style.x);
    var out = with_cell(plain, material, u32(own.erosion_phase_cell.z * 256.0));
    out.erosion = own.erosion_phase_cell.x;
    out.noise_phase = own.erosion_phase_cell.y;
    out.has_smooth_edges = 1.0 - material.fragment.is_nearest;
    let data = InstanceData(own.texture_mask_offsets, own.warp_dissolve_offsets, vec4f(own.distortion_outline, 0.0, 0.0), vec4f(0.0));
    return pack_extended(out, material, data, toward_eye(center), out.has_smooth_edges, vec2f(1.0));
}

fn extended_pixel(varyings: ExtendedVaryings, is_anticlockwise: bool) -> Pixel {
    let in = unpack_extended(varyings, is_anticlockwise);
    let color = shade_extended(
        view, in.fragment, in.params, extension, in.extras, scene_fade(in.fragment, in.params),
        image, mask, warp, dissolve_map, noise, ramps, linear_sampler,
    );
    if !in.is_drawn || !select(DRAWS_TRANSLUCENT, DRAWS_SOLID, color.a >= SOLID_ALPHA) {
        discard;
    }
    return Pixel(color, fog_amount(view, in.fragment.view_position) * in.params.is_fogged);
}

@fragment
fn extended_over(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let pixel = extended_pixel(in, is_anticlockwise);
    return output_over(pixel.color, pixel.fog, view.fog_color.rgb);
}

@fragment
fn extended_multiply(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let pixel = extended_pixel(in, is_anticlockwise);
    return output_multiply(pixel.color, pixel.fog);
}

@fragment
fn extended_screen(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let pixel = extended_pixel(in, is_anticlockwise);
    return output_screen(pixel.color, pixel.fog);
}

fn pixel_shift(varyings: ExtendedVaryings, is_anticlockwise: bool) -> vec2f {
    let in = unpack_extended(varyings, is_anticlockwise);
    let shift = distortion_shift(
        view, in.fragment, in.params, extension, in.extras, scene_fade(in.fragment, in.params),
        image, mask, warp, dissolve_map, normal_map, noise, linear_sampler,
    );
    return shift * f32(in.is_drawn);
}

@fragment
fn distort(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let shift = pixel_shift(in, is_anticlockwise);
    return vec4f(sample_scene(view, in.view_position, shift, scene_color, linear_sampler).rgb, 1.0) * distortion_coverage(shift);
}

// Blending can mix alpha by nothing but itself. So on a canvas, whose alpha is part of the picture, this replaces it.
@fragment
fn distort_alpha(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let shift = pixel_shift(in, is_anticlockwise);
    if distortion_coverage(shift) < 0.5 {
        discard;
    }
    return sample_scene(view, in.view_position, shift, scene_color, linear_sampler);
}

// The shift itself, for a bake: red to the right and green down, with a byte of 128 for none.
@fragment
fn offsets(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let shift = pixel_shift(in, is_anticlockwise);
    return vec4f(saturate((128.0 + 127.0 * shift / OFFSET_RANGE) / 255.0), 0.0, 1.0) * distortion_coverage(shift);
}
