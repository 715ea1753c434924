//! From an effect to an engine: what all the writers share.
//!
//! Each emitter is first lowered to a [`Layer`]: the nearest emitter that the target's
//! [`Abilities`] can express. A writer then only has to spell it, and says what it still loses.

mod abilities;
mod appearance;
mod flatten;
pub(crate) mod launch;
mod layer;
pub(crate) mod literal;
mod lower;
mod output;
pub(crate) mod profile;
pub(crate) mod schedule;
pub(crate) mod sheet;
pub(crate) mod sprite;
mod stand_in;
mod target;
mod unhandled;

pub(crate) use abilities::{Abilities, Drag, Motion, Quads};
pub(crate) use layer::Layer;
pub(crate) use output::Output;
pub use output::{Exported, File};
pub use sheet::{Sheet, SheetLayer, export_sheet, sheet_report};
use sparkloom_core::model::{Builtin, Emitter};
use sparkloom_core::{Effect, Images};
pub use target::Target;

use crate::{Error, godot, libgdx, love, pex, phaser, pixi, plist};

/// Writes an effect for an engine's own particle system, in memory.
///
/// Every file's name begins with `name`, made safe. The effect's `export` settings choose Godot's
/// kind of node, and which way is up in a `.pex`. This may run the simulation for a moment.
pub fn export(effect: &Effect, images: &Images, name: &str, target: Target) -> Result<Exported, Error> {
    type Writer = fn(&Effect, &[Layer], &mut Output) -> Result<String, Error>;
    effect.check()?;
    if let Some(path) = effect.image_paths().into_iter().find(|path| images.get(path).is_none()) {
        return Err(Error::MissingImage(path));
    }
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
    let layers = lower::lower(effect, images, abilities, &mut output)?;
    let steps = write(effect, &layers, &mut output)?;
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
