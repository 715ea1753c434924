//! Textures at and past their limits.

use super::*;

#[test]
fn what_is_beyond_a_limit_is_refused_with_its_field_and_the_reason() {
    let many = |item: &str, count| vec![item; count].join(",");
    let named = |fields: &str| format!(r#"{{ "name": "a", {fields} }}"#);
    let uses = |name| format!(r#""layers": [{{ "type": "image", "texture": "procedural:{name}" }}]"#);
    let cases = [
        (named(r#""size": [4096, 1]"#), "textures[0].size: 4096 is outside the limits"),
        (named(r#""size": [0, 1]"#), "textures[0].size: 0 is outside the limits"),
        (named(r#""variants": 65"#), "textures[0].variants: 65 is outside the limits"),
        (named(&format!(r#""layers": [{}]"#, many(r#""disc""#, 33))), "textures[0].layers: there are 33"),
        (named(&format!(r#""filters": [{}]"#, many(r#""blur""#, 9))), "textures[0].filters: there are 9"),
        (
            named(r#""size": [2048, 1], "variants": 17"#),
            "textures[0]: its 17 variants make an image of 10240 × 4",
        ),
        (named(r#""size": [2048, 2048], "variants": 5"#), "textures[0]: the textures have 25165824 pixels"),
        (
            named(&format!(r#""size": [2048, 2048], "layers": [{}]"#, many(r#""noise""#, 8))),
            "textures[0]: the textures would take too long to make",
        ),
        (named(&uses("a")), "textures[0].layers[0].texture: a layer can only use an earlier texture"),
        (named(&uses("b")) + r#", { "name": "b" }"#, r#""b" does not come before "a""#),
        (named(&uses("c")), r#"no texture is named "c""#),
    ];
    for (textures, expected) in cases {
        let message = load(&textures).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

/// A NaN would come out as a clear pixel, or a black one. So each stack is covered with solid white, through which
/// only a NaN or an infinity can show.
#[test]
fn numbers_on_their_limits_give_finite_pixels() {
    let cover =
        load(&format!(r#"{{ "name": "a", "layers": [{SOLID}] }}"#)).unwrap().textures[0].layers[0].clone();
    let mut count = 0;
    for seed in 0..300 {
        let mut random = RandomEffects::new(seed, 0.9, 0.0);
        let mut effect = Effect { textures: random.effect().textures, ..Effect::default() };
        walk_mut(&mut effect, &mut |_, field, slot| {
            let [low, high] = field.limits;
            let mut extreme =
                |own: f64| [low, 1e-30, high, own][(random.fraction() * 4.0) as usize].clamp(low, high);
            match slot {
                SlotMut::Number(number) => **number = extreme(**number),
                SlotMut::Whole(whole) if field.key != "variants" => {
                    **whole = extreme(f64::from(**whole)) as u32;
                }
                SlotMut::Numbers(numbers) if field.unit != Unit::Texels => {
                    numbers.iter_mut().for_each(|number| *number = extreme(*number));
                }
                SlotMut::Switch(on) if field.key == "enabled" => **on = true,
                _ => {}
            }
        });
        effect.check().unwrap();
        for texture in &mut effect.textures {
            (texture.variants, texture.size[0]) = (1, f64::from(1 + count % 9));
            texture.generate(&Images::default());
            texture.filters.clear();
            texture.layers.push(cover.clone());
            assert!(
                texture.generate(&Images::default()).rgba().iter().all(|byte| *byte == 255),
                "{texture:?}"
            );
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}
