//! A view of only what shows.

use sparkloom_core::Effect;
use sparkloom_core::draw::Sprite;
use sparkloom_core::model::Space;
use sparkloom_render::{Canvas, Crop};

use crate::stage::{GPU, SQUARE, Stage, white};

#[test]
fn a_crop_centres_what_shows_and_leaves_out_a_stray_speck() {
    for (space, stage) in [(Space::Flat, Stage::flat()), (Space::Deep, Stage::deep(0.0, 0.0))] {
        let body = Sprite { position: [30.0, 20.0, 0.0], size: [40.0, 20.0], ..white(1.0) };
        let speck = Sprite { position: [-60.0, -60.0, 0.0], ..white(1.0) };
        let (effect, list) = (Effect { space, ..Effect::default() }, stage.with(SQUARE, &[body, speck]).list);
        let (crop, _) = Crop::find(&mut Canvas::new(&GPU), &effect, &mut [list]).unwrap().unwrap();
        let [middle, right] = [30.0, 50.0].map(|x| crop.camera(1.0).project([x, 20.0, 0.0], 1.0).unwrap());
        assert!(middle.iter().all(|place| place.abs() < 0.06), "{middle:?} in {space:?}");
        assert!((0.75..1.0).contains(&right[0]), "{right:?} in {space:?}");
        assert!((1.7..2.3).contains(&crop.aspect()));
    }
}
