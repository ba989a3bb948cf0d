//! Asks a judge that is compiled into the binary, in place of building and running its source.

use crate::bundled_judges::{JUDGES, Rule, kit::parse_value};
use crate::model::{Files, Source, text, under};
use crate::pack::Pack;
use std::{panic::catch_unwind, sync::LazyLock};

static BUNDLED_KIT: LazyLock<Files> = LazyLock::new(|| {
    let folder = Pack::bundled().join("reference/kit");
    cleaned(folder.files().unwrap_or_default())
});

/// It runs in the grader's own process, unconfined, which only our own code may.
#[derive(Clone, Copy)]
pub struct BuiltInJudge(Rule);

impl BuiltInJudge {
    /// Finds the judge that has this very source, if the pack's `programs` have our kit too.
    pub fn like(source: &Source, programs: &Files) -> Option<BuiltInJudge> {
        let wanted = source.text();
        let (_, rule) = JUDGES.iter().find(|(ours, _)| *ours == wanted)?;
        has_our_kit(programs).then_some(BuiltInJudge(*rule))
    }

    /// Returns what the judge's program would print, or `None` if it would crash.
    pub fn reply_to(self, question: &str) -> Option<String> {
        let question = parse_value(question).ok()?;
        let reply = catch_unwind(|| self.0(&question)).ok()?;
        Some(format!("{reply}\n"))
    }
}

/// Whether the kit among a pack's `programs` is the one in the binary.
pub fn has_our_kit(programs: &Files) -> bool {
    cleaned(under(programs, "kit/")) == *BUNDLED_KIT
}

fn cleaned(mut files: Files) -> Files {
    for data in files.values_mut() {
        *data = text::clean(data).into();
    }
    files
}
