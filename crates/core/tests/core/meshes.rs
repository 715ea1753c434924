//! Draw lists as plain triangles.

use std::collections::BTreeSet;

use sparkloom_core::draw::{MeshBatch, Sprite, Style, Vertex};
use sparkloom_core::model::{Blend, Builtin, Filter, Look, Space};
use sparkloom_core::{Camera, DrawList, FlatView, Image, Images, Mesh, OrbitView};

use crate::support::{ONE, drawn, effect, emitter, near_all, played};

/// One unit to a pixel, with the origin at (100, 100).
const FRONT: Camera = Camera::Flat(FlatView { center: [0.0; 2], size: SIZE });
const SIZE: [f32; 2] = [200.0; 2];

fn built(list: &DrawList) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.build(list, &FRONT, SIZE);
    mesh
}

/// A look as its file has it. `atlas.png` is 64 × 32, and half-clear red.
fn look(fields: &str) -> std::sync::Arc<Style> {
    let mut images = Images::default();
    images.insert("atlas.png", Image::new(64, 32, [255, 0, 0, 128].repeat(64 * 32)).unwrap());
    Style::new(&effect(&format!(r#""emitters": [{{ "look": {{ {fields} }} }}]"#)).emitters[0].look, &images)
}

fn sprites(looks: &[&str], sprite: Sprite) -> Mesh {
    let mut list = DrawList::default();
    for fields in looks {
        list.push(&look(fields), Space::Flat, &[sprite]);
    }
    built(&list)
}

fn large() -> Sprite {
    Sprite { size: [40.0, 20.0], ..Sprite::default() }
}

fn only(mesh: &Mesh) -> MeshBatch<'_> {
    assert_eq!(mesh.batches().len(), 1);
    mesh.batches().next().unwrap()
}

fn each(batch: MeshBatch<'_>, part: fn(&Vertex) -> [f32; 2]) -> Vec<f32> {
    batch.vertices.iter().flat_map(part).collect()
}

/// The texels between the corners of the only quad.
fn texels(mesh: &Mesh) -> Vec<[u8; 4]> {
    let batch = only(mesh);
    let (image, [left, top], [right, bottom]) =
        (&batch.texture.image, batch.vertices[2].uv, batch.vertices[1].uv);
    let span = |from: f32, to: f32, side: u32| (from * side as f32) as u32..(to * side as f32) as u32;
    let places = span(top, bottom, image.height())
        .flat_map(|y| span(left, right, image.width()).map(move |x| (y * image.width() + x) as usize));
    places.map(|index| image.rgba().as_chunks().0[index]).collect()
}

fn triangles(mesh: &Mesh) -> Vec<Vertex> {
    mesh.batches()
        .flat_map(|batch| batch.indices.iter().map(move |&at| batch.vertices[usize::from(at)]))
        .collect()
}

#[test]
fn a_quad_turns_anticlockwise_round_its_pivot_in_pixels_from_the_top_left() {
    let sprite =
        Sprite { position: [10.0, 30.0, 0.0], rotation: 90.0, color: [1.0, 0.2, 0.0, 0.4], ..large() };
    let mesh = sprites(&[r#""pivot": [0, 0.5]"#], sprite);
    let batch = only(&mesh);
    near_all(&each(batch, |v| v.position), &[120.0, 70.0, 120.0, 30.0, 100.0, 70.0, 100.0, 30.0], 1e-3);
    assert_eq!(each(batch, |v| v.uv), [0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!((batch.indices, batch.vertices[0].color), (&[0, 1, 2, 2, 1, 3][..], [255, 51, 0, 102]));
    assert_eq!(&batch.texture.image, Builtin::Soft.image());
}

#[test]
fn a_cell_of_an_atlas_rectangle_stays_clear_of_its_neighbours() {
    let book = r#""texture": "atlas.png", "rect": [16, 8, 32, 16], "flipbook": { "columns": 2, "rows": 2"#;
    let corners = |rest: &str, cell| {
        let mesh = sprites(&[&format!("{book} {rest}")], Sprite { cell, ..large() });
        let [[left, top], [right, bottom]] = [2, 1].map(|corner| only(&mesh).vertices[corner].uv);
        [left * 64.0, top * 32.0, right * 64.0, bottom * 32.0]
    };
    assert_eq!(corners("}", 1.9), [32.5, 8.5, 47.5, 15.5]);
    assert_eq!(corners(r#", "smooth": true }"#, 1.9), [16.5, 16.5, 31.5, 23.5]);
    assert_eq!(corners(r#", "smooth": true }"#, 3.9), corners("}", 0.0));
    near_all(&corners(r#"}, "filter": "nearest""#, 3.0), &[32.0, 16.0, 48.0, 24.0], 0.02);
}

#[test]
fn batches_break_only_where_the_texture_filter_or_blend_changes() {
    let looks = [
        r#""texture": "atlas.png", "rect": [0, 0, 8, 8]"#,
        r#""texture": "atlas.png", "rect": [60, 0, 80, 8]"#,
        r#""texture": "atlas.png", "blend": "add""#,
        r#""texture": "atlas.png", "blend": "add", "filter": "nearest""#,
        r#""texture": "atlas.png", "material": { "type": "mote" }"#,
        r#""texture": "builtin:circle", "blend": "premultiplied""#,
    ];
    let mesh = sprites(&looks, large());
    let found: Vec<_> = mesh
        .batches()
        .map(|b| (b.texture.id.to_bits(), b.texture.filter, b.blend, b.vertices.len()))
        .collect();
    let expected = [
        (0, Filter::Linear, Blend::Alpha, 8),
        (0, Filter::Linear, Blend::Add, 4),
        (1, Filter::Nearest, Blend::Add, 4),
        (2, Filter::Linear, Blend::Alpha, 8),
    ];
    assert_eq!(found, expected);
    assert!(triangles(&mesh).iter().flat_map(|vertex| vertex.uv).all(|uv| (0.0..=1.0).contains(&uv)));
}

#[test]
fn colours_suit_each_blend() {
    let sprite = Sprite { color: [1.0, 0.2, 0.0, 0.2], intensity: 2.0, ..large() };
    for (blend, vertex, texel) in [
        ("alpha", [255, 102, 0, 51], [255, 0, 0, 128]),
        ("add", [255, 51, 0, 102], [255, 0, 0, 128]),
        ("premultiplied", [102, 20, 0, 51], [255, 0, 0, 128]),
        ("multiply", [102, 20, 0, 51], [128, 0, 0, 128]),
        ("screen", [102, 20, 0, 51], [128, 0, 0, 128]),
    ] {
        let mesh = sprites(&[&format!(r#""texture": "atlas.png", "blend": "{blend}""#)], sprite);
        assert_eq!((only(&mesh).vertices[0].color, texels(&mesh)[0]), (vertex, texel), "{blend}");
    }
}

#[test]
fn erosion_smoke_and_remaps_are_baked_into_the_texture() {
    let baked = |fields: &str, erosion| {
        texels(&sprites(
            &[&format!(r#""texture": "builtin:square", {fields}"#)],
            Sprite { erosion, ..large() },
        ))
    };
    let opacity = |erosion| {
        let texels = baked(r#""erosion": { "start": 0, "end": 1 }"#, erosion);
        texels.iter().map(|texel| f32::from(texel[3])).sum::<f32>() / 255.0 / texels.len() as f32
    };
    assert_eq!([opacity(0.0), opacity(1.0)], [1.0, 0.0]);
    assert!((0.2..0.8).contains(&opacity(0.65)), "{}", opacity(0.65));

    let remapped = baked(r##""remap": [[0, "#000000"], [1, "#2080c0"]]"##, 0.0);
    assert_eq!(BTreeSet::from_iter(remapped), BTreeSet::from([[0x20, 0x80, 0xc0, 255]]));
    let shades = BTreeSet::from_iter(baked(r#""material": { "type": "smoke" }"#, 0.0));
    assert!(shades.len() > 20 && shades.iter().all(|texel| texel[0] > 195 && texel[3] == 255));
}

#[test]
fn the_largest_flipbook_and_an_empty_rectangle_can_be_baked() {
    for cut in [r#""flipbook": { "columns": 16, "rows": 16 }"#, r#""rect": [300, 300, 1, 1]"#] {
        let mesh =
            sprites(&[&format!(r#"{cut}, "erosion": 0.5"#)], Sprite { cell: 255.0, erosion: 1.0, ..large() });
        assert!(only(&mesh).texture.image.width() <= 2048);
    }
}

#[test]
fn a_thin_spark_is_drawn_thicker_fainter_and_hotter() {
    let sprite = Sprite { size: [40.0, 0.5], color: [1.0, 0.0, 0.0, 1.0], ..Sprite::default() };
    let mesh = sprites(&[r#""material": { "type": "spark", "gain": 3 }"#], sprite);
    let [bottom, top] = [0, 2].map(|corner| only(&mesh).vertices[corner]);
    near_all(&[bottom.position[1], top.position[1]], &[101.25, 98.75], 1e-3);
    assert_eq!(top.color, [255, 51, 51, 51]);
}

#[test]
fn a_trail_is_one_joined_strip_as_wide_as_its_particle() {
    let trail = r#""trail": { "length": 0.2, "strip": { "width": [[0, 1]], "sprites": false } }"#;
    let list =
        drawn(&played(&emitter(&format!(r#"{ONE}, "angle": 0, "speed": 100, "size": 10, {trail}"#)), 0.5));
    let mesh = built(&list);
    let batch = only(&mesh);
    assert_eq!(
        (batch.vertices.len(), batch.indices.len()),
        (list.strip_vertices().len(), list.strip_indices().len())
    );
    let ends = [0, 1, batch.vertices.len() - 1].map(|at| batch.vertices[at]);
    near_all(ends.map(|end| end.position).as_flattened(), &[150.0, 95.0, 150.0, 105.0, 130.0, 105.0], 0.1);
    assert_eq!(ends.map(|end| end.uv), [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
}

#[test]
fn a_limit_on_batches_changes_no_triangle() {
    let plan = emitter(r#""emission": { "rate": 30 }, "life": 1, "speed": 100, "trail": {}"#);
    let list = drawn(&played(&plan, 1.5));
    assert!(list.strip_indices().len() > 100 && list.instances().len() > 10);
    let mut small = Mesh::default();
    small.set_batch_limit(10);
    small.build(&list, &FRONT, SIZE);
    assert!(small.batches().all(|batch| batch.vertices.len() <= 10 && batch.indices.len() <= 30));
    assert_eq!(triangles(&small), triangles(&built(&list)));

    let mut list = DrawList::default();
    list.push(&look(""), Space::Flat, &vec![large(); 20_000]);
    let sizes: Vec<_> = built(&list).batches().map(|batch| batch.vertices.len()).collect();
    assert_eq!(sizes, [65_532, 14_468]);
}

#[test]
fn quads_with_no_area_or_no_finite_place_leave_no_gap() {
    let shown: Vec<_> = (0..1500)
        .map(|at| Sprite { position: [at as f32, 0.0, 0.0], rotation: at as f32, ..large() })
        .collect();
    let hidden = [
        Sprite { size: [0.0, 5.0], ..large() },
        Sprite { size: [5.0, -0.0], ..large() },
        Sprite { size: [f32::INFINITY, 5.0], ..large() },
        Sprite { position: [f32::NAN; 3], ..large() },
    ];
    let (style, mut plain, mut mixed) = (look(""), DrawList::default(), DrawList::default());
    plain.push(&style, Space::Flat, &shown);
    for (at, some) in shown.chunks(7).enumerate() {
        mixed.push(&style, Space::Flat, &hidden[..at % 5]);
        mixed.push(&style, Space::Flat, some);
    }
    assert_eq!(triangles(&built(&mixed)).len(), 6 * shown.len());
    assert_eq!(triangles(&built(&mixed)), triangles(&built(&plain)));
}

#[test]
fn nothing_of_an_earlier_build_is_left_in_the_next() {
    let plan = emitter(r#""emission": { "rate": 30 }, "life": 1, "speed": 100, "trail": {}"#);
    let mut mesh = Mesh::default();
    for time in [1.5, 0.3, 0.0, 0.8] {
        let list = drawn(&played(&plan, time));
        mesh.build(&list, &FRONT, SIZE);
        assert_eq!(triangles(&mesh), triangles(&built(&list)), "at {time} s");
    }
}

#[test]
fn in_3d_quads_shrink_with_distance_and_vanish_behind_the_eye() {
    let camera = Camera::Orbit(OrbitView { pitch: 0.0, distance: 10.0, fov: 90.0, ..OrbitView::default() });
    let (mut list, mut mesh) = (DrawList::default(), Mesh::default());
    let at = |z| Sprite { position: [0.0, 0.0, z], size: [2.0; 2], ..Sprite::default() };
    list.push(&Style::new(&Look::default(), &Images::default()), Space::Deep, &[at(0.0), at(5.0), at(11.0)]);
    mesh.build(&list, &camera, SIZE);
    let lefts: Vec<_> = only(&mesh).vertices.iter().step_by(4).map(|vertex| vertex.position[0]).collect();
    assert_eq!(lefts.len(), 2);
    near_all(&lefts, &[90.0, 80.0], 1e-3);
}

#[test]
fn a_texture_is_kept_for_as_long_as_a_look_needs_it() {
    let (mut list, mut mesh) = (DrawList::default(), Mesh::default());
    let mut draw = |mesh: &mut Mesh, style: &_| {
        list.clear();
        list.push(style, Space::Flat, &[large()]);
        mesh.build(&list, &FRONT, SIZE);
        only(mesh).texture.id
    };
    let first = draw(&mut mesh, &look(r#""erosion": 0.5"#));
    let reloaded = look(r#""erosion": 0.5, "pivot": [0, 0]"#);
    assert_eq!(draw(&mut mesh, &reloaded), first);
    let second = draw(&mut mesh, &look(""));
    assert!(second != first && mesh.keeps(first));
    drop(reloaded);
    draw(&mut mesh, &look(""));
    assert!(!mesh.keeps(first) && mesh.keeps(second));
}
