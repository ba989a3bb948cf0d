//! How late a student is, and what that costs. What cannot be known costs nothing, and is flagged.

use super::file::{Entry, Marks};
use crate::model::{
    Download, Flag, Late, Note, PlatformLateness, Points, Report, SubmissionReport,
};

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

enum Delay {
    /// The seconds after the student's own deadline. They are not positive for work that is on time.
    Known(i64),
    /// Canvas says that it is late, and no more.
    Flagged,
    /// Moodle has this status, which we cannot read.
    Unread(String),
}

pub fn apply_lateness(submission: &mut SubmissionReport, entry: Option<&Entry>, marks: &Marks) {
    submission.late.clear();
    let decided = entry.and_then(|it| it.late_percent);
    let mut days = None;
    let mut percent = Points::ZERO;
    let mut flag = None;
    match delay_of(submission, entry, marks) {
        Delay::Known(seconds) => {
            days = days_begun(seconds, marks);
            if days.is_none() && decided.is_none_or(|it| it == Points::ZERO) {
                return;
            }
            percent = percent_for(days.unwrap_or(0), marks);
        }
        Delay::Flagged if is_any_delay_alike(entry, marks) => percent = percent_for(1, marks),
        Delay::Flagged => flag = Some(Flag::LateByUnknown),
        Delay::Unread(status) => flag = Some(Flag::UnreadStatus { status }),
    }
    let may_be_on_time = matches!(flag, Some(Flag::UnreadStatus { .. }));
    if marks.percent_per_day > Points::ZERO && decided.is_none() {
        submission.flags.extend(flag);
    }
    let percent = decided.unwrap_or(percent);
    if may_be_on_time && percent == Points::ZERO {
        return;
    }
    submission.late.push(Late {
        days,
        percent,
        exercises: Vec::from_iter(submission.exercises.iter().map(|it| it.id.clone())),
    });
}

fn delay_of(submission: &SubmissionReport, entry: Option<&Entry>, marks: &Marks) -> Delay {
    // The file was refused if an entry needs the class's deadline, and there is none.
    let class_due = marks.due.as_ref().map_or(0, |due| due.value.seconds);
    let own_due = entry.and_then(|it| it.due.as_ref());
    let due = own_due.map_or(class_due, |due| due.value.seconds);
    if let Some(handed_in) = entry.and_then(|it| it.handed_in.as_ref()) {
        return Delay::Known(handed_in.value.seconds - due);
    }
    match &submission.platform_lateness {
        Some(PlatformLateness::Late { seconds }) => {
            Delay::Known(seconds.saturating_sub(due - class_due))
        }
        Some(PlatformLateness::Unread { status }) => Delay::Unread(status.clone()),
        None if submission.notes.contains(&Note::Late) => Delay::Flagged,
        Some(PlatformLateness::OnTime) | None => Delay::Known(0),
    }
}

/// Returns `None` within the grace. After it, days are counted from the deadline itself.
fn days_begun(seconds: i64, marks: &Marks) -> Option<usize> {
    let seconds = u64::try_from(seconds).ok()?;
    let is_late = seconds > marks.grace_minutes.saturating_mul(60);
    is_late.then(|| seconds.div_ceil(SECONDS_A_DAY) as usize)
}

fn percent_for(days: usize, marks: &Marks) -> Points {
    let cap = marks.cap_percent.unwrap_or(Points::HUNDRED);
    marks.percent_per_day.times(days).min(cap)
}

/// Whether a second of lateness costs as much as a year, so that a flag says enough.
fn is_any_delay_alike(entry: Option<&Entry>, marks: &Marks) -> bool {
    let has_an_extension = entry.is_some_and(|it| it.due.is_some());
    let reaches_the_cap_at_once = percent_for(1, marks) == percent_for(2, marks);
    marks.grace_minutes == 0 && !has_an_extension && reaches_the_cap_at_once
}

/// Whether lateness has a price, and nothing tells who was late.
pub fn is_lateness_unknown(report: &Report, marks: &Marks) -> bool {
    let mut submissions = report.submissions.iter();
    let is_known = match report.download {
        Some(Download::Canvas) => true,
        _ if submissions.any(|it| it.platform_lateness.is_some()) => true,
        Some(Download::Moodle) => false,
        None => marks.entries.iter().any(|it| it.handed_in.is_some()),
    };
    marks.percent_per_day > Points::ZERO && !is_known
}
