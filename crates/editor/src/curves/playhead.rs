//! The playhead on the large graph.

use egui::{Role, Sense, Ui};

use super::AXIS_ROOM;
use super::channel::Domain;
use super::plot::Plot;
use crate::document::Part;
use crate::preview::FRAME;
use crate::session::Session;
use crate::widgets;

/// How the effect's time maps to the graph. Over life, the playhead follows an emitter's first particle.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    start: f64,
    /// The seconds from 0 to 1 on the graph.
    length: f64,
    /// Whether another particle is followed once that one has died.
    repeats: bool,
}

impl Clock {
    pub(super) fn of(part: Part, domain: Domain, session: &Session) -> Option<Self> {
        let effect = session.document.effect();
        let emitter = match (domain, part) {
            (Domain::Time, _) => return Some(Self { start: 0.0, length: 1.0, repeats: false }),
            (Domain::Life, Part::Emitter(index)) => &effect.emitters[index],
            _ => return None,
        };
        let (group, emission) = (emitter.group.as_deref(), &emitter.emission);
        let burst = emission
            .bursts
            .iter()
            .map(|burst| burst.time)
            .reduce(f64::min)
            .filter(|_| emission.rate.is_zero());
        let own = session.preview.clock_start(effect, group)
            + effect.group_delay(group)
            + emission.delay
            + burst.unwrap_or(0.0);
        let start = if emitter.spawns_by_itself() {
            own
        } else {
            session.preview.survey.first_birth(part.index()?).unwrap_or(own)
        };
        Some(Self { start, length: emitter.life.mean(), repeats: emitter.is_endless() })
    }
}

/// The playhead, which is dragged along the labels above the graph.
pub(super) fn playhead_ui(ui: &Ui, plot: &Plot, clock: Option<Clock>, session: &mut Session) {
    let Some(Clock { start, length, repeats }) = clock else { return };
    let ruler = plot.rect.with_max_y(plot.rect.top()).with_min_y(plot.rect.top() - AXIS_ROOM[1]);
    if let Some(at) = widgets::interact(ui, ruler, "Curve ruler", Role::Slider, Sense::click_and_drag())
        .interact_pointer_pos()
    {
        session.preview.playing = false;
        session.preview.seek(((start + plot.read(at, "").x.max(0.0) * length) / FRAME).round() * FRAME);
    }
    let along = (session.preview.time() - start) / length;
    let x = plot.place(if repeats && along > 1.0 { along.fract() } else { along }, 0.0, "").x;
    if plot.rect.x_range().contains(x) {
        widgets::paint_playhead(ui, egui::pos2(x, plot.rect.top()), plot.rect.bottom());
    }
}
