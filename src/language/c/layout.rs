//! C and C++. Headers are found by their `#include`, and other sources as a linker finds them: by
//! the symbols that the program still lacks.

use super::{arrange::arrange, linker::link_program};
use crate::language::project::{
    AmbiguousFiles, BuildPlan, Layout, Sources, layout::sources_among, link::Link,
};
use crate::syntax::EntryPoint;

pub struct CLayout;

impl Layout for CLayout {
    /// Linking is a question about the whole program, so all of it is answered for `main`.
    fn links(
        &self,
        sources: &Sources,
        main: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        if file != main {
            return Ok(Vec::new());
        }
        link_program(sources, main)
    }

    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        if sources.outline(file).entry == EntryPoint::Absent {
            return Vec::new();
        }
        sources_among(link_program(sources, file))
    }

    fn links_by_definition(&self) -> bool {
        true
    }

    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan) {
        arrange(sources, plan);
    }
}
