//! `gabarito doctor`: looks for each language's tools, and for each layer of confinement.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, start_engine_for_the_author},
};
use crate::engine::run::Engine;
use crate::model::Result;
use crate::pack::Pack;
use crate::report::{
    Words,
    authoring::doctor::{Diagnosis, Facility, as_json, draw},
};

/// Show the toolchains and the confinement found on this machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito doctor
  gabarito doctor --python .venv/bin/python
  gabarito doctor --sandbox require      exits with 3 on a weaker machine")]
pub struct Args {}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        let pack = open_pack(context, None)?;
        let engine = start_engine_for_the_author(context, &pack)?;
        let cache = engine.settings().cache.as_ref();
        let diagnosis = Diagnosis {
            toolchains: toolchains(&engine, &pack, context.view.words),
            frameworks: frameworks(&engine, &pack, context.view.words),
            level: engine.level(),
            layers: layers(&engine)?,
            cache: cache.map(|folder| folder.display().to_string()),
        };
        let mut page = context.view.page();
        draw(&mut page, &diagnosis);
        form.print(context, &page.ansi(), &as_json(&diagnosis))?;
        Ok(Exit::Done)
    }
}

fn toolchains(engine: &Engine, pack: &Pack, words: Words) -> Vec<Facility> {
    let mut toolchains = Vec::new();
    // A pack lists its languages last declared first. They are shown as they were declared.
    for language in pack.languages().iter().rev() {
        let state = match engine.toolchain(language) {
            Ok(found) => Ok(format!("{} ({})", found.version(), found.tool.display())),
            Err(problem) => Err(words.problem(&problem)),
        };
        toolchains.push(Facility::new(&language.name, state));
    }
    toolchains
}

fn frameworks(engine: &Engine, pack: &Pack, words: Words) -> Vec<Facility> {
    let mut facilities = Vec::new();
    for language in pack.languages().iter().rev() {
        for framework in engine.frameworks(language) {
            let state = framework.found.map_err(|problem| words.problem(&problem));
            facilities.push(Facility::new(framework.name, state));
        }
    }
    facilities
}

fn layers(engine: &Engine) -> Result<Vec<Facility>> {
    let always_there = Ok("time, memory, output, disk and processes".into());
    let mut layers = vec![Facility::new("limits", always_there)];
    for layer in engine.sandbox().layers()? {
        layers.push(Facility::new(&layer.name, layer.state));
    }
    Ok(layers)
}
