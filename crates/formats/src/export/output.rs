//! The files of an export, as they are gathered.

use sparkloom_core::Image;

use crate::names::{UniqueNames, ascii, plain};
use crate::{Report, Target, pixels};

/// One file of an export.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// A plain name, with no folder in it. The files belong side by side.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// An effect, written for an engine.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The files. The last says how to load the others.
    pub files: Vec<File>,
    /// What was approximated or dropped.
    pub report: Report,
}

pub(crate) struct Output {
    /// What every file's name begins with; see [`plain`].
    pub(crate) stem: String,
    pub(crate) target: Target,
    pub(crate) report: Report,
    files: Vec<File>,
    images: Vec<(Image, String)>,
    names: UniqueNames,
}

impl Output {
    pub(crate) fn new(name: &str, target: Target) -> Self {
        let (report, names) = (Report::default(), UniqueNames::default());
        Self { stem: plain(name), target, report, files: Vec::new(), images: Vec::new(), names }
    }

    /// Adds `STEM.part.extension`, or `STEM.extension` with no part, and gives its name.
    pub(crate) fn text(&mut self, part: Option<&str>, extension: &str, text: String) -> String {
        let part = part.map(|part| format!(".{}", self.names.claim(&plain(part)))).unwrap_or_default();
        let name = format!("{}{part}.{extension}", self.stem);
        self.files.push(File { name: name.clone(), bytes: text.into_bytes() });
        name
    }

    /// Adds a PNG, unless the same pixels are there already, and gives its name. Targets shape an
    /// image differently, so the target is in the name.
    pub(crate) fn image(&mut self, wanted: &str, image: &Image) -> String {
        if let Some((_, name)) = self.images.iter().find(|(known, _)| known == image) {
            return name.clone();
        }
        // libGDX reads the names of its images in the system's code page, which on Windows is not UTF-8 before Java 18.
        let spell =
            |text: &str| if self.target == Target::Libgdx { plain(&ascii(text)) } else { plain(text) };
        let name = format!("{}.{}.{}", spell(&self.stem), self.target.name(), spell(wanted));
        let name = self.names.claim(&name) + ".png";
        self.files.push(File { name: name.clone(), bytes: pixels::png(image) });
        self.images.push((image.clone(), name.clone()));
        name
    }

    pub(crate) fn finish(mut self, loading_steps: &str) -> Exported {
        let losses = if self.report.is_empty() {
            "Nothing was lost.\n".to_owned()
        } else {
            format!(
                "What differs from the effect in Sparkloom:\n\n{}\nNote: {}.\n",
                self.report,
                self.target.exact_way()
            )
        };
        let text =
            format!("{}, for {}\n\n{}\n\n{losses}", self.stem, self.target.title(), loading_steps.trim());
        self.text(None, &format!("{}.txt", self.target.name()), text);
        Exported { files: self.files, report: self.report }
    }
}
