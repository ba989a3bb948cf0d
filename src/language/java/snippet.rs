//! Writes a case's `code` into the student's main class, where it sees all that their `main` does.
//!
//! No line of theirs moves: imports go on the `package` line, and the code at the class's end.

use super::type_names::simple_name;
use crate::language::target::Target;
use crate::model::{Grammar, Source, text::words};
use crate::syntax::{
    self, Outline,
    java::{Places, declared_names, start_of_bare_members, types_used},
};
use std::collections::BTreeSet;

/// The method that `Snippet.java` calls.
const METHOD: &str = "void gabarito$code() throws Throwable";
/// A class around that method, so that calling it does not initialise the student's class.
const HOLDER: &str = "GabaritoCode";
/// The class that methods get if they have none.
const WRAPPER: &str = "GabaritoMethods";
/// The file that `roll_call` writes.
const ROLL: &str = "TypesOfTheCode.java";

/// Returns the target with the code in its main file. Its `class` is the one that holds the code.
pub fn insert(code: &str, target: &Target) -> Target {
    let wrapped = in_a_class(target);
    let target = wrapped.as_ref().unwrap_or(target);
    // With no code, the build only asks whether their file compiles.
    if code.is_empty() {
        return target.clone();
    }
    let mut text = target.source.text().into_owned();
    let outline = syntax::outline(Grammar::Java, &text);
    let (own_imports, statements) = split_off_imports(code);
    let names: BTreeSet<&str> = words(statements).collect();
    let places = Places::find(&text, simple_name(&target.class), &names);

    let mut inserted = target.clone();
    inserted.class = match outline.package.as_str() {
        "" => places.class,
        package => format!("{package}.{}", places.class),
    };
    let method = format!("{METHOD} {{\n{statements}\n}}");
    // From a nested class, Object's `equals` and `toString` would hide the student's own.
    let is_hidden = names.contains("equals") || names.contains("toString");
    // An enum's constants may lack the `;` that has to come before a method.
    let member = if places.is_compact {
        format!("\n{method}\n")
    } else if places.has_instance_main || wrapped.is_some() {
        format!(";\n{method}\n")
    } else if is_hidden {
        format!(";\nstatic {method}\n")
    } else {
        inserted.class += &format!("${HOLDER}");
        format!(";\nstatic class {HOLDER} {{ static {method} }}\n")
    };
    text.insert_str(places.members, &member);

    let mut imports = own_imports.clone();
    for class in classes_to_import(&target.source, &outline, &names) {
        if !words(&own_imports).any(|word| word == simple_name(&class)) {
            imports += &format!("import {class}; ");
        }
    }
    text.insert_str(places.imports, &imports);
    inserted.source = target.source.with_text(&text);

    let roll = roll_call(statements, &own_imports, &outline.package, &target.source);
    inserted.source.files.insert(ROLL.into(), roll.into());
    inserted.source.linked.push(ROLL.into());
    inserted
}

/// Puts a class around a file that is only methods. Returns `None` for any other file.
fn in_a_class(target: &Target) -> Option<Target> {
    let mut text = target.source.text().into_owned();
    text.insert_str(
        start_of_bare_members(&text)?,
        &format!("class {WRAPPER} {{ "),
    );
    let mut wrapped = target.clone();
    wrapped.class = WRAPPER.into();
    wrapped.source = target.source.with_text(&(text + "\n}\n"));
    Some(wrapped)
}

/// Writes a class that compiles only if each type in the code is the student's or is imported by
/// the code. Their own `import java.util.*` would else give them a `Stack` that they never wrote.
fn roll_call(statements: &str, imports: &str, package: &str, source: &Source) -> String {
    let mut types = types_used(statements);
    for (path, data) in &source.files {
        if source.language.owns(path) {
            let text = data.text();
            let declared = declared_names(&text);
            types.retain(|name| !declared.contains(name));
        }
    }
    let mut text = match package {
        "" => String::new(),
        package => format!("package {package}; "),
    };
    text += &format!("{imports}class TypesOfTheCode {{\n");
    for name in types {
        text += &format!("    {name} a{name};\n");
    }
    text + "}\n"
}

/// Splits code into its leading imports, on one line, and the rest.
fn split_off_imports(code: &str) -> (String, &str) {
    let mut imports = String::new();
    let mut rest = code.trim_start();
    loop {
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        } else if rest.starts_with("import ")
            && let Some((import, after)) = rest.split_once(';')
        {
            imports += &format!("{}; ", import.replace('\n', " "));
            rest = after;
        } else {
            return (imports, rest);
        }
        rest = rest.trim_start();
    }
}

/// Lists the student's classes of other packages that have to be imported by name: those that the
/// code names, and those that the file imports with a `*`, which a `*` of the code's may rival.
fn classes_to_import(source: &Source, main: &Outline, names: &BTreeSet<&str>) -> Vec<String> {
    let mut taken = BTreeSet::from_iter(main.imports.iter().map(|it| simple_name(it).to_string()));
    let mut starred = Vec::new();
    let mut named = Vec::new();
    for (path, data) in &source.files {
        if !source.language.owns(path) {
            continue;
        }
        let outline = syntax::outline(Grammar::Java, &data.text());
        let package = &outline.package;
        if *package == main.package {
            taken.extend(
                outline
                    .defines
                    .iter()
                    .map(|it| simple_name(&it.name).into()),
            );
        } else if let Some(class) = &outline.public_class
            && !package.is_empty()
        {
            if main.imports.contains(&format!("{package}.*")) {
                starred.push(format!("{package}.{class}"));
            } else if names.contains(class.as_str()) {
                named.push(format!("{package}.{class}"));
            }
        }
    }
    let mut classes = [starred, named].concat();
    classes.retain(|class| taken.insert(simple_name(class).into()));
    classes
}

#[cfg(test)]
mod tests {
    use super::split_off_imports;

    #[test]
    fn only_the_imports_before_the_first_statement_are_hoisted() {
        let code = "// dates\nimport java.time.*;\n\nimport a.B; f();\nimport c.D;";
        let (imports, rest) = split_off_imports(code);
        assert_eq!(imports, "import java.time.*; import a.B; ");
        assert_eq!(rest, "f();\nimport c.D;");
    }
}
