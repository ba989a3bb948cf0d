//! The files of one language among all that were handed in, each read and parsed on first need.

use super::build_files::{is_build_file, listed_by};
use crate::model::text::{name_parts, parted_at_capitals, words};
use crate::model::{Files, Language, extension, file_name, folder_of, stem};
use crate::syntax::{self, Outline};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

/// The words by which people mark a file or folder as not the real thing.
const OLD_COPY: &str = "old antigo antiga antigos antigas velho backup backups bak bkp copy \
    copia draft drafts rascunho rascunhos";
/// Those of what only tests, shows or packages a program.
const TOOLING: &str = "test tests teste testes testa testar conftest example examples exemplo \
    exemplos demo setup build dist";

/// Everything that was handed in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub files: Files,
    /// Names that no file has, each with the file that had it before a platform renamed it.
    pub aliases: BTreeMap<String, String>,
    /// The files that came out of an archive.
    pub unpacked: BTreeSet<String>,
}

/// Turns a file, by its path and bytes, into source text.
pub type Decode = fn(&str, &[u8]) -> String;

pub struct Sources {
    pub tree: Arc<Tree>,
    pub language: Arc<Language>,
    decode: Decode,
    units: BTreeMap<String, Unit>,
    /// The paths that have each file name, in lower case.
    by_name: BTreeMap<String, Vec<String>>,
    definers: OnceLock<BTreeMap<String, Vec<String>>>,
    unread: OnceLock<BTreeMap<String, Vec<String>>>,
    holders: OnceLock<BTreeMap<String, BTreeSet<String>>>,
    listed: OnceLock<BTreeSet<String>>,
}

#[derive(Default)]
struct Unit {
    text: OnceLock<String>,
    outline: OnceLock<Outline>,
}

/// A source that another one needs.
#[derive(Clone, Debug, Default)]
pub struct Link {
    /// Its path in the tree.
    pub origin: String,
    /// The path at which it is wanted.
    pub path: String,
    /// Whether the compiler has to be given it.
    pub is_compiled: bool,
    /// Whether it is no source, but a file that the program loads from beside its code.
    pub is_resource: bool,
    /// A folder that has to be searched for it to be found.
    pub search: Option<String>,
}

/// Different files that have an equal claim.
#[derive(Debug)]
pub struct Tie(pub Vec<String>);

impl Tie {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> Tie {
        Tie(paths.into_iter().map(String::from).collect())
    }
}

impl Link {
    pub fn to(path: &str) -> Link {
        Link {
            origin: path.into(),
            path: path.into(),
            ..Link::default()
        }
    }
}

impl Sources {
    pub fn new(tree: Arc<Tree>, language: Arc<Language>, decode: Decode) -> Sources {
        let units = tree
            .files
            .keys()
            .map(|path| (path.clone(), Unit::default()))
            .collect();
        let mut by_name: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for path in tree.files.keys().chain(tree.aliases.keys()) {
            by_name
                .entry(file_name(path).to_lowercase())
                .or_default()
                .push(path.clone());
        }
        Sources {
            tree,
            language,
            decode,
            units,
            by_name,
            definers: OnceLock::new(),
            unread: OnceLock::new(),
            holders: OnceLock::new(),
            listed: OnceLock::new(),
        }
    }

    /// Every file that a program of this language could need.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.paths_under("")
    }

    pub fn paths_under(&self, folder: &str) -> impl Iterator<Item = &String> {
        let later = self
            .tree
            .files
            .range(folder.to_string()..)
            .map(|(path, _)| path);
        let inside = later.take_while(move |path| path.starts_with(folder));
        inside.filter(|path| self.language.owns(path) && extension(path) != "ipynb")
    }

    pub fn text(&self, path: &str) -> &str {
        self.units[path]
            .text
            .get_or_init(|| (self.decode)(path, &self.tree.files[path]))
    }

    pub fn outline(&self, path: &str) -> &Outline {
        self.units[path]
            .outline
            .get_or_init(|| syntax::outline_in(&self.language, self.text(path)))
    }

    /// The file at this path, or the one that was renamed from it.
    pub fn at(&self, path: &str) -> Option<Link> {
        let origin = self.tree.aliases.get(path).map_or(path, String::as_str);
        let link = Link {
            path: path.into(),
            ..Link::to(origin)
        };
        self.tree.files.contains_key(origin).then_some(link)
    }

    /// The paths that end in this file name, in any letter case.
    pub fn called(&self, name: &str) -> &[String] {
        self.by_name
            .get(&name.to_lowercase())
            .map_or(&[], Vec::as_slice)
    }

    /// The sources, headers aside, that offer this symbol to other files.
    pub fn definers(&self, name: &str) -> &[String] {
        self.definers
            .get_or_init(|| self.all_definers())
            .get(name)
            .map_or(&[], Vec::as_slice)
    }

    fn all_definers(&self) -> BTreeMap<String, Vec<String>> {
        let mut definers: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for path in self.without_headers() {
            for symbol in self
                .outline(path)
                .defines
                .iter()
                .filter(|symbol| !symbol.is_private)
            {
                let paths = definers.entry(symbol.name.clone()).or_default();
                if paths.last() != Some(path) {
                    paths.push(path.clone());
                }
            }
        }
        definers
    }

    /// The sources that the grammar could not read, and that have this name in them.
    pub fn unread_holders(&self, name: &str) -> &[String] {
        self.unread
            .get_or_init(|| self.all_unread())
            .get(name)
            .map_or(&[], Vec::as_slice)
    }

    fn all_unread(&self) -> BTreeMap<String, Vec<String>> {
        let mut holders: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for path in self
            .without_headers()
            .filter(|path| !self.outline(path).is_sound)
        {
            for name in BTreeSet::from_iter(words(self.text(path))) {
                holders.entry(name.into()).or_default().push(path.clone());
            }
        }
        holders
    }

    fn without_headers(&self) -> impl Iterator<Item = &String> {
        self.paths()
            .filter(|path| self.language.extensions.contains(&extension(path)))
    }

    /// The folders that directly hold a source, or a folder of sources, with this stem.
    pub fn holders(&self, name: &str) -> impl Iterator<Item = &String> {
        self.holders
            .get_or_init(|| self.all_holders())
            .get(name)
            .into_iter()
            .flatten()
    }

    fn all_holders(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut holders: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for path in self.paths().chain(self.tree.aliases.keys()) {
            for folder in ancestors(path) {
                let entry = path[folder.len()..].split('/').next().unwrap_or("");
                holders
                    .entry(stem(entry).into())
                    .or_default()
                    .insert(folder.into());
            }
        }
        holders
    }

    /// The sources that a Makefile, or an IDE's project file, lists.
    pub fn listed(&self) -> &BTreeSet<String> {
        self.listed.get_or_init(|| self.all_listed())
    }

    fn all_listed(&self) -> BTreeSet<String> {
        let files = &self.tree.files;
        let names = files.keys().chain(self.tree.aliases.keys());
        let mut listed = BTreeSet::new();
        for build_file in names
            .filter(|name| is_build_file(name))
            .filter_map(|name| self.at(name))
        {
            let paths = listed_by(&build_file.path, &files[&build_file.origin], files);
            listed.extend(
                paths
                    .iter()
                    .filter_map(|path| self.at(path))
                    .map(|link| link.origin),
            );
        }
        listed
    }

    /// The one file of several that ranks highest. Equal files are one answer.
    pub fn best<'a, Rank: Ord>(
        &self,
        mut paths: Vec<&'a str>,
        rank: impl Fn(&str) -> Rank,
    ) -> Result<Option<&'a str>, Tie> {
        keep_best(&mut paths, rank);
        let Some(&first) = paths.first() else {
            return Ok(None);
        };
        if paths.iter().any(|path| self.text(path) != self.text(first)) {
            return Err(Tie::of(paths));
        }
        Ok(Some(first))
    }

    /// Whether it is the copy, in a folder such as `old`, of a file that `main` also has. It never
    /// makes up for what the current one lacks.
    pub fn is_superseded(&self, main: &str, path: &str) -> bool {
        let namesakes = self.called(file_name(path));
        is_in_an_old_folder(main, path)
            && !self.listed().contains(path)
            && namesakes
                .iter()
                .any(|other| !is_in_an_old_folder(main, other))
    }

    /// How likely a file is to belong with `main`, going by where it lies.
    pub fn closeness(&self, main: &str, path: &str) -> impl Ord + use<> {
        let shared = shared_folder(folder_of(main), path);
        let is_loose = !self.tree.unpacked.contains(path);
        let steps_down = path[shared.len()..].matches('/').count();
        (
            Reverse(aside_marks(&path[shared.len()..])),
            shared.len(),
            is_loose,
            Reverse(steps_down),
        )
    }
}

fn is_in_an_old_folder(main: &str, path: &str) -> bool {
    let shared = shared_folder(folder_of(main), path);
    old_copy_marks(&folder_of(path)[shared.len()..]) > 0
}

/// Keeps the items that rank highest.
pub fn keep_best<Rank: Ord>(paths: &mut Vec<&str>, rank: impl Fn(&str) -> Rank) {
    if paths.len() > 1 {
        let best = paths.iter().map(|path| rank(path)).max();
        paths.retain(|path| Some(rank(path)) == best);
    }
}

/// How many words of a path say that it is an old copy, a draft, a test or a tool.
pub fn aside_marks(path: &str) -> usize {
    old_copy_marks(path) + count_words(path, TOOLING)
}

pub fn old_copy_marks(path: &str) -> usize {
    count_words(path, OLD_COPY)
}

fn count_words(path: &str, list: &str) -> usize {
    let parts = name_parts(&parted_at_capitals(path));
    parts
        .iter()
        .filter(|part| list.split_whitespace().any(|word| word == *part))
        .count()
}

/// The folders around a path, from the innermost to the root. Each but the root ends in `/`.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| {
        folder.strip_suffix('/').map(folder_of)
    })
}

/// The innermost folder at or around `folder` that holds the path.
pub fn shared_folder<'a>(folder: &'a str, path: &str) -> &'a str {
    ancestors(folder)
        .find(|outer| path.starts_with(outer))
        .unwrap_or("")
}
