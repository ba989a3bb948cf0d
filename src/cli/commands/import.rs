//! `gabarito import`: writes another grader's exercises into a pack.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{require_existing, start_engine_for_the_author},
};
use crate::disk::write_new_files;
use crate::engine::author::slowest_solution;
use crate::generate;
use crate::model::{Error, Points, Result, stop_if_interrupted};
use crate::pack::{
    Pack, Store,
    import::{Draft, Ids, Remark, Staged, files_of, search},
    scaffold::empty_pack,
};
use crate::report::authoring::import::{Imported, Imports};
use serde_json::json;
use std::path::{Path, PathBuf};

/// How long a solution may run while it is being timed.
const TIMING_SECONDS: f64 = 60.0;

/// Turn the exercises of VPL, CodeRunner, tko, Kattis, doctest, OK or Otter into ours
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito import questions.xml --pack course
  gabarito import old-labs/ contest/ --pack course
  gabarito import vpl_evaluate.cases --points 100 --pack course")]
pub struct Args {
    /// Files, or folders to search
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The points of an exercise whose files do not say: by default 10 for VPL, and 100 for Kattis
    #[arg(long)]
    points: Option<Points>,
}

/// The pack that is being added to.
struct Destination<'a> {
    context: &'a Context,
    root: &'a Path,
    pack: Pack,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        let Some(root) = &context.options.pack else {
            return Err(Error::usage(
                "name the pack to import into with --pack DIR; it need not exist yet",
            ));
        };
        for source in &self.sources {
            require_existing(source)?;
        }
        let pack = Pack::open(Store::Disk(root.clone()), generate::lint)?;
        let imports = self.import_into(&Destination {
            context,
            root,
            pack,
        })?;

        let mut page = context.view.page();
        imports.draw(&mut page, &root.display().to_string());
        let data = json!({ "format": 1, "imported": imports.imported, "not_imported": imports.not_imported });
        form.print(context, &page.ansi(), &data)?;
        Ok(Exit::fell_short_if(!imports.is_complete()))
    }

    fn import_into(&self, destination: &Destination) -> Result<Imports> {
        let languages = destination.pack.languages();
        let mut imports = Imports::default();
        let mut ids = Ids::default();
        for source in &self.sources {
            for drafted in search(source, destination.root, &languages, self.points)? {
                stop_if_interrupted()?;
                let draft = match drafted {
                    Ok(draft) => draft,
                    Err(remark) => {
                        imports.not_imported.push(remark);
                        continue;
                    }
                };
                let file = draft.origin.clone();
                let id = ids.take(&draft.name, "exercise");
                match destination.add(draft, &id) {
                    Ok(imported) => imports.imported.push(imported),
                    Err(error @ (Error::Pack(_) | Error::Usage(_))) => {
                        let reason = format!("`{id}` is not written: {error}");
                        imports.not_imported.push(Remark { file, reason });
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(imports)
    }
}

impl Destination<'_> {
    fn add(&self, mut draft: Draft, id: &str) -> Result<Imported> {
        if self.pack.uses_id(id) {
            return Err(Error::usage(
                "the pack has an exercise or a reference of that name already",
            ));
        }
        if let Some(multiplier) = draft.time_multiplier {
            self.set_time_limit(&mut draft, id, multiplier)?;
        }
        let mut files = files_of(&draft, id);
        let staged = Staged::new(&files, id, &self.pack)?;
        if !self.root.join("cases").exists() {
            let missing = empty_pack()
                .into_iter()
                .filter(|(path, _)| !self.root.join(path).exists());
            files.extend(missing);
        }
        write_new_files(self.root, &files)?;
        Ok(Imported {
            id: id.into(),
            source: draft.origin,
            cases: staged.exercise.recipes().count(),
            points: staged.exercise.points(),
            reference: staged.exercise.reference.clone(),
            left_out: draft.left_out,
            notes: draft.notes,
        })
    }

    /// Runs the right solutions, confined, and sets the limit from the slowest, in whole seconds.
    fn set_time_limit(&self, draft: &mut Draft, id: &str, multiplier: f64) -> Result<()> {
        draft.limits.cpu_seconds = Some(TIMING_SECONDS);
        let staged = Staged::new(&files_of(draft, id), id, &self.pack)?;
        let engine = start_engine_for_the_author(self.context, &self.pack)?;
        let right = draft.solutions.iter().filter(|solution| solution.is_right);
        let solutions = Vec::from_iter(right.map(|solution| &solution.files));
        let slowest = slowest_solution(&engine, &staged.exercise, &solutions)?;

        draft.limits.cpu_seconds = slowest.map(|seconds| (seconds * multiplier).ceil().max(1.0));
        let reason = match draft.limits.cpu_seconds {
            Some(limit) => format!(
                "its limit of {limit} s is from the slowest accepted solution, on this machine"
            ),
            None => {
                "it has the default limit on time, as no accepted solution could be timed".into()
            }
        };
        let file = draft.origin.clone();
        draft.notes.push(Remark { file, reason });
        Ok(())
    }
}
