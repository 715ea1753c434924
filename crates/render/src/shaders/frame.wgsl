// What the particle shaders are given, and what passes between their stages.

override IMAGE = false;
override RAW_IMAGE = false;
override CELL_BLENDING = false;
override NOISE = false;
override REMAP = false;
override PERSPECTIVE = false;
override SOLIDS = false;
override LINEAR = false;

struct Frame {
    view_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    // Alpha is 1 if there is fog.
    fog_color: vec4f,
    fog_range: vec2f,
    // In pixels.
    size: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var styles: texture_2d<f32>;
@group(0) @binding(2) var ramps: texture_2d<f32>;
@group(0) @binding(3) var builtins: texture_2d_array<f32>;
@group(0) @binding(4) var noise: texture_2d<f32>;
@group(0) @binding(5) var solids: texture_2d<f32>;
@group(0) @binding(6) var smoothly: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var raw_image: texture_2d<f32>;

// Switches are 0 or 1.
struct Style {
    // The top left and the size of the first cell, in texels.
    first_cell: vec4f,
    // The layer of `builtins`, or -1 for `image` and -2 for `raw_image`; nearest; hides what is behind.
    texture: vec4f,
    // Gain; grain; is smoke; the row of `ramps`, or -1.
    material: vec4f,
    // Soft distance; near fade distance; is fogged.
    fades: vec4f,
    // Columns; cells; blends between cells; is a spark.
    cells: vec4f,
    // Pivot; camera offset; is aligned.
    placement: vec4f,
    // Axis; which facing.
    facing: vec4f,
}

fn load_style(index: u32) -> Style {
    let first = vec2u(index % 32u * 7u, index / 32u);
    return Style(
        textureLoad(styles, first, 0),
        textureLoad(styles, first + vec2u(1u, 0u), 0),
        textureLoad(styles, first + vec2u(2u, 0u), 0),
        textureLoad(styles, first + vec2u(3u, 0u), 0),
        textureLoad(styles, first + vec2u(4u, 0u), 0),
        textureLoad(styles, first + vec2u(5u, 0u), 0),
        textureLoad(styles, first + vec2u(6u, 0u), 0),
    );
}

struct Fragment {
    @builtin(position) position: vec4f,
    // From 0 to 1 across and down the cell; a little more where edges are smoothed.
    @location(0) place: vec2f,
    // Not premultiplied, and with the intensity in it.
    @location(1) color: vec4f,
    // The position in view space.
    @location(2) seen: vec3f,
    @location(3) @interpolate(flat, either) cell: vec4f,
    // The top left of the next cell; how much of it shows; drift, in lumps.
    @location(4) @interpolate(flat, either) next_cell: vec4f,
    // As in `Style`, then whether the quad's edges are smoothed.
    @location(5) @interpolate(flat, either) texture: vec4f,
    @location(6) @interpolate(flat, either) material: vec4f,
    // As in `Style`, then the erosion.
    @location(7) @interpolate(flat, either) fades: vec4f,
}
