//! An open document, and what each panel keeps for it.

use crate::curves::CurveEditor;
use crate::document::Document;
use crate::export::ExportPanel;
use crate::inspector::Inspector;
use crate::session::Session;
use crate::settings::Settings;
use crate::viewport::View;

pub(super) struct Tab {
    pub(super) session: Session,
    pub(super) view: View,
    pub(super) inspector: Inspector,
    pub(super) curves: CurveEditor,
    pub(super) export: ExportPanel,
    pub(super) wants_rename: bool,
    /// What an import had to say, until it is dismissed.
    pub(super) import: Option<ImportNote>,
}

pub(super) struct ImportNote {
    pub(super) text: String,
    /// Whether the source left it open which way is up.
    pub(super) offers_flip: bool,
}

impl Tab {
    pub(super) fn new(id: u64, document: Document, settings: &Settings) -> Self {
        let destination = document.path().map(|path| settings.export_destination(path)).unwrap_or_default();
        let mut export = ExportPanel::default();
        *export.destination_mut() = destination;
        Self {
            session: Session::new(id, document),
            view: View::default(),
            inspector: Inspector::default(),
            curves: CurveEditor::default(),
            export,
            wants_rename: false,
            import: None,
        }
    }
}
