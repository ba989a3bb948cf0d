//! Notes what a teacher might question about the choice of a student's file.

use super::{
    choosing::{
        Facts,
        names::{NameMatch, has_exact_name, wanted_name},
    },
    handed_in::Submission,
};
use crate::model::{Note, stem, text};

/// The most files that one message, or the notes of one exercise, may name.
pub const MOST_NAMED: usize = 5;

/// Makes a note for each unused candidate that a teacher might have taken for the answer. `used`
/// lists the files of the chosen program.
pub fn passed_over_notes(
    facts: &Facts,
    candidates: &[&str],
    main: &str,
    used: &[String],
) -> Vec<Note> {
    let mut notes = Vec::new();
    for &path in candidates {
        if notes.len() == MOST_NAMED {
            break;
        }
        let is_used = path == main || used.iter().any(|origin| origin == path);
        if !is_used && could_pass_for_the_answer(facts, path, main) {
            notes.push(Note::PassedOver {
                file: path.into(),
                chosen: facts.inventory.shown_name(main).into(),
            });
        }
    }
    notes
}

fn could_pass_for_the_answer(facts: &Facts, path: &str, main: &str) -> bool {
    if facts.name_match(path) == NameMatch::Name {
        return true;
    }
    // Beside a file with the right name, no one would take one with an unrelated name.
    !facts.has_exercise_name(main) && (facts.is_program(path) || facts.defines_any_wanted(path))
}

/// Whether the file is `Sum.java` for `sum`, which is the only name that its class allows.
fn is_named_as_its_class(facts: &Facts, path: &str) -> bool {
    path.chars().any(char::is_uppercase)
        && facts.has_exercise_name(path)
        && facts.inventory.outline(path).public_class.as_deref() == Some(stem(path))
}

/// Makes a note for each file of the student's that differs from the provided one of its name.
pub fn replaced_notes(facts: &Facts, submission: &Submission) -> Vec<Note> {
    let mut notes = Vec::new();
    for path in &facts.inventory.left_out {
        let theirs = text::clean(&submission.tree.files[path]);
        let mut joining = facts.exercise.joining_files();
        if !joining.any(|(_, ours)| text::clean(ours).trim() == theirs.trim()) {
            notes.push(Note::Replaced { file: path.clone() });
        }
    }
    notes.truncate(MOST_NAMED);
    notes
}

/// Makes a note if no file of the program has the name asked for, or if `main` came without its
/// language's ending. `used` lists the files of the program.
pub fn other_name_note(facts: &Facts, main: &str, used: &[String]) -> Option<Note> {
    let inventory = facts.inventory;
    let file = inventory.shown_name(main);
    let is_named_exactly = has_exact_name(file, facts.exercise)
        || used
            .iter()
            .any(|path| has_exact_name(&inventory.as_authored(path), facts.exercise));
    // Whoever names a file on the command line knows what it is called.
    let is_as_expected =
        is_named_exactly || inventory.is_one_named_file() || is_named_as_its_class(facts, main);
    if is_as_expected && !inventory.was_recognised(main) {
        return None;
    }
    Some(Note::OtherName {
        file: file.into(),
        wanted: wanted_name(facts.exercise, Some(main)),
    })
}
