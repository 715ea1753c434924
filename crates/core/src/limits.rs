//! The most that an effect may ask for. Each is checked before any large allocation.
//!
//! A later release may raise any of these limits.

/// Bytes in an effect file.
pub const FILE_BYTES: usize = 16 << 20;
/// Keys and values in an effect file. In memory each takes a hundred times its shortest spelling.
pub const FILE_VALUES: usize = 1_000_000;
/// Objects and arrays inside each other.
pub const NESTING: usize = 64;
/// Emitters in an effect.
pub const EMITTERS: usize = 256;
/// Generations of children and sub-effects below an emitter, and groups or effects inside each other.
pub const DEPTH: usize = 8;
/// Plays of one sub-effect at once.
pub const SUB_EFFECT_PLAYS: usize = 65_536;
/// Effect files that one effect plays, at all depths together.
pub const NESTED_EFFECTS: usize = 256;
/// Bytes in those files together. A file counts once for each group that plays it, as each gets a copy of its parts.
pub const NESTED_BYTES: u64 = 4 << 20;
/// Bytes in the name, and in the path, of a group that plays a file. Both are put before each of that file's own.
pub const NESTED_NAME_BYTES: usize = 1024;
/// Cues in an effect.
pub const CUES: usize = 256;
/// Cues that one advance of one instance reports.
pub const FIRED_CUES: usize = 65_536;
/// Keyframes of one field.
pub const KEYFRAMES: usize = 1024;
/// Numbers in a height or distance field that a game gives.
pub const FIELD_SAMPLES: usize = 1 << 24;
/// Live particles in an effect. Each point of a trail or beam counts as one, a particle that collides with others as eight,
/// and an emitter in each play of a sub-effect as 32 more.
pub const PARTICLES: usize = 4_000_000;
/// Live particles in an effect that is simulated on a GPU.
pub const GPU_PARTICLES: usize = 16_000_000;
/// The width or height of an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
/// Bytes in an unpacked image.
pub const IMAGE_BYTES: u64 = 256 << 20;
/// Bytes in all of an effect's unpacked images, and in those that an export makes of them.
pub const ALL_IMAGE_BYTES: u64 = 512 << 20;
/// Bytes in a model's file, and in each file that it names.
pub const MODEL_BYTES: u64 = 128 << 20;
/// Triangles in a model.
pub const MODEL_TRIANGLES: usize = 1 << 20;
/// Triangles in all of an effect's models.
pub const ALL_MODEL_TRIANGLES: usize = 4 << 20;
/// Triangles in all of an effect's live particles. An emitter that has used up its share skips new particles.
pub const DRAWN_TRIANGLES: usize = 64 << 20;
/// Straight pieces in a ring, around a cylinder or sphere, or along a bolt of lightning.
pub const GEOMETRY_SEGMENTS: u32 = 128;
/// Branches on a bolt of lightning.
pub const LIGHTNING_FORKS: u32 = 16;
/// Seconds of prewarm.
pub const PREWARM_SECONDS: f64 = 60.0;
/// Frames in a bake.
pub const BAKE_FRAMES: u32 = 4096;
/// Seconds of life, delay or duration.
pub const SECONDS: f64 = 3600.0;
/// The size of any number that has no tighter limit, and of any value that a track takes.
pub const NUMBER: f64 = 1e7;
/// The least and the greatest value of a number that has no limits of its own.
#[doc(hidden)]
pub const ANY_NUMBER: [f64; 2] = [-NUMBER, NUMBER];
/// Keys in a curve or gradient, colours to pick from, and items in any list without a limit of its own.
pub const LIST_ITEMS: usize = 64;
/// Cells in a flipbook.
pub const FLIPBOOK_CELLS: u32 = 256;
/// The width or height of one variant of a procedural texture, in pixels.
pub const TEXTURE_SIDE: u32 = 2048;
/// Layers in a procedural texture.
pub const TEXTURE_LAYERS: usize = 32;
/// Filters on one layer, or on a whole procedural texture.
pub const TEXTURE_FILTERS: usize = 8;
/// Variants of a procedural texture.
pub const TEXTURE_VARIANTS: u32 = 64;
/// Pixels in all of an effect's procedural textures.
pub const TEXTURE_PIXELS: u64 = 4096 * 4096;
/// Steps of work to make all of an effect's procedural textures. A step is one plain pass over one pixel.
#[doc(hidden)]
pub const TEXTURE_WORK: u64 = 150_000_000;
