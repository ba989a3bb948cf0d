//! A layout's answer to what a file needs: another file, and where the program expects it.

#[derive(Clone, Debug)]
pub struct Link {
    /// The file's real path in the tree.
    pub origin: String,
    /// The path at which the program wants it. This differs from `origin` where a platform renamed
    /// the file, or where its author's system ignored letter case.
    pub path: String,
    pub kind: LinkKind,
    /// The folder, if any, to add to the search path so that the file is found.
    pub search: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    /// A source that the language finds for itself, such as a header or a Python module.
    Imported,
    /// A source that the compiler has to be given.
    Compiled,
    /// A file of data that the program loads from beside its code.
    Resource,
}

impl Link {
    /// Links an imported source, which is wanted at the path that it already has.
    pub fn to(path: &str) -> Link {
        Link {
            origin: path.into(),
            path: path.into(),
            kind: LinkKind::Imported,
            search: None,
        }
    }

    pub fn compiled(path: &str) -> Link {
        Link {
            kind: LinkKind::Compiled,
            ..Link::to(path)
        }
    }

    pub fn resource(path: &str) -> Link {
        Link {
            kind: LinkKind::Resource,
            ..Link::to(path)
        }
    }

    pub fn wanted_at(mut self, path: &str) -> Link {
        self.path = path.into();
        self
    }

    pub fn found_by_searching(mut self, folder: &str) -> Link {
        self.search = Some(folder.into());
        self
    }
}
