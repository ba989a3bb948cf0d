//! Canvas's names: `limaana[_LATE]_<user id>_<attachment id>_<file name>`.
//!
//! A group's name may hold numbers, and so may a file's, so one name can have several readings.
//! They are settled by what the rest of the download is like.

use super::owner::Owner;
use crate::submission::unnamed::ONLINE_TEXT;
use std::{cmp::Reverse, collections::BTreeMap};

#[derive(Clone)]
struct Reading<'a> {
    owner: Owner,
    /// Empty for online text and links.
    attachment: &'a str,
}

/// The owner of each file that has one. `None` if the files, taken together, are not Canvas's.
pub fn owners(files: &[&str]) -> Option<Vec<Option<Owner>>> {
    let all: Vec<Vec<Reading>> = files.iter().map(|file| readings(file)).collect();
    let mut attachment_uses: BTreeMap<&str, usize> = BTreeMap::new();
    for reading in all.iter().flatten() {
        *attachment_uses.entry(reading.attachment).or_default() += 1;
    }
    let sure = all
        .iter()
        .filter_map(|readings| readings.first().filter(|_| readings.len() == 1));
    let usual_length = sure
        .map(|reading| reading.attachment.len())
        .find(|&length| length > 0);
    let likelihood = |reading: &&Reading| {
        let length = reading.attachment.len();
        let is_unique = attachment_uses[reading.attachment] == 1;
        let oddness = usual_length.map(|usual| usual.abs_diff(length));
        // Canvas has far more attachments than users.
        (
            reading.owner.is_late,
            is_unique || length == 0,
            Reverse(oddness),
            length,
        )
    };
    let best = all
        .iter()
        .map(|readings| readings.iter().rev().max_by_key(likelihood));
    let owners: Vec<Option<Owner>> = best.map(|best| best.map(|it| it.owner.clone())).collect();
    let is_most = 2 * owners.iter().flatten().count() > files.len();
    (is_most && ids_are_personal(&owners)).then_some(owners)
}

/// In `ana_2025_1_sum.py` and `bia_2025_1_sum.py`, the number is no one's id.
fn ids_are_personal(owners: &[Option<Owner>]) -> bool {
    let mut names = BTreeMap::new();
    owners
        .iter()
        .flatten()
        .all(|owner| *names.entry(&owner.id).or_insert(&owner.name) == &owner.name)
}

fn readings(file: &str) -> Vec<Reading<'_>> {
    let fields: Vec<&str> = file.split('_').collect();
    (1..fields.len())
        .filter_map(|id_at| reading(&fields, id_at))
        .collect()
}

fn reading<'a>(fields: &[&'a str], id_at: usize) -> Option<Reading<'a>> {
    let (before, id, after) = (&fields[..id_at], fields[id_at], &fields[id_at + 1..]);
    let (name, is_late) = match before {
        [name @ .., "LATE" | "late"] => (name.join("_"), true),
        name => (name.join("_"), false),
    };
    let is_anonymous_id = id.len() == 5 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !(is_number(id) || name == "anon" && is_anonymous_id) {
        return None;
    }
    let (attachment, file) = match after {
        ["text.html" | "link.html"] => ("", ONLINE_TEXT.into()),
        [attachment, file @ ..] if is_number(attachment) && !file.is_empty() => {
            (*attachment, file.join("_"))
        }
        _ => return None,
    };
    Some(Reading {
        owner: Owner {
            name,
            id: Some(id.into()),
            file,
            is_late,
        },
        attachment,
    })
}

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
