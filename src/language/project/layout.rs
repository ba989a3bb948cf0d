//! What each language has to say about how its files make up a program.

use super::{
    link::{Link, LinkKind},
    plan::BuildPlan,
    ranking::AmbiguousFiles,
    sources::Sources,
};
use crate::model::Files;

pub trait Layout: Sync {
    /// Finds the files that `file` needs. `main_file` is the path of the file that starts the
    /// program.
    fn links(
        &self,
        sources: &Sources,
        main_file: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles>;

    /// Returns the sources that `file` uses, before any program is chosen. This tells a helper from
    /// a program.
    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        sources_among(self.links(sources, file, file))
    }

    /// Whether a program can need a file that it does not name, by what that file defines.
    fn links_by_definition(&self) -> bool {
        false
    }

    /// Returns the new text of each file that has to change for the teacher's sources, at `paths`,
    /// to be part of the program that starts in `main_file`.
    fn fit_provided(&self, _sources: &Sources, _main_file: &str, _paths: &[&str]) -> Files {
        Files::new()
    }

    /// Makes the gathered files build together, as their author's IDE does.
    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan);
}

/// Returns the real paths of the linked files, resources aside. After a tie it returns all the tied
/// files, since any of them may be the one that is used.
pub fn sources_among(links: Result<Vec<Link>, AmbiguousFiles>) -> Vec<String> {
    match links {
        Ok(links) => links
            .into_iter()
            .filter(|link| link.kind != LinkKind::Resource)
            .map(|link| link.origin)
            .collect(),
        Err(AmbiguousFiles(paths)) => paths,
    }
}
