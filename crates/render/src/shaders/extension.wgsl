// Colours the pixels of a material with an extension: uvs, further textures, toon shading, light and distortion.
// Core's `material/layers.rs` is its twin. Nothing in this file has a binding.
//
// A fragment's uv runs right and down. A place, and a coordinate in a texture, run right and up, as in the file.

const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);
const FULL_TURN = 6.283185307;
// How many places round a pixel are looked at, to find whether it is in the outline.
const OUTLINE_TAPS = 12;
// How many places in the ramp are averaged, to smooth a step in it.
const RAMP_TAPS = 8;
// A slope is measured over at least this share of the texture to either side, or the steps of a byte would show.
const SLOPE_REACH = 0.025;

// What a pixel knows of its particle beyond a `Fragment`.
struct Extras {
    texture_offset: vec2f,
    mask_offset: vec2f,
    warp_offset: vec2f,
    dissolve_offset: vec2f,
    // A unit vector in view space, on the side that is seen.
    normal: vec3f,
    // In the world's lengths.
    distortion: f32,
    outline: f32,
}

// How one texture lies on the surface round a pixel.
struct Lookup {
    tiling: vec2f,
    wrap: vec2f,
    is_polar: f32,
    offset: vec2f,
    // How far its coordinate moves from one pixel to the next.
    step: vec2f,
}

// All that needs derivatives, which can be taken only outside branches and loops.
struct Footprint {
    // The change of the uv to the next pixel across, and down.
    uv_across: vec2f,
    uv_down: vec2f,
    uv_step: vec2f,
    // How the texture's offset changes with u, on a strip that is tiled by distance.
    offset_per_u: f32,
    texture: Lookup,
    mask: Lookup,
    warp: Lookup,
    dissolve: Lookup,
}

// The textures at one place, before erosion.
struct Layers {
    texel: vec4f,
    resistance: f32,
    // Where the first texture was read.
    coordinate: vec2f,
}

fn luminance(texel: vec4f) -> f32 {
    return dot(texel.rgb, LUMINANCE);
}

// How much a value changes from one pixel to the next, in the direction in which it changes most.
fn per_pixel(value: f32) -> f32 {
    return length(vec2f(dpdx(value), dpdy(value)));
}

// Takes off the half pixel that was added at either side of a strip or of a mesh with open edges.
fn without_margin(uv: vec2f, margin: f32) -> vec2f {
    let step = margin * min(per_pixel(uv.y), 0.999);
    return vec2f(uv.x, (uv.y - 0.5 * step) / (1.0 - step));
}

// If it is polar: the angle in turns, and the distance from the middle, which is 1 at the middle of each side.
fn to_place(uv: vec2f, is_polar: f32) -> vec2f {
    if is_polar > 0.5 {
        let offset = vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
        return vec2f(fract(atan2(offset.y, offset.x + 1e-12) / FULL_TURN), length(offset));
    }
    return vec2f(uv.x, 1.0 - uv.y);
}

fn lookup(uv: vec2f, transform: vec4f, is_polar: f32, offset: vec2f) -> Lookup {
    let place = to_place(uv, is_polar);
    // An angle jumps by a whole turn at its seam.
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

// A rectangle of a texture in texels, and how it is filtered.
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

// A sampler cannot repeat part of a texture. So near a seam, the texels on its far side are mixed in by hand.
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

// The textures at `shift` from a fragment's own uv.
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

// The share of a pixel in which an opacity is above the cutoff, given by how much it is above at its middle, and by
// how much that changes from one pixel to the next.
fn solid_share(excess: f32, change: f32, cutoff: f32, is_nearest: f32) -> f32 {
    // Across a texture's own hard edge the opacity jumps, and the blur must not reach what is wholly clear or solid.
    let blur = min(change, 2.0 * min(cutoff, 1.0 - cutoff)) * (1.0 - is_nearest);
    return saturate((excess + CUTOFF_SLACK) / max(blur, CRISP) + 0.5);
}

// Above 0 inside what is solid, and below 0 outside it.
fn solidity(layers: Layers, uv: vec2f, erosion: f32, extension: ExtensionParams) -> f32 {
    let to_edges = mix(vec2f(1.0), min(uv, 1.0 - uv), extension.open_edges);
    let inside = min(to_edges.x, to_edges.y);
    if extension.softness > 0.0 || erosion <= 0.0 {
        let left = remaining(layers.resistance, erosion, max(extension.softness, CRISP));
        return min(inside, layers.texel.a * left - extension.cutoff);
    }
    return min(inside, min(layers.texel.a - extension.cutoff, layers.resistance - erosion));
}

// The ramp, averaged over the densities within a pixel.
fn smooth_ramp(density: f32, params: FragmentParams, ramps: texture_2d<f32>) -> vec4f {
    let blur = per_pixel(density) * (1.0 - params.is_nearest);
    var sum = vec4f(0.0);
    for (var tap = 0; tap < RAMP_TAPS; tap++) {
        sum += ramp_at(density + blur * ((f32(tap) + 0.5) / f32(RAMP_TAPS) - 0.5), params.ramp_row, ramps);
    }
    return sum / f32(RAMP_TAPS);
}

// A colour of an extension, as the numbers that are blended.
fn lit_color(color: vec4f) -> vec3f {
    return to_blended(color.rgb) * color.a;
}

// A particle's premultiplied colour, before fog. `fade` is its `depth_fade`.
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

    // A crisp edge cuts the finished picture. A soft one thins the texture, which the steps below then see.
    let blur = per_pixel(layers.resistance) * (1.0 - params.is_nearest);
    let softness = max(max(extension.softness, blur), CRISP);
    let left = remaining(layers.resistance, in.erosion, softness);
    let is_crisp = extension.softness == 0.0;
    var coverage = select(1.0, left, is_crisp);
    texel *= select(left, 1.0, is_crisp);

    let density = mean(texel.rgb);
    if CUTOFF {
        // Not by derivatives: some GPUs take one for a block of four pixels, which shows where lines are a pixel wide.
        // The taps go toward the middle, so that they stay on the surface.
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
        // A pixel is in the line unless all is solid on a circle round it.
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

// How far what is behind a pixel is shifted, in pixels right and down.
fn distortion_shift(
    view: View, in: Fragment, params: FragmentParams, extension: ExtensionParams, extras: Extras, fade: f32,
    image: texture_2d<f32>, mask: texture_2d<f32>, warp: texture_2d<f32>, dissolve_map: texture_2d<f32>,
    normal_map: texture_2d<f32>, noise: texture_2d<f32>, linear_sampler: sampler,
) -> vec2f {
    let footprint = footprint_of(in.uv, extras, extension);
    // Along the uv's axes, and no longer than 1.
    var push = vec2f(0.0);
    if NORMAL_MAP {
        let layers = sample_layers(in, params, extension, footprint, vec2f(0.0), image, mask, warp, dissolve_map, noise, linear_sampler);
        let whole = Rectangle(vec2f(0.0), extension.normal_map_size, 0.0);
        let normal = sample_map(normal_map, linear_sampler, whole, footprint.texture, layers.coordinate);
        // A byte of 128 is flat.
        push = (normal.rg * 255.0 - 128.0 * normal.a) / vec2f(127.0, -127.0) * eroded_opacity(layers, in.erosion, extension);
    } else {
        let per_uv = max(footprint.texture.step / footprint.uv_step, vec2f(1.0));
        let reach = min(max(footprint.uv_step, SLOPE_REACH / per_uv), vec2f(0.25));
        for (var tap = 0; tap < 4; tap++) {
            let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), tap >= 2) * select(1.0, -1.0, tap % 2 == 1);
            let there = sample_layers(in, params, extension, footprint, way * reach, image, mask, warp, dissolve_map, noise, linear_sampler);
            // The push is full where the opacity falls from 1 to 0 within half of the texture.
            push -= way * eroded_opacity(there, in.erosion, extension) / (4.0 * reach * per_uv);
        }
    }
    push /= max(length(push), 1.0);
    let along_u = vec2f(footprint.uv_across.x, footprint.uv_down.x) / footprint.uv_step.x;
    let along_v = vec2f(footprint.uv_across.y, footprint.uv_down.y) / footprint.uv_step.y;
    let opacity = particle_opacity(in, params, edge_coverage(in.uv, footprint.uv_step, extension.open_edges));
    return (along_u * push.x + along_v * push.y) * (extras.distortion / pixel_size(view, in.view_position) * opacity * fade);
}

// What is behind a pixel, after a shift. Past the picture's edge, its last pixels go on.
fn sample_scene(view: View, view_position: vec3f, shift: vec2f, scene_color: texture_2d<f32>, linear_sampler: sampler) -> vec4f {
    let half_texel = 0.5 / vec2f(textureDimensions(scene_color));
    let uv = picture_uv(to_ndc(view, view_position)) - shift / view.size;
    return textureSampleLevel(scene_color, linear_sampler, clamp(uv, half_texel, 1.0 - half_texel), 0.0);
}

// How much a distortion covers. It fades out with its shift, so that it cuts no outline into another one.
fn distortion_coverage(shift: vec2f) -> f32 {
    return saturate(length(shift));
}
