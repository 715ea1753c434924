//! What a panel asks of the application. A request can come from deep inside a form or a menu, so it is posted in
//! egui's memory, and the application takes them all once the panels have been shown.

use std::path::PathBuf;

use egui::{Context, Id};
use sparkloom_core::Snippet;
use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::param::FieldPath;

use crate::action::Action;
use crate::document::Part;
use crate::library::Kind;

#[derive(Clone)]
pub(crate) enum Request {
    Action(Action),
    /// Point at a field in the inspector.
    Show(FieldPath),
    /// Open a track, by its path from the selected parts down, in the curve editor.
    EditCurve(FieldPath),
    Path(PathWanted),
    /// Open this effect in a tab.
    Open(PathBuf),
    /// Copy the file that the group at this index plays into that group.
    MakePlain(usize),
    /// Add this texture, and give it to the field.
    NewTexture(FieldPath, Box<ProceduralTexture>),
    Select(Part),
    Copy(Box<Snippet>),
    Paste(PasteTarget),
    /// Ask for a name, and save a snippet to the library under it.
    SaveToLibrary(Kind, Box<Snippet>),
    /// Show what the library has of a kind, for the selected parts or a field of theirs.
    BrowseLibrary(Kind, Option<FieldPath>),
}

/// Where a pasted setting goes.
#[derive(Clone)]
pub(crate) struct PasteTarget {
    pub(crate) parts: Vec<Part>,
    /// From each part down. With none, settings go to the fields that they came from.
    pub(crate) field: Option<FieldPath>,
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

impl Request {
    pub(crate) fn post(self, ctx: &Context) {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Vec<Self>>(Self::id()).push(self));
    }

    pub(crate) fn take_all(ctx: &Context) -> Vec<Self> {
        ctx.data_mut(|data| data.remove_temp(Self::id())).unwrap_or_default()
    }

    fn id() -> Id {
        Id::unique("requests")
    }
}
