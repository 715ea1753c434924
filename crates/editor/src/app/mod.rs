//! The application: the window's layout, and the routing between its parts.

mod ask;
mod background;
mod banner;
mod files;
mod help;
mod images;
mod input;
mod menu;
mod nesting;
mod path_prompt;
mod perform;
mod project;
mod prompt;
mod rescue;
mod tab;

use std::path::PathBuf;

use egui::{CentralPanel, Panel, ScrollArea, Ui, ViewportCommand};
use sparkloom_core::presets;

use ask::Purpose;
use background::Background;
use files::Closing;
use perform::Copied;
use project::Project;
use prompt::Prompt;
pub use rescue::Rescue;
use tab::Tab;

use crate::action::Action;
use crate::dialog::Dialogs;
use crate::document::{Command, Document};
use crate::gallery::{Browser, Choice, Variations};
use crate::inspector::PathWanted;
use crate::outline::Request;
use crate::preview::Preview;
use crate::screen::Screen;
use crate::session::Session;
use crate::settings::Settings;
use crate::task::CancelledTasks;
use crate::viewport::ViewportState;
use crate::{meter, outline, theme, timeline};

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
    Presets(Browser),
    Variations(Variations),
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
    copied: Option<Copied>,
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
            copied: None,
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

    fn panels_ui(&mut self, ui: &mut Ui) {
        let size = ui.available_size();
        Panel::top("menu").frame(theme::panel(theme::CHROME, 6, 5)).show(ui, |ui| self.top_bar_ui(ui));
        Panel::bottom("status").frame(theme::panel(theme::CHROME, 12, 2)).show(ui, |ui| self.status_ui(ui));
        let panel = Panel::bottom("timeline")
            .resizable(true)
            .default_size(176.0)
            .size_range(34.0..=(size.y * 0.5).max(34.0));
        panel.frame(theme::panel(theme::PANEL, 0, 0)).show(ui, |ui| {
            let tab = &mut self.tabs[self.active];
            self.actions
                .extend(ui.push_id(tab.session.id, |ui| timeline::timeline_ui(ui, &mut tab.session)).inner);
        });
        let panel = Panel::left("outline").default_size(224.0).size_range(200.0..=(size.x * 0.25).max(200.0));
        panel.frame(theme::panel(theme::PANEL, 0, 0)).show(ui, |ui| self.left_ui(ui));
        let panel =
            Panel::right("inspector").default_size(408.0).size_range(360.0..=(size.x * 0.4).max(360.0));
        panel.frame(theme::panel(theme::PANEL, 0, 0)).show(ui, |ui| {
            let tab = &mut self.tabs[self.active];
            if tab.export.is_open {
                if let Some(wanted) = tab.export.ui(ui, &mut tab.session, self.screen.as_ref()) {
                    self.ask_for_path(Purpose::Export(wanted));
                }
            } else if let Some(request) = tab.inspector.ui(ui, &mut tab.session) {
                self.carry_out(request);
            }
        });
        CentralPanel::no_frame().frame(theme::panel(theme::CHROME, 0, 0)).show(ui, |ui| self.center_ui(ui));
    }

    fn left_ui(&mut self, ui: &mut Ui) {
        Panel::bottom("cost").frame(theme::panel(theme::PANEL, 4, 4)).show(ui, |ui| {
            let preview = &mut self.tabs[self.active].session.preview;
            if meter::meter_ui(ui, &preview.cost, &mut self.settings) {
                meter::backend_ui(ui, preview.fallbacks().unwrap_or_default(), &mut self.settings.on_gpu);
            }
            if let Some(screen) = &self.screen {
                preview.set_limit(screen.limit.work);
                preview.use_gpu(self.settings.on_gpu.then_some(&screen.gpu));
            }
        });
        self.project_ui(ui);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).content_margin(6).show(ui, |ui| {
            let tab = &mut self.tabs[self.active];
            let outline = ui.push_id(tab.session.id, |ui| {
                outline::outline_ui(ui, &mut tab.session, &mut tab.wants_rename)
            });
            match outline.inner {
                Some(Request::Action(action)) => self.actions.push(action),
                Some(Request::Show(field)) => {
                    tab.inspector.form.point_at(field);
                    tab.export.is_open = false;
                }
                Some(Request::AddEffectFile) => {
                    self.ask_for_path(Purpose::Inspector(PathWanted::Effect(None)));
                }
                None => {}
            }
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
                self.actions.extend(self.viewport_state.ui(
                    ui,
                    &mut tab.session,
                    &mut tab.view,
                    &mut self.settings,
                    screen,
                    bake_ui,
                ));
                None
            }
            Center::Presets(browser) => browser.ui(ui, screen),
            Center::Variations(variations) => {
                variations.ui(ui, &mut tab.session, self.settings.background, screen).then_some(Choice::Close)
            }
        };
        match choice {
            Some(Choice::Open(effect)) => self.add_tab(Document::new(effect)),
            Some(Choice::Add(effect)) => self.document_mut().apply(Command::Merge(Box::new(effect))),
            Some(Choice::Close) => {}
            None => return,
        }
        self.center = Center::Viewport;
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
        self.read_input(ui);
        ui.scope(|ui| {
            if !self.prompts.is_empty() {
                // What is behind a dialog keeps its look, but has no focus and shows no tooltip.
                ui.disable();
                ui.set_opacity(1.0);
            }
            self.panels_ui(ui);
        });
        self.prompt_ui(ui);
        self.end_input(ui);
        self.retitle();
        self.keep_up();
        let tab = self.tab();
        // The side panels are drawn before the preview plays on, so they need one more frame to catch up.
        let is_moving =
            tab.session.preview.is_busy(&tab.session.document) || tab.session.preview.serial() != serial;
        if is_moving && !matches!(self.center, Center::Presets(_)) {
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

    /// The system can end a program without asking it, as at a logout or macOS's own Quit.
    fn on_exit(&mut self) {
        self.autosave_now();
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        theme::CHROME.to_normalized_gamma_f32()
    }
}
