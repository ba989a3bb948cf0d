//! `gabarito package`.

use super::{Context, Exit, output::write_file};
use crate::model::{Blob, Error, Files, Result};
use crate::platforms::{self, Platform};
use crate::report::{Line, Tone};
use serde_json::json;
use std::{
    collections::BTreeSet,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

/// Write a self-contained grader for a CI system or course platform
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito package --for github --public -e hitbox --out ../template-repository
  gabarito package --for gradescope -e krunfo --out autograder.zip
  gabarito package --for vpl -e lecker --lang pt

--lang, --seed and --min-score are kept in the package.")]
pub struct Args {
    /// Where the grader will run
    #[arg(long = "for", value_name = "PLATFORM")]
    platform: Platform,
    /// A folder, or a name that ends in .zip [default: grader; for Gradescope, autograder.zip]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Leave out hidden cases, references and samples, for a place that students can read
    #[arg(long)]
    public: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let options = &context.options;
        context.wants_json()?;
        if self.public && options.seed.is_some() {
            return Err(Error::Usage(
                "--seed needs the references, which --public leaves out".into(),
            ));
        }
        let pack = context.pack(None)?;
        let engine = context.engine(&pack, &[], 0)?;
        let mut files = Files::from_iter(
            pack.root
                .join("gabarito.toml")
                .read()?
                .map(|data| ("gabarito.toml".into(), data)),
        );
        let (mut kept, mut left_out) = (BTreeSet::new(), Vec::new());
        for suite in engine.suites(pack.exercises(&options.exercises)?)? {
            let (exercise, mut own) = (&suite.exercise, pack.folder(&suite.exercise).files()?);
            let programs = engine.export(&suite, self.public)?;
            if self.public {
                let crate::pack::PublicExercise {
                    files,
                    left_out: dropped,
                } = crate::pack::public(exercise, &own)?;
                own = files;
                left_out.extend(dropped.iter().map(|id| format!("{}/{id}", exercise.id)));
                let telling = own.keys().filter(|name| {
                    name.starts_with("fixtures/")
                        || name.starts_with("support/") && !name.starts_with("support/starters/")
                });
                kept.extend(telling.map(|name| format!("cases/{}/{name}", exercise.id)));
                kept.extend(
                    programs
                        .keys()
                        .filter(|name| {
                            name.starts_with("reference/") && !name.starts_with("reference/kit/")
                        })
                        .cloned(),
                );
            }
            files.extend(
                own.into_iter()
                    .map(|(name, data)| (format!("cases/{}/{name}", exercise.id), data))
                    .chain(programs),
            );
        }
        let lang = options
            .lang
            .map(|lang| format!(" --lang {lang:?}").to_lowercase());
        let flags = [
            lang,
            options.seed.map(|seed| format!(" --seed {seed}")),
            options
                .min_score
                .map(|least| format!(" --min-score {least}")),
        ];
        let binary = std::env::current_exe()
            .and_then(fs::read)
            .map_err(Error::machine)?;
        let (files, system) = self
            .platform
            .package(
                &binary,
                files,
                &flags.into_iter().flatten().collect::<String>(),
            )
            .map_err(Error::machine)?;
        let out = self.out.unwrap_or(
            if self.platform == Platform::Gradescope {
                "autograder.zip"
            } else {
                "grader"
            }
            .into(),
        );
        write(&out, &files)?;

        if self.platform.is_public() && !self.public {
            context.warn("students can read this package, with its hidden cases and references; --public leaves them out");
        }
        let mut page = context.view.page();
        page.say(
            Tone::Strong,
            &format!("Wrote {}. {}", out.display(), self.platform.next_step()),
        );
        page.say(
            Tone::Plain,
            &format!("It runs on {system}, and needs only the students' language there."),
        );
        let lists = [
            (
                "Kept, because public cases need them. Students can read these, and a stand-in is a solution:",
                Vec::from_iter(kept.clone()),
            ),
            (
                "Left out of the total, because all their cases are hidden:",
                left_out.clone(),
            ),
        ];
        for (title, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
            page.gap();
            page.say(Tone::Warning, title);
            page.lines.extend(
                names
                    .iter()
                    .map(|name| Line::of(Tone::Plain, format!("  {name}"))),
            );
        }
        context.answer(|| page.ansi(), || json!({ "format": 1, "out": out, "system": system, "kept": kept, "left_out": left_out }))?;
        Ok(Exit::Done)
    }
}

fn write(out: &Path, files: &Files) -> Result<()> {
    if out.extension().is_some_and(|ending| ending == "zip") {
        return write_file(
            out,
            &platforms::zip(files).map_err(|error| Error::write(out, error))?,
        );
    }
    let is_theirs = |(name, data): &(&String, &Blob)| {
        name.ends_with(".yml")
            && !name.contains("/pack/")
            && fs::read(out.join(name)).is_ok_and(|old| {
                old != ***data && !String::from_utf8_lossy(&old).contains(".gabarito/grade.sh")
            })
    };
    if let Some((name, _)) = files.iter().find(is_theirs) {
        return Err(Error::Usage(format!(
            "{} exists and is not gabarito's; write to another folder, and copy the job over",
            out.join(name).display()
        )));
    }
    // An earlier package may hold hidden cases that this one leaves out.
    for folder in [".gabarito", "gabarito"]
        .map(|name| out.join(name))
        .iter()
        .filter(|folder| folder.join("grade.sh").is_file() && folder.join("pack").is_dir())
    {
        fs::remove_dir_all(folder.join("pack")).map_err(|error| Error::write(folder, error))?;
    }
    if files.contains_key("vpl_evaluate.sh") {
        // An earlier package kept the answers in this archive, which VPL leaves to a student's Run.
        let _ = fs::remove_file(out.join("gabarito.tar.gz"));
    }
    files.iter().try_for_each(|(name, data)| {
        let path = out.join(name);
        write_file(&path, data)?;
        fs::set_permissions(
            &path,
            PermissionsExt::from_mode(platforms::mode(name, data)),
        )
        .map_err(|error| Error::write(&path, error))
    })
}
