// The whole shader as one function for each stage, which switches make into any draw call of core's `frame`. Each
// language's wrapper calls these two. `Attributes` and `sparkloom_unpack` are generated from core's layouts.
//
// As in wgpu, +y in clip space is toward the target's first row, and depth runs from 0 to 1.

// What is drawn. With none of the first three, it is quads.
override STRIPS = false;
override MESHES = false;
override RECTANGLE = false;
override IS_3D = false;
// Whether the material has an extension.
override EXTENDED = false;

// What particles write. With none of these, it is for "over".
override MULTIPLY = false;
override SCREEN = false;
override DISTORT = false;
override DISTORT_ALPHA = false;

// What a rectangle does with its source. With none of these, it copies.
// Brings the game's picture into the numbers that are blended.
override IMPORT = false;
override THRESHOLD = false;
override DOWNSAMPLE = false;
override UPSAMPLE = false;
override FINISH = false;
// Whether it has the depth of a 2D effect's plane, where z is 0.
override IN_PLANE = false;
// Whether the game's own target holds linear light.
override HOST_LINEAR = false;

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

// Whole numbers of 16 bits arrive as shares of 65535.
fn whole(shares: vec4f) -> vec4u {
    return vec4u(shares * 65535.0 + 0.5);
}

fn widened(plain: Varyings) -> ExtendedVaryings {
    return ExtendedVaryings(
        plain.position, plain.uv, plain.color, plain.view_position, plain.cell_origins, plain.particle,
        plain.material_0, plain.material_1, plain.material_2, vec4f(0.0), vec4f(0.0), vec3f(0.0), vec4f(0.0),
    );
}

// A quad is drawn as a model whose vertices have their numbers for x.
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

// With a backdrop this replaces the game's pixel, and without one it is laid over it.
fn finished_for_host(
    lighting: Lighting, uv: vec2f, source: texture_2d<f32>, behind: texture_2d<f32>, glow: texture_2d<f32>, clamping_sampler: sampler,
) -> vec4f {
    let color = finished(lighting, uv, source, behind, glow, clamping_sampler);
    if BACKDROP {
        // The game's own alpha, and its light past white, show through.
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

// The textures are in the order of core's `TextureSlot`.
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
