//! Folds materials, intensity, pivots and the like into a layer's image and its plain tracks.

use glam::DVec2;
use sparkloom_core::material::{Material, Style, Surface, TextureSource};
use sparkloom_core::model::{
    Align, Blend, Builtin, ColorTrack, Emitter, Facing, Filter, Keys, MaterialKind, Range, Rgb, Space, Spark,
    Texture, Track,
};
use sparkloom_core::transform::tint;
use sparkloom_core::{Images, Problem};

use super::profile::{self, Profile, modulate, seen_mean};
use super::sprite::Sprite;
use super::{Abilities, Quads, extension};
use crate::curve;
use crate::report::Notes;

/// The longest side that an image is stretched to.
const LONGEST: f64 = 2048.0;

pub(super) fn lower(
    emitter: &mut Emitter,
    images: &Images,
    abilities: &Abilities,
    space: Space,
    notes: &mut Notes<'_>,
) -> Result<Sprite, Problem> {
    streak(emitter, notes);
    extension::hide_what_has_no_sprite(emitter, notes);
    let style = Style::new(&emitter.look, images);
    let material = Material::new(&style);
    let surface = &material.surface;
    emitter.look.flipbook = style.look.flipbook.clone().filter(|_| surface.cells.count > 1);
    notes.dropped_if(
        material.blends_cells && surface.cells.count > 1,
        "look.flipbook.smooth",
        "cells switch without cross-fading",
    );
    let mut sprite = Sprite::cut(surface)?;
    by_speed(emitter, notes);
    if surface.extension.is_some() {
        sprite = extension::bake(emitter, &material, &sprite, notes)?;
    }
    sprite = extension::flip(emitter, sprite, notes)?;

    stretch(emitter, sprite.height() / sprite.width(), notes);
    sprite = shape(emitter, &sprite, surface, abilities.quads, space, notes)?;
    sprite = blend(emitter, sprite, abilities, notes)?;
    if surface.extension.is_none() {
        sprite = dissolve_and_remap(emitter, sprite, surface, notes)?;
    }
    sprite = brighten(emitter, sprite, material.gain, notes)?;

    let centred = sprite.centred(emitter.look.pivot, abilities.quads == Quads::Square)?;
    emitter.size = emitter.size.scaled(centred.width() / sprite.width());
    emitter.height = emitter.height.as_ref().map(|height| height.scaled(centred.height() / sprite.height()));
    if abilities.quads == Quads::AnyShape { Ok(centred) } else { absorb_quarter_turns(emitter, centred) }
}

/// A fast dot with a trail is much like a spark. Any other trail is left to be reported as dropped.
fn streak(emitter: &mut Emitter, notes: &mut Notes<'_>) {
    // Behind a slow particle, a trail is too short to be worth the change of image.
    let pace = seen_mean(emitter, |t| speed_at(emitter, t)) / seen_mean(emitter, |t| emitter.size.mean_at(t));
    let look = &mut emitter.look;
    let is_dot = look.material.kind == MaterialKind::Mote
        || matches!(look.texture, Texture::Builtin(Builtin::Soft | Builtin::Circle | Builtin::Spark));
    if let Some(trail) = emitter.trail.take_if(|trail| is_dot && pace * trail.length > 2.5) {
        notes.approximated("trail", "the sprite is stretched back along its velocity instead");
        look.material =
            MaterialKind::Spark(Spark { stretch: trail.length, gain: 1.0, ..Spark::default() }).into();
        (look.texture, look.rect, look.flipbook) = (Texture::Builtin(Builtin::Spark), None, None);
    }
}

/// Some engines cannot add a rotation to an alignment, so the image is turned instead.
fn absorb_quarter_turns(emitter: &mut Emitter, mut sprite: Sprite) -> Result<Sprite, Problem> {
    let quarters = (seen_mean(emitter, |t| emitter.rotation.mean_at(t)) / 90.0).round();
    let rotation = &mut emitter.rotation;
    if emitter.align == Align::None || rotation.curve.is_some() || rotation.scale != 1.0.into() {
        return Ok(sprite);
    }
    let less = |range: Range| range.map(|angle| angle - 90.0 * quarters);
    (rotation.start, rotation.end) = (less(rotation.start), rotation.end.map(less));
    for _ in 0..quarters.rem_euclid(4.0) as u32 {
        emitter.size = emitter.size.scaled(sprite.height() / sprite.width());
        sprite = sprite.turned(true)?;
    }
    Ok(sprite)
}

/// The typical speed at life fraction `t`, going by the launch, gravity and drag.
fn speed_at(emitter: &Emitter, t: f64) -> f64 {
    let fall = DVec2::new(emitter.gravity.x.mean(), emitter.gravity.y.mean()) * profile::falling(emitter, t);
    let own = emitter.speed.mean_at(t) * profile::slowing(emitter, t);
    let toward = |share: f64| {
        DVec2::from_angle((emitter.angle.from + (emitter.angle.to - emitter.angle.from) * share).to_radians())
    };
    [0.125, 0.375, 0.625, 0.875].map(|share| (toward(share) * own + fall).length()).iter().sum::<f64>() / 4.0
}

fn by_speed(emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let Some(by_speed) = emitter.by_speed.take() else { return };
    notes.approximated("by_speed", "every particle uses the average particle's speed");
    let before = emitter.clone();
    let fast = |t| {
        ((speed_at(&before, t) - by_speed.slow) / (by_speed.fast - by_speed.slow).max(1e-6)).clamp(0.0, 1.0)
    };
    emitter
        .height
        .iter_mut()
        .chain([&mut emitter.size])
        .for_each(|track| modulate(track, |t| by_speed.size.at(fast(t))));
    modulate(&mut emitter.alpha, |t| by_speed.alpha.at(fast(t)));
    let spin = by_speed.spin.as_ref().map_or(0.0, |spin| seen_mean(&before, |t| spin.at(fast(t))));
    emitter.spin = emitter.spin.map(|own| own + spin);
    recolor(emitter, |t| by_speed.color.at(fast(t)).to_unit());
}

/// Multiplies the colour by a function of life; a random colour by its average only.
fn recolor(emitter: &mut Emitter, factor: impl Fn(f64) -> [f64; 3]) {
    if profile::is_random(&emitter.color) {
        return tint(emitter, [0, 1, 2].map(|channel| curve::mean(|t| factor(t)[channel])));
    }
    let own = profile::gradient_points(&emitter.color.mean());
    let corners: Vec<_> = own.iter().map(|point| point.0).collect();
    let points =
        curve::trace(&corners, |t| [0, 1, 2].map(|i| (curve::at(&own, t)[i] * factor(t)[i]).min(1.0)));
    emitter.color =
        ColorTrack::through(points.into_iter().map(|(t, rgb)| (t, Rgb::from_unit(rgb).into())).collect());
}

/// A spark becomes a sprite that points along its velocity, as long as the average spark.
fn stretch(emitter: &mut Emitter, aspect: f64, notes: &mut Notes<'_>) {
    let MaterialKind::Spark(spark) = &emitter.look.material.kind else { return };
    notes.approximated(
        "look.material",
        "a spark's length follows the average speed, and its gain is clipped at white",
    );
    let thickness = emitter.height.clone().unwrap_or_else(|| emitter.size.scaled(aspect));
    let length = curve::trace_one(&[], |t| {
        (speed_at(emitter, t) * spark.stretch.min(t * emitter.life.mean())).max(emitter.size.mean_at(t))
    });
    let greatest = length.iter().fold(1e-9, |greatest, point| point.1.max(greatest));
    let curve = Some(Keys::through(length.into_iter().map(|(t, length)| (t, length / greatest))));
    emitter.size = Track { curve, scale: Profile::of(&emitter.size).spread, ..Track::fixed(greatest) };
    // The streak lies behind the particle, whose own place is half a thickness from the head.
    emitter.look.pivot[0] = 1.0
        - 0.5 * seen_mean(emitter, |t| (thickness.mean_at(t) / emitter.size.mean_at(t).max(1e-9)).min(1.0));
    (emitter.height, emitter.align, emitter.look.facing) = (Some(thickness), Align::Velocity, Facing::Camera);
    (emitter.rotation, emitter.spin) = (Track::fixed(0.0), 0.0.into());
}

/// Gives the image the shape of the quad, if the target cannot stretch it, and a size to suit.
fn shape(
    emitter: &mut Emitter,
    sprite: &Sprite,
    surface: &Surface,
    quads: Quads,
    space: Space,
    notes: &mut Notes<'_>,
) -> Result<Sprite, Problem> {
    let own_aspect = sprite.height() / sprite.width();
    let aspect_at = |t: f64| match &emitter.height {
        Some(height) => {
            (height.mean_at(t).max(1e-9) / emitter.size.mean_at(t).max(1e-9)).clamp(1.0 / 64.0, 64.0)
        }
        None => own_aspect,
    };
    let aspect = seen_mean(emitter, |t| aspect_at(t).ln()).exp();
    if let Some(height) = emitter.height.as_ref().filter(|_| quads != Quads::AnyShape) {
        let varies = curve::moments().any(|t| (aspect_at(t) / aspect - 1.0).abs() > 0.01)
            || [height, &emitter.size].iter().any(|track| !Profile::of(track).spread.is_fixed());
        notes.approximated_if(
            varies,
            "height",
            "sprites keep their area, but all have the average aspect ratio",
        );
        let mut size = emitter.size.clone();
        if varies {
            modulate(&mut size, |t| (aspect_at(t) / aspect).sqrt());
        }
        (emitter.size, emitter.height) = (size, None);
    }
    // Few engines make mipmaps unasked, so a built-in texture is made about as large as it is drawn.
    let is_made = matches!(surface.texture, TextureSource::Builtin(_)) && surface.extension.is_none();
    let drawn = seen_mean(emitter, |t| emitter.size.mean_at(t))
        * if emitter.look.filter == Filter::Nearest { 1.0 } else { 1.5 };
    let width = match (is_made, space) {
        (true, Space::Flat) => f64::from((drawn.clamp(8.0, 256.0) as u32).next_power_of_two()),
        (true, _) => sprite.width().min(128.0),
        (false, _) if quads == Quads::AnyShape || (aspect / own_aspect - 1.0).abs() < 1e-3 => {
            return Ok(sprite.clone());
        }
        (false, _) => sprite.width().max(sprite.height() / aspect),
    };
    // The shorter side needs enough pixels to hold the shape without rounding it much.
    let width = width.max(if (aspect - 1.0).abs() > 0.01 { 6.0 / aspect.min(1.0) } else { 1.0 });
    let width = width.min(LONGEST).min(LONGEST / aspect);
    let height = (width * aspect).round().max(1.0);
    sprite.resized([height / aspect, height])
}

fn blend(
    emitter: &mut Emitter,
    sprite: Sprite,
    abilities: &Abilities,
    notes: &mut Notes<'_>,
) -> Result<Sprite, Problem> {
    let look = &mut emitter.look;
    let mut sprite = sprite;
    if look.blend == Blend::Premultiplied {
        let glows = sprite
            .cells
            .iter()
            .flat_map(|cell| cell.rgba().as_chunks().0)
            .any(|&[r, g, b, a]| r.max(g).max(b) > a.saturating_add(2));
        if matches!(look.texture, Texture::File(_)) {
            notes.approximated_if(
                glows,
                "look.blend",
                "the image's colour is clipped where it exceeds its alpha",
            );
            sprite =
                sprite.shaded(|[r, g, b, a], _, _| [r / a.max(1e-3), g / a.max(1e-3), b / a.max(1e-3), a])?;
        }
        look.blend = Blend::Alpha;
    }
    if ![Blend::Alpha, Blend::Add].contains(&look.blend) && !abilities.blends.contains(&look.blend) {
        let nearest = if look.blend == Blend::Screen { Blend::Add } else { Blend::Alpha };
        notes.approximated("look.blend", format!("{:?} is drawn as {:?}", look.blend.name(), nearest.name()));
        if look.blend == Blend::Subtract {
            // Black paint darkens about as much.
            emitter.color = ColorTrack::fixed(Rgb::BLACK);
        }
        look.blend = nearest;
    }
    Ok(sprite)
}

/// Bakes in the erosion that shows most, fades by what more would take, and bakes in the remap.
fn dissolve_and_remap(
    emitter: &mut Emitter,
    mut sprite: Sprite,
    surface: &Surface,
    notes: &mut Notes<'_>,
) -> Result<Sprite, Problem> {
    let dissolve = surface.dissolve;
    notes.approximated_if(
        dissolve.is_smoke,
        "look.material",
        "one moment of the smoke's noise is baked into its image",
    );
    notes.approximated_if(
        dissolve.is_eroded,
        "look.erosion",
        "part of the erosion is baked into the image, and the rest becomes a fade",
    );
    if dissolve.uses_noise() {
        let coverage = sprite.coverage(dissolve);
        let track = emitter.look.erosion.clone();
        let erosion = |t: f64| track.mean_at(t).clamp(0.0, 1.0);
        let baked =
            f64::midpoint(seen_mean(emitter, erosion), curve::moments().map(erosion).fold(1.0, f64::min));
        let left = coverage(baked).max(1e-6);
        modulate(&mut emitter.alpha, |t| coverage(erosion(t)) / left);
        sprite = sprite.dissolved(&dissolve, baked)?;
    }
    let Some(ramp) = &surface.ramp else { return Ok(sprite) };
    sprite.shaded(|[r, g, b, a], _, _| {
        let [r, g, b] = ramp.at((r + g + b) / 3.0 * a).to_unit();
        [r, g, b, a]
    })
}

/// Light past white is lost, but added light keeps its faint parts by a more opaque image.
fn brighten(
    emitter: &mut Emitter,
    sprite: Sprite,
    core_gain: f64,
    notes: &mut Notes<'_>,
) -> Result<Sprite, Problem> {
    let intensity = std::mem::replace(&mut emitter.intensity, Track::fixed(1.0));
    let is_plain = intensity.bounds() == 1.0.into();
    if is_plain && core_gain == 1.0 {
        return Ok(sprite);
    }
    let is_exact = intensity.bounds().max() <= 1.0 && Profile::of(&intensity).spread.is_fixed();
    notes.approximated_if(
        !is_exact,
        "intensity",
        "the average is used, and no colour is brighter than white",
    );
    let mean = seen_mean(emitter, |t| intensity.mean_at(t));
    if emitter.look.blend != Blend::Add {
        recolor(emitter, |t| [intensity.mean_at(t); 3]);
        return Ok(sprite);
    }
    // What opacity has room for is best put there, since that clips nothing.
    let headroom = 1.0 / emitter.alpha.bounds().max().clamp(0.01, 1.0);
    let gain = (mean / headroom).max(1.0);
    if !is_plain {
        modulate(&mut emitter.alpha, |t| intensity.mean_at(t) / gain);
    }
    // Light that is too bright spills into the weaker channels.
    let spill = (gain * f64::midpoint(1.0, core_gain)).powf(0.25);
    if spill > 1.0 {
        tint(emitter, [spill; 3]);
    }
    sprite.shaded(|[r, g, b, a], _, _| [r, g, b, a * gain * (1.0 + (core_gain - 1.0) * a * a)])
}
