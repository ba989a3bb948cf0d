//! One self-contained page: a class, or one student.

use super::{
    View, gradebook,
    page::{Page, escape_html, visible},
    summary, table,
    terminal::{Sheet, pack_line},
    words::say,
};
use crate::model::{CriterionReport, Digest, Lang, Points, Report};
use std::collections::HashMap;

const MOST_GROUPS: usize = 30;

fn safe(text: &str) -> String {
    escape_html(&visible(text))
}

fn pre(page: &Page) -> String {
    if page.lines.is_empty() {
        String::new()
    } else {
        format!("<pre tabindex=0>{}</pre>", page.html())
    }
}

fn score_cell(score: Option<Points>, max: Points, text: &str) -> String {
    format!(
        "<td class='score {:?}' data-key='{}'>{text}</td>",
        table::mark(score, max).1,
        score.map_or(-1.0, Points::float)
    )
}

/// One student's tables and diffs, in pieces that other students may have in common.
fn pieces(sheet: Sheet) -> Vec<String> {
    let words = sheet.view.words;
    let mut pieces = vec![pre(&sheet.all_notes())];
    for exercise in &sheet.submission.exercises {
        let title = safe(words.text(&exercise.title).unwrap_or(&exercise.id));
        pieces.push(format!(
            "<h3>{title} <small>{}</small></h3>",
            safe(exercise.file.as_deref().unwrap_or(""))
        ));
        let head: String = table::headings(words)
            .iter()
            .map(|heading| format!("<th scope=col>{heading}</th>"))
            .collect();
        let points = |score, max| score_cell(score, max, &table::points(score, max));
        let row = |criterion: &CriterionReport| {
            let texts: String = table::row(words, criterion)
                .1
                .iter()
                .map(|text| format!("<td>{}</td>", safe(text)))
                .collect();
            format!("<tr>{}{texts}</tr>", points(criterion.score, criterion.max))
        };
        let (rows, total): (String, _) = (
            exercise.criteria.iter().map(row).collect(),
            points(exercise.score, exercise.max),
        );
        pieces.push(format!(
            "<table><thead><tr>{head}<tbody>{rows}<tr>{total}<td colspan=3>{}</table>",
            say!(words, "total")
        ));
        pieces.extend(
            exercise
                .criteria
                .iter()
                .map(|criterion| pre(&sheet.explain(exercise, criterion))),
        );
    }
    pieces.dedup();
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

pub fn render(report: &Report, view: &View) -> String {
    let view = &View {
        full: true,
        width: 100,
        ..view.clone()
    };
    let words = view.words;
    let (title, lead, body) = match report.single() {
        Some(submission) => {
            let total = format!(
                "{}: {}",
                say!(words, "total"),
                words.score(submission.score, submission.max)
            );
            (
                safe(&submission.name),
                total,
                pieces(Sheet {
                    view,
                    pack: &report.pack,
                    submission,
                })
                .concat(),
            )
        }
        None => (
            say!(words, "class"),
            summary::headline(report, view),
            overview(report, view) + &students(report, view),
        ),
    };
    let mut pack = view.page();
    pack_line(&mut pack, view, &report.pack);
    let (lang, style, script) = (
        if words.0 == Lang::Pt { "pt" } else { "en" },
        include_str!("page.css"),
        include_str!("page.js"),
    );
    format!(
        "<!doctype html>\n<html lang={lang}><meta charset=utf-8><meta name=viewport content='width=device-width'>\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\
         <title>{title}</title><style>{style}</style>\n<main><h1>{title}</h1><p class=lead>{lead}<p>{}\n{body}</main>\n<script>{script}</script></html>\n",
        pack.html()
    )
}

fn link(report: &Report, index: usize) -> String {
    format!(
        "<button class=link data-open={index}>{}</button>",
        safe(&report.submissions[index].name)
    )
}

fn overview(report: &Report, view: &View) -> String {
    let words = view.words;
    let doubts = summary::doubts(report, view);
    let mut html: String = doubts
        .iter()
        .take(5)
        .map(|doubt| format!("<p class=doubt role=note>⚠ {}", safe(doubt)))
        .collect();
    html.extend((doubts.len() > 5).then(|| {
        format!(
            "<p class=Dim>{}",
            say!(words, "and-more", count = doubts.len() - 5)
        )
    }));
    let bands = summary::distribution(report);
    let most = bands
        .iter()
        .map(|(_, count)| *count)
        .max()
        .unwrap_or(1)
        .max(1);
    let bar = |(label, count): &(String, usize)| {
        format!(
            "<tr><th scope=row>{}<td><span class=bar style='width:{}%'></span> {count}",
            safe(label),
            (count * 80).div_ceil(most)
        )
    };
    let bars: String = bands.iter().map(bar).collect();
    html += &format!(
        "<div class=overview><section><h2>{}</h2><table class=bars>{bars}</table></section>",
        say!(words, "distribution")
    );
    html += &format!(
        "<section id=mistakes><h2>{}</h2>",
        say!(words, "common-mistakes")
    );
    let (groups, brief) = (
        summary::groups(report),
        &View {
            full: false,
            width: 84,
            ..view.clone()
        },
    );
    html.extend(
        groups
            .is_empty()
            .then(|| format!("<p>{}", say!(words, "no-common-mistakes"))),
    );
    for group in groups.iter().take(MOST_GROUPS) {
        let (title, cause) = group.describe(view);
        let sheet = Sheet {
            view: brief,
            pack: &report.pack,
            submission: &report.submissions[group.students[0]],
        };
        let mut examples: Vec<String> = group
            .exercise
            .criteria
            .iter()
            .map(|criterion| pre(&sheet.explain(group.exercise, criterion)))
            .collect();
        examples.dedup();
        let names = group
            .students
            .iter()
            .map(|&index| link(report, index))
            .collect::<Vec<_>>()
            .join(", ");
        let count = say!(words, "students", count = group.students.len());
        html += &format!(
            "<details><summary><b>{count}</b> {}<small>{}</small></summary>{}<p class=names>{names}</details>",
            safe(&title),
            safe(&cause),
            examples.concat()
        );
    }
    html + "</section></div>\n"
}

fn students(report: &Report, view: &View) -> String {
    let (words, columns) = (view.words, gradebook::columns(report));
    let heading = |label: String| format!("<th scope=col><button>{label}</button></th>");
    let mut head = heading(say!(words, "name")) + &heading(say!(words, "total").to_lowercase());
    head.extend(columns.iter().map(|(exercise, criterion, max)| {
        heading(format!(
            "<small>{} · {max}</small>{}",
            safe(exercise),
            safe(criterion)
        ))
    }));
    head += &heading(say!(words, "status"));

    let (mut rows, mut templates, mut known) = (String::new(), String::new(), HashMap::new());
    for (index, submission) in report.submissions.iter().enumerate() {
        let number = |piece: String| {
            let next = known.len();
            let number = *known
                .entry(Digest::default().text(&piece).short())
                .or_insert(next);
            templates.extend(
                (number == next).then(|| format!("<template id=p{number}>{piece}</template>\n")),
            );
            format!("p{number}")
        };
        let parts = pieces(Sheet {
            view,
            pack: &report.pack,
            submission,
        })
        .into_iter()
        .map(number)
        .collect::<Vec<_>>()
        .join(" ");
        let cell = |score: Option<Points>, max| {
            score_cell(
                score,
                max,
                &format!(
                    "{} {}",
                    table::mark(score, max).0,
                    score.map_or(String::new(), |score| score.to_string())
                ),
            )
        };
        let cells = gradebook::cells(submission, &columns)
            .into_iter()
            .map(|criterion| {
                criterion.map_or("<td data-key=-1></td>".into(), |found| {
                    cell(found.score, found.max)
                })
            });
        let (name, id) = (
            link(report, index),
            safe(submission.id.as_deref().unwrap_or("")),
        );
        let (total, cells, status) = (
            cell(submission.score, submission.max),
            cells.collect::<String>(),
            safe(&gradebook::status(view, submission)),
        );
        rows += &format!(
            "<tr id=s{index} data-parts='{parts}'><th scope=row>{name} <small>{id}</small></th>{total}{cells}<td class=status>{status}</td></tr>\n"
        );
    }
    let [title, search, shown, close] =
        ["students-heading", "search", "shown", "close"].map(|key| say!(words, key));
    format!(
        "<h2>{title}</h2><p><input id=search type=search placeholder='{search}' aria-label='{search}'> \
         <span role=status><span id=count>{}</span> {shown}</span>\
         <div class=scroll><table id=students><thead><tr>{head}<tbody>\n{rows}</table></div>\n\
         <dialog aria-labelledby=who><form method=dialog><h2 id=who></h2><button>{close}</button></form><div id=detail></div></dialog>\n{templates}",
        report.submissions.len()
    )
}
