//! The `frames` target: numbered PNGs.

use crate::error::Result;
use crate::pixels::bleed;
use crate::png_file::{self, stem};
use crate::run::Run;

pub(crate) fn write(run: &mut Run<'_>) -> Result<()> {
    let mut bake = run.bake(&run.effect.export)?;
    for scale in bake.scales() {
        let name = |layer, index: usize| format!("{}_{index:04}.png", stem(&run.job.name, scale, layer));
        let kinds: Vec<_> =
            bake.finish.layers().iter().map(|&kind| (kind, bake.finish.bleeds(kind))).collect();
        let measures = bake.run(scale, run.watcher, |index, layers| {
            for (mut picture, &(kind, bleeds)) in layers.into_iter().zip(&kinds) {
                if bleeds {
                    bleed(&mut picture);
                }
                png_file::stage(&mut run.files, &name(kind, index), &picture)?;
            }
            Ok(())
        })?;
        let after_last = name(kinds[0].0, bake.timeline.frames as usize);
        run.warn_of_leftovers(&after_last);
        bake.report(measures, &mut run.report);
    }
    Ok(())
}
