//! The conformance set: small effects that cover every drawing feature, each with its reference picture.
//!
//! `docs/contributing.md` says how a case is drawn and compared. `SPARKLOOM_BLESS=1` records the picture
//! of a new case. It never replaces one.

use std::path::{Path, PathBuf};

use image::{RgbImage, imageops};
use sparkloom_core::param::{Param, Record, Slot, SlotMut, walk_mut};
use sparkloom_core::{DrawList, Effect, FieldPath, Images, Plan, Player, Step};
use sparkloom_render::{Canvas, Scene};
use sparkloom_testing::conformance::{self, BACKGROUNDS, PLUG_IN_TOLERANCE, SIDE, TIME};

use crate::stage::GPU;

/// The greatest [`difference`] allowed to this renderer.
const OWN_TOLERANCE: f64 = 1.0;

/// The fields of an effect and of an emitter that say how particles are drawn.
const DRAWING_FIELDS: &[&str] = &[
    "color_space",
    "glow",
    "tone_map",
    "exposure",
    "fog",
    "look",
    "trail",
    "ribbon",
    "beam",
    "orientation",
    "tumble",
];

/// Those of their fields that are tracks.
const TRACKS: &[&str] = &["erosion", "distortion", "inner", "x", "y"];

struct Case {
    name: String,
    effect: Effect,
    images: Images,
    reference_file: PathBuf,
}

impl Case {
    fn all() -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("conformance");
        let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
        files.sort();
        files.iter().map(|file| Self::load(file)).collect()
    }

    fn load(file: &Path) -> Self {
        let loaded = Effect::load(file).unwrap();
        let (images, missing) = Images::load(&loaded.effect, file.parent().unwrap());
        assert_eq!((loaded.warnings, missing), (Vec::new(), Vec::new()));
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        Self { name, effect: loaded.effect, images, reference_file: file.with_extension("png") }
    }

    fn reference(&self) -> RgbImage {
        let opened = image::open(&self.reference_file);
        opened.unwrap_or_else(|error| panic!("{} has no reference picture: {error}", self.name)).into_rgb8()
    }

    /// Draws the case's own effect, or an altered one in its place.
    fn draw(&self, effect: &Effect) -> RgbImage {
        let mut player = Player::new(&Plan::new(effect, &self.images).unwrap());
        player.advance_to(TIME);
        let mut scene = Scene::new(effect, [SIDE; 2], conformance::camera(effect));
        scene.ground = conformance::has_ground(&self.effect);

        let mut canvas = Canvas::new(&GPU);
        let mut both = RgbImage::new(2 * SIDE, SIDE);
        for (background, left) in BACKGROUNDS.into_iter().zip([0, SIDE]) {
            let mut list = DrawList::default();
            player.draw(&mut list);
            scene.background = Some(background);
            canvas.draw(&mut list, &scene).unwrap();
            let picture = canvas.read().unwrap();
            let half = RgbImage::from_fn(SIDE, SIDE, |x, y| {
                let [red, green, blue, _] = picture.pixel(x, y);
                [red, green, blue].into()
            });
            imageops::replace(&mut both, &half, left.into(), 0);
        }
        both
    }
}

/// It is taken over each background, and the greater counts.
fn difference(found: &RgbImage, reference: &RgbImage) -> f64 {
    assert_eq!(found.dimensions(), reference.dimensions());
    let halves = BACKGROUNDS.into_iter().zip([0, SIDE]).map(|(background, left)| {
        let places = (0..SIDE * SIDE).map(|index| (left + index % SIDE, index / SIDE));
        conformance::difference(places.map(|at| [found[at].0, reference[at].0, background.0]))
    });
    halves.fold(0.0, f64::max)
}

#[test]
fn every_case_matches_its_generated_picture() {
    let mut failures = Vec::new();
    for case in Case::all() {
        let found = case.draw(&case.effect);
        if !case.reference_file.exists() && std::env::var_os("SPARKLOOM_BLESS").is_some() {
            found.save(&case.reference_file).unwrap();
        }
        let difference = difference(&found, &case.reference());
        if difference > OWN_TOLERANCE {
            let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.png", case.name));
            found.save(&copy).unwrap();
            failures.push(format!("{} differs by {difference:.2}; see {}", case.name, copy.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_cases_use_every_drawing_field_choice_and_texture() {
    let mut unused = sparkloom_testing::unused(Case::all().into_iter().map(|case| case.effect), |path, _| {
        is_about_drawing(path)
    });
    // The simulation works out an ease, and a renderer sees only the number that comes of it.
    unused.retain(|item| !item.starts_with("ease: "));
    assert!(unused.is_empty(), "no case uses:\n{}", unused.join("\n"));
}

/// A renderer that ignores a setting draws what that setting's default would.
#[test]
fn ignoring_any_drawing_setting_fails_a_case_even_at_the_plug_ins_tolerance() {
    let cases = Case::all();
    let mut unnoticed: Vec<_> = cases.iter().flat_map(|case| drawing_settings(&case.effect)).collect();
    unnoticed.sort();
    unnoticed.dedup();
    assert!(unnoticed.len() > 50, "{unnoticed:?}");
    for case in &cases {
        let (settings, reference) = (drawing_settings(&case.effect), case.reference());
        unnoticed.retain(|setting| {
            !settings.contains(setting)
                || difference(&case.draw(&without(&case.effect, setting)), &reference) <= PLUG_IN_TOLERANCE
        });
    }
    assert!(unnoticed.is_empty(), "no picture depends on {unnoticed:#?}");
}

/// A field that is off its default, wherever it stands in an effect.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Setting {
    /// The keys that lead to it, without the indices of lists.
    keys: Vec<String>,
    /// Each alternative of a choice is a setting of its own.
    choice: Option<&'static str>,
}

fn keys_of(path: &FieldPath) -> Vec<String> {
    let key = |step: &Step| if let Step::Key(key) = step { Some(key.clone()) } else { None };
    path.steps().iter().filter_map(key).collect()
}

fn is_about_drawing(path: &FieldPath) -> bool {
    // A track gives the renderer one number, however that was worked out.
    let keys = keys_of(path);
    let is_within_track = keys.iter().rev().skip(1).any(|key| TRACKS.contains(&key.as_str()));
    keys.iter().any(|key| DRAWING_FIELDS.contains(&key.as_str())) && !is_within_track
}

/// Lets `visit` see each drawing setting of an effect, and resets those for which it answers `true`.
fn visit_settings(effect: &mut Effect, mut visit: impl FnMut(Setting) -> bool) {
    let mut visit_record = |path: &FieldPath, record: &mut dyn Record| {
        for field in record.fields() {
            let path = path.join(field.key);
            if record.is_default(field.key) || !is_about_drawing(&path) {
                continue;
            }
            let choice = match record.get(field.key).map(Param::slot) {
                // The kind was reset, and this field has gone with it.
                None => continue,
                Some(Slot::Choice(choice)) => Some(choice.chosen().name),
                _ => None,
            };
            if visit(Setting { keys: keys_of(&path), choice }) {
                record.reset(field.key);
            }
        }
    };
    visit_record(&FieldPath::default(), effect);
    walk_mut(effect, &mut |path, _, slot| {
        if let SlotMut::Record(record) = slot {
            visit_record(path, *record);
        }
    });
}

fn drawing_settings(effect: &Effect) -> Vec<Setting> {
    let mut settings = Vec::new();
    visit_settings(&mut effect.clone(), |setting| {
        settings.push(setting);
        false
    });
    settings
}

fn without(effect: &Effect, ignored: &Setting) -> Effect {
    let mut effect = effect.clone();
    visit_settings(&mut effect, |setting| setting == *ignored);
    effect
}
