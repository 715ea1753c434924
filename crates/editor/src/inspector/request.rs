//! What the inspector asks for that is no edit to one of its fields.

use std::path::PathBuf;

use egui::{Id, Ui};
use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::param::FieldPath;

/// What is the application's to carry out.
pub(crate) enum Request {
    Path(PathWanted),
    /// Open this effect in a tab.
    Open(PathBuf),
    /// Copy the file that the group at this index plays into that group.
    MakePlain(usize),
}

/// A path that the application is to ask the user for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PathWanted {
    /// An image file, for a texture field.
    Image(FieldPath),
    /// A folder of frames, for a look's texture.
    Frames(FieldPath),
    /// A model file, for a field that names one.
    Model(FieldPath),
    /// An effect for the group at this index to play, or for a new group.
    Effect(Option<usize>),
    /// Where to save the contents of the group at this index.
    GroupFile(usize),
    /// Where to save the procedural texture of this name.
    Png(String),
}

/// What a picker, deep in a form, leaves for the inspector to do once the form is finished.
#[derive(Clone)]
pub(super) enum PickerRequest {
    /// Add this texture, and give it to the field.
    New(FieldPath, Box<ProceduralTexture>),
    /// Select the texture at this index.
    Edit(usize),
    Path(PathWanted),
}

impl PickerRequest {
    pub(super) fn post(self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(Self::id(), Some(self)));
    }

    pub(super) fn take(ui: &Ui) -> Option<Self> {
        ui.data_mut(|data| data.remove_temp::<Option<Self>>(Self::id())).flatten()
    }

    fn id() -> Id {
        Id::unique("picker request")
    }
}
