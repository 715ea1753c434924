// Generated from core's `material` module by `cargo xtask generate`. Switches are 0 or 1.

override IMAGE = false;
override RAW_IMAGE = false;
override CELL_BLENDING = false;
override DISSOLVE = false;
override REMAP = false;
override REPEAT = false;
override MASK = false;
override WARP = false;
override DISSOLVE_MAP = false;
override NORMAL_MAP = false;
override CUTOFF = false;
override OUTLINE = false;
override LIGHTING = false;
override RIM = false;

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
    // For each of those four.
    is_polar: vec4f,
    // The part of each map that is used, in texels from its top left.
    mask_size: vec2f,
    warp_size: vec2f,
    dissolve_size: vec2f,
    normal_map_size: vec2f,
    warp_strength: vec2f,
    // Whether the geometry has an edge at the ends of u, and of v.
    open_edges: vec2f,
    edge_color: vec4f,
    outline_color: vec4f,
    rim_color: vec4f,
    shadow_color: vec3f,
    softness: f32,
    // A unit vector in the world, toward the light.
    light_direction: vec3f,
    edge_width: f32,
    // The opacity at the edge of what is solid.
    cutoff: f32,
    is_alpha_from_luminance: f32,
    // Whether the ramp gives colour as well as opacity.
    remaps_color: f32,
    rim_power: f32,
    rim_center_alpha: f32,
    // Whether the geometry turns as its facing says.
    is_flat: f32,
    padding: vec2f,
}

struct FragmentParams {
    // In texels.
    cell_size: vec2f,
    // A tile of the built-in textures, or `SOURCE_IMAGE` or `SOURCE_RAW_IMAGE`.
    texture_source: f32,
    is_nearest: f32,
    // Multiplies the light where the texture is solid.
    gain: f32,
    // How many cells of noise fit across a quad.
    grain: f32,
    is_smoke: f32,
    // A row of the ramps, or `NO_RAMP`.
    ramp_row: f32,
    // 0 for added light, which writes no alpha.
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
    // One of the `FACING_` codes, or 0 to face the camera.
    facing: f32,
    // From (0, 0) at the quad's bottom left to (1, 1).
    pivot: vec2f,
    camera_offset: f32,
    // Whether rotation is measured from the instance's direction.
    is_aligned: f32,
    // The top left of the first cell, in texels.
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
    // `fragment` as it is in the table, to be passed between the stages.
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
