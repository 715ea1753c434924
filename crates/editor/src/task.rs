//! Slow work on a thread of its own, which can be watched and cancelled.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use egui::Context;
use egui::mutex::Mutex;
use sparkloom_export::{ExportError, Progress, Watcher};
use sparkloom_render::Gpu;

/// How often the window looks in on running work.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long the window waits for cancelled work.
const CANCEL_TIMEOUT: Duration = Duration::from_millis(300);

/// The device that tasks draw on. On the window's own, each frame read back would wait for the window's
/// frames, and they for it; so that one serves only if no second can be opened. Call it from the task.
pub(crate) fn spare_gpu(window: Gpu) -> Gpu {
    static SPARE: std::sync::Mutex<Option<Gpu>> = std::sync::Mutex::new(None);
    let Ok(mut spare) = SPARE.lock() else { return window };
    *spare = spare.take().filter(|gpu| gpu.failure().is_none()).or_else(|| Gpu::new().ok());
    spare.clone().unwrap_or(window)
}

/// Threads that were slow to notice that their work was cancelled. Each is waited for by calling it.
static CANCELLED: std::sync::Mutex<Vec<Box<dyn FnOnce() + Send>>> = std::sync::Mutex::new(Vec::new());

/// When it is dropped, waits for all cancelled work to clear up its files and let go of the GPU.
pub(crate) struct CancelledTasks;

impl Drop for CancelledTasks {
    fn drop(&mut self) {
        let waits = CANCELLED.lock().map(|mut waits| std::mem::take(&mut *waits)).unwrap_or_default();
        for wait in waits {
            wait();
        }
    }
}

/// Work that is under way. Dropping it cancels the work, and waits briefly for it to clear up.
pub(crate) struct Task<T: Send + 'static> {
    thread: Option<JoinHandle<Result<T, ExportError>>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    progress: Mutex<Option<Progress>>,
    is_cancelled: AtomicBool,
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(
        work: impl FnOnce(&mut Watcher<'_>) -> Result<T, ExportError> + Send + 'static,
    ) -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        let thread = thread::spawn(move || {
            work(&mut |progress| {
                *theirs.progress.lock() = Some(progress);
                if theirs.is_cancelled.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        Self { thread: Some(thread), shared }
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        *self.shared.progress.lock()
    }

    pub(crate) fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Empties the slot and gives the outcome once the work is over. Until then, keeps the window awake.
    pub(crate) fn collect(slot: &mut Option<Self>, ctx: &Context) -> Option<Result<T, ExportError>> {
        let Some(thread) = slot.as_mut()?.thread.take_if(|thread| thread.is_finished()) else {
            ctx.request_repaint_after(POLL_INTERVAL);
            return None;
        };
        *slot = None;
        // A bug in a task must not take the user's unsaved work with it.
        Some(
            thread
                .join()
                .unwrap_or_else(|_| Err(ExportError::Refused("a bug in Sparkloom stopped it".to_owned()))),
        )
    }
}

impl<T: Send + 'static> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
        let (Some(thread), began) = (self.thread.take(), Instant::now()) else { return };
        while !thread.is_finished() && began.elapsed() < CANCEL_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
        // One frame of a heavy bake can take minutes, and cannot be interrupted.
        if let (false, Ok(mut waits)) = (thread.is_finished(), CANCELLED.lock()) {
            waits.push(Box::new(move || drop(thread.join())));
        }
    }
}
