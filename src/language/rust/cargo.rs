//! What a `Cargo.toml` says about the package around a file. Cargo itself is never run.

use crate::language::project::folders::ancestors;
use crate::model::{Files, joined, text::clean};
use toml::{Table, Value};

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];
/// The edition that Cargo assumes for a manifest that names none.
const DEFAULT_EDITION: &str = "2015";
const DEFAULT_VERSION: &str = "0.0.0";
const DEFAULT_LIBRARY: &str = "src/lib.rs";

pub struct CargoPackage {
    /// The folder of its manifest.
    pub folder: String,
    pub name: String,
    pub version: String,
    pub edition: String,
    /// Its own library, and those of the packages beside it that it depends on.
    pub libraries: Vec<CargoLibrary>,
}

pub struct CargoLibrary {
    /// The name by which code uses it.
    pub name: String,
    /// Its first file.
    pub path: String,
}

/// Reads the package that a file belongs to, from the nearest manifest above it that parses. `None`
/// if there is no such manifest, or it describes no package that we can build.
pub fn package_around(files: &Files, file: &str) -> Option<CargoPackage> {
    for folder in ancestors(file) {
        if let Some(manifest) = manifest_in(files, folder) {
            return package_of(files, folder, &manifest);
        }
    }
    None
}

fn package_of(files: &Files, folder: &str, manifest: &Table) -> Option<CargoPackage> {
    let edition = match manifest.get("package")?.get("edition") {
        None => DEFAULT_EDITION.into(),
        Some(Value::String(edition)) => edition.clone(),
        // As in `edition.workspace = true`.
        Some(_) => workspace_edition(files, folder)?,
    };
    if !EDITIONS.contains(&edition.as_str()) {
        return None;
    }
    let version = text_at(manifest, "package", "version").unwrap_or(DEFAULT_VERSION);
    let mut libraries = Vec::from_iter(library_in(files, folder));
    libraries.extend(libraries_depended_on(files, folder, manifest));
    Some(CargoPackage {
        folder: folder.into(),
        name: text_at(manifest, "package", "name")?.into(),
        version: version.into(),
        edition,
        libraries,
    })
}

/// Finds the edition that the nearest workspace at or above a package gives its members.
fn workspace_edition(files: &Files, package_folder: &str) -> Option<String> {
    ancestors(package_folder).find_map(|folder| {
        let manifest = manifest_in(files, folder)?;
        let edition = manifest.get("workspace")?.get("package")?.get("edition")?;
        edition.as_str().map(String::from)
    })
}

/// Finds the libraries of the dependencies that have a `path`. No others can have been handed in.
fn libraries_depended_on(files: &Files, folder: &str, manifest: &Table) -> Vec<CargoLibrary> {
    let Some(Value::Table(dependencies)) = manifest.get("dependencies") else {
        return Vec::new();
    };
    let mut libraries = Vec::new();
    for dependency in dependencies.values() {
        if let Some(Value::String(path)) = dependency.get("path")
            && let Some(its_folder) = joined(folder, path)
            && let Some(library) = library_in(files, &format!("{its_folder}/"))
        {
            libraries.push(library);
        }
    }
    libraries
}

fn library_in(files: &Files, folder: &str) -> Option<CargoLibrary> {
    let manifest = manifest_in(files, folder)?;
    let name = text_at(&manifest, "lib", "name").or(text_at(&manifest, "package", "name"))?;
    let inner_path = text_at(&manifest, "lib", "path").unwrap_or(DEFAULT_LIBRARY);
    let path = joined(folder, inner_path)?;
    if !files.contains_key(&path) {
        return None;
    }
    Some(CargoLibrary {
        name: name.replace('-', "_"),
        path,
    })
}

fn manifest_in(files: &Files, folder: &str) -> Option<Table> {
    let data = files.get(&format!("{folder}Cargo.toml"))?;
    clean(data).parse().ok()
}

fn text_at<'a>(manifest: &'a Table, section: &str, key: &str) -> Option<&'a str> {
    manifest.get(section)?.get(key)?.as_str()
}

#[cfg(test)]
mod tests {
    use super::package_around;
    use crate::model::Files;

    #[test]
    fn a_member_of_a_workspace_has_its_edition_and_the_libraries_beside_it() {
        let workspace = "workspace.package.edition = '2024'";
        let game = "package = { name = 'game', edition.workspace = true }\n\
            dependencies.dice-bag.path = '../dice'";
        let files = Files::from([
            ("Cargo.toml".into(), workspace.into()),
            ("game/Cargo.toml".into(), game.into()),
            ("dice/Cargo.toml".into(), "package.name = 'dice-bag'".into()),
            ("dice/src/lib.rs".into(), "".into()),
        ]);
        let package = package_around(&files, "game/src/main.rs").unwrap();
        assert_eq!(package.edition, "2024");
        assert_eq!(package.libraries[0].name, "dice_bag");
        assert_eq!(package.libraries[0].path, "dice/src/lib.rs");
    }

    #[test]
    fn a_package_at_the_root_of_its_workspace_has_its_edition() {
        let manifest = "workspace.package.edition = '2024'\n\
            package = { name = 'game', edition.workspace = true }";
        let files = Files::from([("Cargo.toml".into(), manifest.into())]);
        let package = package_around(&files, "src/main.rs").unwrap();
        assert_eq!(package.edition, "2024");
    }
}
