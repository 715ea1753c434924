//! What the inspector asks for that is no edit to one of its fields.

use egui::{Id, Ui};
use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::param::FieldPath;

/// A path that the application is to ask the user for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PathWanted {
    /// An image file, for a texture field.
    Image(FieldPath),
    /// A folder of frames, for a look's texture.
    Frames(FieldPath),
    /// A model file, for the emitter at this index.
    Model(usize),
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
    Frames(FieldPath),
    Model,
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
