//! `gabarito check`.

use super::{Context, Exit};
use crate::engine::{Finding, Mutation, Survivor};
use crate::model::{Error, Mistake, Result};
use crate::report::{Line, Page, Tone, authoring, errors};
use serde_json::json;

/// Prove a pack: its references, goldens and samples, and with --mutants the strength of its cases
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gabarito check\n  gabarito check -e hitbox --mutants")]
pub struct Args {
    /// Make small changes to each reference, and show those that keep full marks
    #[arg(long)]
    mutants: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (pack, view, is_json) = (context.pack(None)?, &context.view, context.wants_json()?);
        if pack.ids().is_empty() && context.options.exercises.is_empty() {
            context.note("this pack has no exercise yet; add one with `gabarito new ID`");
            return Ok(Exit::Done);
        }
        let exercises = pack.exercises(&context.options.exercises)?;
        let samples = Error::gather(exercises.iter().map(|exercise| pack.samples(exercise)))?;
        let engine = context.engine(&pack, &[], 1)?;
        let page = context.page_of(&pack, None);
        let (mut text, mut data, mut faults) = (page.ansi(), Vec::new(), 0);
        for (exercise, samples) in exercises.into_iter().zip(&samples) {
            let (id, reference) = (
                exercise.id.clone(),
                exercise.reference.clone().unwrap_or_default(),
            );
            let (mut findings, suite) = engine.check(exercise, samples)?;
            let mutation = suite
                .filter(|_| self.mutants)
                .map(|suite| engine.mutate(&suite))
                .transpose()?;
            findings.extend(
                mutation
                    .iter()
                    .filter(|mutation| !mutation.needless_marks.is_empty())
                    .map(needless_marks),
            );
            text += &format!("\n{}", lone(Line::of(Tone::Strong, &id)));
            for Finding { claim, faults } in &findings {
                text += &lone(marked(faults.is_empty(), claim));
                text.extend(faults.iter().flat_map(|fault| {
                    errors::mistake(fault, view)
                        .lines()
                        .map(|line| format!("    {line}\n"))
                        .collect::<Vec<_>>()
                }));
            }
            let mut page = view.page();
            mutation
                .iter()
                .for_each(|mutation| draw(&mut page, &reference, mutation));
            text += &page.ansi();
            faults += findings
                .iter()
                .map(|finding| finding.faults.len())
                .chain(mutation.iter().map(|mutation| mutation.survivors.len()))
                .sum::<usize>();
            data.push(describe(&id, &findings, mutation.as_ref()));
        }
        let total = if faults == 0 {
            Line::of(Tone::Good, "All checks pass.")
        } else {
            Line::of(Tone::Bad, format!("{faults} to mend."))
        };
        context.print(&if is_json {
            crate::report::json::text(&json!({ "format": 1, "exercises": data }))
        } else {
            format!("{text}\n{}", lone(total))
        })?;
        Ok(Exit::unless(faults > 0))
    }
}

fn lone(line: Line) -> String {
    Page {
        lines: vec![line],
        width: 0,
    }
    .ansi()
}

fn marked(holds: bool, claim: &str) -> Line {
    if holds {
        Line::of(Tone::Good, "  ✓ ")
    } else {
        Line::of(Tone::Bad, "  ✗ ").and(Tone::Plain, "failed: ")
    }
    .and(Tone::Plain, claim)
}

fn needless_marks(mutation: &Mutation) -> Finding {
    let fault = |line: &String| {
        Mistake::new(format!("no surviving mutant has the line `{line}`"))
            .help("remove its [[equivalent_mutant]]")
    };
    Finding {
        claim: "each mutant marked as equivalent survives".into(),
        faults: mutation.needless_marks.iter().map(fault).collect(),
    }
}

fn paste(survivor: &Survivor, at: usize) -> Option<String> {
    survivor.killer.as_ref().map(|(case, _)| {
        authoring::pasteable(case, &format!("line-{}-{}", survivor.mutant.line, at + 1))
    })
}

fn draw(page: &mut Page, reference: &str, mutation: &Mutation) {
    let Mutation {
        killed,
        equivalent,
        survivors,
        ..
    } = mutation;
    let counts = format!(
        "{killed} killed, {equivalent} marked as equivalent, {} survived",
        survivors.len()
    );
    page.push(marked(
        survivors.is_empty(),
        &format!("every mutant loses points ({counts})"),
    ));
    for (at, survivor) in survivors.iter().enumerate() {
        let mutant = &survivor.mutant;
        page.gap();
        page.push(Line::of(
            Tone::Strong,
            format!("    reference/{reference}:{} keeps full marks", mutant.line),
        ));
        authoring::changed_line(page, &mutant.before, &mutant.after);
        let advice = match &survivor.killer {
            Some((case, true)) => format!("This case kills it. Paste it under criterion `{}`, and bless:", case.recipe.criterion),
            Some((case, false)) => format!("No template draws a case that kills it, but this one does. If the statement allows its input, paste it under criterion `{}`, and bless:", case.recipe.criterion),
            None => "No input was found that tells it apart. If none can, say so at the end of exercise.toml:".into(),
        };
        page.prose(Line::of(Tone::Plain, "    "), Tone::Plain, &advice);
        let mark = || {
            format!(
                "[[equivalent_mutant]]\nline = {}\nreason = \"...\"",
                authoring::quoted(&mutant.after)
            )
        };
        authoring::code(page, &paste(survivor, at).unwrap_or_else(mark));
    }
}

fn describe(id: &str, findings: &[Finding], mutation: Option<&Mutation>) -> serde_json::Value {
    let check = |finding: &Finding| json!({ "claim": finding.claim, "faults": Vec::from_iter(finding.faults.iter().map(|fault| &fault.message)) });
    let survivor = |(at, survivor): (usize, &Survivor)| json!({ "line": survivor.mutant.line, "before": survivor.mutant.before, "after": survivor.mutant.after, "case": paste(survivor, at) });
    let mutants = mutation.map(|mutation| {
        json!({ "killed": mutation.killed, "equivalent": mutation.equivalent, "survivors": Vec::from_iter(mutation.survivors.iter().enumerate().map(survivor)) })
    });
    json!({ "id": id, "checks": Vec::from_iter(findings.iter().map(check)), "mutants": mutants })
}
