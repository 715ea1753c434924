//! Each test takes the steps of a page in `docs/guides`, in their order. Change the two together.

use egui::{Key, vec2};
use sparkloom_core::{Images, Plan, Pose, World};

use super::{ABOVE_STATUS_LINE, INSPECTOR, WHOLE};
use crate::driver::User;

#[test]
fn a_first_effect_is_pictured() {
    let mut user = User::reading();
    user.command(Key::N).click("Add emitter").screenshot("first-add", WHOLE, &["Add emitter", "Flash"]);
    user.click("Flash").tap(&["Add emitter", "Ring"]).fill(&[("Size final", "240"), ("Life", "0.35")]);
    user.pause_at(6).screenshot("first-ring", WHOLE, &["Size final", "Life", "Frame"]);
    user.tap(&["Add emitter", "Sparks"]).fill(&[("Burst count", "30")]);
    user.tap(&["Add emitter", "Debris"]).fill(&[("Size initial", "10-20")]).tap(&["Add collider", "Plane"]);
    user.tap(&["Add emitter", "Smoke"]).fill(&[("Emission delay", "0.1")]);
    (0..4).for_each(|_| _ = user.command(Key::ArrowUp));
    user.pause_at(12).screenshot("first-timeline", WHOLE, &["Emission delay", "smoke bar", "Emitter smoke"]);
    user.tap(&["Effect settings", "Set glow"]);

    let saved = user.save_as("impact");
    assert_eq!(user.names(), ["smoke", "flash", "ring", "sparks", "debris"]);
    assert!(saved.glow.is_some() && saved.emitters[0].emission.delay == 0.1);
    let lowest = user.enter("Frame", "50").particles().iter().map(|it| it.position[1]).fold(0.0, f32::min);
    assert!((-61.0..-30.0).contains(&lowest), "the debris has fallen to the floor: {lowest}");
    user.command(Key::E).click("Export now").until(|user| user.sees("Wrote impact.sheet.png"));
    assert!(user.file("export/impact.sheet.json").exists());
}

#[test]
fn a_toon_slash_is_pictured() {
    let mut user = User::reading();
    user.command(Key::N).tap(&["Add emitter", "Slash"]).pause_at(6).click("Go to Look");
    user.screenshot("slash-start", WHOLE, &["Go to Look", "Look geometry type", "Look uv scroll u"]);
    user.color("Colour initial", "#ffffff")
        .fill(&[("Intensity initial", "1")])
        .tap(&["Add to Look", "Remap"]);
    user.tap(&["Look remap stop 1"]).type_now("#c02818").press(Key::Escape);
    user.tap(&["Add to Look", "Steps"]).fill(&[("Look steps", "3")]);
    user.tap(&["Add to Look", "Cutoff"]).fill(&[("Look cutoff", "0.2"), ("Look dissolve softness", "0")]);
    user.tap(&["Add to Look", "Outline"]).color("Look outline colour", "#500c10");
    let changed = ["Look dissolve softness", "Look remap gradient", "Look steps", "Look cutoff"];
    user.screenshot("slash-toon", WHOLE, &changed);
    user.tap(&["Add emitter", "Sparks"]).fill(&[("Position x", "110"), ("Position y", "40")]);
    user.fill(&[("Emission delay", "0.1"), ("Angle", "-90-0")]);

    let saved = user.save_as("slash");
    let look = &saved.emitters[0].look;
    assert_eq!((look.steps, look.cutoff, look.outline.is_some()), (Some(3), Some(0.2), true));
    assert_eq!(look.remap.as_ref().unwrap().at(0.0).to_string(), "#c02818");
    assert_eq!((saved.emitters[1].angle.from, saved.emitters[1].angle.to), (-90.0, 0.0));
}

#[test]
fn a_spell_with_a_target_is_pictured() {
    let mut user = User::reading();
    user.command(Key::N).tap(&["Add group", "Group on a path"]).fill(&[("Path duration", "0.7")]);
    user.fill(&[("Point 2 x", "200"), ("Point 2 y", "120"), ("Point 3 x", "400")]).tap(&["Set path to"]);
    user.tap(&["Add emitter", "Stream"]).fill(&[("Name", "tail")]).tap(&["Add to Emitter", "Group"]);
    user.color("Colour initial", "#3070ff").fill(&[("Size initial", "36")]).tap(&["Set size final"]);
    user.fill(&[("Size final", "0"), ("Emission rate initial", "150"), ("Life", "0.3-0.5")]);
    user.fill(&[("Speed initial", "0-60"), ("Angle", "0-360")]).tap(&["Look blend", "Add"]);
    user.click("Group flight").pause_at(28).scroll_to("Path to");
    user.screenshot_with_handles("spell-path", &["Path duration", "Path to"]);
    user.command(Key::P).type_in("frost").settle();
    user.screenshot("spell-preset", WHOLE, &["Add frost to this effect"]).click("Add frost to this effect");
    user.click("Group flight").tap(&["Set path then"]);
    user.right_click("Group frost").click("Add cue").fill(&[("Cue 3 name", "landed")]);
    user.click("Group flight").pause_at(54).scroll_to("Path then");
    user.screenshot_with_handles("spell-impact", &["Path then", "target point handle"]);
    let saved = user.save_as("spell");
    assert!(user.drag("target point handle", vec2(-40.0, 30.0)).effect().inputs != saved.inputs);

    let mut world = World::new();
    let spell = world.add(Plan::new(&saved, &Images::default()).unwrap());
    let cast = world.spawn(spell, Pose::default()).unwrap();
    world.get_mut(cast).unwrap().set_point("target", [-250.0, 80.0, 0.0]);
    let landed = saved.cues.iter().position(|cue| cue.name == "landed");
    let position = (0..60).find_map(|_| {
        world.update(1.0 / 60.0);
        world.events().iter().find(|event| landed.is_some() && event.cue == landed).map(|cue| cue.position)
    });
    assert_eq!(position.map(|at| at.map(f32::round)), Some([-250.0, 80.0, 0.0]));
}

#[test]
fn a_pixel_art_loop_is_pictured() {
    let mut user = User::reading();
    user.open_preset("torch").command(Key::E).tap(&["Set width"]).type_now("32");
    user.tap(&["Set height"]).type_now("48").tap(&["Loop", "Set frames"]);
    user.type_now("12").fill(&[("FPS", "12")]).tap(&["Pixel art", "Choose a palette", "Fire"]);
    user.enter("Export folder", "/my-game/sprites")
        .pause_at(20)
        .center_on("Velocity x")
        .until(|user| user.sees("The loop is exact"));
    user.screenshot("pixel-settings", WHOLE, &["Loop", "Frames", "FPS", "Pixel art", "Choose a palette"]);
    user.scroll_to("See the sheet").click("See the sheet").until(|user| user.sees("12 frames"));
    user.screenshot("pixel-sheet", WHOLE, &[]).press(Key::Escape);

    let palette = user.save_as("pixel-torch").export.pixel_art.unwrap().palette;
    let folder = user.file("sprites");
    user.enter("Export folder", folder.to_str().unwrap()).click("Export now");
    user.until(|user| user.sees("Wrote pixel-torch.sheet.png"));
    let sheet = image::open(folder.join("pixel-torch.sheet.png")).unwrap().into_rgba8();
    assert_eq!(sheet.width() * sheet.height(), 12 * 32 * 48);
    let solid: Vec<_> = sheet.pixels().filter(|pixel| pixel[3] > 0).collect();
    assert!(
        solid.len() > 1000 && solid.iter().all(|pixel| palette.iter().any(|color| color.0 == pixel.0[..3]))
    );
}

#[test]
fn making_a_texture_is_pictured() {
    let mut user = User::reading();
    user.command(Key::N).click("Add texture").screenshot(
        "texture-new",
        WHOLE,
        &["Add texture", "Start from empty"],
    );
    user.click("Start from empty").fill(&[("Name", "sigil"), ("Size width", "512"), ("Size height", "512")]);
    user.tap(&["Add layer", "Ring"]).fill(&[("Layer radius", "0.9"), ("Layer width", "0.04")]);
    user.tap(&["Add layer", "Star"]).fill(&[
        ("Layer points", "8"),
        ("Layer radius", "0.8"),
        ("Layer inner", "0.6"),
    ]);
    user.tap(&["Set layer outline"]).type_now("0.02");
    user.tap(&["Add layer", "Rays"]).fill(&[("Layer radius", "0.35")]);
    user.tap(&["Add layer", "Noise", "Layer blend", "Multiply"]).fill(&[("Layer opacity", "0.7")]);
    user.tap(&["Add emitter", "Burst", "Look texture", "procedural:sigil"]);
    user.color("Colour initial", "#a050ff").fill(&[
        ("Size initial", "260"),
        ("Burst count", "1"),
        ("Life", "2"),
    ]);
    user.fill(&[("Speed initial", "0"), ("Spin", "45")]);
    user.tap(&["Add to Alpha and brightness", "Intensity"]).fill(&[("Intensity initial", "3")]);
    user.tap(&["Add to Look", "Erosion", "Set look erosion final"]);
    user.fill(&[("Look erosion initial", "0"), ("Look erosion final", "1")]);
    user.tap(&["Effect settings", "Set glow"]).pause_at(12).tap(&["Texture sigil", "Layer 2"]);
    user.screenshot("texture-layers", WHOLE, &["Add layer", "Layer 2"]);

    let saved = user.save_as("sigil");
    let kinds: Vec<_> = saved.textures[0].layers.iter().map(|layer| layer.kind.name()).collect();
    assert_eq!(kinds, ["ring", "star", "rays", "noise"]);
    user.will_pick(Some("sigil.png"));
    user.click("Save as PNG…").until(|user| user.file("sigil.png").exists());
    let image = image::open(user.file("sigil.png")).unwrap().into_rgba8();
    // On the ring, between the ring and the star, and in the middle.
    assert_eq!([26, 44, 256].map(|y| image[(256, y)][3] > 60), [true, false, true]);
}

#[test]
fn an_import_and_its_losses_are_pictured() {
    let mut user = User::reading();
    user.write("flare.prefab", include_str!("../../../../formats/tests/fixtures/flare.prefab"));
    user.drop_file("flare.prefab").pause_at(30).screenshot("import", ABOVE_STATUS_LINE, &[]);
    assert!(user.file("flare.json").exists() && !user.particles().is_empty());
}

#[test]
fn the_exports_for_godot_and_the_web_are_pictured() {
    let mut user = User::reading();
    user.open_preset("fireball").command(Key::E).enter("Export folder", "/my-game/effects").pause_at(88);
    user.choose("Export target", "Godot").until(|user| user.sees("approximated or dropped"));
    user.screenshot("export-losses", INSPECTOR, &[]);
    user.click("Runtime").until(|user| user.sees("Nothing is lost"));
    user.screenshot("export-godot", WHOLE, &["Export target", "Runtime", "Export folder"]);

    let mut user = User::reading();
    user.open_preset("explosion").command(Key::E).enter("Export folder", "/my-game/public/fx").pause_at(14);
    user.choose("Export target", "PixiJS").click("Runtime").until(|user| user.sees("Nothing is lost"));
    user.screenshot("export-web", WHOLE, &["Export target", "Runtime", "Export folder"]);
}

#[test]
fn a_warning_and_the_overdraw_view_are_pictured() {
    let mut user = User::reading();
    user.command(Key::N).tap(&["Add emitter", "Stream"]).fill(&[("Emission rate initial", "0")]).pause_at(30);
    user.screenshot("warning", WHOLE, &["Problem with stream", "Show me"]);

    let mut user = User::reading();
    user.open_preset("explosion").pause_at(30).click("Overdraw").click("Show the cost");
    user.until(|user| user.sees("from smoke cloud"));
    user.screenshot("overdraw", WHOLE, &["Overdraw", "Hide the cost"]);
}
