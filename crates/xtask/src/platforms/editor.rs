//! The real editor in Wine, driven by keys: it edits, saves, reloads and exports, under a path with spaces and accents.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::windows;
use super::wine::Wine;
use crate::{shell, system};

/// The unoptimised editor takes about this long to follow a key, as it draws in software.
const PAUSE: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_mins(2);

struct User {
    wine: Wine,
    screenshots: PathBuf,
}

pub(super) fn drive() -> Result<()> {
    system::install(&["imagemagick", "xdotool"])?;
    let program = windows::build("sparkloom")?.swap_remove(0);
    let wine = Wine::start()?;
    let (folder, screenshots) =
        (wine.folder.join("wine/drive_c/Mes effets é"), wine.folder.join("screenshots"));
    // The settings and autosaves of an earlier run would bring up questions.
    for home in shell::files(&wine.folder.join("wine/drive_c/users"))? {
        shell::clear(&home.join("AppData/Roaming/sparkloom"))?;
    }
    [&folder, &screenshots].into_iter().try_for_each(|folder| shell::clear(folder))?;
    fs::create_dir_all(&screenshots)?;
    let file = folder.join("feu d'été.json");
    let mut effect = read(&shell::root().join("effects/fire.json"))?;
    effect["version"] = json!(2);
    effect["export"] = json!({ "outputs": [{ "name": "Sheet", "to": "sheet", "width": 64, "frames": 8 }] });
    shell::write(&file, effect.to_string())?;
    let emitters =
        |file: &Path| read(file).ok().and_then(|effect| Some(effect["emitters"].as_array()?.len()));
    let count = emitters(&file).context("fire has no emitters")?;

    let mut editor = wine.program(&program);
    let mut editor = editor.arg(r"C:\Mes effets é\feu d'été.json").stderr(Stdio::null()).spawn()?;
    let user = User { wine, screenshots };
    user.wait("opened", || user.has_window("feu d'été.json"))?;
    // With no window manager, the keys go to whatever is under the pointer.
    user.xdotool(&["mousemove", "700", "300", "key", "space"])?;

    user.press(&["ctrl+d"])?;
    user.wait("edited", || user.has_window("•"))?;
    user.press(&["ctrl+s"])?;
    user.wait("saved", || emitters(&file) == Some(count + 1))?;

    effect["emitters"][0]["color"] = json!("#40a0ff");
    shell::write(&file, effect.to_string())?;
    thread::sleep(PAUSE);
    user.press(&["ctrl+shift+s"])?;
    user.wait("dialog", || user.has_window("Save the effect"))?;
    user.press(&["Home", "shift+End"])?;
    user.xdotool(&["type", "copie bleue.json"])?;
    user.press(&["Return"])?;
    let copy = folder.join("copie bleue.json");
    user.wait("reloaded", || read(&copy).is_ok_and(|copy| copy["emitters"][0]["color"] == "#40a0ff"))?;

    user.press(&["ctrl+shift+e"])?;
    user.wait("exported", || folder.join("export/copie bleue.sheet.png").exists())?;

    user.press(&["ctrl+q"])?;
    user.wait("closed", || editor.try_wait().is_ok_and(|status| status.is_some()))?;
    ensure!(editor.wait()?.success(), "the editor failed as it closed");
    eprintln!("The screenshots are in {}", user.screenshots.display());
    Ok(())
}

fn read(file: &Path) -> Result<Value> {
    Ok(fs::read_to_string(file)?.parse()?)
}

impl User {
    fn xdotool(&self, words: &[&str]) -> Result<()> {
        shell::run(self.wine.command("xdotool").args(words))
    }

    fn press(&self, keys: &[&str]) -> Result<()> {
        self.xdotool(&[&["key", "--delay=200"], keys].concat())
    }

    fn has_window(&self, title: &str) -> bool {
        shell::output(self.wine.command("xdotool").args(["search", "--onlyvisible", "--name", title]))
            .is_some()
    }

    /// Waits for a step to be done, and takes a screenshot whether it is or not.
    fn wait(&self, step: &str, mut is_done: impl FnMut() -> bool) -> Result<()> {
        let began = Instant::now();
        while !is_done() && began.elapsed() < TIMEOUT {
            thread::sleep(Duration::from_millis(200));
        }
        thread::sleep(PAUSE);
        let screenshot = self.screenshots.join(step).with_extension("png");
        shell::run(self.wine.command("import").args(["-window", "root"]).arg(&screenshot))?;
        ensure!(is_done(), "the editor never got as far as {step:?}; see {}", screenshot.display());
        Ok(())
    }
}
