//! An emitter's appearance, compiled.

use std::sync::Arc;

use glam::Vec3;

use super::{ColorPlan, Curve, RandomRange, TrackPlan};
use crate::Images;
use crate::material::{Material, Style};
use crate::model::{
    Align, BySpeed, Emitter, Facing, Flipbook, Look, MaterialKind, Pattern, PatternKind, Playback, Space,
    Strip,
};
use crate::random::Channel;
use crate::time::TICKS_PER_SECOND;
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
    /// Present if it can take the quick path: if there is no more to it than size, rotation, opacity and this.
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
}

/// The cell is `start + per_life × t + per_second × age`, wrapped to `cells`.
pub(crate) struct FlipbookPlan {
    pub(crate) cells: f32,
    pub(crate) start: RandomRange,
    pub(crate) per_life: f32,
    pub(crate) per_second: RandomRange,
    pub(crate) is_smooth: bool,
    /// Whether the last cell stays, instead of fading into the first.
    pub(crate) plays_once: bool,
}

pub(crate) struct TrailPlan {
    pub(crate) strip: StripPlan,
    /// How far back in time it reaches.
    pub(crate) ticks: f32,
}

pub(crate) struct StripPlan {
    pub(crate) style: Arc<Style>,
    pub(crate) material: Material,
    pub(crate) width: Curve,
    pub(crate) color: ColorPlan,
    pub(crate) alpha: Curve,
}

impl LookPlan {
    pub(super) fn new(emitter: &Emitter, placement: &Placement, space: Space, images: &Images) -> Self {
        let look = &emitter.look;
        let (stretch, churn) = match &look.material.kind {
            MaterialKind::Sprite | MaterialKind::Mote => (None, 0.0),
            MaterialKind::Spark(spark) => (Some(spark.stretch as f32), 0.0),
            MaterialKind::Smoke(smoke) => (None, smoke.churn as f32),
        };
        let align = if stretch.is_some() { Align::Velocity } else { emitter.align };
        let mut style = Style::unshared(look, images);
        if space != Space::Flat {
            style.look.facing = if stretch.is_some() { Facing::Velocity } else { look.facing };
            style.aligned = align == Align::Velocity && style.look.facing == Facing::Camera;
        }
        let material = Material::new(&style);
        let [width, height] = style.cell_size();
        let scale = placement.scale * wingspan_factor(emitter);
        let strips = [
            emitter.trail.as_ref().map(|trail| &trail.strip),
            emitter.ribbon.as_ref().map(|ribbon| &ribbon.strip),
        ];
        let strip = |strip| StripPlan::new(strip, look, images);
        let plan = Self {
            shows_sprites: strips.iter().flatten().all(|strip| strip.sprites),
            size: TrackPlan::new(&emitter.size, scale, Channel::Size),
            height: emitter.height.as_ref().map(|height| TrackPlan::new(height, scale, Channel::Height)),
            aspect: (height / width) as f32,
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
            alpha: TrackPlan::new(&emitter.alpha, 1.0, Channel::Alpha),
            intensity: TrackPlan::new(&emitter.intensity, 1.0, Channel::Intensity),
            by_speed: emitter.by_speed.as_ref().map(|by_speed| BySpeedPlan::new(by_speed, placement.scale)),
            stretch,
            erosion: TrackPlan::unless_zero(&look.erosion, 1.0, Channel::Erosion),
            // An eroded spark has always read the noise from its start, and saved effects rely on that.
            churn: (material.surface.dissolve.uses_noise() && stretch.is_none()).then_some(churn),
            flipbook: style.look.flipbook.as_ref().map(FlipbookPlan::new),
            trail: emitter.trail.as_ref().map(|trail| TrailPlan {
                strip: strip(&trail.strip),
                ticks: (trail.length * TICKS_PER_SECOND) as f32,
            }),
            ribbon: strips[1].map(strip),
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
            size: _,
            aspect: _,
            rotation: _,
            spin: _,
            group_rotation: _,
            align: Align::None | Align::Heading,
            axis: _,
            alpha: _,
            // It does these only in their simplest form.
            color,
            intensity,
            // It has no code for these.
            height: None,
            points_along_velocity: false,
            by_speed: None,
            stretch: None,
            erosion: None,
            churn: None,
            flipbook: None,
            // Strips are always drawn by the general path.
            trail: _,
            ribbon: _,
            simple: _,
        } = self
        else {
            return None;
        };
        Some(SimpleLook { fade: color.as_fade()?, intensity: intensity.as_fixed()? })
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
        }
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
            per_second: RandomRange::scaled(book.fps, plays(Playback::Rate), Channel::Flipbook.salt(1)),
            is_smooth: book.smooth,
            plays_once: book.play == Playback::Life && book.cycles <= 1.0 && !starts_anywhere,
        }
    }
}

impl StripPlan {
    fn new(strip: &Strip, look: &Look, images: &Images) -> Self {
        // Every field is listed, so that a new one does not compile until someone has decided whether strips take it.
        let Look {
            blend,
            filter,
            soft,
            near_fade,
            camera_offset,
            fogged,
            texture: _,
            material: _,
            rect: _,
            pivot: _,
            flipbook: _,
            erosion: _,
            remap: _,
            newest_behind: _,
            facing: _,
            axis: _,
            sorted: _,
            unknown: _,
        } = *look;
        let texture = strip.texture.clone();
        let look = Look { texture, blend, filter, soft, near_fade, camera_offset, fogged, ..Look::default() };
        let style = Style::new(&look, images);
        Self {
            material: Material::new(&style),
            style,
            width: Curve::new(&strip.width),
            color: ColorPlan::gradient(&strip.color),
            alpha: Curve::new(&strip.alpha),
        }
    }
}
