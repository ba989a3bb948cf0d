//! What Python can do, and which file does each part of it.

use super::{
    ahead, imports, inspector::PythonInspector, interpreter, layout::PythonLayout, startup,
};
use crate::language::{
    backend::{Backend, Capabilities, FrameworkState, Occasion, Preparation, Variant},
    inspector::Inspector,
    project::Layout,
    toolchain::{Toolchain, output_of},
};
use crate::model::{Language, Note, Problem, Source};
use crate::sandbox::{Bundle, Job};
use crate::syntax::{self, Outline};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

const PYTHON_IN_A_VENV: &str = if cfg!(windows) {
    r"Scripts\python.exe"
} else {
    "bin/python"
};

pub struct Python;

impl Backend for Python {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            answers_calls: true,
            has_objects: true,
            built_values: &[],
            runs_any_statement: true,
            runs_code: true,
            runs_suites: true,
            watches_calls: true,
            takes_stand_ins: true,
            records_reads: true,
            counts_leaks: false,
            has_unset_memory: false,
            uses_a_code_page: false,
            shares_a_runtime: false,
            makes_up_the_date: true,
        }
    }

    fn layout(&self) -> &'static dyn Layout {
        &PythonLayout
    }

    /// Returns the interpreter that `--python` names, itself or by its virtual environment's
    /// folder.
    fn chosen_tool(&self, python: Option<&Path>) -> Option<PathBuf> {
        let path = python?;
        if path.is_dir() {
            return Some(path.join(PYTHON_IN_A_VENV));
        }
        Some(path.into())
    }

    fn tool_names(&self, language: &Language) -> Vec<PathBuf> {
        let mut names = language.tools.clone();
        if cfg!(windows) {
            // A venv has no `python3`, and by default only the launcher is put on `PATH`.
            names.sort_by_key(|name| name == "python3");
            names.push("py".into());
        }
        names.into_iter().map(PathBuf::from).collect()
    }

    fn inspect(&self, tool: PathBuf, _language: &Language) -> Result<Toolchain, String> {
        interpreter::inspect(&tool)
    }

    fn frameworks(&self, toolchain: &Toolchain) -> Vec<FrameworkState> {
        let script = "import pytest; print(pytest.__version__, end='')";
        let found = output_of(&toolchain.tool, &["-c", script]).map_err(|_| Problem::MissingTool {
            tool: "pytest".into(),
            install: "it for the grading Python (python3 -m pip install pytest)".into(),
        });
        let name = "pytest";
        vec![FrameworkState { name, found }]
    }

    fn runtime_files(&self) -> Arc<Bundle> {
        startup::HOOKS.clone()
    }

    fn needs_only_a_seed(&self, occasion: &Occasion) -> bool {
        !startup::uses_an_adapter(occasion)
    }

    fn adapt(&self, job: &mut Job, occasion: &Occasion) {
        startup::adapt(job, occasion);
    }

    fn preparation(&self, job: &Job, occasion: &Occasion) -> Option<Preparation> {
        ahead::compiling(job, occasion)
    }

    fn may_use_packages(&self, occasion: &Occasion) -> bool {
        imports::may_use_packages(occasion)
    }

    /// Returns a program that makes matplotlib's list of fonts. matplotlib makes it whenever it
    /// finds none in the home folder, which takes longer than many programs.
    fn cache_filler(&self, source: &Source, outline: &Outline) -> Option<Source> {
        if !imports::may_draw(outline) {
            return None;
        }
        let text = "import matplotlib.font_manager";
        Some(Source::single(&source.language, "fonts", text))
    }

    /// Turns the last `input()` into a `pass`. Every line keeps its number.
    fn as_at_a_terminal(&self, source: &Source) -> Option<Variant> {
        let mut text = source.text().into_owned();
        let pause = syntax::python::final_pause(&text)?;
        let line_breaks = "\n".repeat(text[pause.clone()].matches('\n').count());
        text.replace_range(pause, &format!("pass{line_breaks}"));
        Some(Variant {
            source: source.with_text(&text),
            note: Note::FinalPause,
        })
    }

    fn inspector(&self) -> Option<&'static dyn Inspector> {
        Some(&PythonInspector)
    }
}
