//! A user at the editor: finds widgets by their accessible names, and uses mouse and keyboard on them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use eframe::egui_wgpu::RenderState;
use egui::accesskit::Toggled;
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Vec2, ViewportCommand, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use sparkloom_core::model::Emitter;
use sparkloom_core::{Effect, Particle};
use sparkloom_editor::testing::{Dialogs, Document, Editor, Options, PathRequest, Picked, Rescue};
use tempfile::TempDir;

/// The seconds that each step stands for.
pub(crate) const STEP: f32 = 1.0 / 60.0;
/// So tall that the inspector rarely has to scroll.
const TALL: Vec2 = vec2(1280.0, 1900.0);

/// One steady emitter, with nothing random but its angle.
pub(crate) const DOTS: &str = r#"{ "version": 1, "emitters": [
    { "name": "dots", "emission": { "rate": 20 }, "angle": [60, 120], "speed": 100, "size": 10 }
] }"#;

/// An effect of these emitters, and whatever follows them, as JSON.
pub(crate) fn effect_of(emitters: &str, rest: &str) -> String {
    format!(r#"{{ "version": 1, "emitters": [{emitters}], {rest} }}"#)
}

/// Dialogs that give the answers that they have been handed; with none, there is no dialog.
#[derive(Clone, Default)]
struct Script {
    /// `None` leaves a dialog open.
    answers: Rc<RefCell<VecDeque<Option<Picked>>>>,
    open: Rc<RefCell<Option<Sender<Picked>>>>,
}

impl Dialogs for Script {
    fn open(&mut self, _: &PathRequest, answer: Sender<Picked>) {
        match self.answers.borrow_mut().pop_front().unwrap_or(Some(Picked::NoDialog)) {
            Some(picked) => answer.send(picked).unwrap(),
            None => *self.open.borrow_mut() = Some(answer),
        }
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(crate) struct User {
    pub(crate) harness: Harness<'static, Editor>,
    /// The user's own files are here, and the editor's in `data` under it.
    pub(crate) home: Rc<TempDir>,
    pub(crate) rescue: Rescue,
    pub(crate) clipboard: String,
    /// What the system's browser has been asked to show.
    pub(crate) opened_urls: Vec<String>,
    script: Script,
    gpu: Option<RenderState>,
}

impl User {
    /// The editor as it opens with no file.
    pub(crate) fn new() -> Self {
        Self::start(
            Rc::new(tempfile::tempdir().unwrap()),
            &[],
            Harness::builder().with_size(TALL),
            Rescue::default(),
        )
    }

    /// The editor on `effect.json`, paused at half a second.
    pub(crate) fn editing(json: &str) -> Self {
        Self::editing_in(json, Harness::builder().with_size(TALL))
    }

    /// The same in a small window, drawn by the GPU.
    pub(crate) fn seeing(json: &str) -> Self {
        Self::editing_in(
            json,
            Harness::builder().with_size(vec2(1280.0, 720.0)).with_render_cursor(false).wgpu(),
        )
    }

    pub(crate) fn editing_in(json: &str, builder: HarnessBuilder<Editor>) -> Self {
        let home = Rc::new(tempfile::tempdir().unwrap());
        std::fs::write(home.path().join("effect.json"), json).unwrap();
        let mut user = Self::start(home, &["effect.json"], builder, Rescue::default());
        user.enter("Frame", "30");
        user
    }

    /// Another window of the same user's.
    pub(crate) fn window(home: &Rc<TempDir>, files: &[&str]) -> Self {
        Self::start(Rc::clone(home), files, Harness::builder().with_size(TALL), Rescue::default())
    }

    /// Another window beside this one, which shares its clipboard.
    pub(crate) fn other_window(&self, files: &[&str]) -> Self {
        Self { clipboard: self.clipboard.clone(), ..Self::window(&self.home, files) }
    }

    /// The window that follows one whose GPU has failed.
    pub(crate) fn reopened(home: &Rc<TempDir>, rescue: Rescue) -> Self {
        Self::start(Rc::clone(home), &[], Harness::builder().with_size(TALL), rescue)
    }

    /// Drops the editor without closing it, which is what a crash comes to: only the locks go.
    pub(crate) fn crash(self) -> Rc<TempDir> {
        self.home
    }

    pub(crate) fn start(
        home: Rc<TempDir>,
        files: &[&str],
        builder: HarnessBuilder<Editor>,
        rescue: Rescue,
    ) -> Self {
        let script = Script::default();
        let options = Options {
            files: files.iter().map(|file| home.path().join(file)).collect(),
            data_folder: Some(home.path().join("data")),
            dialogs: Box::new(script.clone()),
            rescue: rescue.clone(),
        };
        // The real window falls back on the system's fonts for other scripts.
        let builder = builder.with_step_dt(STEP).allow_missing_glyphs();
        let mut gpu = None;
        let harness = builder.build_eframe(|context| {
            gpu.clone_from(&context.wgpu_render_state);
            Editor::new(context, options)
        });
        Self { harness, home, rescue, clipboard: String::new(), opened_urls: Vec::new(), script, gpu }
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        std::fs::write(self.file(name), bytes).unwrap();
    }

    /// Writes a square PNG of one colour.
    pub(crate) fn write_image(&self, name: &str, side: u32, [r, g, b]: [u8; 3]) {
        std::fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        image::RgbaImage::from_pixel(side, side, image::Rgba([r, g, b, 255])).save(self.file(name)).unwrap();
    }

    /// Has the next system dialog answer with this file, or be cancelled.
    pub(crate) fn will_pick(&self, name: Option<&str>) {
        let picked = name.map_or(Picked::Cancelled, |name| Picked::Path(self.file(name)));
        self.script.answers.borrow_mut().push_back(Some(picked));
    }

    /// Has the next system dialog stay open until [`Self::pick`].
    pub(crate) fn will_linger(&self) {
        self.script.answers.borrow_mut().push_back(None);
    }

    pub(crate) fn pick(&mut self, name: &str) -> &mut Self {
        _ = self.script.open.take().unwrap().send(Picked::Path(self.file(name)));
        self.settle()
    }

    /// Whether the next system dialog has an answer waiting.
    pub(crate) fn has_pick(&self) -> bool {
        !self.script.answers.borrow().is_empty()
    }

    pub(crate) fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub(crate) fn document(&self) -> &Document {
        self.editor().document()
    }

    pub(crate) fn effect(&self) -> &Effect {
        self.document().effect()
    }

    pub(crate) fn emitter(&self, index: usize) -> &Emitter {
        &self.effect().emitters[index]
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.effect().emitters.iter().map(|emitter| emitter.name.as_str()).collect()
    }

    pub(crate) fn titles(&self) -> Vec<String> {
        self.editor().documents().map(Document::title).collect()
    }

    pub(crate) fn time(&self) -> f64 {
        self.editor().preview().time()
    }

    pub(crate) fn particles(&self) -> Vec<Particle> {
        self.editor().preview().player().particles().collect()
    }

    /// How many quads the viewport is given to draw.
    pub(crate) fn quads(&self) -> usize {
        let mut list = sparkloom_core::DrawList::default();
        self.editor().preview().draw(&mut list);
        list.instances().len()
    }

    /// Runs frames, and between them does what the system does with the clipboard.
    pub(crate) fn steps(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            let output = self.harness.output();
            for command in &output.platform_output.commands {
                match command {
                    OutputCommand::CopyText(text) => self.clipboard.clone_from(text),
                    OutputCommand::OpenUrl(link) => self.opened_urls.push(link.url.clone()),
                    _ => {}
                }
            }
            let mut commands = output.viewport_output.values().flat_map(|viewport| &viewport.commands);
            if commands.any(|command| *command == ViewportCommand::RequestPaste) {
                self.harness.input_mut().events.push(Event::Paste(self.clipboard.clone()));
            }
        }
    }

    /// A real window submits its uploads and waits for the GPU as it shows each frame. The harness does neither, so in
    /// a long run they would pile up without end.
    pub(crate) fn wait_for_gpu(&self) {
        if let Some(RenderState { queue, device, .. }) = &self.gpu {
            queue.submit([]);
            device.poll(eframe::wgpu::PollType::wait_indefinitely()).unwrap();
        }
    }

    /// As Ctrl+C.
    pub(crate) fn copy(&mut self) -> &mut Self {
        self.send(Event::Copy).settle()
    }

    /// As Ctrl+V.
    pub(crate) fn paste(&mut self) -> &mut Self {
        self.send(Event::Paste(self.clipboard.clone())).settle()
    }

    /// Does something with keys such as Shift held down.
    pub(crate) fn holding(
        &mut self,
        modifiers: Modifiers,
        act: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        act(self.send(Event::ModifiersChanged(modifiers))).send(Event::ModifiersChanged(Modifiers::NONE))
    }

    /// Selects these rows, and no others.
    #[track_caller]
    pub(crate) fn select(&mut self, rows: &[&str]) -> &mut Self {
        self.click(rows[0])
            .holding(Modifiers::COMMAND, |user| rows[1..].iter().fold(user, |user, row| user.click(row)))
    }

    /// The rows of the list that are selected.
    pub(crate) fn selected(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let names =
            nodes.filter(|node| node.toggled() == Some(Toggled::True)).filter_map(|node| node.label());
        names
            .filter_map(|name| {
                Some(name.strip_prefix("Emitter ").or(name.strip_prefix("Group "))?.to_owned())
            })
            .collect()
    }

    /// The text that a widget shows.
    #[track_caller]
    pub(crate) fn value(&self, name: &str) -> String {
        self.node(name).accesskit_node().value().unwrap_or_default()
    }

    /// Lets frames go by until something has come about. The bound only keeps a failure from hanging.
    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..2000 {
            if is_done(self) {
                return self.steps(2);
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.steps(1);
        }
        panic!("it never came about");
    }

    /// Whether any widget's name or text has this in it.
    pub(crate) fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether any widget has just this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    /// The topmost widget of this name.
    #[track_caller]
    pub(crate) fn node<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness.query_all_by_label(name).last().unwrap_or_else(|| {
            let names: Vec<_> = self
                .harness
                .root()
                .children_recursive()
                .filter_map(|node| node.accesskit_node().label())
                .collect();
            panic!("nothing is named {name:?} among {names:?}")
        })
    }

    #[track_caller]
    pub(crate) fn rect(&self, name: &str) -> Rect {
        self.node(name).rect()
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) -> &mut Self {
        self.click_at(self.rect(name).center(), PointerButton::Primary)
    }

    #[track_caller]
    pub(crate) fn right_click(&mut self, name: &str) -> &mut Self {
        self.click_at(self.rect(name).center(), PointerButton::Secondary)
    }

    pub(crate) fn click_at(&mut self, at: Pos2, button: PointerButton) -> &mut Self {
        self.hover(at).button(at, button, true).button(at, button, false).settle()
    }

    pub(crate) fn double_click_at(&mut self, at: Pos2) -> &mut Self {
        self.steps(40);
        self.click_at(at, PointerButton::Primary).click_at(at, PointerButton::Primary)
    }

    pub(crate) fn hover(&mut self, at: Pos2) -> &mut Self {
        self.send(Event::PointerMoved(at))
    }

    pub(crate) fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE })
    }

    #[track_caller]
    pub(crate) fn drag(&mut self, name: &str, by: Vec2) -> &mut Self {
        let from = self.rect(name).center();
        self.drag_between(from, from + by)
    }

    pub(crate) fn drag_between(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hold(from, to).button(to, PointerButton::Primary, false).settle()
    }

    /// Presses and moves in several steps, and does not let go.
    pub(crate) fn hold(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hover(from).button(from, PointerButton::Primary, true);
        [0.4, 0.7, 1.0].into_iter().fold(self, |user, share| user.hover(from.lerp(to, share)))
    }

    /// Clicks a field, types over what it holds, and presses Enter.
    #[track_caller]
    pub(crate) fn enter(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name).command(Key::A).type_in(text).press(Key::Enter)
    }

    pub(crate) fn type_in(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.to_owned()))
    }

    /// Opens a menu and chooses from it.
    #[track_caller]
    pub(crate) fn choose(&mut self, menu: &str, item: &str) -> &mut Self {
        self.click(menu).click(item)
    }

    pub(crate) fn press(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub(crate) fn command(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::COMMAND, key)
    }

    pub(crate) fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.harness.input_mut().events.extend([event(true), event(false)]);
        self.settle().settle()
    }

    pub(crate) fn undo(&mut self) -> &mut Self {
        self.command(Key::Z)
    }

    pub(crate) fn drop_file(&mut self, name: &str) -> &mut Self {
        let file = Arc::new(Dropped(self.file(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.settle().settle()
    }

    pub(crate) fn send(&mut self, event: Event) -> &mut Self {
        self.harness.input_mut().events.push(event);
        self.steps(1);
        self
    }

    pub(crate) fn settle(&mut self) -> &mut Self {
        self.steps(2);
        self.harness.check_accessibility();
        self.assert_no_two_widgets_share_an_id();
        self
    }

    fn names_near(&self, at: Pos2) -> Vec<String> {
        let placed = self
            .harness
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().bounding_box().is_some());
        placed
            .filter(|node| node.rect().expand(60.0).contains(at))
            .filter_map(|node| node.accesskit_node().label())
            .collect()
    }

    /// Such widgets answer to each other's clicks. egui says so only by painting a message.
    fn assert_no_two_widgets_share_an_id(&self) {
        for clipped in &self.harness.output().shapes {
            if let egui::Shape::Text(text) = &clipped.shape {
                let message = text.galley.text();
                assert!(
                    !message.contains("use of widget ID"),
                    "{message} near {:?}",
                    self.names_near(text.pos)
                );
            }
        }
    }
}
