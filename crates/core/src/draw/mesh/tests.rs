//! Sixteen quads at a time must give the very bits that one at a time does, on every instruction set.

use std::sync::Arc;

use fearless_simd::Level;

use super::fields::QuadRun;
use super::quads::QuadWriter;
use super::{Mesh, Projector, Vertex};
use crate::draw::{Geometry, Sprite, Style};
use crate::executor::levels;
use crate::model::Space;
use crate::random::{Salt, derive};
use crate::{Camera, DrawList, Effect, FlatView, Images, OrbitView, Plan, Player};

const SIZE: [f32; 2] = [640.0, 360.0];

struct Random(u32);

impl Random {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = derive(self.0, 0);
        low + (high - low) * Salt(0).uniform(self.0)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f32) as usize]
    }

    /// Now and then a number that is hard to draw with.
    fn wild(&mut self, reach: f32) -> f32 {
        if self.between(0.0, 1.0) < 0.03 {
            self.pick(&[0.0, -0.0, 1e-30, 1e30, f32::INFINITY, f32::NAN])
        } else {
            self.between(-reach, reach)
        }
    }

    fn camera(&mut self) -> Camera {
        let flat = FlatView {
            center: [self.between(-5.0, 5.0); 2],
            size: [self.between(9.0, 900.0), self.pick(&[20.0, -300.0])],
        };
        let (yaw, pitch) = (self.between(-180.0, 180.0), self.between(-90.0, 90.0));
        let orbit = OrbitView { yaw, pitch, distance: self.between(2.0, 40.0), ..OrbitView::default() };
        self.pick(&[Camera::Flat(flat), Camera::Orbit(orbit)])
    }

    /// Between them, these take every branch that a style decides.
    fn effect(&mut self) -> Effect {
        let look = format!(
            r#""blend": "{}", "filter": "{}", "facing": "{}", "pivot": [{}, 0.25], "near_fade": {} {}"#,
            self.pick(&["alpha", "add", "multiply"]),
            self.pick(&["linear", "nearest"]),
            self.pick(&["camera", "velocity", "axis", "cross", "flat"]),
            self.between(0.0, 1.0),
            self.pick(&[0, 12]),
            self.pick(&[
                "",
                r#", "material": { "type": "spark", "gain": 2 }"#,
                r#", "flipbook": { "columns": 3, "rows": 2, "smooth": true }"#,
                r#", "rect": [0, 0, 12, 8], "flipbook": { "columns": 3, "rows": 1 }, "erosion": 0.5"#,
            ]),
        );
        let emitter = format!(
            r#""emission": {{ "rate": 60 }}, "life": 1, "speed": [2, 20], "spread": 90,
                "size": [0.01, 2], "look": {{ {look} }} {}"#,
            self.pick(&[
                "",
                r#", "trail": {}"#,
                r#", "tumble": { "x": [90, 200], "y": 70 }"#,
                r#", "align": "velocity""#
            ]),
        );
        let space = self.pick(&["2d", "3d"]);
        Effect::from_json(format!(r#"{{ "version": 2, "space": "{space}", "emitters": [{{ {emitter} }}] }}"#))
            .unwrap()
            .effect
    }

    fn sprite(&mut self) -> Sprite {
        let direction = glam::Vec3::from([(); 3].map(|()| self.between(-1.0, 1.0))).normalize().into();
        Sprite {
            position: [(); 3].map(|()| self.wild(10.0)),
            size: [self.wild(3.0), self.wild(0.5)],
            rotation: self.between(0.0, 360.0),
            color: [(); 4].map(|()| self.between(-0.1, 1.1)),
            intensity: self.between(0.0, 4.0),
            cell: self.between(0.0, 20.0),
            erosion: self.between(-0.1, 1.1),
            direction: self.pick(&[direction, direction, [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]),
            ..Sprite::default()
        }
    }

    /// An effect as it plays, and then sprites of its look with any values.
    fn list(&mut self) -> DrawList {
        let (effect, mut list) = (self.effect(), DrawList::default());
        let mut player = Player::new(&Plan::new(&effect, &Images::default()).unwrap());
        player.advance(self.between(0.1, 1.0).into());
        player.draw(&mut list);
        let sprites: Vec<_> = (0..self.between(1.0, 70.0) as usize).map(|_| self.sprite()).collect();
        let mut style = Style::new(&effect.emitters[0].look, &Images::default());
        Arc::get_mut(&mut style).unwrap().aligned = self.pick(&[false, true]);
        list.push(&style, self.pick(&[Space::Flat, effect.space, effect.space]), &sprites);
        list
    }
}

fn bits(vertices: &[Vertex]) -> &[u32] {
    bytemuck::cast_slice(vertices)
}

#[test]
fn random_quads_are_the_same_singly_and_sixteen_at_a_time() {
    let (mut shown, mut hidden, mut turned, mut aligned) = (0, 0, 0, 0);
    for seed in 0..1000 {
        let mut random = Random(seed);
        let (list, projector, mut mesh) =
            (random.list(), Projector::new(&random.camera(), SIZE), Mesh::default());
        mesh.baked_materials.prepare(&list);
        let mut start = 0;
        for quads in list.instances().chunk_by(|a, b| a.style == b.style) {
            let material = &list.materials()[usize::from(quads[0].style)];
            let run = QuadRun::new(&list, start..start + quads.len(), material);
            let baked = mesh.baked_materials.get(quads[0].style);
            let writer = QuadWriter { run, material, baked, projector: &projector };
            let mut expected = vec![[Vertex::default(); 4]; writer.room_needed()];
            let count = writer.write_singly(&mut expected);
            for level in levels() {
                let mut found = vec![[Vertex::default(); 4]; writer.room_needed()];
                assert_eq!(writer.write_wide(level, &mut found), count, "seed {seed} at {level:?}");
                let [found, expected] = [&found, &expected].map(|quads| bits(quads[..count].as_flattened()));
                assert!(found == expected, "seed {seed} at {level:?}");
            }
            start += quads.len();
            shown += count;
            hidden += quads.len().saturating_sub(count);
            turned += usize::from(!writer.run.data.is_empty());
            aligned += usize::from(material.billboard.is_aligned);
        }
    }
    assert!(
        shown > 10_000 && hidden > 1000 && turned > 50 && aligned > 50,
        "{shown} {hidden} {turned} {aligned}"
    );
}

#[test]
fn every_simd_level_gives_the_same_mesh() {
    let mut strips = 0;
    for seed in 0..300 {
        let mut random = Random(seed);
        let (list, camera, mut mesh) = (random.list(), random.camera(), Mesh::default());
        let mut built = |level| {
            mesh.level = level;
            mesh.build(&list, &camera, SIZE);
            mesh.batches()
                .map(|batch| (bits(batch.vertices).to_vec(), batch.indices.to_vec()))
                .collect::<Vec<_>>()
        };
        let expected = built(Level::new());
        assert!(levels().into_iter().all(|level| built(level) == expected), "seed {seed}");
        strips += list.batches().iter().filter(|batch| batch.geometry == Geometry::Strips).count();
    }
    assert!(strips > 30, "{strips}");
}
