//! Canvas's names: `limaana[_LATE]_<user id>_<attachment id>_<file name>`.
//!
//! A group's name may hold numbers, and so may a file's, so one name can have several readings.
//! They are settled by what the rest of the download is like.

use super::owner::Owner;
use crate::submission::decoding::ONLINE_TEXT;
use itertools::Itertools;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

/// In anonymous grading every name is `anon`, and an id is this many letters and digits.
const ANONYMOUS_ID_LENGTH: usize = 5;

/// One way to split a name into its fields.
struct NameReading<'a> {
    owner: Owner,
    /// The attachment's id. Online text and links have none.
    attachment: Option<&'a str>,
}

/// Returns the owner of each file name, in order, with `None` for a name not in Canvas's form. The
/// whole result is `None` if the files, taken together, are not a download from Canvas.
pub fn owners(files: &[&str]) -> Option<Vec<Option<Owner>>> {
    let readings_by_file: Vec<Vec<NameReading>> =
        files.iter().map(|file| readings_of(file)).collect();
    let ids = AttachmentIds::among(&readings_by_file);
    let mut owners = Vec::new();
    for readings in &readings_by_file {
        // Of equally likely readings, this takes the first.
        let best = readings
            .iter()
            .rev()
            .max_by_key(|reading| ids.likelihood(reading));
        owners.push(best.map(|reading| reading.owner.clone()));
    }
    let are_most_owned = 2 * owners.iter().flatten().count() > files.len();
    if !are_most_owned || !ids_are_personal(&owners) {
        return None;
    }
    Some(owners)
}

/// Whether the name has Canvas's form, whatever the other names are like.
pub fn is_canvas_name(file: &str) -> bool {
    !readings_of(file).is_empty()
}

/// Whether each id goes with only one name. In `ana_2025_1_sum.py` and `bia_2025_1_sum.py`, 2025
/// goes with two, so it is no id.
fn ids_are_personal(owners: &[Option<Owner>]) -> bool {
    let mut names_by_id = BTreeMap::new();
    for owner in owners.iter().flatten() {
        let name_seen_first = *names_by_id.entry(&owner.id).or_insert(&owner.name);
        if *name_seen_first != owner.name {
            return false;
        }
    }
    true
}

/// What the attachments' ids are like in one download.
struct AttachmentIds<'a> {
    /// How many readings take each number for an attachment's id.
    uses: HashMap<&'a str, usize>,
    /// The length of the first id that is beyond doubt, since its file's name has only one reading.
    usual_length: Option<usize>,
}

/// How likely a reading is: the greatest is taken. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ReadingRank {
    /// Whether `LATE` stands just before the user's id, which would be no accident.
    is_late: bool,
    /// Whether no other reading has this attachment id. Two files may share a year, but not an id.
    is_unique: bool,
    /// How far the length of the attachment's id is from the usual one.
    nearest_to_usual_length: Reverse<Option<usize>>,
    /// The length of the attachment's id. Canvas has far more attachments than users, so the longer
    /// number is more likely the attachment's.
    length: usize,
}

impl<'a> AttachmentIds<'a> {
    fn among(readings_by_file: &[Vec<NameReading<'a>>]) -> Self {
        let usual_length = readings_by_file
            .iter()
            .find_map(|readings| match &readings[..] {
                [only] => only.attachment.map(str::len),
                _ => None,
            });
        let ids = readings_by_file
            .iter()
            .flatten()
            .filter_map(|reading| reading.attachment);
        AttachmentIds {
            uses: ids.counts(),
            usual_length,
        }
    }

    fn likelihood(&self, reading: &NameReading) -> ReadingRank {
        let length = reading.attachment.map_or(0, str::len);
        ReadingRank {
            is_late: reading.owner.is_late,
            is_unique: reading.attachment.is_none_or(|id| self.uses[id] == 1),
            nearest_to_usual_length: Reverse(self.usual_length.map(|usual| usual.abs_diff(length))),
            length,
        }
    }
}

/// Lists the ways to read a name, by trying each field but the first as the user's id.
fn readings_of(file: &str) -> Vec<NameReading<'_>> {
    let fields: Vec<&str> = file.split('_').collect();
    (1..fields.len())
        .filter_map(|id_index| reading_with_id_at(&fields, id_index))
        .collect()
}

/// Reads a name with the user's id at `id_index`. Returns `None` if the fields do not fit that.
fn reading_with_id_at<'a>(fields: &[&'a str], id_index: usize) -> Option<NameReading<'a>> {
    let mut name_fields = fields[..id_index].to_vec();
    let late_mark = name_fields.pop_if(|last| matches!(*last, "LATE" | "late"));
    let name = name_fields.join("_");
    let id = fields[id_index];
    if !is_numeric_id(id) && !is_anonymous(&name, id) {
        return None;
    }
    let (attachment, file) = match &fields[id_index + 1..] {
        ["text.html" | "link.html"] => (None, ONLINE_TEXT.into()),
        [attachment, file @ ..] if is_numeric_id(attachment) && !file.is_empty() => {
            (Some(*attachment), file.join("_"))
        }
        _ => return None,
    };
    let owner = Owner {
        name,
        id: Some(id.into()),
        file,
        is_late: late_mark.is_some(),
    };
    Some(NameReading { owner, attachment })
}

fn is_anonymous(name: &str, id: &str) -> bool {
    name == "anon"
        && id.len() == ANONYMOUS_ID_LENGTH
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Whether a field could be a numeric id. No id starts with a zero, as the month in `2026_01` does.
fn is_numeric_id(field: &str) -> bool {
    !field.is_empty() && !field.starts_with('0') && field.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::owners;

    fn read(files: &[&str]) -> Option<Vec<String>> {
        let owners = owners(files)?.into_iter().flatten();
        Some(
            owners
                .map(|it| format!("{} {} {}", it.name, it.id.unwrap(), it.file))
                .collect(),
        )
    }

    #[test]
    fn numbers_in_a_groups_name_or_a_files_do_not_pass_for_ids() {
        let files = [
            "grupo_3_510_88001_a.py",
            "luzrui_LATE_77_88002_2026_01_b.py",
        ];
        assert_eq!(
            read(&files).unwrap(),
            ["grupo_3 510 a.py", "luzrui 77 2026_01_b.py"]
        );
        let files = [
            "eva_5_61_2026_a.py",
            "rui_6_62_2026_a.py",
            "anon_Qx7Lm_63_a.py",
        ];
        assert_eq!(
            read(&files).unwrap(),
            ["eva 5 2026_a.py", "rui 6 2026_a.py", "anon Qx7Lm a.py"]
        );
    }

    #[test]
    fn a_plain_folder_is_not_taken_for_a_download() {
        assert_eq!(read(&["eva_2026_2_a.py", "rui_2026_2_a.py"]), None);
        assert_eq!(read(&["eva_2026_2_a.py", "rui.py", "lia.py"]), None);
    }
}
