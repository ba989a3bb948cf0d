//! What a file's name and source say about its place in the answer to one exercise.

use super::{
    catalogue::Catalogue,
    decode::without_txt,
    ipython,
    names::{Claim, accepted_stems, claim, is_allowed, key_of},
};
use crate::language::project::aside_marks;
use crate::model::{Exercise, folder_of, stem};
use crate::syntax::python::plain_statements;
use std::collections::BTreeSet;

pub struct Facts<'a> {
    pub catalogue: &'a Catalogue,
    pub exercise: &'a Exercise,
    /// The functions and classes that the cases call.
    pub wanted: BTreeSet<String>,
}

impl<'a> Facts<'a> {
    pub fn new(catalogue: &'a Catalogue, exercise: &'a Exercise) -> Self {
        Facts {
            catalogue,
            exercise,
            wanted: exercise.called_functions(),
        }
    }

    pub fn claim(&self, path: &str) -> Claim {
        claim(path, self.exercise)
    }

    /// The exercise's name, whatever its letter case or the platform's renumbering.
    pub fn has_its_name(&self, path: &str) -> bool {
        let spellings = [path.to_string(), self.catalogue.as_authored(path)];
        let keys = spellings.map(|path| key_of(stem(without_txt(&path))));
        accepted_stems(self.exercise).any(|name| keys.contains(&key_of(name)))
    }

    pub fn is_called_main(&self, path: &str) -> bool {
        key_of(stem(&self.catalogue.as_authored(path))) == "main"
    }

    pub fn is_listed(&self, path: &str) -> bool {
        self.catalogue.project(path).sources.is_listed(path)
    }

    pub fn is_sound(&self, path: &str) -> bool {
        self.catalogue.outline(path).is_sound
    }

    pub fn is_program(&self, path: &str) -> bool {
        let defines_main = self.catalogue.outline(path).functions.contains("main");
        self.catalogue.project(path).is_program(path) || (self.exercise.call_main && defines_main)
    }

    /// Whether it is a program that reads the cases' input, and so no helper with a test `main`.
    pub fn stands_alone(&self, path: &str) -> bool {
        self.is_program(path) && self.could_read_the_input(path)
    }

    pub fn could_read_the_input(&self, path: &str) -> bool {
        !self.exercise.has_stdin() || self.catalogue.project(path).may_read_input(path)
    }

    /// Whether another program is built on this file. A test of it does not count.
    pub fn is_helper(&self, path: &str) -> bool {
        if self.has_its_name(path) && self.stands_alone(path) {
            return false;
        }
        let project = self.catalogue.project(path);
        let own_helpers = project.uses(path);
        let mut users = project
            .dependants(path)
            .filter(|user| !own_helpers.contains(user));
        users.any(|user| {
            is_allowed(&user, self.exercise)
                && self.is_program(&user)
                && aside_marks(&user) <= aside_marks(path)
                && self.claim(&user) != Claim::Rival
                && !self.is_a_harness(&user)
        })
    }

    /// Whether it asks for nothing, and starts another program to look at what that prints.
    pub fn is_a_harness(&self, path: &str) -> bool {
        let outline = self.catalogue.outline(path);
        outline.captures_output() && !outline.calls.contains("input") && !self.has_its_name(path)
    }

    /// Whether it reads anything at all, as the program that an IDE starts a project with does not.
    pub fn reads_anything(&self, path: &str) -> bool {
        self.catalogue.project(path).may_read_input(path)
            || self.catalogue.outline(path).mentions_files()
    }

    pub fn has_users(&self, path: &str) -> bool {
        !self.catalogue.project(path).users(path).is_empty()
    }

    pub fn uses_the_named_file(&self, path: &str) -> bool {
        self.catalogue
            .project(path)
            .uses(path)
            .iter()
            .any(|used| self.has_its_name(used))
    }

    /// Whether it needs one of the others, directly or not.
    pub fn is_built_on(&self, path: &str, others: &BTreeSet<&str>) -> bool {
        self.catalogue
            .project(path)
            .dependencies(path)
            .any(|used| others.contains(used.as_str()))
    }

    /// Whether it is the script that Jupyter or Colab made of the notebook beside it, unchanged.
    pub fn is_exported_from_one_of(&self, path: &str, others: &BTreeSet<&str>) -> bool {
        let notebook = format!("{}{}.ipynb", folder_of(path), stem(path));
        if path == notebook || !others.contains(notebook.as_str()) {
            return false;
        }
        let script = ipython::to_python(self.catalogue.project(path).sources.text(path)).code;
        let cells = self.catalogue.project(&notebook).sources.text(&notebook);
        plain_statements(&script) == plain_statements(cells)
    }

    pub fn has_functions(&self, path: &str) -> bool {
        !self.catalogue.outline(path).functions.is_empty()
    }

    pub fn defines(&self, path: &str, name: &str) -> bool {
        let outline = self.catalogue.outline(path);
        outline.functions.contains(name) || outline.defines.iter().any(|it| it.name == name)
    }

    pub fn defines_any_wanted(&self, path: &str) -> bool {
        self.wanted.iter().any(|name| self.defines(path, name))
    }

    /// Whether the name can be called in this file, which defines or imports it.
    pub fn offers(&self, path: &str, name: &str) -> bool {
        let imports = self.catalogue.outline(path).imports.iter();
        let imported: Vec<&str> = imports
            .filter_map(|import| import.rsplit('.').next())
            .collect();
        if self.defines(path, name) || imported.contains(&name) {
            return true;
        }
        let project = self.catalogue.project(path);
        imported.contains(&"*")
            && project
                .dependencies(path)
                .any(|used| self.defines(&used, name))
    }

    pub fn count_offered(&self, path: &str) -> usize {
        self.wanted
            .iter()
            .filter(|name| self.offers(path, name))
            .count()
    }
}
