// Sparkloom's shader. Generated from its WGSL by `cargo xtask generate`. It belongs with the library of its own release.
//
// A shader is its `shader_type`, a draw call's defines, and this. The painter's scripts write those.

#ifdef SPARKLOOM_LINEAR
const bool WITH_LINEAR = true;
#else
const bool WITH_LINEAR = false;
#endif
#ifdef SPARKLOOM_IMAGE
const bool WITH_IMAGE = true;
#else
const bool WITH_IMAGE = false;
#endif
#ifdef SPARKLOOM_RAW_IMAGE
const bool WITH_RAW_IMAGE = true;
#else
const bool WITH_RAW_IMAGE = false;
#endif
#ifdef SPARKLOOM_CELL_BLENDING
const bool WITH_CELL_BLENDING = true;
#else
const bool WITH_CELL_BLENDING = false;
#endif
#ifdef SPARKLOOM_DISSOLVE
const bool WITH_DISSOLVE = true;
#else
const bool WITH_DISSOLVE = false;
#endif
#ifdef SPARKLOOM_REMAP
const bool WITH_REMAP = true;
#else
const bool WITH_REMAP = false;
#endif
#ifdef SPARKLOOM_REPEAT
const bool WITH_REPEAT = true;
#else
const bool WITH_REPEAT = false;
#endif
#ifdef SPARKLOOM_MASK
const bool WITH_MASK = true;
#else
const bool WITH_MASK = false;
#endif
#ifdef SPARKLOOM_WARP
const bool WITH_WARP = true;
#else
const bool WITH_WARP = false;
#endif
#ifdef SPARKLOOM_DISSOLVE_MAP
const bool WITH_DISSOLVE_MAP = true;
#else
const bool WITH_DISSOLVE_MAP = false;
#endif
#ifdef SPARKLOOM_NORMAL_MAP
const bool WITH_NORMAL_MAP = true;
#else
const bool WITH_NORMAL_MAP = false;
#endif
#ifdef SPARKLOOM_CUTOFF
const bool WITH_CUTOFF = true;
#else
const bool WITH_CUTOFF = false;
#endif
#ifdef SPARKLOOM_OUTLINE
const bool WITH_OUTLINE = true;
#else
const bool WITH_OUTLINE = false;
#endif
#ifdef SPARKLOOM_LIGHTING
const bool WITH_LIGHTING = true;
#else
const bool WITH_LIGHTING = false;
#endif
#ifdef SPARKLOOM_RIM
const bool WITH_RIM = true;
#else
const bool WITH_RIM = false;
#endif
#ifdef SPARKLOOM_SMOOTH_FOG
const bool WITH_SMOOTH_FOG = true;
#else
const bool WITH_SMOOTH_FOG = false;
#endif
#ifdef SPARKLOOM_EXPONENTIAL_FOG
const bool WITH_EXPONENTIAL_FOG = true;
#else
const bool WITH_EXPONENTIAL_FOG = false;
#endif
#ifdef SPARKLOOM_SCENE_DEPTH
const bool WITH_SCENE_DEPTH = true;
#else
const bool WITH_SCENE_DEPTH = false;
#endif
#ifdef SPARKLOOM_DRAWS_FRONT
const bool WITH_DRAWS_FRONT = true;
#else
const bool WITH_DRAWS_FRONT = false;
#endif
#ifdef SPARKLOOM_DRAWS_BACK
const bool WITH_DRAWS_BACK = true;
#else
const bool WITH_DRAWS_BACK = false;
#endif
#ifdef SPARKLOOM_DRAWS_SOLID
const bool WITH_DRAWS_SOLID = true;
#else
const bool WITH_DRAWS_SOLID = false;
#endif
#ifdef SPARKLOOM_DRAWS_TRANSLUCENT
const bool WITH_DRAWS_TRANSLUCENT = true;
#else
const bool WITH_DRAWS_TRANSLUCENT = false;
#endif
#ifdef SPARKLOOM_IS_OPAQUE
const bool WITH_IS_OPAQUE = true;
#else
const bool WITH_IS_OPAQUE = false;
#endif
#ifdef SPARKLOOM_TONE_MAP_SOFT
const bool WITH_TONE_MAP_SOFT = true;
#else
const bool WITH_TONE_MAP_SOFT = false;
#endif
#ifdef SPARKLOOM_TONE_MAP_FILMIC
const bool WITH_TONE_MAP_FILMIC = true;
#else
const bool WITH_TONE_MAP_FILMIC = false;
#endif
#ifdef SPARKLOOM_GLOWS
const bool WITH_GLOWS = true;
#else
const bool WITH_GLOWS = false;
#endif
#ifdef SPARKLOOM_BACKDROP
const bool WITH_BACKDROP = true;
#else
const bool WITH_BACKDROP = false;
#endif
#ifdef SPARKLOOM_STRIPS
const bool WITH_STRIPS = true;
#else
const bool WITH_STRIPS = false;
#endif
#ifdef SPARKLOOM_MESHES
const bool WITH_MESHES = true;
#else
const bool WITH_MESHES = false;
#endif
#ifdef SPARKLOOM_RECTANGLE
const bool WITH_RECTANGLE = true;
#else
const bool WITH_RECTANGLE = false;
#endif
#ifdef SPARKLOOM_IS_3D
const bool WITH_IS_3D = true;
#else
const bool WITH_IS_3D = false;
#endif
#ifdef SPARKLOOM_EXTENDED
const bool WITH_EXTENDED = true;
#else
const bool WITH_EXTENDED = false;
#endif
#ifdef SPARKLOOM_MULTIPLY
const bool WITH_MULTIPLY = true;
#else
const bool WITH_MULTIPLY = false;
#endif
#ifdef SPARKLOOM_SCREEN
const bool WITH_SCREEN = true;
#else
const bool WITH_SCREEN = false;
#endif
#ifdef SPARKLOOM_DISTORT
const bool WITH_DISTORT = true;
#else
const bool WITH_DISTORT = false;
#endif
#ifdef SPARKLOOM_DISTORT_ALPHA
const bool WITH_DISTORT_ALPHA = true;
#else
const bool WITH_DISTORT_ALPHA = false;
#endif
#ifdef SPARKLOOM_IMPORT
const bool WITH_IMPORT = true;
#else
const bool WITH_IMPORT = false;
#endif
#ifdef SPARKLOOM_THRESHOLD
const bool WITH_THRESHOLD = true;
#else
const bool WITH_THRESHOLD = false;
#endif
#ifdef SPARKLOOM_DOWNSAMPLE
const bool WITH_DOWNSAMPLE = true;
#else
const bool WITH_DOWNSAMPLE = false;
#endif
#ifdef SPARKLOOM_UPSAMPLE
const bool WITH_UPSAMPLE = true;
#else
const bool WITH_UPSAMPLE = false;
#endif
#ifdef SPARKLOOM_FINISH
const bool WITH_FINISH = true;
#else
const bool WITH_FINISH = false;
#endif
#ifdef SPARKLOOM_IN_PLANE
const bool WITH_IN_PLANE = true;
#else
const bool WITH_IN_PLANE = false;
#endif
#ifdef SPARKLOOM_HOST_LINEAR
const bool WITH_HOST_LINEAR = true;
#else
const bool WITH_HOST_LINEAR = false;
#endif

// A game may change its camera, and Godot's editor does.
uniform bool WITH_PERSPECTIVE;

struct ExtensionParams {
    vec4 texture_uv;
    vec4 mask_uv;
    vec4 warp_uv;
    vec4 dissolve_uv;
    vec4 is_polar;
    vec2 mask_size;
    vec2 warp_size;
    vec2 dissolve_size;
    vec2 normal_map_size;
    vec2 warp_strength;
    vec2 open_edges;
    vec4 edge_color;
    vec4 outline_color;
    vec4 rim_color;
    vec3 shadow_color;
    float softness;
    vec3 light_direction;
    float edge_width;
    float cutoff;
    float is_alpha_from_luminance;
    float remaps_color;
    float rim_power;
    float rim_center_alpha;
    float is_flat;
    vec2 padding;
};
struct FragmentParams {
    vec2 cell_size;
    float texture_source;
    float is_nearest;
    float gain;
    float grain;
    float is_smoke;
    float ramp_row;
    float covers;
    float soft_distance;
    float near_fade_distance;
    float is_fogged;
};
struct VertexParams {
    vec3 axis;
    float facing;
    vec2 pivot;
    float camera_offset;
    float is_aligned;
    vec2 first_cell;
    float columns;
    float cell_count;
    float blends_cells;
    float is_spark;
    vec2 padding;
};
struct Material {
    FragmentParams fragment;
    VertexParams vertex;
    vec4 fragment_texels[3];
};
struct View {
    mat4 view_from_world;
    mat4 clip_from_view;
    mat4 view_from_clip;
    vec4 fog_color;
    vec2 fog_range;
    vec2 size;
};
struct Axes {
    vec3 x;
    vec3 y;
};
struct Corner {
    vec3 view_position;
    vec2 uv;
    float opacity;
    float v_weight;
};
struct Fragment {
    vec3 view_position;
    vec2 uv;
    float v_weight;
    vec4 color;
    vec2 cell_origin;
    vec2 next_cell_origin;
    float cell_blend;
    float noise_phase;
    float erosion;
    float has_smooth_edges;
};
struct NoiseSample {
    float height;
    float light;
    vec2 warped_uv;
};
struct Instance {
    vec2 position;
    vec2 size;
    vec4 color;
    uvec2 rotation_intensity;
    uvec4 style_cell_erosion_drift;
};
struct Depth {
    float z;
    vec3 direction;
};
struct StripVertex {
    vec3 position;
    float offset;
    vec3 tangent;
    vec2 uv;
    vec4 color;
    uvec2 intensity_style;
};
struct Varyings {
    vec4 position;
    vec3 uv;
    vec4 color;
    vec3 view_position;
    vec4 cell_origins;
    vec4 particle;
    vec4 material_0_;
    vec4 material_1_;
    vec4 material_2_;
};
struct Placement {
    vec3 pivot;
    Axes axes;
    uint index;
};
struct Pixel {
    vec4 color;
    float fog;
};
struct MeshVertex {
    vec3 position;
    float inner_weight;
    vec3 normal;
    vec3 across;
    vec2 uv;
};
struct MeshCorner {
    Corner corner;
    vec3 normal;
};
struct Extras {
    vec2 texture_offset;
    vec2 mask_offset;
    vec2 warp_offset;
    vec2 dissolve_offset;
    vec3 normal;
    float distortion;
    float outline;
};
struct Lookup {
    vec2 tiling;
    vec2 wrap;
    float is_polar;
    vec2 offset;
    vec2 step_;
};
struct Footprint {
    vec2 uv_across;
    vec2 uv_down;
    vec2 uv_step;
    float offset_per_u;
    Lookup texture_;
    Lookup mask;
    Lookup warp;
    Lookup dissolve;
};
struct Layers {
    vec4 texel;
    float resistance;
    vec2 coordinate;
};
struct Rectangle {
    vec2 origin;
    vec2 size;
    float is_nearest;
};
struct InstanceData {
    vec4 texture_mask_offsets;
    vec4 warp_dissolve_offsets;
    vec4 distortion_outline_inner;
    vec4 orientation;
};
struct ModelVertex {
    vec4 position_inner_weight;
    vec3 normal;
    vec3 across;
    vec2 uv;
    vec4 color;
};
struct StripData {
    vec4 texture_mask_offsets;
    vec4 warp_dissolve_offsets;
    vec2 distortion_outline;
    vec3 erosion_phase_cell;
};
struct ExtendedVaryings {
    vec4 position;
    vec3 uv;
    vec4 color;
    vec3 view_position;
    vec4 cell_origins;
    vec4 particle;
    vec4 material_0_;
    vec4 material_1_;
    vec4 material_2_;
    vec4 texture_mask_offsets;
    vec4 warp_dissolve_offsets;
    vec3 normal;
    vec4 lengths_and_sign;
};
struct ExtendedFragment {
    Fragment fragment;
    FragmentParams params;
    Extras extras;
    bool is_drawn;
};
struct Lighting {
    vec3 background;
    float exposure;
    float threshold;
    float strength;
};
struct CallParams {
    View view;
    ExtensionParams extension;
    vec4 tint;
    vec4 rectangle;
    float exposure;
    float threshold;
    float strength;
    float upsample_share;
};
struct Painted {
    vec4 color;
    bool is_discarded;
};
struct Attributes {
    vec4 across;
    vec4 color;
    vec4 distortion_outline;
    vec4 distortion_outline_inner;
    vec4 erosion_phase_cell;
    vec4 instance_color;
    vec4 intensity_style;
    vec4 normal;
    vec4 orientation;
    vec4 position_inner_weight;
    vec4 position_offset;
    vec4 position_size;
    vec4 rotation_intensity;
    vec4 style_cell_erosion_drift;
    vec4 tangent;
    vec4 texture_mask_offsets;
    vec4 uv;
    vec4 warp_dissolve_offsets;
    vec4 z_direction;
};
const float SOURCE_IMAGE = -1.0;
const float SOURCE_RAW_IMAGE = -2.0;
const float NO_RAMP = -1.0;
const float RAMP_WIDTH = 256.0;
const float BUILTIN_SIDE = 256.0;
const float NOISE_CELLS = 8.0;
const float NOISE_SIDE = 256.0;
const float SPRITE_SOFTNESS = 0.15;
const float SMOKE_SOFTNESS = 0.5;
const float MIN_SPARK_PIXELS = 2.5;
const float MIN_STRIP_PIXELS = 2.0;
const float WRAP_REPEAT = 1.0;
const float WRAP_CLEAR = 2.0;
const float CUTOFF_SLACK = 0.001;
const float CRISP = 0.0001;
const float EDGE_GROWTH = 4.0;
const float FACING_VELOCITY = 1.0;
const float FACING_AXIS = 2.0;
const float FACING_FLAT = 3.0;
const float FACING_CROSS = 4.0;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);


vec3 to_linear(vec3 color) {
    return mix(pow(((color + vec3(0.055)) / vec3(1.055)), vec3(2.4)), (color / vec3(12.92)), lessThanEqual(color, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
    return mix(((1.055 * pow(light, vec3(0.41666666))) - vec3(0.055)), (light * 12.92), lessThanEqual(light, vec3(0.0031308)));
}

vec3 to_blended(vec3 color_1) {
    vec3 _e1 = to_linear(color_1);
    return (WITH_LINEAR ? _e1 : color_1);
}

float peak(vec3 color_2) {
    return max(color_2.x, max(color_2.y, color_2.z));
}

float mean(vec3 color_3) {
    return dot(color_3, vec3(0.33333334));
}

FragmentParams unpack_fragment_params(vec4 texel_0_, vec4 texel_1_, vec4 texel_2_) {
    FragmentParams out_ = FragmentParams(vec2(0.0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    out_.cell_size = texel_0_.xy;
    out_.texture_source = texel_0_.z;
    out_.is_nearest = texel_0_.w;
    out_.gain = texel_1_.x;
    out_.grain = texel_1_.y;
    out_.is_smoke = texel_1_.z;
    out_.ramp_row = texel_1_.w;
    out_.covers = texel_2_.x;
    out_.soft_distance = texel_2_.y;
    out_.near_fade_distance = texel_2_.z;
    out_.is_fogged = texel_2_.w;
    FragmentParams _e26 = out_;
    return _e26;
}

VertexParams unpack_vertex_params(vec4 texel_0_1, vec4 texel_1_1, vec4 texel_2_1, vec4 texel_3_) {
    VertexParams out_1 = VertexParams(vec3(0.0), 0.0, vec2(0.0), 0.0, 0.0, vec2(0.0), 0.0, 0.0, 0.0, 0.0, vec2(0.0));
    out_1.axis = texel_0_1.xyz;
    out_1.facing = texel_0_1.w;
    out_1.pivot = texel_1_1.xy;
    out_1.camera_offset = texel_1_1.z;
    out_1.is_aligned = texel_1_1.w;
    out_1.first_cell = texel_2_1.xy;
    out_1.columns = texel_2_1.z;
    out_1.cell_count = texel_2_1.w;
    out_1.blends_cells = texel_3_.x;
    out_1.is_spark = texel_3_.y;
    out_1.padding = texel_3_.zw;
    VertexParams _e27 = out_1;
    return _e27;
}

Material load_material(sampler2D table, uint index) {
    uvec2 first = uvec2(((index % 32u) * 7u), (index / 32u));
    vec4 texel_0_2 = texelFetch(table, ivec2((first + uvec2(0u, 0u))), 0);
    vec4 texel_1_2 = texelFetch(table, ivec2((first + uvec2(1u, 0u))), 0);
    vec4 texel_2_2 = texelFetch(table, ivec2((first + uvec2(2u, 0u))), 0);
    vec4 texel_3_1 = texelFetch(table, ivec2((first + uvec2(3u, 0u))), 0);
    vec4 texel_4_ = texelFetch(table, ivec2((first + uvec2(4u, 0u))), 0);
    vec4 texel_5_ = texelFetch(table, ivec2((first + uvec2(5u, 0u))), 0);
    vec4 texel_6_ = texelFetch(table, ivec2((first + uvec2(6u, 0u))), 0);
    FragmentParams _e51 = unpack_fragment_params(texel_0_2, texel_1_2, texel_2_2);
    VertexParams _e52 = unpack_vertex_params(texel_3_1, texel_4_, texel_5_, texel_6_);
    return Material(_e51, _e52, vec4[3](texel_0_2, texel_1_2, texel_2_2));
}

vec3 point_to_view(View view, vec3 point) {
    return (view.view_from_world * vec4(point, 1.0)).xyz;
}

vec3 direction_to_view(View view_1, vec3 direction) {
    return (view_1.view_from_world * vec4(direction, 0.0)).xyz;
}

vec2 to_ndc(View view_2, vec3 view_position) {
    vec4 clip = (view_2.clip_from_view * vec4(view_position, 1.0));
    return (clip.xy / vec2(clip.w));
}

vec2 picture_uv(vec2 ndc) {
    return ((ndc * vec2(0.5, -0.5)) + vec2(0.5));
}

float pixel_size(View view_3, vec3 view_position_1) {
    vec2 zoom = vec2(length((view_3.clip_from_view[0].xy * view_3.size)), length((view_3.clip_from_view[1].xy * view_3.size)));
    return ((2.0 * abs((view_3.clip_from_view * vec4(view_position_1, 1.0)).w)) / min(zoom.x, zoom.y));
}

float projection_handedness(View view_4) {
    vec2 x = (view_4.clip_from_view[0].xy * view_4.size);
    vec2 y = (view_4.clip_from_view[1].xy * view_4.size);
    return sign(((x.x * y.y) - (x.y * y.x)));
}

float fog_amount(View view_5, vec3 view_position_2) {
    if (WITH_SMOOTH_FOG) {
        return smoothstep(view_5.fog_range.x, view_5.fog_range.y, -(view_position_2.z));
    }
    if (WITH_EXPONENTIAL_FOG) {
        float thickness = (view_5.fog_range.x * view_position_2.z);
        return (1.0 - exp((-(thickness) * thickness)));
    }
    float depth_2 = ((length(view_position_2) - view_5.fog_range.x) / max((view_5.fog_range.y - view_5.fog_range.x), 1e-6));
    return (WITH_PERSPECTIVE ? (clamp(depth_2, 0.0, 1.0) * view_5.fog_color.w) : 0.0);
}

vec3 normalize_or(vec3 vector, vec3 fallback) {
    float square = dot(vector, vector);
    return ((square > 1e-12) ? (vector * inversesqrt(square)) : fallback);
}

vec3 toward_eye(vec3 view_position_3) {
    vec3 ahead = vec3(0.0, 0.0, 1.0);
    vec3 _e6 = normalize_or(-(view_position_3), ahead);
    return (WITH_PERSPECTIVE ? _e6 : ahead);
}

vec3 in_plane(View view_6, vec3 wanted, vec3 normal) {
    vec3 _e7 = direction_to_view(view_6, vec3(0.0, 1.0, 0.0));
    vec3 _e13 = direction_to_view(view_6, vec3(1.0, 0.0, 0.0));
    vec3 _e14 = normalize_or(cross(_e7, normal), _e13);
    vec3 _e18 = normalize_or((wanted - (normal * dot(wanted, normal))), _e14);
    return _e18;
}

Axes billboard_axes(View view_7, VertexParams params, vec3 pivot, vec3 direction_1, vec2 size, bool is_second) {
    vec3 _e6 = toward_eye(pivot);
    bool is_aligned = (params.is_aligned > 0.5);
    vec3 _e14 = direction_to_view(view_7, vec3(1.0, 0.0, 0.0));
    if ((params.facing == FACING_VELOCITY)) {
        vec3 side = cross(_e6, direction_1);
        vec3 _e23 = normalize_or(side, vec3(0.0, 1.0, 0.0));
        float missing = max((min(abs((size.y / size.x)), 1.0) - length(side)), 0.0);
        return Axes((direction_1 + ((cross(_e23, _e6) * missing) * params.is_spark)), _e23);
    }
    if ((params.facing == FACING_AXIS)) {
        vec3 _e48 = normalize_or(cross(direction_1, _e6), vec3(1.0, 0.0, 0.0));
        return Axes(_e48, direction_1);
    }
    if ((params.facing == FACING_FLAT)) {
        vec3 _e54 = direction_to_view(view_7, params.axis);
        vec3 _e55 = normalize_or(_e54, direction_1);
        vec3 normal_2 = (is_aligned ? _e55 : direction_1);
        vec3 _e58 = in_plane(view_7, (is_aligned ? direction_1 : _e14), normal_2);
        return Axes(_e58, cross(normal_2, _e58));
    }
    if ((params.facing == FACING_CROSS)) {
        vec3 _e64 = in_plane(view_7, _e14, direction_1);
        return Axes((is_second ? cross(_e64, direction_1) : _e64), direction_1);
    }
    vec3 onward = vec3(((direction_1.xy * _e6.z) - (_e6.xy * direction_1.z)), 0.0);
    vec3 _e84 = normalize_or((is_aligned ? onward : vec3(0.0)), vec3(1.0, 0.0, 0.0));
    return Axes(_e84, vec3(-(_e84.y), _e84.x, 0.0));
}

vec3 offset_toward_eye(vec3 corner, vec3 pivot_1, float offset) {
    if (WITH_PERSPECTIVE) {
        return (corner * max((1.0 - (offset / max(-(pivot_1.z), 1e-6))), 0.1));
    }
    return (corner + vec3(0.0, 0.0, offset));
}

Corner quad_corner(VertexParams params_1, uint index_1, vec3 pivot_2, Axes axes, vec2 own_size, float angle, float pixel) {
    float thickening = max((((MIN_SPARK_PIXELS * pixel) * params_1.is_spark) / max(abs(own_size.y), 1e-12)), 1.0);
    vec2 size_4 = (own_size * vec2(1.0, thickening));
    vec2 margin_2 = (vec2((0.5 * pixel)) / max(abs(size_4), vec2(1e-12)));
    vec2 share = mix(-(margin_2), (vec2(1.0) + margin_2), vec2(float((index_1 & 1u)), float(((index_1 >> 1u) & 1u))));
    vec2 local_10 = ((share - params_1.pivot) * size_4);
    vec2 turned = ((local_10 * cos(angle)) + (vec2(-(local_10.y), local_10.x) * sin(angle)));
    vec3 _e64 = offset_toward_eye(((pivot_2 + (axes.x * turned.x)) + (axes.y * turned.y)), pivot_2, params_1.camera_offset);
    return Corner(_e64, vec2(share.x, (1.0 - share.y)), (1.0 / thickening), 1.0);
}

Corner strip_corner(VertexParams params_2, vec3 center, vec3 tangent, float offset_1, vec2 uv, float pixel_1) {
    vec3 _e6 = toward_eye(center);
    vec3 _e10 = normalize_or(cross(_e6, tangent), vec3(0.0));
    float wanted_1 = abs(offset_1);
    float half_width = max(wanted_1, (pixel_1 * 1.0));
    float which = ((wanted_1 > 0.0) ? sign(offset_1) : sign((0.5 - uv.y)));
    vec3 _e27 = offset_toward_eye((center + ((_e10 * which) * half_width)), center, params_2.camera_offset);
    return Corner(_e27, uv, ((wanted_1 < half_width) ? (wanted_1 / half_width) : 1.0), half_width);
}

vec2 cell_origin(VertexParams params_3, vec2 cell_size, uint index_2) {
    uint columns = uint(params_3.columns);
    uint cell_2 = (index_2 % uint(params_3.cell_count));
    return (params_3.first_cell + (vec2(float((cell_2 % columns)), float((cell_2 / columns))) * cell_size));
}

vec2 uv_per_pixel(vec2 uv_1) {
    vec2 across = dFdx(uv_1);
    vec2 down = dFdy(uv_1);
    return max(sqrt(((across * across) + (down * down))), vec2(1e-6));
}

float mip_level(vec2 texels) {
    float sharpened = max(min(texels.x, texels.y), (0.35 * max(texels.x, texels.y)));
    return max((log2(max(sharpened, 1e-6)) - 0.3), 0.0);
}

float cell_mip_level(vec2 cell_size_1, vec2 uv_step, float is_nearest) {
    float last = max((floor(log2(min(cell_size_1.x, cell_size_1.y))) - 1.0), 0.0);
    float _e13 = mip_level((uv_step * cell_size_1));
    return (min(_e13, last) * (1.0 - is_nearest));
}

vec2 clamped_uv(vec2 texel, float block, uvec2 size_1) {
    return (min(texel, (vec2(size_1) - vec2((0.5 * block)))) / vec2(size_1));
}

vec2 cell_texel(vec2 origin, vec2 cell_size_2, vec2 uv_2, float block_1, float is_nearest_1) {
    vec2 low = ((ceil(((origin / vec2(block_1)) - vec2(0.001))) + vec2(0.5)) * block_1);
    vec2 high = max(((floor((((origin + cell_size_2) / vec2(block_1)) + vec2(0.001))) - vec2(0.5)) * block_1), low);
    vec2 wanted_2 = (origin + (uv_2 * cell_size_2));
    return clamp(((is_nearest_1 > 0.5) ? (floor(wanted_2) + vec2(0.5)) : wanted_2), low, high);
}

vec4 sample_cell(FragmentParams params_4, vec2 origin_1, vec2 uv_3, float level, sampler2D image, sampler2D raw_image, sampler2D builtins) {
    bool local = false;
    bool local_1 = false;
    float block_2 = exp2(ceil(level));
    vec2 _e12 = cell_texel(origin_1, params_4.cell_size, uv_3, block_2, params_4.is_nearest);
    if (WITH_IMAGE) {
        local = (params_4.texture_source == SOURCE_IMAGE);
    } else {
        local = false;
    }
    bool _e20 = local;
    if (_e20) {
        vec2 _e22 = clamped_uv(_e12, block_2, uvec2(textureSize(image, 0).xy));
        vec4 _e23 = textureLod(image, vec2(_e22), level);
        return _e23;
    }
    if (WITH_RAW_IMAGE) {
        local_1 = (params_4.texture_source == SOURCE_RAW_IMAGE);
    } else {
        local_1 = false;
    }
    bool _e31 = local_1;
    if (_e31) {
        vec2 _e33 = clamped_uv(_e12, block_2, uvec2(textureSize(raw_image, 0).xy));
        vec4 _e34 = textureLod(raw_image, vec2(_e33), level);
        return _e34;
    }
    uvec2 grid = (uvec2(textureSize(builtins, 0).xy) / uvec2(256u));
    uvec2 tile = uvec2((uint(params_4.texture_source) % grid.x), (uint(params_4.texture_source) / grid.x));
    vec2 _e51 = clamped_uv(_e12, block_2, uvec2(256u));
    vec2 builtin_uv = ((vec2(tile) + _e51) / vec2(grid));
    vec4 _e55 = textureLod(builtins, vec2(builtin_uv), level);
    return _e55;
}

NoiseSample sample_noise(Fragment in_, FragmentParams params_5, vec2 uv_step_1, sampler2D noise) {
    float _e9 = mip_level(((uv_step_1 * params_5.grain) * 32.0));
    vec2 position = (in_.uv * params_5.grain);
    vec2 coarse_uv = (((position * 0.6) + (in_.noise_phase * vec2(-0.25, 0.75))) / vec2(8.0));
    vec4 _e24 = textureLod(noise, vec2(coarse_uv), _e9);
    vec2 warp_6 = ((_e24.zw - vec2(0.5)) * params_5.is_smoke);
    vec2 noise_uv = (((position + (warp_6 * 0.5)) + (in_.noise_phase * vec2(0.125, 1.0))) / vec2(8.0));
    vec4 texel_12 = textureLod(noise, vec2(noise_uv), _e9);
    vec2 freedom = clamp(((4.0 * in_.uv) * (vec2(1.0) - in_.uv)), vec2(0.0), vec2(1.0));
    return NoiseSample(texel_12.x, texel_12.y, (in_.uv + ((warp_6 * freedom) * min((0.4 / params_5.grain), 0.2))));
}

float noise_resistance(vec4 texel_1, NoiseSample noise_1) {
    return mix(noise_1.height, texel_1.w, 0.4);
}

float remaining(float resistance, float erosion, float softness) {
    return clamp((((resistance - (erosion * (1.0 + softness))) / softness) + 1.0), 0.0, 1.0);
}

vec4 smoke_lit(vec4 texel_2, NoiseSample noise_2, float is_smoke) {
    return vec4((texel_2.xyz * mix(1.0, (0.78 + (0.22 * noise_2.light)), is_smoke)), texel_2.w);
}

vec4 dissolve(vec4 texel_3, NoiseSample noise_3, float erosion_1, float is_smoke_1) {
    float softness_1 = mix(SPRITE_SOFTNESS, SMOKE_SOFTNESS, is_smoke_1);
    vec4 _e7 = smoke_lit(texel_3, noise_3, is_smoke_1);
    float _e8 = noise_resistance(texel_3, noise_3);
    float _e9 = remaining(_e8, erosion_1, softness_1);
    return (_e7 * _e9);
}

vec4 ramp_at(float density, float row, sampler2D ramps) {
    vec4 _e12 = texelFetch(ramps, ivec2(uvec2(uint(((clamp(density, 0.0, 1.0) * 255.0) + 0.5)), uint(row))), 0);
    return _e12;
}

vec4 remap(vec4 texel_4, float row_1, sampler2D ramps_1) {
    float _e4 = mean(texel_4.xyz);
    vec4 _e5 = ramp_at(_e4, row_1, ramps_1);
    return vec4((_e5.xyz * texel_4.w), texel_4.w);
}

vec4 sample_surface(Fragment in_1, FragmentParams params_6, vec2 uv_step_2, sampler2D image_1, sampler2D raw_image_1, sampler2D builtins_1, sampler2D noise_4, sampler2D ramps_2) {
    NoiseSample noise_sample = NoiseSample(0.0, 0.0, vec2(0.0));
    vec4 texel_5 = vec4(0.0);
    bool local_2 = false;
    noise_sample = NoiseSample(0.0, 0.0, in_1.uv);
    if (WITH_DISSOLVE) {
        NoiseSample _e15 = sample_noise(in_1, params_6, uv_step_2, noise_4);
        noise_sample = _e15;
    }
    vec2 uv_18 = noise_sample.warped_uv;
    float _e20 = cell_mip_level(params_6.cell_size, uv_step_2, params_6.is_nearest);
    vec4 _e22 = sample_cell(params_6, in_1.cell_origin, uv_18, _e20, image_1, raw_image_1, builtins_1);
    texel_5 = _e22;
    if (WITH_CELL_BLENDING) {
        vec4 _e26 = sample_cell(params_6, in_1.next_cell_origin, uv_18, _e20, image_1, raw_image_1, builtins_1);
        vec4 _e27 = texel_5;
        texel_5 = mix(_e27, _e26, in_1.cell_blend);
    }
    if (WITH_DISSOLVE) {
        vec4 _e31 = texel_5;
        NoiseSample _e32 = noise_sample;
        vec4 _e35 = dissolve(_e31, _e32, in_1.erosion, params_6.is_smoke);
        texel_5 = _e35;
    }
    if (WITH_REMAP) {
        local_2 = (params_6.ramp_row != NO_RAMP);
    } else {
        local_2 = false;
    }
    bool _e43 = local_2;
    if (_e43) {
        vec4 _e44 = texel_5;
        vec4 _e46 = remap(_e44, params_6.ramp_row, ramps_2);
        texel_5 = _e46;
    }
    vec4 _e47 = texel_5;
    return _e47;
}

float edge_coverage(vec2 uv_4, vec2 uv_step_3, vec2 weights) {
    vec2 covered = mix(vec2(1.0), ((clamp(((uv_4 / uv_step_3) + vec2(0.5)), vec2(0.0), vec2(1.0)) + clamp((((vec2(1.0) - uv_4) / uv_step_3) + vec2(0.5)), vec2(0.0), vec2(1.0))) - vec2(1.0)), weights);
    return (covered.x * covered.y);
}

float depth_fade(View view_8, vec3 view_position_4, float soft_distance, sampler2D scene_depth) {
    vec2 _e4 = to_ndc(view_8, view_position_4);
    vec2 size_5 = vec2(uvec2(textureSize(scene_depth, 0).xy));
    vec2 _e7 = picture_uv(_e4);
    vec2 pixel_5 = clamp((_e7 * size_5), vec2(0.0), (size_5 - vec2(1.0)));
    vec4 _e18 = texelFetch(scene_depth, ivec2(uvec2(pixel_5)), 0);
    vec4 scene = (view_8.view_from_clip * vec4(_e4, _e18.x, 1.0));
    float gap = (view_position_4.z - (scene.z / max(scene.w, 1e-12)));
    float hard = float((gap >= (-0.001 * abs(view_position_4.z))));
    return ((soft_distance > 0.0) ? clamp((gap / soft_distance), 0.0, 1.0) : hard);
}

vec3 tinted(Fragment in_2, FragmentParams params_7, vec4 surface) {
    vec4 texel_6 = vec4(0.0);
    texel_6 = surface;
    if (WITH_LINEAR) {
        float _e6 = texel_6.w;
        vec4 _e7 = texel_6;
        float _e9 = peak(_e7.xyz);
        float scale = max(max(_e6, _e9), 1e-6);
        vec4 _e13 = texel_6;
        vec3 _e17 = to_linear((_e13.xyz / vec3(scale)));
        float _e20 = texel_6.w;
        texel_6 = vec4((_e17 * scale), _e20);
    }
    vec4 _e22 = texel_6;
    vec3 color_12 = (_e22.xyz * in_2.color.xyz);
    float _e31 = texel_6.w;
    float _e34 = texel_6.w;
    float gain = (((params_7.gain - 1.0) * _e31) * _e34);
    float _e39 = peak(color_12);
    return min(((color_12 * (1.0 + gain)) + vec3(((0.25 * _e39) * max(gain, 0.0)))), vec3(2048.0));
}

float particle_opacity(Fragment in_3, FragmentParams params_8, float coverage) {
    float opacity = 0.0;
    bool local_3 = false;
    opacity = (in_3.color.w * mix(1.0, coverage, in_3.has_smooth_edges));
    if (WITH_PERSPECTIVE) {
        local_3 = (params_8.near_fade_distance > 0.0);
    } else {
        local_3 = false;
    }
    bool _e17 = local_3;
    if (_e17) {
        float _e18 = opacity;
        opacity = (_e18 * clamp((-(in_3.view_position.z) / params_8.near_fade_distance), 0.0, 1.0));
    }
    float _e26 = opacity;
    return _e26;
}

vec4 shade(Fragment in_4, FragmentParams params_9, vec4 surface_1, vec2 uv_step_4, float fade) {
    float _e8 = edge_coverage(in_4.uv, uv_step_4, vec2(1.0));
    float _e9 = particle_opacity(in_4, params_9, _e8);
    vec3 _e10 = tinted(in_4, params_9, surface_1);
    return (vec4(_e10, (surface_1.w * params_9.covers)) * (_e9 * fade));
}

vec4 output_over(vec4 color_4, float fog, vec3 fog_color) {
    return vec4(mix(color_4.xyz, (fog_color * color_4.w), fog), color_4.w);
}

vec4 output_multiply(vec4 color_5, float fog_1) {
    vec4 fogged = (color_5 * (1.0 - fog_1));
    vec3 factor = clamp(((fogged.xyz + vec3(1.0)) - vec3(fogged.w)), vec3(0.0), vec3(1.0));
    float _e13 = mean(factor);
    return vec4(factor, (1.0 - _e13));
}

vec4 output_screen(vec4 color_6, float fog_2) {
    vec3 light_3 = (clamp(color_6.xyz, vec3(0.0), vec3(1.0)) * (1.0 - fog_2));
    float _e7 = mean(light_3);
    return vec4(light_3, _e7);
}

Varyings pack_varyings(View view_9, Fragment in_5, Material material) {
    return Varyings((view_9.clip_from_view * vec4(in_5.view_position, 1.0)), vec3(in_5.uv.x, (in_5.uv.y * in_5.v_weight), in_5.v_weight), in_5.color, in_5.view_position, vec4(in_5.cell_origin, in_5.next_cell_origin), vec4(in_5.cell_blend, in_5.noise_phase, in_5.erosion, in_5.has_smooth_edges), material.fragment_texels[0], material.fragment_texels[1], material.fragment_texels[2]);
}

Fragment unpack_fragment(Varyings in_6) {
    Fragment out_2 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    out_2.view_position = in_6.view_position;
    out_2.uv = vec2(in_6.uv.x, (in_6.uv.y / max(in_6.uv.z, 1e-12)));
    out_2.color = in_6.color;
    out_2.cell_origin = in_6.cell_origins.xy;
    out_2.next_cell_origin = in_6.cell_origins.zw;
    out_2.cell_blend = in_6.particle.x;
    out_2.noise_phase = in_6.particle.y;
    out_2.erosion = in_6.particle.z;
    out_2.has_smooth_edges = in_6.particle.w;
    Fragment _e35 = out_2;
    return _e35;
}

float smoothed_pixel(View view_10, Material material_1, vec3 view_position_5) {
    float _e7 = pixel_size(view_10, view_position_5);
    return ((1.0 - material_1.fragment.is_nearest) * _e7);
}

Fragment corner_fragment(Corner corner_1, vec4 color_7, uint intensity) {
    Fragment out_3 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    out_3.view_position = corner_1.view_position;
    out_3.uv = corner_1.uv;
    out_3.v_weight = corner_1.v_weight;
    vec3 _e12 = to_blended(color_7.xyz);
    out_3.color = vec4(((_e12 * float(intensity)) / vec3(256.0)), (color_7.w * corner_1.opacity));
    Fragment _e22 = out_3;
    return _e22;
}

float rotation_of(Instance quad) {
    return (float(quad.rotation_intensity.x) * 9.58738e-5);
}

Fragment with_cell(Fragment in_7, Material material_2, uint cell) {
    Fragment out_4 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    out_4 = in_7;
    vec2 _e10 = cell_origin(material_2.vertex, material_2.fragment.cell_size, (cell >> 8u));
    out_4.cell_origin = _e10;
    vec2 _e19 = cell_origin(material_2.vertex, material_2.fragment.cell_size, ((cell >> 8u) + 1u));
    out_4.next_cell_origin = _e19;
    out_4.cell_blend = ((float((cell & 255u)) / 256.0) * material_2.vertex.blends_cells);
    Fragment _e29 = out_4;
    return _e29;
}

Fragment instance_fragment(Corner corner_2, Instance quad_1, Material material_3) {
    Fragment out_5 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    Fragment _e6 = corner_fragment(corner_2, quad_1.color, quad_1.rotation_intensity.y);
    Fragment _e9 = with_cell(_e6, material_3, quad_1.style_cell_erosion_drift.y);
    out_5 = _e9;
    out_5.erosion = (float(quad_1.style_cell_erosion_drift.z) / 65535.0);
    out_5.noise_phase = (float(quad_1.style_cell_erosion_drift.w) / 1024.0);
    out_5.has_smooth_edges = (1.0 - material_3.fragment.is_nearest);
    Fragment _e28 = out_5;
    return _e28;
}

Placement placement_2d(View view_11, uint index_3, Instance quad_2) {
    Axes axes_3 = Axes(view_11.view_from_world[0].xyz, view_11.view_from_world[1].xyz);
    vec3 _e13 = point_to_view(view_11, vec3(quad_2.position, 0.0));
    return Placement(_e13, axes_3, index_3);
}

Placement placement_3d(View view_12, uint index_4, Instance quad_3, Depth depth, Material material_4) {
    bool local_4 = false;
    vec3 _e8 = point_to_view(view_12, vec3(quad_3.position, depth.z));
    bool is_second_1 = (index_4 >= 4u);
    vec3 _e13 = direction_to_view(view_12, depth.direction);
    Axes _e15 = billboard_axes(view_12, material_4.vertex, _e8, _e13, quad_3.size, is_second_1);
    if (is_second_1) {
        local_4 = (material_4.vertex.facing != FACING_CROSS);
    } else {
        local_4 = false;
    }
    bool is_unused = local_4;
    return Placement(_e8, _e15, (is_unused ? 0u : index_4));
}

Fragment quad_fragment(View view_13, Placement at, Instance quad_4, Material material_5) {
    float _e5 = smoothed_pixel(view_13, material_5, at.pivot);
    float _e11 = rotation_of(quad_4);
    Corner _e12 = quad_corner(material_5.vertex, at.index, at.pivot, at.axes, quad_4.size, _e11, _e5);
    Fragment _e13 = instance_fragment(_e12, quad_4, material_5);
    return _e13;
}

Varyings plain_quad(View view_14, Placement at_1, Instance quad_5, Material material_6) {
    Fragment _e4 = quad_fragment(view_14, at_1, quad_5, material_6);
    Varyings _e5 = pack_varyings(view_14, _e4, material_6);
    return _e5;
}

Varyings plain_strip(View view_15, StripVertex vertex, Material material_7) {
    Fragment out_6 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    vec3 _e4 = point_to_view(view_15, vertex.position);
    vec3 _e6 = direction_to_view(view_15, vertex.tangent);
    float _e10 = smoothed_pixel(view_15, material_7, _e4);
    Corner _e11 = strip_corner(material_7.vertex, _e4, _e6, vertex.offset, vertex.uv, _e10);
    Fragment _e15 = corner_fragment(_e11, vertex.color, vertex.intensity_style.x);
    out_6 = _e15;
    out_6.cell_origin = material_7.vertex.first_cell;
    Fragment _e20 = out_6;
    Varyings _e21 = pack_varyings(view_15, _e20, material_7);
    return _e21;
}

float scene_fade(View view_16, Fragment in_8, FragmentParams params_10, sampler2D scene_depth_1) {
    if (WITH_SCENE_DEPTH) {
        float _e7 = depth_fade(view_16, in_8.view_position, params_10.soft_distance, scene_depth_1);
        return _e7;
    }
    return 1.0;
}

Pixel shade_pixel(View view_17, Varyings varyings, sampler2D image_2, sampler2D raw_image_2, sampler2D builtins_2, sampler2D noise_5, sampler2D ramps_3, sampler2D scene_depth_2) {
    Fragment _e9 = unpack_fragment(varyings);
    FragmentParams _e13 = unpack_fragment_params(varyings.material_0_, varyings.material_1_, varyings.material_2_);
    vec2 _e15 = uv_per_pixel(_e9.uv);
    vec4 _e16 = sample_surface(_e9, _e13, _e15, image_2, raw_image_2, builtins_2, noise_5, ramps_3);
    float _e17 = scene_fade(view_17, _e9, _e13, scene_depth_2);
    vec4 _e18 = shade(_e9, _e13, _e16, _e15, _e17);
    float _e20 = fog_amount(view_17, _e9.view_position);
    return Pixel(_e18, (_e20 * _e13.is_fogged));
}

vec3 rotate(vec4 quaternion, vec3 vector_1) {
    return (vector_1 + (2.0 * cross(quaternion.xyz, (cross(quaternion.xyz, vector_1) + (quaternion.w * vector_1)))));
}

Axes oriented(Axes axes_1, vec4 orientation) {
    mat3 basis = mat3(axes_1.x, axes_1.y, cross(axes_1.x, axes_1.y));
    vec3 _e12 = rotate(orientation, vec3(1.0, 0.0, 0.0));
    vec3 _e18 = rotate(orientation, vec3(0.0, 1.0, 0.0));
    return Axes((basis * _e12), (basis * _e18));
}

MeshCorner mesh_corner(VertexParams params_11, MeshVertex vertex_1, float inner, vec3 pivot_3, Axes axes_2, vec2 size_2, float angle_1, float pixel_2) {
    vec3 x_1 = ((axes_2.x * cos(angle_1)) + (axes_2.y * sin(angle_1)));
    vec3 y_1 = ((axes_2.y * cos(angle_1)) - (axes_2.x * sin(angle_1)));
    mat3 basis_1 = mat3(x_1, y_1, cross(x_1, y_1));
    vec3 scale_1 = vec3(size_2, abs(size_2.x));
    vec3 local_11 = ((vertex_1.position + (vertex_1.across * (vertex_1.inner_weight * inner))) + vec3((vec2(0.5) - params_11.pivot), 0.0));
    vec3 _e42 = normalize_or(scale_1, vec3(1.0));
    vec3 _e55 = normalize_or((basis_1 * (((vertex_1.normal * _e42.yzx) * _e42.zxy) * sign((size_2.x * size_2.y)))), basis_1[2]);
    vec3 across_1 = (basis_1 * (vertex_1.across * _e42));
    vec3 edge = cross(_e55, across_1);
    vec3 _e67 = normalize_or(vec3(-(edge.y), edge.x, 0.0), vec3(0.0));
    vec3 margin_3 = (_e67 * ((sign(dot(_e67, across_1)) * (0.5 - vertex_1.uv.y)) * pixel_2));
    vec3 _e82 = offset_toward_eye(((pivot_3 + (basis_1 * (local_11 * scale_1))) + margin_3), pivot_3, params_11.camera_offset);
    return MeshCorner(Corner(_e82, vertex_1.uv, 1.0, 1.0), _e55);
}

float luminance(vec4 texel_7) {
    return dot(texel_7.xyz, LUMINANCE);
}

float per_pixel(float value) {
    float _e1 = dFdx(value);
    float _e2 = dFdy(value);
    return length(vec2(_e1, _e2));
}

vec2 without_margin(vec2 uv_5, float margin) {
    float _e3 = per_pixel(uv_5.y);
    float step_ = (margin * min(_e3, 0.999));
    return vec2(uv_5.x, ((uv_5.y - (0.5 * step_)) / (1.0 - step_)));
}

vec2 to_place(vec2 uv_6, float is_polar) {
    if ((is_polar > 0.5)) {
        vec2 offset_3 = vec2(((2.0 * uv_6.x) - 1.0), (1.0 - (2.0 * uv_6.y)));
        return vec2(fract((atan(offset_3.y, (offset_3.x + 1e-12)) / 6.2831855)), length(offset_3));
    }
    return vec2(uv_6.x, (1.0 - uv_6.y));
}

Lookup lookup(vec2 uv_7, vec4 transform, float is_polar_1, vec2 offset_2) {
    vec2 _e4 = to_place(uv_7, is_polar_1);
    vec2 seam = vec2(is_polar_1, 0.0);
    vec2 _e7 = dFdx(_e4);
    vec2 _e8 = dFdx(_e4);
    vec2 _e14 = dFdx(offset_2);
    vec2 across_2 = (((_e7 - (roundEven(_e8) * seam)) * transform.xy) - _e14);
    vec2 _e16 = dFdy(_e4);
    vec2 _e17 = dFdy(_e4);
    vec2 _e23 = dFdy(offset_2);
    vec2 down_1 = (((_e16 - (roundEven(_e17) * seam)) * transform.xy) - _e23);
    return Lookup(transform.xy, transform.zw, is_polar_1, offset_2, max(sqrt(((across_2 * across_2) + (down_1 * down_1))), vec2(1e-6)));
}

Footprint footprint_of(vec2 uv_8, Extras extras, ExtensionParams extension) {
    float _e4 = dFdx(uv_8.x);
    float _e6 = dFdy(uv_8.x);
    vec2 along_u = vec2(_e4, _e6);
    float _e10 = dFdx(extras.texture_offset.x);
    float _e13 = dFdy(extras.texture_offset.x);
    vec2 along_offset = vec2(_e10, _e13);
    vec2 _e15 = dFdx(uv_8);
    vec2 _e16 = dFdy(uv_8);
    vec2 _e17 = uv_per_pixel(uv_8);
    Lookup _e27 = lookup(uv_8, extension.texture_uv, extension.is_polar.x, extras.texture_offset);
    Lookup _e32 = lookup(uv_8, extension.mask_uv, extension.is_polar.y, extras.mask_offset);
    Lookup _e37 = lookup(uv_8, extension.warp_uv, extension.is_polar.z, extras.warp_offset);
    Lookup _e42 = lookup(uv_8, extension.dissolve_uv, extension.is_polar.w, extras.dissolve_offset);
    return Footprint(_e15, _e16, _e17, (dot(along_offset, along_u) / max(dot(along_u, along_u), 1e-14)), _e27, _e32, _e37, _e42);
}

vec2 coordinate_of(Lookup lookup_1, vec2 uv_9) {
    vec2 _e3 = to_place(uv_9, lookup_1.is_polar);
    return ((_e3 * lookup_1.tiling) - lookup_1.offset);
}

vec4 sample_rectangle(sampler2D map, Rectangle rectangle, vec2 uv_10, float level_1) {
    float block_3 = exp2(ceil(level_1));
    vec2 _e10 = cell_texel(rectangle.origin, rectangle.size, uv_10, block_3, rectangle.is_nearest);
    vec2 _e12 = clamped_uv(_e10, block_3, uvec2(textureSize(map, 0).xy));
    vec4 _e13 = textureLod(map, vec2(_e12), level_1);
    return _e13;
}

vec4 sample_map(sampler2D map_1, Rectangle rectangle_1, Lookup lookup_2, vec2 coordinate) {
    vec4 texel_8 = vec4(0.0);
    float _e8 = cell_mip_level(rectangle_1.size, lookup_2.step_, rectangle_1.is_nearest);
    float smoothing = (1.0 - rectangle_1.is_nearest);
    bvec2 repeats = equal(lookup_2.wrap, vec2(1.0));
    vec2 unwrapped = vec2(coordinate.x, (1.0 - coordinate.y));
    vec2 uv_19 = mix(unwrapped, fract(unwrapped), repeats);
    vec4 _e23 = sample_rectangle(map_1, rectangle_1, uv_19, _e8);
    texel_8 = _e23;
    if (WITH_REPEAT) {
        vec2 texels_from_seam = ((min(uv_19, (vec2(1.0) - uv_19)) * rectangle_1.size) / vec2(exp2(ceil(_e8))));
        vec2 share_1 = ((clamp((vec2(0.5) - texels_from_seam), vec2(0.0), vec2(1.0)) * vec2(repeats)) * smoothing);
        if (((share_1.x + share_1.y) > 0.0)) {
            vec2 far = step(uv_19, vec2(0.5));
            vec4 _e54 = sample_rectangle(map_1, rectangle_1, vec2(far.x, uv_19.y), _e8);
            vec4 _e58 = sample_rectangle(map_1, rectangle_1, vec2(uv_19.x, far.y), _e8);
            vec4 _e59 = sample_rectangle(map_1, rectangle_1, far, _e8);
            vec4 _e60 = texel_8;
            texel_8 = mix(mix(_e60, _e54, share_1.x), mix(_e58, _e59, share_1.x), share_1.y);
        }
    }
    vec4 _e67 = texel_8;
    float _e78 = edge_coverage(unwrapped, max((lookup_2.step_ * smoothing), vec2(1e-6)), vec2(equal(lookup_2.wrap, vec2(2.0))));
    return (_e67 * _e78);
}

Layers sample_layers(Fragment in_9, FragmentParams params_12, ExtensionParams extension_1, Footprint footprint, vec2 shift, sampler2D image_3, sampler2D mask, sampler2D warp, sampler2D dissolve_map, sampler2D noise_6) {
    Fragment here = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    NoiseSample noise_sample_1 = NoiseSample(0.0, 0.0, vec2(0.0));
    vec2 coordinate_1 = vec2(0.0);
    Rectangle cell_1 = Rectangle(vec2(0.0), vec2(0.0), 0.0);
    vec4 texel_9 = vec4(0.0);
    float resistance_1 = 0.0;
    here = in_9;
    vec2 _e13 = here.uv;
    here.uv = (_e13 + shift);
    vec2 _e16 = here.uv;
    noise_sample_1 = NoiseSample(1.0, 0.0, _e16);
    if (WITH_DISSOLVE) {
        Fragment _e22 = here;
        NoiseSample _e24 = sample_noise(_e22, params_12, footprint.uv_step, noise_6);
        noise_sample_1 = _e24;
    }
    vec2 _e27 = noise_sample_1.warped_uv;
    vec2 _e28 = coordinate_of(footprint.texture_, _e27);
    coordinate_1 = (_e28 - vec2((footprint.offset_per_u * shift.x), 0.0));
    if (WITH_WARP) {
        Rectangle whole_1 = Rectangle(vec2(0.0), extension_1.warp_size, 0.0);
        vec2 _e45 = here.uv;
        vec2 _e46 = coordinate_of(footprint.warp, _e45);
        vec4 _e47 = sample_map(warp, whole_1, footprint.warp, _e46);
        vec2 push_1 = _e47.xy;
        vec2 _e49 = coordinate_1;
        coordinate_1 = (_e49 - (((2.0 * push_1) - vec2(1.0)) * extension_1.warp_strength));
    }
    cell_1 = Rectangle(in_9.cell_origin, params_12.cell_size, params_12.is_nearest);
    Rectangle _e63 = cell_1;
    vec2 _e65 = coordinate_1;
    vec4 _e66 = sample_map(image_3, _e63, footprint.texture_, _e65);
    texel_9 = _e66;
    if (WITH_CELL_BLENDING) {
        cell_1.origin = in_9.next_cell_origin;
        vec4 _e71 = texel_9;
        Rectangle _e72 = cell_1;
        vec2 _e74 = coordinate_1;
        vec4 _e75 = sample_map(image_3, _e72, footprint.texture_, _e74);
        texel_9 = mix(_e71, _e75, in_9.cell_blend);
    }
    float _e80 = texel_9.w;
    vec4 _e81 = texel_9;
    float _e82 = luminance(_e81);
    texel_9.w = mix(_e80, _e82, extension_1.is_alpha_from_luminance);
    if (WITH_MASK) {
        Rectangle whole_2 = Rectangle(vec2(0.0), extension_1.mask_size, params_12.is_nearest);
        vec4 _e91 = texel_9;
        vec2 _e95 = here.uv;
        vec2 _e96 = coordinate_of(footprint.mask, _e95);
        vec4 _e97 = sample_map(mask, whole_2, footprint.mask, _e96);
        float _e98 = luminance(_e97);
        texel_9 = (_e91 * _e98);
    }
    vec4 _e100 = texel_9;
    NoiseSample _e101 = noise_sample_1;
    float _e102 = noise_resistance(_e100, _e101);
    resistance_1 = _e102;
    if (WITH_DISSOLVE_MAP) {
        Rectangle whole_3 = Rectangle(vec2(0.0), extension_1.dissolve_size, params_12.is_nearest);
        vec2 _e112 = here.uv;
        vec2 _e113 = coordinate_of(footprint.dissolve, _e112);
        vec4 _e115 = sample_map(dissolve_map, whole_3, footprint.dissolve, _e113);
        float _e116 = luminance(_e115);
        resistance_1 = _e116;
    }
    vec4 _e117 = texel_9;
    NoiseSample _e118 = noise_sample_1;
    vec4 _e120 = smoke_lit(_e117, _e118, params_12.is_smoke);
    float _e121 = resistance_1;
    vec2 _e122 = coordinate_1;
    return Layers(_e120, _e121, _e122);
}

float solid_share(float excess, float change, float cutoff, float is_nearest_2) {
    float blur = (min(change, (2.0 * min(cutoff, (1.0 - cutoff)))) * (1.0 - is_nearest_2));
    return clamp((((excess + CUTOFF_SLACK) / max(blur, CRISP)) + 0.5), 0.0, 1.0);
}

float solidity(Layers layers, vec2 uv_11, float erosion_2, ExtensionParams extension_2) {
    bool local_5 = false;
    vec2 to_edges = mix(vec2(1.0), min(uv_11, (vec2(1.0) - uv_11)), extension_2.open_edges);
    float inside = min(to_edges.x, to_edges.y);
    if (!((extension_2.softness > 0.0))) {
        local_5 = (erosion_2 <= 0.0);
    } else {
        local_5 = true;
    }
    bool _e24 = local_5;
    if (_e24) {
        float _e29 = remaining(layers.resistance, erosion_2, max(extension_2.softness, CRISP));
        return min(inside, ((layers.texel.w * _e29) - extension_2.cutoff));
    }
    return min(inside, min((layers.texel.w - extension_2.cutoff), (layers.resistance - erosion_2)));
}

vec4 smooth_ramp(float density_1, FragmentParams params_13, sampler2D ramps_4) {
    vec4 sum = vec4(0.0);
    int tap = 0;
    float _e3 = per_pixel(density_1);
    float blur_1 = (_e3 * (1.0 - params_13.is_nearest));
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            int _e31 = tap;
            tap = (_e31 + 1);
        }
        loop_init = false;
        int _e13 = tap;
        if ((_e13 < 8)) {
        } else {
            break;
        }
        {
            vec4 _e16 = sum;
            int _e17 = tap;
            vec4 _e28 = ramp_at((density_1 + (blur_1 * (((float(_e17) + 0.5) / 8.0) - 0.5))), params_13.ramp_row, ramps_4);
            sum = (_e16 + _e28);
        }
    }
    vec4 _e33 = sum;
    return (_e33 / vec4(8.0));
}

vec3 lit_color(vec4 color_8) {
    vec3 _e2 = to_blended(color_8.xyz);
    return (_e2 * color_8.w);
}

vec4 shade_extended(View view_18, Fragment in_10, FragmentParams params_14, ExtensionParams extension_3, Extras extras_1, float fade_1, sampler2D image_4, sampler2D mask_1, sampler2D warp_1, sampler2D dissolve_map_1, sampler2D noise_7, sampler2D ramps_5) {
    vec4 texel_10 = vec4(0.0);
    float coverage_1 = 0.0;
    vec2 changes = vec2(0.0);
    int tap_1 = 0;
    vec3 color_9 = vec3(0.0);
    float least = 1.0;
    int tap_2 = 0;
    Footprint _e14 = footprint_of(in_10.uv, extras_1, extension_3);
    Layers _e17 = sample_layers(in_10, params_14, extension_3, _e14, vec2(0.0), image_4, mask_1, warp_1, dissolve_map_1, noise_7);
    texel_10 = _e17.texel;
    if (WITH_LIGHTING) {
        vec3 _e23 = direction_to_view(view_18, extension_3.light_direction);
        float light_4 = clamp(dot(extras_1.normal, _e23), 0.0, 1.0);
        vec4 _e26 = texel_10;
        float _e34 = texel_10.w;
        texel_10 = vec4((_e26.xyz * mix(extension_3.shadow_color, vec3(1.0), light_4)), _e34);
    }
    float _e37 = per_pixel(_e17.resistance);
    float blur_2 = (_e37 * (1.0 - params_14.is_nearest));
    float softness_2 = max(max(extension_3.softness, blur_2), CRISP);
    float _e48 = remaining(_e17.resistance, in_10.erosion, softness_2);
    bool is_crisp = (extension_3.softness == 0.0);
    coverage_1 = (is_crisp ? _e48 : 1.0);
    vec4 _e55 = texel_10;
    texel_10 = (_e55 * (is_crisp ? 1.0 : _e48));
    vec4 _e59 = texel_10;
    float _e61 = mean(_e59.xyz);
    if (WITH_CUTOFF) {
        vec2 inward = (_e14.uv_step * mix(vec2(1.0), vec2(-1.0), greaterThan(in_10.uv, vec2(0.5))));
        bool loop_init_1 = true;
        while(true) {
            if (!loop_init_1) {
                int _e106 = tap_1;
                tap_1 = (_e106 + 1);
            }
            loop_init_1 = false;
            int _e79 = tap_1;
            if ((_e79 < 2)) {
            } else {
                break;
            }
            {
                int _e82 = tap_1;
                int _e86 = tap_1;
                vec2 way = vec2(float((1 - _e82)), float(_e86));
                Layers _e90 = sample_layers(in_10, params_14, extension_3, _e14, (way * inward), image_4, mask_1, warp_1, dissolve_map_1, noise_7);
                vec2 _e91 = changes;
                float _e96 = remaining(_e90.resistance, in_10.erosion, softness_2);
                float _e101 = texel_10.w;
                changes = (_e91 + (way * ((_e90.texel.w * (is_crisp ? 1.0 : _e96)) - _e101)));
            }
        }
        float _e108 = coverage_1;
        float _e110 = texel_10.w;
        vec2 _e113 = changes;
        float _e117 = solid_share((_e110 - extension_3.cutoff), length(_e113), extension_3.cutoff, params_14.is_nearest);
        coverage_1 = (_e108 * _e117);
        vec4 _e121 = texel_10;
        float _e124 = texel_10.w;
        vec4 _e125 = texel_10;
        float _e127 = peak(_e125.xyz);
        float _e134 = texel_10.w;
        texel_10 = vec4(((_e134 > 0.0) ? (_e121.xyz / vec3(max(max(_e124, _e127), 1e-6))) : vec3(1.0)), 1.0);
    }
    if (WITH_REMAP) {
        vec4 _e143 = smooth_ramp(_e61, params_14, ramps_5);
        vec4 remapped = ((params_14.ramp_row != NO_RAMP) ? _e143 : vec4(1.0));
        vec4 _e148 = texel_10;
        float _e152 = texel_10.w;
        float _e157 = texel_10.w;
        texel_10 = (vec4(mix(_e148.xyz, (remapped.xyz * _e152), extension_3.remaps_color), _e157) * remapped.w);
    }
    vec4 _e161 = texel_10;
    vec3 _e162 = tinted(in_10, params_14, _e161);
    color_9 = _e162;
    if (WITH_RIM) {
        vec3 _e167 = toward_eye(in_10.view_position);
        float rim = pow(max((1.0 - abs(dot(extras_1.normal, _e167))), 1e-6), extension_3.rim_power);
        vec3 _e176 = color_9;
        vec3 _e178 = lit_color(extension_3.rim_color);
        float _e180 = texel_10.w;
        color_9 = (_e176 + (_e178 * (rim * _e180)));
        float _e184 = coverage_1;
        coverage_1 = (_e184 * mix(extension_3.rim_center_alpha, 1.0, rim));
    }
    if ((extension_3.edge_width > 0.0)) {
        float ahead_1 = (in_10.erosion + min(extension_3.edge_width, (EDGE_GROWTH * in_10.erosion)));
        vec3 _e200 = lit_color(extension_3.edge_color);
        float _e202 = texel_10.w;
        vec3 _e204 = color_9;
        float _e206 = remaining(_e17.resistance, ahead_1, softness_2);
        color_9 = mix((_e200 * _e202), _e204, _e206);
    }
    if (WITH_OUTLINE) {
        float _e211 = pixel_size(view_18, in_10.view_position);
        float radius = (extras_1.outline / _e211);
        bool loop_init_2 = true;
        while(true) {
            if (!loop_init_2) {
                int _e242 = tap_2;
                tap_2 = (_e242 + 1);
            }
            loop_init_2 = false;
            int _e217 = tap_2;
            if ((_e217 < 12)) {
            } else {
                break;
            }
            {
                int _e220 = tap_2;
                float angle_2 = ((6.2831855 * float(_e220)) / 12.0);
                vec2 shift_3 = (((_e14.uv_across * cos(angle_2)) + (_e14.uv_down * sin(angle_2))) * radius);
                Layers _e234 = sample_layers(in_10, params_14, extension_3, _e14, shift_3, image_4, mask_1, warp_1, dissolve_map_1, noise_7);
                float _e235 = least;
                float _e239 = solidity(_e234, (in_10.uv + shift_3), in_10.erosion, extension_3);
                least = min(_e235, _e239);
            }
        }
        float _e244 = least;
        float _e245 = least;
        float _e246 = per_pixel(_e245);
        float _e249 = solid_share(_e244, _e246, extension_3.cutoff, params_14.is_nearest);
        float fill = max(_e249, (1.0 - clamp((2.0 * radius), 0.0, 1.0)));
        vec3 _e257 = lit_color(extension_3.outline_color);
        float _e259 = texel_10.w;
        vec3 _e261 = color_9;
        color_9 = mix((_e257 * _e259), _e261, fill);
    }
    float _e266 = edge_coverage(in_10.uv, _e14.uv_step, extension_3.open_edges);
    float _e267 = particle_opacity(in_10, params_14, _e266);
    vec3 _e268 = color_9;
    float _e273 = texel_10.w;
    float _e277 = coverage_1;
    return (vec4(min(_e268, vec3(2048.0)), (_e273 * params_14.covers)) * ((_e277 * _e267) * fade_1));
}

float eroded_opacity(Layers layers_1, float erosion_3, ExtensionParams extension_4) {
    float _e9 = remaining(layers_1.resistance, erosion_3, max(extension_4.softness, CRISP));
    return (layers_1.texel.w * _e9);
}

vec2 distortion_shift(View view_19, Fragment in_11, FragmentParams params_15, ExtensionParams extension_5, Extras extras_2, float fade_2, sampler2D image_5, sampler2D mask_2, sampler2D warp_2, sampler2D dissolve_map_2, sampler2D normal_map, sampler2D noise_8) {
    vec2 push = vec2(0.0);
    int tap_3 = 0;
    Footprint _e14 = footprint_of(in_11.uv, extras_2, extension_5);
    if (WITH_NORMAL_MAP) {
        Layers _e21 = sample_layers(in_11, params_15, extension_5, _e14, vec2(0.0), image_5, mask_2, warp_2, dissolve_map_2, noise_8);
        Rectangle whole_4 = Rectangle(vec2(0.0), extension_5.normal_map_size, 0.0);
        vec4 _e29 = sample_map(normal_map, whole_4, _e14.texture_, _e21.coordinate);
        float _e43 = eroded_opacity(_e21, in_11.erosion, extension_5);
        push = ((((_e29.xy * 255.0) - vec2((128.0 * _e29.w))) / vec2(127.0, -127.0)) * _e43);
    } else {
        vec2 per_uv = max((_e14.texture_.step_ / _e14.uv_step), vec2(1.0));
        vec2 reach_1 = min(max(_e14.uv_step, (vec2(0.025) / per_uv)), vec2(0.25));
        bool loop_init_3 = true;
        while(true) {
            if (!loop_init_3) {
                int _e96 = tap_3;
                tap_3 = (_e96 + 1);
            }
            loop_init_3 = false;
            int _e62 = tap_3;
            if ((_e62 < 4)) {
            } else {
                break;
            }
            {
                int _e71 = tap_3;
                int _e75 = tap_3;
                vec2 way_1 = (((_e71 >= 2) ? vec2(0.0, 1.0) : vec2(1.0, 0.0)) * (((_e75 % 2) == 1) ? -1.0 : 1.0));
                Layers _e85 = sample_layers(in_11, params_15, extension_5, _e14, (way_1 * reach_1), image_5, mask_2, warp_2, dissolve_map_2, noise_8);
                vec2 _e86 = push;
                float _e88 = eroded_opacity(_e85, in_11.erosion, extension_5);
                push = (_e86 - ((way_1 * _e88) / ((4.0 * reach_1) * per_uv)));
            }
        }
    }
    vec2 _e98 = push;
    vec2 _e99 = push;
    push = (_e98 / vec2(max(length(_e99), 1.0)));
    vec2 along_u_1 = (vec2(_e14.uv_across.x, _e14.uv_down.x) / vec2(_e14.uv_step.x));
    vec2 along_v = (vec2(_e14.uv_across.y, _e14.uv_down.y) / vec2(_e14.uv_step.y));
    float _e126 = edge_coverage(in_11.uv, _e14.uv_step, extension_5.open_edges);
    float _e127 = particle_opacity(in_11, params_15, _e126);
    float _e129 = push.x;
    float _e132 = push.y;
    float _e137 = pixel_size(view_19, in_11.view_position);
    return (((along_u_1 * _e129) + (along_v * _e132)) * (((extras_2.distortion / _e137) * _e127) * fade_2));
}

vec4 sample_scene(View view_20, vec3 view_position_6, vec2 shift_1, sampler2D scene_color) {
    vec2 half_texel = (vec2(0.5) / vec2(uvec2(textureSize(scene_color, 0).xy)));
    vec2 _e10 = to_ndc(view_20, view_position_6);
    vec2 _e11 = picture_uv(_e10);
    vec2 uv_20 = (_e11 - (shift_1 / view_20.size));
    vec4 _e20 = textureLod(scene_color, vec2(clamp(uv_20, half_texel, (vec2(1.0) - half_texel))), 0.0);
    return _e20;
}

float distortion_coverage(vec2 shift_2) {
    return clamp(length(shift_2), 0.0, 1.0);
}

ExtendedVaryings pack_extended(View view_21, Fragment in_12, Material material_8, InstanceData data, vec3 normal_1, float margin_1, vec2 size_3) {
    Varyings _e7 = pack_varyings(view_21, in_12, material_8);
    float _e12 = projection_handedness(view_21);
    float handedness = (sign((size_3.x * size_3.y)) * _e12);
    return ExtendedVaryings(_e7.position, _e7.uv, _e7.color, _e7.view_position, _e7.cell_origins, _e7.particle, _e7.material_0_, _e7.material_1_, _e7.material_2_, data.texture_mask_offsets, data.warp_dissolve_offsets, normal_1, vec4(data.distortion_outline_inner.xy, margin_1, handedness));
}

Varyings plain_part(ExtendedVaryings in_13) {
    return Varyings(in_13.position, in_13.uv, in_13.color, in_13.view_position, in_13.cell_origins, in_13.particle, in_13.material_0_, in_13.material_1_, in_13.material_2_);
}

ExtendedFragment unpack_extended(ExtendedVaryings in_14, bool is_anticlockwise) {
    Fragment fragment = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    Varyings _e2 = plain_part(in_14);
    Fragment _e3 = unpack_fragment(_e2);
    fragment = _e3;
    vec2 _e7 = fragment.uv;
    vec2 _e10 = without_margin(_e7, in_14.lengths_and_sign.z);
    fragment.uv = _e10;
    bool is_front = (is_anticlockwise == (in_14.lengths_and_sign.w > 0.0));
    vec3 _e29 = normalize_or(in_14.normal, vec3(0.0, 0.0, 1.0));
    Extras extras_3 = Extras(in_14.texture_mask_offsets.xy, in_14.texture_mask_offsets.zw, in_14.warp_dissolve_offsets.xy, in_14.warp_dissolve_offsets.zw, (_e29 * (is_front ? 1.0 : -1.0)), in_14.lengths_and_sign.x, in_14.lengths_and_sign.y);
    FragmentParams _e42 = unpack_fragment_params(in_14.material_0_, in_14.material_1_, in_14.material_2_);
    Fragment _e43 = fragment;
    return ExtendedFragment(_e43, _e42, extras_3, (is_front ? WITH_DRAWS_FRONT : WITH_DRAWS_BACK));
}

ExtendedVaryings flattened(View view_22, ExtendedVaryings in_15, vec3 pivot_4) {
    ExtendedVaryings out_7 = ExtendedVaryings(vec4(0.0), vec3(0.0), vec4(0.0), vec3(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0), vec4(0.0));
    out_7 = in_15;
    if (!(WITH_PERSPECTIVE)) {
        out_7.view_position.z = pivot_4.z;
        vec3 _e12 = out_7.view_position;
        out_7.position = (view_22.clip_from_view * vec4(_e12, 1.0));
        if (WITH_IS_OPAQUE) {
            float behind_6 = (clamp((0.5 - ((in_15.view_position.z - pivot_4.z) / 8192.0)), 0.0, 1.0) * 0.05);
            float _e32 = out_7.position.z;
            out_7.position.z = clamp((_e32 - (sign(view_22.clip_from_view[2].z) * behind_6)), 0.0, 1.0);
        }
    }
    ExtendedVaryings _e40 = out_7;
    return _e40;
}

ExtendedVaryings turned_quad(View view_23, Placement placement, Instance quad_6, InstanceData data_1, Material material_9) {
    Axes _e8 = oriented(placement.axes, data_1.orientation);
    Placement at_5 = Placement(placement.pivot, _e8, placement.index);
    Fragment _e11 = quad_fragment(view_23, at_5, quad_6, material_9);
    ExtendedVaryings _e19 = pack_extended(view_23, _e11, material_9, data_1, cross(at_5.axes.x, at_5.axes.y), 0.0, quad_6.size);
    return _e19;
}

Placement mesh_placement_3d(View view_24, ExtensionParams extension_6, Instance quad_7, Depth depth_1, Material material_10) {
    Placement at_2 = Placement(vec3(0.0), Axes(vec3(0.0), vec3(0.0)), 0u);
    Placement _e6 = placement_3d(view_24, 0u, quad_7, depth_1, material_10);
    at_2 = _e6;
    if ((extension_6.is_flat < 0.5)) {
        Placement _e13 = placement_2d(view_24, 0u, quad_7);
        at_2.axes = _e13.axes;
    }
    Placement _e15 = at_2;
    return _e15;
}

ExtendedVaryings turned_mesh(View view_25, ExtensionParams extension_7, Placement at_3, Instance quad_8, InstanceData data_2, ModelVertex in_16, Material material_11) {
    Fragment out_8 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    MeshVertex vertex_3 = MeshVertex(in_16.position_inner_weight.xyz, in_16.position_inner_weight.w, in_16.normal, in_16.across, in_16.uv);
    Axes _e21 = oriented(at_3.axes, data_2.orientation);
    float _e23 = rotation_of(quad_8);
    float _e25 = smoothed_pixel(view_25, material_11, at_3.pivot);
    MeshCorner _e35 = mesh_corner(material_11.vertex, vertex_3, data_2.distortion_outline_inner.z, at_3.pivot, _e21, quad_8.size, _e23, (_e25 * float(((quad_8.size.x * quad_8.size.y) != 0.0))));
    Fragment _e37 = instance_fragment(_e35.corner, quad_8, material_11);
    out_8 = _e37;
    vec4 _e40 = out_8.color;
    vec3 _e43 = to_blended(in_16.color.xyz);
    out_8.color = (_e40 * vec4(_e43, in_16.color.w));
    Fragment _e48 = out_8;
    float _e53 = out_8.has_smooth_edges;
    ExtendedVaryings _e56 = pack_extended(view_25, _e48, material_11, data_2, _e35.normal, (extension_7.open_edges.y * _e53), quad_8.size);
    return _e56;
}

ExtendedVaryings strip_with_data(View view_26, StripVertex vertex_2, StripData own, Material material_12) {
    Fragment out_9 = Fragment(vec3(0.0), vec2(0.0), 0.0, vec4(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    vec3 _e5 = point_to_view(view_26, vertex_2.position);
    float _e13 = smoothed_pixel(view_26, material_12, _e5);
    float offset_4 = (sign((0.5 - vertex_2.uv.y)) * (abs(vertex_2.offset) + (0.5 * _e13)));
    vec3 _e20 = direction_to_view(view_26, vertex_2.tangent);
    Corner _e23 = strip_corner(material_12.vertex, _e5, _e20, offset_4, vertex_2.uv, 0.0);
    Fragment _e27 = corner_fragment(_e23, vertex_2.color, vertex_2.intensity_style.x);
    Fragment _e33 = with_cell(_e27, material_12, uint((own.erosion_phase_cell.z * 256.0)));
    out_9 = _e33;
    out_9.erosion = own.erosion_phase_cell.x;
    out_9.noise_phase = own.erosion_phase_cell.y;
    out_9.has_smooth_edges = (1.0 - material_12.fragment.is_nearest);
    InstanceData data_3 = InstanceData(own.texture_mask_offsets, own.warp_dissolve_offsets, vec4(own.distortion_outline, 0.0, 0.0), vec4(0.0));
    Fragment _e55 = out_9;
    vec3 _e56 = toward_eye(_e5);
    float _e58 = out_9.has_smooth_edges;
    ExtendedVaryings _e61 = pack_extended(view_26, _e55, material_12, data_3, _e56, _e58, vec2(1.0));
    return _e61;
}

Pixel shade_extended_pixel(View view_27, ExtensionParams extension_8, ExtendedFragment in_17, sampler2D image_6, sampler2D mask_3, sampler2D warp_3, sampler2D dissolve_map_3, sampler2D noise_9, sampler2D ramps_6, sampler2D scene_depth_3) {
    float _e16 = scene_fade(view_27, in_17.fragment, in_17.params, scene_depth_3);
    vec4 _e17 = shade_extended(view_27, in_17.fragment, in_17.params, extension_8, in_17.extras, _e16, image_6, mask_3, warp_3, dissolve_map_3, noise_9, ramps_6);
    float _e20 = fog_amount(view_27, in_17.fragment.view_position);
    return Pixel(_e17, (_e20 * in_17.params.is_fogged));
}

bool is_in_part(ExtendedFragment in_18, Pixel pixel_3) {
    bool local_6 = false;
    if (in_18.is_drawn) {
        local_6 = ((pixel_3.color.w >= 0.98) ? WITH_DRAWS_SOLID : WITH_DRAWS_TRANSLUCENT);
    } else {
        local_6 = false;
    }
    bool _e13 = local_6;
    return _e13;
}

vec2 pixel_shift(View view_28, ExtensionParams extension_9, ExtendedFragment in_19, sampler2D image_7, sampler2D mask_4, sampler2D warp_4, sampler2D dissolve_map_4, sampler2D normal_map_1, sampler2D noise_10, sampler2D scene_depth_4) {
    float _e16 = scene_fade(view_28, in_19.fragment, in_19.params, scene_depth_4);
    vec2 _e17 = distortion_shift(view_28, in_19.fragment, in_19.params, extension_9, in_19.extras, _e16, image_7, mask_4, warp_4, dissolve_map_4, normal_map_1, noise_10);
    return (_e17 * float(in_19.is_drawn));
}

vec3 background_at(Lighting lighting, uvec2 texel_11, sampler2D behind) {
    if (WITH_BACKDROP) {
        vec4 _e5 = texelFetch(behind, ivec2(texel_11), 0);
        return _e5.xyz;
    }
    return lighting.background;
}

vec3 own_light(vec4 blended, vec3 background) {
    return (min(blended.xyz, vec3(65504.0)) - (background * (1.0 - blended.w)));
}

vec4 above_threshold(Lighting lighting_1, vec2 uv_12, sampler2D source, sampler2D behind_1) {
    vec3 sum_1 = vec3(0.0);
    uint index_5 = 0u;
    uvec2 first_1 = uvec2(((uv_12 * vec2(uvec2(textureSize(source, 0).xy))) - vec2(0.5)));
    bool loop_init_4 = true;
    while(true) {
        if (!loop_init_4) {
            uint _e56 = index_5;
            index_5 = (_e56 + 1u);
        }
        loop_init_4 = false;
        uint _e16 = index_5;
        if ((_e16 < 4u)) {
        } else {
            break;
        }
        {
            uint _e19 = index_5;
            uint _e22 = index_5;
            uvec2 texel_13 = min((first_1 + uvec2((_e19 & 1u), (_e22 >> 1u))), (uvec2(textureSize(source, 0).xy) - uvec2(1u)));
            vec4 _e33 = texelFetch(source, ivec2(texel_13), 0);
            vec3 _e34 = background_at(lighting_1, texel_13, behind_1);
            vec3 _e35 = own_light(_e33, _e34);
            vec3 light_5 = clamp((_e35 * lighting_1.exposure), vec3(0.0), vec3(65504.0));
            vec3 _e43 = sum_1;
            float _e45 = peak(light_5);
            sum_1 = (_e43 + (light_5 * max((1.0 - (lighting_1.threshold / max(_e45, 1e-6))), 0.0)));
        }
    }
    vec3 _e58 = sum_1;
    return vec4((0.25 * _e58), 0.0);
}

vec4 sample_source(vec2 uv_13, sampler2D source_1) {
    vec2 inside_1 = clamp(((min(uv_13, (vec2(1.0) - uv_13)) * vec2(uvec2(textureSize(source_1, 0).xy))) + vec2(0.5)), vec2(0.0), vec2(1.0));
    vec4 _e15 = textureLod(source_1, vec2(uv_13), 0.0);
    return ((_e15 * inside_1.x) * inside_1.y);
}

vec4 blurred(vec2 uv_14, float reach, sampler2D source_2) {
    vec2 step_1 = (vec2(reach) / vec2(uvec2(textureSize(source_2, 0).xy)));
    vec2 other = vec2(step_1.x, -(step_1.y));
    vec4 _e13 = sample_source((uv_14 + step_1), source_2);
    vec4 _e15 = sample_source((uv_14 - step_1), source_2);
    vec4 _e18 = sample_source((uv_14 + other), source_2);
    vec4 _e21 = sample_source((uv_14 - other), source_2);
    return (0.25 * (((_e13 + _e15) + _e18) + _e21));
}

vec3 tone_mapped(vec3 light_1) {
    float _e1 = peak(light_1);
    vec3 spilled = (light_1 + vec3((0.1 * max((_e1 - 1.0), 0.0))));
    if (WITH_TONE_MAP_SOFT) {
        vec3 excess_1 = max((spilled - vec3(0.8)), vec3(0.0));
        return (min(spilled, vec3(0.8)) + (0.2 * (vec3(1.0) - exp((-(excess_1) / vec3(0.2))))));
    }
    if (WITH_TONE_MAP_FILMIC) {
        vec3 _e31 = to_linear(spilled);
        vec3 raised = pow(max((WITH_LINEAR ? spilled : _e31), vec3(1e-9)), vec3(1.4));
        vec3 curved = (raised / (raised + vec3(0.28)));
        vec3 _e44 = to_srgb(curved);
        return (WITH_LINEAR ? curved : _e44);
    }
    return light_1;
}

vec4 finished(Lighting lighting_2, vec2 uv_15, sampler2D source_3, sampler2D behind_2, sampler2D glow) {
    vec3 light_2 = vec3(0.0);
    uvec2 texel_14 = uvec2((uv_15 * vec2(uvec2(textureSize(source_3, 0).xy))));
    vec4 blended_1 = texelFetch(source_3, ivec2(texel_14), 0);
    vec3 _e12 = background_at(lighting_2, texel_14, behind_2);
    vec3 _e13 = own_light(blended_1, _e12);
    light_2 = (max(_e13, vec3(0.0)) * lighting_2.exposure);
    if (WITH_GLOWS) {
        vec3 _e21 = light_2;
        vec4 _e23 = textureLod(glow, vec2(uv_15), 0.0);
        light_2 = (_e21 + (_e23.xyz * lighting_2.strength));
    }
    vec3 _e28 = light_2;
    vec3 _e29 = tone_mapped(_e28);
    return vec4(clamp(((_e29 + min(_e13, vec3(0.0))) + (_e12 * (1.0 - blended_1.w))), vec3(0.0), vec3(1.0)), blended_1.w);
}

vec4 srgb_layer(vec4 color_10) {
    vec3 _e2 = to_srgb(color_10.xyz);
    vec3 _e10 = to_srgb((color_10.xyz + vec3(clamp((1.0 - color_10.w), 0.0, 1.0))));
    float _e12 = peak((_e10 - _e2));
    return vec4(_e2, clamp((1.0 - _e12), 0.0, 1.0));
}

uvec4 whole(vec4 shares) {
    return uvec4(((shares * 65535.0) + vec4(0.5)));
}

ExtendedVaryings widened(Varyings plain) {
    return ExtendedVaryings(plain.position, plain.uv, plain.color, plain.view_position, plain.cell_origins, plain.particle, plain.material_0_, plain.material_1_, plain.material_2_, vec4(0.0), vec4(0.0), vec3(0.0), vec4(0.0));
}

uint corner_index(Attributes in_20) {
    return uint(in_20.position_inner_weight.x);
}

ExtendedVaryings place_rectangle(View view_29, vec4 rectangle_2, uint corner_3) {
    ExtendedVaryings out_10 = ExtendedVaryings(vec4(0.0), vec3(0.0), vec4(0.0), vec3(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0), vec4(0.0));
    vec2 uv_21 = mix(rectangle_2.xy, rectangle_2.zw, vec2(float((corner_3 & 1u)), float((corner_3 >> 1u))));
    out_10.position = vec4(((2.0 * uv_21.x) - 1.0), (1.0 - (2.0 * uv_21.y)), 0.5, 1.0);
    if (WITH_IN_PLANE) {
        vec3 normal_3 = view_29.view_from_world[2].xyz;
        vec4 plane = (vec4(normal_3, -(dot(normal_3, view_29.view_from_world[3].xyz))) * view_29.view_from_clip);
        vec4 _e44 = out_10.position;
        out_10.position.z = (-(dot(plane.xyw, _e44.xyw)) / plane.z);
    }
    out_10.uv = vec3(uv_21, 1.0);
    ExtendedVaryings _e53 = out_10;
    return _e53;
}

ExtendedVaryings place_strip(View view_30, Attributes in_21, sampler2D materials) {
    uvec4 _e13 = whole(in_21.intensity_style);
    StripVertex point_1 = StripVertex(in_21.position_offset.xyz, in_21.position_offset.w, in_21.tangent.xyz, in_21.uv.xy, in_21.color, _e13.xy);
    Material _e18 = load_material(materials, point_1.intensity_style.y);
    if (WITH_EXTENDED) {
        StripData data_4 = StripData(in_21.texture_mask_offsets, in_21.warp_dissolve_offsets, in_21.distortion_outline.xy, in_21.erosion_phase_cell.xyz);
        ExtendedVaryings _e27 = strip_with_data(view_30, point_1, data_4, _e18);
        return _e27;
    }
    Varyings _e28 = plain_strip(view_30, point_1, _e18);
    ExtendedVaryings _e29 = widened(_e28);
    return _e29;
}

ExtendedVaryings place_instance(View view_31, ExtensionParams extension_10, Attributes in_22, sampler2D materials_1) {
    Placement at_4 = Placement(vec3(0.0), Axes(vec3(0.0), vec3(0.0)), 0u);
    bool local_7 = false;
    ExtendedVaryings out_11 = ExtendedVaryings(vec4(0.0), vec3(0.0), vec4(0.0), vec3(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0), vec4(0.0));
    uvec4 _e10 = whole(in_22.rotation_intensity);
    uvec4 _e13 = whole(in_22.style_cell_erosion_drift);
    Instance quad_9 = Instance(in_22.position_size.xy, in_22.position_size.zw, in_22.instance_color, _e10.xy, _e13);
    Material _e17 = load_material(materials_1, quad_9.style_cell_erosion_drift.x);
    Depth depth_3 = Depth(in_22.z_direction.x, in_22.z_direction.yzw);
    uint _e23 = corner_index(in_22);
    Placement _e24 = placement_2d(view_31, _e23, quad_9);
    at_4 = _e24;
    if (WITH_IS_3D) {
        local_7 = WITH_MESHES;
    } else {
        local_7 = false;
    }
    bool _e31 = local_7;
    if (_e31) {
        Placement _e32 = mesh_placement_3d(view_31, extension_10, quad_9, depth_3, _e17);
        at_4 = _e32;
    } else {
        if (WITH_IS_3D) {
            uint _e34 = corner_index(in_22);
            Placement _e35 = placement_3d(view_31, _e34, quad_9, depth_3, _e17);
            at_4 = _e35;
        }
    }
    if (!(WITH_EXTENDED)) {
        Placement _e38 = at_4;
        Varyings _e39 = plain_quad(view_31, _e38, quad_9, _e17);
        ExtendedVaryings _e40 = widened(_e39);
        return _e40;
    }
    InstanceData data_5 = InstanceData(in_22.texture_mask_offsets, in_22.warp_dissolve_offsets, in_22.distortion_outline_inner, in_22.orientation);
    if (WITH_MESHES) {
        ModelVertex point_2 = ModelVertex(in_22.position_inner_weight, in_22.normal.xyz, in_22.across.xyz, in_22.uv.xy, in_22.color);
        Placement _e57 = at_4;
        ExtendedVaryings _e58 = turned_mesh(view_31, extension_10, _e57, quad_9, data_5, point_2, _e17);
        out_11 = _e58;
    } else {
        Placement _e59 = at_4;
        ExtendedVaryings _e60 = turned_quad(view_31, _e59, quad_9, data_5, _e17);
        out_11 = _e60;
    }
    if (!(WITH_IS_3D)) {
        ExtendedVaryings _e63 = out_11;
        vec3 _e65 = at_4.pivot;
        ExtendedVaryings _e66 = flattened(view_31, _e63, _e65);
        out_11 = _e66;
    }
    ExtendedVaryings _e67 = out_11;
    return _e67;
}

ExtendedVaryings sparkloom_place(CallParams params_16, Attributes in_23, sampler2D materials_2) {
    ExtendedVaryings out_12 = ExtendedVaryings(vec4(0.0), vec3(0.0), vec4(0.0), vec3(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0), vec4(0.0));
    if (WITH_RECTANGLE) {
        uint _e6 = corner_index(in_23);
        ExtendedVaryings _e7 = place_rectangle(params_16.view, params_16.rectangle, _e6);
        return _e7;
    }
    if (WITH_STRIPS) {
        ExtendedVaryings _e11 = place_strip(params_16.view, in_23, materials_2);
        out_12 = _e11;
    } else {
        ExtendedVaryings _e14 = place_instance(params_16.view, params_16.extension, in_23, materials_2);
        out_12 = _e14;
    }
    vec4 _e16 = out_12.color;
    vec3 _e19 = to_blended(params_16.tint.xyz);
    out_12.color = (_e16 * vec4(_e19, params_16.tint.w));
    ExtendedVaryings _e24 = out_12;
    return _e24;
}

vec3 converted(vec3 color_11, bool is_from_linear, bool is_to_linear) {
    if ((is_from_linear == is_to_linear)) {
        return color_11;
    }
    vec3 _e4 = to_srgb(color_11);
    vec3 _e5 = to_linear(color_11);
    return (is_to_linear ? _e5 : _e4);
}

vec4 finished_for_host(Lighting lighting_3, vec2 uv_16, sampler2D source_4, sampler2D behind_3, sampler2D glow_1) {
    bool local_8 = false;
    vec4 _e6 = finished(lighting_3, uv_16, source_4, behind_3, glow_1);
    if (WITH_BACKDROP) {
        vec4 under = textureLod(behind_3, vec2(uv_16), 0.0);
        vec3 past_white = (max((under.xyz - vec3(1.0)), vec3(0.0)) * (1.0 - _e6.w));
        vec3 _e25 = converted((_e6.xyz + past_white), WITH_LINEAR, WITH_HOST_LINEAR);
        return vec4(_e25, mix(under.w, 1.0, _e6.w));
    }
    if (WITH_LINEAR) {
        local_8 = !(WITH_HOST_LINEAR);
    } else {
        local_8 = false;
    }
    bool _e37 = local_8;
    if (_e37) {
        vec4 _e38 = srgb_layer(_e6);
        return _e38;
    }
    return _e6;
}

vec4 paint_rectangle(CallParams params_17, vec2 uv_17, sampler2D source_5, sampler2D behind_4, sampler2D glow_2) {
    Lighting lighting_4 = Lighting(vec3(0.0), params_17.exposure, params_17.threshold, params_17.strength);
    if (WITH_THRESHOLD) {
        vec4 _e13 = above_threshold(lighting_4, uv_17, source_5, behind_4);
        return _e13;
    }
    if (WITH_DOWNSAMPLE) {
        vec4 _e16 = blurred(uv_17, 0.8, source_5);
        return _e16;
    }
    if (WITH_UPSAMPLE) {
        vec4 _e19 = blurred(uv_17, 0.6, source_5);
        return (vec4(_e19.xyz, 1.0) * params_17.upsample_share);
    }
    if (WITH_FINISH) {
        vec4 _e26 = finished_for_host(lighting_4, uv_17, source_5, behind_4, glow_2);
        return _e26;
    }
    vec4 texel_15 = texelFetch(source_5, ivec2(uvec2((uv_17 * vec2(uvec2(textureSize(source_5, 0).xy))))), 0);
    vec3 _e39 = converted(texel_15.xyz, (WITH_IMPORT ? WITH_HOST_LINEAR : WITH_LINEAR), WITH_LINEAR);
    return vec4(_e39, texel_15.w);
}

vec4 output_(View view_32, Pixel pixel_4) {
    if (WITH_MULTIPLY) {
        vec4 _e5 = output_multiply(pixel_4.color, pixel_4.fog);
        return _e5;
    }
    if (WITH_SCREEN) {
        vec4 _e9 = output_screen(pixel_4.color, pixel_4.fog);
        return _e9;
    }
    vec4 _e14 = output_over(pixel_4.color, pixel_4.fog, view_32.fog_color.xyz);
    return _e14;
}

Painted sparkloom_paint(CallParams params_18, ExtendedVaryings varyings_1, bool is_anticlockwise_1, sampler2D ramps_7, sampler2D builtins_3, sampler2D noise_11, sampler2D image_8, sampler2D raw_image_3, sampler2D mask_5, sampler2D warp_5, sampler2D dissolve_map_5, sampler2D normal_map_2, sampler2D scene_color_1, sampler2D scene_depth_5, sampler2D source_6, sampler2D behind_5, sampler2D glow_3) {
    bool local_9 = false;
    if (WITH_RECTANGLE) {
        vec4 _e22 = paint_rectangle(params_18, varyings_1.uv.xy, source_6, behind_5, glow_3);
        return Painted(_e22, false);
    }
    if (!(WITH_EXTENDED)) {
        Varyings _e28 = plain_part(varyings_1);
        Pixel _e29 = shade_pixel(params_18.view, _e28, image_8, raw_image_3, builtins_3, noise_11, ramps_7, scene_depth_5);
        vec4 _e31 = output_(params_18.view, _e29);
        return Painted(_e31, false);
    }
    ExtendedFragment _e34 = unpack_extended(varyings_1, is_anticlockwise_1);
    if (!(WITH_DISTORT)) {
        local_9 = WITH_DISTORT_ALPHA;
    } else {
        local_9 = true;
    }
    bool _e41 = local_9;
    if (_e41) {
        vec2 _e44 = pixel_shift(params_18.view, params_18.extension, _e34, image_8, mask_5, warp_5, dissolve_map_5, normal_map_2, noise_11, scene_depth_5);
        vec4 _e47 = sample_scene(params_18.view, varyings_1.view_position, _e44, scene_color_1);
        if (WITH_DISTORT_ALPHA) {
            float _e49 = distortion_coverage(_e44);
            return Painted(_e47, (_e49 < 0.5));
        }
        float _e56 = distortion_coverage(_e44);
        return Painted((vec4(_e47.xyz, 1.0) * _e56), false);
    }
    Pixel _e62 = shade_extended_pixel(params_18.view, params_18.extension, _e34, image_8, mask_5, warp_5, dissolve_map_5, noise_11, ramps_7, scene_depth_5);
    vec4 _e64 = output_(params_18.view, _e62);
    bool _e65 = is_in_part(_e34, _e62);
    return Painted(_e64, !(_e65));
}

Attributes sparkloom_no_attributes() {
    return Attributes(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
}

CallParams sparkloom_unpack(vec4 vectors[32]) {
    return CallParams(View(mat4(vectors[0].xyzw, vectors[1].xyzw, vectors[2].xyzw, vectors[3].xyzw), mat4(vectors[4].xyzw, vectors[5].xyzw, vectors[6].xyzw, vectors[7].xyzw), mat4(vectors[8].xyzw, vectors[9].xyzw, vectors[10].xyzw, vectors[11].xyzw), vectors[12].xyzw, vectors[13].xy, vectors[13].zw), ExtensionParams(vectors[14].xyzw, vectors[15].xyzw, vectors[16].xyzw, vectors[17].xyzw, vectors[18].xyzw, vectors[19].xy, vectors[19].zw, vectors[20].xy, vectors[20].zw, vectors[21].xy, vectors[21].zw, vectors[22].xyzw, vectors[23].xyzw, vectors[24].xyzw, vectors[25].xyz, vectors[25].w, vectors[26].xyz, vectors[26].w, vectors[27].x, vectors[27].y, vectors[27].z, vectors[27].w, vectors[28].x, vectors[28].y, vectors[28].zw), vectors[29].xyzw, vectors[30].xyzw, vectors[31].x, vectors[31].y, vectors[31].z, vectors[31].w);
}

uniform vec4 sparkloom_params[32];
uniform sampler2D sparkloom_materials : filter_nearest;
uniform sampler2D sparkloom_image : filter_linear_mipmap, repeat_enable;
uniform sampler2D sparkloom_source : filter_linear, repeat_disable;
// WebGL2 may have only sixteen textures, of which Godot takes some. So a call declares only those that it reads.
#ifdef HAS_SPARKLOOM_RAMPS
uniform sampler2D sparkloom_ramps : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_ramps sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_BUILTINS
uniform sampler2D sparkloom_builtins : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_builtins sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_NOISE
uniform sampler2D sparkloom_noise : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_noise sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_RAW_IMAGE
uniform sampler2D sparkloom_raw_image : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_raw_image sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_MASK
uniform sampler2D sparkloom_mask : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_mask sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_WARP
uniform sampler2D sparkloom_warp : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_warp sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_DISSOLVE_MAP
uniform sampler2D sparkloom_dissolve_map : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_dissolve_map sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_NORMAL_MAP
uniform sampler2D sparkloom_normal_map : filter_linear_mipmap, repeat_enable;
#else
#define sparkloom_normal_map sparkloom_image
#endif
#ifdef HAS_SPARKLOOM_SCENE_COLOR
uniform sampler2D sparkloom_scene_color : hint_screen_texture, filter_linear, repeat_disable;
#else
#define sparkloom_scene_color sparkloom_source
#endif
#ifdef HAS_SPARKLOOM_SCENE_DEPTH
uniform sampler2D sparkloom_scene_depth : hint_depth_texture, filter_nearest;
#else
#define sparkloom_scene_depth sparkloom_materials
#endif
#ifdef HAS_SPARKLOOM_BEHIND
uniform sampler2D sparkloom_behind : filter_linear, repeat_disable;
#else
#define sparkloom_behind sparkloom_source
#endif
#ifdef HAS_SPARKLOOM_GLOW
uniform sampler2D sparkloom_glow : filter_linear, repeat_disable;
#else
#define sparkloom_glow sparkloom_source
#endif

// These hold a word in each RGBA8 texel, which no GPU's handling of floats can change.
uniform sampler2D sparkloom_records : filter_nearest;
#if defined(SPARKLOOM_STRIPS) || defined(SPARKLOOM_RECORDED)
// The record of each particle, or of each of a strip segment's four corners.
uniform sampler2D sparkloom_indices : filter_nearest;
uniform int sparkloom_first_index;
#endif
// For each word of a record: where the first record has it, and how far on the next has it. The last is a recording's own.
uniform ivec2 sparkloom_columns[29];

uint sparkloom_word(sampler2D words, int address) {
    int width = textureSize(words, 0).x;
    return packUnorm4x8(texelFetch(words, ivec2(address % width, address / width), 0));
}

uint sparkloom_record_word(int record, int word) {
    return sparkloom_word(sparkloom_records, sparkloom_columns[word].x + sparkloom_columns[word].y * record);
}

Attributes sparkloom_record(int record) {
    Attributes own = sparkloom_no_attributes();
#if !defined(SPARKLOOM_STRIPS) && !defined(SPARKLOOM_RECTANGLE)
    own.position_size = uintBitsToFloat(uvec4(sparkloom_record_word(record, 0), sparkloom_record_word(record, 1), sparkloom_record_word(record, 2), sparkloom_record_word(record, 3)));
    own.instance_color = unpackUnorm4x8(sparkloom_record_word(record, 4));
    own.rotation_intensity = vec4(unpackUnorm2x16(sparkloom_record_word(record, 5)), 0.0, 0.0);
    own.style_cell_erosion_drift = vec4(unpackUnorm2x16(sparkloom_record_word(record, 6)), unpackUnorm2x16(sparkloom_record_word(record, 7)));
#endif
#if defined(SPARKLOOM_IS_3D)
    own.z_direction = uintBitsToFloat(uvec4(sparkloom_record_word(record, 8), sparkloom_record_word(record, 9), sparkloom_record_word(record, 10), sparkloom_record_word(record, 11)));
#endif
#if defined(SPARKLOOM_EXTENDED) && !defined(SPARKLOOM_STRIPS)
    own.texture_mask_offsets = uintBitsToFloat(uvec4(sparkloom_record_word(record, 12), sparkloom_record_word(record, 13), sparkloom_record_word(record, 14), sparkloom_record_word(record, 15)));
    own.warp_dissolve_offsets = uintBitsToFloat(uvec4(sparkloom_record_word(record, 16), sparkloom_record_word(record, 17), sparkloom_record_word(record, 18), sparkloom_record_word(record, 19)));
    own.distortion_outline_inner = uintBitsToFloat(uvec4(sparkloom_record_word(record, 20), sparkloom_record_word(record, 21), sparkloom_record_word(record, 22), sparkloom_record_word(record, 23)));
    own.orientation = uintBitsToFloat(uvec4(sparkloom_record_word(record, 24), sparkloom_record_word(record, 25), sparkloom_record_word(record, 26), sparkloom_record_word(record, 27)));
#endif
#if defined(SPARKLOOM_STRIPS)
    own.position_offset = uintBitsToFloat(uvec4(sparkloom_record_word(record, 0), sparkloom_record_word(record, 1), sparkloom_record_word(record, 2), sparkloom_record_word(record, 3)));
    own.tangent = uintBitsToFloat(uvec4(sparkloom_record_word(record, 4), sparkloom_record_word(record, 5), sparkloom_record_word(record, 6), 0u));
    own.uv = vec4(unpackUnorm2x16(sparkloom_record_word(record, 7)), 0.0, 0.0);
    own.color = unpackUnorm4x8(sparkloom_record_word(record, 8));
    own.intensity_style = vec4(unpackUnorm2x16(sparkloom_record_word(record, 9)), 0.0, 0.0);
#endif
#if defined(SPARKLOOM_STRIPS) && defined(SPARKLOOM_EXTENDED)
    own.texture_mask_offsets = uintBitsToFloat(uvec4(sparkloom_record_word(record, 10), sparkloom_record_word(record, 11), sparkloom_record_word(record, 12), sparkloom_record_word(record, 13)));
    own.warp_dissolve_offsets = uintBitsToFloat(uvec4(sparkloom_record_word(record, 14), sparkloom_record_word(record, 15), sparkloom_record_word(record, 16), sparkloom_record_word(record, 17)));
    own.distortion_outline = uintBitsToFloat(uvec4(sparkloom_record_word(record, 18), sparkloom_record_word(record, 19), 0u, 0u));
    own.erosion_phase_cell = uintBitsToFloat(uvec4(sparkloom_record_word(record, 20), sparkloom_record_word(record, 21), sparkloom_record_word(record, 22), 0u));
#endif
    return own;
}

#ifdef SPARKLOOM_RECORDED
// How far the time is from this tick to the next. A record is followed by the same particle's at the next tick.
uniform float sparkloom_tick_share;
// The ticks since it was stopped, and the opacity that is left to what would never end. Such a record has the greatest age.
uniform vec2 sparkloom_stopping = vec2(0.0, 1.0);

Attributes sparkloom_recorded(int record) {
    Attributes own = sparkloom_record(record);
    Attributes next = sparkloom_record(record + 1);
    // What wraps round goes the short way, and a flipbook that skips does not pass through the cells between.
    next.rotation_intensity.x -= round(next.rotation_intensity.x - own.rotation_intensity.x);
    next.style_cell_erosion_drift.w -= round(next.style_cell_erosion_drift.w - own.style_cell_erosion_drift.w);
    next.erosion_phase_cell.y -= 64.0 * round((next.erosion_phase_cell.y - own.erosion_phase_cell.y) / 64.0);
    next.texture_mask_offsets -= round(next.texture_mask_offsets - own.texture_mask_offsets);
    next.warp_dissolve_offsets -= round(next.warp_dissolve_offsets - own.warp_dissolve_offsets);
    next.orientation *= dot(next.orientation, own.orientation) < 0.0 ? -1.0 : 1.0;
    vec2 cells = vec2(next.style_cell_erosion_drift.y - own.style_cell_erosion_drift.y, next.erosion_phase_cell.z - own.erosion_phase_cell.z);
    cells *= vec2(greaterThanEqual(abs(cells), vec2(255.5 / 65535.0, 1.0)));
    next.style_cell_erosion_drift.y -= cells.x;
    next.erosion_phase_cell.z -= cells.y;
    own.color += (next.color - own.color) * sparkloom_tick_share;
    own.distortion_outline += (next.distortion_outline - own.distortion_outline) * sparkloom_tick_share;
    own.distortion_outline_inner += (next.distortion_outline_inner - own.distortion_outline_inner) * sparkloom_tick_share;
    own.erosion_phase_cell += (next.erosion_phase_cell - own.erosion_phase_cell) * sparkloom_tick_share;
    own.instance_color += (next.instance_color - own.instance_color) * sparkloom_tick_share;
    own.intensity_style += (next.intensity_style - own.intensity_style) * sparkloom_tick_share;
    own.orientation += (next.orientation - own.orientation) * sparkloom_tick_share;
    own.position_offset += (next.position_offset - own.position_offset) * sparkloom_tick_share;
    own.position_size += (next.position_size - own.position_size) * sparkloom_tick_share;
    own.rotation_intensity += (next.rotation_intensity - own.rotation_intensity) * sparkloom_tick_share;
    own.style_cell_erosion_drift += (next.style_cell_erosion_drift - own.style_cell_erosion_drift) * sparkloom_tick_share;
    own.tangent += (next.tangent - own.tangent) * sparkloom_tick_share;
    own.texture_mask_offsets += (next.texture_mask_offsets - own.texture_mask_offsets) * sparkloom_tick_share;
    own.uv += (next.uv - own.uv) * sparkloom_tick_share;
    own.warp_dissolve_offsets += (next.warp_dissolve_offsets - own.warp_dissolve_offsets) * sparkloom_tick_share;
    own.z_direction += (next.z_direction - own.z_direction) * sparkloom_tick_share;
    own.rotation_intensity.x = fract(own.rotation_intensity.x);
    own.style_cell_erosion_drift.w = fract(own.style_cell_erosion_drift.w);

    // Its age in ticks, and the part of this tick in which it is alive.
    uint timing = sparkloom_record_word(record, 28);
    uint age = timing & 0xffffu;
    vec2 alive = unpackUnorm4x8(timing).zw;
    float opacity = age == 0xffffu ? sparkloom_stopping.y : float(float(age) >= sparkloom_stopping.x);
    opacity *= float(alive.x <= sparkloom_tick_share && sparkloom_tick_share <= alive.y);
    own.instance_color.a *= opacity;
    own.color.a *= opacity;
    return own;
}
#endif

#ifdef SPARKLOOM_MESHES
uniform sampler2D sparkloom_model : filter_nearest;
#endif

// `corner` is the number of a quad's corner or of a model's vertex. A strip's segment is drawn as a quad.
Attributes sparkloom_attributes(int index, int corner) {
    int record = index;
#if defined(SPARKLOOM_STRIPS) || defined(SPARKLOOM_RECORDED)
    record = int(sparkloom_word(sparkloom_indices, sparkloom_first_index + (WITH_STRIPS ? 4 * index + corner : index)));
#endif
#ifdef SPARKLOOM_RECORDED
    Attributes own = sparkloom_recorded(record);
#else
    Attributes own = sparkloom_record(record);
#endif
    own.position_inner_weight.x = float(corner);
#ifdef SPARKLOOM_MESHES
    own.position_inner_weight = uintBitsToFloat(uvec4(sparkloom_word(sparkloom_model, 13 * corner + 0), sparkloom_word(sparkloom_model, 13 * corner + 1), sparkloom_word(sparkloom_model, 13 * corner + 2), sparkloom_word(sparkloom_model, 13 * corner + 3)));
    own.normal = uintBitsToFloat(uvec4(sparkloom_word(sparkloom_model, 13 * corner + 4), sparkloom_word(sparkloom_model, 13 * corner + 5), sparkloom_word(sparkloom_model, 13 * corner + 6), 0u));
    own.across = uintBitsToFloat(uvec4(sparkloom_word(sparkloom_model, 13 * corner + 7), sparkloom_word(sparkloom_model, 13 * corner + 8), sparkloom_word(sparkloom_model, 13 * corner + 9), 0u));
    own.uv = uintBitsToFloat(uvec4(sparkloom_word(sparkloom_model, 13 * corner + 10), sparkloom_word(sparkloom_model, 13 * corner + 11), 0u, 0u));
    own.color = unpackUnorm4x8(sparkloom_word(sparkloom_model, 13 * corner + 12));
#endif
    return own;
}

varying vec3 sparkloom_out_uv;
varying vec4 sparkloom_out_color;
varying vec3 sparkloom_out_view_position;
varying flat vec4 sparkloom_out_cell_origins;
varying vec4 sparkloom_out_particle;
varying flat vec4 sparkloom_out_material_0;
varying flat vec4 sparkloom_out_material_1;
varying flat vec4 sparkloom_out_material_2;
#ifdef SPARKLOOM_EXTENDED
varying vec4 sparkloom_out_texture_mask_offsets;
varying vec4 sparkloom_out_warp_dissolve_offsets;
varying vec3 sparkloom_out_normal;
varying vec4 sparkloom_out_lengths_and_sign;
#endif
// Its xy runs anticlockwise round each triangle, as a canvas shader is not told which face it draws.
varying vec4 sparkloom_winding;

#ifdef SPARKLOOM_SPATIAL
render_mode unshaded, cull_disabled, skip_vertex_transform;
#if defined(SPARKLOOM_MULTIPLY)
render_mode blend_mul;
#elif defined(SPARKLOOM_SUBTRACT)
render_mode blend_sub;
#else
render_mode blend_premul_alpha;
#endif
#ifdef SPARKLOOM_WRITES_DEPTH
render_mode depth_draw_always;
#else
render_mode depth_draw_never;
#endif
// Godot would mix a factor, or a picture that has its fog already, with the fog's colour.
#if defined(SPARKLOOM_IGNORES_FOG) || defined(SPARKLOOM_MULTIPLY) || defined(SPARKLOOM_DISTORT)
render_mode fog_disabled;
#elif defined(SPARKLOOM_LINEAR)
#define GODOT_FOGS
#else
// Compatibility cannot compile PREMUL_ALPHA_FACTOR, without which its fog would fill every quad.
render_mode fog_disabled;
#define PAINTER_FOGS
// The environment's fog: its linear colour and density; where depth fog begins and ends, its curve, and 1 if it is that
// kind; and the height fog's level and density.
uniform vec4 sparkloom_fog_color;
uniform vec4 sparkloom_fog_depth;
uniform vec2 sparkloom_fog_height;

vec4 sparkloom_fogged(vec4 color, vec3 view_position, mat4 world_from_view) {
    float away = length(view_position);
    float amount = 1.0 - exp(-away * sparkloom_fog_color.a);
    if (sparkloom_fog_depth.w > 0.5) {
        amount = pow(smoothstep(sparkloom_fog_depth.x, sparkloom_fog_depth.y, away), sparkloom_fog_depth.z) * sparkloom_fog_color.a;
    }
    float above = (world_from_view * vec4(view_position, 1.0)).y - sparkloom_fog_height.x;
    amount = clamp(max(amount, 1.0 - exp(min(0.0, above * sparkloom_fog_height.y))), 0.0, 1.0);
    float scale = max(max(color.a, peak(color.rgb)), 1e-6);
    vec3 light = mix(to_linear(color.rgb / scale), sparkloom_fog_color.rgb * (color.a / scale), amount);
    return vec4(amount > 0.0 ? to_srgb(light) * scale : color.rgb, color.a);
}
#endif

// What the renderer divides colours by, to store light past white. It would divide a factor too.
uniform float sparkloom_headroom = 1.0;

// Billboards are sized and turned in view space, so a node's scale and mirroring move from the view to the projection.
vec3 sparkloom_scaling(mat4 view_from_effect) {
    float volume = determinant(mat3(view_from_effect));
    return vec3(sign(volume), 1.0, 1.0) * pow(abs(volume), 1.0 / 3.0);
}

mat4 sparkloom_scale_matrix(vec3 scale) {
    return mat4(vec4(scale.x, 0.0, 0.0, 0.0), vec4(0.0, scale.y, 0.0, 0.0), vec4(0.0, 0.0, scale.z, 0.0), vec4(0.0, 0.0, 0.0, 1.0));
}

View sparkloom_view(View view, mat4 view_from_effect, mat4 projection, mat4 inverse_projection, vec2 size) {
    vec3 scaling = sparkloom_scaling(view_from_effect);
    // Godot's clip space has +y toward the last row, and in Compatibility depth starts at -1.
    mat4 godot_from_ours = sparkloom_scale_matrix(vec3(1.0, -1.0, WITH_LINEAR ? 1.0 : 2.0));
    godot_from_ours[3].z = WITH_LINEAR ? 0.0 : -1.0;
    View own = view;
    own.view_from_world = sparkloom_scale_matrix(1.0 / scaling) * view_from_effect;
    own.clip_from_view = sparkloom_scale_matrix(vec3(1.0, -1.0, 1.0)) * projection * sparkloom_scale_matrix(scaling);
    own.view_from_clip = sparkloom_scale_matrix(1.0 / scaling) * inverse_projection * godot_from_ours;
    own.fog_color.rgb = to_blended(view.fog_color.rgb);
    own.size = size;
    return own;
}

// Compatibility takes a colour to linear light by a cubic and back by a power, and the two do not cancel. This gives the
// colour that comes out as `wanted`, by Newton's method.
vec3 sparkloom_before_round_trip(vec3 wanted) {
    vec3 terms = vec3(0.012522878, 0.682171111, 0.305306011);
    vec3 light = pow((wanted + 0.055) / 1.055, vec3(2.4));
    vec3 x = max(wanted, vec3(0.03));
    for (int pass = 0; pass < 2; pass++) {
        x -= (x * (terms.x + x * (terms.y + x * terms.z)) - light) / (terms.x + x * (2.0 * terms.y + 3.0 * x * terms.z));
    }
    // Black stays black under any exposure.
    return x * step(0.5 / 255.0, wanted);
}

void vertex() {
    CallParams params = sparkloom_unpack(sparkloom_params);
    params.view = sparkloom_view(params.view, MODELVIEW_MATRIX, PROJECTION_MATRIX, INV_PROJECTION_MATRIX, VIEWPORT_SIZE);
    ExtendedVaryings placed = sparkloom_place(params, sparkloom_attributes(INSTANCE_ID, int(VERTEX.x)), sparkloom_materials);
    sparkloom_out_uv = placed.uv;
    sparkloom_out_color = placed.color;
    sparkloom_out_view_position = placed.view_position;
    sparkloom_out_cell_origins = placed.cell_origins;
    sparkloom_out_particle = placed.particle;
    sparkloom_out_material_0 = placed.material_0_;
    sparkloom_out_material_1 = placed.material_1_;
    sparkloom_out_material_2 = placed.material_2_;
#ifdef SPARKLOOM_EXTENDED
    sparkloom_out_texture_mask_offsets = placed.texture_mask_offsets;
    sparkloom_out_warp_dissolve_offsets = placed.warp_dissolve_offsets;
    sparkloom_out_normal = placed.normal;
    sparkloom_out_lengths_and_sign = placed.lengths_and_sign;
#endif

    sparkloom_winding = vec4(UV, 0.0, 0.0);
    VERTEX = placed.view_position * sparkloom_scaling(MODELVIEW_MATRIX);
}

void fragment() {
    CallParams params = sparkloom_unpack(sparkloom_params);
    params.view = sparkloom_view(params.view, VIEW_MATRIX * MODEL_MATRIX, PROJECTION_MATRIX, INV_PROJECTION_MATRIX, VIEWPORT_SIZE);
    ExtendedVaryings given;
    given.uv = sparkloom_out_uv;
    given.color = sparkloom_out_color;
    given.view_position = sparkloom_out_view_position;
    given.cell_origins = sparkloom_out_cell_origins;
    given.particle = sparkloom_out_particle;
    given.material_0_ = sparkloom_out_material_0;
    given.material_1_ = sparkloom_out_material_1;
    given.material_2_ = sparkloom_out_material_2;
#ifdef SPARKLOOM_EXTENDED
    given.texture_mask_offsets = sparkloom_out_texture_mask_offsets;
    given.warp_dissolve_offsets = sparkloom_out_warp_dissolve_offsets;
    given.normal = sparkloom_out_normal;
    given.lengths_and_sign = sparkloom_out_lengths_and_sign;
#endif
    bool is_anticlockwise = dFdx(sparkloom_winding.x) * dFdy(sparkloom_winding.y) < dFdy(sparkloom_winding.x) * dFdx(sparkloom_winding.y);
#ifdef SPARKLOOM_DISTORT
    // Godot gives its picture's true brightness only where the stage itself reads it, and in Compatibility does not filter it.
    vec2 shift = pixel_shift(
        params.view, params.extension, unpack_extended(given, is_anticlockwise), sparkloom_image, sparkloom_mask, sparkloom_warp,
        sparkloom_dissolve_map, sparkloom_normal_map, sparkloom_noise, sparkloom_scene_depth
    );
    vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 whole_shift = floor(shift) + vec2(ivec2(tap & 1, tap >> 1));
        vec2 pixel = clamp(FRAGCOORD.xy - whole_shift, vec2(0.5), VIEWPORT_SIZE - 0.5);
        vec2 weights = 1.0 - abs(shift - whole_shift);
        color.rgb += textureLod(sparkloom_scene_color, pixel / VIEWPORT_SIZE, 0.0).rgb * weights.x * weights.y;
    }
    color *= distortion_coverage(shift);
#else
    Painted painted = sparkloom_paint(
        params, given, is_anticlockwise,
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
        sparkloom_glow
    );
    if (painted.is_discarded) {
        discard;
    }
    vec4 color = painted.color;
#endif
#if defined(GODOT_FOGS)
    // Godot fogs the albedo and then multiplies by this, so the fog's colour counts as much as this is. That should be
    // alpha, but the albedo must stay within a half float.
    float factor = max(max(color.a, peak(color.rgb) / 256.0), 1e-4);
    PREMUL_ALPHA_FACTOR = factor;
    color.rgb /= factor;
#elif defined(PAINTER_FOGS)
    color = sparkloom_fogged(color, VERTEX, INV_VIEW_MATRIX);
#elif defined(SPARKLOOM_MULTIPLY)
    color.rgb *= sparkloom_headroom;
#endif
    ALBEDO = WITH_LINEAR ? color.rgb : sparkloom_before_round_trip(color.rgb);
#if defined(SPARKLOOM_MULTIPLY) || defined(SPARKLOOM_SUBTRACT)
    ALPHA = 1.0;
#else
    ALPHA = color.a;
#endif
}
#else
// Particles go straight into the game's canvas, or with OFFSCREEN into a picture of their own light. Then those that
// change what is behind them are drawn into the canvas too, with BEHIND, before FINISH lays the light over it.
render_mode unshaded;
#ifndef SPARKLOOM_RECTANGLE
render_mode skip_vertex_transform;
#endif
#if defined(SPARKLOOM_DISTORT_ALPHA) || defined(SPARKLOOM_BLENDS_ITSELF)
render_mode blend_disabled;
#elif defined(SPARKLOOM_MULTIPLY) || (defined(SPARKLOOM_SCREEN) && !defined(SPARKLOOM_SUBTRACT))
render_mode blend_mul;
#elif defined(SPARKLOOM_SUBTRACT) && !defined(SPARKLOOM_OFFSCREEN)
render_mode blend_sub;
#else
render_mode blend_premul_alpha;
#endif

#ifdef SPARKLOOM_RECTANGLE
varying flat vec4 sparkloom_modulate;

void vertex() {
    sparkloom_modulate = COLOR;
}

void fragment() {
    CallParams params = sparkloom_unpack(sparkloom_params);
#if defined(SPARKLOOM_FINISH)
    Lighting lighting = Lighting(vec3(0.0), params.exposure, params.threshold, params.strength);
    vec4 light = finished(lighting, UV, sparkloom_source, sparkloom_behind, sparkloom_glow);
    light.rgb *= converted(sparkloom_modulate.rgb, WITH_HOST_LINEAR, WITH_LINEAR);
#ifdef SPARKLOOM_BLENDS_ITSELF
    // Godot's blending cannot change the colour space, or take light away.
    vec4 game = textureLod(sparkloom_scene_color, SCREEN_UV, 0.0);
    vec3 taken = min(textureLod(sparkloom_source, UV, 0.0).rgb, vec3(0.0));
    vec3 under = converted(game.rgb, WITH_HOST_LINEAR, WITH_LINEAR);
    vec3 blended = under + (light.rgb + taken - under * light.a) * sparkloom_modulate.a;
    COLOR = vec4(converted(max(blended, vec3(0.0)), WITH_LINEAR, WITH_HOST_LINEAR), mix(game.a, 1.0, light.a * sparkloom_modulate.a));
#else
    COLOR = light * sparkloom_modulate.a;
#endif
#elif defined(SPARKLOOM_ADDS_CONSTANT)
    COLOR = vec4(vec3(params.strength), 0.0);
#else
    COLOR = paint_rectangle(params, UV, sparkloom_source, sparkloom_behind, sparkloom_glow);
#endif
}
#else
// From the effect's coordinates to its node's if it is local, and otherwise to the canvas's.
uniform mat4 sparkloom_placement = mat4(1.0);
uniform bool sparkloom_is_local = true;
// Where the effect's axes fall in clip space. Its origin is in the rest of `sparkloom_winding`.
varying flat vec4 sparkloom_axes;

// View space is the effect's own. Godot's clip space has +y toward the last row.
View sparkloom_view(View view, vec4 axes, vec2 origin, vec2 size) {
    View own = view;
    own.view_from_world = mat4(1.0);
    own.clip_from_view = mat4(vec4(axes.x, -axes.y, 0.0, 0.0), vec4(axes.z, -axes.w, 0.0, 0.0), vec4(0.0), vec4(origin.x, -origin.y, 0.0, 1.0));
    own.size = size;
    return own;
}

void vertex() {
    mat4 canvas_from_effect = sparkloom_is_local ? MODEL_MATRIX * sparkloom_placement : sparkloom_placement;
    mat4 clip = SCREEN_MATRIX * CANVAS_MATRIX * canvas_from_effect;
    vec4 axes = vec4(clip[0].xy, clip[1].xy);
    CallParams params = sparkloom_unpack(sparkloom_params);
    params.view = sparkloom_view(params.view, axes, clip[3].xy, 2.0 / abs(vec2(SCREEN_MATRIX[0].x, SCREEN_MATRIX[1].y)));
    ExtendedVaryings placed = sparkloom_place(params, sparkloom_attributes(INSTANCE_ID, int(VERTEX.x)), sparkloom_materials);
    // The node's modulate.
    placed.color *= vec4(converted(COLOR.rgb, WITH_HOST_LINEAR, WITH_LINEAR), COLOR.a);
    sparkloom_out_uv = placed.uv;
    sparkloom_out_color = placed.color;
    sparkloom_out_view_position = placed.view_position;
    sparkloom_out_cell_origins = placed.cell_origins;
    sparkloom_out_particle = placed.particle;
    sparkloom_out_material_0 = placed.material_0_;
    sparkloom_out_material_1 = placed.material_1_;
    sparkloom_out_material_2 = placed.material_2_;
#ifdef SPARKLOOM_EXTENDED
    sparkloom_out_texture_mask_offsets = placed.texture_mask_offsets;
    sparkloom_out_warp_dissolve_offsets = placed.warp_dissolve_offsets;
    sparkloom_out_normal = placed.normal;
    sparkloom_out_lengths_and_sign = placed.lengths_and_sign;
#endif

    sparkloom_axes = axes;
    sparkloom_winding = vec4(UV, clip[3].xy);
    VERTEX = (canvas_from_effect * vec4(placed.view_position.xy, 0.0, 1.0)).xy;
}

void fragment() {
    CallParams params = sparkloom_unpack(sparkloom_params);
    params.view = sparkloom_view(params.view, sparkloom_axes, sparkloom_winding.zw, 1.0 / SCREEN_PIXEL_SIZE);
    ExtendedVaryings given;
    given.uv = sparkloom_out_uv;
    given.color = sparkloom_out_color;
    given.view_position = sparkloom_out_view_position;
    given.cell_origins = sparkloom_out_cell_origins;
    given.particle = sparkloom_out_particle;
    given.material_0_ = sparkloom_out_material_0;
    given.material_1_ = sparkloom_out_material_1;
    given.material_2_ = sparkloom_out_material_2;
#ifdef SPARKLOOM_EXTENDED
    given.texture_mask_offsets = sparkloom_out_texture_mask_offsets;
    given.warp_dissolve_offsets = sparkloom_out_warp_dissolve_offsets;
    given.normal = sparkloom_out_normal;
    given.lengths_and_sign = sparkloom_out_lengths_and_sign;
#endif
    bool is_anticlockwise = dFdx(sparkloom_winding.x) * dFdy(sparkloom_winding.y) < dFdy(sparkloom_winding.x) * dFdx(sparkloom_winding.y);
    Painted painted = sparkloom_paint(
        params, given, is_anticlockwise,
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
        sparkloom_glow
    );
    if (painted.is_discarded) {
        discard;
    }
    vec4 color = painted.color;
#if defined(SPARKLOOM_SUBTRACT) && defined(SPARKLOOM_OFFSCREEN)
    color = vec4(-color.rgb, 0.0);
#elif defined(SPARKLOOM_SUBTRACT)
    // Godot multiplies by alpha, and takes that from the target's too.
    color = vec4(color.rgb / max(peak(color.rgb), 1e-6), peak(color.rgb));
#elif defined(SPARKLOOM_MULTIPLY) || defined(SPARKLOOM_SCREEN)
    // A screen multiplies what is left below white.
    color = vec4(WITH_SCREEN ? 1.0 - color.rgb : color.rgb, 1.0);
#ifdef SPARKLOOM_BEHIND
    // The factor that does to a middle grey of the game's what this one does in the effect's colour space.
    vec3 grey = converted(vec3(0.5), false, WITH_LINEAR);
    color.rgb = converted(grey * color.rgb, WITH_LINEAR, WITH_HOST_LINEAR) / converted(grey, WITH_LINEAR, WITH_HOST_LINEAR);
#endif
#endif
    COLOR = color;
}
#endif
#endif
