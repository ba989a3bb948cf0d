//! What each language has to say about how its files make up a program.

use super::{
    link::{Link, LinkKind},
    plan::BuildPlan,
    ranking::AmbiguousFiles,
    sources::Sources,
};

pub trait Layout: Sync {
    /// The files that `file` needs, as a part of the program that starts at `main`.
    fn links(&self, sources: &Sources, main: &str, file: &str)
    -> Result<Vec<Link>, AmbiguousFiles>;

    /// The sources that `file` uses, to tell a helper from a program.
    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        sources_among(self.links(sources, file, file))
    }

    /// Whether a program can need a file that it does not name, by what that file defines.
    fn links_by_definition(&self) -> bool {
        false
    }

    /// Makes the gathered files build together, as their author's IDE does.
    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan);
}

/// The paths of the linked sources. In a tie, any of the tied files may be the one that is used.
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
