//! Playing a document: its clock, and the players that follow it.
//! Nothing here knows of egui, and nothing here reaches the file.

mod comparison;
mod copies;
mod cost;
mod extent;
mod gpu;
mod limit;
mod mute;
mod overdraw;
mod overrides;
mod places;
mod survey;

use std::time::Duration;

use sparkloom_core::{
    DrawList, Effect, Images, Particle, Plan, Player, Pose, Problem, Seeker, TICKS_PER_SECOND, WorkLimit,
};
use sparkloom_render::{Gpu, GpuSimulation};

pub(crate) use comparison::Comparison;
use copies::Copies;
pub(crate) use cost::{Allowance, Budget, Cost, Phase};
use extent::AutoReplay;
pub(crate) use extent::{extent, first_pass, full_duration, last_burst};
use gpu::GpuPreview;
pub(crate) use limit::{Limit, MAX_DIVISOR};
pub(crate) use mute::MuteSolo;
use overdraw::OverdrawSurvey;
pub(crate) use overrides::InputValue;
use overrides::PreviewOverrides;
use survey::Survey;

use crate::document::{Document, Part};

/// The length of the frames that the timeline counts, which are the simulation's ticks.
pub(crate) const FRAME: f64 = 1.0 / TICKS_PER_SECOND;
/// The most time that one frame spends on simulating.
const CATCH_UP: Duration = Duration::from_millis(20);
const CHECKPOINT_BYTES: usize = 128 << 20;

/// Whether the simulation keeps up with the clock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    OnTime,
    /// Playing on takes longer than it lasts, so the clock is held back.
    Slow,
    /// On its way to a time that was jumped to, for this many frames so far.
    Seeking(u32),
}

/// A document's playback.
pub struct Preview {
    pub(crate) playing: bool,
    /// Seconds of the effect for each real second.
    pub(crate) speed: f64,
    pub(crate) loop_range: Option<[f64; 2]>,
    pub(crate) mute_solo: MuteSolo,
    pub(crate) cost: Cost,
    pub(crate) survey: Survey,
    /// Why the document cannot be played with the effects that it nests. The last plan stays meanwhile.
    pub(crate) refusal: Option<Problem>,
    overdraw: OverdrawSurvey,
    time: f64,
    progress: Progress,
    auto_replay: AutoReplay,
    seeker: Seeker,
    /// For the CPU. Fired copies play this, whatever the seeker plays.
    plan: Plan,
    on_gpu: Option<GpuPreview>,
    limit: WorkLimit,
    /// The document's revision and the mutes that the plan was made for.
    planned: Option<(u64, MuteSolo)>,
    overrides: PreviewOverrides,
    position: [f64; 3],
    /// When the player was told to stop. That lasts until it is next wound back.
    stopped_at: Option<f64>,
    copies: Copies,
    /// Goes up whenever there is something new to draw.
    serial: u64,
}

impl Default for Preview {
    fn default() -> Self {
        let plan = Plan::new(&Effect::default(), &Images::default()).expect("an empty effect is valid");
        Self {
            playing: true,
            speed: 1.0,
            loop_range: None,
            mute_solo: MuteSolo::default(),
            cost: Cost::default(),
            survey: Survey::default(),
            refusal: None,
            overdraw: OverdrawSurvey::default(),
            time: 0.0,
            progress: Progress::Seeking(0),
            auto_replay: AutoReplay::default(),
            seeker: Seeker::new(Player::new(&plan), CHECKPOINT_BYTES),
            plan,
            on_gpu: None,
            limit: Limit::HARDWARE.work,
            planned: None,
            overrides: PreviewOverrides::default(),
            position: [0.0; 3],
            stopped_at: None,
            copies: Copies::default(),
            serial: 0,
        }
    }
}

impl Preview {
    /// The time that it shows or is on its way to, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The effect's own player, without the copies that were fired.
    pub fn player(&self) -> &Player {
        self.seeker.player()
    }

    /// Replaces a list's contents with all that it shows.
    pub fn draw(&self, list: &mut DrawList) {
        list.clear();
        let is_active = |index| self.mute_solo.is_active(Part::Emitter(index));
        match &self.on_gpu {
            Some(on_gpu) => on_gpu.draw(self.player(), list, &is_active),
            None => self.player().draw_emitters(list, &is_active),
        }
        for copy in self.copies.players() {
            copy.draw_emitters(list, &is_active);
        }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Every plan that it draws from.
    pub(crate) fn plans(&self) -> [&Plan; 2] {
        [self.player().plan(), &self.plan]
    }

    /// The first emitter that has fewer particles than it should, to keep within the [`Limit`].
    pub(crate) fn thinned_emitter(&self) -> Option<usize> {
        (0..self.plan.effect().emitters.len()).find(|&emitter| self.player().is_thinned(emitter))
    }

    /// Simulates on this GPU from now on, or else on the CPU.
    pub(crate) fn use_gpu(&mut self, gpu: Option<&Gpu>) {
        if gpu.is_some() != self.on_gpu.is_some() {
            (self.on_gpu, self.planned) = (gpu.map(GpuPreview::new), None);
        }
    }

    pub(crate) fn set_limit(&mut self, limit: WorkLimit) {
        if std::mem::replace(&mut self.limit, limit) != limit {
            self.planned = None;
        }
    }

    /// What stays on the CPU and why; `None` unless the GPU is in use.
    pub(crate) fn fallbacks(&self) -> Option<&[String]> {
        self.on_gpu.as_ref().map(|on_gpu| &on_gpu.notes[..])
    }

    /// All that it shows. Those on the GPU are read back, which waits for it.
    pub(crate) fn particles(&self) -> impl Iterator<Item = Particle> {
        let read_back = self.on_gpu.as_ref().and_then(|on_gpu| on_gpu.particles(self.player()));
        let on_cpu = self.players().skip(read_back.is_some().into()).flat_map(Player::particles);
        read_back.into_iter().flatten().chain(on_cpu)
    }

    fn players(&self) -> impl Iterator<Item = &Player> {
        std::iter::once(self.player()).chain(self.copies.players())
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress
    }

    pub(crate) fn serial(&self) -> u64 {
        self.serial
    }

    /// Where the effect's origin has been moved to.
    pub(crate) fn position(&self) -> [f64; 3] {
        self.position
    }

    /// Whether another frame is needed though nothing is touched.
    pub(crate) fn is_busy(&self, document: &Document) -> bool {
        self.is_changing(document) || self.survey.is_under_way()
    }

    fn is_changing(&self, document: &Document) -> bool {
        self.playing
            || self.progress != Progress::OnTime
            || self.copies.is_behind()
            || !self.is_planned(document)
    }

    pub(crate) fn seek(&mut self, time: f64) {
        self.stopped_at.take_if(|_| time < self.time);
        self.time = time.max(0.0);
        // A seek that is overtaken by another keeps its count, as the user is still waiting.
        if !matches!(self.progress, Progress::Seeking(_)) {
            self.progress = Progress::Seeking(0);
        }
    }

    pub(crate) fn restart(&mut self) {
        self.copies.clear();
        self.replay();
        self.seek(self.loop_range.map_or(0.0, |[from, _]| from));
    }

    /// Plays the effect again, so that a one-shot that has been added to it is seen at once.
    pub(crate) fn show_addition(&mut self) {
        if self.playing {
            self.restart();
        }
    }

    /// Whether stopping would end something that goes on for ever.
    pub(crate) fn can_stop(&self) -> bool {
        self.stopped_at.is_none() && self.plan.length().is_none()
    }

    /// Stops the effect as a game would, to see how it ends.
    pub(crate) fn stop(&mut self) {
        self.seeker.player_mut().stop();
        (self.stopped_at, self.playing) = (Some(self.time), true);
    }

    /// Pauses, this many frames on.
    pub(crate) fn step(&mut self, frames: f64) {
        self.playing = false;
        self.seek(((self.time / FRAME).round() + frames) * FRAME);
    }

    /// Moves the effect, as a game would, during the next update.
    pub(crate) fn move_to(&mut self, position: [f64; 3]) {
        if std::mem::replace(&mut self.position, position) != position {
            self.seeker.player_mut().move_to(Pose::at(position));
        }
    }

    /// Puts the effect back at the origin, as if it had never left.
    pub(crate) fn reset_position(&mut self) {
        if std::mem::take(&mut self.position) != [0.0; 3] {
            self.planned = None;
        }
    }

    /// Starts another copy of the effect, with a seed of its own.
    pub(crate) fn spawn_copy(&mut self, position: [f64; 3]) {
        self.copies.spawn(position, |spawn| self.overrides.start_copy(&self.plan, spawn));
        self.playing = true;
    }

    /// Follows the document, and plays on by `elapsed` real seconds as far as one frame's time allows.
    pub(crate) fn update(&mut self, document: &Document, elapsed: f64) {
        let (is_changing, is_stale) = (self.is_changing(document), !self.is_planned(document));
        if is_stale {
            self.replan(document);
        }
        let selected = if let Part::Emitter(index) = document.selection() { Some(index) } else { None };
        if self.refusal.is_none() && (is_stale || !self.survey.is_for(selected)) {
            self.survey.restart(self.overrides.prepared(Player::new(&self.plan), [0.0; 3]), selected);
        }
        self.survey.advance();
        if is_changing {
            self.play(elapsed);
        }
    }

    fn play(&mut self, elapsed: f64) {
        let step = if self.playing && !matches!(self.progress, Progress::Seeking(_)) {
            elapsed * self.speed
        } else {
            0.0
        };
        self.time += step;
        let [from, to] = self.loop_range.unwrap_or([0.0, f64::INFINITY]);
        let is_over = self.auto_replay.is_due(self.seeker.player()) && self.loop_range.is_none();
        if step > 0.0 && (is_over || !(from..=to).contains(&self.time)) {
            // A player that was steered would come back to where it began, not to where it is.
            if self.position != [0.0; 3] || self.overrides.attractor.is_some() {
                self.replay();
            }
            self.seek(from);
        }
        let mut allowance = Allowance::new(CATCH_UP);
        let has_arrived = self.seeker.seek(self.time, &mut allowance);
        let ticks = allowance.ticks;
        let is_gpu_behind = !self.catch_up_gpu();
        self.progress = match self.progress {
            _ if has_arrived && !is_gpu_behind => Progress::OnTime,
            Progress::Seeking(frames) => Progress::Seeking(frames + 1),
            _ if is_gpu_behind => Progress::Seeking(0),
            _ => {
                self.time = self.player().time();
                Progress::Slow
            }
        };
        self.copies.advance(step, &mut allowance);
        self.copies.hold_to(self.limit.nanoseconds);
        self.cost.add_simulation(&allowance, ticks);
        self.cost.count(self.players().map(GpuSimulation::estimated_count).sum());
        self.cost.note_work(self.seeker.player().work());
        self.serial += 1;
    }

    /// Gives whether the GPU, if one is in use, has got as far as the player.
    fn catch_up_gpu(&mut self) -> bool {
        let Some(on_gpu) = &mut self.on_gpu else { return true };
        let has_arrived = on_gpu.catch_up(self.seeker.player(), &mut Allowance::new(CATCH_UP));
        if !has_arrived && on_gpu.plan.is_none() {
            self.replay();
        }
        has_arrived
    }

    fn is_planned(&self, document: &Document) -> bool {
        self.planned.as_ref().is_some_and(|(revision, mute_solo)| {
            *revision == document.revision() && *mute_solo == self.mute_solo
        })
    }

    /// An edit keeps the time, so the same particles are seen with their new values.
    fn replan(&mut self, document: &Document) {
        self.mute_solo.follow(document, document.effect());
        self.overrides.forget_edited(&document.effect().inputs);
        let planned =
            Plan::with_assets(&self.mute_solo.applied_to(&document.playable_effect()), document.assets());
        self.refusal = planned.as_ref().err().cloned();
        if let Ok(plan) = planned {
            self.mute_solo.follow(document, plan.effect());
            self.on_gpu.iter_mut().for_each(|on_gpu| on_gpu.replan(&plan, document.images(), self.limit));
            self.plan = plan.within(self.limit);
            self.replay();
            self.copies.replay(|spawn| self.overrides.start_copy(&self.plan, spawn));
            self.cost.forget_peaks();
            self.overdraw.outdate();
            self.seek(self.time);
        }
        self.planned = Some((document.revision(), self.mute_solo.clone()));
    }

    fn replay(&mut self) {
        self.stopped_at = None;
        let plan = self.on_gpu.as_ref().and_then(|on_gpu| on_gpu.plan.as_ref()).unwrap_or(&self.plan);
        self.seeker.restart(self.overrides.prepared(Player::new(plan), self.position));
    }
}
