//! The centre of the window: the playing effect, with its handles and tools.

mod comparison;
mod fields;
mod frames;
mod gizmo;
mod handles;
mod note;
mod overlay;
mod paths;
mod shapes;
mod spacing;
mod toolbar;
mod tools;
mod transform;
mod view;

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use egui::{CursorIcon, Painter, Panel, Rect, Response, Role, Sense, Ui};
use sparkloom_core::model::{Emitter, Space};
use sparkloom_core::{Bounds, Camera, DrawList, Image, Problem};
use sparkloom_render::Scene;

use handles::Handles;
use tools::Route;
pub(crate) use tools::Tool;
pub(crate) use transform::HandleMode;
pub(crate) use view::{Projector, View};

use crate::action::Action;
use crate::preview::{self, Phase, Preview, Progress};
use crate::screen::{self, Screen, Surface};
use crate::session::Session;
use crate::settings::{Backdrop, Settings};
use crate::{theme, widgets};

/// For this many frames of a seek the old picture stays; after that the seek itself is shown.
const STALE_PICTURE_FRAMES: u32 = 8;

/// In points.
const CHECKER_SIDE: f32 = 16.0;
/// A pixel for each square, enough for any screen.
static CHECKERS: LazyLock<Arc<Image>> = LazyLock::new(|| {
    const SIDE: u32 = 512;
    let square =
        |index: u32| theme::CHECKERS[usize::from((index / SIDE + index).is_multiple_of(2))].to_array();
    Arc::new(
        Image::new(SIDE, SIDE, (0..SIDE * SIDE).flat_map(square).collect()).expect("it is within the limits"),
    )
});

/// The viewport's own state, which all tabs share.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(crate) struct ViewportState {
    pub(crate) tool: Tool,
    pub(crate) mode: HandleMode,
    /// Whether it fills the window.
    pub(crate) is_alone: bool,
    /// Whether a drag on it selects by a box.
    is_boxing: bool,
    route: Route,
    route_seconds: f64,
    pub(crate) debug: bool,
    pub(crate) overdraw: bool,
    /// The user's screenshot.
    screenshot: Option<Arc<Image>>,
    surface: Option<Surface>,
    list: DrawList,
    bounds: Option<Bounds>,
    /// What the surface shows: the session and whether that is its snapshot, the preview's serial, and the scene.
    drawn: Option<((u64, bool), u64, Scene)>,
    failure: Option<String>,
    /// The emitter for whose sake that picture is coarser than it should be.
    overdrawn: Option<usize>,
}

impl ViewportState {
    pub(crate) fn load_screenshot(&mut self, path: &Path) -> Result<(), Problem> {
        self.screenshot = Some(Arc::new(Image::load(path)?));
        Ok(())
    }

    /// What the mouse does here, for the status line.
    pub(crate) fn hint(&self, space: Space) -> &'static str {
        match self.tool {
            Tool::Select if space == Space::Flat => {
                "Drag to pan, scroll to zoom. Space plays. Ctrl+K finds any command."
            }
            Tool::Select => "Drag to orbit, Shift-drag to pan, scroll to zoom. Ctrl+K finds any command.",
            tool => Tool::ALL[tool as usize].3,
        }
    }

    /// Plays the session on and shows it, with `overlay_ui` between the picture and the handles. Gives an
    /// action that is the application's to carry out.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        view: &mut View,
        settings: &mut Settings,
        screen: Option<&Screen>,
        overlay_ui: impl FnOnce(&mut Ui, Projector, &mut Session),
    ) -> Option<Action> {
        let zoom = (session.document.effect().space == Space::Flat).then_some(view.zoom);
        let toolbar = Panel::top("toolbar").frame(theme::panel(theme::PANEL, 6, 4));
        let action = toolbar.show(ui, |ui| self.toolbar_ui(ui, zoom, settings)).inner;
        let rect = ui.available_rect_before_wrap();
        if rect.size().min_elem() < 1.0 {
            return action;
        }
        let (painter, pixels, space) =
            (ui.painter_at(rect), screen::pixels(ui, rect), session.document.effect().space);
        // Its rim is left to the panels' edges, which are dragged to resize them.
        let response =
            widgets::interact(ui, rect.shrink(3.0), "Viewport", Role::Canvas, Sense::click_and_drag());
        if view.fitted != Some(space) {
            session.preview.update(&session.document, 0.0);
            view.fit(space, preview::extent(session.preview.plan()), pixels);
        }
        // Ctrl makes a drag a marquee, for as long as that drag lasts.
        if !response.dragged() {
            self.is_boxing = self.tool == Tool::Select && ui.input(|input| input.modifiers.command);
        }
        view.steer(
            ui,
            &response,
            view.projector(space, rect, pixels),
            self.tool != Tool::Brush && !self.is_boxing,
        );
        let projector = view.projector(space, rect, pixels);
        let elapsed = widgets::elapsed(ui);
        let began = Instant::now();
        self.travel(&mut session.preview, projector, space, elapsed);
        session.preview.cost.add(Phase::Input, began.elapsed());
        session.preview.update(&session.document, elapsed);

        let before = session.comparison.as_mut().filter(|before| before.is_shown(&session.document));
        let shows_before = before.is_some();
        let shown = match before {
            Some(before) => before.follow(&session.preview),
            None => &mut session.preview,
        };
        let mut scene = Scene::new(shown.plan().effect(), pixels, projector.camera);
        (scene.ground, scene.overdraw) = (settings.grid, self.overdraw);
        let distorts = shown.plan().effect().emitters.iter().any(Emitter::distorts);
        self.set_backdrop(&mut scene, &painter, projector, settings, distorts);
        let is_bare = scene.backdrop.is_none();
        self.draw((session.id, shows_before), shown, scene, screen);
        self.surface.iter().for_each(|surface| surface.paint(ui, rect, 0));
        session.watch_for_strays(projector.camera, rect.aspect_ratio());

        match projector.camera {
            Camera::Flat(_) if settings.grid => overlay::paint_grid(&painter, projector),
            Camera::Flat(_) => {}
            _ => overlay::paint_compass(&painter, projector),
        }
        let is_eyedropping = widgets::is_eyedropping(ui);
        if !is_eyedropping {
            overlay_ui(ui, projector, session);
        }
        if !shows_before && !is_eyedropping {
            if self.debug {
                overlay::paint_debug(&painter, projector, &session.preview, self.bounds);
            }
            if settings.handles && self.tool == Tool::Select {
                let snaps = settings.snaps_handles != ui.input(|input| input.modifiers.command);
                Handles { projector, mode: self.mode, snaps, marquee: self.is_boxing.then_some(&response) }
                    .ui(ui, &painter, session);
            }
        }
        if session.comparison.is_some() {
            comparison::comparison_ui(ui, rect, shows_before);
        }
        if is_eyedropping {
            self.eyedropper_ui(&response, rect);
        }
        let began = Instant::now();
        self.tool.apply(ui, &painter, &response, projector, &mut session.preview);
        let is_typical =
            session.preview.playing && !matches!(session.preview.progress(), Progress::Seeking(_));
        session.preview.cost.add(Phase::Input, began.elapsed());
        session.preview.cost.end_frame(is_typical);
        let note = || match () {
            () if is_eyedropping => Some("Click the picture to take its colour".to_owned()),
            () if shows_before => None,
            () => note::note(session, self.overdrawn, is_bare),
        };
        if let Some(note) = self.failure.clone().or_else(note) {
            overlay::note_ui(
                ui,
                rect.with_min_y(rect.top() + if session.comparison.is_some() { 36.0 } else { 0.0 }),
                &note,
            );
        }
        action
    }

    /// Gives the colour of the pixel that is clicked to the picker that waits for it.
    fn eyedropper_ui(&self, response: &Response, picture: Rect) {
        let clicked = response
            .clone()
            .on_hover_cursor(CursorIcon::Crosshair)
            .interact_pointer_pos()
            .filter(|_| response.clicked());
        if let Some(color) =
            clicked.and_then(|at| self.surface.as_ref()?.color_at((at - picture.min) / picture.size()))
        {
            widgets::drop_color(&response.ctx, color);
        }
    }

    /// Moves the effect along its route, unless the mouse leads it.
    fn travel(&mut self, preview: &mut Preview, projector: Projector, space: Space, elapsed: f64) {
        if self.tool == Tool::Follow {
            return;
        }
        self.route_seconds += if preview.playing { elapsed * preview.speed } else { 0.0 };
        match self.route.place(self.route_seconds, projector, space) {
            Some(place) if preview.playing => preview.move_to(place.into()),
            Some(_) => {}
            None => preview.reset_position(),
        }
    }

    /// Puts the backdrop in the scene, so that particles blend with it exactly and distortion bends it.
    fn set_backdrop(
        &self,
        scene: &mut Scene,
        painter: &Painter,
        projector: Projector,
        settings: &Settings,
        distorts: bool,
    ) {
        let rect = projector.rect;
        let backdrop = |image: &Arc<Image>, place: Rect| {
            let (corner, size) = ((place.min - rect.min) / rect.size(), place.size() / rect.size());
            let mut backdrop = sparkloom_render::Backdrop::new(Arc::clone(image));
            backdrop.rect = [corner.x, corner.y, size.x, size.y];
            backdrop
        };
        if settings.backdrop == Backdrop::Checkers {
            // They stand for transparency, so the picture stays clear unless there is something to bend them.
            widgets::paint_checkers(painter, rect, CHECKER_SIDE);
            let place =
                Rect::from_min_size(rect.min, egui::Vec2::splat(CHECKERS.width() as f32 * CHECKER_SIDE));
            scene.backdrop = distorts.then(|| backdrop(&CHECKERS, place));
            return;
        }
        if self.surface.is_none() || self.failure.is_some() {
            painter.rect_filled(rect, 0, theme::color32(settings.background));
        }
        scene.background = Some(settings.background);
        let Some(image) = self.screenshot.as_ref().filter(|_| settings.backdrop == Backdrop::Image) else {
            return;
        };
        let [x, y] = [image.width(), image.height()].map(|side| side as f32 / 2.0);
        // In 2D a pixel of it is a pixel of the effect; in 3D, where there is no such measure, of the screen.
        let place = match (projector.camera, projector.project([-x, y, 0.0]), projector.project([x, -y, 0.0]))
        {
            (Camera::Flat(_), Some(min), Some(max)) => Rect::from_min_max(min, max),
            _ => Rect::from_center_size(rect.center(), egui::vec2(x, y) * 2.0 / painter.pixels_per_point()),
        };
        scene.backdrop = Some(backdrop(image, place));
    }

    /// Draws the particles again, if anything about the picture has changed.
    fn draw(&mut self, source: (u64, bool), preview: &mut Preview, scene: Scene, screen: Option<&Screen>) {
        let is_unready =
            matches!(preview.progress(), Progress::Seeking(frames) if frames < STALE_PICTURE_FRAMES);
        let is_drawn = |(id, serial, old): &((u64, bool), u64, Scene)| {
            *id == source && *old == scene && (is_unready || *serial == preview.serial())
        };
        if self.drawn.as_ref().is_some_and(is_drawn) {
            return;
        }
        let began = Instant::now();
        preview.draw(&mut self.list);
        preview.cost.draw_calls = self.list.batches().len();
        preview.cost.add(Phase::Drawing, began.elapsed());
        self.bounds = self.list.bounds();
        if let Some(screen) = screen {
            let mut scene = scene.clone();
            self.overdrawn = screen.limit.coarsen(
                &mut self.list,
                &preview.plans(),
                &scene.camera,
                &mut scene.size,
                preview::MAX_DIVISOR,
            );
            let surface = self.surface.get_or_insert_with(|| Surface::new(screen));
            self.failure =
                surface.draw(&mut self.list, &scene).err().map(|error| format!("Cannot draw: {error}."));
        }
        self.drawn = Some((source, preview.serial(), scene));
    }
}
