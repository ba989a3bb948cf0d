//! A pack's own language is built and run by its commands alone.

use super::layout::PatternLayout;
use crate::language::{backend::Backend, java::Java, project::Layout};
use crate::model::{Language, Source};

pub struct Custom;

impl Backend for Custom {
    fn layout(&self) -> &'static dyn Layout {
        &PatternLayout
    }

    /// Prepares the source as Java does, if the row uses `{class}`, as one for a second JDK would.
    fn prepare(&self, source: &mut Source) -> Option<String> {
        if !uses_placeholder(&source.language, "{class}") {
            return None;
        }
        Java.prepare(source)
    }
}

fn uses_placeholder(language: &Language, placeholder: &str) -> bool {
    let mut commands = vec![&language.build, &language.run];
    if let Some(adapter) = &language.calls {
        commands.extend([&adapter.build, &adapter.run]);
    }
    let mut words = commands.into_iter().flatten();
    words.any(|word| word.contains(placeholder))
}
