//! The application: the window's layout, and the routing between its parts.

mod ask;
mod background;
mod banner;
mod browsing;
mod clipboard;
mod commands;
mod files;
mod help;
mod history;
mod images;
mod input;
mod layout;
mod menu;
mod nesting;
mod path_prompt;
mod perform;
mod project;
mod prompt;
mod requests;
mod rescue;
mod tab;

use std::path::PathBuf;

use egui::{Ui, ViewportCommand};
use sparkloom_core::presets;

use ask::Purpose;
use background::Background;
use commands::CommandSearch;
use files::Closing;
use project::Project;
use prompt::Prompt;
pub use rescue::Rescue;
use tab::Tab;

use crate::action::Action;
use crate::dialog::Dialogs;
use crate::document::{Document, adjust};
use crate::gallery::{Browser, Variations};
use crate::preview::Preview;
use crate::request::{PasteTarget, Request};
use crate::screen::Screen;
use crate::settings::Settings;
use crate::task::CancelledTasks;
use crate::viewport::ViewportState;
use crate::{theme, widgets};

/// The preset that the editor opens on.
const FIRST_PRESET: &str = "fire";

/// What the editor starts with.
pub struct Options {
    /// Files and folders to open.
    pub files: Vec<PathBuf>,
    /// Where autosaves go; without it there are none.
    pub data_folder: Option<PathBuf>,
    /// The system's file dialogs.
    pub dialogs: Box<dyn Dialogs>,
    /// Holds the work of a window whose GPU failed, and takes this one's if it fails in turn.
    pub rescue: Rescue,
}

/// What fills the middle of the window.
enum Center {
    Viewport,
    Browser(Browser),
    Variations(Variations),
    /// That of the export panel.
    Sheet,
}

/// The editor. It always has at least one tab.
pub struct Editor {
    ctx: egui::Context,
    screen: Option<Screen>,
    dialogs: Box<dyn Dialogs>,
    settings: Settings,
    tabs: Vec<Tab>,
    active: usize,
    tabs_opened: u64,
    viewport_state: ViewportState,
    center: Center,
    project: Option<Project>,
    background: Background,
    rescue: Rescue,
    /// Carried out at the frame's end, once any text that was being typed has counted.
    actions: Vec<Action>,
    /// Questions that wait for an answer; the last is shown.
    prompts: Vec<Prompt>,
    closing: Option<Closing>,
    /// Where the clipboard's text is to go once the system has handed it over, and the pass in which it was asked for.
    paste_target: Option<(PasteTarget, u64)>,
    command_search: Option<CommandSearch>,
    /// Whether the curve editor stands in the timeline's place.
    shows_curves: bool,
    /// Where the library is unless the user has chosen a folder.
    data_folder: Option<PathBuf>,
    /// A passing message, and when it was given.
    status: Option<(String, f64)>,
    title: String,
    /// Last, so that it is dropped after the tabs whose work it waits for.
    _cancelled_tasks: CancelledTasks,
}

impl Editor {
    /// An editor in a window, or in a test's stand-in for one.
    pub fn new(context: &eframe::CreationContext<'_>, options: Options) -> Self {
        let ctx = &context.egui_ctx;
        theme::install(ctx);
        let mut editor = Self {
            ctx: ctx.clone(),
            screen: context.wgpu_render_state.as_ref().map(Screen::new),
            dialogs: options.dialogs,
            settings: Settings::load(context.storage),
            tabs: Vec::new(),
            active: 0,
            tabs_opened: 0,
            viewport_state: ViewportState::default(),
            center: Center::Viewport,
            project: None,
            background: Background::default(),
            rescue: options.rescue,
            actions: Vec::new(),
            prompts: Vec::new(),
            closing: None,
            paste_target: None,
            command_search: None,
            shows_curves: false,
            data_folder: options.data_folder.clone(),
            status: None,
            title: String::new(),
            _cancelled_tasks: CancelledTasks,
        };
        editor.add_tab(Document::new(
            presets::find(FIRST_PRESET).map(presets::Preset::effect).unwrap_or_default(),
        ));
        editor.take_over();
        editor.project = editor.settings.project.clone().filter(|folder| folder.is_dir()).map(Project::scan);
        if let Some(path) = &editor.settings.screenshot {
            editor.settings.screenshot =
                editor.viewport_state.load_screenshot(path).ok().map(|()| path.clone());
        }
        options.files.iter().for_each(|path| editor.open(path));
        editor.start_background(options.data_folder.as_deref());
        editor
    }

    /// The open documents, in the order of their tabs.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.tabs.iter().map(|tab| &tab.session.document)
    }

    /// The document in front.
    pub fn document(&self) -> &Document {
        &self.tab().session.document
    }

    /// The playback of the document in front.
    pub fn preview(&self) -> &Preview {
        &self.tab().session.preview
    }

    fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    fn document_mut(&mut self) -> &mut Document {
        &mut self.tab_mut().session.document
    }

    fn say(&mut self, message: impl Into<String>) {
        self.document_mut().dismiss_refusal();
        self.status = Some((message.into(), self.ctx.time()));
    }

    fn retitle(&mut self) {
        let document = self.document();
        let title =
            format!("{}{} – Sparkloom", document.title(), if document.is_unsaved() { " •" } else { "" });
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    /// This runs while the window is hidden too.
    fn logic(&mut self, ctx: &egui::Context, _frame: &mut eframe::Frame) {
        self.keep_up();
        if self.gpu_failure().is_some() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if ctx.input(|input| input.viewport().close_requested()) && self.closing != Some(Closing::Done)
        {
            self.close(Closing::Window);
            if self.closing != Some(Closing::Done) {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let serial = self.preview().serial();
        self.follow_dialog();
        self.read_input(ui);
        let effect = self.document().shared_effect();
        widgets::offer_colors(ui, &mut self.settings.recent_colors, || adjust::colors_of(&effect));
        ui.scope(|ui| {
            if !self.prompts.is_empty() {
                // What is behind a dialog keeps its look, but has no focus and shows no tooltip.
                ui.disable();
                ui.set_opacity(1.0);
            }
            self.panels_ui(ui);
        });
        self.command_search_ui(ui);
        for request in Request::take_all(ui) {
            self.carry_out(request);
            ui.request_repaint();
        }
        self.prompt_ui(ui);
        self.end_input(ui);
        self.retitle();
        self.keep_up();
        let session = &self.tab().session;
        let is_comparing = session
            .comparison
            .as_ref()
            .is_some_and(|before| before.is_shown(&session.document) && before.is_busy());
        // The side panels are drawn before the preview plays on, so they need one more frame to catch up.
        let is_moving =
            session.preview.is_busy(&session.document) || session.preview.serial() != serial || is_comparing;
        if is_moving && !matches!(self.center, Center::Browser(_) | Center::Sheet) {
            ui.request_repaint();
        }
        if self.gpu_failure().is_some() {
            // egui panics if it has anything to paint, and no device to paint it with.
            ui.graphics_mut(|graphics| *graphics = egui::layers::GraphicLayers::default());
            ui.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.save(storage);
    }

    /// The system can end a program without asking it, as at a logout or from macOS's Dock.
    fn on_exit(&mut self) {
        self.autosave_now();
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        theme::CHROME.to_normalized_gamma_f32()
    }
}
