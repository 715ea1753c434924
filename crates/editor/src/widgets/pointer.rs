//! Uses of the pointer that several panels share: the marquee, and right-clicks on more than one widget.

use egui::{Id, LayerId, Order, PointerButton, Rect, Response, StrokeKind, Ui};

use crate::theme;

/// A box that is being dragged out to select things.
pub(crate) struct Marquee<T> {
    pub(crate) rect: Rect,
    /// What stays selected whatever the box holds: with Shift, all that was before.
    pub(crate) kept: Vec<T>,
}

/// Shows the box while `background` is dragged.
pub(crate) fn marquee_ui<T: Clone + Send + Sync + 'static>(
    ui: &Ui,
    background: &Response,
    selected: &[T],
) -> Option<Marquee<T>> {
    let (from, is_adding) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
    let to = background.interact_pointer_pos().filter(|_| background.dragged_by(PointerButton::Primary))?;
    let (rect, id) = (Rect::from_two_pos(from?, to), background.id.with("marquee"));
    if background.drag_started() {
        ui.data_mut(|data| data.insert_temp(id, if is_adding { selected.to_vec() } else { Vec::new() }));
    }
    // The press of a button that lies on the background drags the background too.
    if !ui.input(|input| input.pointer.is_decidedly_dragging()) {
        return None;
    }
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, id)).with_clip_rect(ui.clip_rect());
    painter.rect(rect, 2, theme::ACCENT.gamma_multiply(0.1), (1.0, theme::ACCENT), StrokeKind::Inside);
    Some(Marquee { rect, kept: ui.data(|data| data.get_temp(id)).unwrap_or_default() })
}

/// Whether there is a right-click in `rect` that nothing has taken yet. What is inside must ask first.
pub(crate) fn take_right_click(ui: &Ui, rect: Rect) -> bool {
    let (id, pass) = (Id::unique("right-click taken"), ui.cumulative_pass_nr());
    ui.input(|input| input.pointer.secondary_clicked())
        && ui.rect_contains_pointer(rect)
        && ui.data_mut(|data| data.get_temp_mut_or_default::<Option<u64>>(id).replace(pass)) != Some(pass)
}
