//! Runs a failed case again, under the language's inspector, only to explain it.
//!
//! The grade comes from the first run. Whatever goes wrong here costs a hint, and nothing else.

use crate::engine::grade::trial::Trial;
use crate::engine::run::{Program, Ran};
use crate::language::{Complaint, Inspector, first_site_in, last_probed_values};
use crate::model::{Clue, Ending, Failure, Hint, Limits, Observation, Site};

/// How many times the exercise's limits a second run gets, since it is slower and larger.
const MORE_ROOM: u64 = 4;
/// A program that names one of these may rightly answer differently each time.
const CHANCE: [&str; 7] = [
    "rand",
    "random",
    "time",
    "clock",
    "getpid",
    "chrono",
    "random_device",
];

pub struct Inspection<'a, 'engine> {
    pub trial: Trial<'a, 'engine>,
    /// Which of the case's runs failed, from 0.
    pub run: usize,
    pub complaint: Complaint,
    pub inspector: &'static dyn Inspector,
}

impl Inspection<'_, '_> {
    /// Returns what the second run shows, or `None` if it could not be made.
    pub fn clues(&self, failure: &Failure) -> Option<Vec<Clue>> {
        let graded = self.trial.attempt.program_for(self.trial.case)?;
        let Some(target) = self.inspector.for_a_second_run(&graded.target) else {
            return Some(vec![self.clue_from_the_message(failure, &graded)?]);
        };
        let program = self.trial.attempt.program_of(target)?;
        let seen = self.observe(&program)?;
        let mut clues = self.inspector.clues_in(&seen, &program.target.source);
        if let Some(clue) = clues.first_mut() {
            self.inspector
                .prefer_a_warning(clue, self.trial.attempt.warnings(self.trial.case));
        }
        if let Some(site) = clues.first_mut().and_then(|clue| clue.site.as_mut()) {
            self.probe(site, &program);
        }
        if clues.is_empty() {
            clues.extend(self.clue_from_the_ending(failure, &seen));
        }
        Some(clues)
    }

    /// Gives the hint of a crash the line that its own message names.
    fn clue_from_the_message(&self, failure: &Failure, graded: &Program) -> Option<Clue> {
        let hint = failure
            .hint
            .clone()
            .filter(|_| self.complaint == Complaint::Crash)?;
        let mut site = first_site_in(&failure.message.text(), &graded.target.source)?;
        if hint != Hint::Recursion {
            self.probe(&mut site, graded);
        }
        let site = Some(site);
        Some(Clue { hint, site })
    }

    /// Tells what it means that the second run went to its end, with nothing to report.
    fn clue_from_the_ending(&self, failure: &Failure, seen: &Observation) -> Option<Clue> {
        let attempt = self.trial.attempt;
        self.trial.interpret(seen).ok()?;
        if failure.hint == Some(Hint::Recursion) {
            return Some(Hint::DeepRecursion.into());
        }
        let takes_chances = CHANCE.iter().any(|name| attempt.outline().has(name));
        if !attempt.capabilities().has_unset_memory || takes_chances {
            return None;
        }
        let first = self.trial.observe(self.run).ok()?;
        let is_the_same = first.stdout == seen.stdout && first.channel == seen.channel;
        let warnings = attempt.warnings(self.trial.case);
        // A warning that is sure names the cause better, and is added later.
        if is_the_same || !warnings.sure.is_empty() {
            return None;
        }
        let doubt = warnings.doubtful.first().cloned();
        Some(doubt.unwrap_or(Hint::Unstable.into()))
    }

    /// Fills in what the line's variables hold, by a build that writes them out.
    fn probe(&self, site: &mut Site, program: &Program) {
        if let Some(target) = self.inspector.with_probes(&program.target, site)
            && let Some(probed) = self.trial.attempt.program_of(target)
            && let Some(seen) = self.observe(&probed)
            && matches!(seen.ending, Ending::Exited(_) | Ending::Signalled(_))
        {
            site.values = last_probed_values(&seen);
        }
    }

    fn observe(&self, program: &Program) -> Option<Observation> {
        let mut task = self.trial.task(self.run);
        task.complaint = Some(self.complaint);
        task.limits = self.limits(task.limits);
        match program.run(&self.trial.attempt.shelf, &task).ok()? {
            Ran::Finished(seen) => Some(seen),
            Ran::DidNotCompile(_) => None,
        }
    }

    fn limits(&self, graded: Limits) -> Limits {
        // A program that ran out of time would use up any more of it too.
        let more_time = match self.complaint {
            Complaint::Timeout => 1.0,
            _ => MORE_ROOM as f64,
        };
        Limits {
            cpu_seconds: graded.cpu_seconds * more_time,
            wall_seconds: graded.wall_seconds * more_time,
            memory_mib: graded.memory_mib.saturating_mul(MORE_ROOM),
            output_mib: graded.output_mib.saturating_mul(MORE_ROOM),
            ..graded
        }
    }
}
