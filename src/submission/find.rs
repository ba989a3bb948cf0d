//! Picks the file that answers an exercise, under the names that people really give it.

use super::{Submission, source};
use crate::model::{text::fold, *};
use std::sync::Arc;

pub struct Found {
    pub file: Option<String>,
    pub source: Result<Source, (Verdict, Problem)>,
    pub notes: Vec<Note>,
}

/// Notepad adds `.txt` behind the real ending.
pub fn without_txt(path: &str) -> &str {
    if extension(path) == "txt" && stem(path).contains('.') {
        &path[..path.len() - 4]
    } else {
        path
    }
}

pub fn language_of<'a>(path: &str, languages: &'a [Arc<Language>]) -> Option<&'a Arc<Language>> {
    languages.iter().find(|language| language.extensions.contains(&extension(without_txt(path))))
}

/// An accepted name, as its stem and the language that its ending asks for.
fn accepted(exercise: &Exercise) -> impl Iterator<Item = (&str, Option<&Arc<Language>>)> {
    exercise.file_names.iter().map(|name| match language_of(name, &exercise.languages) {
        Some(language) => (stem(name), Some(language)),
        None => (name.as_str(), None),
    })
}

fn is_allowed(path: &str, exercise: &Exercise) -> bool {
    let own = language_of(path, &exercise.languages);
    own.is_some() && accepted(exercise).any(|(_, wanted)| wanted.is_none() || wanted == own)
}

fn is_exact(path: &str, exercise: &Exercise) -> bool {
    accepted(exercise).any(|(name, _)| file_name(path) == format!("{name}.{}", extension(path)))
}

/// `Hitbox (1)` and `ana_hitbox2` resemble `hitbox`; `ex10` does not resemble `ex1`.
fn resembles(path: &str, name: &str) -> bool {
    let plain = |text: &str| fold(text).replace(['-', ' '], "_");
    let (own, name) = (plain(stem(without_txt(path))), plain(name));
    let joins = |outer: Option<char>, inner: Option<char>| {
        outer.zip(inner).is_some_and(|(a, b)| {
            (a.is_alphabetic() && b.is_alphabetic()) || (a.is_numeric() && b.is_numeric())
        })
    };
    own.match_indices(&name).any(|(at, _)| {
        !joins(own[..at].chars().last(), name.chars().next())
            && !joins(own[at + name.len()..].chars().next(), name.chars().last())
    })
}

impl Submission {
    /// The files that could answer the exercise. `rivals` are the names of the pack's other exercises.
    fn candidates(&self, exercise: &Exercise, rivals: &[String], by_name: bool) -> Vec<&String> {
        let fit = |path: &str, name: &str| resembles(path, name).then_some(name.len());
        let is_candidate = |path: &&String| {
            let own = accepted(exercise).filter_map(|(name, _)| fit(path, name)).max();
            let others =
                rivals.iter().filter(|id| **id != exercise.id).filter_map(|id| fit(path, id)).max();
            let is_named = self.named.as_ref() == Some(path);
            is_allowed(path, exercise)
                && (self.named.is_none() || is_named)
                && if by_name {
                    own.is_some() && own >= others
                } else {
                    others.is_none() || is_named
                }
        };
        self.files.keys().filter(is_candidate).collect()
    }

    pub fn has_file_for(&self, exercise: &Exercise, rivals: &[String]) -> bool {
        !self.candidates(exercise, rivals, true).is_empty()
    }

    pub fn has_source(&self, exercise: &Exercise) -> bool {
        !self.candidates(exercise, &[], false).is_empty()
    }

    /// When the exercise is `alone` in being graded, a program under any name will do.
    pub fn find(&self, exercise: &Exercise, rivals: &[String], alone: bool) -> Found {
        let failed = |verdict, problem| Found {
            file: None,
            source: Err((verdict, problem)),
            notes: Vec::new(),
        };
        let mut all = self.candidates(exercise, rivals, true);
        let mut best: Vec<&String> =
            all.iter().copied().filter(|path| is_exact(path, exercise)).collect();
        // A .rar beside the right file does not stand in its way.
        let is_harmless = |problem: &Problem| {
            !best.is_empty() && matches!(problem, Problem::UnsupportedArchive { .. })
        };
        if let Some(problem) = self.obstacle.as_ref().filter(|problem| !is_harmless(problem)) {
            return failed(Verdict::NotGraded, problem.clone());
        }
        if all.is_empty() && alone {
            all = self.candidates(exercise, rivals, false);
        }
        let depth = |path: &String| path.matches('/').count();
        if let Some(least) = best.iter().map(|path| depth(path)).min() {
            best.retain(|path| depth(path) == least);
        } else {
            // Of several files, the one that no other imports is the program.
            best = all
                .iter()
                .copied()
                .filter(|path| !all.iter().any(|other| self.imports(exercise, other, path)))
                .collect();
            best = if best.is_empty() { all.clone() } else { best };
        }
        let wanted = wanted_name(exercise, best.first().copied());
        let Some(&chosen) = best.first() else {
            return failed(Verdict::Missing, Problem::NoFile { wanted });
        };
        if best.iter().any(|other| self.files[*other] != self.files[chosen]) {
            let files =
                best.iter().take(6).map(|path| path.as_str()).collect::<Vec<_>>().join(", ");
            return failed(Verdict::NotGraded, Problem::Ambiguous { files });
        }
        let others = all
            .iter()
            .filter(|other| **other != chosen && !self.imports(exercise, chosen, other))
            .take(5);
        let mut notes: Vec<Note> = others
            .map(|other| Note::PassedOver { file: other.to_string(), chosen: chosen.clone() })
            .collect();
        if !is_exact(chosen, exercise) && self.named.is_none() {
            notes.push(Note::OtherName { file: chosen.clone(), wanted });
        }
        let source = source::program(&self.files, chosen, exercise, true, &mut notes);
        Found { file: Some(chosen.clone()), source, notes }
    }

    fn imports(&self, exercise: &Exercise, path: &str, other: &str) -> bool {
        let inner = other.strip_prefix(folder_of(path)).filter(|_| stem(path) != stem(other));
        let language =
            language_of(path, &exercise.languages).filter(|language| language.owns(other));
        inner.zip(language).is_some_and(|(inner, language)| {
            language.imports(&text::clean(&self.files[path]), inner)
        })
    }
}

pub fn wanted_name(exercise: &Exercise, like: Option<&String>) -> String {
    let ending = like.map_or("py".into(), |path| extension(without_txt(path)));
    match accepted(exercise).next() {
        Some((name, None)) => format!("{name}.{ending}"),
        _ => exercise.file_names.first().cloned().unwrap_or_default(),
    }
}
