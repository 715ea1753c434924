//! The manual, compiled in and written out as web pages, so that it opens from any install and with no network.

use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, File, include_dir};
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html};

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/$DOCS");
const STYLE: &str = include_str!("manual.css");

/// The page that lists all the others.
pub(crate) const CONTENTS: &str = "README";

/// Writes the whole manual into a folder, and gives the file of one page, such as `guides/spell`.
pub(crate) fn write(folder: &Path, page: &str) -> io::Result<PathBuf> {
    for file in files(&DOCS) {
        let path = folder.join(file.path());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        match markdown(file) {
            Some(text) => fs::write(path.with_extension("html"), web_page(text, file.path()))?,
            None => fs::write(path, file.contents())?,
        }
    }
    Ok(folder.join(page).with_extension("html"))
}

fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}

fn markdown<'a>(file: &'a File) -> Option<&'a str> {
    file.contents_utf8().filter(|_| file.path().extension().is_some_and(|extension| extension == "md"))
}

fn web_page(text: &str, path: &Path) -> String {
    let to_top = "../".repeat(path.components().count() - 1);
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Sparkloom manual</title>\n\
         <style>{STYLE}</style>\n<nav><a href=\"{to_top}{CONTENTS}.html\">Sparkloom manual</a></nav>\n"
    );
    let outside = format!("{to_top}../");
    let mut is_link_kept = true;
    let events = parse(text).into_iter().filter_map(|mut event| {
        match &mut event {
            // The source code is not there, so a link to it becomes plain text.
            Event::Start(Tag::Link { dest_url, .. }) => {
                is_link_kept = !dest_url.starts_with(&outside);
                if !dest_url.contains("://") {
                    *dest_url = dest_url.replacen(".md", ".html", 1).into();
                }
            }
            Event::End(TagEnd::Link) => {}
            _ => return Some(event),
        }
        is_link_kept.then_some(event)
    });
    html::push_html(&mut page, events);
    page
}

/// Each heading gets the anchor that GitHub gives it, so that one link works in both places.
fn parse(text: &str) -> Vec<Event<'_>> {
    let mut events: Vec<_> = Parser::new_ext(text, Options::ENABLE_TABLES).collect();
    for index in 0..events.len() {
        if let [Event::Start(Tag::Heading { id, .. }), rest @ ..] = &mut events[index..] {
            *id = Some(anchor(rest));
        }
    }
    events
}

/// That of the heading whose text these events begin with.
fn anchor(events: &[Event]) -> CowStr<'static> {
    let heading = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    let mut anchor: String = words.collect();
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    anchor.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_anchor(page: &Path, anchor: &str) -> bool {
        let text = fs::read_to_string(page).unwrap();
        parse(&text)
            .iter()
            .any(|event| matches!(event, Event::Start(Tag::Heading { id: Some(id), .. }) if **id == *anchor))
    }

    #[test]
    fn every_link_leads_somewhere_and_every_page_and_picture_is_linked() {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join(env!("DOCS")).canonicalize().unwrap();
        let mut unlinked: Vec<_> = files(&DOCS).iter().map(|file| docs.join(file.path())).collect();
        let pages = files(&DOCS)
            .into_iter()
            .filter(|file| markdown(file).is_some())
            .map(|file| docs.join(file.path()));
        let mut broken = Vec::new();
        for page in pages.chain([docs.with_file_name("README.md")]) {
            for event in parse(&fs::read_to_string(&page).unwrap()) {
                let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                    continue;
                };
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target =
                    if file.is_empty() { Ok(page.clone()) } else { page.with_file_name(file).canonicalize() };
                match target {
                    Ok(target) if anchor.is_empty() || has_anchor(&target, anchor) => {
                        unlinked.retain(|file| *file != target || *file == page);
                    }
                    _ if file.starts_with("https://") => {}
                    _ => broken.push(format!("{}: {dest_url}", page.display())),
                }
            }
        }
        assert!(broken.is_empty() && unlinked.is_empty(), "broken: {broken:#?}\nunlinked: {unlinked:#?}");
    }

    #[test]
    fn a_page_links_to_other_pages_but_not_to_the_source() {
        let text = "## The `look`'s blend\n[A](../simulation.md#prewarm) [B](../../crates) [C](https://example.org/a.md)";
        let page = web_page(text, Path::new("guides/any.md"));
        assert!(page.contains(r#"<h2 id="the-looks-blend">"#) && page.contains(r#"href="../README.html""#));
        assert!(
            page.contains(
                r#"<a href="../simulation.html#prewarm">A</a> B <a href="https://example.org/a.md">"#
            )
        );
    }
}
