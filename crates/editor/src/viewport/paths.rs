//! Curves in the viewport: paths and flows, whose points are dragged, and the flights that follow from an edit.

use egui::Popup;
use glam::{DVec3, Vec3};
use lucide_icons::Icon;
use sparkloom_core::limits;
use sparkloom_core::model::{AnimatedField, Vector};
use sparkloom_core::transform::Spline;

use super::gizmo::{Gizmo, point};
use crate::theme;
use crate::widgets::{MenuItem, menu_ui};

/// How many straight pieces a curve is drawn in.
const PIECES: u16 = 96;
/// A flight has a dot at every so many frames.
const FRAMES_PER_DOT: usize = 3;
/// A flight shorter than this, in points, is not drawn.
const SHORTEST_FLIGHT: f64 = 12.0;

/// A spline, with a handle on each point and a smaller one between each two, which adds a point.
/// With a `target`, it is shown as that stretches it.
pub(super) fn spline_ui(gizmo: Gizmo<'_>, name: &str, points: &mut Vec<Vector>, target: Option<DVec3>) {
    let (spline, target, last) =
        (Spline::new(points, gizmo.space), target.map(DVec3::as_vec3), points.len() - 1);
    let curve: Vec<_> = (0..=PIECES)
        .map(|piece| spline.at(f32::from(piece) / f32::from(PIECES), target).0.as_dvec3())
        .collect();
    gizmo.line(curve.iter().copied());
    if !gizmo.is_selected {
        return;
    }
    let stretched = |(index, own): (usize, &Vector)| {
        let own = point(*own).as_vec3();
        target.map_or(own, |target| spline.stretched(own, index as f32 / last as f32, target)).as_dvec3()
    };
    let shown: Vec<_> = points.iter().enumerate().map(stretched).collect();
    // Points are added and removed last, so that the indices hold until then.
    let (mut edited, mut added, mut removed) = (shown.clone(), None, None);
    for (index, &[from, to]) in shown.array_windows().enumerate().filter(|_| shown.len() < limits::LIST_ITEMS)
    {
        let away = |place: &&DVec3| place.distance(from).max(place.distance(to));
        let middle = curve.iter().min_by(|a, b| away(a).total_cmp(&away(b))).copied().unwrap_or(from);
        if from.distance(to) > gizmo.points(40.0)
            && gizmo.adder(&format!("{name} after point {}", index + 1), middle)
        {
            added = Some((index + 1, middle));
        }
    }
    // The target's own handle stands for the last point.
    for (index, &place) in shown.iter().enumerate().take(if target.is_some() { last } else { last + 1 }) {
        // At the origin it would lie under the part's own handle.
        let is_covered = index == 0 && place == DVec3::ZERO;
        let Some((response, moved)) =
            (!is_covered).then(|| gizmo.node(&format!("{name} point {}", index + 1), place)).flatten()
        else {
            continue;
        };
        edited[index] = moved.unwrap_or(edited[index]);
        menu_ui(Popup::context_menu(&response), 150.0, |ui| {
            let remove = MenuItem { enabled: last > 1, ..MenuItem::new("Remove point").icon(Icon::Trash2) };
            if remove.chosen(ui) {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        edited.remove(index);
    } else if let Some((index, place)) = added {
        edited.insert(index, place);
    }
    // An edit is to the curve as it is seen, so the stretch becomes part of it.
    if edited != shown {
        let kept = |place: DVec3| points.iter().copied().find(|own| point(*own) == place);
        *points =
            edited.into_iter().map(|place| kept(place).unwrap_or_else(|| gizmo.vector(place))).collect();
    }
}

/// The way that keys move a position, with a mark at each key.
pub(super) fn paint_keyed_path(gizmo: Gizmo<'_>, keys: Option<&AnimatedField>) {
    let Some(field) = keys.filter(|_| gizmo.is_selected) else { return };
    let places = || field.keys.iter().map(|key| DVec3::from(key.value.numbers()));
    gizmo.line(places());
    places().for_each(|place| gizmo.dot(place, 2.5, theme::KEY));
}

/// The flight of one particle, as dots that are evenly spaced in time.
pub(super) fn paint_flight(gizmo: Gizmo<'_>, flight: &[Vec3]) {
    let Some(first) = flight.first() else { return };
    if flight.iter().all(|place| f64::from(place.distance(*first)) < gizmo.points(SHORTEST_FLIGHT)) {
        return;
    }
    for place in flight.iter().step_by(FRAMES_PER_DOT) {
        gizmo.dot(place.as_dvec3(), 1.3, theme::TEXT.gamma_multiply(0.8));
    }
    gizmo.dot(flight[flight.len() - 1].as_dvec3(), 2.6, theme::TEXT);
}
