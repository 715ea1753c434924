//! The bar above the picture.

use egui::{Align, Layout, Popup, Ui};
use lucide_icons::Icon;

use super::tools::{Route, Tool};
use super::{HandleMode, ViewportState};
use crate::action::Action;
use crate::request::Request;
use crate::settings::{Backdrop, Settings};
use crate::theme;
use crate::widgets::{self, Button, MenuItem, menu_ui, strip};

/// The least width at which all the buttons fit side by side.
const ONE_ROW: f32 = 590.0;

impl ViewportState {
    /// `zoom` is that of a 2D view. Gives an action that is the application's to carry out.
    pub(super) fn toolbar_ui(
        &mut self,
        ui: &mut Ui,
        zoom: Option<f32>,
        settings: &mut Settings,
    ) -> Option<Action> {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_narrow = ui.available_width() < ONE_ROW;
        if is_narrow {
            ui.horizontal(|ui| self.tools_ui(ui, settings));
        }
        let row = ui.horizontal(|ui| {
            if !is_narrow {
                self.tools_ui(ui, settings);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.view_buttons_ui(ui, zoom, settings)
            })
            .inner
        });
        row.inner
    }

    fn tools_ui(&mut self, ui: &mut Ui, settings: &Settings) {
        for (tool, icon, name, hint) in Tool::ALL {
            if Button::icon(icon, name).hint(hint).on(self.tool == tool).ui(ui).clicked() {
                self.tool = tool;
            }
        }
        let button = Button::icon(Icon::Route, "Move along a path").on(self.route != Route::Still).ui(ui);
        menu_ui(Popup::menu(&button), 150.0, |ui| {
            for (route, name) in Route::ALL {
                if MenuItem::new(name).ticked(route == self.route).chosen(ui) {
                    (self.route, self.route_seconds) = (route, 0.0);
                }
            }
        });
        ui.separator();
        let modes = [
            (Action::MoveHandles, HandleMode::Move),
            (Action::TurnHandles, HandleMode::Turn),
            (Action::ScaleHandles, HandleMode::Scale),
        ];
        let states = modes.map(|(action, mode)| (action, self.tool == Tool::Select && self.mode == mode));
        for (action, is_on) in states.into_iter().chain([(Action::SnapHandles, settings.snaps_handles)]) {
            if action.icon_ui(ui, Some(is_on)).is_some() {
                Request::Action(action).post(ui);
            }
        }
    }

    fn view_buttons_ui(&mut self, ui: &mut Ui, zoom: Option<f32>, settings: &mut Settings) -> Option<Action> {
        let mut action =
            Action::FillWindow.icon_ui(ui, Some(self.is_alone)).or(Action::Fit.icon_ui(ui, None));
        if let Some(zoom) = zoom {
            let zoom = format!("{:.0}%", zoom * 100.0);
            let button = Button::new(&zoom).named("True size").hint("Show at true size").quiet();
            action = action.or(button.ui(ui).clicked().then_some(Action::TrueSize));
        }
        ui.separator();
        let hint = "Overdraw: how many particles cover each pixel. 1 is blue, 4 green, 16 yellow, 64 red.";
        self.overdraw ^=
            Button::icon(Icon::Thermometer, "Overdraw").hint(hint).on(self.overdraw).ui(ui).clicked();
        let hint = "Debug view: particle boxes, velocities and bounds";
        self.debug ^= Button::icon(Icon::Bug, "Debug view").hint(hint).on(self.debug).ui(ui).clicked();
        action = action.or(Action::Handles.icon_ui(ui, Some(settings.handles)));
        action = action.or(Action::Grid.icon_ui(ui, Some(settings.grid)));
        widgets::popover_ui(&Button::icon(Icon::Image, "Background").ui(ui), 248.0, |ui| {
            let options = [
                ("Colour", "A plain colour."),
                ("Checkers", "A checkerboard, which shows transparency."),
                ("Image", "A screenshot of your game, at true size."),
            ];
            let row = strip(ui, theme::ROW);
            if let Some(index) =
                widgets::segments_ui(ui, row, "Background", &options, settings.backdrop as usize)
            {
                settings.backdrop = [Backdrop::Color, Backdrop::Checkers, Backdrop::Image][index];
            }
            match settings.backdrop {
                Backdrop::Color => widgets::picker_ui(ui, &mut settings.background),
                Backdrop::Checkers => {}
                Backdrop::Image => {
                    let row = strip(ui, theme::ROW + 2.0);
                    if Button::new("Choose a screenshot…").at(ui, row).clicked() {
                        action = Some(Action::ChooseBackdrop);
                        ui.close();
                    }
                }
            }
        });
        action
    }
}
