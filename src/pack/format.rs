//! The version of the pack format. A pack's TOML files state it, so that an older gabarito can
//! refuse a newer pack in place of misreading it.

use crate::model::Mistake;
use crate::reader::{Document, Spans};

pub const FORMAT: u64 = 1;

/// Reports a stated format other than ours. A file that states none is taken to have ours.
pub fn check_format(stated: Option<u64>, spans: &Spans, document: &mut Document) {
    if let Some(other) = stated
        && other != FORMAT
    {
        let help =
            format!("this gabarito reads format = {FORMAT}; a newer pack needs a newer gabarito");
        let mistake = Mistake::new(format!("unknown format {other}")).help(help);
        document.report(spans.of("format"), mistake);
    }
}
