//! The presets are tidy, play at once, and between them use the whole model.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sparkloom_core::{DrawList, Effect, Images, Plan, Player, presets, texture_presets};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[track_caller]
fn assert_generated(path: &Path, text: &str) {
    if std::fs::read_to_string(path).is_ok_and(|saved| saved == text) {
        return;
    }
    assert!(
        std::env::var_os("SPARKLOOM_BLESS").is_some(),
        "{} is stale: run `cargo xtask generate`",
        path.display()
    );
    std::fs::write(path, text).expect("the file can be written");
}

fn files() -> BTreeSet<PathBuf> {
    let entries = std::fs::read_dir(root().join("effects")).expect("the folder exists");
    entries.map(|entry| entry.expect("the folder can be read").path()).collect()
}

#[test]
fn generated_form_of_each_preset_is_its_file_and_has_no_warning() {
    for path in files() {
        let loaded = Effect::load(&path).unwrap();
        assert_eq!(loaded.warnings, [], "in {}", path.display());
        assert_generated(&path, &loaded.effect.to_json());
    }
}

#[test]
fn every_file_is_listed_once_with_a_description_and_a_category() {
    let listed: Vec<_> =
        presets::ALL.iter().map(|preset| root().join(format!("effects/{}.json", preset.name))).collect();
    assert_eq!(listed.len(), files().len());
    assert_eq!(BTreeSet::from_iter(listed), files());
    for preset in presets::ALL {
        let effect = preset.effect();
        assert_eq!(effect.name.to_lowercase().replace(' ', "-"), preset.name);
        assert!(effect.description.ends_with('.') && !effect.category.is_empty(), "{}", preset.name);
    }
}

#[test]
fn every_preset_plays_at_once_shows_every_emitter_and_never_needs_over_three_draw_calls() {
    for preset in presets::ALL {
        let plan = Plan::new(&preset.effect(), &Images::default()).unwrap();
        let emitters = &plan.effect().emitters;
        let mut player = Player::new(&plan);
        player.advance(if plan.length().is_some() { 0.05 } else { 0.0 });
        assert!(player.count() > 0, "{} starts empty", preset.name);

        let mut unseen: BTreeSet<_> = (0..emitters.len()).collect();
        while player.time() < 3.0 {
            let mut list = DrawList::default();
            player.draw(&mut list);
            assert!(list.batches().len() <= 3, "{} at {} s", preset.name, player.time());
            unseen.retain(|&emitter| player.emitter_count(emitter) == 0);
            player.advance(1.0 / 30.0);
        }
        let unseen: Vec<_> = unseen.into_iter().map(|index| &emitters[index].name).collect();
        assert!(unseen.is_empty(), "{} never shows {unseen:?}", preset.name);
    }
}

#[test]
fn every_preset_shows_at_its_best_time_keeps_to_ten_thousand_particles_and_ends_once_stopped() {
    for preset in presets::ALL {
        let mut player = Player::new(&Plan::new(&preset.effect(), &Images::default()).unwrap());
        player.advance_to(preset.best_time);
        assert!(player.count() > 0, "{} is empty at its best", preset.name);
        let play_for = |player: &mut Player, seconds: u32| {
            for _ in 0..seconds * 10 {
                player.advance(0.1);
                assert!(player.count() <= 10_000, "{} at {} s", preset.name, player.time());
            }
        };
        play_for(&mut player, 4);
        player.stop();
        play_for(&mut player, 10);
        assert!(player.is_finished(), "{} lingers", preset.name);
    }
}

#[test]
fn between_them_the_presets_use_every_field_and_choice() {
    // Export settings say how a project bakes an effect, not what the effect does.
    let is_counted = |path: &sparkloom_core::FieldPath, _| path.steps()[0] != "export".into();
    let textures = Effect { textures: texture_presets::all().to_vec(), ..Effect::default() };
    let effects = presets::ALL.iter().map(presets::Preset::effect).chain([textures]);
    let mut unused = sparkloom_testing::unused(effects, is_counted);
    // Each of these needs a file, and presets have none.
    let needs_file =
        ["blend: premultiplied", "type: model", "effect (", "time_scale (", "inputs (Values for"];
    unused.retain(|name| !needs_file.iter().any(|start| name.starts_with(start)));
    // A part that is switched off would only be clutter.
    unused.retain(|name| !name.starts_with("enabled ("));
    // Presets have shapes of their own. The conformance set is what draws every built-in texture.
    unused.retain(|name| !name.starts_with("texture: "));
    assert!(unused.is_empty(), "no preset uses:\n{}", unused.join("\n"));
}

#[test]
fn generated_list_of_presets_is_in_the_docs() {
    const MARK: &str = "<!-- The rest of this page is made by `cargo xtask generate`. -->\n";
    let path = root().join("docs/presets.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let mut lines = vec![page.split(MARK).next().unwrap().to_owned() + MARK];
    let effects: Vec<_> = presets::ALL.iter().map(|preset| (preset.name, preset.effect())).collect();
    for category in effects.chunk_by(|a, b| a.1.category == b.1.category) {
        lines.push(format!(
            "## {}\n\n| Preset | Plays | What it is | Inputs |\n|---|---|---|---|",
            category[0].1.category
        ));
        for (name, effect) in category {
            let plan = Plan::new(effect, &Images::default()).unwrap();
            let plays = if plan.length().is_some() { "once" } else { "endlessly" };
            let inputs: Vec<_> = effect.inputs.iter().map(|input| format!("`{}`", input.name)).collect();
            lines.push(format!(
                "| [{name}](../effects/{name}.json) | {plays} | {} | {} |",
                effect.description,
                inputs.join(", ")
            ));
        }
        lines.push(String::new());
    }
    assert_generated(&path, &lines.join("\n"));
}
