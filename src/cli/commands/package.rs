//! `gabarito package`: exports the pack, wraps it for a platform or for students, and writes it.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, start_engine_for_the_author},
};
use crate::engine::author::{Audience, Export, export};
use crate::engine::cases::prepare;
use crate::model::{Error, Result};
use crate::pack::Pack;
use crate::platforms::{GradeOptions, Package, Platform, write_package, write_zip};
use crate::report::authoring::package::{Packaged, as_json, draw, draw_for_students};
use clap::{ValueEnum, builder::PossibleValue};
use std::{path::PathBuf, sync::LazyLock};

/// Write a zip for students, or a self-contained grader for a CI system or course platform
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito package --for students -e hitbox --out lab3.zip
  gabarito package --for github --public -e hitbox --out ../template-repository
  gabarito package --for gradescope -e krunfo --out autograder.zip
  gabarito package --for vpl -e lecker --lang pt

--lang, --seed and --min-score are kept in a platform's package.")]
pub struct Args {
    /// Where the grading will be done
    #[arg(long = "for", value_name = "PLATFORM")]
    recipient: Recipient,
    /// A folder, or a name that ends in .zip [default: grader; for Gradescope, autograder.zip; for
    /// students, a zip in this folder]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Leave out hidden cases, references and samples, for a place that students can read
    #[arg(long)]
    public: bool,
}

#[derive(Clone, Copy)]
enum Recipient {
    Platform(Platform),
    Students,
}

impl ValueEnum for Recipient {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Recipient>> = LazyLock::new(|| {
            let platforms = Platform::value_variants().iter().copied();
            platforms
                .map(Recipient::Platform)
                .chain([Recipient::Students])
                .collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Recipient::Platform(platform) => platform.to_possible_value(),
            Recipient::Students => Some(PossibleValue::new("students")),
        }
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        let mut page = context.view.page();
        let packaged = match self.recipient {
            Recipient::Students => {
                let packaged = self.write_for_students(context)?;
                draw_for_students(&mut page, &packaged);
                packaged
            }
            Recipient::Platform(platform) => {
                let packaged = self.write_for(platform, context)?;
                draw(&mut page, &packaged, platform.next_step());
                packaged
            }
        };
        for warning in &packaged.warnings {
            context.console.warn(warning);
        }
        form.print(context, &page.ansi(), &as_json(&packaged))?;
        Ok(Exit::Done)
    }

    fn write_for(&self, platform: Platform, context: &Context) -> Result<Packaged> {
        if cfg!(windows) {
            return Err(Error::usage(
                "a platform's package holds this very program, and platforms run Linux: make it \
                 on Linux, or in WSL",
            ));
        }
        let audience = if self.public {
            Audience::Public
        } else {
            Audience::Teachers
        };
        let export = export_for(audience, &open_pack(context, None)?, context)?;
        let options = GradeOptions {
            lang: context.options.lang,
            seed: context.options.seed,
            min_score: context.options.min_score,
        };
        let mut package = Package::new(platform, export.files, export.spare_builds, &options)?;
        let out = self.out.clone().unwrap_or(platform.usual_out().into());
        write_package(&out, &package)?;
        if platform.is_public() && !self.public {
            package.warnings.push(
                "students can read this package, with its hidden cases and references; --public \
                 leaves them out"
                    .into(),
            );
        }
        Ok(Packaged {
            out,
            system: package.system,
            kept: Vec::from_iter(export.revealing),
            left_out: export.left_out,
            judges: export.judges,
            warnings: package.warnings,
        })
    }

    fn write_for_students(&self, context: &Context) -> Result<Packaged> {
        let options = &context.options;
        if options.min_score.is_some() {
            return Err(Error::usage(
                "a zip for students holds no options, so it cannot keep --min-score",
            ));
        }
        let pack = open_pack(context, None)?;
        let export = export_for(Audience::Students, &pack, context)?;
        let mut out = self.out.clone().unwrap_or_default();
        if !out
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
        {
            out.push(format!("{}.zip", name_for_the_zip(&pack, context)?));
        }
        write_zip(&out, &export.files)?;
        let mut warnings = Vec::new();
        for name in export.refused_by_windows {
            warnings.push(format!(
                "Windows cannot have a file called {name}, so its cases will not work there"
            ));
        }
        Ok(Packaged {
            out,
            system: "any".into(),
            kept: Vec::from_iter(export.revealing),
            left_out: export.left_out,
            judges: export.judges,
            warnings,
        })
    }
}

fn export_for(audience: Audience, pack: &Pack, context: &Context) -> Result<Export> {
    let options = &context.options;
    if audience != Audience::Teachers && options.seed.is_some() {
        return Err(Error::usage(
            "--seed needs the references, which --public leaves out, as does --for students",
        ));
    }
    let engine = start_engine_for_the_author(context, pack)?;
    let exercises = prepare(&engine, pack.exercises(&options.exercises)?)?;
    export(&engine, pack, &exercises, audience)
}

/// Returns the id of its only exercise, or else the name of the pack's folder.
fn name_for_the_zip(pack: &Pack, context: &Context) -> Result<String> {
    if let [only] = &pack.exercises(&context.options.exercises)?[..] {
        return Ok(only.id.clone());
    }
    let folder = pack
        .root
        .on_disk()
        .and_then(|path| path.canonicalize().ok());
    let name = folder.as_deref().and_then(|path| path.file_name());
    Ok(name.map_or("exercises".into(), |name| name.to_string_lossy().into()))
}
