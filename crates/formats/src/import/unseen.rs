//! Says so when an imported emitter would show nothing, which its game may have made up for in code.

use sparkloom_core::assets::Assets;
use sparkloom_core::model::{Blend, Emission, Emitter, Look};
use sparkloom_core::{Effect, Images, TICKS_PER_SECOND};

use crate::{Report, curve};

/// The least opacity that a picture can hold.
const FAINTEST: f64 = 0.5 / 255.0;

pub(crate) fn report(effect: &Effect, images: &Images, report: &mut Report) {
    report.on_effect().dropped_if(
        effect.emitters.is_empty(),
        "particles",
        "nothing will show, as there is no emitter",
    );
    let assets = Assets::from_images(effect, images);
    for emitter in &effect.emitters {
        let notes = &mut report.on(&emitter.name);
        if let Some(how) = assets.misplaced_rect(&emitter.look) {
            notes.approximated("rect", how);
        }
        // An unseen parent still places its children.
        if let Some(cause) = cause(effect, emitter, images).filter(|_| emitter.children.is_empty()) {
            notes.dropped("particles", format!("nothing will show, as {cause}"));
        }
    }
}

fn cause(effect: &Effect, emitter: &Emitter, images: &Images) -> Option<&'static str> {
    let moments = || curve::moments().chain([0.0]);
    let has_opacity = |t: f64| emitter.alpha.at(t).max() >= FAINTEST;
    let has_area =
        |t: f64| [&emitter.size].into_iter().chain(&emitter.height).all(|side| side.at(t).max() > 0.0);
    let is_light = emitter.look.blend.is_light();
    let causes = [
        (!ever_spawns(&emitter.emission) && !effect.is_sub_emitter(&emitter.name), "no particle ever spawns"),
        (emitter.life.max() * TICKS_PER_SECOND < 0.1, "its particles die as soon as they spawn"),
        (!moments().any(has_opacity), "its opacity is 0"),
        (!moments().any(has_area), "its size is 0"),
        (!moments().any(|t| has_opacity(t) && has_area(t)), "its size or its opacity is 0 at every age"),
        (is_light && emitter.color.is_black() && emitter.second_color.is_none(), "black adds no light"),
        (is_blank(&emitter.look, images, is_light), "its texture is blank"),
    ];
    causes.into_iter().find(|cause| cause.0).map(|cause| cause.1)
}

/// A stream's first birth comes when its rate has added up to one.
fn ever_spawns(emission: &Emission) -> bool {
    let seconds = emission.duration.filter(|_| !emission.r#loop).unwrap_or(f64::INFINITY);
    let from_rate = curve::mean(|t| emission.rate.at(t).mean().max(0.0)) * seconds;
    from_rate >= 1.0 - 1e-6
        || emission.per_distance > 0.0
        || emission.bursts.iter().any(|burst| burst.count.max() >= 0.5 && burst.chance > 0.0)
}

fn is_blank(look: &Look, images: &Images, is_light: bool) -> bool {
    let image = images.resolve(&look.texture);
    let size = [image.width(), image.height()].map(f64::from);
    let [x, y, width, height] = look.rect.unwrap_or([0.0, 0.0, size[0], size[1]]);
    // Outside the image, a rectangle repeats the nearest pixels.
    let span = |from: f64, length: f64, side: f64| {
        from.min(side - 1.0) as usize..(from + length).ceil().min(side) as usize
    };
    let (columns, rows) = (span(x, width, size[0]), span(y, height, size[1]));
    let all_rows = image.rgba().as_chunks().0.chunks(image.width() as usize);
    let mut pixels = all_rows.skip(rows.start).take(rows.len()).flat_map(|row| &row[columns.clone()]);
    let shows_without_alpha = look.blend == Blend::Premultiplied;
    !pixels.any(|&[r, g, b, alpha]| {
        let has_color = [r, g, b] != [0; 3];
        (alpha > 0 && (has_color || !is_light)) || (shows_without_alpha && has_color)
    })
}
