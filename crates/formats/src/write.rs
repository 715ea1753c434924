//! Hands an export to its target's writer.

use sparkloom_core::assets::Assets;
use sparkloom_core::model::{Builtin, Emitter};
use sparkloom_core::resolve::resolve;
use sparkloom_core::{Backend, Effect, Images};

use crate::export::{Abilities, Exported, Layer, Output, Sheet, lower, sheet_report};
use crate::{Error, Target, godot, libgdx, love, pex, phaser, pixi, plist};

/// Writes an effect for an engine's own particle system, in memory.
///
/// Every file's name begins with `name`, made safe. The effect's `export` settings choose Godot's
/// kind of node, and which way is up in a `.pex`. This may run the simulation for a moment.
pub fn export(effect: &Effect, images: &Images, name: &str, target: Target) -> Result<Exported, Error> {
    type Writer = fn(&Effect, &[Layer], &mut Output) -> Result<String, Error>;
    let assets = Assets::from_images(effect, images);
    let resolved = resolve(effect, &assets, Backend::Cpu)?;
    if let Some(path) = assets.first_missing() {
        return Err(Error::MissingImage(path.to_owned()));
    }
    let (effect, images) = (resolved.effect(), resolved.images());
    effect.emitters.iter().try_for_each(|emitter| check_rect(emitter, images))?;
    let (abilities, write): (&Abilities, Writer) = match target {
        Target::Godot => (godot::abilities(effect.space), godot::write),
        Target::Love => (&love::ABILITIES, love::write),
        Target::Phaser => (&phaser::ABILITIES, phaser::write),
        Target::Pixi => (&pixi::ABILITIES, pixi::write),
        Target::Pex => (&pex::ABILITIES, pex::write),
        Target::Plist => (&plist::ABILITIES, plist::write),
        Target::Libgdx => (&libgdx::ABILITIES, libgdx::write),
    };
    let mut output = Output::new(name, target);
    let layers = lower(effect, images, abilities, &mut output)?;
    let steps = write(effect, &layers, &mut output)?;
    Ok(output.finish(&steps))
}

/// Writes the scene or module that plays a sheet, whose pages are to lie beside it.
pub fn export_sheet(effect: &Effect, sheet: &Sheet, name: &str, target: Target) -> Result<Exported, Error> {
    let mut output = Output::new(name, target);
    output.report = sheet_report(effect);
    let steps = match target {
        Target::Godot => godot::write_sheet(sheet, &mut output),
        Target::Love => love::write_sheet(sheet, &mut output),
        Target::Phaser => phaser::write_sheet(sheet, &mut output),
        _ => return Err(Error::NoSheetPlayer(target)),
    };
    Ok(output.finish(&steps))
}

/// A rectangle is written out at its own size, so a mistyped one would make a huge image from a small one.
fn check_rect(emitter: &Emitter, images: &Images) -> Result<(), Error> {
    let Some([_, _, width, height]) = emitter.look.rect else { return Ok(()) };
    let image = images.resolve(&emitter.look.texture);
    let size = [image.width(), image.height()];
    let fits = |side: f64, whole: u32| side <= f64::from((2 * whole).max(Builtin::SIDE));
    if fits(width, size[0]) && fits(height, size[1]) {
        return Ok(());
    }
    Err(Error::HugeRect { emitter: emitter.name.clone(), size })
}
