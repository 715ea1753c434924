//! The sets of textures that use every layer and filter, and their frozen pixels.

use super::*;

#[track_caller]
fn assert_use_everything(effects: impl Iterator<Item = Effect>) {
    let is_counted = |path: &FieldPath, since| since > 1 && path.steps()[0] == "textures".into();
    let mut unused = sparkloom_testing::unused(effects, is_counted);
    // The eases are a particle's too, and are covered there.
    unused.retain(|name| !name.starts_with("ease: "));
    assert!(unused.is_empty(), "none uses:\n{}", unused.join("\n"));
}

#[test]
fn the_starting_points_stand_alone_and_use_every_layer_filter_field_and_choice() {
    let effect = Effect { textures: texture_presets::all().to_vec(), ..Effect::default() };
    assert!(effect.textures.len() >= 12);
    assert!(effect.textures.iter().all(|texture| effect.textures_for(texture).is_empty()));
    assert_use_everything([effect].into_iter());
}

#[test]
fn the_conformance_cases_use_every_layer_filter_field_and_choice() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../render/conformance");
    let cases = ["blends", "filters", "images", "patterns", "shapes", "variants"];
    let load = |case| Effect::load(format!("{folder}/procedural-{case}.json")).unwrap().effect;
    assert_use_everything(cases.into_iter().map(load));
}

/// The frozen file uses every layer, filter, field and choice.
#[test]
fn the_pixels_are_the_same_on_every_platform_and_in_every_release() {
    let effect =
        Effect::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-2/textures.json")).unwrap().effect;
    let fnv_1a = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    let mut images = Images::default();
    images.generate(&effect);
    let hash = |name: &String| {
        images.resolve(&Texture::Procedural(name.clone())).rgba().iter().fold(0x811c_9dc5, fnv_1a)
    };
    let hashes: Vec<_> =
        effect.textures.iter().map(|texture| format!("{:08x}", hash(&texture.name))).collect();
    assert_eq!(
        hashes.join(" "),
        "b0364d12 147a25f9 91c4e32a 7f5e514d 8e18809d f3ae7ec5 84b09c14 2319b69f \
         c6582985 67dab125 f31e11af fdb91e17 485c32a8 e3127285 a9a962f6 904f4027"
    );
}
