// One quad of a `QuadBuffer`, as a compute shader writes it. A size of 0 draws nothing.
struct Instance {
    position: vec2f,
    size: vec2f,
    // pack4x8unorm of sRGB red, green and blue, and opacity.
    color: u32,
    // Low half: rotation, in 65536ths of a turn. High half: intensity, in 256ths.
    rotation_intensity: u32,
    // Low half: 0. High half: the flipbook cell, in 256ths.
    style_cell: u32,
    // Low half: erosion, in 65535ths. High half: drift, in 1024ths of a noise cell.
    erosion_drift: u32,
}

// What a quad needs besides in 3D: its z, then a unit direction.
alias Depth = vec4f;
