//! Reads saved reports, and merges shards into what one run would have given.

use crate::model::{Error, REPORT_FORMAT, Report, Result, Shard, SubmissionReport, text};
use std::collections::BTreeSet;

const LEVELS: [&str; 4] = ["off", "limits", "partial", "full"];

pub fn parse(name: &str, bytes: &[u8]) -> Result<Report> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u32,
    }
    let decoded = text::Decoded::new(bytes).text;
    let bad = |error: serde_json::Error| {
        Error::Usage(format!("{name} is not a gabarito report: {error}"))
    };
    match serde_json::from_str::<Version>(&decoded)
        .map_err(bad)?
        .format
    {
        REPORT_FORMAT => serde_json::from_str(&decoded).map_err(bad),
        other => Err(Error::Usage(format!(
            "{name} is in report format {other}, which needs a newer gabarito"
        ))),
    }
}

/// Each report comes with the name of its file.
pub fn merge(reports: Vec<(String, Report)>) -> Result<Report> {
    let mut reports = reports.into_iter();
    let (first, mut whole) = reports
        .next()
        .ok_or(Error::Usage("no report to read".into()))?;
    let mut indices = BTreeSet::from_iter(whole.shard.iter().map(|shard| shard.index));
    for (name, report) in reports {
        let (ours, theirs) = (&whole.pack.fingerprints, &report.pack.fingerprints);
        let run = |report: &Report| {
            report
                .shard
                .as_ref()
                .map(|shard| (shard.count, shard.class.clone()))
        };
        let differences = [
            (
                theirs
                    .iter()
                    .any(|(id, print)| ours.get(id).is_some_and(|own| own != print))
                    || (whole.shard.is_some() && ours != theirs),
                "packs",
            ),
            (whole.pack.seed != report.pack.seed, "seeds"),
            (
                run(&whole) != run(&report),
                "runs: the class or the number of shards differs",
            ),
        ];
        if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
            return Err(Error::Usage(format!(
                "{first} and {name} come from different {what}"
            )));
        }
        if let Some(shard) = report.shard.filter(|shard| !indices.insert(shard.index)) {
            return Err(Error::Usage(format!(
                "shard {}/{} is repeated, in {name}",
                shard.index, shard.count
            )));
        }
        let strength = |level: &str| LEVELS.iter().position(|known| *known == level);
        if strength(&report.sandbox) < strength(&whole.sandbox) {
            whole.sandbox = report.sandbox;
        }
        whole.pack.fingerprints.extend(report.pack.fingerprints);
        whole.submissions.extend(report.submissions);
    }
    if let Some(Shard { count, .. }) = whole.shard.take() {
        let missing: Vec<String> = (1..=count)
            .filter(|index| !indices.contains(index))
            .take(20)
            .map(|index| format!("{index}/{count}"))
            .collect();
        if !missing.is_empty() {
            return Err(Error::Usage(format!(
                "missing shard: {}",
                missing.join(", ")
            )));
        }
    }
    whole
        .submissions
        .sort_by_cached_key(|submission| SubmissionReport::order(&submission.name, &submission.id));
    match whole.submissions.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::Usage(format!(
            "the results of {} are repeated",
            pair[0].name
        ))),
        None => Ok(whole),
    }
}
