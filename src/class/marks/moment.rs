//! A date and time in the marks, which is only ever compared with another of that file.

use crate::model::Mistake;
use crate::reader::{Document, FromToml, TomlValue};
use chrono::NaiveDate;
use toml::value::{Datetime, Offset};

#[derive(Clone, Copy)]
pub struct Moment {
    /// Since 1970. A date alone stands for its last second.
    pub seconds: i64,
    pub has_time: bool,
    pub has_zone: bool,
}

impl FromToml for Moment {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let moment = value.get_ref().as_datetime().and_then(moment_of);
        if moment.is_none() {
            let mistake = Mistake::new("expected a date and a time")
                .help("write it as 2026-03-10T23:59:00, without quotes");
            document.report(value.span(), mistake);
        }
        moment
    }
}

fn moment_of(written: &Datetime) -> Option<Moment> {
    let date = written.date?;
    let day = NaiveDate::from_ymd_opt(date.year.into(), date.month.into(), date.day.into())?;
    let local = match written.time {
        Some(time) => {
            let second = time.second.unwrap_or(0);
            day.and_hms_opt(time.hour.into(), time.minute.into(), second.into())?
        }
        None => day.and_hms_opt(23, 59, 59)?,
    };
    let minutes_ahead = match written.offset {
        Some(Offset::Custom { minutes }) => i64::from(minutes),
        Some(Offset::Z) | None => 0,
    };
    Some(Moment {
        seconds: local.and_utc().timestamp() - 60 * minutes_ahead,
        has_time: written.time.is_some(),
        has_zone: written.offset.is_some(),
    })
}
