//! Makes a clean program out of a chosen file and the files that it needs.

use super::{
    catalogue::Catalogue,
    data,
    decode::{is_notebook, source_text, without_txt},
    names::accepted_stems,
    notebook::{self, Script},
};
use crate::language::project::{BuildPlan, Project, Sources, Tie};
use crate::model::{
    Exercise, Files, Note, Problem, Source, Verdict, extension, folder_of, stem,
    text::{Decoded, clean, has_word},
};
use crate::syntax::{EntryPoint, MAX_SOURCE_MIB};
use std::sync::Arc;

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
const MOST_NAMED_IN_A_TIE: usize = 6;

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub struct Unfit {
    pub verdict: Verdict,
    pub problem: Problem,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// A reference, judge or generator, which gets its sources and nothing else.
    Pack,
    /// A student's answer, with its data files, and the file whose functions are called.
    Answer {
        exercise: &'a Exercise,
        library: Option<&'a str>,
    },
}

impl Unfit {
    pub fn new(verdict: Verdict, problem: Problem) -> Unfit {
        Unfit { verdict, problem }
    }
}

impl From<Tie> for Unfit {
    fn from(Tie(mut paths): Tie) -> Unfit {
        paths.truncate(MOST_NAMED_IN_A_TIE);
        Unfit::new(
            Verdict::NotGraded,
            Problem::Ambiguous {
                files: paths.join(", "),
            },
        )
    }
}

/// The program that starts at `path`.
pub fn assemble(
    catalogue: &Catalogue,
    path: &str,
    purpose: Purpose,
    notes: &mut Vec<Note>,
) -> Result<Source, Unfit> {
    let data = &catalogue.tree.files[path];
    if let Some((_, content)) = SIGNATURES.iter().find(|(magic, _)| data.starts_with(magic)) {
        let problem = Problem::NotSource {
            file: path.into(),
            content: content.to_string(),
        };
        return Err(Unfit::new(Verdict::CompileError, problem));
    }
    let assembly = Assembly {
        catalogue,
        project: catalogue.project(path),
        path,
        purpose,
    };
    let text = clean(data);
    if !is_notebook(path, &text) {
        return assembly.source(path, notes);
    }
    let script = notebook::convert(&text).map_err(|cause| {
        Unfit::new(
            Verdict::CompileError,
            Problem::BadNotebook {
                file: path.into(),
                cause,
            },
        )
    })?;
    if script.had_magics {
        notes.push(Note::MagicsIgnored { file: path.into() });
    }
    assembly.notebook(script, notes)
}

#[derive(Clone, Copy)]
struct Assembly<'a> {
    catalogue: &'a Catalogue,
    project: &'a Project,
    /// The file that was chosen.
    path: &'a str,
    purpose: Purpose<'a>,
}

impl Assembly<'_> {
    /// The files of `%%writefile` cells join those handed in, and one of them may be the program.
    fn notebook(self, script: Script, notes: &mut Vec<Note>) -> Result<Source, Unfit> {
        if script.written.is_empty() {
            return Ok(Source {
                cells: script.cells,
                ..self.source(self.path, notes)?
            });
        }
        let language = self.project.sources.language.clone();
        let folder = folder_of(self.path);
        let mut tree = (*self.catalogue.tree).clone();
        for (name, data) in &script.written {
            tree.files.insert(format!("{folder}{name}"), data.clone());
        }
        let is_answer = |name: &&String| {
            language.owns(name) && (script.is_empty() || self.is_accepted(stem(name)))
        };
        let answer = script
            .written
            .keys()
            .rfind(is_answer)
            .map(|name| format!("{folder}{name}"));
        let project =
            &crate::language::project_of(Sources::new(Arc::new(tree), language, source_text));
        let assembly = Assembly { project, ..self };
        let has_entry = |path: &str| project.sources.outline(path).entry != EntryPoint::Absent;
        match answer {
            Some(file) if script.is_empty() || has_entry(&file) || !has_entry(self.path) => {
                assembly.source(&file, notes)
            }
            library => {
                let source = assembly.source(self.path, notes)?;
                let library = library.map(|path| path[folder.len()..].to_string());
                let mut files = script.written;
                files.extend(source.files);
                Ok(Source {
                    cells: script.cells,
                    library,
                    files,
                    ..source
                })
            }
        }
    }

    fn source(self, main: &str, notes: &mut Vec<Note>) -> Result<Source, Unfit> {
        let sources = &self.project.sources;
        if sources.text(main).len() as u64 > MAX_SOURCE_MIB << 20 {
            let problem = Problem::TooLarge {
                file: self.path.into(),
                mib: MAX_SOURCE_MIB,
            };
            return Err(Unfit::new(Verdict::NotGraded, problem));
        }
        let mut plan = self.project.gather(main)?;
        let (mut files, library) = match self.purpose {
            Purpose::Pack => (Files::new(), None),
            Purpose::Answer { library, .. } => (
                data::for_program(sources, &self.catalogue.data, &mut plan),
                library,
            ),
        };
        self.project.arrange(&mut plan);
        if plan.main == main && plan.parts[main].may_be_renamed {
            let name = self.main_name(&plan);
            plan.rename(main, name);
        }
        for path in &plan.resources {
            files.insert(
                path[plan.root.len()..].into(),
                sources.tree.files[path].clone(),
            );
        }
        let mut source = Source::default();
        for (path, part) in plan.parts {
            let name = path[plan.root.len()..].to_string();
            if part.is_compiled && path != plan.main {
                source.linked.push(name.clone());
            }
            if library == Some(&part.origin) {
                source.library = Some(name.clone());
            }
            notes.extend(decoding_note(
                &part.origin,
                &sources.tree.files[&part.origin],
            ));
            source.origins.push(part.origin);
            files.insert(name, part.text.into());
        }
        source.main = plan.main[plan.root.len()..].into();
        source.files = placeable(files);
        source.language = Arc::new(plan.language);
        Ok(source)
    }

    fn is_accepted(self, name: &str) -> bool {
        match self.purpose {
            Purpose::Pack => name == stem(self.path),
            Purpose::Answer { exercise, .. } => accepted_stems(exercise).any(|own| own == name),
        }
    }

    /// Other names give way to one plain name, so that equal programs are equal however they were
    /// saved.
    fn main_name(self, plan: &BuildPlan) -> String {
        let own = stem(without_txt(&plan.main));
        let is_plain = own.starts_with(char::is_alphabetic)
            && own.chars().all(|c| c.is_alphanumeric() || c == '_');
        let mut others = plan.parts.iter().filter(|(path, _)| **path != plan.main);
        let is_expected =
            self.is_accepted(own) || others.any(|(_, part)| has_word(&part.text, own));
        let ending = &plan.language.extensions[0];
        let folder = folder_of(&plan.main);
        if is_plain && is_expected && extension(&plan.main) != "ipynb" {
            return format!("{folder}{own}.{ending}");
        }
        let mut name = format!("{folder}submission");
        while plan.parts.contains_key(&format!("{name}.{ending}")) {
            name.push('_');
        }
        format!("{name}.{ending}")
    }
}

/// A BOM or CRLF needs no note.
fn decoding_note(path: &str, data: &[u8]) -> Option<Note> {
    let encoding = Decoded::new(data).encoding;
    let from = encoding.name().into();
    (encoding != encoding_rs::UTF_8).then(|| Note::Decoded {
        file: path.into(),
        from,
    })
}

/// An archive can hold names that no folder can: very long ones, and both `a` and `a/b`.
fn placeable(mut files: Files) -> Files {
    files.retain(|name, _| name.len() < 1000 && name.split('/').all(|part| part.len() <= 255));
    let is_a_folder_too = |name: &String| {
        let folder = format!("{name}/");
        files
            .range(folder.clone()..)
            .next()
            .is_some_and(|(next, _)| next.starts_with(&folder))
    };
    let clashing: Vec<String> = files
        .keys()
        .filter(|name| is_a_folder_too(name))
        .cloned()
        .collect();
    for name in clashing {
        files.remove(&name);
    }
    files
}
