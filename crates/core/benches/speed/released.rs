//! Races between this checkout and the latest release. Each side is `contender.rs`, in a process of its own.
//!
//! `cargo xtask bench` names the release's program in `SPARKLOOM_RELEASED`, and the folder of its presets in
//! `SPARKLOOM_RELEASED_PRESETS`.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use crate::ROUNDS;

/// The argument that makes the benchmark's own program a contender.
pub(crate) const CONTEND: &str = "--contend";

/// About how long a batch of frames lasts. Both sides get as long, and so as much of the machine's noise.
const BATCH_SECONDS: f64 = 0.05;

pub(crate) struct Outcome {
    pub(crate) particles: usize,
    /// The best seconds a frame.
    pub(crate) current: f64,
    pub(crate) released: f64,
}

/// Whether the release's contender has been built. If not, it says that this section cannot run.
pub(crate) fn is_there(section: &str) -> bool {
    let is_there = std::env::var_os("SPARKLOOM_RELEASED").is_some();
    if !is_there {
        println!("{section}: not run. `cargo xtask bench` builds the release to compare with");
    }
    is_there
}

/// This checkout's contender, and the release's.
fn programs() -> [PathBuf; 2] {
    [std::env::current_exe().unwrap(), std::env::var_os("SPARKLOOM_RELEASED").unwrap().into()]
}

/// Times a job of `contender.rs` on instances of effects, which must be in a format version that the release reads.
pub(crate) fn race(job: &str, effects: &[Value], instances: u32) -> Outcome {
    let mut sides = programs().map(|program| Contender::start(&mut Command::new(program), job, instances));
    let [work, released_work] = sides.each_mut().map(|side| side.load(effects));
    assert_eq!(work, released_work, "the two sides have different particles or results");

    let mut best = sides.each_mut().map(|side| side.time(1));
    for _ in 0..ROUNDS {
        for (side, best) in sides.iter_mut().zip(&mut best) {
            *best = best.min(side.time((BATCH_SECONDS / *best).ceil() as u32));
        }
    }
    let [current, released] = best;
    Outcome { particles: work.split(' ').next().unwrap().parse().unwrap(), current, released }
}

/// The instructions in a frame of a job, now and in the release, as Valgrind counts them. It has no AVX-512.
pub(crate) fn instructions(job: &str, effects: &[Value], instances: u32) -> [f64; 2] {
    const FRAMES: u32 = 240;
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report");
    let count = |program: &Path, frames: u32| {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--log-file=/dev/null"]);
        valgrind.arg(format!("--cachegrind-out-file={}", report.display())).arg(program);
        let mut contender = Contender::start(&mut valgrind, job, instances);
        contender.load(effects);
        contender.time(frames);
        drop(contender);
        let report = std::fs::read_to_string(&report).unwrap();
        report.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap().parse::<f64>().unwrap()
    };
    // The difference between two runs leaves out loading and warming up.
    programs().map(|program| (count(&program, 1 + FRAMES) - count(&program, 1)) / f64::from(FRAMES))
}

struct Contender {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Contender {
    fn start(command: &mut Command, job: &str, instances: u32) -> Self {
        command.args([CONTEND, job, &instances.to_string()]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn ask(&mut self, line: &str) -> String {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut answer = String::new();
        assert!(self.answers.read_line(&mut answer).unwrap() > 0, "a contender has stopped");
        answer.trim().to_owned()
    }

    /// Gives the number of particles and the size of the job's result.
    fn load(&mut self, effects: &[Value]) -> String {
        self.ask(&effects.iter().map(Value::to_string).collect::<Vec<_>>().join("\t"))
    }

    fn time(&mut self, frames: u32) -> f64 {
        self.ask(&frames.to_string()).parse().unwrap()
    }
}

impl Drop for Contender {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        _ = self.process.wait();
    }
}
