//! `cargo xtask godot`: the add-on, and what checks it.

mod lint;
mod manual;
mod package;
mod pictures;
mod project;
mod test;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use self::package::Profile;
pub(crate) use self::pictures::pictures;
pub(crate) use self::test::{bench, test};
use crate::shell;
use crate::target::Target;

pub(crate) fn godot(arguments: &[OsString]) -> Result<()> {
    match arguments {
        [] => release(&shell::host()?),
        [first, target] if first == "for" => release(&target.to_string_lossy()),
        // For the comparison with real engines.
        [first, project] if first == "install" => {
            package::build(Profile::Debug, Path::new(project))?;
            package::list_extension(Path::new(project))
        }
        [first, parts @ ..] if first == "test" => test(parts),
        _ => bail!(
            "godot takes no arguments, `for` and a target, or `test` and the names of some of its parts"
        ),
    }
}

fn release(target: &str) -> Result<()> {
    let addon = package::build_for(Target(target), Profile::Release, &shell::target_dir()?.join("godot"))?;
    eprintln!("Wrote {}", addon.display());
    Ok(())
}
