//! Moodle's names: `Ana Lima_12_assignsubmission_file`, as a folder or before a file's own name.

use super::owner::Owner;
use crate::model::text::captures;

/// The form of an entry's name. It captures the student's name, their id, and the file's own name.
/// A team has its group's name and number, and the default group has no number.
const NAME: &str = r"^(.+?)(?:_(\d+))?_+assignsubmission_(?:file|onlinetext|[a-z]+)_?(.*)$";

/// Reads the owner from an entry's name. Returns `None` if the name is not in Moodle's form.
pub fn owner(entry_name: &str) -> Option<Owner> {
    // This spares compiling the pattern for a class that is not from Moodle.
    if !entry_name.contains("_assignsubmission_") {
        return None;
    }
    let [_, name, id, file] = captures(NAME, entry_name)?[..] else {
        return None;
    };
    Some(Owner {
        name: name.into(),
        id: if id.is_empty() { None } else { Some(id.into()) },
        file: file.into(),
        is_late: false,
    })
}

#[cfg(test)]
mod tests {
    use super::owner;

    #[test]
    fn a_files_own_name_follows_its_students() {
        let ana = owner("Ana Lima_12_assignsubmission_file_ex_1.py").unwrap();
        assert_eq!(ana.name, "Ana Lima");
        assert_eq!(ana.id.as_deref(), Some("12"));
        assert_eq!(ana.file, "ex_1.py");
    }

    #[test]
    fn the_default_group_has_no_id() {
        let group = owner("Default group__assignsubmission_file").unwrap();
        assert_eq!(group.name, "Default group");
        assert_eq!(group.id, None);
    }
}
