//! C and C++. Headers are found by their `#include`, and other sources as a linker finds them: by
//! the symbols that the program still lacks.

use super::{linker::link_program, repairs::repair_build};
use crate::language::project::{
    AmbiguousFiles, BuildPlan, Layout, Sources, layout::sources_among, link::Link,
};
use crate::syntax::EntryPoint;

pub struct CLayout;

impl Layout for CLayout {
    /// Gives all the links of the program when asked about `main_file`, and none for any other
    /// file: linking is a question about the whole program.
    fn links(
        &self,
        sources: &Sources,
        main_file: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        if file != main_file {
            return Ok(Vec::new());
        }
        link_program(sources, main_file)
    }

    /// Returns the sources that `file` would be linked with, as a program. A file with no entry
    /// point cannot be one, so it is said to use nothing: which files meet its needs depends on the
    /// program that takes it in, and is counted among that program's uses.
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
        repair_build(sources, plan);
    }
}
