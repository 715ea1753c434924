//! Full disks, folders that cannot be written, kills and a full GPU, each brought about by the system itself.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use egui::{Key, vec2};

use crate::apart::{passes_apart, run_apart};
use crate::driver::{DOTS, User};

const NO_AUTOSAVE: &str = "Unsaved work cannot be autosaved";
/// Makes a write past the limit on a file's size fail, as on a full disk, where it would end the process.
const SURVIVING: &[&str] = &["sh", "-c", r#"trap "" XFSZ; exec "$@""#, "sh"];
/// The signal that ends it otherwise. Like `kill -9` it lets nothing clear up, and it comes in mid-write.
const SIGXFSZ: i32 = 25;

/// Sets one of this process's soft limits.
fn limit(resource: &str, value: &str) {
    let words =
        [format!("--pid={}", std::process::id()), "--core=0:".to_owned(), format!("--{resource}={value}:")];
    assert!(Command::new("prlimit").args(words).status().unwrap().success());
}

fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

/// A user with an edit that is not saved, and an older export.
fn at_risk() -> User {
    let mut user = User::editing(DOTS);
    user.write("export/effect.json", "older");
    choose_bundle(&mut user);
    user.command(Key::E).enter("Life", "2");
    user
}

/// Goes as far as the warning that there is an older one.
fn choose_bundle(user: &mut User) {
    user.command(Key::E).choose("Export target", "Bundle").click("Export now").steps(60);
}

/// A save, an autosave and an export all fail for this cause and harm nothing, and all work after `mend`.
fn fails_until_mended(mut user: User, cause: &str, mend: impl Fn(&User)) {
    user.until(|user| user.sees(NO_AUTOSAVE));
    assert!(user.command(Key::S).sees("Cannot save effect.json") && user.sees(cause));
    user.click("OK").command(Key::E).click("Export now").until(|user| user.sees("Nothing was written"));
    assert!(user.document().is_unsaved() && user.sees(NO_AUTOSAVE));
    assert_eq!([user.read("effect.json"), user.read("export/effect.json")], [DOTS, "older"]);
    assert_eq!(names_in(&user.file("export")), ["effect.json"]);
    assert!(names_in(user.home.path()).iter().all(|name| !name.starts_with('.')));

    mend(&user);
    user.until(|user| !user.sees(NO_AUTOSAVE));
    user.click("Export now").until(|user| user.sees("Wrote"));
    let mut user = User::window(&user.crash(), &[]);
    assert!(user.click("Recover").command(Key::S).read("effect.json").contains(r#""life": 2"#));
}

#[test]
fn a_full_disk_loses_nothing() {
    if passes_apart(SURVIVING) {
        return;
    }
    let user = at_risk();
    limit("fsize", "40");
    fails_until_mended(user, "too large", |_| limit("fsize", "unlimited"));
}

#[test]
fn a_disk_that_fills_during_a_bake_fails_it_and_leaves_nothing() {
    if passes_apart(SURVIVING) {
        return;
    }
    let small = r#"{ "export": { "frames": 2, "view": { "width": 16, "height": 16 } },"#;
    let mut user = User::editing(&DOTS.replacen('{', small, 1));
    // The files are so small that they wait in a buffer, and only the last flush can fail.
    limit("fsize", "60");
    user.command(Key::E);
    for target in ["Sprite sheet", "PNG frames", "GIF", "APNG", "Godot"] {
        user.choose("Export target", target)
            .click("Export now")
            .until(|user| user.sees("Nothing was written"));
        assert!(user.sees("too large") && !user.file("export").exists(), "{target}");
    }
}

#[test]
fn a_read_only_folder_loses_nothing() {
    // Root writes anywhere, unless it gives that power up.
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    if passes_apart(if is_root {
        &["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
    } else {
        &[]
    }) {
        return;
    }
    let set_mode = |user: &User, mode| {
        for folder in ["", "export"] {
            fs::set_permissions(user.file(folder), fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    let user = at_risk();
    set_mode(&user, 0o555);
    fails_until_mended(user, "Permission denied", |user| set_mode(user, 0o755));
}

/// Has another process autosave an edit, and be killed as it writes during `act`. Gives a user with its files.
fn killed_during(act: impl FnOnce(&mut User)) -> User {
    let Some((output, folder)) = run_apart(&[]) else {
        let mut user = at_risk();
        user.write("home.txt", "");
        user.steps(70);
        limit("fsize", "40");
        act(&mut user);
        user.until(|_| false);
        unreachable!("it was killed");
    };
    assert_eq!(output.status.signal(), Some(SIGXFSZ), "{output:?}");
    let mut homes = names_in(folder.path()).into_iter().map(|name| folder.path().join(name));
    let (left, home) = (homes.find(|home| home.join("home.txt").exists()).unwrap(), User::new().crash());
    fs::rename(left, home.path()).unwrap();
    let mut user = User::window(&home, &[]);
    assert_eq!([user.read("effect.json"), user.read("export/effect.json")], [DOTS, "older"]);
    assert_eq!(user.click("Recover").emitter(0).life.from, 2.0);
    user
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file_and_the_autosave() {
    killed_during(|user| _ = user.command(Key::S));
}

#[test]
fn a_kill_during_an_autosave_leaves_the_one_before() {
    killed_during(|user| _ = user.enter("Life", "3"));
}

#[test]
fn a_kill_during_an_export_leaves_the_older_one_and_the_next_clears_up() {
    let mut user = killed_during(|user| _ = user.command(Key::E).click("Export now"));
    assert_eq!(names_in(&user.file("export")).len(), 2);
    choose_bundle(user.drop_file("effect.json"));
    user.click("Export now").until(|user| user.sees("Wrote"));
    assert_eq!(names_in(&user.file("export")), ["effect.json"]);
}

/// A software GPU's memory is the process's own.
#[test]
fn a_gpu_that_runs_out_of_memory_says_so_and_goes_on() {
    if passes_apart(&["env", "VK_LOADER_DRIVERS_SELECT=*lvp*"]) {
        return;
    }
    let huge = r#"{ "export": { "frames": 1, "view": { "width": 16, "height": 16 }, "width": 16 },"#;
    let mut user = User::seeing(&DOTS.replacen('{', huge, 1));
    user.command(Key::E).choose("Export target", "APNG").click("Export now").until(|user| user.sees("Wrote"));
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let used = status.lines().find_map(|line| line.strip_prefix("VmData:")).unwrap();
    let kilobytes: u64 = used.trim_end_matches("kB").trim().parse().unwrap();
    limit("data", &((kilobytes << 10) + (150 << 20)).to_string());

    user.harness.set_size(vec2(8000.0, 8000.0));
    user.until(|user| user.sees("Cannot draw: the GPU has run out of memory"));
    user.harness.set_size(vec2(1280.0, 1300.0));
    user.until(|user| !user.sees("Cannot draw"));
    user.enter("Width", "8192").click("Export now");
    user.until(|user| user.sees("Nothing was written. The GPU has run out of memory"));
    user.undo().click("Export now").until(|user| user.sees("Wrote"));
}
