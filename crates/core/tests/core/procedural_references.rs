//! Renaming, removing and merging procedural textures keeps the references to them whole.

use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::{Effect, transform};

fn with_textures(textures: &str, emitter: &str) -> Effect {
    let json = format!(r#"{{ "version": 2, "textures": [{textures}], "emitters": [{{ {emitter} }}] }}"#);
    Effect::from_json(json).unwrap().effect
}

#[test]
fn renaming_keeps_references_and_removing_gives_each_field_its_own_default() {
    let named = |name: &str| {
        let textures = format!(
            r#"{{ "name": "{name}" }}, {{ "name": "z", "layers": [{{ "type": "image", "texture": "procedural:{name}" }}] }}"#
        );
        let uses = format!(r#"{{ "texture": "procedural:{name}" }}"#);
        with_textures(&textures, &format!(r#""look": {uses}, "trail": {{ "strip": {uses} }}"#))
    };
    let mut effect = named("a");
    effect.rename_texture(0, "b");
    assert_eq!(effect, named("b"));
    effect.remove_texture(0);
    assert_eq!(effect, with_textures(r#"{ "name": "z", "layers": ["image"] }"#, r#""trail": {}"#));
}

#[test]
fn merging_shares_equal_textures_and_renames_those_that_clash() {
    let effect_with = |shape: &str| {
        let textures = format!(
            r#"{{ "name": "same", "layers": ["noise"] }}, {{ "name": "a", "layers": ["{shape}"] }},
               {{ "name": "b", "layers": [{{ "type": "image", "texture": "procedural:a" }}] }}"#
        );
        with_textures(&textures, r#""look": { "texture": "procedural:b" }"#)
    };
    let mut effect = effect_with("disc");
    for _ in 0..2 {
        transform::merge(&mut effect, effect_with("star"));
    }
    effect.check().unwrap();
    let names = |textures: &[ProceduralTexture]| {
        textures.iter().map(|texture| texture.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&effect.textures), ["same", "a", "b", "a 2", "b 2"]);
    assert_eq!(names(&effect.textures_for(&effect.emitters[0])), ["a", "b"]);
    assert_eq!(names(&effect.textures_for(&effect.emitters[2])), ["a 2", "b 2"]);
}
