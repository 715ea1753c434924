//! The window's panels.

use egui::{CentralPanel, Panel, ScrollArea, Ui, vec2};

use super::{Action, Center, Editor, Purpose};
use crate::gallery::Choice;
use crate::session::Session;
use crate::widgets::{self, Button, cut_right, strip};
use crate::{meter, outline, theme, timeline};

impl Editor {
    pub(super) fn panels_ui(&mut self, ui: &mut Ui) {
        if let Some(screen) = &self.screen {
            let preview = &mut self.tabs[self.active].session.preview;
            preview.set_limit(screen.limit.work);
            preview.use_gpu(self.settings.on_gpu.then_some(&screen.gpu));
        }
        if !self.viewport_state.is_alone {
            self.side_panels_ui(ui);
        }
        CentralPanel::no_frame().frame(theme::panel(theme::CHROME, 0, 0)).show(ui, |ui| self.center_ui(ui));
    }

    fn side_panels_ui(&mut self, ui: &mut Ui) {
        let (size, frame) = (ui.available_size(), theme::panel(theme::PANEL, 0, 0));
        Panel::top("menu").frame(theme::panel(theme::CHROME, 6, 5)).show(ui, |ui| self.top_bar_ui(ui));
        Panel::bottom("status").frame(theme::panel(theme::CHROME, 12, 2)).show(ui, |ui| self.status_ui(ui));
        let panel =
            Panel::right("inspector").default_size(408.0).size_range(360.0..=(size.x * 0.4).max(360.0));
        panel.frame(frame).show(ui, |ui| {
            let tab = &mut self.tabs[self.active];
            if !tab.export.is_open {
                tab.inspector.ui(ui, &mut tab.session);
            } else if let Some(wanted) = tab.export.ui(ui, &mut tab.session, self.screen.as_ref()) {
                self.ask_for_path(Purpose::Export(wanted));
            }
        });
        // Each keeps a height of its own, as curves want more.
        let (id, share) = if self.shows_curves { ("curves", 0.42) } else { ("lanes", 0.29) };
        let panel = Panel::bottom(id)
            .resizable(true)
            .default_size((size.y * share).round())
            .size_range(34.0..=(size.y * 0.65).max(34.0));
        panel.frame(frame).show(ui, |ui| ui.push_id(self.tab().session.id, |ui| self.bottom_ui(ui)));
        let panel = Panel::left("outline").default_size(224.0).size_range(200.0..=(size.x * 0.25).max(200.0));
        panel.frame(frame).show(ui, |ui| self.left_ui(ui));
    }

    fn bottom_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (tab, mut bar) = (&mut self.tabs[self.active], strip(ui, 34.0).shrink2(vec2(6.0, 4.0)));
        let options = [
            ("Timeline", "When each part plays."),
            ("Curves", "The selected parts' curves, on a large graph (C)."),
        ];
        if widgets::segments_ui(ui, cut_right(&mut bar, 140.0), "Below", &options, self.shows_curves.into())
            .is_some()
        {
            self.actions.push(Action::Curves);
        }
        let (is_on, name) = if self.shows_curves {
            (self.settings.snaps_keys, "Snap to the graph's grid")
        } else {
            (self.settings.snaps_times, "Snap to frames and bars")
        };
        let hint = widgets::with_command_key(ui, &format!("{name}. Holding Ctrl does the opposite"));
        let snap = Button::icon(Action::SnapTimes.icon(), name)
            .hint(&hint)
            .on(is_on)
            .at(ui, cut_right(&mut bar, theme::ROW + 2.0));
        self.actions.extend(snap.clicked().then_some(Action::SnapTimes));
        self.actions.extend(timeline::transport_ui(ui, bar, &mut tab.session.preview));
        let snaps = is_on != ui.input(|input| input.modifiers.command);
        if self.shows_curves {
            tab.curves.ui(ui, &mut tab.session, snaps);
        } else {
            timeline::timeline_ui(ui, &mut tab.session, snaps);
        }
    }

    fn left_ui(&mut self, ui: &mut Ui) {
        if self.settings.cost {
            let preview = &mut self.tabs[self.active].session.preview;
            Panel::bottom("cost")
                .frame(theme::panel(theme::PANEL, 4, 4))
                .show(ui, |ui| meter::meter_ui(ui, preview, &mut self.settings));
        }
        self.project_ui(ui);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).content_margin(6).show(ui, |ui| {
            let tab = &mut self.tabs[self.active];
            ui.push_id(tab.session.id, |ui| {
                outline::outline_ui(ui, &mut tab.session, std::mem::take(&mut tab.wants_rename));
            });
        });
    }

    fn center_ui(&mut self, ui: &mut Ui) {
        self.banner_ui(ui);
        let (tab, screen) = (&mut self.tabs[self.active], self.screen.as_ref());
        let choice = match &mut self.center {
            Center::Viewport => {
                let background = self.settings.background;
                let bake_ui = |ui: &mut Ui, projector, session: &mut Session| {
                    tab.export.overlay_ui(ui, projector, session, background, screen);
                };
                let (session, view) = (&mut tab.session, &mut tab.view);
                self.actions.extend(self.viewport_state.ui(
                    ui,
                    session,
                    view,
                    &mut self.settings,
                    screen,
                    bake_ui,
                ));
                None
            }
            Center::Sheet => (!tab.export.is_open || tab.export.sheet_ui(ui)).then_some(Choice::Close),
            Center::Browser(browser) => browser.ui(ui, screen),
            Center::Variations(variations) => {
                variations.ui(ui, &mut tab.session, self.settings.background, screen).then_some(Choice::Close)
            }
        };
        if let Some(choice) = choice {
            self.take_choice(choice);
        }
    }
}
