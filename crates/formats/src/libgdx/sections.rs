//! Cuts the text into emitters and their sections.
//!
//! The engine counts lines. Going by headings and keys instead takes every generation of the
//! format, and turns a missing line into a message instead of a shift of all that follows.

use sparkloom_core::limits;
use sparkloom_core::model::Range;

use super::scaled::Scaled;
use crate::curve;
use crate::error::{Fault, Parsed, fault};
use crate::import::{Fields, text};

/// In all of a file's emitters. Each is looked for, and may be resized.
const MAX_IMAGES: usize = 1024;

/// One emitter's part of the file.
pub(super) struct Sections<'a> {
    pub(super) name: &'a str,
    pub(super) image_paths: Vec<&'a str>,
    pub(super) list: Vec<Section>,
}

pub(super) struct Section {
    pub(super) title: String,
    line: usize,
    pub(super) fields: Fields,
}

/// The words of a line like `- Life Offset -`, in lower case.
fn heading(line: &str) -> Option<String> {
    let words = line.strip_prefix('-')?.strip_suffix('-')?;
    Some(words.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
}

pub(super) fn split(text: &str) -> Parsed<Vec<Sections<'_>>> {
    let mut emitters: Vec<Sections<'_>> = Vec::new();
    let mut lines = text.lines().map(str::trim).enumerate().peekable();
    let (mut name, mut paths_are_over, mut images) = ("", false, 0);
    while let Some((index, line)) = lines.next() {
        let starts_emitter = |line: &str| heading(line).as_deref() == Some("delay");
        if lines.peek().is_some_and(|(_, next)| starts_emitter(next)) {
            name = line;
            continue;
        }
        if starts_emitter(line) {
            emitters.push(Sections { name, image_paths: Vec::new(), list: Vec::new() });
            paths_are_over = false;
        }
        if emitters.len() > limits::EMITTERS {
            fault!("there are more emitters than the limit of {}", limits::EMITTERS);
        }
        let Some(emitter) = emitters.last_mut() else { continue };
        let at_line = |Fault(cause)| Fault(format!("line {}: {cause}", index + 1));
        if let Some(title) = heading(line) {
            if emitter.list.len() > limits::LIST_ITEMS
                || emitter.list.iter().any(|known| known.title == title)
            {
                fault!(
                    "line {}: {:?} is one section too many; each emitter begins with \"- Delay -\"",
                    index + 1,
                    text::excerpt(line)
                );
            }
            emitter.list.push(Section { title, line: index + 1, fields: Fields::default() });
        } else if let Some(section) = emitter.list.last_mut() {
            if section.title.starts_with("image path") {
                paths_are_over |= line.is_empty() && !emitter.image_paths.is_empty();
                if !line.is_empty() && !paths_are_over {
                    emitter.image_paths.push(line);
                    images += 1;
                }
                if images > MAX_IMAGES {
                    fault!("it names more images than the limit of {MAX_IMAGES}");
                }
            } else if let Some((key, value)) = line.split_once(':') {
                section.fields.insert(key, value).map_err(at_line)?;
            } else if !line.is_empty() {
                fault!(
                    "line {}: {:?} is neither a heading nor \"key: value\"",
                    index + 1,
                    text::excerpt(line)
                );
            }
        }
    }
    Ok(emitters)
}

impl Sections<'_> {
    /// Reads a section, if it is there and active. A fault is told where the section is.
    pub(super) fn optional<T>(
        &self,
        title: &str,
        read: impl FnOnce(&Fields) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let Some(section) = self.list.iter().find(|section| section.title.eq_ignore_ascii_case(title)) else {
            return Ok(None);
        };
        let fields = &section.fields;
        let is_active = if fields.text("active").is_some() { fields.switch("active") } else { Ok(true) };
        is_active
            .and_then(|is_active| is_active.then(|| read(fields)).transpose())
            .map_err(|Fault(cause)| Fault(format!("line {}, \"- {title} -\": {cause}", section.line)))
    }

    pub(super) fn required<T>(&self, title: &str, read: impl FnOnce(&Fields) -> Parsed<T>) -> Parsed<T> {
        match self.optional(title, read)? {
            Some(value) => Ok(value),
            None => fault!(
                "emitter {:?} has no \"- {title} -\"; is the file cut short?",
                text::excerpt(self.name)
            ),
        }
    }
}

pub(super) fn low(fields: &Fields) -> Parsed<Range> {
    Ok(Range::new(fields.required("lowMin")?, fields.required("lowMax")?))
}

pub(super) fn scaled(fields: &Fields) -> Parsed<Scaled> {
    let scaling = timeline(fields, "scaling")?.into_iter().map(|(t, [value])| (t, value)).collect();
    Ok(Scaled {
        low: low(fields)?,
        high: Range::new(fields.required("highMin")?, fields.required("highMax")?),
        is_relative: fields.switch("relative")?,
        scaling,
    })
}

/// The list called `name`, taken `N` at a time, against the section's timeline.
pub(super) fn timeline<const N: usize>(fields: &Fields, name: &str) -> Parsed<curve::Points<N>> {
    let list = |name: &str| -> Parsed<Vec<f64>> {
        let count = fields.required(&format!("{name}Count"))? as usize;
        (0..count).map(|index| fields.required(&format!("{name}{index}"))).collect()
    };
    let (times, values) = (list("timeline")?, list(name)?);
    if times.is_empty() || values.len() != times.len() * N {
        fault!("{name}Count is {} and timelineCount is {}, which do not agree", values.len(), times.len());
    }
    let mut points: Vec<_> =
        times.iter().map(|t| t.clamp(0.0, 1.0)).zip(values.as_chunks().0.iter().copied()).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(if points.len() > limits::LIST_ITEMS { curve::trace(&[], |t| curve::at(&points, t)) } else { points })
}
