//! Randomness as a hash of (effect seed, emitter seed, birth key, channel).
//!
//! Nothing here may change: saved effects rely on getting the same particles from every release.

pub(crate) const MIX_1: u32 = 0x21f0_aaad;
pub(crate) const MIX_2: u32 = 0x735a_2d97;
const GOLDEN: u32 = 0x9e37_79b9;

/// Scrambles a word, one to one.
const fn mix(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(MIX_1);
    x = (x ^ (x >> 15)).wrapping_mul(MIX_2);
    x ^ (x >> 15)
}

/// A key that depends on `key` and `part`. For one `key`, no two parts give the same.
pub(crate) const fn derive(key: u32, part: u32) -> u32 {
    mix(key.wrapping_add(part.wrapping_add(1).wrapping_mul(GOLDEN)))
}

/// FNV-1a.
pub(crate) fn hash_text(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// What a random number is for. The numbers are fixed for good; add new ones at the end.
#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Life = 0,
    Angle = 1,
    Yaw = 2,
    Spread = 3,
    Speed = 4,
    Scatter = 5,
    Gravity = 6,
    Drag = 7,
    Radial = 8,
    Tangential = 9,
    Steer = 10,
    VelocityX = 11,
    VelocityY = 12,
    VelocityZ = 13,
    OrbitRadius = 14,
    OrbitAngle = 15,
    OrbitSpeed = 16,
    Size = 17,
    Height = 18,
    Rotation = 19,
    Spin = 20,
    Color = 21,
    Alpha = 22,
    Intensity = 23,
    Erosion = 24,
    Flipbook = 25,
    Drift = 26,
    Shape = 27,
    Body = 28,
    Pattern = 29,
    Rate = 30,
    Count = 31,
    Chance = 32,
    UvOffsetX = 33,
    UvOffsetY = 34,
    UvStart = 35,
    Flip = 36,
    Distortion = 37,
    Inner = 38,
    OrientationX = 39,
    OrientationY = 40,
    Tumble = 41,
    Lightning = 42,
    ColorMix = 43,
    Hue = 44,
    Deceleration = 45,
    SpeedLimit = 46,
    RadialVelocity = 47,
    OrbitalVelocity = 48,
}

/// One independent stream of random numbers, with one number for each key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Salt(pub(crate) u32);

impl Channel {
    /// One of the channel's streams: a track, for one, draws four numbers.
    pub(crate) const fn salt(self, part: u32) -> Salt {
        Salt(derive(mix(self as u32), part))
    }
}

impl Salt {
    /// Uniform in [0, 1).
    #[inline(always)]
    pub(crate) fn uniform(self, key: u32) -> f32 {
        self.steps(key) * UNIT_STEP
    }

    /// 24 random bits. Keys are scrambled already, so two multiplications are enough.
    #[inline(always)]
    pub(crate) fn steps(self, key: u32) -> f32 {
        let x = (key ^ self.0).wrapping_mul(MIX_1);
        ((x ^ (x >> 15)).wrapping_mul(MIX_2) >> 8) as f32
    }
}

/// What turns 24 random bits into a fraction.
pub(crate) const UNIT_STEP: f32 = 1.0 / 16_777_216.0;
