//! A layout's answer to what a file needs: another file, and where the program expects it.

#[derive(Clone, Debug)]
pub struct Link {
    /// Its path in the tree.
    pub origin: String,
    /// The path at which it is wanted. It differs where a platform renamed the file, or where its
    /// author's system ignored letter case.
    pub path: String,
    pub kind: LinkKind,
    /// A folder that has to be searched for it to be found.
    pub search: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    /// A source that the language finds for itself, such as a header or a Python module.
    Imported,
    /// A source that the compiler has to be given.
    Compiled,
    /// No source, but a file that the program loads from beside its code.
    Resource,
}

impl Link {
    /// An imported source, wanted where it is.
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
