// The twin of `math/`. A GPU's own trigonometry may be off by 0.0005, so the CPU's series are used.

const TICKS_PER_SECOND = 60.0;
const TICK_SECONDS = 1.0 / 60.0;
const MAX_SPEED = 1e9;
const X = vec3f(1.0, 0.0, 0.0);
const Y = vec3f(0.0, 1.0, 0.0);
const Z = vec3f(0.0, 0.0, 1.0);

struct SinCos {
    sin: f32,
    cos: f32,
}

fn sin_cos_degrees(angle: f32) -> SinCos {
    let quarters = floor(angle * (1.0 / 90.0) + 0.5);
    let x = radians(clamp(angle - quarters * 90.0, -46.0, 46.0));
    let s = x * x;
    let sine = x + x * s * (s * (s * (s * (1.0 / 362880.0) - 1.0 / 5040.0) + 1.0 / 120.0) - 1.0 / 6.0);
    let cosine = s * (s * (s * (s * (1.0 / 40320.0) - 1.0 / 720.0) + 1.0 / 24.0) - 0.5) + 1.0;
    let pair = select(vec2f(cosine, -sine), vec2f(sine, cosine), fract(quarters * 0.5) < 0.25);
    let whole = select(-pair, pair, fract(quarters * 0.25) < 0.375);
    return SinCos(whole.x, whole.y);
}

fn atan2_degrees(y: f32, x: f32) -> f32 {
    let small = min(abs(x), abs(y));
    let large = max(abs(x), abs(y));
    let is_past = large * 0.41421357 < small;
    let z = select(small, small - large, is_past) * safe_recip(select(large, small + large, is_past));
    let s = z * z;
    let series = z - z * s * (s * (s * (s * (s * (1.0 / 11.0) - 1.0 / 9.0) + 1.0 / 7.0) - 0.2) + 1.0 / 3.0);
    let octant = degrees(series) + select(0.0, 45.0, is_past);
    let quadrant = select(octant, 90.0 - octant, abs(x) < abs(y));
    let upper = select(quadrant, 180.0 - quadrant, x < 0.0);
    return select(upper, -upper, y < 0.0);
}

fn rotation_of(angles: vec3f) -> mat3x3f {
    let a = sin_cos_degrees(angles.x);
    let b = sin_cos_degrees(angles.y);
    let c = sin_cos_degrees(angles.z);
    let about_z = mat3x3f(a.cos, a.sin, 0.0, -a.sin, a.cos, 0.0, 0.0, 0.0, 1.0);
    let about_x = mat3x3f(1.0, 0.0, 0.0, 0.0, b.cos, b.sin, 0.0, -b.sin, b.cos);
    let about_y = mat3x3f(c.cos, 0.0, -c.sin, 0.0, 1.0, 0.0, c.sin, 0.0, c.cos);
    return about_y * about_x * about_z;
}

fn safe_recip(x: f32) -> f32 {
    return 1.0 / max(x, 1e-18);
}

fn normalize_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let size = length(vector);
    return select(fallback, vector * (1.0 / size), size > 0.0);
}

fn in_space(vector: vec3f) -> vec3f {
    return vec3f(vector.xy, select(0.0, vector.z, IS_3D));
}

// axis × vector. In 2D the axis is always z.
fn cross_axis(vector: vec3f, axis: vec3f) -> vec3f {
    return select(vec3f(-vector.y, vector.x, 0.0), cross(axis, vector), IS_3D);
}

fn clamp_axes(vector: vec3f) -> vec3f {
    return clamp(vector, vec3f(-MAX_SPEED), vec3f(MAX_SPEED));
}

fn clamp_length(vector: vec3f, max_value: f32) -> vec3f {
    let size = length(vector);
    return select(vector, vector * (max_value / size), size > max_value);
}

fn reject(vector: vec3f, normal: vec3f) -> vec3f {
    return vector - normal * dot(vector, normal);
}

// The whole part of count × (x + y / 2³²), wrapped to a word: what stands in for the CPU's f64.
fn fixed_product(count: u32, factor: vec2u) -> u32 {
    let a = vec2u(count >> 16u, count & 0xffffu);
    let b = vec2u(factor.y >> 16u, factor.y & 0xffffu);
    let middle = a.x * b.y + ((a.y * b.y) >> 16u);
    return count * factor.x + a.x * b.x + (middle >> 16u) + (((middle & 0xffffu) + a.y * b.x) >> 16u);
}
