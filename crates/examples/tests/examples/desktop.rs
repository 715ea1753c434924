//! A program on a screen of its own, which a test can look at and click on.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

/// Far longer than any step takes. It only keeps a failing test from waiting for ever.
const PATIENCE: Duration = Duration::from_mins(3);

pub(crate) struct Desktop {
    // Dropped in this order: the program, its screen, their files, and the turn.
    program: Running,
    _server: Running,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
    display: String,
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) fn root() -> PathBuf {
    // Tests start in their package's folder.
    Path::new("../..").canonicalize().unwrap()
}

pub(crate) fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn kept_screenshot(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"))
}

/// Makes the screenshot that [`Desktop::wait_for`] kept under this name the manual's picture, if pictures are being made.
pub(crate) fn save_for_manual(name: &str) {
    if let Some(path) = sparkloom_testing::picture_path(name) {
        fs::copy(kept_screenshot(name), path).unwrap();
    }
}

impl Desktop {
    /// Starts a program on a screen that its window fills.
    pub(crate) fn start(program: &mut Command, [width, height]: [u32; 2]) -> Self {
        // Drawing in software takes every core, so programs take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-nolisten", "tcp", "-fbdir"])
            .arg(folder.path());
        xvfb.args(["-screen", "0", &format!("{width}x{height}x24")]).stdout(Stdio::piped());
        let mut server = Running(xvfb.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts");
        let display = format!(":{}", number.unwrap());

        program.env("DISPLAY", &display).env("XDG_RUNTIME_DIR", folder.path()).env_remove("WAYLAND_DISPLAY");
        program.stderr(File::create(folder.path().join("stderr")).unwrap());
        let program =
            Running(program.spawn().unwrap_or_else(|error| panic!("cannot start {program:?}: {error}")));
        Self { program, _server: server, folder, _turn: turn, display }
    }

    /// Moves or clicks the mouse, in xdotool's words.
    pub(crate) fn mouse(&self, words: &str) {
        run(Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display));
    }

    pub(crate) fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("stderr")).unwrap()).into_owned()
    }

    /// Takes screenshots until one passes a test. The last is kept as `NAME.png` in the build folder's `tmp`.
    pub(crate) fn wait_for(&mut self, name: &str, is_there: impl Fn(&Self, &RgbImage) -> bool) {
        let (start, path) = (Instant::now(), kept_screenshot(name));
        loop {
            let (picture, ending) = (self.screenshot(), self.program.0.try_wait().unwrap());
            let has_passed = ending.is_none() && is_there(self, &picture);
            if has_passed || ending.is_some() || start.elapsed() > PATIENCE {
                picture.save(&path).unwrap();
                assert!(
                    has_passed,
                    "{} is wrong; the program's end: {ending:?}\n{}",
                    path.display(),
                    self.stderr()
                );
                return;
            }
            std::thread::sleep(Duration::from_millis(150));
        }
    }

    /// Asks the program to end, and waits until it has.
    pub(crate) fn interrupt(&mut self) -> ExitStatus {
        run(Command::new("sh").args(["-c", &format!("kill -TERM {}", self.program.0.id())]));
        self.program.0.wait().unwrap()
    }

    /// Xvfb keeps its screen in an XWD file, which ends in the pixels: blue, green, red and a spare byte.
    fn screenshot(&self) -> RgbImage {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let [width, height] = [4, 5].map(|field| u32::from_be_bytes(file.as_chunks().0[field]));
        let pixels = file[file.len() - (width * height * 4) as usize..].as_chunks().0;
        RgbImage::from_vec(width, height, pixels.iter().flat_map(|&[b, g, r, _]| [r, g, b]).collect())
            .unwrap()
    }
}
