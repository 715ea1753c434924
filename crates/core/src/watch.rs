//! Hot reload: word of when files have changed on disk.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// How long events are gathered before they are reported, so that a save in several steps counts once.
const SETTLE: Duration = Duration::from_millis(50);

/// Tells which of a set of files and folders have changed, however the other program saves.
///
/// It watches the folders that they are in, so a file may be replaced, deleted or not there yet,
/// and so may its folder. A report can be spurious, as after one's own save: compare the contents.
pub struct Watcher {
    state: Arc<Mutex<State>>,
}

struct State {
    system: RecommendedWatcher,
    wanted: BTreeSet<PathBuf>,
    /// Each wanted path, with a real path that stands for it; a symbolic link has two.
    targets: Vec<(PathBuf, PathBuf)>,
    folders: BTreeSet<PathBuf>,
    changed: BTreeSet<PathBuf>,
}

impl Watcher {
    /// A watcher of nothing yet. `wake` is called from another thread when there are new changes.
    pub fn new(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // An error may stand for lost events, so it counts as an event about everything.
            let event = event.unwrap_or_default();
            if is_change(event.kind) {
                sender.send(event.paths).ok();
            }
        })
        .map_err(io::Error::other)?;
        let state = Arc::new(Mutex::new(State {
            system,
            wanted: BTreeSet::new(),
            targets: Vec::new(),
            folders: BTreeSet::new(),
            changed: BTreeSet::new(),
        }));
        let shared = Arc::downgrade(&state);
        std::thread::Builder::new().name("watcher".into()).spawn(move || gather(&events, &shared, wake))?;
        Ok(Self { state })
    }

    /// Sets what is watched. A folder changes when anything directly inside it does.
    ///
    /// After an error, the other paths are still watched.
    pub fn watch(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> io::Result<()> {
        let wanted = paths.into_iter().collect();
        let mut state = lock(&self.state);
        if state.wanted == wanted {
            return Ok(());
        }
        state.wanted = wanted;
        state.arm(&[])
    }

    /// The watched paths that have changed since the last call, as they were given.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.state).changed).into_iter().collect()
    }
}

impl State {
    /// Watches the nearest folders that exist. Those in `touched` may be new ones under an old name.
    fn arm(&mut self, touched: &[PathBuf]) -> io::Result<()> {
        self.targets = (self.wanted.iter())
            .flat_map(|path| {
                let both = [Some(real_place(path)), path.canonicalize().ok()];
                both.into_iter().flatten().map(|real| (path.clone(), real))
            })
            .collect();
        let folders: BTreeSet<_> = (self.targets.iter())
            .filter_map(|(_, real)| real.ancestors().find(|folder| folder.is_dir()))
            .map(Path::to_owned)
            .collect();
        let system = &mut self.system;
        self.folders.retain(|old| {
            let keep = folders.contains(old) && !touched.iter().any(|path| old.starts_with(path));
            if !keep {
                // This fails only where the watch has already gone with its folder.
                system.unwatch(old).ok();
            }
            keep
        });
        let mut result = Ok(());
        for folder in &folders - &self.folders {
            match self.system.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => drop(self.folders.insert(folder)),
                Err(error) => result = Err(io::Error::other(error)),
            }
        }
        result
    }

    /// Notes the wanted paths that events at `touched` bear on; true if there are any.
    fn note(&mut self, touched: &[PathBuf], everything: bool) -> bool {
        let bears_on = |real: &Path| {
            everything || touched.iter().any(|path| real.starts_with(path) || path.parent() == Some(real))
        };
        let changed: Vec<_> =
            self.targets.iter().filter(|(_, real)| bears_on(real)).map(|(path, _)| path.clone()).collect();
        if changed.is_empty() {
            return false;
        }
        self.changed.extend(changed);
        // A folder that cannot be watched now is tried again at the next change.
        self.arm(touched).ok();
        // One that appeared deeper down while the one above was being armed gave no event.
        let mut armed = BTreeSet::new();
        while armed != self.folders {
            armed.clone_from(&self.folders);
            self.arm(&[]).ok();
        }
        true
    }
}

/// Runs until the watcher is dropped, which drops the sender.
fn gather(events: &Receiver<Vec<PathBuf>>, state: &Weak<Mutex<State>>, wake: impl Fn()) {
    while let Ok(first) = events.recv() {
        std::thread::sleep(SETTLE);
        let batch: Vec<_> = std::iter::once(first).chain(events.try_iter()).collect();
        let Some(state) = state.upgrade() else { return };
        if lock(&state).note(&batch.concat(), batch.iter().any(Vec::is_empty)) {
            wake();
        }
    }
}

/// Reading a file is no change; were it one, each reload would cause the next.
fn is_change(kind: EventKind) -> bool {
    !kind.is_access() || kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// The path with the links in its folders resolved, as far as those folders exist.
fn real_place(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(resolved).unwrap_or_else(|| path.clone())
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
