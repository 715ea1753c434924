//! `--set`: values for an effect's inputs.

use anyhow::{Result, bail};
use clap::Args;
use sparkloom_core::Effect;
use sparkloom_core::model::InputKind;

use crate::options;

#[derive(Args)]
pub(crate) struct Inputs {
    /// Sets one of the effect's inputs: power=2, tint=#40a0ff or target=200,50
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    assignments: Vec<(String, String)>,
}

impl Inputs {
    /// Gives the inputs these values in place of their own. A number is kept within its input's `min` and `max`,
    /// as it is for a game.
    pub(crate) fn apply(&self, effect: &mut Effect) -> Result<()> {
        for (name, text) in &self.assignments {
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

/// A name may hold `=`, and no value does.
fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
