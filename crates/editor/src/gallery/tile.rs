//! One tile of the browser: a preset, an effect's file, or an entry of the library.

use std::path::{Path, PathBuf};

use egui::{Align2, Popup, Rect, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::{Burst, Emitter, Look, Range, Track};
use sparkloom_core::{Effect, Snippet, presets, transform};

use super::thumbnail::Thumbnail;
use crate::document::paths;
use crate::library::{self, Kind};
use crate::theme;
use crate::widgets::{self, Button, MenuItem, cut_right, menu_ui, paint_icon, paint_text};

pub(super) const CAPTION_HEIGHT: f32 = 26.0;
/// The tracks that a curve from the library is offered to, when it has not been asked for by one.
const CURVE_USES: [&str; 4] = ["size", "alpha", "speed", "intensity"];

/// What the user wants done.
pub(crate) enum Choice {
    Open(Effect),
    OpenFile(PathBuf),
    /// Add its parts to the open effect. Its paths are absolute.
    Add(Effect),
    /// Add a group that plays this file.
    Nest(PathBuf),
    /// Paste an entry of the library, perhaps into one field of each selected part.
    Use(Box<Snippet>, Option<&'static str>),
    Close,
}

pub(super) struct Tile {
    /// What it is found by: a preset's name on the command line, or a file's.
    pub(super) name: String,
    pub(super) category: String,
    source: Source,
    /// A file is read when its tile first comes into view.
    content: Option<Result<Content, String>>,
}

enum Source {
    Preset,
    File(PathBuf),
    Library(Kind, PathBuf),
}

struct Content {
    /// Curves and gradients have none.
    thumbnail: Option<Thumbnail>,
    snippet: Snippet,
}

impl Tile {
    pub(super) fn preset(preset: &presets::Preset) -> Self {
        let thumbnail = Thumbnail::of_preset(preset);
        let (name, category) = (preset.name.to_owned(), thumbnail.effect.category.clone());
        let content = Content { thumbnail: Some(thumbnail), snippet: Snippet::default() };
        Self { name, category, source: Source::Preset, content: Some(Ok(content)) }
    }

    /// Its category is the folder in `root` that it is under.
    pub(super) fn file(root: &Path, file: &Path) -> Self {
        let inner = file.strip_prefix(root).unwrap_or(file);
        let category = inner
            .parent()
            .and_then(|folder| folder.iter().next())
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Self {
            name: inner.to_string_lossy().into_owned(),
            category,
            source: Source::File(file.to_owned()),
            content: None,
        }
    }

    pub(super) fn entry(kind: Kind, file: PathBuf) -> Self {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, category: kind.plural(), source: Source::Library(kind, file), content: None }
    }

    pub(super) fn thumbnail_mut(&mut self) -> Option<&mut Thumbnail> {
        self.content.as_mut()?.as_mut().ok()?.thumbnail.as_mut()
    }

    fn effect(&self) -> Option<&Effect> {
        Some(&self.content.as_ref()?.as_ref().ok()?.thumbnail.as_ref()?.effect)
    }

    /// All that a search looks through, in lower case. A file may not have been read, so only its name counts.
    pub(super) fn words(&self) -> String {
        let preset = self.effect().filter(|_| matches!(self.source, Source::Preset));
        let about =
            preset.map(|effect| format!("{} {}", effect.name, effect.description)).unwrap_or_default();
        format!("{} {} {about}", self.name, self.category).to_lowercase()
    }

    /// Shows it in a cell. With `has_field`, a curve has been asked for by a setting.
    pub(super) fn ui(&mut self, ui: &Ui, cell: Rect, has_field: bool) -> Option<Choice> {
        if self.content.is_none() && ui.is_rect_visible(cell) {
            self.content = Some(self.read());
        }
        let (name, picture) = (&self.name, cell.with_max_y(cell.bottom() - CAPTION_HEIGHT));
        let (label, hint) = match &self.source {
            Source::Library(kind @ Kind::Emitter, _) => {
                (format!("Use {} {name}", kind.noun()), "Click to add it to this effect.")
            }
            Source::Library(kind, _) => {
                (format!("Use {} {name}", kind.noun()), "Click to apply it to the selection.")
            }
            _ => (format!("Open {name}"), "Click to open it."),
        };
        let response = widgets::interact(ui, cell, &label, Role::Button, Sense::click());
        let is_hot = response.contains_pointer() || response.has_focus();
        ui.painter().rect_filled(cell, theme::RADIUS + 2, if is_hot { theme::RAISED } else { theme::PANEL });
        let mut caption = cell.with_min_y(picture.bottom()).shrink(3.0);
        let content = match self.content.as_ref()? {
            Ok(content) => content,
            Err(reason) => {
                paint_icon(ui.painter(), picture.center(), Icon::TriangleAlert, 28.0, theme::WARNING);
                paint_text(
                    ui,
                    caption.translate(vec2(6.0, 0.0)),
                    Align2::LEFT_CENTER,
                    name,
                    theme::body(),
                    theme::WARNING,
                );
                widgets::interact(
                    ui,
                    picture,
                    &format!("{name} cannot be read: {reason}"),
                    Role::Label,
                    Sense::hover(),
                )
                .on_hover_text(reason);
                return if let (Source::File(file), true) = (&self.source, response.clicked()) {
                    Some(Choice::OpenFile(file.clone()))
                } else {
                    None
                };
            }
        };
        if ui.is_rect_visible(picture) {
            content.paint(ui, picture.shrink(1.0));
        }
        if is_hot {
            ui.painter().rect_stroke(
                cell,
                theme::RADIUS + 2,
                Stroke::new(1.0, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
        let mut choice = self.buttons_ui(ui, &mut caption);
        let title = self
            .effect()
            .filter(|_| matches!(self.source, Source::Preset))
            .map_or(paths::file_name(name.as_ref()), |own| own.name.clone());
        paint_text(
            ui,
            caption.translate(vec2(6.0, 0.0)),
            Align2::LEFT_CENTER,
            title.trim_end_matches(".json"),
            theme::body(),
            theme::TEXT,
        );
        let about = self.effect().map_or("", |effect| &effect.description);
        let response = response.on_hover_text(format!("{about}\n{hint}").trim_start());
        let snippet = || Box::new(content.snippet.clone());
        match &self.source {
            Source::Library(Kind::Curve, _) if !has_field => menu_ui(Popup::menu(&response), 150.0, |ui| {
                for field in CURVE_USES {
                    if MenuItem::new(&format!("Use for {field}")).icon(Icon::ChartSpline).chosen(ui) {
                        choice = Some(Choice::Use(snippet(), Some(field)));
                    }
                }
            }),
            _ if !response.clicked() => {}
            Source::Preset => choice = self.effect().cloned().map(Choice::Open),
            Source::File(file) => choice = Some(Choice::OpenFile(file.clone())),
            Source::Library(..) => choice = Some(Choice::Use(snippet(), None)),
        }
        choice
    }

    /// At the right of the caption.
    fn buttons_ui(&self, ui: &Ui, caption: &mut Rect) -> Option<Choice> {
        let name = &self.name;
        let mut button_ui =
            |icon, label: String| Button::icon(icon, &label).at(ui, cut_right(caption, 20.0)).clicked();
        if let Source::Library(kind, file) = &self.source {
            return (*kind == Kind::Emitter && button_ui(Icon::Pencil, format!("Open {name} to edit it")))
                .then(|| Choice::OpenFile(file.clone()));
        }
        let added = button_ui(Icon::Plus, format!("Add {name} to this effect"))
            .then(|| self.effect().cloned().map(Choice::Add));
        let Source::File(file) = &self.source else { return added.flatten() };
        let is_nested =
            button_ui(Icon::FileSymlink, format!("Nest {name} in this effect, linked to its file"));
        added.flatten().or(is_nested.then(|| Choice::Nest(file.clone())))
    }

    fn read(&self) -> Result<Content, String> {
        let (Source::File(file) | Source::Library(_, file)) = &self.source else { return Err(String::new()) };
        let snippet = library::read(file).map_err(|problem| problem.to_string())?;
        let look = snippet
            .material
            .clone()
            .or(snippet.texture.clone().map(|texture| Look { texture, ..Look::default() }));
        let effect = snippet.effect.clone().or(look.map(|look| swatch(&snippet, look)));
        Ok(Content { thumbnail: effect.map(Thumbnail::with_files), snippet })
    }
}

/// An effect of one large particle with this look.
fn swatch(snippet: &Snippet, look: Look) -> Effect {
    let space = snippet.space.unwrap_or_default();
    let size = Track::fixed(100.0 * transform::pixel(space));
    let mut emitter = Emitter { look, size, life: Range::fixed(2.0), ..Emitter::default() };
    emitter.emission.bursts.push(Burst { count: Range::fixed(1.0), ..Burst::default() });
    Effect { space, textures: snippet.textures.clone(), emitters: vec![emitter], ..Effect::default() }
}

impl Content {
    fn paint(&self, ui: &Ui, rect: Rect) {
        if let Some(thumbnail) = &self.thumbnail {
            return thumbnail.paint(ui, rect, theme::BACKDROP);
        }
        ui.painter().rect_filled(rect, theme::RADIUS + 2, theme::color32(theme::BACKDROP));
        let inner = rect.shrink(14.0);
        if let Some(gradient) = &self.snippet.gradient {
            return widgets::paint_gradient(
                ui,
                inner.shrink2(vec2(0.0, inner.height() * 0.2)),
                &gradient.mean(),
            );
        }
        let keys = self.snippet.curve.clone().unwrap_or_default();
        let curve = keys.with_tangents(&self.snippet.tangents);
        let (low, high) = (curve.bounds().min().min(0.0), curve.bounds().max().max(1.0));
        let place = |t: f64| inner.lerp_inside(vec2(t as f32, ((high - curve.at(t)) / (high - low)) as f32));
        ui.painter().line((0..=64).map(|step| place(f64::from(step) / 64.0)).collect(), (2.0, theme::ACCENT));
    }
}
