//! The menu of new emitters.

use egui::Key;
use sparkloom_core::Effect;

use crate::driver::User;

#[test]
fn every_starter_shows_at_once_without_a_warning_in_2d_and_3d_and_is_one_undo_step() {
    let all = Effect::from_json(include_str!("../../src/document/starters.json")).unwrap().effect;
    for space in ["2d", "3d"] {
        let mut user = User::editing(&format!(r#"{{ "version": 1, "space": "{space}", "emitters": [] }}"#));
        let empty = user.effect().clone();
        for starter in &all.emitters {
            let item = starter.name[..1].to_uppercase() + &starter.name[1..];
            user.choose("Add emitter", &item).enter("Frame", "6");
            assert!(!user.particles().is_empty(), "{item} in {space}");
            assert_eq!(Effect::from_json(user.effect().to_json()).unwrap().warnings, [], "{item} in {space}");
            assert_eq!(user.effect().textures, all.textures_for(starter));
            assert_eq!(*user.undo().effect(), empty);
        }
    }
}

#[test]
fn starters_share_a_texture_until_it_has_been_changed() {
    let mut user = User::new();
    user.command(Key::N).choose("Add emitter", "Flash").choose("Add emitter", "Flash");
    assert_eq!(user.effect().textures.len(), 1);
    user.click("Texture spikes").enter("Variants", "2").choose("Add emitter", "Flash");
    assert_eq!(user.effect().textures.len(), 2);
    assert_ne!(user.emitter(2).look.texture, user.emitter(0).look.texture);
}
