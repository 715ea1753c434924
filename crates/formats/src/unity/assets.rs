//! The files that a prefab names by GUID, from its project or its package.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::package::Asset;
use super::yaml::{self, Object};
use crate::error::{Fault, Parsed, fault};
use crate::import::budget::Budget;
use crate::import::project::{Project, SCENE_BYTES, folder_of, name_of};
use crate::import::signatures::UNITY_BINARY;
use crate::import::text;

#[derive(Clone, Copy)]
pub(super) enum Store<'a> {
    Folder(&'a Project),
    Package(&'a BTreeMap<String, Asset>),
}

pub(super) struct Assets<'a> {
    store: Store<'a>,
    pub(super) budget: Budget,
    objects: RefCell<BTreeMap<String, Parsed<Rc<[Object]>>>>,
}

/// The folder that a prefab's references may lead into.
pub(super) fn project_root(prefab: &Path) -> PathBuf {
    let folder = folder_of(prefab);
    let named = |folder: &Path| name_of(folder).to_lowercase();
    let project = folder
        .ancestors()
        .find(|folder| folder.join("ProjectSettings").is_dir() && folder.join("Assets").is_dir());
    let assets = || folder.ancestors().find(|folder| named(folder) == "assets");
    // Outside a project, a pack of assets is marked by its manifest or its folders' metas, or has its prefabs in a folder
    // of their own beside its materials.
    let package = || folder.ancestors().find(|folder| folder.join("package.json.meta").is_file());
    let described = || {
        folder.ancestors().take_while(|folder| folder.with_added_extension("meta").is_file()).last()?.parent()
    };
    let pack = || folder.ancestors().take(3).find(|folder| named(folder).contains("prefab"))?.parent();
    project.or_else(assets).or_else(package).or_else(described).or_else(pack).unwrap_or(&folder).to_owned()
}

impl<'a> Assets<'a> {
    pub(super) fn new(store: Store<'a>) -> Self {
        Self { store, budget: Budget::default(), objects: RefCell::default() }
    }

    /// An asset's file name. `noun` says what it is, if it is missing.
    pub(super) fn name(&self, guid: &str, noun: &str) -> Parsed<String> {
        let (name, place) = match self.store {
            Store::Folder(project) => (project.with_id(guid).map(name_of), "project"),
            Store::Package(assets) => {
                (assets.get(guid).map(|asset| name_of(Path::new(&asset.pathname))), "package")
            }
        };
        name.ok_or_else(|| {
            Fault(format!(
                "the {noun} with the GUID {} is not in the {place}",
                text::excerpt(guid).escape_debug()
            ))
        })
    }

    pub(super) fn bytes(&self, guid: &str, limit: u64) -> Parsed<Cow<'a, [u8]>> {
        let name = self.name(guid, "file")?;
        match self.store {
            Store::Folder(project) => {
                project.read(project.with_id(guid).unwrap_or(Path::new("")), limit).map(Cow::Owned)
            }
            Store::Package(assets) => match &assets[guid].bytes {
                bytes if bytes.len() as u64 > limit => {
                    fault!("{name:?} is larger than the limit of {} MB", limit >> 20)
                }
                bytes => Ok(Cow::Borrowed(bytes)),
            },
        }
    }

    pub(super) fn text(&self, guid: &str) -> Parsed<String> {
        self.budget.spend(0)?;
        let text = text::decode(&self.bytes(guid, SCENE_BYTES)?).0;
        self.budget.spend_on_text(&text)?;
        Ok(text)
    }

    /// How an asset is imported into Unity; null if that is not known.
    pub(super) fn importer(&self, guid: &str) -> Value {
        let text = match self.store {
            Store::Folder(project) => project
                .with_id(guid)
                .and_then(|path| project.read_text(&path.with_added_extension("meta")).ok()),
            Store::Package(assets) => assets
                .get(guid)
                .filter(|asset| asset.meta.len() as u64 <= SCENE_BYTES)
                .map(|asset| text::decode(&asset.meta).0),
        };
        let text = text.filter(|text| self.budget.spend_on_text(text).is_ok());
        let Some(Value::Object(meta)) = text.and_then(|text| yaml::parse(&text, 0, &self.budget).ok()) else {
            return Value::Null;
        };
        meta.into_iter().find(|(key, _)| key.ends_with("Importer")).unwrap_or_default().1
    }

    /// The objects of a prefab or a material.
    pub(super) fn objects(&self, guid: &str, noun: &str) -> Parsed<Rc<[Object]>> {
        let read = || {
            let (name, text) = (self.name(guid, noun)?, self.text(guid)?);
            let objects = if text.starts_with(['%', '-']) {
                yaml::objects(&text, &self.budget)
            } else {
                Err(Fault(UNITY_BINARY.to_owned()))
            };
            Ok(objects.map_err(|Fault(cause)| Fault(format!("{name:?}: {cause}")))?.into())
        };
        self.objects.borrow_mut().entry(guid.to_owned()).or_insert_with(read).clone()
    }

    /// Whether the project says that it blends in sRGB, which Unity calls gamma.
    pub(super) fn is_gamma(&self) -> bool {
        let Store::Folder(project) = self.store else { return false };
        project
            .read_text(Path::new("ProjectSettings/ProjectSettings.asset"))
            .is_ok_and(|text| text.contains("m_ActiveColorSpace: 0"))
    }
}
