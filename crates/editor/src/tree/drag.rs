//! Dragging rows: to another place among their siblings, into a group, or out of one.

use egui::{CursorIcon, LayerId, Order, Pos2, Rect, StrokeKind, Ui, vec2};

use super::{INDENT, TreeUi};
use crate::document::{Command, Destination, Document, Node, Part};
use crate::theme;

/// How far from a row's left edge its picture ends, in points. Left of that, a drop leaves the row's group.
const PICTURE_END: f32 = 24.0;

/// Where a drop would put the dragged rows, in relation to a row.
#[derive(Clone, Copy)]
enum Landing {
    Above,
    Inside,
    /// Below all that is under it.
    Below,
}

impl TreeUi {
    /// Marks where the dragged rows would land. Gives the move once they are let go.
    pub(super) fn drop_ui(&self, ui: &Ui, document: &Document) -> Option<Command> {
        let (dragged, response) = self.dragged.as_ref()?;
        let pointer = response.interact_pointer_pos()?;
        ui.set_cursor_icon(CursorIcon::Grabbing);
        ui.scroll_to_rect(Rect::from_center_size(pointer, vec2(0.0, 30.0)), None);
        let (node, landing) = self.landing(*dragged, pointer, document)?;

        let (tree, effect) = (document.tree(), document.effect());
        let shown = |own: &&(Node, Rect)| tree.branch(node.part).iter().any(|inner| inner.part == own.0.part);
        let mut rects = self.rows.iter().filter(shown).map(|(_, rect)| *rect);
        let first = rects.next()?;
        let across = first.left() + 14.0 + node.depth as f32 * INDENT..=first.right();
        let painter = ui
            .ctx()
            .layer_painter(LayerId::new(Order::Foreground, response.id))
            .with_clip_rect(ui.clip_rect());
        let (line, outer) =
            ((2.0, theme::ACCENT), node.part.outer_group(effect).and_then(|name| effect.group_index(name)));
        let destination = match landing {
            Landing::Above => {
                painter.hline(across, first.top(), line);
                Destination { group: outer, before: Some(node.part) }
            }
            Landing::Inside => {
                painter.rect_stroke(first, theme::RADIUS, line, StrokeKind::Inside);
                Destination { group: node.part.index(), before: None }
            }
            Landing::Below => {
                painter.hline(across, rects.next_back().unwrap_or(first).bottom(), line);
                let later = tree.siblings(node.part).into_iter().skip_while(|part| *part != node.part).nth(1);
                Destination { group: outer, before: later }
            }
        };
        response.drag_stopped().then(|| Command::Move(document.selected().to_vec(), destination))
    }

    fn landing(&self, dragged: Node, pointer: Pos2, document: &Document) -> Option<(Node, Landing)> {
        // A force or a collider can be in a group, and so among the emitters.
        let takes_it = |node: &Node| {
            node.list == dragged.part.sibling(0)
                || (node.list == Part::Emitter(0) && !matches!(dragged.part, Part::Texture(_)))
        };
        let distance = |rect: &Rect| (rect.center().y - pointer.y).abs();
        let rows = self.rows.iter().filter(|(node, _)| takes_it(node));
        let &(mut node, rect) = rows.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))?;
        let (tree, share) = (document.tree(), (pointer.y - rect.top()) / rect.height());
        let is_open = |node: Node| self.nodes.iter().any(|inner| inner.parent == Some(node.part));
        let mut landing = match node.part {
            Part::Group(_)
                if (0.25..0.75).contains(&share) || ((0.75..1.0).contains(&share) && is_open(node)) =>
            {
                Landing::Inside
            }
            _ if share < 0.5 => Landing::Above,
            _ => Landing::Below,
        };
        while let Some(parent) = node.parent {
            // No drop makes an emitter another's child.
            let is_foreign = matches!(parent, Part::Emitter(_)) && dragged.parent != Some(parent);
            let is_outside =
                share > 1.0 || pointer.x < rect.left() + node.depth as f32 * INDENT + PICTURE_END;
            let is_leaving = matches!(landing, Landing::Below)
                && is_outside
                && tree.siblings(node.part).last() == Some(&node.part);
            if !is_foreign && !is_leaving {
                break;
            }
            (node, landing) = (*tree.branch(parent).first()?, Landing::Below);
        }
        Some((node, landing))
    }
}
