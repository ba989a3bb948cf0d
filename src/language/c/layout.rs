//! C and C++. Headers are found by their `#include`, and other sources as a linker finds them: by
//! the symbols that the program still lacks.

use crate::language::project::{
    build_files::{macros, newer_cpp_standard},
    layout::{Layout, Plan, origins},
    sources::{Link, Sources, Tie},
};
use crate::model::{Grammar, extension, file_name, folder_of, joined, stem};
use crate::syntax::{self, EntryPoint, Symbol};
use std::collections::{BTreeMap, BTreeSet};

/// A pack that asks for any other standard has its way.
const USUAL_STANDARD: &str = "-std=gnu++17";

pub struct CLayout;

impl Layout for CLayout {
    fn links_by_definition(&self) -> bool {
        true
    }

    /// Linking is a question about the whole program, so all of it is answered for `main`.
    fn links(&self, sources: &Sources, main: &str, file: &str) -> Result<Vec<Link>, Tie> {
        if file != main {
            return Ok(Vec::new());
        }
        let mut linker = Linker::new(sources, main);
        linker.take(Link::to(main))?;
        while let Some(name) = linker.pending.pop_first() {
            linker.resolve(&name)?;
        }
        Ok(linker.links)
    }

    fn uses(&self, sources: &Sources, file: &str) -> Vec<String> {
        match sources.outline(file).entry {
            EntryPoint::Absent => Vec::new(),
            _ => origins(self.links(sources, file, file)),
        }
    }

    fn arrange(&self, sources: &Sources, plan: &mut Plan) {
        for folder in plan.search_paths() {
            // Unlike -I, these let no header of the student's hide one of the system's.
            let flags = ["-iquote", &folder, "-idirafter", &folder];
            plan.language.flags.extend(flags.map(String::from));
        }
        let grammar = sources.language.grammar.unwrap_or(Grammar::C);
        define_its_macros(sources, plan);
        if grammar == Grammar::C {
            make_room_for_its_getline(sources, plan);
        }
        if grammar == Grammar::Cpp {
            use_its_standard(sources, plan);
            compile_c_modules_first(sources, plan);
        } else if plan.parts.values().any(|part| part.is_compiled) {
            // Before GCC 10, as in Dev-C++, several files could define one global. A pack's own
            // flags come later, and have their way.
            plan.language.flags.insert(0, "-fcommon".into());
        }
        for (number, part) in plan
            .parts
            .values_mut()
            .filter(|part| part.is_compiled)
            .enumerate()
        {
            if sources.outline(&part.origin).entry == EntryPoint::Present {
                for place in syntax::places_of(grammar, &part.text, "main")
                    .into_iter()
                    .rev()
                {
                    part.text
                        .replace_range(place, &format!("helper_main_{number}"));
                }
            }
        }
    }
}

/// Only those that it cannot compile without. One that it tests, such as `DEBUG`, may be for
/// another target of the Makefile.
fn define_its_macros(sources: &Sources, plan: &mut Plan) {
    for (name, value) in macros(&sources.tree.files, &plan.main) {
        let mut outlines = plan
            .parts
            .values()
            .map(|part| sources.outline(&part.origin));
        let is_used = outlines
            .clone()
            .any(|outline| outline.names.contains(&name));
        if is_used && !outlines.any(|outline| outline.macros.contains(&name)) {
            plan.language.flags.push(format!("-D{name}={value}"));
        }
    }
}

/// Textbooks define a `getline`, which standard C and Windows allow. POSIX took the name in 2008.
fn make_room_for_its_getline(sources: &Sources, plan: &mut Plan) {
    let mut outlines = plan
        .parts
        .values()
        .map(|part| sources.outline(&part.origin));
    if outlines.any(|outline| outline.functions.contains("getline")) {
        plan.language.flags.push("-D_XOPEN_SOURCE=600".into());
    }
}

fn use_its_standard(sources: &Sources, plan: &mut Plan) {
    let Some(standard) = newer_cpp_standard(&sources.tree.files, &plan.main) else {
        return;
    };
    for flag in plan
        .language
        .flags
        .iter_mut()
        .filter(|flag| *flag == USUAL_STANDARD)
    {
        *flag = format!("-std=gnu++{standard}");
    }
}

/// A `.c` file is C where the program says `extern "C"`, and otherwise C++, as `g++ *.c*` takes it.
fn compile_c_modules_first(sources: &Sources, plan: &mut Plan) {
    if !plan
        .parts
        .values()
        .any(|part| sources.outline(&part.origin).strings.contains("C"))
    {
        return;
    }
    let mut modules = Vec::new();
    for (path, part) in &mut plan.parts {
        if part.is_compiled && extension(path) == "c" {
            part.is_compiled = false;
            modules.push(path.clone());
        }
    }
    for (number, module) in modules.iter().enumerate() {
        let object = format!("module_{number}.o");
        let source = plan.relative(module);
        let mut command = ["{tool}", "-xc", "-O1", "-c", &source, "-o", &object]
            .map(String::from)
            .to_vec();
        command.extend(
            plan.search_paths()
                .iter()
                .map(|folder| format!("-iquote{folder}")),
        );
        plan.language.before_build.push(command);
        plan.language.flags.push(object);
    }
}

struct Linker<'a> {
    sources: &'a Sources,
    main: &'a str,
    links: Vec<Link>,
    /// The paths of the files in the program.
    taken: BTreeSet<String>,
    /// For each name, the signatures under which it is declared, and the file that first does.
    declared: BTreeMap<&'a str, Declared<'a>>,
    defined: BTreeMap<&'a str, BTreeSet<&'a Symbol>>,
    used: BTreeSet<&'a str>,
    /// Names that may still have to be found.
    pending: BTreeSet<String>,
}

struct Declared<'a> {
    signatures: BTreeSet<&'a str>,
    file: String,
}

/// Constructors and operators are called without being named.
fn is_used_unnamed(name: &str) -> bool {
    name.contains("::") || name.starts_with("operator")
}

impl<'a> Linker<'a> {
    fn new(sources: &'a Sources, main: &'a str) -> Self {
        Linker {
            sources,
            main,
            links: Vec::new(),
            taken: BTreeSet::new(),
            declared: BTreeMap::new(),
            defined: BTreeMap::new(),
            used: BTreeSet::new(),
            pending: BTreeSet::new(),
        }
    }

    /// Adds a file to the program, with all that it includes.
    fn take(&mut self, first: Link) -> Result<(), Tie> {
        let mut links = vec![first];
        while let Some(link) = links.pop() {
            if self.taken.insert(link.path.clone()) {
                self.taken.insert(link.origin.clone());
                self.note_symbols(&link.origin);
                for include in &self.sources.outline(&link.origin).imports {
                    links.extend(self.included(&link.path, include)?);
                }
            }
            self.links.push(link);
        }
        Ok(())
    }

    fn note_symbols(&mut self, file: &str) {
        let outline = self.sources.outline(file);
        for symbol in &outline.declares {
            let first = Declared {
                signatures: BTreeSet::new(),
                file: file.into(),
            };
            self.declared
                .entry(&symbol.name)
                .or_insert(first)
                .signatures
                .insert(&symbol.signature);
            self.pending.insert(symbol.name.clone());
        }
        for symbol in &outline.defines {
            self.defined.entry(&symbol.name).or_default().insert(symbol);
        }
        self.used.extend(outline.names.iter().map(String::as_str));
        let declared = outline
            .names
            .iter()
            .filter(|name| self.declared.contains_key(name.as_str()));
        self.pending.extend(declared.chain(&outline.calls).cloned());
    }

    /// Looks beside the file, and then wherever an IDE's include path could lead.
    fn included(&self, from: &str, include: &str) -> Result<Option<Link>, Tie> {
        let sources = self.sources;
        let written = include.trim_matches(['"', '<', '>']);
        let is_quoted = include.starts_with('"');
        let beside = joined(folder_of(from), written).unwrap_or_default();
        if let Some(link) = sources.at(&beside).filter(|_| is_quoted) {
            return Ok(Some(link));
        }
        let Some(tail) = joined("", written.trim_start_matches(['.', '/'])) else {
            return Ok(None);
        };
        let ending = format!("/{}", tail.to_lowercase());
        let mut found = BTreeMap::new();
        for path in sources.called(file_name(&tail)) {
            // Windows finds a header in any letter case.
            if format!("/{}", path.to_lowercase()).ends_with(&ending)
                && let Some(link) = sources.at(path)
            {
                found.insert(link.origin, path);
            }
        }
        let origins = found.keys().map(String::as_str).collect();
        let Some(origin) = sources.best(origins, |path| sources.closeness(from, path))? else {
            return Ok(None);
        };
        let mut folder = folder_of(found[origin]);
        for _ in tail.matches('/') {
            folder = folder_of(folder.trim_end_matches('/'));
        }
        let link = Link::to(origin);
        Ok(Some(if written.starts_with("..") && !beside.is_empty() {
            Link {
                path: beside,
                ..link
            }
        } else {
            Link {
                path: format!("{folder}{tail}"),
                search: Some(folder.into()),
                ..link
            }
        }))
    }

    fn is_lacking(&self, name: &str) -> bool {
        let wanted = self
            .declared
            .get(name)
            .map_or(1, |declared| declared.signatures.len());
        let present = self.defined.get(name).map_or(0, BTreeSet::len);
        let is_used = self.used.contains(name) || is_used_unnamed(name);
        is_used && (present < wanted || self.lacking_overload(name).is_some())
    }

    /// A declared form of the function that the program lacks, and that another file has.
    fn lacking_overload(&self, name: &str) -> Option<Symbol> {
        let signatures = self.declared.get(name)?.signatures.iter();
        let forms = signatures.map(|it| Symbol {
            signature: it.to_string(),
            ..Symbol::named(name)
        });
        let mut lacking = forms.filter(|form| !self.has_defined(form));
        let definers = self.sources.definers(name);
        lacking.find(|form| {
            definers
                .iter()
                .any(|it| self.sources.outline(it).defines.contains(form))
        })
    }

    fn has_defined(&self, symbol: &Symbol) -> bool {
        let mut forms = self.defined.get(symbol.name.as_str()).into_iter().flatten();
        forms.any(|form| form.signature == symbol.signature)
    }

    fn resolve(&mut self, name: &str) -> Result<(), Tie> {
        if !self.is_lacking(name) {
            return Ok(());
        }
        let sources = self.sources;
        let header = self
            .declared
            .get(name)
            .map(|declared| declared.file.as_str());
        let definers = sources.definers(name).iter().map(String::as_str);
        let candidates = definers.filter(|path| self.may_link(path, name)).collect();
        let overload = self.lacking_overload(name);
        let best = sources.best(candidates, |path| {
            let outline = sources.outline(path);
            (
                overload
                    .as_ref()
                    .is_some_and(|form| outline.defines.contains(form)),
                sources.listed().contains(path),
                !self.clashes(path),
                outline.entry != EntryPoint::Present,
                sources.closeness(self.main, path),
                header.is_some_and(|header| stem(header) == stem(path)),
                outline.is_sound,
            )
        })?;
        if let Some(path) = best
            .map(String::from)
            .or_else(|| self.unread_source(name, header?))
        {
            self.take(Link {
                is_compiled: true,
                ..Link::to(&path)
            })?;
            // Another overload may be in another file.
            self.pending.insert(name.into());
        }
        Ok(())
    }

    fn may_link(&self, path: &str, name: &str) -> bool {
        let has_main = self.sources.outline(path).entry == EntryPoint::Present;
        if self.taken.contains(path) || (has_main && self.sources.language.entry.is_some()) {
            return false;
        }
        if self.sources.is_superseded(self.main, path) {
            return false;
        }
        if has_main {
            // Another program lends a function only where it was asked for, and an old copy of
            // this one never does.
            let is_copy = stem(path).starts_with(stem(self.main));
            let is_listed = self.sources.listed().contains(path);
            let has_header = self
                .declared
                .get(name)
                .is_some_and(|it| stem(&it.file) == stem(path));
            let is_asked_for = self.declared.contains_key(name) && !is_copy;
            return (is_asked_for || is_listed || has_header) && !self.clashes(path);
        }
        !(self.defined.contains_key(name) && self.clashes(path))
    }

    /// Whether the file defines something that the program already has.
    fn clashes(&self, path: &str) -> bool {
        let mut shared = self
            .sources
            .outline(path)
            .defines
            .iter()
            .filter(|it| !it.is_private);
        shared.any(|symbol| {
            self.defined
                .get(&*symbol.name)
                .is_some_and(|it| it.contains(symbol))
        })
    }

    /// A macro or a syntax error may hide a definition from the grammar, and the compiler has the
    /// last word on it. It is looked for in the source named like the header that declares it, and
    /// then in any that could not be read.
    fn unread_source(&self, name: &str, header: &str) -> Option<String> {
        let sources = self.sources;
        // A C++ project may have a module in C.
        let endings = sources
            .language
            .extensions
            .iter()
            .map(String::as_str)
            .chain(["c"]);
        let paths =
            endings.flat_map(|ending| sources.called(&format!("{}.{ending}", stem(header))));
        let origins = paths
            .filter_map(|path| sources.at(path))
            .map(|link| link.origin);
        let namesake = origins.max_by_key(|path| sources.closeness(header, path));
        if let Some(path) = namesake.filter(|path| self.is_free(path)) {
            return Some(path);
        }
        if self.defined.contains_key(name) {
            return None;
        }
        let holders = sources
            .unread_holders(name)
            .iter()
            .filter(|path| self.is_free(path));
        holders
            .max_by_key(|path| sources.closeness(header, path))
            .cloned()
    }

    /// Whether a file could join the program as a module.
    fn is_free(&self, path: &str) -> bool {
        let has_main = self.sources.outline(path).entry == EntryPoint::Present;
        let is_superseded = self.sources.is_superseded(self.main, path);
        !self.taken.contains(path) && !self.clashes(path) && !has_main && !is_superseded
    }
}
