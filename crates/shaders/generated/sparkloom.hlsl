// Sparkloom's shader. Generated from its WGSL by `cargo xtask generate`. It belongs with the library of its own release.
//
// Put the draw call's defines before it, and compile `vertex_main` and `pixel_main` for shader model 5.0 or later.
// An attribute's location is its TEXCOORD index. Leave FrontCounterClockwise off.

#ifdef SPARKLOOM_LINEAR
static const bool WITH_LINEAR = true;
#else
static const bool WITH_LINEAR = false;
#endif
#ifdef SPARKLOOM_IMAGE
static const bool WITH_IMAGE = true;
#else
static const bool WITH_IMAGE = false;
#endif
#ifdef SPARKLOOM_RAW_IMAGE
static const bool WITH_RAW_IMAGE = true;
#else
static const bool WITH_RAW_IMAGE = false;
#endif
#ifdef SPARKLOOM_CELL_BLENDING
static const bool WITH_CELL_BLENDING = true;
#else
static const bool WITH_CELL_BLENDING = false;
#endif
#ifdef SPARKLOOM_DISSOLVE
static const bool WITH_DISSOLVE = true;
#else
static const bool WITH_DISSOLVE = false;
#endif
#ifdef SPARKLOOM_REMAP
static const bool WITH_REMAP = true;
#else
static const bool WITH_REMAP = false;
#endif
#ifdef SPARKLOOM_REPEAT
static const bool WITH_REPEAT = true;
#else
static const bool WITH_REPEAT = false;
#endif
#ifdef SPARKLOOM_MASK
static const bool WITH_MASK = true;
#else
static const bool WITH_MASK = false;
#endif
#ifdef SPARKLOOM_WARP
static const bool WITH_WARP = true;
#else
static const bool WITH_WARP = false;
#endif
#ifdef SPARKLOOM_DISSOLVE_MAP
static const bool WITH_DISSOLVE_MAP = true;
#else
static const bool WITH_DISSOLVE_MAP = false;
#endif
#ifdef SPARKLOOM_NORMAL_MAP
static const bool WITH_NORMAL_MAP = true;
#else
static const bool WITH_NORMAL_MAP = false;
#endif
#ifdef SPARKLOOM_CUTOFF
static const bool WITH_CUTOFF = true;
#else
static const bool WITH_CUTOFF = false;
#endif
#ifdef SPARKLOOM_OUTLINE
static const bool WITH_OUTLINE = true;
#else
static const bool WITH_OUTLINE = false;
#endif
#ifdef SPARKLOOM_LIGHTING
static const bool WITH_LIGHTING = true;
#else
static const bool WITH_LIGHTING = false;
#endif
#ifdef SPARKLOOM_RIM
static const bool WITH_RIM = true;
#else
static const bool WITH_RIM = false;
#endif
#ifdef SPARKLOOM_PERSPECTIVE
static const bool WITH_PERSPECTIVE = true;
#else
static const bool WITH_PERSPECTIVE = false;
#endif
#ifdef SPARKLOOM_SMOOTH_FOG
static const bool WITH_SMOOTH_FOG = true;
#else
static const bool WITH_SMOOTH_FOG = false;
#endif
#ifdef SPARKLOOM_EXPONENTIAL_FOG
static const bool WITH_EXPONENTIAL_FOG = true;
#else
static const bool WITH_EXPONENTIAL_FOG = false;
#endif
#ifdef SPARKLOOM_SCENE_DEPTH
static const bool WITH_SCENE_DEPTH = true;
#else
static const bool WITH_SCENE_DEPTH = false;
#endif
#ifdef SPARKLOOM_DRAWS_FRONT
static const bool WITH_DRAWS_FRONT = true;
#else
static const bool WITH_DRAWS_FRONT = false;
#endif
#ifdef SPARKLOOM_DRAWS_BACK
static const bool WITH_DRAWS_BACK = true;
#else
static const bool WITH_DRAWS_BACK = false;
#endif
#ifdef SPARKLOOM_DRAWS_SOLID
static const bool WITH_DRAWS_SOLID = true;
#else
static const bool WITH_DRAWS_SOLID = false;
#endif
#ifdef SPARKLOOM_DRAWS_TRANSLUCENT
static const bool WITH_DRAWS_TRANSLUCENT = true;
#else
static const bool WITH_DRAWS_TRANSLUCENT = false;
#endif
#ifdef SPARKLOOM_IS_OPAQUE
static const bool WITH_IS_OPAQUE = true;
#else
static const bool WITH_IS_OPAQUE = false;
#endif
#ifdef SPARKLOOM_TONE_MAP_SOFT
static const bool WITH_TONE_MAP_SOFT = true;
#else
static const bool WITH_TONE_MAP_SOFT = false;
#endif
#ifdef SPARKLOOM_TONE_MAP_FILMIC
static const bool WITH_TONE_MAP_FILMIC = true;
#else
static const bool WITH_TONE_MAP_FILMIC = false;
#endif
#ifdef SPARKLOOM_GLOWS
static const bool WITH_GLOWS = true;
#else
static const bool WITH_GLOWS = false;
#endif
#ifdef SPARKLOOM_BACKDROP
static const bool WITH_BACKDROP = true;
#else
static const bool WITH_BACKDROP = false;
#endif
#ifdef SPARKLOOM_STRIPS
static const bool WITH_STRIPS = true;
#else
static const bool WITH_STRIPS = false;
#endif
#ifdef SPARKLOOM_MESHES
static const bool WITH_MESHES = true;
#else
static const bool WITH_MESHES = false;
#endif
#ifdef SPARKLOOM_RECTANGLE
static const bool WITH_RECTANGLE = true;
#else
static const bool WITH_RECTANGLE = false;
#endif
#ifdef SPARKLOOM_IS_3D
static const bool WITH_IS_3D = true;
#else
static const bool WITH_IS_3D = false;
#endif
#ifdef SPARKLOOM_EXTENDED
static const bool WITH_EXTENDED = true;
#else
static const bool WITH_EXTENDED = false;
#endif
#ifdef SPARKLOOM_MULTIPLY
static const bool WITH_MULTIPLY = true;
#else
static const bool WITH_MULTIPLY = false;
#endif
#ifdef SPARKLOOM_SCREEN
static const bool WITH_SCREEN = true;
#else
static const bool WITH_SCREEN = false;
#endif
#ifdef SPARKLOOM_DISTORT
static const bool WITH_DISTORT = true;
#else
static const bool WITH_DISTORT = false;
#endif
#ifdef SPARKLOOM_DISTORT_ALPHA
static const bool WITH_DISTORT_ALPHA = true;
#else
static const bool WITH_DISTORT_ALPHA = false;
#endif
#ifdef SPARKLOOM_IMPORT
static const bool WITH_IMPORT = true;
#else
static const bool WITH_IMPORT = false;
#endif
#ifdef SPARKLOOM_THRESHOLD
static const bool WITH_THRESHOLD = true;
#else
static const bool WITH_THRESHOLD = false;
#endif
#ifdef SPARKLOOM_DOWNSAMPLE
static const bool WITH_DOWNSAMPLE = true;
#else
static const bool WITH_DOWNSAMPLE = false;
#endif
#ifdef SPARKLOOM_UPSAMPLE
static const bool WITH_UPSAMPLE = true;
#else
static const bool WITH_UPSAMPLE = false;
#endif
#ifdef SPARKLOOM_FINISH
static const bool WITH_FINISH = true;
#else
static const bool WITH_FINISH = false;
#endif
#ifdef SPARKLOOM_IN_PLANE
static const bool WITH_IN_PLANE = true;
#else
static const bool WITH_IN_PLANE = false;
#endif
#ifdef SPARKLOOM_HOST_LINEAR
static const bool WITH_HOST_LINEAR = true;
#else
static const bool WITH_HOST_LINEAR = false;
#endif

struct ExtensionParams {
    float4 texture_uv;
    float4 mask_uv;
    float4 warp_uv;
    float4 dissolve_uv;
    float4 is_polar;
    float2 mask_size;
    float2 warp_size;
    float2 dissolve_size;
    float2 normal_map_size;
    float2 warp_strength;
    float2 open_edges;
    float4 edge_color;
    float4 outline_color;
    float4 rim_color;
    float3 shadow_color;
    float softness;
    float3 light_direction;
    float edge_width;
    float cutoff;
    float is_alpha_from_luminance;
    float remaps_color;
    float rim_power;
    float rim_center_alpha;
    float is_flat;
    float2 padding;
};

struct FragmentParams {
    float2 cell_size;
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
    float3 axis;
    float facing;
    float2 pivot;
    float camera_offset;
    float is_aligned;
    float2 first_cell;
    float columns;
    float cell_count;
    float blends_cells;
    float is_spark;
    float2 padding;
};

struct Material {
    FragmentParams fragment;
    VertexParams vertex;
    float4 fragment_texels[3];
};

struct View {
    row_major float4x4 view_from_world;
    row_major float4x4 clip_from_view;
    row_major float4x4 view_from_clip;
    float4 fog_color;
    float2 fog_range;
    float2 size;
};

struct Axes {
    float3 x;
    int _pad1_0;
    float3 y;
    int _end_pad_0;
};

struct Corner {
    float3 view_position;
    int _pad1_0;
    float2 uv;
    float opacity;
    float v_weight;
};

struct Fragment {
    float3 view_position;
    int _pad1_0;
    float2 uv;
    float v_weight;
    int _pad3_0;
    float4 color;
    float2 cell_origin;
    float2 next_cell_origin;
    float cell_blend;
    float noise_phase;
    float erosion;
    float has_smooth_edges;
};

struct NoiseSample {
    float height;
    float light;
    float2 warped_uv;
};

struct Instance {
    float2 position : LOC0;
    float2 size : LOC1;
    float4 color : LOC2;
    uint2 rotation_intensity : LOC3;
    uint4 style_cell_erosion_drift : LOC4;
};

struct Depth {
    float z : LOC5;
    float3 direction : LOC6;
};

struct StripVertex {
    float3 position : LOC0;
    float offset : LOC1;
    float3 tangent : LOC2;
    float2 uv : LOC3;
    float4 color : LOC4;
    uint2 intensity_style : LOC5;
};

struct Varyings {
    float4 position : SV_Position;
    float3 uv : LOC0;
    float4 color : LOC1;
    float3 view_position : LOC2;
    nointerpolation float4 cell_origins : LOC3;
    nointerpolation float4 particle : LOC4;
    nointerpolation float4 material_0_ : LOC5;
    nointerpolation float4 material_1_ : LOC6;
    nointerpolation float4 material_2_ : LOC7;
};

struct Placement {
    float3 pivot;
    int _pad1_0;
    Axes axes;
    uint index;
    int _end_pad_0;
    int _end_pad_1;
    int _end_pad_2;
};

struct Pixel {
    float4 color;
    float fog;
    int _end_pad_0;
    int _end_pad_1;
    int _end_pad_2;
};

struct MeshVertex {
    float3 position;
    float inner_weight;
    float3 normal;
    int _pad3_0;
    float3 across;
    int _pad4_0;
    float2 uv;
    int _end_pad_0;
    int _end_pad_1;
};

struct MeshCorner {
    Corner corner;
    float3 normal;
    int _end_pad_0;
};

struct Extras {
    float2 texture_offset;
    float2 mask_offset;
    float2 warp_offset;
    float2 dissolve_offset;
    float3 normal;
    float distortion;
    float outline;
    int _end_pad_0;
    int _end_pad_1;
    int _end_pad_2;
};

struct Lookup {
    float2 tiling;
    float2 wrap;
    float is_polar;
    int _pad3_0;
    float2 offset;
    float2 step_;
};

struct Footprint {
    float2 uv_across;
    float2 uv_down;
    float2 uv_step;
    float offset_per_u;
    int _pad4_0;
    Lookup texture_;
    Lookup mask;
    Lookup warp;
    Lookup dissolve;
};

struct Layers {
    float4 texel;
    float resistance;
    int _pad2_0;
    float2 coordinate;
};

struct Rectangle {
    float2 origin;
    float2 size;
    float is_nearest;
    int _end_pad_0;
};

struct InstanceData {
    float4 texture_mask_offsets : LOC7;
    float4 warp_dissolve_offsets : LOC8;
    float4 distortion_outline_inner : LOC9;
    float4 orientation : LOC10;
};

struct ModelVertex {
    float4 position_inner_weight : LOC11;
    float3 normal : LOC12;
    float3 across : LOC13;
    float2 uv : LOC14;
    float4 color : LOC15;
};

struct StripData {
    float4 texture_mask_offsets : LOC7;
    float4 warp_dissolve_offsets : LOC8;
    float2 distortion_outline : LOC9;
    float3 erosion_phase_cell : LOC10;
};

struct ExtendedVaryings {
    float4 position : SV_Position;
    float3 uv : LOC0;
    float4 color : LOC1;
    float3 view_position : LOC2;
    nointerpolation float4 cell_origins : LOC3;
    float4 particle : LOC4;
    nointerpolation float4 material_0_ : LOC5;
    nointerpolation float4 material_1_ : LOC6;
    nointerpolation float4 material_2_ : LOC7;
    float4 texture_mask_offsets : LOC8;
    float4 warp_dissolve_offsets : LOC9;
    float3 normal : LOC10;
    float4 lengths_and_sign : LOC11;
};

struct ExtendedFragment {
    Fragment fragment;
    FragmentParams params;
    Extras extras;
    bool is_drawn;
    int _end_pad_0;
    int _end_pad_1;
    int _end_pad_2;
};

struct Lighting {
    float3 background;
    float exposure;
    float threshold;
    float strength;
    int _end_pad_0;
    int _end_pad_1;
};

struct CallParams {
    View view;
    ExtensionParams extension;
    float4 tint;
    float4 rectangle;
    float exposure;
    float threshold;
    float strength;
    float upsample_share;
};

struct Painted {
    float4 color;
    bool is_discarded;
    int _end_pad_0;
    int _end_pad_1;
    int _end_pad_2;
};

struct Attributes {
    float4 across;
    float4 color;
    float4 distortion_outline;
    float4 distortion_outline_inner;
    float4 erosion_phase_cell;
    float4 instance_color;
    float4 intensity_style;
    float4 normal;
    float4 orientation;
    float4 position_inner_weight;
    float4 position_offset;
    float4 position_size;
    float4 rotation_intensity;
    float4 style_cell_erosion_drift;
    float4 tangent;
    float4 texture_mask_offsets;
    float4 uv;
    float4 warp_dissolve_offsets;
    float4 z_direction;
};

static const float SOURCE_IMAGE = -1.0;
static const float SOURCE_RAW_IMAGE = -2.0;
static const float NO_RAMP = -1.0;
static const float RAMP_WIDTH = 256.0;
static const float BUILTIN_SIDE = 256.0;
static const float NOISE_CELLS = 8.0;
static const float NOISE_SIDE = 256.0;
static const float SPRITE_SOFTNESS = 0.15;
static const float SMOKE_SOFTNESS = 0.5;
static const float MIN_SPARK_PIXELS = 2.5;
static const float MIN_STRIP_PIXELS = 2.0;
static const float WRAP_REPEAT = 1.0;
static const float WRAP_CLEAR = 2.0;
static const float CUTOFF_SLACK = 0.001;
static const float CRISP = 0.0001;
static const float EDGE_GROWTH = 4.0;
static const float FACING_VELOCITY = 1.0;
static const float FACING_AXIS = 2.0;
static const float FACING_FLAT = 3.0;
static const float FACING_CROSS = 4.0;
static const float3 LUMINANCE = float3(0.2126, 0.7152, 0.0722);

float3 to_linear(float3 color)
{
    return ((color <= (0.04045).xxx) ? (color / (12.92).xxx) : pow(((color + (0.055).xxx) / (1.055).xxx), (2.4).xxx));
}

float3 to_srgb(float3 light)
{
    return ((light <= (0.0031308).xxx) ? (light * 12.92) : ((1.055 * pow(light, (0.41666666).xxx)) - (0.055).xxx));
}

float3 to_blended(float3 color_1)
{
    const float3 _e1 = to_linear(color_1);
    return (WITH_LINEAR ? _e1 : color_1);
}

float peak(float3 color_2)
{
    return max(color_2.x, max(color_2.y, color_2.z));
}

float mean(float3 color_3)
{
    return dot(color_3, (0.33333334).xxx);
}

FragmentParams unpack_fragment_params(float4 texel_0_, float4 texel_1_, float4 texel_2_)
{
    FragmentParams out_ = (FragmentParams)0;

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
    const FragmentParams fragmentparams = _e26;
    return fragmentparams;
}

VertexParams unpack_vertex_params(float4 texel_0_1, float4 texel_1_1, float4 texel_2_1, float4 texel_3_)
{
    VertexParams out_1 = (VertexParams)0;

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
    const VertexParams vertexparams = _e27;
    return vertexparams;
}

uint naga_mod(uint lhs, uint rhs) {
    return lhs % (rhs == 0u ? 1u : rhs);
}

uint naga_div(uint lhs, uint rhs) {
    return lhs / (rhs == 0u ? 1u : rhs);
}

typedef float4 ret_Constructarray3_float4_[3];
ret_Constructarray3_float4_ Constructarray3_float4_(float4 arg0, float4 arg1, float4 arg2) {
    float4 ret[3] = { arg0, arg1, arg2 };
    return ret;
}

Material ConstructMaterial(FragmentParams arg0, VertexParams arg1, float4 arg2[3]) {
    Material ret = (Material)0;
    ret.fragment = arg0;
    ret.vertex = arg1;
    ret.fragment_texels = arg2;
    return ret;
}

Material load_material(Texture2D<float4> table, uint index)
{
    uint2 first = uint2((naga_mod(index, 32u) * 7u), naga_div(index, 32u));
    float4 texel_0_2 = table.Load(int3((first + uint2(0u, 0u)), int(0)));
    float4 texel_1_2 = table.Load(int3((first + uint2(1u, 0u)), int(0)));
    float4 texel_2_2 = table.Load(int3((first + uint2(2u, 0u)), int(0)));
    float4 texel_3_1 = table.Load(int3((first + uint2(3u, 0u)), int(0)));
    float4 texel_4_ = table.Load(int3((first + uint2(4u, 0u)), int(0)));
    float4 texel_5_ = table.Load(int3((first + uint2(5u, 0u)), int(0)));
    float4 texel_6_ = table.Load(int3((first + uint2(6u, 0u)), int(0)));
    const FragmentParams _e51 = unpack_fragment_params(texel_0_2, texel_1_2, texel_2_2);
    const VertexParams _e52 = unpack_vertex_params(texel_3_1, texel_4_, texel_5_, texel_6_);
    const Material material_13 = ConstructMaterial(_e51, _e52, Constructarray3_float4_(texel_0_2, texel_1_2, texel_2_2));
    return material_13;
}

float3 point_to_view(View view, float3 point_)
{
    return mul(float4(point_, 1.0), view.view_from_world).xyz;
}

float3 direction_to_view(View view_1, float3 direction)
{
    return mul(float4(direction, 0.0), view_1.view_from_world).xyz;
}

float2 to_ndc(View view_2, float3 view_position)
{
    float4 clip_ = mul(float4(view_position, 1.0), view_2.clip_from_view);
    return (clip_.xy / (clip_.w).xx);
}

float2 picture_uv(float2 ndc)
{
    return ((ndc * float2(0.5, -0.5)) + (0.5).xx);
}

float pixel_size(View view_3, float3 view_position_1)
{
    float2 zoom = float2(length((view_3.clip_from_view[0].xy * view_3.size)), length((view_3.clip_from_view[1].xy * view_3.size)));
    return ((2.0 * abs(mul(float4(view_position_1, 1.0), view_3.clip_from_view).w)) / min(zoom.x, zoom.y));
}

float projection_handedness(View view_4)
{
    float2 x = (view_4.clip_from_view[0].xy * view_4.size);
    float2 y = (view_4.clip_from_view[1].xy * view_4.size);
    return sign(((x.x * y.y) - (x.y * y.x)));
}

float fog_amount(View view_5, float3 view_position_2)
{
    if (WITH_SMOOTH_FOG) {
        return smoothstep(view_5.fog_range.x, view_5.fog_range.y, -(view_position_2.z));
    }
    if (WITH_EXPONENTIAL_FOG) {
        float thickness = (view_5.fog_range.x * view_position_2.z);
        return (1.0 - exp((-(thickness) * thickness)));
    }
    float depth_2 = ((length(view_position_2) - view_5.fog_range.x) / max((view_5.fog_range.y - view_5.fog_range.x), 1e-6));
    return (WITH_PERSPECTIVE ? (saturate(depth_2) * view_5.fog_color.w) : 0.0);
}

float3 normalize_or(float3 vector_, float3 fallback)
{
    float square = dot(vector_, vector_);
    return ((square > 1e-12) ? (vector_ * rsqrt(square)) : fallback);
}

float3 toward_eye(float3 view_position_3)
{
    float3 ahead = float3(0.0, 0.0, 1.0);
    const float3 _e6 = normalize_or(-(view_position_3), ahead);
    return (WITH_PERSPECTIVE ? _e6 : ahead);
}

float3 in_plane(View view_6, float3 wanted, float3 normal)
{
    const float3 _e7 = direction_to_view(view_6, float3(0.0, 1.0, 0.0));
    const float3 _e13 = direction_to_view(view_6, float3(1.0, 0.0, 0.0));
    const float3 _e14 = normalize_or(cross(_e7, normal), _e13);
    const float3 _e18 = normalize_or((wanted - (normal * dot(wanted, normal))), _e14);
    return _e18;
}

Axes ConstructAxes(float3 arg0, float3 arg1) {
    Axes ret = (Axes)0;
    ret.x = arg0;
    ret.y = arg1;
    return ret;
}

Axes billboard_axes(View view_7, VertexParams params, float3 pivot, float3 direction_1, float2 size, bool is_second)
{
    const float3 _e6 = toward_eye(pivot);
    bool is_aligned = (params.is_aligned > 0.5);
    const float3 _e14 = direction_to_view(view_7, float3(1.0, 0.0, 0.0));
    if ((params.facing == FACING_VELOCITY)) {
        float3 side = cross(_e6, direction_1);
        const float3 _e23 = normalize_or(side, float3(0.0, 1.0, 0.0));
        float missing = max((min(abs((size.y / size.x)), 1.0) - length(side)), 0.0);
        const Axes axes_3 = ConstructAxes((direction_1 + ((cross(_e23, _e6) * missing) * params.is_spark)), _e23);
        return axes_3;
    }
    if ((params.facing == FACING_AXIS)) {
        const float3 _e48 = normalize_or(cross(direction_1, _e6), float3(1.0, 0.0, 0.0));
        const Axes axes_4 = ConstructAxes(_e48, direction_1);
        return axes_4;
    }
    if ((params.facing == FACING_FLAT)) {
        const float3 _e54 = direction_to_view(view_7, params.axis);
        const float3 _e55 = normalize_or(_e54, direction_1);
        float3 normal_2 = (is_aligned ? _e55 : direction_1);
        const float3 _e58 = in_plane(view_7, (is_aligned ? direction_1 : _e14), normal_2);
        const Axes axes_5 = ConstructAxes(_e58, cross(normal_2, _e58));
        return axes_5;
    }
    if ((params.facing == FACING_CROSS)) {
        const float3 _e64 = in_plane(view_7, _e14, direction_1);
        const Axes axes_6 = ConstructAxes((is_second ? cross(_e64, direction_1) : _e64), direction_1);
        return axes_6;
    }
    float3 onward = float3(((direction_1.xy * _e6.z) - (_e6.xy * direction_1.z)), 0.0);
    const float3 _e84 = normalize_or((is_aligned ? onward : (0.0).xxx), float3(1.0, 0.0, 0.0));
    const Axes axes_7 = ConstructAxes(_e84, float3(-(_e84.y), _e84.x, 0.0));
    return axes_7;
}

float3 offset_toward_eye(float3 corner, float3 pivot_1, float offset)
{
    if (WITH_PERSPECTIVE) {
        return (corner * max((1.0 - (offset / max(-(pivot_1.z), 1e-6))), 0.1));
    }
    return (corner + float3(0.0, 0.0, offset));
}

Corner ConstructCorner(float3 arg0, float2 arg1, float arg2, float arg3) {
    Corner ret = (Corner)0;
    ret.view_position = arg0;
    ret.uv = arg1;
    ret.opacity = arg2;
    ret.v_weight = arg3;
    return ret;
}

Corner quad_corner(VertexParams params_1, uint index_1, float3 pivot_2, Axes axes, float2 own_size, float angle, float pixel)
{
    float thickening = max((((MIN_SPARK_PIXELS * pixel) * params_1.is_spark) / max(abs(own_size.y), 1e-12)), 1.0);
    float2 size_4 = (own_size * float2(1.0, thickening));
    float2 margin_2 = (((0.5 * pixel)).xx / max(abs(size_4), (1e-12).xx));
    float2 share = lerp(-(margin_2), ((1.0).xx + margin_2), float2(float((index_1 & 1u)), float(((index_1 >> 1u) & 1u))));
    float2 local_10 = ((share - params_1.pivot) * size_4);
    float2 turned = ((local_10 * cos(angle)) + (float2(-(local_10.y), local_10.x) * sin(angle)));
    const float3 _e64 = offset_toward_eye(((pivot_2 + (axes.x * turned.x)) + (axes.y * turned.y)), pivot_2, params_1.camera_offset);
    const Corner corner_4 = ConstructCorner(_e64, float2(share.x, (1.0 - share.y)), (1.0 / thickening), 1.0);
    return corner_4;
}

Corner strip_corner(VertexParams params_2, float3 center_, float3 tangent, float offset_1, float2 uv, float pixel_1)
{
    const float3 _e6 = toward_eye(center_);
    const float3 _e10 = normalize_or(cross(_e6, tangent), (0.0).xxx);
    float wanted_1 = abs(offset_1);
    float half_width = max(wanted_1, (pixel_1 * 1.0));
    float which = ((wanted_1 > 0.0) ? sign(offset_1) : sign((0.5 - uv.y)));
    const float3 _e27 = offset_toward_eye((center_ + ((_e10 * which) * half_width)), center_, params_2.camera_offset);
    const Corner corner_5 = ConstructCorner(_e27, uv, ((wanted_1 < half_width) ? (wanted_1 / half_width) : 1.0), half_width);
    return corner_5;
}

uint naga_f2u32(float value) {
    return uint(clamp(value, 0.0, 4294967000.0));
}

float2 cell_origin(VertexParams params_3, float2 cell_size, uint index_2)
{
    uint columns = naga_f2u32(params_3.columns);
    uint cell_2 = naga_mod(index_2, naga_f2u32(params_3.cell_count));
    return (params_3.first_cell + (float2(float(naga_mod(cell_2, columns)), float(naga_div(cell_2, columns))) * cell_size));
}

float2 uv_per_pixel(float2 uv_1)
{
    float2 across = ddx(uv_1);
    float2 down = ddy(uv_1);
    return max(sqrt(((across * across) + (down * down))), (1e-6).xx);
}

float mip_level(float2 texels)
{
    float sharpened = max(min(texels.x, texels.y), (0.35 * max(texels.x, texels.y)));
    return max((log2(max(sharpened, 1e-6)) - 0.3), 0.0);
}

float cell_mip_level(float2 cell_size_1, float2 uv_step, float is_nearest)
{
    float last = max((floor(log2(min(cell_size_1.x, cell_size_1.y))) - 1.0), 0.0);
    const float _e13 = mip_level((uv_step * cell_size_1));
    return (min(_e13, last) * (1.0 - is_nearest));
}

float2 clamped_uv(float2 texel, float block, uint2 size_1)
{
    return (min(texel, (float2(size_1) - ((0.5 * block)).xx)) / float2(size_1));
}

float2 cell_texel(float2 origin, float2 cell_size_2, float2 uv_2, float block_1, float is_nearest_1)
{
    float2 low = ((ceil(((origin / (block_1).xx) - (0.001).xx)) + (0.5).xx) * block_1);
    float2 high = max(((floor((((origin + cell_size_2) / (block_1).xx) + (0.001).xx)) - (0.5).xx) * block_1), low);
    float2 wanted_2 = (origin + (uv_2 * cell_size_2));
    return clamp(((is_nearest_1 > 0.5) ? (floor(wanted_2) + (0.5).xx) : wanted_2), low, high);
}

uint2 naga_div(uint2 lhs, uint2 rhs) {
    return lhs / (rhs == 0u ? 1u : rhs);
}

uint2 NagaDimensions2D(Texture2D<float4> tex)
{
    uint4 ret;
    tex.GetDimensions(0, ret.x, ret.y, ret.z);
    return ret.xy;
}

float4 sample_cell(FragmentParams params_4, float2 origin_1, float2 uv_3, float level, Texture2D<float4> image, Texture2D<float4> raw_image, Texture2D<float4> builtins, SamplerState linear_sampler)
{
    bool local = (bool)0;
    bool local_1 = (bool)0;

    float block_2 = exp2(ceil(level));
    const float2 _e12 = cell_texel(origin_1, params_4.cell_size, uv_3, block_2, params_4.is_nearest);
    if (WITH_IMAGE) {
        local = (params_4.texture_source == SOURCE_IMAGE);
    } else {
        local = false;
    }
    bool _e20 = local;
    if (_e20) {
        const float2 _e22 = clamped_uv(_e12, block_2, NagaDimensions2D(image));
        float4 _e23 = image.SampleLevel(linear_sampler, _e22, level);
        return _e23;
    }
    if (WITH_RAW_IMAGE) {
        local_1 = (params_4.texture_source == SOURCE_RAW_IMAGE);
    } else {
        local_1 = false;
    }
    bool _e31 = local_1;
    if (_e31) {
        const float2 _e33 = clamped_uv(_e12, block_2, NagaDimensions2D(raw_image));
        float4 _e34 = raw_image.SampleLevel(linear_sampler, _e33, level);
        return _e34;
    }
    uint2 grid = naga_div(NagaDimensions2D(builtins), (256u).xx);
    uint2 tile = uint2(naga_mod(naga_f2u32(params_4.texture_source), grid.x), naga_div(naga_f2u32(params_4.texture_source), grid.x));
    const float2 _e51 = clamped_uv(_e12, block_2, (256u).xx);
    float2 builtin_uv = ((float2(tile) + _e51) / float2(grid));
    float4 _e55 = builtins.SampleLevel(linear_sampler, builtin_uv, level);
    return _e55;
}

NoiseSample ConstructNoiseSample(float arg0, float arg1, float2 arg2) {
    NoiseSample ret = (NoiseSample)0;
    ret.height = arg0;
    ret.light = arg1;
    ret.warped_uv = arg2;
    return ret;
}

NoiseSample sample_noise(Fragment in_, FragmentParams params_5, float2 uv_step_1, Texture2D<float4> noise_, SamplerState linear_sampler_1)
{
    const float _e9 = mip_level(((uv_step_1 * params_5.grain) * 32.0));
    float2 position = (in_.uv * params_5.grain);
    float2 coarse_uv = (((position * 0.6) + (in_.noise_phase * float2(-0.25, 0.75))) / (8.0).xx);
    float4 _e24 = noise_.SampleLevel(linear_sampler_1, coarse_uv, _e9);
    float2 warp_6 = ((_e24.zw - (0.5).xx) * params_5.is_smoke);
    float2 noise_uv = (((position + (warp_6 * 0.5)) + (in_.noise_phase * float2(0.125, 1.0))) / (8.0).xx);
    float4 texel_12 = noise_.SampleLevel(linear_sampler_1, noise_uv, _e9);
    float2 freedom = saturate(((4.0 * in_.uv) * ((1.0).xx - in_.uv)));
    const NoiseSample noisesample = ConstructNoiseSample(texel_12.x, texel_12.y, (in_.uv + ((warp_6 * freedom) * min((0.4 / params_5.grain), 0.2))));
    return noisesample;
}

float noise_resistance(float4 texel_1, NoiseSample noise_1)
{
    return lerp(noise_1.height, texel_1.w, 0.4);
}

float remaining(float resistance, float erosion, float softness)
{
    return saturate((((resistance - (erosion * (1.0 + softness))) / softness) + 1.0));
}

float4 smoke_lit(float4 texel_2, NoiseSample noise_2, float is_smoke)
{
    return float4((texel_2.xyz * lerp(1.0, (0.78 + (0.22 * noise_2.light)), is_smoke)), texel_2.w);
}

float4 dissolve(float4 texel_3, NoiseSample noise_3, float erosion_1, float is_smoke_1)
{
    float softness_1 = lerp(SPRITE_SOFTNESS, SMOKE_SOFTNESS, is_smoke_1);
    const float4 _e7 = smoke_lit(texel_3, noise_3, is_smoke_1);
    const float _e8 = noise_resistance(texel_3, noise_3);
    const float _e9 = remaining(_e8, erosion_1, softness_1);
    return (_e7 * _e9);
}

float4 ramp_at(float density, float row, Texture2D<float4> ramps)
{
    float4 _e12 = ramps.Load(int3(uint2(naga_f2u32(((saturate(density) * 255.0) + 0.5)), naga_f2u32(row)), int(0)));
    return _e12;
}

float4 remap(float4 texel_4, float row_1, Texture2D<float4> ramps_1)
{
    const float _e4 = mean(texel_4.xyz);
    const float4 _e5 = ramp_at(_e4, row_1, ramps_1);
    return float4((_e5.xyz * texel_4.w), texel_4.w);
}

float4 sample_surface(Fragment in_1, FragmentParams params_6, float2 uv_step_2, Texture2D<float4> image_1, Texture2D<float4> raw_image_1, Texture2D<float4> builtins_1, Texture2D<float4> noise_4, Texture2D<float4> ramps_2, SamplerState linear_sampler_2)
{
    NoiseSample noise_sample = (NoiseSample)0;
    float4 texel_5 = (float4)0;
    bool local_2 = (bool)0;

    noise_sample = ConstructNoiseSample(0.0, 0.0, in_1.uv);
    if (WITH_DISSOLVE) {
        const NoiseSample _e15 = sample_noise(in_1, params_6, uv_step_2, noise_4, linear_sampler_2);
        noise_sample = _e15;
    }
    float2 uv_18 = noise_sample.warped_uv;
    const float _e20 = cell_mip_level(params_6.cell_size, uv_step_2, params_6.is_nearest);
    const float4 _e22 = sample_cell(params_6, in_1.cell_origin, uv_18, _e20, image_1, raw_image_1, builtins_1, linear_sampler_2);
    texel_5 = _e22;
    if (WITH_CELL_BLENDING) {
        const float4 _e26 = sample_cell(params_6, in_1.next_cell_origin, uv_18, _e20, image_1, raw_image_1, builtins_1, linear_sampler_2);
        float4 _e27 = texel_5;
        texel_5 = lerp(_e27, _e26, in_1.cell_blend);
    }
    if (WITH_DISSOLVE) {
        float4 _e31 = texel_5;
        NoiseSample _e32 = noise_sample;
        const float4 _e35 = dissolve(_e31, _e32, in_1.erosion, params_6.is_smoke);
        texel_5 = _e35;
    }
    if (WITH_REMAP) {
        local_2 = (params_6.ramp_row != NO_RAMP);
    } else {
        local_2 = false;
    }
    bool _e43 = local_2;
    if (_e43) {
        float4 _e44 = texel_5;
        const float4 _e46 = remap(_e44, params_6.ramp_row, ramps_2);
        texel_5 = _e46;
    }
    float4 _e47 = texel_5;
    return _e47;
}

float edge_coverage(float2 uv_4, float2 uv_step_3, float2 weights)
{
    float2 covered = lerp((1.0).xx, ((saturate(((uv_4 / uv_step_3) + (0.5).xx)) + saturate(((((1.0).xx - uv_4) / uv_step_3) + (0.5).xx))) - (1.0).xx), weights);
    return (covered.x * covered.y);
}

uint2 naga_f2u32(float2 value) {
    return uint2(clamp(value, 0.0, 4294967000.0));
}

float depth_fade(View view_8, float3 view_position_4, float soft_distance, Texture2D<float4> scene_depth)
{
    const float2 _e4 = to_ndc(view_8, view_position_4);
    float2 size_5 = float2(NagaDimensions2D(scene_depth));
    const float2 _e7 = picture_uv(_e4);
    float2 pixel_5 = clamp((_e7 * size_5), (0.0).xx, (size_5 - (1.0).xx));
    float4 _e18 = scene_depth.Load(int3(naga_f2u32(pixel_5), int(0)));
    float4 scene = mul(float4(_e4, _e18.x, 1.0), view_8.view_from_clip);
    float gap = (view_position_4.z - (scene.z / max(scene.w, 1e-12)));
    float hard = float((gap >= (-0.001 * abs(view_position_4.z))));
    return ((soft_distance > 0.0) ? saturate((gap / soft_distance)) : hard);
}

float3 tinted(Fragment in_2, FragmentParams params_7, float4 surface)
{
    float4 texel_6 = (float4)0;

    texel_6 = surface;
    if (WITH_LINEAR) {
        float _e6 = texel_6.w;
        float4 _e7 = texel_6;
        const float _e9 = peak(_e7.xyz);
        float scale = max(max(_e6, _e9), 1e-6);
        float4 _e13 = texel_6;
        const float3 _e17 = to_linear((_e13.xyz / (scale).xxx));
        float _e20 = texel_6.w;
        texel_6 = float4((_e17 * scale), _e20);
    }
    float4 _e22 = texel_6;
    float3 color_12 = (_e22.xyz * in_2.color.xyz);
    float _e31 = texel_6.w;
    float _e34 = texel_6.w;
    float gain = (((params_7.gain - 1.0) * _e31) * _e34);
    const float _e39 = peak(color_12);
    return min(((color_12 * (1.0 + gain)) + (((0.25 * _e39) * max(gain, 0.0))).xxx), (2048.0).xxx);
}

float particle_opacity(Fragment in_3, FragmentParams params_8, float coverage)
{
    float opacity = (float)0;
    bool local_3 = (bool)0;

    opacity = (in_3.color.w * lerp(1.0, coverage, in_3.has_smooth_edges));
    if (WITH_PERSPECTIVE) {
        local_3 = (params_8.near_fade_distance > 0.0);
    } else {
        local_3 = false;
    }
    bool _e17 = local_3;
    if (_e17) {
        float _e18 = opacity;
        opacity = (_e18 * saturate((-(in_3.view_position.z) / params_8.near_fade_distance)));
    }
    float _e26 = opacity;
    return _e26;
}

float4 shade(Fragment in_4, FragmentParams params_9, float4 surface_1, float2 uv_step_4, float fade)
{
    const float _e8 = edge_coverage(in_4.uv, uv_step_4, (1.0).xx);
    const float _e9 = particle_opacity(in_4, params_9, _e8);
    const float3 _e10 = tinted(in_4, params_9, surface_1);
    return (float4(_e10, (surface_1.w * params_9.covers)) * (_e9 * fade));
}

float4 output_over(float4 color_4, float fog, float3 fog_color)
{
    return float4(lerp(color_4.xyz, (fog_color * color_4.w), fog), color_4.w);
}

float4 output_multiply(float4 color_5, float fog_1)
{
    float4 fogged = (color_5 * (1.0 - fog_1));
    float3 factor = saturate(((fogged.xyz + (1.0).xxx) - (fogged.w).xxx));
    const float _e13 = mean(factor);
    return float4(factor, (1.0 - _e13));
}

float4 output_screen(float4 color_6, float fog_2)
{
    float3 light_3 = (saturate(color_6.xyz) * (1.0 - fog_2));
    const float _e7 = mean(light_3);
    return float4(light_3, _e7);
}

Varyings ConstructVaryings(float4 arg0, float3 arg1, float4 arg2, float3 arg3, float4 arg4, float4 arg5, float4 arg6, float4 arg7, float4 arg8) {
    Varyings ret = (Varyings)0;
    ret.position = arg0;
    ret.uv = arg1;
    ret.color = arg2;
    ret.view_position = arg3;
    ret.cell_origins = arg4;
    ret.particle = arg5;
    ret.material_0_ = arg6;
    ret.material_1_ = arg7;
    ret.material_2_ = arg8;
    return ret;
}

Varyings pack_varyings(View view_9, Fragment in_5, Material material)
{
    const Varyings varyings_2 = ConstructVaryings(mul(float4(in_5.view_position, 1.0), view_9.clip_from_view), float3(in_5.uv.x, (in_5.uv.y * in_5.v_weight), in_5.v_weight), in_5.color, in_5.view_position, float4(in_5.cell_origin, in_5.next_cell_origin), float4(in_5.cell_blend, in_5.noise_phase, in_5.erosion, in_5.has_smooth_edges), material.fragment_texels[0], material.fragment_texels[1], material.fragment_texels[2]);
    return varyings_2;
}

Fragment unpack_fragment(Varyings in_6)
{
    Fragment out_2 = (Fragment)0;

    out_2.view_position = in_6.view_position;
    out_2.uv = float2(in_6.uv.x, (in_6.uv.y / max(in_6.uv.z, 1e-12)));
    out_2.color = in_6.color;
    out_2.cell_origin = in_6.cell_origins.xy;
    out_2.next_cell_origin = in_6.cell_origins.zw;
    out_2.cell_blend = in_6.particle.x;
    out_2.noise_phase = in_6.particle.y;
    out_2.erosion = in_6.particle.z;
    out_2.has_smooth_edges = in_6.particle.w;
    Fragment _e35 = out_2;
    const Fragment fragment_1 = _e35;
    return fragment_1;
}

float smoothed_pixel(View view_10, Material material_1, float3 view_position_5)
{
    const float _e7 = pixel_size(view_10, view_position_5);
    return ((1.0 - material_1.fragment.is_nearest) * _e7);
}

Fragment corner_fragment(Corner corner_1, float4 color_7, uint intensity)
{
    Fragment out_3 = (Fragment)0;

    out_3.view_position = corner_1.view_position;
    out_3.uv = corner_1.uv;
    out_3.v_weight = corner_1.v_weight;
    const float3 _e12 = to_blended(color_7.xyz);
    out_3.color = float4(((_e12 * float(intensity)) / (256.0).xxx), (color_7.w * corner_1.opacity));
    Fragment _e22 = out_3;
    const Fragment fragment_2 = _e22;
    return fragment_2;
}

float rotation_of(Instance quad)
{
    return (float(quad.rotation_intensity.x) * 9.58738e-5);
}

Fragment with_cell(Fragment in_7, Material material_2, uint cell)
{
    Fragment out_4 = (Fragment)0;

    out_4 = in_7;
    const float2 _e10 = cell_origin(material_2.vertex, material_2.fragment.cell_size, (cell >> 8u));
    out_4.cell_origin = _e10;
    const float2 _e19 = cell_origin(material_2.vertex, material_2.fragment.cell_size, ((cell >> 8u) + 1u));
    out_4.next_cell_origin = _e19;
    out_4.cell_blend = ((float((cell & 255u)) / 256.0) * material_2.vertex.blends_cells);
    Fragment _e29 = out_4;
    const Fragment fragment_3 = _e29;
    return fragment_3;
}

Fragment instance_fragment(Corner corner_2, Instance quad_1, Material material_3)
{
    Fragment out_5 = (Fragment)0;

    const Fragment _e6 = corner_fragment(corner_2, quad_1.color, quad_1.rotation_intensity.y);
    const Fragment _e9 = with_cell(_e6, material_3, quad_1.style_cell_erosion_drift.y);
    out_5 = _e9;
    out_5.erosion = (float(quad_1.style_cell_erosion_drift.z) / 65535.0);
    out_5.noise_phase = (float(quad_1.style_cell_erosion_drift.w) / 1024.0);
    out_5.has_smooth_edges = (1.0 - material_3.fragment.is_nearest);
    Fragment _e28 = out_5;
    const Fragment fragment_4 = _e28;
    return fragment_4;
}

Placement ConstructPlacement(float3 arg0, Axes arg1, uint arg2) {
    Placement ret = (Placement)0;
    ret.pivot = arg0;
    ret.axes = arg1;
    ret.index = arg2;
    return ret;
}

Placement placement_2d(View view_11, uint index_3, Instance quad_2)
{
    Axes axes_8 = ConstructAxes(view_11.view_from_world[0].xyz, view_11.view_from_world[1].xyz);
    const float3 _e13 = point_to_view(view_11, float3(quad_2.position, 0.0));
    const Placement placement_1 = ConstructPlacement(_e13, axes_8, index_3);
    return placement_1;
}

Placement placement_3d(View view_12, uint index_4, Instance quad_3, Depth depth, Material material_4)
{
    bool local_4 = (bool)0;

    const float3 _e8 = point_to_view(view_12, float3(quad_3.position, depth.z));
    bool is_second_1 = (index_4 >= 4u);
    const float3 _e13 = direction_to_view(view_12, depth.direction);
    const Axes _e15 = billboard_axes(view_12, material_4.vertex, _e8, _e13, quad_3.size, is_second_1);
    if (is_second_1) {
        local_4 = (material_4.vertex.facing != FACING_CROSS);
    } else {
        local_4 = false;
    }
    bool is_unused = local_4;
    const Placement placement_2 = ConstructPlacement(_e8, _e15, (is_unused ? 0u : index_4));
    return placement_2;
}

Fragment quad_fragment(View view_13, Placement at, Instance quad_4, Material material_5)
{
    const float _e5 = smoothed_pixel(view_13, material_5, at.pivot);
    const float _e11 = rotation_of(quad_4);
    const Corner _e12 = quad_corner(material_5.vertex, at.index, at.pivot, at.axes, quad_4.size, _e11, _e5);
    const Fragment _e13 = instance_fragment(_e12, quad_4, material_5);
    const Fragment fragment_5 = _e13;
    return fragment_5;
}

Varyings plain_quad(View view_14, Placement at_1, Instance quad_5, Material material_6)
{
    const Fragment _e4 = quad_fragment(view_14, at_1, quad_5, material_6);
    const Varyings _e5 = pack_varyings(view_14, _e4, material_6);
    const Varyings varyings_3 = _e5;
    return varyings_3;
}

Varyings plain_strip(View view_15, StripVertex vertex, Material material_7)
{
    Fragment out_6 = (Fragment)0;

    const float3 _e4 = point_to_view(view_15, vertex.position);
    const float3 _e6 = direction_to_view(view_15, vertex.tangent);
    const float _e10 = smoothed_pixel(view_15, material_7, _e4);
    const Corner _e11 = strip_corner(material_7.vertex, _e4, _e6, vertex.offset, vertex.uv, _e10);
    const Fragment _e15 = corner_fragment(_e11, vertex.color, vertex.intensity_style.x);
    out_6 = _e15;
    out_6.cell_origin = material_7.vertex.first_cell;
    Fragment _e20 = out_6;
    const Varyings _e21 = pack_varyings(view_15, _e20, material_7);
    const Varyings varyings_4 = _e21;
    return varyings_4;
}

float scene_fade(View view_16, Fragment in_8, FragmentParams params_10, Texture2D<float4> scene_depth_1)
{
    if (WITH_SCENE_DEPTH) {
        const float _e7 = depth_fade(view_16, in_8.view_position, params_10.soft_distance, scene_depth_1);
        return _e7;
    }
    return 1.0;
}

Pixel ConstructPixel(float4 arg0, float arg1) {
    Pixel ret = (Pixel)0;
    ret.color = arg0;
    ret.fog = arg1;
    return ret;
}

Pixel shade_pixel(View view_17, Varyings varyings, Texture2D<float4> image_2, Texture2D<float4> raw_image_2, Texture2D<float4> builtins_2, Texture2D<float4> noise_5, Texture2D<float4> ramps_3, Texture2D<float4> scene_depth_2, SamplerState linear_sampler_3)
{
    const Fragment _e9 = unpack_fragment(varyings);
    const FragmentParams _e13 = unpack_fragment_params(varyings.material_0_, varyings.material_1_, varyings.material_2_);
    const float2 _e15 = uv_per_pixel(_e9.uv);
    const float4 _e16 = sample_surface(_e9, _e13, _e15, image_2, raw_image_2, builtins_2, noise_5, ramps_3, linear_sampler_3);
    const float _e17 = scene_fade(view_17, _e9, _e13, scene_depth_2);
    const float4 _e18 = shade(_e9, _e13, _e16, _e15, _e17);
    const float _e20 = fog_amount(view_17, _e9.view_position);
    const Pixel pixel_6 = ConstructPixel(_e18, (_e20 * _e13.is_fogged));
    return pixel_6;
}

float3 rotate(float4 quaternion, float3 vector_1)
{
    return (vector_1 + (2.0 * cross(quaternion.xyz, (cross(quaternion.xyz, vector_1) + (quaternion.w * vector_1)))));
}

Axes oriented(Axes axes_1, float4 orientation)
{
    float3x3 basis = float3x3(axes_1.x, axes_1.y, cross(axes_1.x, axes_1.y));
    const float3 _e12 = rotate(orientation, float3(1.0, 0.0, 0.0));
    const float3 _e18 = rotate(orientation, float3(0.0, 1.0, 0.0));
    const Axes axes_9 = ConstructAxes(mul(_e12, basis), mul(_e18, basis));
    return axes_9;
}

MeshCorner ConstructMeshCorner(Corner arg0, float3 arg1) {
    MeshCorner ret = (MeshCorner)0;
    ret.corner = arg0;
    ret.normal = arg1;
    return ret;
}

MeshCorner mesh_corner(VertexParams params_11, MeshVertex vertex_1, float inner, float3 pivot_3, Axes axes_2, float2 size_2, float angle_1, float pixel_2)
{
    float3 x_1 = ((axes_2.x * cos(angle_1)) + (axes_2.y * sin(angle_1)));
    float3 y_1 = ((axes_2.y * cos(angle_1)) - (axes_2.x * sin(angle_1)));
    float3x3 basis_1 = float3x3(x_1, y_1, cross(x_1, y_1));
    float3 scale_1 = float3(size_2, abs(size_2.x));
    float3 local_11 = ((vertex_1.position + (vertex_1.across * (vertex_1.inner_weight * inner))) + float3(((0.5).xx - params_11.pivot), 0.0));
    const float3 _e42 = normalize_or(scale_1, (1.0).xxx);
    const float3 _e55 = normalize_or(mul((((vertex_1.normal * _e42.yzx) * _e42.zxy) * sign((size_2.x * size_2.y))), basis_1), basis_1[2]);
    float3 across_1 = mul((vertex_1.across * _e42), basis_1);
    float3 edge = cross(_e55, across_1);
    const float3 _e67 = normalize_or(float3(-(edge.y), edge.x, 0.0), (0.0).xxx);
    float3 margin_3 = (_e67 * ((sign(dot(_e67, across_1)) * (0.5 - vertex_1.uv.y)) * pixel_2));
    const float3 _e82 = offset_toward_eye(((pivot_3 + mul((local_11 * scale_1), basis_1)) + margin_3), pivot_3, params_11.camera_offset);
    const MeshCorner meshcorner = ConstructMeshCorner(ConstructCorner(_e82, vertex_1.uv, 1.0, 1.0), _e55);
    return meshcorner;
}

float luminance(float4 texel_7)
{
    return dot(texel_7.xyz, LUMINANCE);
}

float per_pixel(float value)
{
    float _e1 = ddx(value);
    float _e2 = ddy(value);
    return length(float2(_e1, _e2));
}

float2 without_margin(float2 uv_5, float margin)
{
    const float _e3 = per_pixel(uv_5.y);
    float step_ = (margin * min(_e3, 0.999));
    return float2(uv_5.x, ((uv_5.y - (0.5 * step_)) / (1.0 - step_)));
}

float2 to_place(float2 uv_6, float is_polar)
{
    if ((is_polar > 0.5)) {
        float2 offset_3 = float2(((2.0 * uv_6.x) - 1.0), (1.0 - (2.0 * uv_6.y)));
        return float2(frac((atan2(offset_3.y, (offset_3.x + 1e-12)) / 6.2831855)), length(offset_3));
    }
    return float2(uv_6.x, (1.0 - uv_6.y));
}

Lookup ConstructLookup(float2 arg0, float2 arg1, float arg2, float2 arg3, float2 arg4) {
    Lookup ret = (Lookup)0;
    ret.tiling = arg0;
    ret.wrap = arg1;
    ret.is_polar = arg2;
    ret.offset = arg3;
    ret.step_ = arg4;
    return ret;
}

Lookup lookup(float2 uv_7, float4 transform, float is_polar_1, float2 offset_2)
{
    const float2 _e4 = to_place(uv_7, is_polar_1);
    float2 seam = float2(is_polar_1, 0.0);
    float2 _e7 = ddx(_e4);
    float2 _e8 = ddx(_e4);
    float2 _e14 = ddx(offset_2);
    float2 across_2 = (((_e7 - (round(_e8) * seam)) * transform.xy) - _e14);
    float2 _e16 = ddy(_e4);
    float2 _e17 = ddy(_e4);
    float2 _e23 = ddy(offset_2);
    float2 down_1 = (((_e16 - (round(_e17) * seam)) * transform.xy) - _e23);
    const Lookup lookup_3 = ConstructLookup(transform.xy, transform.zw, is_polar_1, offset_2, max(sqrt(((across_2 * across_2) + (down_1 * down_1))), (1e-6).xx));
    return lookup_3;
}

Footprint ConstructFootprint(float2 arg0, float2 arg1, float2 arg2, float arg3, Lookup arg4, Lookup arg5, Lookup arg6, Lookup arg7) {
    Footprint ret = (Footprint)0;
    ret.uv_across = arg0;
    ret.uv_down = arg1;
    ret.uv_step = arg2;
    ret.offset_per_u = arg3;
    ret.texture_ = arg4;
    ret.mask = arg5;
    ret.warp = arg6;
    ret.dissolve = arg7;
    return ret;
}

Footprint footprint_of(float2 uv_8, Extras extras, ExtensionParams extension)
{
    float _e4 = ddx(uv_8.x);
    float _e6 = ddy(uv_8.x);
    float2 along_u = float2(_e4, _e6);
    float _e10 = ddx(extras.texture_offset.x);
    float _e13 = ddy(extras.texture_offset.x);
    float2 along_offset = float2(_e10, _e13);
    float2 _e15 = ddx(uv_8);
    float2 _e16 = ddy(uv_8);
    const float2 _e17 = uv_per_pixel(uv_8);
    const Lookup _e27 = lookup(uv_8, extension.texture_uv, extension.is_polar.x, extras.texture_offset);
    const Lookup _e32 = lookup(uv_8, extension.mask_uv, extension.is_polar.y, extras.mask_offset);
    const Lookup _e37 = lookup(uv_8, extension.warp_uv, extension.is_polar.z, extras.warp_offset);
    const Lookup _e42 = lookup(uv_8, extension.dissolve_uv, extension.is_polar.w, extras.dissolve_offset);
    const Footprint footprint_1 = ConstructFootprint(_e15, _e16, _e17, (dot(along_offset, along_u) / max(dot(along_u, along_u), 1e-14)), _e27, _e32, _e37, _e42);
    return footprint_1;
}

float2 coordinate_of(Lookup lookup_1, float2 uv_9)
{
    const float2 _e3 = to_place(uv_9, lookup_1.is_polar);
    return ((_e3 * lookup_1.tiling) - lookup_1.offset);
}

float4 sample_rectangle(Texture2D<float4> map, SamplerState linear_sampler_4, Rectangle rectangle, float2 uv_10, float level_1)
{
    float block_3 = exp2(ceil(level_1));
    const float2 _e10 = cell_texel(rectangle.origin, rectangle.size, uv_10, block_3, rectangle.is_nearest);
    const float2 _e12 = clamped_uv(_e10, block_3, NagaDimensions2D(map));
    float4 _e13 = map.SampleLevel(linear_sampler_4, _e12, level_1);
    return _e13;
}

float4 sample_map(Texture2D<float4> map_1, SamplerState linear_sampler_5, Rectangle rectangle_1, Lookup lookup_2, float2 coordinate)
{
    float4 texel_8 = (float4)0;

    const float _e8 = cell_mip_level(rectangle_1.size, lookup_2.step_, rectangle_1.is_nearest);
    float smoothing = (1.0 - rectangle_1.is_nearest);
    bool2 repeats = (lookup_2.wrap == (1.0).xx);
    float2 unwrapped = float2(coordinate.x, (1.0 - coordinate.y));
    float2 uv_19 = (repeats ? frac(unwrapped) : unwrapped);
    const float4 _e23 = sample_rectangle(map_1, linear_sampler_5, rectangle_1, uv_19, _e8);
    texel_8 = _e23;
    if (WITH_REPEAT) {
        float2 texels_from_seam = ((min(uv_19, ((1.0).xx - uv_19)) * rectangle_1.size) / (exp2(ceil(_e8))).xx);
        float2 share_1 = ((saturate(((0.5).xx - texels_from_seam)) * float2(repeats)) * smoothing);
        if (((share_1.x + share_1.y) > 0.0)) {
            float2 far = step(uv_19, (0.5).xx);
            const float4 _e54 = sample_rectangle(map_1, linear_sampler_5, rectangle_1, float2(far.x, uv_19.y), _e8);
            const float4 _e58 = sample_rectangle(map_1, linear_sampler_5, rectangle_1, float2(uv_19.x, far.y), _e8);
            const float4 _e59 = sample_rectangle(map_1, linear_sampler_5, rectangle_1, far, _e8);
            float4 _e60 = texel_8;
            texel_8 = lerp(lerp(_e60, _e54, share_1.x), lerp(_e58, _e59, share_1.x), share_1.y);
        }
    }
    float4 _e67 = texel_8;
    const float _e78 = edge_coverage(unwrapped, max((lookup_2.step_ * smoothing), (1e-6).xx), float2((lookup_2.wrap == (2.0).xx)));
    return (_e67 * _e78);
}

Rectangle ConstructRectangle(float2 arg0, float2 arg1, float arg2) {
    Rectangle ret = (Rectangle)0;
    ret.origin = arg0;
    ret.size = arg1;
    ret.is_nearest = arg2;
    return ret;
}

Layers ConstructLayers(float4 arg0, float arg1, float2 arg2) {
    Layers ret = (Layers)0;
    ret.texel = arg0;
    ret.resistance = arg1;
    ret.coordinate = arg2;
    return ret;
}

Layers sample_layers(Fragment in_9, FragmentParams params_12, ExtensionParams extension_1, Footprint footprint, float2 shift, Texture2D<float4> image_3, Texture2D<float4> mask, Texture2D<float4> warp, Texture2D<float4> dissolve_map, Texture2D<float4> noise_6, SamplerState linear_sampler_6)
{
    Fragment here = (Fragment)0;
    NoiseSample noise_sample_1 = (NoiseSample)0;
    float2 coordinate_1 = (float2)0;
    Rectangle cell_1 = (Rectangle)0;
    float4 texel_9 = (float4)0;
    float resistance_1 = (float)0;

    here = in_9;
    float2 _e13 = here.uv;
    here.uv = (_e13 + shift);
    float2 _e16 = here.uv;
    noise_sample_1 = ConstructNoiseSample(1.0, 0.0, _e16);
    if (WITH_DISSOLVE) {
        Fragment _e22 = here;
        const NoiseSample _e24 = sample_noise(_e22, params_12, footprint.uv_step, noise_6, linear_sampler_6);
        noise_sample_1 = _e24;
    }
    float2 _e27 = noise_sample_1.warped_uv;
    const float2 _e28 = coordinate_of(footprint.texture_, _e27);
    coordinate_1 = (_e28 - float2((footprint.offset_per_u * shift.x), 0.0));
    if (WITH_WARP) {
        Rectangle whole_1 = ConstructRectangle((0.0).xx, extension_1.warp_size, 0.0);
        float2 _e45 = here.uv;
        const float2 _e46 = coordinate_of(footprint.warp, _e45);
        const float4 _e47 = sample_map(warp, linear_sampler_6, whole_1, footprint.warp, _e46);
        float2 push_1 = _e47.xy;
        float2 _e49 = coordinate_1;
        coordinate_1 = (_e49 - (((2.0 * push_1) - (1.0).xx) * extension_1.warp_strength));
    }
    cell_1 = ConstructRectangle(in_9.cell_origin, params_12.cell_size, params_12.is_nearest);
    Rectangle _e63 = cell_1;
    float2 _e65 = coordinate_1;
    const float4 _e66 = sample_map(image_3, linear_sampler_6, _e63, footprint.texture_, _e65);
    texel_9 = _e66;
    if (WITH_CELL_BLENDING) {
        cell_1.origin = in_9.next_cell_origin;
        float4 _e71 = texel_9;
        Rectangle _e72 = cell_1;
        float2 _e74 = coordinate_1;
        const float4 _e75 = sample_map(image_3, linear_sampler_6, _e72, footprint.texture_, _e74);
        texel_9 = lerp(_e71, _e75, in_9.cell_blend);
    }
    float _e80 = texel_9.w;
    float4 _e81 = texel_9;
    const float _e82 = luminance(_e81);
    texel_9.w = lerp(_e80, _e82, extension_1.is_alpha_from_luminance);
    if (WITH_MASK) {
        Rectangle whole_2 = ConstructRectangle((0.0).xx, extension_1.mask_size, params_12.is_nearest);
        float4 _e91 = texel_9;
        float2 _e95 = here.uv;
        const float2 _e96 = coordinate_of(footprint.mask, _e95);
        const float4 _e97 = sample_map(mask, linear_sampler_6, whole_2, footprint.mask, _e96);
        const float _e98 = luminance(_e97);
        texel_9 = (_e91 * _e98);
    }
    float4 _e100 = texel_9;
    NoiseSample _e101 = noise_sample_1;
    const float _e102 = noise_resistance(_e100, _e101);
    resistance_1 = _e102;
    if (WITH_DISSOLVE_MAP) {
        Rectangle whole_3 = ConstructRectangle((0.0).xx, extension_1.dissolve_size, params_12.is_nearest);
        float2 _e112 = here.uv;
        const float2 _e113 = coordinate_of(footprint.dissolve, _e112);
        const float4 _e115 = sample_map(dissolve_map, linear_sampler_6, whole_3, footprint.dissolve, _e113);
        const float _e116 = luminance(_e115);
        resistance_1 = _e116;
    }
    float4 _e117 = texel_9;
    NoiseSample _e118 = noise_sample_1;
    const float4 _e120 = smoke_lit(_e117, _e118, params_12.is_smoke);
    float _e121 = resistance_1;
    float2 _e122 = coordinate_1;
    const Layers layers_2 = ConstructLayers(_e120, _e121, _e122);
    return layers_2;
}

float solid_share(float excess, float change, float cutoff, float is_nearest_2)
{
    float blur = (min(change, (2.0 * min(cutoff, (1.0 - cutoff)))) * (1.0 - is_nearest_2));
    return saturate((((excess + CUTOFF_SLACK) / max(blur, CRISP)) + 0.5));
}

float solidity(Layers layers, float2 uv_11, float erosion_2, ExtensionParams extension_2)
{
    bool local_5 = (bool)0;

    float2 to_edges = lerp((1.0).xx, min(uv_11, ((1.0).xx - uv_11)), extension_2.open_edges);
    float inside = min(to_edges.x, to_edges.y);
    if (!((extension_2.softness > 0.0))) {
        local_5 = (erosion_2 <= 0.0);
    } else {
        local_5 = true;
    }
    bool _e24 = local_5;
    if (_e24) {
        const float _e29 = remaining(layers.resistance, erosion_2, max(extension_2.softness, CRISP));
        return min(inside, ((layers.texel.w * _e29) - extension_2.cutoff));
    }
    return min(inside, min((layers.texel.w - extension_2.cutoff), (layers.resistance - erosion_2)));
}

float4 smooth_ramp(float density_1, FragmentParams params_13, Texture2D<float4> ramps_4)
{
    float4 sum = (0.0).xxxx;
    int tap = int(0);

    const float _e3 = per_pixel(density_1);
    float blur_1 = (_e3 * (1.0 - params_13.is_nearest));
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            int _e31 = tap;
            tap = asint(asuint(_e31) + asuint(int(1)));
        }
        loop_init = false;
        int _e13 = tap;
        if ((_e13 < int(8))) {
        } else {
            break;
        }
        {
            float4 _e16 = sum;
            int _e17 = tap;
            const float4 _e28 = ramp_at((density_1 + (blur_1 * (((float(_e17) + 0.5) / 8.0) - 0.5))), params_13.ramp_row, ramps_4);
            sum = (_e16 + _e28);
        }
    }
    float4 _e33 = sum;
    return (_e33 / (8.0).xxxx);
}

float3 lit_color(float4 color_8)
{
    const float3 _e2 = to_blended(color_8.xyz);
    return (_e2 * color_8.w);
}

float4 shade_extended(View view_18, Fragment in_10, FragmentParams params_14, ExtensionParams extension_3, Extras extras_1, float fade_1, Texture2D<float4> image_4, Texture2D<float4> mask_1, Texture2D<float4> warp_1, Texture2D<float4> dissolve_map_1, Texture2D<float4> noise_7, Texture2D<float4> ramps_5, SamplerState linear_sampler_7)
{
    float4 texel_10 = (float4)0;
    float coverage_1 = (float)0;
    float2 changes = (0.0).xx;
    int tap_1 = int(0);
    float3 color_9 = (float3)0;
    float least = 1.0;
    int tap_2 = int(0);

    const Footprint _e14 = footprint_of(in_10.uv, extras_1, extension_3);
    const Layers _e17 = sample_layers(in_10, params_14, extension_3, _e14, (0.0).xx, image_4, mask_1, warp_1, dissolve_map_1, noise_7, linear_sampler_7);
    texel_10 = _e17.texel;
    if (WITH_LIGHTING) {
        const float3 _e23 = direction_to_view(view_18, extension_3.light_direction);
        float light_4 = saturate(dot(extras_1.normal, _e23));
        float4 _e26 = texel_10;
        float _e34 = texel_10.w;
        texel_10 = float4((_e26.xyz * lerp(extension_3.shadow_color, (1.0).xxx, light_4)), _e34);
    }
    const float _e37 = per_pixel(_e17.resistance);
    float blur_2 = (_e37 * (1.0 - params_14.is_nearest));
    float softness_2 = max(max(extension_3.softness, blur_2), CRISP);
    const float _e48 = remaining(_e17.resistance, in_10.erosion, softness_2);
    bool is_crisp = (extension_3.softness == 0.0);
    coverage_1 = (is_crisp ? _e48 : 1.0);
    float4 _e55 = texel_10;
    texel_10 = (_e55 * (is_crisp ? 1.0 : _e48));
    float4 _e59 = texel_10;
    const float _e61 = mean(_e59.xyz);
    if (WITH_CUTOFF) {
        float2 inward = (_e14.uv_step * ((in_10.uv > (0.5).xx) ? (-1.0).xx : (1.0).xx));
        bool loop_init_1 = true;
        while(true) {
            if (!loop_init_1) {
                int _e106 = tap_1;
                tap_1 = asint(asuint(_e106) + asuint(int(1)));
            }
            loop_init_1 = false;
            int _e79 = tap_1;
            if ((_e79 < int(2))) {
            } else {
                break;
            }
            {
                int _e82 = tap_1;
                int _e86 = tap_1;
                float2 way = float2(float(asint(asuint(int(1)) - asuint(_e82))), float(_e86));
                const Layers _e90 = sample_layers(in_10, params_14, extension_3, _e14, (way * inward), image_4, mask_1, warp_1, dissolve_map_1, noise_7, linear_sampler_7);
                float2 _e91 = changes;
                const float _e96 = remaining(_e90.resistance, in_10.erosion, softness_2);
                float _e101 = texel_10.w;
                changes = (_e91 + (way * ((_e90.texel.w * (is_crisp ? 1.0 : _e96)) - _e101)));
            }
        }
        float _e108 = coverage_1;
        float _e110 = texel_10.w;
        float2 _e113 = changes;
        const float _e117 = solid_share((_e110 - extension_3.cutoff), length(_e113), extension_3.cutoff, params_14.is_nearest);
        coverage_1 = (_e108 * _e117);
        float4 _e121 = texel_10;
        float _e124 = texel_10.w;
        float4 _e125 = texel_10;
        const float _e127 = peak(_e125.xyz);
        float _e134 = texel_10.w;
        texel_10 = float4(((_e134 > 0.0) ? (_e121.xyz / (max(max(_e124, _e127), 1e-6)).xxx) : (1.0).xxx), 1.0);
    }
    if (WITH_REMAP) {
        const float4 _e143 = smooth_ramp(_e61, params_14, ramps_5);
        float4 remapped = ((params_14.ramp_row != NO_RAMP) ? _e143 : (1.0).xxxx);
        float4 _e148 = texel_10;
        float _e152 = texel_10.w;
        float _e157 = texel_10.w;
        texel_10 = (float4(lerp(_e148.xyz, (remapped.xyz * _e152), extension_3.remaps_color), _e157) * remapped.w);
    }
    float4 _e161 = texel_10;
    const float3 _e162 = tinted(in_10, params_14, _e161);
    color_9 = _e162;
    if (WITH_RIM) {
        const float3 _e167 = toward_eye(in_10.view_position);
        float rim = pow(max((1.0 - abs(dot(extras_1.normal, _e167))), 1e-6), extension_3.rim_power);
        float3 _e176 = color_9;
        const float3 _e178 = lit_color(extension_3.rim_color);
        float _e180 = texel_10.w;
        color_9 = (_e176 + (_e178 * (rim * _e180)));
        float _e184 = coverage_1;
        coverage_1 = (_e184 * lerp(extension_3.rim_center_alpha, 1.0, rim));
    }
    if ((extension_3.edge_width > 0.0)) {
        float ahead_1 = (in_10.erosion + min(extension_3.edge_width, (EDGE_GROWTH * in_10.erosion)));
        const float3 _e200 = lit_color(extension_3.edge_color);
        float _e202 = texel_10.w;
        float3 _e204 = color_9;
        const float _e206 = remaining(_e17.resistance, ahead_1, softness_2);
        color_9 = lerp((_e200 * _e202), _e204, _e206);
    }
    if (WITH_OUTLINE) {
        const float _e211 = pixel_size(view_18, in_10.view_position);
        float radius = (extras_1.outline / _e211);
        bool loop_init_2 = true;
        while(true) {
            if (!loop_init_2) {
                int _e242 = tap_2;
                tap_2 = asint(asuint(_e242) + asuint(int(1)));
            }
            loop_init_2 = false;
            int _e217 = tap_2;
            if ((_e217 < int(12))) {
            } else {
                break;
            }
            {
                int _e220 = tap_2;
                float angle_2 = ((6.2831855 * float(_e220)) / 12.0);
                float2 shift_3 = (((_e14.uv_across * cos(angle_2)) + (_e14.uv_down * sin(angle_2))) * radius);
                const Layers _e234 = sample_layers(in_10, params_14, extension_3, _e14, shift_3, image_4, mask_1, warp_1, dissolve_map_1, noise_7, linear_sampler_7);
                float _e235 = least;
                const float _e239 = solidity(_e234, (in_10.uv + shift_3), in_10.erosion, extension_3);
                least = min(_e235, _e239);
            }
        }
        float _e244 = least;
        float _e245 = least;
        const float _e246 = per_pixel(_e245);
        const float _e249 = solid_share(_e244, _e246, extension_3.cutoff, params_14.is_nearest);
        float fill = max(_e249, (1.0 - saturate((2.0 * radius))));
        const float3 _e257 = lit_color(extension_3.outline_color);
        float _e259 = texel_10.w;
        float3 _e261 = color_9;
        color_9 = lerp((_e257 * _e259), _e261, fill);
    }
    const float _e266 = edge_coverage(in_10.uv, _e14.uv_step, extension_3.open_edges);
    const float _e267 = particle_opacity(in_10, params_14, _e266);
    float3 _e268 = color_9;
    float _e273 = texel_10.w;
    float _e277 = coverage_1;
    return (float4(min(_e268, (2048.0).xxx), (_e273 * params_14.covers)) * ((_e277 * _e267) * fade_1));
}

float eroded_opacity(Layers layers_1, float erosion_3, ExtensionParams extension_4)
{
    const float _e9 = remaining(layers_1.resistance, erosion_3, max(extension_4.softness, CRISP));
    return (layers_1.texel.w * _e9);
}

int naga_mod(int lhs, int rhs) {
    int divisor = ((lhs == int(-2147483647 - 1) & rhs == -1) | (rhs == 0)) ? 1 : rhs;
    return lhs - (lhs / divisor) * divisor;
}

float2 distortion_shift(View view_19, Fragment in_11, FragmentParams params_15, ExtensionParams extension_5, Extras extras_2, float fade_2, Texture2D<float4> image_5, Texture2D<float4> mask_2, Texture2D<float4> warp_2, Texture2D<float4> dissolve_map_2, Texture2D<float4> normal_map, Texture2D<float4> noise_8, SamplerState linear_sampler_8)
{
    float2 push = (0.0).xx;
    int tap_3 = int(0);

    const Footprint _e14 = footprint_of(in_11.uv, extras_2, extension_5);
    if (WITH_NORMAL_MAP) {
        const Layers _e21 = sample_layers(in_11, params_15, extension_5, _e14, (0.0).xx, image_5, mask_2, warp_2, dissolve_map_2, noise_8, linear_sampler_8);
        Rectangle whole_4 = ConstructRectangle((0.0).xx, extension_5.normal_map_size, 0.0);
        const float4 _e29 = sample_map(normal_map, linear_sampler_8, whole_4, _e14.texture_, _e21.coordinate);
        const float _e43 = eroded_opacity(_e21, in_11.erosion, extension_5);
        push = ((((_e29.xy * 255.0) - ((128.0 * _e29.w)).xx) / float2(127.0, -127.0)) * _e43);
    } else {
        float2 per_uv = max((_e14.texture_.step_ / _e14.uv_step), (1.0).xx);
        float2 reach_1 = min(max(_e14.uv_step, ((0.025).xx / per_uv)), (0.25).xx);
        bool loop_init_3 = true;
        while(true) {
            if (!loop_init_3) {
                int _e96 = tap_3;
                tap_3 = asint(asuint(_e96) + asuint(int(1)));
            }
            loop_init_3 = false;
            int _e62 = tap_3;
            if ((_e62 < int(4))) {
            } else {
                break;
            }
            {
                int _e71 = tap_3;
                int _e75 = tap_3;
                float2 way_1 = (((_e71 >= int(2)) ? float2(0.0, 1.0) : float2(1.0, 0.0)) * ((naga_mod(_e75, int(2)) == int(1)) ? -1.0 : 1.0));
                const Layers _e85 = sample_layers(in_11, params_15, extension_5, _e14, (way_1 * reach_1), image_5, mask_2, warp_2, dissolve_map_2, noise_8, linear_sampler_8);
                float2 _e86 = push;
                const float _e88 = eroded_opacity(_e85, in_11.erosion, extension_5);
                push = (_e86 - ((way_1 * _e88) / ((4.0 * reach_1) * per_uv)));
            }
        }
    }
    float2 _e98 = push;
    float2 _e99 = push;
    push = (_e98 / (max(length(_e99), 1.0)).xx);
    float2 along_u_1 = (float2(_e14.uv_across.x, _e14.uv_down.x) / (_e14.uv_step.x).xx);
    float2 along_v = (float2(_e14.uv_across.y, _e14.uv_down.y) / (_e14.uv_step.y).xx);
    const float _e126 = edge_coverage(in_11.uv, _e14.uv_step, extension_5.open_edges);
    const float _e127 = particle_opacity(in_11, params_15, _e126);
    float _e129 = push.x;
    float _e132 = push.y;
    const float _e137 = pixel_size(view_19, in_11.view_position);
    return (((along_u_1 * _e129) + (along_v * _e132)) * (((extras_2.distortion / _e137) * _e127) * fade_2));
}

float4 sample_scene(View view_20, float3 view_position_6, float2 shift_1, Texture2D<float4> scene_color, SamplerState linear_sampler_9)
{
    float2 half_texel = ((0.5).xx / float2(NagaDimensions2D(scene_color)));
    const float2 _e10 = to_ndc(view_20, view_position_6);
    const float2 _e11 = picture_uv(_e10);
    float2 uv_20 = (_e11 - (shift_1 / view_20.size));
    float4 _e20 = scene_color.SampleLevel(linear_sampler_9, clamp(uv_20, half_texel, ((1.0).xx - half_texel)), 0.0);
    return _e20;
}

float distortion_coverage(float2 shift_2)
{
    return saturate(length(shift_2));
}

ExtendedVaryings ConstructExtendedVaryings(float4 arg0, float3 arg1, float4 arg2, float3 arg3, float4 arg4, float4 arg5, float4 arg6, float4 arg7, float4 arg8, float4 arg9, float4 arg10, float3 arg11, float4 arg12) {
    ExtendedVaryings ret = (ExtendedVaryings)0;
    ret.position = arg0;
    ret.uv = arg1;
    ret.color = arg2;
    ret.view_position = arg3;
    ret.cell_origins = arg4;
    ret.particle = arg5;
    ret.material_0_ = arg6;
    ret.material_1_ = arg7;
    ret.material_2_ = arg8;
    ret.texture_mask_offsets = arg9;
    ret.warp_dissolve_offsets = arg10;
    ret.normal = arg11;
    ret.lengths_and_sign = arg12;
    return ret;
}

ExtendedVaryings pack_extended(View view_21, Fragment in_12, Material material_8, InstanceData data, float3 normal_1, float margin_1, float2 size_3)
{
    const Varyings _e7 = pack_varyings(view_21, in_12, material_8);
    const float _e12 = projection_handedness(view_21);
    float handedness = (sign((size_3.x * size_3.y)) * _e12);
    const ExtendedVaryings extendedvaryings = ConstructExtendedVaryings(_e7.position, _e7.uv, _e7.color, _e7.view_position, _e7.cell_origins, _e7.particle, _e7.material_0_, _e7.material_1_, _e7.material_2_, data.texture_mask_offsets, data.warp_dissolve_offsets, normal_1, float4(data.distortion_outline_inner.xy, margin_1, handedness));
    return extendedvaryings;
}

Varyings plain_part(ExtendedVaryings in_13)
{
    const Varyings varyings_5 = ConstructVaryings(in_13.position, in_13.uv, in_13.color, in_13.view_position, in_13.cell_origins, in_13.particle, in_13.material_0_, in_13.material_1_, in_13.material_2_);
    return varyings_5;
}

Extras ConstructExtras(float2 arg0, float2 arg1, float2 arg2, float2 arg3, float3 arg4, float arg5, float arg6) {
    Extras ret = (Extras)0;
    ret.texture_offset = arg0;
    ret.mask_offset = arg1;
    ret.warp_offset = arg2;
    ret.dissolve_offset = arg3;
    ret.normal = arg4;
    ret.distortion = arg5;
    ret.outline = arg6;
    return ret;
}

ExtendedFragment ConstructExtendedFragment(Fragment arg0, FragmentParams arg1, Extras arg2, bool arg3) {
    ExtendedFragment ret = (ExtendedFragment)0;
    ret.fragment = arg0;
    ret.params = arg1;
    ret.extras = arg2;
    ret.is_drawn = arg3;
    return ret;
}

ExtendedFragment unpack_extended(ExtendedVaryings in_14, bool is_anticlockwise)
{
    Fragment fragment = (Fragment)0;

    const Varyings _e2 = plain_part(in_14);
    const Fragment _e3 = unpack_fragment(_e2);
    fragment = _e3;
    float2 _e7 = fragment.uv;
    const float2 _e10 = without_margin(_e7, in_14.lengths_and_sign.z);
    fragment.uv = _e10;
    bool is_front = (is_anticlockwise == (in_14.lengths_and_sign.w > 0.0));
    const float3 _e29 = normalize_or(in_14.normal, float3(0.0, 0.0, 1.0));
    Extras extras_3 = ConstructExtras(in_14.texture_mask_offsets.xy, in_14.texture_mask_offsets.zw, in_14.warp_dissolve_offsets.xy, in_14.warp_dissolve_offsets.zw, (_e29 * (is_front ? 1.0 : -1.0)), in_14.lengths_and_sign.x, in_14.lengths_and_sign.y);
    const FragmentParams _e42 = unpack_fragment_params(in_14.material_0_, in_14.material_1_, in_14.material_2_);
    Fragment _e43 = fragment;
    const ExtendedFragment extendedfragment = ConstructExtendedFragment(_e43, _e42, extras_3, (is_front ? WITH_DRAWS_FRONT : WITH_DRAWS_BACK));
    return extendedfragment;
}

ExtendedVaryings flattened(View view_22, ExtendedVaryings in_15, float3 pivot_4)
{
    ExtendedVaryings out_7 = (ExtendedVaryings)0;

    out_7 = in_15;
    if (!(WITH_PERSPECTIVE)) {
        out_7.view_position.z = pivot_4.z;
        float3 _e12 = out_7.view_position;
        out_7.position = mul(float4(_e12, 1.0), view_22.clip_from_view);
        if (WITH_IS_OPAQUE) {
            float behind_6 = (saturate((0.5 - ((in_15.view_position.z - pivot_4.z) / 8192.0))) * 0.05);
            float _e32 = out_7.position.z;
            out_7.position.z = saturate((_e32 - (sign(view_22.clip_from_view[2].z) * behind_6)));
        }
    }
    ExtendedVaryings _e40 = out_7;
    const ExtendedVaryings extendedvaryings_1 = _e40;
    return extendedvaryings_1;
}

ExtendedVaryings turned_quad(View view_23, Placement placement, Instance quad_6, InstanceData data_1, Material material_9)
{
    const Axes _e8 = oriented(placement.axes, data_1.orientation);
    Placement at_5 = ConstructPlacement(placement.pivot, _e8, placement.index);
    const Fragment _e11 = quad_fragment(view_23, at_5, quad_6, material_9);
    const ExtendedVaryings _e19 = pack_extended(view_23, _e11, material_9, data_1, cross(at_5.axes.x, at_5.axes.y), 0.0, quad_6.size);
    const ExtendedVaryings extendedvaryings_2 = _e19;
    return extendedvaryings_2;
}

Placement mesh_placement_3d(View view_24, ExtensionParams extension_6, Instance quad_7, Depth depth_1, Material material_10)
{
    Placement at_2 = (Placement)0;

    const Placement _e6 = placement_3d(view_24, 0u, quad_7, depth_1, material_10);
    at_2 = _e6;
    if ((extension_6.is_flat < 0.5)) {
        const Placement _e13 = placement_2d(view_24, 0u, quad_7);
        at_2.axes = _e13.axes;
    }
    Placement _e15 = at_2;
    const Placement placement_3 = _e15;
    return placement_3;
}

MeshVertex ConstructMeshVertex(float3 arg0, float arg1, float3 arg2, float3 arg3, float2 arg4) {
    MeshVertex ret = (MeshVertex)0;
    ret.position = arg0;
    ret.inner_weight = arg1;
    ret.normal = arg2;
    ret.across = arg3;
    ret.uv = arg4;
    return ret;
}

ExtendedVaryings turned_mesh(View view_25, ExtensionParams extension_7, Placement at_3, Instance quad_8, InstanceData data_2, ModelVertex in_16, Material material_11)
{
    Fragment out_8 = (Fragment)0;

    MeshVertex vertex_3 = ConstructMeshVertex(in_16.position_inner_weight.xyz, in_16.position_inner_weight.w, in_16.normal, in_16.across, in_16.uv);
    const Axes _e21 = oriented(at_3.axes, data_2.orientation);
    const float _e23 = rotation_of(quad_8);
    const float _e25 = smoothed_pixel(view_25, material_11, at_3.pivot);
    const MeshCorner _e35 = mesh_corner(material_11.vertex, vertex_3, data_2.distortion_outline_inner.z, at_3.pivot, _e21, quad_8.size, _e23, (_e25 * float(((quad_8.size.x * quad_8.size.y) != 0.0))));
    const Fragment _e37 = instance_fragment(_e35.corner, quad_8, material_11);
    out_8 = _e37;
    float4 _e40 = out_8.color;
    const float3 _e43 = to_blended(in_16.color.xyz);
    out_8.color = (_e40 * float4(_e43, in_16.color.w));
    Fragment _e48 = out_8;
    float _e53 = out_8.has_smooth_edges;
    const ExtendedVaryings _e56 = pack_extended(view_25, _e48, material_11, data_2, _e35.normal, (extension_7.open_edges.y * _e53), quad_8.size);
    const ExtendedVaryings extendedvaryings_3 = _e56;
    return extendedvaryings_3;
}

InstanceData ConstructInstanceData(float4 arg0, float4 arg1, float4 arg2, float4 arg3) {
    InstanceData ret = (InstanceData)0;
    ret.texture_mask_offsets = arg0;
    ret.warp_dissolve_offsets = arg1;
    ret.distortion_outline_inner = arg2;
    ret.orientation = arg3;
    return ret;
}

ExtendedVaryings strip_with_data(View view_26, StripVertex vertex_2, StripData own, Material material_12)
{
    Fragment out_9 = (Fragment)0;

    const float3 _e5 = point_to_view(view_26, vertex_2.position);
    const float _e13 = smoothed_pixel(view_26, material_12, _e5);
    float offset_4 = (sign((0.5 - vertex_2.uv.y)) * (abs(vertex_2.offset) + (0.5 * _e13)));
    const float3 _e20 = direction_to_view(view_26, vertex_2.tangent);
    const Corner _e23 = strip_corner(material_12.vertex, _e5, _e20, offset_4, vertex_2.uv, 0.0);
    const Fragment _e27 = corner_fragment(_e23, vertex_2.color, vertex_2.intensity_style.x);
    const Fragment _e33 = with_cell(_e27, material_12, naga_f2u32((own.erosion_phase_cell.z * 256.0)));
    out_9 = _e33;
    out_9.erosion = own.erosion_phase_cell.x;
    out_9.noise_phase = own.erosion_phase_cell.y;
    out_9.has_smooth_edges = (1.0 - material_12.fragment.is_nearest);
    InstanceData data_3 = ConstructInstanceData(own.texture_mask_offsets, own.warp_dissolve_offsets, float4(own.distortion_outline, 0.0, 0.0), (0.0).xxxx);
    Fragment _e55 = out_9;
    const float3 _e56 = toward_eye(_e5);
    float _e58 = out_9.has_smooth_edges;
    const ExtendedVaryings _e61 = pack_extended(view_26, _e55, material_12, data_3, _e56, _e58, (1.0).xx);
    const ExtendedVaryings extendedvaryings_4 = _e61;
    return extendedvaryings_4;
}

Pixel shade_extended_pixel(View view_27, ExtensionParams extension_8, ExtendedFragment in_17, Texture2D<float4> image_6, Texture2D<float4> mask_3, Texture2D<float4> warp_3, Texture2D<float4> dissolve_map_3, Texture2D<float4> noise_9, Texture2D<float4> ramps_6, Texture2D<float4> scene_depth_3, SamplerState linear_sampler_10)
{
    const float _e16 = scene_fade(view_27, in_17.fragment, in_17.params, scene_depth_3);
    const float4 _e17 = shade_extended(view_27, in_17.fragment, in_17.params, extension_8, in_17.extras, _e16, image_6, mask_3, warp_3, dissolve_map_3, noise_9, ramps_6, linear_sampler_10);
    const float _e20 = fog_amount(view_27, in_17.fragment.view_position);
    const Pixel pixel_7 = ConstructPixel(_e17, (_e20 * in_17.params.is_fogged));
    return pixel_7;
}

bool is_in_part(ExtendedFragment in_18, Pixel pixel_3)
{
    bool local_6 = (bool)0;

    if (in_18.is_drawn) {
        local_6 = ((pixel_3.color.w >= 0.98) ? WITH_DRAWS_SOLID : WITH_DRAWS_TRANSLUCENT);
    } else {
        local_6 = false;
    }
    bool _e13 = local_6;
    return _e13;
}

float2 pixel_shift(View view_28, ExtensionParams extension_9, ExtendedFragment in_19, Texture2D<float4> image_7, Texture2D<float4> mask_4, Texture2D<float4> warp_4, Texture2D<float4> dissolve_map_4, Texture2D<float4> normal_map_1, Texture2D<float4> noise_10, Texture2D<float4> scene_depth_4, SamplerState linear_sampler_11)
{
    const float _e16 = scene_fade(view_28, in_19.fragment, in_19.params, scene_depth_4);
    const float2 _e17 = distortion_shift(view_28, in_19.fragment, in_19.params, extension_9, in_19.extras, _e16, image_7, mask_4, warp_4, dissolve_map_4, normal_map_1, noise_10, linear_sampler_11);
    return (_e17 * float(in_19.is_drawn));
}

float3 background_at(Lighting lighting, uint2 texel_11, Texture2D<float4> behind)
{
    if (WITH_BACKDROP) {
        float4 _e5 = behind.Load(int3(texel_11, int(0)));
        return _e5.xyz;
    }
    return lighting.background;
}

float3 own_light(float4 blended, float3 background)
{
    return (min(blended.xyz, (65504.0).xxx) - (background * (1.0 - blended.w)));
}

float4 above_threshold(Lighting lighting_1, float2 uv_12, Texture2D<float4> source, Texture2D<float4> behind_1)
{
    float3 sum_1 = (0.0).xxx;
    uint index_5 = 0u;

    uint2 first_1 = naga_f2u32(((uv_12 * float2(NagaDimensions2D(source))) - (0.5).xx));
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
            uint2 texel_13 = min((first_1 + uint2((_e19 & 1u), (_e22 >> 1u))), (NagaDimensions2D(source) - (1u).xx));
            float4 _e33 = source.Load(int3(texel_13, int(0)));
            const float3 _e34 = background_at(lighting_1, texel_13, behind_1);
            const float3 _e35 = own_light(_e33, _e34);
            float3 light_5 = clamp((_e35 * lighting_1.exposure), (0.0).xxx, (65504.0).xxx);
            float3 _e43 = sum_1;
            const float _e45 = peak(light_5);
            sum_1 = (_e43 + (light_5 * max((1.0 - (lighting_1.threshold / max(_e45, 1e-6))), 0.0)));
        }
    }
    float3 _e58 = sum_1;
    return float4((0.25 * _e58), 0.0);
}

float4 sample_source(float2 uv_13, Texture2D<float4> source_1, SamplerState clamping_sampler)
{
    float2 inside_1 = saturate(((min(uv_13, ((1.0).xx - uv_13)) * float2(NagaDimensions2D(source_1))) + (0.5).xx));
    float4 _e15 = source_1.SampleLevel(clamping_sampler, uv_13, 0.0);
    return ((_e15 * inside_1.x) * inside_1.y);
}

float4 blurred(float2 uv_14, float reach, Texture2D<float4> source_2, SamplerState clamping_sampler_1)
{
    float2 step_1 = ((reach).xx / float2(NagaDimensions2D(source_2)));
    float2 other = float2(step_1.x, -(step_1.y));
    const float4 _e13 = sample_source((uv_14 + step_1), source_2, clamping_sampler_1);
    const float4 _e15 = sample_source((uv_14 - step_1), source_2, clamping_sampler_1);
    const float4 _e18 = sample_source((uv_14 + other), source_2, clamping_sampler_1);
    const float4 _e21 = sample_source((uv_14 - other), source_2, clamping_sampler_1);
    return (0.25 * (((_e13 + _e15) + _e18) + _e21));
}

float3 tone_mapped(float3 light_1)
{
    const float _e1 = peak(light_1);
    float3 spilled = (light_1 + ((0.1 * max((_e1 - 1.0), 0.0))).xxx);
    if (WITH_TONE_MAP_SOFT) {
        float3 excess_1 = max((spilled - (0.8).xxx), (0.0).xxx);
        return (min(spilled, (0.8).xxx) + (0.2 * ((1.0).xxx - exp((-(excess_1) / (0.2).xxx)))));
    }
    if (WITH_TONE_MAP_FILMIC) {
        const float3 _e31 = to_linear(spilled);
        float3 raised = pow(max((WITH_LINEAR ? spilled : _e31), (1e-9).xxx), (1.4).xxx);
        float3 curved = (raised / (raised + (0.28).xxx));
        const float3 _e44 = to_srgb(curved);
        return (WITH_LINEAR ? curved : _e44);
    }
    return light_1;
}

float4 finished(Lighting lighting_2, float2 uv_15, Texture2D<float4> source_3, Texture2D<float4> behind_2, Texture2D<float4> glow, SamplerState clamping_sampler_2)
{
    float3 light_2 = (float3)0;

    uint2 texel_14 = naga_f2u32((uv_15 * float2(NagaDimensions2D(source_3))));
    float4 blended_1 = source_3.Load(int3(texel_14, int(0)));
    const float3 _e12 = background_at(lighting_2, texel_14, behind_2);
    const float3 _e13 = own_light(blended_1, _e12);
    light_2 = (max(_e13, (0.0).xxx) * lighting_2.exposure);
    if (WITH_GLOWS) {
        float3 _e21 = light_2;
        float4 _e23 = glow.SampleLevel(clamping_sampler_2, uv_15, 0.0);
        light_2 = (_e21 + (_e23.xyz * lighting_2.strength));
    }
    float3 _e28 = light_2;
    const float3 _e29 = tone_mapped(_e28);
    return float4(saturate(((_e29 + min(_e13, (0.0).xxx)) + (_e12 * (1.0 - blended_1.w)))), blended_1.w);
}

float4 srgb_layer(float4 color_10)
{
    const float3 _e2 = to_srgb(color_10.xyz);
    const float3 _e10 = to_srgb((color_10.xyz + (saturate((1.0 - color_10.w))).xxx));
    const float _e12 = peak((_e10 - _e2));
    return float4(_e2, saturate((1.0 - _e12)));
}

uint4 naga_f2u32(float4 value) {
    return uint4(clamp(value, 0.0, 4294967000.0));
}

uint4 whole(float4 shares)
{
    return naga_f2u32(((shares * 65535.0) + (0.5).xxxx));
}

ExtendedVaryings widened(Varyings plain)
{
    const ExtendedVaryings extendedvaryings_5 = ConstructExtendedVaryings(plain.position, plain.uv, plain.color, plain.view_position, plain.cell_origins, plain.particle, plain.material_0_, plain.material_1_, plain.material_2_, (0.0).xxxx, (0.0).xxxx, (0.0).xxx, (0.0).xxxx);
    return extendedvaryings_5;
}

uint corner_index(Attributes in_20)
{
    return naga_f2u32(in_20.position_inner_weight.x);
}

ExtendedVaryings place_rectangle(View view_29, float4 rectangle_2, uint corner_3)
{
    ExtendedVaryings out_10 = (ExtendedVaryings)0;

    float2 uv_21 = lerp(rectangle_2.xy, rectangle_2.zw, float2(float((corner_3 & 1u)), float((corner_3 >> 1u))));
    out_10.position = float4(((2.0 * uv_21.x) - 1.0), (1.0 - (2.0 * uv_21.y)), 0.5, 1.0);
    if (WITH_IN_PLANE) {
        float3 normal_3 = view_29.view_from_world[2].xyz;
        float4 plane = mul(view_29.view_from_clip, float4(normal_3, -(dot(normal_3, view_29.view_from_world[3].xyz))));
        float4 _e44 = out_10.position;
        out_10.position.z = (-(dot(plane.xyw, _e44.xyw)) / plane.z);
    }
    out_10.uv = float3(uv_21, 1.0);
    ExtendedVaryings _e53 = out_10;
    const ExtendedVaryings extendedvaryings_6 = _e53;
    return extendedvaryings_6;
}

StripVertex ConstructStripVertex(float3 arg0, float arg1, float3 arg2, float2 arg3, float4 arg4, uint2 arg5) {
    StripVertex ret = (StripVertex)0;
    ret.position = arg0;
    ret.offset = arg1;
    ret.tangent = arg2;
    ret.uv = arg3;
    ret.color = arg4;
    ret.intensity_style = arg5;
    return ret;
}

StripData ConstructStripData(float4 arg0, float4 arg1, float2 arg2, float3 arg3) {
    StripData ret = (StripData)0;
    ret.texture_mask_offsets = arg0;
    ret.warp_dissolve_offsets = arg1;
    ret.distortion_outline = arg2;
    ret.erosion_phase_cell = arg3;
    return ret;
}

ExtendedVaryings place_strip(View view_30, Attributes in_21, Texture2D<float4> materials)
{
    const uint4 _e13 = whole(in_21.intensity_style);
    StripVertex point_1 = ConstructStripVertex(in_21.position_offset.xyz, in_21.position_offset.w, in_21.tangent.xyz, in_21.uv.xy, in_21.color, _e13.xy);
    const Material _e18 = load_material(materials, point_1.intensity_style.y);
    if (WITH_EXTENDED) {
        StripData data_4 = ConstructStripData(in_21.texture_mask_offsets, in_21.warp_dissolve_offsets, in_21.distortion_outline.xy, in_21.erosion_phase_cell.xyz);
        const ExtendedVaryings _e27 = strip_with_data(view_30, point_1, data_4, _e18);
        const ExtendedVaryings extendedvaryings_7 = _e27;
        return extendedvaryings_7;
    }
    const Varyings _e28 = plain_strip(view_30, point_1, _e18);
    const ExtendedVaryings _e29 = widened(_e28);
    const ExtendedVaryings extendedvaryings_8 = _e29;
    return extendedvaryings_8;
}

Instance ConstructInstance(float2 arg0, float2 arg1, float4 arg2, uint2 arg3, uint4 arg4) {
    Instance ret = (Instance)0;
    ret.position = arg0;
    ret.size = arg1;
    ret.color = arg2;
    ret.rotation_intensity = arg3;
    ret.style_cell_erosion_drift = arg4;
    return ret;
}

Depth ConstructDepth(float arg0, float3 arg1) {
    Depth ret = (Depth)0;
    ret.z = arg0;
    ret.direction = arg1;
    return ret;
}

ModelVertex ConstructModelVertex(float4 arg0, float3 arg1, float3 arg2, float2 arg3, float4 arg4) {
    ModelVertex ret = (ModelVertex)0;
    ret.position_inner_weight = arg0;
    ret.normal = arg1;
    ret.across = arg2;
    ret.uv = arg3;
    ret.color = arg4;
    return ret;
}

ExtendedVaryings place_instance(View view_31, ExtensionParams extension_10, Attributes in_22, Texture2D<float4> materials_1)
{
    Placement at_4 = (Placement)0;
    bool local_7 = (bool)0;
    ExtendedVaryings out_11 = (ExtendedVaryings)0;

    const uint4 _e10 = whole(in_22.rotation_intensity);
    const uint4 _e13 = whole(in_22.style_cell_erosion_drift);
    Instance quad_9 = ConstructInstance(in_22.position_size.xy, in_22.position_size.zw, in_22.instance_color, _e10.xy, _e13);
    const Material _e17 = load_material(materials_1, quad_9.style_cell_erosion_drift.x);
    Depth depth_3 = ConstructDepth(in_22.z_direction.x, in_22.z_direction.yzw);
    const uint _e23 = corner_index(in_22);
    const Placement _e24 = placement_2d(view_31, _e23, quad_9);
    at_4 = _e24;
    if (WITH_IS_3D) {
        local_7 = WITH_MESHES;
    } else {
        local_7 = false;
    }
    bool _e31 = local_7;
    if (_e31) {
        const Placement _e32 = mesh_placement_3d(view_31, extension_10, quad_9, depth_3, _e17);
        at_4 = _e32;
    } else {
        if (WITH_IS_3D) {
            const uint _e34 = corner_index(in_22);
            const Placement _e35 = placement_3d(view_31, _e34, quad_9, depth_3, _e17);
            at_4 = _e35;
        }
    }
    if (!(WITH_EXTENDED)) {
        Placement _e38 = at_4;
        const Varyings _e39 = plain_quad(view_31, _e38, quad_9, _e17);
        const ExtendedVaryings _e40 = widened(_e39);
        const ExtendedVaryings extendedvaryings_9 = _e40;
        return extendedvaryings_9;
    }
    InstanceData data_5 = ConstructInstanceData(in_22.texture_mask_offsets, in_22.warp_dissolve_offsets, in_22.distortion_outline_inner, in_22.orientation);
    if (WITH_MESHES) {
        ModelVertex point_2 = ConstructModelVertex(in_22.position_inner_weight, in_22.normal.xyz, in_22.across.xyz, in_22.uv.xy, in_22.color);
        Placement _e57 = at_4;
        const ExtendedVaryings _e58 = turned_mesh(view_31, extension_10, _e57, quad_9, data_5, point_2, _e17);
        out_11 = _e58;
    } else {
        Placement _e59 = at_4;
        const ExtendedVaryings _e60 = turned_quad(view_31, _e59, quad_9, data_5, _e17);
        out_11 = _e60;
    }
    if (!(WITH_IS_3D)) {
        ExtendedVaryings _e63 = out_11;
        float3 _e65 = at_4.pivot;
        const ExtendedVaryings _e66 = flattened(view_31, _e63, _e65);
        out_11 = _e66;
    }
    ExtendedVaryings _e67 = out_11;
    const ExtendedVaryings extendedvaryings_10 = _e67;
    return extendedvaryings_10;
}

ExtendedVaryings sparkloom_place(CallParams params_16, Attributes in_23, Texture2D<float4> materials_2)
{
    ExtendedVaryings out_12 = (ExtendedVaryings)0;

    if (WITH_RECTANGLE) {
        const uint _e6 = corner_index(in_23);
        const ExtendedVaryings _e7 = place_rectangle(params_16.view, params_16.rectangle, _e6);
        const ExtendedVaryings extendedvaryings_11 = _e7;
        return extendedvaryings_11;
    }
    if (WITH_STRIPS) {
        const ExtendedVaryings _e11 = place_strip(params_16.view, in_23, materials_2);
        out_12 = _e11;
    } else {
        const ExtendedVaryings _e14 = place_instance(params_16.view, params_16.extension, in_23, materials_2);
        out_12 = _e14;
    }
    float4 _e16 = out_12.color;
    const float3 _e19 = to_blended(params_16.tint.xyz);
    out_12.color = (_e16 * float4(_e19, params_16.tint.w));
    ExtendedVaryings _e24 = out_12;
    const ExtendedVaryings extendedvaryings_12 = _e24;
    return extendedvaryings_12;
}

float3 converted(float3 color_11, bool is_from_linear, bool is_to_linear)
{
    if ((is_from_linear == is_to_linear)) {
        return color_11;
    }
    const float3 _e4 = to_srgb(color_11);
    const float3 _e5 = to_linear(color_11);
    return (is_to_linear ? _e5 : _e4);
}

float4 finished_for_host(Lighting lighting_3, float2 uv_16, Texture2D<float4> source_4, Texture2D<float4> behind_3, Texture2D<float4> glow_1, SamplerState clamping_sampler_3)
{
    bool local_8 = (bool)0;

    const float4 _e6 = finished(lighting_3, uv_16, source_4, behind_3, glow_1, clamping_sampler_3);
    if (WITH_BACKDROP) {
        float4 under = behind_3.SampleLevel(clamping_sampler_3, uv_16, 0.0);
        float3 past_white = (max((under.xyz - (1.0).xxx), (0.0).xxx) * (1.0 - _e6.w));
        const float3 _e25 = converted((_e6.xyz + past_white), WITH_LINEAR, WITH_HOST_LINEAR);
        return float4(_e25, lerp(under.w, 1.0, _e6.w));
    }
    if (WITH_LINEAR) {
        local_8 = !(WITH_HOST_LINEAR);
    } else {
        local_8 = false;
    }
    bool _e37 = local_8;
    if (_e37) {
        const float4 _e38 = srgb_layer(_e6);
        return _e38;
    }
    return _e6;
}

Lighting ConstructLighting(float3 arg0, float arg1, float arg2, float arg3) {
    Lighting ret = (Lighting)0;
    ret.background = arg0;
    ret.exposure = arg1;
    ret.threshold = arg2;
    ret.strength = arg3;
    return ret;
}

float4 paint_rectangle(CallParams params_17, float2 uv_17, Texture2D<float4> source_5, Texture2D<float4> behind_4, Texture2D<float4> glow_2, SamplerState clamping_sampler_4)
{
    Lighting lighting_4 = ConstructLighting((0.0).xxx, params_17.exposure, params_17.threshold, params_17.strength);
    if (WITH_THRESHOLD) {
        const float4 _e13 = above_threshold(lighting_4, uv_17, source_5, behind_4);
        return _e13;
    }
    if (WITH_DOWNSAMPLE) {
        const float4 _e16 = blurred(uv_17, 0.8, source_5, clamping_sampler_4);
        return _e16;
    }
    if (WITH_UPSAMPLE) {
        const float4 _e19 = blurred(uv_17, 0.6, source_5, clamping_sampler_4);
        return (float4(_e19.xyz, 1.0) * params_17.upsample_share);
    }
    if (WITH_FINISH) {
        const float4 _e26 = finished_for_host(lighting_4, uv_17, source_5, behind_4, glow_2, clamping_sampler_4);
        return _e26;
    }
    float4 texel_15 = source_5.Load(int3(naga_f2u32((uv_17 * float2(NagaDimensions2D(source_5)))), int(0)));
    const float3 _e39 = converted(texel_15.xyz, (WITH_IMPORT ? WITH_HOST_LINEAR : WITH_LINEAR), WITH_LINEAR);
    return float4(_e39, texel_15.w);
}

float4 output(View view_32, Pixel pixel_4)
{
    if (WITH_MULTIPLY) {
        const float4 _e5 = output_multiply(pixel_4.color, pixel_4.fog);
        return _e5;
    }
    if (WITH_SCREEN) {
        const float4 _e9 = output_screen(pixel_4.color, pixel_4.fog);
        return _e9;
    }
    const float4 _e14 = output_over(pixel_4.color, pixel_4.fog, view_32.fog_color.xyz);
    return _e14;
}

Painted ConstructPainted(float4 arg0, bool arg1) {
    Painted ret = (Painted)0;
    ret.color = arg0;
    ret.is_discarded = arg1;
    return ret;
}

Painted sparkloom_paint(CallParams params_18, ExtendedVaryings varyings_1, bool is_anticlockwise_1, Texture2D<float4> ramps_7, Texture2D<float4> builtins_3, Texture2D<float4> noise_11, Texture2D<float4> image_8, Texture2D<float4> raw_image_3, Texture2D<float4> mask_5, Texture2D<float4> warp_5, Texture2D<float4> dissolve_map_5, Texture2D<float4> normal_map_2, Texture2D<float4> scene_color_1, Texture2D<float4> scene_depth_5, Texture2D<float4> source_6, Texture2D<float4> behind_5, Texture2D<float4> glow_3, SamplerState linear_sampler_12, SamplerState clamping_sampler_5)
{
    bool local_9 = (bool)0;

    if (WITH_RECTANGLE) {
        const float4 _e22 = paint_rectangle(params_18, varyings_1.uv.xy, source_6, behind_5, glow_3, clamping_sampler_5);
        const Painted painted = ConstructPainted(_e22, false);
        return painted;
    }
    if (!(WITH_EXTENDED)) {
        const Varyings _e28 = plain_part(varyings_1);
        const Pixel _e29 = shade_pixel(params_18.view, _e28, image_8, raw_image_3, builtins_3, noise_11, ramps_7, scene_depth_5, linear_sampler_12);
        const float4 _e31 = output(params_18.view, _e29);
        const Painted painted_1 = ConstructPainted(_e31, false);
        return painted_1;
    }
    const ExtendedFragment _e34 = unpack_extended(varyings_1, is_anticlockwise_1);
    if (!(WITH_DISTORT)) {
        local_9 = WITH_DISTORT_ALPHA;
    } else {
        local_9 = true;
    }
    bool _e41 = local_9;
    if (_e41) {
        const float2 _e44 = pixel_shift(params_18.view, params_18.extension, _e34, image_8, mask_5, warp_5, dissolve_map_5, normal_map_2, noise_11, scene_depth_5, linear_sampler_12);
        const float4 _e47 = sample_scene(params_18.view, varyings_1.view_position, _e44, scene_color_1, clamping_sampler_5);
        if (WITH_DISTORT_ALPHA) {
            const float _e49 = distortion_coverage(_e44);
            const Painted painted_2 = ConstructPainted(_e47, (_e49 < 0.5));
            return painted_2;
        }
        const float _e56 = distortion_coverage(_e44);
        const Painted painted_3 = ConstructPainted((float4(_e47.xyz, 1.0) * _e56), false);
        return painted_3;
    }
    const Pixel _e62 = shade_extended_pixel(params_18.view, params_18.extension, _e34, image_8, mask_5, warp_5, dissolve_map_5, noise_11, ramps_7, scene_depth_5, linear_sampler_12);
    const float4 _e64 = output(params_18.view, _e62);
    const bool _e65 = is_in_part(_e34, _e62);
    const Painted painted_4 = ConstructPainted(_e64, !(_e65));
    return painted_4;
}

Attributes ZeroValueAttributes() {
    return (Attributes)0;
}

Attributes sparkloom_no_attributes()
{
    const Attributes attributes = ZeroValueAttributes();
    return attributes;
}

View ConstructView(float4x4 arg0, float4x4 arg1, float4x4 arg2, float4 arg3, float2 arg4, float2 arg5) {
    View ret = (View)0;
    ret.view_from_world = arg0;
    ret.clip_from_view = arg1;
    ret.view_from_clip = arg2;
    ret.fog_color = arg3;
    ret.fog_range = arg4;
    ret.size = arg5;
    return ret;
}

ExtensionParams ConstructExtensionParams(float4 arg0, float4 arg1, float4 arg2, float4 arg3, float4 arg4, float2 arg5, float2 arg6, float2 arg7, float2 arg8, float2 arg9, float2 arg10, float4 arg11, float4 arg12, float4 arg13, float3 arg14, float arg15, float3 arg16, float arg17, float arg18, float arg19, float arg20, float arg21, float arg22, float arg23, float2 arg24) {
    ExtensionParams ret = (ExtensionParams)0;
    ret.texture_uv = arg0;
    ret.mask_uv = arg1;
    ret.warp_uv = arg2;
    ret.dissolve_uv = arg3;
    ret.is_polar = arg4;
    ret.mask_size = arg5;
    ret.warp_size = arg6;
    ret.dissolve_size = arg7;
    ret.normal_map_size = arg8;
    ret.warp_strength = arg9;
    ret.open_edges = arg10;
    ret.edge_color = arg11;
    ret.outline_color = arg12;
    ret.rim_color = arg13;
    ret.shadow_color = arg14;
    ret.softness = arg15;
    ret.light_direction = arg16;
    ret.edge_width = arg17;
    ret.cutoff = arg18;
    ret.is_alpha_from_luminance = arg19;
    ret.remaps_color = arg20;
    ret.rim_power = arg21;
    ret.rim_center_alpha = arg22;
    ret.is_flat = arg23;
    ret.padding = arg24;
    return ret;
}

CallParams ConstructCallParams(View arg0, ExtensionParams arg1, float4 arg2, float4 arg3, float arg4, float arg5, float arg6, float arg7) {
    CallParams ret = (CallParams)0;
    ret.view = arg0;
    ret.extension = arg1;
    ret.tint = arg2;
    ret.rectangle = arg3;
    ret.exposure = arg4;
    ret.threshold = arg5;
    ret.strength = arg6;
    ret.upsample_share = arg7;
    return ret;
}

CallParams sparkloom_unpack(float4 vectors[32])
{
    const CallParams callparams = ConstructCallParams(ConstructView(float4x4(vectors[0].xyzw, vectors[1].xyzw, vectors[2].xyzw, vectors[3].xyzw), float4x4(vectors[4].xyzw, vectors[5].xyzw, vectors[6].xyzw, vectors[7].xyzw), float4x4(vectors[8].xyzw, vectors[9].xyzw, vectors[10].xyzw, vectors[11].xyzw), vectors[12].xyzw, vectors[13].xy, vectors[13].zw), ConstructExtensionParams(vectors[14].xyzw, vectors[15].xyzw, vectors[16].xyzw, vectors[17].xyzw, vectors[18].xyzw, vectors[19].xy, vectors[19].zw, vectors[20].xy, vectors[20].zw, vectors[21].xy, vectors[21].zw, vectors[22].xyzw, vectors[23].xyzw, vectors[24].xyzw, vectors[25].xyz, vectors[25].w, vectors[26].xyz, vectors[26].w, vectors[27].x, vectors[27].y, vectors[27].z, vectors[27].w, vectors[28].x, vectors[28].y, vectors[28].zw), vectors[29].xyzw, vectors[30].xyzw, vectors[31].x, vectors[31].y, vectors[31].z, vectors[31].w);
    return callparams;
}

cbuffer Sparkloom : register(b0) {
    float4 sparkloom_params[32];
};
Texture2D<float4> sparkloom_materials : register(t0);
Texture2D<float4> sparkloom_ramps : register(t1);
Texture2D<float4> sparkloom_builtins : register(t2);
Texture2D<float4> sparkloom_noise : register(t3);
Texture2D<float4> sparkloom_image : register(t4);
Texture2D<float4> sparkloom_raw_image : register(t5);
Texture2D<float4> sparkloom_mask : register(t6);
Texture2D<float4> sparkloom_warp : register(t7);
Texture2D<float4> sparkloom_dissolve_map : register(t8);
Texture2D<float4> sparkloom_normal_map : register(t9);
Texture2D<float4> sparkloom_scene_color : register(t10);
Texture2D<float4> sparkloom_scene_depth : register(t11);
Texture2D<float4> sparkloom_source : register(t12);
Texture2D<float4> sparkloom_behind : register(t13);
Texture2D<float4> sparkloom_glow : register(t14);
// Both are trilinear.
SamplerState sparkloom_repeating : register(s0);
SamplerState sparkloom_clamping : register(s1);

struct VertexInput {
#if !defined(SPARKLOOM_STRIPS)
    float4 position_inner_weight : TEXCOORD0;
    float4 normal : TEXCOORD3;
    float4 across : TEXCOORD4;
    float4 uv : TEXCOORD1;
    float4 color : TEXCOORD2;
#endif
#if !defined(SPARKLOOM_STRIPS) && !defined(SPARKLOOM_RECTANGLE)
    float4 position_size : TEXCOORD5;
    float4 instance_color : TEXCOORD6;
    float4 rotation_intensity : TEXCOORD7;
    float4 style_cell_erosion_drift : TEXCOORD8;
#endif
#if defined(SPARKLOOM_IS_3D)
    float4 z_direction : TEXCOORD9;
#endif
#if defined(SPARKLOOM_EXTENDED) && !defined(SPARKLOOM_STRIPS)
    float4 texture_mask_offsets : TEXCOORD10;
    float4 warp_dissolve_offsets : TEXCOORD11;
    float4 distortion_outline_inner : TEXCOORD12;
    float4 orientation : TEXCOORD13;
#endif
#if defined(SPARKLOOM_STRIPS)
    float4 position_offset : TEXCOORD0;
    float4 tangent : TEXCOORD3;
    float4 uv : TEXCOORD1;
    float4 color : TEXCOORD2;
    float4 intensity_style : TEXCOORD4;
#endif
#if defined(SPARKLOOM_STRIPS) && defined(SPARKLOOM_EXTENDED)
    float4 texture_mask_offsets : TEXCOORD5;
    float4 warp_dissolve_offsets : TEXCOORD6;
    float4 distortion_outline : TEXCOORD7;
    float4 erosion_phase_cell : TEXCOORD8;
#endif
};

struct VertexOutput {
    float4 position : SV_Position;
    float3 uv : TEXCOORD0;
    float4 color : TEXCOORD1;
    float3 view_position : TEXCOORD2;
    nointerpolation float4 cell_origins : TEXCOORD3;
    float4 particle : TEXCOORD4;
    nointerpolation float4 material_0 : TEXCOORD5;
    nointerpolation float4 material_1 : TEXCOORD6;
    nointerpolation float4 material_2 : TEXCOORD7;
    float4 texture_mask_offsets : TEXCOORD8;
    float4 warp_dissolve_offsets : TEXCOORD9;
    float3 normal : TEXCOORD10;
    float4 lengths_and_sign : TEXCOORD11;
};

VertexOutput vertex_main(VertexInput given) {
    Attributes attributes = sparkloom_no_attributes();
#if !defined(SPARKLOOM_STRIPS)
    attributes.position_inner_weight = given.position_inner_weight;
    attributes.normal = given.normal;
    attributes.across = given.across;
    attributes.uv = given.uv;
    attributes.color = given.color;
#endif
#if !defined(SPARKLOOM_STRIPS) && !defined(SPARKLOOM_RECTANGLE)
    attributes.position_size = given.position_size;
    attributes.instance_color = given.instance_color;
    attributes.rotation_intensity = given.rotation_intensity;
    attributes.style_cell_erosion_drift = given.style_cell_erosion_drift;
#endif
#if defined(SPARKLOOM_IS_3D)
    attributes.z_direction = given.z_direction;
#endif
#if defined(SPARKLOOM_EXTENDED) && !defined(SPARKLOOM_STRIPS)
    attributes.texture_mask_offsets = given.texture_mask_offsets;
    attributes.warp_dissolve_offsets = given.warp_dissolve_offsets;
    attributes.distortion_outline_inner = given.distortion_outline_inner;
    attributes.orientation = given.orientation;
#endif
#if defined(SPARKLOOM_STRIPS)
    attributes.position_offset = given.position_offset;
    attributes.tangent = given.tangent;
    attributes.uv = given.uv;
    attributes.color = given.color;
    attributes.intensity_style = given.intensity_style;
#endif
#if defined(SPARKLOOM_STRIPS) && defined(SPARKLOOM_EXTENDED)
    attributes.texture_mask_offsets = given.texture_mask_offsets;
    attributes.warp_dissolve_offsets = given.warp_dissolve_offsets;
    attributes.distortion_outline = given.distortion_outline;
    attributes.erosion_phase_cell = given.erosion_phase_cell;
#endif
    ExtendedVaryings placed = sparkloom_place(sparkloom_unpack(sparkloom_params), attributes, sparkloom_materials);
    VertexOutput result;
    result.position = placed.position;
    result.uv = placed.uv;
    result.color = placed.color;
    result.view_position = placed.view_position;
    result.cell_origins = placed.cell_origins;
    result.particle = placed.particle;
    result.material_0 = placed.material_0_;
    result.material_1 = placed.material_1_;
    result.material_2 = placed.material_2_;
    result.texture_mask_offsets = placed.texture_mask_offsets;
    result.warp_dissolve_offsets = placed.warp_dissolve_offsets;
    result.normal = placed.normal;
    result.lengths_and_sign = placed.lengths_and_sign;
    return result;
}

float4 pixel_main(VertexOutput given, bool is_clockwise : SV_IsFrontFace) : SV_Target {
    ExtendedVaryings varyings = (ExtendedVaryings)0;
    varyings.uv = given.uv;
    varyings.color = given.color;
    varyings.view_position = given.view_position;
    varyings.cell_origins = given.cell_origins;
    varyings.particle = given.particle;
    varyings.material_0_ = given.material_0;
    varyings.material_1_ = given.material_1;
    varyings.material_2_ = given.material_2;
    varyings.texture_mask_offsets = given.texture_mask_offsets;
    varyings.warp_dissolve_offsets = given.warp_dissolve_offsets;
    varyings.normal = given.normal;
    varyings.lengths_and_sign = given.lengths_and_sign;
    Painted painted = sparkloom_paint(
        sparkloom_unpack(sparkloom_params), varyings, !is_clockwise,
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
        sparkloom_repeating, sparkloom_clamping
    );
    if (painted.is_discarded) {
        discard;
    }
    return painted.color;
}
