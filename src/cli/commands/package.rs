//! `gabarito package`: exports the pack, wraps it for a platform, and writes it.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, start_engine_for_the_author},
};
use crate::engine::author::{Audience, export};
use crate::engine::cases::prepare;
use crate::model::{Error, Result};
use crate::platforms::{GradeOptions, Package, Platform, write_package};
use crate::report::authoring::package::{Packaged, as_json, draw};
use std::path::PathBuf;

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
        let form = OutputForm::chosen(&context.options)?;
        if self.public && context.options.seed.is_some() {
            return Err(Error::usage(
                "--seed needs the references, which --public leaves out",
            ));
        }
        let packaged = self.write(context)?;
        if self.platform.is_public() && !self.public {
            context.console.warn(
                "students can read this package, with its hidden cases and references; --public \
                 leaves them out",
            );
        }
        let mut page = context.view.page();
        draw(&mut page, &packaged, self.platform.next_step());
        form.print(context, &page.ansi(), &as_json(&packaged))?;
        Ok(Exit::Done)
    }

    fn write(&self, context: &Context) -> Result<Packaged> {
        let options = &context.options;
        let pack = open_pack(context, None)?;
        let engine = start_engine_for_the_author(context, &pack)?;
        let exercises = prepare(&engine, pack.exercises(&options.exercises)?)?;
        let audience = if self.public {
            Audience::Students
        } else {
            Audience::Teachers
        };
        let export = export(&engine, &pack, &exercises, audience)?;

        let grade_options = GradeOptions {
            lang: options.lang,
            seed: options.seed,
            min_score: options.min_score,
        };
        let package = Package::new(self.platform, export.files, &grade_options)?;
        let out = self.out.clone().unwrap_or(self.platform.usual_out().into());
        write_package(&out, &package)?;
        Ok(Packaged {
            out,
            system: package.system,
            kept: Vec::from_iter(export.revealing),
            left_out: export.left_out,
        })
    }
}
