// The sRGB transfer function, and measures of brightness.

// Whether colours are blended as amounts of light, and not as sRGB numbers.
override LINEAR = false;

fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// An sRGB colour as the numbers that are blended.
fn to_blended(color: vec3f) -> vec3f {
    return select(color, to_linear(color), LINEAR);
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn mean(color: vec3f) -> f32 {
    return dot(color, vec3f(1.0 / 3.0));
}
