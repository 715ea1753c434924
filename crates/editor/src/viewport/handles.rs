//! Which parts have handles, and what touching one does to the selection.

use std::cell::Cell;
use std::sync::Arc;

use egui::{Painter, Pos2, Response, Ui, UiBuilder};
use glam::DAffine3;
use sparkloom_core::Effect;
use sparkloom_core::model::{Input, InputKind, Vector};

use super::Projector;
use super::frames::Frames;
use super::gizmo::{Gizmo, point};
use super::paths::paint_flight;
use super::shapes::part_ui;
use super::spacing::HandleSpacing;
use super::transform::{Change, HandleMode, transform_ui};
use crate::document::{Document, Part, PartIds};
use crate::session::Session;
use crate::theme;
use crate::widgets::{marquee_ui, tint_of};

/// How the handles behave in this frame.
#[derive(Clone, Copy)]
pub(super) struct Handles<'a> {
    pub(super) projector: Projector,
    pub(super) mode: HandleMode,
    pub(super) snaps: bool,
    /// The viewport, while a drag on it selects by a box.
    pub(super) marquee: Option<&'a Response>,
}

impl Handles<'_> {
    /// Shows every part's handles, those of the selected part first. Touching one selects its part.
    pub(super) fn ui(self, ui: &mut Ui, painter: &Painter, session: &mut Session) {
        let (effect, selection) = (session.document.shared_effect(), session.document.selection());
        // Handles would spoil the picture, so they wait for the pointer. Only a force or a collider, which has no picture
        // of its own, keeps a faint outline.
        let is_pressed_here =
            ui.input(|input| input.pointer.press_origin().is_some_and(|at| self.projector.rect.contains(at)));
        let is_near =
            is_pressed_here || (ui.rect_contains_pointer(self.projector.rect) && ui.dragged_id().is_none());
        let faded = |opacity: f32| {
            let mut painter = painter.clone();
            painter.set_opacity(if is_near { 1.0 } else { opacity });
            painter
        };
        let inputs_ui = &ui.new_child(UiBuilder::new().scope_id(ui.scope_id().with("inputs")));
        let root = Gizmo {
            ui: inputs_ui,
            painter: &faded(if matches!(selection, Part::Force(_) | Part::Collider(_)) { 0.5 } else { 0.0 }),
            handle_painter: &faded(0.0),
            spacing: &HandleSpacing::default(),
            snaps: self.snaps,
            tint: theme::MUTED,
            projector: &self.projector,
            space: effect.space,
            world_from_local: DAffine3::from_translation(session.preview.position().into()),
            owner: "",
            is_selected: true,
            is_pinned: false,
            touched: &Cell::new(None),
        };
        if let Part::Emitter(index) = selection {
            paint_flight(root, session.preview.survey.flight_of(index));
        }
        let (mut draft, posed) = session.posed_draft();
        let document = &session.document;
        let frames = Frames { effect: &effect, images: document.images(), preview: &session.preview, root };
        for Input { name, kind, .. } in &mut draft.inputs {
            if let InputKind::Point(input) = kind {
                Gizmo { owner: name, ..root.within(session.preview.group_frame(input.group.as_deref())) }
                    .target("point", &mut input.value);
            }
        }
        root.touched.take();
        let is_shown = |part: &Part| {
            // A plain group is picked in the tree.
            let has_shape = !matches!(*part, Part::Group(index) if effect.groups[index].path.is_none());
            let is_picked = document.selected().contains(part)
                || (has_shape && session.preview.mute_solo.is_active(*part) && part.is_enabled(&effect));
            *part != selection && is_near && is_picked
        };
        let (mut touched, mut places) = (None, Vec::new());
        for part in std::iter::once(selection)
            .chain(Part::all(&effect).filter(is_shown))
            .filter(|part| !document.is_locked(*part))
        {
            let ui = &ui.new_child(UiBuilder::new().scope_id(ui.scope_id().with(part)));
            let tint = match part {
                _ if document.selected().contains(&part) => theme::ACCENT,
                Part::Emitter(index) => tint_of(&effect.emitters[index]),
                _ => theme::MUTED,
            };
            let gizmo = Gizmo {
                ui,
                owner: part.name(&effect),
                is_selected: part == selection,
                tint,
                ..root.within(frames.around(part))
            };
            places.extend(self.part_ui(gizmo, part, &frames, document, &mut draft).map(|at| (part, at)));
            touched = root.touched.take().map(|response| (part, response)).or(touched);
        }
        // What moves is held still to be dragged, or it would leave the pointer, and a key at every frame.
        let is_moving = touched.as_ref().is_some_and(|(part, _)| frames.is_moving(*part));
        session.preview.playing &= !posed.finish(&mut draft) && !is_moving;
        session.document.adopt("drag handle", draft);
        match touched {
            Some((part, response)) if response.clicked() && ui.input(|input| input.modifiers.any()) => {
                session.document.toggle_selected(part);
            }
            Some((part, response)) if response.clicked() || !session.document.selected().contains(&part) => {
                session.reveal(part);
            }
            _ => {}
        }
        if let Some(marquee) =
            self.marquee.and_then(|viewport| marquee_ui(ui, viewport, session.document.selected()))
        {
            let inside =
                places.into_iter().filter(|(_, at)| marquee.rect.contains(*at)).map(|(part, _)| part);
            session.document.select_all(marquee.kept.into_iter().chain(inside).collect());
        }
    }

    /// One part's handles. Gives where it is on the screen, if it has a place.
    fn part_ui(
        self,
        gizmo: Gizmo<'_>,
        part: Part,
        frames: &Frames<'_>,
        document: &Document,
        draft: &mut Effect,
    ) -> Option<Pos2> {
        let before =
            part.position_mut(draft).copied().filter(|_| !document.is_idle(&part.path().join("position")));
        let mut position = before.unwrap_or(Vector::ZERO);
        if before.is_some() {
            gizmo.place("position", &mut position);
        }
        if let Some(before) = before.filter(|before| *before != position) {
            let by = Change::Move(frames.around(part).transform_vector3(point(position) - point(before)));
            let is_carried = |other: &Part| {
                *other != part && !document.tree().ancestors(part).any(|outer| outer == *other)
            };
            for other in document
                .movable_selection()
                .into_iter()
                .filter(is_carried)
                .filter(|_| document.selected().contains(&part))
            {
                by.apply(draft, other, frames.around(other));
            }
            *part.position_mut(draft)? = position;
        }
        if gizmo.is_selected && before.is_some() {
            let change =
                transform_ui(Gizmo { is_pinned: true, ..gizmo }, self.mode, part, position, frames.effect);
            apply_to_selection(gizmo.ui, change, frames, document, draft);
        }
        part_ui(
            Gizmo { is_selected: gizmo.is_selected && self.mode == HandleMode::Move, ..gizmo },
            part,
            frames,
            draft,
        );
        gizmo.project(point(before?))
    }
}

/// Each selected part goes back to how it was when the drag began, and then takes the whole of the change.
fn apply_to_selection(
    ui: &Ui,
    change: Option<Change>,
    frames: &Frames<'_>,
    document: &Document,
    draft: &mut Effect,
) {
    type Start = (Arc<Effect>, Arc<PartIds>);
    let id = egui::Id::unique("transform start");
    let Some(change) = change else { return ui.data_mut(|data| data.remove::<Start>(id)) };
    let (start, ids) = ui.data_mut(|data| {
        data.get_temp_mut_or_insert_with::<Start>(id, || {
            (Arc::new(draft.clone()), Arc::clone(document.part_ids()))
        })
        .clone()
    });
    for part in document.movable_selection().into_iter().filter(|_| ids == *document.part_ids()) {
        // The keys that the drag has set so far stay.
        let animation = part.animation(draft).cloned();
        part.record_mut(draft).assign(part.record(&start));
        part.animation_mut(draft).zip(animation).into_iter().for_each(|(own, kept)| *own = kept);
        change.apply(draft, part, frames.around(part));
    }
}
