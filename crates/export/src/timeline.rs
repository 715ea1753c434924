//! Which moments of an effect are baked.

/// The fastest that browsers play a GIF.
pub(crate) const MAX_GIF_FPS: f64 = 50.0;
/// The same for an APNG. They hold a frame of under 11 ms for 100 ms.
pub(crate) const MAX_APNG_FPS: f64 = 90.0;

/// Which moments of an effect are baked.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// The time of the first frame.
    pub start: f64,
    /// Frames a second. In a loop it may differ a little from what was asked for.
    pub fps: f64,
    /// How many frames there are.
    pub frames: u32,
    /// Whether the frames are meant to be played round and round.
    pub loops: bool,
    /// Whether the effect plays once, so that an empty frame should follow the last.
    pub(crate) ends: bool,
}

impl Timeline {
    /// How long the frames take to play.
    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / self.fps
    }

    /// How long a frame lasts, in units of which a second has `per_second`.
    ///
    /// Rounding is carried from frame to frame, so that the delays add up to the whole.
    pub(crate) fn delay(&self, frame: usize, per_second: f64) -> u32 {
        let begins = |frame: usize| (frame as f64 * per_second / self.fps).round() as u32;
        begins(frame + 1) - begins(frame)
    }

    /// The time of each frame, and of the one that would follow the last.
    pub(crate) fn times(&self) -> Vec<f64> {
        (0..=self.frames).map(|frame| self.start + f64::from(frame) / self.fps).collect()
    }
}
