//! From an effect to finished frames, one at a time.

pub(crate) mod cues;
pub(crate) mod fit;
pub(crate) mod periodic;
pub(crate) mod renderer;
pub(crate) mod sequence;
pub(crate) mod timing;

use image::RgbaImage;
use sparkloom_core::model::{Emitter, ExportSettings, Rgb};
use sparkloom_core::plural::counted;
use sparkloom_core::{Camera, DrawList, Effect, Images, limits};
use sparkloom_render::Gpu;

use crate::error::{ExportError, Result};
use crate::measures::{BACKGROUNDS, Difference, Measures, runs, touches_edge};
use crate::pixels::{Finish, enlarge, visible_rect};
use crate::progress::{Stage, Watcher};
use crate::{Framing, Report, Timeline};
use cues::BakedCue;
use renderer::FrameRenderer;
use sequence::FrameSequence;

/// How many evenly spread frames are also drawn on backgrounds, to measure the alpha error. So is each
/// that is half as bright again as any of those before it, or a short flash could be missed.
const MEASURED_FRAMES: usize = 4;
/// The least value out of 255 that counts as clipped where it meets the edge.
const PLAINLY_VISIBLE: u8 = 8;

/// An effect with its frames' times and framing decided.
pub(crate) struct Bake {
    pub(crate) timeline: Timeline,
    /// At scale 1.
    pub(crate) framing: Framing,
    pub(crate) finish: Finish,
    pub(crate) cues: Vec<BakedCue>,
    renderer: FrameRenderer,
    sequence: FrameSequence,
    /// What was adjusted.
    adjustments: Report,
}

impl Bake {
    /// Prepares the bake that an effect's `export` settings ask for.
    pub(crate) fn new(
        gpu: &Gpu,
        effect: &Effect,
        images: &Images,
        watcher: &mut Watcher<'_>,
    ) -> Result<Self> {
        let settings = &effect.export;
        check_scales(settings, [settings.width, settings.height].map(|side| side.unwrap_or(1)))?;
        let mut adjustments = Report::default();
        let (timeline, plan) = Timeline::find(effect, images, &mut adjustments, watcher)?;
        let sequence = FrameSequence::new(&plan, timeline.times(), watcher)?;
        let mut renderer = FrameRenderer::new(gpu, effect);
        let framing = fit::fit(&mut renderer, &sequence, timeline.frames as usize, watcher)?;
        check_scales(settings, framing.size)?;
        let mut finish = Finish::new(settings);
        finish.has_offsets = has_offsets(effect);
        let cues = cues::find(&plan, &timeline, watcher)?;
        Ok(Self { timeline, framing, finish, cues, renderer, sequence, adjustments })
    }

    /// The most whole pixels by which distortion shifts anything, in any frame at this framing.
    fn offset_range(&self, framing: &Framing, watcher: &mut Watcher<'_>) -> Result<u32> {
        let mut greatest = 1.0_f32;
        self.sequence.play(self.timeline.frames as usize, Stage::Fitting, watcher, |_, list| {
            greatest = greatest.max(list.greatest_distortion(&framing.camera, framing.size));
            Ok(())
        })?;
        Ok((greatest - 1e-3).ceil().min(limits::IMAGE_SIDE as f32) as u32)
    }

    /// What it is baked by.
    pub(crate) fn settings(&self) -> &ExportSettings {
        &self.renderer.effect.export
    }

    /// Each scale to bake, once, in the settings' order.
    pub(crate) fn scales(&self) -> Vec<f64> {
        let all = &self.settings().scales;
        let firsts = all.iter().enumerate().filter(|(index, scale)| !all[..*index].contains(scale));
        if all.is_empty() { vec![1.0] } else { firsts.map(|(_, scale)| *scale).collect() }
    }

    /// Gives `take` each frame in order, as one picture for each of the finish's layers.
    pub(crate) fn run(
        &mut self,
        scale: f64,
        watcher: &mut Watcher<'_>,
        mut take: impl FnMut(usize, Vec<RgbaImage>) -> Result<()>,
    ) -> Result<Measures> {
        let settings = self.settings().clone();
        // Pixel art keeps its pixels at any scale, and draws its own background behind its outline.
        let (framing, enlargement, background) = match settings.pixel_art {
            Some(_) => (self.framing, scale as u32, None),
            None => (self.framing.scaled(scale), 1, settings.background),
        };
        let range = self.finish.has_offsets.then(|| self.offset_range(&framing, watcher)).transpose()?;
        let Self { timeline, finish, renderer, sequence, .. } = self;
        let empty = renderer.render(&mut DrawList::default(), &framing, settings.supersample, background)?;
        let level = fit::faintest(&settings).max(PLAINLY_VISIBLE);
        let backgrounds = settings.background.map_or(BACKGROUNDS.to_vec(), |color| vec![color]);
        let mut alpha_error: Vec<_> =
            backgrounds.iter().map(|&color| (color, Difference::default())).collect();
        let (mut clipped, mut seam) = (Vec::new(), Difference::default());
        let (mut is_empty, mut most_light) = (true, 0);
        let nothing = finish.shown(&empty);
        let mut next_after_last = nothing.clone();
        let count = timeline.frames as usize;
        sequence.play(count + 1, Stage::Drawing, watcher, |index, list| {
            let is_outside = framing.places(list, level).any(|place| place.abs().max_element() > 1.0);
            let offsets = range.map(|range| renderer.render_offsets(list, &framing, range)).transpose()?;
            let mut render =
                |list: &mut DrawList, on| renderer.render(list, &framing, settings.supersample, on);
            let drawn = render(list, background)?;
            if index == count {
                let shown = finish.shown(&drawn);
                let on = |color| Difference::over(color, &shown, &next_after_last);
                seam = on(Rgb::BLACK).worse(on(Rgb::WHITE));
                return Ok(());
            }
            if is_outside || touches_edge(&drawn, &empty, level) {
                clipped.push(index as u32);
            }
            let mut layers = finish.apply(&drawn);
            let shifts = offsets.as_ref().is_some_and(|offsets| visible_rect(offsets, 1).is_some());
            is_empty = is_empty && !shifts && finish.flatten(&layers) == nothing;
            layers.extend(offsets.as_ref().map(Finish::offsets));
            if index == 0 && !timeline.ends {
                next_after_last = finish.flatten(&layers);
            }
            let light = drawn.iter().map(|&channel| u64::from(channel)).sum::<u64>();
            if is_sampled(index, count) || light > most_light + most_light / 2 {
                most_light = most_light.max(light);
                let shown = finish.flatten(&layers);
                for (color, error) in &mut alpha_error {
                    *error = error.worse(Difference::over(*color, &shown, &render(list, Some(*color))?));
                }
            }
            take(index, layers.into_iter().map(|layer| enlarge(layer, enlargement)).collect())
        })?;
        let framing = self.framing.scaled(scale);
        let pixels = u64::from(framing.size[0]) * u64::from(framing.size[1]);
        let texture_bytes = 4 * pixels * (count * finish.layers().len()) as u64;
        let distortion_range = range.map(|range| range * enlargement);
        Ok(Measures {
            timeline: *timeline,
            framing,
            seam,
            clipped,
            alpha_error,
            texture_bytes,
            is_empty,
            distortion_range,
        })
    }

    /// Adds a run's measures to a report, with what was adjusted and what went wrong.
    pub(crate) fn report(&self, measures: Measures, report: &mut Report) {
        let effect = &self.renderer.effect;
        self.adjustments.notes.iter().for_each(|note| report.note(note.clone()));
        self.adjustments.warnings.iter().for_each(|warning| report.warn(warning.clone()));
        if measures.is_empty {
            report.warn("every frame is empty".to_owned());
        }
        if let Some(note) = standing_note(effect) {
            report.note(note);
        }
        if let Some(range) = measures.distortion_range {
            report.note(format!(
                "in the distortion layer, a red or green of 255 is a shift of {} right or down",
                counted(range, "pixel")
            ));
        } else if let Some(emitter) = effect.emitters.iter().find(|emitter| emitter.distorts()) {
            report.warn(format!(
                "{:?} distorts the background, which a bake cannot store: only the effect's own earlier \
                 particles are bent. Set \"distortion_layer\" to write the offsets with a sheet or frames",
                emitter.name
            ));
        }
        if !measures.clipped.is_empty() {
            let noun = if measures.clipped.len() == 1 { "frame" } else { "frames" };
            let frames = runs(&measures.clipped);
            report.warn(format!("the effect is clipped by the edge in {noun} {frames}"));
        }
        // Positions are rounded more coarsely the further a moving effect has come.
        let rounding = if effect.export.is_moving() { 2 } else { 0 };
        if self.timeline.loops && measures.seam.max > rounding {
            let cause = periodic::obstacle(effect).map(|cause| format!(": {cause}")).unwrap_or_default();
            report.warn(format!("the loop is not seamless, as this effect cannot repeat exactly{cause}"));
        }
        if let Camera::Flat(view) = self.framing.camera {
            let [width, height] = self.framing.size.map(|side| side as f32);
            if (view.size[0] / view.size[1] * height - width).abs() > (width / height).max(1.0) {
                report.warn(
                    "the frame and the view have different aspect ratios, so the effect is stretched"
                        .to_owned(),
                );
            }
        }
        report.bakes.push(measures);
    }
}

/// What to say of an effect that emits by distance, if it is drawn standing still.
pub fn standing_note(effect: &Effect) -> Option<String> {
    let emitter = effect
        .emitters
        .iter()
        .find(|emitter| emitter.emission.per_distance > 0.0 && !effect.moves_by_itself(emitter))?;
    let note =
        format!("{:?} emits by distance, which shows only if the effect is given a velocity", emitter.name);
    (!effect.export.is_moving()).then_some(note)
}

/// Whether a bake of it has a layer of distortion's offsets.
fn has_offsets(effect: &Effect) -> bool {
    effect.export.distortion_layer && effect.emitters.iter().any(Emitter::distorts)
}

fn is_sampled(index: usize, count: usize) -> bool {
    (0..MEASURED_FRAMES).any(|part| index == count * (2 * part + 1) / (2 * MEASURED_FRAMES))
}

fn check_scales(settings: &ExportSettings, size: [u32; 2]) -> Result<()> {
    for &scale in settings.scales.iter().chain(settings.scales.is_empty().then_some(&1.0)) {
        let supersample = f64::from(settings.supersample);
        if settings.pixel_art.is_some() && scale.fract() != 0.0 {
            return Err(ExportError::Refused(format!(
                "pixel art can be scaled by whole numbers only, not {scale}"
            )));
        }
        let factor = if settings.pixel_art.is_some() { scale.max(supersample) } else { scale * supersample };
        renderer::check_size(size.map(|side| (f64::from(side) * factor).round() as u32))?;
    }
    Ok(())
}
