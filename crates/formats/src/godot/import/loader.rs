//! Reads the files that a scene names, from inside its project.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;

use super::binary;
use super::syntax::{self, Section};
use super::value::{External, Resource, Value};
use crate::error::{Fault, Parsed, fault};
use crate::import::InputFile;
use crate::import::budget::Budget;
use crate::import::project::{Project, SCENE_BYTES, folder_of, name_of};
use crate::report::Notes;

pub(super) struct Loader {
    pub(super) project: Rc<Project>,
    pub(super) budget: Budget,
    /// The `[rendering]` section of `project.godot`.
    pub(super) rendering: Resource,
    /// Its `[display]` section.
    display: Resource,
    /// Whether it lists the default renderer among its features.
    pub(super) names_forward_plus: bool,
    files: RefCell<BTreeMap<PathBuf, Parsed<Rc<[Section]>>>>,
    resources: RefCell<BTreeMap<PathBuf, Parsed<Rc<Resource>>>>,
    /// Each property whose resource could not be had, and why, until it is reported.
    failures: RefCell<Vec<(String, Fault)>>,
}

impl Loader {
    /// With no `project.godot` above it, a scene's project is its own folder.
    pub(super) fn new(source: &mut InputFile<'_>) -> Self {
        let folder = folder_of(source.path);
        let root =
            folder.ancestors().find(|folder| folder.join("project.godot").is_file()).unwrap_or(&folder);
        let mut loader = Self {
            project: source.projects.at(root),
            budget: Budget::default(),
            rendering: Resource::default(),
            display: Resource::default(),
            files: RefCell::default(),
            resources: RefCell::default(),
            names_forward_plus: false,
            failures: RefCell::default(),
        };
        let settings = |tag: &str| loader.section(&root.join("project.godot"), tag).unwrap_or_default();
        let [rendering, display, application] = ["rendering", "display", "application"].map(settings);
        loader.names_forward_plus =
            application.get("config/features").items().iter().any(|name| name.text() == "Forward Plus");
        (loader.rendering, loader.display) = (rendering, display);
        loader
    }

    /// In pixels. `node` says which version's defaults hold.
    pub(super) fn window_size(&self, node: &Resource) -> DVec2 {
        let sides = node.by_version(
            [("viewport_width", 1152.0), ("viewport_height", 648.0)],
            [("width", 1024.0), ("height", 600.0)],
        );
        sides.map(|(key, default)| self.display.number(&format!("window/size/{key}"), default)).into()
    }

    /// Where an external resource is. A file that has been moved is found by its id, or else by its name.
    pub(super) fn locate(&self, external: &External) -> Parsed<PathBuf> {
        let project = &self.project;
        let moved = || project.with_id(&external.uid).or_else(|| project.most_like(&external.path));
        // Finding a file takes the system far longer than reading a value does.
        self.budget.spend(32)?;
        match project.locate(&external.path).or_else(|| project.locate(moved()?)) {
            Some(path) => Ok(path),
            None => fault!("{:?} is not in the project", name_of(&external.path)),
        }
    }

    pub(super) fn sections(&self, path: &Path) -> Parsed<Rc<[Section]>> {
        let read = || {
            self.budget.spend(0)?;
            let sections =
                syntax::parse(&self.project.read_text(path)?, &path.with_file_name(""), &self.budget);
            Ok(sections.map_err(|Fault(cause)| Fault(format!("{:?}: {cause}", name_of(path))))?.into())
        };
        self.files.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// The properties under one tag of a file of settings.
    pub(super) fn section(&self, path: &Path, tag: &str) -> Option<Resource> {
        self.sections(path)
            .ok()?
            .iter()
            .find(|section| section.tag == tag)
            .map(|section| section.body.clone())
    }

    /// The resource that a value is or names. One in a file that is not Godot's own, such as an image, is left unread.
    pub(super) fn open(&self, value: &Value) -> Parsed<Option<Rc<Resource>>> {
        let Value::Resource(resource) = value else { return Ok(None) };
        let Some(external) = &resource.external else { return Ok(Some(Rc::clone(resource))) };
        let extension = external.path.extension().and_then(|extension| extension.to_str());
        if !matches!(extension, Some("tres" | "res" | "material" | "mesh" | "anim" | "tex")) {
            return Ok(Some(Rc::clone(resource)));
        }
        let path = self.locate(external)?;
        let read = || {
            if extension == Some("tres") { self.text_resource(&path) } else { self.binary_resource(&path) }
        };
        self.resources.borrow_mut().entry(path.clone()).or_insert_with(read).clone().map(Some)
    }

    fn text_resource(&self, path: &Path) -> Parsed<Rc<Resource>> {
        let sections = self.sections(path)?;
        let (Some(header), Some(own)) =
            (sections.first(), sections.iter().find(|section| section.tag == "resource"))
        else {
            fault!("{:?} holds no resource", name_of(path));
        };
        Ok(Rc::new(Resource { class: header.body.class.clone(), ..own.body.clone() }))
    }

    fn binary_resource(&self, path: &Path) -> Parsed<Rc<Resource>> {
        self.budget.spend(0)?;
        binary::parse(&self.project.read(path, SCENE_BYTES)?, &path.with_file_name(""), &self.budget)
            .map_err(|Fault(cause)| Fault(format!("{:?}: {cause}", name_of(path))))
    }

    /// The resource under a property. One that cannot be had is absent, and [`Self::report`] says why.
    pub(super) fn get(&self, owner: &Resource, key: &str) -> Option<Rc<Resource>> {
        self.open(owner.get(key))
            .map_err(|fault| self.failures.borrow_mut().push((key.to_owned(), fault)))
            .ok()?
    }

    /// Reports what [`Self::get`] could not have, since this was last called.
    pub(super) fn report(&self, notes: &mut Notes<'_>) {
        for (key, Fault(cause)) in self.failures.take() {
            notes.dropped(&key, cause);
        }
    }
}
