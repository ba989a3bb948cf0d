//! A folder may keep the same cases for two graders. They are then one exercise.

use super::draft::{Draft, DraftCase, Drafted, Remark};

pub fn add_unless_repeated(found: &mut Vec<Drafted>, drafted: Drafted) {
    if let Ok(repeat) = &drafted
        && let Some(first) = found
            .iter_mut()
            .flatten()
            .find(|it| has_the_inputs_of(it, repeat))
    {
        tell_of(repeat, first);
        return;
    }
    found.push(drafted);
}

fn has_the_inputs_of(draft: &Draft, other: &Draft) -> bool {
    let inputs = Vec::from_iter(draft.cases().map(input_of));
    draft.name == other.name && other.cases().all(|case| inputs.contains(&input_of(case)))
}

fn tell_of(repeat: &Draft, first: &mut Draft) {
    let file = repeat.origin.clone();
    let differing = repeat.cases().filter(|case| !agrees_with(first, case));
    match differing.count() {
        0 => {
            let reason = "its cases are among this exercise's, so it is not imported again".into();
            first.notes.push(Remark { file, reason });
        }
        count => {
            let reason = format!(
                "it has this exercise's inputs, but another output for {count} of them; import it \
                 by itself if that is the right one"
            );
            first.left_out.push(Remark { file, reason });
        }
    }
}

/// Whether the draft expects the same words for that input. Graders differ on the spaces between.
fn agrees_with(draft: &Draft, case: &DraftCase) -> bool {
    let wanted = words_of(case.expected.stdout.as_deref());
    let twins = draft.cases().filter(|it| input_of(it) == input_of(case));
    twins
        .flat_map(|twin| twin.also.iter().chain([&twin.expected]))
        .any(|expected| words_of(expected.stdout.as_deref()) == wanted)
}

fn input_of(case: &DraftCase) -> &str {
    case.stdin.as_deref().unwrap_or("").trim()
}

fn words_of(output: Option<&str>) -> Vec<&str> {
    output.unwrap_or("").split_whitespace().collect()
}
