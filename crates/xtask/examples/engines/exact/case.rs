//! The conformance set and the presets, each at one moment.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use sparkloom_core::draw::Mix;
use sparkloom_core::model::{ExportSettings, Space, ToneMap};
use sparkloom_core::{Camera, DrawList, Effect, Image, Images, Plan, Player, presets};
use sparkloom_export::recorded_effect;
use sparkloom_render::{Backdrop, Canvas, Crop, Gpu, Scene};
use sparkloom_testing::conformance;

use super::Host;
use crate::launch::files;
use crate::picture::SIDE;
use crate::words::Words;

/// The folders of the effects. Each host gets a copy.
pub(super) const FOLDERS: [&str; 2] = ["crates/render/conformance", "effects"];
/// The side of a square of the checks that show a distortion, in pixels.
const CHECK: u32 = 8;

#[derive(Clone)]
pub(crate) struct Case {
    /// Its file among the copies, without the ending.
    pub(super) name: String,
    pub(super) effect: Effect,
    images: Images,
    pub(super) seconds: f64,
    pub(super) camera: Camera,
    pub(super) side: u32,
    has_ground: bool,
    pub(super) backgrounds: Vec<Background>,
}

#[derive(Clone)]
pub(super) struct Background {
    scene: Scene,
    /// That scene with no particles, which a host starts from.
    pub(super) picture: RgbaImage,
}

pub(crate) fn select(gpu: &Gpu, wanted: &mut Words<'_>) -> Result<Vec<Case>> {
    let (mut cases, mut canvas) = (Vec::new(), Canvas::new(gpu));
    let folder = Path::new(FOLDERS[0]);
    for path in files(folder)?.iter().filter(|path| path.extension().is_some_and(|it| it == "json")) {
        let name = format!("conformance/{}", path.file_stem().unwrap_or_default().display());
        if wanted.choose(&["conformance", &name]) {
            let effect = Effect::load(path)?.effect;
            let (images, camera) = (Images::load(&effect, folder).0, conformance::camera(&effect));
            let (seconds, side, has_ground) =
                (conformance::TIME, conformance::SIDE, conformance::has_ground(&effect));
            cases.push(Case {
                name,
                effect,
                images,
                seconds,
                camera,
                side,
                has_ground,
                backgrounds: Vec::new(),
            });
        }
    }
    for preset in presets::ALL.iter().filter(|preset| wanted.choose(&["presets", preset.name])) {
        let (effect, images, seconds) = (preset.effect(), Images::default(), preset.best_time);
        let crop = Crop::find(&mut canvas, &effect, &mut [moment(&effect, &images, seconds)?])?;
        let camera = crop.with_context(|| format!("{} draws nothing", preset.name))?.0.camera(1.0);
        let (name, backgrounds) = (format!("effects/{}", preset.name), Vec::new());
        cases.push(Case {
            name,
            effect,
            images,
            seconds,
            camera,
            side: SIDE,
            has_ground: false,
            backgrounds,
        });
    }
    for case in &mut cases {
        case.backgrounds = case.make_backgrounds(&mut canvas)?;
    }
    Ok(cases)
}

fn moment(effect: &Effect, images: &Images, seconds: f64) -> Result<DrawList> {
    let (mut player, mut list) = (Player::new(&Plan::new(effect, images)?), DrawList::default());
    player.advance_to(seconds);
    player.draw(&mut list);
    Ok(list)
}

fn draw(canvas: &mut Canvas, list: &mut DrawList, scene: &Scene) -> Result<RgbaImage> {
    canvas.draw(list, scene)?;
    let [width, height] = scene.size;
    RgbaImage::from_raw(width, height, canvas.read()?.rgba).context("a picture has the wrong size")
}

impl Case {
    pub(super) fn is_3d(&self) -> bool {
        self.effect.space == Space::Deep
    }

    /// As a host must draw it, if that is not as it is. One with a depth buffer draws a 3D effect in its own colour
    /// space, and without glow or tone map. A recording of an endless effect is adjusted to repeat.
    pub(super) fn adapted(&self, host: Host, canvas: &mut Canvas) -> Result<Option<Self>> {
        let (mut case, is_recorded) = (self.clone(), host.godot().is_some_and(|godot| godot.is_recorded));
        if is_recorded {
            case.effect.export = ExportSettings::default();
            // One that cannot be recorded is left out when it is exported.
            case.effect = recorded_effect(&case.effect, &case.images).unwrap_or(case.effect);
        }
        if let Some(space) = host.depth_tested_space().filter(|_| self.is_3d()) {
            let effect = &mut case.effect;
            (effect.color_space, effect.glow, effect.tone_map, effect.exposure) =
                (Some(space), None, ToneMap::None, 1.0);
        } else if self.has_ground && !host.has_ground() {
            case.has_ground = false;
        } else if !is_recorded {
            return Ok(None);
        }
        case.backgrounds = case.make_backgrounds(canvas)?;
        Ok(Some(case))
    }

    /// Our own picture over each background.
    pub(super) fn draw(&self, canvas: &mut Canvas) -> Result<Vec<RgbaImage>> {
        let list = || moment(&self.effect, &self.images, self.seconds);
        let pictures =
            self.backgrounds.iter().map(|background| draw(canvas, &mut list()?, &background.scene));
        let pictures = pictures.collect::<Result<Vec<_>>>()?;
        // Or a host would pass by drawing nothing.
        let shows = pictures.iter().zip(&self.backgrounds).any(|(picture, empty)| *picture != empty.picture);
        ensure!(shows, "{} draws nothing", self.name);
        Ok(pictures)
    }

    /// The depth of the ground in each pixel, from the top left, if the case stands on it.
    pub(super) fn ground_depths(&self) -> Option<Vec<f32>> {
        let (side, matrices) = (self.side, self.camera.matrices(1.0));
        let depth = |index: u32| {
            let [x, y] = [index % side, index / side].map(|at| (at as f32 + 0.5) / side as f32 * 2.0 - 1.0);
            let ray = self.camera.ray([x, -y], 1.0);
            let point = ray.meets_plane([0.0; 3], [0.0, 1.0, 0.0]).filter(|_| ray.direction[1] < 0.0)?;
            let [view, clip] =
                [&matrices.view_from_world, &matrices.clip_from_view].map(glam::Mat4::from_cols_array_2d);
            Some((clip * view).project_point3(point.into()).z)
        };
        self.has_ground.then(|| (0..side * side).map(|index| depth(index).unwrap_or(1.0)).collect())
    }

    /// Black and grey, and checks for a distortion to bend.
    fn make_backgrounds(&self, canvas: &mut Canvas) -> Result<Vec<Background>> {
        let mut bare = Scene::new(&self.effect, [self.side; 2], self.camera);
        bare.ground = self.has_ground;
        let mut scenes = vec![bare.clone(); conformance::BACKGROUNDS.len()];
        for (scene, color) in scenes.iter_mut().zip(conformance::BACKGROUNDS) {
            scene.background = Some(color);
        }
        let list = moment(&self.effect, &self.images, self.seconds)?;
        if list.batches().iter().any(|batch| batch.mix == Mix::Distort) {
            let checks = RgbaImage::from_fn(self.side, self.side, |x, y| {
                if (x / CHECK + y / CHECK).is_multiple_of(2) {
                    [40, 70, 120, 255]
                } else {
                    [200, 180, 140, 255]
                }
                .into()
            });
            bare.backdrop = Some(Backdrop::new(Image::new(self.side, self.side, checks.into_raw())?));
            scenes.push(bare);
        }
        let background =
            |scene| Ok(Background { picture: draw(canvas, &mut DrawList::default(), &scene)?, scene });
        scenes.into_iter().map(background).collect()
    }
}
