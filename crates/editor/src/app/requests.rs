//! Carrying out the panels' requests.

use super::{Editor, Purpose};
use crate::document::Command;
use crate::request::{PathWanted, Request};

impl Editor {
    pub(super) fn carry_out(&mut self, request: Request) {
        match request {
            Request::Path(PathWanted::GroupFile(group)) => self.ask_for_group_file(group),
            Request::Path(wanted) => self.ask_for_path(Purpose::Inspector(wanted)),
            Request::Action(action) => self.actions.push(action),
            Request::Show(field) => {
                let tab = self.tab_mut();
                tab.inspector.form.point_at(field);
                tab.export.is_open = false;
            }
            Request::EditCurve(field) => {
                self.tab_mut().curves.focus_on(field);
                self.shows_curves = true;
            }
            Request::NewTexture(field, texture) => {
                let fields = self.document().across_selection(&field);
                self.document_mut().apply(Command::AddTexture(texture, fields));
            }
            Request::Select(part) => self.tab_mut().session.reveal(part),
            Request::Copy(snippet) => self.copy(&snippet),
            Request::Paste(target) => self.ask_for_clipboard(Some(target)),
            Request::SaveToLibrary(kind, snippet) => self.ask_for_entry_name(kind, *snippet),
            Request::BrowseLibrary(kind, field) => self.browse_for(kind, field),
            Request::Open(file) => self.open(&file),
            Request::MakePlain(group) => self.make_plain(group),
        }
    }
}
