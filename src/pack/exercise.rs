//! Loads one exercise's folder.

use super::{
    FORMAT, Pack, golden, pairs,
    raw::{ExerciseFile, LimitsTable, SampleFile},
    reader::{Document, Spans},
    rubric::Rubric,
    store::Store,
};
use crate::model::{
    Comparison, Conduct, Criterion, Digest, Error, Exercise, Kind, Limits, Mistake, Points, Recipe,
    Result, Sample, Scoring, Text, TranscriptCase, extension, is_inside, stem, text,
};
use std::sync::Arc;

pub fn load(pack: &Pack, folder: &Store, id: &str, selector: &str) -> Result<Exercise> {
    let toml = folder.join("exercise.toml").read()?;
    load_with(
        pack,
        folder,
        id,
        selector,
        toml.map(|data| text::clean(&data)),
    )
}

/// The exercise as it was last blessed, if that can be told: its rubric was recorded, and the other
/// files that decide its grades are still the same.
pub fn as_blessed(pack: &Pack, folder: &Store, now: &Exercise) -> Option<Exercise> {
    let record = text::clean(now.blessed_rubric.as_ref()?);
    let (_, toml) = record.split_once("\n\n")?;
    let then = load_with(pack, folder, &now.id, &now.selector, Some(toml.into())).ok()?;
    (then.rubric == Some(record.into())).then(|| Exercise {
        rivals: now.rivals.clone(),
        ..then
    })
}

fn load_with(
    pack: &Pack,
    folder: &Store,
    id: &str,
    selector: &str,
    toml: Option<String>,
) -> Result<Exercise> {
    let hold = folder.on_disk().and_then(|folder| golden::hold(folder));
    let mut goldens = folder.join("golden").files()?;
    drop(hold);
    let mut exercise = Exercise {
        id: id.into(),
        selector: selector.into(),
        title: Text::Same(id.into()),
        statement: statement(folder)?,
        file_names: vec![id.into()],
        rivals: Arc::default(),
        limits: Limits::DEFAULT,
        seed: 0,
        free_sleep: false,
        call_main: false,
        criteria: Vec::new(),
        languages: pack.languages.languages(),
        readable: pack.readable.clone(),
        support: folder.join("support").files()?,
        programs: pack.programs.clone(),
        reference: None,
        equivalent_mutants: Vec::new(),
        folder: folder.on_disk().cloned(),
        rubric: None,
        blessed_rubric: goldens
            .remove(golden::RUBRIC)
            .map(|data| text::clean(&data).into()),
        goldens,
        fingerprint: String::new(),
    };
    match &toml {
        Some(toml) => {
            let document = Document::new(&folder.join("exercise.toml").label(), toml.as_bytes());
            describe(&mut exercise, pack, folder, document)?;
        }
        None => exercise.criteria.push(paired(folder)?),
    }
    exercise.reference = reference(&exercise)?;
    let written = Digest::default().text(toml.as_deref().unwrap_or(""));
    let digest = with_other_files(written, &exercise);
    exercise.fingerprint = digest
        .files(&exercise.goldens)
        .data(&exercise.languages)
        .hex();
    let others = with_other_files(Digest::default().text(&pack.settings), &exercise).hex();
    exercise.rubric = toml.map(|toml| {
        format!("# Written by `gabarito bless`, for --against. Other files: {others}\n\n{toml}")
            .into()
    });
    Ok(exercise)
}

/// The files, other than its rubric and goldens, that decide an exercise's grades.
fn with_other_files(mut digest: Digest, exercise: &Exercise) -> Digest {
    for recipe in exercise.recipes() {
        let given = recipe.script.stdout.clone().unwrap_or_default();
        digest = digest
            .text(&recipe.id)
            .field(&recipe.script.stdin)
            .field(&given);
        digest = digest.files(&recipe.shared_fixtures);
    }
    digest = digest.files(&exercise.support);
    let judges = exercise.recipes().filter_map(|recipe| recipe.kind.judge());
    for judge in judges.filter_map(|path| exercise.programs.get(path)) {
        digest = digest.field(judge);
    }
    digest
}

fn describe(
    exercise: &mut Exercise,
    pack: &Pack,
    folder: &Store,
    mut document: Document,
) -> Result<()> {
    let file: ExerciseFile = document.read()?;
    check_format(file.format, &file.spans, &mut document);
    if !file.spans.has("criterion") || file.criterion.as_ref().is_some_and(Vec::is_empty) {
        document.report(
            0..0,
            "this exercise has no criteria",
            Some("add a [[criterion]]".into()),
        );
    }
    if let Some(changes) = file.language {
        let mut table = pack.languages.clone();
        table.change(changes, &file.spans, &mut document);
        exercise.languages = table.languages();
    }
    exercise.title = file.title.unwrap_or(exercise.title.clone());
    if let Some(names) = file.files {
        if names.is_empty()
            || names
                .iter()
                .any(|name| name.contains('/') || !is_inside(name))
        {
            let help = "list plain names, such as [\"sum\", \"soma.py\"]".to_string();
            document.report(
                file.spans.of("files"),
                "these are not file names",
                Some(help),
            );
        }
        exercise.file_names = names;
    }
    exercise.limits = limits(file.limits.unwrap_or_default(), &mut document);
    exercise.seed = file.seed.unwrap_or(0);
    exercise.free_sleep = file.free_sleep.unwrap_or(false);
    exercise.call_main = file.call_main.unwrap_or(false);
    exercise.readable.extend(pack.paths(file.readable));
    exercise.equivalent_mutants = file.equivalent_mutant.unwrap_or_default();
    let mut rubric = Rubric {
        document: &mut document,
        folder,
        fixtures: folder.join("fixtures").files()?,
        support: &exercise.support,
        programs: &exercise.programs,
        has_reference: reference(exercise)?.is_some(),
    };
    exercise.criteria = rubric.criteria(file.criterion.unwrap_or_default(), file.credit)?;
    for recipe in exercise.recipes() {
        document.mistakes.extend((pack.lint)(recipe));
    }
    document.finish(())
}

pub fn check_format(format: Option<u64>, spans: &Spans, document: &mut Document) {
    if let Some(other) = format.filter(|&format| format != FORMAT) {
        let help =
            format!("this gabarito reads format = {FORMAT}; a newer pack needs a newer gabarito");
        document.report(
            spans.of("format"),
            format!("unknown format {other}"),
            Some(help),
        );
    }
}

fn limits(table: LimitsTable, document: &mut Document) -> Limits {
    let mut within = |key: &str, value: Option<f64>, default: f64, least: f64, most: f64| {
        if value.is_some_and(|value| !(least..=most).contains(&value)) {
            let help = format!("use {least} to {most}");
            document.report(
                table.spans.of(key),
                format!("`{key}` is out of range"),
                Some(help),
            );
        }
        value.unwrap_or(default)
    };
    let default = Limits::DEFAULT;
    let cpu_seconds = within(
        "cpu_seconds",
        table.cpu_seconds,
        default.cpu_seconds,
        0.05,
        3600.0,
    );
    let wall_seconds = within(
        "wall_seconds",
        table.wall_seconds,
        4.0 + 3.0 * cpu_seconds,
        0.05,
        86400.0,
    );
    let mut whole = |key: &str, value: Option<u64>, default: u64, least: f64, most: f64| {
        within(
            key,
            value.map(|value| value as f64),
            default as f64,
            least,
            most,
        ) as u64
    };
    Limits {
        cpu_seconds,
        wall_seconds,
        memory_mib: whole(
            "memory_mib",
            table.memory_mib,
            default.memory_mib,
            16.0,
            262_144.0,
        ),
        output_mib: whole(
            "output_mib",
            table.output_mib,
            default.output_mib,
            1.0,
            64.0,
        ),
        disk_mib: whole("disk_mib", table.disk_mib, default.disk_mib, 1.0, 512.0),
        processes: whole("processes", table.processes, default.processes, 1.0, 1024.0),
    }
}

fn paired(folder: &Store) -> Result<Criterion> {
    let comparison = Comparison {
        includes_stdout: true,
        ..Comparison::default()
    };
    let kind = Kind::Transcript(TranscriptCase {
        comparison,
        conduct: Conduct::default(),
    });
    let shared = Recipe {
        criterion: "cases".into(),
        kind,
        ..Recipe::default()
    };
    let recipes: Vec<_> = pairs::read(folder, false, &shared)?
        .into_iter()
        .map(Arc::new)
        .collect();
    if recipes.is_empty() {
        let mistake = Mistake::new(format!("{} is not an exercise", folder.label()));
        return Err(mistake
            .help("it needs an exercise.toml, or NAME.in files with their NAME.out")
            .into());
    }
    Ok(Criterion {
        id: "cases".into(),
        points: Points::whole(recipes.len()),
        wording: Arc::default(),
        scoring: Scoring::Share,
        presentation: Points::ZERO,
        builds_on: Vec::new(),
        stand_ins: Vec::new(),
        recipes,
    })
}

fn statement(folder: &Store) -> Result<Option<Text>> {
    let read =
        |name: &str| Ok::<_, Error>(folder.join(name).read()?.map(|data| text::clean(&data)));
    let (en, pt) = (read("statement.md")?, read("statement.pt.md")?);
    Ok((en.is_some() || pt.is_some()).then_some(Text::Each { en, pt }))
}

fn reference(exercise: &Exercise) -> Result<Option<String>> {
    let is_reference = |path: &&String| {
        let known = exercise
            .languages
            .iter()
            .any(|language| language.extensions.contains(&extension(path)));
        known && !path.contains('/') && stem(path) == exercise.id
    };
    let later = exercise
        .programs
        .range(exercise.id.clone()..)
        .map(|(path, _)| path);
    let alike = later.take_while(|path| path.starts_with(&exercise.id));
    match alike.filter(is_reference).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [one] => Ok(Some(one.clone())),
        [one, other, ..] => {
            let mistake = Mistake::new(format!(
                "reference/{one} and reference/{other} are both references"
            ));
            Err(mistake.help("keep one, and make the other a sample").into())
        }
    }
}

pub fn samples(folder: &Store) -> Result<Vec<Sample>> {
    let names = folder
        .join("samples")
        .list()
        .into_iter()
        .filter(|(_, is_folder)| *is_folder);
    Error::gather(names.map(|(name, _)| {
        let folder = folder.join("samples").join(&name);
        let undeclared = || {
            let mistake = Mistake::new(format!("{} declares no score", folder.label()));
            Error::from(mistake.help("put a sample.toml in it, with a line such as score = 1.0"))
        };
        let mut document = Document::open(&folder.join("sample.toml"))?.ok_or_else(undeclared)?;
        let declared: SampleFile = document.read()?;
        if !declared.spans.has("score") && document.mistakes.is_empty() {
            return Err(undeclared());
        }
        let mut files = folder.files()?;
        files.remove("sample.toml");
        document.finish(Sample {
            name,
            files,
            score: declared.score.unwrap_or_default(),
            loses: declared.loses,
        })
    }))
}
