//! Finds the languages that an exercise's calls can be written in, and those that the author means
//! it for in vain.

use crate::engine::grade::ReadyExercise;
use crate::engine::run::Engine;
use crate::language::{Speaker, capabilities};
use crate::model::{Exercise, Language, Mistake, Sample, lowercase_extension, text::shorten};
use crate::syntax::Outline;

#[derive(Default)]
pub struct Reach {
    /// The names of the languages in which every case can be graded.
    pub languages: Vec<String>,
    pub mistakes: Vec<Mistake>,
}

pub fn reach(engine: &Engine, ready: &ReadyExercise, samples: &[Sample]) -> Reach {
    let exercise = &*ready.exercise;
    let mut reach = Reach::default();
    for language in exercise
        .languages
        .iter()
        .filter(|it| can_be_graded(it, exercise))
    {
        match first_obstacle(engine, ready, language) {
            None if is_accepted(language, exercise) => reach.languages.push(language.name.clone()),
            Some(mistake) if is_meant(language, exercise, samples) => reach.mistakes.push(mistake),
            _ => {}
        }
    }
    reach.languages.sort();
    reach
}

fn first_obstacle(engine: &Engine, ready: &ReadyExercise, language: &Language) -> Option<Mistake> {
    let speaker = Speaker {
        language,
        exercise: &ready.exercise,
        vocabulary: &engine.vocabulary(&ready.exercise),
        outline: &Outline::default(),
    };
    ready.all_cases().find_map(|case| {
        let statement = shorten(&speaker.first_inexpressible(case)?.text, 60);
        let name = &language.name;
        let message = format!("{name} cannot make the call `{statement}`, or give its answer");
        let help = format!("write it with what {name} has, or leave {name} out of the exercise");
        Some(Mistake::new(message).help(help).at(&case.recipe.place))
    })
}

pub fn can_be_graded(language: &Language, exercise: &Exercise) -> bool {
    let mut suites = exercise.recipes().filter_map(|recipe| recipe.kind.suite());
    let can_call = capabilities(language).answers_calls || exercise.driver(language).is_some();
    suites.all(|suite| language.owns(&suite.path)) && (can_call || !exercise.has_calls())
}

/// Whether `files` lets a student hand in this language. A name with no ending stands for all.
fn is_accepted(language: &Language, exercise: &Exercise) -> bool {
    let mut names = exercise.file_names.iter();
    names.any(|name| {
        is_source_in(language, name) || !exercise.languages.iter().any(|it| it.owns(name))
    })
}

/// Whether the author names a file in this language, or has written one for the exercise.
fn is_meant(language: &Language, exercise: &Exercise, samples: &[Sample]) -> bool {
    let support = exercise.support.keys();
    let mut paths = support
        .filter(|path| path.contains('/'))
        .chain(&exercise.file_names)
        .chain(&exercise.reference)
        .chain(samples.iter().flat_map(|sample| sample.files.keys()));
    exercise.driver(language).is_some() || paths.any(|path| is_source_in(language, path))
}

/// A header does not count, since C and C++ share theirs.
pub fn is_source_in(language: &Language, path: &str) -> bool {
    language.extensions.contains(&lowercase_extension(path))
}
