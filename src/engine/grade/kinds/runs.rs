//! Makes each run that a case asks for, and compares it with what is known to be expected.

use super::watching;
use crate::compare::{Failed, Run, compare};
use crate::engine::grade::{
    setback::{Setback, unless_failed},
    trial::Trial,
};
use crate::model::{Result, Transcript};
use rayon::prelude::*;

const LARGEST_BATCH: usize = 32;

/// Makes the case's runs and compares each with `expected`. Hands each run that passes to `keep`,
/// and stops at the first that does not.
pub fn check_each_run(
    trial: Trial,
    expected: &Transcript,
    mut keep: impl FnMut(Run),
) -> Result<(), Setback> {
    let count = trial.case.conduct().runs;
    let mut index = 0;
    while index < count {
        // Batches start small and double, so that a program that hangs costs few timeouts.
        let batch_end = count.min(index + index.clamp(1, LARGEST_BATCH));
        let batch = (index..batch_end).into_par_iter();
        let runs: Vec<_> = batch.map(|index| trial.run(index)).collect();
        for run in errors_first(runs) {
            match run.and_then(|run| check_run(run, index, expected, trial)) {
                Ok(run) => keep(run),
                Err(Setback::Failed(failed)) => return Err(failed.in_run(index, count).into()),
                Err(error) => return Err(error),
            }
            index += 1;
        }
    }
    Ok(())
}

/// Moves errors to the front, since a fault of the machine in any run casts doubt on the failures
/// of those beside it.
fn errors_first(mut runs: Vec<Result<Run, Setback>>) -> Vec<Result<Run, Setback>> {
    runs.sort_by_key(|run| !matches!(run, Err(Setback::Error(_))));
    runs
}

fn check_run(
    mut run: Run,
    index: usize,
    expected: &Transcript,
    trial: Trial,
) -> Result<Run, Setback> {
    watching::assume_unseen_calls(&mut run, trial);
    let Err(failed) = compare(trial.case, expected, &run) else {
        return Ok(run);
    };
    trial.rule_out_the_machine(&failed)?;
    let retold = as_a_dialogue(run, index, trial)?;
    Err(retold.unwrap_or(failed).into())
}

/// Returns the run's failure again, with each line of input shown where this program read it.
/// Returns `None` if the case is no dialogue, or a second run cannot show those reads.
fn as_a_dialogue(mut run: Run, index: usize, trial: Trial) -> Result<Option<Failed>> {
    let case = trial.case;
    if !case.is_dialogue() || !trial.attempt.capabilities().records_reads {
        return Ok(None);
    }
    let Some(again) = unless_failed(trial.run_recording_reads(index))? else {
        return Ok(None);
    };
    if again.transcript.stdout != run.transcript.stdout {
        return Ok(None);
    }
    run.transcript.reads = again.transcript.reads;
    Ok(compare(case, &case.expected, &run).err())
}
