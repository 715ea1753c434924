//! From Unity's text prefabs and packages to effects. No script or shader in one is ever run.

mod assets;
mod collision;
mod color;
mod curves;
mod emission;
mod extent;
mod links;
mod look;
mod material;
mod mesh;
mod motion;
mod nesting;
mod package;
mod prefab;
mod shape;
mod system;
mod texture;
mod trails;
mod tree;
mod yaml;

use std::path::Path;

use self::assets::{Assets, Store};
use crate::error::{Fault, Parsed, fault};
use crate::import::signatures::has_unity_objects;
use crate::import::{Draft, InputFile};

/// Values that are read or copied for all the prefabs of a package. That is some ten thousand particle systems.
const MAX_PACKAGE_VALUES: usize = 200_000_000;

/// Gives no effect if it has no particles.
pub(crate) fn read_prefab(source: &mut InputFile<'_>) -> Parsed<Vec<Draft>> {
    if !has_unity_objects(source.text) {
        fault!(
            "this is not a particle file: it is a Unity asset, but not a prefab; import the prefab that \
             uses it"
        );
    }
    let project = source.projects.at(&assets::project_root(source.path));
    let assets = Assets::new(Store::Folder(&project));
    let objects = yaml::objects(source.text, &assets.budget)?;
    let mut notes = Vec::new();
    let draft = prefab::convert(source.name, &objects, &assets, source, &mut notes)?;
    source.notes.extend(notes);
    Ok(draft.into_iter().collect())
}

/// Gives an effect for each prefab that has particles.
pub(crate) fn read_package(source: &mut InputFile<'_>) -> Parsed<Vec<Draft>> {
    let contents = package::unpack(source.bytes)?;
    let mut prefabs: Vec<_> =
        contents.iter().filter(|(_, asset)| asset.pathname.to_lowercase().ends_with(".prefab")).collect();
    prefabs.sort_by_key(|(_, asset)| &asset.pathname);
    let (mut drafts, mut spent) = (Vec::new(), 0);
    for (guid, asset) in prefabs {
        let file = asset.pathname.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = crate::import::hierarchy::part_name(
            &Path::new(file).file_stem().unwrap_or_default().to_string_lossy(),
        );
        let (assets, mut notes) = (Assets::new(Store::Package(&contents)), Vec::new());
        match assets
            .objects(guid, "prefab")
            .and_then(|objects| prefab::convert(&name, &objects, &assets, source, &mut notes))
        {
            Ok(draft) => {
                source
                    .notes
                    .extend(notes.iter().filter(|_| draft.is_some()).map(|note| format!("{name:?}: {note}")));
                drafts.extend(draft);
            }
            Err(Fault(cause)) => source.notes.push(format!("the prefab {name:?} is left out: {cause}")),
        }
        spent += assets.budget.spent();
        if spent > MAX_PACKAGE_VALUES {
            fault!("its prefabs together have more than the limit of {MAX_PACKAGE_VALUES} values");
        }
    }
    Ok(drafts)
}
