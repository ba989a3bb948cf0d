//! Gathers what a program's source is warned of: by its compiler, and by our own reading of it.

use crate::engine::run::Program;
use crate::language::Warnings;
use crate::model::{Clue, Exercise, Hint, Site, Source};
use crate::syntax::slips;

const MOST_SLIPS: usize = 10;

/// Lists the warnings about the student's own files. A compiler that fails here only costs its own.
pub fn gather(program: &Program, source: &Source, exercise: &Exercise) -> Warnings {
    let mut warnings = program.warnings().unwrap_or_default();
    warnings.sure.extend(slips_in(source));
    let is_their_own = |clue: &Clue| clue.site.iter().all(|site| !exercise.provides(&site.file));
    warnings.sure.retain(is_their_own);
    warnings.doubtful.retain(is_their_own);
    warnings
}

fn slips_in(source: &Source) -> Vec<Clue> {
    let Some(grammar) = source.language.grammar else {
        return Vec::new();
    };
    let mut clues = Vec::new();
    for (path, data) in source
        .files
        .iter()
        .filter(|(path, _)| source.language.owns(path))
    {
        for slip in slips(grammar, &data.text()).iter().take(MOST_SLIPS) {
            clues.push(Clue {
                hint: Hint::diagnosis(slip.name),
                site: Site::at(source, path, slip.line),
            });
        }
    }
    clues
}
