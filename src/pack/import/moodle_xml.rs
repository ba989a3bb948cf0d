//! Reads the fields and the attached files of a question in Moodle XML.

use crate::model::{Files, is_inside};
use base64::{Engine, prelude::BASE64_STANDARD};
use itertools::Itertools;
use roxmltree::Node;

pub fn elements<'a>(parent: Node<'a, 'a>, name: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent
        .children()
        .filter(move |child| child.has_tag_name(name))
}

/// Returns the text of a child element, which may wrap it in a `text`.
pub fn field<'a>(parent: Node<'a, 'a>, name: &str) -> &'a str {
    let Some(child) = elements(parent, name).next() else {
        return "";
    };
    elements(child, "text")
        .next()
        .unwrap_or(child)
        .text()
        .unwrap_or("")
}

pub fn items_under<'a>(question: Node<'a, 'a>, list: &str, name: &str) -> Vec<Node<'a, 'a>> {
    let lists = elements(question, list);
    lists.flat_map(|list| elements(list, name)).collect()
}

pub fn files_under(question: Node, list: &str) -> Result<Files, String> {
    let mut files = Files::new();
    for file in items_under(question, list, "file") {
        let name = file.attribute("name").unwrap_or("");
        let encoded = file.text().unwrap_or("").split_whitespace().join("");
        match BASE64_STANDARD.decode(encoded) {
            Ok(data) if is_inside(name) => files.insert(name.into(), data.into()),
            _ => {
                return Err(format!(
                    "its file `{name}` has a bad name, or is not base64"
                ));
            }
        };
    }
    Ok(files)
}
