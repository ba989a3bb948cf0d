//! What a language can find out about a program that has failed. None of it bears on a grade.

use super::{build::Builder, diagnoses::Diagnoses, target::Target};
use crate::model::{Clue, Observation, Result, Site, Source, Variable, file_name, text::pattern};

/// What starts each line that a probe writes to stderr. A tab comes before each `name = value`.
const PROBE_LINE: &str = "@gabarito";
/// A place as compilers, sanitizers and Java write it: `lab/main.c:12`.
const PLACE: &str = r#"([^/:"(\n]+\.[A-Za-z+]+):([0-9]+)"#;

/// What a program's source is warned of, before it runs.
#[derive(Default)]
pub struct Warnings {
    /// The warnings that are all but surely a bug.
    pub sure: Vec<Clue>,
    /// Those that may be harmless.
    pub doubtful: Vec<Clue>,
}

pub trait Inspector: Sync {
    fn diagnoses(&self) -> &'static Diagnoses;

    /// Explains the message of a build that was refused.
    fn explain_refusal(&self, message: &str) -> Vec<Clue> {
        Vec::from_iter(self.diagnoses().of_message(message).map(Clue::from))
    }

    /// Has the compiler look for bugs in a source that builds.
    fn warnings(&self, _target: &Target, _builder: &dyn Builder) -> Result<Warnings> {
        Ok(Warnings::default())
    }

    /// Returns the target for a second run, or `None` if the graded run's message says all that
    /// another could.
    fn for_a_second_run(&self, _graded: &Target) -> Option<Target> {
        None
    }

    /// Lists what a second run has shown, the most telling first.
    fn clues_in(&self, _seen: &Observation, _source: &Source) -> Vec<Clue> {
        Vec::new()
    }

    /// Replaces what a second run found, if it is only the effect of a bug that was warned of.
    fn prefer_a_warning(&self, _found: &mut Clue, _warnings: &Warnings) {}

    /// Returns a target that writes the variables of this line to stderr whenever it gets there.
    fn with_probes(&self, _target: &Target, _site: &Site) -> Option<Target> {
        None
    }
}

/// Finds the first line of the source's own files that a message names.
pub fn first_site_in(message: &str, source: &Source) -> Option<Site> {
    for place in pattern(PLACE)?.captures_iter(message) {
        let mut paths = source.files.keys();
        let named = paths.find(|path| is_named(path, &place[1]) && source.language.owns(path));
        if let Some(path) = named {
            return Site::at(source, path, place[2].parse().ok()?);
        }
    }
    None
}

/// A file's name may have spaces, so the words before it come along in `text`.
fn is_named(path: &str, text: &str) -> bool {
    let before = text.strip_suffix(file_name(path));
    before.is_some_and(|before| before.is_empty() || before.ends_with(' '))
}

/// Reads what the probes saw the last time that their line was reached.
pub fn last_probed_values(seen: &Observation) -> Vec<Variable> {
    let stderr = seen.stderr.text();
    let mut lines = stderr.lines().rev();
    let last = lines.find_map(|line| line.strip_prefix(PROBE_LINE));
    let pairs = last.unwrap_or("").split('\t');
    let pairs = pairs.filter_map(|pair| pair.split_once(" = "));
    pairs
        .map(|(name, value)| Variable::new(name, value))
        .collect()
}
