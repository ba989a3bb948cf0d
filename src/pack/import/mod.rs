//! Turns another grader's exercises into ours.
//!
//! ```text
//! search → an importer → Draft → layout → staging → the pack
//! ```
//!
//! `search` recognises what a folder holds, and hands it to `vpl`, `tko`, `kattis`, `coderunner`,
//! `doctest` or `okpy`. Each reads through an `origin`, runs nothing, and yields drafts. `layout`
//! makes a draft's files, and `staging` has the pack's own reader check them.

mod coderunner;
mod coderunner_types;
mod doctest;
mod draft;
mod html;
mod kattis;
mod kattis_data;
mod kattis_scores;
mod latex;
mod layout;
mod moodle_xml;
mod neighbours;
mod okpy;
mod okpy_suites;
mod origin;
mod pcre;
mod posix;
mod repeats;
mod rubric;
mod search;
mod staging;
mod tko;
mod vpl;
mod vpl_tags;
mod yaml;

pub use draft::{Draft, Remark};
pub use layout::files_of;
pub use rubric::Ids;
pub use search::search;
pub use staging::Staged;
