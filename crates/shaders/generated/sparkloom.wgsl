// Sparkloom's shader. Generated from its WGSL by `cargo xtask generate`. It belongs with the library of its own release.
//
// WGSL has no preprocessor, so add two things after it. One is `const NAME = true;` or `false` for each of the switches
// below. The other is a vertex entry point, which puts the draw call's attributes in an `Attributes` for `sparkloom_vertex`.
//
// Switches: LINEAR IMAGE RAW_IMAGE CELL_BLENDING DISSOLVE REMAP REPEAT MASK WARP DISSOLVE_MAP NORMAL_MAP CUTOFF OUTLINE LIGHTING RIM PERSPECTIVE SMOOTH_FOG EXPONENTIAL_FOG SCENE_DEPTH DRAWS_FRONT DRAWS_BACK DRAWS_SOLID DRAWS_TRANSLUCENT IS_OPAQUE TONE_MAP_SOFT TONE_MAP_FILMIC GLOWS BACKDROP STRIPS MESHES RECTANGLE IS_3D EXTENDED MULTIPLY SCREEN DISTORT DISTORT_ALPHA IMPORT THRESHOLD DOWNSAMPLE UPSAMPLE FINISH IN_PLANE HOST_LINEAR

// Derivatives are taken under conditions that a whole triangle shares.
diagnostic(off, derivative_uniformity);



fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

fn to_blended(color: vec3f) -> vec3f {
    return select(color, to_linear(color), LINEAR);
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn mean(color: vec3f) -> f32 {
    return dot(color, vec3f(1.0 / 3.0));
}


const SOURCE_IMAGE: f32 = -1.0;
const SOURCE_RAW_IMAGE: f32 = -2.0;
const NO_RAMP: f32 = -1.0;
const RAMP_WIDTH: f32 = 256.0;
const BUILTIN_SIDE: f32 = 256.0;
const NOISE_CELLS: f32 = 8.0;
const NOISE_SIDE: f32 = 256.0;
const SPRITE_SOFTNESS: f32 = 0.15;
const SMOKE_SOFTNESS: f32 = 0.5;
const MIN_SPARK_PIXELS: f32 = 2.5;
const MIN_STRIP_PIXELS: f32 = 2.0;
const WRAP_REPEAT: f32 = 1.0;
const WRAP_CLEAR: f32 = 2.0;
const CUTOFF_SLACK: f32 = 0.001;
const CRISP: f32 = 0.0001;
const EDGE_GROWTH: f32 = 4.0;
const FACING_VELOCITY: f32 = 1.0;
const FACING_AXIS: f32 = 2.0;
const FACING_FLAT: f32 = 3.0;
const FACING_CROSS: f32 = 4.0;

struct ExtensionParams {
    texture_uv: vec4f,
    mask_uv: vec4f,
    warp_uv: vec4f,
    dissolve_uv: vec4f,
    is_polar: vec4f,
    mask_size: vec2f,
    warp_size: vec2f,
    dissolve_size: vec2f,
    normal_map_size: vec2f,
    warp_strength: vec2f,
    open_edges: vec2f,
    edge_color: vec4f,
    outline_color: vec4f,
    rim_color: vec4f,
    shadow_color: vec3f,
    softness: f32,
    light_direction: vec3f,
    edge_width: f32,
    cutoff: f32,
    is_alpha_from_luminance: f32,
    remaps_color: f32,
    rim_power: f32,
    rim_center_alpha: f32,
    is_flat: f32,
    padding: vec2f,
}

struct FragmentParams {
    cell_size: vec2f,
    texture_source: f32,
    is_nearest: f32,
    gain: f32,
    grain: f32,
    is_smoke: f32,
    ramp_row: f32,
    covers: f32,
    soft_distance: f32,
    near_fade_distance: f32,
    is_fogged: f32,
}

fn unpack_fragment_params(texel_0: vec4f, texel_1: vec4f, texel_2: vec4f) -> FragmentParams {
    var out: FragmentParams;
    out.cell_size = texel_0.xy;
    out.texture_source = texel_0.z;
    out.is_nearest = texel_0.w;
    out.gain = texel_1.x;
    out.grain = texel_1.y;
    out.is_smoke = texel_1.z;
    out.ramp_row = texel_1.w;
    out.covers = texel_2.x;
    out.soft_distance = texel_2.y;
    out.near_fade_distance = texel_2.z;
    out.is_fogged = texel_2.w;
    return out;
}

struct VertexParams {
    axis: vec3f,
    facing: f32,
    pivot: vec2f,
    camera_offset: f32,
    is_aligned: f32,
    first_cell: vec2f,
    columns: f32,
    cell_count: f32,
    blends_cells: f32,
    is_spark: f32,
    padding: vec2f,
}

fn unpack_vertex_params(texel_0: vec4f, texel_1: vec4f, texel_2: vec4f, texel_3: vec4f) -> VertexParams {
    var out: VertexParams;
    out.axis = texel_0.xyz;
    out.facing = texel_0.w;
    out.pivot = texel_1.xy;
    out.camera_offset = texel_1.z;
    out.is_aligned = texel_1.w;
    out.first_cell = texel_2.xy;
    out.columns = texel_2.z;
    out.cell_count = texel_2.w;
    out.blends_cells = texel_3.x;
    out.is_spark = texel_3.y;
    out.padding = texel_3.zw;
    return out;
}

struct Material {
    fragment: FragmentParams,
    vertex: VertexParams,
    fragment_texels: array<vec4f, 3>,
}

fn load_material(table: texture_2d<f32>, index: u32) -> Material {
    let first = vec2u(index % 32u * 7u, index / 32u);
    let texel_0 = textureLoad(table, first + vec2u(0u, 0u), 0);
    let texel_1 = textureLoad(table, first + vec2u(1u, 0u), 0);
    let texel_2 = textureLoad(table, first + vec2u(2u, 0u), 0);
    let texel_3 = textureLoad(table, first + vec2u(3u, 0u), 0);
    let texel_4 = textureLoad(table, first + vec2u(4u, 0u), 0);
    let texel_5 = textureLoad(table, first + vec2u(5u, 0u), 0);
    let texel_6 = textureLoad(table, first + vec2u(6u, 0u), 0);
    return Material(
        unpack_fragment_params(texel_0, texel_1, texel_2),
        unpack_vertex_params(texel_3, texel_4, texel_5, texel_6),
        array(texel_0, texel_1, texel_2),
    );
}


struct View {
    view_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    fog_color: vec4f,
    fog_range: vec2f,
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

fn picture_uv(ndc: vec2f) -> vec2f {
    return ndc * vec2f(0.5, -0.5) + 0.5;
}

fn pixel_size(view: View, view_position: vec3f) -> f32 {
    let zoom = vec2f(length(view.clip_from_view[0].xy * view.size), length(view.clip_from_view[1].xy * view.size));
    return 2.0 * abs((view.clip_from_view * vec4f(view_position, 1.0)).w) / min(zoom.x, zoom.y);
}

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

struct Axes {
    x: vec3f,
    y: vec3f,
}

struct Corner {
    view_position: vec3f,
    uv: vec2f,
    opacity: f32,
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

fn in_plane(view: View, wanted: vec3f, normal: vec3f) -> vec3f {
    let up = direction_to_view(view, vec3f(0.0, 1.0, 0.0));
    let fallback = normalize_or(cross(up, normal), direction_to_view(view, vec3f(1.0, 0.0, 0.0)));
    return normalize_or(wanted - normal * dot(wanted, normal), fallback);
}

fn billboard_axes(view: View, params: VertexParams, pivot: vec3f, direction: vec3f, size: vec2f, is_second: bool) -> Axes {
    let toward = toward_eye(pivot);
    let is_aligned = params.is_aligned > 0.5;
    let right = direction_to_view(view, vec3f(1.0, 0.0, 0.0));
    if params.facing == FACING_VELOCITY {
        let side = cross(toward, direction);
        let y = normalize_or(side, vec3f(0.0, 1.0, 0.0));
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
    let onward = vec3f(direction.xy * toward.z - toward.xy * direction.z, 0.0);
    let x = normalize_or(select(vec3f(0.0), onward, is_aligned), vec3f(1.0, 0.0, 0.0));
    return Axes(x, vec3f(-x.y, x.x, 0.0));
}

fn offset_toward_eye(corner: vec3f, pivot: vec3f, offset: f32) -> vec3f {
    if PERSPECTIVE {
        return corner * max(1.0 - offset / max(-pivot.z, 1e-6), 0.1);
    }
    return corner + vec3f(0.0, 0.0, offset);
}

fn quad_corner(params: VertexParams, index: u32, pivot: vec3f, axes: Axes, own_size: vec2f, angle: f32, pixel: f32) -> Corner {
    let thickening = max(MIN_SPARK_PIXELS * pixel * params.is_spark / max(abs(own_size.y), 1e-12), 1.0);
    let size = own_size * vec2f(1.0, thickening);
    let margin = 0.5 * pixel / max(abs(size), vec2f(1e-12));
    let share = mix(-margin, 1.0 + margin, vec2f(f32(index & 1u), f32((index >> 1u) & 1u)));
    let local = (share - params.pivot) * size;
    let turned = local * cos(angle) + vec2f(-local.y, local.x) * sin(angle);
    let view_position = offset_toward_eye(pivot + axes.x * turned.x + axes.y * turned.y, pivot, params.camera_offset);
    return Corner(view_position, vec2f(share.x, 1.0 - share.y), 1.0 / thickening, 1.0);
}

fn strip_corner(params: VertexParams, center: vec3f, tangent: vec3f, offset: f32, uv: vec2f, pixel: f32) -> Corner {
    let side = normalize_or(cross(toward_eye(center), tangent), vec3f(0.0));
    let wanted = abs(offset);
    let half_width = max(wanted, pixel * (MIN_STRIP_PIXELS / 2.0));
    let which = select(sign(0.5 - uv.y), sign(offset), wanted > 0.0);
    let view_position = offset_toward_eye(center + side * which * half_width, center, params.camera_offset);
    return Corner(view_position, uv, select(1.0, wanted / half_width, wanted < half_width), half_width);
}

fn cell_origin(params: VertexParams, cell_size: vec2f, index: u32) -> vec2f {
    let columns = u32(params.columns);
    let cell = index % u32(params.cell_count);
    return params.first_cell + vec2f(f32(cell % columns), f32(cell / columns)) * cell_size;
}

const MAX_LIGHT = 2048.0;

struct Fragment {
    view_position: vec3f,
    uv: vec2f,
    v_weight: f32,
    color: vec4f,
    cell_origin: vec2f,
    next_cell_origin: vec2f,
    cell_blend: f32,
    noise_phase: f32,
    erosion: f32,
    has_smooth_edges: f32,
}

fn uv_per_pixel(uv: vec2f) -> vec2f {
    let across = dpdx(uv);
    let down = dpdy(uv);
    return max(sqrt(across * across + down * down), vec2f(1e-6));
}

fn mip_level(texels: vec2f) -> f32 {
    let sharpened = max(min(texels.x, texels.y), 0.35 * max(texels.x, texels.y));
    return max(log2(max(sharpened, 1e-6)) - 0.3, 0.0);
}

fn cell_mip_level(cell_size: vec2f, uv_step: vec2f, is_nearest: f32) -> f32 {
    let last = max(floor(log2(min(cell_size.x, cell_size.y))) - 1.0, 0.0);
    return min(mip_level(uv_step * cell_size), last) * (1.0 - is_nearest);
}

fn clamped_uv(texel: vec2f, block: f32, size: vec2u) -> vec2f {
    return min(texel, vec2f(size) - 0.5 * block) / vec2f(size);
}

fn cell_texel(origin: vec2f, cell_size: vec2f, uv: vec2f, block: f32, is_nearest: f32) -> vec2f {
    let low = (ceil(origin / block - 1e-3) + 0.5) * block;
    let high = max((floor((origin + cell_size) / block + 1e-3) - 0.5) * block, low);
    let wanted = origin + uv * cell_size;
    return clamp(select(wanted, floor(wanted) + 0.5, is_nearest > 0.5), low, high);
}

fn sample_cell(
    params: FragmentParams, origin: vec2f, uv: vec2f, level: f32,
    image: texture_2d<f32>, raw_image: texture_2d<f32>, builtins: texture_2d<f32>, linear_sampler: sampler,
) -> vec4f {
    let block = exp2(ceil(level));
    let texel = cell_texel(origin, params.cell_size, uv, block, params.is_nearest);

    if IMAGE && params.texture_source == SOURCE_IMAGE {
        return textureSampleLevel(image, linear_sampler, clamped_uv(texel, block, textureDimensions(image)), level);
    }
    if RAW_IMAGE && params.texture_source == SOURCE_RAW_IMAGE {
        return textureSampleLevel(raw_image, linear_sampler, clamped_uv(texel, block, textureDimensions(raw_image)), level);
    }
    let grid = textureDimensions(builtins) / u32(BUILTIN_SIDE);
    let tile = vec2u(u32(params.texture_source) % grid.x, u32(params.texture_source) / grid.x);
    let builtin_uv = (vec2f(tile) + clamped_uv(texel, block, vec2u(u32(BUILTIN_SIDE)))) / vec2f(grid);
    return textureSampleLevel(builtins, linear_sampler, builtin_uv, level);
}

struct NoiseSample {
    height: f32,
    light: f32,
    warped_uv: vec2f,
}

fn sample_noise(in: Fragment, params: FragmentParams, uv_step: vec2f, noise: texture_2d<f32>, linear_sampler: sampler) -> NoiseSample {
    let level = mip_level(uv_step * params.grain * (NOISE_SIDE / NOISE_CELLS));
    let position = in.uv * params.grain;
    let coarse_uv = (position * 0.6 + in.noise_phase * vec2f(-0.25, 0.75)) / NOISE_CELLS;
    let warp = (textureSampleLevel(noise, linear_sampler, coarse_uv, level).ba - 0.5) * params.is_smoke;
    let noise_uv = (position + warp * 0.5 + in.noise_phase * vec2f(0.125, 1.0)) / NOISE_CELLS;
    let texel = textureSampleLevel(noise, linear_sampler, noise_uv, level);
    let freedom = saturate(4.0 * in.uv * (1.0 - in.uv));
    return NoiseSample(texel.r, texel.g, in.uv + warp * freedom * min(0.4 / params.grain, 0.2));
}

fn noise_resistance(texel: vec4f, noise: NoiseSample) -> f32 {
    return mix(noise.height, texel.a, 0.4);
}

fn remaining(resistance: f32, erosion: f32, softness: f32) -> f32 {
    return saturate((resistance - erosion * (1.0 + softness)) / softness + 1.0);
}

fn smoke_lit(texel: vec4f, noise: NoiseSample, is_smoke: f32) -> vec4f {
    return vec4f(texel.rgb * mix(1.0, 0.78 + 0.22 * noise.light, is_smoke), texel.a);
}

fn dissolve(texel: vec4f, noise: NoiseSample, erosion: f32, is_smoke: f32) -> vec4f {
    let softness = mix(SPRITE_SOFTNESS, SMOKE_SOFTNESS, is_smoke);
    return smoke_lit(texel, noise, is_smoke) * remaining(noise_resistance(texel, noise), erosion, softness);
}

fn ramp_at(density: f32, row: f32, ramps: texture_2d<f32>) -> vec4f {
    return textureLoad(ramps, vec2u(u32(saturate(density) * (RAMP_WIDTH - 1.0) + 0.5), u32(row)), 0);
}

fn remap(texel: vec4f, row: f32, ramps: texture_2d<f32>) -> vec4f {
    return vec4f(ramp_at(mean(texel.rgb), row, ramps).rgb * texel.a, texel.a);
}

fn sample_surface(
    in: Fragment, params: FragmentParams, uv_step: vec2f,
    image: texture_2d<f32>, raw_image: texture_2d<f32>, builtins: texture_2d<f32>,
    noise: texture_2d<f32>, ramps: texture_2d<f32>, linear_sampler: sampler,
) -> vec4f {
    var noise_sample = NoiseSample(0.0, 0.0, in.uv);
    if DISSOLVE {
        noise_sample = sample_noise(in, params, uv_step, noise, linear_sampler);
    }
    let uv = noise_sample.warped_uv;
    let level = cell_mip_level(params.cell_size, uv_step, params.is_nearest);
    var texel = sample_cell(params, in.cell_origin, uv, level, image, raw_image, builtins, linear_sampler);
    if CELL_BLENDING {
        let next = sample_cell(params, in.next_cell_origin, uv, level, image, raw_image, builtins, linear_sampler);
        texel = mix(texel, next, in.cell_blend);
    }
    if DISSOLVE {
        texel = dissolve(texel, noise_sample, in.erosion, params.is_smoke);
    }
    if REMAP && params.ramp_row != NO_RAMP {
        texel = remap(texel, params.ramp_row, ramps);
    }
    return texel;
}

fn edge_coverage(uv: vec2f, uv_step: vec2f, weights: vec2f) -> f32 {
    let covered = mix(vec2f(1.0), saturate(uv / uv_step + 0.5) + saturate((1.0 - uv) / uv_step + 0.5) - 1.0, weights);
    return covered.x * covered.y;
}

fn depth_fade(view: View, view_position: vec3f, soft_distance: f32, scene_depth: texture_2d<f32>) -> f32 {
    let ndc = to_ndc(view, view_position);
    let size = vec2f(textureDimensions(scene_depth));
    let pixel = clamp(picture_uv(ndc) * size, vec2f(0.0), size - 1.0);
    let scene = view.view_from_clip * vec4f(ndc, textureLoad(scene_depth, vec2u(pixel), 0).r, 1.0);
    let gap = view_position.z - scene.z / max(scene.w, 1e-12);
    let hard = f32(gap >= -1e-3 * abs(view_position.z));
    return select(hard, saturate(gap / soft_distance), soft_distance > 0.0);
}

fn tinted(in: Fragment, params: FragmentParams, surface: vec4f) -> vec3f {
    var texel = surface;
    if LINEAR {
        let scale = max(max(texel.a, peak(texel.rgb)), 1e-6);
        texel = vec4f(to_linear(texel.rgb / scale) * scale, texel.a);
    }

    let color = texel.rgb * in.color.rgb;
    let gain = (params.gain - 1.0) * texel.a * texel.a;
    return min(color * (1.0 + gain) + 0.25 * peak(color) * max(gain, 0.0), vec3f(MAX_LIGHT));
}

fn particle_opacity(in: Fragment, params: FragmentParams, coverage: f32) -> f32 {
    var opacity = in.color.a * mix(1.0, coverage, in.has_smooth_edges);
    if PERSPECTIVE && params.near_fade_distance > 0.0 {
        opacity *= saturate(-in.view_position.z / params.near_fade_distance);
    }
    return opacity;
}

fn shade(in: Fragment, params: FragmentParams, surface: vec4f, uv_step: vec2f, fade: f32) -> vec4f {
    let opacity = particle_opacity(in, params, edge_coverage(in.uv, uv_step, vec2f(1.0)));
    return vec4f(tinted(in, params, surface), surface.a * params.covers) * (opacity * fade);
}


fn output_over(color: vec4f, fog: f32, fog_color: vec3f) -> vec4f {
    return vec4f(mix(color.rgb, fog_color * color.a, fog), color.a);
}


fn output_multiply(color: vec4f, fog: f32) -> vec4f {
    let fogged = color * (1.0 - fog);
    let factor = saturate(fogged.rgb + 1.0 - fogged.a);
    return vec4f(factor, 1.0 - mean(factor));
}

fn output_screen(color: vec4f, fog: f32) -> vec4f {
    let light = saturate(color.rgb) * (1.0 - fog);
    return vec4f(light, mean(light));
}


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

struct Varyings {
    @builtin(position) position: vec4f,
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

fn smoothed_pixel(view: View, material: Material, view_position: vec3f) -> f32 {
    return (1.0 - material.fragment.is_nearest) * pixel_size(view, view_position);
}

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

struct Placement {
    pivot: vec3f,
    axes: Axes,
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

fn oriented(axes: Axes, orientation: vec4f) -> Axes {
    let basis = mat3x3f(axes.x, axes.y, cross(axes.x, axes.y));
    return Axes(basis * rotate(orientation, vec3f(1.0, 0.0, 0.0)), basis * rotate(orientation, vec3f(0.0, 1.0, 0.0)));
}

fn mesh_corner(params: VertexParams, vertex: MeshVertex, inner: f32, pivot: vec3f, axes: Axes, size: vec2f, angle: f32, pixel: f32) -> MeshCorner {
    let x = axes.x * cos(angle) + axes.y * sin(angle);
    let y = axes.y * cos(angle) - axes.x * sin(angle);
    let basis = mat3x3f(x, y, cross(x, y));
    let scale = vec3f(size, abs(size.x));
    let local = vertex.position + vertex.across * (vertex.inner_weight * inner) + vec3f(0.5 - params.pivot, 0.0);
    let shape = normalize_or(scale, vec3f(1.0));
    let normal = normalize_or(basis * (vertex.normal * shape.yzx * shape.zxy * sign(size.x * size.y)), basis[2]);

    let across = basis * (vertex.across * shape);
    let edge = cross(normal, across);
    let outward = normalize_or(vec3f(-edge.y, edge.x, 0.0), vec3f(0.0));
    let margin = outward * (sign(dot(outward, across)) * (0.5 - vertex.uv.y) * pixel);

    let view_position = offset_toward_eye(pivot + basis * (local * scale) + margin, pivot, params.camera_offset);
    return MeshCorner(Corner(view_position, vertex.uv, 1.0, 1.0), normal);
}

const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);
const FULL_TURN = 6.283185307;
const OUTLINE_TAPS = 12;
const RAMP_TAPS = 8;
const SLOPE_REACH = 0.025;

struct Extras {
    texture_offset: vec2f,
    mask_offset: vec2f,
    warp_offset: vec2f,
    dissolve_offset: vec2f,
    normal: vec3f,
    distortion: f32,
    outline: f32,
}

struct Lookup {
    tiling: vec2f,
    wrap: vec2f,
    is_polar: f32,
    offset: vec2f,
    step: vec2f,
}

struct Footprint {
    uv_across: vec2f,
    uv_down: vec2f,
    uv_step: vec2f,
    offset_per_u: f32,
    texture: Lookup,
    mask: Lookup,
    warp: Lookup,
    dissolve: Lookup,
}

struct Layers {
    texel: vec4f,
    resistance: f32,
    coordinate: vec2f,
}

fn luminance(texel: vec4f) -> f32 {
    return dot(texel.rgb, LUMINANCE);
}

fn per_pixel(value: f32) -> f32 {
    return length(vec2f(dpdx(value), dpdy(value)));
}

fn without_margin(uv: vec2f, margin: f32) -> vec2f {
    let step = margin * min(per_pixel(uv.y), 0.999);
    return vec2f(uv.x, (uv.y - 0.5 * step) / (1.0 - step));
}

fn to_place(uv: vec2f, is_polar: f32) -> vec2f {
    if is_polar > 0.5 {
        let offset = vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
        return vec2f(fract(atan2(offset.y, offset.x + 1e-12) / FULL_TURN), length(offset));
    }
    return vec2f(uv.x, 1.0 - uv.y);
}

fn lookup(uv: vec2f, transform: vec4f, is_polar: f32, offset: vec2f) -> Lookup {
    let place = to_place(uv, is_polar);
    let seam = vec2f(is_polar, 0.0);
    let across = (dpdx(place) - round(dpdx(place)) * seam) * transform.xy - dpdx(offset);
    let down = (dpdy(place) - round(dpdy(place)) * seam) * transform.xy - dpdy(offset);
    return Lookup(transform.xy, transform.zw, is_polar, offset, max(sqrt(across * across + down * down), vec2f(1e-6)));
}

fn footprint_of(uv: vec2f, extras: Extras, extension: ExtensionParams) -> Footprint {
    let along_u = vec2f(dpdx(uv.x), dpdy(uv.x));
    let along_offset = vec2f(dpdx(extras.texture_offset.x), dpdy(extras.texture_offset.x));
    return Footprint(
        dpdx(uv),
        dpdy(uv),
        uv_per_pixel(uv),
        dot(along_offset, along_u) / max(dot(along_u, along_u), 1e-14),
        lookup(uv, extension.texture_uv, extension.is_polar.x, extras.texture_offset),
        lookup(uv, extension.mask_uv, extension.is_polar.y, extras.mask_offset),
        lookup(uv, extension.warp_uv, extension.is_polar.z, extras.warp_offset),
        lookup(uv, extension.dissolve_uv, extension.is_polar.w, extras.dissolve_offset),
    );
}

fn coordinate_of(lookup: Lookup, uv: vec2f) -> vec2f {
    return to_place(uv, lookup.is_polar) * lookup.tiling - lookup.offset;
}

struct Rectangle {
    origin: vec2f,
    size: vec2f,
    is_nearest: f32,
}

fn sample_rectangle(map: texture_2d<f32>, linear_sampler: sampler, rectangle: Rectangle, uv: vec2f, level: f32) -> vec4f {
    let block = exp2(ceil(level));
    let texel = cell_texel(rectangle.origin, rectangle.size, uv, block, rectangle.is_nearest);
    return textureSampleLevel(map, linear_sampler, clamped_uv(texel, block, textureDimensions(map)), level);
}

fn sample_map(map: texture_2d<f32>, linear_sampler: sampler, rectangle: Rectangle, lookup: Lookup, coordinate: vec2f) -> vec4f {
    let level = cell_mip_level(rectangle.size, lookup.step, rectangle.is_nearest);
    let smoothing = 1.0 - rectangle.is_nearest;
    let repeats = lookup.wrap == vec2f(WRAP_REPEAT);
    let unwrapped = vec2f(coordinate.x, 1.0 - coordinate.y);
    let uv = select(unwrapped, fract(unwrapped), repeats);
    var texel = sample_rectangle(map, linear_sampler, rectangle, uv, level);
    if REPEAT {
        let texels_from_seam = min(uv, 1.0 - uv) * rectangle.size / exp2(ceil(level));
        let share = saturate(0.5 - texels_from_seam) * vec2f(repeats) * smoothing;
        if share.x + share.y > 0.0 {
            let far = step(uv, vec2f(0.5));
            let beside = sample_rectangle(map, linear_sampler, rectangle, vec2f(far.x, uv.y), level);
            let beyond = sample_rectangle(map, linear_sampler, rectangle, vec2f(uv.x, far.y), level);
            let opposite = sample_rectangle(map, linear_sampler, rectangle, far, level);
            texel = mix(mix(texel, beside, share.x), mix(beyond, opposite, share.x), share.y);
        }
    }
    return texel * edge_coverage(unwrapped, max(lookup.step * smoothing, vec2f(1e-6)), vec2f(lookup.wrap == vec2f(WRAP_CLEAR)));
}

fn sample_layers(
    in: Fragment, params: FragmentParams, extension: ExtensionParams, footprint: Footprint, shift: vec2f,
    image: texture_2d<f32>, mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>,
    noise: texture_2d<f32>, linear_sampler: sampler,
) -> Layers {
    var here = in;
    here.uv += shift;
    var noise_sample = NoiseSample(1.0, 0.0, here.uv);
    if DISSOLVE {
        noise_sample = sample_noise(here, params, footprint.uv_step, noise, linear_sampler);
    }
    var coordinate = coordinate_of(footprint.texture, noise_sample.warped_uv) - vec2f(footprint.offset_per_u * shift.x, 0.0);
    if WARP {
        let whole = Rectangle(vec2f(0.0), extension.warp_size, 0.0);
        let push = sample_map(warp, linear_sampler, whole, footprint.warp, coordinate_of(footprint.warp, here.uv)).rg;
        coordinate -= (2.0 * push - 1.0) * extension.warp_strength;
    }
    var cell = Rectangle(in.cell_origin, params.cell_size, params.is_nearest);
    var texel = sample_map(image, linear_sampler, cell, footprint.texture, coordinate);
    if CELL_BLENDING {
        cell.origin = in.next_cell_origin;
        texel = mix(texel, sample_map(image, linear_sampler, cell, footprint.texture, coordinate), in.cell_blend);
    }
    texel.a = mix(texel.a, luminance(texel), extension.is_alpha_from_luminance);
    if MASK {
        let whole = Rectangle(vec2f(0.0), extension.mask_size, params.is_nearest);
        texel *= luminance(sample_map(mask, linear_sampler, whole, footprint.mask, coordinate_of(footprint.mask, here.uv)));
    }
    var resistance = noise_resistance(texel, noise_sample);
    if DISSOLVE_MAP {
        let whole = Rectangle(vec2f(0.0), extension.dissolve_size, params.is_nearest);
        let at = coordinate_of(footprint.dissolve, here.uv);
        resistance = luminance(sample_map(dissolve_map, linear_sampler, whole, footprint.dissolve, at));
    }
    return Layers(smoke_lit(texel, noise_sample, params.is_smoke), resistance, coordinate);
}

fn solid_share(excess: f32, change: f32, cutoff: f32, is_nearest: f32) -> f32 {
    let blur = min(change, 2.0 * min(cutoff, 1.0 - cutoff)) * (1.0 - is_nearest);
    return saturate((excess + CUTOFF_SLACK) / max(blur, CRISP) + 0.5);
}

fn solidity(layers: Layers, uv: vec2f, erosion: f32, extension: ExtensionParams) -> f32 {
    let to_edges = mix(vec2f(1.0), min(uv, 1.0 - uv), extension.open_edges);
    let inside = min(to_edges.x, to_edges.y);
    if extension.softness > 0.0 || erosion <= 0.0 {
        let left = remaining(layers.resistance, erosion, max(extension.softness, CRISP));
        return min(inside, layers.texel.a * left - extension.cutoff);
    }
    return min(inside, min(layers.texel.a - extension.cutoff, layers.resistance - erosion));
}

fn smooth_ramp(density: f32, params: FragmentParams, ramps: texture_2d<f32>) -> vec4f {
    let blur = per_pixel(density) * (1.0 - params.is_nearest);
    var sum = vec4f(0.0);
    for (var tap = 0; tap < RAMP_TAPS; tap++) {
        sum += ramp_at(density + blur * ((f32(tap) + 0.5) / f32(RAMP_TAPS) - 0.5), params.ramp_row, ramps);
    }
    return sum / f32(RAMP_TAPS);
}

fn lit_color(color: vec4f) -> vec3f {
    return to_blended(color.rgb) * color.a;
}

fn shade_extended(
    view: View, in: Fragment, params: FragmentParams, extension: ExtensionParams, extras: Extras, fade: f32,
    image: texture_2d<f32>, mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>,
    noise: texture_2d<f32>, ramps: texture_2d<f32>, linear_sampler: sampler,
) -> vec4f {
    let footprint = footprint_of(in.uv, extras, extension);
    let layers = sample_layers(in, params, extension, footprint, vec2f(0.0), image, mask, warp, dissolve_map, noise, linear_sampler);
    var texel = layers.texel;
    if LIGHTING {
        let light = saturate(dot(extras.normal, direction_to_view(view, extension.light_direction)));
        texel = vec4f(texel.rgb * mix(extension.shadow_color, vec3f(1.0), light), texel.a);
    }

    let blur = per_pixel(layers.resistance) * (1.0 - params.is_nearest);
    let softness = max(max(extension.softness, blur), CRISP);
    let left = remaining(layers.resistance, in.erosion, softness);
    let is_crisp = extension.softness == 0.0;
    var coverage = select(1.0, left, is_crisp);
    texel *= select(left, 1.0, is_crisp);

    let density = mean(texel.rgb);
    if CUTOFF {
        let inward = footprint.uv_step * select(vec2f(1.0), vec2f(-1.0), in.uv > vec2f(0.5));
        var changes = vec2f(0.0);
        for (var tap = 0; tap < 2; tap++) {
            let way = vec2f(f32(1 - tap), f32(tap));
            let there = sample_layers(in, params, extension, footprint, way * inward, image, mask, warp, dissolve_map, noise, linear_sampler);
            changes += way * (there.texel.a * select(remaining(there.resistance, in.erosion, softness), 1.0, is_crisp) - texel.a);
        }
        coverage *= solid_share(texel.a - extension.cutoff, length(changes), extension.cutoff, params.is_nearest);
        texel = vec4f(select(vec3f(1.0), texel.rgb / max(max(texel.a, peak(texel.rgb)), 1e-6), texel.a > 0.0), 1.0);
    }
    if REMAP {
        let remapped = select(vec4f(1.0), smooth_ramp(density, params, ramps), params.ramp_row != NO_RAMP);
        texel = vec4f(mix(texel.rgb, remapped.rgb * texel.a, extension.remaps_color), texel.a) * remapped.a;
    }

    var color = tinted(in, params, texel);
    if RIM {
        let rim = pow(max(1.0 - abs(dot(extras.normal, toward_eye(in.view_position))), 1e-6), extension.rim_power);
        color += lit_color(extension.rim_color) * (rim * texel.a);
        coverage *= mix(extension.rim_center_alpha, 1.0, rim);
    }
    if extension.edge_width > 0.0 {
        let ahead = in.erosion + min(extension.edge_width, EDGE_GROWTH * in.erosion);
        color = mix(lit_color(extension.edge_color) * texel.a, color, remaining(layers.resistance, ahead, softness));
    }
    if OUTLINE {
        let radius = extras.outline / pixel_size(view, in.view_position);
        var least = 1.0;
        for (var tap = 0; tap < OUTLINE_TAPS; tap++) {
            let angle = FULL_TURN * f32(tap) / f32(OUTLINE_TAPS);
            let shift = (footprint.uv_across * cos(angle) + footprint.uv_down * sin(angle)) * radius;
            let there = sample_layers(in, params, extension, footprint, shift, image, mask, warp, dissolve_map, noise, linear_sampler);
            least = min(least, solidity(there, in.uv + shift, in.erosion, extension));
        }
        let fill = max(solid_share(least, per_pixel(least), extension.cutoff, params.is_nearest), 1.0 - saturate(2.0 * radius));
        color = mix(lit_color(extension.outline_color) * texel.a, color, fill);
    }
    let opacity = particle_opacity(in, params, edge_coverage(in.uv, footprint.uv_step, extension.open_edges));
    return vec4f(min(color, vec3f(MAX_LIGHT)), texel.a * params.covers) * (coverage * opacity * fade);
}

fn eroded_opacity(layers: Layers, erosion: f32, extension: ExtensionParams) -> f32 {
    return layers.texel.a * remaining(layers.resistance, erosion, max(extension.softness, CRISP));
}

fn distortion_shift(
    view: View, in: Fragment, params: FragmentParams, extension: ExtensionParams, extras: Extras, fade: f32,
    image: texture_2d<f32>, mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>,
    normal_map: texture_2d<f32>, noise: texture_2d<f32>, linear_sampler: sampler,
) -> vec2f {
    let footprint = footprint_of(in.uv, extras, extension);
    var push = vec2f(0.0);
    if NORMAL_MAP {
        let layers = sample_layers(in, params, extension, footprint, vec2f(0.0), image, mask, warp, dissolve_map, noise, linear_sampler);
        let whole = Rectangle(vec2f(0.0), extension.normal_map_size, 0.0);
        let normal = sample_map(normal_map, linear_sampler, whole, footprint.texture, layers.coordinate);
        push = (normal.rg * 255.0 - 128.0 * normal.a) / vec2f(127.0, -127.0) * eroded_opacity(layers, in.erosion, extension);
    } else {
        let per_uv = max(footprint.texture.step / footprint.uv_step, vec2f(1.0));
        let reach = min(max(footprint.uv_step, SLOPE_REACH / per_uv), vec2f(0.25));
        for (var tap = 0; tap < 4; tap++) {
            let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), tap >= 2) * select(1.0, -1.0, tap % 2 == 1);
            let there = sample_layers(in, params, extension, footprint, way * reach, image, mask, warp, dissolve_map, noise, linear_sampler);
            push -= way * eroded_opacity(there, in.erosion, extension) / (4.0 * reach * per_uv);
        }
    }
    push /= max(length(push), 1.0);
    let along_u = vec2f(footprint.uv_across.x, footprint.uv_down.x) / footprint.uv_step.x;
    let along_v = vec2f(footprint.uv_across.y, footprint.uv_down.y) / footprint.uv_step.y;
    let opacity = particle_opacity(in, params, edge_coverage(in.uv, footprint.uv_step, extension.open_edges));
    return (along_u * push.x + along_v * push.y) * (extras.distortion / pixel_size(view, in.view_position) * opacity * fade);
}

fn sample_scene(view: View, view_position: vec3f, shift: vec2f, scene_color: texture_2d<f32>, linear_sampler: sampler) -> vec4f {
    let half_texel = 0.5 / vec2f(textureDimensions(scene_color));
    let uv = picture_uv(to_ndc(view, view_position)) - shift / view.size;
    return textureSampleLevel(scene_color, linear_sampler, clamp(uv, half_texel, 1.0 - half_texel), 0.0);
}

fn distortion_coverage(shift: vec2f) -> f32 {
    return saturate(length(shift));
}


const SOLID_ALPHA = 0.98;
const FLAT_THICKNESS = 8192.0;
const FLAT_DEPTH_RANGE = 0.05;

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

struct ExtendedVaryings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec3f,
    @location(1) color: vec4f,
    @location(2) view_position: vec3f,
    @location(3) @interpolate(flat, either) cell_origins: vec4f,
    @location(4) particle: vec4f,
    @location(5) @interpolate(flat, either) material_0: vec4f,
    @location(6) @interpolate(flat, either) material_1: vec4f,
    @location(7) @interpolate(flat, either) material_2: vec4f,
    @location(8) texture_mask_offsets: vec4f,
    @location(9) warp_dissolve_offsets: vec4f,
    @location(10) normal: vec3f,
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


const SHOULDER = 0.8;
const MAX_HALF_FLOAT = 65504.0;
const DOWNSAMPLE_REACH = 0.8;
const UPSAMPLE_REACH = 0.6;

struct Lighting {
    background: vec3f,
    exposure: f32,
    threshold: f32,
    strength: f32,
}

fn background_at(lighting: Lighting, texel: vec2u, behind: texture_2d<f32>) -> vec3f {
    if BACKDROP {
        return textureLoad(behind, texel, 0).rgb;
    }
    return lighting.background;
}

fn own_light(blended: vec4f, background: vec3f) -> vec3f {
    return min(blended.rgb, vec3f(MAX_HALF_FLOAT)) - background * (1.0 - blended.a);
}

fn above_threshold(lighting: Lighting, uv: vec2f, source: texture_2d<f32>, behind: texture_2d<f32>) -> vec4f {
    var sum = vec3f(0.0);
    let first = vec2u(uv * vec2f(textureDimensions(source)) - 0.5);
    for (var index = 0u; index < 4u; index++) {
        let texel = min(first + vec2u(index & 1u, index >> 1u), textureDimensions(source) - 1u);
        let own = own_light(textureLoad(source, texel, 0), background_at(lighting, texel, behind));
        let light = clamp(own * lighting.exposure, vec3f(0.0), vec3f(MAX_HALF_FLOAT));
        sum += light * max(1.0 - lighting.threshold / max(peak(light), 1e-6), 0.0);
    }
    return vec4f(0.25 * sum, 0.0);
}

fn sample_source(uv: vec2f, source: texture_2d<f32>, clamping_sampler: sampler) -> vec4f {
    let inside = saturate(min(uv, 1.0 - uv) * vec2f(textureDimensions(source)) + 0.5);
    return textureSampleLevel(source, clamping_sampler, uv, 0.0) * inside.x * inside.y;
}

fn blurred(uv: vec2f, reach: f32, source: texture_2d<f32>, clamping_sampler: sampler) -> vec4f {
    let step = reach / vec2f(textureDimensions(source));
    let other = vec2f(step.x, -step.y);
    return 0.25 * (sample_source(uv + step, source, clamping_sampler) + sample_source(uv - step, source, clamping_sampler)
        + sample_source(uv + other, source, clamping_sampler) + sample_source(uv - other, source, clamping_sampler));
}

fn tone_mapped(light: vec3f) -> vec3f {
    let spilled = light + 0.1 * max(peak(light) - 1.0, 0.0);
    if TONE_MAP_SOFT {
        let room = 1.0 - SHOULDER;
        let excess = max(spilled - SHOULDER, vec3f(0.0));
        return min(spilled, vec3f(SHOULDER)) + room * (1.0 - exp(-excess / room));
    }
    if TONE_MAP_FILMIC {
        let raised = pow(max(select(to_linear(spilled), spilled, LINEAR), vec3f(1e-9)), vec3f(1.4));
        let curved = raised / (raised + 0.28);
        return select(to_srgb(curved), curved, LINEAR);
    }
    return light;
}

fn finished(
    lighting: Lighting, uv: vec2f,
    source: texture_2d<f32>, behind: texture_2d<f32>, glow: texture_2d<f32>, clamping_sampler: sampler,
) -> vec4f {
    let texel = vec2u(uv * vec2f(textureDimensions(source)));
    let blended = textureLoad(source, texel, 0);
    let background = background_at(lighting, texel, behind);
    let own = own_light(blended, background);
    var light = max(own, vec3f(0.0)) * lighting.exposure;
    if GLOWS {
        light += textureSampleLevel(glow, clamping_sampler, uv, 0.0).rgb * lighting.strength;
    }
    return vec4f(saturate(tone_mapped(light) + min(own, vec3f(0.0)) + background * (1.0 - blended.a)), blended.a);
}

fn srgb_layer(color: vec4f) -> vec4f {
    let over_black = to_srgb(color.rgb);
    return vec4f(over_black, saturate(1.0 - peak(to_srgb(color.rgb + saturate(1.0 - color.a)) - over_black)));
}




struct CallParams {
    view: View,
    extension: ExtensionParams,
    tint: vec4f,
    rectangle: vec4f,
    exposure: f32,
    threshold: f32,
    strength: f32,
    upsample_share: f32,
}

struct Painted {
    color: vec4f,
    is_discarded: bool,
}

fn whole(shares: vec4f) -> vec4u {
    return vec4u(shares * 65535.0 + 0.5);
}

fn widened(plain: Varyings) -> ExtendedVaryings {
    return ExtendedVaryings(
        plain.position, plain.uv, plain.color, plain.view_position, plain.cell_origins, plain.particle,
        plain.material_0, plain.material_1, plain.material_2, vec4f(0.0), vec4f(0.0), vec3f(0.0), vec4f(0.0),
    );
}

fn corner_index(in: Attributes) -> u32 {
    return u32(in.position_inner_weight.x);
}

fn place_rectangle(view: View, rectangle: vec4f, corner: u32) -> ExtendedVaryings {
    let uv = mix(rectangle.xy, rectangle.zw, vec2f(f32(corner & 1u), f32(corner >> 1u)));
    var out: ExtendedVaryings;
    out.position = vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.5, 1.0);
    if IN_PLANE {
        let normal = view.view_from_world[2].xyz;
        let plane = vec4f(normal, -dot(normal, view.view_from_world[3].xyz)) * view.view_from_clip;
        out.position.z = -dot(plane.xyw, out.position.xyw) / plane.z;
    }
    out.uv = vec3f(uv, 1.0);
    return out;
}

fn place_strip(view: View, in: Attributes, materials: texture_2d<f32>) -> ExtendedVaryings {
    let point = StripVertex(in.position_offset.xyz, in.position_offset.w, in.tangent.xyz, in.uv.xy, in.color, whole(in.intensity_style).xy);
    let material = load_material(materials, point.intensity_style.y);
    if EXTENDED {
        let data = StripData(in.texture_mask_offsets, in.warp_dissolve_offsets, in.distortion_outline.xy, in.erosion_phase_cell.xyz);
        return strip_with_data(view, point, data, material);
    }
    return widened(plain_strip(view, point, material));
}

fn place_instance(view: View, extension: ExtensionParams, in: Attributes, materials: texture_2d<f32>) -> ExtendedVaryings {
    let quad = Instance(
        in.position_size.xy, in.position_size.zw, in.instance_color, whole(in.rotation_intensity).xy, whole(in.style_cell_erosion_drift),
    );
    let material = load_material(materials, quad.style_cell_erosion_drift.x);
    let depth = Depth(in.z_direction.x, in.z_direction.yzw);
    var at = placement_2d(view, corner_index(in), quad);
    if IS_3D && MESHES {
        at = mesh_placement_3d(view, extension, quad, depth, material);
    } else if IS_3D {
        at = placement_3d(view, corner_index(in), quad, depth, material);
    }
    if !EXTENDED {
        return widened(plain_quad(view, at, quad, material));
    }

    let data = InstanceData(in.texture_mask_offsets, in.warp_dissolve_offsets, in.distortion_outline_inner, in.orientation);
    var out: ExtendedVaryings;
    if MESHES {
        let point = ModelVertex(in.position_inner_weight, in.normal.xyz, in.across.xyz, in.uv.xy, in.color);
        out = turned_mesh(view, extension, at, quad, data, point, material);
    } else {
        out = turned_quad(view, at, quad, data, material);
    }
    if !IS_3D {
        out = flattened(view, out, at.pivot);
    }
    return out;
}

fn sparkloom_place(params: CallParams, in: Attributes, materials: texture_2d<f32>) -> ExtendedVaryings {
    if RECTANGLE {
        return place_rectangle(params.view, params.rectangle, corner_index(in));
    }
    var out: ExtendedVaryings;
    if STRIPS {
        out = place_strip(params.view, in, materials);
    } else {
        out = place_instance(params.view, params.extension, in, materials);
    }
    out.color *= vec4f(to_blended(params.tint.rgb), params.tint.a);
    return out;
}

fn converted(color: vec3f, is_from_linear: bool, is_to_linear: bool) -> vec3f {
    if is_from_linear == is_to_linear {
        return color;
    }
    return select(to_srgb(color), to_linear(color), is_to_linear);
}

fn finished_for_host(
    lighting: Lighting, uv: vec2f, source: texture_2d<f32>, behind: texture_2d<f32>, glow: texture_2d<f32>, clamping_sampler: sampler,
) -> vec4f {
    let color = finished(lighting, uv, source, behind, glow, clamping_sampler);
    if BACKDROP {
        let under = textureSampleLevel(behind, clamping_sampler, uv, 0.0);
        let past_white = max(under.rgb - 1.0, vec3f(0.0)) * (1.0 - color.a);
        return vec4f(converted(color.rgb + past_white, LINEAR, HOST_LINEAR), mix(under.a, 1.0, color.a));
    }
    if LINEAR && !HOST_LINEAR {
        return srgb_layer(color);
    }
    return color;
}

fn paint_rectangle(
    params: CallParams, uv: vec2f, source: texture_2d<f32>, behind: texture_2d<f32>, glow: texture_2d<f32>, clamping_sampler: sampler,
) -> vec4f {
    let lighting = Lighting(vec3f(0.0), params.exposure, params.threshold, params.strength);
    if THRESHOLD {
        return above_threshold(lighting, uv, source, behind);
    }
    if DOWNSAMPLE {
        return blurred(uv, DOWNSAMPLE_REACH, source, clamping_sampler);
    }
    if UPSAMPLE {
        return vec4f(blurred(uv, UPSAMPLE_REACH, source, clamping_sampler).rgb, 1.0) * params.upsample_share;
    }
    if FINISH {
        return finished_for_host(lighting, uv, source, behind, glow, clamping_sampler);
    }
    let texel = textureLoad(source, vec2u(uv * vec2f(textureDimensions(source))), 0);
    return vec4f(converted(texel.rgb, select(LINEAR, HOST_LINEAR, IMPORT), LINEAR), texel.a);
}

fn output(view: View, pixel: Pixel) -> vec4f {
    if MULTIPLY {
        return output_multiply(pixel.color, pixel.fog);
    }
    if SCREEN {
        return output_screen(pixel.color, pixel.fog);
    }
    return output_over(pixel.color, pixel.fog, view.fog_color.rgb);
}

fn sparkloom_paint(
    params: CallParams, varyings: ExtendedVaryings, is_anticlockwise: bool,
    ramps: texture_2d<f32>, builtins: texture_2d<f32>, noise: texture_2d<f32>, image: texture_2d<f32>, raw_image: texture_2d<f32>,
    mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>, normal_map: texture_2d<f32>,
    scene_color: texture_2d<f32>, scene_depth: texture_2d<f32>, source: texture_2d<f32>, behind: texture_2d<f32>, glow: texture_2d<f32>,
    linear_sampler: sampler, clamping_sampler: sampler,
) -> Painted {
    if RECTANGLE {
        return Painted(paint_rectangle(params, varyings.uv.xy, source, behind, glow, clamping_sampler), false);
    }
    if !EXTENDED {
        let pixel = shade_pixel(params.view, plain_part(varyings), image, raw_image, builtins, noise, ramps, scene_depth, linear_sampler);
        return Painted(output(params.view, pixel), false);
    }
    let in = unpack_extended(varyings, is_anticlockwise);
    if DISTORT || DISTORT_ALPHA {
        let shift = pixel_shift(params.view, params.extension, in, image, mask, warp, dissolve_map, normal_map, noise, scene_depth, linear_sampler);
        let shifted = sample_scene(params.view, varyings.view_position, shift, scene_color, clamping_sampler);
        if DISTORT_ALPHA {
            return Painted(shifted, distortion_coverage(shift) < 0.5);
        }
        return Painted(vec4f(shifted.rgb, 1.0) * distortion_coverage(shift), false);
    }
    let pixel = shade_extended_pixel(params.view, params.extension, in, image, mask, warp, dissolve_map, noise, ramps, scene_depth, linear_sampler);
    return Painted(output(params.view, pixel), !is_in_part(in, pixel));
}
struct Attributes { across: vec4f, color: vec4f, distortion_outline: vec4f, distortion_outline_inner: vec4f, erosion_phase_cell: vec4f, instance_color: vec4f, intensity_style: vec4f, normal: vec4f, orientation: vec4f, position_inner_weight: vec4f, position_offset: vec4f, position_size: vec4f, rotation_intensity: vec4f, style_cell_erosion_drift: vec4f, tangent: vec4f, texture_mask_offsets: vec4f, uv: vec4f, warp_dissolve_offsets: vec4f, z_direction: vec4f }
fn sparkloom_no_attributes() -> Attributes { return Attributes(); }
fn sparkloom_unpack(vectors: array<vec4f, 32>) -> CallParams { return CallParams(View(mat4x4f(vectors[0].xyzw, vectors[1].xyzw, vectors[2].xyzw, vectors[3].xyzw), mat4x4f(vectors[4].xyzw, vectors[5].xyzw, vectors[6].xyzw, vectors[7].xyzw), mat4x4f(vectors[8].xyzw, vectors[9].xyzw, vectors[10].xyzw, vectors[11].xyzw), vectors[12].xyzw, vectors[13].xy, vectors[13].zw), ExtensionParams(vectors[14].xyzw, vectors[15].xyzw, vectors[16].xyzw, vectors[17].xyzw, vectors[18].xyzw, vectors[19].xy, vectors[19].zw, vectors[20].xy, vectors[20].zw, vectors[21].xy, vectors[21].zw, vectors[22].xyzw, vectors[23].xyzw, vectors[24].xyzw, vectors[25].xyz, vectors[25].w, vectors[26].xyz, vectors[26].w, vectors[27].x, vectors[27].y, vectors[27].z, vectors[27].w, vectors[28].x, vectors[28].y, vectors[28].zw), vectors[29].xyzw, vectors[30].xyzw, vectors[31].x, vectors[31].y, vectors[31].z, vectors[31].w); }

@group(0) @binding(0) var<uniform> sparkloom_params: array<vec4f, 32>;
@group(0) @binding(1) var sparkloom_repeating: sampler;
@group(0) @binding(2) var sparkloom_clamping: sampler;
@group(0) @binding(3) var sparkloom_materials: texture_2d<f32>;
@group(0) @binding(4) var sparkloom_ramps: texture_2d<f32>;
@group(0) @binding(5) var sparkloom_builtins: texture_2d<f32>;
@group(0) @binding(6) var sparkloom_noise: texture_2d<f32>;
@group(0) @binding(7) var sparkloom_image: texture_2d<f32>;
@group(0) @binding(8) var sparkloom_raw_image: texture_2d<f32>;
@group(0) @binding(9) var sparkloom_mask: texture_2d<f32>;
@group(0) @binding(10) var sparkloom_warp: texture_2d<f32>;
@group(0) @binding(11) var sparkloom_dissolve_map: texture_2d<f32>;
@group(0) @binding(12) var sparkloom_normal_map: texture_2d<f32>;
@group(0) @binding(13) var sparkloom_scene_color: texture_2d<f32>;
@group(0) @binding(14) var sparkloom_scene_depth: texture_2d<f32>;
@group(0) @binding(15) var sparkloom_source: texture_2d<f32>;
@group(0) @binding(16) var sparkloom_behind: texture_2d<f32>;
@group(0) @binding(17) var sparkloom_glow: texture_2d<f32>;

fn sparkloom_vertex(attributes: Attributes) -> ExtendedVaryings {
    return sparkloom_place(sparkloom_unpack(sparkloom_params), attributes, sparkloom_materials);
}

@fragment
fn fragment_main(varyings: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let painted = sparkloom_paint(
        sparkloom_unpack(sparkloom_params), varyings, is_anticlockwise,
        sparkloom_ramps,
        sparkloom_builtins,
        sparkloom_noise,
        sparkloom_image,
        sparkloom_raw_image,
        sparkloom_mask,
        sparkloom_warp,
        sparkloom_dissolve_map,
        sparkloom_normal_map,
        sparkloom_scene_color,
        sparkloom_scene_depth,
        sparkloom_source,
        sparkloom_behind,
        sparkloom_glow,
        sparkloom_repeating, sparkloom_clamping,
    );
    if painted.is_discarded {
        discard;
    }
    return painted.color;
}
