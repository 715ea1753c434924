//! The preset browser and the variations.

use egui::Key;
use sparkloom_core::{Effect, presets};

use crate::driver::{DOTS, User};

#[test]
fn presets_are_found_by_category_and_search_and_opened_as_untitled_copies() {
    let mut user = User::new();
    let smoke = presets::find("smoke").unwrap().effect();
    assert!(user.click("Presets").sees("Open bubbles"));
    user.click(&format!("Category {}", smoke.category));
    assert!(user.sees("Open smoke") && !user.sees("Open bubbles"));
    user.click("Category All").enter("Search presets", "BUBB");
    assert!(!user.sees("Open smoke") && user.sees("Open bubbles"));
    user.enter("Search presets", "smoke").click("Open smoke");
    assert_eq!((user.effect(), user.titles().len(), user.document().path()), (&smoke, 1, None));
}

#[test]
fn every_preset_opens_with_nothing_to_explain() {
    let mut user = User::editing(DOTS);
    for preset in presets::ALL {
        user.write(preset.name, preset.json);
        user.drop_file(preset.name);
        assert_eq!(*user.effect(), preset.effect());
        assert!(!user.sees("Nothing") && !user.sees("Note:"), "{}", preset.name);
    }
}

#[test]
fn a_preset_added_to_itself_gets_new_names_and_keeps_its_links() {
    let mut user = User::editing(presets::find("firework").unwrap().json);
    let count = user.names().len();
    user.command(Key::P).type_in("firework").settle().click("Add firework to this effect");
    let (old, new) = user.effect().emitters.split_at(count);
    assert_eq!(new.len(), count);
    let links: Vec<_> = new.iter().flat_map(|emitter| &emitter.children).collect();
    assert!(
        !links.is_empty() && links.iter().all(|link| old.iter().all(|emitter| emitter.name != link.emitter))
    );
}

#[test]
fn an_added_preset_leaves_the_other_emitters_alone_and_suits_their_space() {
    let mut user = User::editing(DOTS);
    let before = user.particles();
    user.click("Presets").click("Add campfire to this effect");
    assert_eq!(user.particles()[..before.len()], before);
    let campfire = presets::find("campfire").unwrap().effect();
    assert!((user.emitter(1).size.start.from - 100.0 * campfire.emitters[0].size.start.from).abs() < 1e-6);
    assert_eq!(user.undo().names(), ["dots"]);
}

#[test]
fn a_click_adopts_one_of_nine_variations() {
    let mut user = User::editing(DOTS);
    let original = user.effect().clone();
    let mut adopt = |setup: &dyn Fn(&mut User), name: &str| {
        setup(user.click("Variations"));
        let adopted = user.click(name).effect().clone();
        assert!(user.sees("Viewport") && *user.undo().effect() == original);
        adopted
    };
    let reseeded = adopt(&|user| _ = user.click("Vary: Seeds"), "Variation 9");
    assert_ne!(reseeded.seed, original.seed);
    assert_eq!(Effect { seed: original.seed, ..reseeded }, original);

    let change = |effect: &Effect| (effect.emitters[0].speed.start.from / 100.0).ln().abs();
    let [gentle, wild] =
        ["10", "100"].map(|amount| adopt(&|user| _ = user.enter("Amount", amount), "Variation 1"));
    assert!(change(&gentle) < change(&wild));
    assert_ne!(adopt(&|user| _ = user.enter("Amount", "10").click("Shuffle"), "Variation 1"), gentle);
}

#[test]
fn thumbnails_are_drawn_and_move() {
    let mut user = User::seeing(DOTS);
    for (gallery, tile) in [("Variations", "Variation 5"), ("Presets", "Open fire")] {
        let rect = user.click(gallery).rect(tile).shrink(30.0);
        let mut picture = || {
            user.steps(12);
            let [x, y, width, height] =
                [rect.left(), rect.top(), rect.width(), rect.height()].map(|side| side as u32);
            image::imageops::crop_imm(&user.harness.render().unwrap(), x, y, width, height).to_image()
        };
        // On a busy machine the thumbnails take more frames to have their turns.
        let moves = (0..40).any(|_| {
            let (first, second) = (picture(), picture());
            second.pixels().any(|pixel| pixel[0] > 128) && first != second
        });
        assert!(moves, "{tile}");
    }
}

#[test]
fn a_brief_preset_waits_at_its_best_moment_until_it_is_pointed_at() {
    let mut user = User::seeing(DOTS);
    let rect = user.click("Presets").enter("Search presets", "toon-puff").rect("Open toon-puff").shrink(30.0);
    let picture = |user: &mut User| {
        user.steps(2);
        let [x, y, width, height] =
            [rect.left(), rect.top(), rect.width(), rect.height()].map(|side| side as u32);
        image::imageops::crop_imm(&user.harness.render().unwrap(), x, y, width, height).to_image()
    };
    let fills_the_tile = |picture: &image::RgbaImage| {
        picture.pixels().filter(|pixel| pixel[2] > 128).count() * 3 > picture.pixels().len()
    };
    let waits = (0..40).any(|_| {
        let first = picture(&mut user);
        fills_the_tile(&first) && first == picture(&mut user)
    });
    assert!(waits);
    user.hover(rect.center());
    assert!((0..20).any(|_| picture(&mut user) != picture(&mut user)));
}
