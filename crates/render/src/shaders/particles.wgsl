// The bindings and entry points by which wgpu runs `stages.wgsl`.

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var material_table: texture_2d<f32>;
@group(0) @binding(2) var ramps: texture_2d<f32>;
@group(0) @binding(3) var builtins: texture_2d<f32>;
@group(0) @binding(4) var noise: texture_2d<f32>;
@group(0) @binding(5) var scene_depth: texture_2d<f32>;
@group(0) @binding(6) var linear_sampler: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var raw_image: texture_2d<f32>;

fn material_of(quad: Instance) -> Material {
    return load_material(material_table, quad.style_cell_erosion_drift.x);
}

@vertex
fn quad_2d(@builtin(vertex_index) index: u32, quad: Instance) -> Varyings {
    return plain_quad(view, placement_2d(view, index, quad), quad, material_of(quad));
}

@vertex
fn quad_3d(@builtin(vertex_index) index: u32, quad: Instance, depth: Depth) -> Varyings {
    let material = material_of(quad);
    return plain_quad(view, placement_3d(view, index, quad, depth, material), quad, material);
}

@vertex
fn strip(vertex: StripVertex) -> Varyings {
    return plain_strip(view, vertex, load_material(material_table, vertex.intensity_style.y));
}

fn bound_pixel(in: Varyings) -> Pixel {
    return shade_pixel(view, in, image, raw_image, builtins, noise, ramps, scene_depth, linear_sampler);
}

@fragment
fn over(in: Varyings) -> @location(0) vec4f {
    let pixel = bound_pixel(in);
    return output_over(pixel.color, pixel.fog, view.fog_color.rgb);
}

@fragment
fn multiply(in: Varyings) -> @location(0) vec4f {
    let pixel = bound_pixel(in);
    return output_multiply(pixel.color, pixel.fog);
}

// Subtract uses this too.
@fragment
fn screen(in: Varyings) -> @location(0) vec4f {
    let pixel = bound_pixel(in);
    return output_screen(pixel.color, pixel.fog);
}

// For the overdraw heat map.
@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 0.0, 0.0);
}
