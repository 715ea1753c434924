//! Copying and pasting, through the system's clipboard, so that it works between windows too.

use egui::ViewportCommand;
use sparkloom_core::Snippet;

use super::Editor;
use crate::document::paste::describe;
use crate::document::{Command, count_parts};
use crate::request::PasteTarget;
use crate::widgets::with_command_key;

/// How many passes the system has to hand over the clipboard. An empty one is never handed over.
const MAX_WAIT_PASSES: u64 = 4;

impl Editor {
    pub(super) fn copy(&mut self, snippet: &Snippet) {
        self.ctx.copy_text(snippet.to_json());
        let advice = if snippet.fields.is_empty() {
            ""
        } else {
            " Select other parts and press Ctrl+V, or right-click a setting to paste it there."
        };
        self.say(format!("Copied {}.{}", describe(snippet), with_command_key(&self.ctx, advice)));
    }

    /// Asks the system for the clipboard, which then comes as if Ctrl+V had been pressed.
    pub(super) fn ask_for_clipboard(&mut self, target: Option<PasteTarget>) {
        self.paste_target = target.map(|target| (target, self.ctx.cumulative_pass_nr()));
        self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub(super) fn paste(&mut self, text: &str) {
        let asked = self
            .paste_target
            .take()
            .filter(|(_, pass)| self.ctx.cumulative_pass_nr() <= pass + MAX_WAIT_PASSES);
        let target = asked.map_or_else(
            || PasteTarget { parts: self.document().selected().to_vec(), field: None },
            |(target, _)| target,
        );
        match Snippet::from_json(text) {
            Ok(snippet) => self.paste_snippet(snippet, target),
            Err(problem) => {
                self.document_mut().refuse(format!("the clipboard holds nothing from Sparkloom: {problem}"));
            }
        }
    }

    pub(super) fn paste_snippet(&mut self, snippet: Snippet, PasteTarget { mut parts, field }: PasteTarget) {
        parts.retain(|part| part.is_in(self.document().effect()));
        let has_parts = snippet.effect.is_some() && snippet.fields.is_empty();
        if has_parts && field.is_some() {
            return self
                .document_mut()
                .refuse(format!("the clipboard holds {}, not a setting", describe(&snippet)));
        }
        let news = if has_parts {
            format!("Added {}.", describe(&snippet))
        } else {
            format!("Pasted {} into {}.", describe(&snippet), count_parts(&parts))
        };
        self.document_mut().apply(Command::Paste(Box::new(snippet), parts, field));
        if self.document().refusal().is_none() {
            self.say(news);
        }
        if has_parts {
            self.tab_mut().session.preview.show_addition();
        }
    }
}
