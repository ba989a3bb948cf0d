//! Puts the student's classes together with the adapter's, which start the run in place of theirs.

use crate::language::{
    build::{Build, Builder},
    channel::for_this_system,
    target::Target,
};
use crate::model::{Error, Files, Result, Source, text::shorten};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use std::sync::Arc;

/// The adapter's class that answers calls.
pub const ANSWERS_CALLS: &str = "gabarito_adapter.Adapter";
/// The adapter's class that runs a case's `code`.
pub const RUNS_CODE: &str = "gabarito_adapter.Snippet";

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/java/adapter");
/// The folder of the adapter's package.
const FOLDER: &str = "gabarito_adapter";

/// Makes the run start from one of the adapter's classes.
pub fn start_from(class: &str, target: &mut Target) {
    for word in &mut target.run {
        *word = word.replace("{class}", class);
    }
}

pub fn build(target: &Target, builder: &dyn Builder) -> Result<Build> {
    if !target.run.iter().any(|word| word.contains(FOLDER)) {
        return Err(Error::machine(
            "calls and code need a {class} in the pack's `run` command for Java",
        ));
    }
    let mut files = match builder.compile(target)? {
        Build::Ready(theirs) => theirs.files.clone(),
        refused @ Build::Refused(_) => return Ok(refused),
    };
    let list = list_of_classes(&files, &target.class);
    files.insert(format!("{FOLDER}/classes.txt"), list.into());
    match builder.compile_shared(&adapter_for(target))? {
        Build::Ready(ours) => files.extend(ours.files.clone()),
        Build::Refused(message) => {
            let message = shorten(&message.text(), 300);
            let cause = format!("the Java adapter does not compile: {message}");
            return Err(Error::machine(cause));
        }
    }
    Ok(Build::of(files))
}

/// Makes the target that compiles the adapter, by the pack's command and for any student.
fn adapter_for(target: &Target) -> Target {
    let mut language = (*target.source.language).clone();
    language.before_build.clear();
    // This holds the student's class path.
    language.run.clear();
    // Otherwise the first `+` of strings costs each run some tens of milliseconds.
    language.flags.push("-XDstringConcat=inline".into());

    let mut source = Source {
        language: Arc::new(language),
        main: format!("{FOLDER}/Adapter.java"),
        ..Source::default()
    };
    for file in SOURCES.files() {
        let path = format!("{FOLDER}/{}", file.path().display());
        if path != source.main {
            source.linked.push(path.clone());
        }
        let text = file.contents_utf8().unwrap_or_default();
        source.files.insert(path, for_this_system(text));
    }
    source.linked.sort();
    Target::plain(source)
}

/// Lists the classes that have a name, one on each line, in the order in which they are searched:
/// the main class, those nested in it, those of its package, and the rest.
fn list_of_classes(files: &Files, main_class: &str) -> String {
    let nest = format!("{main_class}$");
    files
        .keys()
        .filter_map(|path| path.strip_suffix(".class"))
        .map(|path| path.replace('/', "."))
        .filter(|class| is_named(class))
        .sorted_by_key(|class| {
            (
                class != main_class,
                !class.starts_with(&nest),
                package_of(class) != package_of(main_class),
            )
        })
        .join("\n")
}

/// Whether a source can name the class. It cannot name `Main$1`, `Main$1Local` or `module-info`.
fn is_named(class: &str) -> bool {
    let mut parts = class.split('$');
    !class.contains('-') && !parts.any(|part| part.starts_with(|c: char| c.is_ascii_digit()))
}

fn package_of(class: &str) -> &str {
    class.rsplit_once('.').map_or("", |(package, _)| package)
}

#[cfg(test)]
mod tests {
    use super::{Files, list_of_classes};

    #[test]
    fn the_main_class_is_searched_first_and_an_anonymous_one_never() {
        let classes = ["a/A", "b/B", "b/Main$1", "b/Main$Node", "b/Main"];
        let files = Files::from(classes.map(|class| (format!("{class}.class"), "".into())));
        let list = list_of_classes(&files, "b.Main");
        assert_eq!(list, "b.Main\nb.Main$Node\nb.B\na.A");
    }
}
