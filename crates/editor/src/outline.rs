//! The left panel's lists: the effect's emitters, forces, colliders, groups and textures.

use egui::{Align2, Color32, Popup, Rect, Response, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::model::{ColliderKind, Cue, Emitter, ForceKind, Rgb};
use sparkloom_core::param::{Choice, FieldPath};

use crate::action::Action;
use crate::document::{Command, Part, starters};
use crate::numbers::to_hsv;
use crate::preview::MuteSolo;
use crate::session::Session;
use crate::theme;
use crate::widgets::{
    self, Button, MenuItem, ROW_HEIGHT, cut_left, cut_right, heading_ui, list_row_ui, menu_ui, paint_icon,
    paint_text, title_case,
};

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
        Part::Group(_) => Icon::Group,
        Part::Texture(_) => Icon::Layers,
    }
}

/// An emitter's own colour, calmed and lightened enough to stand for it on a dark panel.
pub(crate) fn tint_of(emitter: &Emitter) -> Color32 {
    let [hue, saturation, value] = to_hsv(emitter.color.mean().at(0.4));
    theme::color32(Rgb::from_hsv([hue, saturation.min(0.68), value.clamp(0.6, 0.92)]))
}

/// What is the application's to carry out.
pub(crate) enum Request {
    Action(Action),
    /// Point at a field in the inspector.
    Show(FieldPath),
    /// Ask for an effect's file, and add a group that plays it.
    AddEffectFile,
}

/// Shows the lists. `wants_rename` is cleared once the selected row has begun to be renamed.
pub(crate) fn outline_ui(ui: &mut Ui, session: &mut Session, wants_rename: &mut bool) -> Option<Request> {
    let mut outline = Outline { session, wants_rename, command: None, request: None };
    ui.spacing_mut().item_spacing.y = 0.0;
    outline.row_ui(ui, Part::Effect);
    for list in Part::LISTS {
        let mut header = heading_ui(ui, &format!("{}s", title_case(list.noun())));
        let button = Button::icon(Icon::Plus, &format!("Add {}", list.noun()))
            .at(ui, cut_right(&mut header, theme::ROW));
        outline.add_ui(&button, list);
        let (top, count) = (ui.cursor().top(), list.siblings(outline.session.document.effect()));
        for part in (0..count).map(|index| list.sibling(index)) {
            let response = outline.row_ui(ui, part);
            outline.reorder_ui(ui, &response, part, top, count);
        }
    }
    if let Some(command) = outline.command {
        // Whatever is added should be seen at once, however brief it is.
        if matches!(command, Command::AddEmitter(_))
            && outline.session.preview.playing
            && outline.session.preview.plan().length().is_some()
        {
            outline.session.preview.restart();
        }
        outline.session.document.apply(command);
    }
    outline.request
}

struct Outline<'a> {
    session: &'a mut Session,
    wants_rename: &'a mut bool,
    /// Held back until the lists have been drawn, as it may shorten them.
    command: Option<Command>,
    request: Option<Request>,
}

impl Outline<'_> {
    fn add_ui(&mut self, button: &Response, list: Part) {
        let space = self.session.document.effect().space;
        let kinds: Vec<_> = match list {
            Part::Emitter(_) => {
                starters::EMITTERS.iter().map(|starter| (starter.name, starter.doc)).collect()
            }
            Part::Force(_) => {
                ForceKind::default().options().iter().map(|kind| (kind.name, kind.doc)).collect()
            }
            Part::Collider(_) => {
                ColliderKind::default().options().iter().map(|kind| (kind.name, kind.doc)).collect()
            }
            Part::Texture(_) => return self.add_texture_ui(button),
            Part::Group(_) | Part::Effect => return self.add_group_ui(button),
        };
        menu_ui(Popup::menu(button), 150.0, |ui| {
            for (kind, (name, doc)) in kinds.into_iter().enumerate() {
                if MenuItem::new(&title_case(name)).icon(Icon::Plus).hint(doc).chosen(ui) {
                    self.command = Some(match list {
                        Part::Emitter(_) => {
                            Command::AddEmitter(Box::new(starters::EMITTERS[kind].emitter(space)))
                        }
                        Part::Force(_) => Command::AddForce(Box::new(starters::force(kind, space))),
                        _ => Command::AddCollider(Box::new(starters::collider(kind, space))),
                    });
                }
            }
        });
    }

    fn add_group_ui(&mut self, button: &Response) {
        let space = self.session.document.effect().space;
        menu_ui(Popup::menu(button), 170.0, |ui| {
            for (label, hint, has_path) in [
                ("Group", "A transform and a delay that several emitters share.", false),
                (
                    "Group on a path",
                    "A group that flies along a curve, and can play another when it lands.",
                    true,
                ),
            ] {
                if MenuItem::new(label).icon(Icon::Plus).hint(hint).chosen(ui) {
                    self.command = Some(Command::AddGroup(Box::new(starters::group(has_path, space))));
                }
            }
            if MenuItem::new("Effect file…")
                .icon(Icon::FileSymlink)
                .hint("A group that plays another effect's file.")
                .chosen(ui)
            {
                self.request = Some(Request::AddEffectFile);
            }
        });
    }

    fn add_texture_ui(&mut self, button: &Response) {
        widgets::popover_ui(button, 320.0, |ui| {
            if let Some(texture) = widgets::starting_points_ui(ui) {
                self.command = Some(Command::AddTexture(Box::new(texture), None));
            }
        });
    }

    fn row_ui(&mut self, ui: &mut Ui, part: Part) -> Response {
        let effect = self.session.document.shared_effect();
        let (name, is_selected) = (part.name(&effect), self.session.document.selection() == part);
        let label = if part == Part::Effect {
            "Effect settings".to_owned()
        } else {
            format!("{} {name}", title_case(part.noun()))
        };
        let response = list_row_ui(ui, ui.scope_id().with(part), &label, is_selected);
        if response.clicked() || response.drag_started() || response.secondary_clicked() {
            self.session.document.select(part);
        }
        if part != Part::Effect {
            self.context_menu_ui(&response, part);
        }
        let mut rect = response.rect.shrink2(vec2(3.0, 2.0));
        let is_active = self.session.preview.mute_solo.is_active(part) && part.is_enabled(&effect);
        let tint =
            if let Part::Emitter(index) = part { tint_of(&effect.emitters[index]) } else { theme::MUTED };
        let opacity = if is_active { 1.0 } else { 0.35 };
        paint_icon(
            ui.painter(),
            cut_left(&mut rect, 22.0).center(),
            icon_of(part, &effect),
            14.0,
            tint.gamma_multiply(opacity),
        );

        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect).scope_id(response.id.with("inside")));
        let field = ui.scope_id().with("New name");
        if response.double_clicked() || (is_selected && std::mem::take(self.wants_rename)) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        if widgets::is_typing(&ui, field) {
            let (_, typed) = widgets::text_field_ui(&mut ui, rect, "New name", name, theme::body());
            self.command = typed.map(|name| Command::Rename(part, name)).or(self.command.take());
            return response;
        }
        if !matches!(part, Part::Effect | Part::Group(_) | Part::Texture(_)) {
            self.mute_solo_ui(&ui, &mut rect, part, is_selected || response.contains_pointer());
        }
        if let Some(finding) = self.session.finding(part) {
            let place = cut_right(&mut rect, 18.0);
            paint_icon(ui.painter(), place.center(), Icon::TriangleAlert, 13.0, theme::WARNING);
            let why =
                widgets::interact(&ui, place, &format!("Problem with {name}"), Role::Button, Sense::click());
            if why.on_hover_text(&finding.message).clicked() {
                self.session.document.select(part);
                self.request = Some(Request::Show(finding.field));
            }
        }
        let text = if part == Part::Effect { &label } else { name };
        paint_text(&ui, rect, Align2::LEFT_CENTER, text, theme::body(), theme::TEXT.gamma_multiply(opacity));
        response
    }

    /// The mute and solo buttons, which show only while they are on or near to hand.
    fn mute_solo_ui(&mut self, ui: &Ui, rect: &mut Rect, part: Part, is_near: bool) {
        let document = &self.session.document;
        let Some(id) = document.part_ids().id_of(part) else { return };
        let MuteSolo { muted, soloed, .. } = &mut self.session.preview.mute_solo;
        let eye = if muted.contains(&id) { Icon::EyeOff } else { Icon::Eye };
        let shows_all = is_near || muted.contains(&id) || soloed.contains(&id);
        let mut room = *rect;
        for (verb, icon, marked) in [("Mute", eye, muted), ("Solo", Icon::Focus, soloed)] {
            let name = format!("{verb} {}", part.name(document.effect()));
            let is_on = marked.contains(&id);
            let place = cut_right(&mut room, 20.0).expand2(vec2(1.0, 0.0));
            if Button::icon(icon, &name).on(is_on).unseen(!is_near && !is_on).at(ui, place).clicked() {
                if is_on {
                    marked.remove(&id)
                } else {
                    marked.insert(id)
                };
            }
        }
        *rect = if shows_all { room } else { *rect };
    }

    fn context_menu_ui(&mut self, response: &Response, part: Part) {
        menu_ui(Popup::context_menu(response), 200.0, |ui| {
            for action in [
                Action::Rename,
                Action::Duplicate,
                Action::Copy,
                Action::MoveUp,
                Action::MoveDown,
                Action::Delete,
            ] {
                if action.item_ui(ui, action != Action::Copy || matches!(part, Part::Emitter(_))) {
                    self.request = Some(Request::Action(action));
                }
            }
            let Part::Group(group) = part else { return };
            ui.separator();
            if MenuItem::new("Add cue")
                .icon(Icon::Flag)
                .hint("A moment in this group that a game is told of.")
                .chosen(ui)
            {
                self.add_cue(group);
            }
        });
    }

    /// Adds a cue at a group's start, and shows its name to be changed.
    fn add_cue(&mut self, group: usize) {
        let document = &mut self.session.document;
        let (index, name) = (document.effect().cues.len(), document.effect().groups[group].name.clone());
        document.edit("add cue", |draft| {
            draft.cues.push(Cue { name: name.clone(), group: Some(name), ..Cue::default() });
        });
        document.select(Part::Effect);
        self.request = Some(Request::Show(FieldPath::item("cues", index).join("name")));
    }

    /// While a row is dragged, a line shows where it will land.
    fn reorder_ui(&mut self, ui: &Ui, response: &Response, part: Part, top: f32, count: usize) {
        let is_moving = response.dragged() || response.drag_stopped();
        let Some((at, from)) = response.interact_pointer_pos().zip(part.index()).filter(|_| is_moving) else {
            return;
        };
        let gap = (((at.y - top) / ROW_HEIGHT).round().max(0.0) as usize).min(count);
        ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        let painter =
            ui.painter().clone().with_layer_id(egui::LayerId::new(egui::Order::Foreground, response.id));
        painter.hline(response.rect.x_range(), top + gap as f32 * ROW_HEIGHT, (2.0, theme::ACCENT));
        if response.drag_stopped() {
            self.command = Some(Command::Reorder(part, if gap > from { gap - 1 } else { gap }));
        }
    }
}
