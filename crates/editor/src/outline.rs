//! The left panel: the effect's tree, under headings whose buttons add to it.

use egui::{Align2, Popup, Response, Role, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::action::Action;
use crate::document::additions::{Addition, additions};
use crate::document::{Command, Part};
use crate::request::{PathWanted, Request};
use crate::session::Session;
use crate::theme;
use crate::tree::{self, TreeUi};
use crate::widgets::{
    self, Button, MenuItem, ROW_HEIGHT, cut_left, cut_right, heading_ui, list_row_ui, menu_ui, paint_icon,
    paint_text, strip, title_case,
};

/// Shows the panel. `wants_rename` begins to rename the selected row.
pub(crate) fn outline_ui(ui: &mut Ui, session: &mut Session, wants_rename: bool) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let background = widgets::interact(ui, ui.clip_rect().shrink(3.0), "Parts", Role::Canvas, Sense::DRAG);
    let mut tree = TreeUi::new(session);
    tree.wants_rename = wants_rename;
    effect_row_ui(ui, session);
    for list in [Part::Emitter(0), Part::Force(0), Part::Collider(0), Part::Texture(0)] {
        let mut header = heading_ui(ui, &format!("{}s", title_case(list.noun())));
        let groups = (list == Part::Emitter(0)).then_some((Part::Group(0), Icon::FolderPlus));
        for (added, icon) in std::iter::once((list, Icon::Plus)).chain(groups) {
            let button = Button::icon(icon, &format!("Add {}", added.noun()))
                .at(ui, cut_right(&mut header, theme::ROW));
            tree.command = add_ui(&button, added, session).or(tree.command.take());
        }
        for node in tree.nodes().into_iter().filter(|node| node.list == list) {
            let label =
                format!("{} {}", title_case(node.part.noun()), node.part.name(session.document.effect()));
            let rect = strip(ui, ROW_HEIGHT);
            tree.row_ui(ui, rect, (node, &label), false, session);
        }
    }
    tree.marquee_ui(ui, &background, &mut session.document);
    if matches!(tree.command, Some(Command::AddEmitter(..))) {
        session.preview.show_addition();
    }
    tree.finish(ui, &mut session.document);
}

fn effect_row_ui(ui: &mut Ui, session: &mut Session) {
    const LABEL: &str = "Effect settings";
    let (rect, is_selected) = (strip(ui, ROW_HEIGHT), session.document.selection() == Part::Effect);
    if list_row_ui(ui, rect, ui.scope_id().with(LABEL), LABEL, is_selected).clicked() {
        session.document.select(Part::Effect);
    }
    let mut rect = rect.shrink2(vec2(3.0, 2.0));
    paint_icon(ui.painter(), cut_left(&mut rect, 22.0).center(), Icon::Settings2, 14.0, theme::MUTED);
    tree::finding_ui(ui, &mut rect, Part::Effect, session);
    paint_text(ui, rect, Align2::LEFT_CENTER, LABEL, theme::body(), theme::TEXT);
}

/// The menu of what can be added to a list.
fn add_ui(button: &Response, list: Part, session: &Session) -> Option<Command> {
    let mut chosen = None;
    if list == Part::Texture(0) {
        widgets::popover_ui(button, 320.0, |ui| {
            chosen = widgets::starting_points_ui(ui)
                .map(|texture| Command::AddTexture(Box::new(texture), Vec::new()));
        });
        return chosen;
    }
    menu_ui(Popup::menu(button), 170.0, |ui| {
        for Addition { name, doc, command } in additions(list, session.document.effect().space) {
            if MenuItem::new(&title_case(name)).icon(Icon::Plus).hint(doc).chosen(ui) {
                chosen = Some(command);
            }
        }
        let (label, icon, hint, request) = match list {
            Part::Emitter(_) => (
                "From the library…",
                Icon::LibraryBig,
                "An emitter that you have saved.",
                Request::Action(Action::Library),
            ),
            Part::Group(_) => (
                "Effect file…",
                Icon::FileSymlink,
                "A group that plays another effect's file.",
                Request::Path(PathWanted::Effect(None)),
            ),
            _ => return,
        };
        ui.separator();
        if MenuItem::new(label).icon(icon).hint(hint).chosen(ui) {
            request.post(ui);
        }
    });
    chosen
}
