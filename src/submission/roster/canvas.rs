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
    /// The attachment's id. Empty for online text and links.
    attachment: &'a str,
}

/// The owner of each file that has one. `None` if the files, taken together, are not Canvas's.
pub fn owners(files: &[&str]) -> Option<Vec<Option<Owner>>> {
    let all: Vec<Vec<NameReading>> = files.iter().map(|file| readings_of(file)).collect();
    let ids = AttachmentIds::among(&all);
    let mut owners = Vec::new();
    for readings in &all {
        // Of equally likely readings, this takes the first.
        let best = readings.iter().rev().max_by_key(|one| ids.likelihood(one));
        owners.push(best.map(|reading| reading.owner.clone()));
    }
    let are_most_owned = 2 * owners.iter().flatten().count() > files.len();
    if !are_most_owned || !ids_are_personal(&owners) {
        return None;
    }
    Some(owners)
}

/// Whether the name has Canvas's form, whatever the other names are like.
pub fn could_be_its_name(file: &str) -> bool {
    !readings_of(file).is_empty()
}

/// In `ana_2025_1_sum.py` and `bia_2025_1_sum.py`, the number is no one's id.
fn ids_are_personal(owners: &[Option<Owner>]) -> bool {
    let mut names_by_id = BTreeMap::new();
    for owner in owners.iter().flatten() {
        let first_name = *names_by_id.entry(&owner.id).or_insert(&owner.name);
        if *first_name != owner.name {
            return false;
        }
    }
    true
}

/// What the attachments' ids are like in one download.
struct AttachmentIds<'a> {
    /// In how many readings each number is taken for one.
    uses: HashMap<&'a str, usize>,
    /// The length of the first that is beyond doubt, since its name has only one reading.
    usual_length: Option<usize>,
}

/// Of a name's readings, the greatest is taken. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ReadingRank {
    /// A `LATE` just before the user's id is no accident.
    is_late: bool,
    /// No two files have the same attachment id, as they may have the same year.
    is_unique: bool,
    /// How far the length of the attachment's id is from the usual one.
    least_odd: Reverse<Option<usize>>,
    /// Canvas has far more attachments than users, so theirs is the longer number.
    length: usize,
}

impl<'a> AttachmentIds<'a> {
    fn among(all: &[Vec<NameReading<'a>>]) -> Self {
        let usual_length = all.iter().find_map(|readings| match &readings[..] {
            [only] if !only.attachment.is_empty() => Some(only.attachment.len()),
            _ => None,
        });
        AttachmentIds {
            uses: all.iter().flatten().counts_by(|reading| reading.attachment),
            usual_length,
        }
    }

    fn likelihood(&self, reading: &NameReading) -> ReadingRank {
        let length = reading.attachment.len();
        ReadingRank {
            is_late: reading.owner.is_late,
            is_unique: length == 0 || self.uses[reading.attachment] == 1,
            least_odd: Reverse(self.usual_length.map(|usual| usual.abs_diff(length))),
            length,
        }
    }
}

/// Tries each field but the first as the user's id.
fn readings_of(file: &str) -> Vec<NameReading<'_>> {
    let fields: Vec<&str> = file.split('_').collect();
    (1..fields.len())
        .filter_map(|id_at| reading_with_id_at(&fields, id_at))
        .collect()
}

fn reading_with_id_at<'a>(fields: &[&'a str], id_at: usize) -> Option<NameReading<'a>> {
    let mut name_fields = fields[..id_at].to_vec();
    let late_mark = name_fields.pop_if(|last| matches!(*last, "LATE" | "late"));
    let name = name_fields.join("_");
    let id = fields[id_at];
    if !is_number(id) && !is_anonymous(&name, id) {
        return None;
    }
    let (attachment, file) = match &fields[id_at + 1..] {
        ["text.html" | "link.html"] => ("", ONLINE_TEXT.into()),
        [attachment, file @ ..] if is_number(attachment) && !file.is_empty() => {
            (*attachment, file.join("_"))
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

/// No id starts with a zero, as the month in `2026_01` does.
fn is_number(field: &str) -> bool {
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
