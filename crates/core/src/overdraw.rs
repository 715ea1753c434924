//! Overdraw: how often an effect paints each pixel that it touches, at the moment when it paints the most.
//!
//! Triangles count whole, clear corners too, as a GPU shades those like any other pixel.

use glam::Vec2;

use crate::{Camera, DrawList, Mesh, Pace, Player, TICKS_PER_SECOND};

/// The pixels across and down the picture in which layers are counted.
const SIDE: usize = 256;
/// The most moments that are looked at, and the most seconds that they are spread over.
const MOMENTS: f64 = 120.0;
const HORIZON: f64 = 30.0;
/// It gives up at this many particles, whose triangles would take too long and too much memory.
const MAX_PARTICLES: usize = 250_000;

/// An effect's worst moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Overdraw {
    /// In seconds.
    pub time: f64,
    /// The mean number of layers on the pixels that have any.
    pub layers: f64,
    /// The index of the emitter that paints the most then.
    pub emitter: usize,
    /// Its share of all that is painted.
    pub share: f64,
}

/// What a search has come to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Finding {
    /// It is not over.
    UnderWay,
    /// The effect has too many particles to be measured.
    TooLarge,
    /// The worst moment, unless the effect shows nothing.
    Worst(Option<Overdraw>),
}

/// Plays an effect through, in as many slices of time as its caller likes.
#[derive(Debug)]
pub struct OverdrawSearch {
    player: Player,
    /// The emitters that count, by index.
    emitters: Vec<usize>,
    /// The ticks that are still to be looked at.
    ticks: std::iter::Peekable<std::iter::StepBy<std::ops::RangeInclusive<u32>>>,
    /// The most area that has been painted, in the effect's own units, and the player as it was then.
    worst: Option<(f64, Player)>,
    list: DrawList,
    mesh: Mesh,
}

impl OverdrawSearch {
    /// For a player that has not been advanced, and those of its emitters that are shown.
    pub fn new(player: Player, is_shown: &dyn Fn(usize) -> bool) -> Self {
        let plan = player.plan();
        let seconds = plan.length().unwrap_or(plan.warm_up().max(2.0) * 1.5).min(HORIZON);
        let last = (seconds * TICKS_PER_SECOND).ceil().max(1.0);
        Self {
            emitters: (0..plan.effect().emitters.len()).filter(|&index| is_shown(index)).collect(),
            ticks: (1..=last as u32).step_by((last / MOMENTS).ceil() as usize).peekable(),
            player,
            worst: None,
            list: DrawList::default(),
            mesh: Mesh::untextured(),
        }
    }

    /// Goes on for as long as `pace` allows.
    pub fn advance(&mut self, pace: &mut dyn Pace) -> Finding {
        while let Some(&tick) = self.ticks.peek() {
            let has_arrived = self.player.advance_to_paced(f64::from(tick) / TICKS_PER_SECOND, pace);
            if self.player.state.alive() > MAX_PARTICLES {
                return Finding::TooLarge;
            } else if !has_arrived {
                return Finding::UnderWay;
            }
            self.ticks.next();
            let Some(camera) = self.build_all() else { continue };
            let area = painted_area(&self.mesh) / pixels_per_unit(&camera).powi(2);
            if area > self.worst.as_ref().map_or(0.0, |(worst, _)| *worst) {
                self.worst = Some((area, self.player.clone()));
            }
        }
        Finding::Worst(self.measure_worst())
    }

    /// Builds the triangles of all that the player shows, and gives the camera that takes them in.
    fn build_all(&mut self) -> Option<Camera> {
        self.list.clear();
        self.player.draw_emitters(&mut self.list, &|index| self.emitters.binary_search(&index).is_ok());
        let camera = Camera::fit(self.player.plan().effect().space, self.list.bounds()?, 1.0);
        self.build(&camera);
        Some(camera)
    }

    fn build(&mut self, camera: &Camera) {
        self.list.cull(camera, 1.0);
        self.mesh.build(&self.list, camera, [SIDE as f32; 2]);
    }

    fn measure_worst(&mut self) -> Option<Overdraw> {
        self.player = self.worst.as_ref()?.1.clone();
        let camera = self.build_all()?;
        let (layers, whole) = (mean_layers(&self.mesh), painted_area(&self.mesh));
        let areas = self.emitters.clone().into_iter().map(|emitter| {
            self.list.clear();
            self.player.draw_emitters(&mut self.list, &|index| index == emitter);
            self.build(&camera);
            (emitter, painted_area(&self.mesh))
        });
        let (emitter, area) = areas.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Overdraw { time: self.player.time(), layers, emitter, share: area / whole })
    }
}

/// In perspective, at the point that the camera looks at.
fn pixels_per_unit(camera: &Camera) -> f64 {
    let distance = if let Camera::Orbit(orbit) = camera { orbit.distance } else { 1.0 };
    f64::from(camera.matrices(1.0).clip_from_view[1][1] / distance) * SIDE as f64 / 2.0
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vec2; 3]> {
    mesh.batches().flat_map(|batch| {
        let corners = batch.indices.as_chunks().0.iter();
        corners.map(move |triangle| triangle.map(|index| batch.vertices[usize::from(index)].position.into()))
    })
}

/// In pixels, each as often as it is covered.
fn painted_area(mesh: &Mesh) -> f64 {
    triangles(mesh).map(|[a, b, c]| f64::from((b - a).perp_dot(c - a).abs()) / 2.0).sum()
}

/// Counts the triangles over the middle of each pixel.
fn mean_layers(mesh: &Mesh) -> f64 {
    // For each row, how the count changes from one pixel to the next. So a wide triangle takes no longer than a thin one.
    let mut changes = vec![[0_i32; SIDE + 1]; SIDE];
    let first_after = |edge: f32| ((edge - 0.5).ceil() as usize).min(SIDE);
    for mut corners in triangles(mesh) {
        corners.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners;
        for (row, changes) in
            changes.iter_mut().enumerate().take(first_after(bottom.y)).skip(first_after(top.y))
        {
            let y = row as f32 + 0.5;
            let x_on = |from: Vec2, to: Vec2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let (long, short) =
                (x_on(top, bottom), if y < middle.y { x_on(top, middle) } else { x_on(middle, bottom) });
            changes[first_after(long.min(short))] += 1;
            changes[first_after(long.max(short))] -= 1;
        }
    }
    let (mut layers, mut painted, mut touched) = (0, 0.0, 0.0);
    for change in changes.as_flattened() {
        layers += change;
        (painted, touched) = (painted + f64::from(layers), touched + f64::from(layers > 0));
    }
    // Specks may miss every pixel's middle.
    if touched > 0.0 { painted / touched } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Effect, Images, Plan};

    fn search(fields: &str) -> OverdrawSearch {
        let effect = Effect::from_json(format!(r#"{{ "version": 2, {fields} }}"#)).unwrap().effect;
        OverdrawSearch::new(Player::new(&Plan::new(&effect, &Images::default()).unwrap()), &|_| true)
    }

    fn worst(fields: &str) -> Overdraw {
        let Finding::Worst(Some(worst)) = search(fields).advance(&mut ()) else {
            panic!("nothing was found")
        };
        worst
    }

    fn burst(name: &str, count: u32, time: f64, rest: &str) -> String {
        let emission = format!(r#"{{ "bursts": [{{ "time": {time}, "count": {count} }}] }}"#);
        format!(r#"{{ "name": "{name}", "emission": {emission}, "speed": 0, {rest} }}"#)
    }

    #[test]
    fn the_worst_moment_has_the_most_pixels_and_not_the_most_particles() {
        let specks = burst("specks", 500, 0.0, r#""life": 0.2, "size": 2"#);
        let haze = burst("haze", 1, 0.0, r#""life": 1.5, "size": 200"#);
        let smoke = burst("smoke", 12, 1.0, r#""life": 0.2, "size": 100, "rotation": 90"#);
        let found = worst(&format!(r#""emitters": [{specks}, {haze}, {smoke}]"#));
        // 200² and 12 × 100², over 200².
        assert!((found.layers - 4.0).abs() < 0.1 && (found.share - 0.75).abs() < 0.01, "{found:?}");
        assert!(found.emitter == 2 && (1.0..1.2).contains(&found.time), "{found:?}");
    }

    #[test]
    fn moments_in_3d_are_compared_by_their_size_in_the_world() {
        let small = burst("small", 9, 0.0, r#""life": 0.2, "size": 1"#);
        let large = burst("large", 2, 0.5, r#""life": 0.2, "size": 3"#);
        let found = worst(&format!(r#""space": "3d", "emitters": [{small}, {large}]"#));
        assert!(found.emitter == 1 && (found.layers - 2.0).abs() < 0.01, "{found:?}");
    }

    #[test]
    fn a_ring_counts_without_its_hole_and_a_distortion_counts_too() {
        let ring =
            burst("ring", 1, 0.0, r#""size": 200, "look": { "geometry": { "type": "ring", "inner": 0.9 } }"#);
        let haze = burst("haze", 1, 0.0, r#""size": 100, "look": { "distortion": 5 }"#);
        let found = worst(&format!(r#""emitters": [{ring}, {haze}]"#));
        // 100², beside π (100² - 90²).
        assert!(found.emitter == 1 && (found.share - 0.626).abs() < 0.01 && found.layers < 1.01, "{found:?}");
    }

    #[test]
    fn an_empty_effect_has_none_and_a_huge_one_is_not_measured() {
        assert_eq!(search(r#""emitters": []"#).advance(&mut ()), Finding::Worst(None));
        let huge = burst("huge", 300_000, 0.0, r#""size": 1"#);
        assert_eq!(search(&format!(r#""emitters": [{huge}]"#)).advance(&mut ()), Finding::TooLarge);
    }
}
