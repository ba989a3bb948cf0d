//! Picks the file that starts the program, or that holds the functions, among a student's files.
//!
//! Each step keeps the candidates that one fact favours. Where different files are left at the end,
//! none is picked: a teacher can tell them apart, and a guess could be a wrong grade.

use super::{
    catalogue::Catalogue,
    decode::without_txt,
    ipython,
    names::{Claim, accepted_stems, claim, is_allowed, is_exact, key_of},
};
use crate::language::project::{aside_marks, keep_best, old_copy_marks};
use crate::model::{Exercise, file_name, folder_of, stem};
use crate::syntax::python::plain_statements;
use std::{cmp::Reverse, collections::BTreeSet};

pub struct Chooser<'a> {
    pub catalogue: &'a Catalogue,
    pub exercise: &'a Exercise,
}

impl<'a> Chooser<'a> {
    /// The files that could answer the exercise. When it is `alone` in being graded, a file under
    /// any name can, unless that name is another exercise's.
    pub fn candidates(&self, alone: bool) -> Vec<&'a str> {
        let catalogue = self.catalogue;
        let (paths, least): (BTreeSet<&String>, Claim) = if alone {
            (catalogue.sources.iter().collect(), Claim::Open)
        } else {
            let keys = accepted_stems(self.exercise).map(key_of);
            (keys.flat_map(|key| catalogue.with_key(&key)).collect(), Claim::Folder)
        };
        let allowed = paths.into_iter().filter(|path| is_allowed(path, self.exercise));
        allowed.filter(|path| self.claim(path) >= least).map(String::as_str).collect()
    }

    /// The candidates with the best claim to start the program.
    pub fn programs(&self, candidates: &[&'a str]) -> Vec<&'a str> {
        if self.catalogue.sources.len() == 1 {
            return candidates.into();
        }
        let mut left = self.with_their_users(candidates);
        left.retain(|path| self.is_program(path));
        if left.is_empty() {
            return self.libraries(candidates);
        }
        keep_best(&mut left, |path| Reverse(old_copy_marks(folder_of(path))));
        keep_best(&mut left, |path| !self.is_helper(path));
        self.settle(left)
    }

    /// The candidates with the best claim to hold the functions that the cases call.
    pub fn libraries(&self, candidates: &[&'a str]) -> Vec<&'a str> {
        let mut left = candidates.to_vec();
        let called = self.exercise.called_names();
        keep_best(&mut left, |path| Reverse(old_copy_marks(folder_of(path))));
        keep_best(&mut left, |path| self.has_its_name(path));
        if !left.iter().any(|path| self.has_its_name(path)) {
            keep_best(&mut left, |path| self.count_defined(path, &called).min(1));
            keep_best(&mut left, |path| self.claim(path));
            // Of two versions, the more complete is no likelier to be the one that was meant.
            if left.iter().all(|path| self.claim(path) < Claim::Name) {
                keep_best(&mut left, |path| self.count_reachable(path, &called));
            }
            keep_best(&mut left, |path| self.catalogue.project(path).users(path).is_empty());
        }
        self.settle(left)
    }

    fn settle(&self, mut left: Vec<&'a str>) -> Vec<&'a str> {
        if left.len() < 2 {
            return left;
        }
        let all: BTreeSet<&str> = left.iter().copied().collect();
        left.retain(|path| !self.is_exported_from_one_of(path, &all));
        let has_plain_main = left.iter().any(|path| self.is_plain_main(path));
        keep_best(&mut left, |path| self.has_its_name(path));
        let is_exactly_named = self.has_its_name(left[0]);
        if !is_exactly_named {
            keep_best(&mut left, |path| aside_marks(path) == 0 && self.uses_the_named_file(path));
            // `sum_old.c` gives way to `main.c`, but not to `sum (1).c`.
            let mut look_alikes = left.iter().filter(|path| self.claim(path) == Claim::Name);
            if has_plain_main && look_alikes.all(|path| aside_marks(file_name(path)) > 0) {
                keep_best(&mut left, |path| self.claim(path) != Claim::Name);
            }
            keep_best(&mut left, |path| self.claim(path));
        }
        keep_best(&mut left, |path| !self.catalogue.tree.unpacked.contains(path));
        if is_exactly_named {
            self.settle_exact_names(&mut left);
        } else if self.claim(left[0]) != Claim::Name {
            self.settle_other_names(&mut left);
        }
        keep_best(&mut left, |path| self.is_listed(path));
        left
    }

    fn settle_exact_names(&self, left: &mut Vec<&str>) {
        keep_best(left, |path| Reverse(aside_marks(folder_of(path))));
        keep_best(left, |path| Reverse(path.matches('/').count()));
        if left.iter().any(|path| self.catalogue.as_authored(path) != *path) {
            keep_best(left, |path| self.could_read_the_input(path));
        }
        keep_best(left, |path| is_exact(path, self.exercise));
    }

    fn settle_other_names(&self, left: &mut Vec<&str>) {
        // Where the two facts point at different files, neither decides.
        let fewest_marks = left.iter().map(|path| aside_marks(path)).min();
        keep_best(left, |path| {
            let is_unmarked = Some(aside_marks(path)) == fewest_marks;
            u8::from(is_unmarked) + u8::from(self.could_read_the_input(path))
        });
        keep_best(left, |path| self.is_listed(path));
        keep_best(left, |path| self.catalogue.outline(path).is_sound || self.is_called_main(path));
        if left.iter().all(|path| file_name(path) == file_name(left[0])) {
            let outermost = left.iter().map(|path| folder_of(path)).min_by_key(|it| it.len());
            let outermost = outermost.unwrap_or("");
            if left.iter().all(|path| path.starts_with(outermost)) {
                keep_best(left, |path| folder_of(path) == outermost);
            }
        }
    }

    /// Whether it is the script that Jupyter or Colab made of the notebook beside it, unchanged.
    fn is_exported_from_one_of(&self, path: &str, others: &BTreeSet<&str>) -> bool {
        let notebook = format!("{}{}.ipynb", folder_of(path), stem(path));
        if path == notebook || !others.contains(notebook.as_str()) {
            return false;
        }
        let script = ipython::to_python(self.catalogue.project(path).sources.text(path)).code;
        let cells = self.catalogue.project(&notebook).sources.text(&notebook);
        plain_statements(&script) == plain_statements(cells)
    }

    fn claim(&self, path: &str) -> Claim {
        claim(path, self.exercise)
    }

    /// The exercise's name, whatever its letter case or the platform's renumbering.
    fn has_its_name(&self, path: &str) -> bool {
        let spellings = [path.to_string(), self.catalogue.as_authored(path)];
        let keys = spellings.map(|path| key_of(stem(without_txt(&path))));
        accepted_stems(self.exercise).any(|name| keys.contains(&key_of(name)))
    }

    fn is_called_main(&self, path: &str) -> bool {
        key_of(stem(&self.catalogue.as_authored(path))) == "main"
    }

    fn is_plain_main(&self, path: &str) -> bool {
        self.is_called_main(path) && aside_marks(path) == 0 && self.could_read_the_input(path)
    }

    fn is_listed(&self, path: &str) -> bool {
        self.catalogue.project(path).sources.listed().contains(path)
    }

    fn is_program(&self, path: &str) -> bool {
        let defines_main = self.catalogue.outline(path).functions.contains("main");
        self.catalogue.project(path).is_program(path) || (self.exercise.call_main && defines_main)
    }

    /// The file named like the exercise may be a part of a program that has another name.
    fn with_their_users(&self, candidates: &[&'a str]) -> Vec<&'a str> {
        let mut all: BTreeSet<&str> = candidates.iter().copied().collect();
        let mut pending = candidates.to_vec();
        pending.retain(|path| !self.stands_alone(path));
        while let Some(path) = pending.pop() {
            for user in self.catalogue.project(path).users(path) {
                let may_answer =
                    is_allowed(user, self.exercise) && self.claim(user) != Claim::Rival;
                if may_answer && all.insert(user) {
                    pending.push(user);
                }
            }
        }
        all.into_iter().collect()
    }

    /// Whether it is a program that reads the cases' input, and so no helper with a test `main`.
    fn stands_alone(&self, path: &str) -> bool {
        self.is_program(path) && self.could_read_the_input(path)
    }

    fn could_read_the_input(&self, path: &str) -> bool {
        !self.exercise.has_stdin() || self.catalogue.project(path).may_read_input(path)
    }

    /// Whether another program is built on this file. A test of it does not count.
    fn is_helper(&self, path: &str) -> bool {
        if self.has_its_name(path) && self.stands_alone(path) {
            return false;
        }
        let project = self.catalogue.project(path);
        let own_helpers = project.uses(path);
        let mut users = project.dependants(path).filter(|user| !own_helpers.contains(user));
        users.any(|user| {
            is_allowed(&user, self.exercise)
                && self.is_program(&user)
                && aside_marks(&user) <= aside_marks(path)
                && self.claim(&user) != Claim::Rival
        })
    }

    fn uses_the_named_file(&self, path: &str) -> bool {
        self.catalogue.project(path).uses(path).iter().any(|used| self.has_its_name(used))
    }

    fn count_defined(&self, path: &str, names: &BTreeSet<String>) -> usize {
        let outline = self.catalogue.outline(path);
        let classes = outline.defines.iter().map(|symbol| &symbol.name);
        let defined: BTreeSet<&String> = outline.functions.iter().chain(classes).collect();
        names.iter().filter(|name| defined.contains(name)).count()
    }

    /// A file may define some of the names, and import the rest.
    fn count_reachable(&self, path: &str, names: &BTreeSet<String>) -> usize {
        let outline = self.catalogue.outline(path);
        let imported = outline.imports.iter().filter_map(|import| import.rsplit('.').next());
        self.count_defined(path, names) + imported.filter(|name| names.contains(*name)).count()
    }
}
