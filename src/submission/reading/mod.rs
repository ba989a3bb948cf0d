//! Brings a submission into memory, within limits. Nothing is unpacked onto the disk.
//!
//! Every file goes to one [`Collector`], whether `disk` found it or an archive held it. The
//! collector leaves out the `litter` and counts the rest against the `limits`. Each `archive` is
//! unpacked into that same collector. At the end, `merge` makes one tree of the loose files and
//! those of the archives.
//!
//! A source that is graded by its own path has no folder to read, so `neighbours` looks around it.

mod archive;
mod collector;
mod destination;
mod disk;
mod file_names;
mod limits;
mod litter;
mod merge;
mod neighbours;
mod untar;
mod unzip;

pub use archive::is_archive;
pub use collector::{Collected, Collector};
pub use destination::{Destination, corrupt};
pub use disk::{not_a_regular_file, read_file, read_folder};
pub use file_names::{file_name_of, name_of, unpacked_path};
pub use litter::is_litter;
pub use neighbours::Neighbourhood;
pub use unzip::{ZIP_SIGNATURE, ZipMember, list_members, unzip_members};
