//! Exporting as a habit: saved exports, exporting on save, the frame and the sheet.

use egui::{Key, vec2};
use sparkloom_core::Effect;

use crate::driver::{DOTS, User};

fn small(export: &str) -> User {
    let json = DOTS.replacen('{', &format!(r#"{{ "export": {{ {export} }},"#), 1);
    let mut user = User::seeing(&json);
    user.command(Key::E);
    user
}

#[test]
fn each_saved_export_has_its_own_target_settings_and_file_and_one_click_writes_them_all() {
    let mut user = small(r#""width": 16, "frames": 3"#);
    user.choose("Add export", "GIF")
        .enter("Width", "24")
        .enter("File name", "../preview")
        .enter("Export name", "For the store");
    user.choose("Add export", "Godot").click("Export Sprite sheet").command(Key::S);
    let saved = Effect::load(user.file("effect.json")).unwrap().effect.export.outputs;
    let summary: Vec<_> = saved.iter().map(|output| (&*output.name, &*output.to, output.width)).collect();
    assert_eq!(
        summary,
        [
            ("Sprite sheet", "sheet", Some(16)),
            ("For the store", "gif", Some(24)),
            ("Godot", "godot", Some(24))
        ]
    );
    assert!(user.read("effect.json").contains(r#""version": 1"#) && !user.file("export").exists());

    user.click("Export now").until(|user| user.sees("Godot: Wrote"));
    assert!(user.file("export/effect.sheet.png").exists() && user.file("export/effect.tscn").exists());
    let mut files = std::fs::read_dir(user.file("export")).unwrap().flatten().map(|entry| entry.path());
    assert_eq!(
        image::open(files.find(|file| file.to_string_lossy().ends_with("preview.gif")).unwrap())
            .unwrap()
            .width(),
        24
    );
    assert_eq!(user.click("Remove export Godot").effect().export.outputs.len(), 2);
}

#[test]
fn every_save_can_export_and_that_is_remembered_for_the_file() {
    let mut user =
        small(r#""outputs": [{ "name": "Game", "to": "love" }, { "name": "Lost", "to": "flash" }]"#);
    user.enter("Export folder", "game")
        .click("Export on every save")
        .command(Key::E)
        .command(Key::W)
        .drop_file("effect.json");
    user.enter("Speed initial", "123").command(Key::S).until(|user| user.sees("Lost: Nothing was written"));
    assert!(user.read("game/effect.lua").contains("123") && !user.read("effect.json").contains("game"));
}

#[test]
fn the_frame_is_moved_and_resized_in_the_viewport() {
    let mut user = small(r#""frames": 2, "view": { "x": 0, "y": 50, "width": 100, "height": 100 }"#);
    user.press(Key::Num1).until(|user| user.has("Bake frame"));
    let view = |user: &User| {
        user.effect().export.view.as_ref().map(|view| [view.x, view.y, view.width, view.height]).unwrap()
    };
    assert_eq!(view(user.drag("Bake frame right", vec2(40.0, 9.0))), [20.0, 50.0, 140.0, 100.0]);
    assert_eq!(view(user.drag("Move the bake frame", vec2(-20.0, -10.0))), [0.0, 60.0, 140.0, 100.0]);
    user.until(|user| user.value("Baked preview").starts_with("140 × 100"));
    assert!(!user.undo().undo().document().is_unsaved());
}

#[test]
fn the_sheet_is_seen_large_as_it_will_be_written() {
    let mut user = small(
        r##""width": 20, "height": 30, "frames": 5, "background": "#204060", "sheet": { "columns": 3, "padding": 2 }"##,
    );
    user.until(|user| user.has("See the sheet"));
    assert!(user.click("See the sheet").has("64 × 62 pixels, 5 frames"));
    let (place, shown) = (user.rect("Sheet"), user.harness.render().unwrap());
    user.click("Export now").until(|user| user.sees("Wrote"));
    let written = image::open(user.file("export/effect.sheet.png")).unwrap().into_rgba8();
    let zoom = (place.height() - 18.0) / 62.0;
    for (x, y) in [(10, 12), (32, 16), (54, 20), (10, 48), (32, 52), (54, 48)] {
        let at = place.center() + vec2(x as f32 + 0.5 - 32.0, y as f32 + 0.5 - 31.0) * zoom;
        let [r, g, b, a] = written[(x, y)].0;
        assert_eq!(
            shown[(at.x as u32, at.y as u32)].0[..3],
            if a == 0 { [0; 3] } else { [r, g, b] },
            "{x}, {y}"
        );
    }
}

#[test]
fn pixel_art_starts_stippled_and_takes_one_of_our_palettes_or_the_effects_own_colours() {
    let json =
        DOTS.replace(r#""size": 10"#, r##""size": 30, "color": { "start": "#ff0000", "end": "#ffff00" }"##);
    let mut user =
        User::editing_in(&json, egui_kittest::Harness::builder().with_size(vec2(1100.0, 1300.0)).wgpu());
    let art = |user: &User| user.effect().export.pixel_art.clone().unwrap();
    user.command(Key::E).enter("FPS", "2").click("Pixel art").choose("Choose a palette", "Ice");
    assert!(art(&user).stipple > 0.0 && art(&user).palette.len() == 6);
    user.choose("Choose a palette", "4 colours from the effect").until(|user| art(user).palette.len() == 4);
    assert!(
        art(&user).palette.iter().all(|color| color.0[0] > 240 && color.0[2] < 16),
        "{:?}",
        art(&user).palette
    );
}

#[test]
fn a_new_export_takes_neither_a_gifs_background_nor_anothers_file_name() {
    let mut user = small(r#""width": 16, "frames": 2, "baked": true"#);
    for target in ["GIF", "Godot", "LÖVE"] {
        user.choose("Add export", target);
    }
    let outputs = user.effect().export.outputs.iter();
    let found: Vec<_> = outputs.map(|output| (output.background.is_some(), &*output.file)).collect();
    assert_eq!(found, [(false, ""), (true, ""), (false, ""), (false, "effect-2")]);
    user.click("Export now").until(|user| user.sees("LÖVE: Wrote"));
    assert_eq!(user.click("Export Godot").click("Remove export GIF").value("Export name"), "Godot");
}

#[test]
fn closing_waits_for_the_export_of_the_last_save_which_replaces_its_own_bundle() {
    let mut user = small(r#""outputs": [{ "name": "Game", "to": "bundle" }]"#);
    user.click("Export on every save").command(Key::E);
    for speed in ["123", "456"] {
        user.enter("Speed initial", speed)
            .command(Key::W)
            .click("Save")
            .until(|user| user.titles() == ["Untitled"]);
        assert!(user.read("export/effect.json").contains(speed));
        user.drop_file("effect.json");
    }
}

#[test]
fn a_copy_does_not_export_over_the_originals_files() {
    let mut user = small(r#""outputs": [{ "name": "Game", "to": "love", "file": "fire" }]"#);
    user.will_pick(Some("ice.json"));
    user.click("Export on every save").choose("File", "Save as…");
    assert!(
        user.sees("Export on every save is off")
            && !user.has("Export progress")
            && !user.file("export").exists()
    );
}

#[test]
fn what_was_written_is_told_before_the_warnings() {
    let outputs = r#""outputs": [
        { "name": "Pages", "to": "sheet", "width": 40, "height": 40, "frames": 3, "sheet": { "max_page": 64 } },
        { "name": "Game", "to": "love" }
    ]"#;
    small(outputs).click("Export now").until(|user| user.sees("files.\nPages: The sheet has 3 pages"));
}
