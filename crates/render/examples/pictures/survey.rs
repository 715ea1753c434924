//! Where and when an effect has something to see.

use anyhow::{Context, Result};
use sparkloom_core::{DrawList, Plan, Player};
use sparkloom_render::{Canvas, Crop, Picture};

const SAMPLES: u32 = 36;
/// How much of an endless effect is looked at, in seconds.
const ENDLESS_SPAN: f64 = 2.4;

pub(crate) struct Survey {
    pub(crate) crop: Crop,
    /// Each time looked at, and how much the picture had changed in all by then.
    change: Vec<(f64, f32)>,
}

impl Survey {
    pub(crate) fn of_course(canvas: &mut Canvas, plan: &Plan) -> Result<Self> {
        let share = |sample| f64::from(sample) / f64::from(SAMPLES);
        // Closer together at the start of an effect that ends, where flashes come and go.
        let time = |share: f64| plan.length().map_or(share * ENDLESS_SPAN, |length| share.powf(1.6) * length);
        let times: Vec<_> = (1..=SAMPLES).map(share).map(time).collect();
        let (crop, pictures) = crop(canvas, plan, &mut frames(plan, &times))?;
        // An endless effect that is there from the start has not changed by its first sample.
        let empty = vec![0; pictures[0].rgba.len()];
        let mut last = if plan.length().is_some() { &empty } else { &pictures[0].rgba };
        let (mut change, mut sum) = (vec![(0.0, 0.0)], 0.0);
        for (picture, time) in pictures.iter().zip(times) {
            let differences = picture.rgba.iter().zip(last).map(|(now, then)| f32::from(now.abs_diff(*then)));
            // The root gives small things, such as a wind-up, their share of the frames.
            // The 1 spreads out those of a distortion, which changes nothing here.
            sum += (differences.sum::<f32>() + 1.0).sqrt();
            change.push((time, sum));
            last = &picture.rgba;
        }
        Ok(Self { crop, change })
    }

    /// So many times, with as much change between each and the next.
    pub(crate) fn moments(&self, count: u32) -> Vec<f64> {
        let total = self.change.last().map_or(0.0, |&(_, sum)| sum);
        let moment = |index: u32| {
            let wanted = total * (index as f32 + 0.5) / (count as f32 + 0.3);
            let &[(before, less), (after, more)] =
                self.change.array_windows().find(|[_, (_, sum)]| *sum >= wanted)?;
            Some(before + (after - before) * f64::from((wanted - less) / (more - less).max(f32::EPSILON)))
        };
        (0..count).filter_map(moment).collect()
    }
}

/// [`Crop::find`], with an error if nothing shows.
pub(crate) fn crop(canvas: &mut Canvas, plan: &Plan, lists: &mut [DrawList]) -> Result<(Crop, Vec<Picture>)> {
    Crop::find(canvas, plan.effect(), lists)?.with_context(|| format!("{} shows nothing", plan.effect().name))
}

/// What is drawn at each of these times.
pub(crate) fn frames(plan: &Plan, times: &[f64]) -> Vec<DrawList> {
    let mut player = Player::new(plan);
    let frame = |&time: &f64| {
        if time < player.time() {
            player = Player::new(plan);
        }
        let mut list = DrawList::default();
        player.advance_to(time);
        player.draw(&mut list);
        list
    };
    times.iter().map(frame).collect()
}
