//! Cameras, and the bounds, culling and sorting of draw lists.

use sparkloom_core::draw::{Sprite, Style};
use sparkloom_core::model::{Blend, Look, Space};
use sparkloom_core::{Bounds, Camera, DrawList, FlatView, Images, OrbitView};

use sparkloom_testing::RandomEffects;

const FLAT: Camera = Camera::Flat(FlatView { center: [10.0, 20.0], size: [200.0, 100.0] });

fn orbit(yaw: f32, pitch: f32) -> Camera {
    Camera::Orbit(OrbitView { target: [0.0; 3], yaw, pitch, distance: 10.0, fov: 90.0 })
}

fn push(list: &mut DrawList, look: &Look, space: Space, positions: &[[f32; 3]]) {
    let sprites: Vec<_> =
        positions.iter().map(|&position| Sprite { position, ..Sprite::default() }).collect();
    list.push(&Style::new(look, &Images::default()), space, &sprites);
}

fn positions(list: &DrawList) -> Vec<[f32; 3]> {
    let pairs = list.instances().iter().zip(list.depths());
    pairs.map(|(quad, depth)| [quad.position[0], quad.position[1], depth.z]).collect()
}

#[track_caller]
fn assert_close<const N: usize>(found: [f32; N], expected: [f32; N]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?} is not {expected:?}");
}

#[test]
fn points_project_to_where_geometry_says() {
    assert_close(FLAT.project([110.0, -5.0, 7.0], 1.0).unwrap(), [1.0, -0.5]);
    assert_close(orbit(0.0, 0.0).project([5.0, 5.0, 0.0], 2.0).unwrap(), [0.25, 0.5]);
    assert_close(orbit(90.0, 0.0).project([5.0, 0.0, -1.0], 1.0).unwrap(), [0.2, 0.0]);
    assert_close(orbit(0.0, 90.0).project([0.0, 0.0, -5.0], 1.0).unwrap(), [0.0, 0.5]);
    assert_eq!(orbit(0.0, 0.0).project([0.0, 0.0, 11.0], 1.0), None);
}

#[test]
fn a_ray_leads_back_to_the_point() {
    for camera in [FLAT, orbit(30.0, 25.0)] {
        let point = [2.0, -3.0, 1.0];
        let ray = camera.ray(camera.project(point, 1.5).unwrap(), 1.5);
        assert_close(ray.meets_plane([0.0, 0.0, 1.0], [0.0, 0.0, 1.0]).unwrap(), point);
    }
    assert_eq!(FLAT.ray([0.0; 2], 1.0).meets_plane([0.0; 3], [0.0, 1.0, 0.0]), None);
}

#[test]
fn flat_bounds_are_the_turned_corners() {
    let mut list = DrawList::default();
    assert_eq!(list.bounds(), None);
    let style = Style::new(&Look { pivot: [0.0, 0.5], ..Look::default() }, &Images::default());
    let bar = Sprite { position: [5.0, 5.0, 0.0], size: [20.0, 4.0], rotation: 90.0, ..Sprite::default() };
    let unseen = Sprite { position: [500.0; 3], size: [0.0; 2], ..bar };
    list.push(&style, Space::Flat, &[bar, unseen]);
    let bounds = list.bounds().unwrap();
    assert_close(bounds.min, [3.0, 5.0, 0.0]);
    assert_close(bounds.max, [7.0, 25.0, 0.0]);
}

#[test]
fn culling_keeps_order_depths_and_batches_in_step() {
    let mut list = DrawList::default();
    let blended = |blend| Look { blend, ..Look::default() };
    push(
        &mut list,
        &blended(Blend::Alpha),
        Space::Deep,
        &[[1.0, 0.0, 1.0], [50.0, 0.0, 2.0], [10.5, 0.0, 0.0]],
    );
    push(&mut list, &blended(Blend::Screen), Space::Deep, &[[0.0, 0.0, 20.0]]);
    push(&mut list, &blended(Blend::Multiply), Space::Deep, &[[0.0, -50.0, 0.0], [0.0, 0.0, -900.0]]);
    list.cull(&orbit(0.0, 0.0), 1.0);
    assert_eq!(positions(&list), [[1.0, 0.0, 1.0], [10.5, 0.0, 0.0], [0.0, 0.0, -900.0]]);
    assert_eq!(list.batches().iter().map(|batch| batch.range.clone()).collect::<Vec<_>>(), [0..2, 2..3]);
}

#[test]
fn a_fitted_camera_shows_every_corner_and_wastes_little() {
    let mut dice = RandomEffects::new(1, 0.0, 0.0);
    let mut draw = |from: f32, to: f32| from + (to - from) * dice.fraction() as f32;
    for space in [Space::Flat, Space::Deep].repeat(50) {
        let min = [(); 3].map(|()| draw(-50.0, 50.0));
        let (bounds, aspect) = (Bounds { min, max: min.map(|low| low + draw(0.1, 100.0)) }, draw(0.2, 5.0));
        let camera = Camera::fit(space, bounds, aspect);
        let corner = |index: usize| [0, 1, 2].map(|axis| [bounds.min, bounds.max][index >> axis & 1][axis]);
        let places = (0..8).flat_map(|index| camera.project(corner(index), aspect).unwrap());
        assert!((0.9..1.0).contains(&places.map(f32::abs).fold(0.0, f32::max)), "{bounds:?} at {aspect}");
    }
}

#[test]
fn neighbouring_sorted_emitters_sort_together_and_the_rest_stay_put() {
    let mut dice = RandomEffects::new(2, 0.0, 0.0);
    for count in 12..60_u8 {
        // Whole depths, so that there are ties.
        let given: Vec<_> = (0..count)
            .map(|index| [index.into(), 0.0, (dice.fraction() as f32 * 40.0).floor() - 20.0])
            .collect();
        let mut list = DrawList::default();
        for (range, sorted) in [(0..3, true), (3..6, true), (6..9, false), (9..given.len(), true)] {
            push(&mut list, &Look { sorted, ..Look::default() }, Space::Deep, &given[range]);
        }
        list.sort(&orbit(0.0, 0.0));
        let mut expected = given;
        expected[..6].sort_by(|a, b| a[2].total_cmp(&b[2]));
        expected[9..].sort_by(|a, b| a[2].total_cmp(&b[2]));
        assert_eq!(positions(&list), expected);
    }
}
