//! A Java trace names its own line. Only the values on that line take another build.

use crate::language::{diagnoses::Diagnoses, inspector::Inspector, target::Target};
use crate::model::{Grammar, Site};
use crate::syntax::probes::{Form, with_probes};
use itertools::Itertools;
use std::sync::LazyLock;

static DIAGNOSES: LazyLock<Diagnoses> =
    LazyLock::new(|| Diagnoses::parse(include_str!("diagnoses.toml")));

pub struct JavaInspector;

impl Inspector for JavaInspector {
    fn diagnoses(&self) -> &'static Diagnoses {
        &DIAGNOSES
    }

    fn with_probes(&self, target: &Target, site: &Site) -> Option<Target> {
        let text = target.source.files.get(&site.file)?.text();
        let probed = with_probes(Grammar::Java, &text, site.line, write_probe)?;
        let probed = format!("{probed}\n{}", include_str!("Probe.java"));
        let mut target = target.clone();
        target.source.files.insert(site.file.clone(), probed.into());
        Some(target)
    }
}

fn write_probe(names: &[&str], form: Form) -> String {
    let arguments = names
        .iter()
        .map(|name| format!("\"{name}\", {name}"))
        .join(", ");
    match form {
        Form::Statement => format!("GabaritoProbe.see({arguments});"),
        Form::Condition => format!("GabaritoProbe.see({arguments})"),
    }
}
