//! The manual's game for a LÖVE export, run as the page has it.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sparkloom_core::presets;
use sparkloom_export::{Exporter, Job, Target};

use crate::HOME;
use crate::launch::{run, words};

/// Fails unless the game draws flames.
pub(super) fn check(folder: &Path) -> Result<()> {
    let page = fs::read_to_string("docs/engines.md")?;
    let sample = page.split("```lua\n").nth(1).and_then(|rest| rest.split("```").next());
    let fire = presets::find("fire").context("the fire preset is missing")?.effect();
    let mut job = Job::new(fire, None, Target::Engine(sparkloom_formats::Target::Love));
    "fire".clone_into(&mut job.name);
    Exporter::new(folder.join("effects")).export(&job, &mut |_| ControlFlow::Continue(()))?;
    fs::write(folder.join("main.lua"), sample.context("docs/engines.md has no Lua sample")?)?;
    fs::copy(Path::new(HOME).join("players/sample.lua"), folder.join("conf.lua"))?;
    run(folder, &words("xvfb-run -a love .")).context("the manual's LÖVE sample failed")?;

    let screen = image::open(folder.join("screen.png"))?.into_rgb8();
    let has_flames = screen.pixels().any(|pixel| pixel[0] > 180 && pixel[2] < 80);
    ensure!(has_flames, "the manual's LÖVE sample draws no flames");
    eprintln!("The manual's LÖVE sample draws its flames.");
    Ok(())
}
