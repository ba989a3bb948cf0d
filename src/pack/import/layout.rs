//! Gives each of a draft's files a place in the pack.

use super::{
    draft::{Draft, ID, Solution},
    rubric::{Ids, rubric_of},
};
use crate::model::{Files, Points, lowercase_extension, prefixed};

/// Returns the exercise's files, by their paths from the root of the pack.
pub fn files_of(draft: &Draft, id: &str) -> Files {
    let mut files = Files::new();
    let mut checker_path = None;
    if let Some(checker) = &draft.checker {
        let folder = format!("checkers/{id}/");
        files.extend(prefixed(
            checker.files.clone(),
            &format!("reference/{folder}"),
        ));
        checker_path = Some(folder + &checker.main);
    }
    let mut own = draft.files.clone();
    own.insert(
        "exercise.toml".into(),
        rubric_of(draft, id, checker_path.as_deref()).into(),
    );

    let mut samples = Vec::from_iter(&draft.solutions);
    if let Some(index) = samples
        .iter()
        .position(|it| it.is_right && it.files.len() == 1)
    {
        for (name, source) in &samples.remove(index).files {
            files.insert(
                format!("reference/{id}.{}", lowercase_extension(name)),
                source.clone(),
            );
        }
    }
    let mut sample_ids = Ids::default();
    for sample in samples {
        let name = sample_ids.take(&sample.name, "solution");
        own.extend(prefixed(
            as_a_sample(sample, draft.points()),
            &format!("samples/{name}/"),
        ));
    }
    for (path, data) in own {
        files.insert(format!("cases/{id}/{}", path.replace(ID, id)), data);
    }
    files
}

fn as_a_sample(solution: &Solution, full_marks: Points) -> Files {
    let score = if solution.is_right {
        full_marks
    } else {
        Points::ZERO
    };
    let mut files = solution.files.clone();
    files.insert("sample.toml".into(), format!("score = {score}\n").into());
    files
}
