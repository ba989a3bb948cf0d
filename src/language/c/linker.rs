//! Finds the sources of a C or C++ program as a linker finds the members of a library.
//!
//! It takes the first file, with its headers. For each name that the program then uses and lacks,
//! it takes the best source that defines it, which may use further names. A name that no source
//! defines, such as `printf`, is left to the real linker.

use super::{includes::find_header, symbols::SymbolTable};
use crate::language::project::{AmbiguousFiles, Sources, closeness::Closeness, link::Link};
use crate::model::stem;
use crate::syntax::{EntryPoint, Symbol};
use std::collections::BTreeSet;

/// Links all the sources and headers of the program that starts in `main_file`.
pub fn link_program(sources: &Sources, main_file: &str) -> Result<Vec<Link>, AmbiguousFiles> {
    let mut linker = Linker {
        sources,
        main_file,
        links: Vec::new(),
        taken: BTreeSet::new(),
        symbols: SymbolTable::new(sources),
        pending: BTreeSet::new(),
    };
    linker.add_with_includes(Link::to(main_file))?;
    while let Some(name) = linker.pending.pop_first() {
        linker.resolve(&name)?;
    }
    Ok(linker.links)
}

struct Linker<'a> {
    sources: &'a Sources,
    main_file: &'a str,
    links: Vec<Link>,
    /// The files in the program, by both their real paths and those at which they are wanted.
    taken: BTreeSet<String>,
    symbols: SymbolTable<'a>,
    /// Names that may still have to be found.
    pending: BTreeSet<String>,
}

/// Ranks the sources that define a name: the greatest wins, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DefinerRank {
    /// The source has the very overload of the function that is lacking.
    has_the_overload: bool,
    /// A Makefile or an IDE's project lists the source.
    is_listed: bool,
    /// The source defines nothing that the program already has.
    has_no_clash: bool,
    has_no_main: bool,
    closeness: Closeness,
    /// The source is the `list.c` of the `list.h` that declares the name.
    is_named_like_the_header: bool,
    /// The grammar read all of the source.
    parses_cleanly: bool,
}

impl Linker<'_> {
    /// Adds a file to the program, with all that it includes.
    fn add_with_includes(&mut self, first: Link) -> Result<(), AmbiguousFiles> {
        let mut to_add = vec![first];
        while let Some(link) = to_add.pop() {
            if self.taken.insert(link.path.clone()) {
                self.taken.insert(link.origin.clone());
                self.symbols.add_file(&link.origin);
                self.queue_names_of(&link.origin);
                for include in &self.sources.outline(&link.origin).imports {
                    if let Some(header) = find_header(self.sources, &link.path, include)? {
                        to_add.push(header);
                    }
                }
            }
            // Even a header that is already in may come with another folder to search.
            self.links.push(link);
        }
        Ok(())
    }

    /// Queues the names that a file declares or calls, and the declared ones that it uses in any
    /// other way.
    fn queue_names_of(&mut self, file: &str) {
        let outline = self.sources.outline(file);
        for symbol in &outline.declares {
            self.pending.insert(symbol.name.clone());
        }
        for name in &outline.names {
            if self.symbols.is_declared(name) {
                self.pending.insert(name.clone());
            }
        }
        self.pending.extend(outline.calls.iter().cloned());
    }

    /// Takes a source that defines the name, if the program lacks it and there is one.
    fn resolve(&mut self, name: &str) -> Result<(), AmbiguousFiles> {
        if !self.symbols.is_lacking(name) {
            return Ok(());
        }
        let definer = self.best_definer(name)?;
        let Some(path) = definer.or_else(|| self.hidden_definer(name)) else {
            return Ok(());
        };
        self.add_with_includes(Link::compiled(&path))?;
        // Another overload may be in another file.
        self.pending.insert(name.into());
        Ok(())
    }

    fn best_definer(&self, name: &str) -> Result<Option<String>, AmbiguousFiles> {
        let definers = self.sources.definers(name).iter().map(String::as_str);
        let usable = definers.filter(|path| self.may_link(path, name)).collect();
        let overload = self.symbols.lacking_overload(name);
        let best = self
            .sources
            .best(usable, |path| self.rank(path, name, overload.as_ref()))?;
        Ok(best.map(String::from))
    }

    fn rank(&self, path: &str, name: &str, overload: Option<&Symbol>) -> DefinerRank {
        let outline = self.sources.outline(path);
        DefinerRank {
            has_the_overload: overload.is_some_and(|form| outline.defines.contains(form)),
            is_listed: self.sources.is_listed(path),
            has_no_clash: !self.symbols.clashes_with(path),
            has_no_main: !self.has_main(path),
            closeness: self.sources.closeness(self.main_file, path),
            is_named_like_the_header: self.is_named_like_the_header(path, name),
            parses_cleanly: outline.parses_cleanly,
        }
    }

    /// Whether a source that defines the name may be taken for it at all.
    fn may_link(&self, path: &str, name: &str) -> bool {
        if self.taken.contains(path) || self.sources.is_superseded(self.main_file, path) {
            return false;
        }
        if self.has_main(path) {
            return self.may_borrow_from_program(path, name);
        }
        // A file that clashes is worth a try only where the program has no form of the name.
        !self.symbols.is_defined(name) || !self.symbols.clashes_with(path)
    }

    /// Whether `name` may be taken from a source that has a `main` of its own. Only if something
    /// points to that source: a prototype, a build file or a header's name. A prototype alone does
    /// not point to an old copy of this program, such as `main2.c`.
    fn may_borrow_from_program(&self, path: &str, name: &str) -> bool {
        // An entry point that a pack's own pattern finds could not be renamed out of the way.
        if self.sources.language.entry.is_some() {
            return false;
        }
        let is_copy = stem(path).starts_with(stem(self.main_file));
        let is_asked_for = (self.symbols.is_declared(name) && !is_copy)
            || self.sources.is_listed(path)
            || self.is_named_like_the_header(path, name);
        is_asked_for && !self.symbols.clashes_with(path)
    }

    /// Guesses which source defines a name, where a macro or a syntax error may hide that from the
    /// grammar; the compiler has the last word. Tries the source named like the header that
    /// declares the name, and then any that could not be read.
    fn hidden_definer(&self, name: &str) -> Option<String> {
        let header = self.symbols.header_of(name)?;
        if let Some(path) = self.source_named_like(header)
            && self.can_be_a_module(path)
        {
            return Some(path.clone());
        }
        if self.symbols.is_defined(name) {
            return None;
        }
        self.sources
            .unsound_with_word(name)
            .iter()
            .filter(|path| self.can_be_a_module(path))
            .max_by_key(|path| self.sources.closeness(header, path))
            .cloned()
    }

    /// Finds the source named like a header: for `list.h`, the closest `list.c`.
    fn source_named_like(&self, header: &str) -> Option<&String> {
        let sources = self.sources;
        let own_endings = sources.language.extensions.iter().map(String::as_str);
        let mut namesakes = Vec::new();
        // A C++ project may have a module in C.
        for ending in own_endings.chain(["c"]) {
            for path in sources.with_file_name_in_any_case(&format!("{}.{ending}", stem(header))) {
                if let Some(origin) = sources.tree.origin_of(path) {
                    namesakes.push(origin);
                }
            }
        }
        namesakes
            .into_iter()
            .max_by_key(|path| sources.closeness(header, path))
    }

    /// Whether a file could join the program as a module.
    fn can_be_a_module(&self, path: &str) -> bool {
        !self.taken.contains(path)
            && !self.symbols.clashes_with(path)
            && !self.has_main(path)
            && !self.sources.is_superseded(self.main_file, path)
    }

    fn has_main(&self, path: &str) -> bool {
        self.sources.outline(path).entry == EntryPoint::Present
    }

    fn is_named_like_the_header(&self, path: &str, name: &str) -> bool {
        let header = self.symbols.header_of(name);
        header.is_some_and(|header| stem(header) == stem(path))
    }
}

#[cfg(test)]
mod tests {
    use super::link_program;
    use crate::language::project::testing::sources_of;
    use crate::model::Grammar;

    const MAIN: (&str, &str) = ("main.c", "int twice(int); int main() { return twice(1); }");

    fn linked(files: &[(&str, &str)]) -> Vec<String> {
        let links = link_program(&sources_of(Grammar::C, "c", files), "main.c").unwrap();
        links.into_iter().map(|link| link.origin).collect()
    }

    #[test]
    fn only_the_sources_that_are_needed_are_taken() {
        let files = [
            MAIN,
            ("twice.c", "int twice(int n) { return add(n, n); }"),
            ("add.c", "int add(int a, int b) { return a + b; }"),
            ("idle.c", "int idle() { return 0; }"),
        ];
        assert_eq!(linked(&files), ["main.c", "twice.c", "add.c"]);
    }

    #[test]
    fn a_makefile_settles_which_of_two_definers_is_taken() {
        let files = [
            MAIN,
            ("a.c", "int twice(int n) { return n + n; }"),
            ("b.c", "int twice(int n) { return 2 * n; }"),
            ("Makefile", "game: main.o b.o"),
        ];
        assert_eq!(linked(&files), ["main.c", "b.c"]);
    }

    #[test]
    fn an_old_copy_of_the_program_lends_no_function() {
        let copy = ("main2.c", "int twice(int n) { return n; } int main() {}");
        assert_eq!(linked(&[MAIN, copy]), ["main.c"]);
    }
}
