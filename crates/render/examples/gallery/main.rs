//! Pictures of effects, for the README and for tuning presets.
//!
//! - `gallery OUT.png` draws every preset, labelled.
//! - `gallery OUT.png FILE...` draws a strip of frames for each file, on dark and on light.
//!   `FILE@0.1,0.5` chooses the times.

mod sheet;

use std::path::Path;

use anyhow::{Context, Result, bail};
use sparkloom_core::model::Rgb;
use sparkloom_core::{Bounds, Camera, DrawList, Effect, Images, Plan, Player, presets};
use sparkloom_render::{Canvas, Gpu, Picture, Scene};

use crate::sheet::Sheet;

const DARK: Rgb = Rgb([18, 20, 26]);
const LIGHT: Rgb = Rgb([214, 220, 226]);

const GALLERY_COLUMNS: u32 = 10;
const GALLERY_CELL: u32 = 180;
/// A strip's frames on dark. Every other one is shown on light too.
const STRIP_FRAMES: u32 = 6;
const STRIP_WIDTH: u32 = 1800;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some((output, files)) = arguments.split_first() else {
        bail!("usage: gallery OUT.png [FILE[@TIME,...]...]")
    };
    let mut canvas = Canvas::new(&Gpu::new()?);
    let sheet = if files.is_empty() { gallery(&mut canvas)? } else { strips(&mut canvas, files)? };
    sheet.save(Path::new(output))
}

/// The time at which a preset looks its best, and how far to zoom in from the box round its quads.
fn portrait(name: &str) -> (f64, f32) {
    let time = match name {
        "muzzle-flash" => 0.13,
        "hit" => 0.06,
        "slash" | "sword-slash" | "shockwave" => 0.12,
        "trail" | "blood" => 0.3,
        "sparkle" | "toon-puff" | "explosion" | "pixel-explosion" => 0.21,
        "nova" | "dust" | "lightning" => 0.38,
        "coins" | "frost" | "level-up" | "confetti" | "debris" | "missiles" | "light-pillar" => 0.55,
        "heal" | "bless" => 0.77,
        "summon" => 1.2,
        "ball-pit" => 3.6,
        _ => 1.0,
    };
    let zoom = match name {
        "galaxy" | "snow-globe" | "plasma" => 1.85,
        "campfire" | "ember-ring" | "tornado" | "force-field" | "debris" => 1.5,
        "fire" | "torch" | "explosion" | "portal" | "summon" | "nova" | "welding" | "slash" | "vortex" => 1.2,
        _ => 0.98,
    };
    (time, zoom)
}

fn gallery(canvas: &mut Canvas) -> Result<Sheet> {
    let rows = (presets::ALL.len() as u32).div_ceil(GALLERY_COLUMNS);
    let mut sheet = Sheet::new([GALLERY_COLUMNS, rows], GALLERY_CELL, DARK)?;
    for (index, preset) in (0..).zip(presets::ALL) {
        let (time, zoom) = portrait(preset.name);
        let plan = Plan::new(&preset.effect(), &Images::default())?;
        let mut lists = frames(&plan, &[time]);
        let scene = framed(&plan, &lists, zoom, GALLERY_CELL)?;
        let cell = [index % GALLERY_COLUMNS, index / GALLERY_COLUMNS];
        sheet.place(cell, &picture(canvas, &mut lists[0], scene, DARK)?, preset.name);
    }
    Ok(sheet)
}

fn strips(canvas: &mut Canvas, files: &[String]) -> Result<Sheet> {
    let strips: Vec<_> = files.iter().map(|file| strip_times(file)).collect::<Result<_>>()?;
    let columns = strips.iter().map(|(_, times)| times.len() + times.len() / 2).max().unwrap_or(1) as u32;
    let side = (STRIP_WIDTH / columns).min(600);
    let mut sheet = Sheet::new([columns, strips.len() as u32], side, DARK)?;
    for (row, (plan, times)) in (0..).zip(&strips) {
        let mut lists = frames(plan, times);
        let scene = framed(plan, &lists, 1.0, side)?;
        let on_dark = (0..times.len()).map(|frame| (frame, DARK));
        let on_light = (1..times.len()).step_by(2).map(|frame| (frame, LIGHT));
        for (column, (frame, background)) in (0..).zip(on_dark.chain(on_light)) {
            let label = format!("{} {:.2}", plan.effect().name, times[frame]);
            sheet.place(
                [column, row],
                &picture(canvas, &mut lists[frame], scene.clone(), background)?,
                &label,
            );
        }
    }
    Ok(sheet)
}

/// Reads `FILE` or `FILE@TIME,...`. By default the times crowd toward the start, where most happens.
fn strip_times(argument: &str) -> Result<(Plan, Vec<f64>)> {
    let (file, times) =
        argument.rsplit_once('@').map_or((argument, None), |(file, times)| (file, Some(times)));
    let (file, effect) = (Path::new(file), Effect::load(Path::new(file))?.effect);
    let plan = Plan::new(&effect, &Images::load(&effect, file.parent().unwrap_or(file)).0)?;
    let times = if let Some(times) = times {
        times.split(',').map(str::parse).collect::<Result<_, _>>().context("the times must be numbers")?
    } else {
        let share = |frame| (f64::from(frame) / f64::from(STRIP_FRAMES + 1)).powf(1.7);
        (1..=STRIP_FRAMES).map(|frame| share(frame) * plan.length().unwrap_or(3.0)).collect()
    };
    Ok((plan, times))
}

fn frames(plan: &Plan, times: &[f64]) -> Vec<DrawList> {
    let frame = |&time| {
        let (mut player, mut list) = (Player::new(plan), DrawList::default());
        player.advance_to(time);
        player.draw(&mut list);
        list
    };
    times.iter().map(frame).collect()
}

fn framed(plan: &Plan, lists: &[DrawList], zoom: f32, side: u32) -> Result<Scene> {
    let effect = plan.effect();
    let bounds = lists.iter().filter_map(DrawList::bounds).reduce(Bounds::union);
    let bounds = bounds.with_context(|| format!("{} shows nothing at those times", effect.name))?;
    let mut camera = Camera::fit(effect.space, bounds, 1.0);
    match &mut camera {
        Camera::Flat(view) => view.size = view.size.map(|length| length / zoom),
        Camera::Orbit(view) => view.distance /= zoom,
        _ => {}
    }
    Ok(Scene::new(effect, [side; 2], camera))
}

fn picture(canvas: &mut Canvas, list: &mut DrawList, mut scene: Scene, background: Rgb) -> Result<Picture> {
    scene.background = Some(background);
    canvas.draw(list, &scene)?;
    Ok(canvas.read()?)
}
