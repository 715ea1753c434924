//! What an edit makes again, and what it keeps.

use super::*;

#[test]
fn only_what_has_changed_is_made_again() {
    let mut effect = load(
        r#"{ "name": "a", "layers": ["noise"] }, { "name": "b", "layers": ["disc"] },
           { "name": "c", "layers": [{ "type": "image", "texture": "procedural:a" }] }"#,
    )
    .unwrap();
    let (mut before, mut after) = (Assets::default(), Assets::default());
    before.generate(&effect, &Images::default());
    effect.textures[0].seed = 1;
    after.generate(&effect, before.images());
    let is_kept = |name: &str| {
        let [old, new] =
            [&before, &after].map(|assets| assets.images().resolve(&Texture::Procedural(name.into())));
        Arc::ptr_eq(&old, &new)
    };
    assert_eq!(["a", "b", "c"].map(is_kept), [false, true, false]);
}

#[test]
fn the_atlas_of_sprites_is_packed_again_only_when_one_of_them_changes() {
    let mut effect = load(r#"{ "name": "a" }, { "name": "b" }, { "name": "unused" }"#).unwrap();
    for name in ["a", "b"] {
        let mut emitter = Emitter { name: name.into(), ..Emitter::default() };
        (emitter.look.texture, emitter.emission.rate) =
            (Texture::Procedural(name.into()), Track::fixed(60.0));
        effect.emitters.push(emitter);
    }
    let mut images = Images::default();
    let mut atlas = |effect: &Effect| {
        images.generate(effect);
        let (mut player, mut list) = (Player::new(&Plan::new(effect, &images).unwrap()), DrawList::default());
        player.advance(0.1);
        player.draw(&mut list);
        list.batches()[0].image.clone().unwrap()
    };
    let first = atlas(&effect);
    assert_eq!((first.width(), first.height()), (512, 256));
    effect.textures[2].seed = 1;
    assert!(Arc::ptr_eq(&first, &atlas(&effect)));
    effect.textures[1].seed = 1;
    assert!(!Arc::ptr_eq(&first, &atlas(&effect)));
}
