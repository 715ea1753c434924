//! `--set`: values for an effect's inputs.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use sparkloom_core::assets::Assets;
use sparkloom_core::model::{Group, InputKind};
use sparkloom_core::{Effect, nested};

use crate::options;

#[derive(Args)]
pub(crate) struct Inputs {
    /// Sets one of the effect's inputs: power=2, tint=#40a0ff or target=200,50
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    assignments: Vec<(String, String)>,
}

impl Inputs {
    /// Gives the inputs these values in place of their own. A number is kept within its input's `min` and `max`,
    /// as it is for a game. `path` is the effect's file.
    pub(crate) fn apply(&self, effect: &mut Effect, path: &Path) -> Result<()> {
        for (name, text) in &self.assignments {
            bring_in(name, effect, path)?;
            let Some(index) = effect.inputs.iter().position(|input| input.name == *name) else {
                let names: Vec<_> = effect.inputs.iter().map(|input| format!("{:?}", input.name)).collect();
                let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                bail!("--set: the effect has no input named {name:?}; it has {known}");
            };
            let parsed = match &mut effect.inputs[index].kind {
                InputKind::Number(input) => {
                    options::number(text).map(|value| input.value = value.clamp(input.min, input.max))
                }
                InputKind::Color(input) => options::color(text).map(|value| input.value = value),
                InputKind::Point(input) => options::vector(text).map(|value| input.value = value),
                other => Err(format!("a {} cannot be set", other.name())),
            };
            if let Err(cause) = parsed {
                bail!("--set {name}: {cause}");
            }
        }
        Ok(())
    }
}

/// If an input is that of a nested effect, as `impact/power` may be, writes that effect into its group.
fn bring_in(name: &str, effect: &mut Effect, path: &Path) -> Result<()> {
    let holds = |group: &Group| group.effect.is_some() && name.starts_with(&format!("{}/", group.name));
    if let Some(group) = effect.groups.iter().position(holds).filter(|_| effect.input_index(name).is_none()) {
        let assets = Assets::load(effect, path.parent().unwrap_or(Path::new("")));
        nested::make_plain(effect, group, assets.images()).map_err(|problem| problem.in_file(path))?;
    }
    Ok(())
}

/// A name may hold `=`, and no value does.
fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
