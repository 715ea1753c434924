//! Plays an effect, and keeps what each tick shows.

use serde_json::{Value, json};
use sparkloom_core::frame::{FixedBatches, WordImage};
use sparkloom_core::{Plan, Player, TICKS_PER_SECOND};

use super::batch::{BatchFollower, Extent};
use super::tracks::Tracks;
use super::{MAX_BYTES, Span};
use crate::bake::sequence::start_player_with_seed;
use crate::error::Result;
use crate::progress::{Stage, Watcher, tell};

/// Words that never change are dropped at the end, and may be most of a record. Past this many times the limit no
/// recording can fit, and it is given up.
const LOOSE_LIMIT: usize = 3;

pub(super) struct Recorder {
    batches: FixedBatches,
    span: Span,
    tracks: Vec<Tracks>,
    takes: Vec<Take>,
    extent: Extent,
    /// Whether the tick after a loop's last differs from its first, in any take.
    pub(super) has_seam: bool,
}

/// One seed.
struct Take {
    ticks: usize,
    cues: Vec<Value>,
}

impl Recorder {
    pub(super) fn new(plan: &Plan, has_depth_buffer: bool, span: Span) -> Self {
        let batches = FixedBatches::new(plan, has_depth_buffer);
        let tracks = batches.batches().iter().map(Tracks::new).collect();
        Self { batches, span, tracks, takes: Vec::new(), extent: Extent::default(), has_seam: false }
    }

    pub(super) fn batches(&self) -> &FixedBatches {
        &self.batches
    }

    /// The ticks of the longest take.
    pub(super) fn ticks(&self) -> usize {
        self.takes.iter().map(|take| take.ticks).max().unwrap_or(0)
    }

    /// Records one more seed. Gives false once the recording is far too large.
    pub(super) fn add_take(&mut self, seed: u32, watcher: &mut Watcher<'_>) -> Result<bool> {
        let (plan, Span { first, end, loop_start }) = (self.batches.plan().clone(), self.span);
        let (mut player, mut take) =
            (start_player_with_seed(&plan, seed), Take { ticks: 0, cues: Vec::new() });
        let mut followers: Vec<_> = self.tracks.iter().map(|_| BatchFollower::default()).collect();
        let mut loop_counts = Vec::new();
        for tick in 0..=end {
            tell(watcher, Stage::Simulating, tick as f64 / end as f64)?;
            player.advance_to(tick as f64 / TICKS_PER_SECOND);
            take.cues.extend(cues(&player, self.span));
            let is_last = tick == end || (tick > 0 && player.is_finished());
            let mut counts = Vec::new();
            for (batch, (follower, tracks)) in followers.iter_mut().zip(&mut self.tracks).enumerate() {
                let kept = (tick >= first).then_some(&mut *tracks);
                counts.push(follower.follow((&mut self.batches, batch), &player, kept, &mut self.extent));
                tracks.end_tick(is_last);
            }
            if 4 * self.tracks.iter().map(|tracks| tracks.length).sum::<usize>() > LOOSE_LIMIT * MAX_BYTES {
                return Ok(false);
            }
            if is_last {
                self.has_seam |= plan.length().is_none() && counts != loop_counts;
                take.ticks = tick - first;
                break;
            }
            if Some(tick) == loop_start {
                loop_counts = counts;
            }
        }
        self.takes.push(take);
        Ok(true)
    }

    /// The JSON that `recording.gd` reads as its index, and the words. `None` if they are too many.
    pub(super) fn pack(&self) -> Option<(Value, WordImage)> {
        let mut words = Vec::new();
        let addresses: Vec<_> = self.tracks.iter().map(|tracks| tracks.pack(&mut words)).collect();
        if 4 * words.len() > MAX_BYTES {
            return None;
        }
        let takes = self.takes.iter().scan(0, |next, take| {
            let first = std::mem::replace(next, *next + take.ticks);
            let starts: Vec<_> = addresses.iter().map(|own| &own.starts[first..=*next]).collect();
            Some(json!({ "ticks": take.ticks, "cues": take.cues, "starts": starts }))
        });
        let longest_chain = (self.batches.plan().longest_chain() * TICKS_PER_SECOND).ceil() as u16;
        let looks = self.batches.styles().iter().map(|style| &style.look);
        let index = json!({
            "bounds": self.extent.bounds.map_or([[0.0; 3]; 2], |bounds| [bounds.min, bounds.max]).as_flattened(),
            "columns": addresses.iter().map(|own| own.columns.as_flattened()).collect::<Vec<_>>(),
            "takes": takes.collect::<Vec<_>>(),
            "loop_start": self.span.loop_start.map_or(-1, |tick| (tick - self.span.first) as i64),
            "stop_ticks": longest_chain.max(self.extent.longest_life),
            "sort_offsets": looks.map(|look| look.sorted.then_some(look.camera_offset)).collect::<Vec<_>>(),
        });
        Some((index, WordImage::new(bytemuck::cast_slice(&words))))
    }
}

/// Those of the latest advance that come within a recording.
fn cues(player: &Player, span: Span) -> impl Iterator<Item = Value> {
    let origin = player.pose().position;
    player.cues().iter().filter_map(move |cue| {
        // Rounded, so that a cue at a loop's start is not also at its end.
        let tick = (cue.time * TICKS_PER_SECOND * 1e3).round() / 1e3;
        let position = [0, 1, 2].map(|axis| f64::from(cue.position[axis]) - origin[axis]);
        let name = &player.plan().effect().cues[cue.index].name;
        let is_within = (span.first as f64..span.end as f64).contains(&tick);
        is_within.then(|| json!({ "name": name, "tick": tick - span.first as f64, "position": position }))
    })
}
