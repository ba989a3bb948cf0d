//! One program's attempt at one exercise: its builds, its remembered runs, and its second chances.
//!
//! Two habits of beginners would fail a right program, so a failed case may be tried on a variant.
//! One is to count on a terminal, as a last `input()` that holds the window open does. The other is
//! slow top-level code, which a case with calls cuts short in case it is a game that never ends.

use super::warned;
use crate::compare::Failed;
use crate::engine::run::{Engine, Memo, Program, Shelf};
use crate::language::{
    Capabilities, Role, Speaker, Target, Vocabulary, Warnings, as_at_a_terminal, capabilities,
};
use crate::model::{Case, Digest, Exercise, Note, Recipe, Result, Source};
use crate::sandbox::shortages;
use crate::syntax::{Outline, constructs::Inventory};
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

pub struct Attempt<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub source: Source,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) shelf: Shelf<'a>,
    /// Whether the program's top-level code may take as long as the limits allow.
    pub(super) is_patient: bool,
    /// The syntax error that a run with no input shows, if any. That run is made only after another
    /// has seemed to show one.
    pub(super) syntax_error: OnceLock<Result<Option<Failed>>>,
    /// The build for the cases that run the program from its own entry point.
    whole_program: Arc<Program>,
    /// One build for all the cases with calls, and one for each text of `code`. They are separate,
    /// so that a missing function costs no other case.
    other_builds: Memo<Option<Arc<Program>>>,
    inventory: OnceLock<Inventory>,
    /// Whether any run so far has had its top-level code stopped early.
    was_cut_short: AtomicBool,
    patient_variant: OnceLock<Box<Attempt<'a>>>,
    terminal_variant: OnceLock<Option<TerminalVariant<'a>>>,
    warnings: OnceLock<Warnings>,
}

struct TerminalVariant<'a> {
    attempt: Box<Attempt<'a>>,
    note: Note,
}

impl<'a> Attempt<'a> {
    /// Makes an attempt that takes no run from the cache, and stores none.
    pub fn fresh(engine: &'a Engine, exercise: &'a Exercise, source: &Source) -> Self {
        Attempt {
            engine,
            exercise,
            source: source.clone(),
            vocabulary: engine.vocabulary(exercise),
            shelf: Shelf::none(),
            is_patient: false,
            syntax_error: OnceLock::new(),
            whole_program: Arc::new(engine.program(Target::program(source), exercise)),
            other_builds: Memo::default(),
            inventory: OnceLock::new(),
            was_cut_short: AtomicBool::new(false),
            patient_variant: OnceLock::new(),
            terminal_variant: OnceLock::new(),
            warnings: OnceLock::new(),
        }
    }

    /// Makes an attempt whose runs go through the cache, unless programs may read further paths.
    pub fn remembered(engine: &'a Engine, exercise: &'a Exercise, source: &Source) -> Self {
        let mut attempt = Attempt::fresh(engine, exercise, source);
        // No key covers the files under a readable path, so a cached run may be out of date.
        if exercise.readable.is_empty() && engine.settings().readable.is_empty() {
            attempt.open_shelf();
        }
        attempt
    }

    fn open_shelf(&mut self) {
        let key = self
            .source
            .digest()
            .text(&self.exercise.id)
            .text(self.engine.level())
            .text(format!("{:?}", shortages(&self.exercise.limits)))
            .text(self.is_patient);
        self.shelf = self.engine.shelf(key);
    }

    /// Returns a variant that does here what the program does at a terminal, or `None` if the
    /// program needs none.
    pub(super) fn at_a_terminal(&self) -> Option<&Self> {
        let variant = self.terminal_variant.get_or_init(|| {
            let variant = as_at_a_terminal(&self.whole_program.target.source)?;
            let attempt = Attempt::fresh(self.engine, self.exercise, &variant.source);
            Some(TerminalVariant {
                attempt: self.set_up_variant(attempt),
                note: variant.note,
            })
        });
        Some(&variant.as_ref()?.attempt)
    }

    /// Returns the variant whose failure on this case was reported, or else the attempt itself.
    pub(super) fn as_graded_on(&self, case: &Case) -> &Self {
        let variant = if case.runs_whole_program() {
            self.at_a_terminal()
        } else {
            self.patient()
        };
        variant.unwrap_or(self)
    }

    /// Returns a variant with time for all of its top-level code, or `None` if that code was never
    /// cut short.
    pub(super) fn patient(&self) -> Option<&Self> {
        if !self.was_cut_short.load(Relaxed) {
            return None;
        }
        Some(self.patient_variant.get_or_init(|| {
            let mut variant = Attempt::fresh(self.engine, self.exercise, &self.source);
            variant.is_patient = true;
            self.set_up_variant(variant)
        }))
    }

    /// Gives the variant a shelf of its own, if this attempt's runs are remembered.
    fn set_up_variant(&self, mut variant: Self) -> Box<Self> {
        if self.shelf.remembers() {
            variant.open_shelf();
        }
        Box::new(variant)
    }

    pub(super) fn mark_as_cut_short(&self) {
        self.was_cut_short.store(true, Relaxed);
    }

    /// Returns the build that runs this case, or `None` if the language can neither answer its calls
    /// nor run its code.
    pub fn program_for(&self, case: &Case) -> Option<Arc<Program>> {
        self.program_in(Role::in_case(case))
    }

    pub(super) fn program_in(&self, role: Role) -> Option<Arc<Program>> {
        if role == Role::Program {
            return Some(self.whole_program.clone());
        }
        let key = Digest::default().text(format!("{role:?}"));
        self.other_builds.get(key, || {
            let target = Target::in_role(&self.source, role, self.exercise)?;
            Some(Arc::new(self.engine.program(target, self.exercise)))
        })
    }

    /// Returns the build that runs this case and counts its leaks.
    pub(super) fn counting_program_for(&self, case: &Case) -> Option<Arc<Program>> {
        self.program_of(self.program_for(case)?.target.counting_leaks())
    }

    /// Returns the build of a target that was made from one of the attempt's own.
    pub(super) fn program_of(&self, target: Target) -> Option<Arc<Program>> {
        let key = Digest::default().text(target.key());
        self.other_builds.get(key, || {
            Some(Arc::new(self.engine.program(target, self.exercise)))
        })
    }

    /// Returns what the source is warned of. `case` is one that the program was built for.
    pub(super) fn warnings(&self, case: &Case) -> &Warnings {
        self.warnings.get_or_init(|| match self.program_for(case) {
            Some(program) => warned::gather(&program, &self.source, self.exercise),
            None => Warnings::default(),
        })
    }

    /// Whether the program's language can say all that the case's calls say.
    pub(super) fn can_express(&self, case: &Case) -> bool {
        if !case.has_calls() || self.capabilities().runs_any_statement {
            return true;
        }
        let speaker = Speaker {
            language: &self.source.language,
            exercise: self.exercise,
            vocabulary: &self.vocabulary,
            outline: self.outline(),
        };
        speaker.first_inexpressible(case).is_none()
    }

    pub(super) fn capabilities(&self) -> Capabilities {
        capabilities(&self.source.language)
    }

    /// Returns what the student's own files are made of. `None` if the language has no grammar.
    pub(super) fn inventory(&self) -> Option<&Inventory> {
        let language = &self.source.language;
        let grammar = language.grammar?;
        Some(self.inventory.get_or_init(|| {
            let files = self.source.files.iter();
            let own =
                files.filter(|(path, _)| language.owns(path) && !self.exercise.provides(path));
            Inventory::of(
                grammar,
                own.map(|(path, data)| (path.as_str(), data.text().into())),
            )
        }))
    }

    pub(super) fn outline(&self) -> &Outline {
        self.whole_program.target.outline()
    }

    /// Whether to ignore the exit code in this recipe's cases. A `void main` exits with whatever a
    /// register holds, which counts only if the author asks for an exit code.
    pub(super) fn ignores_exit_code(&self, recipe: &Recipe) -> bool {
        let is_asked_for = recipe.kind.conduct().exit_code.is_some();
        recipe.runs_whole_program() && !is_asked_for && self.outline().has_void_main
    }

    /// Returns a note for each habit that was forgiven in the cases evaluated so far.
    pub(super) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self
            .exercise
            .recipes()
            .any(|recipe| self.ignores_exit_code(recipe))
        {
            notes.push(Note::VoidMain);
        }
        if let Some(Some(variant)) = self.terminal_variant.get() {
            notes.push(variant.note.clone());
        }
        notes
    }
}
