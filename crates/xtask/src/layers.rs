//! Holds each crate's top-level modules to depending on each other one way only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, ItemMod, ItemUse, UseTree};
use walkdir::WalkDir;

use crate::shell;

/// The model is declared with the macros of `param`, which in turn knows each kind of value. They are one layer.
const MODEL_LAYER: [&str; 3] = ["model", "param", "value"];

/// Each module, and those that it uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// Every path that a file names outside its tests, with `use` trees spelt out.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn of(file: &Path) -> (Self, syn::File) {
        let syntax = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap();
        let mut paths = Self::default();
        paths.visit_file(&syntax);
        (paths, syntax)
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(prefix, tree)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

fn layer(module: &str) -> String {
    if MODEL_LAYER.contains(&module) { MODEL_LAYER[0] } else { module }.to_owned()
}

/// The module behind each name at the top of a crate: the modules themselves, and what they re-export.
fn owners(root: &Path) -> BTreeMap<String, String> {
    let (paths, syntax) = Paths::of(root);
    let mut owners = BTreeMap::new();
    for path in paths.0.iter().filter(|path| path.len() > 1) {
        owners.insert(path[path.len() - 1].clone(), layer(&path[0]));
    }
    for item in &syntax.items {
        if let Item::Mod(module) = item {
            owners.insert(module.ident.to_string(), layer(&module.ident.to_string()));
        }
    }
    owners
}

fn graph(source: &Path) -> Graph {
    let owners = owners(&source.join("lib.rs"));
    let mut graph = Graph::new();
    for entry in WalkDir::new(source) {
        let file = entry.unwrap().into_path();
        let stem = file.file_stem().unwrap().to_string_lossy();
        if file.extension().is_none_or(|extension| extension != "rs") || stem.ends_with("tests") {
            continue;
        }
        let top = file.strip_prefix(source).unwrap().iter().next().unwrap().to_string_lossy();
        let module = layer(top.trim_end_matches(".rs"));
        let (paths, _) = Paths::of(&file);
        let names = paths.0.iter().filter(|path| path[0] == "crate").filter_map(|path| path.get(1));
        let used = names.filter_map(|name| owners.get(name)).filter(|&used| *used != module);
        graph.entry(module.clone()).or_default().extend(used.cloned());
    }
    graph
}

/// What is left once all that is in no cycle has been peeled off, from both ends.
fn cycles(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        graph.retain(|module, uses| {
            uses.retain(|used| before.contains_key(used));
            !uses.is_empty() && before.values().any(|others| others.contains(module))
        });
        if graph == before {
            return graph;
        }
    }
}

#[test]
fn modules_depend_on_each_other_one_way() {
    let mut found = Vec::new();
    for name in ["core", "render", "formats", "export", "editor"] {
        let mut graph = graph(&shell::root().join("crates").join(name).join("src"));
        if name == "render" {
            // `Gpu` is the one handle that users pass round, so it owns the caches that are built with it.
            graph.remove("gpu");
        }
        assert!(graph.values().flatten().count() > 10, "no uses were found in {name}");
        found.extend(
            cycles(graph).into_iter().map(|(module, uses)| format!("{name}: {module} uses {uses:?}")),
        );
    }
    assert!(found.is_empty(), "these modules are in a cycle:\n{}", found.join("\n"));
}

#[test]
fn a_cycle_is_found_without_what_leads_to_it_or_from_it() {
    let graph = |edges: &[(&str, &[&str])]| -> Graph {
        let names = |uses: &[&str]| uses.iter().map(ToString::to_string).collect();
        edges.iter().map(|(module, uses)| (module.to_string(), names(uses))).collect()
    };
    let tangled = graph(&[("top", &["a"]), ("a", &["b"]), ("b", &["a", "base"]), ("base", &[])]);
    assert_eq!(cycles(tangled), graph(&[("a", &["b"]), ("b", &["a"])]));
}
