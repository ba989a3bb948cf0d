//! What a file's name and source say about its place in the answer to one exercise.
//!
//! Each method is one question about the source at a path. None of them decides anything.

use super::{
    inventory::Inventory,
    names::{NameMatch, accepted_stems, is_in_accepted_language, key_of, name_match},
};
use crate::language::project::count_draft_or_test_words;
use crate::model::{Exercise, folder_of, stem};
use crate::submission::{decoding::without_txt, notebooks::to_python};
use crate::syntax::python::plain_statements;
use itertools::Itertools;
use std::collections::BTreeSet;

pub struct Facts<'a> {
    pub inventory: &'a Inventory,
    pub exercise: &'a Exercise,
    /// The functions and classes that the cases call.
    pub wanted: BTreeSet<String>,
}

impl<'a> Facts<'a> {
    pub fn new(inventory: &'a Inventory, exercise: &'a Exercise) -> Self {
        let mut facts = Facts {
            inventory,
            exercise,
            wanted: exercise.called_functions(),
        };
        // A case's code calls the language's own functions too, so only what is defined counts.
        if exercise.recipes().any(|recipe| recipe.has_code()) {
            let mut needed = exercise.needed_names();
            needed.retain(|name| {
                inventory
                    .sources
                    .iter()
                    .any(|path| facts.defines(path, name))
            });
            facts.wanted.extend(needed);
        }
        facts
    }
}

/// What a file's name says.
impl Facts<'_> {
    /// Tells how strongly the path is named for this exercise, or whether it is for another.
    pub fn name_match(&self, path: &str) -> NameMatch {
        name_match(path, self.exercise)
    }

    /// Whether the file has the exercise's name and no more, whatever its letter case, accents,
    /// separators or renumbering. For `sum`, `Sum.py` has it and `sum_v2.py` does not.
    pub fn has_exercise_name(&self, path: &str) -> bool {
        let authored = self.inventory.as_authored(path);
        let keys = [path, &authored].map(|spelling| key_of(stem(without_txt(spelling))));
        accepted_stems(self.exercise).any(|name| keys.contains(&key_of(name)))
    }

    pub fn is_called_main(&self, path: &str) -> bool {
        key_of(stem(&self.inventory.as_authored(path))) == "main"
    }

    /// Whether a Makefile, or an IDE's project file, lists the file.
    pub fn is_listed(&self, path: &str) -> bool {
        self.inventory.project(path).sources.is_listed(path)
    }
}

/// What a file does when it is run.
impl Facts<'_> {
    /// Whether the grammar read the whole file without an error.
    pub fn parses_cleanly(&self, path: &str) -> bool {
        self.inventory.outline(path).parses_cleanly
    }

    /// Whether the file has an entry point, or a `main()` that the exercise calls for it.
    pub fn is_program(&self, path: &str) -> bool {
        let defines_main = self.inventory.outline(path).functions.contains("main");
        self.inventory.project(path).is_program(path) || (self.exercise.call_main && defines_main)
    }

    /// Whether the file is a program that reads the cases' input, unlike a helper's test `main`.
    pub fn is_program_reading_input(&self, path: &str) -> bool {
        self.is_program(path) && self.could_read_the_input(path)
    }

    /// Whether the file may read the cases' input. Always true where the cases have no input.
    pub fn could_read_the_input(&self, path: &str) -> bool {
        !self.exercise.has_stdin() || self.inventory.project(path).may_read_input(path)
    }

    /// Whether the file may read the input or any file. An IDE's starting program reads neither.
    pub fn reads_anything(&self, path: &str) -> bool {
        self.inventory.project(path).may_read_input(path)
            || self.inventory.outline(path).mentions_files()
    }

    /// Whether the file tests another program: it captures that program's output, asks for no
    /// input, and does not have the exercise's name.
    pub fn is_a_harness(&self, path: &str) -> bool {
        let outline = self.inventory.outline(path);
        outline.captures_output()
            && !outline.calls.contains("input")
            && !self.has_exercise_name(path)
    }
}

/// How a file relates to the others.
impl Facts<'_> {
    /// Whether any other file uses this one.
    pub fn has_users(&self, path: &str) -> bool {
        !self.inventory.project(path).direct_users(path).is_empty()
    }

    /// Whether another program is built on this file. A test of it does not count.
    pub fn is_helper(&self, path: &str) -> bool {
        // A whole program with the right name is the answer, whatever else imports it.
        if self.has_exercise_name(path) && self.is_program_reading_input(path) {
            return false;
        }
        let project = self.inventory.project(path);
        // Of two files that use each other, neither is thereby the helper.
        let own_helpers = project.uses(path);
        project
            .all_users(path)
            .any(|user| !own_helpers.contains(&user) && self.could_answer_in_place_of(&user, path))
    }

    /// Whether `user` could be the answer, with `helper` as only its helper.
    fn could_answer_in_place_of(&self, user: &str, helper: &str) -> bool {
        // `test_sum.py` uses `sum.py`, and is no answer in its place.
        let looks_like_a_draft_or_test =
            count_draft_or_test_words(user) > count_draft_or_test_words(helper);
        is_in_accepted_language(user, self.exercise)
            && self.is_program(user)
            && !looks_like_a_draft_or_test
            && self.name_match(user) != NameMatch::Rival
            && !self.is_a_harness(user)
    }

    /// Whether the file directly uses a file that has the exercise's name.
    pub fn uses_file_with_exercise_name(&self, path: &str) -> bool {
        let used = self.inventory.project(path).uses(path);
        used.iter().any(|used| self.has_exercise_name(used))
    }

    /// Whether the file at `path` needs `other`, directly or not.
    pub fn is_built_on(&self, path: &str, other: &str) -> bool {
        self.is_built_on_any(path, &BTreeSet::from([other]))
    }

    pub fn is_built_on_any(&self, path: &str, others: &BTreeSet<&str>) -> bool {
        let mut needed = self.inventory.project(path).dependencies(path);
        needed.any(|used| others.contains(used.as_str()))
    }

    /// Whether the file is the unchanged script that Jupyter or Colab made of a notebook beside it.
    /// That notebook has to be one of `others`.
    pub fn is_exported_from_one_of(&self, path: &str, others: &BTreeSet<&str>) -> bool {
        let notebook = format!("{}{}.ipynb", folder_of(path), stem(path));
        if path == notebook || !others.contains(notebook.as_str()) {
            return false;
        }
        // An export may keep IPython's commands as they were written.
        let script = to_python(self.inventory.text(path)).code;
        plain_statements(&script) == plain_statements(self.inventory.text(&notebook))
    }
}

/// Which of the wanted functions a file has.
impl Facts<'_> {
    /// Whether the file defines any function at all, wanted or not.
    pub fn has_functions(&self, path: &str) -> bool {
        !self.inventory.outline(path).functions.is_empty()
    }

    pub fn defines(&self, path: &str, name: &str) -> bool {
        self.inventory.outline(path).defines_name(name)
    }

    pub fn defines_any_wanted(&self, path: &str) -> bool {
        self.wanted.iter().any(|name| self.defines(path, name))
    }

    pub fn defines_any_needed(&self, path: &str) -> bool {
        let needed = self.exercise.needed_names();
        needed.iter().any(|name| self.defines(path, name))
    }

    /// Whether the name can be called in this file, which defines or imports it.
    pub fn offers(&self, path: &str, name: &str) -> bool {
        if self.defines(path, name) || self.imports(path, name) {
            return true;
        }
        let mut needed = self.inventory.project(path).dependencies(path);
        self.imports(path, "*") && needed.any(|used| self.defines(&used, name))
    }

    /// Whether one of the file's imports ends in this name.
    fn imports(&self, path: &str, name: &str) -> bool {
        let mut imports = self.inventory.outline(path).imports.iter();
        imports.any(|import| import.rsplit('.').next() == Some(name))
    }

    /// Counts the wanted names that the file offers.
    pub fn count_offered(&self, path: &str) -> usize {
        let wanted = self.wanted.iter();
        wanted.filter(|name| self.offers(path, name)).count()
    }

    /// Whether the files are modules of one program: the compiler links them, and no two define the
    /// same thing. It then makes no difference which is taken first.
    pub fn are_modules_of_one_program(&self, paths: &[&str]) -> bool {
        let projects = paths.iter().map(|path| self.inventory.project(path));
        let outlines = paths.iter().map(|path| self.inventory.outline(path));
        let symbols = outlines.flat_map(|outline| BTreeSet::from_iter(&outline.defines));
        let mut shared_symbols = symbols.filter(|it| !it.is_private && it.name != "main");
        projects
            .clone()
            .all(|project| project.links_by_definition())
            && projects
                .map(|project| &project.sources.language.name)
                .all_equal()
            && paths.iter().all(|path| self.defines_any_wanted(path))
            && paths
                .iter()
                .map(|path| count_draft_or_test_words(path))
                .all_equal()
            && self
                .wanted
                .iter()
                .all(|name| self.count_definers(paths, name) < 2)
            && shared_symbols.all_unique()
    }

    fn count_definers(&self, paths: &[&str], name: &str) -> usize {
        paths.iter().filter(|path| self.defines(path, name)).count()
    }

    pub fn offers_half_or_more(&self, path: &str) -> bool {
        2 * self.count_offered(path) >= self.wanted.len()
    }
}
