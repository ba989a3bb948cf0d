//! Reads a zip, or some of its members. A zip lists its members, so only wanted ones are inflated.

use super::{
    destination::{Destination, corrupt, read_exactly},
    file_names::{member_name, unpacked_path},
};
use crate::model::{Note, Problem};
use std::io::{Cursor, Read, Seek};
use zip::ZipArchive;

pub const ZIP_SIGNATURE: &[u8; 2] = b"PK";

pub struct ZipMember {
    /// The member's path, which ends in `/` for a folder.
    pub path: String,
    /// The member's position in the zip's list.
    pub index: usize,
}

/// Unpacks a whole zip into the folder that holds it. `archive` is its path, and `data` its bytes.
pub fn unzip(into: &mut impl Destination, archive: &str, data: &[u8]) -> Result<(), Problem> {
    let mut zip = ZipArchive::new(Cursor::new(data)).map_err(|error| corrupt(archive, error))?;
    let mut members = list_members(&mut zip, archive)?;
    members.retain(|member| !member.path.ends_with('/'));
    for member in &mut members {
        member.path = unpacked_path(archive, &member.path)?;
    }
    unzip_members(into, &mut zip, archive, &members)
}

/// Lists a zip's files and folders, with their paths inside it. `archive` names the zip in errors.
pub fn list_members(
    zip: &mut ZipArchive<impl Read + Seek>,
    archive: &str,
) -> Result<Vec<ZipMember>, Problem> {
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let header = zip
            .by_index_data(index)
            .map_err(|error| corrupt(archive, error))?;
        let path = member_name(header.name_raw());
        if !path.is_empty() && path != "/" {
            members.push(ZipMember { path, index });
        }
    }
    Ok(members)
}

/// Unpacks the wanted ones of `members`, each to its `ZipMember::path`.
pub fn unzip_members(
    into: &mut impl Destination,
    zip: &mut ZipArchive<impl Read + Seek>,
    archive: &str,
    members: &[ZipMember],
) -> Result<(), Problem> {
    for member in members {
        into.notice(&member.path);
    }
    let mut wanted = Vec::from_iter(members);
    wanted.retain(|member| into.wants(&member.path));

    // The declared sizes refuse most bombs before a byte is inflated.
    for member in &wanted {
        let header = zip
            .by_index_data(member.index)
            .map_err(|error| corrupt(archive, error))?;
        if header.encrypted() {
            let file = archive.into();
            return Err(Problem::EncryptedArchive { file });
        }
        into.reserve(archive, header.size())?;
    }
    for member in wanted {
        inflate(into, zip, archive, member)?;
    }
    Ok(())
}

fn inflate(
    into: &mut impl Destination,
    zip: &mut ZipArchive<impl Read + Seek>,
    archive: &str,
    member: &ZipMember,
) -> Result<(), Problem> {
    let content = zip
        .by_index(member.index)
        .map_err(|error| corrupt(archive, error))?;
    if content.is_symlink() {
        let file = member.path.clone();
        into.note(Note::LinkIgnored { file });
        return Ok(());
    }
    let size = content.size();
    let data = read_exactly(content, size).map_err(|error| corrupt(archive, error))?;
    into.add(&member.path, data)
}
