//! What Godot's and Unity's ways of drawing have in common.

use glam::{DQuat, DVec3};
use sparkloom_core::model::{
    Align, Emitter, Facing, Flipbook, GeometryKind, Glow, Keys, Look, ModelGeometry, Orientation, Playback,
    Range, SphereGeometry, Texture, Track,
};
use sparkloom_core::{Effect, Image, Images, limits};

use super::hierarchy::{euler, vector};
use super::models::{Models, Obj};
use super::{InputFile, tracks};
use crate::error::Fault;
use crate::report::Notes;
use crate::{curve, pixels};

/// Which cell of a grid shows. Both parts are shares of all the cells.
pub(crate) struct Cells<F: Fn(f64) -> f64> {
    pub(crate) grid: [u32; 2],
    /// Drawn at birth.
    pub(crate) start: Range,
    /// Added over life.
    pub(crate) played: F,
    /// Whether the first cell follows the last. Otherwise the last is held.
    pub(crate) wraps: bool,
}

impl<F: Fn(f64) -> f64> Cells<F> {
    pub(crate) fn apply(&self, look: &mut Look, field: &str, notes: &mut Notes<'_>) {
        let [columns, rows] = self.grid.map(|count| count.clamp(1, limits::FLIPBOOK_CELLS));
        if columns * rows == 1 {
            return;
        }
        let all = f64::from(columns * rows);
        let mut book = Flipbook { columns, rows, ..Flipbook::default() };
        if columns * rows > limits::FLIPBOOK_CELLS {
            notes.approximated(field, format!("only the first {} cells are played", limits::FLIPBOOK_CELLS));
            book.cells = Some(limits::FLIPBOOK_CELLS);
        }
        let (first, last) = (self.start.min(), self.start.max());
        let is_random = (last - first) * all >= 1.0;
        let is_still = curve::moments().all(|t| (self.played)(t) == (self.played)(0.0));
        if is_random && is_still {
            book.play = Playback::Random;
            let used = (last * all - 0.01).ceil() as u32;
            book.cells = Some(used).filter(|&used| (1..book.cell_count()).contains(&used)).or(book.cells);
            notes.approximated_if(
                first * all >= 1.0,
                field,
                "the range of random cells starts at the first cell",
            );
        } else {
            book.random_start = is_random;
            let is_anywhere = self.wraps && (last - first) * all > all - 1.5;
            notes.approximated_if(is_random && !is_anywhere, field, "a particle may start from any cell");
            self.play(&mut book, if is_random { 0.0 } else { first });
        }
        look.flipbook = Some(book);
    }

    fn play(&self, book: &mut Flipbook, start: f64) {
        let place = |t: f64| {
            if self.wraps { start + (self.played)(t) } else { (start + (self.played)(t)).clamp(0.0, 1.0) }
        };
        let points = curve::trace_one(&[], place);
        // A cell's own edge is within rounding of the cell before it.
        let nudge = 0.01 / f64::from(book.cell_count());
        let lowest = points.iter().map(|point| point.1).fold(f64::INFINITY, f64::min);
        let whole_turns = if self.wraps { (lowest + nudge).floor() } else { 0.0 };
        let highest = points.iter().map(|point| point.1 - whole_turns).fold(0.0, f64::max);
        if let [(_, 0.0), (_, cycles)] = points[..]
            && cycles > 0.0
        {
            book.cycles = cycles;
            return;
        }
        book.cycles = highest.max(1.0);
        let share = |place: f64| (place - whole_turns + nudge) / book.cycles;
        book.curve = Some(Keys::through(points.iter().map(|&(t, place)| (t, share(place).clamp(0.0, 1.0)))));
    }
}

/// Sizes an emitter whose look is set.
///
/// A `height` is drawn apart from the width, where the engines scale both by one draw. So a particle that keeps its
/// proportions has none, and its image is stretched to them.
pub(crate) fn set_size(
    emitter: &mut Emitter,
    [width, height]: [Track; 2],
    source: &mut InputFile<'_>,
    field: &str,
    notes: &mut Notes<'_>,
) {
    let look = &mut emitter.look;
    let grid = look.flipbook.as_ref().map_or([1, 1], |book| [book.columns, book.rows]).map(f64::from);
    let image = source.textures.kept(&look.texture);
    let cell = image
        .as_ref()
        .map_or([1.0; 2], |image| [0, 1].map(|axis| f64::from(pixels::size(image)[axis]) / grid[axis]));
    let natural = match &look.geometry.kind {
        GeometryKind::Quad => cell[1] / cell[0],
        GeometryKind::Model(model) => source.models.aspect(&model.file),
        _ => 1.0,
    };
    let aspect = tracks::mean(&height) / tracks::mean(&width);
    let is_like = |t: f64| {
        let (own, wanted) = (height.at(t), width.at(t).map(|end| end * aspect));
        curve::distance([own.from, own.to], [wanted.from, wanted.to]) <= 0.01 * height.bounds().max().abs()
    };
    let keeps_proportions = aspect.is_normal() && aspect > 0.0 && curve::moments().all(is_like);
    let is_random =
        curve::moments().any(|t| width.at(t).max() > 1.1 * width.at(t).min() && !height.at(t).is_fixed());
    emitter.size = width.clone();
    if width == height && natural == 1.0 || keeps_proportions && (aspect / natural - 1.0).abs() < 0.01 {
        return;
    }
    if keeps_proportions && is_random && look.geometry.kind == GeometryKind::Quad {
        let image = image.unwrap_or_else(|| Images::default().resolve(&look.texture));
        let side = if matches!(look.texture, Texture::File(_)) { cell[0].max(cell[1]) } else { 64.0 };
        let wanted = if aspect > 1.0 { [side / aspect, side] } else { [side, side * aspect] };
        // A narrow cell needs enough pixels for its proportions to survive rounding.
        let enlarged = (16.0 / wanted[0].min(wanted[1])).max(1.0);
        let size = [0, 1].map(|axis| ((wanted[axis] * enlarged).round() * grid[axis]) as u32);
        let name = if let Texture::File(path) = &look.texture { path.clone() } else { "sprite".to_owned() };
        let stretch = |image: &Image| pixels::resize(image, size).map_err(Fault::of);
        if size.iter().all(|&side| side <= limits::TEXTURE_SIDE)
            && let Ok(stretched) = source.textures.changed(&image, &format!("{size:?}"), stretch)
        {
            look.texture = source.textures.keep(&name, stretched);
            return;
        }
    }
    notes.approximated_if(is_random, field, "a particle's width and height are randomised separately");
    emitter.height = Some(height);
}

/// A solid's depth follows its width. So one that is scaled apart in x and z becomes a model with their proportions.
pub(crate) fn set_depth(
    look: &mut Look,
    [width, depth]: [&Track; 2],
    models: &mut Models,
    field: &str,
    notes: &mut Notes<'_>,
) {
    let factor = (tracks::mean(depth) / tracks::mean(width)).abs();
    if look.geometry.is_flat() || width == depth || !factor.is_normal() {
        return;
    }
    let strays = |t: f64| (depth.mean_at(t) - factor * width.mean_at(t)).abs() > 0.05 * tracks::mean(depth);
    notes.approximated_if(curve::moments().any(strays), field, "a particle's depth follows its width");
    if (factor - 1.0).abs() < 0.03 {
        return;
    }
    let mut own = look.clone();
    if own.geometry.kind == GeometryKind::Sphere(SphereGeometry::default()) {
        _ = models.apply_to_look(&mut own, "sphere", &Obj::capsule(0.5, 1.0).text);
    }
    if let GeometryKind::Model(model) = &own.geometry.kind
        && let Ok(file) = models.deepened(&model.file, factor.clamp(0.002, 500.0))
    {
        look.geometry.kind = GeometryKind::Model(ModelGeometry { file, ..ModelGeometry::default() });
    } else {
        notes.dropped(field, "a particle is as deep as it is wide");
    }
}

/// Fixes particles in space, with their own axes turned by `rotation`. `group` is how their group is turned.
pub(crate) fn orient(emitter: &mut Emitter, rotation: DQuat, group: DQuat) {
    let roll = if emitter.look.geometry.is_flat() {
        // A flat particle's x axis starts as near to the world's as it can be.
        let (x, normal) = (rotation * DVec3::X, rotation * DVec3::Z);
        let start = DVec3::X.reject_from(normal);
        let start = if start.length() > 1e-4 { start } else { DVec3::Y.cross(normal) };
        (emitter.look.facing, emitter.look.axis) = (Facing::Flat, vector(rounded(group.inverse() * normal)));
        start.cross(x).dot(normal).atan2(start.dot(x))
    } else {
        // A solid turns with its group.
        let angles = euler(group.inverse() * rotation);
        if angles.truncate().length() > 1e-3 {
            let own = emitter.orientation.get_or_insert_with(Orientation::default);
            own.x = shifted(&own.x, angles.x.to_degrees());
            own.y = shifted(&own.y, angles.y.to_degrees());
        }
        angles.z
    };
    emitter.rotation = shifted(&emitter.rotation, roll.to_degrees());
}

/// Makes a solid fly with one of its axes in front. `leading` turns that axis to +x.
pub(crate) fn lead_with(emitter: &mut Emitter, leading: DQuat) {
    emitter.align = Align::Velocity;
    orient(emitter, leading, DQuat::IDENTITY);
}

/// An angle's track, with so many degrees added.
pub(crate) fn shifted(angle: &Track, degrees: f64) -> Track {
    let degrees = (degrees * 1e3).round() / 1e3;
    if angle.curve.is_none() && angle.end.is_none() && angle.scale == 1.0.into() {
        return Track { start: angle.start.map(|start| start + degrees), ..angle.clone() };
    }
    tracks::sum([angle.clone(), Track::fixed(degrees)])
}

/// A direction without the noise of single precision.
pub(crate) fn rounded(direction: DVec3) -> DVec3 {
    (direction * 1e4).round() / 1e4
}

/// Points an emitter along a direction in space.
pub(crate) fn aim(emitter: &mut Emitter, direction: DVec3) {
    let DVec3 { x, y, z } = rounded(direction.normalize_or(DVec3::Z));
    let (angle, yaw) = if z == 0.0 { (y.atan2(x), 0.0) } else { (y.atan2(x.hypot(z)), (-z).atan2(x)) };
    (emitter.angle, emitter.yaw) = (angle.to_degrees().into(), yaw.to_degrees().into());
}

/// No particle lights a scene. The nearest thing is light that bleeds from the brightest ones.
pub(crate) fn glow_for_light(effect: &mut Effect, field: &str, notes: &mut Notes<'_>) {
    effect.glow.get_or_insert_with(Glow::default);
    notes.approximated(field, "an effect cannot light a scene, so glow is used instead");
}
