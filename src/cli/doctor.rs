//! `gabarito doctor`.

use super::{Context, Exit};
use crate::model::Result;
use crate::report::{Line, Tone};
use serde_json::json;

/// Show the toolchains and the confinement found on this machine
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gabarito doctor\n  gabarito doctor --python .venv/bin/python\n  gabarito doctor --sandbox require      exits with 3 on a weaker machine"
)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let pack = context.pack(None)?;
        let engine = context.engine(&pack, &[], 0)?;
        let toolchain = |language: &std::sync::Arc<crate::model::Language>| {
            let found = engine
                .toolchain(language)
                .map(|found| format!("{} ({})", found.version(), found.tool.display()));
            (
                language.name.clone(),
                found.map_err(|problem| context.view.words.problem(&problem)),
            )
        };
        let toolchains: Vec<_> = pack.languages().iter().rev().map(toolchain).collect();
        let layers = engine
            .sandbox
            .layers()?
            .into_iter()
            .map(|layer| (layer.name, layer.state));
        let layers: Vec<_> = [(
            "limits".into(),
            Ok("time, memory, output, disk and processes".into()),
        )]
        .into_iter()
        .chain(layers)
        .collect();
        let (level, cache) = (
            engine.sandbox.level(),
            engine
                .options
                .cache
                .as_ref()
                .map(|folder| folder.display().to_string()),
        );

        let mut page = context.view.page();
        for (title, rows) in [
            ("Toolchains".into(), &toolchains),
            (format!("Confinement: {level}"), &layers),
        ] {
            page.push(Line::of(Tone::Strong, title));
            for (name, state) in rows {
                let mark = if state.is_ok() {
                    Line::of(Tone::Good, "  ✓ ")
                } else {
                    Line::of(Tone::Warning, "  ✗ ")
                };
                page.prose(
                    mark.and(Tone::Plain, name).padded(16),
                    Tone::Plain,
                    state.as_ref().unwrap_or_else(|reason| reason),
                );
            }
            page.gap();
        }
        page.push(
            Line::of(Tone::Strong, "Cache: ").and(Tone::Plain, cache.as_deref().unwrap_or("off")),
        );
        let entries = |rows: &[(String, Result<String, String>)]| -> Vec<_> {
            let entry = |(name, state): &(String, Result<String, String>)| json!({ "name": name, "available": state.is_ok(), "detail": state.as_ref().unwrap_or_else(|reason| reason) });
            rows.iter().map(entry).collect()
        };
        let data = || json!({ "format": 1, "toolchains": entries(&toolchains), "sandbox": level, "layers": entries(&layers), "cache": cache });
        context.answer(|| page.ansi(), data).map(|()| Exit::Done)
    }
}
