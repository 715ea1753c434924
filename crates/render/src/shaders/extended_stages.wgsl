// The vertex and fragment stages of materials with an extension. Nothing in this file has a binding.

// Which faces of a mesh this pass draws.
override DRAWS_FRONT = true;
override DRAWS_BACK = true;
// Which of its pixels. An opaque mesh's solid ones write depth, and so have a pass of their own.
override DRAWS_SOLID = true;
override DRAWS_TRANSLUCENT = true;
// Whether the mesh is tested against the depth of other opaque ones.
override IS_OPAQUE = false;

const SOLID_ALPHA = 0.98;
// In 2D, opaque meshes this thick between them fill this much of the range of depth.
const FLAT_THICKNESS = 8192.0;
const FLAT_DEPTH_RANGE = 0.05;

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

fn pack_extended(
    view: View, in: Fragment, material: Material, data: InstanceData, normal: vec3f, margin: f32, size: vec2f,
) -> ExtendedVaryings {
    let plain = pack_varyings(view, in, material);
    let handedness = sign(size.x * size.y) * projection_handedness(view);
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

fn plain_part(in: ExtendedVaryings) -> Varyings {
    return Varyings(
        in.position, in.uv, in.color, in.view_position, in.cell_origins, in.particle,
        in.material_0, in.material_1, in.material_2,
    );
}

fn unpack_extended(in: ExtendedVaryings, is_anticlockwise: bool) -> ExtendedFragment {
    var fragment = unpack_fragment(plain_part(in));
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
fn flattened(view: View, in: ExtendedVaryings, pivot: vec3f) -> ExtendedVaryings {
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

fn turned_quad(view: View, placement: Placement, quad: Instance, data: InstanceData, material: Material) -> ExtendedVaryings {
    let at = Placement(placement.pivot, oriented(placement.axes, data.orientation), placement.index);
    return pack_extended(view, quad_fragment(view, at, quad, material), material, data, cross(at.axes.x, at.axes.y), 0.0, quad.size);
}

// In 3D only a flat mesh turns as its facing says.
fn mesh_placement_3d(view: View, extension: ExtensionParams, quad: Instance, depth: Depth, material: Material) -> Placement {
    var at = placement_3d(view, 0u, quad, depth, material);
    if extension.is_flat < 0.5 {
        at.axes = placement_2d(view, 0u, quad).axes;
    }
    return at;
}

fn turned_mesh(
    view: View, extension: ExtensionParams, at: Placement, quad: Instance, data: InstanceData, in: ModelVertex, material: Material,
) -> ExtendedVaryings {
    let vertex = MeshVertex(in.position_inner_weight.xyz, in.position_inner_weight.w, in.normal, in.across, in.uv);
    let placed = mesh_corner(
        material.vertex, vertex, data.distortion_outline_inner.z, at.pivot, oriented(at.axes, data.orientation),
        quad.size, rotation_of(quad), smoothed_pixel(view, material, at.pivot) * f32(quad.size.x * quad.size.y != 0.0),
    );
    var out = instance_fragment(placed.corner, quad, material);
    out.color *= vec4f(to_blended(in.color.rgb), in.color.a);
    return pack_extended(view, out, material, data, placed.normal, extension.open_edges.y * out.has_smooth_edges, quad.size);
}

fn strip_with_data(view: View, vertex: StripVertex, own: StripData, material: Material) -> ExtendedVaryings {
    let center = point_to_view(view, vertex.position);
    let offset = sign(0.5 - vertex.uv.y) * (abs(vertex.offset) + 0.5 * smoothed_pixel(view, material, center));
    let corner = strip_corner(material.vertex, center, direction_to_view(view, vertex.tangent), offset, vertex.uv, 0.0);
    let plain = corner_fragment(corner, vertex.color, vertex.intensity_style.x);
    var out = with_cell(plain, material, u32(own.erosion_phase_cell.z * 256.0));
    out.erosion = own.erosion_phase_cell.x;
    out.noise_phase = own.erosion_phase_cell.y;
    out.has_smooth_edges = 1.0 - material.fragment.is_nearest;
    let data = InstanceData(own.texture_mask_offsets, own.warp_dissolve_offsets, vec4f(own.distortion_outline, 0.0, 0.0), vec4f(0.0));
    return pack_extended(view, out, material, data, toward_eye(center), out.has_smooth_edges, vec2f(1.0));
}

fn shade_extended_pixel(
    view: View, extension: ExtensionParams, in: ExtendedFragment,
    image: texture_2d<f32>, mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>,
    noise: texture_2d<f32>, ramps: texture_2d<f32>, scene_depth: texture_2d<f32>, linear_sampler: sampler,
) -> Pixel {
    let color = shade_extended(
        view, in.fragment, in.params, extension, in.extras, scene_fade(view, in.fragment, in.params, scene_depth),
        image, mask, warp, dissolve_map, noise, ramps, linear_sampler,
    );
    return Pixel(color, fog_amount(view, in.fragment.view_position) * in.params.is_fogged);
}

// Whether a pixel is of the faces and the solidity that this pass draws.
fn is_in_part(in: ExtendedFragment, pixel: Pixel) -> bool {
    return in.is_drawn && select(DRAWS_TRANSLUCENT, DRAWS_SOLID, pixel.color.a >= SOLID_ALPHA);
}

fn pixel_shift(
    view: View, extension: ExtensionParams, in: ExtendedFragment,
    image: texture_2d<f32>, mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>,
    normal_map: texture_2d<f32>, noise: texture_2d<f32>, scene_depth: texture_2d<f32>, linear_sampler: sampler,
) -> vec2f {
    let shift = distortion_shift(
        view, in.fragment, in.params, extension, in.extras, scene_fade(view, in.fragment, in.params, scene_depth),
        image, mask, warp, dissolve_map, normal_map, noise, linear_sampler,
    );
    return shift * f32(in.is_drawn);
}
