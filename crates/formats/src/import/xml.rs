//! XML as it is found, read without expanding entities.

use roxmltree::{Document, Error, Node, ParsingOptions};
use sparkloom_core::limits;

use crate::error::{Fault, Parsed, fault};

/// More than any particle file has, and few enough to hold in memory.
const MAX_NODES: u32 = 200_000;
/// Of an element's attributes, and of a file's namespaces. The parser's time goes with the square of each.
const MAX_ATTRIBUTES: usize = 256;

/// The name of the root element, in lower case.
pub(super) fn root_name(text: &str) -> Option<String> {
    let mut rest = text.strip_prefix('<')?;
    while rest.starts_with(['?', '!']) {
        let end = if rest.starts_with("!--") { "-->" } else { ">" };
        rest = rest.split_once(end)?.1.split_once('<')?.1;
    }
    rest.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next().map(str::to_lowercase)
}

pub(crate) fn parse(text: &str) -> Parsed<Document<'_>> {
    if text.contains("<!ENTITY") {
        fault!("it declares XML entities, which are never expanded; write their values out");
    }
    let is_crowded =
        |tag: &str| !tag.starts_with('!') && tag.matches(['"', '\'']).count() > 2 * MAX_ATTRIBUTES;
    if text.split('<').any(is_crowded) || text.matches("xmlns").count() > MAX_ATTRIBUTES {
        fault!(
            "an element has more attributes, or the file more namespaces, than the limit of {MAX_ATTRIBUTES}"
        );
    }
    // Stray bytes after the last closing tag are common, and harmless.
    let last_tag = text.rfind("</").and_then(|start| Some(start + text[start..].find('>')?));
    let text = last_tag.map_or(text, |end| &text[..=end]);
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        Fault(match error {
            Error::NodesLimitReached => format!("the XML has more nodes than the limit of {MAX_NODES}"),
            error => format!("the XML is damaged or cut short: {error}"),
        })
    })?;
    let is_too_deep = |node: Node<'_, '_>| node.ancestors().nth(limits::NESTING + 1).is_some();
    if document.descendants().any(is_too_deep) {
        fault!("elements are nested deeper than the limit of {}", limits::NESTING);
    }
    Ok(document)
}

pub(crate) fn is_named(node: Node<'_, '_>, name: &str) -> bool {
    node.is_element() && node.tag_name().name().eq_ignore_ascii_case(name)
}

/// An attribute, whatever the case of its name.
pub(crate) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)).map(|found| found.value())
}

/// All the text directly inside an element.
pub(crate) fn text(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}
