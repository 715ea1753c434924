//! Shows a preset's thumbnail at its best moment, closely framed.

use sparkloom_core::{Bounds, DrawList, Player, Seeker};
use sparkloom_render::{Canvas, Crop, Gpu};

use crate::preview::Allowance;

/// The moments that it frames, as shares of the best one's time. The earlier ones keep a spell's flight in view.
const MOMENTS: [f64; 3] = [0.4, 0.7, 1.0];
/// How long a preset that ends pauses at its best moment each time round, in seconds. Most are over in a blink, and a
/// glance at the browser would otherwise catch only their last smoke.
const PAUSE: f64 = 2.0;

pub(super) struct Portrait {
    best_time: f64,
    /// What is left of this round's pause.
    pause: f64,
    crop: Option<Crop>,
    /// The moments that it has been to, until it has all of them.
    lists: Vec<DrawList>,
}

impl Portrait {
    pub(super) fn new(best_time: f64) -> Self {
        Self { best_time, pause: PAUSE, crop: None, lists: Vec::new() }
    }

    /// Finds what to frame, the first time. That may take the allowances of several frames.
    pub(super) fn crop(
        &mut self,
        seeker: &mut Seeker,
        gpu: &Gpu,
        allowance: &mut Allowance,
    ) -> Option<&Crop> {
        if self.crop.is_none() {
            while let Some(share) = MOMENTS.get(self.lists.len()) {
                seeker.seek(self.best_time * share, allowance).then_some(())?;
                let mut list = DrawList::default();
                seeker.player().draw(&mut list);
                self.lists.push(list);
            }
            let bounds = self.lists.iter().filter_map(DrawList::bounds).reduce(Bounds::union)?;
            let (mut crop, mut canvas) =
                (Crop::new(seeker.player().plan().effect(), bounds), Canvas::new(gpu));
            for mut list in std::mem::take(&mut self.lists) {
                crop.include(&mut canvas, &mut list).ok()?;
            }
            self.crop = Some(crop);
        }
        self.crop.as_ref()
    }

    /// The time to show first.
    pub(super) fn start(&mut self) -> f64 {
        self.pause = PAUSE;
        self.best_time
    }

    /// The time to show, `step` seconds after `shown`. It does not pause while it is pointed at.
    pub(super) fn next(&mut self, player: &Player, shown: f64, step: f64, is_pointed_at: bool) -> f64 {
        if player.is_finished() {
            self.pause = PAUSE;
            return 0.0;
        }
        if is_pointed_at {
            self.pause = 0.0;
        }
        if player.plan().length().is_none() || self.pause <= 0.0 || shown + step < self.best_time {
            return shown + step;
        }
        self.pause -= step;
        self.best_time
    }
}
