//! Looks at what a chosen file really holds: a source, a notebook, or something else.

use super::{
    notebook::assemble_notebook,
    program::Assembly,
    provided::{Provided, with_provided},
    purpose::Purpose,
};
use crate::model::{Note, Problem, Source, text::clean};
use crate::submission::{
    choosing::Inventory, decoding::is_notebook, notebooks::NotebookScript, unfit::Unfit,
};

/// The first bytes of formats that people hand in under a source's name, each with what a message
/// calls that format.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"%PDF", "PDF"),
    (b"PK\x03\x04", "ZIP/DOCX"),
    (b"\xd0\xcf\x11\xe0", "DOC"),
    (b"{\\rtf", "RTF"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"\x7fELF", "ELF"),
    (b"MZ\x90", "EXE"),
];

/// Assembles the program that starts at the path `chosen`. Adds to `notes` what had to be repaired.
pub fn assemble(
    inventory: &Inventory,
    chosen: &str,
    purpose: Purpose,
    notes: &mut Vec<Note>,
) -> Result<Source, Unfit> {
    let content = &inventory.tree.files[chosen];
    refuse_other_formats(chosen, content)?;
    let own_project = inventory.project(chosen);
    let exercise = purpose.exercise();
    let overlaid = exercise.and_then(|exercise| with_provided(inventory, chosen, exercise));
    let (project, provided) = match &overlaid {
        Some((project, provided)) => (project, provided),
        None => (own_project, &Provided::default()),
    };
    let assembly = Assembly {
        project,
        provided,
        sorted_data_paths: &inventory.data,
        chosen,
        purpose,
    };
    let text = clean(content);
    if !is_notebook(chosen, &text) {
        return assembly.program_from(chosen, notes);
    }
    let file = chosen.to_string();
    let script = match NotebookScript::convert(&text) {
        Ok(script) => script,
        Err(cause) => return Err(Unfit::compile_error(Problem::BadNotebook { file, cause })),
    };
    if script.had_magics {
        notes.push(Note::MagicsIgnored { file });
    }
    assemble_notebook(assembly, script, notes)
}

fn refuse_other_formats(path: &str, content: &[u8]) -> Result<(), Unfit> {
    for (signature, format) in SIGNATURES {
        if content.starts_with(signature) {
            return Err(Unfit::compile_error(Problem::NotSource {
                file: path.into(),
                content: format.into(),
            }));
        }
    }
    Ok(())
}
