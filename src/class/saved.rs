//! Reads a report that was saved as JSON.

use crate::model::{Error, REPORT_FORMAT, Report, Result, text::Decoded};
use serde::{Deserialize, de::DeserializeOwned};

pub struct SavedReport {
    /// The name of its file, for messages.
    pub name: String,
    pub report: Report,
}

/// The one field that every release's report has.
#[derive(Deserialize)]
struct FormatField {
    format: u32,
}

impl SavedReport {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<SavedReport> {
        let json = Decoded::new(bytes).text;
        // The format is read first, so that a newer report is not called a broken one.
        let FormatField { format } = from_json(name, &json)?;
        if format != REPORT_FORMAT {
            return Err(Error::usage(format!(
                "{name} is in report format {format}, which needs a newer gabarito"
            )));
        }
        Ok(SavedReport {
            name: name.into(),
            report: from_json(name, &json)?,
        })
    }
}

fn from_json<T: DeserializeOwned>(name: &str, json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::usage(format!("{name} is not a gabarito report: {error}")))
}
