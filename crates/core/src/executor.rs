//! What the work runs on. Neither the SIMD level nor the number of threads changes any result.

use fearless_simd::Level;

/// The most chunks that one job is cut into.
pub(crate) const MAX_CHUNKS: usize = 64;

/// A chunk of fewer rows costs more to hand to a thread than to do.
const MIN_ROWS: usize = 16_384;

#[derive(Clone)]
pub(crate) struct Executor {
    pub(crate) level: Level,
    #[cfg(feature = "threads")]
    threads: Option<std::sync::Arc<rayon::ThreadPool>>,
}

impl Executor {
    pub(crate) fn new() -> Self {
        Self {
            level: Level::new(),
            #[cfg(feature = "threads")]
            threads: None,
        }
    }

    #[cfg(feature = "threads")]
    pub(crate) fn set_threads(&mut self, count: usize) -> std::io::Result<()> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(count.min(MAX_CHUNKS)).build();
        self.threads = (count > 1).then(start).transpose().map_err(std::io::Error::other)?.map(Into::into);
        Ok(())
    }

    /// How many chunks to cut a job on this many rows into.
    #[cfg_attr(
        not(feature = "threads"),
        expect(clippy::unused_self, reason = "there are no threads to ask about")
    )]
    #[inline]
    pub(crate) fn chunk_count(&self, rows: usize) -> usize {
        let max_value = (rows / MIN_ROWS).clamp(1, MAX_CHUNKS);
        // A few for each thread, so that one that is held up delays the rest less.
        #[cfg(feature = "threads")]
        if let Some(threads) = &self.threads {
            return max_value.min(4 * threads.current_num_threads());
        }
        max_value.min(1)
    }

    /// Runs `work`, which has many short jobs to share out, on one of the threads. That keeps the others awake for them.
    #[cfg_attr(
        not(feature = "threads"),
        expect(clippy::unused_self, reason = "there are no threads to run on")
    )]
    pub(crate) fn install(&self, work: &mut (dyn FnMut() + Send)) {
        #[cfg(feature = "threads")]
        if let Some(threads) = &self.threads {
            return threads.install(work);
        }
        work();
    }

    /// Does some work on each chunk.
    pub(crate) fn for_each<T: Send>(
        &self,
        chunks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        self.sum(chunks, |chunk| {
            work(chunk);
            0
        });
    }

    /// Does some work on each chunk, and adds up what that gives.
    #[cfg_attr(
        not(feature = "threads"),
        expect(clippy::unused_self, reason = "there are no threads to run on")
    )]
    pub(crate) fn sum<T: Send>(
        &self,
        chunks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> usize + Sync,
    ) -> usize {
        #[cfg(feature = "threads")]
        if let Some(threads) = self.threads.as_ref().filter(|_| chunks.len() > 1) {
            // Taking each chunk from the iterator, not from a list of them, allocates nothing.
            let count = chunks.len();
            let chunks = std::sync::Mutex::new(chunks);
            let next = || chunks.lock().ok()?.next();
            return sum_on_threads(threads, count, &|| next().map_or(0, &work));
        }
        chunks.map(work).sum()
    }
}

/// Calls `job` this many times. It is not generic, since rayon takes seconds to compile for each type of job.
#[cfg(feature = "threads")]
fn sum_on_threads(threads: &rayon::ThreadPool, count: usize, job: &(dyn Fn() -> usize + Sync)) -> usize {
    use rayon::prelude::*;
    threads.install(|| (0..count).into_par_iter().with_max_len(1).map(|_| job()).sum())
}

/// Every level that this processor has.
#[cfg(test)]
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [Some(Level::baseline())];
    lesser.into_iter().flatten().chain([best]).collect()
}

#[cfg(test)]
#[cfg(all(feature = "presets", feature = "threads"))]
mod tests {
    use super::*;
    use crate::{DrawList, Effect, Images, Plan, Player};

    fn shown(effect: &Effect, level: Level, threads: usize) -> Vec<u8> {
        let mut player = Player::new(&Plan::new(effect, &Images::default()).unwrap());
        player.executor.level = level;
        player.set_threads(threads).unwrap();
        let mut bytes = Vec::new();
        for time in [0.11, 1.31] {
            let mut list = DrawList::default();
            player.advance_to(time);
            player.draw(&mut list);
            bytes.extend(bytemuck::cast_slice::<_, u8>(list.instances()));
            bytes.extend(bytemuck::cast_slice::<_, u8>(list.depths()));
            bytes.extend(bytemuck::cast_slice::<_, u8>(list.strip_vertices()));
        }
        assert!(!bytes.is_empty(), "{}", effect.name);
        bytes
    }

    #[test]
    fn every_simd_level_gives_the_same_bits() {
        for preset in crate::presets::ALL {
            let expected = shown(&preset.effect(), Level::new(), 1);
            for level in levels() {
                assert!(shown(&preset.effect(), level, 1) == expected, "{} at {level:?}", preset.name);
            }
        }
    }

    #[test]
    fn every_number_of_threads_gives_the_same_bits() {
        let stream = r#""life": [0.2, 1], "speed": [9, 90], "emission": { "rate": 150000 }"#;
        let crowd = r#""life": 9, "speed": [9, 90], "size": 2, "body": {}, "emission": { "bursts": [{ "count": 9000 }] },
            "shape": { "type": "box", "size": [700, 60, 4] }"#;
        for (space, emitter) in [("2d", stream), ("3d", stream), ("2d", crowd), ("3d", crowd)] {
            let json = format!(
                r#"{{ "version": 1, "space": "{space}", "emitters": [{{ {emitter} }}],
                    "forces": [{{ "type": "vortex" }}], "colliders": [{{ "type": "plane", "position": [0, -30] }}] }}"#
            );
            let effect = Effect::from_json(json).unwrap().effect;
            let expected = shown(&effect, Level::new(), 1);
            assert!([2, 5].into_iter().all(|threads| shown(&effect, Level::new(), threads) == expected));
        }
    }
}
