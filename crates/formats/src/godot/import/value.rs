//! The values and resources of a Godot file. A property that is absent, or of another type, has its default.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DVec3, DVec4};
use sparkloom_core::limits;

use crate::error::{Parsed, fault};

pub(super) type Properties = BTreeMap<String, Value>;

/// Cloning shares the contents.
#[derive(Clone)]
pub(super) enum Value {
    Null,
    /// Also a switch, as 0 or 1.
    Number(f64),
    /// Also a name or a node's path.
    Text(Rc<str>),
    /// A vector, a colour, a transform, or a packed array of them or of numbers.
    Numbers(Rc<[f64]>),
    List(Rc<[Value]>),
    Map(Rc<Properties>),
    Resource(Rc<Resource>),
}

/// A resource, or a node's own settings.
#[derive(Clone, Default)]
pub(super) struct Resource {
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) is_godot_3: bool,
    /// Present for one that is in another file. That has not been read, so it has no properties here.
    pub(super) external: Option<External>,
    /// The longest chain of resources below it.
    pub(super) depth: usize,
}

#[derive(Clone)]
pub(super) struct External {
    /// From the project's root, or absolute. It may be stale, or lead outside the project.
    pub(super) path: PathBuf,
    pub(super) uid: String,
}

impl External {
    /// From a path as a file in `folder` writes it.
    pub(super) fn new(written: &str, uid: &str, folder: &Path) -> Self {
        let written = written.replace('\\', "/");
        Self {
            path: written.strip_prefix("res://").map_or_else(|| folder.join(&written), Into::into),
            uid: uid.to_owned(),
        }
    }
}

impl Value {
    pub(super) fn numbers(&self) -> &[f64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Numbers(numbers) => numbers,
            _ => &[],
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        if let &Self::Number(number) = self { Some(number) } else { None }
    }

    pub(super) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (&String, &Self)> {
        if let Self::Map(members) = self { Some(members.iter()) } else { None }.into_iter().flatten()
    }

    pub(super) fn get(&self, key: &str) -> &Self {
        if let Self::Map(members) = self { members.get(key) } else { None }.unwrap_or(&Self::Null)
    }

    /// A vector of two numbers has a z of 0.
    pub(super) fn vector(&self) -> Option<DVec3> {
        match *self.numbers() {
            [x, y] => Some(DVec3::new(x, y, 0.0)),
            [x, y, z] => Some(DVec3::new(x, y, z)),
            _ => None,
        }
    }

    pub(super) fn color(&self) -> Option<DVec4> {
        match *self.numbers() {
            [r, g, b] => Some(DVec4::new(r, g, b, 1.0)),
            [r, g, b, a] => Some(DVec4::new(r, g, b, a)),
            _ => None,
        }
    }
}

impl Resource {
    /// `depth_below` is the greatest depth of the resources that it uses.
    pub(super) fn new(
        class: String,
        properties: Properties,
        is_godot_3: bool,
        depth_below: usize,
    ) -> Parsed<Self> {
        if depth_below >= limits::NESTING {
            fault!("resources are nested deeper than the limit of {}", limits::NESTING);
        }
        Ok(Self { class, properties, is_godot_3, external: None, depth: depth_below + 1 })
    }

    pub(super) fn get(&self, key: &str) -> &Value {
        self.properties.get(key).unwrap_or(&Value::Null)
    }

    pub(super) fn number(&self, key: &str, default: f64) -> f64 {
        self.get(key).number().unwrap_or(default)
    }

    /// One of a list of choices, or a count.
    pub(super) fn whole(&self, key: &str, default: u32) -> u32 {
        self.number(key, default.into()) as u32
    }

    pub(super) fn is_on(&self, key: &str, default: bool) -> bool {
        self.get(key).number().map_or(default, |number| number != 0.0)
    }

    pub(super) fn vector(&self, key: &str, default: DVec3) -> DVec3 {
        self.get(key).vector().unwrap_or(default)
    }

    /// Absent, it is white.
    pub(super) fn color(&self, key: &str) -> DVec4 {
        self.get(key).color().unwrap_or(DVec4::ONE)
    }

    /// What holds in Godot 4, or else in Godot 3.
    pub(super) fn by_version<T>(&self, in_4: T, in_3: T) -> T {
        if self.is_godot_3 { in_3 } else { in_4 }
    }
}
