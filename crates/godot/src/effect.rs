//! The resource that an effect's file loads as.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::{Engine, Os};
use godot::prelude::*;
use sparkloom_core::Plan;

use crate::files::{Files, Stamps};
use crate::painter::Drawing;

/// How often the files are looked at, where they can change.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(125);

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub(crate) struct SparkloomEffect {
    base: Base<Resource>,
    /// Stored, so that a copy of the resource plays the same file.
    #[var(set, usage_flags = [STORAGE])]
    file: GString,
    /// The last that was good.
    plan: Option<Plan>,
    /// What is wrong with the file as it is now.
    problems: Vec<String>,
    /// Counts the readings.
    version: u64,
    stamps: Stamps,
    /// `None` in an exported game, whose files do not change.
    next_poll: Option<Instant>,
    /// For 2D nodes and for 3D ones, once they have asked.
    drawings: [Option<Rc<RefCell<Drawing>>>; 2],
}

#[godot_api]
impl SparkloomEffect {
    #[func]
    pub(crate) fn set_file(&mut self, file: GString) {
        self.file = file;
        self.read();
    }
}

impl SparkloomEffect {
    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    pub(crate) fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Reads the files again if they have been saved or moved. Gives a number that changes with each reading.
    pub(crate) fn poll(&mut self) -> u64 {
        if self.next_poll.is_some_and(|time| Instant::now() >= time) {
            self.next_poll = Some(Instant::now() + POLL_INTERVAL);
            let path = self.base().get_path();
            if path.ends_with(".json") && path != self.file {
                self.set_file(path);
            } else if self.stamps.has_changed() {
                self.read();
            }
        }
        self.version
    }

    /// `None` if the file has never been good.
    pub(crate) fn drawing(&mut self, is_in_3d: bool) -> Option<Rc<RefCell<Drawing>>> {
        let drawing = &mut self.drawings[usize::from(is_in_3d)];
        if drawing.is_none() {
            let new = Drawing::new(self.plan.as_ref()?, is_in_3d);
            warn(new.shortfalls().iter().map(|shortfall| format!("{}: {shortfall}", self.file)));
            *drawing = Some(Rc::new(RefCell::new(new)));
        }
        drawing.clone()
    }

    fn read(&mut self) {
        let (path, mut problems) = (self.file.to_string(), Vec::new());
        let files = Files::read(&path);
        match Plan::from_given(&files.given, &path, &mut problems) {
            Ok(plan) => (self.plan, self.drawings) = (Some(plan), Default::default()),
            Err(error) => problems.insert(0, error),
        }
        self.problems = problems.iter().map(ToString::to_string).collect();
        warn(self.problems.iter().cloned());
        (self.stamps, self.version) = (files.stamps, self.version + 1);
        self.next_poll = Os::singleton().has_feature("editor").then(Instant::now);
    }
}

/// In the editor the nodes show these instead.
fn warn(messages: impl Iterator<Item = String>) {
    for message in messages.filter(|_| !Engine::singleton().is_editor_hint()) {
        godot_warn!("{message}");
    }
}
