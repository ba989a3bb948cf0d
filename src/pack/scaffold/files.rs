//! Picks the texts of a new exercise, and gives each its path in the pack.

use crate::model::Files;
use crate::pack::keys::schema;

/// Stands for the exercise's id in a text.
const ID: &str = "@ID@";

/// What the exercise asks students to write.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A program that reads its input and prints the answer.
    Program,
    /// A function that the cases call.
    Function,
}

// What `--reference` chooses.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ReferenceLanguage {
    Python,
    C,
    Cpp,
    Java,
    Rust,
}

/// The texts that are the same in any language.
struct Description {
    rubric: &'static str,
    statement: &'static str,
}

/// The texts that are in the reference's language.
struct StartingCode {
    ending: &'static str,
    reference: &'static str,
    starter: &'static str,
}

/// Returns the files that every pack starts with.
pub fn empty_pack() -> Files {
    let mut files = Files::from([("exercise.schema.json".into(), schema().into())]);
    for folder in ["cases", "reference"] {
        // This file keeps git from changing line ends, and from dropping an empty folder.
        files.insert(format!("{folder}/.gitattributes"), "* -text\n".into());
    }
    files
}

/// Returns the files of a new exercise, by their paths from the root of the pack.
pub fn exercise(id: &str, shape: Shape, language: ReferenceLanguage) -> Files {
    let description = description(shape);
    let rubric = description.rubric.replace(ID, id);
    let statement = description.statement.replace(ID, id);
    let code = starting_code(shape, language);
    let folder = format!("cases/{id}");
    let source = format!("{id}.{}", code.ending);

    let mut files = Files::new();
    files.insert(format!("{folder}/exercise.toml"), rubric.into());
    files.insert(format!("{folder}/statement.md"), statement.into());
    files.insert(
        format!("{folder}/support/starters/{source}"),
        code.starter.into(),
    );
    files.insert(format!("reference/{source}"), code.reference.into());
    // The other languages' functions can be called without a driver.
    if shape == Shape::Function && language == ReferenceLanguage::Rust {
        let driver = include_str!("function/driver.rs.txt");
        files.insert(format!("{folder}/support/driver.rs"), driver.into());
    }
    files
}

fn description(shape: Shape) -> Description {
    match shape {
        Shape::Program => Description {
            rubric: include_str!("program/exercise.toml.txt"),
            statement: include_str!("program/statement.md.txt"),
        },
        Shape::Function => Description {
            rubric: include_str!("function/exercise.toml.txt"),
            statement: include_str!("function/statement.md.txt"),
        },
    }
}

fn starting_code(shape: Shape, language: ReferenceLanguage) -> StartingCode {
    match shape {
        Shape::Program => program_in(language),
        Shape::Function => function_in(language),
    }
}

fn program_in(language: ReferenceLanguage) -> StartingCode {
    match language {
        ReferenceLanguage::Python => StartingCode {
            ending: "py",
            reference: include_str!("program/reference.py.txt"),
            starter: include_str!("program/starter.py.txt"),
        },
        ReferenceLanguage::C => StartingCode {
            ending: "c",
            reference: include_str!("program/reference.c.txt"),
            starter: include_str!("program/starter.c.txt"),
        },
        ReferenceLanguage::Cpp => StartingCode {
            ending: "cpp",
            reference: include_str!("program/reference.cpp.txt"),
            ..program_in(ReferenceLanguage::C)
        },
        ReferenceLanguage::Java => StartingCode {
            ending: "java",
            reference: include_str!("program/reference.java.txt"),
            starter: include_str!("program/starter.java.txt"),
        },
        ReferenceLanguage::Rust => StartingCode {
            ending: "rs",
            reference: include_str!("program/reference.rs.txt"),
            starter: include_str!("program/starter.rs.txt"),
        },
    }
}

fn function_in(language: ReferenceLanguage) -> StartingCode {
    match language {
        ReferenceLanguage::Python => StartingCode {
            ending: "py",
            reference: include_str!("function/reference.py.txt"),
            starter: include_str!("function/starter.py.txt"),
        },
        ReferenceLanguage::C => StartingCode {
            ending: "c",
            reference: include_str!("function/reference.c.txt"),
            starter: include_str!("function/starter.c.txt"),
        },
        ReferenceLanguage::Cpp => StartingCode {
            ending: "cpp",
            ..function_in(ReferenceLanguage::C)
        },
        ReferenceLanguage::Java => StartingCode {
            ending: "java",
            reference: include_str!("function/reference.java.txt"),
            starter: include_str!("function/starter.java.txt"),
        },
        ReferenceLanguage::Rust => StartingCode {
            ending: "rs",
            reference: include_str!("function/reference.rs.txt"),
            starter: include_str!("function/starter.rs.txt"),
        },
    }
}
