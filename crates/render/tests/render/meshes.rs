//! Core's plain triangles show what the shaders do.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use sparkloom_core::draw::{MeshBatch, Sprite};
use sparkloom_core::model::{Blend, Look, Track};
use sparkloom_core::{Camera, Mesh, presets};

use crate::stage::{SIDE, Stage, image, sprite};

const BACKGROUND: [u8; 3] = [40, 48, 64];
/// Pictures are compared in blocks this wide, since noise is in other places in each.
const BLOCK: usize = 4;
/// Triangles are sampled twice along each side of a pixel.
const SAMPLES: usize = 2 * SIDE as usize;

fn unit(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}

/// The plainest of renderers, with the blend factors that `MeshBatch` documents.
fn paint(batch: MeshBatch<'_>, picture: &mut [Vec3]) {
    let image = &batch.texture.image;
    let texels = Vec2::new(image.width() as f32, image.height() as f32);
    for triangle in batch.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| batch.vertices[usize::from(index)]);
        let [a, b, c] = corners.map(|corner| Vec2::from(corner.position) * 2.0);
        let ([u, v, w], [r, s, t]) = (corners.map(|at| Vec2::from(at.uv)), corners.map(|at| unit(at.color)));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c).ceil().min(Vec2::splat(SAMPLES as f32)));
        for (x, y) in (low.y as usize..high.y as usize)
            .flat_map(|y| (low.x as usize..high.x as usize).map(move |x| (x, y)))
        {
            // Off centre, so that no sample lies on the edge between two triangles.
            let point = Vec2::new(x as f32 + 0.503, y as f32 + 0.507);
            let shares = [(b, c), (c, a), (a, b)]
                .map(|(p, q)| (p - point).perp_dot(q - point) / (b - a).perp_dot(c - a));
            if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                continue;
            }
            let [i, j, k] = shares;
            let texel = ((u * i + v * j + w * k) * texels).min(texels - 1.0).as_uvec2();
            let source = unit(image.rgba().as_chunks().0[(texel.y * image.width() + texel.x) as usize])
                * (r * i + s * j + t * k);
            let (color, behind) = (source.xyz(), picture[y * SAMPLES + x]);
            picture[y * SAMPLES + x] = match batch.blend {
                Blend::Alpha => color * source.w + behind * (1.0 - source.w),
                Blend::Add => color * source.w + behind,
                Blend::Multiply => color * behind + behind * (1.0 - source.w),
                Blend::Subtract => (behind - color).max(Vec3::ZERO),
                Blend::Screen => color + behind * (1.0 - color),
                _ => color + behind * (1.0 - source.w),
            }
            .min(Vec3::ONE);
        }
    }
}

fn blocks(pixels: impl Iterator<Item = Vec3>, side: usize) -> Vec<Vec3> {
    let (across, block) = (SIDE as usize / BLOCK, BLOCK * side / SIDE as usize);
    let mut means = vec![Vec3::ZERO; across * across];
    for (index, pixel) in pixels.enumerate() {
        means[index / side / block * across + index % side / block] += pixel / (block * block) as f32;
    }
    means
}

/// How far the mesh's picture is from the renderer's, as a share of how far that is from the background.
fn error(stage: Stage) -> f32 {
    let (mut stage, mut mesh) = (stage.on(BACKGROUND), Mesh::default());
    stage.list.sort(&stage.scene.camera);
    mesh.build(&stage.list, &stage.scene.camera, [SIDE as f32; 2]);
    let background = Vec3::from(BACKGROUND.map(f32::from)) / 255.0;
    let mut painted = vec![background; SAMPLES * SAMPLES];
    mesh.batches().for_each(|batch| paint(batch, &mut painted));
    let shaded =
        blocks(stage.picture().rgba.as_chunks().0.iter().map(|&pixel| unit(pixel).xyz()), SIDE as usize);
    let distance =
        |other: &[Vec3]| shaded.iter().zip(other).map(|(a, b)| (a - b).abs().element_sum()).sum::<f32>();
    distance(&blocks(painted.into_iter(), SAMPLES)) / distance(&vec![background; shaded.len()])
}

#[test]
fn every_facing_and_blend_matches() {
    let leaf = Sprite {
        position: [3.0, -2.0, 4.0],
        size: [30.0, 22.0],
        rotation: 25.0,
        color: [1.0, 0.6, 0.3, 0.8],
        direction: [0.48, 0.8, 0.36],
        ..Sprite::default()
    };
    let facings =
        ["camera", "velocity", "axis", "flat", "cross"].map(|facing| format!(r#""facing": "{facing}""#));
    let blends = ["add", "premultiplied", "multiply", "screen"].map(|blend| format!(r#""blend": "{blend}""#));
    for fields in facings.iter().chain(&blends) {
        // Far away, since flat triangles do not foreshorten their texture.
        let stage = Stage::deep(30.0, 35.0).set(|scene| {
            if let Camera::Orbit(view) = &mut scene.camera {
                (view.distance, view.fov) = (640.0, 6.0);
            }
        });
        let error = error(
            stage.with(&format!(r#""texture": "builtin:leaf", "pivot": [0.3, 0.4], {fields}"#), &[leaf]),
        );
        assert!(error < 0.12, "{fields}: {error}");
    }
}

#[test]
fn a_dark_texture_with_a_high_intensity_and_a_thin_one_that_is_wrapped_round_match() {
    let grey = image(8, 8, |_, _| [100, 100, 100, 255]);
    let stripes = image(64, 1, |x, _| [255, 255, 255, if x % 32 < 16 { 255 } else { 0 }]);
    for (texture, fields) in [
        (grey, r##""color": "#ff8020", "intensity": 2.5, "look": { "texture": "a.png" }"##),
        (stripes, r#""look": { "texture": "a.png", "uv": { "polar": true } }"#),
    ] {
        let emitter = format!(r#""size": 48, "height": 48, {fields}"#);
        let error = error(Stage::flat().image("a.png", texture).showing(&[&emitter]));
        assert!(error < 0.12, "{fields}: {error}");
    }
}

#[test]
fn subtract_matches() {
    // It is dim, since the background has little to take from.
    let error = error(Stage::flat().with(r#""blend": "subtract""#, &[sprite(50.0, [0.15, 0.1, 0.2, 0.8])]));
    assert!(error < 0.12, "{error}");
}

#[test]
fn every_geometry_matches() {
    for geometry in [
        r#""type": "ring", "arc": [20, 250], "taper": [0.5, 0.2]"#,
        r#""type": "cylinder", "top": 0.2, "back_faces": false"#,
        r#""type": "sphere", "latitude": [-20, 90]"#,
    ] {
        let emitter = format!(
            r##""size": 44, "color": "#ffa050", "orientation": {{ "x": 30, "y": 20 }}, "look": {{ "geometry": {{ {geometry} }}, "light": {{}} }}"##
        );
        for stage in [Stage::flat(), Stage::deep(30.0, 35.0)] {
            let error = error(stage.showing(&[&emitter]));
            assert!(error < 0.12, "{geometry}: {error}");
        }
    }
}

/// A mesh's textures stand still, so a picture that has moved would be compared with another.
fn hold_textures_still(look: &mut Look) {
    let uvs = [
        look.uv.as_mut(),
        look.mask.as_mut().and_then(|mask| mask.uv.as_mut()),
        look.warp.as_mut().and_then(|warp| warp.uv.as_mut()),
        look.dissolve.as_mut().and_then(|dissolve| dissolve.uv.as_mut()),
    ];
    for uv in uvs.into_iter().flatten() {
        (uv.scroll, uv.random_start) = ([0.0; 2], false);
        for track in uv.offset.iter_mut().flat_map(|offset| [&mut offset.x, &mut offset.y]) {
            *track = Track::fixed(track.mean_at(0.5));
        }
    }
}

#[test]
fn every_preset_is_near_its_shaded_picture() {
    let mut mean = 0.0;
    for preset in presets::ALL {
        let mut effect = preset.effect();
        effect.emitters.iter_mut().for_each(|emitter| hold_textures_still(&mut emitter.look));
        let moments = [0.1, 0.3, 1.0].map(|time| Stage::flat().playing(&effect, time));
        let busiest =
            moments.into_iter().max_by_key(|stage| stage.list.instances().len()).expect("there are three");
        let camera = Camera::fit(effect.space, busiest.list.bounds().expect("it shows"), 1.0);
        let error = error(busiest.set(|scene| scene.camera = camera));
        println!("{}: {error:.2}", preset.name);
        // The worst have light far past white, which a vertex cannot hold.
        assert!(error < 0.5, "{}: {error}", preset.name);
        mean += error / presets::ALL.len() as f32;
    }
    println!("mean: {mean:.2}");
    assert!(mean < 0.15, "{mean}");
}
