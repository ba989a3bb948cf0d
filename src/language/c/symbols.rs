//! What the files that are in a program so far declare, define and use.

use crate::language::project::Sources;
use crate::syntax::Symbol;
use std::collections::{BTreeMap, BTreeSet};

pub struct SymbolTable<'a> {
    sources: &'a Sources,
    declared: BTreeMap<&'a str, Declared<'a>>,
    /// Each name, with its overloads.
    defined: BTreeMap<&'a str, BTreeSet<&'a Symbol>>,
    used: BTreeSet<&'a str>,
}

/// The declarations of one name.
struct Declared<'a> {
    /// The signature of each overload.
    signatures: BTreeSet<&'a str>,
    /// The file that was first to declare it, usually a header.
    file: String,
}

impl<'a> SymbolTable<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        SymbolTable {
            sources,
            declared: BTreeMap::new(),
            defined: BTreeMap::new(),
            used: BTreeSet::new(),
        }
    }

    pub fn add_file(&mut self, file: &str) {
        let outline = self.sources.outline(file);
        for symbol in &outline.declares {
            let declared = self.declared.entry(&symbol.name).or_insert(Declared {
                signatures: BTreeSet::new(),
                file: file.into(),
            });
            declared.signatures.insert(&symbol.signature);
        }
        for symbol in &outline.defines {
            self.defined.entry(&symbol.name).or_default().insert(symbol);
        }
        self.used.extend(outline.names.iter().map(String::as_str));
    }

    /// Returns the file that was first to declare this name.
    pub fn header_of(&self, name: &str) -> Option<&str> {
        Some(&self.declared.get(name)?.file)
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains_key(name)
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    /// Whether the program uses the name, and does not define it in all of its declared forms.
    pub fn is_lacking(&self, name: &str) -> bool {
        if !self.used.contains(name) && !is_used_unnamed(name) {
            return false;
        }
        let forms_wanted = match self.declared.get(name) {
            Some(declared) => declared.signatures.len(),
            None => 1,
        };
        let forms_present = self.defined.get(name).map_or(0, BTreeSet::len);
        forms_present < forms_wanted || self.lacking_overload(name).is_some()
    }

    /// Finds a declared overload of the function that the program lacks, and that another file has.
    pub fn lacking_overload(&self, name: &str) -> Option<Symbol> {
        for signature in &self.declared.get(name)?.signatures {
            let form = Symbol {
                signature: signature.to_string(),
                ..Symbol::named(name)
            };
            if !self.has_signature(&form) && self.any_file_offers(&form) {
                return Some(form);
            }
        }
        None
    }

    fn has_signature(&self, wanted: &Symbol) -> bool {
        let Some(forms) = self.defined.get(wanted.name.as_str()) else {
            return false;
        };
        forms.iter().any(|form| form.signature == wanted.signature)
    }

    fn any_file_offers(&self, form: &Symbol) -> bool {
        self.sources
            .definers(&form.name)
            .iter()
            .any(|path| self.sources.outline(path).defines.contains(form))
    }

    /// Whether the file offers something that the program already has.
    pub fn clashes_with(&self, path: &str) -> bool {
        let mut symbols = self.sources.outline(path).defines.iter();
        symbols.any(|symbol| !symbol.is_private && self.has(symbol))
    }

    fn has(&self, symbol: &Symbol) -> bool {
        self.defined
            .get(symbol.name.as_str())
            .is_some_and(|forms| forms.contains(symbol))
    }
}

/// Whether the name is of a kind that may be called without being written, as constructors and
/// operators are.
fn is_used_unnamed(name: &str) -> bool {
    name.contains("::") || name.starts_with("operator")
}
