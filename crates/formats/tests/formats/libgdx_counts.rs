//! How many particles a libGDX file has alive, against the engine's own loop worked out here.

use crate::support::{LIBGDX, imported, particles, with};

/// An emitter whose life runs in a straight line over its duration. Times are in milliseconds.
#[derive(Debug, Clone, Copy)]
struct Counts {
    duration: u32,
    least: usize,
    most: usize,
    rate: u32,
    life: [u32; 2],
}

impl Counts {
    fn file(self) -> String {
        let Self { duration, least, most, rate, life: [first, last] } = self;
        let life = &LIBGDX[LIBGDX.find("- Life -").unwrap()..LIBGDX.find("independent").unwrap()];
        let sloped = format!(
            "- Life - \nlowMin: {first}\nlowMax: {first}\nhighMin: {last}\nhighMax: {last}\nrelative: false\n\
             scalingCount: 2\nscaling0: 0\nscaling1: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: 1\n"
        );
        let text =
            with(&with(LIBGDX, life, &sloped), "active: true\nlowMin: 250.0\nlowMax: 250.0", "active: false");
        let text = with(&text, "min: 0\nmax: 200", &format!("min: {least}\nmax: {most}"));
        text.replace("1000.0", &duration.to_string()).replace("20.9", &rate.to_string())
    }

    /// At 60 frames a second. Each frame moves the timer on, emits, tops up, and then ages every particle.
    fn alive_after(self, frames: u32) -> usize {
        let life_at = |timer: u32| {
            let [first, last] = self.life.map(f64::from);
            first + (last - first) * (f64::from(timer) / f64::from(self.duration)).min(1.0)
        };
        let (mut lives, mut timer, mut owed) = (vec![life_at(0)], 0, 0.0);
        for frame in 0..frames {
            let step = (frame + 1) * 1000 / 60 - frame * 1000 / 60;
            if timer < self.duration {
                timer += step;
                owed += f64::from(self.rate * step) / 1000.0;
                let count = (lives.len() + owed as usize).clamp(self.least, self.most);
                lives.resize(count, life_at(timer));
                owed = owed.fract();
            }
            lives.retain_mut(|life| {
                *life -= f64::from(step);
                *life > 0.0
            });
        }
        lives.len()
    }
}

#[test]
fn counts_agree_with_the_engines_frames() {
    let explosion = Counts { duration: 100, least: 150, most: 200, rate: 40, life: [0, 900] };
    let cases = [
        // The life curve starts at 0, which no birth of the engine's reads.
        explosion,
        Counts { life: [900, 300], ..explosion },
        // Deaths are made up for as long as the duration lasts.
        Counts { duration: 1500, least: 60, rate: 0, life: [410, 410], ..explosion },
        // The frame that crosses the duration emits in full.
        Counts { duration: 20, least: 0, most: 500, rate: 4000, life: [900, 900] },
    ];
    for case in cases {
        let effect = imported(case.file());
        for frames in [6, 15, 33, 45, 80, 105, 150] {
            let found = particles(&effect, f64::from(frames) / 60.0 - 1e-4).len();
            let wanted = case.alive_after(frames);
            assert!(
                found.abs_diff(wanted) <= 2 + wanted / 20,
                "{case:?}: {found} in frame {frames}, not {wanted}"
            );
        }
    }
}
