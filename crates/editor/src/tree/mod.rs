//! The rows of an effect's tree, which the list and the timeline both show.

mod drag;
mod row;

use egui::{Rect, Response, Ui};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::ForceKind;

pub(crate) use row::finding_ui;

use crate::document::{Command, Document, Node, Part};
use crate::session::Session;
use crate::widgets::marquee_ui;

/// How far each level of the tree is set in, in points.
pub(crate) const INDENT: f32 = 12.0;

/// One frame's pass over the rows.
pub(crate) struct TreeUi {
    /// Those that no fold hides.
    nodes: Vec<Node>,
    /// Where each has been shown so far.
    rows: Vec<(Node, Rect)>,
    dragged: Option<(Node, Response)>,
    /// Held back until all rows have been shown, as it may take some away.
    pub(crate) command: Option<Command>,
    /// Whether the selected row is to begin being renamed.
    pub(crate) wants_rename: bool,
}

impl TreeUi {
    pub(crate) fn new(session: &Session) -> Self {
        Self {
            nodes: session.unfolded_nodes(),
            rows: Vec::new(),
            dragged: None,
            command: None,
            wants_rename: false,
        }
    }

    pub(crate) fn nodes(&self) -> Vec<Node> {
        self.nodes.clone()
    }

    /// Selects as a click or the start of a drag on a part does. Ctrl adds it or takes it out, Shift takes all from
    /// the first selected part to it, and a drag of a selected part keeps the others.
    pub(crate) fn select(&self, response: &Response, part: Part, document: &mut Document) {
        let modifiers = response.ctx.input(|input| input.modifiers);
        let place = |part| self.nodes.iter().position(|node| node.part == part);
        if !response.clicked() {
            if (response.drag_started() || response.secondary_clicked())
                && !document.selected().contains(&part)
            {
                document.select(part);
            }
        } else if modifiers.command {
            document.toggle_selected(part);
        } else if let (true, Some(from), Some(to)) =
            (modifiers.shift, place(document.selection()), place(part))
        {
            let between = self.nodes[from.min(to)..=from.max(to)].iter().map(|node| node.part);
            document.select_all(std::iter::once(document.selection()).chain(between).collect());
        } else {
            document.select(part);
        }
    }

    /// Selects the rows that a marquee on `background` spans.
    pub(crate) fn marquee_ui(&self, ui: &Ui, background: &Response, document: &mut Document) {
        let Some(marquee) = marquee_ui(ui, background, document.selected()) else { return };
        let spanned = self.rows.iter().filter(|(_, rect)| rect.y_range().intersects(marquee.rect.y_range()));
        document.select_all(marquee.kept.into_iter().chain(spanned.map(|(node, _)| node.part)).collect());
    }

    /// Shows where dragged rows would land, and carries out whatever the rows have asked for.
    pub(crate) fn finish(mut self, ui: &Ui, document: &mut Document) {
        if let Some(command) = self.drop_ui(ui, document).or(self.command.take()) {
            document.apply(command);
        }
    }
}

pub(crate) fn icon_of(part: Part, effect: &Effect) -> Icon {
    match part {
        Part::Effect => Icon::Settings2,
        Part::Emitter(_) => Icon::Sparkles,
        Part::Force(index) => match effect.forces[index].kind {
            ForceKind::Vortex(_) => Icon::Tornado,
            ForceKind::Attractor(_) => Icon::Magnet,
            ForceKind::Wind(_) => Icon::Wind,
            _ => Icon::Waves,
        },
        Part::Collider(_) => Icon::BrickWall,
        Part::Group(index) if effect.groups[index].effect.is_some() => Icon::FileSymlink,
        Part::Group(index) if effect.groups[index].path.is_some() => Icon::Spline,
        Part::Group(index) if effect.is_sub_effect(&effect.groups[index].name) => Icon::Zap,
        Part::Group(_) => Icon::Folder,
        Part::Texture(_) => Icon::Layers,
    }
}
