//! Java is started by a class's name, and wants a public class in a file of the same name.

use super::layout::JavaLayout;
use crate::language::{backend::Backend, project::Layout};
use crate::model::{Grammar, Source, folder_of, lowercase_extension, stem};
use crate::syntax;

pub struct Java;

impl Backend for Java {
    fn layout(&self) -> &'static dyn Layout {
        &JavaLayout
    }

    fn prepare(&self, source: &mut Source) -> Option<String> {
        let outline = syntax::outline(Grammar::Java, &source.text());
        let class = outline.main_class.as_deref().unwrap_or(stem(&source.main));
        let full_name = match outline.package.as_str() {
            "" => class.to_string(),
            package => format!("{package}.{class}"),
        };
        if let Some(public_class) = &outline.public_class {
            rename_main_file(source, public_class);
        }
        Some(full_name)
    }
}

fn rename_main_file(source: &mut Source, class: &str) {
    let Some(text) = source.files.remove(&source.main) else {
        return;
    };
    let folder = folder_of(&source.main);
    source.main = format!("{folder}{class}.{}", lowercase_extension(&source.main));
    source.files.insert(source.main.clone(), text);
}
