//! An emitter's appearance, compiled.

use std::sync::Arc;

use glam::Vec3;

use super::{
    BeamPlan, ColorPlan, Curve, FlipPlan, InstancePlan, RandomRange, StripPlan, SurfacePlan, TrackPlan,
    TrailPlan,
};
use crate::Images;
use crate::material::{DrawnAs, Material, Style};
use crate::math::Real;
use crate::model::{
    Align, BySpeed, Effect, Emitter, Facing, Flipbook, MaterialKind, Pattern, PatternKind, Playback, Space,
};
use crate::random::Channel;
use crate::transform::{Placement, point};

pub(crate) struct LookPlan {
    pub(crate) style: Arc<Style>,
    pub(crate) material: Material,
    pub(crate) shows_sprites: bool,
    pub(crate) size: TrackPlan,
    pub(crate) height: Option<TrackPlan>,
    /// Height over width, where there is no height track.
    pub(crate) aspect: f32,
    pub(crate) rotation: Option<TrackPlan>,
    /// Degrees a second.
    pub(crate) spin: RandomRange,
    /// What the emitter's groups add to a 2D sprite's rotation.
    pub(crate) group_rotation: f32,
    pub(crate) align: Align,
    /// Whether its particles keep a direction: in 2D to be rotated by, and in 3D in place of `axis`.
    pub(crate) points_along_velocity: bool,
    pub(crate) axis: Vec3,
    pub(crate) color: ColorPlan,
    pub(crate) second_color: Option<ColorPlan>,
    /// In degrees.
    pub(crate) hue: Option<TrackPlan>,
    pub(crate) alpha: TrackPlan,
    pub(crate) intensity: TrackPlan,
    pub(crate) by_speed: Option<BySpeedPlan>,
    /// A spark's stretch, in seconds.
    pub(crate) stretch: Option<f32>,
    pub(crate) erosion: Option<TrackPlan>,
    /// How fast its noise moves, in cells a second; `None` if its instances have no noise phase.
    pub(crate) churn: Option<f32>,
    pub(crate) flipbook: Option<FlipbookPlan>,
    pub(crate) trail: Option<TrailPlan>,
    pub(crate) ribbon: Option<StripPlan>,
    pub(crate) beam: Option<BeamPlan>,
    pub(crate) flip: FlipPlan,
    /// Present if its material has an extension.
    pub(crate) surface: Option<SurfacePlan>,
    pub(crate) instance: InstancePlan,
    /// Present if it can take the quick path: if there is no more to it than this, and a size, rotation and opacity
    /// that change evenly.
    pub(crate) simple: Option<SimpleLook>,
}

#[derive(Clone, Copy)]
pub(crate) struct SimpleLook {
    /// The first colour, and its change over a life.
    pub(crate) fade: [Vec3; 2],
    pub(crate) intensity: f32,
}

pub(crate) struct BySpeedPlan {
    pub(crate) slow: f32,
    /// The inverse of the span from slow to fast.
    pub(crate) inverse_length: f32,
    pub(crate) size: Curve,
    pub(crate) color: ColorPlan,
    pub(crate) alpha: Curve,
    /// Degrees a second.
    pub(crate) spin: Option<Curve>,
}

/// The cell is `start + per_life × curve(t) + per_second × age`, wrapped to `cells`.
pub(crate) struct FlipbookPlan {
    pub(crate) cells: f32,
    pub(crate) start: RandomRange,
    pub(crate) per_life: f32,
    pub(crate) curve: Option<Curve>,
    pub(crate) per_second: RandomRange,
    pub(crate) is_smooth: bool,
    /// Whether the last cell stays, instead of fading into the first.
    pub(crate) plays_once: bool,
}

impl LookPlan {
    pub(super) fn new(emitter: &Emitter, placement: &Placement, effect: &Effect, images: &Images) -> Self {
        let (look, space) = (&emitter.look, effect.space);
        let (stretch, churn) = match &look.material.kind {
            MaterialKind::Sprite | MaterialKind::Mote => (None, 0.0),
            MaterialKind::Spark(spark) => (Some(spark.stretch as f32), 0.0),
            MaterialKind::Smoke(smoke) => (None, smoke.churn as f32),
        };
        let align = if stretch.is_some() { Align::Velocity } else { emitter.align };
        let instance = InstancePlan::new(emitter);
        let drawn_as = if instance.is_turned() { DrawnAs::TurnedParticles } else { DrawnAs::Particles };
        let mut style = Style::unshared(look, drawn_as, images);
        style.use_atlas(images);
        style.least_intensity = emitter.intensity.bounds().min() as f32;
        if space != Space::Flat {
            style.look.facing = match stretch {
                _ if !look.geometry.is_flat() => Facing::Camera,
                Some(_) => Facing::Velocity,
                None => look.facing,
            };
            style.aligned = align == Align::Velocity && style.look.facing == Facing::Camera;
        }
        let material = Material::new(&style);
        let [width, height] = style.cell_size();
        let scale = placement.scale * wingspan_factor(emitter);
        let plan = Self {
            shows_sprites: emitter.beam.is_none() && emitter.strips().all(|(_, strip)| strip.sprites),
            size: TrackPlan::new(&emitter.size, scale, Channel::Size),
            height: emitter.height.as_ref().map(|height| TrackPlan::new(height, scale, Channel::Height)),
            aspect: style.model.as_ref().map_or((height / width) as f32, |model| model.aspect),
            rotation: TrackPlan::unless_zero(&emitter.rotation, 1.0, Channel::Rotation),
            spin: RandomRange::new(emitter.spin, Channel::Spin.salt(0)),
            group_rotation: if space == Space::Flat && align == Align::None {
                placement.rotation as f32
            } else {
                0.0
            },
            align,
            points_along_velocity: match space {
                Space::Flat => align == Align::Velocity,
                Space::Deep => style.aligned || style.look.facing == Facing::Velocity,
            },
            axis: placement.basis * point(look.axis, Space::Deep).normalize_or(Vec3::Y),
            color: ColorPlan::new(&emitter.color),
            second_color: emitter.second_color.as_ref().map(ColorPlan::new),
            hue: TrackPlan::unless_zero(&emitter.hue, 1.0, Channel::Hue),
            alpha: TrackPlan::new(&emitter.alpha, 1.0, Channel::Alpha),
            intensity: TrackPlan::new(&emitter.intensity, 1.0, Channel::Intensity),
            by_speed: emitter.by_speed.as_ref().map(|by_speed| BySpeedPlan::new(by_speed, placement.scale)),
            stretch,
            erosion: TrackPlan::unless_zero(&look.erosion, 1.0, Channel::Erosion),
            // An eroded spark has always read the noise from its start, and saved effects rely on that.
            churn: (material.surface.dissolve.uses_noise() && stretch.is_none()).then_some(churn),
            flipbook: style.look.flipbook.as_ref().map(FlipbookPlan::new),
            trail: emitter.trail.as_ref().map(|trail| TrailPlan::new(trail, look, placement.scale, images)),
            ribbon: emitter
                .ribbon
                .as_ref()
                .map(|ribbon| StripPlan::new(&ribbon.strip, look, placement.scale, images)),
            beam: emitter
                .beam
                .as_ref()
                .map(|beam| BeamPlan::new(beam, look, placement.scale, effect, images)),
            flip: FlipPlan::new(look),
            surface: material.surface.extension.is_some().then(|| SurfacePlan::new(look, placement.scale)),
            instance,
            style: Arc::new(style),
            material,
            simple: None,
        };
        Self { simple: plan.as_simple(), ..plan }
    }

    /// Every field is listed, so that a new one does not compile until someone has decided whether the quick path handles it.
    fn as_simple(&self) -> Option<SimpleLook> {
        let Self {
            // The quick path does these just as the general one does.
            style: _,
            material: _,
            shows_sprites: _,
            aspect: _,
            spin: _,
            group_rotation: _,
            align: Align::None | Align::Heading,
            axis: _,
            // It does these only in their simplest form.
            size,
            rotation,
            color,
            alpha,
            intensity,
            // It has no code for these.
            height: None,
            second_color: None,
            hue: None,
            points_along_velocity: false,
            by_speed: None,
            stretch: None,
            erosion: None,
            churn: None,
            flipbook: None,
            // Strips are always drawn by the general path.
            trail: _,
            ribbon: _,
            beam: _,
            // These are added afterwards, by a pass of their own.
            flip: _,
            surface: _,
            instance: _,
            simple: _,
        } = self
        else {
            return None;
        };
        let is_linear = [size, alpha].into_iter().chain(rotation).all(|track| track.is_linear);
        is_linear.then_some(SimpleLook { fade: color.as_fade()?, intensity: intensity.as_fixed()? })
    }

    /// Its trail, ribbon and beam.
    pub(crate) fn strips(&self) -> impl Iterator<Item = &StripPlan> {
        let (trail, beam) =
            (self.trail.iter().map(|trail| &trail.strip), self.beam.iter().map(|beam| &beam.strip));
        trail.chain(&self.ribbon).chain(beam)
    }

    /// How many triangles each particle is drawn as, if that is a mesh.
    pub(crate) fn triangles(&self) -> Option<usize> {
        self.material.mesh().filter(|_| self.shows_sprites).map(|mesh| mesh.model.triangle_count())
    }

    pub(crate) fn spins_by_speed(&self) -> bool {
        self.by_speed.as_ref().is_some_and(|by_speed| by_speed.spin.is_some())
    }

    /// How long a trail outlives its particle, in ticks.
    pub(crate) fn drain_ticks(&self) -> Option<f32> {
        self.trail.as_ref()?.drain_ticks()
    }

    /// How many past positions each particle keeps for its trail.
    pub(crate) fn history(&self) -> usize {
        self.trail.as_ref().map_or(0, |trail| trail.ticks.ceil() as usize + 2)
    }
}

fn wingspan_factor(emitter: &Emitter) -> f64 {
    match &emitter.pattern {
        Some(Pattern { kind: PatternKind::Flock(flock), .. }) => {
            flock.wingspan / emitter.size.bounds().max().max(1e-6)
        }
        _ => 1.0,
    }
}

impl BySpeedPlan {
    fn new(by_speed: &BySpeed, scale: f64) -> Self {
        let span = (by_speed.fast - by_speed.slow) * scale;
        Self {
            slow: (by_speed.slow * scale) as f32,
            inverse_length: if span.abs() > 1e-9 { span.recip() as f32 } else { 1e9 },
            size: Curve::new(&by_speed.size),
            color: ColorPlan::gradient(&by_speed.color),
            alpha: Curve::new(&by_speed.alpha),
            spin: by_speed.spin.as_ref().map(Curve::new),
        }
    }

    /// Where its curves are read for a speed, from 0 to 1.
    #[inline(always)]
    pub(crate) fn place<R: Real>(&self, speed: R) -> R {
        ((speed - self.slow) * self.inverse_length).clamp(0.0, 1.0)
    }
}

impl FlipbookPlan {
    fn new(book: &Flipbook) -> Self {
        let cells = book.cell_count() as f32;
        let starts_anywhere = book.random_start || book.play == Playback::Random;
        let plays = |play| f64::from(u8::from(book.play == play));
        Self {
            cells,
            start: RandomRange::from_low(
                0.0,
                if starts_anywhere { cells } else { 0.0 },
                Channel::Flipbook.salt(0),
            ),
            per_life: (book.cycles * plays(Playback::Life)) as f32 * cells,
            curve: book.curve.as_ref().map(Curve::new),
            per_second: RandomRange::scaled(book.fps, plays(Playback::Rate), Channel::Flipbook.salt(1)),
            is_smooth: book.smooth,
            plays_once: book.play == Playback::Life && book.cycles <= 1.0 && !starts_anywhere,
        }
    }
}
