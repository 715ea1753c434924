//! Giving an effect an image file, an animation or a model, and saving a procedural texture as a file.

use std::path::{Path, PathBuf};

use sparkloom_core::Model;
use sparkloom_core::model::{
    Flipbook, GeometryKind, ModelGeometry, ParticleGeometry, Playback, Range, Texture,
};
use sparkloom_core::param::{self, FieldPath, Param, Slot, Value};
use sparkloom_core::plural::counted;

use super::Editor;
use crate::document::images::check_image;
use crate::document::sheet::{self, Sheet};
use crate::document::{Command, Part, SetField, paths};

const LABEL: &str = "choose image";

impl Editor {
    /// Sets a texture field. If its image was missing, every other use of that image is mended too.
    ///
    /// For a look's own texture, an animation is packed into a sheet, and a sheet's grid becomes the flipbook.
    pub(super) fn set_image(&mut self, field: &FieldPath, source: PathBuf) {
        if let Err(reason) = self.try_set_image(field, source) {
            self.complain("Cannot use that image", reason);
        }
    }

    fn try_set_image(&mut self, field: &FieldPath, source: PathBuf) -> Result<(), String> {
        let look = Part::look_with_texture(field);
        if let Some(emitter) = look.filter(|_| source.is_dir()) {
            return self.try_animation(emitter, &source).map(drop);
        }
        let size = check_image(&source).map_err(|problem| problem.to_string())?;
        let document = self.document();
        if let Some(Slot::Texture(Texture::File(old))) = param::get(document.effect(), field).map(Param::slot)
            && document.images().get(old).is_none()
        {
            let command = Command::Relink(old.clone(), source);
            self.document_mut().apply(command);
            return Ok(());
        }
        if let Some(emitter) = look {
            if self.try_animation(emitter, &source)? {
                return Ok(());
            }
            if let Some(grid) = sheet::grid_in_name(&source, size) {
                let news = format!("Cut into {} × {} cells, as its name says.", grid.columns, grid.rows);
                self.say(news);
                self.set_sheet(emitter, &source, &grid, None);
                return Ok(());
            }
        }
        let setting = SetField::texture(self.document().effect(), field, self.reference(&source));
        self.set_on_selection(LABEL, field, setting);
        Ok(())
    }

    /// False if the source is no animation. The sheet goes beside the effect, or while that is untitled, beside
    /// the source.
    fn try_animation(&mut self, emitter: usize, source: &Path) -> Result<bool, String> {
        let source = paths::resolve(source);
        let explain = |reason| format!("{} cannot become a flipbook: {reason}.", paths::file_name(&source));
        let Some(sheet) = Sheet::pack(&source).map_err(explain)? else { return Ok(false) };
        let (grid, fps) = (sheet.grid.clone(), sheet.fps);
        let neighbour = self.document().path().unwrap_or(&source);
        let file = sheet.save_in(neighbour.parent().unwrap_or(neighbour)).map_err(explain)?;
        self.say(format!("Packed {} into {}.", counted(grid.cell_count(), "frame"), paths::file_name(&file)));
        self.set_sheet(emitter, &file, &grid, fps);
        Ok(true)
    }

    /// Keeps how the look's flipbook plays, unless there is a frame rate.
    fn set_sheet(&mut self, emitter: usize, file: &Path, grid: &Flipbook, fps: Option<f64>) {
        let (texture, emitters) = (self.reference(file), self.emitters_with(emitter));
        let &Flipbook { columns, rows, cells, .. } = grid;
        self.document_mut().edit(LABEL, |effect| {
            for index in emitters {
                let look = &mut effect.emitters[index].look;
                let mut flipbook =
                    Flipbook { columns, rows, cells, ..look.flipbook.take().unwrap_or_default() };
                if let Some(fps) = fps {
                    (flipbook.play, flipbook.fps) = (Playback::Rate, Range::fixed(fps));
                }
                (look.texture, look.flipbook, look.rect) = (texture.clone(), Some(flipbook), None);
            }
        });
    }

    /// An emitter, and those that are selected with it.
    fn emitters_with(&self, emitter: usize) -> Vec<usize> {
        let paths = self.document().across_selection(&Part::Emitter(emitter).path());
        paths.iter().filter_map(|path| Part::holding(path).0.index()).collect()
    }

    fn set_on_selection(&mut self, label: &str, field: &FieldPath, setting: SetField) {
        let parts = self.document().across_selection(field).iter().map(|own| Part::holding(own).0).collect();
        self.document_mut().apply(Command::Set(label.to_owned(), SetField { parts, ..setting }));
    }

    fn reference(&self, file: &Path) -> Texture {
        Texture::File(paths::reference(file, self.document().folder()))
    }

    /// Sets a field that names a model, in an emitter's geometry or its shape.
    pub(super) fn set_model_file(&mut self, field: &FieldPath, source: &Path) {
        let (Part::Emitter(emitter), rest) = Part::holding(field) else { return };
        if rest.steps().first() == Some(&"look".into()) {
            return self.set_model(emitter, source);
        }
        if let Err(problem) = Model::load(source) {
            return self.complain("Cannot use that model", problem.to_string());
        }
        let file = Value::new(paths::reference(source, self.document().folder()));
        self.set_on_selection("choose model", field, SetField::at(field, file));
    }

    /// Draws an emitter's particles as a model. If its model was missing, every other use of that is mended too.
    pub(super) fn set_model(&mut self, emitter: usize, source: &Path) {
        if let Err(problem) = Model::load(source) {
            return self.complain("Cannot use that model", problem.to_string());
        }
        let document = self.document();
        let Some(kind) = document.effect().emitters.get(emitter).map(|emitter| &emitter.look.geometry.kind)
        else {
            return;
        };
        let command = match kind {
            GeometryKind::Model(old)
                if !old.file.is_empty() && document.images().model(&old.file).is_none() =>
            {
                Command::Relink(old.file.clone(), source.to_owned())
            }
            _ => {
                let mut edited = document.effect().clone();
                let file = paths::reference(source, document.folder());
                let kind = GeometryKind::Model(ModelGeometry { file, ..ModelGeometry::default() });
                for index in self.emitters_with(emitter) {
                    // What shaped an arc would do nothing now.
                    let geometry = &mut edited.emitters[index].look.geometry;
                    let ParticleGeometry { back_faces, opaque, .. } = *geometry;
                    *geometry = ParticleGeometry {
                        kind: kind.clone(),
                        back_faces,
                        opaque,
                        ..ParticleGeometry::default()
                    };
                }
                Command::Replace("choose model".to_owned(), Box::new(edited))
            }
        };
        self.document_mut().apply(command);
    }

    /// Writes a procedural texture at its full size, with no further question.
    pub(super) fn save_texture(&mut self, name: &str, file: &Path) {
        let document = self.document_mut();
        if document.effect().texture_index(name).is_none() {
            return self.complain("Not saved", format!("The effect no longer has a texture named “{name}”."));
        }
        if let Some(load) = document.image_loader() {
            document.finish_loading(load());
        }
        match sheet::save_png(&document.images().resolve(&Texture::Procedural(name.to_owned())), file) {
            Ok(()) => self.say(format!("Saved {}.", paths::file_name(file))),
            Err(reason) => self.complain(format!("Cannot save {}", paths::file_name(file)), reason + "."),
        }
    }
}
