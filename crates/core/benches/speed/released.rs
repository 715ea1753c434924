//! Races between this checkout and the latest release. Each side is `contender.rs`, in a process of its own.
//!
//! `cargo xtask bench` names the release's program in `SPARKLOOM_RELEASED`, and the folder of its presets in
//! `SPARKLOOM_RELEASED_PRESETS`.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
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

/// The release's contender, if it has been built.
pub(crate) fn program() -> Option<PathBuf> {
    std::env::var_os("SPARKLOOM_RELEASED").map(PathBuf::from)
}

/// Times a job of `contender.rs` on copies of an effect, which must be in a format version that the release reads.
pub(crate) fn race(job: &str, effect: &Value, copies: u32) -> Outcome {
    let programs = [std::env::current_exe().unwrap(), program().unwrap()];
    let mut sides = programs
        .map(|program| Contender::start(Command::new(program).args([CONTEND, job, &copies.to_string()])));
    let [work, released_work] = sides.each_mut().map(|side| side.ask(&effect.to_string()));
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

struct Contender {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Contender {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn ask(&mut self, line: &str) -> String {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut answer = String::new();
        assert!(self.answers.read_line(&mut answer).unwrap() > 0, "a contender has stopped");
        answer.trim().to_owned()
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
