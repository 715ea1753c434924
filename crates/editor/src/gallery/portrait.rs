//! Shows a preset's thumbnail at its best moment, closely framed.

use sparkloom_core::{DrawList, Player, Seeker};
use sparkloom_render::{Canvas, Crop, Gpu};

use crate::preview::Allowance;

/// The moments that it frames, as shares of the best one's time. The earlier ones keep a spell's flight in view.
const MOMENTS: [f64; 3] = [0.4, 0.7, 1.0];

pub(super) struct Portrait {
    best_time: f64,
    crop: Option<Crop>,
    /// The moments that it has been to, until it has all of them.
    lists: Vec<DrawList>,
}

impl Portrait {
    pub(super) fn new(best_time: f64) -> Self {
        Self { best_time, crop: None, lists: Vec::new() }
    }

    /// Finds what to frame, the first time. That may take the allowances of several frames.
    pub(super) fn crop(&mut self, seeker: &mut Seeker, gpu: &Gpu, allowance: &mut Allowance) -> Option<Crop> {
        if self.crop.is_none() {
            while let Some(share) = MOMENTS.get(self.lists.len()) {
                seeker.seek(self.best_time * share, allowance).then_some(())?;
                let mut list = DrawList::default();
                seeker.player().draw(&mut list);
                self.lists.push(list);
            }
            let (effect, mut lists) = (seeker.player().plan().effect(), std::mem::take(&mut self.lists));
            self.crop = Some(Crop::find(&mut Canvas::new(gpu), effect, &mut lists).ok()??.0);
        }
        self.crop
    }

    /// The time to show, `step` seconds after any that has been `shown`.
    ///
    /// A preset that ends plays only while it is pointed at. Most are over in a blink, and a glance at the browser would
    /// catch only their last smoke.
    pub(super) fn time(&self, player: &Player, shown: Option<f64>, step: f64, is_pointed_at: bool) -> f64 {
        match shown.filter(|_| is_pointed_at || player.plan().length().is_none()) {
            None => self.best_time,
            Some(_) if player.is_finished() => 0.0,
            Some(shown) => shown + step,
        }
    }
}
