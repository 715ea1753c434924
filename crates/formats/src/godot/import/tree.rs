//! A scene's nodes, with the scenes that it instances in their places.

use std::collections::BTreeMap;

use super::loader::Loader;
use super::syntax::Section;
use super::value::{Resource, Value};
use crate::error::{Fault, Parsed, fault};
use crate::import::budget::{MAX_INCLUDES, MAX_TREE_DEPTH};
use crate::import::project::name_of;
use crate::import::text;

/// What a node costs of the budget, beside its properties.
const NODE_COST: usize = 16;

pub(super) struct Node {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    pub(super) settings: Resource,
    depth: usize,
}

/// The root is first, and a parent comes before its children.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Each node, by its parent and its name.
    named: BTreeMap<(usize, String), usize>,
    /// Why each instanced scene that is left out could not be read.
    pub(super) unread: Vec<String>,
}

impl Tree {
    pub(super) fn of(sections: &[Section], loader: &Loader) -> Parsed<Self> {
        let mut tree = Self::default();
        let name = sections
            .iter()
            .find(|section| section.tag == "node")
            .map(|root| root.attributes.get("name").text());
        let root = tree.add(None, name.unwrap_or_default(), loader)?;
        tree.fill(root, sections, loader, 0)?;
        Ok(tree)
    }

    /// Makes `root` the root of a scene.
    fn fill(&mut self, root: usize, sections: &[Section], loader: &Loader, includes: usize) -> Parsed<()> {
        if includes > MAX_INCLUDES {
            fault!("scenes instance each other in a cycle, or deeper than the limit of {MAX_INCLUDES}");
        }
        loader.budget.spend(sections.len())?;
        for Section { attributes, body, .. } in sections.iter().filter(|section| section.tag == "node") {
            let mut index = root;
            if let Value::Text(parent) = attributes.get("parent") {
                loader.budget.spend_on_text(parent)?;
                // A parent may be inside a model's scene, which is not read. An empty node then stands for it.
                for name in
                    parent.split('/').filter(|name| *name != ".").chain([attributes.get("name").text()])
                {
                    index =
                        self.child(index, name).map_or_else(|| self.add(Some(index), name, loader), Ok)?;
                }
            }
            match instanced(attributes.get("instance"), loader) {
                Ok(Some(inner)) => self.fill(index, &inner, loader, includes + 1)?,
                Err(Fault(cause)) if self.unread.len() < 16 && !self.unread.contains(&cause) => {
                    self.unread.push(cause);
                }
                _ => {}
            }
            loader.budget.spend(body.properties.keys().map(|key| 1 + key.len() / 64).sum())?;
            let own = &mut self.nodes[index].settings;
            if !body.class.is_empty() {
                (own.class, own.is_godot_3) = (text::excerpt(&body.class), body.is_godot_3);
            }
            own.properties.extend(body.properties.clone());
        }
        Ok(())
    }

    fn add(&mut self, parent: Option<usize>, name: &str, loader: &Loader) -> Parsed<usize> {
        loader.budget.spend(NODE_COST + name.len() / 16)?;
        let (index, depth) = (self.nodes.len(), parent.map_or(0, |parent| self.nodes[parent].depth + 1));
        if depth > MAX_TREE_DEPTH {
            fault!("nodes are nested deeper than the limit of {MAX_TREE_DEPTH}");
        }
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
            self.named.insert((parent, name.to_owned()), index);
        }
        self.nodes.push(Node {
            name: name.to_owned(),
            parent,
            children: Vec::new(),
            settings: Resource::default(),
            depth,
        });
        Ok(index)
    }

    fn child(&self, parent: usize, name: &str) -> Option<usize> {
        self.named.get(&(parent, name.to_owned())).copied()
    }

    /// The node that a path such as `../Smoke` or `%Smoke` leads to.
    pub(super) fn find(&self, from: usize, path: &str) -> Option<usize> {
        path.split('/').take(2 * MAX_TREE_DEPTH).try_fold(from, |at, name| match name {
            "." | "" => Some(at),
            ".." => self.nodes[at].parent,
            _ => name.strip_prefix('%').map_or_else(|| self.child(at, name), |name| self.unique(at, name)),
        })
    }

    /// A node with a unique name is anywhere in its scene, so the nearest is meant.
    fn unique(&self, from: usize, name: &str) -> Option<usize> {
        let is_it = |&index: &usize| {
            self.nodes[index].name == name && self.nodes[index].settings.is_on("unique_name_in_owner", false)
        };
        let nearest = from.saturating_sub(1024)..self.nodes.len().min(from + 1024);
        nearest.filter(is_it).min_by_key(|index| index.abs_diff(from))
    }

    /// A node's name, unless that is only its class and its parent's says more.
    pub(super) fn telling_name(&self, index: usize) -> &str {
        let node = &self.nodes[index];
        let parent = node.parent.filter(|&parent| parent > 0 && node.name == node.settings.class);
        &parent.map_or(node, |parent| &self.nodes[parent]).name
    }

    /// A node, and then its ancestors.
    pub(super) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.nodes[index].parent)
    }

    pub(super) fn settings(&self, index: usize) -> &Resource {
        &self.nodes[index].settings
    }

    /// The nodes whose class passes a test, in the order that Godot draws them.
    pub(super) fn of_class(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        let mut order = Vec::new();
        self.visit(0, &mut order);
        order.retain(|&index| is_wanted(&self.settings(index).class));
        order
    }

    fn visit(&self, index: usize, order: &mut Vec<usize>) {
        let (behind, in_front): (Vec<usize>, Vec<_>) = self.nodes[index]
            .children
            .iter()
            .partition(|&&child| self.settings(child).is_on("show_behind_parent", false));
        for child in behind {
            self.visit(child, order);
        }
        order.push(index);
        for child in in_front {
            self.visit(child, order);
        }
    }
}

/// The scene that a node instances. A model's has no particles, and is passed over.
fn instanced(instance: &Value, loader: &Loader) -> Parsed<Option<std::rc::Rc<[Section]>>> {
    let Value::Resource(resource) = instance else { return Ok(None) };
    let Some(external) = &resource.external else { return Ok(None) };
    match external.path.extension().and_then(|extension| extension.to_str()) {
        Some("tscn" | "escn") => loader.sections(&loader.locate(external)?).map(Some),
        Some("scn") => {
            fault!("{:?} is binary, and cannot be read; save it as .tscn", name_of(&external.path))
        }
        _ => Ok(None),
    }
}
