//! Moodle's names: `Ana Lima_12_assignsubmission_file`, as a folder or before a file's own name.

use super::owner::Owner;
use crate::model::text::captures;

/// A team has its group's name and number, and the default group has no number.
const NAME: &str = r"^(.+?)(?:_(\d+))?_+assignsubmission_(?:file|onlinetext|[a-z]+)_?(.*)$";

pub fn owner(entry: &str) -> Option<Owner> {
    if !entry.contains("_assignsubmission_") {
        return None;
    }
    let parts = captures(NAME, entry)?;
    Some(Owner {
        name: parts[1].into(),
        id: Some(parts[2].to_string()).filter(|id| !id.is_empty()),
        file: parts[3].into(),
        is_late: false,
    })
}
