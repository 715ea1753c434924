//! The export panel.

use egui::{Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;
use sparkloom_core::model::Rgb;

use crate::driver::{DOTS, User, effect_of};

/// The panel open on an effect, in a window that is tall enough for all of it.
fn exporting(json: &str) -> User {
    let builder = Harness::builder().with_size(vec2(1100.0, 1300.0)).with_render_cursor(false);
    let mut user = User::editing_in(json, builder.wgpu());
    user.command(Key::E);
    user
}

fn set(user: &mut User, name: &str, value: &str) {
    user.click(&format!("Set {}", name.to_lowercase())).enter(name, value);
}

fn preview(user: &User) -> String {
    user.node("Baked preview").accesskit_node().value().unwrap_or_default()
}

#[test]
fn a_looping_pixel_art_sheet_is_set_up_previewed_written_and_saved() {
    let mut user = exporting(DOTS);
    user.write("two.hex", "ff0000\n0000ff\n");
    for (name, value) in [("Width", "32"), ("Height", "48"), ("Frames", "12")] {
        set(&mut user, name, value);
    }
    user.click("Loop").click("Pixel art").will_pick(Some("two.hex"));
    user.choose("Choose a palette", "Load a palette…");
    user.enter("Frame", "5")
        .until(|user| preview(user) == "32 × 48  ·  frame 3 of 12" && user.sees("The loop is exact"));
    assert!(user.sees("0 (exact)") && user.sees("Prewarmed for"));
    let frame = user.rect("Bake frame");
    assert!((frame.aspect_ratio() - 32.0 / 48.0).abs() < 0.01 && frame == user.rect("Live pixel art"));
    assert!(!user.file("export").exists());

    user.click("Export now").until(|user| user.sees("Wrote effect.sheet.png and effect.sheet.json"));
    let sheet = image::open(user.file("export/effect.sheet.png")).unwrap().into_rgba8();
    assert_eq!(sheet.width() * sheet.height(), 12 * 32 * 48);
    assert!(sheet.pixels().any(|pixel| pixel[3] > 0));
    assert!(sheet.pixels().all(|pixel| [[0; 4], [255, 0, 0, 255], [0, 0, 255, 255]].contains(&pixel.0)));

    user.command(Key::S).press(Key::Space).until(|user| preview(user).ends_with("frame 3 of 12"));
    let saved = sparkloom_core::Effect::load(user.file("effect.json")).unwrap().effect.export;
    assert_eq!((saved.width, saved.frames, saved.r#loop), (Some(32), Some(12), true));
    assert_eq!(saved.pixel_art.unwrap().palette, [Rgb([255, 0, 0]), Rgb([0, 0, 255])]);
    assert_eq!(user.undo().effect().export.pixel_art.as_ref().unwrap().palette, []);
}

#[test]
fn pixel_art_stays_in_the_viewport_behind_the_inspector() {
    let dot =
        r##"{ "emission": { "bursts": [{ "count": 1 }] }, "life": 9, "size": 40, "color": "#00ff00" }"##;
    let export = r##""export": { "width": 8, "frames": 1, "pixel_art": { "palette": ["#ff00ff"] } }"##;
    let mut user = User::seeing(&effect_of(dot, export));
    user.until(|user| user.sees("Live pixel art"));
    let place = user.rect("Live pixel art");
    // Beside the emitter's handle.
    let at = place.center() + vec2(0.14 * place.width(), 0.0);
    let picture = user.harness.render().unwrap();
    assert_eq!(picture[(at.x as u32, at.y as u32)].0, [255, 0, 255, 255]);
}

#[test]
fn a_row_that_is_set_by_hand_starts_from_what_was_found() {
    let mut user = exporting(&DOTS.replacen('{', r#"{ "export": { "fps": 2 },"#, 1));
    user.until(|user| user.sees("Nothing is clipped. To repeat it without a jump, turn on Loop"));
    let (before, frame) = (preview(&user), user.rect("Bake frame"));
    user.click("Set view").click("Set frames").click("Set width").enter("Supersample", "2");
    user.click("Export now").until(|user| user.sees("Wrote"));
    assert_eq!((user.effect().export.frames, preview(&user)), (Some(4), before));
    assert!(user.rect("Bake frame").min.distance(frame.min) < 0.1);
    user.enter("View width", "10").until(|user| user.sees("clipped by the edge in frames 0 to 3"));
}

#[test]
fn cancel_stops_an_export_and_leaves_nothing() {
    let long = r#"{ "export": { "frames": 4096, "width": 512, "height": 512 },"#;
    let mut user = User::editing(&DOTS.replacen('{', long, 1));
    user.command(Key::E).enter("Export folder", "far/away").click("Export now");
    user.until(|user| user.file("far/away").exists());
    user.steps(60);
    assert!(user.sees("Export progress"));
    user.click("Cancel the export").until(|user| user.sees("Cancelled. Nothing was written."));
    assert!(!user.file("far").exists());
}

#[test]
fn an_engines_losses_are_shown_before_anything_is_written() {
    let dots = r#"{ "name": "dots", "emission": { "rate": 20 }, "speed": 100, "trail": {} }"#;
    let mut user = exporting(&effect_of(dots, r#""export": { "width": 8, "frames": 2 }"#));
    user.choose("Export target", "LÖVE").until(|user| user.sees("approximated or dropped"));
    assert!(user.sees("Trail dropped") && !user.sees("Baked preview") && !user.file("export").exists());
    user.click("Baked").until(|user| user.sees("Bake frame") && !user.sees("Trail dropped"));
    user.will_pick(Some("game"));
    user.click("Choose the export folder").click("Export now").until(|user| user.sees("Wrote"));
    assert!(user.file("game/effect.lua").exists() && user.file("game/effect.baked.sheet.png").exists());
}

#[test]
fn godot_has_four_ways_and_a_recording_says_its_size_before_it_is_written() {
    let mut user = exporting(&effect_of(r#"{ "emission": { "rate": 20 } }"#, r#""export": { "frames": 2 }"#));
    let flags = |user: &User| {
        let settings = &user.effect().export;
        [settings.runtime, settings.recorded, settings.baked]
    };
    user.choose("Export target", "Godot").click("Recorded").until(|user| user.sees("MB on disk"));
    assert!(flags(&user) == [false, true, false] && user.sees("Seeds"));
    assert_eq!(flags(user.click("Sheet")), [false, false, true]);
    assert_eq!(flags(user.click("Runtime")), [true, false, false]);
    assert_eq!(flags(user.click("Native particles")), [false; 3]);
}

#[test]
fn a_lossy_web_export_points_to_the_runtime_which_loses_nothing() {
    let dots = r#"{ "emission": { "rate": 20 }, "speed": 100, "trail": {} }"#;
    let mut user = exporting(&effect_of(dots, r#""export": { "frames": 2 }"#));
    user.choose("Export target", "Phaser").until(|user| user.sees("with Runtime on"));
    user.click("Runtime").until(|user| user.sees("Nothing is lost") && !user.sees("Baked"));
    user.will_pick(Some("game"));
    user.click("Choose the export folder").click("Export now").until(|user| user.sees("Wrote"));
    assert!(user.file("game/effect.json").exists() && user.file("game/effect.phaser.txt").exists());
}

#[test]
fn failures_are_explained() {
    let mut user =
        exporting(&DOTS.replacen('{', r#"{ "export": { "width": 16, "frames": 1, "pixel_art": {} },"#, 1));
    user.write("bad.hex", "ff0000\nred\n");
    user.will_pick(Some("bad.hex"));
    assert!(user.choose("Choose a palette", "Load a palette…").sees("line 2"));
    user.enter("Export folder", "bad.hex").click("Export now");
    user.until(|user| user.sees("Nothing was written") && user.sees("it is a file"));
    user.click("Scale 0.5×").until(|user| user.sees("whole numbers only"));
}

#[test]
fn closing_asks_before_it_stops_an_export() {
    let long = r#"{ "export": { "frames": 4096, "width": 512, "height": 512 },"#;
    let mut user = User::editing(&DOTS.replacen('{', long, 1));
    user.command(Key::E).click("Export now").until(|user| user.file("export").exists());
    assert!(user.command(Key::W).click("Cancel").sees("Export progress"));
    assert_eq!(user.command(Key::W).click("Stop and close").titles(), ["Untitled"]);
    assert!(!user.file("export").exists());
}

#[test]
fn an_export_that_fails_out_of_sight_is_reported() {
    let mut user = User::editing(&DOTS.replacen('{', r#"{ "export": { "width": 16 },"#, 1));
    user.write("export/effect.sheet.png/in the way", "");
    user.command(Key::E);
    let button = user.rect("Export now").center();
    user.hover(button).button(button, egui::PointerButton::Primary, true);
    // The panel closes in the very frame in which the export begins.
    user.harness.input_mut().events.push(egui::Event::PointerButton {
        pos: button,
        button: egui::PointerButton::Primary,
        pressed: false,
        modifiers: egui::Modifiers::NONE,
    });
    user.command(Key::E).until(|user| user.sees("Cannot export effect.json"));
}

#[test]
fn a_missing_texture_is_pointed_out_before_an_export_fails() {
    let mut user = User::editing(&DOTS.replace(r#""size""#, r#""look": { "texture": "gone.png" }, "size""#));
    assert!(user.command(Key::E).sees("while the texture gone.png is missing"));
}

#[test]
fn a_bundle_warns_once_before_it_replaces_an_effect() {
    let mut user = exporting(DOTS);
    user.write("my game/effect.json", "mine");
    user.choose("Export target", "Bundle").enter("Export folder", "\"my game\"");
    assert!(user.click("Export now").sees("Export again to replace it"));
    assert_eq!(user.read("my game/effect.json"), "mine");
    user.steps(60);
    user.click("Export now").until(|user| user.sees("Wrote effect.json"));
    assert!(user.read("my game/effect.json").contains("dots"));
    user.steps(60);
    assert!(!user.click("Export now").sees("Export again"));
    user.until(|user| user.sees("Wrote effect.json"));
    user.steps(60);
    user.write("my game/effect.json", "mine again");
    assert!(user.click("Export now").sees("Export again to replace it"));
}

#[test]
fn the_panel_tells_of_mutes_and_of_files_from_outside_before_it_writes() {
    let mut user = User::new();
    user.write_image("private.png", 4, [255; 3]);
    user.write(
        "effects/a.json",
        effect_of(r#"{ "name": "a", "look": { "texture": "../private.png" } }, { "name": "b" }"#, ""),
    );
    user.drop_file("effects/a.json").command(Key::E);
    assert!(user.sees("\"../private.png\" is outside the effect's folder") && !user.sees("Mute and solo"));
    assert!(user.click("Solo a").sees("Mute and solo change only the viewport. The export includes “b”."));
    assert!(user.click("Solo a").click("Mute a").sees("The export includes “a”."));
}

#[test]
fn the_export_folder_survives_the_first_save() {
    let mut user = User::new();
    let shown = |user: &User| user.node("Export folder").accesskit_node().value();
    let before = shown(user.command(Key::E).enter("Export folder", "sheets"));
    user.will_pick(Some("first.json"));
    assert!(user.command(Key::S).file("first.json").exists());
    assert_eq!(shown(&user), before);
}

#[test]
fn a_velocity_is_set_in_the_panel_and_a_baked_export_is_captioned_as_one() {
    let mut user =
        exporting(&effect_of(r#"{ "emission": { "per_distance": 0.2 } }"#, r#""export": { "frames": 2 }"#));
    user.until(|user| user.sees("Every frame is empty"));
    user.enter("Velocity x", "90").until(|user| user.sees("Nothing is clipped"));
    assert!(user.choose("Export target", "Godot").sees("particle nodes"));
    assert!(!user.click("Sheet").sees("particle nodes") && user.sees("A baked sheet"));
}

#[test]
fn the_palette_dialog_lists_images_as_well_as_palette_files() {
    let mut user = exporting(DOTS);
    user.write("two.pal", "JASC-PAL\n0100\n1\n255 0 0\n");
    user.write_image("swatch.png", 1, [0, 200, 0]);
    assert!(user.click("Pixel art").choose("Choose a palette", "Load a palette…").settle().sees("two.pal"));
    user.click("swatch.png");
    assert_eq!(user.effect().export.pixel_art.as_ref().unwrap().palette, [Rgb([0, 200, 0])]);
}

#[test]
fn a_bundle_into_the_effects_own_folder_is_refused_at_the_first_click() {
    let mut user = exporting(DOTS);
    let folder = user.file("").display().to_string();
    user.choose("Export target", "Bundle").enter("Export folder", &folder).click("Export now");
    user.until(|user| user.sees("is one of the files being exported"));
    assert_eq!(user.read("effect.json"), DOTS);
}
