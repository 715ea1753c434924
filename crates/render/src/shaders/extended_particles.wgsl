// The bindings and entry points by which wgpu runs `extended_stages.wgsl`. They follow `particles.wgsl`.

// For `offsets`: the shift in pixels that a channel of 255 stands for.
override OFFSET_RANGE = 1.0;

// `image` is whichever texture the look has, built in or not.
@group(1) @binding(2) var<uniform> extension: ExtensionParams;
@group(1) @binding(3) var mask: texture_2d<f32>;
@group(1) @binding(4) var warp: texture_2d<f32>;
@group(1) @binding(5) var dissolve_map: texture_2d<f32>;
@group(1) @binding(6) var normal_map: texture_2d<f32>;
@group(1) @binding(7) var scene_color: texture_2d<f32>;

@vertex
fn extended_quad_2d(@builtin(vertex_index) index: u32, quad: Instance, data: InstanceData) -> ExtendedVaryings {
    let at = placement_2d(view, index, quad);
    return flattened(view, turned_quad(view, at, quad, data, material_of(quad)), at.pivot);
}

@vertex
fn extended_quad_3d(@builtin(vertex_index) index: u32, quad: Instance, depth: Depth, data: InstanceData) -> ExtendedVaryings {
    let material = material_of(quad);
    return turned_quad(view, placement_3d(view, index, quad, depth, material), quad, data, material);
}

@vertex
fn mesh_2d(quad: Instance, data: InstanceData, vertex: ModelVertex) -> ExtendedVaryings {
    let at = placement_2d(view, 0u, quad);
    return flattened(view, turned_mesh(view, extension, at, quad, data, vertex, material_of(quad)), at.pivot);
}

@vertex
fn mesh_3d(quad: Instance, depth: Depth, data: InstanceData, vertex: ModelVertex) -> ExtendedVaryings {
    let material = material_of(quad);
    return turned_mesh(view, extension, mesh_placement_3d(view, extension, quad, depth, material), quad, data, vertex, material);
}

@vertex
fn extended_strip(vertex: StripVertex, own: StripData) -> ExtendedVaryings {
    return strip_with_data(view, vertex, own, load_material(material_table, vertex.intensity_style.y));
}

fn bound_extended_pixel(varyings: ExtendedVaryings, is_anticlockwise: bool) -> Pixel {
    let in = unpack_extended(varyings, is_anticlockwise);
    let pixel = shade_extended_pixel(view, extension, in, image, mask, warp, dissolve_map, noise, ramps, scene_depth, linear_sampler);
    if !is_in_part(in, pixel) {
        discard;
    }
    return pixel;
}

@fragment
fn extended_over(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let pixel = bound_extended_pixel(in, is_anticlockwise);
    return output_over(pixel.color, pixel.fog, view.fog_color.rgb);
}

@fragment
fn extended_multiply(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let pixel = bound_extended_pixel(in, is_anticlockwise);
    return output_multiply(pixel.color, pixel.fog);
}

@fragment
fn extended_screen(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let pixel = bound_extended_pixel(in, is_anticlockwise);
    return output_screen(pixel.color, pixel.fog);
}

fn bound_shift(varyings: ExtendedVaryings, is_anticlockwise: bool) -> vec2f {
    let in = unpack_extended(varyings, is_anticlockwise);
    return pixel_shift(view, extension, in, image, mask, warp, dissolve_map, normal_map, noise, scene_depth, linear_sampler);
}

@fragment
fn distort(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let shift = bound_shift(in, is_anticlockwise);
    return vec4f(sample_scene(view, in.view_position, shift, scene_color, linear_sampler).rgb, 1.0) * distortion_coverage(shift);
}

// Blending can mix alpha by nothing but itself. So on a canvas, whose alpha is part of the picture, this replaces it.
@fragment
fn distort_alpha(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let shift = bound_shift(in, is_anticlockwise);
    if distortion_coverage(shift) < 0.5 {
        discard;
    }
    return sample_scene(view, in.view_position, shift, scene_color, linear_sampler);
}

// The shift itself, for a bake: red to the right and green down, with a byte of 128 for none.
@fragment
fn offsets(in: ExtendedVaryings, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4f {
    let shift = bound_shift(in, is_anticlockwise);
    return vec4f(saturate((128.0 + 127.0 * shift / OFFSET_RANGE) / 255.0), 0.0, 1.0) * distortion_coverage(shift);
}
