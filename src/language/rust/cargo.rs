//! What a `Cargo.toml` says about the package around a file. Cargo itself is never run.

use crate::language::project::sources::ancestors;
use crate::model::{Files, joined, text::clean};
use toml::{Table, Value};

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

pub struct Package {
    /// The folder of its manifest.
    pub folder: String,
    pub name: String,
    pub version: String,
    pub edition: String,
    /// Its own library, and those of the packages beside it that it depends on.
    pub libraries: Vec<Library>,
}

pub struct Library {
    /// The name by which code uses it.
    pub name: String,
    pub path: String,
}

fn manifest_in(files: &Files, folder: &str) -> Option<Table> {
    clean(files.get(&format!("{folder}Cargo.toml"))?)
        .parse()
        .ok()
}

fn text_at<'a>(table: &'a Table, section: &str, key: &str) -> Option<&'a str> {
    table.get(section)?.get(key)?.as_str()
}

pub fn package_around(files: &Files, file: &str) -> Option<Package> {
    let mut manifests = ancestors(file).filter_map(|it| Some((it, manifest_in(files, it)?)));
    let (folder, manifest) = manifests.next()?;
    let edition = match manifest.get("package")?.get("edition") {
        None => EDITIONS[0].into(),
        Some(Value::String(edition)) => edition.clone(),
        Some(_) => manifests.find_map(|(_, outer)| workspace_edition(&outer))?,
    };
    let mut libraries = Vec::from_iter(library_in(files, folder));
    let dependencies = manifest.get("dependencies").and_then(Value::as_table);
    for dependency in dependencies.into_iter().flat_map(Table::values) {
        let path = dependency.get("path").and_then(Value::as_str);
        let beside = path.and_then(|path| joined(folder, path));
        libraries.extend(beside.and_then(|beside| library_in(files, &format!("{beside}/"))));
    }
    Some(Package {
        folder: folder.into(),
        name: text_at(&manifest, "package", "name")?.into(),
        version: text_at(&manifest, "package", "version")
            .unwrap_or("0.0.0")
            .into(),
        edition: Some(edition).filter(|edition| EDITIONS.contains(&edition.as_str()))?,
        libraries,
    })
}

fn workspace_edition(manifest: &Table) -> Option<String> {
    Some(
        manifest
            .get("workspace")?
            .get("package")?
            .get("edition")?
            .as_str()?
            .into(),
    )
}

fn library_in(files: &Files, folder: &str) -> Option<Library> {
    let manifest = manifest_in(files, folder)?;
    let name = text_at(&manifest, "lib", "name").or(text_at(&manifest, "package", "name"))?;
    let path = joined(
        folder,
        text_at(&manifest, "lib", "path").unwrap_or("src/lib.rs"),
    )?;
    files.contains_key(&path).then(|| Library {
        name: name.replace('-', "_"),
        path,
    })
}
